/* The strategy for least costs: branch and bound, with the LP of relaxation.h at every node. Its
 * nodes cost thousands of times what the other strategies' do, and there are far fewer. An LP with
 * no solution refutes a node whatever the goal, as it does the pigeonhole problem at the root.
 *
 * Its branches are questions (branching.h), not options, so it keeps its own path. A trace shows
 * its nodes side by side. */
#include <math.h>

#include "dfs/cover/linear/branching.h"
#include "dfs/cover/linear/cost_bound.h"
#include "dfs/cover/strategy.h"

/* A node on the path. */
typedef struct LpLevel {
    Question question;
    uint32_t tried;        /* of its two answers */
    uint32_t trail_length; /* before either */
    int64_t bound;         /* on its solutions' costs, in the relaxation's cost unit */
    double rough_bound;    /* the LP's own */
    uint32_t *basis;       /* for the second answer to start from; NULL if memory is short */
} LpLevel;

typedef struct BranchAndBound {
    Walk walk;
    Relaxation *relaxation;
    ArrayState state;
    LpLevel *levels; /* each rules out an option, or takes one */
    uint32_t depth;
    bool is_solving;     /* the LP of the node below the last level */
    uint64_t give_up_at; /* the work at which that is taken to have lost its way */
    double most_needed;  /* no cheapest solution needs more options, in fractions or whole */
    Branching branching;
} BranchAndBound;

static Walk *create(Job *job)
{
    Memory *const memory = &job->search->memory;
    BranchAndBound *self;
    if ((!job->bound && job->has_solution) || !relaxation_of(job) ||
        !(self = walk_new(job, sizeof *self)) || !arrays_init(&self->state, job, true) ||
        !ALLOCATE(memory, self->levels, job->matrix->option_count + 1) ||
        !branching_init(&self->branching, job->relaxation))
        return NULL;
    self->relaxation = job->relaxation;
    for (uint32_t item = 0; item < job->matrix->item_count; item++)
        self->most_needed += fmax(least_uses(job, item), 1);
    return &self->walk;
}

/* ---- Bounds ---- */

/* The most that a solution may cost and still be wanted, in the relaxation's cost unit. */
static int64_t most_wanted(const BranchAndBound *self)
{
    const Job *const job = self->walk.job;
    if (!job->bound || job->bound->cutoff == UINT64_MAX || !rule_on(job->search, COVER_COST_BOUND))
        return INT64_MAX;
    return ((int64_t)job->bound->cutoff - 1 - self->relaxation->offset) *
           self->relaxation->cost_unit;
}

/* A little above that, so that the noise in the LP's costs does not stop it too soon. */
static double lp_cutoff(const BranchAndBound *self)
{
    const Relaxation *const relaxation = self->relaxation;
    const double most = (double)most_wanted(self) / (double)relaxation->cost_unit;
    return most + 1e-3 * relaxation->scale * (1 + self->most_needed / 32);
}

/* Gives the LP the options that the state has taken and hidden. */
static void restate_lp(BranchAndBound *self)
{
    const ArrayState *const state = &self->state;
    Simplex *const lp = &self->relaxation->lp;
    for (uint32_t option = 0; option < state->job->matrix->option_count; option++) {
        simplex_column(lp, option)->low = 0;
        simplex_column(lp, option)->high = !state->hidden[option];
    }
    for (uint32_t i = 0; i < state->taken_count; i++) {
        LpVariable *const column = simplex_column(lp, state->trail[state->taken_at[i]]);
        column->low = column->high = 1;
    }
    simplex_start(lp);
    self->relaxation->status = LP_UNFINISHED;
}

/* Reduced-cost fixing: hides the options that would lift the bound past what is wanted. */
static void hide_unaffordable(BranchAndBound *self, int64_t gap)
{
    const Simplex *const lp = &self->relaxation->lp;
    for (const Mover *mover = lp->movers.at; mover < lp->movers.at + lp->movers.count; mover++)
        if (mover->variable >= lp->rows &&
            self->relaxation->reduced_cost[mover->variable - lp->rows] > gap)
            arrays_hide(&self->state, mover->variable - lp->rows);
}

/* Checks the LP's prices in integers. False if they refute the node. */
static bool bound_node(BranchAndBound *self, LpLevel *level)
{
    Relaxation *const relaxation = self->relaxation;
    relaxation_round(relaxation, 0x1p32);
    const int64_t bound = relaxation_bound(relaxation), most = most_wanted(self);
    if (relaxation->status == LP_INFEASIBLE)
        return bound <= 0;
    if (bound > 0 && bound <= most && most != INT64_MAX)
        hide_unaffordable(self, most - bound);
    level->bound = bound;
    return bound <= most && self->state.failed_item == NO_ITEM;
}

/* ---- Solutions ---- */

static void report_solution(BranchAndBound *self)
{
    Walk *const walk = &self->walk;
    const ArrayState *const state = &self->state;
    if (!search_enter(walk->job->search, false))
        return;
    for (uint32_t i = 0; i < state->taken_count; i++) {
        walk->path[i] = state->trail[state->taken_at[i]];
        if (tracing(walk->job->search))
            walk_trace_option(walk, walk->path[i]);
    }
    tally_solution(&walk->tally, walk->path, state->taken_count);
    search_leave(walk->job->search);
}

/* Where the LP has no fractions it is a solution, unless colours clash. */
static void try_rounding(BranchAndBound *self)
{
    ArrayState *const state = &self->state;
    const uint32_t trail_length = state->trail_length;
    for (uint32_t option = 0; option < state->job->matrix->option_count; option++)
        if (!state->hidden[option] && state->failed_item == NO_ITEM &&
            simplex_amount(&self->relaxation->lp, option) > 0.5)
            arrays_take(state, option);
    if (state->failed_item == NO_ITEM && arrays_select_item(state) == NO_ITEM)
        report_solution(self);
    arrays_undo(state, trail_length);
}

/* ---- The tree ---- */

/* For a node whose LP names no question: the live option of which it has most. False if none is. */
static bool ask_of_any_option(const BranchAndBound *self, Question *question)
{
    *question = (Question){.other = NO_ITEM, .amount = -INFINITY};
    bool found = false;
    for (uint32_t option = 0; option < self->walk.job->matrix->option_count; option++) {
        const double amount = simplex_amount(&self->relaxation->lp, option);
        if (!self->state.hidden[option] && (!found || amount > question->amount)) {
            *question = (Question){option, NO_ITEM, amount};
            found = true;
        }
    }
    return found;
}

/* The LP has been solved as far as it will be. Adds a level, unless the node is done with. */
static void branch(BranchAndBound *self)
{
    Search *const search = self->walk.job->search;
    const Simplex *const lp = &self->relaxation->lp;
    LpLevel *const level = &self->levels[self->depth];
    self->is_solving = false;
    if (self->depth > 0 && self->relaxation->status != LP_INFEASIBLE)
        record_rise(&self->branching, level[-1].question, level[-1].tried == 1,
                    lp->bound - level[-1].rough_bound);
    if (!level->basis)
        level->basis = memory_try_alloc(&search->memory, lp->rows, sizeof *lp->basis);
    *level = (LpLevel){.bound = NO_BOUND, .rough_bound = lp->bound, .basis = level->basis};
    if (self->state.failed_item != NO_ITEM || !bound_node(self, level)) {
        SAY(search, "not even fractions of options make a solution that is wanted");
        rule_fired(search, COVER_LP_BOUND);
        return;
    }
    if (self->walk.job->task->goal != GOAL_BEST) {
        self->depth++; /* the root stands, and is left to the other strategies */
        return;
    }
    if (level->basis)
        memcpy(level->basis, lp->basis, lp->rows * sizeof *lp->basis);
    level->trail_length = self->state.trail_length;
    if (!choose_question(&self->branching, &level->question) ||
        !question_divides(&self->state, level->question)) {
        try_rounding(self);
        if (!ask_of_any_option(self, &level->question))
            return;
    }
    self->depth++;
}

/* Enters the level's next child. */
static void descend(BranchAndBound *self, LpLevel *level)
{
    enum { MOST_PASSES = 1000 };
    Search *const search = self->walk.job->search;
    ArrayState *const state = &self->state;
    Simplex *const lp = &self->relaxation->lp;
    if (!search_enter(search, true))
        return;
    const bool yes = level->tried++ == 0;
    SAY(search, level->question.other == NO_ITEM ? "%s an option" : "%s two items in one option",
        yes ? "try with" : "try without");
    trace_undecided(search);
    search_leave(search);
    arrays_undo(state, level->trail_length);
    assume_answer(state, level->question, yes);
    const uint32_t item = arrays_follow_forced(state);
    if (state->failed_item != NO_ITEM)
        return;
    if (item == NO_ITEM)
        report_solution(self);
    if (item == NO_ITEM && !search_wants_several(search))
        return;
    if (!yes && level->basis)
        simplex_restore(lp, level->basis);
    restate_lp(self);
    self->is_solving = true;
    self->give_up_at = self->walk.work + MOST_PASSES * (lp->work + (uint64_t)lp->rows * lp->rows);
}

/* The root's LP may be solved already, or have been for an earlier search. */
static void begin(BranchAndBound *self)
{
    self->walk.cubes_begun = self->walk.batch.count;
    arrays_assume(&self->state, (Assumptions){0});
    if (self->levels->basis)
        simplex_restore(&self->relaxation->lp, self->levels->basis);
    restate_lp(self);
    self->depth = 0;
    self->is_solving = true;
    self->give_up_at = UINT64_MAX;
}

/* The inverse is most of its memory. */
static WalkOutcome give_up(BranchAndBound *self)
{
    Job *const job = self->walk.job;
    memory_free(&job->search->memory, self->relaxation->lp.inverse.table);
    job->relaxation = NULL;
    return WALK_GAVE_UP;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    BranchAndBound *const self = (BranchAndBound *)walk;
    Relaxation *const relaxation = self->relaxation;
    if (!walk->job->bound && walk->job->has_solution)
        return give_up(self);
    if (walk->cubes_begun == 0)
        begin(self);
    while (walk->work < until && search_running(walk->job->search)) {
        LpLevel *const last = &self->levels[self->depth - (self->depth > 0)];
        if (self->is_solving) {
            walk->work += relaxation_solve(relaxation, lp_cutoff(self), until - walk->work);
            if (walk->work < until || walk->work > self->give_up_at)
                branch(self);
        } else if (self->depth == 0) {
            return WALK_FINISHED;
        } else if (walk->job->task->goal != GOAL_BEST) {
            return give_up(self);
        } else if (last->tried == 2 || last->bound > most_wanted(self)) {
            self->depth--;
        } else {
            descend(self, last);
        }
        walk->work += self->state.work + relaxation->lp.work;
        self->state.work = relaxation->lp.work = 0;
    }
    return WALK_PAUSED;
}

/* Its tree is too lopsided to be measured, so it guesses that it has done a small part. */
static Forecast forecast(const Walk *walk)
{
    enum { PART_DONE = 32 };
    const bool is_refuting = !walk->job->bound && ((const BranchAndBound *)walk)->depth == 0;
    return (Forecast){PART_DONE * (double)walk->work, .is_guess = true, .is_brief = is_refuting};
}

/* Where costs are to be least, the root is solved already, and a few more nodes often settle the
 * matter. That is worth trying first if the options are many for their items, since the other
 * strategies would be slow to set up. Otherwise it waits until the search has proved long. */
static Terms terms(const Job *job)
{
    enum { MANY_OPTIONS_EACH = 64 };
    const double items = job->matrix->item_count;
    if (!job->bound)
        return refuter_terms(job);
    Terms terms = usual_terms(job);
    terms.may_take_lead = false;
    terms.share = 1.0 / 12;
    terms.trial = (double)job->work / 2 + 1;
    if (job->matrix->option_count > MANY_OPTIONS_EACH * items) {
        terms.priority = PRIORITY_TOP;
        terms.head_start = 2 * (double)job->work;
    }
    return terms;
}

const Strategy cover_lp_bound = {COVER_LP_BOUND, terms, create, advance, forecast};
