#include "runner/judge/verdict.h"

#include <inttypes.h>
#include <string.h>

/* So that one huge matrix does not flood a report. */
enum { EVIDENCE_BYTES = 4000, ANSWER_SHOWN = 40 };

typedef struct Hearing {
    const Case *one;
    const Attempt *attempts;
    size_t count;
    const Attempt *first; /* to finish with a sound witness; NULL if none did */
    Memory *memory;
    Buffer reason;
} Hearing;

Record record_for(const Case *one, Memory *memory)
{
    const Query query = case_query(one);
    Buffer name = {0};
    case_write_name(one, &name);
    return (Record){.suite = one->group->suite,
                    .line = one->line,
                    .name = copy_and_free(memory, &name),
                    .problem = query.problem->name,
                    .goal = question_names[query.question],
                    .input_hash = hash_text(memory, hash_instance(query.problem, query.instance)),
                    .number = one->number};
}

static Buffer *next_reason(Hearing *hearing)
{
    buffer_add_text(&hearing->reason, hearing->reason.length > 0 ? "; " : "");
    return &hearing->reason;
}

static void hear_faults(Hearing *hearing)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const Result *const result = &hearing->attempts[i].result;
        if (result->detail)
            buffer_printf(next_reason(hearing), "%s: %s", result->solver, result->detail);
        else if (result->answer && !hearing->first)
            hearing->first = &hearing->attempts[i];
    }
}

static void hear_disagreement(Hearing *hearing)
{
    const Result *const first = &hearing->first->result;
    for (size_t i = 0; i < hearing->count; i++) {
        const Result *const other = &hearing->attempts[i].result;
        if (!other->answer || other->detail || strcmp(first->answer, other->answer) == 0)
            continue;
        buffer_printf(next_reason(hearing), "the solvers disagree: %s says %.*s, and %s says %.*s",
                      first->solver, ANSWER_SHOWN, first->answer, other->solver, ANSWER_SHOWN,
                      other->answer);
        return;
    }
}

static size_t count_finished(const Hearing *hearing)
{
    size_t finished = 0;
    for (size_t i = 0; i < hearing->count; i++)
        finished += result_finished(&hearing->attempts[i].result);
    return finished;
}

static void hear_expectation(Hearing *hearing)
{
    const Case *const one = hearing->one;
    const Expectation *const source = &one->group->expectation;
    const Attempt *const ours = hearing->first;
    Error why;
    const Finding finding =
        claim_test(case_query(one), one->expected, ours->result.answer, ours->solution, &why);
    must(finding != FINDING_NEEDS_MEMORY);
    if (finding == CLAIM_IS_RIGHT)
        return;
    Buffer *const reason = next_reason(hearing);
    const bool blame = finding == CLAIM_IS_WRONG && count_finished(hearing) > 1;
    if (source->file && source->at.line == 0)
        buffer_printf(reason, "%s:%" PRIu64 ":%" PRIu64 ": the answer file %s: %s", source->file,
                      why.at.line, why.at.column,
                      blame ? "is wrong, as our solvers agree" : "differs", why.message);
    else
        buffer_printf(reason, "the expectation is not met: %s", why.message);
}

static void hear_program(Hearing *hearing, const Submission *submission, bool agreed,
                         Result *result)
{
    const char *disproof = NULL;
    *result =
        submission_judge(submission, hearing->one, agreed ? hearing->first->result.answer : NULL,
                         agreed ? hearing->first->solution : NULL, hearing->memory, &disproof);
    if (disproof)
        buffer_printf(next_reason(hearing), "our solvers are wrong: %s", disproof);
    else if (result->judgement && result->detail)
        buffer_printf(next_reason(hearing), "%s: %s", result->judgement, result->detail);
}

static void hear_limits(Hearing *hearing)
{
    for (size_t i = 0; i < hearing->count; i++) {
        const Result *const result = &hearing->attempts[i].result;
        if (result->status == STATUS_LIMIT)
            buffer_printf(next_reason(hearing), "%s hit its %s limit", result->solver,
                          result->limit);
    }
}

static const char *keep_evidence(Buffer *text, Memory *memory)
{
    if (buffer_span(text).length > EVIDENCE_BYTES) {
        buffer_truncate(text, EVIDENCE_BYTES);
        buffer_add_text(text, "\n...\n");
    }
    return copy_and_free(memory, text);
}

static void add_evidence(const Hearing *hearing, const Submission *submission, Record *record)
{
    const Query query = case_query(hearing->one);
    Buffer text = {0};
    const Span run = hearing->one->group->input;
    if (submission && submission->whole.judgement && submission->count > 1) {
        buffer_add(&text, run.start, run.length > EVIDENCE_BYTES ? EVIDENCE_BYTES + 1 : run.length);
    } else {
        query.problem->write(query.instance, &text);
        buffer_add_text(&text, query.problem->input_end);
    }
    record->input = keep_evidence(&text, hearing->memory);
    if (hearing->one->expected) {
        claim_write(query, hearing->one->expected, &text);
        record->expected = keep_evidence(&text, hearing->memory);
    }
    if (hearing->first && hearing->first->solution) {
        query.problem->write_witness(query.instance, hearing->first->solution, &text);
        record->witness = keep_evidence(&text, hearing->memory);
    }
}

const Witness *record_decide(Record *record, const Case *one, const Attempt *attempts, size_t count,
                             const Submission *submission, Memory *memory)
{
    Hearing hearing = {.one = one, .attempts = attempts, .count = count, .memory = memory};
    record->result_count = count + (submission != NULL);
    record->results = NEW(memory, Result, record->result_count);
    for (size_t i = 0; i < count; i++)
        record->results[i] = attempts[i].result;

    hear_faults(&hearing);
    if (hearing.first)
        hear_disagreement(&hearing);
    const bool sound = hearing.first && hearing.reason.length == 0;
    if (submission)
        hear_program(&hearing, submission, sound && count_finished(&hearing) == count,
                     &record->results[count]);
    if (sound && one->expected)
        hear_expectation(&hearing);
    record->verdict = VERDICT_FAIL;
    if (hearing.reason.length == 0) {
        hear_limits(&hearing);
        record->verdict = hearing.reason.length > 0 ? VERDICT_UNDECIDED : VERDICT_PASS;
    }
    must(!hearing.reason.failed);
    if (record->verdict != VERDICT_PASS) {
        record->reason = copy_and_free(memory, &hearing.reason);
        add_evidence(&hearing, submission, record);
    }
    return hearing.first ? hearing.first->solution : NULL;
}
