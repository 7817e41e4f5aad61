/* JUnit's XML: a test suite for each file, and a test case for each case. */
#include "runner/report/report.h"

#include <inttypes.h>

#include "runner/base/escape.h"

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

static void write_totals(const Record *records, size_t count, Buffer *out)
{
    uint64_t verdicts[VERDICT_KINDS];
    records_tally(records, count, verdicts);
    buffer_printf(out,
                  " tests=\"%zu\" failures=\"%" PRIu64 "\" errors=\"0\" skipped=\"%" PRIu64
                  "\" time=\"%.6f\">\n",
                  count, verdicts[VERDICT_FAIL], verdicts[VERDICT_UNDECIDED],
                  total_seconds(records, count));
}

static void write_case(const Record *record, Buffer *out)
{
    buffer_add_text(out, "    <testcase");
    write_attribute("classname", record->suite, out);
    write_attribute("name", record->name, out);
    buffer_printf(out, " time=\"%.6f\"", total_seconds(record, 1));
    if (record->verdict == VERDICT_PASS) {
        buffer_add_text(out, "/>\n");
        return;
    }
    const char *const element = record->verdict == VERDICT_FAIL ? "failure" : "skipped";
    Buffer account = {0};
    record_describe(record, "", &account);
    buffer_printf(out, ">\n      <%s", element);
    write_attribute("message", record->reason ? record->reason : verdict_names[record->verdict],
                    out);
    buffer_add_char(out, '>');
    escape_markup(out, buffer_span(&account).start);
    buffer_printf(out, "</%s>\n    </testcase>\n", element);
    buffer_free(&account);
}

void write_junit_report(const Report *report, Buffer *out)
{
    const Records *const records = &report->records;
    buffer_add_text(out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"crosscover\"");
    write_totals(records->at, records->count, out);
    for (size_t first = 0, count; first < records->count; first += count) {
        count = records_in_suite(records, first);
        buffer_add_text(out, "  <testsuite");
        write_attribute("name", records->at[first].suite, out);
        write_totals(records->at + first, count, out);
        for (size_t i = 0; i < count; i++)
            write_case(&records->at[first + i], out);
        buffer_add_text(out, "  </testsuite>\n");
    }
    buffer_add_text(out, "</testsuites>\n");
}
