/* The revised simplex method, phase 1, with column generation.
 *
 * There is an equation for each length. At first each slot holds the loose pieces of one length,
 * which cost something; patterns cost nothing. Each pivot brings in the pattern that is dearest at
 * the current prices, until no piece is loose or the prices prove that some must be. There are far
 * too many patterns to list, so the market searches for that one. */
#include "dfs/sticks/lp.h"

#include <math.h>
#include <string.h>

enum { MOST_PIVOTS_PER_ROW = 40 };

/* Long pieces are the hardest to place, so they cost the most to leave loose. */
static void start_with_all_loose(Lp *lp)
{
    const size_t rows = lp->market.row_count;
    for (size_t row = 0; row < rows; row++) {
        const double share = (double)lp->market.rows[row].length / lp->market.rows[0].length;
        lp->patterns[row].lots = lp->lots + row * rows;
        lp->amounts[row] = lp->market.rows[row].count;
        lp->inverse[row * rows + row] = 1;
        lp->prices[row] = share * share;
    }
}

bool lp_open(Lp *lp, const Stock *stock, Search *search)
{
    Memory *const memory = &search->memory;
    if (!market_open(&lp->market, stock, search))
        return false;
    const size_t rows = lp->market.row_count;
    if (!ALLOCATE(memory, lp->patterns, rows) || !ALLOCATE(memory, lp->amounts, rows) ||
        !ALLOCATE(memory, lp->inverse, rows * rows) || !ALLOCATE(memory, lp->prices, rows) ||
        !ALLOCATE(memory, lp->displaced, rows) || !ALLOCATE(memory, lp->lots, rows * rows))
        return false;
    start_with_all_loose(lp);
    return true;
}

void lp_close(Lp *lp)
{
    void *const blocks[] = {lp->patterns, lp->amounts,   lp->inverse,
                            lp->prices,   lp->displaced, lp->lots};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(&lp->market.search->memory, blocks[i]);
    market_close(&lp->market);
}

static bool any_loose(const Lp *lp)
{
    for (uint32_t slot = 0; slot < lp->market.row_count; slot++)
        if (lp->patterns[slot].lot_count == 0 && lp->amounts[slot] > TINY)
            return true;
    return false;
}

static void add(double *restrict to, const double *restrict what, double times, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += times * what[i];
}

/* Writes the entering pattern in terms of the basis, and returns what one such stick saves. */
static double express(Lp *lp, Pattern entering)
{
    const size_t rows = lp->market.row_count;
    double saving = 0;
    memset(lp->displaced, 0, rows * sizeof *lp->displaced);
    for (const Lot *lot = entering.lots; lot < entering.lots + entering.lot_count; lot++) {
        saving += lot->count * lp->prices[lot->row];
        add(lp->displaced, lp->inverse + lot->row * rows, lot->count, rows);
    }
    return saving;
}

/* The slot that runs out first as the entering pattern grows, or else row_count. Of several, the
 * one with the largest divisor keeps rounding errors smallest. */
static uint32_t leaving_slot(const Lp *lp)
{
    const uint32_t rows = lp->market.row_count;
    uint32_t leaving = rows;
    double least = INFINITY;
    for (uint32_t slot = 0; slot < rows; slot++) {
        if (lp->displaced[slot] <= TINY)
            continue;
        const double ratio = (lp->amounts[slot] + TINY * TINY) / lp->displaced[slot];
        if (ratio < least) {
            least = ratio;
            leaving = slot;
        }
    }
    return leaving;
}

/* Rewrites a vector over the slots for the new basis, and returns its entry for the new pattern. */
static double exchange(const Lp *lp, double *vector, size_t leaving)
{
    const double entering = vector[leaving] / lp->displaced[leaving];
    if (fabs(entering) > TINY * TINY)
        add(vector, lp->displaced, -entering, lp->market.row_count);
    return vector[leaving] = entering;
}

static void pivot(Lp *lp, Pattern entering, size_t leaving, double saving)
{
    const size_t rows = lp->market.row_count;
    exchange(lp, lp->amounts, leaving);
    for (size_t i = 0; i < rows; i++) {
        lp->amounts[i] = lp->amounts[i] > 0 ? lp->amounts[i] : 0;
        lp->prices[i] -= saving * exchange(lp, lp->inverse + i * rows, leaving);
    }
    memcpy(lp->patterns[leaving].lots, entering.lots, entering.lot_count * sizeof(Lot));
    lp->patterns[leaving].lot_count = entering.lot_count;
}

static uint32_t count_pieces(Pattern pattern)
{
    uint32_t pieces = 0;
    for (uint32_t i = 0; i < pattern.lot_count; i++)
        pieces += pattern.lots[i].count;
    return pieces;
}

bool lp_refutes(Lp *lp)
{
    Market *const market = &lp->market;
    const uint32_t rows = market->row_count;

    /* The dearest pattern tends to be a heap of short pieces, of which only a sliver can be used.
     * A toll on each piece favours those that save most per piece, and takes far fewer pivots. */
    double toll = 0;
    for (uint32_t pivots = 0; pivots < MOST_PIVOTS_PER_ROW * rows && any_loose(lp); pivots++) {
        market_set_prices(market, lp->prices, toll);
        if (market_refutes(market))
            return true;
        if (!search_work(market->search, rows * rows) || !search_running(market->search))
            break;
        const double saving = express(lp, market->dearest);
        const uint32_t leaving = leaving_slot(lp);
        if (saving > TINY && leaving < rows) {
            pivot(lp, market->dearest, leaving, saving);
            toll = saving / count_pieces(market->dearest);
        } else if (toll > 0) {
            toll = 0;
        } else {
            break;
        }
    }
    return false;
}
