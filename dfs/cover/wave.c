#include "dfs/cover/wave.h"

#include "dfs/cover/sieve.h"

enum { CHILDREN_PER_FRONTIER = 32 };

struct Waves {
    Sieve sieve;

    /* The frontiers that may take an option. */
    uint64_t open[LARGEST_WAVE];
    uint32_t open_parents[LARGEST_WAVE];
    uint32_t choices[LARGEST_WAVE]; /* 1 just if its only way on is to take one option */

    /* Those of them that have options of the current group still to take. */
    uint64_t busy[LARGEST_WAVE];
    uint32_t busy_parents[LARGEST_WAVE];
    uint64_t fitting[LARGEST_WAVE];
};

Waves *waves_of(Job *job, size_t bytes)
{
    Memory *const memory = &job->search->memory;
    Waves *waves;
    if (!job->waves && (job->route_sought || route_bytes(job->matrix) + sizeof *waves <= bytes) &&
        route_of(job) && ALLOCATE(memory, waves, 1) &&
        sieve_init(&waves->sieve, job->route, memory))
        job->waves = waves;
    return job->waves;
}

uint32_t wave_size(const Station *station, uint32_t largest)
{
    const uint32_t size = 1 + CHILDREN_PER_FRONTIER * largest / (station->count + 1);
    return size < largest ? size : largest;
}

size_t wave_most_room(const Route *route, uint32_t largest)
{
    size_t most = largest;
    for (uint32_t i = 0; i < route->length; i++)
        if (wave_room(&route->stations[i], largest) > most)
            most = wave_room(&route->stations[i], largest);
    return most;
}

/* One crossing as it goes. The two flags are constants wherever it is inlined. */
typedef struct Passage {
    Waves *waves;
    Station station;
    uint64_t *children;
    Origin *origins;
    bool with_origins;
    bool general; /* there may be counters, or several groups of options */
    size_t child_count, open_count;
} Passage;

/* Sends on the frontiers that may pass, and lists those that may take an option. */
ALWAYS_INLINE void divide(Passage *passage, const uint64_t *frontiers, size_t count)
{
    Waves *const waves = passage->waves;
    const Station station = passage->station;
    const bool counted = passage->general && station.counted;
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t frontier = frontiers[i] | (passage->general ? station.fresh : 0);
        const bool passes = (frontier & station.field) >= station.least;
        const size_t open = counted ? i : i - passed;
        passage->children[passed] = frontier & station.staying;
        waves->open[open] = frontier;
        if (passage->general)
            waves->choices[open] = 2U * passes;
        if (passage->with_origins) {
            passage->origins[passed] = (Origin){(uint32_t)i, PASSED};
            waves->open_parents[open] = (uint32_t)i;
        }
        passed += passes;
    }
    passage->child_count = passed;
    passage->open_count = counted ? count : count - passed;
}

ALWAYS_INLINE size_t list_busy(const Passage *passage)
{
    Waves *const waves = passage->waves;
    size_t busy = 0;
    for (size_t i = 0; i < passage->open_count; i++) {
        const uint64_t fitting = waves->fitting[i];
        waves->busy[busy] = waves->open[i];
        waves->fitting[busy] = fitting;
        if (passage->with_origins)
            waves->busy_parents[busy] = waves->open_parents[i];
        if (passage->general)
            waves->choices[i] += (uint32_t)(fitting != 0) + ((fitting & (fitting - 1)) != 0);
        busy += fitting != 0;
    }
    return busy;
}

/* Each busy frontier takes the first option that it has left. Returns how many stay busy. */
ALWAYS_INLINE size_t take_round(Passage *passage, uint32_t first_place, size_t busy)
{
    Waves *const waves = passage->waves;
    const uint64_t *const marks = waves->sieve.route->marks + first_place;
    const uint64_t *const steps = waves->sieve.route->steps + first_place;
    uint64_t *const children = passage->children + passage->child_count;
    size_t kept = 0;
    for (size_t i = 0; i < busy; i++) {
        const uint64_t frontier = waves->busy[i];
        const uint32_t option = (uint32_t)__builtin_ctzll(waves->fitting[i]);
        const uint64_t left = waves->fitting[i] & (waves->fitting[i] - 1);
        const uint64_t child = (frontier | marks[option]) + (passage->general ? steps[option] : 0);
        children[i] = child & passage->station.staying;
        waves->busy[kept] = frontier;
        waves->fitting[kept] = left;
        if (passage->with_origins) {
            const uint32_t parent = waves->busy_parents[kept] = waves->busy_parents[i];
            passage->origins[passage->child_count + i] = (Origin){parent, first_place + option};
        }
        kept += left != 0;
    }
    passage->child_count += busy;
    return kept;
}

ALWAYS_INLINE size_t count_only_children(const Passage *passage)
{
    uint32_t count = 0;
    for (size_t i = 0; i < passage->open_count; i++)
        count += passage->waves->choices[i] == 1;
    return count;
}

ALWAYS_INLINE Crossing cross(Passage passage, bool with_origins, uint32_t station,
                             const uint64_t *frontiers, uint32_t count)
{
    Waves *const waves = passage.waves;
    passage.with_origins = with_origins;
    divide(&passage, frontiers, count);
    const size_t passed = passage.child_count;
    size_t only_children = 0;
    uint64_t work = 20 + count;
    for (uint32_t first = 0; first < passage.station.count; first += SIEVE_GROUP) {
        sieve_sift(&waves->sieve, station, first, waves->open, passage.open_count, waves->fitting);
        const size_t with_one = list_busy(&passage);
        size_t busy = take_round(&passage, passage.station.first + first, with_one);
        only_children = with_one - busy;
        while (busy > 0)
            busy = take_round(&passage, passage.station.first + first, busy);
        work += 40 + 2 * passage.open_count;
    }
    if (passage.general)
        only_children = count_only_children(&passage);
    const uint32_t nodes = (uint32_t)(passage.child_count - passed);
    return (Crossing){(uint32_t)passage.child_count, nodes, nodes - (uint32_t)only_children,
                      work + nodes};
}

Crossing wave_cross(Waves *waves, uint32_t station, const uint64_t *frontiers, uint32_t count,
                    uint64_t *children, Origin *origins)
{
    const Route *const route = waves->sieve.route;
    Passage passage = {.waves = waves, .station = route->stations[station], .origins = origins};
    passage.children = children;
    if (route->has_counters || passage.station.count > SIEVE_GROUP) {
        passage.general = true;
        return origins ? cross(passage, true, station, frontiers, count)
                       : cross(passage, false, station, frontiers, count);
    }
    return origins ? cross(passage, true, station, frontiers, count)
                   : cross(passage, false, station, frontiers, count);
}
