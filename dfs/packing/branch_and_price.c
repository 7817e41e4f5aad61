/* Branch and price, with the branching of Ryan and Foster.
 *
 * Take two pieces. Either some packing has them in one bin, and they may as well be merged into one
 * piece; or none has, and they can be banned from sharing a bin. Both make the pattern LP stricter,
 * so sooner or later it refutes the node, or there is a bin for each piece. The LP's fractions name
 * the pair, so the search branches on just what keeps them from being a packing.
 *
 * For example, half a bin each of 5 + 4, 5 + 3 and 4 + 3 uses up the pieces 5, 4 and 3, and has 5
 * and 4 together half a time. One branch merges them into a 9, and the other bans 5 + 4. Neither
 * allows those halves. */
#include "dfs/packing/branch_and_price.h"

#include <math.h>

#include "dfs/packing/pattern_lp.h"
#include "problems/bins.h"

enum { MOST_KINDS = 600, MOST_TABLE_SIZE = 1 << 23, FIRST_RESTART = 64 };

/* ---- Which pair to branch on. A poor choice costs time, and never changes an answer. ---- */

enum { KEPT_FAILURES = 64 };

/* The latest pairs that failed as soon as they were merged. */
typedef struct RecentFailures {
    Pair pairs[KEPT_FAILURES];
    size_t added;
} RecentFailures;

static void failures_add(RecentFailures *failures, Pair pair)
{
    failures->pairs[failures->added++ % KEPT_FAILURES] = pair;
}

/* Adds up, for each two rows, the amount of the patterns that hold a piece of each. */
static void add_pair_amounts(const PatternLp *lp, double *together)
{
    const size_t rows = lp->pricing.row_count;
    for (size_t slot = 0; slot < rows; slot++) {
        const PatternEntry *const entries = lp->patterns[slot].entries;
        for (uint32_t i = 0; i < lp->patterns[slot].length; i++)
            for (uint32_t j = entries[i].count > 1 ? i : i + 1; j < lp->patterns[slot].length; j++)
                together[entries[i].row * rows + entries[j].row] += lp->amounts[slot];
    }
}

/* From KEPT_FAILURES for the latest failure down to 0 for a pair that is not among them. */
static size_t recency(const RecentFailures *failures, Pair pair)
{
    for (size_t age = 0; age < KEPT_FAILURES && age < failures->added; age++)
        if (same_pair(failures->pairs[(failures->added - 1 - age) % KEPT_FAILURES], pair))
            return KEPT_FAILURES - age;
    return 0;
}

/* Whole bins would put a pair together a whole number of times. The further the LP is from that,
 * the more it has to change in both branches, most of all for two large pieces of like size. But a
 * pair that failed lately will probably fail again, and deciding it first saves finding that out
 * under every unrelated choice (last-conflict reasoning). Only such pairs score over 1. */
static double score_pair(const Pricing *pricing, const RecentFailures *failures, Pair pair,
                         double together)
{
    const double fractionality = fabs(together - round(together));
    if (fractionality <= EPSILON)
        return 0;
    const double share = (double)pair.smaller / pricing->merged->capacity;
    const double likeness = (double)pair.smaller / pair.larger;
    return (double)recency(failures, pair) + fractionality * share * likeness;
}

/* Chooses two pieces that are at hand, that fit in a bin and that are not banned. Returns whether
 * they are among the failures. `chosen` is left alone if the LP has no pattern or memory ran
 * out. */
static bool choose_pair(const PatternLp *lp, const RecentFailures *failures, Pair *chosen)
{
    const Pricing *const pricing = &lp->pricing;
    const size_t rows = pricing->row_count;
    double *together;
    if (!ALLOCATE(&pricing->search->memory, together, rows * rows))
        return false;
    add_pair_amounts(lp, together);

    double highest = -1;
    for (size_t i = 0; i < pricing->size_count; i++)
        for (size_t j = i; j < pricing->size_count; j++) {
            const double amount = together[i * rows + j];
            if (amount <= EPSILON)
                continue;
            const Pair pair = {pricing->rows[i].size, pricing->rows[j].size};
            const double score = score_pair(pricing, failures, pair, amount);
            if (score > highest + EPSILON) {
                highest = score;
                *chosen = pair;
            }
        }
    memory_free(&pricing->search->memory, together);
    return highest > 1;
}

/* ---- The search ---- */

typedef struct BranchAndPrice {
    Search *search;
    const PackingJob *job;
    MergedPieces merged;
    PatternLp lp; /* open only while one node is bounded */
    RecentFailures failures;
    uint64_t restart_at; /* a node count */
} BranchAndPrice;

static PackingOutcome search_node(BranchAndPrice *solver, bool may_round);

bool branch_and_price_is_affordable(const PackingJob *job)
{
    const uint64_t kinds = job->multiset->kind_count;
    return kinds <= MOST_KINDS && kinds * (job->capacity / job->grain) <= MOST_TABLE_SIZE;
}

static void trace_merge(const BranchAndPrice *solver, Pair pair)
{
    const uint32_t room = solver->merged.capacity - pair.larger;
    trace_move(solver->search, pair.smaller > 0 ? (Move){BINS_JOIN, pair.larger, pair.smaller}
                                                : (Move){BINS_CLOSE, pair.larger, room});
}

static PackingOutcome report_packing(BranchAndPrice *solver)
{
    Multiset *const multiset = solver->job->multiset;
    if (!merged_assign_bins(&solver->merged, multiset))
        return OVER;
    const Pieces pieces = multiset->pieces;
    for (const Piece *piece = pieces.list; piece < pieces.list + pieces.count; piece++)
        trace_move(solver->search, (Move){multiset->bin_of[piece->number], .value = piece->size});
    SAY(solver->search, "there is a %s for each piece that is left", solver->job->bin_noun);
    search_found(solver->search, &(Witness){solver->job->answer, multiset->bin_of, pieces.count});
    return OVER;
}

/* Whatever else completes a bin with the one piece could trade places with the other. */
static void merge_exact_fits(BranchAndPrice *solver)
{
    MergedPieces *const merged = &solver->merged;
    for (uint32_t i = 0; i < merged->size_count;) {
        const Pair pair = {merged->sizes[i].size, merged->capacity - merged->sizes[i].size};
        if (pair.larger < pair.smaller)
            return;
        if (merged_count(merged, pair.smaller) > (pair.larger == pair.smaller) &&
            prune(solver->search, solver->job->rules.exact_fit)) {
            trace_merge(solver, pair);
            SAY(solver->search, "%s and %s make a %s", SIZE_TEXT(solver->search, pair.larger),
                SIZE_TEXT(solver->search, pair.smaller), solver->job->bin_noun);
            merge_pair(merged, pair);
        } else {
            i++;
        }
    }
}

static PackingOutcome try_merging(BranchAndPrice *solver, Pair pair)
{
    Search *const search = solver->search;
    MergedPieces *const merged = &solver->merged;
    if (search->counters.nodes >= solver->restart_at &&
        rule_on(search, solver->job->rules.restarts))
        return UNDECIDED;
    if (!search_enter(search, true))
        return OVER;
    trace_merge(solver, pair);
    SAY(search, "merge %s and %s", SIZE_TEXT(search, pair.larger), SIZE_TEXT(search, pair.smaller));
    const TrailMark before = merged->now;
    const uint64_t nodes = search->counters.nodes;
    merge_pair(merged, pair);

    /* A bin that holds the merged piece holds both of its parts. */
    if (merged->now.bans > 0 && prune(search, solver->job->rules.inherit_bans) &&
        !inherit_bans(merged, pair))
        return OVER;

    const PackingOutcome outcome = search_node(solver, false);
    if (search->counters.nodes == nodes && rule_on(search, solver->job->rules.last_failure))
        failures_add(&solver->failures, pair);
    merged_undo_to(merged, before);
    search_leave(search);
    return outcome;
}

/* The slot with the largest amount of a pattern, or else row_count. */
static uint32_t largest_slot(const PatternLp *lp)
{
    uint32_t largest = lp->pricing.row_count;
    double most = EPSILON;
    for (uint32_t slot = 0; slot < lp->pricing.row_count; slot++)
        if (lp->patterns[slot].length > 0 && lp->amounts[slot] > most) {
            most = lp->amounts[slot];
            largest = slot;
        }
    return largest;
}

/* Closes a bin on this pattern. False if some of its pieces are used up, or the room that it would
 * leave empty is. */
static bool merge_pattern(MergedPieces *merged, const SizeRow *rows, Pattern pattern)
{
    const PatternEntry *end = pattern.entries + pattern.length;
    end -= rows[end[-1].row].size == 0;
    uint32_t room = merged->capacity;
    for (const PatternEntry *entry = pattern.entries; entry < end; entry++) {
        if (merged_count(merged, rows[entry->row].size) < entry->count)
            return false;
        room -= entry->count * rows[entry->row].size;
    }
    if (room > merged->spare_room || room == merged->capacity)
        return false;
    uint32_t so_far = 0;
    for (const PatternEntry *entry = pattern.entries; entry < end; entry++)
        for (uint32_t i = 0; i < entry->count; i++) {
            if (so_far > 0)
                merge_pair(merged, (Pair){so_far, rows[entry->row].size});
            so_far += rows[entry->row].size;
        }
    if (room > 0)
        close_bin(merged, so_far);
    return true;
}

/* Merges the patterns with the largest amounts into closed bins, for as long as their pieces last.
 */
static void round_lp(PatternLp *lp, MergedPieces *merged)
{
    for (uint32_t slot = largest_slot(lp); slot < lp->pricing.row_count; slot = largest_slot(lp))
        lp->amounts[slot] =
            merge_pattern(merged, lp->pricing.rows, lp->patterns[slot]) ? lp->amounts[slot] - 1 : 0;
}

/* Takes the latest closed bins apart, but undoes no merge from before `oldest`. */
static void undo_bins(MergedPieces *merged, uint32_t bins, TrailMark oldest)
{
    TrailMark mark = merged->now;
    for (; mark.merges > oldest.merges; mark.merges--) {
        if (merge_closed_a_bin(merged, merged->merges[mark.merges - 1]) && bins-- == 0)
            break;
    }
    merged_undo_to(merged, mark);
}

/* The bins that rounding has filled since `before` are only a guess, so their failure proves
 * nothing. The last are the least likely, so ever more of those are taken apart. True if the search
 * is over. */
static bool try_rounded_bins(BranchAndPrice *solver, TrailMark before)
{
    Search *const search = solver->search;
    MergedPieces *const merged = &solver->merged;
    for (uint32_t undone = 0; merged->now.merges > before.merges; undone = 2 * undone + 1) {
        if (!search_enter(search, true))
            return true;
        for (size_t i = before.merges; tracing(search) && i < merged->now.merges; i++)
            trace_merge(solver, merged->merges[i]);
        SAY(search, "set aside the %ss that the LP uses most, which leaves %u",
            solver->job->bin_noun, merged_bins_left(merged));
        if (search_node(solver, undone == 0) == OVER)
            return true;
        search_leave(search);
        undo_bins(merged, undone + 1, before);
    }
    return false;
}

/* UNDECIDED if the search has to go on. Then `pair` is the one to branch on, if the LP knows any,
 * and the LP's solution is rounded if that is asked for. */
static PackingOutcome solve_lp(BranchAndPrice *solver, bool may_round, Pair *pair)
{
    Search *const search = solver->search;
    PatternLp *const lp = &solver->lp;
    if (!lp_open(lp, &solver->merged, solver->job->grain, search))
        return OVER;

    /* Whole bins are a special case of fractions of bins. */
    const bool refuted = lp_refutes(lp);
    if (refuted) {
        SAY(search, "not even fractions of %ss can use up these pieces", solver->job->bin_noun);
        rule_fired(search, solver->job->rules.pattern_lp);
    } else {
        if (choose_pair(lp, &solver->failures, pair))
            rule_fired(search, solver->job->rules.last_failure);
        if (pair->larger > 0 && may_round && prune(search, solver->job->rules.rounding))
            round_lp(lp, &solver->merged);
    }
    owner_free(&lp->pricing.owner);
    return !search_running(search) ? OVER : refuted ? FAILED : UNDECIDED;
}

static PackingOutcome branch(BranchAndPrice *solver, bool may_round)
{
    for (;; may_round = false) {
        const TrailMark before = solver->merged.now;
        Pair pair = {0};
        PackingOutcome outcome = solve_lp(solver, may_round, &pair);
        if (outcome != UNDECIDED || pair.larger == 0)
            return outcome;
        if (try_rounded_bins(solver, before))
            return OVER;
        outcome = try_merging(solver, pair);
        if (outcome != FAILED)
            return outcome;
        SAY(solver->search, "so %s and %s never share a %s", SIZE_TEXT(solver->search, pair.larger),
            SIZE_TEXT(solver->search, pair.smaller), solver->job->bin_noun);
        if (!ban_pair(&solver->merged, pair))
            return OVER;
    }
}

static PackingOutcome search_node(BranchAndPrice *solver, bool may_round)
{
    MergedPieces *const merged = &solver->merged;
    const TrailMark before = merged->now;
    merge_exact_fits(solver);
    const PackingOutcome outcome = merged->piece_count <= merged_bins_left(merged)
                                       ? report_packing(solver)
                                       : branch(solver, may_round);
    if (outcome == UNDECIDED)
        trace_undecided(solver->search);
    merged_undo_to(merged, before);
    return outcome;
}

PackingOutcome branch_and_price(const PackingJob *job, Search *search)
{
    BranchAndPrice solver = {.search = search, .job = job};
    if (!merged_open(&solver.merged, job->multiset, job->capacity, job->bin_count, &search->memory))
        return OVER;

    /* The first pairs are chosen before anything has failed, and a poor choice there multiplies all
     * the work below it. A restart keeps the failures. The limit grows, so one run will finish. */
    PackingOutcome outcome = UNDECIDED;
    for (uint64_t node_limit = FIRST_RESTART;; node_limit *= 4) {
        solver.restart_at = search->counters.nodes + node_limit;
        outcome = search_node(&solver, node_limit == FIRST_RESTART);
        if (outcome == UNDECIDED) {
            trace_retraction(search);
            SAY(search, "give up this attempt, and take every merged piece apart");
        }
        if (outcome != UNDECIDED || search->counters.nodes < solver.restart_at ||
            !prune(search, job->rules.restarts))
            break;
    }
    memory_free(&search->memory, solver.lp.earlier.at);
    owner_free(&solver.merged.owner);
    return outcome;
}
