/* The strategy for matrices with a narrow frontier, such as tilings.
 *
 * It covers the items in the fixed order of a route (route.h). That prunes less than to look for
 * the item with the fewest options, but a node is one word, and nodes move in waves (wave.h), which
 * makes each some ten times cheaper. The search is depth first by the wave: the furthest station
 * with a wave ready sends it on, so none ever holds more than a wave and one wave's children. */
#include "dfs/cover/strategies.h"
#include "dfs/cover/survey.h"

/* The frontiers that wait at one station. Waves leave from the end. */
typedef struct Level {
    uint64_t *frontiers;
    Origin *origins; /* NULL if solutions are only counted */
    size_t count;
} Level;

typedef struct Sweep {
    Walk walk;
    Level *levels;    /* by station */
    uint32_t largest; /* wave */
    uint32_t station; /* none after it has a wave ready */
    uint32_t first;   /* none before it has a frontier */

    /* Small waves are slow, so a station waits until it has this many frontiers. But an origin is
     * good only until its parent's place is filled again, so with origins none waits. */
    uint32_t quorum;
} Sweep;

static size_t level_room(const Route *route, uint32_t station, uint32_t largest)
{
    return largest + (station ? wave_room(&route->stations[station - 1], largest) : FILTER_SPILL);
}

static size_t total_room(const Route *route, uint32_t largest)
{
    size_t room = 0;
    for (uint32_t station = 0; station <= route->length; station++)
        room += level_room(route, station, largest);
    return room;
}

static bool make_levels(Sweep *sweep, size_t room)
{
    const Job *const job = sweep->walk.job;
    Memory *const memory = &job->search->memory;
    Level next = {0};
    if (!ALLOCATE(memory, sweep->levels, job->route->length + 1) ||
        !ALLOCATE(memory, next.frontiers, room) ||
        (job->search->request.goal != GOAL_COUNT && !ALLOCATE(memory, next.origins, room)))
        return false;
    sweep->quorum = next.origins ? 1 : sweep->largest;
    for (uint32_t station = 0; station <= job->route->length; station++) {
        sweep->levels[station] = next;
        next.frontiers += level_room(job->route, station, sweep->largest);
        if (next.origins)
            next.origins += level_room(job->route, station, sweep->largest);
    }
    return true;
}

static Walk *create(Job *job, size_t bytes)
{
    enum { BYTES_PER_FRONTIER = sizeof(uint64_t) + sizeof(Origin), MOST_BYTES = 64 << 20 };
    Memory *const memory = &job->search->memory;
    if (job->prices || !waves_of(job, bytes))
        return NULL;
    const size_t most_room = (bytes / 4 < MOST_BYTES ? bytes / 4 : MOST_BYTES) / BYTES_PER_FRONTIER;
    uint32_t largest = LARGEST_WAVE;
    while (largest > 1 && total_room(job->route, largest) > most_room)
        largest /= 2;
    const size_t room = total_room(job->route, largest);
    Sweep *sweep;
    if (room > bytes / BYTES_PER_FRONTIER || !survey_of(job) || !ALLOCATE(memory, sweep, 1) ||
        !walk_init(&sweep->walk, job))
        return NULL;
    sweep->largest = largest;
    return make_levels(sweep, room) ? &sweep->walk : NULL;
}

static void begin(Sweep *sweep)
{
    for (uint32_t station = 0; station <= sweep->walk.job->route->length; station++)
        sweep->levels[station].count = 0;
    sweep->station = sweep->first = sweep->walk.portion.cut->station;
}

/* Fills the first station from the portion's parts, or else goes on to the next station. */
static void refill(Sweep *sweep)
{
    Walk *const walk = &sweep->walk;
    Level *const level = &sweep->levels[sweep->first];
    while (level->count < sweep->largest && walk->parts_begun < walk->portion.count)
        level->frontiers[level->count++] = walk->portion.tips[walk->parts_begun++].frontier;
    if (level->count == 0)
        sweep->station = ++sweep->first;
}

static void send_wave(Sweep *sweep, Level *level)
{
    Walk *const walk = &sweep->walk;
    const Station *const station = &walk->job->route->stations[sweep->station];
    const uint32_t most = wave_size(station, sweep->largest);
    const uint32_t size = level->count < most ? (uint32_t)level->count : most;
    level->count -= size;
    const Crossing crossing =
        wave_cross(walk->job->waves, sweep->station, level->frontiers + level->count, size,
                   level[1].frontiers + level[1].count, level[1].origins);
    level[1].count += crossing.count;
    sweep->station++;
    walk->work += crossing.work;
    walk_enter_wave(walk, station->item, crossing.nodes, crossing.guesses);
}

/* Follows the last finished frontier's origins back, and reports the options that it took. */
static void retrace(Sweep *sweep)
{
    Walk *const walk = &sweep->walk;
    Search *const search = walk->job->search;
    const Route *const route = walk->job->route;
    size_t in_wave = 0;
    for (const Level *level = sweep->levels + route->length; level > sweep->levels; level--) {
        const Origin origin = level->origins[level->count + in_wave];
        if (origin.place != PASSED)
            walk->path[walk->depth++] = route->option_at[origin.place];
        in_wave = origin.parent;
    }
    if (search_enter(search, false)) {
        for (uint32_t i = 0; tracing(search) && i < walk->depth; i++)
            walk_trace_option(walk, walk->path[i]);
        walk_solution(walk);
        search_leave(search);
    }
    walk->work += route->length;
    walk->depth = 0;
}

static void arrive(Sweep *sweep, Level *level)
{
    Walk *const walk = &sweep->walk;
    if (level->origins && !walk->job->rehearsing) {
        level->count--;
        retrace(sweep);
        return;
    }
    walk->unreported += level->count;
    level->count = 0;
    walk_report(walk);
}

/* Sends on the frontiers that wait for a quorum, so that no solution waits for long. */
static void flush(Sweep *sweep)
{
    while (sweep->station < sweep->walk.job->route->length && job_running(sweep->walk.job))
        if (sweep->levels[sweep->station].count > 0)
            send_wave(sweep, &sweep->levels[sweep->station]);
        else
            sweep->station++;
}

static Outcome advance(Walk *walk, uint64_t until)
{
    Sweep *const sweep = (Sweep *)walk;
    const uint32_t length = walk->job->route->length;
    const uint64_t before = walk->work;
    if (walk->parts_begun == 0)
        begin(sweep);
    else if (sweep->quorum > 1)
        flush(sweep);
    /* A flush alone might use up a turn, and never get back to the earlier stations. */
    until += walk->work - before;
    while (walk->work < until && job_running(walk->job)) {
        Level *const level = &sweep->levels[sweep->station];
        const bool first = sweep->station == sweep->first;
        if (sweep->station == length && level->count > 0)
            arrive(sweep, level);
        else if (level->count >= (first ? 1 : sweep->quorum))
            send_wave(sweep, level);
        else if (!first)
            sweep->station--;
        else
            refill(sweep);
        if (sweep->first > length)
            return WALK_FINISHED;
    }
    return WALK_PAUSED;
}

static double forecast(const Walk *walk)
{
    const Sweep *const sweep = (const Sweep *)walk;
    const Prospect *const survey = walk->job->survey;
    double work = (walk->portion.count - walk->parts_begun) * survey[sweep->first].ahead;
    for (uint32_t i = sweep->first; i < walk->job->route->length; i++)
        work += (double)sweep->levels[i].count * survey[i].ahead;
    return work;
}

const Strategy cover_sweep = {COVER_SWEEP, create, advance, forecast, NULL};
