#include "runner/verdict/attempt.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "runner/process/reply.h"
#include "solve/settings.h"
#include "solve/solve.h"

static void add_witnesses(const Search *search, Buffer *reply)
{
    for (size_t i = 0; i < search->kept_count; i++) {
        reply_add(reply, &search->kept[i].value, sizeof search->kept[i].value);
        reply_add(reply, search->kept[i].numbers, search->kept[i].length * sizeof(uint32_t));
    }
}

/* One of Knuth's programs tells the least cost in place of the count. So under his judge the solver
 * goes on, in the time that is left, to find a cheapest solution for its witness. */
static void find_cheapest_too(SolveResult *solved, const Variant *variant, Terms terms,
                              Result *result)
{
    Query query = solved->query;
    if (query_output_form(query) != OUTPUT_ALTOGETHER || result->status != STATUS_SOLVED ||
        query_kind(query) != ANSWER_LEAST)
        return;
    solved_release(solved);
    query.question = QUESTION_FIRST;
    terms.limits.seconds = fmax(terms.limits.seconds - result_seconds(result), DBL_MIN);
    solve(query, variant, terms, (Hooks){0}, solved);
    result->limit = limit_name(solved->search.stop);
    result->status = solved_finished(solved) ? STATUS_SOLVED : STATUS_LIMIT;
}

static Terms terms_for(const Case *one, const NamedVariant *named)
{
    return (Terms){limits_or((Limits){.nodes = named->max_nodes}, one->group->settings.limits),
                   .timed = true};
}

bool attempt_make(const Case *one, const NamedVariant *named, size_t most_bytes, Buffer *reply)
{
    const Query query = case_query(one);
    Terms terms = terms_for(one, named);
    terms.limits.bytes = most_bytes < terms.limits.bytes ? most_bytes : terms.limits.bytes;
    SolveResult solved;
    Buffer list_fault = {0};
    uint64_t list_sum = 0;
    if (query.question == QUESTION_LIST)
        list_sum = listing_solve(query, (Lister){&named->variant, terms}, &solved, &list_fault);
    else
        solve(query, &named->variant, terms, (Hooks){0}, &solved);

    Buffer answer = {0};
    if (solved_finished(&solved) || question_counts(query.question))
        solved_write_answer(&solved, &answer);
    if (answer.failed) {
        solved.search.stop = STOP_MEMORY;
        buffer_free(&answer);
    }
    Result result = result_of_search(&solved.search); /* its one string is a literal */
    find_cheapest_too(&solved, &named->variant, terms, &result);
    reply_add(reply, &result, sizeof result);
    reply_add(reply, answer.bytes, answer.length);
    reply_add(reply, &list_sum, sizeof list_sum);
    reply_add(reply, buffer_span(&list_fault).start, list_fault.length);
    add_witnesses(&solved.search, reply);
    buffer_free(&list_fault);
    buffer_free(&answer);
    solved_release(&solved);
    return result_finished(&result);
}

static size_t take_witnesses(Span reply, Witness *witnesses, Memory *memory)
{
    size_t count = 0;
    for (; reply.length > 0 && count < KEPT_WITNESSES; count++) {
        reply_take_into(&reply, &witnesses[count].value);
        const Span numbers = reply_take(&reply);
        witnesses[count].numbers = (const uint32_t *)(void *)copy_span(memory, numbers);
        witnesses[count].length = numbers.length / sizeof(uint32_t);
    }
    return count;
}

static const char *find_fault(Query query, const Result *result, const Witness *witnesses,
                              size_t count, Memory *memory)
{
    for (size_t i = 0; i < count; i++) {
        Error error;
        if (query.problem->answer.check(query.instance, &witnesses[i], &error))
            continue;
        check_alloc(!error.out_of_memory);
        return copy_printf(memory, "its witness fails the checker: %s", error.message);
    }
    if (result->status == STATUS_SOLVED && query.question == QUESTION_SOLVE && count == 0)
        return "it shows no witness";
    if (count > 1 && query_kind(query) == ANSWER_UNIQUE &&
        witnesses_equal(&witnesses[0], &witnesses[1]))
        return "it gives one solution twice";
    return NULL;
}

/* What a search had found when it hit a limit. */
static void keep_progress(Query query, Attempt *attempt, Span count, Memory *memory)
{
    if (count.length > 0)
        attempt->result.at_least = copy_span(memory, count);
    else if (attempt->solution && query.question == QUESTION_SOLVE &&
             query_kind(query) == ANSWER_LEAST)
        attempt->result.best = copy_printf(memory, "%" PRIu64, attempt->solution->value);
}

Attempt attempt_check(const Case *one, const NamedVariant *named, Span reply, Memory *memory)
{
    Result result;
    Witness *const witnesses = NEW(memory, Witness, KEPT_WITNESSES);
    reply_take_into(&reply, &result);
    const Span answer = reply_take(&reply);
    uint64_t list_sum;
    reply_take_into(&reply, &list_sum);
    const Span list_fault = reply_take(&reply);
    const size_t count = take_witnesses(reply, witnesses, memory);
    result.solver = named->label;
    result.answer = result_finished(&result) ? copy_span(memory, answer) : NULL;
    result.detail = list_fault.length > 0
                        ? copy_span(memory, list_fault)
                        : find_fault(case_query(one), &result, witnesses, count, memory);
    Attempt attempt = {result,
                       count > 0 && !result.detail ? witnesses : NULL,
                       {&named->variant, terms_for(one, named)},
                       list_sum};
    if (!result.answer && !result.detail)
        keep_progress(case_query(one), &attempt, answer, memory);
    return attempt;
}

Attempt attempt_failed(const NamedVariant *named, WorkerFailure failure, Memory *memory)
{
    Result result = {.solver = named->label, .status = STATUS_LIMIT};
    result.search_seconds = failure.seconds > 0 ? failure.seconds : 0;
    result.limit = limit_name(failure.limit);
    if (WIFSIGNALED(failure.wait_status) && !failure.by_us)
        result.signal = (uint64_t)WTERMSIG(failure.wait_status);
    if (failure.limit == STOP_NONE) {
        result.status = STATUS_CRASH;
        result.detail = copy_printf(memory, "it crashed with %s",
                                    describe_wait_status(failure.wait_status, memory));
    }
    return (Attempt){.result = result};
}

static int compare_times(const void *left, const void *right)
{
    const double a = result_seconds(&((const Attempt *)left)->result);
    const double b = result_seconds(&((const Attempt *)right)->result);
    return (a > b) - (a < b);
}

Attempt attempt_of_repeats(Attempt *attempts, size_t count, Memory *memory)
{
    const char *first = NULL;
    for (size_t i = 0; i < count; i++) {
        Result *const result = &attempts[i].result;
        first = first ? first : result->answer;
        if (!result->detail && result->answer && strcmp(result->answer, first) != 0)
            result->detail = copy_printf(memory, "another of its repeats answered %s", first);
        if (result->detail)
            return attempts[i];
    }
    for (size_t i = 0; i < count; i++)
        if (!result_finished(&attempts[i].result))
            return attempts[i];
    qsort(attempts, count, sizeof *attempts, compare_times);
    Attempt median = attempts[(count - 1) / 2];
    median.result.repeats = count;
    median.result.least_seconds = result_seconds(&attempts[0].result);
    median.result.most_seconds = result_seconds(&attempts[count - 1].result);
    return median;
}
