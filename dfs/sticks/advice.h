/* What a solved LP suggests trying next. Bad advice costs time, and never changes an answer. */
#ifndef DFS_STICKS_ADVICE_H
#define DFS_STICKS_ADVICE_H

#include "dfs/sticks/lp.h"

enum { KEPT_FAILURES = 64 };

/* The latest pairs that failed as soon as they were glued. */
typedef struct Failures {
    Pair pairs[KEPT_FAILURES];
    size_t added;
} Failures;

static inline void failures_add(Failures *failures, Pair pair)
{
    failures->pairs[failures->added++ % KEPT_FAILURES] = pair;
}

/* Chooses two pieces that the stock has, that fit in a stick and that are not banned. False if the
 * LP has no pattern, or memory ran out. */
bool choose_pair(const Lp *lp, const Failures *failures, Pair *chosen);

/* Glues the patterns with the largest amounts into sticks, for as long as the stock has their
 * pieces. It uses the amounts up. */
void glue_likely_sticks(Lp *lp, Stock *stock);

#endif
