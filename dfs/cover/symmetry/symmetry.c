#include "dfs/cover/symmetry/symmetry.h"

#include <math.h>
#include <string.h>

#include "core/memo.h"
#include "dfs/cover/split.h"
#include "dfs/cover/symmetry/labelling.h"
#include "dfs/payoff.h"

enum { MOST_CUBES = 1 << 16, MOST_DECISIONS = 1 << 19 };

typedef struct Merger {
    Split *split;
    SymmetryBudget budget;
    ArrayState state;
    Labelling labelling;
    Memo cube_of_hash;
    uint32_t *written[2];

    uint32_t next;   /* the cubes before this one have been replaced by their children */
    double unmerged; /* how many cubes there would be from `next` on, if none had been merged */
    uint32_t merges; /* so far */
    Payoff payoff;
} Merger;

/* Whether it has gone on for too long without a merge. */
static bool is_in_vain(const Merger *merger)
{
    return !payoff_allows(&merger->payoff, merger->budget.in_vain) ||
           !search_running(merger->state.job->search);
}

/* `gain` is how many times smaller the merges have made the search. Merging stops once it has cost
 * a fair part of that smaller search. The forecast may be far too high, so there is a second limit,
 * which starts small and rises by a fixed amount each time that the gain doubles. */
static bool is_paying(const Merger *merger)
{
    enum { SHARE = 4, WORK_PER_HALVING = 4 };
    const Split *const split = merger->split;
    if (merger->next == split->cube_count || split->cube_count >= MOST_CUBES ||
        split->decision_count >= MOST_DECISIONS || is_in_vain(merger))
        return false;
    const double work = (double)merger->state.work;
    const double gain = fmax(merger->unmerged / (split->cube_count - merger->next), 1);
    return work * SHARE * gain <= merger->budget.whole_search &&
           work <= merger->budget.in_vain * WORK_PER_HALVING * (1 + ilogb(gain));
}

/* False at a dead end. */
static bool assume(Merger *merger, Cube cube)
{
    const Job *const job = merger->state.job;
    arrays_assume(&merger->state, assumptions_of(merger->split, cube.decision));
    search_work(job->search, 16 * (uint64_t)job->matrix->entry_count);
    return merger->state.failed_item == NO_ITEM;
}

/* Whether a cube's subproblem is the one that has just been labelled. They are compared whole. */
static bool is_isomorphic(Merger *merger, Cube cube)
{
    const size_t length = labelling_write(&merger->labelling, merger->written[0]);
    assume(merger, cube);
    labelling_find(&merger->labelling);
    return labelling_write(&merger->labelling, merger->written[1]) == length &&
           memcmp(merger->written[0], merger->written[1], length * sizeof(uint32_t)) == 0;
}

/* False if the cube is a dead end, or has been merged into one that is waiting. Otherwise it is to
 * be the split's next. */
static bool is_new(Merger *merger, Cube cube)
{
    if (!assume(merger, cube)) {
        merger->unmerged -= 1 + (double)cube.twins;
        return false;
    }
    const uint64_t hash = labelling_find(&merger->labelling);
    const uint64_t *const known = memo_find(&merger->cube_of_hash, &hash);
    Cube *const twin = known && *known >= merger->next ? &merger->split->cubes[*known] : NULL;
    if (!twin || cube.twins >= UINT64_MAX - 1 - twin->twins || !is_isomorphic(merger, *twin)) {
        memo_store(&merger->cube_of_hash, &hash, &(uint64_t){merger->split->cube_count});
        return true;
    }
    twin->twins += 1 + cube.twins;
    rule_fired(merger->state.job->search, COVER_SYMMETRY);
    merger->merges++;
    payoff_repay(&merger->payoff, merger->budget.in_vain);
    return false;
}

/* Replaces the next cube by its children. While their item needs several options, those that they
 * exclude make them differ, so they are not compared. False if the cube needs nothing more, or the
 * search must stop. */
static bool branch(Merger *merger)
{
    Split *const split = merger->split;
    const Cube cube = split->cubes[merger->next];
    const uint32_t first = split->cube_count;
    bool compared = false;
    if (assume(merger, cube)) {
        const uint32_t item = arrays_select_item(&merger->state);
        if (item == NO_ITEM || !split_branch(split, cube, &merger->state, item))
            return false;
        compared = merger->state.items[item].need == 1;
    }
    const uint32_t end = split->cube_count;
    merger->unmerged += (1 + (double)cube.twins) * ((double)(end - first) - 1);
    merger->next++;
    split->cube_count = first;
    for (uint32_t i = first; i < end; i++) {
        const uint64_t before = merger->state.work;
        if (compared && !is_in_vain(merger) && !is_new(merger, split->cubes[i]))
            continue;
        split->cubes[split->cube_count++] = split->cubes[i];
        payoff_spend(&merger->payoff, (double)(merger->state.work - before));
    }
    return true;
}

static bool merger_init(Merger *merger, Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint64_t bytes =
        160 * ((uint64_t)matrix->entry_count + matrix->item_count) + (uint64_t)256 * MOST_CUBES;
    merger->cube_of_hash = memo_new(memory, 1, 1);
    return bytes <= memory_left(memory) / 2 && split_init(merger->split, job) &&
           job_index_colours(job) && arrays_init(&merger->state, job, true) &&
           labelling_init(&merger->labelling, &merger->state) &&
           ALLOCATE(memory, merger->written[0], labelling_most_numbers(&merger->labelling)) &&
           ALLOCATE(memory, merger->written[1], labelling_most_numbers(&merger->labelling));
}

bool symmetry_split(Split *split, Job *job, SymmetryBudget budget)
{
    Merger merger = {.split = split, .budget = budget, .unmerged = 1};
    if (!merger_init(&merger, job))
        return false;
    while (is_paying(&merger) && branch(&merger))
        continue;
    memo_clear(&merger.cube_of_hash);
    split_drop_cubes(split, 0, merger.next);
    return merger.merges > 0 && search_running(job->search);
}

/* The cubes of threads and shards must not depend on the rules, and a tally that has passed 2^64
 * cannot be counted again. */
static bool may_seek_symmetry(const Walk *walk)
{
    const Search *const search = walk->job->search;
    return !walk->job->symmetry_tried && walk->job->task->goal == GOAL_COUNT && !search->share &&
           rule_on(search, COVER_SYMMETRY) && !tally_is_alone(&walk->tally);
}

/* The count must have proved long, and this walk must have had a part in it. One that is far behind
 * another strategy is less likely to win even with symmetry, and so looks later. */
static void seek_symmetry_if_due(Walk *walk)
{
    enum { WAIT_PER_ENTRY = 400, LEAST_WAIT = 300000, OWN_PART = 16, LONG = 4, IN_VAIN_SHARE = 32 };
    Job *const job = walk->job;
    const uint64_t wait = LEAST_WAIT + (uint64_t)WAIT_PER_ENTRY * job->matrix->entry_count;
    if (job->work < wait || walk->work < wait / OWN_PART)
        return;
    const double ahead = walk_forecast(walk).work;
    if (ahead < LONG * (double)job->work)
        return;
    job->symmetry_tried = true;
    const SymmetryBudget budget = {ahead, fmin(ahead / IN_VAIN_SHARE, 2 * (double)wait)};
    Split *split;
    if (ALLOCATE(&job->search->memory, split, 1) && symmetry_split(split, job, budget))
        job->merged = split;
}

void use_symmetry(Walk *walk)
{
    if (may_seek_symmetry(walk))
        seek_symmetry_if_due(walk);
    const Split *const merged = walk->job->merged;
    if (merged && walk->batch.split != merged)
        walk_begin_again(walk, (CubeBatch){merged, merged->cubes, merged->cube_count});
}
