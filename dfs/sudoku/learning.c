#include "dfs/sudoku/learning.h"

#include "dfs/learning/cdcl.h"
#include "dfs/sudoku/rules.h"
#include "problems/sudoku/houses.h"

#define NO_VARIABLE UINT32_MAX

struct SudokuLearning {
    Search *search;
    const Sudoku *sudoku;
    Cdcl *cdcl;
    bool has_solution;
    const uint32_t *candidates;         /* of the board whose turn it is */
    uint32_t symbols[SUDOKU_MAX_CELLS]; /* of the filled cells, and of the others at a solution */

    /* There is a variable for each candidate of each open cell. */
    uint32_t move_count;
    Move moves[SUDOKU_MAX_CELLS * SUDOKU_MAX_SIDE];
    uint32_t variables[SUDOKU_MAX_CELLS][SUDOKU_MAX_SIDE + 1];
};

static uint32_t symbol_bit(uint32_t symbol)
{
    return UINT32_C(1) << (symbol - 1);
}

static bool report(void *context)
{
    SudokuLearning *const learning = context;
    const uint32_t side = learning->sudoku->side;
    for (uint32_t variable = 0; variable < learning->move_count; variable++)
        if (cdcl_is_true(learning->cdcl, variable))
            learning->symbols[learning->moves[variable].place] = learning->moves[variable].value;
    learning->has_solution = true;
    const Witness witness = {.numbers = learning->symbols, .length = (size_t)side * side};
    return search_found(learning->search, &witness) && learning->search->request.goal != GOAL_BEST;
}

static void trace_literal(void *context, Literal literal, bool decided)
{
    const SudokuLearning *const learning = context;
    const Move move = learning->moves[variable_of(literal)];
    if (learning->candidates[move.place] == symbol_bit(move.value))
        return;
    if (is_positive(literal))
        trace_move(learning->search, move);
    if (decided || is_positive(literal))
        trace_words(learning->search, "%s: %s %s",
                    sudoku_cell_name(learning->sudoku, move.place).text,
                    !decided               ? "write"
                    : is_positive(literal) ? "try"
                                           : "rule out",
                    sudoku_symbol_name(learning->sudoku, move.value).text);
}

/* Each open cell takes exactly one of its candidates. */
static void encode_cells(SudokuLearning *learning, Formula *formula, const uint32_t *candidates)
{
    const uint32_t side = learning->sudoku->side;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const bool filled = __builtin_popcount(candidates[cell]) == 1;
        learning->symbols[cell] = filled ? (uint32_t)__builtin_ffs((int)candidates[cell]) : BLANK;
        for (uint32_t symbol = 1; symbol <= side; symbol++) {
            learning->variables[cell][symbol] = NO_VARIABLE;
            if (filled || !(candidates[cell] & symbol_bit(symbol)))
                continue;
            formula_add(formula, positive(learning->move_count));
            learning->variables[cell][symbol] = learning->move_count;
            learning->moves[learning->move_count++] = (Move){.place = cell, .value = symbol};
        }
        if (!filled)
            formula_demand(formula, EXACTLY_ONE);
    }
    formula->variable_count = learning->move_count;
}

/* Each symbol that a house lacks takes one of its cells, or in a small house perhaps none. */
static void encode_house(const SudokuLearning *learning, Formula *formula, const House *house)
{
    const uint32_t side = learning->sudoku->side;
    for (uint32_t symbol = 1; symbol <= side; symbol++) {
        bool placed = false;
        for (uint32_t i = 0; i < house->size; i++) {
            const uint32_t cell = house->cells[i];
            placed |= learning->symbols[cell] == symbol;
            if (learning->variables[cell][symbol] != NO_VARIABLE)
                formula_add(formula, positive(learning->variables[cell][symbol]));
        }
        if (!placed)
            formula_demand(formula, house->size == side ? EXACTLY_ONE : AT_MOST_ONE);
    }
}

SudokuLearning *sudoku_learning_new(Search *search, const Sudoku *sudoku,
                                    const uint32_t *candidates)
{
    Memory *const memory = &search->memory;
    const uint32_t side = sudoku->side;
    uint64_t count = 0;
    for (uint32_t cell = 0; cell < side * side; cell++)
        count += (uint64_t)__builtin_popcount(candidates[cell]);
    SudokuLearning *learning;
    const size_t bytes = memory_left(memory) / 2;
    if (sizeof *learning + cdcl_least_bytes(count, 4 * count) > bytes ||
        !ALLOCATE(memory, learning, 1))
        return NULL;
    learning->search = search;
    learning->sudoku = sudoku;
    Formula formula = {.memory = memory};
    encode_cells(learning, &formula, candidates);
    Houses houses;
    if (!sudoku_list_houses(sudoku, memory, &houses))
        return NULL;
    for (uint32_t i = 0; i < side; i++)
        for (uint32_t house = i; house < houses.count; house += side)
            encode_house(learning, &formula, &houses.at[house]);
    const CdclClient client = {learning, LEARNING, NO_RULE, report, trace_literal};
    learning->cdcl = cdcl_new(search, &formula, client, bytes);
    return learning->cdcl ? learning : NULL;
}

bool sudoku_learning_turn(SudokuLearning *learning, const uint32_t *candidates, uint64_t work)
{
    learning->candidates = candidates;
    cdcl_begin(learning->cdcl);
    for (uint32_t variable = 0; variable < learning->move_count; variable++)
        if (candidates[learning->moves[variable].place] ==
            symbol_bit(learning->moves[variable].value))
            cdcl_assume(learning->cdcl, positive(variable));
    uint64_t done = 0;
    return cdcl_search(learning->cdcl, &done, work) ||
           (learning->has_solution && cdcl_search(learning->cdcl, &done, UINT64_MAX)) ||
           !search_running(learning->search);
}
