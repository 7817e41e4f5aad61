/* Plans from texts, for tests. */
#ifndef TESTS_SUPPORT_LOADED_H
#define TESTS_SUPPORT_LOADED_H

#include "runner/suite/plan.h"
#include "tests/support/testing.h"

/* A plan that has not been finished. The only files that it can read are sticks.in, with two
 * instances, and NAME.out, which holds NAME with a line end for each comma. */
Plan plan_for_tests(Memory *memory, const char *problem);

/* These fail the test if the text is bad. */
Plan plan_of_yaml(Memory *memory, const char *yaml);
const Group *group_of_text(Memory *memory, const char *problem, const char *text);

/* Fails the test unless the error stands at "LINE:COLUMN" and its message has `words`. */
void assert_error(const Error *error, const char *place, const char *words, const char *input);

/* The judge's input for these cases. */
const char *written_cases(Memory *memory, const Group *group);

#endif
