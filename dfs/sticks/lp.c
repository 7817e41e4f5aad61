/* The revised simplex method, phase 1, with column generation.
 *
 * There is an equation for each kind of piece, and the basis has as many slots. At first each slot
 * holds the loose pieces of one kind, which cost something; patterns cost nothing. Each pivot
 * brings in the pattern that is dearest at the current prices, until no piece is loose or the
 * prices prove that some must be. There are far too many patterns to list, so a knapsack finds that
 * one. */
#include "dfs/sticks/lp.h"

#include <math.h>
#include <string.h>

#include "dfs/sticks/proofs.h"

enum { MOST_ROWS = 600, MOST_TABLE_SIZE = 1 << 23, MOST_PIVOTS_PER_ROW = 40 };
static const double TINY = 1e-7;

struct Lp {
    Market market;
    Proofs proofs;
    double *inverse;    /* of the basis; [slot][row] */
    double *amounts;    /* by slot */
    uint16_t *patterns; /* [slot][row]: numbers of pieces */
    bool *is_pattern;   /* by slot; otherwise it holds loose pieces */
    double *prices;     /* by row: the dual solution */
    uint16_t *entering; /* by row: the pattern that comes in */
    double *displaced;  /* by slot: how much of it one such stick replaces */
};

bool lp_is_affordable(const Pile *pile, uint32_t stick_length)
{
    return pile->kind_count <= MOST_ROWS &&
           market_table_size(pile, stick_length) <= MOST_TABLE_SIZE;
}

Lp *lp_new(const Pile *pile, uint32_t stick_length, Memory *memory)
{
    const size_t rows = pile->kind_count;
    Lp *lp;
    const bool allocated =
        ALLOCATE(memory, lp, 1) && market_open(&lp->market, pile, stick_length, memory) &&
        proofs_open(&lp->proofs, pile, memory) && ALLOCATE(memory, lp->inverse, rows * rows) &&
        ALLOCATE(memory, lp->amounts, rows) && ALLOCATE(memory, lp->patterns, rows * rows) &&
        ALLOCATE(memory, lp->is_pattern, rows) && ALLOCATE(memory, lp->prices, rows) &&
        ALLOCATE(memory, lp->entering, rows) && ALLOCATE(memory, lp->displaced, rows);
    return allocated ? lp : NULL;
}

void lp_free(Lp *lp, Memory *memory)
{
    if (!lp)
        return;
    market_close(&lp->market, memory);
    proofs_close(&lp->proofs, memory);
    void *const blocks[] = {lp->inverse, lp->amounts,  lp->patterns,  lp->is_pattern,
                            lp->prices,  lp->entering, lp->displaced, lp};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(memory, blocks[i]);
}

/* Long pieces are the hardest to place, so they cost the most to leave loose. */
static void start_with_all_loose(Lp *lp)
{
    const size_t rows = lp->market.row_count;
    memset(lp->inverse, 0, rows * rows * sizeof *lp->inverse);
    for (size_t row = 0; row < rows; row++) {
        const double share = (double)lp->market.rows[row].length / lp->market.rows[0].length;
        lp->inverse[row * rows + row] = 1;
        lp->amounts[row] = lp->market.rows[row].left;
        lp->is_pattern[row] = false;
        lp->prices[row] = share * share;
    }
}

static bool any_loose(const Lp *lp)
{
    for (uint32_t slot = 0; slot < lp->market.row_count; slot++)
        if (!lp->is_pattern[slot] && lp->amounts[slot] > TINY)
            return true;
    return false;
}

/* Writes the entering pattern in terms of the basis, and returns what one such stick saves. */
static double express_entering(Lp *lp)
{
    const size_t rows = lp->market.row_count;
    double saving = 0;
    memset(lp->displaced, 0, rows * sizeof *lp->displaced);
    for (size_t row = 0; row < rows; row++) {
        if (lp->entering[row] == 0)
            continue;
        saving += lp->entering[row] * lp->prices[row];
        for (size_t slot = 0; slot < rows; slot++)
            lp->displaced[slot] += lp->entering[row] * lp->inverse[slot * rows + row];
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

static void subtract(double *restrict from, const double *restrict what, double times, size_t count)
{
    for (size_t i = 0; i < count; i++)
        from[i] -= times * what[i];
}

static void pivot(Lp *lp, size_t leaving, double saving)
{
    const size_t rows = lp->market.row_count;
    double *const pivot_row = lp->inverse + leaving * rows;
    const double scale = 1 / lp->displaced[leaving];
    for (size_t row = 0; row < rows; row++)
        pivot_row[row] *= scale;
    lp->amounts[leaving] *= scale;
    for (size_t slot = 0; slot < rows; slot++) {
        if (slot == leaving || fabs(lp->displaced[slot]) < TINY * TINY)
            continue;
        subtract(lp->inverse + slot * rows, pivot_row, lp->displaced[slot], rows);
        const double amount = lp->amounts[slot] - lp->displaced[slot] * lp->amounts[leaving];
        lp->amounts[slot] = amount > 0 ? amount : 0;
    }
    subtract(lp->prices, pivot_row, saving, rows);
    memcpy(lp->patterns + leaving * rows, lp->entering, rows * sizeof *lp->entering);
    lp->is_pattern[leaving] = true;
}

static uint32_t count_pieces(const uint16_t *pattern, uint32_t rows)
{
    uint32_t pieces = 0;
    for (uint32_t row = 0; row < rows; row++)
        pieces += pattern[row];
    return pieces;
}

static uint64_t knapsack_steps(const Market *market)
{
    return (uint64_t)market->bundle_count * market->stick_length;
}

bool lp_refutes(Lp *lp, const Pile *pile, uint32_t stick_count, Search *search)
{
    Market *const market = &lp->market;
    market_stock(market, pile, stick_count);
    start_with_all_loose(lp);
    const uint32_t rows = market->row_count;

    /* The dearest pattern tends to be a heap of short pieces, of which only a sliver can be used.
     * A toll on each piece favours those that save most per piece, and takes far fewer pivots. */
    double toll = 0;
    for (uint32_t pivots = 0; pivots < MOST_PIVOTS_PER_ROW * rows && any_loose(lp); pivots++) {
        if (!search_work(search, knapsack_steps(market) + rows * rows))
            break;
        market_set_prices(market, lp->prices, toll);
        if (market_refutes(market)) {
            proofs_add(&lp->proofs, market, pile);
            return true;
        }
        market_dearest_stick(market, lp->entering);
        const double saving = express_entering(lp);
        const uint32_t leaving = leaving_slot(lp);
        if (saving > TINY && leaving < rows) {
            pivot(lp, leaving, saving);
            toll = saving / count_pieces(lp->entering, rows);
        } else if (toll > 0) {
            toll = 0;
        } else {
            break;
        }
    }
    return false;
}

bool lp_refutes_again(Lp *lp, const Pile *pile, uint32_t stick_count, Search *search)
{
    if (lp->proofs.added == 0)
        return false;
    market_stock(&lp->market, pile, stick_count);
    return search_work(search, knapsack_steps(&lp->market)) &&
           proofs_refute(&lp->proofs, &lp->market, pile);
}

static bool in_stock(const Market *market, const uint16_t *pattern)
{
    for (uint32_t row = 0; row < market->row_count; row++)
        if (pattern[row] > market->rows[row].left)
            return false;
    return true;
}

/* The slot with the largest amount of a pattern, or else row_count. */
static uint32_t largest_slot(const Lp *lp)
{
    uint32_t largest = lp->market.row_count;
    double most = TINY;
    for (uint32_t slot = 0; slot < lp->market.row_count; slot++)
        if (lp->is_pattern[slot] && lp->amounts[slot] > most) {
            most = lp->amounts[slot];
            largest = slot;
        }
    return largest;
}

void lp_plan(Lp *lp, uint32_t *plan)
{
    Market *const market = &lp->market;
    const uint32_t rows = market->row_count;
    for (uint32_t slot = largest_slot(lp); slot < rows; slot = largest_slot(lp)) {
        const uint16_t *const pattern = lp->patterns + (size_t)slot * rows;
        if (!in_stock(market, pattern)) {
            lp->amounts[slot] = 0;
            continue;
        }
        lp->amounts[slot] -= 1;
        for (uint32_t row = 0; row < rows; row++) {
            market->rows[row].left -= pattern[row];
            for (uint32_t i = 0; i < pattern[row]; i++)
                *plan++ = market->kind_of[row];
        }
    }
    *plan = END_OF_PLAN;
}
