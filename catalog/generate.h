/* Makes instances by family and seed, lending the generators a solver. */
#ifndef CATALOG_GENERATE_H
#define CATALOG_GENERATE_H

#include "catalog/catalog.h"

enum { DEFAULT_SEED = 1, MAX_GENERATED_CASES = 1000000 };

typedef struct Generator {
    const ProblemEntry *entry;
    const Family *family;
    uint64_t seed;
    uint32_t size;         /* 0 lets the family choose */
    uint32_t *chosen_size; /* if not NULL, generator_make() puts the instance's size here */
    const Judge *judge;    /* whose ranges it keeps to; may be NULL */
    Arguments arguments;
    bool avoids_traps; /* of the judge's dialect */
} Generator;

/* For a generator whose entry, seed, judge and arguments are set: within the judge's ranges, from
 * its families, and in the shape that the arguments ask for. `family` may be NULL for the default.
 */
bool generator_choose(Generator *generator, const char *family, uint64_t size, Error *error);

const Families *families_for(const ProblemEntry *entry, const Judge *judge);

/* Whether `stress` gives the family to a program, unless it is told to. */
bool family_is_tried(const Family *family, const Judge *judge);

/* Instance number `index` depends on the generator and the index alone. It comes from `memory`;
 * NULL if that ran out. */
void *generator_make(const Generator *generator, uint64_t index, Memory *memory);

#endif
