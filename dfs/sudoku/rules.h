/* The rules of `dfs` for sudoku, and its search as compiled for each side. */
#ifndef DFS_SUDOKU_RULES_H
#define DFS_SUDOKU_RULES_H

#include "problems/sudoku/sudoku.h"

typedef enum SudokuRule {
    LOCKED_SYMBOL,
    HIDDEN_SINGLE,
    TIGHT_SEGMENT,
    FULL_SEGMENT,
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

enum { PASS_RULES = FULL_SEGMENT + 1 }; /* the first few act in every pass over the board */

static inline bool is_on(SudokuRule rule, RuleSet rules_off)
{
    return !(rules_off & RULE_BIT(rule));
}

typedef void SudokuSearch(const Sudoku *sudoku, Search *search);

/* Each is tree.h, compiled by one file of builds/. */
SudokuSearch sudoku_search_4, sudoku_search_9, sudoku_search_16, sudoku_search_25;
SudokuSearch sudoku_search_9_avx2, sudoku_search_16_avx2, sudoku_search_25_avx2;

/* For a grid that is not plain: shaped/search.c. */
SudokuSearch sudoku_search_shaped;

#endif
