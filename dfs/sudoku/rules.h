/* The rules of `dfs` for sudoku, sets of symbols, and the search as compiled for each kind of grid.
 */
#ifndef DFS_SUDOKU_RULES_H
#define DFS_SUDOKU_RULES_H

#include "core/cpu.h"
#include "problems/sudoku/sudoku.h"

typedef enum SudokuRule {
    LOCKED_SYMBOL,
    HIDDEN_SINGLE,
    TIGHT_SEGMENT,
    FULL_SEGMENT,
    CAGE_SETS,
    INNIES_OUTIES,
    MATCHING,
    FEWEST_CANDIDATES,
    NEAR_PAIRS,
    ACTIVITY,
    RESTARTS,
    EQUAL_SYMBOLS,
    MEMO,
    LEARNING,
    AVX2,
    SUDOKU_RULE_COUNT,
} SudokuRule;

/* The first few rules deduce at every node. The vector search has those that are not about sums. */
enum { PASS_RULES = FULL_SEGMENT + 1, DEDUCING_RULES = INNIES_OUTIES + 1 };

static inline bool is_on(SudokuRule rule, RuleSet rules_off)
{
    return !(rules_off & RULE_BIT(rule));
}

typedef uint32_t Symbols; /* bit k stands for symbol k + 1 */

ALWAYS_INLINE uint32_t first_symbol(Symbols symbols)
{
    return (uint32_t)__builtin_ctz(symbols) + 1;
}

/* Removes the first symbol from a set, and returns it as a set of one. */
ALWAYS_INLINE Symbols take_first(Symbols *symbols)
{
    const Symbols first = *symbols & -*symbols;
    *symbols ^= first;
    return first;
}

ALWAYS_INLINE bool several(Symbols symbols)
{
    return (symbols & (symbols - 1)) != 0;
}

typedef void SudokuSearch(const Sudoku *sudoku, Search *search);

/* Each is tree.h, compiled by one file of builds/. */
SudokuSearch sudoku_search_4, sudoku_search_9, sudoku_search_16, sudoku_search_25;
SudokuSearch sudoku_search_9_avx2, sudoku_search_16_avx2, sudoku_search_25_avx2;
SudokuSearch sudoku_search_shaped; /* for a grid that is not plain */

#endif
