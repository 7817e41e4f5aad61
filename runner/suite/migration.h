/* Case files that were stored with an earlier release may name rules that have changed since. */
#ifndef RUNNER_SUITE_MIGRATION_H
#define RUNNER_SUITE_MIGRATION_H

#include "catalog/variant.h"

/* As variant_parse, but each former name stands for its rule's successor, or for nothing. Sets
 * `renamed` if results of that release were labelled with a name that no rule has now. */
bool variant_migrate(const ProblemEntry *entry, Span text, Variant *variant, bool *renamed,
                     Error *error);

#endif
