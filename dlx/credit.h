/* The one way in which a rule of dlx/ stops when it does not pay.
 *
 * The rule is granted some steps of work. It spends them, and earns more by what it saves. Once
 * they have run out it is suspended until its next grant, if it has one. Grants are a small part of
 * the search's work, so a rule that never pays costs little.
 *
 * For example, 1,000 steps buy three look-ups of 300. If one of those saves 5,000 steps, there are
 * 17 more. */
#ifndef DLX_CREDIT_H
#define DLX_CREDIT_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it is due for its first grant. */
typedef struct Credit {
    uint64_t steps;
    uint64_t renew_at; /* the search's work at which it may have another grant */
} Credit;

/* Whether there are so many steps to spend. If not, and a grant is due, that replaces the
 * credit. */
static inline bool credit_covers(Credit *credit, uint64_t steps, uint64_t work, Credit grant)
{
    if (credit->steps < steps && work >= credit->renew_at)
        *credit = grant;
    return credit->steps >= steps;
}

/* Work whose cost was not known beforehand may overdraw it, which leaves nothing. */
static inline void credit_spend(Credit *credit, uint64_t steps)
{
    credit->steps -= steps < credit->steps ? steps : credit->steps;
}

static inline void credit_earn(Credit *credit, uint64_t steps)
{
    credit->steps += steps;
}

#endif
