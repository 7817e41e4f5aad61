/* A problem of the user's own. An instance is a text and so is an answer. Only the user's programs
 * know what they mean, so it has no solver, checker or generator here. */
#ifndef PROBLEMS_CUSTOM_H
#define PROBLEMS_CUSTOM_H

#include "problems/problem.h"

extern const Problem custom_problem; /* its instance is a Span */

/* Whether the two have the same words. If not, `how` says where the output first differs. */
bool custom_compare(Span output, Span answer, Error *how);

#endif
