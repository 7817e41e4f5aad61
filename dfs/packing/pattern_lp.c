/* Column generation. The LP has a row for each size, whose pieces may be left unpacked at a cost;
 * patterns cost nothing. There are far too many to list, so it starts with a few. After each
 * solution pricing.c searches for the pattern that is most valuable at its prices, and that one is
 * added. So it goes on until no piece is unpacked, or the prices prove that some must be. */
#include "dfs/packing/pattern_lp.h"

#include <math.h>

enum { MOST_PATTERNS_PER_ROW = 40, MOST_PIVOTS_PER_ROW = 20 };

/* Large pieces are the hardest to place, so they cost the most to leave unpacked. A bin that is
 * left empty costs nothing. Bounds that follow from others are set wide, to keep out of the prices.
 */
static void state_rows(PatternLp *lp)
{
    for (uint32_t row = 0; row < lp->pricing.row_count; row++) {
        const double share = (double)lp->pricing.rows[row].size / lp->pricing.rows[0].size;
        simplex_bound_row(&lp->simplex, row, -1, lp->pricing.rows[row].count);
        lp->simplex.variables.at[row].cost = share * share;
    }
}

static void add_pattern(PatternLp *lp, Pattern pattern)
{
    double most = INFINITY;
    for (const PatternEntry *entry = pattern.entries; entry < pattern.entries + pattern.length;
         entry++) {
        most = fmin(most, (double)lp->pricing.rows[entry->row].count / entry->count);
        for (uint32_t i = 0; i < entry->count; i++)
            simplex_add_entry(&lp->simplex, entry->row);
    }
    simplex_add_column(&lp->simplex, 0, most + 0.125);
}

/* ---- A warm start ---- */

static uint32_t row_of_size(const Pricing *pricing, uint32_t size)
{
    uint32_t row = 0;
    while (row < pricing->size_count && pricing->rows[row].size > size)
        row++;
    return row < pricing->size_count && pricing->rows[row].size == size ? row : UINT32_MAX;
}

/* Adds an earlier node's pattern, if its pieces are still there, and may still share a bin. */
static void reuse_pattern(PatternLp *lp, const SizeCount *pieces, uint32_t length)
{
    Pricing *const pricing = &lp->pricing;
    Pattern *const pattern = &pricing->trial;
    uint32_t room = pricing->merged->capacity;
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t row = row_of_size(pricing, pieces[i].size);
        if (row == UINT32_MAX || pieces[i].count > pricing->rows[row].most)
            return;
        for (uint32_t k = 0; k < i; k++)
            if (merged_has_ban(pricing->merged, pair_of(pieces[k].size, pieces[i].size)))
                return;
        pattern->entries[i] = (PatternEntry){row, pieces[i].count};
        room -= pieces[i].size * pieces[i].count;
    }
    if (pricing->row_count > pricing->size_count)
        pattern->entries[length++] = (PatternEntry){pricing->size_count, 1};
    if (room <= pricing->merged->spare_room)
        add_pattern(lp, (Pattern){pattern->entries, length});
}

bool lp_open(PatternLp *lp, const MergedPieces *merged, uint32_t grain, Search *search)
{
    Owner *const owner = &lp->pricing.owner;
    if (!pricing_open(&lp->pricing, merged, grain, search))
        return false;
    const size_t rows = lp->pricing.row_count;
    return ALLOCATE_OWNED(owner, lp->patterns, rows) && ALLOCATE_OWNED(owner, lp->amounts, rows) &&
           ALLOCATE_OWNED(owner, lp->entries, rows * rows);
}

/* Writes out the basis, and keeps its patterns for the next node. Each ends with a count of 0. */
static void read_basis(PatternLp *lp)
{
    const Simplex *const simplex = &lp->simplex;
    Memory *const memory = &lp->pricing.search->memory;
    lp->earlier.count = 0;
    for (size_t slot = 0; slot < simplex->rows; slot++) {
        const LpVariable variable = simplex->variables.at[simplex->basis[slot]];
        Pattern *const pattern = &lp->patterns[slot];
        pattern->entries = lp->entries + slot * simplex->rows;
        lp->amounts[slot] = simplex->amounts[slot];
        if (simplex->basis[slot] < simplex->rows)
            continue;
        for (uint32_t i = variable.first; i < variable.end; i++) {
            if (i == variable.first || simplex->entries.at[i] != simplex->entries.at[i - 1])
                pattern->entries[pattern->length++].row = simplex->entries.at[i];
            pattern->entries[pattern->length - 1].count++;
        }
        for (const PatternEntry *entry = pattern->entries;
             entry < pattern->entries + pattern->length; entry++)
            if (entry->row < lp->pricing.size_count)
                (void)PUSH(memory, lp->earlier,
                           ((SizeCount){lp->pricing.rows[entry->row].size, entry->count}));
        (void)PUSH(memory, lp->earlier, (SizeCount){0});
    }
}

/* ---- Solving ---- */

static bool charge(PatternLp *lp)
{
    const uint64_t work = lp->simplex.work;
    lp->simplex.work = 0;
    return search_work(lp->pricing.search, work);
}

/* False if the search must stop, or rounding errors have got the better of it. */
static bool solve(PatternLp *lp)
{
    Simplex *const simplex = &lp->simplex;
    LpStatus status = simplex_start(simplex) ? LP_UNFINISHED : LP_INFEASIBLE;
    for (uint32_t i = 0; status == LP_UNFINISHED && i <= MOST_PIVOTS_PER_ROW * simplex->rows; i++) {
        status = simplex_pivot(simplex);
        if (!charge(lp))
            return false;
    }
    return status == LP_OPTIMAL;
}

static bool leaves_pieces_unpacked(const PatternLp *lp)
{
    const Simplex *const simplex = &lp->simplex;
    for (uint32_t slot = 0; slot < simplex->rows; slot++)
        if (simplex->basis[slot] < lp->pricing.size_count &&
            simplex->amounts[slot] + lp->pricing.rows[simplex->basis[slot]].count > EPSILON)
            return true;
    return false;
}

static bool generate_columns(PatternLp *lp)
{
    Pricing *const pricing = &lp->pricing;
    const double *const prices = lp->simplex.prices;

    /* The best pattern tends to have many small pieces, and so to enter in a tiny amount. A penalty
     * on each piece favours patterns that save most per piece, and takes far fewer of them. */
    double penalty = 0;
    bool solved = solve(lp);
    for (uint32_t round = 0;
         solved && round < MOST_PATTERNS_PER_ROW * pricing->row_count && leaves_pieces_unpacked(lp);
         round++) {
        pricing_set_prices(pricing, prices, penalty);
        if (pricing_refutes(pricing))
            return true;
        double gain = 0, pieces = 0;
        for (uint32_t i = 0; i < pricing->best.length; i++) {
            gain += pricing->best.entries[i].count * prices[pricing->best.entries[i].row];
            pieces += pricing->best.entries[i].count;
        }
        if (!search_running(pricing->search) || (gain <= EPSILON && penalty == 0))
            break;
        penalty = gain > EPSILON ? gain / pieces : 0;
        if (gain > EPSILON) {
            add_pattern(lp, pricing->best);
            solved = !lp->simplex.memory->exhausted && simplex_bring_in(&lp->simplex) && charge(lp);
        }
    }
    return false;
}

bool lp_refutes(PatternLp *lp)
{
    Memory *const outer = &lp->pricing.search->memory;
    Memory memory = {.limit = memory_left(outer) + 1};
    bool refuted = false;
    if (simplex_open(&lp->simplex, lp->pricing.row_count, &memory)) {
        state_rows(lp);
        for (size_t first = 0, end = 0; end < lp->earlier.count; end++)
            if (lp->earlier.at[end].count == 0) {
                reuse_pattern(lp, lp->earlier.at + first, (uint32_t)(end - first));
                first = end + 1;
            }
        refuted = !memory.exhausted && generate_columns(lp);
        read_basis(lp);
    }
    outer->exhausted |= memory.exhausted;
    memory_release(&memory);
    return refuted;
}
