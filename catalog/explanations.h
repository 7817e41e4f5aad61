/* Why each rule is sound, with a small example, for `help` and for the page of `study`.
 *
 * The text is in the solvers' files rules.txt, which are built into the library. An explanation
 * follows one or more headings, each a line "@ PROBLEM SOLVER RULE". The problem may be "*", for
 * all that have the solver. Its last paragraph starts with "Example:". */
#ifndef CATALOG_EXPLANATIONS_H
#define CATALOG_EXPLANATIONS_H

#include "catalog/catalog.h"

/* All the files, one after another. Made by embed.mk. */
extern const unsigned char rule_explanations[];

extern const char *const rule_kind_names[RULE_MACHINERY + 1];

/* Paragraphs with an empty line between them, and no line end after the last. Empty if the rule
 * has none. */
Span explain_rule(const Problem *problem, SolverKind kind, const Rule *rule);

#endif
