/* The tables of cases, solvers and changes that the reports for people show. */
#include "runner/report/writer.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"

enum { USUAL_SOLVERS = 4, LONGEST_VALUE = 20 };

/* How many of its results the tables here show: several programs have tables of their own. */
static size_t results_shown(const Record *record)
{
    const size_t programs = record_program_count(record);
    return record->result_count - (programs > 1 ? programs : 0);
}

/* The quickest of our solvers but `besides`. One that hit a limit counts only if none finished. */
static const Result *quickest(const Record *record, const Result *besides)
{
    const Result *best = NULL;
    for (size_t i = 0; i < record->result_count; i++) {
        const Result *const result = &record->results[i];
        if (result == besides || !result_is_ours(result) || result->status == STATUS_CRASH)
            continue;
        if (!best || (result_finished(result) == result_finished(best)
                          ? result_seconds(result) < result_seconds(best)
                          : result_finished(result)))
            best = result;
    }
    return best;
}

const Result *record_fastest(const Record *record)
{
    const Result *const first = quickest(record, NULL);
    return first && result_finished(first) && quickest(record, first) ? first : NULL;
}

const char *record_comparison(const Record *record, Memory *memory)
{
    const Result *const first = record_fastest(record);
    if (record_is_custom(record))
        return "-";
    if (!first) {
        const size_t ours = record->result_count - record_program_count(record);
        return ours == 1   ? copy_printf(memory, "only %s ran", record->results[0].solver)
               : ours == 0 ? "no solver ran"
                           : "-";
    }
    const Result *const second = quickest(record, first);
    const double least = 1e-7; /* about the clock's step */
    const double ratio = (result_seconds(second) + least) / (result_seconds(first) + least);
    if (ratio < 1)
        return copy_printf(memory, "only %s finished", first->solver);
    return copy_printf(memory, "%s, %s%.*fx %s%s", first->solver,
                       result_finished(second) ? "" : ">", ratio < 9.95, ratio, second->solver,
                       record_caveat(record) == CAVEAT_ONE_APPROACH ? " (one approach)" : "");
}

static void add_result(const Result *result, Table *table)
{
    const double seconds = result_seconds(result);
    const char *const over = result->status == STATUS_LIMIT ? ">" : "";
    if (result->repeats > 1 && seconds > 0)
        table_figure(table, result->solver, "%s +-%.0f%%", show_seconds(seconds).text,
                     50 * (result->most_seconds - result->least_seconds) / seconds);
    else
        table_figure(table, result->solver, "%s%s", over, show_seconds(seconds).text);
    if (!result_is_ours(result))
        table_figure(table, "judged", "%s", result->judgement ? result->judgement : "-");
    else if (result->status == STATUS_CRASH)
        table_figure(table, "nodes", "crash");
    else
        table_figure(table, "nodes", "%s%" PRIu64, over, result->nodes);
    table_figure(table, result->build_nodes ? "build nodes" : NULL, "%" PRIu64,
                 result->build_nodes);
}

static void add_case(const Record *record, const Names *solvers, Table *table)
{
    const char *const answer = record_answer(record) ? record_answer(record) : "-";
    /* A count is worth its width, but a whole solution is not. */
    const bool is_solution =
        strlen(answer) > LONGEST_VALUE &&
        !(record->goal && strcmp(record->goal, question_names[QUESTION_COUNT]) == 0);
    table_text(table, "verdict", "%s",
               record->verdict == VERDICT_FAIL ? "FAIL" : verdict_names[record->verdict]);
    table_colour_last(table, verdict_colour(record->verdict));
    table_text(table, "case", "%s", record->name);
    table_figure(table, record->size ? "size" : NULL, record->size ? "%" PRIu64 : "-",
                 record->size);
    table_text(table, record_is_custom(record) ? NULL : "answer", is_solution ? "%.9s..." : "%s",
               answer);
    for (uint32_t i = 0; i < solvers->count; i++) {
        const Result *const result = record_result(record, names_at(solvers, i));
        if (result)
            add_result(result, table);
        else
            table_blanks(table, 3);
    }
    table_text(table, record_is_custom(record) ? NULL : "fastest", "%s",
               record_comparison(record, &table->memory));
    if (record->description)
        table_text(table, "description", "%s", record->description);
    else
        table_blanks(table, 1);
    table_end_row(table);
}

static bool fits_columns(const Record *record, const Names *solvers)
{
    size_t more = 0;
    for (size_t i = 0; i < results_shown(record); i++) {
        const char *const name = record->results[i].solver;
        more += names_find(solvers, name, strlen(name)) == NO_NAME;
    }
    return more == 0 || solvers->count == 0 || solvers->count + more <= USUAL_SOLVERS;
}

size_t tabulate_cases(const Records *records, size_t first, Table *table)
{
    const Record *const at = records->at;
    Names solvers = {0};
    size_t end = first;
    for (; end < records->count && strcmp(at[end].suite, at[first].suite) == 0 &&
           fits_columns(&at[end], &solvers);
         end++)
        for (size_t i = 0; i < results_shown(&at[end]); i++)
            intern(&solvers, &table->memory, span_of(at[end].results[i].solver));
    for (size_t i = first; i < end; i++)
        add_case(&at[i], &solvers, table);
    return end;
}

typedef struct SolverTotal {
    uint64_t ran, decided, nodes, build_nodes, wins;
    double seconds;
    bool ours;
} SolverTotal;

typedef struct ProblemTotal {
    uint64_t verdicts[VERDICT_KINDS];
    Names names;
    LIST_OF(SolverTotal) solvers;
} ProblemTotal;

static void add_to_total(ProblemTotal *total, const Record *record, Memory *memory)
{
    const Result *const fastest = record_fastest(record);
    total->verdicts[record->verdict]++;
    for (size_t i = 0; i < results_shown(record); i++) {
        const Result *const result = &record->results[i];
        const uint32_t number = intern(&total->names, memory, span_of(result->solver));
        if (number == total->solvers.count)
            APPEND(memory, total->solvers, (SolverTotal){.ours = result_is_ours(result)});
        SolverTotal *const solver = &total->solvers.at[number];
        solver->ran++;
        solver->decided += result_finished(result);
        solver->nodes += result->nodes;
        solver->build_nodes += result->build_nodes;
        solver->seconds += result_seconds(result);
        solver->wins += result == fastest;
    }
}

/* A program has no such figure, and a table of programs alone has no such column. */
static void add_figure_of_ours(const SolverTotal *solver, const char *heading, uint64_t figure,
                               Table *table)
{
    table_figure(table, solver->ours ? heading : NULL, solver->ours ? "%" PRIu64 : "-", figure);
}

static void add_total_rows(const char *problem, const ProblemTotal *total, Table *table)
{
    enum { PROBLEM_COLUMNS = 1 + VERDICT_KINDS, SOLVER_COLUMNS = 6 };
    table_text(table, "problem", "%s", problem);
    for (Verdict verdict = 0; verdict < VERDICT_KINDS; verdict++) {
        table_figure(table, verdict_names[verdict], "%" PRIu64, total->verdicts[verdict]);
        table_colour_last(table, total->verdicts[verdict] ? verdict_colour(verdict) : COLOUR_NONE);
    }
    if (total->solvers.count == 0) {
        table_blanks(table, SOLVER_COLUMNS);
        table_end_row(table);
    }
    for (uint32_t i = 0; i < total->solvers.count; i++) {
        const SolverTotal *const solver = &total->solvers.at[i];
        table_blanks(table, i == 0 ? 0 : PROBLEM_COLUMNS);
        table_text(table, "solver", "%s", names_at(&total->names, i));
        table_figure(table, "finished", "%" PRIu64 "/%" PRIu64, solver->decided, solver->ran);
        table_figure(table, "time", "%s", show_seconds(solver->seconds).text);
        add_figure_of_ours(solver, "nodes", solver->nodes, table);
        add_figure_of_ours(solver, "build nodes", solver->build_nodes, table);
        add_figure_of_ours(solver, "fastest in", solver->wins, table);
        table_end_row(table);
    }
}

void tabulate_summary(const Records *records, Table *table)
{
    Names problems = {0};
    LIST_OF(ProblemTotal) totals = {0};
    for (size_t i = 0; i < records->count; i++) {
        const uint32_t number = intern(&problems, &table->memory, span_of(records->at[i].problem));
        if (number >= totals.count)
            APPEND(&table->memory, totals, (ProblemTotal){0});
        add_to_total(&totals.at[number], &records->at[i], &table->memory);
    }
    for (uint32_t i = 0; i < totals.count; i++)
        add_total_rows(names_at(&problems, i), &totals.at[i], table);
}

void tabulate_changes(const Changes *changes, Table *table)
{
    for (size_t i = 0; i < changes->count; i++) {
        const Change *const change = &changes->at[i];
        table_text(table, "", "%s", change_kind(change));
        table_colour_last(table, change->worse ? COLOUR_BAD : COLOUR_NONE);
        table_text(table, "suite", "%s", change->record->suite);
        table_text(table, "case", "%s", change->record->name);
        table_text(table, "change", "%s", change->text);
        table_end_row(table);
    }
}
