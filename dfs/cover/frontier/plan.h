/* A matrix laid out as a row of stages, with the frontier (order.c) packed in one word.
 *
 * The primary items are put in an order, and each option belongs to the earliest of its items. An
 * item holds some bits of the word from the first stage that reaches it to the last, and then
 * leaves them to another. So the word says all that the options so far mean for those to come, and
 * a value of it, which the code calls a frontier too, is all that a node needs to hold.
 *
 * An item that takes exactly one option is one stage: a frontier passes unchanged if the item is
 * covered, and otherwise must take one of the stage's options. Any other item is counted. It has a
 * stage for each of its options, which a frontier may take or, unless it cannot spare it, pass.
 *
 * For example, take dominoes on a board with the rows a c e and b d f, in alphabetical order. Stage
 * a takes (a b) or (a c), which leaves the frontier {b} or {c}: the later cells that are covered
 * already. At stage b the first passes and becomes {}, and the second takes (b d) and becomes {c
 * d}. */
#ifndef DFS_COVER_FRONTIER_PLAN_H
#define DFS_COVER_FRONTIER_PLAN_H

#include "dfs/cover/job.h"

typedef struct Stage {
    uint64_t initial;   /* set on arrival: the starting values of the counters that open here */
    uint64_t field;     /* the bits of its item */
    uint64_t least;     /* a frontier may pass if its `field` is at least this */
    uint64_t kept_bits; /* the bits that later stages need */
    uint32_t item;
    uint32_t first, count; /* its options are at these positions */
    bool counted;
} Stage;

typedef struct FrontierPlan {
    uint32_t length;
    Stage *stages; /* a frontier that gets past the last is a solution */
    uint32_t *option_at;
    uint64_t *clashes; /* by position: the bits that must be clear for the option to fit */
    uint64_t *marks;   /* by position: the bits that it sets */
    uint64_t *steps;   /* by position: what it adds to the counters */
} FrontierPlan;

/* NULL if the frontier is too wide, or if the search must stop. It depends on the matrix alone. */
const FrontierPlan *frontier_plan_new(Job *job);

enum { FRONTIER_BITS = 64 };

/* order.c: given the bits that each item takes up, puts the primary items in an order whose
 * frontier fits in FRONTIER_BITS. False if it finds none, or the search must stop. */
bool narrow_order(const Job *job, const uint8_t *widths, uint32_t *best);

#endif
