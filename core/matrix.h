/* An exact-cover problem: choose options so that every item gets what it needs.
 *
 * An option puts a weight, usually 1, on each of its items, and the chosen weights on an item must
 * sum to between its `low` and `high`. A plain primary item has 1..1 and a plain secondary item
 * 0..1. Options that give a secondary item the same colour count as one use of it. Each option is
 * chosen at most once unless it is repeatable, and a solution is a multiset of options.
 *
 * Whoever builds a matrix sees to these, and solvers rely on them:
 *  - every option has a primary item, and no item twice;
 *  - weights and `high` are at least 1, though a weight may be more than its item can take;
 *  - only secondary items with a `high` of 1 and no other weight than 1 take colours;
 *  - a primary item with a weight other than 1 has low == high;
 *  - the cost of any solution is below MATRIX_MAX_TOTAL_COST. */
#ifndef CORE_MATRIX_H
#define CORE_MATRIX_H

#include "core/names.h"

#define MATRIX_MAX_NEED UINT64_C(1000000000000000)
#define MATRIX_MAX_TOTAL_COST (UINT64_C(1) << 62)
enum { MATRIX_MAX_ITEMS = 10000000, MATRIX_MAX_ENTRIES = 500000000, NO_COLOUR = 0 };

typedef struct Item {
    uint64_t low, high;
} Item;

typedef struct Entry {
    uint32_t item;
    uint32_t colour; /* NO_COLOUR, or one more than its number in colour_names */
    uint32_t weight;
} Entry;

typedef struct Option {
    uint64_t cost;
    uint32_t first; /* its entries are entries[first] to entries[first + length - 1] */
    uint32_t length : 31;
    bool repeatable : 1;
} Option;

/* What a matrix uses beyond plain exact cover. */
typedef enum Feature {
    FEATURE_COLOURS = 1 << 0,
    FEATURE_MULTIPLICITIES = 1 << 1, /* a primary item other than 1..1 */
    FEATURE_COSTS = 1 << 2,
    FEATURE_WEIGHTS = 1 << 3, /* a weight or capacity other than 1, or a repeatable option */
} Feature;

/* Advice on how to search a matrix. A hint changes no answer, so a file carries it in a comment:
 * `| hints: in-order`. */
typedef enum Hint {
    HINT_IN_ORDER, /* branch on the primary items in the order they are listed */
    HINT_LINEAR,   /* the linear relaxation is tight, and worth solving at every node */
    HINT_RANGES,   /* an option's first item limits what it can supply to the weighted items */
    HINT_RESTARTS, /* solutions are many if there are any, so random tries beat a long search */
    HINT_COUNT,
} Hint;

#define HINT_BIT(hint) (1U << (hint))

static inline const char *hint_name(Hint hint)
{
    return (const char *[HINT_COUNT]){"in-order", "linear", "ranges", "restarts"}[hint];
}

typedef struct Matrix {
    Memory *memory;
    uint32_t item_count;
    uint32_t primary_count; /* the primary items come first */
    uint32_t option_count;
    uint32_t entry_count;
    Item *items;
    Option *options;
    Entry *entries;
    uint32_t features; /* of Feature */
    uint32_t hints;    /* of HINT_BIT() */

    /* Empty in a matrix that is only searched. Otherwise item i has name i. */
    Names item_names;
    Names colour_names;

    /* Where the input numbered its rows: how many it had, and which (from 1) each option was. A row
     * without a 1 is no option. Otherwise 0, and NULL unless an option has been dropped. */
    uint32_t row_count;
    uint32_t *row_numbers;

    size_t item_capacity, option_capacity, entry_capacity;
} Matrix;

Matrix matrix_new(Memory *memory);
void matrix_free(Matrix *matrix);

/* Each of these is false if memory ran out or the matrix is past its limits, and then sets
 * memory->exhausted. Items are numbered from 0 as they are added, all the primary ones first. */
bool matrix_add_primary(Matrix *matrix, uint64_t low, uint64_t high);
bool matrix_add_secondary(Matrix *matrix, uint64_t capacity);
bool matrix_add_option(Matrix *matrix, const Entry *entries, uint32_t length, uint64_t cost,
                       bool repeatable);

/* Names the first item that has no name yet. Names must differ. */
bool matrix_name_item(Matrix *matrix, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline const Entry *option_entries(const Matrix *matrix, uint32_t option)
{
    return matrix->entries + matrix->options[option].first;
}

#endif
