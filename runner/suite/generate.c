/* The key `generate`: instances of a family, perhaps at several sizes. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

enum { FAMILY, SEED, SIZE, CASES };

#define SIZE_FORMS "'size' takes a number, a list, 10..20 or {from: 10, to: 50, step: 10}"

typedef struct Range {
    uint64_t from, to, step;
} Range;

static bool read_range_keys(const Map *generate, const Value *value, Range *range)
{
    enum { FROM, TO, STEP };
    static const Choices keys = {{"from", "to", "step"}, 3};
    Map map;
    if (!map_open(&map, generate, value, &keys, SIZE_FORMS) || map.has_bad_key)
        return false;
    return map_check(&map, map_number(&map, FROM, 1, UINT32_MAX, &range->from) &&
                               map_number(&map, TO, 1, UINT32_MAX, &range->to) &&
                               map_number(&map, STEP, 1, UINT32_MAX, &range->step));
}

/* What is not read stays 0. */
static void parse_range(const Value *value, Range *range)
{
    uint64_t from, to;
    if (value_to_number(value, &from)) {
        range->from = range->to = from;
        return;
    }
    const char *const text = value->text.start;
    const char *const dots = strstr(text, "..");
    if (dots && span_to_number((Span){text, (size_t)(dots - text)}, &from) &&
        span_to_number(span_of(dots + 2), &to))
        *range = (Range){from, to, 1};
}

/* Adds `count` cases of one size, which the family chooses if it is 0. */
static bool add_cases(Plan *plan, Group *group, uint64_t size, uint64_t count)
{
    Generator checked = group->generator;
    if (!generator_choose(&checked, checked.family->name, size, &plan->error))
        return false;
    if (plan->generated + count > MAX_GENERATED_CASES)
        return FAIL(&plan->error, "this passes the limit of %d generated cases in one run",
                    MAX_GENERATED_CASES);
    plan->generated += count;
    APPEND(plan->memory, group->sizes, checked.size);
    while (count-- > 0)
        group_add_case(plan, group, NULL, group->at.line);
    return true;
}

static bool add_range(const Map *map, const Value *value, Group *group, uint64_t count)
{
    Error *const error = &map->plan->error;
    Range range = {.step = 1};
    if (value->kind != VALUE_MAP)
        parse_range(value, &range);
    else if (!read_range_keys(map, value, &range))
        return false;
    bool added = (range.from > 0 && range.to > 0) || FAIL(error, SIZE_FORMS ", from 1 up");
    added = added && (range.from <= range.to ||
                      FAIL(error, "this range is empty; write the smaller size first"));
    for (uint64_t size = range.from; added && size <= range.to; size += range.step)
        added = add_cases(map->plan, group, size, count);
    error->at = value->at;
    return map_check(map, added);
}

static bool add_sizes(const Map *map, Group *group, uint64_t count)
{
    const Value *const sizes = map->values[SIZE];
    if (sizes->kind != VALUE_LIST || !sizes->first)
        return add_range(map, sizes, group, count);
    bool added = true;
    for (const Value *range = sizes->first; range && !plan_gave_up(map->plan); range = range->next)
        added &= add_range(map, range, group, count);
    return added;
}

bool generate_read(const Map *spec, int key, Group *group)
{
    static const Choices keys = {{"family", "seed", "size", "cases"}, 4};
    Plan *const plan = spec->plan;
    const char *family = NULL;
    uint64_t seed = DEFAULT_SEED;
    uint64_t size = 0;
    uint64_t count = 1;
    Map map;
    if (!map_open(&map, spec, spec->values[key], &keys,
                  "'generate' takes keys, as in {family: uniform, seed: 1, cases: 100}"))
        return false;
    bool read = !map.has_bad_key;
    read &= map_check(spec, map_number(spec, map_key(spec, "size"), 1, UINT32_MAX, &size));
    read &= map_check(&map, map_number(&map, SEED, 0, UINT64_MAX - 1, &seed));
    read &= map_check(&map, map_number(&map, CASES, 1, MAX_GENERATED_CASES, &count));
    const Settings merged = settings_merge(plan->memory, plan->command_line, group->settings);
    group->generator = (Generator){.entry = group->settings.entry,
                                   .seed = seed,
                                   .judge = group->settings.judge,
                                   .arguments = merged.reading.arguments};
    group->sized_by_case = size > 0 && !map.values[SIZE];
    if (!map_check(&map, map_text(&map, FAMILY, &family)))
        return false;
    if (!generator_choose(&group->generator, family, 0, &plan->error))
        return map_check(&map, map_fail_at(spec, key));
    if (read && map.values[SIZE])
        return add_sizes(&map, group, count);
    return read && map_check(spec, add_cases(plan, group, size, count) || map_fail_at(spec, key));
}
