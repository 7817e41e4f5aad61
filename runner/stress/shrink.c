/* Shrinks a failure greedily: first to fewer instances, then by the problem's own small steps. */
#include "runner/stress/round.h"

#include <math.h>
#include <string.h>

#include "runner/base/console.h"

enum { SHRINK_SECONDS = 60, HANG_SECONDS = 20, SLOWDOWN_ALLOWED = 10 };

typedef struct Shrink {
    RoundSettings setup;
    Round *best, *better;
    size_t place; /* of the instance that is being made smaller */
    double deadline;
    bool out_of_time;
    Names tried;
    Memory memory;
} Shrink;

static bool is_untried(Shrink *shrink, const Batch *batch)
{
    Buffer text = {0};
    batch_write(&shrink->setup.settings, batch, &text);
    const uint64_t hash = hash_bytes(buffer_span(&text).start, text.length);
    buffer_free(&text);
    return intern_is_new(&shrink->tried, &shrink->memory, (Span){(const char *)&hash, sizeof hash});
}

/* True ends the search for a smaller input: this one fails too, or time is up. */
static bool try_batch(Shrink *shrink, const Batch *batch)
{
    shrink->out_of_time = interrupted() || wall_seconds() > shrink->deadline;
    if (shrink->out_of_time || !is_untried(shrink, batch))
        return shrink->out_of_time;
    if (progress_due())
        progress_show("shrinking: %zu bytes", shrink->best->failed->text.length);
    Round *const round = round_run(&shrink->setup, batch, 1);
    if (round->failed &&
        strcmp(outcome_judgement(round->failed), outcome_judgement(shrink->best->failed)) == 0)
        shrink->better = round;
    else
        round_free(round);
    return shrink->better != NULL;
}

static bool try_fewer(Shrink *shrink)
{
    const Batch *const all = &shrink->best->failed->batch;
    for (int kept = 1; kept < (int)all->count; kept++) {
        for (uint32_t subset = 1; subset < 1U << all->count; subset++) {
            Batch fewer = {.count = 0};
            for (size_t i = 0; i < all->count; i++)
                if (subset >> i & 1)
                    fewer.instances[fewer.count++] = all->instances[i];
            if ((int)fewer.count == kept && try_batch(shrink, &fewer))
                return true;
        }
    }
    return false;
}

static bool offer(void *context, const void *smaller)
{
    Shrink *const shrink = context;
    Batch batch = shrink->best->failed->batch;
    batch.instances[shrink->place] = smaller;
    return judge_allows(shrink->setup.settings.judge, smaller) && try_batch(shrink, &batch);
}

static bool try_smaller(Shrink *shrink)
{
    const Problem *const problem = shrink->setup.settings.entry->problem;
    const Outcome *const failed = shrink->best->failed;
    for (shrink->place = 0; shrink->place < failed->batch.count; shrink->place++)
        if (problem->shrink(&(Shrinking){failed->batch.instances[shrink->place],
                                         failed->solutions[shrink->place], offer, shrink}))
            return true;
    return false;
}

/* Its `best` is `round` itself, or a new one. */
static Shrink shrink_within(RoundSettings setup, Round *round, double timeout, double budget)
{
    setup.settings.limits.seconds = timeout;
    setup.deadline = 0;
    setup.jobs = 1;
    Shrink shrink = {setup, .best = round, .deadline = wall_seconds() + budget};
    while ((try_fewer(&shrink) || try_smaller(&shrink)) && shrink.better) {
        if (shrink.best != round)
            round_free(shrink.best);
        shrink.best = shrink.better;
        shrink.better = NULL;
    }
    memory_release(&shrink.memory);
    return shrink;
}

/* A smaller input on which the program loops must not cost the whole time limit. */
bool shrink_failure(RoundSettings setup, Round **round)
{
    const Record *const failure = (*round)->failed->failure;
    double timeout = 0.5;
    for (size_t i = 0; i < failure->result_count; i++)
        timeout += SLOWDOWN_ALLOWED * result_seconds(&failure->results[i]);
    const Shrink shrunk =
        shrink_within(setup, *round, fmin(timeout, full_seconds(&setup)), SHRINK_SECONDS);
    if (shrunk.best != *round)
        round_free(*round);
    *round = shrunk.best;
    return !shrunk.out_of_time;
}

/* The input shrinks for as long as it needs more than a moment. A program that is merely slow is
 * left with one that needs little more than that moment, and ends within the full time. */
Round *shrink_to_hang(RoundSettings setup, Round *slow, double start_seconds)
{
    const double moment = fmin(0.05 + 3 * start_seconds, full_seconds(&setup) / 4);
    const Shrink shrunk = shrink_within(setup, slow, moment, HANG_SECONDS);
    Round *const again =
        shrunk.out_of_time ? NULL : round_run(&setup, &shrunk.best->failed->batch, 1);
    if (shrunk.best != slow)
        round_free(shrunk.best);
    if (!again || (again->failed && outcome_is_slow(again->failed)))
        return again;
    round_free(again);
    return NULL;
}
