#include "runner/stress/schedule.h"

#include <string.h>

#include "runner/base/must.h"

/* Where each stage ends, in runs. */
enum { GROWING = 32, SMALL_BATCHES = 48, EDGES = 72 };
enum { RUNS_PER_SIZE = 3 };

static const Family *find_family(const Schedule *schedule, const char *name)
{
    for (size_t i = 0; i < schedule->family_count; i++)
        if (strcmp(schedule->families[i]->name, name) == 0)
            return schedule->families[i];
    return schedule->families[0];
}

bool schedule_open(Schedule *schedule, const char *family, bool legal_only, Error *error)
{
    const Subject *const subject = schedule->subject;
    Generator generator;
    if (!generator_open(&generator, subject, family, schedule->seed, schedule->size, error))
        return false;
    for (size_t i = 0; i < subject->families->count; i++) {
        const Family *const each = &subject->families->list[i];
        const bool suits = each->legal || (!legal_only && strcmp(each->name, "large") != 0);
        if ((family ? strcmp(each->name, family) == 0 : suits) &&
            generator_open(&generator, subject, each->name, 0, schedule->size, error))
            schedule->families[schedule->family_count++] = each;
    }
    schedule->small = find_family(schedule, "small");
    schedule->edge = find_family(schedule, "edge");
    return true;
}

/* Where the reader takes a size too, as a sudoku's does, the statement fixes it. */
static uint32_t growing_size(const Schedule *schedule, uint64_t run)
{
    const Family *const small = schedule->small;
    const uint64_t size = small->least_size + run / RUNS_PER_SIZE;
    if (schedule->size > 0 || schedule->subject->problem->check_options)
        return schedule->size;
    return size <= small->most_size ? (uint32_t)size : 0;
}

/* A program's time limit grows with its batch, so the hard families come one instance at a time. */
static const Family *choose_family(const Schedule *schedule, uint64_t run, bool *several)
{
    const uint64_t turn = run / 4;
    const Family *const batched[] = {schedule->small, schedule->edge, schedule->small,
                                     schedule->families[0]};
    *several = run < EDGES ? run >= GROWING && run < SMALL_BATCHES : run % 4 == 3;
    if (run < EDGES)
        return run < SMALL_BATCHES ? schedule->small : schedule->edge;
    if (*several)
        return batched[turn % COUNT_OF(batched)];
    return run % 4 == 0 ? schedule->small
                        : schedule->families[(2 * turn + run % 2) % schedule->family_count];
}

Batch schedule_draw(const Schedule *schedule, uint64_t run, uint64_t most, Memory *memory,
                    const char **family)
{
    bool several;
    const Generator generator = {schedule->subject, choose_family(schedule, run, &several),
                                 schedule->seed,
                                 run < GROWING ? growing_size(schedule, run) : schedule->size};
    several &= schedule->subject->problem->several_per_run;
    const uint64_t wanted = several ? 2 + scramble(run) % (MOST_PER_RUN - 1) : 1;
    Batch batch = {.count = (size_t)(wanted < most ? wanted : most)};
    for (size_t i = 0; i < batch.count; i++) {
        batch.instances[i] = generator_make(&generator, run * MOST_PER_RUN + i, memory);
        must(batch.instances[i] != NULL);
    }
    *family = generator.family->name;
    return batch;
}
