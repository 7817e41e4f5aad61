#include "dfs/sticks/advice.h"

#include <math.h>

#include "dfs/sticks/rules.h"

/* Adds up, for each two rows, the amount of the sticks that hold a piece of each. */
static void add_meetings(const Lp *lp, double *meetings)
{
    const size_t rows = lp->market.row_count;
    for (size_t slot = 0; slot < rows; slot++) {
        const Lot *const lots = lp->patterns[slot].lots;
        for (uint32_t i = 0; i < lp->patterns[slot].lot_count; i++)
            for (uint32_t j = lots[i].count > 1 ? i : i + 1; j < lp->patterns[slot].lot_count; j++)
                meetings[lots[i].row * rows + lots[j].row] += lp->amounts[slot];
    }
}

/* From KEPT_FAILURES for the latest failure down to 0 for a pair that is not among them. */
static size_t freshness(const Failures *failures, Pair pair)
{
    for (size_t age = 0; age < KEPT_FAILURES && age < failures->added; age++)
        if (same_pair(failures->pairs[(failures->added - 1 - age) % KEPT_FAILURES], pair))
            return KEPT_FAILURES - age;
    return 0;
}

/* Whole sticks would put a pair together a whole number of times. The further the LP is from that,
 * the more it has to change in both branches, most of all for two long pieces of like length. But
 * where the trouble was a moment ago, it probably still is: deciding those pairs first saves
 * finding it again under every unrelated choice. Only they score over 1. */
static double score_pair(const Market *market, const Failures *failures, Pair pair, double meetings)
{
    const double doubt = fabs(meetings - round(meetings));
    if (doubt <= TINY)
        return 0;
    const double share = (double)pair.shorter / market->stick_length;
    const double likeness = (double)pair.shorter / pair.longer;
    return (double)freshness(failures, pair) + doubt * share * likeness;
}

bool choose_pair(const Lp *lp, const Failures *failures, Pair *chosen)
{
    const Market *const market = &lp->market;
    const size_t rows = market->row_count;
    double *meetings;
    if (!ALLOCATE(&market->search->memory, meetings, rows * rows))
        return false;
    add_meetings(lp, meetings);

    double highest = -1;
    for (size_t i = 0; i < rows; i++)
        for (size_t j = i; j < rows; j++) {
            const double amount = meetings[i * rows + j];
            if (amount <= TINY)
                continue;
            const Pair pair = {market->rows[i].length, market->rows[j].length};
            const double score = score_pair(market, failures, pair, amount);
            if (score > highest + TINY) {
                highest = score;
                *chosen = pair;
            }
        }
    memory_free(&market->search->memory, meetings);
    if (highest > 1)
        rule_fired(market->search, LAST_FAILURE);
    return highest >= 0;
}

/* The slot with the largest amount of a pattern, or else row_count. */
static uint32_t largest_slot(const Lp *lp)
{
    uint32_t largest = lp->market.row_count;
    double most = TINY;
    for (uint32_t slot = 0; slot < lp->market.row_count; slot++)
        if (lp->patterns[slot].lot_count > 0 && lp->amounts[slot] > most) {
            most = lp->amounts[slot];
            largest = slot;
        }
    return largest;
}

/* False if the stock lacks the pieces. */
static bool glue_pattern(Stock *stock, const Row *rows, Pattern pattern)
{
    const Lot *const end = pattern.lots + pattern.lot_count;
    for (const Lot *lot = pattern.lots; lot < end; lot++)
        if (stock->counts[rows[lot->row].length] < lot->count)
            return false;
    uint32_t glued = 0;
    for (const Lot *lot = pattern.lots; lot < end; lot++)
        for (uint32_t i = 0; i < lot->count; i++) {
            if (glued > 0)
                stock_glue(stock, (Pair){glued, rows[lot->row].length});
            glued += rows[lot->row].length;
        }
    return true;
}

void glue_likely_sticks(Lp *lp, Stock *stock)
{
    for (uint32_t slot = largest_slot(lp); slot < lp->market.row_count; slot = largest_slot(lp))
        lp->amounts[slot] =
            glue_pattern(stock, lp->market.rows, lp->patterns[slot]) ? lp->amounts[slot] - 1 : 0;
}
