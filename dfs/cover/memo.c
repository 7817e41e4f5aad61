/* The strategy for counts far beyond any tree: a sweep that searches each frontier only once.
 *
 * Every option that is still to come touches the past only within the frontier, so the paths that
 * reach one frontier at one station can be completed in exactly the same ways. They go on as one,
 * with a weight. Whole frontiers are compared, never their hashes.
 *
 * All the frontiers at a station are pooled before any moves on, so only two stations take memory.
 * If a pool outgrows the budget, what it holds goes on ahead and the rest follow later. Frontiers
 * that would have met are then searched apart, which is slower and gives the same sum. */
#include "dfs/cover/pool.h"
#include "dfs/cover/strategies.h"
#include "dfs/cover/survey.h"

typedef struct Pooling {
    Walk walk;
    Pool *pools; /* by station */
    Pool spare;  /* the memory of one that has emptied */
    PoolIndex index;
    uint32_t station; /* that frontiers are leaving */
    uint32_t held_up; /* how many pools before it are not yet empty */
    uint32_t largest; /* wave */
    uint64_t *children;
    Origin *origins;

    uint64_t merged; /* into the pool that is being filled */
    double survival; /* a running mean of survival_here() */
} Pooling;

static Walk *create(Job *job, size_t bytes)
{
    enum { BYTES_PER_CHILD = 256 };
    Memory *const memory = &job->search->memory;
    if (job->prices || !waves_of(job, bytes) || job->route->length * sizeof(Pool) > bytes / 2)
        return NULL;
    uint32_t largest = LARGEST_WAVE;
    while (largest > 1 && wave_most_room(job->route, largest) > bytes / BYTES_PER_CHILD)
        largest /= 2;
    const size_t room = wave_most_room(job->route, largest);
    Pooling *pooling;
    if (!survey_of(job) || !ALLOCATE(memory, pooling, 1) || !walk_init(&pooling->walk, job) ||
        !ALLOCATE(memory, pooling->pools, job->route->length + 1) ||
        !ALLOCATE(memory, pooling->children, room) || !ALLOCATE(memory, pooling->origins, room))
        return NULL;
    pooling->largest = largest;
    return &pooling->walk;
}

static Memory *memory_of(const Pooling *pooling)
{
    return &pooling->walk.job->search->memory;
}

static void retire(Pooling *pooling, Pool *pool)
{
    memory_free(memory_of(pooling), pooling->spare.entries);
    pooling->spare = (Pool){.entries = pool->entries, .capacity = pool->capacity};
    *pool = (Pool){0};
}

static void release(Pooling *pooling)
{
    for (uint32_t station = 0; station <= pooling->walk.job->route->length; station++)
        retire(pooling, &pooling->pools[station]);
    retire(pooling, &(Pool){0});
    memory_free(memory_of(pooling), pooling->index.slots);
    pooling->index = (PoolIndex){0};
    pooling->held_up = 0;
}

/* Each pool that is held up leaves less for the next, but slowly enough for any route. */
static bool make_room(Pooling *pooling, Pool *pool, size_t count)
{
    Memory *const memory = memory_of(pooling);
    return pool_reserve(pool, &pooling->index, count, memory,
                        memory_left(memory) / (2 + 2 * (size_t)pooling->held_up));
}

static bool seed(Pooling *pooling)
{
    Walk *const walk = &pooling->walk;
    release(pooling);
    pooling->station = walk->portion.cut->station;
    pooling->survival = 1;
    pooling->merged = 0;
    Pool *const pool = &pooling->pools[pooling->station];
    *pool = (Pool){.weight_words = 1, .top_bits = 1};
    if (!make_room(pooling, pool, walk->portion.count))
        return false;
    for (; walk->parts_begun < walk->portion.count; pool->count++) {
        pool_entry(pool, pool->count)[0] = walk->portion.tips[walk->parts_begun++].frontier;
        pool_entry(pool, pool->count)[1] = 1;
    }
    return true;
}

static uint32_t bit_length(uint64_t number)
{
    return number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
}

/* The weights get a word more if all the children's together might not fit. */
static void open_next_pool(Pooling *pooling, Pool *pool, const Station *station)
{
    const uint64_t most_children = (uint64_t)pool->count * (station->count + 1);
    pool[1] = pooling->spare;
    pool[1].weight_words =
        pool->weight_words + (bit_length(pool->top_bits) + bit_length(most_children) > 64);
    pooling->spare = (Pool){0};
    pooling->index.bits = 0;
    make_room(pooling, pool + 1, pool->count - pool->next);
}

/* It is mostly a wait for memory, which grows once the index has outgrown the caches. */
static uint64_t work_per_merge(const Pooling *pooling)
{
    enum { IN_CACHE = 16, CACHED_BITS = 17, PER_DOUBLING = 4 };
    const uint64_t bits = pooling->index.bits;
    return IN_CACHE + (bits > CACHED_BITS ? PER_DOUBLING * (bits - CACHED_BITS) : 0);
}

/* False if the next pool has no room for the wave's children. */
static bool send_wave(Pooling *pooling, Pool *pool, uint32_t largest)
{
    Walk *const walk = &pooling->walk;
    const Station *const station = &walk->job->route->stations[pooling->station];
    const uint32_t most = wave_size(station, largest);
    const uint32_t size = pool->count - pool->next < most ? pool->count - pool->next : most;
    uint64_t frontiers[WAVE_ROOM];
    for (uint32_t i = 0; i < size; i++)
        frontiers[i] = *pool_entry(pool, pool->next + i);
    const Crossing crossing = wave_cross(walk->job->waves, pooling->station, frontiers, size,
                                         pooling->children, pooling->origins);
    if (pool[1].weight_words == 0)
        open_next_pool(pooling, pool, station);
    walk->work += crossing.work;
    if (!make_room(pooling, pool + 1, (size_t)pool[1].count + crossing.count + 1))
        return false;
    const uint32_t before = pool[1].count;
    pool_merge(pool + 1, &pooling->index, pool, pooling->children, pooling->origins,
               crossing.count);
    pool->next += size;
    pooling->merged += crossing.count;
    walk->work += work_per_merge(pooling) * crossing.count;
    walk->job->search->counters.fired[COVER_MEMO] += crossing.count - (pool[1].count - before);
    walk_enter_wave(walk, station->item, crossing.nodes, crossing.guesses);
    return true;
}

/* The share of the children at this station that have been new frontiers. */
static double survival_here(const Pooling *pooling)
{
    if (pooling->merged == 0)
        return pooling->survival;
    return (double)pooling->pools[pooling->station + 1].count / (double)pooling->merged;
}

static void move_on(Pooling *pooling, Pool *pool)
{
    pooling->survival += (survival_here(pooling) - pooling->survival) / 4;
    pooling->merged = 0;
    if (pool->next == pool->count)
        retire(pooling, pool);
    else
        pooling->held_up++;
    pooling->station++;
}

/* Goes back to the latest pool that was held up. False if there is none. */
static bool fall_back(Pooling *pooling, Pool *pool)
{
    retire(pooling, pool);
    if (pooling->held_up == 0)
        return false;
    while (pooling->pools[pooling->station].count == 0)
        pooling->station--;
    pooling->held_up--;
    return true;
}

/* False if not even one frontier's children have room. */
static bool step(Pooling *pooling, Pool *pool)
{
    for (uint32_t largest = pooling->largest; !send_wave(pooling, pool, largest); largest /= 2) {
        if (pool[1].count > 0) {
            move_on(pooling, pool);
            return true;
        }
        if (largest == 1)
            return false;
    }
    if (pool->next == pool->count)
        move_on(pooling, pool);
    return true;
}

/* A weight is no solution to show, so where one is wanted this can only prove that there is none.
 */
static Outcome search_until(Pooling *pooling, uint64_t until)
{
    Walk *const walk = &pooling->walk;
    Job *const job = walk->job;
    if (walk->parts_begun == 0 && !seed(pooling))
        return WALK_GAVE_UP;
    while (walk->work < until && job_running(job)) {
        Pool *const pool = &pooling->pools[pooling->station];
        if (pool->next == pool->count) {
            if (!fall_back(pooling, pool))
                return WALK_FINISHED;
        } else if (pooling->station < job->route->length) {
            if (!step(pooling, pool))
                return WALK_GAVE_UP;
        } else if (job->search->request.goal == GOAL_COUNT) {
            walk_report_words(walk, pool_entry(pool, pool->next++) + 1, pool->weight_words);
        } else {
            return WALK_GAVE_UP;
        }
    }
    return WALK_PAUSED;
}

static Outcome advance(Walk *walk, uint64_t until)
{
    const uint64_t before = walk->work;
    const Outcome outcome = search_until((Pooling *)walk, until);
    search_work(walk->job->search, walk->work - before);
    if (outcome != WALK_PAUSED)
        release((Pooling *)walk);
    return outcome;
}

/* Frontiers are taken to multiply as the survey found, and to merge twice as often as they
 * lately have, since the chances to meet grow with the paths. */
static double forecast(const Walk *walk)
{
    const Pooling *const pooling = (const Pooling *)walk;
    const Prospect *const survey = walk->job->survey;
    const double lately =
        pooling->survival < survival_here(pooling) ? pooling->survival : survival_here(pooling);
    const double survival = lately * lately;
    double ahead = 0;
    double work = 0;
    for (uint32_t i = walk->job->route->length; i-- > walk->portion.cut->station;) {
        const double per_child = (double)work_per_merge(pooling) + survival * ahead;
        ahead = at_most_endless(survey[i].work + survey[i].growth * per_child);
        work += (pooling->pools[i].count - pooling->pools[i].next) * ahead;
    }
    return work;
}

const Strategy cover_memo = {COVER_MEMO, create, advance, forecast, NULL};
