/* A search's trace, grouped into events and cut down to size. An event is one line of `--trace`,
 * and one position of the page's slider.
 *
 * The first `detail` events are all kept. After them a subtree without a solution is replaced by a
 * gap, so that even a long search shows the way to its answer. From four times `detail` events on,
 * everything is a gap. */
#ifndef SOLVE_TRACE_H
#define SOLVE_TRACE_H

#include "solve/dance_log.h"
#include "solve/solve.h"

/* Counts of solutions stop here, where a page can still hold them exactly. */
#define MOST_SOLUTIONS_TOLD UINT64_C(1000000000000000)

typedef enum TraceEventKind {
    EVENT_NODE,   /* a node is entered */
    EVENT_REMARK, /* something more happens in the open node */
    EVENT_GAP,    /* stands for branches of the open node that were left out */
} TraceEventKind;

typedef struct TraceEvent {
    TraceEventKind kind;
    uint32_t depth; /* a node's own, from 1; otherwise the open node's, and 0 if none is open */
    bool guess, solution, dead_end;
    bool retracts;             /* it first takes back the moves that its node has made */
    uint64_t counted;          /* solutions below it that were not visited */
    RuleSet rules;             /* that acted here */
    RuleSet cuts;              /* those of them that ended this branch, or skipped others */
    uint32_t aim;              /* of the latest STEP_AIM, or 0 */
    uint64_t nodes, solutions; /* in a node's subtree, or in a gap */
    size_t words;              /* where they start in the trace's text */
    size_t first_move, move_count;
} TraceEvent;

/* How many nodes there are at each depth; at[0] is for the roots. */
typedef LIST_OF(uint64_t) Profile;

typedef struct Trace {
    const Solver *solver; /* whose rules the events name */
    LIST_OF(TraceEvent) events;
    LIST_OF(Move) moves;
    LIST_OF(char) text;
    DanceLog links;
    Profile profile;         /* of every node, kept or not */
    bool profile_is_partial; /* the traced search hit a limit */
    uint64_t nodes, nodes_left_out, build_nodes;
    bool finished; /* false if the search hit a limit */
    bool has_witness;
    Witness witness; /* its best solution, or its first */
} Trace;

/* Runs a search, with the hook on steps replaced. A `detail` of 0 keeps no events. If `memory` runs
 * out, the search stops, and the trace is of no use. */
Trace trace_record(Query query, const Variant *variant, Terms terms, Hooks hooks, size_t detail,
                   Memory *memory);

/* Tracing is slow, so it may hit a limit that the same search does not hit without it. This gives
 * the trace the outcome of that search, and a gap for the nodes that it did not reach. */
void trace_complete(Trace *trace, const Search *untraced, Memory *memory);

/* Empty if the solver said nothing. */
static inline const char *event_words(const Trace *trace, const TraceEvent *event)
{
    return trace->text.at + event->words;
}

#endif
