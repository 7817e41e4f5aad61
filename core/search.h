/* What every solver runs inside: its budget, its rule switches, its counters, its trace, and the
 * place where its solutions go. There is no search method here, so both approaches may share it.
 *
 * A solver returns no status. It reports solutions, and returns when it is done or when a function
 * here tells it to stop; search_status() then reads the outcome from the budget. So no solver can
 * mistake a limit for "no solution". */
#ifndef CORE_SEARCH_H
#define CORE_SEARCH_H

#include "core/count.h"
#include "core/rule.h"
#include "core/trace.h"

#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* A solution that a checker can verify. Each problem's header says what the numbers mean. */
typedef struct Witness {
    uint64_t value; /* the length, area, cars or cost that it claims; otherwise 0 */
    const uint32_t *numbers;
    size_t length;
} Witness;

typedef enum Goal {
    GOAL_BEST,  /* a solution of least value: the last one reported stands */
    GOAL_LIST,  /* every solution, each through search_found() */
    GOAL_COUNT, /* how many: solutions may be reported in bulk */
} Goal;

/* 0 means no limit. */
typedef struct Limits {
    double seconds; /* of CPU time */
    uint64_t nodes;
    size_t bytes;
} Limits;

typedef enum Stop {
    STOP_NONE,
    STOP_ENOUGH, /* max_solutions were found, or their receiver wants no more */
    STOP_TIME,
    STOP_NODES,
    STOP_MEMORY,
    STOP_INTERRUPTED,
} Stop;

typedef enum Status { STATUS_SOLVED, STATUS_NONE, STATUS_LIMIT, STATUS_CRASH } Status;

typedef struct Search Search;

/* What the caller asks for. Zeroed: the best solution, with every rule on and no limit. */
typedef struct Request {
    Goal goal;
    uint64_t max_solutions; /* for listing and counting; 0 for all */

    /* May be NULL. Under GOAL_BEST on a matrix with costs, asks for every solution that costs less
     * than this, once or more. It starts as UINT64_MAX, and on_solution() lowers it. */
    const uint64_t *cutoff;

    RuleSet rules_off;
    Limits limits;
    bool timed; /* measure build_seconds and search_seconds, at the price of some system calls */

    void *context; /* passed to the hooks, which may each be NULL and return false to stop */
    bool (*on_solution)(void *context, const Witness *witness);
    bool (*on_poll)(void *context, const Search *search); /* many times a second */
    TraceHook *on_step;
} Request;

typedef struct Counters {
    uint64_t nodes;       /* states entered, lookahead probes included */
    uint64_t guesses;     /* those entered from a state that offered a choice */
    uint64_t build_nodes; /* states that a reduction entered to enumerate a matrix's options */
    uint64_t fired[MAX_RULES];
    uint64_t items, options, entries; /* of the largest matrix searched, if any */
    double build_seconds, search_seconds;
} Counters;

enum { KEPT_WITNESSES = 2 };

struct Search {
    Counters counters;
    uint64_t next_check; /* the node count at which search_enter() takes its slow path */
    int64_t work_to_poll;
    Stop stop;
    Request request;
    Memory memory; /* released after the search, so a solver need not free what it allocates */

    /* A solver may say here how to estimate the part of its tree that is done, from 0 to 1. It
     * clears `estimate` before `estimate_state` goes away. */
    double (*estimate)(const void *state);
    const void *estimate_state;
    double part_done; /* what it gave when a limit stopped the search; otherwise 0 */

    struct Share *share; /* not NULL when other threads or machines search the same tree */

    uint32_t decimals; /* a solver's sizes are the input's times ten so often; for the trace */

    /* The rest is read through the functions below. */
    uint64_t solutions; /* up to UINT64_MAX; what did not fit is in `overflow` */
    Count overflow;
    Witness kept[KEPT_WITNESSES]; /* the best solution, or the first two */
    size_t kept_count;
    uint64_t next_poll;
    double started_at, build_started_at;
};

/* ---- For the caller ---- */

void search_begin(Search *search, const Request *request);
void search_end(Search *search); /* stops the clock; the results stay readable */
void search_release(Search *search);

Status search_status(const Search *search);

/* Adds the number of solutions so far to `total`. False if `memory` ran out. */
bool search_total(const Search *search, Memory *memory, Count *total);

/* CPU time of the calling thread. */
double cpu_seconds(void);

/* ---- The budget: each of these is false once the search must stop ---- */

static inline bool search_running(const Search *search)
{
    return search->stop == STOP_NONE && !search->memory.exhausted;
}

/* Ends the search, unless it has ended already. Always false. */
bool search_stop(Search *search, Stop reason);

/* For the functions here, and for core/subsearch.c. */
void search_schedule_check(Search *search);
bool search_enter_slowly(Search *search, bool guess);
bool search_poll(Search *search);

/* Counts a node. Limits, progress and tracing all hide behind this one comparison. */
static inline bool search_enter(Search *search, bool guess)
{
    if (UNLIKELY(search->counters.nodes >= search->next_check))
        return search_enter_slowly(search, guess);
    search->counters.nodes++;
    search->counters.guesses += guess;
    return true;
}

/* Counts nodes in bulk, for a loop that keeps its own tally while nothing is traced. */
bool search_enter_many(Search *search, uint64_t nodes, uint64_t guesses);

/* Lets the clock be read during work that enters few nodes. A step is a few instructions. */
static inline bool search_work(Search *search, uint64_t steps)
{
    search->work_to_poll -= (int64_t)steps;
    return search->work_to_poll > 0 || search_poll(search);
}

/* Time between these two counts as building, not as searching. */
void search_begin_build(Search *search);
void search_end_build(Search *search);

/* ---- Solutions: each of these is false once the search must stop ---- */

/* Reports a solution, whose numbers are copied if they are kept. Under GOAL_BEST each must be
 * below the last one's search_cutoff(), and it is for the solver to know when none can be. */
bool search_found(Search *search, const Witness *witness);

/* The `decode` hook of an exact cover whose solutions need none. */
bool search_found_as_is(const void *context, const Witness *witness, Search *search);

/* Under GOAL_BEST, after a solution of this value: what the next must be below, or UINT64_MAX. */
static inline uint64_t search_cutoff(const Search *search, uint64_t value)
{
    return search->request.cutoff ? *search->request.cutoff : value;
}

/* Whether a solution may be wanted that is no better than one already found. */
static inline bool search_wants_several(const Search *search)
{
    return search->request.goal != GOAL_BEST || search->request.cutoff;
}

/* Under GOAL_COUNT, reports solutions without showing them. */
bool search_found_many(Search *search, uint64_t count);
bool search_found_words(Search *search, const uint64_t *words, size_t word_count);
bool search_found_count(Search *search, const Count *count);

/* ---- The trace ---- */

static inline bool tracing(const Search *search)
{
    return UNLIKELY(search->request.on_step);
}

static inline void trace(const Search *search, Step step)
{
    search->request.on_step(search->request.context, &step);
}

static inline void search_leave(const Search *search)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_LEAVE});
}

static inline void trace_move(const Search *search, Move move)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_MOVE, .move = move});
}

static inline void trace_aim(const Search *search, uint32_t aim)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_AIM, .aim = aim});
}

static inline void trace_counted(const Search *search, uint64_t count)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_COUNTED, .count = count});
}

static inline void trace_undecided(const Search *search)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_UNDECIDED});
}

static inline void trace_retraction(const Search *search)
{
    if (tracing(search))
        trace(search, (Step){.kind = STEP_RETRACT});
}

void trace_words(const Search *search, const char *format, ...) PRINTF_LIKE(2, 3);

/* A macro, so that the arguments are not even computed unless someone listens. */
#define SAY(search, ...) (tracing(search) ? trace_words(search, __VA_ARGS__) : (void)0)

/* ---- Rules ---- */

static inline bool rule_on(const Search *search, uint32_t rule)
{
    return !(search->request.rules_off & RULE_BIT(rule));
}

static inline void rule_fired(Search *search, uint32_t rule)
{
    search->counters.fired[rule]++;
    if (tracing(search))
        trace(search, (Step){.kind = STEP_RULE, .rule = rule});
}

/* Asked where a rule's condition holds: may it act? If so, it is counted and traced. */
static inline bool prune(Search *search, uint32_t rule)
{
    if (!rule_on(search, rule))
        return false;
    rule_fired(search, rule);
    return true;
}

#endif
