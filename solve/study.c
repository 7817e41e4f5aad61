#include "solve/study.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A search of microseconds mostly measures cold caches, so it is timed again. */
enum { MOST_TIMINGS = 3 };
#define RETIMED_BELOW_SECONDS 1e-3

/* Without its rules a search may never end, and each solver has many such variants. By default they
 * get a few times what the solver took with every rule, which is enough to show that a rule
 * matters. */
enum { VARIANT_SECONDS = 1, VARIANT_TIME_FACTOR = 5 };

const SolverKind study_order[] = {SOLVER_BOOK, SOLVER_ALGORITHM_X, SOLVER_DFS, SOLVER_DLX};

/* The work on one instance. */
typedef struct Analysis {
    Study *study;
    Memory *memory;
    InstanceStudy shown;
    Error *error;
    bool failed;
} Analysis;

static const char *name_of(Variant variant, Memory *memory)
{
    Buffer name = {0};
    variant_write(&variant, &name);
    return keep_buffer(memory, &name);
}

bool study_takes(Variant variant, const void *instance, Error *why_not)
{
    return variant_applies(&variant, instance) ||
           FAIL(why_not, "%s is left out: it takes no %s", solver_name(variant.kind),
                solver_lacks(variant.kind));
}

bool study_add_solver(Study *study, Variant variant)
{
    for (size_t i = 0; i < study->solvers.count; i++)
        if (variant_equal(&study->solvers.at[i].variant, &variant))
            return true;
    assert(study->instances == 0 && variant.solver->rule_count <= MAX_RULES);
    SolverStudy solver = {.variant = variant, .name = name_of(variant, study->memory)};
    for (uint32_t row = 0; row < variant.solver->rule_count; row++)
        if (!(variant.rules_off & RULE_BIT(row)))
            solver.rules[solver.rule_count++].row = row;
    return PUSH(study->memory, study->solvers, solver);
}

/* ---- One search ---- */

/* The same question as the command `solve` asks, so that the counts are the same. */
static Query query_of(const Analysis *analysis)
{
    const Study *const study = analysis->study;
    return (Query){study->problem, analysis->shown.instance,
                   .question = study->question == QUESTION_COUNT ? QUESTION_COUNT : QUESTION_FIRST};
}

/* The first grid of a sudoku need not be the only one, so it is no answer to agree on. */
static const char *answer_of(const SolveResult *solved, Memory *memory)
{
    const Query query = solved->query;
    if (query.question == QUESTION_FIRST && solved_witness(solved) &&
        query.problem->answer.kind(query.instance) == ANSWER_UNIQUE)
        return ANSWER_SOLVABLE;
    Buffer answer = {0};
    solved_write_answer(solved, &answer);
    return keep_buffer(memory, &answer);
}

/* Rules change the work and never the answer, so every search checks all the others. */
static bool check_answer(Analysis *analysis, const SolveResult *solved, const Trial *trial)
{
    InstanceStudy *const shown = &analysis->shown;
    if (solved->is_wrong)
        return FAIL(analysis->error, "%s gave a wrong solution: %s", trial->name,
                    solved->fault.message);
    if (trial->answer && !shown->answer) {
        shown->answer = trial->answer;
        shown->answered_by = trial->name;
        shown->has_witness = solved_witness(solved) != NULL;
        if (shown->has_witness)
            shown->witness = keep_witness(analysis->memory, *solved_witness(solved));
    }
    return !trial->answer || strcmp(trial->answer, shown->answer) == 0 ||
           FAIL(analysis->error, "%s says %s, but %s says %s", shown->answered_by, shown->answer,
                trial->name, trial->answer);
}

static Cost run(const Analysis *analysis, Variant variant, Limits limits, SolveResult *solved)
{
    solve(query_of(analysis), &variant, (Terms){limits, .timed = true}, analysis->study->hooks,
          solved);
    const Counters *const counters = &solved->search.counters;
    return (Cost){counters->nodes,         counters->guesses,        counters->build_nodes,
                  counters->build_seconds, counters->search_seconds, !solved_finished(solved)};
}

static void keep_quickest(const Analysis *analysis, Variant variant, Limits limits, Cost *cost)
{
    const double brief = RETIMED_BELOW_SECONDS + analysis->study->warm_up_seconds;
    for (int i = 1; i < MOST_TIMINGS && cost_seconds(*cost) < brief; i++) {
        SolveResult solved;
        const Cost again = run(analysis, variant, limits, &solved);
        if (again.nodes == cost->nodes && again.limits_hit == cost->limits_hit &&
            cost_seconds(again) < cost_seconds(*cost))
            *cost = again;
        solved_release(&solved);
    }
}

/* The caller releases `solved`. */
static Cost run_trial(Analysis *analysis, Variant variant, Limits limits, SolveResult *solved)
{
    Study *const study = analysis->study;
    Trial trial = {variant, name_of(variant, analysis->memory),
                   .cost = run(analysis, variant, limits, solved)};
    trial.status = search_status(&solved->search);
    trial.stop = solved->search.stop;
    trial.answer = solved_finished(solved) ? answer_of(solved, analysis->memory) : NULL;
    analysis->failed = analysis->failed || !check_answer(analysis, solved, &trial);
    keep_quickest(analysis, variant, limits, &trial.cost);
    (void)PUSH(study->memory, study->trials, trial);
    return trial.cost;
}

/* ---- One solver ---- */

static void cost_add(Cost *total, Cost more)
{
    total->nodes += more.nodes;
    total->guesses += more.guesses;
    total->build_nodes += more.build_nodes;
    total->build_seconds += more.build_seconds;
    total->search_seconds += more.search_seconds;
    total->limits_hit += more.limits_hit;
}

/* Some variants come up twice, and are searched once. */
static Cost cost_without(Analysis *analysis, Variant variant, RuleSet more_off, Limits limits)
{
    const Study *const study = analysis->study;
    variant.rules_off |= more_off;
    for (size_t i = 0; i < study->trials.count; i++)
        if (variant_equal(&study->trials.at[i].variant, &variant))
            return study->trials.at[i].cost;
    SolveResult solved;
    const Cost cost = run_trial(analysis, variant, limits, &solved);
    solved_release(&solved);
    return cost;
}

static Limits variant_limits(const Study *study, Cost whole)
{
    Limits limits = study->limits;
    const double allowed = whole.limits_hit ? 0 : VARIANT_TIME_FACTOR * cost_seconds(whole);
    if (study->cap_variants)
        limits.seconds = fmin(limits.seconds, fmax(allowed, VARIANT_SECONDS));
    return limits;
}

static void measure_rules(Analysis *analysis, SolverStudy *solver, Limits limits)
{
    const Variant variant = solver->variant;
    RuleSet to_come = 0;
    for (uint32_t i = 0; i < solver->rule_count; i++)
        to_come |= RULE_BIT(solver->rules[i].row);
    cost_add(&solver->no_rule, cost_without(analysis, variant, to_come, limits));
    for (RuleStudy *rule = solver->rules; rule < solver->rules + solver->rule_count; rule++) {
        to_come &= ~RULE_BIT(rule->row);
        cost_add(&rule->without, cost_without(analysis, variant, RULE_BIT(rule->row), limits));
        cost_add(&rule->added, cost_without(analysis, variant, to_come, limits));
    }
}

static bool same_nodes(Cost one, Cost other)
{
    return one.nodes == other.nodes || (one.limits_hit > 0 && other.limits_hit > 0);
}

bool rule_is_idle(const SolverStudy *solver, const RuleStudy *rule)
{
    const double noise = 0.02 + cost_seconds(solver->cost) / 4;
    return rule->fired == 0 && same_nodes(rule->without, solver->cost) &&
           same_nodes(rule->added, rule > solver->rules ? rule[-1].added : solver->no_rule) &&
           cost_seconds(rule->without) < cost_seconds(solver->cost) + noise;
}

/* A search of its own, since tracing would spoil the times. */
static Trace trace_search(const Analysis *analysis, SolverStudy *solver, Limits limits)
{
    const Study *const study = analysis->study;
    const size_t detail = study->shown_count < MOST_SHOWN ? study->detail : 0;
    const Trace trace =
        trace_record(query_of(analysis), &solver->variant, (Terms){.limits = limits}, study->hooks,
                     detail, analysis->memory);
    while (solver->profile.count < trace.profile.count && PUSH(study->memory, solver->profile, 0))
        continue;
    for (size_t depth = 0; depth < trace.profile.count && depth < solver->profile.count; depth++)
        solver->profile.at[depth] += trace.profile.at[depth];
    solver->profile_is_partial |= trace.profile_is_partial;
    return trace;
}

/* A reduction names its items only when it is asked to show its matrix. Algorithm X has the plain
 * one. */
static void name_links(const Analysis *analysis, DanceLog *links)
{
    Search search;
    Buffer remarks = {0};
    Error unused;
    search_begin(&search, &(Request){.limits = analysis->study->limits});
    Matrix matrix = matrix_new(&search.memory);
    if (analysis->study->reduce(analysis->shown.instance, (MatrixChoice){.plain = true}, &search,
                                &matrix, &remarks, &unused))
        dance_log_name(links, &matrix, analysis->memory);
    links->remarks = keep_buffer(analysis->memory, &remarks);
    search_release(&search);
}

static Trace study_solver(Analysis *analysis, SolverStudy *solver)
{
    Study *const study = analysis->study;
    SolveResult solved;
    const Cost whole = run_trial(analysis, solver->variant, study->limits, &solved);
    const Counters counters = solved.search.counters;
    cost_add(&solver->cost, whole);
    study->undecided |= whole.limits_hit > 0;
    for (uint32_t i = 0; i < solver->rule_count; i++)
        solver->rules[i].fired += counters.fired[solver->rules[i].row];
    if (counters.items > 0 && counters.entries >= solver->entries) {
        solver->items = counters.items;
        solver->options = counters.options;
        solver->entries = counters.entries;
    }
    const Limits capped = variant_limits(study, whole);
    Trace trace = trace_search(analysis, solver, whole.limits_hit ? capped : study->limits);
    trace_complete(&trace, &solved.search, analysis->memory);
    solved_release(&solved);
    if (trace.links.node_count > 0 && study->reduce)
        name_links(analysis, &trace.links);
    if (!study->skips_rules)
        measure_rules(analysis, solver, capped);
    return trace;
}

bool study_add_instance(Study *study, const void *instance, uint64_t line, Memory *memory,
                        Error *error)
{
    Analysis analysis = {.study = study, .memory = memory, .error = error};
    analysis.shown =
        (InstanceStudy){.instance = instance, .number = ++study->instances, .line = line};
    if (!ALLOCATE(memory, analysis.shown.traces, study->solvers.count))
        return FAIL_MEMORY(error);
    study->trials.count = 0;
    for (size_t i = 0; i < study->solvers.count; i++)
        analysis.shown.traces[i] = study_solver(&analysis, &study->solvers.at[i]);
    if (memory->exhausted || study->memory->exhausted)
        return FAIL_MEMORY(error);
    if (study->shown_count < MOST_SHOWN)
        study->shown[study->shown_count++] = analysis.shown;
    return !analysis.failed;
}
