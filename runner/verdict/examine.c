#include "runner/verdict/examine.h"

#include <assert.h>
#include <stdatomic.h>

#include "runner/base/console.h"
#include "runner/process/quota.h"
#include "runner/verdict/trial.h"
#include "runner/verdict/verdict.h"

/* Where an answer file's grid is invalid, a short search may still tell which cell is wrong. */
enum { NODES_TO_EXPLAIN = 20000 };

/* One run of each program on one input, which may hold several cases. */
typedef struct ProgramRun {
    Submissions submissions;
    size_t cases_left, programs_left;
} ProgramRun;

/* A case's tasks are its solvers' attempts, round by round, and then perhaps each program's run. */
typedef struct CaseState {
    uint64_t first_task;
    ProgramRun *run;
    Attempt *attempts; /* by solver and then by round, until it is decided; one that was not made
                          has no solver */
    size_t missing;    /* attempts */
    Memory memory;
} CaseState;

typedef struct Scheduler {
    const Examination *examination;
    size_t rounds;
    size_t most_bytes; /* for any solver: the greatest limit, unless the container has less */
    CaseState *states;
    /* Indexed by the task of a solver's first round. Once it is set, later rounds are skipped. */
    atomic_bool *gave_up;
    size_t decided;
    bool stopped;
    Memory memory;
} Scheduler;

typedef struct Task {
    size_t case_index;
    const Case *one;
    const Program *program;
    const NamedVariant *named; /* NULL for a program, and in a case that has no solver */
    size_t solver, round;
} Task;

/* A case without a solver has one empty attempt, so that it is decided like any other. */
static size_t attempts_per_round(const Case *one)
{
    return one->group->variants.count > 0 ? one->group->variants.count : 1;
}

static Task find_task(const Scheduler *scheduler, uint64_t number)
{
    size_t first = 0;
    for (size_t end = scheduler->examination->count; end - first > 1;) {
        const size_t middle = first + (end - first) / 2;
        if (scheduler->states[middle].first_task <= number)
            first = middle;
        else
            end = middle;
    }
    const Case *const one = scheduler->examination->cases[first];
    const Variants variants = one->group->variants;
    const size_t step = (size_t)(number - scheduler->states[first].first_task);
    const size_t solver = step % attempts_per_round(one);
    const size_t round = step / attempts_per_round(one);
    const size_t attempts = attempts_per_round(one) * scheduler->rounds;
    if (step >= attempts)
        return (Task){first, one, .program = &scheduler->examination->programs[step - attempts]};
    return (Task){first,  one,  NULL, variants.count > 0 ? &variants.at[solver] : NULL,
                  solver, round};
}

static Submission *submission_of(const Scheduler *scheduler, Task task)
{
    const ProgramRun *const run = scheduler->states[task.case_index].run;
    return &run->submissions.at[task.program - scheduler->examination->programs];
}

static atomic_bool *gave_up(const Scheduler *scheduler, Task task)
{
    return &scheduler->gave_up[scheduler->states[task.case_index].first_task + task.solver];
}

/* False if the checker alone judges the answer file, so that there is nothing to search for. */
static bool needs_search(const Submission *file, const Case *one, NamedVariant *named)
{
    Memory scratch = {0};
    const Result result = submission_judge(file, one, &(Evidence){0}, &(Evidence){0}, &scratch);
    memory_release(&scratch);
    if (!result.judgement)
        return true;
    if (one->group->settings.limits.nodes == 0)
        named->max_nodes = NODES_TO_EXPLAIN;
    return !result_accepted(&result) && case_query(one).problem->answer.contrast;
}

/* A case of `custom` has no solver, and its one task is its whole trial. */
static Trial trial_of(const Examination *examination, const Case *one)
{
    return (Trial){
        examination->helpers,         examination->programs,
        examination->program_count,   examination->answer_file,
        examination->answers,         one->group->settings.limits,
        *(const Span *)one->instance, .expected = one->expected ? &one->expected->number : NULL};
}

/* An empty reply says that the attempt was not made. */
static void work(void *context, uint64_t number, Buffer *reply)
{
    const Scheduler *const scheduler = context;
    const Task task = find_task(scheduler, number);
    const ProgramRun *const run = scheduler->states[task.case_index].run;
    if (case_is_custom(task.one)) {
        const Trial trial = trial_of(scheduler->examination, task.one);
        trial_make(&trial, reply);
    }
    if (task.program && !task.program->compile_errors)
        submission_make(submission_of(scheduler, task), task.program, reply);
    if (!task.named || !variant_applies(&task.named->variant, task.one->instance) ||
        (task.round > 0 && *gave_up(scheduler, task)))
        return;
    NamedVariant named = *task.named;
    if (scheduler->examination->answer_file && !needs_search(run->submissions.at, task.one, &named))
        return;
    if (!attempt_make(task.one, &named, scheduler->most_bytes, reply))
        *gave_up(scheduler, task) = true;
}

static Limits limits_of(void *context, uint64_t number)
{
    const Task task = find_task(context, number);
    return task.named ? task.one->group->settings.limits : (Limits){0};
}

/* Leaves one attempt for each solver that ran at the front, and returns their number. */
static size_t gather_attempts(const Scheduler *scheduler, CaseState *state, size_t solvers)
{
    size_t count = 0;
    for (size_t solver = 0; solver < solvers; solver++) {
        Attempt *const rounds = state->attempts + solver * scheduler->rounds;
        size_t made = 0;
        for (size_t round = 0; round < scheduler->rounds; round++)
            if (rounds[round].result.solver)
                rounds[made++] = rounds[round];
        if (made > 0)
            state->attempts[count++] =
                made > 1 ? attempt_of_repeats(rounds, made, &state->memory) : rounds[0];
    }
    return count;
}

static void free_submissions(ProgramRun *run)
{
    for (size_t i = 0; i < run->submissions.count; i++)
        memory_release(&run->submissions.at[i].memory);
    run->submissions.count = 0;
}

static void decide_if_ready(Scheduler *scheduler, size_t index)
{
    const Examination *const examination = scheduler->examination;
    const Case *const one = examination->cases[index];
    CaseState *const state = &scheduler->states[index];
    if (scheduler->stopped || !state->attempts || state->missing > 0 ||
        (state->run && state->run->programs_left > 0))
        return;
    const size_t count = gather_attempts(scheduler, state, one->group->variants.count);
    Decision decision = {one, record_for(one, &state->memory), NULL};
    decision.solution =
        record_decide(&decision.record, one, state->attempts, count,
                      state->run ? state->run->submissions : (Submissions){0}, &state->memory);
    scheduler->stopped = !examination->on_decision(examination->context, &decision);
    scheduler->decided++;
    memory_release(&state->memory);
    state->attempts = NULL;
    if (state->run && --state->run->cases_left == 0)
        free_submissions(state->run);
}

static bool end_attempt(Scheduler *scheduler, Task task, Attempt attempt)
{
    CaseState *const state = &scheduler->states[task.case_index];
    if (!state->attempts)
        state->attempts = NEW(&state->memory, Attempt, state->missing);
    state->attempts[task.solver * scheduler->rounds + task.round] = attempt;
    assert(state->missing > 0);
    state->missing--;
    decide_if_ready(scheduler, task.case_index);
    return !scheduler->stopped;
}

static bool end_run(Scheduler *scheduler, Task task)
{
    ProgramRun *const run = scheduler->states[task.case_index].run;
    if (--run->programs_left > 0)
        return true;
    for (size_t i = task.case_index;
         i < scheduler->examination->count && scheduler->states[i].run == run; i++)
        decide_if_ready(scheduler, i);
    return !scheduler->stopped;
}

static bool end_trial(Scheduler *scheduler, Task task, Span reply)
{
    const Examination *const examination = scheduler->examination;
    Memory *const memory = &scheduler->states[task.case_index].memory;
    Decision decision = {task.one, record_for(task.one, memory), NULL};
    trial_receive(reply, &decision.record, memory);
    scheduler->stopped = !examination->on_decision(examination->context, &decision);
    scheduler->decided++;
    memory_release(memory);
    return !scheduler->stopped;
}

static bool on_reply(void *context, uint64_t number, Span reply)
{
    Scheduler *const scheduler = context;
    const Task task = find_task(scheduler, number);
    if (case_is_custom(task.one))
        return end_trial(scheduler, task, reply);
    if (task.program) {
        submission_receive(submission_of(scheduler, task), task.program, reply);
        return end_run(scheduler, task);
    }
    Memory *const memory = &scheduler->states[task.case_index].memory;
    return end_attempt(scheduler, task,
                       reply.length ? attempt_check(task.one, task.named, reply, memory)
                                    : (Attempt){0});
}

static bool on_failure(void *context, uint64_t number, WorkerFailure failure)
{
    Scheduler *const scheduler = context;
    const Task task = find_task(scheduler, number);
    if (case_is_custom(task.one))
        exit_with_message("the worker that ran the programs has ended, and a result is lost");
    if (task.program)
        exit_with_message("the worker that watched %s was killed",
                          task.program->given ? task.program->name : task.program->arguments[0]);
    if (!task.named)
        return end_attempt(scheduler, task, (Attempt){0});
    *gave_up(scheduler, task) = true;
    return end_attempt(
        scheduler, task,
        attempt_failed(task.named, failure, &scheduler->states[task.case_index].memory));
}

static void on_wait(void *context)
{
    const Examination *const examination = ((const Scheduler *)context)->examination;
    if (examination->on_wait)
        examination->on_wait(examination->context);
}

/* Returns how many tasks that adds. */
static size_t assign_run(Scheduler *scheduler, size_t index)
{
    const Examination *const examination = scheduler->examination;
    const Submission submission = submission_for(examination->cases[index]);
    CaseState *const state = &scheduler->states[index];
    state->run = index > 0 ? state[-1].run : NULL;
    const bool is_new = !state->run || state->run->submissions.at->first != submission.first;
    if (is_new) {
        const size_t count = examination->answer_file ? 1 : examination->program_count;
        state->run = NEW(&scheduler->memory, ProgramRun, 1);
        *state->run = (ProgramRun){{NEW(&scheduler->memory, Submission, count), count},
                                   .programs_left = examination->program_count};
        for (size_t i = 0; i < count; i++)
            state->run->submissions.at[i] = submission;
        if (examination->answer_file)
            submission_read_file(state->run->submissions.at, examination->answer_file,
                                 examination->answers);
    }
    state->run->cases_left++;
    return is_new ? examination->program_count : 0;
}

void examine(const Examination *examination)
{
    Scheduler scheduler = {.examination = examination,
                           .rounds = examination->repeats ? examination->repeats : 1};
    Tasks tasks = {&scheduler, 0, work, limits_of, on_reply, on_failure, on_wait};
    scheduler.states = NEW(&scheduler.memory, CaseState, examination->count);
    for (size_t i = 0; i < examination->count; i++) {
        const bool is_custom = case_is_custom(examination->cases[i]);
        const size_t attempts =
            is_custom ? 1 : attempts_per_round(examination->cases[i]) * scheduler.rounds;
        scheduler.states[i] = (CaseState){.first_task = tasks.count, .missing = attempts};
        tasks.count += attempts;
        if (!is_custom && (examination->program_count > 0 || examination->answer_file))
            tasks.count += assign_run(&scheduler, i);
        const size_t bytes = examination->cases[i]->group->settings.limits.bytes;
        scheduler.most_bytes = bytes > scheduler.most_bytes ? bytes : scheduler.most_bytes;
    }
    const size_t flag_bytes = (size_t)tasks.count * sizeof *scheduler.gave_up;
    check_alloc(tasks.count < SIZE_MAX / sizeof *scheduler.gave_up);
    scheduler.gave_up = shared_alloc(flag_bytes);
    const size_t jobs = examination->jobs ? examination->jobs : default_jobs(scheduler.most_bytes);
    scheduler.most_bytes = bytes_within_quota(scheduler.most_bytes, jobs);
    trial_prepare(&(Trial){examination->helpers, examination->programs,
                           .program_count = examination->program_count});
    if (!interrupted())
        pool_run(&tasks, jobs);
    if (scheduler.decided < examination->count && !scheduler.stopped && !interrupted())
        exit_with_message("a worker was killed between two tasks, and a result is lost");
    for (size_t i = 0; i < examination->count; i++) {
        memory_release(&scheduler.states[i].memory);
        if (scheduler.states[i].run)
            free_submissions(scheduler.states[i].run);
    }
    shared_free(scheduler.gave_up, flag_bytes);
    memory_release(&scheduler.memory);
}
