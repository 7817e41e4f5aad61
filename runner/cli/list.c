/* `crosscover run --list`: a line for each selected case. */
#include "runner/cli/setup.h"

#include <inttypes.h>

#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"
#include "runner/verdict/verdict.h"

static void write_text(const Case *one, const Record *record, Buffer *out)
{
    const Strings tags = one->group->settings.tags;
    escape_line(out, record->suite);
    buffer_printf(out, ":%" PRIu64, record->line);
    escape_between(out, ": ", record->name, "");
    escape_between(out, " (", record->problem, "");
    if (record->size > 0)
        buffer_printf(out, "; size %" PRIu64, record->size);
    for (size_t i = 0; i < tags.count; i++)
        escape_between(out, i == 0 ? "; tags: " : " ", tags.at[i], "");
    escape_between(out, "; skip: ", case_skip(one), "");
    buffer_add_char(out, ')');
    escape_between(out, " ", record->description, "");
    buffer_add_char(out, '\n');
}

static void write_json(const Case *one, const Record *record, Buffer *out)
{
    const Strings tags = one->group->settings.tags;
    json_open_line(out, "listed");
    record_add_case(record, out);
    json_add_texts(out, "tags", tags.at, tags.count);
    json_add_text(out, "skip", case_skip(one));
    json_close_line(out);
}

void list_cases(const Plan *plan, Format format, const char *output)
{
    Buffer text = {0};
    for (size_t i = 0; i < plan->selected.count; i++) {
        Memory scratch = {0};
        const Record record = record_for(plan->selected.at[i], &scratch);
        (format == FORMAT_JSONL ? write_json : write_text)(plan->selected.at[i], &record, &text);
        memory_release(&scratch);
    }
    destination_deliver(output, buffer_span(&text));
    buffer_free(&text);
}
