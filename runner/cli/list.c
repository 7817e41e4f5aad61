#include "runner/cli/list.h"

#include <inttypes.h>

#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"
#include "runner/verdict/verdict.h"

static void write_note(const char *before, const char *note, Buffer *out)
{
    if (!note)
        return;
    buffer_add_text(out, before);
    escape_line(out, note);
}

static void write_text(const Case *one, const Record *record, Buffer *out)
{
    const Strings tags = one->group->settings.tags;
    escape_line(out, record->suite);
    buffer_printf(out, ":%" PRIu64, record->line);
    write_note(": ", record->name, out);
    write_note(" (", record->problem, out);
    if (record->size > 0)
        buffer_printf(out, "; size %" PRIu64, record->size);
    for (size_t i = 0; i < tags.count; i++)
        write_note(i == 0 ? "; tags: " : " ", tags.at[i], out);
    write_note("; skip: ", case_skip(one), out);
    buffer_add_char(out, ')');
    write_note(" ", record->description, out);
    buffer_add_char(out, '\n');
}

static void write_json(const Case *one, const Record *record, Buffer *out)
{
    const Strings tags = one->group->settings.tags;
    json_t *const object = record_to_json(record);
    json_t *const list = json_array();
    for (size_t i = 0; i < tags.count; i++)
        json_array_append_new(list, json_text(tags.at[i]));
    json_object_set_new(object, "type", json_string("listed"));
    json_object_del(object, "verdict");
    json_object_del(object, "results");
    json_object_set_new(object, "tags", list);
    if (case_skip(one))
        json_object_set_new(object, "skip", json_text(case_skip(one)));
    json_write_line(object, out);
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
