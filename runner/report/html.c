/* Pages that open offline. Each is a file of web/ with JSON lines in it, which its scripts draw. */
#include "runner/report/writer.h"

#include <string.h>

#include "runner/base/escape.h"
#include "runner/report/study.h"

/* Made by web/embed.mk. */
extern const unsigned char web_run_page[], web_study_page[];

#define DATA_TAG "<script id=\"data\" type=\"application/jsonl\">"

/* Only a '<' can end a script element, and in JSON it stands only within a string. */
static const char *replace_in_script(char character)
{
    return character == '<' ? "\\u003c" : character == '\n' ? "\n" : NULL;
}

static void write_page(const unsigned char *source, Span json_lines, Buffer *out)
{
    const char *const page = (const char *)source;
    const char *const rest = strstr(page, DATA_TAG) + strlen(DATA_TAG);
    buffer_add(out, page, (size_t)(rest - page));
    buffer_add_char(out, '\n');
    escape_with(out, json_lines, replace_in_script);
    buffer_add_text(out, rest);
}

static void write_case_line(Record record, Memory *memory, Buffer *out)
{
    const Result *const fastest = record_fastest(&record);
    record.caveat = caveat_names[record_caveat(&record)]; /* older files lack it */
    record_open_line(&record, out);
    json_add_text(out, "fastest", fastest ? fastest->solver : NULL);
    json_add_text(out, "comparison", record_comparison(&record, memory));
    json_close_line(out);
}

static void write_outcome_line(const Summary *summary, Buffer *out)
{
    Table table = {0};
    json_open_line(out, "outcome");
    json_add_text(out, "verdict", verdict_names[summary->verdict]);
    json_add_text(out, "text", summary->outcome);
    json_add_bool(out, "unfinished", summary->report->unfinished);
    json_add_text(out, "baseline", summary->baseline);
    json_add_texts(out, "remarks", summary->remarks.at, summary->remarks.count);
    tabulate_summary(&summary->report->records, &table);
    table_write_json(&table, "summary", out);
    tabulate_programs(summary->programs, &table);
    table_write_json(&table, "programs", out);
    json_close_line(out);
}

/* The page gets the lines of `--format jsonl`, and the text report's own sentences and tables, so
 * that its script cannot come to other ones. */
void write_html_report(const Summary *summary, Buffer *out)
{
    const Report *const report = summary->report;
    Buffer lines = {0};
    header_write(&report->header, &lines);
    for (size_t i = 0; i < report->records.count; i++)
        write_case_line(report->records.at[i], summary->memory, &lines);
    write_change_lines(report, &lines);
    write_outcome_line(summary, &lines);
    write_page(web_run_page, buffer_span(&lines), out);
    buffer_free(&lines);
}

void html_write_study(Span json_lines, Buffer *out)
{
    write_page(web_study_page, json_lines, out);
}
