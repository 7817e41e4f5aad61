#include "dfs/cover/cut.h"

#include "core/random.h"
#include "dfs/cover/route.h"
#include "dfs/cover/strategies.h"

/* A tree that hardly branches would otherwise be cut all the way down, by every worker. */
enum { MOST_WORK_PER_PART = 200000 };

typedef struct Cutter {
    const Strategy *strategy;
    Walk *walk;
    uint32_t *options;
} Cutter;

Part cut_part(Cut *cut, uint32_t twig)
{
    Part part = {cut->taken, cut->barred, 0, 0};
    for (; twig > 0; twig = cut->twigs[twig].parent) {
        if (cut->twigs[twig].option != NO_OPTION)
            cut->taken[part.taken_count++] = cut->twigs[twig].option;
        for (uint32_t sibling = cut->twigs[twig].first_sibling; sibling < twig; sibling++)
            cut->barred[part.barred_count++] = cut->twigs[sibling].option;
    }
    for (uint32_t i = 0, j = part.taken_count; i + 1 < j; i++) {
        const uint32_t deeper = cut->taken[i];
        cut->taken[i] = cut->taken[--j];
        cut->taken[j] = deeper;
    }
    return part;
}

/* A cut along the route suits the sweep, whose memo then serves all the parts, and does the other
 * strategies little harm. The exception is a route that is short for its width, which leaves a memo
 * little to gain, and passes over a better item to start with. */
static bool should_follow(const Job *job, const Route *route)
{
    enum { LEAST_LENGTH_PER_WIDTH = 3 };
    const uint64_t length = job->matrix->primary_count;
    if (length * length >= LEAST_LENGTH_PER_WIDTH * route->width_sum)
        return true;
    for (uint32_t item = 0; item < length; item++)
        if (use_count(job, item) < use_count(job, route->stations[0].item))
            return false;
    return true;
}

/* The choice rests on the matrix alone, so no strategy may turn it down for want of memory. */
static bool choose_cutter(Cutter *cutter, Job *job)
{
    const Route *const route = route_of(job);
    const Strategy *const strategies[] = {sweep_for(job->search), bitsets_for(job->search),
                                          &cover_arrays};
    for (size_t i = route && should_follow(job, route) ? 0 : 1; job_running(job); i++) {
        cutter->strategy = strategies[i];
        cutter->walk = strategies[i]->create(job, SIZE_MAX);
        if (cutter->walk)
            return true;
    }
    return false;
}

static bool split(Cut *cut, Cutter *cutter, uint32_t twig)
{
    const Part part = cut_part(cut, twig);
    const uint32_t count = cutter->strategy->list_choices(cutter->walk, &part, cutter->options);
    cutter->walk->work += 4 * (1 + (uint64_t)part.taken_count + part.barred_count);
    if (count == SOLVED)
        return true;
    if (!RESERVE(&cutter->walk->job->search->memory, cut->twigs, cut->twig_capacity,
                 (size_t)cut->twig_count + count))
        return false;
    const uint32_t first = cut->twig_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t option = cutter->options[i];
        cut->twigs[cut->twig_count++] =
            (Twig){twig, first, option, true, hash_number(cut->twigs[twig].identity, option)};
    }
    cut->twigs[twig].is_part = false;
    cut->part_count += count - 1;
    return true;
}

bool cut_make(Cut *cut, Job *job, uint32_t parts_wanted)
{
    Search *const search = job->search;
    Memory *const memory = &search->memory;
    Cutter cutter;
    *cut = (Cut){.twig_count = 1, .part_count = 1};
    if (!choose_cutter(&cutter, job) || !RESERVE(memory, cut->twigs, cut->twig_capacity, 1) ||
        !ALLOCATE(memory, cut->taken, job->max_depth) ||
        !ALLOCATE(memory, cut->barred, job->matrix->option_count) ||
        !ALLOCATE(memory, cutter.options, job->matrix->option_count + 1))
        return false;
    cut->follows_route = cutter.strategy->rule == COVER_SWEEP;
    cut->twigs[0] = (Twig){.option = NO_OPTION, .is_part = true};
    /* Breadth first, so that the parts are all at about one depth. */
    for (uint32_t twig = 0; twig < cut->twig_count && cut->part_count < parts_wanted; twig++) {
        const uint64_t work = cutter.walk->work;
        if (work > (uint64_t)parts_wanted * MOST_WORK_PER_PART)
            break;
        if (!split(cut, &cutter, twig) || !search_work(search, cutter.walk->work - work))
            return false;
    }
    return true;
}
