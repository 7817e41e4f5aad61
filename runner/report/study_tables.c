/* A study's numbers, for the terminal. */
#include "runner/report/study.h"

#include <inttypes.h>

#include "runner/base/escape.h"
#include "runner/report/table.h"

enum { MOST_DEPTH_ROWS = 24 };

const char *const rule_kind_names[] = {
    [RULE_ORDER] = "order",
    [RULE_EQUIVALENCE] = "equivalence",
    [RULE_FEASIBILITY] = "feasibility",
    [RULE_OPTIMALITY] = "optimality",
    [RULE_MEMO] = "memo",
    [RULE_MACHINERY] = "machinery",
};

static const char *at_least(bool is_lower_bound)
{
    return is_lower_bound ? ">= " : "";
}

static void add_count(Table *table, uint64_t count, bool is_lower_bound)
{
    table_cell(table, "%s%" PRIu64, at_least(is_lower_bound), count);
}

static void add_seconds(Table *table, double seconds, bool is_lower_bound)
{
    table_cell(table, "%s%s", at_least(is_lower_bound), show_seconds(seconds).text);
}

static void write_heading(const Study *study, Buffer *out)
{
    const bool several = study->instances > 1;
    buffer_printf(out, "%s: ", study->problem->name);
    if (several)
        buffer_printf(out, "totals of %" PRIu64 " instances in ", study->instances);
    escape_line(out, study->file);
    buffer_printf(out, "\n%s%s:", study->question == QUESTION_COUNT ? "count" : "answer",
                  several ? "s" : "");
    for (size_t i = 0; i < study->shown_count; i++) {
        const char *const answer = study->shown[i].answer;
        buffer_printf(out, "%s %s", i > 0 ? "," : "", answer ? answer : "undecided");
    }
    buffer_add_text(out, study->instances > study->shown_count ? ", ...\n\n" : "\n\n");
}

/* ---- The solvers side by side ---- */

typedef enum Fact {
    DECIDED,
    NODES,
    GUESSES,
    DEPTH,
    BUILD_NODES,
    BUILD_TIME,
    SEARCH_TIME,
    MATRIX,
    FACT_COUNT
} Fact;

static void add_fact(Table *table, const Study *study, const SolverStudy *solver, Fact fact)
{
    const Cost *const cost = &solver->cost;
    const bool limited = cost->limits_hit > 0;
    if (fact == DECIDED)
        table_cell(table, "%" PRIu64 " of %" PRIu64, study->instances - cost->limits_hit,
                   study->instances);
    else if (fact == NODES || fact == GUESSES)
        add_count(table, fact == NODES ? cost->nodes : cost->guesses, limited);
    else if (fact == DEPTH)
        add_count(table, solver->profile.count, solver->profile_is_partial);
    else if (fact == BUILD_NODES && cost->build_nodes > 0)
        add_count(table, cost->build_nodes, limited);
    else if (fact == BUILD_TIME && cost->build_seconds > 0)
        add_seconds(table, cost->build_seconds, limited);
    else if (fact == SEARCH_TIME)
        add_seconds(table, cost->search_seconds, limited);
    else if (fact == MATRIX && solver->items > 0)
        table_cell(table, "%" PRIu64 " x %" PRIu64, solver->items, solver->options);
    else
        table_cell(table, "-");
}

static void write_comparison(const Study *study, Buffer *out)
{
    static const char *const names[FACT_COUNT] = {
        "decided",        "nodes",         "guesses",        "depth",
        "nodes to build", "time to build", "time to search", "items x options"};
    Table table = {0};
    table_heading(&table, ALIGN_LEFT, "%s", "");
    for (size_t i = 0; i < study->solvers.count; i++)
        table_heading(&table, ALIGN_RIGHT, "%s", study->solvers.at[i].name);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        table_cell(&table, "%s", names[fact]);
        for (size_t i = 0; i < study->solvers.count; i++)
            add_fact(&table, study, &study->solvers.at[i], fact);
    }
    table_write_text(&table, "  ", false, out);
    buffer_add_text(out, "\nA node is different work in each solver. \">=\" marks a lower bound: a "
                         "search hit its limit.\n");
}

/* ---- The rules ---- */

static void add_nodes_and_time(Table *table, const Cost *cost)
{
    add_count(table, cost->nodes, cost->limits_hit > 0);
    add_seconds(table, cost->build_seconds + cost->search_seconds, cost->limits_hit > 0);
}

/* Of two lower bounds there is no ratio to give. */
static void add_ratio(Table *table, const Cost *cost, const Cost *whole)
{
    if (whole->limits_hit > 0 || whole->nodes == 0) {
        table_cell(table, "-");
        return;
    }
    const double ratio = (double)cost->nodes / (double)whole->nodes;
    table_cell(table, "%s%.*fx", at_least(cost->limits_hit > 0), ratio < 9.995 ? 2 : 0, ratio);
}

static void write_rule_costs(const SolverStudy *solver, Buffer *out)
{
    static const char *const headings[] = {
        "rule", "fired", "nodes without it", "growth", "time", "nodes up to it", "time"};
    Table table = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_heading(&table, i == 0 ? ALIGN_LEFT : ALIGN_RIGHT, "%s", headings[i]);
    table_cell(&table, "(no rule)");
    table_blanks(&table, 4);
    add_nodes_and_time(&table, &solver->no_rule);
    for (uint32_t i = 0; i < solver->rule_count; i++) {
        const RuleStudy *const rule = &solver->rules[i];
        const Cost *const without = &rule->without;
        table_cell(&table, "%s", rule_of(solver, rule)->name);
        add_count(&table, rule->fired, solver->cost.limits_hit > 0);
        add_count(&table, without->nodes, without->limits_hit > 0);
        add_ratio(&table, without, &solver->cost);
        add_seconds(&table, without->build_seconds + without->search_seconds,
                    without->limits_hit > 0);
        add_nodes_and_time(&table, &rule->added);
    }
    table_write_text(&table, "  ", false, out);
}

static void write_rules(const SolverStudy *solver, Buffer *out)
{
    Table table = {0};
    buffer_printf(out, "\nThe rules of %s\n\n", solver->name);
    table_heading(&table, ALIGN_LEFT, "rule");
    table_heading(&table, ALIGN_LEFT, "kind");
    table_heading(&table, ALIGN_LEFT, "what it does");
    for (uint32_t i = 0; i < solver->rule_count; i++) {
        const Rule *const rule = rule_of(solver, &solver->rules[i]);
        table_cell(&table, "%s", rule->name);
        table_cell(&table, "%s", rule_kind_names[rule->kind]);
        table_cell(&table, "%s", rule->summary);
    }
    table_write_text(&table, "  ", false, out);
    buffer_add_char(out, '\n');
    write_rule_costs(solver, out);
}

/* ---- Nodes per depth ---- */

/* How many depths go in one row. Each solver has its own, as one tree may be far deeper. */
static size_t stride_of(Profile profile)
{
    return profile.count > MOST_DEPTH_ROWS ? (profile.count - 1) / MOST_DEPTH_ROWS + 1 : 1;
}

static bool has_depth_row(Profile profile, size_t row)
{
    return row * stride_of(profile) < profile.count;
}

static void add_depths(Table *table, const SolverStudy *solver, size_t row)
{
    const Profile profile = solver->profile;
    const size_t stride = stride_of(profile), first = row * stride + 1;
    size_t last = first - 1;
    uint64_t nodes = 0;
    while (last < profile.count && last < (row + 1) * stride)
        nodes += profile.at[last++];
    if (first == last)
        table_cell(table, "%zu", first);
    else
        table_cell(table, "%zu-%zu", first, last);
    add_count(table, nodes, solver->profile_is_partial);
}

static void write_profiles(const Study *study, Buffer *out)
{
    const SolverStudy *const solvers = study->solvers.at;
    Table table = {0};
    size_t rows = 0;
    for (size_t i = 0; i < study->solvers.count; i++) {
        table_heading(&table, ALIGN_RIGHT, "%*sdepth", i > 0 ? 4 : 0, "");
        table_heading(&table, ALIGN_RIGHT, "%s", solvers[i].name);
        while (has_depth_row(solvers[i].profile, rows))
            rows++;
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < study->solvers.count; i++) {
            if (has_depth_row(solvers[i].profile, row))
                add_depths(&table, &solvers[i], row);
            else
                table_blanks(&table, 2);
        }
    }
    buffer_add_text(out, "\nNodes per depth\n\n");
    table_write_text(&table, "  ", false, out);
}

void study_write_tables(const Study *study, Buffer *out)
{
    write_heading(study, out);
    write_comparison(study, out);
    buffer_add_text(out,
                    "\"Without it\" has one rule off. \"Up to it\" adds the rules from the top, "
                    "one by one.\n");
    for (size_t i = 0; i < study->solvers.count; i++)
        if (study->solvers.at[i].rule_count > 0)
            write_rules(&study->solvers.at[i], out);
    write_profiles(study, out);
}
