/* Each family draws a table of bits, which then becomes a matrix with its rows shuffled. The large
 * ones have long rows, so that a plain search decides them at once: they test a program's arrays
 * and its backtracking, and not its speed. */
#include "problems/cover/generate_numbered.h"

#include "problems/cover/format.h"

enum { SMALL_COLUMNS = 5, SMALL_ROWS = 6, USUAL_COLUMNS = 40, MOST_PARTS = 20 };
enum { SQUARE_COLUMNS = 500, WIDE_COLUMNS = 300, LISTED_COLUMNS = 1000 };

const MatrixShape square_matrix_shape = {500, SQUARE_COLUMNS, 5000, SQUARE_COLUMNS, true};
const MatrixShape wide_matrix_shape = {16, WIDE_COLUMNS, 16 * WIDE_COLUMNS, WIDE_COLUMNS, true};
const MatrixShape listed_matrix_shape = {1000, LISTED_COLUMNS, 100000, 100, false};

bool matrix_has_shape(const Matrix *matrix, const MatrixShape *shape)
{
    const uint32_t rows = cover_row_count(matrix);
    for (uint32_t option = 0; option < matrix->option_count; option++)
        if (matrix->options[option].length > shape->ones_in_row)
            return false;
    return matrix->features == 0 && matrix->primary_count == matrix->item_count && rows > 0 &&
           rows <= shape->rows && matrix->item_count <= shape->columns &&
           matrix->entry_count <= shape->ones &&
           (shape->has_empty_rows || rows == matrix->option_count);
}

typedef struct Bits {
    Random *random;
    const MatrixShape *shape;
    uint32_t rows, columns, ones;
    bool *at;        /* row by row */
    uint32_t *order; /* room to shuffle the rows or the columns */
} Bits;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* Adds a row with the columns order[first], order[first + 1], ..., if the shape has room for it. */
static void add_row(Bits *bits, uint32_t first, uint32_t length)
{
    const MatrixShape *const shape = bits->shape;
    if (bits->rows == shape->rows || bits->ones + length > shape->ones ||
        length > shape->ones_in_row || (length == 0 && !shape->has_empty_rows))
        return;
    for (uint32_t i = first; i < first + length; i++)
        bits->at[bits->rows * bits->columns + bits->order[i]] = true;
    bits->rows++;
    bits->ones += length;
}

static void add_random_row(Bits *bits, uint32_t length)
{
    random_order(bits->random, 0, bits->columns, bits->order);
    add_row(bits, 0, length);
}

/* Adds rows of nearly equal lengths that cover all the columns but `left_out` of them. */
static void add_partition(Bits *bits, uint32_t parts, uint32_t left_out)
{
    random_order(bits->random, 0, bits->columns, bits->order);
    for (uint32_t part = 0, first = 0; part < parts; part++) {
        const uint32_t length = (bits->columns - left_out + part) / parts;
        add_row(bits, first, length);
        first += length;
    }
}

static uint32_t fewest_parts(const Bits *bits)
{
    return (bits->columns - 1) / bits->shape->ones_in_row + 1;
}

/* A partition that leaves a column out leads a search all the way down, to a dead end. */
static void draw_hidden(Bits *bits, uint32_t left_out, bool fills_shape)
{
    const uint32_t most = least(least(MOST_PARTS, bits->shape->rows / 2), bits->columns);
    const uint32_t parts = random_between(bits->random, fewest_parts(bits), most);
    const uint32_t share = bits->shape->ones / bits->shape->rows;
    const uint32_t length = least(bits->columns / parts, fills_shape ? share : bits->columns);
    add_partition(bits, parts, left_out);
    add_partition(bits, parts, 1);
    const uint32_t decoys = fills_shape ? bits->shape->rows : random_below(bits->random, 4 * parts);
    for (uint32_t i = 0; i < decoys; i++)
        add_random_row(bits, random_between(bits->random, length - length / 4, length));
    while (bits->shape->has_empty_rows && fills_shape && bits->rows < bits->shape->rows)
        add_row(bits, 0, 0);
}

static void draw_plain(Bits *bits)
{
    draw_hidden(bits, 0, false);
}

static void draw_near_miss(Bits *bits)
{
    draw_hidden(bits, 1, false);
}

static void draw_full(Bits *bits)
{
    draw_hidden(bits, random_below(bits->random, 3) == 0, true);
}

static void draw_small(Bits *bits)
{
    for (uint32_t rows = random_between(bits->random, 1, SMALL_ROWS); rows > 0; rows--)
        add_random_row(bits, random_between(bits->random, 0, bits->columns));
}

static void draw_edge(Bits *bits)
{
    enum { MOST_ROWS, EMPTY_COLUMN, FEWEST_ROWS, DUPLICATES, EMPTY_ROW, SHAPES };
    const uint32_t shape = random_below(bits->random, SHAPES);
    const uint32_t most_parts = least(bits->columns, bits->shape->rows);
    add_partition(bits, shape <= EMPTY_COLUMN ? most_parts : fewest_parts(bits),
                  shape == EMPTY_COLUMN);
    if (shape == EMPTY_ROW)
        add_row(bits, 0, 0);
    if (shape == DUPLICATES)
        add_row(bits, 0, bits->columns / fewest_parts(bits));
}

static bool build_matrix(Bits *bits, Matrix *matrix)
{
    Entry *entries = NULL;
    bool built = ALLOCATE(matrix->memory, entries, bits->columns) &&
                 ALLOCATE(matrix->memory, matrix->row_numbers, bits->rows);
    for (uint32_t column = 1; built && column <= bits->columns; column++)
        built = matrix_add_primary(matrix, 1, 1) && matrix_name_item(matrix, "c%u", column);
    random_order(bits->random, 0, bits->rows, bits->order);
    while (built && matrix->row_count < bits->rows) {
        const bool *const row = bits->at + (size_t)bits->order[matrix->row_count++] * bits->columns;
        uint32_t length = 0;
        for (uint32_t column = 0; column < bits->columns; column++)
            if (row[column])
                entries[length++] = (Entry){.item = column, .weight = 1};
        matrix->row_numbers[matrix->option_count] = matrix->row_count;
        built = length == 0 || matrix_add_option(matrix, entries, length, 0, false);
    }
    memory_free(matrix->memory, entries);
    return built;
}

/* `chosen` is the number of columns, unless the recipe has its own. */
static bool make(Recipe *recipe, Matrix *matrix, uint32_t chosen, void (*draw)(Bits *))
{
    const MatrixShape *const shape = recipe->style;
    Bits bits = {&recipe->random, shape,
                 .columns = use_size(recipe, recipe->size ? recipe->size : chosen)};
    *matrix = matrix_new(recipe->memory);
    if (!ALLOCATE(recipe->memory, bits.at, (size_t)shape->rows * bits.columns) ||
        !ALLOCATE(recipe->memory, bits.order, shape->rows + bits.columns))
        return false;
    while (bits.rows == 0)
        draw(&bits);
    const bool built = build_matrix(&bits, matrix);
    memory_free(recipe->memory, bits.at);
    memory_free(recipe->memory, bits.order);
    return built;
}

static bool make_plain(Recipe *recipe, void *matrix)
{
    return make(recipe, matrix, random_between(&recipe->random, 2, USUAL_COLUMNS), draw_plain);
}

static bool make_near_miss(Recipe *recipe, void *matrix)
{
    return make(recipe, matrix, random_between(&recipe->random, 2, USUAL_COLUMNS), draw_near_miss);
}

static bool make_small(Recipe *recipe, void *matrix)
{
    return make(recipe, matrix, random_between(&recipe->random, 1, SMALL_COLUMNS), draw_small);
}

static bool make_edge(Recipe *recipe, void *matrix)
{
    const MatrixShape *const shape = recipe->style;
    const uint32_t counts[] = {1, 2, 33, 65, shape->columns, shape->columns};
    return make(recipe, matrix, counts[random_below(&recipe->random, COUNT_OF(counts))], draw_edge);
}

static bool make_full(Recipe *recipe, void *matrix)
{
    return make(recipe, matrix, ((const MatrixShape *)recipe->style)->columns, draw_full);
}

enum { FAMILY_COUNT = 5 };

/* clang-format off */
#define FAMILIES(shape, most) {(const Family[FAMILY_COUNT]){                                       \
    {"plain", "a hidden solution among random rows", 1, most, true, make_plain, shape},            \
    {"small", "a few random rows", 1, SMALL_COLUMNS, true, make_small, shape},                     \
    {"edge", "the longest and shortest solutions, empty lines", 1, most, true, make_edge, shape},  \
    {"near-miss", "rows that cover all but one column", 2, most, true, make_near_miss, shape},     \
    {"full", "the most rows and columns", 2, most, true, make_full, shape},                        \
}, FAMILY_COUNT, .size_means = "the number of columns"}
/* clang-format on */

const Families square_matrix_families = FAMILIES(&square_matrix_shape, SQUARE_COLUMNS);
const Families wide_matrix_families = FAMILIES(&wide_matrix_shape, WIDE_COLUMNS);
const Families listed_matrix_families = FAMILIES(&listed_matrix_shape, LISTED_COLUMNS);
