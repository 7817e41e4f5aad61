/* The rule `failure-rates`, after the heuristic FRB of Li, Yin and Li. Of two items with as many
 * options, the one whose options mostly fail at once has the smaller tree. Any active item would
 * do, so only the order changes. */
#ifndef DLX_FAILURE_RATES_H
#define DLX_FAILURE_RATES_H

#include "dlx/progress.h"

enum { ALWAYS_FAILS = 1 << 20 };

typedef struct FailureRates {
    uint32_t *rates; /* per primary item: of its recent branches, from 1 to ALWAYS_FAILS */
} FailureRates;

/* Whether a solution seems to have few options. In a larger one the parts hardly touch, and a
 * search must keep to the part that is in trouble, as it does by conflict weights. That sets in
 * sooner with colours, where a choice fails only after it has spread. An option with n primary
 * items counts as 1/n at each, and each item's options are taken as equally likely. */
static inline bool failure_rates_suit(const Links *links)
{
    enum { FEW_OPTIONS = 32, FEW_PIECES = 160 };
    const Matrix *const matrix = links->matrix;
    const double few = matrix->item_count > matrix->primary_count ? FEW_OPTIONS : FEW_PIECES;
    double options = 0;
    for (uint32_t option = 0; option < matrix->option_count && options <= few; option++) {
        const Entry *const entries = option_entries(matrix, option);
        double chances = 0, primary = 0;
        for (uint32_t i = 0; i < matrix->options[option].length; i++) {
            if (entries[i].item < matrix->primary_count) {
                chances += 1.0 / length_of(links, entries[i].item);
                primary++;
            }
        }
        options += chances / primary;
    }
    return options <= few;
}

/* A moving average, in which each branch counts for one part in BRANCHES. */
static inline void record_branch(FailureRates *failures, uint32_t item, bool failed)
{
    enum { BRANCHES = 64 };
    uint32_t *const rate = &failures->rates[item];
    *rate = *rate - *rate / BRANCHES + (failed ? ALWAYS_FAILS / BRANCHES : 0);
}

/* Where most moves are forced, a guess fails only at the end of a chain of them. Its own rate then
 * says little, and conflict weights say more. */
static inline bool guesses_fail_at_once(const Progress *progress)
{
    enum { FEW_DEAD_ENDS = 64 };
    const Counters *const counters = &progress->search->counters;
    return progress->dead_ends > FEW_DEAD_ENDS && 2 * counters->guesses > counters->nodes;
}

#endif
