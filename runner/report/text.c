/* The reports for people. On a terminal the end is what stays in sight, so failures come last; in
 * Markdown they come first. */
#include "runner/report/writer.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"
#include "runner/report/report.h"

enum { MOST_PASSES_LISTED = 500, MOST_DESCRIBED = 20, MOST_UNDECIDED_DESCRIBED = 3 };
enum { MOST_JUDGEMENTS_LISTED = 5000, JUDGEMENTS_ACROSS = 4 };

typedef struct Page {
    const Summary *summary;
    bool markdown, coloured;
    Buffer *out;
} Page;

static void write_table(const Page *page, Table *table)
{
    if (page->markdown)
        table_write_markdown(table, page->out);
    else
        table_write_text(table, "  ", page->coloured, page->out);
}

/* The same with an empty line after it. */
static void write_paragraph(const Page *page, Table *table)
{
    write_table(page, table);
    buffer_add_char(page->out, '\n');
}

static void write_title(const Page *page, Colour colour, const char *title)
{
    if (page->markdown) {
        buffer_add_text(page->out, "### ");
        escape_markdown(page->out, title);
    } else {
        write_coloured(page->out, page->coloured ? colour : COLOUR_NONE, title);
    }
    buffer_add_text(page->out, page->markdown ? "\n\n" : "\n");
}

static void write_suites(const Page *page)
{
    const Records *const records = &page->summary->report->records;
    if (!page->summary->report->verbose &&
        page->summary->verdicts[VERDICT_PASS] > MOST_PASSES_LISTED) {
        buffer_printf(page->out, "With over %d passes, only --verbose lists every case.\n\n",
                      MOST_PASSES_LISTED);
        return;
    }
    for (size_t next = 0; next < records->count;) {
        Table table = {0};
        if (next == 0 || strcmp(records->at[next].suite, records->at[next - 1].suite) != 0)
            write_title(page, COLOUR_NONE, records->at[next].suite);
        next = tabulate_cases(records, next, &table);
        write_paragraph(page, &table);
    }
}

static bool has_nodes(const Records *records)
{
    for (size_t i = 0; i < records->count; i++)
        if (!record_is_custom(&records->at[i]))
            return true;
    return false;
}

static void write_summary(const Page *page)
{
    Table table = {0};
    write_title(page, COLOUR_NONE, "Summary");
    tabulate_summary(&page->summary->report->records, &table);
    write_paragraph(page, &table);
    buffer_add_text(page->out,
                    has_nodes(&page->summary->report->records)
                        ? "Times are CPU times. A node is different work in each solver.\n"
                          "Build nodes are the search that lists a matrix's options.\n"
                        : "Times are CPU times.\n");
    for (size_t i = 0; i < page->summary->remarks.count; i++)
        buffer_printf(page->out, "%s\n", page->summary->remarks.at[i]);
    buffer_add_char(page->out, '\n');
}

static void write_judgements(const Page *page)
{
    const Report *const report = page->summary->report;
    const size_t count = page->summary->programs.count * report->records.count;
    if (!report->verbose && count > MOST_JUDGEMENTS_LISTED) {
        buffer_printf(page->out, "With over %d judgements, only --verbose lists each.\n\n",
                      MOST_JUDGEMENTS_LISTED);
        return;
    }
    write_title(page, COLOUR_NONE, "Programs against cases");
    size_t next = 0;
    do {
        Table table = {0};
        next = tabulate_judgements(page->summary, next,
                                   page->markdown ? SIZE_MAX : JUDGEMENTS_ACROSS, &table);
        write_paragraph(page, &table);
    } while (next > 0);
}

static void write_compile_errors(const Page *page)
{
    const ProgramTotals programs = page->summary->programs;
    for (size_t i = 0; i < programs.count; i++) {
        const ProgramTotal *const total = &programs.at[i];
        if (!total->compile_errors)
            continue;
        write_title(page, COLOUR_BAD, copy_printf(page->summary->memory, "CE %s", total->name));
        write_labelled_block(page->markdown ? "    " : "  ", "the compiler says",
                             total->compile_errors, page->out);
        buffer_add_char(page->out, '\n');
    }
}

static void write_programs(const Page *page)
{
    if (page->summary->programs.count == 0)
        return;
    write_compile_errors(page);
    if (page->summary->programs.count > 1)
        write_judgements(page);
    Table table = {0};
    write_title(page, COLOUR_NONE, "Programs");
    tabulate_programs(page->summary->programs, &table);
    write_paragraph(page, &table);
}

void write_plain_programs(const Summary *summary, Buffer *out)
{
    write_programs(&(Page){summary, .out = out});
}

/* When a program's run fails as a whole, so does each of its cases, for the same reason. A source
 * that does not compile fails them all. */
static bool shares_failed_run(const Record *record, const Record *before)
{
    bool any_rejected = false;
    bool any_ran = false;
    for (size_t i = 0; i < record->result_count; i++) {
        const Result *const result = &record->results[i];
        if (result_rejected(result) && result_finished(result))
            return false;
        any_rejected |= result_rejected(result);
        any_ran |= result_rejected(result) && !result_did_not_compile(result);
    }
    return any_rejected && before && record->reason && before->reason &&
           strcmp(record->reason, before->reason) == 0 &&
           (!any_ran ||
            (record->input && before->input && strcmp(record->input, before->input) == 0));
}

/* In Markdown, an indent makes a block of code that nothing in it can close. */
static void write_cases_with(const Page *page, Verdict verdict, size_t most_described)
{
    static const char *const titles[VERDICT_KINDS] = {"PASS", "FAIL", "UNDECIDED", "SKIP"};
    const Records *const records = &page->summary->report->records;
    const Record *before = NULL;
    size_t seen = 0;
    size_t described = 0;
    for (const Record *record = records->at; record < records->at + records->count; record++) {
        if (record->verdict != verdict)
            continue;
        const bool in_full = page->summary->report->verbose ||
                             (!shares_failed_run(record, before) && described++ < most_described);
        before = record;
        seen++;
        const char *const reason = !in_full && record->reason ? record->reason : "";
        write_title(page, verdict_colour(verdict),
                    copy_printf(page->summary->memory, "%s %s:%" PRIu64 ": %s%s%s", titles[verdict],
                                record->suite, record->line, record->name, *reason ? ": " : "",
                                reason));
        if (in_full)
            record_describe(record, page->markdown ? "    " : "  ", page->out);
        if (in_full || seen == page->summary->verdicts[verdict])
            buffer_add_char(page->out, '\n');
    }
}

static void write_outcome(const Page *page)
{
    write_title(page, verdict_colour(page->summary->verdict), page->summary->outcome);
}

static void write_changes(const Page *page)
{
    Table table = {0};
    write_title(page, page->summary->regressions > 0 ? COLOUR_BAD : COLOUR_NONE,
                page->summary->baseline);
    tabulate_changes(&page->summary->report->changes, &table);
    write_table(page, &table);
}

void write_plain_changes(const Summary *summary, Buffer *out)
{
    write_changes(&(Page){summary, .out = out});
}

void write_text_report(const Summary *summary, Buffer *out)
{
    const Page page = {summary, .coloured = summary->report->coloured, .out = out};
    if (summary->report->records.count > 0) {
        write_suites(&page);
        write_summary(&page);
        write_cases_with(&page, VERDICT_SKIP, 0);
        write_cases_with(&page, VERDICT_UNDECIDED, MOST_UNDECIDED_DESCRIBED);
        write_cases_with(&page, VERDICT_FAIL, MOST_DESCRIBED);
        write_programs(&page);
    }
    write_outcome(&page);
    if (summary->baseline) {
        buffer_add_char(out, '\n');
        write_changes(&page);
    }
}

void write_markdown_report(const Summary *summary, Buffer *out)
{
    const Page page = {summary, .markdown = true, .out = out};
    write_outcome(&page);
    if (summary->baseline) {
        write_changes(&page);
        buffer_add_char(out, '\n');
    }
    if (summary->report->records.count > 0) {
        write_programs(&page);
        write_cases_with(&page, VERDICT_FAIL, MOST_DESCRIBED);
        write_cases_with(&page, VERDICT_UNDECIDED, MOST_UNDECIDED_DESCRIBED);
        write_cases_with(&page, VERDICT_SKIP, 0);
        write_summary(&page);
        write_suites(&page);
    }
}
