#include "runner/judge/judge.h"

#include <stdatomic.h>

#include "runner/base/console.h"
#include "runner/judge/verdict.h"

/* A run of the program, which may serve several cases. */
typedef struct ProgramRun {
    Submission submission;
    size_t cases_left;
    bool ended;
} ProgramRun;

/* A case's tasks are its solvers' attempts, round by round, and then perhaps a program's run. */
typedef struct Trial {
    uint64_t first_task;
    size_t first_flag;
    ProgramRun *run;
    bool starts_run;
    struct Progress *progress; /* only while some of its attempts are in, and it is not decided */
} Trial;

typedef struct Progress {
    Memory memory;
    Attempt *attempts; /* by solver, and then by round; one that was not made has no solver */
    size_t missing;
} Progress;

typedef struct Court {
    const Judging *judging;
    size_t rounds;
    Trial *trials;
    atomic_bool *gave_up; /* for each solver of each case: then its later rounds are skipped */
    size_t decided;
    bool stopped;
    Memory memory;
} Court;

typedef struct Task {
    size_t trial;
    const Case *one;
    const Entrant *entrant; /* NULL for the program */
    size_t solver, round;
} Task;

static Task find_task(const Court *court, uint64_t number)
{
    size_t first = 0;
    for (size_t end = court->judging->count; end - first > 1;) {
        const size_t middle = first + (end - first) / 2;
        if (court->trials[middle].first_task <= number)
            first = middle;
        else
            end = middle;
    }
    const Case *const one = court->judging->cases[first];
    const Lineup lineup = one->group->lineup;
    const size_t step = (size_t)(number - court->trials[first].first_task);
    const Task task = {first, one, NULL, step % lineup.count, step / lineup.count};
    return task.round == court->rounds
               ? task
               : (Task){first, one, &lineup.at[task.solver], task.solver, task.round};
}

static atomic_bool *gave_up(const Court *court, Task task)
{
    return &court->gave_up[court->trials[task.trial].first_flag + task.solver];
}

/* An empty reply says that the attempt was not made. */
static void work(void *context, uint64_t number, Buffer *reply)
{
    const Court *const court = context;
    const Task task = find_task(court, number);
    if (!task.entrant)
        submission_make(&court->trials[task.trial].run->submission, court->judging->program, reply);
    else if (variant_applies(&task.entrant->variant, task.one->instance) &&
             (task.round == 0 || !*gave_up(court, task)) &&
             !attempt_make(task.one, task.entrant, reply))
        *gave_up(court, task) = true;
}

static Limits limits_of(void *context, uint64_t number)
{
    const Task task = find_task(context, number);
    return task.entrant ? task.one->group->settings.limits : (Limits){0};
}

static Progress *progress_of(Court *court, Task task)
{
    Trial *const trial = &court->trials[task.trial];
    if (!trial->progress) {
        trial->progress = NEW(&court->memory, Progress, 1);
        trial->progress->missing = task.one->group->lineup.count * court->rounds;
        trial->progress->attempts =
            NEW(&trial->progress->memory, Attempt, trial->progress->missing);
    }
    return trial->progress;
}

/* Leaves one attempt for each solver that ran at the front, and returns their number. */
static size_t gather_attempts(const Court *court, Progress *progress, size_t solvers)
{
    size_t count = 0;
    for (size_t solver = 0; solver < solvers; solver++) {
        Attempt *const rounds = progress->attempts + solver * court->rounds;
        size_t made = 0;
        for (size_t round = 0; round < court->rounds; round++)
            if (rounds[round].result.solver)
                rounds[made++] = rounds[round];
        if (made > 0)
            progress->attempts[count++] =
                made > 1 ? attempt_of_repeats(rounds, made, &progress->memory) : rounds[0];
    }
    return count;
}

static void drop_progress(Court *court, Trial *trial)
{
    if (trial->progress)
        memory_release(&trial->progress->memory);
    memory_free(&court->memory, trial->progress);
    trial->progress = NULL;
}

static void decide_if_ready(Court *court, size_t index)
{
    const Judging *const judging = court->judging;
    const Case *const one = judging->cases[index];
    Trial *const trial = &court->trials[index];
    Progress *const progress = trial->progress;
    if (court->stopped || !progress || progress->missing > 0 || (trial->run && !trial->run->ended))
        return;
    const size_t count = gather_attempts(court, progress, one->group->lineup.count);
    Decision decision = {one, record_for(one, &progress->memory), NULL};
    decision.solution =
        record_decide(&decision.record, one, progress->attempts, count,
                      trial->run ? &trial->run->submission : NULL, &progress->memory);
    court->stopped = !judging->on_decision(judging->context, &decision);
    court->decided++;
    drop_progress(court, trial);
    if (trial->run && --trial->run->cases_left == 0)
        memory_release(&trial->run->submission.memory);
}

static bool end_attempt(Court *court, Task task, Attempt attempt)
{
    Progress *const progress = progress_of(court, task);
    progress->attempts[task.solver * court->rounds + task.round] = attempt;
    progress->missing--;
    decide_if_ready(court, task.trial);
    return !court->stopped;
}

static bool end_run(Court *court, Task task)
{
    ProgramRun *const run = court->trials[task.trial].run;
    run->ended = true;
    for (size_t i = task.trial; i < court->judging->count && court->trials[i].run == run; i++)
        decide_if_ready(court, i);
    return !court->stopped;
}

static bool on_reply(void *context, uint64_t number, Span reply)
{
    Court *const court = context;
    const Task task = find_task(court, number);
    if (!task.entrant) {
        submission_receive(&court->trials[task.trial].run->submission, court->judging->program,
                           reply);
        return end_run(court, task);
    }
    Memory *const memory = &progress_of(court, task)->memory;
    return end_attempt(court, task,
                       reply.length ? attempt_check(task.one, task.entrant, reply, memory)
                                    : (Attempt){0});
}

static bool on_loss(void *context, uint64_t number, Loss loss)
{
    Court *const court = context;
    const Task task = find_task(court, number);
    if (!task.entrant)
        exit_with_message("the worker that watched %s was killed",
                          court->judging->program->arguments[0]);
    *gave_up(court, task) = true;
    return end_attempt(court, task,
                       attempt_lost(task.entrant, loss, &progress_of(court, task)->memory));
}

static void on_wait(void *context)
{
    const Judging *const judging = ((const Court *)context)->judging;
    if (judging->on_wait)
        judging->on_wait(judging->context);
}

static void assign_run(Court *court, size_t index)
{
    const Judging *const judging = court->judging;
    const Submission submission = submission_for(judging->cases[index]);
    Trial *const trial = &court->trials[index];
    trial->run = index > 0 ? trial[-1].run : NULL;
    if (!trial->run || trial->run->submission.first != submission.first) {
        trial->run = NEW(&court->memory, ProgramRun, 1);
        *trial->run = (ProgramRun){.submission = submission, .ended = !judging->program};
        trial->starts_run = judging->program != NULL;
        if (!judging->program)
            submission_read_file(&trial->run->submission, judging->answer_file, judging->answers);
    }
    trial->run->cases_left++;
}

void judge(const Judging *judging)
{
    Court court = {.judging = judging, .rounds = judging->repeats ? judging->repeats : 1};
    Tasks tasks = {&court, 0, work, limits_of, on_reply, on_loss, on_wait};
    size_t flags = 0;
    court.trials = NEW(&court.memory, Trial, judging->count);
    for (size_t i = 0; i < judging->count; i++) {
        const size_t solvers = judging->cases[i]->group->lineup.count;
        court.trials[i] = (Trial){.first_task = tasks.count, .first_flag = flags};
        if (judging->program || judging->answer_file)
            assign_run(&court, i);
        tasks.count += solvers * court.rounds + court.trials[i].starts_run;
        flags += solvers;
    }
    court.gave_up = shared_alloc(flags * sizeof *court.gave_up);
    pool_run(&tasks, judging->jobs ? judging->jobs : core_count());
    if (court.decided < judging->count && !court.stopped && !interrupted())
        exit_with_message("a worker was killed between two tasks, and a result is lost");
    for (size_t i = 0; i < judging->count; i++) {
        drop_progress(&court, &court.trials[i]);
        if (court.trials[i].run)
            memory_release(&court.trials[i].run->submission.memory);
    }
    shared_free(court.gave_up, flags * sizeof *court.gave_up);
    memory_release(&court.memory);
}
