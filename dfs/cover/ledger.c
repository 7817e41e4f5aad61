#include "dfs/cover/ledger.h"

#include <string.h>

enum { HEAVIEST = 1 << 20 };

static bool list_primaries(Ledger *ledger)
{
    const Matrix *const matrix = ledger->job->matrix;
    uint32_t count = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].item < matrix->primary_count)
                ledger->primaries[count++] = entries[i].item;
        ledger->first_primary[option + 1] = count;
        if (!search_work(ledger->job->search, 4 * (uint64_t)matrix->options[option].length))
            return false;
    }
    return true;
}

static void set_weight(Ledger *ledger, uint32_t item, uint32_t weight)
{
    ledger->standings[item].weight = weight;
    ledger->standings[item].inverse = UINT32_MAX / weight;
    tournament_touch(&ledger->urgency, item);
}

bool ledger_init(Ledger *ledger, const Job *job, bool by_slack)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    *ledger = (Ledger){.job = job, .by_slack = by_slack};
    if (!ALLOCATE(memory, ledger->first_primary, matrix->option_count + 1) ||
        !ALLOCATE(memory, ledger->primaries, job->first_use[matrix->primary_count]) ||
        !ALLOCATE(memory, ledger->standings, matrix->primary_count) ||
        !ALLOCATE(memory, ledger->forced, matrix->primary_count) ||
        !ALLOCATE(memory, ledger->sharers, matrix->item_count) ||
        !ALLOCATE(memory, ledger->hidden, matrix->option_count) ||
        !ALLOCATE(memory, ledger->trail, matrix->option_count) ||
        !tournament_init(&ledger->urgency, memory, matrix->primary_count))
        return false;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        set_weight(ledger, item, 1);
    return list_primaries(ledger);
}

static void note_shortage(Ledger *ledger, uint32_t item)
{
    if (ledger->standings[item].slack < 0)
        ledger->starved = item;
    else
        ledger->forced[ledger->forced_count++] = item;
}

static inline void change_slack(Ledger *ledger, uint32_t option, int32_t change)
{
    const uint32_t *const end = ledger->primaries + ledger->first_primary[option + 1];
    const uint32_t *item = ledger->primaries + ledger->first_primary[option];
    Standing *const standings = ledger->standings;
    ledger->work += 2 * (uint64_t)(end - item) + 4;
    for (; item < end; item++) {
        Standing *const standing = &standings[*item];
        standing->slack += change;
        if (change < 0 && UNLIKELY((standing->slack <= 0) & (standing->need > 0)))
            note_shortage(ledger, *item);
        tournament_touch(&ledger->urgency, *item);
    }
}

void ledger_hide(Ledger *ledger, uint32_t option)
{
    ledger->hidden[option] = true;
    ledger->trail[ledger->trail_length++] = option;
    change_slack(ledger, option, -1);
}

void ledger_rewind(Ledger *ledger, uint32_t trail_length)
{
    while (ledger->trail_length > trail_length) {
        const uint32_t option = ledger->trail[--ledger->trail_length];
        ledger->hidden[option] = false;
        change_slack(ledger, option, +1);
    }
    ledger->starved = NO_ITEM;
    ledger->forced_count = 0;
}

static void hide_rivals(Ledger *ledger, Entry entry)
{
    const Job *const job = ledger->job;
    const Use *const end = job->uses + job->first_use[entry.item + 1];
    ledger->work += use_count(job, entry.item);
    for (const Use *use = job->uses + job->first_use[entry.item]; use < end; use++) {
        if (ledger->hidden[use->option] || !colours_clash(entry.colour, use->colour))
            continue;
        ledger_hide(ledger, use->option);
        if (ledger->starved != NO_ITEM)
            return;
    }
}

void ledger_take(Ledger *ledger, uint32_t option)
{
    const Matrix *const matrix = ledger->job->matrix;
    const Entry *const entries = option_entries(matrix, option);
    /* Its items have an option fewer and need one fewer, so their slack stays as it is. */
    ledger->hidden[option] = true;
    ledger->trail[ledger->trail_length++] = option;
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t item = entries[i].item;
        bool shuts_out;
        if (item < matrix->primary_count) {
            ledger->standings[item].need--;
            shuts_out = --ledger->standings[item].room == 0;
            tournament_touch(&ledger->urgency, item);
        } else {
            shuts_out = ledger->sharers[item]++ == 0;
        }
        if (shuts_out && ledger->starved == NO_ITEM)
            hide_rivals(ledger, entries[i]);
    }
}

void ledger_reject(Ledger *ledger, uint32_t trail_length)
{
    const Matrix *const matrix = ledger->job->matrix;
    const uint32_t option = ledger->trail[trail_length];
    const Entry *const entries = option_entries(matrix, option);
    ledger_rewind(ledger, trail_length + 1);
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t item = entries[i].item;
        if (item < matrix->primary_count) {
            ledger->standings[item].need++;
            ledger->standings[item].room++;
        } else {
            ledger->sharers[item]--;
        }
    }
    ledger->work += 4 * (uint64_t)matrix->options[option].length;
    change_slack(ledger, option, -1);
}

static void reset(Ledger *ledger)
{
    const Job *const job = ledger->job;
    const Matrix *const matrix = job->matrix;
    memset(ledger->hidden, 0, matrix->option_count * sizeof *ledger->hidden);
    memset(ledger->sharers, 0, matrix->item_count * sizeof *ledger->sharers);
    ledger->trail_length = ledger->forced_count = 0;
    ledger->starved = NO_ITEM;
    for (uint32_t item = 0; item < matrix->primary_count; item++) {
        Standing *const standing = &ledger->standings[item];
        standing->need = (int32_t)least_uses(job, item);
        standing->room = most_uses(job, item);
        standing->slack = (int32_t)use_count(job, item) - standing->need;
        if (standing->slack < 0)
            ledger->starved = item;
        tournament_touch(&ledger->urgency, item);
    }
    ledger->work += 4 * (uint64_t)matrix->item_count + matrix->option_count / 16;
}

void ledger_move_to(Ledger *ledger, const Part *part)
{
    reset(ledger);
    for (uint32_t i = 0; i < part->barred_count; i++)
        ledger_hide(ledger, part->barred[i]);
    for (uint32_t i = 0; i < part->taken_count; i++)
        ledger_take(ledger, part->taken[i]);
}

/* Slack divided by weight, in fixed point. A forced move scores 0 whatever its weight. */
static uint64_t score_of(const Ledger *ledger, const Standing *standing)
{
    return ledger->by_slack ? (uint64_t)standing->slack * standing->inverse : 0;
}

uint32_t ledger_most_urgent(Ledger *ledger)
{
    for (; ledger->by_slack && ledger->forced_count > 0; ledger->forced_count--)
        if (ledger->standings[ledger->forced[ledger->forced_count - 1]].need > 0)
            return ledger->forced[ledger->forced_count - 1];
    while (ledger->urgency.stale_count > 0) {
        const Heat heat = tournament_next_heat(&ledger->urgency);
        Winner winner = NO_WINNER;
        for (uint32_t item = heat.first; item < heat.end; item++) {
            const Standing *const standing = &ledger->standings[item];
            if (standing->need > 0 && score_of(ledger, standing) < winner.score)
                winner = (Winner){score_of(ledger, standing), item};
        }
        tournament_record(&ledger->urgency, heat, winner);
        ledger->work += 3 * HEAT_SIZE;
    }
    return tournament_winner(&ledger->urgency);
}

void ledger_blame(Ledger *ledger, uint32_t item)
{
    set_weight(ledger, item, ledger->standings[item].weight + 1);
    if (ledger->standings[item].weight < HEAVIEST)
        return;
    for (uint32_t other = 0; other < ledger->job->matrix->primary_count; other++)
        set_weight(ledger, other, (ledger->standings[other].weight + 1) / 2);
}
