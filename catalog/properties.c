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
