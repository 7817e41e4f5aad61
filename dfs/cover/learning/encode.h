/* An exact cover as a formula. Variable i says that option i is taken. After the options comes a
 * variable for each colour of each item, which says that some option with that colour is taken.
 *
 * `reduce --format cnf` has the same variables, though it numbers the colours otherwise. Every
 * constraint here follows from its clauses by unit propagation, but for those that make an
 * eliminated option false. refute.c relies on that. */
#ifndef DFS_COVER_LEARNING_ENCODE_H
#define DFS_COVER_LEARNING_ENCODE_H

#include "dfs/cover/job.h"
#include "dfs/learning/formula.h"

/* An option is taken if its own variable is true, unless it has been eliminated. Then that variable
 * is false, and it is taken if the variables of all its colours are true. Its item has more options
 * than it has colours. */
typedef struct CoverFormula {
    Formula formula;
    bool *is_eliminated;       /* by option */
    uint32_t *colour_variable; /* by entry; 0 if it has no colour */
} CoverFormula;

enum { MOST_LITERALS = INT32_MAX / 4 };

/* At least as many as the formula will have. */
uint64_t encoded_literals(Job *job);

/* The matrix has no multiplicities. False if the search must stop. */
bool encode_cover(CoverFormula *encoding, Job *job);

#endif
