/* The rule `beliefs`: belief propagation estimates how likely each option is to be in a solution,
 * and the likeliest is tried first. Its item's other options follow, so only the order changes.
 *
 * Each item sends each of its options a message: the less its other options are wanted by their
 * other items, the more it wants this one. An option's odds are the product of its messages. That
 * would be exact if the matrix had no cycles, and is a good guide where it is sparse. */
#ifndef DLX_EXACT_BELIEFS_H
#define DLX_EXACT_BELIEFS_H

#include "core/random.h"
#include "dlx/progress.h"

typedef struct Beliefs {
    double *messages;    /* per node */
    double *odds;        /* per option */
    Credit credit;       /* of the dives */
    uint64_t dive_until; /* the work at which they are to stop; 0 between them */
    uint64_t dead_ends;  /* as the current dive began; it follows its beliefs until the next */
} Beliefs;

/* Long options overlap in many short cycles, which mislead the messages. */
bool beliefs_suit(const Matrix *matrix);

/* Starts afresh from slightly random odds, so that each dive goes its own way. False with no memory
 * to spare.
 */
bool randomise_odds(Beliefs *beliefs, const Links *links, Random *random, Pool *pool);

/* Brings the messages up to date, and returns a node of the likeliest live option in an active
 * item's list. NO_NODE if the arithmetic has broken down. */
uint32_t likeliest_node(Beliefs *beliefs, const Links *links, Progress *progress);

#endif
