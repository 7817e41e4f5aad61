/* What `solve` writes on standard output: answers and lists as text, or records. */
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
        solved_write_answer(&solving->solved, out);
        buffer_add_char(out, '\n');
        if (query_output_form(current_query(solving)) == OUTPUT_ALTOGETHER)
            print_altogether(solving);
    } else if (status == STATUS_NONE ? options->settings.terms.division.count <= 1
                                     : !options->all && !options->settings.cheapest) {
        print_solution(solving, first);
    }
}

/* ---- JSON lines ---- */

static bool has_value(const Solving *solving)
{
    return solving->problem->answer.kind(solving->instance) == ANSWER_LEAST;
}

static void print_solution_line(Solving *solving, const Witness *witness)
{
    buffer_truncate(&solving->text, 0);
    solving->problem->answer.write_witness(solving->instance, witness, &solving->text);
    Buffer *const out = console_out();
    json_open_line(out, "solution");
    json_add_number(out, "number", solving->input.reader.instances);
    json_add_text(out, "witness", buffer_span(&solving->text).start);
    if (has_value(solving) || solving->options->settings.cheapest)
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
    } else if (first && has_value(solving)) {
        result.best = copy_printf(&solving->memory, "%" PRIu64, first->value);
    }
    if (first && !solving_counts(solving) && (!result.answer || solving->options->witness)) {
        solving->problem->answer.write_witness(solving->instance, first, &text);
        record.witness = copy_and_free(&solving->memory, &text);
    }
    print_record(solving, record);
}

/* ---- Either ---- */

bool print_listed(void *context, const Witness *witness)
{
    Solving *const solving = context;
    if (solving->as_json) {
        print_solution_line(solving, witness);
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
    (solving->as_json ? print_result : print_text)(solving, &solved->search,
                                                   solved_witness(solved));
}
