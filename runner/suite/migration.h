/* Case files that were stored with an earlier release may name rules that have changed since. */
#ifndef RUNNER_SUITE_MIGRATION_H
#define RUNNER_SUITE_MIGRATION_H

#include "catalog/variant.h"

/* As variant_parse, but each former name stands for its rule's successor, or for nothing. `label`
 * gets the name that stored results have for the variant, so that they still serve as a baseline.
 */
bool variant_migrate(const ProblemEntry *entry, Span text, Variant *variant, Buffer *label,
                     Error *error);

#endif
