/* Keeps the errors of a run's input, so that all of them can be mended in one go. */
#include "runner/suite/loading.h"

#include <string.h>

#include "runner/base/console.h"

static bool same_file(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* After the faults on earlier lines of the same file, or else last. */
static size_t place_for(const Plan *plan, const Fault *fault)
{
    size_t place = plan->faults.count;
    for (size_t i = 0; i < plan->faults.count; i++) {
        const Fault *const other = &plan->faults.at[i];
        if (!same_file(other->file, fault->file))
            continue;
        if (other->error.at.line > fault->error.at.line)
            return i;
        place = i + 1;
    }
    return place;
}

/* An anchor's mistake comes up again at each of its aliases. */
static bool is_known(const Plan *plan, const Fault *fault)
{
    for (size_t i = 0; i < plan->faults.count; i++) {
        const Fault *const other = &plan->faults.at[i];
        if (same_file(other->file, fault->file) && other->error.at.line == fault->error.at.line &&
            other->error.at.column == fault->error.at.column &&
            strcmp(other->error.message, fault->error.message) == 0)
            return true;
    }
    return false;
}

bool plan_check(Plan *plan, bool succeeded)
{
    if (succeeded || plan_gave_up(plan))
        return succeeded;
    if (plan->error.out_of_memory)
        exit_with_error(plan->error_file, &plan->error);
    const Fault fault = {plan->error_file, plan->error};
    plan->failures++;
    if (is_known(plan, &fault))
        return false;
    const size_t place = place_for(plan, &fault);
    APPEND(plan->memory, plan->faults, fault);
    Fault *const faults = plan->faults.at;
    memmove(faults + place + 1, faults + place, (plan->faults.count - 1 - place) * sizeof fault);
    faults[place] = fault;
    return false;
}

bool map_check(const Map *map, bool succeeded)
{
    plan_check(map->plan, succeeded);
    map->plan->error_file = map->file; /* the fault may have been in a file that this one names */
    return succeeded;
}

bool plan_is_sound(Plan *plan)
{
    if (plan->faults.count == 0)
        return true;
    plan->error_file = plan->faults.at[0].file;
    plan->error = plan->faults.at[0].error;
    return false;
}
