/* The strategy for matrices with a narrow frontier, such as tilings.
 *
 * It covers the items in the fixed order of a route (route.h). That prunes less than to look for
 * the item with the fewest options, but a node is one word, and nodes move in waves (wave.h), which
 * makes each some twenty times cheaper. The search is depth first by the wave: the children of one
 * wave are finished with before the next sets out, so its memory is bounded. */
#include "dfs/cover/strategies.h"
#include "dfs/cover/survey.h"

/* The frontiers at one station, as indices of the stack. */
typedef struct Level {
    size_t wave; /* the latest to have left starts here */
    size_t next, end;
} Level;

typedef struct Sweep {
    Walk walk;
    uint32_t largest; /* wave */
    uint32_t station; /* the furthest that may have frontiers */
    Level *levels;    /* by station */
    uint64_t *stack;
    Origin *origins; /* beside the stack; NULL if solutions are only counted */
} Sweep;

static size_t stack_room(const Route *route, uint32_t largest)
{
    size_t room = largest;
    for (uint32_t i = 0; i < route->length; i++)
        room += wave_room(&route->stations[i], largest);
    return room;
}

static Walk *create(Job *job, size_t bytes)
{
    enum { BYTES_PER_FRONTIER = sizeof(uint64_t) + sizeof(Origin), MOST_BYTES = 64 << 20 };
    Memory *const memory = &job->search->memory;
    if (job->prices || !waves_of(job, bytes))
        return NULL;
    const size_t most_room = (bytes / 4 < MOST_BYTES ? bytes / 4 : MOST_BYTES) / BYTES_PER_FRONTIER;
    uint32_t largest = LARGEST_WAVE;
    while (largest > 1 && stack_room(job->route, largest) > most_room)
        largest /= 2;
    const size_t room = stack_room(job->route, largest);
    Sweep *sweep;
    if (room > bytes / BYTES_PER_FRONTIER || !survey_of(job) || !ALLOCATE(memory, sweep, 1) ||
        !walk_init(&sweep->walk, job) || !ALLOCATE(memory, sweep->levels, job->route->length + 1) ||
        !ALLOCATE(memory, sweep->stack, room) ||
        (job->search->request.goal != GOAL_COUNT && !ALLOCATE(memory, sweep->origins, room)))
        return NULL;
    sweep->largest = largest;
    return &sweep->walk;
}

/* Starts a wave of the portion's parts. False if none is left. */
static bool launch(Sweep *sweep)
{
    Walk *const walk = &sweep->walk;
    size_t count = 0;
    while (count < sweep->largest && walk->parts_begun < walk->portion.count)
        sweep->stack[count++] = walk->portion.tips[walk->parts_begun++].frontier;
    sweep->station = walk->portion.cut->station;
    sweep->levels[sweep->station] = (Level){.end = count};
    return count > 0;
}

static void send_wave(Sweep *sweep, Level *level)
{
    Walk *const walk = &sweep->walk;
    const Station *const station = &walk->job->route->stations[sweep->station];
    const size_t waiting = level->end - level->next;
    const uint32_t most = wave_size(station, sweep->largest);
    const uint32_t size = waiting < most ? (uint32_t)waiting : most;
    const Crossing crossing =
        wave_cross(walk->job->waves, sweep->station, sweep->stack + level->next, size,
                   sweep->stack + level->end, sweep->origins ? sweep->origins + level->end : NULL);
    level->wave = level->next;
    level->next += size;
    level[1] = (Level){.next = level->end, .end = level->end + crossing.count};
    sweep->station++;
    walk->work += crossing.work;
    walk_enter_wave(walk, station->item, crossing.nodes, crossing.guesses);
}

/* Follows a finished frontier's origins back to the start, and reports the options that it took. */
static void retrace(Sweep *sweep, size_t index)
{
    Walk *const walk = &sweep->walk;
    Search *const search = walk->job->search;
    const Route *const route = walk->job->route;
    for (uint32_t station = route->length; station-- > 0;) {
        const Origin origin = sweep->origins[index];
        if (origin.place != PASSED)
            walk->path[walk->depth++] = route->option_at[origin.place];
        index = sweep->levels[station].wave + origin.parent;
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
    if (sweep->origins && !walk->job->rehearsing) {
        retrace(sweep, level->next++);
        return;
    }
    walk->unreported += level->end - level->next;
    level->next = level->end;
    walk_report(walk);
}

static Outcome advance(Walk *walk, uint64_t until)
{
    Sweep *const sweep = (Sweep *)walk;
    if (walk->parts_begun == 0)
        launch(sweep);
    while (walk->work < until && job_running(walk->job)) {
        Level *const level = &sweep->levels[sweep->station];
        if (level->next < level->end && sweep->station == walk->job->route->length)
            arrive(sweep, level);
        else if (level->next < level->end)
            send_wave(sweep, level);
        else if (sweep->station > walk->portion.cut->station)
            sweep->station--;
        else if (!launch(sweep))
            return WALK_FINISHED;
    }
    return WALK_PAUSED;
}

static double forecast(const Walk *walk)
{
    const Sweep *const sweep = (const Sweep *)walk;
    const Prospect *const survey = walk->job->survey;
    const uint32_t first = walk->portion.cut->station;
    double work = (walk->portion.count - walk->parts_begun) * survey[first].ahead;
    for (uint32_t i = first; i <= sweep->station; i++)
        work += (double)(sweep->levels[i].end - sweep->levels[i].next) * survey[i].ahead;
    return work;
}

const Strategy cover_sweep = {COVER_SWEEP, create, advance, forecast, NULL};
