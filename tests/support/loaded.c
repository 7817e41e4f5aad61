#include "tests/support/loaded.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool read_made_up_file(const char *path, uint64_t most_mib, bool is_literal, Buffer *text,
                              Error *error)
{
    (void)is_literal;
    (void)most_mib;
    const char *const end = strstr(path, ".out");
    if (strcmp(path, "sticks.in") == 0)
        buffer_add_text(text, "9\n5 2 1 5 2 1 5 2 1\n4\n1 2 3 4\n0\n");
    else if (!end)
        return FAIL(error, "no such file");
    for (; end && path < end; path++)
        buffer_add_char(text, (char)(*path == ',' ? '\n' : *path));
    return true;
}

Plan plan_for_tests(Memory *memory, const char *problem)
{
    Error error;
    return (Plan){.memory = memory,
                  .command_line.entry = problem ? catalog_find(problem, &error) : NULL,
                  .read = read_made_up_file};
}

Plan plan_of_yaml(Memory *memory, const char *yaml)
{
    Plan plan = plan_for_tests(memory, NULL);
    if (!plan_add_case_file(&plan, "suite.yaml", span_of(yaml)) ||
        !plan_finish(&plan, &(Selection){0}))
        fail_msg("%s, in:\n%s", plan.error.message, yaml);
    return plan;
}

const Group *group_of_text(Memory *memory, const char *problem, const char *text)
{
    Plan plan = plan_for_tests(memory, problem);
    const Group *const group = plan_add_text(&plan, "text", span_of(text));
    if (!group)
        fail_msg("line %" PRIu64 ": %s, in:\n%s", plan.error.at.line, plan.error.message, text);
    return group;
}

void assert_error(const Error *error, const char *place, const char *words, const char *input)
{
    char found[48];
    snprintf(found, sizeof found, "%" PRIu64 ":%" PRIu64, error->at.line, error->at.column);
    if (strcmp(found, place) != 0 || !strstr(error->message, words))
        fail_msg("wanted %s: ...%s...\nbut got %s: %s\nin:\n%s", place, words, found,
                 error->message, input);
}

const char *written_cases(Memory *memory, const Group *group)
{
    Buffer text = {0};
    for (size_t i = 0; i < group->cases.count; i++)
        group->settings.entry->problem->input.write(group->cases.at[i].instance, &text);
    return copy_and_free(memory, &text);
}
