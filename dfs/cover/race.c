#include "dfs/cover/race.h"

#include "dfs/cover/strategies.h"

/* In units of Walk.work. */
enum { SHORTEST_TURN = 40000, LONGEST_TURN = 20000000, LONGEST_REHEARSAL = 2000000 };

enum { MANY_ITEMS = 512, SET_UP_WORK_PER_ENTRY = 8 };

static bool sweeps(const Strategy *strategy)
{
    return strategy == &cover_sweep || strategy == &cover_memo;
}

Race race_new(Job *job, bool may_sweep)
{
    const Strategy *const bitsets = bitsets_for(job->search);
    const bool large = job->matrix->primary_count > MANY_ITEMS;
    const Strategy *const field[MAX_RACERS] = {large ? &cover_arrays : bitsets, &cover_sweep,
                                               &cover_memo, large ? bitsets : &cover_arrays};
    Race race = {.job = job};
    for (uint32_t i = 0; i < MAX_RACERS; i++)
        if (rule_on(job->search, field[i]->rule) && (may_sweep || !sweeps(field[i])))
            race.racers[race.count++].strategy = field[i];
    return race;
}

/* Work that is already spent counts for something, so that a racer whose forecasts keep proving too
 * hopeful loses the lead in the end. */
static double outlook(const Racer *racer)
{
    return racer->forecast + (double)racer->walk->work / 2 + 1;
}

/* These may turn up anywhere in a tree, so for them the forecasts say little. */
static bool wants_first_solutions(const Job *job)
{
    const Request *const request = &job->search->request;
    return request->goal == GOAL_BEST ? !job->prices : request->max_solutions > 0;
}

/* How much work the leader may do for each unit of another racer's. */
static double handicap(const Job *job, const Racer *leader, const Racer *other)
{
    enum { FIRST_SOLUTION = 3, LEAST_COST = 6, CLOSE = 12, HOPELESS = 256 };
    if (wants_first_solutions(job))
        return FIRST_SOLUTION;
    if (job->prices)
        return LEAST_COST;
    const double ratio = CLOSE * outlook(other) / outlook(leader);
    return ratio < HOPELESS ? ratio : HOPELESS;
}

/* What a memo can save shows only after several stations, once paths have begun to meet. */
static double head_start(const Racer *leader, const Racer *other)
{
    enum { LONGEST = 2000000, SHARE = 16 };
    if (other->strategy != &cover_memo || wants_first_solutions(other->walk->job))
        return 0;
    return outlook(leader) / SHARE < LONGEST ? outlook(leader) / SHARE : LONGEST;
}

/* Each cheaper solution shrinks every tree, which leaves the forecasts out of date. So in a search
 * for the least cost the first racer keeps the lead. */
static Racer *leader_of(Race *race)
{
    Racer *leader = race->racers;
    for (Racer *racer = race->racers; racer < race->racers + race->count; racer++) {
        if (!racer->started)
            return racer;
        if (!race->job->prices && outlook(racer) < outlook(leader))
            leader = racer;
    }
    return leader;
}

static Racer *whose_turn(Race *race)
{
    /* An easy matrix is done before the other strategies are even set up. */
    Racer *const first = race->racers;
    if (first->started && race->count > 1 && !first[1].walk &&
        first->walk->work < (uint64_t)race->job->matrix->entry_count * SET_UP_WORK_PER_ENTRY)
        return first;
    Racer *const leader = leader_of(race);
    for (Racer *racer = race->racers; leader->started && racer < race->racers + race->count;
         racer++)
        if ((double)racer->walk->work <
            (double)leader->walk->work / handicap(race->job, leader, racer) +
                head_start(leader, racer))
            return racer;
    return leader;
}

static void withdraw(Race *race, Racer *racer)
{
    for (race->count--; racer < race->racers + race->count; racer++)
        racer[0] = racer[1];
}

/* Sets up the racer whose turn it is. NULL if the search must stop. */
static Racer *next_racer(Race *race)
{
    Search *const search = race->job->search;
    while (job_running(race->job)) {
        /* Arrays take any matrix, so they step in if no strategy that is allowed does. */
        const bool last_resort = race->count == 0;
        if (last_resort)
            race->racers[race->count++] = (Racer){.strategy = &cover_arrays};
        Racer *const racer = whose_turn(race);
        if (!racer->walk) {
            search_begin_build(search);
            racer->walk = racer->strategy->create(
                race->job, last_resort ? SIZE_MAX : memory_left(&search->memory) / 2);
            search_end_build(search);
        }
        if (racer->walk)
            return racer;
        withdraw(race, racer);
    }
    return NULL;
}

/* A trace is one tree, so a walk leaves its open nodes when another takes over, and enters them
 * again when it resumes. */
static void leave_path(const Walk *walk)
{
    for (uint32_t depth = walk->depth; depth > walk->root_depth; depth--)
        search_leave(walk->job->search);
}

static void enter_path(const Walk *walk)
{
    Search *const search = walk->job->search;
    for (uint32_t depth = walk->root_depth; depth < walk->depth && search_enter(search, false);
         depth++)
        if (tracing(search))
            walk_trace_option(walk, walk->path[depth]);
}

static Outcome take_turn(Race *race, Racer *racer)
{
    Walk *const walk = racer->walk;
    const uint64_t before = walk->work;
    const uint64_t length = SHORTEST_TURN + before / 16;
    const Outcome outcome =
        racer->strategy->advance(walk, before + (length < LONGEST_TURN ? length : LONGEST_TURN));
    walk_report(walk);
    search_work(race->job->search, walk->work - before);
    if (outcome == WALK_PAUSED && job_running(race->job)) {
        racer->forecast = racer->strategy->forecast(walk);
        if (racer == leader_of(race))
            race->progress = (double)walk->work / ((double)walk->work + racer->forecast + 1);
    }
    return outcome;
}

/* Two walks would list the same solutions, so only the first to show one goes on. To give that
 * part to the quickest, walks only rehearse, counting what they find, until one has had time to
 * prove itself the best of those that can list. */
static bool should_rehearse(const Race *race, const Racer *racer)
{
    if (race->job->search->request.goal != GOAL_LIST || race->count == 1)
        return false;
    if (!racer->started || racer->walk->work < LONGEST_REHEARSAL)
        return true;
    for (const Racer *other = race->racers; other < race->racers + race->count; other++)
        if (other->started && other->strategy != &cover_memo && outlook(other) < outlook(racer))
            return true;
    return false;
}

/* Whether a walk has left out solutions of a list, and should now start again to show them. */
static bool should_replay(const Race *race, const Racer *racer, Outcome outcome)
{
    const uint64_t wanted = race->job->search->request.max_solutions;
    const uint64_t found = racer->walk->found;
    return race->job->rehearsing && found > 0 &&
           (outcome == WALK_FINISHED || (wanted > 0 && found >= wanted) ||
            !should_rehearse(race, racer));
}

static void leave_alone(Race *race, const Racer *racer)
{
    race->racers[0] = *racer;
    race->count = 1;
}

static void hand_over(Search *search, const Walk *last, Racer *racer, Portion portion)
{
    if (last && last == racer->walk && racer->started)
        return;
    if (last)
        leave_path(last);
    if (!racer->started)
        walk_begin(racer->walk, portion);
    racer->started = true;
    enter_path(racer->walk);
    rule_fired(search, racer->strategy->rule);
}

void race_run(Race *race, Portion portion)
{
    Job *const job = race->job;
    const bool listing = job->search->request.goal == GOAL_LIST;
    const Walk *last = NULL;
    if (!search_enter(job->search, false))
        return;
    job->reported = 0;
    race->progress = 0;
    for (uint32_t i = 0; i < race->count; i++)
        race->racers[i].started = false;
    for (Racer *racer; (racer = next_racer(race));) {
        const bool has_skipped = listing && !job->shown && racer->started && racer->walk->found > 0;
        job->rehearsing = has_skipped || should_rehearse(race, racer);
        hand_over(job->search, last, racer, portion);
        last = racer->walk;
        const Outcome outcome = take_turn(race, racer);
        if (should_replay(race, racer, outcome)) {
            racer->started = false;
            leave_alone(race, racer);
        } else if (outcome == WALK_FINISHED) {
            search_leave(job->search);
            return;
        } else if (outcome == WALK_GAVE_UP) {
            withdraw(race, racer);
        } else if (listing && job->shown) {
            leave_alone(race, racer);
        }
    }
}
