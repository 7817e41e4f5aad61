#include "runner/stress/dialect.h"

#include "runner/base/console.h"
#include "runner/record/json.h"

enum { PROBES = 4, PROBES_IN_ONE_RUN = 3, MOST_TIMEOUTS = 2 };

static Batch draw_probes(const Schedule *schedule, Memory *memory)
{
    const ProblemEntry *const entry = schedule->entry;
    Generator generator = {.entry = entry,
                           .family = schedule->small,
                           .seed = DEFAULT_SEED,
                           .size = schedule->size,
                           .judge = schedule->judge,
                           .avoids_traps = true,
                           .arguments = schedule->arguments};
    Batch probes = {.count = PROBES, .family = schedule->small};
    for (size_t i = 0; i < PROBES; i++) {
        probes.instances[i] = generator_make(&generator, i, memory);
        check_alloc(probes.instances[i] != NULL);
        probes.instances[i] = features_fit(schedule->features, probes.instances[i], memory);
    }
    return probes;
}

static Round *run_probe(const RoundSettings *setup, Batch probe, Score *score)
{
    Round *const round = round_run(setup, &probe, 1);
    if (round->failed && (score->wrong.count == 0 || !outcome_is_slow(round->failed)))
        score->wrong = probe;
    return round;
}

static void probe_alone(const RoundSettings *setup, Batch probe, Score *score, Memory *memory)
{
    const double start = wall_seconds();
    Round *const round = run_probe(setup, probe, score);
    const Outcome *const outcome = round->outcomes;
    const double seconds = wall_seconds() - start;
    const Reply reply = outcome->replies[0];
    score->right += reply == REPLY_RIGHT;
    score->readable += reply >= REPLY_WRONG;
    score->timeouts += outcome_is_slow(outcome);
    if (reply >= REPLY_WRONG && (score->start_seconds == 0 || seconds < score->start_seconds))
        score->start_seconds = seconds;
    if (outcome->failure && !score->mismatch) {
        Record *const mismatch = NEW(memory, Record, 1);
        *mismatch = record_copy(outcome->failure, memory);
        score->mismatch = mismatch;
    }
    round_free(round);
}

/* The second of three is judged apart from whatever the program prints at the end of its input. */
static void probe_several(const RoundSettings *setup, Batch probes, Score *score)
{
    probes.count = PROBES_IN_ONE_RUN;
    Round *const round = run_probe(setup, probes, score);
    score->second = round->outcomes->replies[1];
    score->perfect &= !round->failed;
    round_free(round);
}

static bool is_hopeless(const Score *score)
{
    return score->timeouts == MOST_TIMEOUTS && score->readable == 0;
}

static Score try_dialect(RoundSettings setup, const Schedule *schedule, Memory *memory)
{
    const Batch probes = draw_probes(schedule, memory);
    Score score = {schedule->judge, .second = REPLY_RIGHT};
    setup.settings.judge = schedule->judge;
    settings_follow_judge(&setup.settings);
    for (size_t i = 0; i < PROBES && !is_hopeless(&score) && !interrupted(); i++)
        probe_alone(&setup, (Batch){{probes.instances[i]}, .count = 1, .family = probes.family},
                    &score, memory);
    score.perfect = score.right == PROBES;
    if (score.readable > 0 && judge_gives_several(schedule->entry->problem, schedule->judge))
        probe_several(&setup, probes, &score);
    return score;
}

/* A program that is meant for one instance never answers a second. One that answers it wrongly, or
 * fails only when there is one, has a bug, which a dialect of one instance would hide. */
static bool fails_on_second(const Score *score)
{
    return score->right > 0 && (score->second == REPLY_WRONG ||
                                (score->second == REPLY_NONE && score->right == PROBES));
}

/* Most programs do not care where lines end, and then the judge's way is the one to test. */
static bool fits_better(const Score *one, const Score *other)
{
    if (one->right != other->right)
        return one->right > other->right;
    if (one->readable != other->readable)
        return one->readable > other->readable;
    return (other->second == REPLY_MISSING && one->second != REPLY_MISSING) ||
           (one->judge && one->judge->dialect->differs_in_lines);
}

/* Makes `probing` the schedule of the judge's small instances, if the user's flags allow it. */
static bool suits(const Settings *settings, const Schedule *wanted, Strings families,
                  const Judge *judge, Schedule *probing)
{
    const Schedule start = {.entry = wanted->entry,
                            .judge = judge,
                            .arguments = wanted->arguments,
                            .features = wanted->features,
                            .size = wanted->size};
    Error unused;
    *probing = start;
    if (!schedule_open(probing, families, true, &unused))
        return false;
    *probing = start;
    probing->size = wanted->entry->problem->input.check_arguments ? wanted->size : 0;
    return schedule_open(probing, (Strings){0}, true, &unused) &&
           (judge == wanted->judge || !settings->has_goal ||
            judge->dialect->output == OUTPUT_USUAL ||
            judge->dialect->question == settings->question);
}

static bool starts_other_dialect(const Judge *judge, const Judges *judges)
{
    return !judge->dialect->is_usual &&
           (judge == judges->list || judge[-1].dialect != judge->dialect);
}

static Detection detect(RoundSettings setup, const Schedule *wanted, Strings families,
                        Memory *memory)
{
    Detection detection = {0};
    size_t best = 0;
    bool settled = false;
    const Judges *const judges = wanted->entry->judges;
    /* No judge has a puzzle of another shape. */
    const size_t others = wanted->judge || wanted->arguments.count > 0 ? 0 : judges->count;
    for (size_t i = 0; i <= others && !interrupted(); i++) {
        const Judge *const judge = i == 0 ? wanted->judge : &judges->list[i - 1];
        Schedule probing;
        if (i > 0 && settled && !judge->dialect->differs_in_lines)
            continue;
        if ((i > 0 && !starts_other_dialect(judge, judges)) ||
            !suits(&setup.settings, wanted, families, judge, &probing))
            continue;
        const Score score = try_dialect(setup, &probing, memory);
        APPEND(memory, detection.scores, score);
        const bool settles = score.perfect || fails_on_second(&score);
        if (settles || fits_better(&score, &detection.scores.at[best]))
            best = detection.scores.count - 1;
        settled |= settles;
    }
    if (detection.scores.count == 0)
        APPEND(memory, detection.scores, (Score){.judge = wanted->judge});
    detection.fits =
        detection.scores.at[best].right > 0 || detection.scores.at[best].readable == PROBES;
    detection.chosen = &detection.scores.at[detection.fits ? best : 0];
    return detection;
}

/* The timeouts tell nothing unless the program has answered in far less time. */
static bool needs_more_time(const Detection *detection, double timeout)
{
    enum { MARGIN = 4 };
    if (detection->fits && detection->chosen->start_seconds * MARGIN < timeout)
        return false;
    for (size_t i = 0; i < detection->scores.count; i++)
        if (detection->scores.at[i].timeouts > 0)
            return !interrupted();
    return false;
}

/* In the wrong dialect a program may loop for ever, so its time is short at first. */
Detection dialect_detect(RoundSettings setup, const Schedule *schedule, Strings families,
                         Memory *memory)
{
    enum { GROWTH = 8 };
    const double full = full_seconds(&setup);
    double timeout = 0.04;
    for (;; timeout *= GROWTH) {
        setup.settings.limits.seconds = timeout < full ? timeout : full;
        const Detection detection = detect(setup, schedule, families, memory);
        if (timeout >= full ||
            !needs_more_time(&detection, timeout + setup.program->allowance.seconds))
            return detection;
    }
}
