/* What a text says the answer to one instance is: a program's output, an answer file, or a case's
 * `expect`. Where several answers are right, the checker decides, not a comparison of texts. */
#ifndef ANSWERS_CLAIM_H
#define ANSWERS_CLAIM_H

#include "answers/list.h"

/* CLAIM_UNIQUE and CLAIM_MULTIPLE stand only in expectations. */
typedef enum ClaimKind {
    CLAIM_NUMBER,
    CLAIM_SOLUTION,
    CLAIM_NONE,
    CLAIM_SOLVABLE,
    CLAIM_UNIQUE,
    CLAIM_MULTIPLE,
    CLAIM_TEXT,       /* for the problem `custom`, in `number` */
    CLAIM_LEAST_COST, /* in place of a count, from Knuth's DLX5 */
    CLAIM_LIST,       /* of all solutions; `number` is how many it has */
} ClaimKind;

extern const char *const claim_keywords[]; /* from CLAIM_NONE to CLAIM_MULTIPLE */

typedef struct Claim {
    ClaimKind kind;
    Span number; /* points into the text */
    Witness solution;
    AnswerText text; /* from where it starts */
    const SolutionList *list;
} Claim;

/* Takes one answer from the text. A solution comes from `memory`. */
bool claim_read(Query query, AnswerText *text, Memory *memory, Claim *claim, Error *error);

/* Whether the answer to this query is enough to tell if the claim is right. */
bool claim_can_be_tested(Query query, const Claim *claim);

/* On one line. `solution` must have been read for this query's instance. */
void claim_write(Query query, const Claim *claim, Buffer *out);

#endif
