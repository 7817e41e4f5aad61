#include "dfs/cover/frontier/frontier.h"

#include "core/random.h"

enum { SAMPLE = 128 };

/* One from each of `size` equal stretches, so that no kind of child is passed over. */
static void thin(Random *random, const uint64_t *from, uint32_t count, uint64_t *to, uint32_t size)
{
    for (uint64_t i = 0; i < size; i++)
        to[i] = from[count == size ? i : (i * count + random_below(random, count)) / size];
}

/* Follows a sample of frontiers through the stages, much as in Knuth's estimate of a backtrack
 * tree. Wherever the sample outgrows its size it is thinned at random. False if the search must
 * stop. */
static bool estimate_tree(Expander *expander, Search *search, StageEstimate *estimates)
{
    const FrontierPlan *const plan = expander->plan;
    uint64_t *children;
    if (!ALLOCATE(&search->memory, children, batch_most_room(plan, SAMPLE)))
        return false;
    Random random = {0};
    uint64_t sample[SAMPLE + FILTER_SPILL] = {0};
    uint32_t count = 1;
    for (uint32_t stage = 0; stage < plan->length; stage++) {
        if (count == 0) { /* The sample has died out, and the tree is taken to be dwindling. */
            estimates[stage] = (StageEstimate){.growth = 0.75, .work = 2};
            continue;
        }
        const uint32_t size = batch_size(&plan->stages[stage], SAMPLE, count);
        thin(&random, children, count, sample, size);
        const Expansion expansion = batch_expand(expander, stage, sample, size, children, NULL);
        count = expansion.count;
        estimates[stage].growth = (count ? count : 0.5) / size;
        estimates[stage].work = (double)expansion.work / size;
        if (!search_work(search, expansion.work))
            return false;
    }
    memory_free(&search->memory, children);
    for (uint32_t i = plan->length; i-- > 0;)
        estimates[i].ahead =
            capped_work(estimates[i].work + estimates[i].growth * estimates[i + 1].ahead);
    return true;
}

FrontierSpace *frontier_space(Job *job)
{
    if (job->frontier_tried)
        return job->frontier;
    job->frontier_tried = true;
    Memory *const memory = &job->search->memory;
    const FrontierPlan *const plan = frontier_plan_new(job);
    FrontierSpace *space;
    if (plan && ALLOCATE(memory, space, 1) &&
        ALLOCATE(memory, space->estimates, plan->length + 1) &&
        expander_init(&space->expander, plan, job->search) &&
        estimate_tree(&space->expander, job->search, space->estimates))
        job->frontier = space;
    return job->frontier;
}
