/* Sudoku as exact cover. Writing a symbol in a cell is an option whose items are the cell, and the
 * symbol in each of the cell's houses. A given is a cell with one option. A house that is smaller
 * than a row need not have every symbol, so its items are secondary.
 *
 * An exact cover cannot add. So a cage has an item of its own, with an option for each set of
 * symbols that makes its sum. That option takes the symbols which the cage then lacks, and leaves
 * just the set's for the cells to take. In a 4x4, a cage of two cells and the sum 5 has the options
 *
 *     k1 k1s2 k1s3      it holds 1 and 4
 *     k1 k1s1 k1s4      it holds 2 and 3 */
#include "dlx/algorithm_x.h"
#include "problems/sudoku/houses.h"
#include "reductions/reduction.h"

/* What an item after the cells stands for: a symbol (from 1) in a house, or with BLANK a cage. */
typedef struct Meaning {
    const House *house;
    uint32_t symbol;
} Meaning;

typedef struct Encoded {
    const Sudoku *sudoku;
    Matrix *matrix;
    Search *search;
    Houses houses;
    uint32_t *first_item; /* of each house: its first symbol's. A cage's own follows the last */
    uint32_t *givens;     /* of each house: a bit for each symbol that is given in it */
    LIST_OF(Meaning) meanings;
    Entry *entries; /* room for any option's */
} Encoded;

static uint32_t cell_count(const Encoded *encoded)
{
    return encoded->sudoku->side * encoded->sudoku->side;
}

/* Adds the primary items of the houses, or the secondary ones. */
static bool add_house_items(Encoded *encoded, bool primary)
{
    const uint32_t side = encoded->sudoku->side;
    Matrix *const matrix = encoded->matrix;
    for (size_t i = 0; i < encoded->houses.count; i++) {
        const House *const house = &encoded->houses.at[i];
        const bool is_cage = house->kind == HOUSE_CAGE;
        if (primary != (is_cage || house->size == side))
            continue;
        encoded->first_item[i] = matrix->item_count;
        for (uint32_t symbol = 1; symbol <= side + is_cage; symbol++)
            if (!PUSH(matrix->memory, encoded->meanings, ((Meaning){house, symbol % (side + 1)})) ||
                !(primary ? matrix_add_primary(matrix, 1, 1) : matrix_add_secondary(matrix, 1)))
                return false;
        for (uint32_t place = 0; place < house->size; place++) /* a blank adds no bit */
            encoded->givens[i] |= (1U << encoded->sudoku->cells[house->cells[place]]) >> 1;
    }
    return true;
}

static bool add_cell(const Encoded *encoded, uint32_t cell)
{
    const CellHouses houses = encoded->houses.of_cell[cell];
    Entry *const entries = encoded->entries;
    /* A given keeps its option even if it clashes. The engine then finds no solution. */
    uint32_t symbols = sudoku_candidates(encoded->sudoku, cell);
    for (uint32_t i = 0; encoded->sudoku->cells[cell] == BLANK && i < houses.count; i++)
        symbols &= ~encoded->givens[houses.at[i]];
    for (; symbols; symbols &= symbols - 1) {
        const uint32_t offset = (uint32_t)__builtin_ctz(symbols);
        entries[0] = (Entry){cell, NO_COLOUR, 1};
        for (uint32_t i = 0; i < houses.count; i++)
            entries[1 + i] = (Entry){encoded->first_item[houses.at[i]] + offset, NO_COLOUR, 1};
        if (!matrix_add_option(encoded->matrix, entries, 1 + houses.count, 0, false))
            return false;
    }
    return true;
}

/* Adds the options of a cage that lack the symbols in `entries` so far, and in which `wanted` more
 * from 1 to `largest` make `sum`. */
static bool add_sets(const Encoded *encoded, size_t cage, uint32_t largest, uint32_t wanted,
                     uint32_t sum, uint32_t length)
{
    const uint32_t least = wanted * (wanted + 1) / 2;
    if (wanted > largest || sum < least || sum > least + wanted * (largest - wanted))
        return true;
    encoded->search->counters.build_nodes++;
    if (largest == 0)
        return search_work(encoded->search, 8 * length) &&
               matrix_add_option(encoded->matrix, encoded->entries, length, 0, false);
    if (wanted > 0 && sum >= largest &&
        !add_sets(encoded, cage, largest - 1, wanted - 1, sum - largest, length))
        return false;
    encoded->entries[length] = (Entry){encoded->first_item[cage] + largest - 1, NO_COLOUR, 1};
    return encoded->givens[cage] >> (largest - 1) & 1 ||
           add_sets(encoded, cage, largest - 1, wanted, sum, length + 1);
}

static bool encode(Encoded *encoded)
{
    const uint32_t side = encoded->sudoku->side;
    Memory *const memory = encoded->matrix->memory;
    const Houses *const houses = &encoded->houses;
    bool built = sudoku_list_houses(encoded->sudoku, memory, &encoded->houses) &&
                 ALLOCATE(memory, encoded->first_item, houses->count) &&
                 ALLOCATE(memory, encoded->givens, houses->count) &&
                 ALLOCATE(memory, encoded->entries, 1 + houses->count);
    for (uint32_t cell = 0; built && cell < cell_count(encoded); cell++)
        built = matrix_add_primary(encoded->matrix, 1, 1);
    built = built && add_house_items(encoded, true) && add_house_items(encoded, false);
    for (uint32_t cell = 0; built && cell < cell_count(encoded); cell++)
        built = add_cell(encoded, cell);
    for (size_t i = 0; built && i < houses->count; i++) {
        if (houses->at[i].kind != HOUSE_CAGE)
            continue;
        encoded->entries[0] = (Entry){encoded->first_item[i] + side, NO_COLOUR, 1};
        built = add_sets(encoded, i, side, houses->at[i].size, houses->at[i].sum, 1);
    }
    return built;
}

static Meaning meaning_of(const Encoded *encoded, uint32_t item)
{
    return encoded->meanings.at[item - cell_count(encoded)];
}

/* Its value is BLANK for the option of a cage, which writes nothing. */
static Move move_of(const Encoded *encoded, uint32_t option)
{
    const Entry *const entries = option_entries(encoded->matrix, option);
    return entries[0].item < cell_count(encoded)
               ? (Move){entries[0].item, meaning_of(encoded, entries[1].item).symbol, 0}
               : (Move){0};
}

static bool decode(const void *context, const Witness *cover, Search *search)
{
    uint32_t grid[SUDOKU_MAX_CELLS];
    for (size_t i = 0; i < cover->length; i++) {
        const Move move = move_of(context, cover->numbers[i]);
        if (move.value != BLANK)
            grid[move.place] = move.value;
    }
    return search_found(search, &(Witness){0, grid, cell_count(context)});
}

static void narrate_set(const Encoded *encoded, const DlxEvent *event, const Search *search)
{
    const Entry *const entries = option_entries(encoded->matrix, event->option);
    const Sudoku *const sudoku = encoded->sudoku;
    uint32_t lacking = 0;
    Buffer set = {0};
    for (uint32_t i = 1; i < encoded->matrix->options[event->option].length; i++)
        lacking |= UINT32_C(1) << meaning_of(encoded, entries[i].item).symbol;
    for (uint32_t symbol = 1; symbol <= sudoku->side; symbol++)
        if (!(lacking >> symbol & 1))
            buffer_printf(&set, "%s%s", set.length ? "+" : "",
                          sudoku_symbol_name(sudoku, symbol).text);
    trace_words(search, "%s%s %s",
                sudoku_house_name(sudoku, meaning_of(encoded, entries[0].item).house).text,
                event->choices == 1 ? " must be" : ": try", buffer_text(&set));
    buffer_free(&set);
}

static void narrate_move(const Encoded *encoded, const DlxEvent *event, Move move,
                         const Search *search)
{
    const Sudoku *const sudoku = encoded->sudoku;
    const SymbolName symbol = sudoku_symbol_name(sudoku, move.value);
    const SudokuCellName cell = sudoku_cell_name(sudoku, move.place);
    const bool is_cell = event->item < cell_count(encoded);
    const HouseName house = sudoku_house_name(
        sudoku, is_cell ? encoded->houses.at : meaning_of(encoded, event->item).house);
    trace_move(search, move);
    if (sudoku->cells[move.place] != BLANK)
        SAY(search, "%s is given: %s", cell.text, symbol.text);
    else if (is_cell && event->choices == 1)
        SAY(search, "%s has one candidate, %s", cell.text, symbol.text);
    else if (is_cell)
        SAY(search, "%s has %u candidates: try %s", cell.text, event->choices, symbol.text);
    else if (event->choices == 1)
        SAY(search, "%s needs %s: one place, %s", house.text, symbol.text, cell.text);
    else
        SAY(search, "%s needs %s: %u places, try %s", house.text, symbol.text, event->choices,
            cell.text);
}

static void narrate_dead_end(const Encoded *encoded, uint32_t item, const Search *search)
{
    const Sudoku *const sudoku = encoded->sudoku;
    if (item < cell_count(encoded)) {
        SAY(search, "%s has no candidate", sudoku_cell_name(sudoku, item).text);
        return;
    }
    const Meaning meaning = meaning_of(encoded, item);
    const HouseName house = sudoku_house_name(sudoku, meaning.house);
    if (meaning.symbol == BLANK)
        SAY(search, "%s cannot make its sum", house.text);
    else
        SAY(search, "%s has no place for %s", house.text,
            sudoku_symbol_name(sudoku, meaning.symbol).text);
}

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    if (event->kind != DLX_TRIES)
        narrate_dead_end(context, event->item, search);
    else if (move_of(context, event->option).value == BLANK)
        narrate_set(context, event, search);
    else
        narrate_move(context, event, move_of(context, event->option), search);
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
    Encoded encoded = {instance, &matrix, .search = search};
    search_begin_build(search);
    const bool built = encode(&encoded);
    search_end_build(search);
    if (built)
        method(&(DlxJob){.matrix = &matrix,
                         .goal = search->request.goal,
                         .unhelpful = unhelpful_rules(instance),
                         .context = &encoded,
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

static bool name_item(const Encoded *encoded, uint32_t item)
{
    if (item < cell_count(encoded))
        return matrix_name_item(encoded->matrix, "%s",
                                sudoku_cell_name(encoded->sudoku, item).text);
    const Meaning meaning = meaning_of(encoded, item);
    const char letter = house_kinds[meaning.house->kind].letter;
    const uint32_t number = meaning.house->number + 1;
    return meaning.symbol == BLANK
               ? matrix_name_item(encoded->matrix, "%c%u", letter, number)
               : matrix_name_item(encoded->matrix, "%c%us%u", letter, number, meaning.symbol);
}

static void explain_items(const Encoded *encoded, Buffer *remarks)
{
    buffer_add_text(remarks, "r2c3: the cell in row 2 and column 3 is filled.\n"
                             "r2s5, c3s5, b1s5: row 2, column 3, box 1 has the 5th symbol.\n"
                             "An option writes one symbol in one cell.\n");
    if (encoded->sudoku->regions)
        buffer_add_text(remarks, "The boxes are the regions, in the order of their first cells.\n");
    for (size_t i = 0; i < encoded->houses.count; i++) {
        const House *const house = &encoded->houses.at[i];
        if (house->kind > HOUSE_BOX && house->number == 0)
            buffer_printf(remarks, "%c1s5: the first %s, from %s, has the 5th symbol.\n",
                          house_kinds[house->kind].letter, house_kinds[house->kind].noun,
                          sudoku_cell_name(encoded->sudoku, house->cells[0]).text);
    }
    if (sudoku_has_cages(encoded->sudoku))
        buffer_add_text(remarks, "k1: the first cage has a set of symbols that makes its sum. Such "
                                 "an option takes the others.\n");
}

bool reduce_sudoku(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                   Buffer *remarks, Error *error)
{
    Encoded encoded = {instance, matrix, .search = search};
    if (choice.candidate || choice.encoding)
        return FAIL(error, "a sudoku has only one matrix, so there is nothing to choose");
    bool built = encode(&encoded);
    for (uint32_t item = 0; built && item < matrix->item_count; item++)
        built = name_item(&encoded, item);
    explain_items(&encoded, remarks);
    return built;
}
