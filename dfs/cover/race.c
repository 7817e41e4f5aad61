#include "dfs/cover/race.h"

#include "dfs/cover/strategies.h"

enum { TURN = 50000, MANY_ITEMS = 512 };

Race race_new(Job *job, bool may_sweep)
{
    /* An easy matrix is done in the first turn, before the other strategies are even set up. */
    const Strategy *const bitsets = bitsets_for(job->search);
    const bool large = job->matrix->primary_count > MANY_ITEMS;
    const Strategy *const field[MAX_RACERS] = {
        large ? &cover_arrays : bitsets, sweep_for(job->search), large ? bitsets : &cover_arrays};
    Race race = {.job = job};
    for (uint32_t i = 0; i < MAX_RACERS; i++)
        if (rule_on(job->search, field[i]->rule) && (may_sweep || field[i]->rule != COVER_SWEEP))
            race.racers[race.count++].strategy = field[i];
    return race;
}

static double speed(const Racer *racer)
{
    const double W = 8;
    return (racer->achieved + (racer->started ? (double)racer->walk->found : 0) +
            W * racer->progress) /
           (double)(racer->walk->work + 1);
}

/* How many turns the leader gets for each one of another racer's. */
static double handicap(const Race *race, const Racer *leader, const Racer *other)
{
    /* The first solution may turn up anywhere in a tree, so there the forecasts say little. */
    if (race->job->search->request.goal != GOAL_COUNT && !race->job->prices)
        return 4;
    return speed(leader) < 4 * speed(other) ? 8 * speed(leader) / speed(other) : 32;
}

static Racer *whose_turn(Race *race)
{
    Racer *leader = race->racers;
    for (Racer *racer = race->racers; racer < race->racers + race->count; racer++) {
        if (!racer->walk)
            return racer;
        if (speed(racer) > speed(leader))
            leader = racer;
    }
    for (Racer *racer = race->racers; racer < race->racers + race->count; racer++)
        if ((double)racer->walk->work * handicap(race, leader, racer) < (double)leader->walk->work)
            return racer;
    return leader;
}

/* Sets up the racer whose turn it is. NULL if the search must stop. */
static Racer *next_racer(Race *race)
{
    Search *const search = race->job->search;
    while (job_running(race->job)) {
        /* Arrays take any matrix, so they step in if no strategy that is allowed does. */
        if (race->count == 0)
            race->racers[race->count++] = (Racer){.strategy = &cover_arrays};
        Racer *racer = whose_turn(race);
        if (!racer->walk) {
            search_begin_build(search);
            racer->walk = racer->strategy->create(race->job, memory_left(&search->memory) / 2);
            search_end_build(search);
        }
        if (racer->walk)
            return racer;
        for (race->count--; racer < race->racers + race->count; racer++)
            racer[0] = racer[1];
    }
    return NULL;
}

/* A trace is one tree, so a walk leaves its open nodes when another takes over, and enters them
 * again when it resumes. */
static void change_walks(const Walk *from, const Walk *to)
{
    Search *const search = to->job->search;
    for (uint32_t depth = from ? from->depth : 0; from && depth > from->root_depth; depth--)
        search_leave(search);
    for (uint32_t depth = to->root_depth; depth < to->depth && search_enter(search, false); depth++)
        if (tracing(search))
            walk_trace_option(to, to->path[depth]);
}

/* True if the racer has finished the part. */
static bool take_turn(Race *race, Racer *racer, const Part *part)
{
    Job *const job = race->job;
    Walk *const walk = racer->walk;
    const uint64_t before = walk->work;
    if (!racer->started)
        racer->strategy->start(walk, part);
    racer->started = true;
    const bool done = racer->strategy->advance(walk, walk->work + TURN);
    walk_report(walk);
    racer->progress = done ? 1 : walk_progress(walk);
    search_work(job->search, walk->work - before);
    return done;
}

void race_run(Race *race, const Part *part)
{
    Job *const job = race->job;
    const Walk *last = NULL;
    if (!search_enter(job->search, part->taken_count > 0))
        return;
    job->reported = 0;
    for (Racer *racer; (racer = next_racer(race));) {
        if (racer->walk != last) {
            if (!racer->started)
                racer->walk->depth = racer->walk->root_depth;
            change_walks(last, racer->walk);
            rule_fired(job->search, racer->strategy->rule);
        }
        last = racer->walk;
        if (take_turn(race, racer, part)) {
            search_leave(job->search);
            break;
        }
        /* Another walk would list the same solutions again. */
        if (job->shown && job->search->request.goal == GOAL_LIST) {
            race->racers[0] = *racer;
            race->count = 1;
        }
    }
    for (Racer *racer = race->racers; racer < race->racers + race->count; racer++) {
        racer->achieved += racer->started ? (double)racer->walk->found + racer->progress / 8 : 0;
        racer->progress = 0;
        racer->started = false;
    }
}

double race_progress(const Race *race)
{
    double furthest = 0;
    for (uint32_t i = 0; i < race->count; i++)
        if (race->racers[i].progress > furthest)
            furthest = race->racers[i].progress;
    return furthest;
}
