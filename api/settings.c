#include "api/handles.h"

#include <stdlib.h>

#include "core/version.h"

const char *crosscover_version(void)
{
    return VERSION;
}

const CrosscoverSettings *settings_or_defaults(const CrosscoverSettings *settings)
{
    static const CrosscoverSettings defaults = {.values.terms.limits.bytes = (size_t)DEFAULT_MIB
                                                                             << 20};
    return settings ? settings : &defaults;
}

/* It has room for every parameter from the start, so that setting one cannot fail. */
CrosscoverSettings *crosscover_settings_new(void)
{
    CrosscoverSettings *const settings = malloc(sizeof *settings);
    if (!settings)
        return NULL;
    *settings = *settings_or_defaults(NULL);
    size_t parameters = 0;
    while (catalog_parameter(parameters))
        parameters++;
    if (MAKE_ROOM(&settings->memory, settings->values.arguments, parameters))
        return settings;
    free(settings);
    return NULL;
}

void crosscover_settings_free(CrosscoverSettings *settings)
{
    if (settings)
        memory_release(&settings->memory);
    free(settings);
}

/* ---- By key ---- */

/* The value is parsed into a copy, so that a bad one changes nothing. A list is set whole. */
static bool set_one(CrosscoverSettings *settings, const char *key, bool for_reading,
                    const char *value, Error *error)
{
    Setting setting;
    SolveSettings changed = settings->values;
    if (!setting_find(key, for_reading, &setting, error))
        return false;
    if (strcmp(setting.key, "solvers") == 0)
        return FAIL(error, "a call runs one solver, so set solver, not solvers");
    if (setting.type == SETTING_LIST)
        *(Strings *)(void *)((char *)&changed + setting.offset) = (Strings){0};
    if (!setting_parse(setting, key, value, &changed, &settings->memory, error))
        return false;
    settings->values = changed;
    return true;
}

/* As in a case, `size` is both a generator's and a reader's. */
bool crosscover_set(CrosscoverSettings *settings, const char *key, const char *value,
                    CrosscoverError *error)
{
    Error cause;
    const bool set = (value || FAIL(&cause, "%.100s needs a value", key)) &&
                     set_one(settings, key, false, value, &cause) &&
                     (strcmp(key, "size") != 0 || set_one(settings, key, true, value, &cause));
    return publish_error(set, &cause, error);
}

bool crosscover_applies(const char *problem, const char *key, CrosscoverError *error)
{
    Error cause;
    Setting setting;
    const ProblemEntry *const entry = catalog_find(problem, &cause);
    const bool applies = entry && setting_find(key, true, &setting, &cause) &&
                         (setting_applies(setting, entry) ||
                          FAIL(&cause, "%s does not apply to %s", key, entry->problem->name));
    return publish_error(applies, &cause, error);
}

/* ---- By function ---- */

void crosscover_set_solver(CrosscoverSettings *settings, const char *solver)
{
    settings->values.solver = solver;
}

/* One that is none of the goals is refused when it is used. */
void crosscover_set_goal(CrosscoverSettings *settings, CrosscoverGoal goal)
{
    settings->values.has_goal = true;
    settings->values.goal = (Question)goal;
}

void crosscover_set_timeout(CrosscoverSettings *settings, double cpu_seconds)
{
    settings->values.terms.limits.seconds = cpu_seconds;
}

void crosscover_set_max_nodes(CrosscoverSettings *settings, uint64_t nodes)
{
    settings->values.terms.limits.nodes = nodes;
}

void crosscover_set_max_memory(CrosscoverSettings *settings, size_t bytes)
{
    settings->values.terms.limits.bytes = bytes;
}

void crosscover_set_max_solutions(CrosscoverSettings *settings, uint64_t solutions)
{
    settings->values.terms.most_solutions = solutions;
}

void crosscover_set_callback(CrosscoverSettings *settings, CrosscoverCallback *callback,
                             void *context)
{
    settings->callback = callback;
    settings->callback_context = context;
}

void crosscover_set_progress(CrosscoverSettings *settings, CrosscoverProgress *progress,
                             void *context)
{
    settings->progress = progress;
    settings->progress_context = context;
}

static void set_argument(CrosscoverSettings *settings, Argument argument)
{
    arguments_put(&settings->values.arguments, argument, &settings->memory);
}

void crosscover_set_form(CrosscoverSettings *settings, const char *form)
{
    set_argument(settings, (Argument){"form", .text = form});
}

void crosscover_set_alphabet(CrosscoverSettings *settings, const char *symbols)
{
    set_argument(settings, (Argument){"alphabet", .text = symbols});
}

void crosscover_set_size(CrosscoverSettings *settings, uint32_t side)
{
    set_argument(settings, (Argument){"size", .number = side});
}

void crosscover_set_ignore_over(CrosscoverSettings *settings, uint32_t length)
{
    set_argument(settings, (Argument){"ignore_over", .number = length});
}

void crosscover_set_box(CrosscoverSettings *settings, const char *box)
{
    set_argument(settings, (Argument){"box", .text = box});
}

void crosscover_set_diagonals(CrosscoverSettings *settings, bool diagonals)
{
    set_argument(settings, (Argument){"diagonals", .number = diagonals});
}

void crosscover_set_regions(CrosscoverSettings *settings, const char *map)
{
    set_argument(settings, (Argument){"regions", .text = map});
}
