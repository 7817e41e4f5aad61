/* A matrix with some options taken, kept in plain arrays: which options are hidden, and how each
 * item stands. A change costs time in proportion to the entries it touches, whatever the size of
 * the matrix, and is undone from a trail.
 *
 * A primary item is needy until it has as many options as it must have. Its slack is how many of
 * its options that are left it could do without; below 0, it is starved. */
#ifndef DFS_COVER_LEDGER_H
#define DFS_COVER_LEDGER_H

#include "dfs/cover/tournament.h"
#include "dfs/cover/walk.h"

typedef struct Standing {
    int32_t slack;
    int32_t need;     /* options that it still must have; 0 or less once it has enough */
    uint32_t room;    /* options that it still may have */
    uint32_t weight;  /* 1, and more for the dead ends that it has been blamed for */
    uint32_t inverse; /* of the weight, in fixed point */
} Standing;

typedef struct Ledger {
    const Job *job;
    uint32_t *first_primary; /* an option's primary items start here in `primaries` */
    uint32_t *primaries;

    Standing *standings; /* by primary item */
    uint32_t *sharers;   /* by secondary item: how many of the taken options use it */
    bool *hidden;        /* by option: taken, or ruled out */
    uint32_t *trail;     /* the hidden options, in the order in which they went */
    uint32_t trail_length;
    uint32_t starved; /* an item that the latest changes have starved, or NO_ITEM */

    /* Needy items that have lost their slack since the last rewind, some of them served since. */
    uint32_t *forced;
    uint32_t forced_count;

    bool by_slack; /* if not, the first needy item is the most urgent */
    Tournament urgency;
    uint64_t work;
} Ledger;

/* False if the search must stop. */
bool ledger_init(Ledger *ledger, const Job *job, bool by_slack);

void ledger_hide(Ledger *ledger, uint32_t option);

/* Brings back the options hidden since the trail had this length, none of which may be taken. */
void ledger_rewind(Ledger *ledger, uint32_t trail_length);

/* Takes an option and hides those that clash with it, but stops early if that starves an item. */
void ledger_take(Ledger *ledger, uint32_t option);

/* Undoes ledger_take(), which began at this length of the trail, but leaves the option hidden. */
void ledger_reject(Ledger *ledger, uint32_t trail_length);

/* Makes a ledger stand at the root of a part, given the options that it has taken now. */
void ledger_move_to(Ledger *ledger, const Part *part);

/* The needy item with the least slack for its weight, or NO_ITEM if none is needy. */
uint32_t ledger_most_urgent(Ledger *ledger);

/* Makes an item more urgent from now on. */
void ledger_blame(Ledger *ledger, uint32_t item);

#endif
