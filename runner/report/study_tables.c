/* A study's numbers, for the terminal. */
#include "runner/report/study.h"

#include <inttypes.h>

#include "catalog/explanations.h"
#include "runner/base/escape.h"
#include "runner/report/table.h"

enum { MOST_DEPTH_ROWS = 24, IDLE_IN_A_LINE = 7 };

static const char *at_least(bool is_lower_bound)
{
    return is_lower_bound ? ">= " : "";
}

static const char *count_text(Table *table, uint64_t count, bool is_lower_bound)
{
    return copy_printf(&table->memory, "%s%" PRIu64, at_least(is_lower_bound), count);
}

static const char *time_text(Table *table, double seconds, bool is_lower_bound)
{
    return copy_printf(&table->memory, "%s%s", at_least(is_lower_bound),
                       show_seconds(seconds).text);
}

/* If none did, the answer is that of a search with rules off. */
static bool any_finished(const Study *study, const InstanceStudy *shown)
{
    for (size_t i = 0; i < study->solvers.count; i++)
        if (shown->traces[i].finished)
            return true;
    return false;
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
        if (answer && !any_finished(study, &study->shown[i]))
            buffer_printf(out, " (found by %s)", study->shown[i].answered_by);
    }
    buffer_add_text(out, study->instances > study->shown_count ? ", ...\n\n" : "\n\n");
}

/* ---- The solvers side by side ---- */

enum { FACT_COUNT = 8 };

static void add_fact(Table *table, uint64_t instances, const SolverStudy *solver, size_t row)
{
    Memory *const memory = &table->memory;
    const Cost cost = solver->cost;
    const bool limited = cost.limits_hit > 0;
    const char *const facts[FACT_COUNT][2] = {
        {"decided",
         copy_printf(memory, "%" PRIu64 " of %" PRIu64, instances - cost.limits_hit, instances)},
        {"nodes", count_text(table, cost.nodes, limited)},
        {"guesses", count_text(table, cost.guesses, limited)},
        {"depth", count_text(table, solver->profile.count, solver->profile_is_partial)},
        {"nodes to build", cost.build_nodes ? count_text(table, cost.build_nodes, limited) : "-"},
        {"time to build",
         cost.build_seconds > 0 ? time_text(table, cost.build_seconds, limited) : "-"},
        {"time to search", time_text(table, cost.search_seconds, limited)},
        {"items x options", copy_printf(memory, solver->items ? "%" PRIu64 " x %" PRIu64 : "-",
                                        solver->items, solver->options)},
    };
    if (table->column == 0)
        table_text(table, "", "%s", facts[row][0]);
    table_figure(table, solver->name, "%s", facts[row][1]);
}

static void write_comparison(const Study *study, Buffer *out)
{
    Table table = {0};
    for (size_t row = 0; row < FACT_COUNT; row++) {
        for (size_t i = 0; i < study->solvers.count; i++)
            add_fact(&table, study->instances, &study->solvers.at[i], row);
        table_end_row(&table);
    }
    table_write_text(&table, "  ", false, out);
    buffer_add_text(out, "\nA node is different work in each solver. \">=\" marks a lower bound: a "
                         "search hit its limit.\n");
}

/* ---- The rules ---- */

/* With `whole`, also how many times its nodes that is. Of two lower bounds there is no ratio. */
static void add_cost(Table *table, const char *heading, Cost cost, const Cost *whole)
{
    const bool limited = cost.limits_hit > 0;
    table_figure(table, heading, "%s", count_text(table, cost.nodes, limited));
    if (whole && (whole->limits_hit > 0 || whole->nodes == 0)) {
        table_figure(table, "growth", "-");
    } else if (whole) {
        const double ratio = (double)cost.nodes / (double)whole->nodes;
        table_figure(table, "growth", "%s%.*fx", at_least(limited), ratio < 9.995 ? 2 : 0, ratio);
    }
    table_figure(table, "time", "%s", time_text(table, cost_seconds(cost), limited));
}

static void write_idle_rules(const SolverStudy *solver, Buffer *out)
{
    size_t idle = 0;
    for (const RuleStudy *rule = solver->rules; rule < solver->rules + solver->rule_count; rule++) {
        if (!rule_is_idle(solver, rule))
            continue;
        buffer_add_text(out, idle == 0               ? "  Idle here: "
                             : idle % IDLE_IN_A_LINE ? ", "
                                                     : ",\n    ");
        buffer_add_text(out, rule_of(solver, rule)->name);
        idle++;
    }
    buffer_add_text(out, idle > 0 ? ".\n" : "");
}

static void write_rules(const SolverStudy *solver, Buffer *out)
{
    Table rules = {0};
    Table costs = {0};
    bool any_acted = false;
    table_text(&costs, "rule", "(no rule)");
    table_blanks(&costs, 4);
    add_cost(&costs, "nodes up to it", solver->no_rule, NULL);
    table_end_row(&costs);
    for (const RuleStudy *study = solver->rules; study < solver->rules + solver->rule_count;
         study++) {
        const Rule *const rule = rule_of(solver, study);
        if (rule_is_idle(solver, study))
            continue;
        any_acted = true;
        table_text(&rules, "rule", "%s", rule->name);
        table_text(&rules, "kind", "%s", rule_kind_names[rule->kind]);
        table_text(&rules, "what it does", "%s", rule->summary);
        table_end_row(&rules);
        table_text(&costs, "rule", "%s", rule->name);
        table_figure(&costs, "fired", "%s%" PRIu64, at_least(solver->cost.limits_hit),
                     study->fired);
        add_cost(&costs, "nodes without it", study->without, &solver->cost);
        add_cost(&costs, "nodes up to it", study->added, NULL);
        table_end_row(&costs);
    }
    buffer_printf(out, "\nThe rules of %s\n\n", solver->name);
    if (any_acted) {
        table_write_text(&rules, "  ", false, out);
        buffer_add_char(out, '\n');
        table_write_text(&costs, "  ", false, out);
    }
    memory_release(&costs.memory);
    write_idle_rules(solver, out);
}

/* ---- Nodes per depth ---- */

/* How many depths go in one row. Each solver has its own, as one tree may be far deeper. */
static size_t stride_of(Profile profile)
{
    return (profile.count + MOST_DEPTH_ROWS - 1) / MOST_DEPTH_ROWS;
}

static void add_depths(Table *table, const SolverStudy *solver, size_t row)
{
    const Profile profile = solver->profile;
    const size_t stride = stride_of(profile), first = row * stride + 1;
    size_t last = first - 1;
    uint64_t nodes = 0;
    while (last < profile.count && last < (row + 1) * stride)
        nodes += profile.at[last++];
    if (last < first) {
        table_blanks(table, 2);
        return;
    }
    table_figure(table, table->column > 0 ? "    depth" : "depth",
                 first == last ? "%zu" : "%zu-%zu", first, last);
    table_figure(table, solver->name, "%s", count_text(table, nodes, solver->profile_is_partial));
}

static void write_profiles(const Study *study, Buffer *out)
{
    Table table = {0};
    size_t rows = 0;
    for (size_t i = 0; i < study->solvers.count; i++)
        while (rows * stride_of(study->solvers.at[i].profile) < study->solvers.at[i].profile.count)
            rows++;
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < study->solvers.count; i++)
            add_depths(&table, &study->solvers.at[i], row);
        table_end_row(&table);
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
