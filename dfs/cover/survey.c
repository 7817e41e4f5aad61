#include "dfs/cover/survey.h"

#include "core/random.h"
#include "dfs/cover/walk.h"

enum { SAMPLE = 128 };

/* One from each of `size` equal stretches, so that no kind of child is passed over. */
static void thin(Random *random, const uint64_t *from, uint32_t count, uint64_t *to, uint32_t size)
{
    for (uint64_t i = 0; i < size; i++)
        to[i] = from[count == size ? i : (i * count + random_below(random, count)) / size];
}

static bool send_sample(Job *job, Prospect *prospects, uint64_t *children)
{
    const Route *const route = job->route;
    Random random = {0};
    uint64_t sample[SAMPLE + FILTER_SPILL] = {0};
    uint32_t count = 1;
    children[0] = 0;
    for (uint32_t station = 0; station < route->length; station++) {
        if (count == 0) { /* The sample has died out, and the tree is taken to be dwindling. */
            prospects[station] = (Prospect){.growth = 0.75, .work = 2};
            continue;
        }
        const uint32_t most = wave_size(&route->stations[station], SAMPLE);
        const uint32_t size = count < most ? count : most;
        thin(&random, children, count, sample, size);
        const Crossing crossing = wave_cross(job->waves, station, sample, size, children, NULL);
        count = crossing.count;
        prospects[station].growth = (count ? count : 0.5) / size;
        prospects[station].work = (double)crossing.work / size;
        if (!search_work(job->search, crossing.work))
            return false;
    }
    return true;
}

const Prospect *survey_of(Job *job)
{
    if (job->survey)
        return job->survey;
    Memory *const memory = &job->search->memory;
    Prospect *prospects;
    uint64_t *children;
    if (!ALLOCATE(memory, prospects, job->route->length + 1) ||
        !ALLOCATE(memory, children, wave_most_room(job->route, SAMPLE)) ||
        !send_sample(job, prospects, children))
        return NULL;
    memory_free(memory, children);
    for (uint32_t i = job->route->length; i-- > 0;)
        prospects[i].ahead =
            at_most_endless(prospects[i].work + prospects[i].growth * prospects[i + 1].ahead);
    return job->survey = prospects;
}
