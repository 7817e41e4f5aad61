/* The strategy for counts on sparse matrices of any width: component caching, as in the model
 * counters Cachet and sharpSAT.
 *
 * After each branch, what is left may fall into components that share no item. They cannot affect
 * each other, so each is counted alone and the counts are multiplied. The same component comes up
 * under many branches, so its count is kept in a cache.
 *
 * For example, count the domino tilings of 2 rows of 5, by branching on the top middle cell. An
 * upright domino there leaves two squares of 2 by 2, with 2 tilings each: 2 x 2. One that lies to
 * the left forces two more, and leaves the right square, whose 2 is in the cache. So does one to
 * the right, with the left square: 4 + 2 + 2 = 8.
 *
 * In reading order:
 *
 *   graph.h, residual.h    the matrix, and what is left of it at a node
 *   root.h, order.c        done once, at the root: drops options, and orders the items
 *   components.h, cache.h  done at each node */
#include <math.h>

#include "dfs/cover/decomposition/components.h"
#include "dfs/cover/decomposition/root.h"
#include "dfs/cover/strategy.h"

/* A component that is being counted. The first frame is the whole matrix, and its branches are the
 * cubes. */
typedef struct ComponentFrame {
    Component component;
    uint32_t item;   /* to branch on */
    uint32_t cursor; /* the bit after the last option tried, or the row of the last colour */
    uint32_t choices, tried;
    ResidualMark mark;      /* before any branch */
    uint32_t waiting_below; /* the waiting components that belong to earlier frames */
    bool to_be_cached;
    Subtotal sum;     /* over the branches that are finished */
    Subtotal product; /* over the finished components of the open branch */
} ComponentFrame;

typedef enum Readiness { PROBING, COUNTING, REFUTED } Readiness;

enum { SIZE_CLASSES = 32, TRIES_PER_SUCCESS = 256, WORK_PER_STEP = 20, WORK_PER_LOOK_UP = 40 };

typedef struct Decomposition {
    Walk walk;
    Readiness readiness;
    Graph graph;
    SparseResidual residual;
    RootProbing probing;
    uint32_t *priority; /* by item */
    Components components;
    Cache cache;
    ComponentFrame *frames, *top;
    uint64_t branches; /* tried, on these cubes */

    /* By the logarithm of a component's size, since small ones recur and split more often. */
    Payoff splitting[SIZE_CLASSES], caching[SIZE_CLASSES];
} Decomposition;

static Walk *create(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    /* Each branch takes an option, or leaves an item with no more part in the problem. */
    const size_t most_frames = (size_t)job->max_depth + matrix->item_count + 1;
    Decomposition *self;
    if (job->task->goal != GOAL_COUNT || !(self = walk_new(job, sizeof *self)) ||
        !graph_init(&self->graph, job) || !residual_init(&self->residual, &self->graph) ||
        !components_init(&self->components, &self->residual) ||
        !ALLOCATE(memory, self->probing.dropped, self->graph.words) ||
        !ALLOCATE(memory, self->priority, matrix->item_count) ||
        !ALLOCATE(memory, self->frames, most_frames))
        return NULL;
    self->cache.memory = memory;
    residual_reset(&self->residual, self->probing.dropped);
    self->readiness = residual_propagate(&self->residual) ? PROBING : REFUTED;
    return &self->walk;
}

static Payoff *payoff_for(Payoff *by_size, Component component)
{
    return &by_size[__builtin_clz((component.end - component.begin) | 1)];
}

/* The debt is in tries. Each chance that is passed up repays a little, so a few are still taken. */
static bool is_worth_a_try(Payoff *payoff)
{
    enum { MOST_IN_VAIN = 2048 };
    const bool allowed = payoff_allows(payoff, MOST_IN_VAIN);
    if (allowed)
        payoff_spend(payoff, 1);
    else
        payoff_repay(payoff, 1.0 / 16);
    return allowed;
}

/* ---- Branches ---- */

/* A secondary item branches on its colours. A primary one branches on the first of its options that
 * a solution takes, and last, if it is satisfied already, on taking none. */
static uint32_t count_choices(const Decomposition *self, uint32_t item)
{
    const SparseResidual *const residual = &self->residual;
    if (item < self->walk.job->matrix->primary_count)
        return count_live(residual, item, UINT32_MAX) + 1 - need_of(residual, item);
    uint32_t colours = 0;
    for (uint32_t row = item; (row = self->graph.next_colour[row]);)
        colours += count_live(residual, row, 1);
    return colours;
}

static void decide_next_branch(Decomposition *self, ComponentFrame *frame)
{
    SparseResidual *const residual = &self->residual;
    if (frame->item >= self->walk.job->matrix->primary_count) {
        do
            frame->cursor = self->graph.next_colour[frame->cursor ? frame->cursor : frame->item];
        while (count_live(residual, frame->cursor, 1) == 0);
        residual_set_colour(residual, frame->cursor);
        return;
    }
    const uint32_t bit = next_live(residual, frame->item, frame->cursor);
    frame->cursor = bit + 1;
    if (bit == NO_BIT || residual->room[frame->item] > 1)
        residual_exclude_before(residual, frame->item, bit);
    if (bit != NO_BIT)
        residual_take(residual, bit);
}

/* False if the cube has an option that probing dropped. */
static bool assume_next_cube(Decomposition *self)
{
    const CubeBatch batch = self->walk.batch;
    const Assumptions assumed = assumptions_of(batch.split, batch.cubes[self->top->tried].decision);
    residual_reset(&self->residual, self->probing.dropped);
    for (uint32_t i = 0; i < assumed.excluded_count; i++)
        residual_exclude(&self->residual, self->graph.bit_of_option[assumed.excluded[i]]);
    for (uint32_t i = 0; i < assumed.taken_count; i++) {
        const uint32_t bit = self->graph.bit_of_option[assumed.taken[i]];
        if (!is_live(&self->residual, bit))
            return false;
        residual_take(&self->residual, bit);
    }
    return true;
}

/* A trace shows the nodes side by side, since components are not one path. */
static void open_branch(Decomposition *self, ComponentFrame *frame)
{
    Search *const search = self->walk.job->search;
    if (!search_enter(search, frame->choices > 1))
        return;
    SAY(search, "count one branch of a component");
    trace_undecided(search);
    search_leave(search);
    bool viable = true;
    if (frame == self->frames)
        viable = assume_next_cube(self);
    else
        decide_next_branch(self, frame);
    viable = viable && residual_propagate(&self->residual);
    frame->tried++;
    self->branches++;
    result_set_leaf(&frame->product, &search->memory, viable);
    if (!viable)
        return;
    Payoff *const payoff = payoff_for(self->splitting, frame->component);
    const bool split = rule_on(search, COVER_COMPONENTS) && is_worth_a_try(payoff);
    if (components_push(&self->components, frame->component, split) > 1) {
        rule_fired(search, COVER_COMPONENTS);
        payoff_repay(payoff, TRIES_PER_SUCCESS);
    }
}

static void close_branch(Decomposition *self, ComponentFrame *frame)
{
    result_add(&frame->sum, self->cache.memory, &frame->product);
    result_clear(&frame->product);
    self->components.waiting_count = frame->waiting_below;
    residual_undo(&self->residual, frame->mark);
}

/* ---- Components ---- */

static void begin_frame(Decomposition *self, ComponentFrame *frame, Component component,
                        uint32_t choices)
{
    frame->component = component;
    frame->choices = choices;
    frame->cursor = frame->tried = 0;
    frame->mark = self->residual.now;
    frame->waiting_below = self->components.waiting_count;
    result_clear(&frame->sum);
    result_clear(&frame->product);
    self->top = frame;
}

static uint32_t select_item(const Decomposition *self, Component component)
{
    const uint32_t *const items = self->components.items;
    uint64_t best = 0;
    for (uint32_t i = component.begin; i < component.end; i++) {
        const uint64_t score = (uint64_t)self->priority[items[i]] << 32 | items[i];
        best = score > best ? score : best;
    }
    assert(best >> 32 > 0); /* a live option has an open primary item */
    return (uint32_t)best;
}

static void open_component(Decomposition *self, Component component)
{
    Search *const search = self->walk.job->search;
    Payoff *const payoff = payoff_for(self->caching, component);
    const bool cached = rule_on(search, COVER_CACHE) && is_worth_a_try(payoff);
    Subtotal known;
    self->residual.work += cached ? WORK_PER_LOOK_UP : 0;
    if (cached && cache_find(&self->cache, components_key(&self->components, component), &known)) {
        rule_fired(search, COVER_CACHE);
        payoff_repay(payoff, TRIES_PER_SUCCESS);
        result_multiply(&self->top->product, &search->memory, &known);
        return;
    }
    const uint32_t item = select_item(self, component);
    begin_frame(self, self->top + 1, component, count_choices(self, item));
    self->top->item = item;
    self->top->to_be_cached = cached;
    if (tracing(search))
        walk_trace_item(&self->walk, item, self->top->choices);
}

static void close_component(Decomposition *self)
{
    const ComponentFrame *const frame = self->top--;
    if (frame->to_be_cached) {
        cache_store(&self->cache, components_key(&self->components, frame->component), &frame->sum);
        self->residual.work += WORK_PER_LOOK_UP;
    }
    result_multiply(&self->top->product, self->cache.memory, &frame->sum);
}

/* ---- The search ---- */

/* False when the cubes have been counted. */
static bool count_a_step(Decomposition *self)
{
    ComponentFrame *const frame = self->top;
    Components *const components = &self->components;
    if (components->waiting_count > frame->waiting_below && frame->product.solutions.length > 0) {
        open_component(self, components->waiting[--components->waiting_count]);
        return true;
    }
    close_branch(self, frame);
    if (frame->tried < frame->choices)
        open_branch(self, frame);
    else if (frame > self->frames)
        close_component(self);
    else
        return false;
    return true;
}

static void prepare_a_step(Decomposition *self)
{
    if (probing_pays(&self->probing, self->walk.job)) {
        if (!probe_next(&self->probing, &self->residual))
            self->readiness = REFUTED;
    } else if (prioritise_items(&self->residual, self->priority)) {
        self->readiness = COUNTING;
        /* Otherwise the node would be a dead end: some primary item would lack an option. */
        const Matrix *const matrix = self->walk.job->matrix;
        for (uint32_t item = 0; item < matrix->item_count; item++)
            self->components.never_idle[item] = item < matrix->primary_count
                                                    ? self->residual.leeway[item] == 0
                                                    : self->priority[item] > 0;
    }
}

/* What was dropped or cached for earlier cubes holds for these too. */
static void begin_cubes(Decomposition *self)
{
    Walk *const walk = &self->walk;
    walk->cubes_begun = walk->batch.count;
    self->branches = self->components.waiting_count = 0;
    begin_frame(self, self->frames, (Component){0, walk->job->matrix->item_count},
                walk->batch.count);
    self->top->mark = (ResidualMark){0};
}

static void report_total(Decomposition *self)
{
    Memory *const memory = self->cache.memory;
    const Count total = self->frames->sum.solutions;
    uint64_t *words;
    if (!search_running(self->walk.job->search) || !ALLOCATE(memory, words, total.length + 1))
        return;
    for (size_t i = 0; i < total.length; i++)
        words[i * GMP_NUMB_BITS / 64] |= (uint64_t)total.limbs[i] << i * GMP_NUMB_BITS % 64;
    tally_add(&self->walk.tally, words, total.length + 1);
    memory_free(memory, words);
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    Decomposition *const self = (Decomposition *)walk;
    Search *const search = walk->job->search;
    if (walk->cubes_begun == 0)
        begin_cubes(self);
    while (walk->work < until && search_running(search)) {
        if (self->readiness == REFUTED)
            return WALK_FINISHED;
        if (self->readiness == PROBING) {
            prepare_a_step(self);
        } else if (!count_a_step(self)) {
            report_total(self);
            return WALK_FINISHED;
        }
        walk->work += WORK_PER_STEP + self->residual.work * 3 / 2;
        self->residual.work = 0;
    }
    return WALK_PAUSED;
}

/* Take the untried branches to be like the tried ones, and the plain tree is so many times the part
 * of it that is done. The branches that were really tried are some root of that part, such as its
 * square root, and they are taken to stay so. Logarithms are whole, to be the same everywhere. */
static Forecast forecast(const Walk *walk)
{
    const Decomposition *const self = (const Decomposition *)walk;
    if (self->readiness != COUNTING || self->branches == 0)
        return NO_FORECAST;
    double done = 0;
    double whole = 1;
    for (const ComponentFrame *frame = self->top + 1; frame-- > self->frames;) {
        const uint32_t tried = frame->tried ? frame->tried : 1;
        done = capped_work(frame->sum.leaves + frame->product.leaves * fmax(done, 1));
        whole = capped_work(frame->sum.leaves + frame->product.leaves * whole);
        whole = fmax(whole, 1) * frame->choices / tried;
    }
    const double growth = whole / fmax(done, 1);
    const int real_bits = ilogb((double)self->branches) + 1;
    const int plain_bits = ilogb(fmax(done, 1)) + 1;
    const int growth_bits = ilogb(fmax(growth, 1));
    const int saved_bits = growth_bits - growth_bits * real_bits / plain_bits;
    const double times_over = ldexp(growth, saved_bits > 0 ? -saved_bits : 0);
    return (Forecast){.work = capped_work((double)walk->work * (times_over - 1))};
}

/* It makes its graph, probes and orders the items before it counts anything. */
static Terms terms(const Job *job)
{
    const double entries = job->matrix->entry_count;
    Terms terms = usual_terms(job);
    terms.outlay = 100 * entries;
    if (!wants_first_solutions(job)) {
        terms.outlay += TRIAL_WORK;
        terms.trial = 400 * entries + TRIAL_WORK;
    }
    return terms;
}

const Strategy cover_decomposition = {COVER_DECOMPOSITION, terms, create, advance, forecast};
