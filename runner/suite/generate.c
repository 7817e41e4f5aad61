/* The key `generate`: instances of a family, perhaps at several sizes. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

#define SIZE_FORMS "'size' takes a number, a list, 10..20 or {from: 10, to: 50, step: 10}"

typedef struct Range {
    uint64_t from, to, step;
} Range;

/* From 1 up to `most`. */
static bool read_number(const Map *map, const char *key, uint64_t most, uint64_t *number)
{
    return map_check(
        map, member_read_number(value_member(map->value, key), 1, most, number, &map->plan->error));
}

static bool read_range_keys(const Map *generate, const Value *value, Range *range)
{
    static const Choices keys = {{"from", "to", "step"}, 3};
    Map map;
    return map_open(&map, generate, value, &keys, SIZE_FORMS) && !map.has_bad_key &&
           read_number(&map, "from", UINT32_MAX, &range->from) &&
           read_number(&map, "to", UINT32_MAX, &range->to) &&
           read_number(&map, "step", UINT32_MAX, &range->step);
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

static bool add_sizes(const Map *map, const Value *sizes, Group *group, uint64_t count)
{
    if (sizes->kind != VALUE_LIST || !sizes->first)
        return add_range(map, sizes, group, count);
    bool added = true;
    for (const Value *range = sizes->first; range && !plan_gave_up(map->plan); range = range->next)
        added &= add_range(map, range, group, count);
    return added;
}

bool generate_read(const Map *spec, const Value *value, Group *group)
{
    static const Choices keys = {{"family", "seed", "size", "cases"}, 4};
    Plan *const plan = spec->plan;
    uint64_t seed = DEFAULT_SEED, size = 0, count = 1;
    Map map;
    if (!map_open(&map, spec, value, &keys,
                  "'generate' takes keys, as in {family: uniform, seed: 1, cases: 100}"))
        return false;
    const Value *const family = value_member(value, "family");
    const Value *const sizes = value_member(value, "size");
    bool read = read_number(spec, "size", UINT32_MAX, &size) && !map.has_bad_key;
    read &= map_check(&map, member_read_number(value_member(value, "seed"), 0, UINT64_MAX - 1,
                                               &seed, &plan->error));
    read &= read_number(&map, "cases", MAX_GENERATED_CASES, &count);
    const Settings merged = settings_merge(plan->memory, plan->command_line, group->settings);
    group->generator = (Generator){.entry = group->settings.entry,
                                   .seed = seed,
                                   .judge = group->settings.judge,
                                   .arguments = merged.reading.arguments};
    group->sized_by_case = size > 0 && !sizes;
    const bool is_made =
        member_check_text(family, &plan->error) &&
        generator_choose(&group->generator, family ? family->text.start : NULL, 0, &plan->error) &&
        (!read || sizes || add_cases(plan, group, size, count));
    return map_check(&map, is_made || error_place(&plan->error, value->at)) && read &&
           (!sizes || add_sizes(&map, sizes, group, count));
}
