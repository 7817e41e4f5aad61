#include "runner/verdict/trial.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "problems/custom/custom.h"
#include "runner/base/console.h"
#include "runner/base/output.h"
#include "runner/process/pool.h"
#include "runner/process/reply.h"
#include "runner/process/scratch.h"
#include "runner/verdict/verdict.h"
#include "solve/settings.h"

enum { HELPER_SLOWDOWN = 10, ANSWER_SHOWN = 40 };
enum { TESTLIB_WRONG_ANSWER = 1, TESTLIB_WRONG_FORM = 2 };

typedef struct Hearing {
    Trial trial;
    Result *results;
    Span *outputs; /* without a start where the run failed */
    size_t count;
    Span answer;    /* the right one; without a start if it is not known */
    bool disagrees; /* two texts contradict each other, and either may be the wrong one */
    Buffer reason;  /* all but the programs' judgements */
    Memory memory;
} Hearing;

static Buffer *next_reason(Hearing *hearing)
{
    buffer_add_text(&hearing->reason, hearing->reason.length > 0 ? "; " : "");
    return &hearing->reason;
}

/* ---- Running programs ---- */

static Execution execute(const Program *program, Span input, Limits limits, Memory *memory)
{
    Buffer reply = {0};
    program_run(program, input, limits_with_allowance(limits, program), &reply);
    const Span kept = {copy_span(memory, buffer_span(&reply)), reply.length};
    buffer_free(&reply);
    return execution_receive(program, kept);
}

/* As a file would be read, so that the two compare alike. Without a start if it is not text. */
static Span as_text(Span output, Memory *memory)
{
    Buffer clean = {0};
    Error unused;
    Text lines;
    text_open(&lines, (Source){.bytes = output});
    lines.is_literal = true;
    const bool is_text = text_read_all(&lines, &clean, &unused);
    text_close(&lines);
    check_alloc(is_text || !unused.out_of_memory);
    const Span text = span_of(copy_and_free(memory, &clean));
    return is_text ? text : (Span){0};
}

static void run_programs(Hearing *hearing)
{
    const Trial *const trial = &hearing->trial;
    Memory *const memory = &hearing->memory;
    for (size_t i = 0; i < trial->program_count; i++) {
        const Program *const program = &trial->programs[i];
        Result *const result = &hearing->results[i];
        const Execution execution = program->compile_errors
                                        ? (Execution){0}
                                        : execute(program, trial->input, trial->limits, memory);
        *result = result_of_run(program, &execution, memory);
        result->solver = program->name;
        result->program = program->given;
        if (result->detail) {
            const char *const hint = hint_for_run(program, &execution, result->errors, memory);
            if (hint)
                result->detail = copy_printf(memory, "%s; %s", result->detail, hint);
        } else if (!(hearing->outputs[i] = as_text(execution.output, memory)).start) {
            result->judgement = "WA";
            result->detail = "its output is not text";
        }
    }
    if (trial->answer_file) {
        hearing->results[0] = (Result){PROGRAM_SOLVER, .status = STATUS_SOLVED};
        hearing->outputs[0] = trial->answers;
    }
    hearing->count = trial->answer_file ? 1 : trial->program_count;
}

/* ---- The helpers ---- */

/* `words` end in NULL, and follow its own. A brute force may be slow, so a limit that is tighter
 * than the usual one is eased. */
static Execution run_helper(Hearing *hearing, HelperKind kind, const char *const *words)
{
    Program helper = *hearing->trial.helpers.of[kind];
    Strings arguments = {0};
    for (char *const *word = helper.arguments; *word; word++)
        APPEND(&hearing->memory, arguments, *word);
    for (; words && *words; words++)
        APPEND(&hearing->memory, arguments, *words);
    APPEND(&hearing->memory, arguments, NULL);
    helper.arguments = (char *const *)arguments.at;
    Limits limits = hearing->trial.limits;
    limits.seconds = fmax(limits.seconds, fmin(HELPER_SLOWDOWN * limits.seconds, DEFAULT_SECONDS));
    limits.bytes = limits.bytes > DEFAULT_LIMITS.bytes ? limits.bytes : DEFAULT_LIMITS.bytes;
    return execute(&helper, hearing->trial.input, limits, &hearing->memory);
}

static const char *last_line(Span text, Memory *memory)
{
    text = span_trim(text);
    for (Span line; span_cut(&text, '\n', &line);)
        continue;
    return copy_span(memory, span_shorten(span_trim(text), 200));
}

static void blame_helper(Hearing *hearing, HelperKind kind, const char *what, Span errors)
{
    const char *const said = last_line(errors, &hearing->memory);
    const char *const blame =
        copy_printf(&hearing->memory, "the %s %s %s%s%s", helper_roles[kind],
                    hearing->trial.helpers.of[kind]->name, what, *said ? ": " : "", said);
    if (!strstr(buffer_text(&hearing->reason), blame)) /* a checker may fail for each of a class */
        buffer_add_text(next_reason(hearing), blame);
}

static bool helper_ended_well(Hearing *hearing, HelperKind kind, const Execution *execution)
{
    const char *const fault =
        result_of_run(hearing->trial.helpers.of[kind], execution, &hearing->memory).detail;
    if (fault)
        blame_helper(hearing, kind, copy_printf(&hearing->memory, "failed, as %s", fault),
                     execution->errors);
    return !fault;
}

/* What it prints. Without a start if it fails. */
static Span ask_helper(Hearing *hearing, HelperKind kind, const char *const *words)
{
    const Execution execution = run_helper(hearing, kind, words);
    if (!helper_ended_well(hearing, kind, &execution))
        return (Span){0};
    const Span text = as_text(execution.output, &hearing->memory);
    if (!text.start)
        blame_helper(hearing, kind, "printed what is not text", execution.errors);
    return text;
}

static bool get_legal_input(Hearing *hearing)
{
    Trial *const trial = &hearing->trial;
    if (trial->generator_words)
        trial->input = ask_helper(hearing, HELPER_GENERATOR, trial->generator_words);
    if (!trial->input.start)
        return false;
    if (trial->generator_words && span_trim(trial->input).length == 0) {
        blame_helper(hearing, HELPER_GENERATOR, "printed nothing", span_of(""));
        return false;
    }
    if (trial->shorter_than > 0 && trial->input.length >= trial->shorter_than) {
        buffer_add_text(next_reason(hearing), "the input is no shorter");
        return false;
    }
    if (!trial->helpers.of[HELPER_VALIDATOR])
        return true;
    const Execution execution = run_helper(hearing, HELPER_VALIDATOR, NULL);
    if (execution.ending != ENDING_EXITED || execution.wait_status == 0)
        return helper_ended_well(hearing, HELPER_VALIDATOR, &execution);
    blame_helper(hearing, HELPER_VALIDATOR, "rejects the input, or has failed", execution.errors);
    return false;
}

static Execution run_checker(Hearing *hearing, Span output, Span answer)
{
    const Span texts[] = {hearing->trial.input, output, answer};
    const char *paths[COUNT_OF(texts) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        paths[i] = copy_printf(&hearing->memory, "%s/check-%zu-%zu", scratch_folder(),
                               pool_worker_number(), i);
        output_write(paths[i], texts[i], EARLIER_GOES);
    }
    const Execution execution = run_helper(hearing, HELPER_CHECKER, paths);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        unlink(paths[i]);
    return execution;
}

/* Python and Java end with status 1 on an uncaught exception too, which is no judgement. */
static bool checker_rejects(const Execution *execution)
{
    const int status = WIFEXITED(execution->wait_status) ? WEXITSTATUS(execution->wait_status) : 0;
    return execution->ending == ENDING_EXITED &&
           (status == TESTLIB_WRONG_ANSWER || status == TESTLIB_WRONG_FORM) &&
           !span_find(execution->errors, span_of("Traceback (most recent call last)")) &&
           !span_find(execution->errors, span_of("Exception in thread"));
}

static const char *checker_words(const Execution *execution, Memory *memory)
{
    return last_line(execution->errors.length > 0 ? execution->errors : execution->output, memory);
}

/* An interpreter that cannot start the checker also ends with status 1 or 2, whatever the output.
 * So a rejection counts only if the answer itself does not get the same one. */
static bool rejects_answer_alike(Hearing *hearing, Span answer, const Execution *rejection)
{
    Memory *const memory = &hearing->memory;
    const Execution execution = run_checker(hearing, answer, answer);
    return checker_rejects(&execution) && execution.wait_status == rejection->wait_status &&
           strcmp(checker_words(&execution, memory), checker_words(rejection, memory)) == 0;
}

/* CLAIM_IS_OPEN if the checker fails. Where the output is wrong, `why` says how. */
static Finding compare(Hearing *hearing, Span output, Span answer, const char **why)
{
    Memory *const memory = &hearing->memory;
    if (!hearing->trial.helpers.of[HELPER_CHECKER]) {
        Error how;
        if (custom_compare(output, answer, &how))
            return CLAIM_IS_RIGHT;
        *why = copy_printf(memory, "line %" PRIu64 " of its output: %s", how.at.line, how.message);
        return CLAIM_IS_WRONG;
    }
    const Execution execution = run_checker(hearing, output, answer);
    if (!checker_rejects(&execution))
        return helper_ended_well(hearing, HELPER_CHECKER, &execution) ? CLAIM_IS_RIGHT
                                                                      : CLAIM_IS_OPEN;
    const char *const said = checker_words(&execution, memory);
    if (rejects_answer_alike(hearing, answer, &execution)) {
        blame_helper(hearing, HELPER_CHECKER, "rejects even the answer that it is given",
                     span_of(said));
        return CLAIM_IS_OPEN;
    }
    *why = copy_printf(memory, "the checker rejects it%s%s", *said ? ": " : "", said);
    return CLAIM_IS_WRONG;
}

/* ---- Judging ---- */

static bool holds_against(Hearing *hearing, const char *name, Span text, const char *other_name,
                          Span other)
{
    const char *why = NULL;
    const Finding finding = compare(hearing, text, other, &why);
    hearing->disagrees |= finding == CLAIM_IS_WRONG;
    if (finding == CLAIM_IS_WRONG)
        buffer_printf(next_reason(hearing), "%s disagrees with %s: %s", name, other_name, why);
    return finding == CLAIM_IS_RIGHT;
}

/* For two texts of which neither is trusted more. A checker takes its ANSWER on trust, and
 * testlib's fail on one that the output beats, so each text has a turn as the output. */
static bool agree(Hearing *hearing, const char *name, Span text, const char *other_name, Span other)
{
    const bool holds = holds_against(hearing, name, text, other_name, other);
    return !hearing->disagrees && holds_against(hearing, other_name, other, name, text) && holds;
}

/* False if the reference fails, or contradicts what is expected. */
static bool find_answer(Hearing *hearing)
{
    const Span *const expected = hearing->trial.expected;
    hearing->answer = expected ? *expected : (Span){0};
    if (!hearing->trial.helpers.of[HELPER_REFERENCE])
        return true;
    const Span given = ask_helper(hearing, HELPER_REFERENCE, NULL);
    hearing->answer = expected ? *expected : given;
    return given.start && (!expected || holds_against(hearing, "the reference", given,
                                                      "the expected answer", *expected));
}

/* Nothing may be the right answer, but more often the reference has written it elsewhere. */
static bool is_reference_silent(const Hearing *hearing)
{
    return !hearing->trial.expected && !hearing->trial.helpers.of[HELPER_CHECKER] &&
           span_trim(hearing->answer).length == 0;
}

static void judge_by_answer(Hearing *hearing)
{
    for (size_t i = 0; i < hearing->count; i++) {
        Result *const result = &hearing->results[i];
        if (!hearing->outputs[i].start)
            continue;
        const Finding finding =
            compare(hearing, hearing->outputs[i], hearing->answer, &result->detail);
        if (finding == CLAIM_IS_WRONG && is_reference_silent(hearing))
            blame_helper(hearing, HELPER_REFERENCE, "printed nothing, and a program has an answer",
                         span_of(""));
        else if (finding != CLAIM_IS_OPEN)
            result->judgement = finding == CLAIM_IS_RIGHT ? "AC" : "WA";
    }
}

/* A majority may be wrong, so unless they all agree, none is judged. */
static void judge_by_each_other(Hearing *hearing)
{
    size_t first = 0, answered = 0;
    bool all_agree = true;
    for (size_t i = 0; i < hearing->count && all_agree; i++) {
        if (!hearing->outputs[i].start)
            continue;
        if (answered++ == 0)
            first = i;
        else
            all_agree = agree(hearing, hearing->results[i].solver, hearing->outputs[i],
                              hearing->results[first].solver, hearing->outputs[first]);
    }
    if (hearing->count == 1)
        buffer_add_text(next_reason(hearing), "nothing gives the right answer; that takes an "
                                              "expected one, --reference or a second program");
    for (size_t i = 0; i < hearing->count && all_agree && answered > 1; i++)
        if (hearing->outputs[i].start)
            hearing->results[i].judgement = "AC";
}

/* So that a case of a file counts in each program's totals, as one that was not judged. */
static void excuse_programs(Hearing *hearing)
{
    const Trial *const trial = &hearing->trial;
    hearing->count = trial->generator_words ? 0 : trial->program_count;
    for (size_t i = 0; i < hearing->count; i++)
        hearing->results[i] =
            (Result){trial->programs[i].name, .program = trial->programs[i].given,
                     .status = STATUS_LIMIT, .detail = "not run, since the input may be illegal"};
}

static void hear(Hearing *hearing)
{
    if (!get_legal_input(hearing)) {
        excuse_programs(hearing);
        return;
    }
    run_programs(hearing);
    if (!find_answer(hearing)) {
        /* What stops the reference may be an illegal input, on which a program may do anything. */
        for (size_t i = 0; i < hearing->count; i++)
            if (!result_did_not_compile(&hearing->results[i]))
                hearing->results[i].judgement = NULL;
    } else if (!hearing->answer.start) {
        judge_by_each_other(hearing);
    } else {
        judge_by_answer(hearing);
    }
    if (hearing->count == 0 && hearing->reason.length == 0)
        buffer_add_text(next_reason(hearing), "there is nothing to judge; name a --program");
}

/* The start of an output, on one line. */
static const char *summarize(Span output, Memory *memory)
{
    Buffer words = {0};
    for (Span word;
         words.length <= ANSWER_SHOWN && (word = span_next_word(&output, "")).length > 0;)
        buffer_printf(&words, "%s%.*s", words.length > 0 ? " " : "", SHOWN(word));
    buffer_add_text(&words, span_trim(output).length > 0 ? " ..." : "");
    return copy_and_free(memory, &words);
}

static Verdict conclude(Hearing *hearing)
{
    bool fails = hearing->disagrees;
    for (size_t i = 0; i < hearing->count; i++) {
        Result *const result = &hearing->results[i];
        fails |= result_rejected(result);
        if (hearing->outputs[i].start)
            result->answer = summarize(hearing->outputs[i], &hearing->memory);
        if (result_accepted(result))
            result->output = result->errors = NULL;
        if (!result->judgement && result->status == STATUS_LIMIT && hearing->reason.length == 0)
            buffer_printf(next_reason(hearing), "%s: %s", result->solver, result->detail);
        if (!result->judgement && !result->detail)
            result->detail = "not judged, since nothing that is known settles its answer";
    }
    explain_rejections(hearing->results, hearing->count, &hearing->reason);
    return fails ? VERDICT_FAIL : hearing->reason.length > 0 ? VERDICT_UNDECIDED : VERDICT_PASS;
}

/* ---- From the worker to the parent ---- */

void trial_prepare(const Trial *trial)
{
    for (size_t i = 0; i < trial->program_count; i++)
        program_prepare(&trial->programs[i]);
    for (size_t i = 0; i < trial->helpers.all.count; i++)
        program_prepare(&trial->helpers.all.at[i]);
}

/* With its NUL, so that an empty block stands for NULL. */
static void add_text(Buffer *reply, const char *text)
{
    reply_add(reply, text, text ? strlen(text) + 1 : 0);
}

static const char *take_text(Span *reply, Memory *memory)
{
    const Span block = reply_take(reply);
    return block.length > 0 ? copy_span(memory, block) : NULL;
}

/* A result's other strings are older than the worker, so their addresses hold in the parent. */
void trial_make(const Trial *trial, Buffer *reply)
{
    Hearing hearing = {.trial = *trial};
    Memory *const memory = &hearing.memory;
    hearing.results = NEW(memory, Result, trial->program_count + 1);
    hearing.outputs = NEW(memory, Span, trial->program_count + 1);
    hear(&hearing);
    const Verdict verdict = conclude(&hearing);
    const Record record = {.verdict = verdict, .result_count = hearing.count};
    const bool passed = verdict == VERDICT_PASS;
    reply_add(reply, &record, sizeof record);
    add_text(reply, passed ? NULL : buffer_span(&hearing.reason).start);
    add_text(reply,
             passed || !hearing.trial.input.start ? NULL : excerpt_of(hearing.trial.input, memory));
    add_text(reply, passed || !hearing.answer.start
                        ? NULL
                        : excerpt_of(span_trim(hearing.answer), memory));
    add_text(reply, trial->generator_words ? hearing.trial.input.start : NULL);
    for (const Result *each = hearing.results; each < hearing.results + hearing.count; each++) {
        reply_add(reply, each, sizeof *each);
        add_text(reply, each->answer);
        add_text(reply, each->detail);
        add_text(reply, each->output);
        add_text(reply, each->errors);
    }
    buffer_free(&hearing.reason);
    memory_release(memory);
}

Span trial_receive(Span reply, Record *record, Memory *memory)
{
    Record sent;
    reply_take_into(&reply, &sent);
    record->verdict = sent.verdict;
    record->result_count = sent.result_count;
    record->results = NEW(memory, Result, sent.result_count);
    record->reason = take_text(&reply, memory);
    record->input = take_text(&reply, memory);
    record->expected = take_text(&reply, memory);
    const char *const generated = take_text(&reply, memory);
    for (Result *each = record->results; each < record->results + sent.result_count; each++) {
        reply_take_into(&reply, each);
        each->answer = take_text(&reply, memory);
        each->detail = take_text(&reply, memory);
        each->output = take_text(&reply, memory);
        each->errors = take_text(&reply, memory);
    }
    return span_of(generated ? generated : "");
}
