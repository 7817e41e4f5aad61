/* What the two searches of the fast sticks solver share. The table of rules is in dfs.c. */
#ifndef DFS_STICKS_RULES_H
#define DFS_STICKS_RULES_H

enum {
    EXACT_FIT,
    SUBSET_SUM,
    MEMO,
    QUICK_LOOK,
    PATTERN_LP,
    ROUNDING,
    INHERIT_BANS,
    LAST_FAILURE,
    RESTARTS,
    RULE_COUNT
};

typedef enum Outcome {
    FAILED,    /* the pieces make no sticks this way */
    UNDECIDED, /* this search has given up, and another must take over */
    OVER,      /* solved, or out of budget */
} Outcome;

#endif
