#include "runner/stress/schedule.h"

#include <assert.h>
#include <string.h>

/* Where each stage ends, in runs. After them, of every four runs one is small, two are of full
 * size, and one is a batch. */
enum { GROWING = 32, SMALL_BATCHES = 48, EDGES = 72, SMALL_OF_EACH = 192 };
enum { RUNS_PER_SIZE = 3 };

static const Family *find_family(const Schedule *schedule, const char *name)
{
    for (size_t i = 0; i < schedule->family_count; i++)
        if (strcmp(schedule->families[i]->name, name) == 0)
            return schedule->families[i];
    return schedule->families[0];
}

static bool is_named(const Family *family, Strings names)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(family->name, names.at[i]) == 0)
            return true;
    return false;
}

bool schedule_open(Schedule *schedule, Strings names, bool legal_only, Error *error)
{
    const ProblemEntry *const entry = schedule->entry;
    const Judge *const judge = schedule->judge;
    const Families *const families = families_for(entry, judge);
    Generator generator = {.entry = entry, .judge = judge, .arguments = schedule->arguments};
    if (names.count == 0 && !generator_choose(&generator, NULL, schedule->size, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!generator_choose(&generator, names.at[i], schedule->size, error))
            return false;
    schedule->size = generator.size;
    assert(families->count <= COUNT_OF(schedule->families));
    for (size_t i = 0; i < families->count; i++) {
        const Family *const each = &families->list[i];
        const char *const lacked = features_lacked(schedule->features, each);
        if (lacked && is_named(each, names))
            return FAIL(error, "the family %s needs '%s' among --features", each->name, lacked);
        const bool suits = family_is_tried(each, judge) ||
                           features_want(schedule->features, each) ||
                           (!legal_only && !judge && strcmp(each->name, "large") != 0);
        if (!lacked && (names.count > 0 ? is_named(each, names) : suits) &&
            generator_choose(&generator, each->name, schedule->size, error))
            schedule->families[schedule->family_count++] = each;
    }
    const char *const untried =
        features_untried(schedule->features, schedule->families, schedule->family_count);
    if (untried && judge && names.count == 0 && schedule->size == 0)
        return FAIL(error, "%s does not allow the feature %s", judge->name, untried);
    schedule->is_chosen = names.count > 0;
    schedule->small = find_family(schedule, "small");
    schedule->edge = find_family(schedule, "edge");
    return true;
}

/* Sizes grow with the run, unless the user or the problem's statement fixes one, as sudoku's does.
 */
static bool sizes_grow(const Schedule *schedule)
{
    return schedule->size == 0 && !schedule->entry->problem->input.check_arguments &&
           schedule->family_count > 1 && !schedule->is_chosen;
}

bool schedule_has_reached_full_size(const Schedule *schedule, uint64_t run)
{
    return !sizes_grow(schedule) || run >= SMALL_OF_EACH + 2 * schedule->family_count + 4;
}

static uint32_t choose_size(const Schedule *schedule, const Family *family, uint64_t run)
{
    const uint32_t most = schedule->small->most_size;
    if (!sizes_grow(schedule))
        return schedule->size;
    /* A judge may allow more than the families choose by themselves. */
    const uint32_t judges_most = schedule->judge ? schedule->judge->most_size : 0;
    uint64_t size = 0;
    if (run < GROWING)
        size = family->least_size + run / RUNS_PER_SIZE;
    else if (run >= EDGES && (run < SMALL_OF_EACH || run % 4 == 0))
        size = most - scramble(run) % (most / 2 + 1);
    else if (run >= SMALL_BATCHES && run % 8 == 1 && judges_most > 0)
        size = judges_most - (run - SMALL_BATCHES) / 8 % (judges_most / 64 + 1);
    return size >= family->least_size && size <= family->most_size ? (uint32_t)size : 0;
}

/* A program's time limit grows with its batch, so the hard families come one instance at a time. */
static const Family *choose_family(const Schedule *schedule, uint64_t run, bool *several)
{
    const Family *const batched[] = {schedule->small, schedule->edge, schedule->small,
                                     schedule->families[0]};
    *several = run < SMALL_OF_EACH ? run >= GROWING && run < SMALL_BATCHES : run % 4 == 3;
    if (schedule->is_chosen)
        return schedule->families[run % schedule->family_count];
    if (run < EDGES)
        return run < SMALL_BATCHES ? schedule->small : schedule->edge;
    if (*several)
        return batched[run / 4 % COUNT_OF(batched)];
    const uint64_t turn = run < SMALL_OF_EACH ? run - EDGES
                          : run % 4 == 0      ? run / 4
                                              : run / 4 * 2 + run % 2;
    return schedule->families[turn % schedule->family_count];
}

Batch schedule_draw(const Schedule *schedule, uint64_t run, uint64_t most, Memory *memory)
{
    bool several;
    const Family *const chosen = choose_family(schedule, run, &several);
    uint32_t size = 0;
    const Generator generator = {schedule->entry,
                                 chosen,
                                 schedule->seed,
                                 choose_size(schedule, chosen, run),
                                 &size,
                                 schedule->judge,
                                 .arguments = schedule->arguments};
    several &= judge_gives_several(schedule->entry->problem, schedule->judge);
    const uint64_t wanted = several ? 2 + scramble(run) % (MOST_PER_RUN - 1) : 1;
    Batch batch = {.count = (size_t)(wanted < most ? wanted : most), .family = chosen};
    for (size_t i = 0; i < batch.count; i++) {
        batch.instances[i] = generator_make(&generator, run * MOST_PER_RUN + i, memory);
        check_alloc(batch.instances[i] != NULL);
        batch.instances[i] = features_fit(schedule->features, batch.instances[i], memory);
        batch.size = size > batch.size ? size : batch.size;
    }
    return batch;
}
