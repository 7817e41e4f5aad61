/* Two relaxations of the whole matrix, which may settle a long search that has found nothing:
 * `modular` allows any whole number of each option, and `lp-bound` fractions. They do not touch the
 * links, so they can have a short turn in the middle of the search, and later a longer one. */
#ifndef DLX_LINEAR_RELAXATIONS_H
#define DLX_LINEAR_RELAXATIONS_H

#include "dlx/linear/lp_bound.h"

typedef enum Finding { FOUND_NOTHING, FOUND_REFUTATION, FOUND_SOLUTION } Finding;

typedef struct Relaxations {
    uint64_t due_at; /* the search's work at which they have their next turn */
    RuleSet rules;   /* those that may yet find something */
    bool may_dive;   /* any one solution is all that is wanted */
    Finding finding;
    uint32_t moduli_tried;
    LpBound *bound;
    Residual dive; /* what the options that have been taken leave */
    bool *taken;   /* per option */
    bool any_taken;
} Relaxations;

/* Sets `finding` and `due_at`. */
void relaxations_take_turn(Relaxations *self, const Matrix *matrix, Progress *progress);
void relaxations_free(Relaxations *self, Memory *memory);

/* After FOUND_SOLUTION, removes all other options, so that the search walks straight to it. */
void keep_only_solution(const Relaxations *self, Links *links);

#endif
