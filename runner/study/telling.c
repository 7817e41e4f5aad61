/* Stories in words: line by line for the terminal, and as trees for Graphviz. */
#include "runner/study/formats.h"

#include <inttypes.h>

#include "runner/base/escape.h"

enum { MOST_INDENTS = 24 };

/* Goes through a story, and knows the nodes above the beat at hand. */
typedef struct Walker {
    const Story *story;
    const Solver *solver;
    Memory memory;
    size_t *path;      /* the beat of the latest node at each depth */
    uint32_t *guesses; /* how many of the nodes down to each depth were guesses */
} Walker;

static Walker walker_new(const Story *story, const Solver *solver)
{
    Walker walker = {.story = story, .solver = solver};
    walker.path = NEW(&walker.memory, size_t, story->beats.count + 1);
    walker.guesses = NEW(&walker.memory, uint32_t, story->beats.count + 1);
    return walker;
}

static const Beat *walk_to(Walker *walker, size_t number)
{
    const Beat *const beat = &walker->story->beats.at[number];
    if (beat->kind == BEAT_NODE) {
        walker->path[beat->depth] = number;
        walker->guesses[beat->depth] = walker->guesses[beat->depth - 1] + beat->guess;
    }
    return beat;
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void write_rule_names(const Solver *solver, RuleSet rules, Buffer *out)
{
    for (; rules; rules &= rules - 1)
        buffer_printf(out, "%s%s", solver->rules[__builtin_ctz(rules)].name,
                      rules & (rules - 1) ? ", " : "");
}

/* For a beat at which the solver said nothing. */
static const char *stock_words(const Beat *beat)
{
    return beat->depth > (beat->kind == BEAT_NODE) ? "go on" : "start";
}

static void write_gap(const Beat *gap, Buffer *out)
{
    buffer_printf(out, "%" PRIu64 " node%s left out", gap->nodes, plural(gap->nodes));
    if (gap->solutions > 0)
        buffer_printf(out, ", with %" PRIu64 " solution%s", gap->solutions, plural(gap->solutions));
}

/* How a beat ends a branch, if it does. One without words stands for branches never entered. */
static void write_ending(const Walker *walker, const Beat *beat, const char *joint, Buffer *out)
{
    const bool of_others = beat->kind == BEAT_REMARK && !*beat_words(walker->story, beat);
    if (beat->solution)
        buffer_printf(out, "%sa solution", joint);
    else if (beat->cuts)
        buffer_printf(out, "%s%scut by ", joint, of_others ? "others " : "");
    else if (beat->dead_end)
        buffer_printf(out, "%sa dead end", joint);
    write_rule_names(walker->solver, beat->cuts, out);
}

static void write_title(const Study *study, const Exhibit *exhibit, size_t solver, Buffer *out)
{
    const Story *const story = &exhibit->stories[solver];
    buffer_add_text(out, study->solvers.at[solver].name);
    if (study->instances > 1)
        buffer_printf(out, " on instance %" PRIu64, exhibit->number);
    buffer_printf(out, ": %" PRIu64 " node%s", story->nodes, plural(story->nodes));
    if (!story->finished)
        buffer_add_text(out, " until it hit a limit");
    if (story->nodes_left_out > 0)
        buffer_printf(out, ", capped: %" PRIu64 " left out", story->nodes_left_out);
}

static void write_instances_left_out(const Study *study, const char *prefix, Buffer *out)
{
    if (study->instances > study->exhibit_count)
        buffer_printf(out, "\n%sOnly the first %zu of the %" PRIu64 " instances are shown.\n",
                      prefix, study->exhibit_count, study->instances);
}

/* ---- The terminal ---- */

/* A rule that acts on the way back up has no words of its own, so it borrows the branch's. */
static void write_words(const Walker *walker, const Beat *beat, Buffer *out)
{
    const Story *const story = walker->story;
    const bool comes_back =
        beat->kind == BEAT_REMARK && beat > story->beats.at && beat[-1].depth > beat->depth;
    if (beat->kind == BEAT_GAP) {
        buffer_add_text(out, "... ");
        write_gap(beat, out);
    } else if (*beat_words(story, beat)) {
        escape_line(out, beat_words(story, beat));
    } else if (comes_back) {
        buffer_add_text(out, "back from ");
        escape_line(out, beat_words(story, &story->beats.at[walker->path[beat->depth + 1]]));
    } else {
        buffer_add_text(out, stock_words(beat));
    }
}

static void write_trace(const Story *story, const Solver *solver, Buffer *out)
{
    Walker walker = walker_new(story, solver);
    for (size_t number = 0; number < story->beats.count; number++) {
        const Beat *const beat = walk_to(&walker, number);
        const uint32_t guesses = walker.guesses[beat->depth];
        if (beat->kind == BEAT_NODE)
            buffer_printf(out, "%5" PRIu32, beat->depth);
        buffer_printf(out, "%*s%s",
                      2 * (int)(guesses < MOST_INDENTS ? guesses : MOST_INDENTS) +
                          (beat->kind == BEAT_NODE ? 0 : 5),
                      "", beat->guess ? "? " : "  ");
        write_words(&walker, beat, out);
        write_ending(&walker, beat, ", ", out);
        if (beat->rules & ~beat->cuts) {
            buffer_add_text(out, "  [");
            write_rule_names(solver, beat->rules & ~beat->cuts, out);
            buffer_add_char(out, ']');
        }
        buffer_add_char(out, '\n');
    }
    memory_release(&walker.memory);
}

void study_write_traces(const Study *study, Buffer *out)
{
    buffer_add_text(out, "\nStep by step. A node has its depth before it, and \"?\" if it is a "
                         "guess. [Rules] acted there.\n");
    for (size_t i = 0; i < study->exhibit_count; i++) {
        for (size_t solver = 0; solver < study->solvers.count; solver++) {
            buffer_add_char(out, '\n');
            write_title(study, &study->exhibits[i], solver, out);
            buffer_add_text(out, "\n\n");
            write_trace(&study->exhibits[i].stories[solver],
                        study->solvers.at[solver].variant.solver, out);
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

static const char *looks_of(const Beat *beat)
{
    if (beat->solution)
        return ", peripheries=2, color=\"#00694b\"";
    if (beat->kind == BEAT_GAP)
        return ", style=dotted";
    if (beat->cuts || beat->dead_end)
        return ", style=dashed, color=\"#b3261e\"";
    return beat->kind == BEAT_REMARK ? ", shape=plaintext" : "";
}

/* Vertex 0 of a tree is the search itself, and beat i is vertex i + 1. */
static void write_vertex(const Walker *walker, size_t tree, size_t number, Buffer *out)
{
    const Beat *const beat = &walker->story->beats.at[number];
    const char *const said = beat_words(walker->story, beat);
    const char *const words = !*said && beat->kind == BEAT_NODE ? stock_words(beat) : said;
    const uint32_t above = beat->depth - (beat->kind == BEAT_NODE);
    if (beat->kind == BEAT_REMARK && !*words && !beat->cuts && !beat->solution)
        return;
    buffer_printf(out, "    n%zu_%zu [label=\"%s", tree, number + 1, beat->guess ? "? " : "");
    write_label(words, out);
    if (beat->kind == BEAT_GAP)
        write_gap(beat, out);
    write_ending(walker, beat, *words ? "\\n" : "", out);
    buffer_printf(out, "\"%s];\n    n%zu_%zu -> n%zu_%zu%s;\n", looks_of(beat), tree,
                  above > 0 ? walker->path[above] + 1 : 0, tree, number + 1,
                  beat->solutions > 0 ? " [penwidth=3]" : "");
}

static void write_tree(const Study *study, const Exhibit *exhibit, size_t solver, Buffer *out)
{
    const Story *const story = &exhibit->stories[solver];
    const size_t tree = (exhibit->number - 1) * study->solvers.count + solver;
    Walker walker = walker_new(story, study->solvers.at[solver].variant.solver);
    buffer_printf(out, "  subgraph cluster_%zu {\n    label=\"", tree);
    write_title(study, exhibit, solver, out);
    buffer_printf(out, "\";\n    n%zu_0 [shape=point, height=0.1];\n", tree);
    for (size_t number = 0; number < story->beats.count; number++) {
        walk_to(&walker, number);
        write_vertex(&walker, tree, number, out);
    }
    buffer_add_text(out, "  }\n");
    memory_release(&walker.memory);
}

void study_write_trees(const Study *study, Buffer *out)
{
    buffer_add_text(out, "digraph study {\n"
                         "  graph [fontname=Helvetica, ordering=out, ranksep=0.3];\n"
                         "  node [fontname=Helvetica, fontsize=11, shape=box, height=0.3];\n"
                         "  edge [arrowhead=none];\n");
    for (size_t i = 0; i < study->exhibit_count; i++)
        for (size_t solver = 0; solver < study->solvers.count; solver++)
            write_tree(study, &study->exhibits[i], solver, out);
    write_instances_left_out(study, "  // ", out);
    buffer_add_text(out, "}\n");
}
