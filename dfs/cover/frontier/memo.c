/* The strategy for counts far beyond any tree: dynamic programming over frontiers, as in a transfer
 * matrix or in Knuth's SIMPATH, which expands each different frontier only once.
 *
 * Every option that is still to come touches the past only within the frontier, so the paths that
 * reach one frontier at one stage can be completed in exactly the same ways. They go on as one,
 * with a weight that counts them. Whole frontiers are compared, never their hashes.
 *
 * In the example of plan.h, stage c turns {} into {d} or {e}, and {c d} into {d} too. So {d} goes
 * on once, with the weight 2. It meets the path through {e} at the last cell, and the count is 3.
 *
 * The search is breadth first. All the frontiers at a stage, its layer, are gathered before any is
 * expanded, so only two layers take memory. If the next layer outgrows the budget, this one is
 * suspended while the search finishes with that. Frontiers that would have met are then searched
 * apart, which is slower and gives the same sum. */
#include <math.h>

#include "dfs/cover/frontier/frontier.h"
#include "dfs/cover/frontier/layer.h"

typedef struct MemoSearch {
    Walk walk;
    Memory *memory;
    const FrontierPlan *plan;
    Layer *layers; /* by stage */
    Layer spare;   /* the memory of one that has emptied */
    LayerIndex index;
    uint32_t stage;     /* whose layer is being expanded */
    uint32_t suspended; /* how many earlier layers are suspended */
    uint32_t largest;   /* the most frontiers in a batch */
    uint64_t *children;
    Origin *origins;

    uint64_t merged;       /* into the layer that is being filled */
    double distinct_share; /* a running mean of distinct_share_here() */
} MemoSearch;

static Walk *create(Job *job)
{
    enum { BYTES_PER_CHILD = 256 };
    Memory *const memory = &job->search->memory;
    if (job->bound || !frontier_space(job))
        return NULL;
    const FrontierPlan *const plan = job->frontier->expander.plan;
    uint32_t largest = LARGEST_BATCH;
    while (largest > 1 && batch_most_room(plan, largest) > memory_left(memory) / BYTES_PER_CHILD)
        largest /= 2;
    const size_t room = batch_most_room(plan, largest);
    MemoSearch *const memo = walk_new(job, sizeof *memo);
    if (!memo || !ALLOCATE(memory, memo->layers, plan->length + 1) ||
        !ALLOCATE(memory, memo->children, room) || !ALLOCATE(memory, memo->origins, room))
        return NULL;
    memo->memory = memory;
    memo->plan = plan;
    memo->largest = largest;
    return &memo->walk;
}

static void recycle(MemoSearch *memo, Layer *layer)
{
    memory_free(memo->memory, memo->spare.entries);
    memo->spare = (Layer){.entries = layer->entries, .capacity = layer->capacity};
    *layer = (Layer){0};
}

static void release(MemoSearch *memo)
{
    for (uint32_t stage = 0; stage <= memo->plan->length; stage++)
        recycle(memo, &memo->layers[stage]);
    recycle(memo, &(Layer){0});
    memory_free(memo->memory, memo->index.slots);
    memo->index = (LayerIndex){0};
    memo->suspended = 0;
}

/* Each layer that is suspended leaves less for the next, but slowly enough for any plan. */
static bool make_room(MemoSearch *memo, Layer *layer, size_t count)
{
    return layer_reserve(layer, &memo->index, count, memo->memory,
                         memory_left(memo->memory) / (2 + 2 * (size_t)memo->suspended));
}

static bool begin(MemoSearch *memo)
{
    Walk *const walk = &memo->walk;
    assert(!walk->job->bound);
    release(memo);
    memo->stage = walk->batch.split->stage;
    memo->distinct_share = 1;
    memo->merged = 0;
    Layer *const layer = &memo->layers[memo->stage];
    *layer = (Layer){.weight_words = 1, .top_bits = 1};
    if (!make_room(memo, layer, walk->batch.count))
        return false;
    for (; walk->cubes_begun < walk->batch.count; layer->count++) {
        layer_entry(layer, layer->count)[0] = walk->batch.cubes[walk->cubes_begun++].frontier;
        layer_entry(layer, layer->count)[1] = 1;
    }
    return true;
}

static uint32_t bit_length(uint64_t number)
{
    return number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
}

/* The weights get a word more if all the children's together might not fit. */
static void open_next_layer(MemoSearch *memo, Layer *layer, const Stage *stage)
{
    const uint64_t most_children = (uint64_t)layer->count * (stage->count + 1);
    layer[1] = memo->spare;
    layer[1].weight_words =
        layer->weight_words + (bit_length(layer->top_bits) + bit_length(most_children) > 64);
    memo->spare = (Layer){0};
    memo->index.bits = 0;
    make_room(memo, layer + 1, layer->count - layer->next);
}

/* It is mostly a wait for memory, which grows once the index has outgrown the caches. */
static uint64_t work_per_merge(const MemoSearch *memo)
{
    enum { IN_CACHE = 16, CACHED_BITS = 17, PER_DOUBLING = 4 };
    const uint64_t bits = memo->index.bits;
    return IN_CACHE + (bits > CACHED_BITS ? PER_DOUBLING * (bits - CACHED_BITS) : 0);
}

/* False if the next layer has no room for the batch's children. */
static bool expand_batch(MemoSearch *memo, Layer *layer, uint32_t largest)
{
    Walk *const walk = &memo->walk;
    const Stage *const stage = &memo->plan->stages[memo->stage];
    const uint32_t size = batch_size(stage, largest, layer->count - layer->next);
    uint64_t frontiers[BATCH_ROOM];
    for (uint32_t i = 0; i < size; i++)
        frontiers[i] = *layer_entry(layer, layer->next + i);
    const Expansion expansion = batch_expand(&walk->job->frontier->expander, memo->stage, frontiers,
                                             size, memo->children, memo->origins);
    if (layer[1].weight_words == 0)
        open_next_layer(memo, layer, stage);
    walk->work += expansion.work;
    if (!make_room(memo, layer + 1, (size_t)layer[1].count + expansion.count + 1))
        return false;
    const uint32_t before = layer[1].count;
    layer_merge(layer + 1, &memo->index, layer, memo->children, memo->origins, expansion.count);
    layer->next += size;
    memo->merged += expansion.count;
    walk->work += work_per_merge(memo) * expansion.count;
    walk->job->search->counters.fired[COVER_MEMO] += expansion.count - (layer[1].count - before);
    walk_enter_batch(walk, stage->item, expansion.nodes, expansion.guesses);
    return true;
}

/* The share of the children at this stage that have been new frontiers. */
static double distinct_share_here(const MemoSearch *memo)
{
    if (memo->merged == 0)
        return memo->distinct_share;
    return (double)memo->layers[memo->stage + 1].count / (double)memo->merged;
}

static void next_stage(MemoSearch *memo, Layer *layer)
{
    memo->distinct_share += (distinct_share_here(memo) - memo->distinct_share) / 4;
    memo->merged = 0;
    if (layer->next == layer->count)
        recycle(memo, layer);
    else
        memo->suspended++;
    memo->stage++;
}

/* Goes back to the latest layer that was suspended. False if there is none. */
static bool resume_suspended(MemoSearch *memo, Layer *layer)
{
    recycle(memo, layer);
    if (memo->suspended == 0)
        return false;
    while (memo->layers[memo->stage].count == 0)
        memo->stage--;
    memo->suspended--;
    return true;
}

/* False if not even one frontier's children have room. */
static bool step(MemoSearch *memo, Layer *layer)
{
    for (uint32_t largest = memo->largest; !expand_batch(memo, layer, largest); largest /= 2) {
        if (layer[1].count > 0) {
            next_stage(memo, layer);
            return true;
        }
        if (largest == 1)
            return false;
    }
    if (layer->next == layer->count)
        next_stage(memo, layer);
    return true;
}

/* It keeps no paths, so where a solution must be shown it can only prove that there is none. */
static WalkOutcome search_until(MemoSearch *memo, uint64_t until)
{
    Walk *const walk = &memo->walk;
    Job *const job = walk->job;
    if (walk->cubes_begun == 0 && !begin(memo))
        return WALK_GAVE_UP;
    while (walk->work < until && search_running(job->search)) {
        Layer *const layer = &memo->layers[memo->stage];
        if (layer->next == layer->count) {
            if (!resume_suspended(memo, layer))
                return WALK_FINISHED;
        } else if (memo->stage < memo->plan->length) {
            if (!step(memo, layer))
                return WALK_GAVE_UP;
        } else if (job->task->goal == GOAL_COUNT) {
            tally_add(&walk->tally, layer_entry(layer, layer->next++) + 1, layer->weight_words);
        } else {
            return WALK_GAVE_UP;
        }
    }
    return WALK_PAUSED;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    const WalkOutcome outcome = search_until((MemoSearch *)walk, until);
    if (outcome != WALK_PAUSED)
        release((MemoSearch *)walk);
    return outcome;
}

/* Frontiers are taken to multiply as the sample did, and to merge twice as often as they
 * lately have, since the chances to meet grow with the paths. */
static Forecast forecast(const Walk *walk)
{
    const MemoSearch *const memo = (const MemoSearch *)walk;
    const StageEstimate *const estimates = walk->job->frontier->estimates;
    const double lately = fmin(memo->distinct_share, distinct_share_here(memo));
    const double distinct_share = lately * lately;
    double ahead = 0;
    double work = 0;
    for (uint32_t i = memo->plan->length; i-- > walk->batch.split->stage;) {
        const double per_child = (double)work_per_merge(memo) + distinct_share * ahead;
        ahead = capped_work(estimates[i].work + estimates[i].growth * per_child);
        work += (memo->layers[i].count - memo->layers[i].next) * ahead;
    }
    return (Forecast){.work = work};
}

/* The leader of a list is the one that shows it, and this strategy cannot. */
static Terms terms(const Job *job)
{
    Terms terms = usual_terms(job);
    terms.trial = wants_first_solutions(job) ? 0 : TRIAL_WORK;
    terms.may_take_lead = job->task->goal != GOAL_LIST;
    return terms;
}

const Strategy cover_memo = {COVER_MEMO, terms, create, advance, forecast};
