/* A solver with some of its rules off, as in `book:no-skip-equal:no-exact-fit`. */
#ifndef CATALOG_VARIANT_H
#define CATALOG_VARIANT_H

#include "catalog/catalog.h"

typedef struct Variant {
    SolverKind kind;
    const Solver *solver;
    RuleSet rules_off;
} Variant;

/* False if the problem has no such solver, or the solver no such rule. */
bool variant_parse(const ProblemEntry *entry, Span text, Variant *variant, Error *error);
bool variant_turn_off(Variant *variant, Span rule, Error *error);

bool variant_equal(const Variant *a, const Variant *b);
bool variant_applies(const Variant *variant, const void *instance);

/* `dfs` where it applies, and otherwise `dlx`. */
SolverKind default_solver(const ProblemEntry *entry, const void *instance);

/* With its rules in the order of their table. */
void variant_write(const Variant *variant, Buffer *out);

#endif
