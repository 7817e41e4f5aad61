#include "runner/report/tables.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"

enum { USUAL_SOLVERS = 4, LONGEST_VALUE = 20 };

Colour verdict_colour(Verdict verdict)
{
    static const Colour colours[VERDICT_KINDS] = {COLOUR_GOOD, COLOUR_BAD, COLOUR_DOUBTFUL,
                                                  COLOUR_DOUBTFUL};
    return colours[verdict];
}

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
    if (!result) {
        table_blanks(table, 2);
        return;
    }
    const double seconds = result_seconds(result);
    if (result->repeats > 1 && seconds > 0)
        table_cell(table, "%s +-%.0f%%", show_seconds(seconds).text,
                   50 * (result->most_seconds - result->least_seconds) / seconds);
    else
        table_cell(table, "%s%s", result->status == STATUS_LIMIT ? ">" : "",
                   show_seconds(seconds).text);
    if (!result_is_ours(result))
        table_cell(table, "%s", result->judgement ? result->judgement : "-");
    else if (result->status == STATUS_CRASH)
        table_cell(table, "crash");
    else
        table_cell(table, "%s%" PRIu64, result->status == STATUS_LIMIT ? ">" : "", result->nodes);
}

/* The columns that a table has only where one of its cases needs them. */
typedef struct Extras {
    bool size, description;
    bool *builds; /* for each solver */
} Extras;

static void add_case(const Record *record, const Names *solvers, Extras extras, Table *table)
{
    const char *const answer = record_answer(record) ? record_answer(record) : "-";
    /* A count is worth its width, but a whole solution is not. */
    const bool is_solution =
        strlen(answer) > LONGEST_VALUE &&
        !(record->goal && strcmp(record->goal, question_names[QUESTION_COUNT]) == 0);
    table_cell(table, "%s",
               record->verdict == VERDICT_FAIL ? "FAIL" : verdict_names[record->verdict]);
    table_colour_last(table, verdict_colour(record->verdict));
    table_cell(table, "%s", record->name);
    if (extras.size)
        table_cell(table, record->size > 0 ? "%" PRIu64 : "-", record->size);
    table_cell(table, is_solution ? "%.9s..." : "%s", answer);
    for (uint32_t i = 0; i < solvers->count; i++) {
        const Result *const result = record_result(record, names_at(solvers, i));
        add_result(result, table);
        if (extras.builds[i] && result)
            table_cell(table, "%" PRIu64, result->build_nodes);
        else if (extras.builds[i])
            table_blanks(table, 1);
    }
    table_cell(table, "%s", record_comparison(record, &table->memory));
    if (extras.description)
        table_cell(table, "%s", record->description ? record->description : "");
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

size_t tabulate_cases(const Record *records, size_t count, Table *table)
{
    Names solvers = {0};
    size_t rows = 0;
    for (; rows < count && fits_columns(&records[rows], &solvers); rows++)
        for (size_t i = 0; i < results_shown(&records[rows]); i++)
            intern(&solvers, &table->memory, span_of(records[rows].results[i].solver));
    Extras extras = {.builds = NEW(&table->memory, bool, solvers.count)};
    for (size_t row = 0; row < rows; row++) {
        extras.size |= records[row].size > 0;
        extras.description |= records[row].description != NULL;
    }
    table_heading(table, ALIGN_LEFT, "verdict");
    table_heading(table, ALIGN_LEFT, "case");
    if (extras.size)
        table_heading(table, ALIGN_RIGHT, "size");
    table_heading(table, ALIGN_LEFT, "answer");
    for (uint32_t i = 0; i < solvers.count; i++) {
        const char *const name = names_at(&solvers, i);
        bool ours = true;
        for (size_t row = 0; row < rows; row++) {
            const Result *const result = record_result(&records[row], name);
            extras.builds[i] |= result && result->build_nodes > 0;
            ours &= !result || result_is_ours(result);
        }
        table_heading(table, ALIGN_RIGHT, "%s", name);
        table_heading(table, ALIGN_RIGHT, ours ? "nodes" : "judged");
        if (extras.builds[i])
            table_heading(table, ALIGN_RIGHT, "build nodes");
    }
    table_heading(table, ALIGN_LEFT, "fastest");
    if (extras.description)
        table_heading(table, ALIGN_LEFT, "description");
    for (size_t i = 0; i < rows; i++)
        add_case(&records[i], &solvers, extras, table);
    return rows;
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

static void add_verdict_counts(const char *problem, const ProblemTotal *total, Table *table)
{
    table_cell(table, "%s", problem);
    for (Verdict verdict = 0; verdict < VERDICT_KINDS; verdict++) {
        table_cell(table, "%" PRIu64, total->verdicts[verdict]);
        table_colour_last(table, total->verdicts[verdict] ? verdict_colour(verdict) : COLOUR_NONE);
    }
}

static void add_total_rows(const char *problem, const ProblemTotal *total, Table *table)
{
    add_verdict_counts(problem, total, table);
    if (total->solvers.count == 0)
        table_blanks(table, table->columns - 1 - VERDICT_KINDS);
    for (uint32_t i = 0; i < total->solvers.count; i++) {
        const SolverTotal *const solver = &total->solvers.at[i];
        const char *const name = names_at(&total->names, i);
        table_blanks(table, i == 0 ? 0 : 1 + VERDICT_KINDS);
        table_cell(table, "%s", name);
        table_cell(table, "%" PRIu64 "/%" PRIu64, solver->decided, solver->ran);
        table_cell(table, "%s", show_seconds(solver->seconds).text);
        table_cell(table, solver->ours ? "%" PRIu64 : "-", solver->nodes);
        table_cell(table, solver->ours ? "%" PRIu64 : "-", solver->build_nodes);
        table_cell(table, solver->ours ? "%" PRIu64 : "-", solver->wins);
    }
}

void tabulate_summary(const Record *records, size_t count, Table *table)
{
    static const char *const headings[] = {"problem", "pass",        "fail",      "undecided",
                                           "skip",    "solver",      "finished",  "time",
                                           "nodes",   "build nodes", "fastest in"};
    Names problems = {0};
    LIST_OF(ProblemTotal) totals = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = intern(&problems, &table->memory, span_of(records[i].problem));
        if (number >= totals.count)
            APPEND(&table->memory, totals, (ProblemTotal){0});
        add_to_total(&totals.at[number], &records[i], &table->memory);
    }
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_heading(table, i == 0 || i == 1 + VERDICT_KINDS ? ALIGN_LEFT : ALIGN_RIGHT, "%s",
                      headings[i]);
    for (uint32_t i = 0; i < totals.count; i++)
        add_total_rows(names_at(&problems, i), &totals.at[i], table);
}

void tabulate_changes(const Changes *changes, Table *table)
{
    static const char *const headings[] = {"", "suite", "case", "change"};
    for (size_t i = 0; changes->count > 0 && i < COUNT_OF(headings); i++)
        table_heading(table, ALIGN_LEFT, "%s", headings[i]);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *const change = &changes->at[i];
        table_cell(table, "%s", change_kind(change));
        table_colour_last(table, change->worse ? COLOUR_BAD : COLOUR_NONE);
        table_cell(table, "%s", change->record->suite);
        table_cell(table, "%s", change->record->name);
        table_cell(table, "%s", change->text);
    }
}
