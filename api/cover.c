/* Building an exact cover from numbers. Each function keeps the promises of core/matrix.h. */
#include "api/handles.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "problems/cover/cover.h"

/* NULL if the input is no exact cover. Only a text can bring weights, and they restrict what else
 * an item may have, so such a matrix takes no more than plain options. */
static Matrix *matrix_of(const CrosscoverInput *cover, bool plain_change, Error *error)
{
    Matrix *const matrix = cover->entry->problem == &cover_problem ? cover->instances[0] : NULL;
    if (!matrix)
        error_set(error, NOWHERE, "this input is not an exact cover");
    else if (!plain_change && matrix->features & FEATURE_WEIGHTS)
        error_set(error, NOWHERE, "this cover has weights, and takes only plain options");
    else
        return matrix;
    return NULL;
}

/* ---- Options ---- */

static int compare_entries(const void *left, const void *right)
{
    const Entry *const a = left;
    const Entry *const b = right;
    return (a->item > b->item) - (a->item < b->item);
}

/* They are sorted by item. */
static bool check_entries(const Matrix *matrix, const Entry *entries, uint32_t count, Error *error)
{
    if (entries[count - 1].item >= matrix->item_count)
        return FAIL(error, "there is no item %" PRIu32, entries[count - 1].item);
    if (entries[0].item >= matrix->primary_count)
        return FAIL(error, "an option needs a primary item");
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && entries[i].item == entries[i - 1].item)
            return FAIL(error, "item %" PRIu32 " stands twice in this option", entries[i].item);
        if (entries[i].colour != NO_COLOUR && entries[i].item < matrix->primary_count)
            return FAIL(error, "item %" PRIu32 " is primary, and only secondary items take colours",
                        entries[i].item);
    }
    return true;
}

/* The caller's number for a colour is its name. False if memory ran out. */
static bool name_colours(Matrix *matrix, Entry *entries, uint32_t count)
{
    for (Entry *entry = entries; entry < entries + count; entry++) {
        if (entry->colour == NO_COLOUR)
            continue;
        char name[sizeof "4294967295"];
        const int length = snprintf(name, sizeof name, "%" PRIu32, entry->colour);
        const uint32_t number =
            names_add(&matrix->colour_names, matrix->memory, name, (size_t)length);
        if (number == NO_NAME)
            return false;
        entry->colour = number + 1;
    }
    return true;
}

/* Where a text has numbered its rows, the option is one more row. False if memory ran out. */
static bool append_option(CrosscoverInput *cover, const Entry *entries, uint32_t count)
{
    Matrix *const matrix = cover->instances[0];
    const bool numbered = matrix->row_count > 0;
    if (cover->row_capacity == 0)
        cover->row_capacity = matrix->option_count;
    if ((numbered && !RESERVE(matrix->memory, matrix->row_numbers, cover->row_capacity,
                              matrix->option_count + (size_t)1)) ||
        !matrix_add_option(matrix, entries, count, 0, false))
        return false;
    if (numbered)
        matrix->row_numbers[matrix->option_count - 1] = ++matrix->row_count;
    return true;
}

static bool add_option(CrosscoverInput *cover, const uint32_t *items, const uint32_t *colours,
                       size_t count, Error *error)
{
    Matrix *const matrix = matrix_of(cover, !colours, error);
    if (!matrix)
        return false;
    if (count == 0 || count > matrix->item_count)
        return FAIL(error, "an option has from 1 to %" PRIu32 " items here", matrix->item_count);
    Entry *const entries = malloc(count * sizeof *entries);
    if (!entries)
        return FAIL_MEMORY(error);
    const uint32_t length = (uint32_t)count;
    for (uint32_t i = 0; i < length; i++)
        entries[i] = (Entry){items[i], colours ? colours[i] : NO_COLOUR, 1};
    qsort(entries, count, sizeof *entries, compare_entries);
    const bool added =
        check_entries(matrix, entries, length, error) &&
        ((name_colours(matrix, entries, length) && append_option(cover, entries, length)) ||
         FAIL_MEMORY(error));
    free(entries);
    return added;
}

bool crosscover_cover_add_coloured(CrosscoverInput *cover, const uint32_t *items,
                                   const uint32_t *colours, size_t count, CrosscoverError *error)
{
    Error cause;
    return publish_error(add_option(cover, items, colours, count, &cause), &cause, error);
}

bool crosscover_cover_add(CrosscoverInput *cover, const uint32_t *items, size_t count,
                          CrosscoverError *error)
{
    return crosscover_cover_add_coloured(cover, items, NULL, count, error);
}

/* ---- Multiplicities ---- */

static bool is_taken_once(Item item)
{
    return item.low == 1 && item.high == 1;
}

static bool has_multiplicities(const Matrix *matrix)
{
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        if (!is_taken_once(matrix->items[item]))
            return true;
    return false;
}

static bool set_multiplicity(Matrix *matrix, uint32_t item, Item bounds, Error *error)
{
    if (item >= matrix->primary_count)
        return FAIL(error, "there is no primary item %" PRIu32, item);
    if (bounds.high == 0 || bounds.low > bounds.high || bounds.high > MATRIX_MAX_NEED)
        return FAIL(error, "a multiplicity has an upper bound from 1 to 10^15, and a lower bound "
                           "that is no greater");
    const bool was_once = is_taken_once(matrix->items[item]);
    matrix->items[item] = bounds;
    if (!is_taken_once(bounds))
        matrix->features |= FEATURE_MULTIPLICITIES;
    else if (!was_once && !has_multiplicities(matrix))
        matrix->features &= ~(uint32_t)FEATURE_MULTIPLICITIES;
    return true;
}

bool crosscover_cover_set_multiplicity(CrosscoverInput *cover, uint32_t item, uint64_t least,
                                       uint64_t most, CrosscoverError *error)
{
    Error cause;
    Matrix *const matrix = matrix_of(cover, false, &cause);
    return publish_error(matrix && set_multiplicity(matrix, item, (Item){least, most}, &cause),
                         &cause, error);
}

/* ---- Costs ---- */

static bool set_cost(CrosscoverInput *cover, size_t option, uint64_t cost, Error *error)
{
    Matrix *const matrix = matrix_of(cover, false, error);
    if (!matrix)
        return false;
    if (option >= matrix->option_count)
        return FAIL(error, "there is no option %zu; the cover has %" PRIu32 ", numbered from 0",
                    option, matrix->option_count);
    for (; cover->options_summed < matrix->option_count; cover->options_summed++)
        cover->total_cost += matrix->options[cover->options_summed].cost;
    const uint64_t others = cover->total_cost - matrix->options[option].cost;
    if (cost >= MATRIX_MAX_TOTAL_COST - others)
        return FAIL(error, "the costs add up to 2^62 or more; scale them down");
    cover->total_cost = others + cost;
    matrix->options[option].cost = cost;
    matrix->features |= FEATURE_COSTS;
    return true;
}

bool crosscover_cover_set_cost(CrosscoverInput *cover, size_t option, uint64_t cost,
                               CrosscoverError *error)
{
    Error cause;
    return publish_error(set_cost(cover, option, cost, &cause), &cause, error);
}
