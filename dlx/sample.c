/* Knuth's estimate follows one random path, on which a state stands for the product of the numbers
 * of choices above it. Most such paths die early, so here a sample is a whole subtree, with about
 * `width` states at each depth, as in stochastic enumeration. A branch is taken with some chance,
 * and then stands for its parent's weight over that chance. Whatever the chances, the weights of
 * the solutions add up to the true count on average. They are set from the earlier samples, so that
 * the states of one depth have about equal weights. */
#include "dlx/sample.h"

#include <math.h>

#include "dlx/loop.h"

/* Samples get wider until one takes this fraction of the budget; several are needed for a spread.
 */
static const double SHARE_OF_A_SAMPLE = 1.0 / 48, MOST_WIDTH = 1e9;

typedef struct Depth {
    long double weight; /* of the state on the path */
    long double states; /* the weights at this depth, in this sample */
    long double total;  /* those of the earlier samples, each times its width */

    /* Stratified sampling: the branches' chances are laid end to end, one point is drawn in each
     * unit of length, and the branches that hold a point are taken. */
    double chances, next_point;
} Depth;

typedef struct Sampler {
    Engine *engine;
    Random random;
    Depth *depths;
    size_t depth_count, depth_capacity;
    double width, total_width;
    long double solutions; /* in this sample */
    bool overflowed;
} Sampler;

static double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* A depth that no sample has reached gets Knuth's one branch in each state. One that proves fuller
 * than was thought gets ever smaller chances. */
static double chance_of_branch(const Sampler *sampler, const Depth *depth, uint32_t choices)
{
    const long double share = depth->total / sampler->total_width / sampler->width;
    const double crowding = fmax(1, depth->chances / (2 * sampler->width + 2));
    const long double chance = depth->total > 0 ? depth[-1].weight / share : 1.0L / choices;
    return (double)fminl(1, chance / (crowding * crowding));
}

/* Whether to take the level's branch. If so, sets its weight. */
static bool draw_branch(Sampler *sampler, Depth *depth, const Level *level)
{
    const double chance = chance_of_branch(sampler, depth, level->choices);
    uint32_t points = chance == 1;
    depth->chances += chance;
    depth->next_point += points; /* a certain branch is no part of the draw */
    for (; chance < 1 && depth->next_point < depth->chances; points++)
        depth->next_point = floor(depth->next_point) + 1 + random_fraction(&sampler->random);
    if (points == 0)
        return false;
    depth->weight = depth[-1].weight * points / chance;
    depth->states += depth->weight;
    return true;
}

static void begin_depth(Sampler *sampler, Depth *depth)
{
    *depth = (Depth){.total = depth->total, .next_point = random_fraction(&sampler->random)};
}

/* Examines the current state, and makes room for the depth below it. */
static void visit(Sampler *sampler)
{
    Engine *const engine = sampler->engine;
    const size_t depth = engine->progress.depth;
    if (enter_level(engine, engine->method) == NODE_SOLVED)
        sampler->solutions += sampler->depths[depth].weight;
    if (sampler->depth_count > depth + 1)
        return;
    if (!RESERVE(engine->owner.memory, sampler->depths, sampler->depth_capacity, depth + 2)) {
        engine->progress.halted = true;
        return;
    }
    sampler->depths[sampler->depth_count].total = 0;
    begin_depth(sampler, &sampler->depths[sampler->depth_count++]);
}

/* The method's next branch, but for those that the draw passes over. */
static bool next_drawn_branch(Engine *engine, Level *level)
{
    Sampler *const sampler = engine->sampler;
    for (; engine->method->next_branch(engine, level); level->tried++)
        if (draw_branch(sampler, &sampler->depths[engine->progress.depth], level))
            return true;
    return false;
}

/* False if the search had to stop, or the weights have overflowed. */
static bool take_sample(Sampler *sampler)
{
    Engine *const engine = sampler->engine;
    Progress *const progress = &engine->progress;
    Method drawing = *engine->method;
    drawing.next_branch = next_drawn_branch;
    sampler->solutions = 0;
    for (size_t i = 1; i < sampler->depth_count; i++)
        begin_depth(sampler, &sampler->depths[i]);
    const Mark root = mark_of(&engine->links);
    visit(sampler);
    while (progress->depth > 0) {
        Level *const level = &progress->levels[progress->depth - 1];
        if (!advance(engine, &drawing, level))
            leave_level(engine, &drawing);
        else if (drawing.choose(engine, level))
            visit(sampler);
    }
    rewind_to(&engine->links, root);
    for (size_t i = 1; i < sampler->depth_count; i++) {
        sampler->depths[i].total += sampler->width * sampler->depths[i].states;
        sampler->overflowed |= !isfinite(sampler->depths[i].total);
    }
    sampler->total_width += sampler->width;
    return !progress->halted && !sampler->overflowed;
}

static double budget_spent(const Search *search)
{
    const Limits limits = search->request.limits;
    return fmax(limits.seconds > 0 ? (cpu_seconds() - search->started_at) / limits.seconds : 0,
                limits.nodes > 0 ? (double)search->counters.nodes / (double)limits.nodes : 0);
}

/* The mean and the variance are weighted by width, and kept up to date by West's method. */
void sample_tree(Engine *engine, TreeEstimate *estimate)
{
    Search *const search = engine->progress.search;
    Sampler sampler = {.engine = engine, .random = {engine->job->seed}, .width = 1};
    if (!RESERVE(&search->memory, sampler.depths, sampler.depth_capacity, FIRST_LEVELS))
        return;
    sampler.depths[sampler.depth_count++] = (Depth){.weight = 1};
    engine->sampler = &sampler;
    long double norm = 0; /* the root of the sum of squares, which would itself overflow */
    for (double spent = budget_spent(search);
         search_enter(search, false) && take_sample(&sampler);) {
        const long double deviation = sampler.solutions - estimate->solutions;
        const double share = sampler.width / sampler.total_width;
        estimate->solutions += deviation * share;
        norm = hypotl(norm, deviation * sqrt(sampler.width * (1 - share)));
        if (estimate->samples++ > 0)
            estimate->error = norm / sqrt((double)(estimate->samples - 1) * sampler.total_width);
        const double before = spent;
        spent = budget_spent(search);
        if (spent - before < SHARE_OF_A_SAMPLE && sampler.width < MOST_WIDTH)
            sampler.width *= 1.5;
    }
    if (sampler.overflowed)
        *estimate = (TreeEstimate){.is_too_large = true};
    engine->sampler = NULL;
    memory_free(&search->memory, sampler.depths);
}
