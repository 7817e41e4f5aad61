/* Sticks and kittens both put sized things into numbered bins; their witnesses have one shape. */
#ifndef PROBLEMS_BINS_H
#define PROBLEMS_BINS_H

#include "problems/picture.h"
#include "problems/text/decimal.h"

/* Branch and price settles which things go together before it gives them bins. Its moves have a
 * `second_value`, and one of these for a `place`. Things that are joined count as one from then on.
 *  - BINS_JOIN: a thing of size `value` is joined to one of size `second_value`.
 *  - BINS_CLOSE: one of size `value` gets a bin to itself, and leaves `second_value` empty. */
enum { BINS_JOIN, BINS_CLOSE };

/* A size as the input has it, for the trace. */
#define SIZE_TEXT(search, size) (decimal_text(size, (search)->decimals).text)

/* Adds each size to the load of the bin that the witness gives it. `loads` has `bins` zeros.
 * False unless the witness gives each of the `count` things one of the bins. */
bool bins_load(const uint32_t *sizes, uint32_t count, const Witness *witness, uint64_t bins,
               uint64_t *loads);

/* Writes a line for each bin, such as "stick 1: 5 + 1". The witness has passed its checker. */
void bins_write(const char *noun, const uint32_t *sizes, uint32_t decimals, const Witness *witness,
                Buffer *out);

/* ---- bins_draw.c ---- */

void bins_list_moves(const uint32_t *sizes, const Witness *witness, Memory *memory,
                     PlacedList *moves);

typedef struct BinPlan {
    const char *noun;
    const uint32_t *sizes;
    uint32_t count, decimals;
    uint64_t capacity;
    uint64_t longest; /* what the picture's width stands for */
    uint64_t bins;    /* at least so many are drawn */
    bool wheels;
} BinPlan;

/* A row for each bin, and below them what is still loose, at one scale. Gives the picture all but
 * its caption, and returns how many things are loose. `joined` says whether some of those are. */
uint32_t bins_draw(const BinPlan *plan, PlacedList placed, Picture *picture, bool *joined);

#endif
