/* What `solve` prints: answers and lists as text or records, and notes on standard error. */
#include "runner/cli/solving.h"

#include <inttypes.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/record/json.h"

/* A judge's form of output is for one answer or a count. A list is written as single answers are.
 */
static Query current_query(const Solving *solving)
{
    Query query = solving->solved.query;
    query.question = query.question == QUESTION_COUNT ? QUESTION_COUNT : QUESTION_SOLVE;
    return query;
}

/* ---- Text ---- */

/* Item names may hold anything, and so are escaped. */
static void print_solution(Solving *solving, const Witness *witness)
{
    buffer_truncate(&solving->text, 0);
    query_write_output(current_query(solving), witness, solving->input.reader.instances - 1,
                       &solving->text);
    if (witness && solving->options->witness && !solving->problem->answer.read_witness)
        solving->problem->answer.write_witness(solving->instance, witness, &solving->text);
    escape_lines(console_out(), buffer_span(&solving->text));
}

static void print_altogether(Solving *solving)
{
    Buffer count = {0};
    Buffer line = {0};
    solved_write_answer(&solving->solved, &count);
    query_write_count(current_query(solving), buffer_span(&count).start, &line);
    print_aside(&line);
    buffer_free(&count);
}

/* A shard's empty list is left empty, so that the shards' outputs together are the whole list. */
static void print_text(Solving *solving, const Search *search, const Witness *first)
{
    const Options *const options = solving->options;
    const Status status = search_status(search);
    Buffer *const out = console_out();
    if (status == STATUS_LIMIT && options->count) {
        buffer_add_text(out, "undecided\n");
    } else if (status == STATUS_LIMIT) {
        problem_write_remark(solving->problem, solving->instance, "undecided", out);
    } else if (options->count) {
        if (query_output_form(current_query(solving)) == OUTPUT_ALTOGETHER)
            print_altogether(solving);
        solved_write_answer(&solving->solved, out);
        buffer_add_char(out, '\n');
    } else if (status == STATUS_NONE ? options->settings.terms.division.count <= 1
                                     : !options->all && !options->settings.cheapest) {
        print_solution(solving, first);
        const char *const reason = reason_for_none(solving);
        escape_lines(out, span_of(reason ? reason : ""));
    }
}

static void print_picture(Solving *solving, const Search *search, const Witness *first)
{
    if (search_status(search) != STATUS_SOLVED)
        sheet_add(solving, NULL,
                  search_status(search) == STATUS_NONE ? "no solution" : "undecided");
    else if (solving->question == QUESTION_FIRST)
        sheet_add(solving, first, NULL);
}

/* ---- JSON lines ---- */

/* Valid until the next is written. */
static Span witness_text(Solving *solving, const Witness *witness)
{
    buffer_truncate(&solving->text, 0);
    solving->problem->answer.write_witness(solving->instance, witness, &solving->text);
    return buffer_span(&solving->text);
}

/* NULL unless the problem's solutions are options. */
static const char *options_text(const Solving *solving, const Witness *witness, Buffer *text)
{
    if (!solving->problem->answer.write_options)
        return NULL;
    solving->problem->answer.write_options(solving->instance, witness, text);
    return buffer_span(text).start;
}

static void print_solution_line(Solving *solving, const Witness *witness)
{
    Buffer *const out = console_out();
    json_open_line(out, "solution");
    json_add_number(out, "number", solving->input.reader.instances);
    json_add_text(out, "witness", witness_text(solving, witness).start);
    buffer_truncate(&solving->text, 0);
    json_add_literal(out, "options", options_text(solving, witness, &solving->text));
    if (solving_minimises(solving) || solving->options->settings.cheapest)
        json_add_number(out, "cost", witness->value);
    json_close_line(out);
}

void print_record(Solving *solving, Record record)
{
    Memory *const memory = &solving->memory;
    const Reader *const reader = &solving->input.reader;
    record.suite = solving->input.file.name;
    record.line = reader->start.line;
    record.name = copy_printf(memory, "%s#%" PRIu64, solving->problem->name, reader->instances);
    record.problem = solving->problem->name;
    record.goal = question_names[solving_counts(solving)];
    record.input_hash = hash_text(memory, hash_instance(solving->problem, solving->instance));
    record.number = reader->instances;
    record.verdict = record.results->answer ? VERDICT_PASS : VERDICT_UNDECIDED;
    record.results->solver = solving->solver_label;
    record.result_count = 1;
    record_write(&record, console_out());
}

static void print_result(Solving *solving, const Search *search, const Witness *first)
{
    Result result = result_of_search(search);
    Record record = {.results = &result};
    if (solving->options->settings.terms.division.count > 0)
        record.split = hash_text(&solving->memory, solving->solved.split);
    Buffer text = {0};
    if (result_finished(&result)) {
        solved_write_answer(&solving->solved, &text);
        result.answer = copy_and_free(&solving->memory, &text);
    } else if (solving_counts(solving)) {
        answer_write_count(search, &text);
        result.at_least = copy_and_free(&solving->memory, &text);
        result.part_done = search->part_done;
    } else if (first && solving_minimises(solving)) {
        result.best = copy_printf(&solving->memory, "%" PRIu64, first->value);
    }
    if (first && !solving_counts(solving) && (!result.answer || solving->options->witness)) {
        record.witness = witness_text(solving, first).start;
        record.options = options_text(solving, first, &text);
    }
    record.weighting = reason_for_none(solving);
    print_record(solving, record);
    buffer_free(&text);
}

/* ---- Notes ---- */

void print_stats(const Solving *solving, const Search *search)
{
    const Counters *const counters = &search->counters;
    const Solver *const solver = solving->variant.solver;
    Buffer text = {0};
    buffer_printf(&text,
                  "instance=%" PRIu64 " solver=%s status=%s nodes=%" PRIu64 " guesses=%" PRIu64
                  " build_seconds=%.6f search_seconds=%.6f",
                  solving->input.reader.instances, solving->solver_label,
                  status_names[search_status(search)], counters->nodes, counters->guesses,
                  counters->build_seconds, counters->search_seconds);
    if (counters->items > 0)
        buffer_printf(&text, " items=%" PRIu64 " options=%" PRIu64, counters->items,
                      counters->options);
    buffer_printf(&text, " build_nodes=%" PRIu64 "\n  fired:", counters->build_nodes);
    for (uint32_t i = 0; i < solver->rule_count; i++)
        if (rule_on(search, i))
            buffer_printf(&text, " %s=%" PRIu64, solver->rules[i].name, counters->fired[i]);
    buffer_add_char(&text, '\n');
    print_aside(&text);
}

void note_on_instance(const Solving *solving, const char *words)
{
    Error note;
    error_set(&note, solving->input.reader.start, "%s", words);
    show_error(solving->input.file.name, &note);
}

static void explain_limit(Solving *solving, const Search *search)
{
    const bool has_best = !solving_counts(solving) && search->kept_count > 0;
    Buffer words = {0};
    buffer_printf(&words, "stopped by the %s%s after %" PRIu64 " node%s",
                  result_of_search(search).limit, interrupted() ? "" : " limit",
                  search->counters.nodes, search->counters.nodes == 1 ? "" : "s");
    if (solving_counts(solving)) {
        buffer_add_text(&words, ", with at least ");
        answer_write_count(search, &words);
        buffer_add_text(&words, " solutions (a lower bound)");
        if (search->part_done > 0)
            buffer_printf(&words, " and about %.3g%% of the search done", 100 * search->part_done);
    } else if (has_best && solving_minimises(solving)) {
        buffer_printf(&words,
                      "; the best so far is %" PRIu64 ", by this solution:", search->kept[0].value);
    } else if (has_best) {
        buffer_add_text(&words, ", having found this solution:");
    }
    note_on_instance(solving, buffer_span(&words).start);
    buffer_truncate(&words, 0);
    if (has_best)
        escape_lines(&words, witness_text(solving, &search->kept[0]));
    print_aside(&words);
}

static void explain_cheapest(Solving *solving)
{
    const Cheapest *const list = &solving->solved.cheapest;
    note_on_instance(
        solving, copy_printf(&solving->memory,
                             "the least cost is %" PRIu64 "; the %zu listed%s cost up to %" PRIu64,
                             list->solutions[0].value, list->count,
                             list->count < list->wanted ? ", which are all there are," : "",
                             list->solutions[list->count - 1].value));
}

/* Where the output is a solution itself, it does not show the value that was minimised. */
static void explain_solution(Solving *solving, const Witness *best)
{
    if (best->length == 0)
        note_on_instance(solving, "the solution is to choose nothing");
    if (solving->problem->answer.read_witness && solving_minimises(solving) && !solving->as_json)
        note_on_instance(solving,
                         copy_printf(&solving->memory, "the least cost is %" PRIu64, best->value));
}

/* Says what standard output cannot: why it is "undecided", "no solution" or empty, what had been
 * found by then, or what a solution costs. */
static void explain(Solving *solving, const Search *search)
{
    const Status status = search_status(search);
    Error why;
    if (status == STATUS_LIMIT)
        explain_limit(solving, search);
    else if (solving->solved.cheapest.count > 0 && !solving->as_json)
        explain_cheapest(solving);
    else if (search->request.goal == GOAL_BEST && search->kept_count > 0)
        explain_solution(solving, &search->kept[0]);
    else if (status == STATUS_NONE && solving->problem->answer.explain_none &&
             solving->problem->answer.explain_none(solving->instance, &why))
        note_on_instance(solving, why.message);
}

/* ---- The hook, and the end ---- */

bool print_listed(void *context, const Witness *witness)
{
    Solving *const solving = context;
    if (solving->as_json) {
        print_solution_line(solving, witness);
    } else if (solving->as_svg) {
        sheet_add(solving, witness, NULL);
    } else {
        print_solution(solving, witness);
        if (solving->problem->input.one_per_text)
            buffer_add_char(console_out(), '\n');
    }
    console_flush_if_full();
    return true;
}

void print_outcome(Solving *solving)
{
    const SolveResult *const solved = &solving->solved;
    (solving->as_json  ? print_result
     : solving->as_svg ? print_picture
                       : print_text)(solving, &solved->search, solved_witness(solved));
    explain(solving, &solved->search);
}
