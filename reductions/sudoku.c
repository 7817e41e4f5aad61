/* Sudoku as exact cover. Writing a symbol in a cell is an option whose items are the cell, and the
 * symbol in each of the cell's houses: its row, its column, its box and perhaps a diagonal. A given
 * is a cell with one option. */
#include "dlx/algorithm_x.h"
#include "problems/sudoku/houses.h"
#include "reductions/reduction.h"

typedef struct Encoded {
    const Sudoku *sudoku;
    const Matrix *matrix;
} Encoded;

/* The cells are the first items. Then each house has one for each symbol, from 0. */
static uint32_t item_of(uint32_t side, uint32_t house, uint32_t symbol)
{
    return (side + house) * side + symbol;
}

/* `givens` has, for each house, a bit for each symbol that is given in it. */
static bool add_cell(const Sudoku *sudoku, uint32_t cell, const CellHouses *houses,
                     const uint32_t *givens, Matrix *matrix)
{
    /* A given keeps its option even if it clashes. The engine then finds no solution. */
    uint32_t symbols = sudoku_candidates(sudoku, cell);
    for (uint32_t i = 0; sudoku->cells[cell] == BLANK && i < houses->count; i++)
        symbols &= ~givens[houses->at[i]];
    for (; symbols; symbols &= symbols - 1) {
        const uint32_t symbol = (uint32_t)__builtin_ctz(symbols);
        Entry entries[1 + MOST_HOUSES_OF_CELL];
        entries[0] = (Entry){cell, NO_COLOUR, 1};
        for (uint32_t i = 0; i < houses->count; i++)
            entries[1 + i] = (Entry){item_of(sudoku->side, houses->at[i], symbol), NO_COLOUR, 1};
        if (!matrix_add_option(matrix, entries, 1U + houses->count, 0, false))
            return false;
    }
    return true;
}

static bool encode(const Sudoku *sudoku, Matrix *matrix)
{
    const uint32_t side = sudoku->side;
    Houses houses;
    sudoku_list_houses(sudoku, &houses);
    uint32_t givens[MOST_HOUSES] = {0};
    for (uint32_t house = 0; house < houses.count; house++)
        for (uint32_t i = 0; i < side; i++)
            givens[house] |= (1U << sudoku->cells[houses.cells[house][i]]) >> 1; /* 0 if blank */
    for (uint32_t item = 0; item < item_of(side, houses.count, 0); item++)
        if (!matrix_add_primary(matrix, 1, 1))
            return false;
    for (uint32_t cell = 0; cell < side * side; cell++)
        if (!add_cell(sudoku, cell, &houses.of_cell[cell], givens, matrix))
            return false;
    return true;
}

static Move move_of(const Encoded *encoded, uint32_t option)
{
    const Entry *const entries = option_entries(encoded->matrix, option);
    return (Move){entries[0].item, entries[1].item % encoded->sudoku->side + 1, 0};
}

static bool decode(const void *context, const Witness *cover, Search *search)
{
    uint32_t grid[SUDOKU_MAX_CELLS];
    for (size_t i = 0; i < cover->length; i++) {
        const Move move = move_of(context, cover->numbers[i]);
        grid[move.place] = move.value;
    }
    return search_found(search, &(Witness){0, grid, cover->length});
}

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    const Sudoku *const sudoku = ((const Encoded *)context)->sudoku;
    const uint32_t side = sudoku->side, within = event->item % side + 1;
    const bool is_cell = event->item < side * side;
    const HouseName house = sudoku_house_name(sudoku, is_cell ? 0 : event->item / side - side);
    if (event->kind != DLX_TRIES) {
        if (is_cell)
            SAY(search, "r%uc%u has no candidate", event->item / side + 1, within);
        else
            SAY(search, "%s has no place for %s", house.text,
                sudoku_symbol_name(sudoku, within).text);
        return;
    }
    const Move move = move_of(context, event->option);
    const SymbolName symbol = sudoku_symbol_name(sudoku, move.value);
    const uint32_t row = move.place / side + 1, column = move.place % side + 1;
    trace_move(search, move);
    if (sudoku->cells[move.place] != BLANK)
        SAY(search, "r%uc%u is given: %s", row, column, symbol.text);
    else if (is_cell && event->choices == 1)
        SAY(search, "r%uc%u has one candidate, %s", row, column, symbol.text);
    else if (is_cell)
        SAY(search, "r%uc%u has %u candidates: try %s", row, column, event->choices, symbol.text);
    else if (event->choices == 1)
        SAY(search, "%s needs %s: one place, r%uc%u", house.text, symbol.text, row, column);
    else
        SAY(search, "%s needs %s: %u places, try r%uc%u", house.text, symbol.text, event->choices,
            row, column);
}

/* Up to 16x16 a search is too short to repay probing the root, and dives by beliefs seldom hit a
 * puzzle's only solution: on hard grids the two doubled the nodes. A grid's houses overlap too much
 * for blocks, and the relaxations have nothing to say of a puzzle that has a solution. */
static RuleSet unhelpful_rules(const Sudoku *sudoku)
{
    return RULE_BIT(DLX_BLOCKS) | RULE_BIT(DLX_MODULAR) | RULE_BIT(DLX_LP_BOUND) |
           (sudoku->side <= 16 ? RULE_BIT(DLX_PROBING) | RULE_BIT(DLX_BELIEFS) : 0);
}

static void solve(const void *instance, DlxMethod *method, Search *search)
{
    Matrix matrix = matrix_new(&search->memory);
    search_begin_build(search);
    const bool built = encode(instance, &matrix);
    search_end_build(search);
    if (built)
        method(&(DlxJob){.matrix = &matrix,
                         .goal = search->request.goal,
                         .unhelpful = unhelpful_rules(instance),
                         .context = &(Encoded){instance, &matrix},
                         .decode = decode,
                         .narrate = narrate},
               search);
}

static void solve_by_engine(const void *instance, Search *search)
{
    solve(instance, dlx_search, search);
}

static void solve_by_algorithm_x(const void *instance, Search *search)
{
    solve(instance, algorithm_x, search);
}

const Solver dlx_sudoku = {dlx_rules, DLX_RULE_COUNT, solve_by_engine, .splits = true};
const Solver algorithm_x_sudoku = {algorithm_x_rules, ALGORITHM_X_RULE_COUNT,
                                   .solve = solve_by_algorithm_x};

bool reduce_sudoku(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                   Buffer *remarks, Error *error)
{
    const Sudoku *const sudoku = instance;
    const uint32_t side = sudoku->side;
    (void)search;
    if (choice.candidate || choice.encoding)
        return FAIL(error, "a sudoku has only one matrix, so there is nothing to choose");
    bool built = encode(sudoku, matrix);
    for (uint32_t item = 0; built && item < matrix->item_count; item++) {
        const uint32_t group = item / side / side; /* the cells, and then each kind of house */
        built = matrix_name_item(matrix, "%c%u%c%u", "rrcbd"[group], item / side % side + 1,
                                 group == 0 ? 'c' : 's', item % side + 1);
    }
    buffer_add_text(remarks, "r2c3: the cell in row 2 and column 3 is filled.\n"
                             "r2s5, c3s5, b1s5: row 2, column 3, box 1 has the 5th symbol.\n"
                             "An option writes one symbol in one cell.\n");
    if (sudoku->regions)
        buffer_add_text(remarks, "The boxes are the regions, in the order of their first cells.\n");
    if (sudoku->diagonals)
        buffer_add_text(remarks, "d1s5, d2s5: the diagonal from the top left, or from the top "
                                 "right, has the 5th symbol.\n");
    return built;
}
