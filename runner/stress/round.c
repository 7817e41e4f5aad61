#include "runner/stress/round.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/record/json.h"

void batch_write(const Settings *settings, const Batch *batch, Buffer *out)
{
    form_write(judge_form(settings->entry->problem, settings->judge), batch->instances,
               batch->count, out);
}

static const Result *program_result(const Record *record)
{
    return record_program_count(record) > 0 ? &record->results[record->result_count - 1] : NULL;
}

const char *outcome_judgement(const Outcome *outcome)
{
    const Result *const program = program_result(outcome->failure);
    return program && program->judgement && program->detail ? program->judgement : "";
}

bool outcome_is_slow(const Outcome *outcome)
{
    return outcome->failure && strcmp(outcome_judgement(outcome), "TLE") == 0;
}

static bool stops_round(const Round *round, const Outcome *outcome)
{
    return outcome->failure && !(round->passes_over_slow && outcome_is_slow(outcome));
}

static Reply reply_of(const Result *program)
{
    if (program->answer && !result_rejected(program))
        return REPLY_RIGHT;
    /* To print nothing is to choose no option of an exact cover, but shows no dialect. */
    if (program->answer)
        return *program->output ? REPLY_WRONG : REPLY_MISSING;
    if (!result_finished(program))
        return REPLY_NONE;
    return program->is_missing ? REPLY_MISSING : REPLY_UNREADABLE;
}

static const Witness *keep_solution(const Witness *witness, Memory *memory)
{
    if (!witness)
        return NULL;
    Witness *const copy = NEW(memory, Witness, 1);
    *copy = keep_witness(memory, *witness);
    check_alloc(!memory->exhausted);
    return copy;
}

/* A solver that was given few nodes on purpose does not make the case undecided by running out of
 * them. */
static bool is_undecided(const Decision *decision)
{
    const Variants variants = decision->one->group->variants;
    const Result *const program = program_result(&decision->record);
    if (program && !program->judgement && !result_finished(program))
        return true;
    for (size_t i = 0; decision->record.verdict == VERDICT_UNDECIDED && i < variants.count; i++) {
        const Result *const result = record_result(&decision->record, variants.at[i].label);
        if (result && !result_finished(result) && variants.at[i].max_nodes == 0)
            return true;
    }
    return false;
}

static bool on_decision(void *context, Decision *decision)
{
    Round *const round = context;
    const Record *const record = &decision->record;
    const size_t index = case_index(decision->one);
    Outcome *outcome = round->outcomes;
    while (outcome->batch.instances[index] != decision->one->instance)
        outcome++;
    outcome->ended++;
    const bool untaken = record->result_count == 0 || !result_is_ours(record->results);
    outcome->untaken += untaken;
    outcome->undecided += untaken || is_undecided(decision);
    outcome->uncompared += !untaken && record->result_count == 1;
    outcome->solver_seconds += untaken ? 0 : result_seconds(record->results);
    const Result *const program = program_result(record);
    outcome->program_seconds += program ? result_seconds(program) : 0;
    outcome->replies[index] = program ? reply_of(program) : REPLY_NONE;
    outcome->solutions[index] = keep_solution(decision->solution, &round->memory);
    if (record->verdict == VERDICT_FAIL && (!outcome->failure || index < outcome->failed_at)) {
        outcome->failure = NEW(&round->memory, Record, 1);
        *outcome->failure = record_copy(record, &round->memory);
        outcome->failed_at = index;
    }
    bool any_failed = false;
    bool all_ended = true;
    for (size_t i = 0; i < round->count && !any_failed; i++) {
        any_failed = stops_round(round, &round->outcomes[i]);
        all_ended &= round->outcomes[i].ended == round->outcomes[i].batch.count;
    }
    return any_failed ? !all_ended : round->deadline == 0 || wall_seconds() < round->deadline;
}

static void add_input(Plan *plan, const Batch *batch, Outcome *outcome)
{
    Buffer text = {0};
    batch_write(&plan->command_line, batch, &text);
    const Group *const group = plan_add_text(plan, "a generated input", buffer_span(&text));
    buffer_free(&text);
    if (!group)
        exit_with_error(plan->error_file, &plan->error);
    assert(group->cases.count <= MOST_PER_RUN);
    outcome->text = group->input;
    outcome->batch = (Batch){.family = batch->family, .size = batch->size};
    for (; outcome->batch.count < group->cases.count; outcome->batch.count++)
        outcome->batch.instances[outcome->batch.count] =
            group->cases.at[outcome->batch.count].instance;
}

Round *round_run(const RoundSettings *setup, const Batch *batches, size_t count)
{
    assert(count <= MOST_PER_ROUND);
    Round *const round = calloc(1, sizeof *round);
    check_alloc(round != NULL);
    round->count = count;
    round->deadline = setup->deadline;
    round->passes_over_slow = setup->passes_over_slow;
    Plan plan = plan_new(&round->memory, setup->settings);
    plan.keeps_inputs = true;
    plan.warn = NULL;
    for (size_t i = 0; i < count; i++)
        add_input(&plan, &batches[i], &round->outcomes[i]);
    if (!plan_finish(&plan, &(Selection){0}))
        exit_with_error(NULL, &plan.error);
    examine(&(Examination){.cases = plan.selected.at,
                           .count = plan.selected.count,
                           .jobs = setup->jobs,
                           .programs = setup->program,
                           .program_count = setup->program != NULL,
                           .on_decision = on_decision,
                           .context = round});
    for (size_t i = count; i-- > 0;)
        if (stops_round(round, &round->outcomes[i]))
            round->failed = &round->outcomes[i];
    return round;
}

void round_free(Round *round)
{
    if (round)
        memory_release(&round->memory);
    free(round);
}
