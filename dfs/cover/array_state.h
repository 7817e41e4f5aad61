/* A matrix with some options taken, kept in plain arrays: which options are hidden, and counts for
 * each item. A change costs time in proportion to the entries it touches, whatever the size of the
 * matrix, and is undone from a trail, as in a SAT solver. arrays/ searches on it, and split.h and
 * symmetry/ use it to see what a cube leaves.
 *
 * A primary item's slack is how many of its remaining options it could do without. At 0 they are
 * all forced; below 0 the item has failed, and the node is a dead end. */
#ifndef DFS_COVER_ARRAY_STATE_H
#define DFS_COVER_ARRAY_STATE_H

#include "dfs/cover/cube.h"
#include "dfs/cover/tournament.h"

typedef struct ItemState {
    int32_t slack;
    int32_t need;     /* options that it still must have; 0 or less once it has enough */
    uint32_t room;    /* options that it still may have */
    uint32_t weight;  /* conflict weight: 1, plus the dead ends that it has caused */
    uint32_t inverse; /* of the weight, in fixed point */
} ItemState;

typedef struct ArrayState {
    const Job *job;
    uint32_t *first_primary; /* an option's primary items start here in `primaries` */
    uint32_t *primaries;

    ItemState *items;         /* by primary item */
    uint32_t *secondary_uses; /* by secondary item: how many of the taken options use it */
    bool *hidden;             /* by option: taken, or ruled out */
    uint32_t *trail;          /* the hidden options, in the order in which they went */
    uint32_t trail_length;
    uint32_t *taken_at; /* where on the trail the taken options are */
    uint32_t taken_count;
    uint32_t failed_item; /* one that the latest changes have made fail, or NO_ITEM */

    /* Items whose slack has reached 0 since the last undo. Some may be satisfied by now. */
    uint32_t *forced;
    uint32_t forced_count;

    bool by_slack; /* if not, the first unsatisfied item is selected */
    Tournament scores;
    uint64_t work;
} ArrayState;

/* False if the search must stop. */
bool arrays_init(ArrayState *state, const Job *job, bool by_slack);

void arrays_hide(ArrayState *state, uint32_t option);

/* Takes an option and hides those that clash with it, but stops early if an item fails. */
void arrays_take(ArrayState *state, uint32_t option);

/* Undoes the last arrays_take(), but leaves its option hidden. */
void arrays_reject(ArrayState *state);

/* Undoes all that was taken and hidden since the trail had this length. */
void arrays_undo(ArrayState *state, uint32_t trail_length);

/* Takes the options that are forced. Returns the item to branch on, or NO_ITEM at a solution or a
 * dead end. */
uint32_t arrays_follow_forced(ArrayState *state);

/* Starts afresh, and then makes the assumptions. */
void arrays_assume(ArrayState *state, Assumptions assumed);

/* The unsatisfied item with the least slack for its weight, or NO_ITEM if there is none. */
uint32_t arrays_select_item(ArrayState *state);

/* Raises an item's conflict weight, so that it is selected sooner from now on. */
void arrays_bump_weight(ArrayState *state, uint32_t item);

#endif
