/* The exact method's rules, each explained in its own file. */
#ifndef DLX_EXACT_RULES_H
#define DLX_EXACT_RULES_H

#include "core/random.h"
#include "dlx/progress.h"

/* ---- shared_items.c ---- */

/* Reads the trail on from `*read`. Returns an item that is left with no option, or NO_ITEM.
 * `last_node` keeps, for each item, its node in the last option that was compared. */
uint32_t shared_items_filter(uint32_t *last_node, Links *links, uint32_t *read, Search *search);

/* ---- probing.c ---- */

typedef struct Probing {
    bool *useless; /* per option: it is in no solution. NULL until the root has been probed */
    uint32_t useless_count;
} Probing;

/* Finds useless options for as long as that pays, and leaves the links as they were. With no memory
 * to spare it finds none. */
void probe_root(Probing *probing, Links *links, Progress *progress, Owner *owner);

/* Takes the useless options out of the links. False if one of them is on the path. */
bool remove_useless(const Probing *probing, Links *links, const Progress *progress);

/* ---- beliefs.c ---- */

typedef struct OptionBeliefs {
    double *messages;    /* per node */
    double *odds;        /* per option */
    Credit credit;       /* of the dives */
    uint64_t dive_until; /* the work at which they are to stop; 0 between them */
    uint64_t dead_ends;  /* as the current dive began; it follows its beliefs until the next */
} OptionBeliefs;

/* Long options overlap in many short cycles, which mislead the messages. */
bool beliefs_suit(const Matrix *matrix);

/* Starts afresh from slightly random odds, so that each dive goes its own way. False with no memory
 * to spare. */
bool randomise_odds(OptionBeliefs *beliefs, const Links *links, Random *random, Owner *owner);

/* Brings the messages up to date, and returns a node of the likeliest live option in an active
 * item's list. NO_NODE if the arithmetic has broken down. */
uint32_t likeliest_node(OptionBeliefs *beliefs, const Links *links, Progress *progress);

#endif
