/* libyaml drops comments and joins lines, and does not say where. In a drawing or an input both may
 * be data, so these functions look at the file as it was written, beside the parser. */
#ifndef RUNNER_SUITE_AS_WRITTEN_H
#define RUNNER_SUITE_AS_WRITTEN_H

#include <yaml.h>

#include "problems/answer_text.h"
#include "problems/text/value.h"
#include "runner/base/alloc.h"

/* As value_new(), but never NULL. */
Value *tree_value(ValueStore *store, ValueKind kind, Position at, Span text);

/* Moves forward to a place, and gives what it has passed. */
Span pass_to(AnswerText *source, Position place);

/* The same between two events. Gives the first comment there that may have been meant as data, or
 * NULL. One on a line of its own is none unless it is indented beyond the column `margin`, or looks
 * like one more row of the block above, whose last has `row_width`. */
Value *pass_comments(ValueStore *store, AnswerText *source, Position place, uint64_t margin,
                     size_t row_width);

/* Gives a text its lines, each with its place. `source` stands at its start. */
void find_lines(ValueStore *store, Value *text, AnswerText source, yaml_scalar_style_t style,
                bool is_element);

#endif
