/* The revised simplex method, phase 1, with column generation.
 *
 * There is an equation for each size. The first basis is of artificial variables, which stand for
 * pieces left unpacked and have a cost; patterns cost nothing. Each pivot brings in the pattern
 * that is most valuable at the current prices, until no piece is unpacked or the prices prove that
 * some must be. There are far too many patterns to list, so pricing.c searches for that one. */
#include "dfs/packing/pattern_lp.h"

#include <math.h>
#include <string.h>

enum { MOST_PIVOTS_PER_ROW = 40 };

/* Large pieces are the hardest to place, so they cost the most to leave unpacked. A bin that is
 * left empty costs nothing. */
static void start_with_artificial_basis(PatternLp *lp)
{
    const size_t rows = lp->pricing.row_count;
    for (size_t row = 0; row < rows; row++) {
        const double share = (double)lp->pricing.rows[row].size / lp->pricing.rows[0].size;
        lp->patterns[row].entries = lp->entries + row * rows;
        lp->amounts[row] = lp->pricing.rows[row].count;
        lp->inverse[row * rows + row] = 1;
        lp->prices[row] = share * share;
    }
}

bool lp_open(PatternLp *lp, const MergedPieces *merged, uint32_t grain, Search *search)
{
    Owner *const owner = &lp->pricing.owner;
    if (!pricing_open(&lp->pricing, merged, grain, search))
        return false;
    const size_t rows = lp->pricing.row_count;
    if (!ALLOCATE_OWNED(owner, lp->patterns, rows) || !ALLOCATE_OWNED(owner, lp->amounts, rows) ||
        !ALLOCATE_OWNED(owner, lp->inverse, rows * rows) ||
        !ALLOCATE_OWNED(owner, lp->prices, rows) || !ALLOCATE_OWNED(owner, lp->direction, rows) ||
        !ALLOCATE_OWNED(owner, lp->entries, rows * rows))
        return false;
    start_with_artificial_basis(lp);
    return true;
}

static bool has_artificial_amount(const PatternLp *lp)
{
    for (uint32_t slot = 0; slot < lp->pricing.size_count; slot++)
        if (lp->patterns[slot].length == 0 && lp->amounts[slot] > EPSILON)
            return true;
    return false;
}

static void add(double *restrict to, const double *restrict what, double times, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += times * what[i];
}

/* Writes the entering pattern in terms of the basis, and returns the cost that it saves. */
static double compute_direction(PatternLp *lp, Pattern entering)
{
    const size_t rows = lp->pricing.row_count;
    double gain = 0;
    memset(lp->direction, 0, rows * sizeof *lp->direction);
    for (uint32_t i = 0; i < entering.length; i++) {
        const PatternEntry entry = entering.entries[i];
        gain += entry.count * lp->prices[entry.row];
        add(lp->direction, lp->inverse + entry.row * rows, entry.count, rows);
    }
    return gain;
}

/* The ratio test: the slot that runs out first as the entering pattern grows, or else row_count. Of
 * several, the one with the largest divisor keeps rounding errors smallest. */
static uint32_t leaving_slot(const PatternLp *lp)
{
    const uint32_t rows = lp->pricing.row_count;
    uint32_t leaving = rows;
    double least = INFINITY;
    for (uint32_t slot = 0; slot < rows; slot++) {
        if (lp->direction[slot] <= EPSILON)
            continue;
        const double ratio = (lp->amounts[slot] + EPSILON * EPSILON) / lp->direction[slot];
        if (ratio < least) {
            least = ratio;
            leaving = slot;
        }
    }
    return leaving;
}

/* Rewrites a vector over the slots for the new basis, and returns its entry for the new pattern. */
static double exchange(const PatternLp *lp, double *vector, size_t leaving)
{
    const double entering = vector[leaving] / lp->direction[leaving];
    if (fabs(entering) > EPSILON * EPSILON)
        add(vector, lp->direction, -entering, lp->pricing.row_count);
    return vector[leaving] = entering;
}

static void pivot(PatternLp *lp, Pattern entering, size_t leaving, double gain)
{
    const size_t rows = lp->pricing.row_count;
    assert(entering.length <= rows && lp->direction[leaving] > EPSILON);
    exchange(lp, lp->amounts, leaving);
    for (size_t i = 0; i < rows; i++) {
        lp->amounts[i] = lp->amounts[i] > 0 ? lp->amounts[i] : 0;
        lp->prices[i] -= gain * exchange(lp, lp->inverse + i * rows, leaving);
    }
    memcpy(lp->patterns[leaving].entries, entering.entries, entering.length * sizeof(PatternEntry));
    lp->patterns[leaving].length = entering.length;
}

static uint32_t count_pieces(Pattern pattern)
{
    uint32_t pieces = 0;
    for (uint32_t i = 0; i < pattern.length; i++)
        pieces += pattern.entries[i].count;
    return pieces;
}

bool lp_refutes(PatternLp *lp)
{
    Pricing *const pricing = &lp->pricing;
    const uint32_t rows = pricing->row_count;

    /* The best pattern tends to have many small pieces, and so to enter in a tiny amount. A penalty
     * on each piece favours patterns that save most per piece, and takes far fewer pivots. */
    double penalty = 0;
    for (uint32_t pivots = 0; pivots < MOST_PIVOTS_PER_ROW * rows && has_artificial_amount(lp);
         pivots++) {
        pricing_set_prices(pricing, lp->prices, penalty);
        if (pricing_refutes(pricing))
            return true;
        if (!search_work(pricing->search, rows * rows) || !search_running(pricing->search))
            break;
        const double gain = compute_direction(lp, pricing->best);
        const uint32_t leaving = leaving_slot(lp);
        if (gain > EPSILON && leaving < rows) {
            pivot(lp, pricing->best, leaving, gain);
            penalty = gain / count_pieces(pricing->best);
        } else if (penalty > 0) {
            penalty = 0;
        } else {
            break;
        }
    }
    return false;
}
