/* What an exact-cover solver under test can do beyond covering each item once. Without --features,
 * `stress` tries whatever the program's dialect allows. */
#ifndef RUNNER_STRESS_FEATURES_H
#define RUNNER_STRESS_FEATURES_H

#include "problems/family.h"
#include "runner/base/alloc.h"

/* Zeroed, nothing has been said. */
typedef struct Features {
    uint32_t has, lacks;
} Features;

/* An unknown name ends the program. */
Features features_named(Strings names);

/* The name of a feature that the family's instances need and the solver lacks, or NULL. */
const char *features_lacked(Features features, const Family *family);

/* Whether the family is the one that tries a feature which the solver has. */
bool features_want(Features features, const Family *family);

/* The name of a feature that the solver has and none of the families tries, or NULL. */
const char *features_untried(Features features, const Family *const *families, size_t count);

/* Most families have secondary items by the way. Takes them out, if the solver lacks them. */
const void *features_fit(Features features, const void *instance, Memory *memory);

/* Adds a note if the matrix needs a feature, and nothing has been said of the solver's. */
void features_hint(Features features, const void *instance, Buffer *out);

#endif
