/* Traces as text: line by line for the terminal, and as trees for Graphviz. */
#include "runner/report/study.h"

#include <inttypes.h>

#include "runner/base/alloc.h"
#include "runner/base/escape.h"

enum { MOST_INDENTS = 24 };

/* The latest node at that depth, of the events before `end`. NULL for depth 0. */
static const TraceEvent *node_at(const Trace *trace, const TraceEvent *end, uint32_t depth)
{
    while (depth > 0 && end > trace->events.at)
        if ((--end)->kind == EVENT_NODE && end->depth == depth)
            return end;
    return NULL;
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void write_rule_names(const Trace *trace, RuleSet rules, Buffer *out)
{
    for (; rules; rules &= rules - 1)
        buffer_printf(out, "%s%s", trace->solver->rules[__builtin_ctz(rules)].name,
                      rules & (rules - 1) ? ", " : "");
}

/* For an event at which the solver said nothing. */
static const char *default_words(const TraceEvent *event)
{
    return event->depth > (event->kind == EVENT_NODE) ? "go on" : "start";
}

static void write_solutions(uint64_t count, Buffer *out)
{
    buffer_printf(out, "%s%" PRIu64 " solution%s", count == MOST_SOLUTIONS_TOLD ? "at least " : "",
                  count, plural(count));
}

static void write_gap(const TraceEvent *gap, Buffer *out)
{
    buffer_printf(out, "%" PRIu64 " node%s left out", gap->nodes, plural(gap->nodes));
    if (gap->solutions > 0) {
        buffer_add_text(out, ", with ");
        write_solutions(gap->solutions, out);
    }
}

/* How an event ends a branch, if it does. One without words stands for branches never entered. */
static void write_ending(const Trace *trace, const TraceEvent *event, const char *separator,
                         Buffer *out)
{
    const bool of_others = event->kind == EVENT_REMARK && !*event_words(trace, event);
    if (event->counted) {
        buffer_printf(out, "%scounted: ", separator);
        write_solutions(event->counted, out);
        return;
    }
    if (event->solution)
        buffer_printf(out, "%sa solution", separator);
    else if (event->cuts)
        buffer_printf(out, "%s%scut by ", separator, of_others ? "others " : "");
    else if (event->dead_end)
        buffer_printf(out, "%sa dead end", separator);
    write_rule_names(trace, event->cuts, out);
}

static void write_title(const Study *study, const InstanceStudy *shown, size_t solver, Buffer *out)
{
    const Trace *const trace = &shown->traces[solver];
    buffer_add_text(out, study->solvers.at[solver].name);
    if (study->instances > 1)
        buffer_printf(out, " on instance %" PRIu64, shown->number);
    buffer_printf(out, ": %" PRIu64 " node%s", trace->nodes, plural(trace->nodes));
    if (trace->build_nodes > 0)
        buffer_printf(out, " + %" PRIu64 " to build", trace->build_nodes);
    if (!trace->finished)
        buffer_add_text(out, " until it hit a limit");
    if (trace->nodes_left_out > 0)
        buffer_printf(out, ", capped: %" PRIu64 " left out", trace->nodes_left_out);
}

static void write_instances_left_out(const Study *study, const char *prefix, Buffer *out)
{
    if (study->instances > study->shown_count)
        buffer_printf(out, "\n%sOnly the first %zu of the %" PRIu64 " instances are shown.\n",
                      prefix, study->shown_count, study->instances);
}

/* ---- The terminal ---- */

/* A rule that acts while backtracking has no words, so those of the branch just left are shown. */
static void write_words(const Trace *trace, const TraceEvent *event, Buffer *out)
{
    const char *const words = event_words(trace, event);
    const bool comes_back =
        event->kind == EVENT_REMARK && event > trace->events.at && event[-1].depth > event->depth;
    if (event->kind == EVENT_GAP) {
        buffer_add_text(out, "... ");
        write_gap(event, out);
    } else if (!*words && comes_back) {
        escape_between(out, "back from ",
                       event_words(trace, node_at(trace, event, event->depth + 1)), "");
    } else {
        escape_line(out, *words ? words : default_words(event));
    }
}

/* By the guesses on the way to `event`, down to that depth. */
static int indent_at(const Trace *trace, const TraceEvent *event, uint32_t depth)
{
    int guesses = 0;
    for (const TraceEvent *node = event + 1; (node = node_at(trace, node, depth)); depth--)
        guesses += node->guess;
    return 2 * (guesses < MOST_INDENTS ? guesses : MOST_INDENTS);
}

/* Writes the steps of the links, from `next` on, that follow this event. Returns the next. */
static size_t write_dance(const Trace *trace, const TraceEvent *event, size_t next, Buffer *out)
{
    const DanceLog *const log = &trace->links;
    const size_t events = (size_t)(event - trace->events.at) + 1;
    for (; next < log->steps.count && log->steps.at[next].events_before <= events; next++) {
        const DanceStep *const step = &log->steps.at[next];
        Buffer words = {0};
        dance_log_write_words(log, step, &words);
        buffer_printf(out, "%*s", indent_at(trace, event, step->depth) + 7, "");
        escape_between(out, "| ", buffer_span(&words).start, "\n");
        buffer_free(&words);
        if (next + 1 == log->steps.count && log->capped)
            buffer_add_text(out, "       | ... the links are followed no further\n");
    }
    return next;
}

static void write_trace(const Trace *trace, Buffer *out)
{
    size_t danced = 0;
    for (size_t number = 0; number < trace->events.count; number++) {
        const TraceEvent *const event = &trace->events.at[number];
        buffer_printf(out, event->kind == EVENT_NODE ? "%5" PRIu32 : "     ", event->depth);
        buffer_printf(out, "%*s%s", indent_at(trace, event, event->depth), "",
                      event->guess ? "? " : "  ");
        write_words(trace, event, out);
        write_ending(trace, event, ", ", out);
        if (event->rules & ~event->cuts) {
            buffer_add_text(out, "  [");
            write_rule_names(trace, event->rules & ~event->cuts, out);
            buffer_add_char(out, ']');
        }
        buffer_add_char(out, '\n');
        danced = write_dance(trace, event, danced, out);
    }
}

void study_write_traces(const Study *study, Buffer *out)
{
    buffer_add_text(out, "\nStep by step. A node has its depth before it, and \"?\" if it is a "
                         "guess. [Rules] acted there.\n"
                         "On a small matrix, a line of algorithm-x that starts with \"|\" is a "
                         "change to its links.\n");
    for (size_t i = 0; i < study->shown_count; i++) {
        for (size_t solver = 0; solver < study->solvers.count; solver++) {
            buffer_add_char(out, '\n');
            write_title(study, &study->shown[i], solver, out);
            buffer_add_text(out, "\n\n");
            write_trace(&study->shown[i].traces[solver], out);
        }
    }
    write_instances_left_out(study, "", out);
}

/* ---- Graphviz ---- */

static const char *replace_in_label(char character)
{
    return character == '"'    ? "\\\""
           : character == '\\' ? "\\\\"
           : character == '&'  ? "&amp;"
                               : NULL;
}

/* In two steps, since spelling out a control character brings in a backslash. */
static void write_label(const char *words, Buffer *out)
{
    Buffer spelt_out = {0};
    escape_line(&spelt_out, words);
    escape_with(out, buffer_span(&spelt_out), replace_in_label);
    buffer_free(&spelt_out);
}

static const char *style_of(const TraceEvent *event)
{
    if (event->solution || event->counted)
        return ", peripheries=2, color=\"#00694b\"";
    if (event->kind == EVENT_GAP)
        return ", style=dotted";
    if (event->cuts || event->dead_end)
        return ", style=dashed, color=\"#b3261e\"";
    return event->kind == EVENT_REMARK ? ", shape=plaintext" : "";
}

/* Vertex 0 of a tree is the search itself, and event i is vertex i + 1. */
static void write_vertex(const Trace *trace, size_t tree, size_t number, Buffer *out)
{
    const TraceEvent *const event = &trace->events.at[number];
    const char *const said = event_words(trace, event);
    const char *const words = !*said && event->kind == EVENT_NODE ? default_words(event) : said;
    const TraceEvent *const above =
        node_at(trace, event, event->depth - (event->kind == EVENT_NODE));
    if (event->kind == EVENT_REMARK && !*words && !event->cuts && !event->solution)
        return;
    buffer_printf(out, "    n%zu_%zu [label=\"%s", tree, number + 1, event->guess ? "? " : "");
    write_label(words, out);
    if (event->kind == EVENT_GAP)
        write_gap(event, out);
    write_ending(trace, event, *words ? "\\n" : "", out);
    buffer_printf(out, "\"%s];\n    n%zu_%zu -> n%zu_%zu%s;\n", style_of(event), tree,
                  above ? (size_t)(above - trace->events.at) + 1 : 0, tree, number + 1,
                  event->solutions > 0 ? " [penwidth=3]" : "");
}

static void write_tree(const Study *study, const InstanceStudy *shown, size_t solver, Buffer *out)
{
    const Trace *const trace = &shown->traces[solver];
    const size_t tree = (size_t)(shown->number - 1) * study->solvers.count + solver;
    buffer_printf(out, "  subgraph cluster_%zu {\n    label=\"", tree);
    write_title(study, shown, solver, out);
    buffer_printf(out, "\";\n    n%zu_0 [shape=point, height=0.1];\n", tree);
    for (size_t number = 0; number < trace->events.count; number++)
        write_vertex(trace, tree, number, out);
    buffer_add_text(out, "  }\n");
}

void study_write_trees(const Study *study, Buffer *out)
{
    buffer_add_text(out, "digraph study {\n"
                         "  graph [fontname=Helvetica, ordering=out, ranksep=0.3];\n"
                         "  node [fontname=Helvetica, fontsize=11, shape=box, height=0.3];\n"
                         "  edge [arrowhead=none];\n");
    for (size_t i = 0; i < study->shown_count; i++)
        for (size_t solver = 0; solver < study->solvers.count; solver++)
            write_tree(study, &study->shown[i], solver, out);
    write_instances_left_out(study, "  // ", out);
    buffer_add_text(out, "}\n");
}
