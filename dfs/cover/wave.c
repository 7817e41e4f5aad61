#include "dfs/cover/wave.h"

#include "core/cpu.h"
#include "dfs/cover/sieve.h"

enum { CHILDREN_PER_FRONTIER = 32 };

struct Waves {
    const Route *route;
    const Filters *filters;
    Sieve sieve;

    /* The frontiers that may take an option. */
    uint64_t open[WAVE_ROOM];
    uint64_t open_parents[WAVE_ROOM];
    uint32_t ways[WAVE_ROOM]; /* 1 just if a frontier's only way on is to take one option */

    /* Those of them that have options of the current group still to take. */
    uint64_t busy[WAVE_ROOM];
    uint64_t busy_parents[WAVE_ROOM];
    uint64_t fitting[WAVE_ROOM];
    uint64_t unwanted[WAVE_ROOM];
};

static const Filters *filters_for(const Search *search)
{
#ifdef HAVE_X86_VECTORS
    if (rule_on(search, COVER_AVX2) && cpu_has_avx2())
        return &filters_avx2;
#endif
    (void)search;
    return &filters_portable;
}

Waves *waves_of(Job *job, size_t bytes)
{
    Memory *const memory = &job->search->memory;
    Waves *waves;
    if (job->waves || route_bytes(job) + sizeof *waves > bytes || !route_of(job) ||
        !ALLOCATE(memory, waves, 1) || !sieve_init(&waves->sieve, job->route, memory))
        return job->waves;
    waves->route = job->route;
    waves->filters = filters_for(job->search);
    return job->waves = waves;
}

uint32_t wave_size(const Station *station, uint32_t largest)
{
    if (station->count < CHILDREN_PER_FRONTIER)
        return largest;
    return (CHILDREN_PER_FRONTIER * largest + station->count) / (station->count + 1);
}

size_t wave_most_room(const Route *route, uint32_t largest)
{
    size_t most = largest + FILTER_SPILL;
    for (uint32_t i = 0; i < route->length; i++)
        if (wave_room(&route->stations[i], largest) > most)
            most = wave_room(&route->stations[i], largest);
    return most;
}

/* One crossing as it goes. */
typedef struct Passage {
    const Station *station;
    uint64_t *children;
    Origin *origins; /* may be NULL */
    size_t child_count, open_count;
} Passage;

/* Sends on the frontiers that may pass, and lists those that may take an option. */
static void divide(Waves *waves, Passage *passage, const uint64_t *frontiers, size_t count)
{
    const Station station = *passage->station;
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t frontier = frontiers[i] | station.fresh;
        const bool passes = (frontier & station.field) >= station.least;
        const size_t open = station.counted ? i : i - passed;
        passage->children[passed] = frontier & station.staying;
        waves->open[open] = frontier;
        if (station.counted)
            waves->ways[i] = 2U * passes;
        if (passage->origins) {
            passage->origins[passed] = (Origin){(uint32_t)i, PASSED};
            waves->open_parents[open] = i;
        }
        passed += passes;
    }
    passage->child_count = passed;
}

/* Lists as busy those of `frontiers` that an option still fits, and returns how many. */
static size_t keep_busy(Waves *waves, const Passage *passage, const uint64_t *frontiers,
                        const uint64_t *parents, size_t count)
{
    if (passage->origins)
        waves->filters->pack(waves->fitting, parents, count, waves->unwanted, waves->busy_parents);
    return waves->filters->pack(waves->fitting, frontiers, count, waves->fitting, waves->busy);
}

/* Each busy frontier takes the first option that it has left. Returns how many stay busy. */
static size_t take_round(Waves *waves, Passage *passage, uint32_t first_place, size_t busy)
{
    const uint64_t *const marks = waves->route->marks + first_place;
    const uint64_t *const steps = waves->route->steps + first_place;
    const uint64_t staying = passage->station->staying;
    uint64_t *restrict const children = passage->children + passage->child_count;
    for (size_t i = 0; passage->origins && i < busy; i++)
        passage->origins[passage->child_count + i] =
            (Origin){(uint32_t)waves->busy_parents[i],
                     first_place + (uint32_t)__builtin_ctzll(waves->fitting[i])};
    for (size_t i = 0; i < busy; i++) {
        const uint32_t option = (uint32_t)__builtin_ctzll(waves->fitting[i]);
        children[i] = ((waves->busy[i] | marks[option]) + steps[option]) & staying;
    }
    for (size_t i = 0; i < busy; i++)
        waves->fitting[i] &= waves->fitting[i] - 1;
    passage->child_count += busy;
    return keep_busy(waves, passage, waves->busy, waves->busy_parents, busy);
}

static void count_ways(Waves *waves, size_t count, bool from_scratch)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t fitting = waves->fitting[i];
        waves->ways[i] =
            (from_scratch ? 0 : waves->ways[i]) + (fitting != 0) + ((fitting & (fitting - 1)) != 0);
    }
}

/* Returns how many of the children have no sibling. In one group the first two rounds tell. */
static size_t take_options(Waves *waves, Passage *passage, uint32_t number)
{
    const Station *const station = passage->station;
    const size_t open = passage->open_count;
    const bool by_ways = station->counted || station->count > SIEVE_GROUP;
    size_t only_children = 0;
    for (uint32_t first = 0; first < station->count && open > 0; first += SIEVE_GROUP) {
        sieve_sift(&waves->sieve, number, first, waves->open, open, waves->fitting);
        if (by_ways)
            count_ways(waves, open, first == 0 && !station->counted);
        const size_t with_any = keep_busy(waves, passage, waves->open, waves->open_parents, open);
        size_t busy = take_round(waves, passage, station->first + first, with_any);
        only_children = by_ways ? 0 : with_any - busy;
        while (busy > 0)
            busy = take_round(waves, passage, station->first + first, busy);
    }
    for (size_t i = 0; by_ways && i < open; i++)
        only_children += waves->ways[i] == 1;
    return only_children;
}

Crossing wave_cross(Waves *waves, uint32_t station, const uint64_t *frontiers, uint32_t count,
                    uint64_t *children, Origin *origins)
{
    const Station *const at = &waves->route->stations[station];
    Passage passage = {.station = at, .children = children, .origins = origins};
    if (origins || at->counted || at->fresh)
        divide(waves, &passage, frontiers, count);
    else
        passage.child_count =
            waves->filters->split(frontiers, count, at->field, at->staying, children, waves->open);
    const size_t passed = passage.child_count;
    passage.open_count = at->counted ? count : count - passed;
    const size_t only_children = take_options(waves, &passage, station);
    const uint64_t nodes = passage.child_count - passed;
    const uint64_t groups = (at->count + SIEVE_GROUP - 1) / SIEVE_GROUP;
    return (Crossing){.count = (uint32_t)passage.child_count,
                      .nodes = (uint32_t)nodes,
                      .guesses = (uint32_t)(nodes - only_children),
                      .work =
                          20 + count / 2 + groups * (50 + 3 * passage.open_count) + 5 * nodes / 2};
}
