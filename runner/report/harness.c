/* The formats for test harnesses, TAP and JUnit. Those heed only tests, so what concerns the whole
 * run is a few more tests after the cases. */
#include "runner/report/writer.h"

#include <string.h>

#include "runner/base/escape.h"
#include "runner/report/report.h"

#define RUN_SUITE "crosscover"

typedef struct Test {
    const char *suite; /* NULL for the run's own */
    const char *name;
    Verdict verdict;
    const char *reason;  /* unless it passed */
    const char *account; /* lines of plain text */
    bool is_error;       /* a failure to reach a verdict */
    double seconds;
} Test;

typedef LIST_OF(Test) Tests;

static const char *text_from(ReportWriter *writer, const Summary *summary)
{
    Buffer text = {0};
    writer(summary, &text);
    return copy_and_free(summary->memory, &text);
}

static Test test_of(const Record *record, Memory *memory)
{
    Test test = {record->suite, record->name, record->verdict,
                 .reason = record->reason ? record->reason : verdict_names[record->verdict]};
    Buffer account = {0};
    (record->verdict == VERDICT_PASS ? record_introduce : record_describe)(record, "", &account);
    if (record_caveat(record) != CAVEAT_NONE)
        buffer_add_text(&account, caveat_names[record_caveat(record)]);
    test.account = copy_and_free(memory, &account);
    for (size_t i = 0; i < record->result_count; i++)
        test.seconds += result_seconds(&record->results[i]);
    return test;
}

/* A harness takes a skipped test for a success, so an undecided run needs one that fails. */
static Tests list_tests(const Summary *summary)
{
    const Report *const report = summary->report;
    Memory *const memory = summary->memory;
    Tests tests = {0};
    for (size_t i = 0; i < report->records.count; i++)
        APPEND(memory, tests, test_of(&report->records.at[i], memory));
    if (summary->baseline)
        APPEND(memory, tests,
               ((Test){NULL, "no worse than the baseline",
                       summary->regressions > 0 ? VERDICT_FAIL : VERDICT_PASS, summary->baseline,
                       .account = text_from(write_plain_changes, summary)}));
    if (report->unfinished || summary->verdict == VERDICT_UNDECIDED)
        APPEND(memory, tests,
               ((Test){NULL, report->unfinished ? "the run finished" : "the run reached a verdict",
                       VERDICT_FAIL,
                       report->unfinished ? "the run did not finish" : "the run is undecided",
                       summary->outcome, .is_error = true}));
    return tests;
}

/* ---- TAP version 13, the latest that `prove` reads ---- */

/* Or a name with "# TODO" in it would turn a failure into a pass. */
static const char *escape_directive(char character)
{
    return character == '#' ? "\\#" : character == '\\' ? "\\\\" : NULL;
}

/* Details go in comments, where no text can upset the parser. */
static void write_comments(const char *text, Buffer *out)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        buffer_printf(out, "# %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void write_tap_test(const Test *test, size_t number, Buffer *out)
{
    buffer_printf(out, "%sok %zu - ", test->verdict == VERDICT_FAIL ? "not " : "", number);
    if (test->suite) {
        escape_with(out, span_of(test->suite), escape_directive);
        buffer_add_text(out, ": ");
    }
    escape_with(out, span_of(test->name), escape_directive);
    if (test->verdict == VERDICT_SKIP || test->verdict == VERDICT_UNDECIDED)
        escape_between(out, " # SKIP ", test->verdict == VERDICT_SKIP ? test->reason : "undecided",
                       "");
    buffer_add_char(out, '\n');
    write_comments(test->account, out);
}

void write_tap_report(const Summary *summary, Buffer *out)
{
    const bool bails_out = summary->report->unfinished; /* in place of the last test */
    const Tests tests = list_tests(summary);
    buffer_printf(out, "TAP version 13\n1..%zu\n", tests.count - bails_out);
    for (size_t i = 0; i + bails_out < tests.count; i++)
        write_tap_test(&tests.at[i], i + 1, out);
    write_comments(text_from(write_plain_programs, summary), out);
    for (size_t i = 0; i < summary->remarks.count; i++)
        write_comments(summary->remarks.at[i], out);
    buffer_add_text(out, bails_out ? "Bail out! The run did not finish.\n" : "");
}

/* ---- JUnit's XML, with a suite for each file and one for the run ---- */

static void write_attribute(const char *name, const char *value, Buffer *out)
{
    buffer_printf(out, " %s=\"", name);
    escape_markup(out, value);
    buffer_add_char(out, '"');
}

static void open_suite(const char *tag, const char *name, Tests tests, size_t first, size_t end,
                       Buffer *out)
{
    size_t verdicts[VERDICT_KINDS] = {0};
    size_t errors = 0;
    double seconds = 0;
    for (size_t i = first; i < end; i++) {
        verdicts[tests.at[i].verdict]++;
        errors += tests.at[i].is_error;
        seconds += tests.at[i].seconds;
    }
    buffer_add_text(out, tag);
    write_attribute("name", name, out);
    buffer_printf(out,
                  " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.6f\">\n",
                  end - first, verdicts[VERDICT_FAIL] - errors, errors,
                  verdicts[VERDICT_UNDECIDED] + verdicts[VERDICT_SKIP], seconds);
}

/* Jenkins reads a class name as Java's, with the package before its last dot. So the folder becomes
 * the package, and other dots give way. */
static void write_class_name(const char *suite, Buffer *out)
{
    const char *const last_slash = strrchr(suite, '/');
    Buffer name = {0};
    for (const char *at = suite; *at; at++)
        buffer_add(&name, at == last_slash ? "." : *at == '.' ? "_" : at, 1);
    write_attribute("classname", buffer_span(&name).start, out);
    buffer_free(&name);
}

static void write_test_case(const Test *test, const char *suite, Buffer *out)
{
    static const char *const tags[VERDICT_KINDS] = {"system-out", "failure", "skipped", "skipped"};
    const char *const tag = test->is_error ? "error" : tags[test->verdict];
    buffer_add_text(out, "    <testcase");
    write_class_name(suite, out);
    write_attribute("name", test->name, out);
    buffer_printf(out, " time=\"%.6f\"", test->seconds);
    if (test->verdict == VERDICT_PASS && !*test->account) {
        buffer_add_text(out, "/>\n");
        return;
    }
    buffer_printf(out, ">\n      <%s", tag);
    if (test->verdict != VERDICT_PASS)
        write_attribute("message", test->reason, out);
    buffer_add_char(out, '>');
    escape_markup(out, test->account);
    buffer_printf(out, "</%s>\n    </testcase>\n", tag);
}

static void write_suite(const char *name, Tests tests, size_t first, size_t end, const char *output,
                        Buffer *out)
{
    open_suite("  <testsuite", name, tests, first, end, out);
    for (size_t i = first; i < end; i++)
        write_test_case(&tests.at[i], name, out);
    if (*output) {
        buffer_add_text(out, "    <system-out>");
        escape_markup(out, output);
        buffer_add_text(out, "</system-out>\n");
    }
    buffer_add_text(out, "  </testsuite>\n");
}

void write_junit_report(const Summary *summary, Buffer *out)
{
    const Tests tests = list_tests(summary);
    const size_t cases = summary->report->records.count;
    const char *const programs = text_from(write_plain_programs, summary);
    buffer_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite("<testsuites", RUN_SUITE, tests, 0, tests.count, out);
    for (size_t first = 0, end = 0; first < cases; first = end) {
        while (end < cases && strcmp(tests.at[end].suite, tests.at[first].suite) == 0)
            end++;
        write_suite(tests.at[first].suite, tests, first, end, "", out);
    }
    if (tests.count > cases || *programs)
        write_suite(RUN_SUITE, tests, cases, tests.count, programs, out);
    buffer_add_text(out, "</testsuites>\n");
}
