/* What each solver costs on some instances, and what each of its rules saves. */
#ifndef SOLVE_STUDY_H
#define SOLVE_STUDY_H

#include "solve/trace.h"

/* Only so many instances are shown one by one. The totals count them all. */
enum { MOST_SHOWN = 10 };

/* Summed over the instances. */
typedef struct Cost {
    uint64_t nodes, guesses, build_nodes;
    double build_seconds, search_seconds;
    uint64_t limits_hit; /* if any was, the rest are lower bounds */
} Cost;

static inline double cost_seconds(Cost cost)
{
    return cost.build_seconds + cost.search_seconds;
}

typedef struct RuleStudy {
    uint32_t row; /* in the solver's table */
    uint64_t fired;
    Cost without; /* with this rule alone off */
    Cost added;   /* with only this rule and those before it */
} RuleStudy;

typedef struct SolverStudy {
    Variant variant;
    const char *name;
    Cost cost;
    Cost no_rule; /* with no rule */
    RuleStudy rules[MAX_RULES];
    uint32_t rule_count;              /* of those that the variant has on */
    uint64_t items, options, entries; /* of the largest matrix, if any */
    Profile profile;
    bool profile_is_partial; /* a traced search hit a limit */
} SolverStudy;

/* One instance, with its answer and each solver's trace. */
typedef struct InstanceStudy {
    const void *instance;
    uint64_t number, line;
    const char *answer;      /* NULL if no search finished */
    const char *answered_by; /* the first search that did; it may be one that lacks a rule */
    bool has_witness;
    Witness witness;
    Trace *traces; /* one for each solver */
} InstanceStudy;

/* One search of one instance. */
typedef struct Trial {
    Variant variant;
    const char *name;
    Status status;
    Stop stop;
    const char *answer; /* NULL after a limit */
    Cost cost;
} Trial;

typedef struct Study {
    /* For the caller to set. */
    Memory *memory;
    const Problem *problem;
    Reduction *reduce; /* may be NULL */
    const char *file;
    Question question; /* QUESTION_SOLVE or QUESTION_COUNT */
    Limits limits;
    bool cap_variants;      /* give the searches that lack rules less time than `limits` does */
    bool skips_rules;       /* make none of those searches */
    double warm_up_seconds; /* that a first search may lose, where code is compiled as it runs */
    size_t detail;          /* of the traces */
    Hooks hooks;            /* only its poll is used */

    LIST_OF(SolverStudy) solvers;
    InstanceStudy shown[MOST_SHOWN];
    size_t shown_count;
    uint64_t instances;
    bool undecided; /* a solver hit a limit with all its rules */

    /* Of the latest instance. Their strings come from its memory. */
    LIST_OF(Trial) trials;
} Study;

/* The plain solvers, which a learner meets first, and then the fast ones. */
extern const SolverKind study_order[SOLVER_KINDS];

/* Only an exact cover can be out of a solver's reach, and a text of several is in a form that
 * every solver takes. */
bool study_takes(Variant variant, const void *instance, Error *why_not);

/* Solvers are added before the first instance, and must apply to every one. One that is there
 * already is not added again. False if memory ran out. */
bool study_add_solver(Study *study, Variant variant);

/* `memory` must last as long as the study for the first MOST_SHOWN instances, and so must they.
 * False if a witness was wrong, two searches disagreed, or memory ran out. */
bool study_add_instance(Study *study, const void *instance, uint64_t line, Memory *memory,
                        Error *error);

/* JSON lines: those of the latest instance's searches; and the totals, then any traces. */
void study_write_trial_lines(const Study *study, Buffer *out);
void study_write_lines(const Study *study, Buffer *out);

/* It never fired, and no count changes without it; nor does the time, by more than noise. */
bool rule_is_idle(const SolverStudy *solver, const RuleStudy *rule);

static inline const Rule *rule_of(const SolverStudy *solver, const RuleStudy *rule)
{
    return &solver->variant.solver->rules[rule->row];
}

#endif
