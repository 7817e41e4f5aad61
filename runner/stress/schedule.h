/* Which inputs `stress` tries, and in what order: small ones, then edges, then every family in
 * turn, small at first. Input number k depends on the seed and on k alone. */
#ifndef RUNNER_STRESS_SCHEDULE_H
#define RUNNER_STRESS_SCHEDULE_H

#include "catalog/generate.h"
#include "core/choices.h"
#include "runner/stress/features.h"

enum { MOST_PER_RUN = 4 };

/* The instances of one run of a program. */
typedef struct Batch {
    const void *instances[MOST_PER_RUN];
    size_t count;
    const Family *family;
    uint32_t size; /* of the largest, as it was drawn */
} Batch;

typedef struct Schedule {
    const ProblemEntry *entry;
    const Judge *judge; /* may be NULL */
    Arguments arguments;
    Features features;
    uint64_t seed;
    uint32_t size; /* 0 lets the schedule choose */
    const Family *families[MAX_CHOICES];
    size_t family_count;
    bool is_chosen;             /* the user named the families, which then simply take turns */
    const Family *small, *edge; /* or whichever stands in for them */
} Schedule;

/* Without names it takes all the families: the legal ones, or all within the statement's sizes. */
bool schedule_open(Schedule *schedule, Strings names, bool legal_only, Error *error);

/* Whether the inputs before this one have had each family at its full size. */
bool schedule_has_reached_full_size(const Schedule *schedule, uint64_t run);

/* Input number `run`, of at most `most` instances, from `memory`. */
Batch schedule_draw(const Schedule *schedule, uint64_t run, uint64_t most, Memory *memory);

#endif
