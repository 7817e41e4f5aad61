/* A flag or a key that acts on no case is a mistake, and would leave a question other than the one
 * that was meant to be answered. */
#include "runner/suite/loading.h"

#include <string.h>

bool group_heeds(const Group *group, const char *key)
{
    const Parameter *const parameter = problem_parameter(group->settings.entry->problem, key);
    return parameter && (parameter->generated || !group->generator.family);
}

/* A case's own `size` also serves a `generate` that has none. A switch that is off asks for
 * nothing. */
static bool fits(const Group *group, Argument argument)
{
    const Parameter *const parameter = catalog_parameter_named(argument.key);
    return group->is_broken || group_heeds(group, argument.key) ||
           (parameter->type == PARAMETER_SWITCH && argument.number == 0) ||
           (strcmp(argument.key, "size") == 0 && group->sized_by_case);
}

static bool refuse_key(const Map *map, const char *key, const Group *only)
{
    Error *const error = &map->plan->error;
    const Position at = value_member(map->value, key)->at;
    if (!only)
        return FAIL_AT(error, at, "'%s' applies to none of the cases here", key);
    const Problem *const problem = only->settings.entry->problem;
    if (problem_parameter(problem, key))
        return FAIL_AT(error, at, "'%s' says how to read a text, and a generated case has none",
                       key);
    return FAIL_AT(error, at, "'%s' does not apply to %s", key, problem->name);
}

void map_check_fit(const Map *map, const Settings *own, size_t first_group)
{
    const Plan *const plan = map->plan;
    const size_t count = plan->groups.count - first_group;
    if (count == 0)
        return;
    Group *const *const groups = plan->groups.at + first_group;
    for (size_t i = 0; i < own->reading.arguments.count; i++) {
        const Argument argument = own->reading.arguments.at[i];
        bool fitted = false;
        for (size_t k = 0; k < count && !fitted; k++)
            fitted = fits(groups[k], argument);
        map_check(map, fitted || refuse_key(map, argument.key, count == 1 ? groups[0] : NULL));
    }
    bool judged = !own->judge;
    for (size_t k = 0; k < count && !judged; k++)
        judged = groups[k]->settings.entry == judge_entry(own->judge);
    map_check(map, judged || refuse_key(map, "judge", NULL));
}
