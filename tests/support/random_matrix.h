/* Seeded random matrices, small enough for brute_force(). */
#ifndef TESTS_SUPPORT_RANDOM_MATRIX_H
#define TESTS_SUPPORT_RANDOM_MATRIX_H

#include "core/matrix.h"

enum { ALL_FEATURES = FEATURE_COLOURS | FEATURE_MULTIPLICITIES | FEATURE_COSTS | FEATURE_WEIGHTS };

/* A valid matrix without names that draws on the given set of Feature and no other, except that a
 * weighted primary item also counts as a multiplicity. Any may have secondary items, duplicate
 * options and items that are in no option. Most have a solution, and many have several. */
Matrix random_matrix(Memory *memory, uint64_t seed, uint32_t features);

#endif
