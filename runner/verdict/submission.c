#include "runner/verdict/submission.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "runner/base/escape.h"
#include "runner/process/pool.h"

Submission submission_for(const Case *one)
{
    const Group *const group = one->group;
    if (group->input.length == 0)
        return (Submission){.first = one, .count = 1};
    return (Submission){.first = group->cases.at, .count = group->cases.count};
}

void submission_make(const Submission *submission, const Program *program, Buffer *reply)
{
    const Group *const group = submission->first->group;
    Buffer alone = {0};
    if (group->input.length == 0)
        case_write_input(submission->first, &alone);
    Limits limits = group->settings.limits;
    limits.seconds = limits.seconds * (double)submission->count;
    limits = limits_with_allowance(limits, program);
    program_run(program, group->input.length ? group->input : buffer_span(&alone), limits, reply);
    buffer_free(&alone);
}

static const char *at_place(const Submission *submission, Memory *memory, Position at,
                            const char *message)
{
    if (submission->file)
        return copy_printf(memory, "%s:%" PRIu64 ":%" PRIu64 ": %s", submission->file, at.line,
                           at.column, message);
    return copy_printf(memory, "line %" PRIu64 " of its output: %s", at.line, message);
}

static void read_answers(Submission *submission, Span output)
{
    Memory *const memory = &submission->memory;
    AnswerText text = answer_text(output, false);
    text.has_reasons = submission->file != NULL;
    submission->answers = NEW(memory, Answer, submission->count);
    for (size_t i = 0; i < submission->count; i++) {
        Answer *const answer = &submission->answers[i];
        Error error;
        /* In a list, an empty line may be a solution. */
        if (case_query(submission->first).question != QUESTION_LIST)
            answer_skip_space(&text);
        text.more_follow = i + 1 < submission->count;
        answer->text = text.rest;
        answer->readable =
            claim_read(case_query(submission->first + i), &text, memory, &answer->claim, &error);
        if (!answer->readable) {
            check_alloc(!error.out_of_memory);
            answer->fault = at_place(submission, memory, error.at, error.message);
        }
        if (i + 1 < submission->count)
            answer->text.length -= text.rest.length;
    }
    Answer *const last = &submission->answers[submission->count - 1];
    if (!answer_skip_space(&text) || last->fault)
        return;
    const Position at = text.at;
    const Span word = answer_take_word(&text);
    last->fault = at_place(submission, memory, at,
                           copy_printf(memory, "'%.*s' follows the last answer", SHOWN(word)));
}

void submission_read_file(Submission *submission, const char *file, Span text)
{
    submission->file = file;
    read_answers(submission, text);
}

/* A record's strings end at a NUL, so it is spelt out. */
static const char *keep_text(Memory *memory, Span text)
{
    Buffer kept = {0};
    for (size_t i = 0; i < text.length && i < PROGRAM_TEXT_KEPT; i++) {
        if (text.start[i])
            buffer_add_char(&kept, text.start[i]);
        else
            buffer_add_text(&kept, "\\x00");
    }
    buffer_add_text(&kept, text.length > PROGRAM_TEXT_KEPT ? "\n..." : "");
    return copy_and_free(memory, &kept);
}

static Result judge_ending(const Execution *execution, Memory *memory)
{
    const ShortText limit = show_seconds(execution->limits.seconds);
    Result result = {.status = STATUS_LIMIT, .judgement = "TLE", .limit = limit_name(STOP_TIME)};
    Buffer detail = {0};
    if (execution->ending == ENDING_TIME) {
        buffer_printf(&detail, "it needs more than %s of CPU time", limit.text);
    } else if (execution->ending == ENDING_IDLE) {
        buffer_printf(&detail, "it slept or waited for more than %s", limit.text);
    } else if (execution->ending == ENDING_MEMORY) {
        result.judgement = "MLE";
        result.limit = limit_name(STOP_MEMORY);
        buffer_printf(&detail, "it needs more than %zu MiB", execution->limits.bytes >> 20);
    } else if (execution->ending == ENDING_OUTPUT_LIMIT) {
        result = (Result){.status = STATUS_CRASH, .judgement = "WA"};
        buffer_printf(&detail, "it prints more than %d MiB, and was stopped", PROGRAM_OUTPUT_MIB);
    } else if (execution->ending == ENDING_FILES_LIMIT) {
        result = (Result){.status = STATUS_CRASH, .judgement = "RE"};
        buffer_printf(&detail, "it writes more than %d MiB to files", PROGRAM_FILES_MIB);
    } else if (execution->ending == ENDING_SYSTEM_MEMORY) {
        result =
            (Result){.status = STATUS_LIMIT, .limit = limit_name(STOP_MEMORY), .signal = SIGKILL};
        buffer_add_text(&detail, "not judged, since the system ran out of memory and killed it");
    } else if (execution->wait_status != 0) {
        result = (Result){.status = STATUS_CRASH, .judgement = "RE"};
        if (WIFSIGNALED(execution->wait_status))
            result.signal = (uint64_t)WTERMSIG(execution->wait_status);
        buffer_printf(&detail, "it ended with %s",
                      describe_wait_status(execution->wait_status, memory));
    } else {
        return (Result){.status = STATUS_SOLVED};
    }
    result.detail = copy_and_free(memory, &detail);
    return result;
}

static void read_output(Submission *submission, Span output)
{
    Buffer clean = {0};
    Error error;
    Text lines;
    text_open(&lines, (Source){.bytes = output});
    if (text_read_all(&lines, &clean, &error)) {
        read_answers(submission, span_of(copy_and_free(&submission->memory, &clean)));
    } else {
        check_alloc(!error.out_of_memory);
        submission->whole.judgement = "WA";
        submission->whole.detail =
            at_place(submission, &submission->memory, error.at, "this is not text");
    }
    text_close(&lines);
    buffer_free(&clean);
}

/* A program that cannot open its input file prints nothing. It may then end quietly, crash on a
 * null FILE pointer, or complain. */
static bool may_want_files(const Execution *execution, const char *errors)
{
    return execution->ending == ENDING_EXITED && span_trim(execution->output).length == 0 &&
           (!errors || strstr(errors, strerror(ENOENT)));
}

const char *hint_for_run(const Program *program, const Execution *execution, const char *errors,
                         Memory *memory)
{
    if (program->compile_errors)
        return NULL;
    if (program->confinement != UNCONFINED && errors && strstr(errors, strerror(EACCES)))
        return "it was denied a file outside its own folder, or the network; --unconfined allows "
               "those";
    if (!may_want_files(execution, errors))
        return NULL;
    if (program->files.output)
        return copy_printf(memory, "it wrote nothing to %s", program->files.output);
    return program->confinement == UNCONFINED ? "if it opens NAME.in and NAME.out, add --files NAME"
                                              : "if it opens NAME.in and NAME.out, add --files "
                                                "NAME; for your other files, --unconfined";
}

Result result_of_run(const Program *program, const Execution *execution, Memory *memory)
{
    if (program->compile_errors)
        return (Result){.status = STATUS_CRASH,
                        .judgement = "CE",
                        .detail = "it does not compile",
                        .errors = program->compile_errors};
    Result result = judge_ending(execution, memory);
    result.search_seconds = execution->seconds;
    if (execution->peak_is_own)
        result.peak_bytes = execution->peak_bytes;
    else
        result.peak_bytes_at_most = execution->peak_bytes;
    result.output = keep_text(memory, execution->output);
    result.errors = execution->errors.length > 0 ? keep_text(memory, execution->errors) : NULL;
    return result;
}

/* A right list may be of any length. */
static void excuse_long_list(Result *result, Memory *memory)
{
    result->status = STATUS_LIMIT;
    result->limit = limit_name(STOP_MEMORY);
    result->judgement = NULL;
    result->detail =
        copy_printf(memory, "not judged, since its list is longer than %d MiB", PROGRAM_OUTPUT_MIB);
}

void submission_receive(Submission *submission, const Program *program, Span reply)
{
    Memory *const memory = &submission->memory;
    submission->program = program;
    const Execution execution =
        program->compile_errors ? (Execution){0} : execution_receive(program, reply);
    submission->whole = result_of_run(program, &execution, memory);
    if (execution.ending == ENDING_OUTPUT_LIMIT &&
        case_query(submission->first).question == QUESTION_LIST)
        excuse_long_list(&submission->whole, memory);
    submission->whole.search_seconds /= (double)submission->count;
    submission->hint = hint_for_run(program, &execution, submission->whole.errors, memory);
    const bool answers_on_errors =
        query_output_form(case_query(submission->first)) == OUTPUT_ALTOGETHER;
    if (!submission->whole.detail)
        read_output(submission, answers_on_errors ? execution.errors : execution.output);
}

const Claim *submission_claim(const Submission *submission, const Case *one)
{
    if (!submission->answers)
        return NULL;
    const Answer *const answer = &submission->answers[one - submission->first];
    return answer->readable ? &answer->claim : NULL;
}

/* Where an answer is missing, the whole output tells more than its empty share of it. */
static void explain_missing_answer(const Submission *submission, Memory *memory, Result *result)
{
    size_t given = 0;
    while (span_trim(submission->answers[given].text).length > 0)
        given++;
    result->output = submission->whole.output;
    result->is_missing = true;
    if (given > 0)
        result->detail = copy_printf(memory, "%s; its output ends after %zu of the %zu answers%s",
                                     result->detail, given, submission->count,
                                     given == 1 ? ", as if it read only one instance" : "");
}

static void judge_answer(const Submission *submission, const Case *one, const Evidence *ours,
                         const Evidence *expected, Memory *memory, Result *result)
{
    const Answer *const answer = &submission->answers[one - submission->first];
    const Query query = case_query(one);
    result->output = keep_text(memory, span_trim(answer->text));
    Error why;
    result->judgement = "WA";
    result->detail = answer->fault;
    if (!answer->readable) {
        if (evidence_contrast(ours, query, &answer->claim, &why))
            result->detail = at_place(submission, memory, why.at, why.message);
        if (!submission->file && span_trim(answer->text).length == 0)
            explain_missing_answer(submission, memory, result);
        return;
    }
    Buffer said = {0};
    claim_write(query, &answer->claim, &said);
    result->answer = keep_text(memory, buffer_span(&said));
    buffer_free(&said);
    if (answer->claim.kind == CLAIM_NONE ||
        (question_counts(query.question) && span_is(answer->claim.number, "0")))
        result->status = STATUS_NONE;
    Finding finding = evidence_test(ours, query, &answer->claim, &why);
    if (finding == CLAIM_IS_OPEN)
        finding = evidence_test(expected, query, &answer->claim, &why);
    if (finding == CLAIM_IS_WRONG)
        result->detail = at_place(submission, memory, why.at, why.message);
    else if (!answer->fault)
        result->judgement = finding == CLAIM_IS_RIGHT ? "AC" : NULL;
}

Result submission_judge(const Submission *submission, const Case *one, const Evidence *ours,
                        const Evidence *expected, Memory *memory)
{
    Result result = submission->whole;
    result.solver = submission->program ? submission->program->name : PROGRAM_SOLVER;
    result.program = submission->program ? submission->program->given : NULL;
    if (!result.judgement && !submission->answers)
        return result;
    if (!result.judgement)
        judge_answer(submission, one, ours, expected, memory, &result);
    else if (submission->count > 1 && !result_did_not_compile(&result))
        result.detail = copy_printf(memory, "%s, in one run on %zu instances", result.detail,
                                    submission->count);
    if (!result.judgement) {
        result.detail = "not judged, since nothing that is known settles its answer";
    } else if (result_accepted(&result)) {
        result.output = result.errors = NULL;
    } else if (submission->count > 1 && !submission->whole.judgement) {
        result.detail = copy_printf(memory, "%s (instance %zu of %zu)", result.detail,
                                    case_index(one) + 1, submission->count);
    }
    if (submission->hint && result.detail)
        result.detail = copy_printf(memory, "%s; %s", result.detail, submission->hint);
    return result;
}
