/* Says what libyaml's errors mean to someone who is writing a case file. */
#ifndef RUNNER_SUITE_SYNTAX_H
#define RUNNER_SUITE_SYNTAX_H

#include <yaml.h>

#include "runner/base/alloc.h"

/* Sets the error if the text has a key that a full-width colon follows, and says whether it has. */
bool explain_wide_colon(Span text, Position at, Error *error);

void explain_syntax_error(const yaml_parser_t *parser, Span source, Error *error);

#endif
