/* What the engine is asked to do: the matrix, the goal, the rules, and the caller's hooks. */
#ifndef DLX_JOB_H
#define DLX_JOB_H

#include "core/matrix.h"
#include "core/search.h"

#define NO_OPTION UINT32_MAX

typedef enum DlxRule {
    DLX_FEWEST_OPTIONS,
    DLX_FORCED_FIRST,
    DLX_EARLY_EXIT,
    DLX_SHARED_ITEMS,
    DLX_CONFLICT_WEIGHTS,
    DLX_RESTARTS,
    DLX_MEMO,
    DLX_WEIGHT_RANGES,
    DLX_LP_BOUND,
    DLX_PRICES,
    DLX_PROBING,
    DLX_MODULAR,
    DLX_BELIEFS,
    DLX_FAILURE_RATES,
    DLX_BLOCKS,
    DLX_RULE_COUNT,
} DlxRule;

/* None of these learns, so with them alone a tree is the same each time that it is searched. */
#define DLX_FIXED_RULES                                                                            \
    (RULE_BIT(DLX_FEWEST_OPTIONS) | RULE_BIT(DLX_FORCED_FIRST) | RULE_BIT(DLX_EARLY_EXIT))

extern const Rule dlx_rules[DLX_RULE_COUNT];

typedef enum DlxEventKind {
    DLX_TRIES,  /* `option` is tried, as one of the `choices` that `item` had */
    DLX_CLOSES, /* `item` has enough, and is to get no more */
    DLX_STUCK,  /* `item` cannot get what it needs */
} DlxEventKind;

typedef struct DlxEvent {
    DlxEventKind kind;
    uint32_t item;
    uint32_t option;
    uint32_t choices;
    uint32_t depth; /* how many steps came before this one */
} DlxEvent;

typedef struct DlxJob {
    const Matrix *matrix;
    Goal goal;
    uint64_t dead_end_limit;       /* gives up after this many dead ends; 0 for never */
    uint64_t seed;                 /* of the random restarts and samples */
    struct TreeEstimate *estimate; /* if not NULL, the tree is only sampled; see dlx/sample.h */
    RuleSet unhelpful;             /* rules that the caller knows not to pay on its matrices */

    const void *context;
    /* Decodes a solution, whose numbers are options, and is false if the search must stop. NULL if
     * all that matters is whether there is one. */
    bool (*decode)(const void *context, const Witness *cover, Search *search);
    /* Called only when tracing. */
    void (*narrate)(const void *context, const DlxEvent *event, const Search *search);
} DlxJob;

typedef enum DlxOutcome {
    DLX_SOLVED,
    DLX_NONE,
    DLX_UNDECIDED, /* dead_end_limit was reached, or the search had to stop */
} DlxOutcome;

/* dlx_search(), or algorithm_x(). */
typedef DlxOutcome DlxMethod(const DlxJob *job, Search *search);

#endif
