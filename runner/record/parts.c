#include "runner/record/parts.h"

#include <string.h>

#include "runner/base/console.h"
#include "runner/base/files.h"

typedef struct Reading {
    Parts *parts;
    Memory *memory;
    Part part;
    bool begun;
    Error torn; /* of a line cut short: an error unless it is the last. `at.line` is 0 if none */
} Reading;

static void end_part(Reading *reading)
{
    reading->part.unfinished |= reading->torn.at.line > 0 || !reading->begun;
    APPEND(reading->memory, *reading->parts, reading->part);
    reading->part = (Part){.file = reading->part.file};
    reading->torn.at = NOWHERE;
}

static bool take_object(Reading *reading, const json_t *object, Error *error)
{
    const char *const type = json_string_value(json_object_get(object, "type"));
    if (!type)
        return FAIL(error, "this line has no \"type\"; is this a file from --format jsonl?");
    if (strcmp(type, "header") == 0) {
        if (reading->begun)
            end_part(reading);
        reading->begun = reading->part.unfinished = true;
        return header_from_json(object, reading->memory, &reading->part.header, error);
    }
    reading->begun = true;
    if (strcmp(type, "summary") == 0) {
        reading->part.unfinished = false;
        return true;
    }
    if (strcmp(type, "case") != 0 && strcmp(type, "skip") != 0) {
        reading->part.has_other_lines = true;
        return true;
    }
    Record record;
    if (!record_from_json(object, reading->memory, &record, error))
        return false;
    APPEND(reading->memory, reading->part.records, record);
    return true;
}

/* Whether it could be the start of a line that we wrote, and not somebody's own text. */
static bool may_be_torn(const Reading *reading, Span text)
{
    const char *const start = reading->begun ? "{\"type\"" : "{\"type\": \"header\"";
    return strncmp(text.start, start, text.length < strlen(start) ? text.length : strlen(start)) ==
           0;
}

static bool take_line(Reading *reading, Line line, Error *error)
{
    const Span text = span_trim(line.text);
    if (text.length == 0)
        return true;
    if (reading->torn.at.line > 0) {
        *error = reading->torn;
        return false;
    }
    json_error_t cause;
    json_t *const object =
        json_loadb(line.text.start, line.text.length, JSON_REJECT_DUPLICATES, &cause);
    if (!object) {
        error_set(&reading->torn,
                  (Position){line.at.line, cause.column > 0 ? (uint64_t)cause.column : 1},
                  "this is not a line of JSON results: %s", cause.text);
        *error = reading->torn;
        return may_be_torn(reading, text);
    }
    const bool taken = take_object(reading, object, error);
    json_decref(object);
    error->at = line.at;
    return taken;
}

bool parts_read(Parts *parts, const char *file, Source source, Memory *memory, Error *error)
{
    Reading reading = {parts, memory, .part.file = file};
    Text text;
    Line line;
    bool taken = true;
    text_open(&text, source);
    while (taken && text_next_line(&text, &line))
        taken = take_line(&reading, line, error);
    text_close(&text);
    /* After a power cut, a file may end in zeros. */
    const bool cut_short = text.failure.at.line > 0 && reading.part.unfinished;
    if (!taken || (!cut_short && !text_check_whole(&text, error)))
        return false;
    end_part(&reading);
    return true;
}

void parts_load(Parts *parts, const char *path, Memory *memory)
{
    InputFile file;
    Error error;
    if (!input_open(&file, path, NO_SIZE_LIMIT, &error) ||
        !parts_read(parts, file.name, input_source(&file), memory, &error))
        exit_with_error(file.name, &error);
    input_close(&file);
}

/* As JSON, so that a text has the same key after it has been written and read back. */
static Buffer key_of(const Record *record, uint32_t by)
{
    const char *const texts[] = {record->suite, record->name, record->input_hash,
                                 record->settings_hash};
    Buffer key = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_add_text(&key, NULL, by >> i & 1 && texts[i] ? texts[i] : "");
    check_alloc(!key.failed);
    return key;
}

const Record *index_add(RecordIndex *index, const Record *record, uint32_t by)
{
    Buffer key = key_of(record, by);
    const uint32_t number = intern(&index->keys, &index->memory, buffer_span(&key));
    buffer_free(&key);
    if (number == index->records.count)
        APPEND(&index->memory, index->records, record);
    return index->records.at[number];
}

const Record *index_find(const RecordIndex *index, const Record *like, uint32_t by)
{
    Buffer key = key_of(like, by);
    const uint32_t number = names_find(&index->keys, key.bytes, key.length);
    buffer_free(&key);
    return number == NO_NAME ? NULL : index->records.at[number];
}
