/* The account of a case that did not pass, which every format for people shares. */
#include "runner/report/writer.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"
#include "runner/report/report.h"

enum { MOST_LINES = 70, LONGEST_REPEATED = 40, MOST_OUTPUTS_SHOWN = 3 };

void write_labelled_block(const char *indent, const char *label, const char *text, Buffer *out)
{
    if (!text)
        return;
    Span rest = span_of(text);
    while (rest.length > 0 && is_space(rest.start[rest.length - 1]))
        rest.length--;
    buffer_printf(out, "%s%s:%s\n", indent, label, rest.length == 0 ? " (nothing)" : "");
    for (int lines = 0; rest.length > 0; lines++) {
        Span line = lines < MOST_LINES ? rest : span_of("...");
        if (lines == MOST_LINES || !span_cut(&rest, '\n', &line))
            rest.length = 0;
        buffer_printf(out, "%s%s", indent, line.length > 0 ? "    " : "");
        escape_lines(out, line);
        buffer_add_char(out, '\n');
    }
}

static void write_labelled_line(const char *indent, const char *label, const char *text,
                                Buffer *out)
{
    if (!text || strchr(text, '\n')) {
        write_labelled_block(indent, label, text, out);
        return;
    }
    buffer_printf(out, "%s%s", indent, label);
    escape_between(out, ": ", text, "\n");
}

static void describe_result(const Result *result, const Result *first, const char *indent,
                            Buffer *out)
{
    const char *answer = result->answer;
    if (!answer)
        answer = result_is_ours(result) ? status_names[result->status] : "no answer";
    else if (result != first && first->answer && strlen(answer) > LONGEST_REPEATED &&
             strcmp(answer, first->answer) == 0)
        answer = "the same";
    escape_between(out, indent, result->solver, ": ");
    escape_between(out, "", answer, " (");
    escape_between(out, "", result->judgement ? result->judgement : result->limit, ", ");
    escape_between(out, "at least ", result->at_least, ", ");
    escape_between(out, "best so far ", result->best, ", ");
    buffer_add_text(out, show_seconds(result_seconds(result)).text);
    if (result->nodes > 0)
        buffer_printf(out, ", %" PRIu64 " nodes", result->nodes);
    if (result->build_nodes > 0)
        buffer_printf(out, ", %" PRIu64 " build nodes", result->build_nodes);
    buffer_add_text(out, ")\n");
}

static void describe_output(const Result *program, const char *indent, Buffer *out)
{
    write_labelled_block(indent, "the program's output", program->output, out);
    write_labelled_block(indent,
                         result_did_not_compile(program) ? "the compiler says"
                                                         : "the end of its standard error",
                         program->errors, out);
}

/* Of several, only those that ran and were not accepted. The table of programs has the rest. */
static void describe_programs(const Record *record, const char *indent, Buffer *out)
{
    Memory memory = {0};
    const char *const deeper = copy_printf(&memory, "%s    ", indent);
    size_t shown = 0;
    for (size_t i = 0; i < record->result_count; i++) {
        const Result *const program = &record->results[i];
        if (result_is_ours(program) || result_accepted(program) || result_did_not_compile(program))
            continue;
        describe_result(program, record->results, indent, out);
        write_labelled_line(deeper, "reason", program->detail, out);
        if (shown++ < MOST_OUTPUTS_SHOWN)
            describe_output(program, deeper, out);
    }
    memory_release(&memory);
}

void record_introduce(const Record *record, const char *indent, Buffer *out)
{
    write_labelled_line(indent, "description", record->description, out);
    if (record->size > 0)
        buffer_printf(out, "%ssize: %" PRIu64 "\n", indent, record->size);
}

void record_describe(const Record *record, const char *indent, Buffer *out)
{
    record_introduce(record, indent, out);
    write_labelled_line(indent, "reason", record->reason, out);
    write_labelled_block(indent, "input", record->input, out);
    write_labelled_line(indent, "expected", record->expected, out);
    const size_t programs = record_program_count(record);
    for (size_t i = 0; i < record->result_count; i++)
        if (programs == 1 || result_is_ours(&record->results[i]))
            describe_result(&record->results[i], record->results, indent, out);
    write_labelled_block(indent, "our witness", record->witness, out);
    if (programs == 1)
        describe_output(&record->results[record->result_count - 1], indent, out);
    else
        describe_programs(record, indent, out);
    write_labelled_line(indent, "rerun", record->rerun, out);
}
