/* The rule `memo`. Different paths often lead to the same subproblem, which need be searched once.
 * A key holds each item's room and colour, so these must settle which options are left.
 *
 * For example, two upright dominoes and two flat ones cover the same square of a board. Both paths
 * leave the same items active, so the second finds the count that the first has stored. */
#ifndef DLX_MEMO_H
#define DLX_MEMO_H

#include "core/memo.h"
#include "dlx/progress.h"

typedef enum MemoPolicy {
    KEEP_COUNTS,         /* how many solutions each state had */
    KEEP_FAILURES,       /* the states that had none */
    KEEP_FIRST_FAILURES, /* likewise, but only until the first solution */
    KEEP_BOUNDS,         /* what the rest of a solution costs at the least, from each state */
} MemoPolicy;

typedef enum MemoResult { MEMO_MISS, MEMO_NO_SOLUTION, MEMO_COUNTED } MemoResult;

typedef struct StateMemo {
    MemoPolicy policy;
    const uint64_t *room; /* per item: the weight that it can still take; NULL if that is just 1 */
    const Costs *costs;   /* for KEEP_BOUNDS */
    bool enabled;         /* false if the keys would be too long */
    Memo table;
    struct KeyField *fields; /* per item */
    uint32_t *contested;     /* the secondary items that have a field */
    uint32_t contested_count;
    Credit *credits;   /* per depth */
    uint64_t *pending; /* a stack of the states on the path that are to be stored */
    size_t pending_length, pending_capacity;
} StateMemo;

/* For a memo whose `policy`, `room` and `costs` are set. False if memory ran out. */
bool state_memo_build(StateMemo *memo, const Links *links, Owner *owner);

/* Forgets everything, and makes keys for the options that are live at the root. No other may be
 * chosen from then on. */
void state_memo_reset(StateMemo *memo, const Links *links);

/* Counts the current state's solutions if they are known. Otherwise may set its level's `memoise`,
 * and then state_memo_store() is due when the state has been searched, or state_memo_drop() if it
 * turns out to have no branches. */
MemoResult state_memo_find(StateMemo *memo, const Links *links, Progress *progress);
void state_memo_store(StateMemo *memo, const Progress *progress);
void state_memo_drop(StateMemo *memo);

#endif
