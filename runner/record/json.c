#include "runner/record/json.h"

#include <inttypes.h>
#include <string.h>

#include "core/choices.h"
#include "core/version.h"
#include "runner/base/escape.h"

/* A NUMERAL is a number that is held as text, so that it can be both 0 and absent. An
 * OBJECT is held as JSON text. */
typedef enum FieldType { TEXT, NUMERAL, OBJECT, WHOLE, REAL, STATUS, VERDICT } FieldType;

/* One key of an object. A key that is not required is left out while it is NULL or 0. */
typedef struct Field {
    const char *key;
    size_t offset;
    FieldType type;
    bool required;
} Field;

/* clang-format off */
#define FIELD(owner, member, type, required) {#member, offsetof(owner, member), type, required}
/* clang-format on */

static const Field record_fields[] = {
    FIELD(Record, suite, TEXT, true),
    FIELD(Record, line, WHOLE, true),
    FIELD(Record, name, TEXT, true),
    FIELD(Record, problem, TEXT, true),
    FIELD(Record, input_hash, TEXT, true),
    FIELD(Record, verdict, VERDICT, true),
    FIELD(Record, reason, TEXT, false),
    FIELD(Record, goal, TEXT, false),
    FIELD(Record, description, TEXT, false),
    FIELD(Record, size, WHOLE, false),
    FIELD(Record, number, WHOLE, false),
    FIELD(Record, settings_hash, TEXT, false),
    FIELD(Record, split, TEXT, false),
    FIELD(Record, input, TEXT, false),
    FIELD(Record, expected, TEXT, false),
    FIELD(Record, witness, TEXT, false),
    FIELD(Record, rerun, TEXT, false),
    FIELD(Record, passed_input, TEXT, false),
    FIELD(Record, passed_rerun, TEXT, false),
    FIELD(Record, caveat, TEXT, false),
    {0},
};

static const Field result_fields[] = {
    FIELD(Result, solver, TEXT, true),
    FIELD(Result, status, STATUS, true),
    FIELD(Result, limit, TEXT, false),
    FIELD(Result, answer, TEXT, false),
    FIELD(Result, at_least, TEXT, false),
    FIELD(Result, best, NUMERAL, false),
    FIELD(Result, part_done, REAL, false),
    FIELD(Result, estimate, OBJECT, false),
    FIELD(Result, signal, WHOLE, false),
    FIELD(Result, judgement, TEXT, false),
    FIELD(Result, nodes, WHOLE, true),
    FIELD(Result, guesses, WHOLE, true),
    FIELD(Result, build_nodes, WHOLE, false),
    FIELD(Result, build_seconds, REAL, true),
    FIELD(Result, search_seconds, REAL, true),
    FIELD(Result, repeats, WHOLE, false),
    FIELD(Result, least_seconds, REAL, false),
    FIELD(Result, most_seconds, REAL, false),
    FIELD(Result, program, TEXT, false),
    FIELD(Result, peak_bytes, WHOLE, false),
    FIELD(Result, peak_bytes_at_most, WHOLE, false),
    FIELD(Result, detail, TEXT, false),
    FIELD(Result, output, TEXT, false),
    FIELD(Result, errors, TEXT, false),
    {0},
};

static const Field header_fields[] = {
    FIELD(Header, command, TEXT, true),    FIELD(Header, shard, WHOLE, false),
    FIELD(Header, shards, WHOLE, false),   FIELD(Header, cases, WHOLE, false),
    FIELD(Header, selection, TEXT, false), FIELD(Header, program_hash, TEXT, false),
    FIELD(Header, version, TEXT, false),   {0},
};

static void copy_texts(const Field *fields, void *owner, Memory *memory)
{
    for (const Field *field = fields; field->key; field++) {
        const char **const member = (void *)((char *)owner + field->offset);
        if ((field->type == TEXT || field->type == NUMERAL || field->type == OBJECT) && *member)
            *member = copy_text(memory, *member);
    }
}

Record record_copy(const Record *record, Memory *memory)
{
    Record copy = *record;
    copy_texts(record_fields, &copy, memory);
    copy.results = NEW(memory, Result, record->result_count);
    for (size_t i = 0; i < record->result_count; i++) {
        copy.results[i] = record->results[i];
        copy_texts(result_fields, &copy.results[i], memory);
    }
    return copy;
}

/* ---- Writing ---- */

void add_as_utf8(Buffer *out, const char *text)
{
    for (Span rest = span_of(text); rest.length > 0;) {
        const char *const start = rest.start;
        if (next_code_point(&rest) == NOT_UTF8)
            buffer_printf(out, "\\x%02x", (uint8_t)*start);
        else
            buffer_add(out, start, (size_t)(rest.start - start));
    }
}

json_t *json_text(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    Buffer valid = {0};
    add_as_utf8(&valid, text);
    value = json_string(buffer_span(&valid).start);
    buffer_free(&valid);
    return value;
}

static json_t *field_to_json(const Field *field, const void *member)
{
    switch (field->type) {
    case TEXT:
        return *(const char *const *)member ? json_text(*(const char *const *)member) : NULL;
    case NUMERAL: {
        const char *const text = *(const char *const *)member;
        uint64_t number;
        return text && span_to_number(span_of(text), &number) && number <= INT64_MAX
                   ? json_integer((json_int_t)number)
                   : NULL;
    }
    case OBJECT:
        return *(const char *const *)member ? json_loads(*(const char *const *)member, 0, NULL)
                                            : NULL;
    case WHOLE: {
        const uint64_t number = *(const uint64_t *)member;
        return number || field->required ? json_integer((json_int_t)number) : NULL;
    }
    case REAL:
        return *(const double *)member > 0 || field->required ? json_real(*(const double *)member)
                                                              : NULL;
    case STATUS:
        return json_string(status_names[*(const Status *)member]);
    case VERDICT:
        return json_string(verdict_names[*(const Verdict *)member]);
    }
    return NULL;
}

static json_t *add_fields(json_t *object, const Field *fields, const void *owner)
{
    for (const Field *field = fields; field->key; field++) {
        json_t *const value = field_to_json(field, (const char *)owner + field->offset);
        if (value)
            json_object_set_new_nocheck(object, field->key, value);
    }
    return object;
}

json_t *record_to_json(const Record *record)
{
    /* A line type of its own, so that a script never meets a case with a fourth verdict. */
    const char *const type = record->verdict == VERDICT_SKIP ? "skip" : "case";
    json_t *const object = add_fields(json_pack("{ss}", "type", type), record_fields, record);
    json_t *const results = json_array();
    for (size_t i = 0; i < record->result_count; i++)
        json_array_append_new(results,
                              add_fields(json_object(), result_fields, &record->results[i]));
    json_object_set_new_nocheck(object, "results", results);
    return object;
}

static int add_to_buffer(const char *bytes, size_t length, void *out)
{
    buffer_add(out, bytes, length);
    return 0;
}

void json_write_line(json_t *value, Buffer *out)
{
    /* JSON escapes ASCII's controls anyway; this keeps the others from a terminal too. */
    json_dump_callback(value, add_to_buffer, out, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    buffer_add_char(out, '\n');
    json_decref(value);
}

void header_write(const Header *header, Buffer *out)
{
    json_t *const object = json_pack("{sssiss}", "type", "header", "format_version",
                                     RESULTS_FORMAT_VERSION, "version", VERSION);
    json_write_line(add_fields(object, header_fields, header), out);
}

void summary_write(const uint64_t verdicts[VERDICT_KINDS], Buffer *out)
{
    json_t *const object = json_pack("{ss}", "type", "summary");
    for (Verdict verdict = 0; verdict < VERDICT_KINDS; verdict++)
        if (verdict != VERDICT_SKIP || verdicts[verdict] > 0)
            json_object_set_new(object, verdict_names[verdict],
                                json_integer((json_int_t)verdicts[verdict]));
    json_write_line(object, out);
}

/* ---- Reading ---- */

static int choose_name(const char *const *names, size_t count, const Field *field,
                       const json_t *value, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < count; i++)
        choices_add(&choices, names[i]);
    return choose(&choices, field->key, json_string_value(value), json_string_length(value), error);
}

static bool field_from_json(const Field *field, const json_t *value, Memory *memory, void *member,
                            Error *error)
{
    const bool is_number = field->type == NUMERAL || field->type == WHOLE || field->type == REAL;
    if (is_number && !(json_is_number(value) && json_number_value(value) >= 0 &&
                       (field->type == REAL || json_is_integer(value))))
        return FAIL(error, "\"%s\" must be a %snumber, and not negative", field->key,
                    field->type == REAL ? "" : "whole ");
    if (!is_number && json_typeof(value) != (field->type == OBJECT ? JSON_OBJECT : JSON_STRING))
        return FAIL(error, "\"%s\" must be %s", field->key,
                    field->type == OBJECT ? "an object" : "a string");
    int chosen = 0;
    switch (field->type) {
    case TEXT:
        *(const char **)member = copy_text(memory, json_string_value(value));
        break;
    case NUMERAL:
        *(const char **)member =
            copy_printf(memory, "%" PRId64, (int64_t)json_integer_value(value));
        break;
    case OBJECT: {
        Buffer text = {0};
        json_write_line(json_deep_copy(value), &text);
        *(const char **)member = copy_and_free(memory, &text);
        break;
    }
    case WHOLE:
        *(uint64_t *)member = (uint64_t)json_integer_value(value);
        break;
    case REAL:
        *(double *)member = json_number_value(value);
        break;
    case STATUS:
        chosen = choose_name(status_names, COUNT_OF(status_names), field, value, error);
        *(Status *)member = (Status)chosen;
        break;
    case VERDICT:
        chosen = choose_name(verdict_names, VERDICT_KINDS, field, value, error);
        *(Verdict *)member = (Verdict)chosen;
        break;
    }
    return chosen >= 0;
}

static bool take_fields(const json_t *object, const Field *fields, Memory *memory, void *owner,
                        Error *error)
{
    for (const Field *field = fields; field->key; field++) {
        const json_t *const value = json_object_get(object, field->key);
        if (!value && field->required)
            return FAIL(error, "the key \"%s\" is missing", field->key);
        if (value && !field_from_json(field, value, memory, (char *)owner + field->offset, error))
            return false;
    }
    return true;
}

bool record_from_json(const json_t *object, Memory *memory, Record *record, Error *error)
{
    const json_t *const results = json_object_get(object, "results");
    *record = (Record){.result_count = json_array_size(results)};
    if (!take_fields(object, record_fields, memory, record, error))
        return false;
    if (!json_is_array(results) || (record->result_count == 0 && record->verdict == VERDICT_PASS))
        return FAIL(error, "\"results\" must be a list, with at least one result in a pass");
    record->results = NEW(memory, Result, record->result_count);
    for (size_t i = 0; i < record->result_count; i++)
        if (!take_fields(json_array_get(results, i), result_fields, memory, &record->results[i],
                         error))
            return false;
    return true;
}

bool header_from_json(const json_t *object, Memory *memory, Header *header, Error *error)
{
    *header = (Header){0};
    if (json_integer_value(json_object_get(object, "format_version")) > RESULTS_FORMAT_VERSION)
        return FAIL(error, "a later release wrote this file; this one reads format version %d",
                    RESULTS_FORMAT_VERSION);
    if (!take_fields(object, header_fields, memory, header, error))
        return false;
    return (header->shard <= header->shards && (header->shard > 0) == (header->shards > 0)) ||
           FAIL(error, "\"shard\" must be from 1 to \"shards\"");
}
