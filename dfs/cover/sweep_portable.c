#include "dfs/cover/route.h"

static inline uint32_t list_fitting(const Route *route, Spot at, uint32_t *places)
{
    const uint32_t end = route->stations[at.station + 1].first;
    uint32_t count = 0;
    for (uint32_t place = route->stations[at.station].first; place < end; place++) {
        places[count] = place;
        count += !(route->clashes[place] & at.frontier);
    }
    return count;
}

#include "dfs/cover/sweep_search.h"

const Strategy cover_sweep_portable = {COVER_SWEEP, sweep_create, start, advance, list_choices};
