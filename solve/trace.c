#include "solve/trace.h"

#include <assert.h>
#include <string.h>

enum { MOST_EVENTS_PER_DETAIL = 4, NO_WORDS = 0 };

#define NO_EVENT SIZE_MAX

/* A node that is open, and the trace's sizes when it was entered, to which a gap cuts it back. */
typedef struct OpenNode {
    size_t event; /* NO_EVENT if the trace was full */
    size_t text, moves;
    uint64_t nodes, solutions;
} OpenNode;

/* The steps between one ENTER or LEAVE and the next make a segment. It belongs to one node, and has
 * an event for each STEP_SAY. */
typedef struct Recorder {
    Trace trace;
    Memory *memory;
    SolveResult solved;
    Hooks hooks; /* the caller's */
    size_t detail;
    LIST_OF(OpenNode) path;
    size_t segment;  /* its first event */
    RuleSet pending; /* rules that have no event yet: the words that follow may explain them */
    uint32_t aim;
    uint64_t solutions; /* may wrap round; only differences are used */
    bool undecided;     /* since the latest ENTER, the solver has given up some nodes */
} Recorder;

/* The rules that make a tree smaller, not those that only rearrange it. An equivalence rule keeps
 * one of several branches, so it cannot be why a node has no branch at all. */
static RuleSet cutting_rules(const Solver *solver, bool at_dead_end)
{
    RuleSet cutting = 0;
    for (uint32_t rule = 0; rule < solver->rule_count; rule++) {
        const RuleKind kind = solver->rules[rule].kind;
        if (kind == RULE_EQUIVALENCE ? !at_dead_end : kind != RULE_ORDER && kind != RULE_MACHINERY)
            cutting |= RULE_BIT(rule);
    }
    return cutting;
}

/* ---- Events ---- */

static bool open_node_is_kept(const Recorder *recorder)
{
    return recorder->path.count == 0 ||
           recorder->path.at[recorder->path.count - 1].event != NO_EVENT;
}

static bool has_room(const Recorder *recorder)
{
    return recorder->trace.events.count < MOST_EVENTS_PER_DETAIL * recorder->detail;
}

static TraceEvent *add_event(Recorder *recorder, TraceEventKind kind)
{
    Trace *const trace = &recorder->trace;
    const TraceEvent event = {.kind = kind,
                              .depth = (uint32_t)recorder->path.count,
                              .aim = recorder->aim,
                              .first_move = trace->moves.count};
    assert(trace->events.count < trace->events.capacity);
    trace->events.at[trace->events.count] = event;
    return &trace->events.at[trace->events.count++];
}

/* NULL if the segment has none yet. */
static TraceEvent *latest_event(const Recorder *recorder)
{
    const Trace *const trace = &recorder->trace;
    return trace->events.count > recorder->segment ? &trace->events.at[trace->events.count - 1]
                                                   : NULL;
}

/* The event that a step is added to. NULL if the trace is full. */
static TraceEvent *current_event(Recorder *recorder)
{
    if (recorder->trace.events.count == recorder->segment && has_room(recorder))
        add_event(recorder, EVENT_REMARK);
    return latest_event(recorder);
}

/* The event for a step that comes before its words. A full trace closes the segment, so that what
 * follows is not put down to the words before it. */
static TraceEvent *wordless_event(Recorder *recorder)
{
    TraceEvent *const event = current_event(recorder);
    if (!event || event->words == NO_WORDS)
        return event;
    if (has_room(recorder))
        return add_event(recorder, EVENT_REMARK);
    recorder->segment = recorder->trace.events.count;
    return NULL;
}

static uint64_t as_told(uint64_t solutions)
{
    return solutions < MOST_SOLUTIONS_TOLD ? solutions : MOST_SOLUTIONS_TOLD;
}

static void add_gap(Recorder *recorder, uint64_t nodes, uint64_t solutions)
{
    Trace *const trace = &recorder->trace;
    const size_t count = trace->events.count;
    if (count == 0 || trace->events.at[count - 1].kind != EVENT_GAP ||
        trace->events.at[count - 1].depth != recorder->path.count)
        add_event(recorder, EVENT_GAP);
    TraceEvent *const gap = &trace->events.at[trace->events.count - 1];
    gap->nodes += nodes;
    gap->solutions = as_told(gap->solutions + solutions);
}

/* ---- Within a segment ---- */

static void add_words(Recorder *recorder, const char *words)
{
    Trace *const trace = &recorder->trace;
    TraceEvent *const event = wordless_event(recorder);
    if (!event)
        return;
    const size_t bytes = strlen(words) + 1;
    if (!MAKE_ROOM(recorder->memory, trace->text, bytes))
        return;
    memcpy(trace->text.at + trace->text.count, words, bytes);
    event->words = trace->text.count;
    trace->text.count += bytes;
    event->aim = recorder->aim;
    event->rules |= recorder->pending;
    recorder->pending = 0;
}

static void add_move(Recorder *recorder, Move move)
{
    TraceEvent *const event = wordless_event(recorder);
    if (event && PUSH(recorder->memory, recorder->trace.moves, move))
        event->move_count++;
}

static void add_solution(Recorder *recorder)
{
    TraceEvent *const event = current_event(recorder);
    recorder->solutions++;
    if (event)
        event->solution = true;
}

static void add_counted(Recorder *recorder, uint64_t count)
{
    TraceEvent *const event = current_event(recorder);
    recorder->solutions += as_told(count);
    if (event)
        event->counted = as_told(count);
}

static void add_retraction(Recorder *recorder)
{
    TraceEvent *const event = wordless_event(recorder);
    if (event)
        event->retracts = true;
}

/* Only among the events that are all kept, since the links make sense only with no step missing. */
static void add_dance(Recorder *recorder, const Dance *dance)
{
    Trace *const trace = &recorder->trace;
    const DanceStep place = {.depth = (uint32_t)recorder->path.count,
                             .events_before = trace->events.count};
    if (trace->events.count < recorder->detail &&
        trace->links.steps.count < MOST_EVENTS_PER_DETAIL * recorder->detail)
        dance_log_add(&trace->links, dance, place, recorder->memory);
    else
        trace->links.capped = true;
}

/* A rule does not say whether it cut a branch or only deduced something. It counts as a cut where
 * the search turns back after it, or where it is all that happens between two branches. */
static void end_segment(Recorder *recorder, bool turns_back)
{
    const Trace *const trace = &recorder->trace;
    const bool in_detail = trace->events.count < recorder->detail;
    TraceEvent *const last =
        recorder->pending && in_detail ? current_event(recorder) : latest_event(recorder);
    if (last) {
        const TraceEvent *const first = &trace->events.at[recorder->segment];
        const bool failed = turns_back && !last->solution && !last->counted;
        last->rules |= recorder->pending;
        last->dead_end = failed && first->kind == EVENT_NODE;
        if (failed || (last->kind == EVENT_REMARK && last->words == NO_WORDS && !last->solution &&
                       !last->counted))
            last->cuts = last->rules & cutting_rules(recorder->trace.solver, last->dead_end);
    }
    recorder->pending = 0;
}

/* ---- The tree ---- */

/* Words just before a root, such as "try length 20", describe that root, so they move into it. */
static size_t take_words_for_root(Recorder *recorder)
{
    const TraceEvent *const last = latest_event(recorder);
    if (recorder->path.count > 0 || !last || last->words == NO_WORDS || last->rules ||
        last->move_count > 0 || last->solution)
        return NO_WORDS;
    recorder->trace.events.count--;
    return last->words;
}

static void enter(Recorder *recorder, bool guess)
{
    Trace *const trace = &recorder->trace;
    end_segment(recorder, false);
    recorder->undecided = false;
    const size_t words = take_words_for_root(recorder);
    const OpenNode open = {.event = has_room(recorder) ? trace->events.count : NO_EVENT,
                           .text = words == NO_WORDS ? trace->text.count : words,
                           .moves = trace->moves.count,
                           .nodes = trace->nodes++,
                           .solutions = recorder->solutions};
    assert(recorder->path.count <= trace->profile.count);
    if (recorder->path.count == trace->profile.count)
        trace->profile.at[trace->profile.count++] = 0;
    trace->profile.at[recorder->path.count]++;
    recorder->path.at[recorder->path.count++] = open;
    recorder->segment = trace->events.count;
    if (open.event != NO_EVENT) {
        TraceEvent *const node = add_event(recorder, EVENT_NODE);
        node->guess = guess;
        node->words = words;
    }
}

/* A node that is still open when the search ends has not failed. */
static void leave(Recorder *recorder, bool stopped)
{
    Trace *const trace = &recorder->trace;
    assert(recorder->path.count > 0);
    end_segment(recorder, !stopped && !recorder->undecided);
    const OpenNode open = recorder->path.at[--recorder->path.count];
    const uint64_t nodes = trace->nodes - open.nodes;
    const uint64_t solutions = as_told(recorder->solutions - open.solutions);
    if (open.event == NO_EVENT) {
        if (recorder->detail > 0 && open_node_is_kept(recorder))
            add_gap(recorder, nodes, solutions);
    } else if (open.event >= recorder->detail && solutions == 0 && !stopped) {
        trace->events.count = open.event;
        trace->text.count = open.text;
        trace->moves.count = open.moves;
        add_gap(recorder, nodes, 0);
    } else {
        trace->events.at[open.event].nodes = nodes;
        trace->events.at[open.event].solutions = solutions;
    }
    recorder->segment = trace->events.count;
}

/* For all the events and nodes that one step can add, so that nothing fails half way. */
static bool make_room(Recorder *recorder)
{
    enum { MOST_NEW_EVENTS = 2 };
    Memory *const memory = recorder->memory;
    return !memory->exhausted && MAKE_ROOM(memory, recorder->trace.events, MOST_NEW_EVENTS) &&
           MAKE_ROOM(memory, recorder->trace.profile, 1) && MAKE_ROOM(memory, recorder->path, 1);
}

static bool on_poll(void *context, const Search *search)
{
    const Recorder *const recorder = context;
    const Hooks hooks = recorder->hooks;
    return !recorder->memory->exhausted && (!hooks.on_poll || hooks.on_poll(hooks.context, search));
}

static void take_step(void *context, const Step *step)
{
    Recorder *const recorder = context;
    if (!make_room(recorder))
        return;
    switch (step->kind) {
    case STEP_ENTER:
        enter(recorder, step->guess);
        break;
    case STEP_LEAVE:
        /* What is open when the search stops is closed at the end. */
        if (search_running(&recorder->solved.search))
            leave(recorder, false);
        break;
    case STEP_MOVE:
        add_move(recorder, step->move);
        break;
    case STEP_AIM:
        recorder->aim = step->aim;
        break;
    case STEP_SAY:
        add_words(recorder, step->words);
        break;
    case STEP_RULE:
        assert(step->rule < recorder->trace.solver->rule_count);
        recorder->pending |= RULE_BIT(step->rule);
        break;
    case STEP_SOLUTION:
        add_solution(recorder);
        break;
    case STEP_COUNTED:
        add_counted(recorder, step->count);
        break;
    case STEP_UNDECIDED:
        recorder->undecided = true;
        break;
    case STEP_RETRACT:
        add_retraction(recorder);
        break;
    case STEP_DANCE:
        add_dance(recorder, step->dance);
        break;
    }
}

static void take_outcome(Trace *trace, const Search *search, Memory *memory)
{
    trace->finished = search_status(search) != STATUS_LIMIT;
    trace->build_nodes = search->counters.build_nodes;
    trace->has_witness = search->kept_count > 0;
    if (trace->has_witness)
        trace->witness = keep_witness(memory, search->kept[0]);
}

void trace_complete(Trace *trace, const Search *untraced, Memory *memory)
{
    take_outcome(trace, untraced, memory);
    if (untraced->counters.nodes <= trace->nodes)
        return;
    const TraceEvent rest = {.kind = EVENT_GAP, .nodes = untraced->counters.nodes - trace->nodes};
    (void)PUSH(memory, trace->events, rest);
    trace->nodes += rest.nodes;
    trace->nodes_left_out += rest.nodes;
    trace->links.capped = true;
}

Trace trace_record(Query query, const Variant *variant, Terms terms, Hooks hooks, size_t detail,
                   Memory *memory)
{
    Recorder recorder = {
        .memory = memory, .trace.solver = variant->solver, .hooks = hooks, .detail = detail};
    Trace *const trace = &recorder.trace;
    (void)PUSH(memory, trace->text, '\0'); /* at NO_WORDS */
    solve(query, variant, terms, (Hooks){&recorder, NULL, on_poll, take_step}, &recorder.solved);
    const Status status = search_status(&recorder.solved.search);
    take_outcome(trace, &recorder.solved.search, memory);
    trace->profile_is_partial = !trace->finished;
    solved_release(&recorder.solved);

    while (recorder.path.count > 0 && make_room(&recorder))
        leave(&recorder, true);
    if (make_room(&recorder))
        end_segment(&recorder, status == STATUS_NONE);
    memory_free(memory, recorder.path.at);
    for (size_t i = 0; i < trace->events.count; i++)
        if (trace->events.at[i].kind == EVENT_GAP)
            trace->nodes_left_out += trace->events.at[i].nodes;
    return *trace;
}
