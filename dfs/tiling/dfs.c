/* Tilings, by the portfolio of dfs/cover/ and the board's symmetry. In reading order:
 *
 *   geometry.h   the board, the pieces' orientations, and their places
 *   symmetry.h   what the board's rotations and reflections do to those
 *   subset.h     some of the tilings, as an exact cover
 *
 * This file chooses the subsets, and puts their counts together. */
#include "core/share.h"
#include "core/subsearch.h"
#include "dfs/cover/solver.h"
#include "dfs/solvers.h"
#include "dfs/tiling/subset.h"

/* Counts the tilings whose pivot is in an orbit of at most this size; without a pivot, all. */
static void count_orbits(const Symmetries *symmetries, uint32_t largest, Search *search)
{
    if (symmetries->pivot == NO_PIVOT) {
        subset_search(symmetries, (Subset){.pivot_places = EVERY_PLACE}, search);
        return;
    }
    for (uint32_t size = largest; size > 0; size--)
        if (symmetries->order % size == 0)
            subset_search(symmetries, (Subset){ORBITS_OF_SIZE(size), .twins = size - 1}, search);
}

/* Adds the number of tilings that a symmetry fixes to `sum`. The first tiling that turns up is
 * reported to stand for its class, and taking 1 from the sum takes that class from the average. A
 * trace has left that tiling behind by now, and gets only the count. */
static void add_term(const Symmetries *symmetries, uint32_t symmetry, Count *sum, Search *search)
{
    const bool is_main = symmetry == 0 && symmetries->pivot == NO_PIVOT && !search->share;
    Subsearch sub = {search, GOAL_COUNT, .is_main = is_main};
    Search *const term = subsearch_begin(&sub);
    if (symmetry == 0)
        count_orbits(symmetries, symmetries->order - 1, term);
    else
        subset_search(symmetries, (Subset){EVERY_PLACE, .fixed_by = symmetry}, term);
    if (subsearch_end(&sub) && term->kept_count > 0 && search->kept_count == 0 &&
        !tracing(search)) {
        search_found(search, &term->kept[0]);
        term->solutions--;
    }
    search_total(term, &search->memory, sum);
    search_release(term);
}

/* Burnside's lemma: there are as many classes as a symmetry fixes tilings, on average. This is for
 * the tilings whose pivot some symmetry leaves in its place, or without a pivot for all. */
static void count_by_burnside(const Symmetries *symmetries, Search *search)
{
    Count classes = {0};
    for (uint32_t i = 0; i < symmetries->count && search_running(search); i++)
        add_term(symmetries, i, &classes, search);
    count_divide(&classes, symmetries->order);
    trace_counted(search, count_saturated(&classes));
    search_found_count(search, &classes);
}

/* Where no symmetry leaves the pivot in its place, a class has one tiling for each place in the
 * orbit, and so is counted once at the first. Only that count can be divided among workers, since a
 * part of Burnside's sum need not be a multiple of the group's order. */
static void count_classes(const Symmetries *symmetries, Search *search)
{
    if (!search->share || share_claim(search, symmetries->order))
        count_by_burnside(symmetries, search);
    if (symmetries->pivot != NO_PIVOT)
        subset_search(symmetries, (Subset){.pivot_places = ORBITS_OF_SIZE(symmetries->order)},
                      search);
}

/* Burnside's lemma needs a group that acts on the tilings, and tells nothing until it is done. */
static bool can_count_in_bulk(const Symmetries *symmetries, const Request *request)
{
    return request->goal == GOAL_COUNT && request->max_solutions == 0 &&
           symmetries->order == symmetries->count;
}

static void search_subsets(Symmetries *symmetries, Search *search)
{
    const Goal goal = search->request.goal;
    const bool distinct =
        symmetries->geometry->tiling->distinct && goal != GOAL_BEST && symmetries->count > 1;
    /* A list of all tilings needs the pivot's other places. Workers must agree on their tree, so
     * with several the rule is always on. */
    if (symmetries->pivot != NO_PIVOT &&
        ((goal == GOAL_LIST && !distinct) || !(prune(search, COVER_SYMMETRY) || search->share)))
        symmetries->pivot = NO_PIVOT;

    if (distinct && can_count_in_bulk(symmetries, &search->request))
        count_classes(symmetries, search);
    else if (!distinct && goal == GOAL_COUNT)
        count_orbits(symmetries, symmetries->order, search);
    else
        subset_search(symmetries, (Subset){FIRST_OF_EACH_ORBIT, .one_of_a_class = distinct},
                      search);
}

/* ---- A quick look ---- */

static bool poll_outer(void *outer, const Search *look)
{
    (void)look;
    return search_poll(outer);
}

static void report_found(const Witness *witness, Search *search)
{
    for (uint32_t cell = 0; tracing(search) && cell < witness->length; cell++)
        trace_move(search, (Move){cell, witness->numbers[cell] + 1, 1});
    search_found(search, witness);
}

/* On a large board it takes long just to list the places, and a search of the board itself often
 * ends at once: at the root by a checkerboard's colours, or in a first tiling with hardly a step
 * back. So `book` has a few nodes first, without its dear rule. True if that has settled the
 * matter. */
static bool take_a_quick_look(const Tiling *tiling, Search *search)
{
    enum { LARGE_BOARD = 200, NODES_PER_CELL = 4 };
    const bool wants_one = search->request.goal == GOAL_BEST;
    if (tiling->board.count < LARGE_BOARD)
        return false;
    Search look;
    search_begin(
        &look, &(Request){.rules_off = RULE_BIT(TILING_REGIONS),
                          .limits = {.nodes = wants_one ? NODES_PER_CELL * tiling->board.count : 1,
                                     .bytes = memory_left(&search->memory) + 1},
                          .context = search,
                          .on_poll = poll_outer});
    book_tiling.solve(tiling, &look);
    const bool is_settled =
        search_status(&look) == STATUS_NONE || (wants_one && look.kept_count > 0);
    search->counters.build_nodes += look.counters.nodes;
    if (is_settled && search_enter(search, false)) {
        SAY(search, "a short search of the board itself settles it");
        if (look.kept_count > 0)
            report_found(look.kept, search);
        search_leave(search);
    }
    search_release(&look);
    return is_settled || !search_running(search);
}

static void solve(const void *instance, Search *search)
{
    if (take_a_quick_look(instance, search))
        return;
    Geometry geometry;
    Symmetries symmetries;
    search_begin_build(search);
    const bool built = geometry_build(&geometry, instance, true, search) &&
                       symmetries_find(&symmetries, &geometry, search);
    search_end_build(search);
    if (!built || !search_enter(search, false))
        return;
    if (pieces_add_up(&geometry, search))
        search_subsets(&symmetries, search);
    if (search_running(search))
        search_leave(search);
}

const Solver dfs_tiling = {cover_rules, COVER_RULE_COUNT, solve, .splits = true};
