/* Sticks, fast. Each possible length, shortest first, goes to two searches.
 *
 * fill.c is the text's search made stronger, and settles most lengths at once. The rest fail for a
 * reason that concerns all the sticks together, such as too few odd pieces, and which no single
 * stick shows. glue.c sees such reasons, but pays for a linear program at every node. */
#include "dfs/solvers.h"
#include "dfs/sticks/fill.h"
#include "dfs/sticks/glue.h"

static const Rule rules[RULE_COUNT] = {
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE,
                   "never fill with several pieces a room that one piece fills"},
    [SUBSET_SUM] = {"subset-sum", RULE_FEASIBILITY,
                    "place a piece only if shorter ones can then complete its stick"},
    [MEMO] = {"memo", RULE_MEMO, "remember piles that could not be made into sticks"},
    [QUICK_LOOK] = {"quick-look", RULE_ORDER, "search briefly before paying for an LP"},
    [PATTERN_LP] = {"pattern-lp", RULE_FEASIBILITY,
                    "glue pieces in pairs, and turn back when even fractions of sticks fail"},
    [ROUNDING] = {"rounding", RULE_ORDER, "first try the sticks that the LP uses most"},
    [INHERIT_BANS] = {"inherit-bans", RULE_FEASIBILITY,
                      "keep a glued piece away from whatever its parts must avoid"},
    [LAST_FAILURE] = {"last-failure", RULE_ORDER, "first decide the pairs that have failed lately"},
    [RESTARTS] = {"restarts", RULE_ORDER, "when gluing drags on, start again from those pairs"},
};

enum { QUICK_NODES_PER_PIECE = 2 };

static Outcome decide_length(Pile *pile, uint32_t length, Search *search)
{
    Outcome outcome = UNDECIDED;
    if (rule_on(search, PATTERN_LP) && gluing_is_affordable(pile, length)) {
        if (prune(search, QUICK_LOOK))
            outcome = fill_sticks(pile, length, QUICK_NODES_PER_PIECE * pile->pieces.count, search);
        if (outcome == UNDECIDED)
            outcome = glue_sticks(pile, length, search);
    }
    return outcome == UNDECIDED ? fill_sticks(pile, length, NO_END, search) : outcome;
}

/* True if the search is over. */
static bool try_stick_count(Pile *pile, uint32_t stick_count, Search *search)
{
    if (!search_enter(search, false))
        return true;
    const uint32_t length = pile->pieces.total_length / stick_count;
    trace_aim(search, length);
    SAY(search, "try length %u: the total is %u x %u", length, stick_count, length);
    const Outcome outcome = decide_length(pile, length, search);
    search_leave(search);
    return outcome == OVER;
}

static void solve(const void *instance, Search *search)
{
    Pile pile;
    if (!pile_up(instance, &search->memory, &pile))
        return;
    const uint32_t total = pile.pieces.total_length;
    for (uint32_t count = total / pile.pieces.longest; count > 0; count--)
        if (total % count == 0 && try_stick_count(&pile, count, search))
            return;
}

const Solver dfs_sticks = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
