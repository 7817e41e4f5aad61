#include "catalog/properties.h"

const Parameter *catalog_parameter(size_t number)
{
    if (number-- == 0)
        return &form_parameter;
    for (size_t i = 0; i < problem_count; i++) {
        const Problem *const problem = catalog[i].problem;
        if (number < problem->input.parameter_count)
            return &problem->input.parameters[number];
        number -= problem->input.parameter_count;
    }
    return NULL;
}

const Parameter *catalog_parameter_named(const char *key)
{
    size_t number = 0;
    while (strcmp(catalog_parameter(number)->key, key) != 0)
        number++;
    return catalog_parameter(number);
}

static void write_countable(Buffer *out)
{
    size_t left = 0;
    for (size_t i = 0; i < problem_count; i++)
        left += catalog[i].problem->answer.countable;
    for (size_t i = 0; i < problem_count; i++) {
        if (!catalog[i].problem->answer.countable)
            continue;
        left--;
        buffer_printf(out, "%s%s", catalog[i].problem->name,
                      left > 1    ? ", "
                      : left == 1 ? " and "
                                  : "");
    }
}

bool catalog_check_countable(const Problem *problem, const char *subject, Position at, Error *error)
{
    if (problem->answer.countable)
        return true;
    Buffer names = {0};
    write_countable(&names);
    if (names.failed)
        error_set_memory(error);
    else
        error_set(error, at, "%s for %s, not for %s", subject, buffer_text(&names), problem->name);
    buffer_free(&names);
    return false;
}
