/* The search of sweep.h. Define list_fitting() first: it lists the places of the options that can
 * be taken at a spot, and returns how many. */
#include "dfs/cover/strategies.h"
#include "dfs/cover/sweep.h"

/* In units of Walk.work. A subtree that takes less than WORTH_REMEMBERING is as quickly redone. */
enum { NODE_WORK = 16, OPTIONS_PER_WORK = 8, MEMO_WORK = 40, WORTH_REMEMBERING = 200 };

/* Decides how the node that was just entered branches. */
static inline void examine(Sweep *sweep, Stage *stage, bool remembering)
{
    Walk *const walk = &sweep->walk;
    Search *const search = walk->job->search;
    const Spot spot = stage->spot;
    const Station *const station = &sweep->route->stations[spot.station];
    if (!station->covered) {
        sweep_solution(sweep);
        return;
    }
    const uint32_t choices = list_fitting(sweep->route, spot, stage->places);
    walk->work += NODE_WORK + (station[1].first - station->first) / OPTIONS_PER_WORK;
    if (choices > 0 && remembering) {
        /* Every option that is still to come touches the past only within the frontier, so paths
         * that reach one spot can be completed in exactly the same ways. */
        const uint64_t *const known =
            memo_find(&sweep->memo, (uint64_t[]){spot.station, spot.frontier});
        walk->work += MEMO_WORK + sweep->words;
        if (known && prune(search, COVER_MEMO)) {
            SAY(search, "the same items were open before, so what follows is known");
            sweep_add(sweep, known);
            return;
        }
        stage->entered_at = walk->work;
        for (size_t i = 0; i < sweep->words; i++)
            sweep->total_before[walk->depth * sweep->words + i] = sweep->total[i];
    }
    walk->forks[walk->depth].choices = choices;
    if (tracing(search))
        walk_trace_item(walk, station->item, choices);
}

/* The sweep only gets parts that were cut along its route. Their options are the first of a path,
 * and those that they bar all clash with these. */
static Spot spot_of(const Route *route, const Part *part)
{
    Spot spot = {0};
    for (uint32_t i = 0; i < part->taken_count; i++)
        spot = route_take(route, spot, route->place_of[part->taken[i]]);
    return spot;
}

static void start(Walk *walk, const Part *part)
{
    Sweep *const sweep = (Sweep *)walk;
    walk_start(walk, part);
    Stage *const stage = &sweep->stages[walk->depth];
    *stage = (Stage){.spot = spot_of(sweep->route, part), .places = sweep->places};
    examine(sweep, stage, rule_on(walk->job->search, COVER_MEMO));
}

static uint32_t list_choices(Walk *walk, const Part *part, uint32_t *options)
{
    Sweep *const sweep = (Sweep *)walk;
    const Route *const route = sweep->route;
    const Spot spot = spot_of(route, part);
    const Station *const station = &route->stations[spot.station];
    if (!station->covered)
        return SOLVED;
    const uint32_t count = list_fitting(route, spot, sweep->places);
    for (uint32_t i = 0; i < count; i++)
        options[i] = route->option_at[sweep->places[i]];
    walk->work += NODE_WORK * part->taken_count + station[1].first - station->first;
    return count;
}

static inline bool search_until(Sweep *sweep, uint64_t until)
{
    Walk *const walk = &sweep->walk;
    const bool remembering = rule_on(walk->job->search, COVER_MEMO);
    while (walk->work < until && job_running(walk->job)) {
        const Fork fork = walk->forks[walk->depth];
        Stage *const stage = &sweep->stages[walk->depth];
        if (fork.tried < fork.choices) {
            const uint32_t place = stage->places[fork.tried];
            if (!walk_down(walk, sweep->route->option_at[place]))
                break;
            stage[1].spot = route_take(sweep->route, stage->spot, place);
            stage[1].places = stage->places + fork.choices;
            examine(sweep, stage + 1, remembering);
            continue;
        }
        if (remembering && fork.choices > 0 &&
            walk->work - stage->entered_at >= WORTH_REMEMBERING) {
            sweep_remember(sweep);
            walk->work += MEMO_WORK + sweep->words;
        }
        if (walk->depth == walk->root_depth)
            return true;
        walk_up(walk);
    }
    return false;
}

static bool advance(Walk *walk, uint64_t until)
{
    Sweep *const sweep = (Sweep *)walk;
    const bool done = search_until(sweep, until);
    sweep_report(sweep);
    return done;
}
