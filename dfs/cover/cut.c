#include "dfs/cover/cut.h"

#include <string.h>

#include "core/random.h"
#include "dfs/cover/strategies.h"
#include "dfs/cover/wave.h"

/* A tree that hardly branches would otherwise be cut all the way down, by every worker, and one
 * that branches wildly into far too many parts. */
enum { MOST_WORK_PER_PART = 100000, MOST_TWIGS_PER_PART = 256, MOST_OVERSHOOT = 64 };

Portion whole_tree(void)
{
    static const Cut uncut = {.follows_route = true};
    static const Tip root = {0};
    return (Portion){&uncut, &root, 1};
}

Part cut_part(const Cut *cut, uint32_t twig)
{
    Part part = {cut->taken, cut->barred, 0, 0};
    for (; twig > 0; twig = cut->twigs[twig].parent)
        if (cut->twigs[twig].barred)
            cut->barred[part.barred_count++] = cut->twigs[twig].option;
        else
            cut->taken[part.taken_count++] = cut->twigs[twig].option;
    return part;
}

static bool make_room(Cut *cut, Memory *memory, size_t twigs, size_t tips)
{
    return RESERVE(memory, cut->twigs, cut->twig_capacity, cut->twig_count + twigs) &&
           RESERVE(memory, cut->tips, cut->tip_capacity, cut->tip_count + tips);
}

static Tip grow(Cut *cut, Tip from, uint32_t option, bool barred)
{
    cut->twigs[cut->twig_count] = (Twig){from.twig, option & INT32_MAX, barred};
    return (Tip){cut->twig_count++, 0, scramble(from.identity + 2 * (uint64_t)option + barred + 1)};
}

static bool worth_cutting(const Cut *cut, uint32_t parts, uint32_t wanted, uint64_t work)
{
    return parts > 0 && parts < wanted && work < (uint64_t)wanted * MOST_WORK_PER_PART &&
           cut->twig_count < (uint64_t)wanted * MOST_TWIGS_PER_PART;
}

static void drop_tips(Cut *cut, uint32_t first, uint32_t end)
{
    memmove(cut->tips + first, cut->tips + end, (cut->tip_count - end) * sizeof *cut->tips);
    cut->tip_count -= end - first;
}

/* ---- Along the route ---- */

enum { CUT_WAVE = 64 };

typedef struct Cutter {
    Job *job;
    uint64_t *children;
    Origin *origins;
    uint64_t work;
} Cutter;

/* Adds the tips that those from `first` on lead to at the next station. */
static bool cross_wave(Cut *cut, Cutter *cutter, uint32_t first, uint32_t count)
{
    Job *const job = cutter->job;
    const Station *const station = &job->route->stations[cut->station];
    uint64_t frontiers[CUT_WAVE + FILTER_SPILL] = {0};
    for (uint32_t i = 0; i < count; i++)
        frontiers[i] = cut->tips[first + i].frontier;
    const Crossing crossing =
        wave_cross(job->waves, cut->station, frontiers, count, cutter->children, cutter->origins);
    if (!make_room(cut, &job->search->memory, crossing.count, crossing.count))
        return false;
    for (uint32_t i = 0; i < crossing.count; i++) {
        const Origin origin = cutter->origins[i];
        Tip tip = cut->tips[first + origin.parent];
        if (origin.place != PASSED)
            tip = grow(cut, tip, job->route->option_at[origin.place], false);
        else if (station->counted && station->count > 0)
            tip = grow(cut, tip, job->route->option_at[station->first], true);
        tip.frontier = cutter->children[i];
        cut->tips[cut->tip_count++] = tip;
    }
    cutter->work += 4 * crossing.work;
    return search_work(job->search, 4 * crossing.work);
}

static bool cut_along_route(Cut *cut, Job *job, uint32_t wanted)
{
    const Route *const route = job->route;
    const uint64_t most = (uint64_t)wanted * MOST_OVERSHOOT + job->matrix->option_count;
    const size_t room = wave_most_room(route, CUT_WAVE);
    Cutter cutter = {.job = job};
    if (!ALLOCATE(&job->search->memory, cutter.children, room) ||
        !ALLOCATE(&job->search->memory, cutter.origins, room))
        return false;
    cut->follows_route = true;
    while (cut->station < route->length &&
           worth_cutting(cut, cut->tip_count, wanted, cutter.work)) {
        const uint32_t count = cut->tip_count;
        const uint32_t size = wave_size(&route->stations[cut->station], CUT_WAVE);
        for (uint32_t first = 0; first < count; first += size) {
            if (!cross_wave(cut, &cutter, first, count - first < size ? count - first : size))
                return false;
            if (cut->tip_count - count > most) {
                cut->tip_count = count;
                return true;
            }
        }
        drop_tips(cut, 0, count);
        cut->station++;
    }
    return true;
}

/* ---- Where the options are fewest ---- */

/* Adds a tip for each option, which takes it and bars those before it. */
static void branch(Cut *cut, Tip tip, const uint32_t *options, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            tip = grow(cut, tip, options[i - 1], true);
        cut->tips[cut->tip_count++] =
            options[i] == NO_OPTION ? tip : grow(cut, tip, options[i], false);
    }
}

/* Breadth first, so that the parts are all at about one depth. */
static bool cut_by_choices(Cut *cut, Job *job, uint32_t wanted)
{
    Memory *const memory = &job->search->memory;
    const Strategy *strategy = bitsets_for(job->search);
    Walk *walk = strategy->create(job, SIZE_MAX);
    if (!walk && job_running(job))
        walk = (strategy = &cover_arrays)->create(job, SIZE_MAX);
    uint32_t *options;
    if (!walk || !ALLOCATE(memory, options, job->matrix->option_count + 1))
        return false;
    uint32_t solved = 0; /* tips that cannot be cut gather at the front */
    uint32_t next = 0;
    while (next < cut->tip_count &&
           worth_cutting(cut, solved + cut->tip_count - next, wanted, walk->work)) {
        const Tip tip = cut->tips[next++];
        const Part part = cut_part(cut, tip.twig);
        const uint64_t before = walk->work;
        const uint32_t count = strategy->list_choices(walk, &part, options);
        walk->work += 4 * (1 + (uint64_t)part.taken_count + part.barred_count);
        if (count == SOLVED)
            cut->tips[solved++] = tip;
        else if (make_room(cut, memory, 2 * (size_t)count, count))
            branch(cut, tip, options, count);
        if (!search_work(job->search, walk->work - before) || !job_running(job))
            return false;
    }
    drop_tips(cut, solved, next);
    return true;
}

/* Neighbouring parts are alike, so in their first order a run of them would be no fair sample. */
static void shuffle_tips(Cut *cut)
{
    Random random = {0};
    for (uint32_t count = cut->tip_count; count > 1; count--) {
        Tip *const chosen = &cut->tips[random_below(&random, count)];
        const Tip last = cut->tips[count - 1];
        cut->tips[count - 1] = *chosen;
        *chosen = last;
    }
}

/* The way to cut rests on the matrix alone, so none may be turned down for want of memory. */
bool cut_make(Cut *cut, Job *job, uint32_t parts_wanted)
{
    Memory *const memory = &job->search->memory;
    *cut = (Cut){0};
    if (!make_room(cut, memory, 1, 1) || !ALLOCATE(memory, cut->taken, job->max_depth) ||
        !ALLOCATE(memory, cut->barred, job->matrix->option_count))
        return false;
    cut->twig_count = cut->tip_count = 1;
    cut->tips[0] = (Tip){0};
    const bool made = waves_of(job, SIZE_MAX)
                          ? cut_along_route(cut, job, parts_wanted)
                          : job_running(job) && cut_by_choices(cut, job, parts_wanted);
    shuffle_tips(cut);
    return made;
}
