#include "dlx/linear/relaxations.h"

#include "dlx/linear/modular.h"

/* A turn is due whenever the search's work has grown by half. It may take LEAST_TURN steps, and one
 * more for each SHARE steps of that work. */
enum { SHARE = 12, LEAST_TURN = 1 << 16 };

static bool fits(const Residual *residual, uint32_t option)
{
    const Entry *const entries = option_entries(residual->matrix, option);
    for (uint32_t i = 0; i < residual->matrix->options[option].length; i++)
        if (entries[i].weight > residual->room[entries[i].item])
            return false;
    return true;
}

static void list_fitting_options(Relaxations *self)
{
    Residual *const dive = &self->dive;
    const uint32_t count = dive->live_count;
    dive->live_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t option = dive->live[i];
        if ((!self->taken[option] || dive->matrix->options[option].repeatable) &&
            fits(dive, option))
            dive->live[dive->live_count++] = option;
    }
    add_work(dive->progress, 4 * (uint64_t)count);
}

/* False with no memory to spare. */
static bool begin_dive(Relaxations *self, const Matrix *matrix, Progress *progress)
{
    Memory *const memory = &progress->search->memory;
    Residual *const dive = &self->dive;
    self->bound = lp_bound_new(matrix, progress, false);
    self->taken = memory_try_alloc(memory, matrix->option_count, sizeof *self->taken);
    *dive = (Residual){.matrix = matrix,
                       .progress = progress,
                       .room = memory_try_alloc(memory, matrix->item_count, sizeof *dive->room),
                       .live = memory_try_alloc(memory, matrix->option_count, sizeof *dive->live),
                       .costs.cutoff = NO_CUTOFF};
    if (!self->bound || !self->taken || !dive->room || !dive->live)
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        dive->room[item] = matrix->items[item].high;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        dive->live[dive->live_count++] = option;
    list_fitting_options(self);
    return true;
}

/* True if that completes a solution. */
static bool take_option(Relaxations *self, uint32_t option)
{
    const Matrix *const matrix = self->dive.matrix;
    const Entry *const entries = option_entries(matrix, option);
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        self->dive.room[entries[i].item] -= entries[i].weight;
    self->taken[option] = self->any_taken = true;
    list_fitting_options(self);
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        if (need_of(&self->dive, item) > 0)
            return false;
    return true;
}

/* Solves the linear relaxation, takes its most used option, and so on, never turning back. So only
 * a failure at the very start is a refutation. False once there is no more to do. */
static bool go_on_diving(Relaxations *self, uint64_t until)
{
    for (;;) {
        const LpAnswer answer = lp_bound_solve(self->bound, &self->dive, until);
        if (answer.least_cost == UINT64_MAX && !self->any_taken)
            self->finding = FOUND_REFUTATION;
        if (answer.favourite == NO_OPTION)
            return answer.least_cost == 0 && self->dive.progress->work >= until;
        if (!self->may_dive)
            return false;
        if (take_option(self, answer.favourite)) {
            self->finding = FOUND_SOLUTION;
            return false;
        }
    }
}

void relaxations_take_turn(Relaxations *self, const Matrix *matrix, Progress *progress)
{
    const uint64_t steps = LEAST_TURN + progress->work / SHARE;
    if ((self->rules & RULE_BIT(DLX_MODULAR)) && self->moduli_tried < MODULUS_COUNT &&
        modular_refutes(matrix, progress, &self->moduli_tried, progress->work + steps)) {
        self->finding = FOUND_REFUTATION;
        rule_fired(progress->search, DLX_MODULAR);
    } else if (self->rules & RULE_BIT(DLX_LP_BOUND)) {
        if ((!self->bound && !begin_dive(self, matrix, progress)) ||
            !go_on_diving(self, progress->work + steps))
            self->rules &= ~RULE_BIT(DLX_LP_BOUND);
        if (self->finding != FOUND_NOTHING)
            rule_fired(progress->search, DLX_LP_BOUND);
        else if (!(self->rules & RULE_BIT(DLX_LP_BOUND)))
            relaxations_free(self, &progress->search->memory);
    }
    self->due_at = self->finding == FOUND_NOTHING ? progress->work + progress->work / 2 : NEVER;
}

void relaxations_free(Relaxations *self, Memory *memory)
{
    lp_bound_free(self->bound, memory);
    memory_free(memory, self->taken);
    memory_free(memory, self->dive.room);
    memory_free(memory, self->dive.live);
    self->bound = NULL;
    self->taken = NULL;
    self->dive = (Residual){0};
}

void keep_only_solution(const Relaxations *self, Links *links)
{
    FOR_EACH_ACTIVE (item, links)
        FOR_EACH_NODE (node, links, item)
            if (!self->taken[links->options[node]])
                discard(links, node);
}
