#include "dfs/cover/solutions.h"

#include "dfs/cover/linear/cost_bound.h"

static Witness witness_of(const Job *job, const uint32_t *options, uint32_t length)
{
    Witness witness = {.numbers = options, .length = length};
    for (uint32_t i = 0; i < length; i++)
        witness.value += job->matrix->options[options[i]].cost;
    return witness;
}

static void offer_as_best(Job *job, Witness witness)
{
    CostBound *const bound = job->bound;
    if (bound && witness.value >= bound->cutoff)
        return;
    job->task->decode(job->task->context, &witness, job->search);
    const uint64_t cutoff = search_cutoff(job->search, witness.value);
    if (bound && cutoff != UINT64_MAX)
        bound_tighten(bound, cutoff);
    /* Nothing costs less than 0, or than the lower bound. */
    if (cutoff == 0 || (bound && bound->gap < 0 && prune(job->search, COVER_COST_BOUND)))
        search_stop(job->search, STOP_ENOUGH);
}

static void show(Tally *tally, Witness witness)
{
    Reporter *const reporter = tally->reporter;
    assert(tally->found == reporter->reported); /* it skipped none, and no other showed any */
    reporter->shown = true;
    reporter->reported = ++tally->found;
    const CoverTask *const task = reporter->job->task;
    if (task->decode(task->context, &witness, reporter->job->search))
        search_found_many(reporter->job->search, task->twins);
}

static void report_many(const Job *job, const uint64_t *words, size_t word_count)
{
    for (uint32_t copy = 0; copy <= job->task->twins; copy++)
        search_found_words(job->search, words, word_count);
}

bool tally_is_alone(const Tally *tally)
{
    const Reporter *const reporter = tally->reporter;
    return tally->found == UINT64_MAX ||
           (reporter->job->task->goal == GOAL_LIST && reporter->shown);
}

void tally_report(Tally *tally)
{
    Reporter *const reporter = tally->reporter;
    if (tally->count_only || tally->found <= reporter->reported)
        return;
    assert(reporter->job->task->goal == GOAL_COUNT);
    report_many(reporter->job, &(uint64_t){tally->found - reporter->reported}, 1);
    reporter->reported = tally->found;
}

/* A count shows its first solution, so that there is a witness to check. */
bool tally_solution(Tally *tally, const uint32_t *options, uint32_t length)
{
    const Reporter *const reporter = tally->reporter;
    Job *const job = reporter->job;
    job->has_solution = true;
    if (job->task->goal == GOAL_BEST) {
        offer_as_best(job, witness_of(job, options, length));
    } else if (tally->count_only) {
        tally->found++;
    } else if (job->task->goal == GOAL_LIST || (!reporter->shown && reporter->reported == 0)) {
        show(tally, witness_of(job, options, length));
        if (tally->twins > 0 && search_running(job->search))
            tally_add(tally, &(uint64_t){tally->twins}, 1);
    } else {
        if (tally->twins > 0 || tally->found == UINT64_MAX)
            tally_add(tally, &(uint64_t){1 + tally->twins}, 1);
        else
            tally->found++;
        if (tracing(job->search))
            trace(job->search, (Step){.kind = STEP_SOLUTION});
        if (job->search->request.max_solutions)
            tally_report(tally);
    }
    return search_running(job->search);
}

void tally_add(Tally *tally, uint64_t *words, size_t word_count)
{
    Reporter *const reporter = tally->reporter;
    bool huge = words[0] > UINT64_MAX - tally->found;
    for (size_t i = 1; i < word_count; i++)
        huge |= words[i] != 0;
    tally->found += huge ? 0 : words[0];
    reporter->job->has_solution |= huge || tally->found > 0;
    tally_report(tally);
    if (!huge)
        return;
    /* This walk now goes on alone, and reports its lead. */
    assert(!tally->count_only);
    uint64_t borrow = reporter->reported - tally->found;
    for (size_t i = 0; i < word_count; i++)
        borrow = __builtin_sub_overflow(words[i], borrow, &words[i]);
    reporter->reported = tally->found = UINT64_MAX;
    report_many(reporter->job, words, word_count);
}
