/* What is known of one instance's answer, even where no solver finished, and what that says of a
 * claim. A solution that passes the checker is proof, whoever found it. */
#ifndef RUNNER_VERDICT_EVIDENCE_H
#define RUNNER_VERDICT_EVIDENCE_H

#include "answers/claim.h"
#include "runner/verdict/listing.h"

/* Zeroed, it knows nothing. */
typedef struct Evidence {
    const char *answer;      /* the whole answer, as in answers/answer.h */
    const Witness *solution; /* the best that has passed the checker */
    const char *at_least;    /* so many solutions exist, in decimal */
    Lister lister;           /* that can name a solution which a list lacks */
} Evidence;

/* The claim's solution, if it has one that passes the checker. Otherwise NULL. */
const Witness *checked_solution(Query query, const Claim *claim);

/* Each of these is false, and forgets the answer, if what is added disproves it. */
bool evidence_add_solution(Evidence *evidence, Query query, const Witness *checked);
bool evidence_add_count(Evidence *evidence, const char *at_least);

/* What follows from taking an expectation for true. */
Evidence evidence_of_claim(Query query, const Claim *claim, Memory *memory);

typedef enum Finding { CLAIM_IS_RIGHT, CLAIM_IS_WRONG, CLAIM_IS_OPEN } Finding;

/* Whether a solution, which may be unreadable further on, differs from the only one, and where. */
bool evidence_contrast(const Evidence *evidence, Query query, const Claim *claim, Error *where);

/* CLAIM_IS_OPEN if the evidence does not settle it. Where it is wrong, `why` says how. */
Finding evidence_test(const Evidence *evidence, Query query, const Claim *claim, Error *why);

#endif
