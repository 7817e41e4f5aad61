/* Where branch and bound divides a node, given the fractions of its LP.
 *
 * To take an option changes the LP much, but to leave one out changes it little, since others are
 * nearly the same. So where it can, this branches as Ryan and Foster do, on two items that each
 * take one option: either the same option has both, or none has. If half of (a b), (b c) and (a c)
 * is taken, then a and b are together half a time, and neither answer allows that.
 *
 * The best question lifts the bound with both its answers. That is foretold by pseudocosts: by how
 * much the earlier questions on the same items or option have lifted it. */
#ifndef DFS_COVER_LINEAR_BRANCHING_H
#define DFS_COVER_LINEAR_BRANCHING_H

#include "dfs/cover/array_state.h"
#include "dfs/cover/linear/relaxation.h"

/* Are the two items in one option? Or if `other` is NO_ITEM, is the option `one` taken? */
typedef struct Question {
    uint32_t one, other;
    double amount; /* how far the LP says yes, from 0 to 1 */
} Question;

/* For the answers no and yes: the rises in the bound for each unit of change in the amount. */
typedef struct Pseudocost {
    double sum[2], count[2];
} Pseudocost;

typedef struct Branching {
    Relaxation *relaxation;
    Pseudocost overall, *of_item, *of_option;
    double *together; /* by item; 0 between calls */
} Branching;

/* False if memory ran out. */
bool branching_init(Branching *branching, Relaxation *relaxation);

/* False if the LP answers every question with a whole number. */
bool choose_question(Branching *branching, Question *chosen);

/* Whether each answer takes or hides a live option. An LP that is unfinished, or has lost its way,
 * can name a question that does not, and would then ask it again for ever. */
bool question_divides(const ArrayState *state, Question question);

/* Takes or hides options, so that the answer holds. */
void assume_answer(ArrayState *state, Question question, bool yes);

void record_rise(Branching *branching, Question question, bool yes, double rise);

#endif
