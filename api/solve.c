#include "api/handles.h"

#include <stdlib.h>

#include "solve/trace.h"

enum { TRACE_DETAIL = 2000 };

struct CrosscoverResult {
    CrosscoverStatus status;
    const char *limit, *answer, *witness_text;
    const Solver *solver;
    Counters counters;
    Witness witness; /* without numbers if there is none */
    CrosscoverResult *so_far;
    LIST_OF(CrosscoverStep) steps;
    Memory memory;
};

/* One call of crosscover_solve(). */
typedef struct Call {
    const CrosscoverSettings *settings;
    Query query;
    Variant variant;
    Terms terms;
} Call;

static bool choose_question(const ProblemEntry *entry, Call *call, Error *error)
{
    const SolveSettings *const values = &call->settings->values;
    Question question =
        values->has_goal || !values->judge ? values->goal : values->judge->dialect->question;
    if ((unsigned)question > QUESTION_FIRST)
        return FAIL(error, "there is no goal %d", (int)question);
    if (values->cheapest && (entry->reduce || question == QUESTION_COUNT))
        return FAIL(error, "cheapest is for an exact cover, and not for a count");
    if (values->terms.division.count > 0 &&
        (question != QUESTION_COUNT || values->terms.most_solutions))
        return FAIL(error, "shard goes with the goal count, and without max_solutions");
    if (values->terms.division.count > 0 && values->trace)
        return FAIL(error, "a shard has no trace");
    if (values->cheapest) {
        question = QUESTION_CHEAPEST;
        call->terms.most_solutions = values->cheapest;
    }
    call->query.question =
        question == QUESTION_COUNT && call->settings->callback ? QUESTION_LIST : question;
    return true;
}

static bool prepare(const CrosscoverInput *input, size_t instance, Call *call, Error *error)
{
    const SolveSettings *const values = &call->settings->values;
    call->query =
        (Query){input->entry->problem, .instance = input_instance(input, instance, error)};
    call->terms = values->terms;
    call->terms.timed = true;
    return call->query.instance && choose_question(input->entry, call, error) &&
           settings_variant(values, input->entry, call->query.instance, &call->variant, error) &&
           solve_check(call->query, &call->variant, error);
}

static bool call_back(void *context, const Witness *witness)
{
    const CrosscoverSettings *const settings = context;
    return settings->callback(settings->callback_context, witness->numbers, witness->length);
}

static bool tell_progress(void *context, const Search *search)
{
    const CrosscoverSettings *const settings = context;
    return settings->progress(settings->progress_context, search->counters.nodes);
}

static Hooks hooks_of(const CrosscoverSettings *settings)
{
    return (Hooks){(void *)settings, settings->callback ? call_back : NULL,
                   .on_poll = settings->progress ? tell_progress : NULL};
}

/* A search of its own, on one thread, since tracing would spoil the time. */
static void add_steps(const Call *call, const SolveResult *solved, CrosscoverResult *result)
{
    Terms terms = call->terms;
    terms.division = (Division){0};
    /* The callback has had its solutions, and may have stopped the count. */
    if (call->query.question == QUESTION_LIST && solved->search.stop == STOP_ENOUGH)
        terms.most_solutions = solved->search.solutions;
    Trace trace = trace_record(call->query, &call->variant, terms, hooks_of(call->settings),
                               TRACE_DETAIL, &result->memory);
    trace_complete(&trace, &solved->search, &result->memory);
    for (size_t i = 0; i < trace.events.count && !result->memory.exhausted; i++) {
        const TraceEvent *const event = &trace.events.at[i];
        const CrosscoverStep step = {(CrosscoverStepKind)event->kind,
                                     event->depth,
                                     event_words(&trace, event),
                                     event->nodes,
                                     event->solutions,
                                     event->rules,
                                     event->cuts,
                                     event->guess,
                                     event->solution,
                                     event->dead_end};
        (void)PUSH(&result->memory, result->steps, step);
    }
}

static void keep_answer(const SolveResult *solved, Memory *memory, CrosscoverResult *result)
{
    const Witness *const witness = solved_witness(solved);
    Buffer text = {0};
    solved_write_answer(solved, &text);
    result->answer = keep_buffer(memory, &text);
    if (!witness)
        return;
    result->witness = keep_witness(memory, *witness);
    solved->query.problem->answer.write_witness(solved->query.instance, witness, &text);
    result->witness_text = keep_buffer(memory, &text);
}

static bool fill_result(const Call *call, const SolveResult *solved, CrosscoverResult *result,
                        Error *error)
{
    Memory *const memory = &result->memory;
    if (solved->is_wrong) {
        *error = solved->fault;
        return false;
    }
    result->status = (CrosscoverStatus)search_status(&solved->search);
    result->limit = limit_name(solved->search.stop);
    result->solver = call->variant.solver;
    result->counters = solved->search.counters;
    if (solved_finished(solved)) {
        keep_answer(solved, memory, result);
    } else if ((question_counts(call->query.question) || solved_witness(solved)) &&
               ALLOCATE(memory, result->so_far, 1)) {
        *result->so_far = *result;
        result->so_far->so_far = NULL;
        keep_answer(solved, memory, result->so_far);
    }
    if (call->settings->values.trace && solved->search.stop != STOP_INTERRUPTED)
        add_steps(call, solved, result);
    return !memory->exhausted || FAIL_MEMORY(error);
}

CrosscoverResult *crosscover_solve(const CrosscoverInput *input, size_t instance,
                                   const CrosscoverSettings *settings, CrosscoverError *error)
{
    Error cause;
    Call call = {.settings = settings_or_defaults(settings)};
    if (!publish_error(prepare(input, instance, &call, &cause), &cause, error))
        return NULL;
    SolveResult solved;
    solve(call.query, &call.variant, call.terms, hooks_of(call.settings), &solved);
    CrosscoverResult *const result = calloc(1, sizeof *result);
    const bool filled = result ? fill_result(&call, &solved, result, &cause) : FAIL_MEMORY(&cause);
    solved_release(&solved);
    if (publish_error(filled, &cause, error))
        return result;
    crosscover_result_free(result);
    return NULL;
}

void crosscover_result_free(CrosscoverResult *result)
{
    if (result)
        memory_release(&result->memory);
    free(result);
}

CrosscoverStatus crosscover_status(const CrosscoverResult *result)
{
    return result->status;
}

const char *crosscover_limit(const CrosscoverResult *result)
{
    return result->limit;
}

const char *crosscover_answer(const CrosscoverResult *result)
{
    return result->answer;
}

const uint32_t *crosscover_witness(const CrosscoverResult *result, size_t *length)
{
    *length = result->witness.length;
    return result->witness.numbers;
}

const char *crosscover_witness_text(const CrosscoverResult *result)
{
    return result->witness_text;
}

const CrosscoverResult *crosscover_so_far(const CrosscoverResult *result)
{
    return result->so_far;
}

const char *crosscover_rule(const CrosscoverResult *result, size_t rule, uint64_t *fired)
{
    if (rule >= result->solver->rule_count)
        return NULL;
    *fired = result->counters.fired[rule];
    return result->solver->rules[rule].name;
}

const CrosscoverStep *crosscover_steps(const CrosscoverResult *result, size_t *count)
{
    *count = result->steps.count;
    return result->steps.at;
}

uint64_t crosscover_nodes(const CrosscoverResult *result)
{
    return result->counters.nodes;
}

uint64_t crosscover_guesses(const CrosscoverResult *result)
{
    return result->counters.guesses;
}

double crosscover_seconds(const CrosscoverResult *result)
{
    return result->counters.build_seconds + result->counters.search_seconds;
}
