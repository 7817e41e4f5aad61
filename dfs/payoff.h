/* The one way in which a technique of dfs/ stops when it does not pay.
 *
 * What it costs becomes its debt, and what it saves pays that off. It is allowed while the debt is
 * below a limit, so it never loses much more than that. Savings are not banked: a technique that
 * has stopped paying is soon suspended, however well it once did. A limit that grows with the
 * search's work gives it a few more tries, in case things have changed.
 *
 * For example, with a limit of 10, tries that cost 4 and save nothing stop after the third. If
 * every other one saves 8, they go on for ever. */
#ifndef DFS_PAYOFF_H
#define DFS_PAYOFF_H

#include <stdbool.h>

/* In any unit, such as work or tries. Zeroed, it has no debt. */
typedef struct Payoff {
    double debt;
} Payoff;

static inline bool payoff_allows(const Payoff *payoff, double limit)
{
    return payoff->debt < limit;
}

static inline void payoff_spend(Payoff *payoff, double cost)
{
    payoff->debt += cost;
}

static inline void payoff_repay(Payoff *payoff, double saving)
{
    payoff->debt = saving < payoff->debt ? payoff->debt - saving : 0;
}

#endif
