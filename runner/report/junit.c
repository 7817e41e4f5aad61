/* JUnit's XML: a test suite for each file, and a test case for each case. What concerns
 * the whole run is in one more suite, since CI servers heed only test cases. */
#include "runner/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/escape.h"

#define RUN_SUITE "crosscover"

static void write_attribute(const char *name, const char *value, Buffer *out)
{
    buffer_printf(out, " %s=\"", name);
    escape_markup(out, value);
    buffer_add_char(out, '"');
}

static double total_seconds(const Record *records, size_t count)
{
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < records[i].result_count; k++)
            seconds += result_seconds(&records[i].results[k]);
    return seconds;
}

typedef struct Totals {
    uint64_t tests, failures, errors, skipped;
    double seconds;
} Totals;

static Totals add_records(Totals totals, const Record *records, size_t count)
{
    uint64_t verdicts[VERDICT_KINDS];
    records_tally(records, count, verdicts);
    totals.tests += count;
    totals.failures += verdicts[VERDICT_FAIL];
    totals.skipped += verdicts[VERDICT_UNDECIDED] + verdicts[VERDICT_SKIP];
    totals.seconds += total_seconds(records, count);
    return totals;
}

static void open_suite(const char *tag, const char *name, Totals totals, Buffer *out)
{
    buffer_add_text(out, tag);
    write_attribute("name", name, out);
    buffer_printf(out,
                  " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64
                  "\" skipped=\"%" PRIu64 "\" time=\"%.6f\">\n",
                  totals.tests, totals.failures, totals.errors, totals.skipped, totals.seconds);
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

typedef struct TestCase {
    const char *suite, *name;
    double seconds;
    const char *element; /* failure, error, skipped or system-out; NULL for a plain pass */
    const char *message; /* NULL with system-out */
    const char *text;
} TestCase;

static void write_test_case(TestCase test, Buffer *out)
{
    buffer_add_text(out, "    <testcase");
    write_class_name(test.suite, out);
    write_attribute("name", test.name, out);
    buffer_printf(out, " time=\"%.6f\"", test.seconds);
    if (!test.element) {
        buffer_add_text(out, "/>\n");
        return;
    }
    buffer_printf(out, ">\n      <%s", test.element);
    if (test.message)
        write_attribute("message", test.message, out);
    buffer_add_char(out, '>');
    escape_markup(out, test.text);
    buffer_printf(out, "</%s>\n    </testcase>\n", test.element);
}

static void write_case(const Record *record, Buffer *out)
{
    TestCase test = {record->suite, record->name, .seconds = total_seconds(record, 1)};
    Buffer account = {0};
    if (record->verdict == VERDICT_PASS) {
        record_introduce(record, "", &account);
        if (record_caveat(record) != CAVEAT_NONE)
            buffer_add_text(&account, caveat_names[record_caveat(record)]);
        test.text = buffer_span(&account).start;
        test.element = account.length > 0 ? "system-out" : NULL;
    } else {
        record_describe(record, "", &account);
        test.text = buffer_span(&account).start;
        test.element = record->verdict == VERDICT_FAIL ? "failure" : "skipped";
        test.message = record->reason ? record->reason : verdict_names[record->verdict];
    }
    write_test_case(test, out);
    buffer_free(&account);
}

static void write_baseline(const Report *report, const Summary *summary, Buffer *out)
{
    const bool worse = summary->regressions > 0;
    Buffer changes = {0};
    write_plain_changes(report, summary, &changes);
    write_test_case((TestCase){RUN_SUITE, "no worse than the baseline", 0,
                               worse ? "failure" : "system-out", worse ? summary->baseline : NULL,
                               buffer_span(&changes).start},
                    out);
    buffer_free(&changes);
}

static void write_programs(const Report *report, const Summary *summary, Buffer *out)
{
    Buffer tables = {0};
    write_plain_programs(report, summary, &tables);
    buffer_add_text(out, "    <system-out>");
    escape_markup(out, buffer_span(&tables).start);
    buffer_add_text(out, "</system-out>\n");
    buffer_free(&tables);
}

static void write_run_suite(const Report *report, const Summary *summary, Totals totals,
                            Buffer *out)
{
    open_suite("  <testsuite", RUN_SUITE, totals, out);
    if (report->unfinished)
        write_test_case((TestCase){RUN_SUITE, "the run finished", 0, "error",
                                   "the run did not finish", summary->outcome},
                        out);
    if (summary->is_inconclusive)
        write_test_case((TestCase){RUN_SUITE, "the run reached a verdict", 0, "error",
                                   "the run is undecided", summary->outcome},
                        out);
    if (report->has_baseline)
        write_baseline(report, summary, out);
    if (summary->programs.count > 0)
        write_programs(report, summary, out);
    buffer_add_text(out, "  </testsuite>\n");
}

void write_junit_report(const Report *report, const Summary *summary, Buffer *out)
{
    const Records *const records = &report->records;
    const uint64_t errors = report->unfinished || summary->is_inconclusive;
    const Totals of_run = {.tests = errors + report->has_baseline,
                           .failures = summary->regressions > 0,
                           .errors = errors};
    buffer_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite("<testsuites", RUN_SUITE, add_records(of_run, records->at, records->count), out);
    for (size_t first = 0, count; first < records->count; first += count) {
        count = records_in_suite(records, first);
        open_suite("  <testsuite", records->at[first].suite,
                   add_records((Totals){0}, records->at + first, count), out);
        for (size_t i = 0; i < count; i++)
            write_case(&records->at[first + i], out);
        buffer_add_text(out, "  </testsuite>\n");
    }
    if (of_run.tests > 0 || summary->programs.count > 0)
        write_run_suite(report, summary, of_run, out);
    buffer_add_text(out, "</testsuites>\n");
}
