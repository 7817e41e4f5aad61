/* Keeps the errors of a run's input, so that all of them can be mended in one go. */
#include "runner/suite/loading.h"

#include <string.h>

#include "runner/base/console.h"

static bool same_file(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Keeps each file's faults together, by line. An anchor's mistake comes up again at each of its
 * aliases, and is kept once. */
static void add_fault(Plan *plan, Fault fault)
{
    size_t place = plan->faults.count;
    for (size_t i = 0; i < plan->faults.count; i++) {
        const Error *const other = &plan->faults.at[i].error;
        if (!same_file(plan->faults.at[i].file, fault.file))
            continue;
        if (other->at.line == fault.error.at.line && other->at.column == fault.error.at.column &&
            strcmp(other->message, fault.error.message) == 0)
            return;
        place = other->at.line > fault.error.at.line ? i : i + 1;
        if (place == i)
            break;
    }
    APPEND(plan->memory, plan->faults, fault);
    Fault *const faults = plan->faults.at;
    memmove(faults + place + 1, faults + place, (plan->faults.count - 1 - place) * sizeof fault);
    faults[place] = fault;
}

bool plan_check(Plan *plan, bool succeeded)
{
    if (succeeded || plan_gave_up(plan))
        return succeeded;
    if (plan->error.out_of_memory)
        exit_with_error(plan->error_file, &plan->error);
    plan->failures++;
    add_fault(plan, (Fault){plan->error_file, plan->error});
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
