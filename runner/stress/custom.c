#include "runner/stress/custom.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/process/pool.h"
#include "runner/process/quota.h"
#include "runner/record/json.h"
#include "runner/stress/shrink_text.h"

enum { CASES_PER_SIZE = 8, USUAL_MOST_SIZE = 100, SEEDS_APART = 1000000, MORE_TRIES = 64 };
enum { HUNT_SECONDS = 30, SHRINK_SECONDS = 60, SLOWDOWN_ALLOWED = 10 };

/* One pool of trials. */
typedef struct Pass {
    CustomHunt *hunt;
    Trial trial;
    uint64_t first_case; /* from 0 */
    Find given;          /* the failure to improve on, if any */
    double deadline;     /* 0 for none */
    LIST_OF(bool) ended; /* by task */
    Find best;
    Names tried;
    Memory memory;
} Pass;

const char *failure_kind(const Record *record)
{
    for (size_t i = 0; i < record->result_count; i++)
        if (result_rejected(&record->results[i]))
            return record->results[i].judgement;
    return "";
}

/* The sizes start again after the largest. A seed fits an `int`, as most generators read it. */
static Find plan_case(const Pass *pass, uint64_t task)
{
    const CustomHunt *const hunt = pass->hunt;
    const uint64_t number = pass->first_case + task;
    const uint64_t most = hunt->most_size ? hunt->most_size : USUAL_MOST_SIZE;
    return (Find){.at_case = number + 1,
                  .seed = ((hunt->seed - 1) * SEEDS_APART + number + 1) & INT32_MAX,
                  .size = 1 + (pass->given.at_case ? task * pass->given.size / MORE_TRIES
                                                   : number / CASES_PER_SIZE % most)};
}

static void work(void *context, uint64_t task, Buffer *reply)
{
    const Pass *const pass = context;
    const Find planned = plan_case(pass, task);
    Memory memory = {0};
    const char *const words[] = {copy_printf(&memory, "%" PRIu64, planned.seed),
                                 copy_printf(&memory, "%" PRIu64, planned.size), NULL};
    Trial trial = pass->trial;
    if (!trial.input.start) {
        trial.input = span_of("");
        trial.generator_words = words;
    }
    trial_make(&trial, reply);
    memory_release(&memory);
}

bool has_timed_out(const Record *record)
{
    for (size_t i = 0; i < record->result_count; i++)
        if (result_rejected(&record->results[i]) &&
            strcmp(record->results[i].judgement, "TLE") == 0)
            return true;
    return false;
}

/* A failure is improved under a tighter time limit than the user's, so a TLE there is not believed.
 * Neither choice depends on the order in which the workers finish. */
static bool is_better(const Pass *pass, const Find *find)
{
    const Find *const best = &pass->best;
    const bool is_earlier = !best->at_case || find->at_case < best->at_case;
    if (!pass->given.at_case)
        return find->record.verdict != VERDICT_PASS && is_earlier;
    return find->record.verdict == VERDICT_FAIL && !has_timed_out(&find->record) &&
           strcmp(failure_kind(&find->record), failure_kind(&pass->given.record)) == 0 &&
           (!best->at_case || find->input.length < best->input.length ||
            (find->input.length == best->input.length && is_earlier));
}

static bool is_in_time(const Pass *pass)
{
    return !interrupted() && (pass->deadline == 0 || wall_seconds() < pass->deadline);
}

/* Counts the passes in order. False once they reach an input that did not pass. */
static bool count_passes(Pass *pass, uint64_t task)
{
    CustomHunt *const hunt = pass->hunt;
    while (pass->ended.count <= task)
        APPEND(&pass->memory, pass->ended, false);
    pass->ended.at[task] = true;
    for (; hunt->passed < pass->ended.count && pass->ended.at[hunt->passed]; hunt->passed++) {
        const Find next = plan_case(pass, hunt->passed);
        if (next.at_case == pass->best.at_case)
            return false;
        hunt->largest = next.size > hunt->largest ? next.size : hunt->largest;
    }
    return true;
}

static bool on_reply(void *context, uint64_t task, Span reply)
{
    Pass *const pass = context;
    Memory scratch = {0};
    Find find = plan_case(pass, task);
    find.input = trial_receive(reply, &find.record, &scratch);
    if (is_better(pass, &find)) {
        Memory *const memory = pass->hunt->memory;
        pass->best = find;
        pass->best.record = record_copy(&find.record, memory);
        pass->best.input =
            span_of(copy_span(memory, pass->trial.input.start ? pass->trial.input : find.input));
    }
    memory_release(&scratch);
    return (pass->given.at_case || count_passes(pass, task)) && is_in_time(pass);
}

static bool on_failure(void *context, uint64_t task, WorkerFailure failure)
{
    (void)context, (void)task, (void)failure;
    exit_with_message("the worker that ran the programs has ended, and a result is lost");
}

static void show_progress(void *context)
{
    const Pass *const pass = context;
    if (!progress_due())
        return;
    if (pass->given.at_case)
        progress_show("shrinking: %zu bytes", pass->hunt->find.input.length);
    else
        progress_show("%" PRIu64 " cases passed", pass->hunt->passed);
}

/* True if the hunt has a new find. */
static bool run_pass(Pass *pass, uint64_t count)
{
    CustomHunt *const hunt = pass->hunt;
    pass->best = (Find){0};
    trial_prepare(&pass->trial);
    pool_run(&(Tasks){pass, count, work, NULL, on_reply, on_failure, show_progress},
             hunt->jobs ? hunt->jobs : default_jobs(pass->trial.limits.bytes));
    if (pass->best.at_case)
        hunt->find = pass->best;
    return pass->best.at_case > 0;
}

void custom_hunt(CustomHunt *hunt)
{
    Pass pass = {hunt, hunt->trial,
                 .deadline = hunt->most_cases ? 0 : wall_seconds() + HUNT_SECONDS};
    run_pass(&pass, hunt->most_cases ? hunt->most_cases : INT32_MAX);
    memory_release(&pass.memory);
}

/* A smaller input on which a program loops must not cost the whole time limit. */
static Pass pass_to_improve(CustomHunt *hunt, double seconds)
{
    Pass pass = {hunt, hunt->trial, hunt->find.at_case, hunt->find,
                 .deadline = wall_seconds() + seconds};
    double timeout = 0.5;
    for (size_t i = 0; i < hunt->find.record.result_count; i++)
        timeout += SLOWDOWN_ALLOWED * result_seconds(&hunt->find.record.results[i]);
    pass.trial.limits.seconds = fmin(timeout, pass.trial.limits.seconds);
    return pass;
}

void custom_generate_smaller(CustomHunt *hunt)
{
    Pass pass = pass_to_improve(hunt, HUNT_SECONDS);
    pass.trial.shorter_than = hunt->find.input.length;
    run_pass(&pass, MORE_TRIES);
}

static Offer offer(void *context, Span smaller)
{
    Pass *const pass = context;
    const uint64_t hash = hash_bytes(smaller.start, smaller.length);
    if (!is_in_time(pass))
        return OFFER_TOO_LATE;
    pass->trial.input = smaller;
    return intern_is_new(&pass->tried, &pass->memory, (Span){(const char *)&hash, sizeof hash}) &&
                   run_pass(pass, 1)
               ? OFFER_TAKEN
               : OFFER_REFUSED;
}

bool custom_shrink(CustomHunt *hunt)
{
    Pass pass = pass_to_improve(hunt, SHRINK_SECONDS);
    const bool is_minimal = shrink_text(hunt->find.input, offer, &pass);
    memory_release(&pass.memory);
    return is_minimal;
}
