#include "dfs/cover/array_state.h"

#include <string.h>

enum { MAX_WEIGHT = 1 << 20 };

static bool list_primaries(ArrayState *state)
{
    const Matrix *const matrix = state->job->matrix;
    uint32_t count = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].item < matrix->primary_count)
                state->primaries[count++] = entries[i].item;
        state->first_primary[option + 1] = count;
        if (!search_work(state->job->search, 4 * (uint64_t)matrix->options[option].length))
            return false;
    }
    return true;
}

static void set_weight(ArrayState *state, uint32_t item, uint32_t weight)
{
    state->items[item].weight = weight;
    state->items[item].inverse = UINT32_MAX / weight;
    tournament_touch(&state->scores, item);
}

bool arrays_init(ArrayState *state, const Job *job, bool by_slack)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    *state = (ArrayState){.job = job, .by_slack = by_slack};
    if (!ALLOCATE(memory, state->first_primary, matrix->option_count + 1) ||
        !ALLOCATE(memory, state->primaries, job->first_use[matrix->primary_count]) ||
        !ALLOCATE(memory, state->items, matrix->primary_count) ||
        !ALLOCATE(memory, state->forced, matrix->primary_count) ||
        !ALLOCATE(memory, state->secondary_uses, matrix->item_count) ||
        !ALLOCATE(memory, state->hidden, matrix->option_count) ||
        !ALLOCATE(memory, state->trail, matrix->option_count) ||
        !ALLOCATE(memory, state->taken_at, job->max_depth) ||
        !tournament_init(&state->scores, memory, matrix->primary_count))
        return false;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        set_weight(state, item, 1);
    return list_primaries(state);
}

static void note_no_slack(ArrayState *state, uint32_t item)
{
    assert(state->items[item].slack < 0 || state->forced_count < state->job->matrix->primary_count);
    if (state->items[item].slack < 0)
        state->failed_item = item;
    else
        state->forced[state->forced_count++] = item;
}

static inline void change_slack(ArrayState *state, uint32_t option, int32_t change)
{
    const uint32_t *const end = state->primaries + state->first_primary[option + 1];
    const uint32_t *item = state->primaries + state->first_primary[option];
    ItemState *const items = state->items;
    state->work += 2 * (uint64_t)(end - item) + 4;
    for (; item < end; item++) {
        ItemState *const item_state = &items[*item];
        item_state->slack += change;
        if (change < 0 && UNLIKELY((item_state->slack <= 0) & (item_state->need > 0)))
            note_no_slack(state, *item);
        tournament_touch(&state->scores, *item);
    }
}

/* An option is on the trail at most once, so the trail needs a place for each and no more. */
static inline void push_on_trail(ArrayState *state, uint32_t option)
{
    assert(!state->hidden[option]);
    assert(state->trail_length < state->job->matrix->option_count);
    state->hidden[option] = true;
    state->trail[state->trail_length++] = option;
}

void arrays_hide(ArrayState *state, uint32_t option)
{
    push_on_trail(state, option);
    change_slack(state, option, -1);
}

/* Brings back the options hidden since the trail had this length, none of which may be taken. */
static void undo_to(ArrayState *state, uint32_t trail_length)
{
    while (state->trail_length > trail_length) {
        const uint32_t option = state->trail[--state->trail_length];
        state->hidden[option] = false;
        change_slack(state, option, +1);
    }
    state->failed_item = NO_ITEM;
    state->forced_count = 0;
}

static void hide_conflicting(ArrayState *state, Entry entry)
{
    const Job *const job = state->job;
    const Use *const end = job->uses + job->first_use[entry.item + 1];
    state->work += use_count(job, entry.item);
    for (const Use *use = job->uses + job->first_use[entry.item]; use < end; use++) {
        if (state->hidden[use->option] || !colours_clash(entry.colour, use->colour))
            continue;
        arrays_hide(state, use->option);
        if (state->failed_item != NO_ITEM)
            return;
    }
}

void arrays_take(ArrayState *state, uint32_t option)
{
    const Matrix *const matrix = state->job->matrix;
    const Entry *const entries = option_entries(matrix, option);
    /* Its items have an option fewer and need one fewer, so their slack stays as it is. */
    state->taken_at[state->taken_count++] = state->trail_length;
    push_on_trail(state, option);
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t item = entries[i].item;
        bool shuts_out;
        if (item < matrix->primary_count) {
            state->items[item].need--;
            shuts_out = --state->items[item].room == 0;
            tournament_touch(&state->scores, item);
        } else {
            shuts_out = state->secondary_uses[item]++ == 0;
        }
        if (shuts_out && state->failed_item == NO_ITEM)
            hide_conflicting(state, entries[i]);
    }
}

void arrays_reject(ArrayState *state)
{
    const uint32_t trail_length = state->taken_at[--state->taken_count];
    const Matrix *const matrix = state->job->matrix;
    const uint32_t option = state->trail[trail_length];
    const Entry *const entries = option_entries(matrix, option);
    undo_to(state, trail_length + 1);
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t item = entries[i].item;
        if (item < matrix->primary_count) {
            state->items[item].need++;
            state->items[item].room++;
        } else {
            state->secondary_uses[item]--;
        }
    }
    state->work += 4 * (uint64_t)matrix->options[option].length;
    change_slack(state, option, -1);
}

void arrays_undo(ArrayState *state, uint32_t trail_length)
{
    while (state->taken_count > 0 && state->taken_at[state->taken_count - 1] >= trail_length) {
        arrays_reject(state);
        state->forced_count = 0;
    }
    undo_to(state, trail_length);
}

void arrays_assume(ArrayState *state, Assumptions assumed)
{
    const Job *const job = state->job;
    const Matrix *const matrix = job->matrix;
    memset(state->hidden, 0, matrix->option_count * sizeof *state->hidden);
    memset(state->secondary_uses, 0, matrix->item_count * sizeof *state->secondary_uses);
    state->trail_length = state->taken_count = state->forced_count = 0;
    state->failed_item = NO_ITEM;
    for (uint32_t item = 0; item < matrix->primary_count; item++) {
        ItemState *const item_state = &state->items[item];
        item_state->need = (int32_t)least_uses(job, item);
        item_state->room = most_uses(job, item);
        item_state->slack = (int32_t)use_count(job, item) - item_state->need;
        if (item_state->slack < 0)
            state->failed_item = item;
        tournament_touch(&state->scores, item);
    }
    state->work += 4 * (uint64_t)matrix->item_count + matrix->option_count / 16;
    for (uint32_t i = 0; i < assumed.excluded_count; i++)
        arrays_hide(state, assumed.excluded[i]);
    for (uint32_t i = 0; i < assumed.taken_count; i++)
        arrays_take(state, assumed.taken[i]);
}

/* Slack divided by weight, in fixed point. A forced move scores 0 whatever its weight. */
static inline uint64_t score_of(const void *context, uint32_t item)
{
    const ArrayState *const state = context;
    const ItemState *const item_state = &state->items[item];
    if (item_state->need <= 0)
        return NO_SCORE;
    return state->by_slack ? (uint64_t)item_state->slack * item_state->inverse : 0;
}

uint32_t arrays_select_item(ArrayState *state)
{
    for (; state->by_slack && state->forced_count > 0; state->forced_count--)
        if (state->items[state->forced[state->forced_count - 1]].need > 0)
            return state->forced[state->forced_count - 1];
    state->work += (uint64_t)3 * GROUP_SIZE * state->scores.stale_count;
    return tournament_winner(&state->scores, score_of, state);
}

uint32_t arrays_follow_forced(ArrayState *state)
{
    const Job *const job = state->job;
    while (state->failed_item == NO_ITEM) {
        const uint32_t item = arrays_select_item(state);
        if (item == NO_ITEM || state->items[item].slack > 0)
            return item;
        const Use *use = job->uses + job->first_use[item];
        while (state->hidden[use->option])
            use++;
        arrays_take(state, use->option);
    }
    return NO_ITEM;
}

void arrays_bump_weight(ArrayState *state, uint32_t item)
{
    set_weight(state, item, state->items[item].weight + 1);
    if (state->items[item].weight < MAX_WEIGHT)
        return;
    for (uint32_t other = 0; other < state->job->matrix->primary_count; other++)
        set_weight(state, other, (state->items[other].weight + 1) / 2);
}
