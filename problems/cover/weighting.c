/* Checks a weighting of a matrix's items, in one pass and in integers, and puts it into words. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <stdlib.h>

#define TOO_LARGE "its sums do not fit in 64 bits"

/* What a solution would weigh. Under a modulus these are remainders. */
typedef struct Totals {
    int64_t by_items;   /* at least */
    int64_t by_options; /* at most */
} Totals;

/* ---- Checking ---- */

/* False on overflow. */
static bool add_times(int64_t *sum, int64_t weight, uint64_t times, uint32_t modulus)
{
    int64_t product;
    if (modulus == 0)
        return !__builtin_mul_overflow(weight, times, &product) &&
               !__builtin_add_overflow(*sum, product, sum);
    const uint64_t remainder = (uint64_t)(weight % modulus + modulus) % modulus;
    *sum = (int64_t)(((uint64_t)*sum + remainder * (times % modulus)) % modulus);
    return true;
}

static bool weigh_items(const Matrix *matrix, const Weighting *weighting, int64_t *least,
                        Error *error)
{
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const Item need = matrix->items[item];
        const int64_t weight = weighting->weights[item];
        if (weighting->modulus > 0 && weight != 0 && need.low != need.high)
            return FAIL(error, "item %" PRIu32 " has a weight, but no exact need", item + 1);
        if (!add_times(least, weight, weight > 0 ? need.low : need.high, weighting->modulus))
            return FAIL(error, TOO_LARGE);
    }
    return true;
}

/* Uses with a colour are left out. Only a secondary item has them, and its other uses still number
 * from 0 to its `high`. */
static bool weigh_options(const Matrix *matrix, const Weighting *weighting, int64_t *most,
                          Error *error)
{
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        int64_t weight = 0;
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].colour == NO_COLOUR &&
                !add_times(&weight, weighting->weights[entries[i].item], entries[i].weight,
                           weighting->modulus))
                return FAIL(error, TOO_LARGE);
        if (weight > 0 && (weighting->modulus > 0 || matrix->options[option].repeatable))
            return FAIL(error, "option %" PRIu32 " weighs %" PRId64,
                        cover_row_number(matrix, option), weight);
        if (weight > 0 && __builtin_add_overflow(*most, weight, most))
            return FAIL(error, TOO_LARGE);
    }
    return true;
}

static bool check(const Matrix *matrix, const Weighting *weighting, Totals *totals, Error *error)
{
    return weigh_items(matrix, weighting, &totals->by_items, error) &&
           weigh_options(matrix, weighting, &totals->by_options, error) &&
           (totals->by_items > totals->by_options ||
            FAIL(error, "the items weigh %" PRId64 ", which is no more than the options may",
                 totals->by_items));
}

/* ---- Writing ---- */

typedef struct Weighted {
    int64_t weight;
    uint32_t item;
} Weighted;

static int compare_weighted(const void *left, const void *right)
{
    const Weighted *const a = left;
    const Weighted *const b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

/* Items of one weight are listed together. */
static void write_numbers(const Matrix *matrix, const int64_t *weights, Buffer *out)
{
    enum { FULL_LINE = 70 };
    Memory scratch = {0};
    Weighted *list;
    uint32_t count = 0;
    if (!ALLOCATE(&scratch, list, matrix->item_count)) {
        out->failed = true;
        return;
    }
    for (uint32_t item = 0; item < matrix->item_count; item++)
        if (weights[item] != 0)
            list[count++] = (Weighted){weights[item], item};
    qsort(list, count, sizeof *list, compare_weighted);
    buffer_printf(out, "Give each item a number%s:",
                  count < matrix->item_count ? ", which is 0 unless it is listed here" : "");
    for (size_t i = 0, line = 0; i < count; i++) {
        if (i == 0 || list[i].weight != list[i - 1].weight || out->length - line > FULL_LINE) {
            line = out->length;
            buffer_printf(out, "\n  %" PRId64 " for", list[i].weight);
        }
        buffer_printf(out, " %s", names_at(&matrix->item_names, list[i].item));
    }
    buffer_add_char(out, '\n');
    memory_release(&scratch);
}

static void write_argument(const Matrix *matrix, uint32_t modulus, Totals totals, Buffer *out)
{
    if (matrix->features & FEATURE_WEIGHTS)
        buffer_add_text(out, "Where an option has an item as 3|a, count its number 3 times.\n");
    if (matrix->features & FEATURE_COLOURS)
        buffer_add_text(out, "Where an option gives an item a colour, leave its number out.\n");
    if (modulus > 0) {
        buffer_printf(out,
                      "The numbers in each option add up to 0 modulo %" PRIu32
                      ", and so do those in any choice of options.\n"
                      "But the items, each counted as often as it must be covered, add up to "
                      "%" PRId64 " modulo %" PRIu32 ".\n",
                      modulus, totals.by_items, modulus);
    } else {
        if (totals.by_options == 0)
            buffer_add_text(out, "The numbers in each option add up to at most 0, and so do those "
                                 "in any choice of options.\n");
        else
            buffer_printf(out,
                          "Add up the numbers in each option. The positive sums come to %" PRId64
                          ", so no choice of options has more.\n",
                          totals.by_options);
        buffer_printf(out,
                      "But the items, however often each is covered within its bounds, add up to "
                      "at least %" PRId64 ".\n",
                      totals.by_items);
    }
    buffer_add_text(out, "So there is no solution.\n");
}

bool cover_write_weighting(const Matrix *matrix, const Weighting *weighting, Buffer *out,
                           Error *error)
{
    Totals totals = {0};
    if (!check(matrix, weighting, &totals, error))
        return false;
    write_numbers(matrix, weighting->weights, out);
    write_argument(matrix, weighting->modulus, totals, out);
    return true;
}
