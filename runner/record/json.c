#include "runner/record/json.h"

#include <stdlib.h>

#include "core/choices.h"
#include "core/version.h"

/* A NUMERAL, which can be both 0 and absent, an OBJECT and an ARRAY are held as their JSON text. */
typedef enum FieldType { TEXT, NUMERAL, OBJECT, ARRAY, WHOLE, REAL, STATUS, VERDICT } FieldType;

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

static const Field case_fields[] = {
    FIELD(Record, suite, TEXT, true),        FIELD(Record, line, WHOLE, true),
    FIELD(Record, name, TEXT, true),         FIELD(Record, problem, TEXT, true),
    FIELD(Record, input_hash, TEXT, true),   FIELD(Record, goal, TEXT, false),
    FIELD(Record, description, TEXT, false), FIELD(Record, size, WHOLE, false),
    FIELD(Record, number, WHOLE, false),     {0},
};

static const Field outcome_fields[] = {
    FIELD(Record, verdict, VERDICT, true),     FIELD(Record, reason, TEXT, false),
    FIELD(Record, settings_hash, TEXT, false), FIELD(Record, split, TEXT, false),
    FIELD(Record, input, TEXT, false),         FIELD(Record, expected, TEXT, false),
    FIELD(Record, witness, TEXT, false),       FIELD(Record, rerun, TEXT, false),
    FIELD(Record, passed_input, TEXT, false),  FIELD(Record, passed_rerun, TEXT, false),
    FIELD(Record, caveat, TEXT, false),        FIELD(Record, options, ARRAY, false),
    FIELD(Record, weighting, OBJECT, false),   {0},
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
    FIELD(Header, version, TEXT, false),      FIELD(Header, command, TEXT, true),
    FIELD(Header, shard, WHOLE, false),       FIELD(Header, shards, WHOLE, false),
    FIELD(Header, cases, WHOLE, false),       FIELD(Header, selection, TEXT, false),
    FIELD(Header, program_hash, TEXT, false), {0},
};

static void copy_texts(const Field *fields, void *owner, Memory *memory)
{
    for (const Field *field = fields; field->key; field++) {
        const char **const member = (void *)((char *)owner + field->offset);
        if (field->type <= ARRAY && *member)
            *member = copy_text(memory, *member);
    }
}

Record record_copy(const Record *record, Memory *memory)
{
    Record copy = *record;
    copy_texts(case_fields, &copy, memory);
    copy_texts(outcome_fields, &copy, memory);
    copy.results = NEW(memory, Result, record->result_count);
    for (size_t i = 0; i < record->result_count; i++) {
        copy.results[i] = record->results[i];
        copy_texts(result_fields, &copy.results[i], memory);
    }
    return copy;
}

/* ---- Writing ---- */

/* Jansson could not read a larger number back. */
static bool fits_63_bits(const char *numeral)
{
    uint64_t number;
    return numeral && span_to_number(span_of(numeral), &number) && number <= INT64_MAX;
}

static void add_fields(const Field *fields, const void *owner, Buffer *out)
{
    for (const Field *field = fields; field->key; field++) {
        const void *const member = (const char *)owner + field->offset;
        const char *const *const text = member;
        if (field->type == TEXT)
            json_add_text(out, field->key, *text);
        else if (field->type == OBJECT || field->type == ARRAY ||
                 (field->type == NUMERAL && fits_63_bits(*text)))
            json_add_literal(out, field->key, *text);
        else if (field->type == WHOLE && (field->required || *(const uint64_t *)member > 0))
            json_add_number(out, field->key, *(const uint64_t *)member);
        else if (field->type == REAL && (field->required || *(const double *)member > 0))
            json_add_real(out, field->key, *(const double *)member);
        else if (field->type == STATUS)
            json_add_text(out, field->key, status_names[*(const Status *)member]);
        else if (field->type == VERDICT)
            json_add_text(out, field->key, verdict_names[*(const Verdict *)member]);
    }
}

void record_add_case(const Record *record, Buffer *out)
{
    add_fields(case_fields, record, out);
}

void record_open_line(const Record *record, Buffer *out)
{
    /* A line type of its own, so that a script never meets a case with a fourth verdict. */
    json_open_line(out, record->verdict == VERDICT_SKIP ? "skip" : "case");
    add_fields(case_fields, record, out);
    add_fields(outcome_fields, record, out);
    json_open(out, "results", '[');
    for (size_t i = 0; i < record->result_count; i++) {
        json_open(out, NULL, '{');
        add_fields(result_fields, &record->results[i], out);
        json_close(out, '}');
    }
    json_close(out, ']');
}

void record_write(const Record *record, Buffer *out)
{
    record_open_line(record, out);
    json_close_line(out);
}

void header_write(const Header *header, Buffer *out)
{
    json_open_line(out, "header");
    json_add_number(out, "format_version", RESULTS_FORMAT_VERSION);
    json_add_text(out, "version", header->version ? NULL : VERSION);
    add_fields(header_fields, header, out);
    json_close_line(out);
}

void summary_write(const uint64_t verdicts[VERDICT_KINDS], Buffer *out)
{
    json_open_line(out, "summary");
    for (Verdict verdict = 0; verdict < VERDICT_KINDS; verdict++)
        if (verdict != VERDICT_SKIP || verdicts[verdict] > 0)
            json_add_number(out, verdict_names[verdict], verdicts[verdict]);
    json_close_line(out);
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
    const json_type wanted = field->type == OBJECT  ? JSON_OBJECT
                             : field->type == ARRAY ? JSON_ARRAY
                                                    : JSON_STRING;
    if (!is_number && json_typeof(value) != wanted)
        return FAIL(error, "\"%s\" must be %s", field->key,
                    wanted == JSON_OBJECT  ? "an object"
                    : wanted == JSON_ARRAY ? "an array"
                                           : "a string");
    int chosen = 0;
    switch (field->type) {
    case TEXT:
        *(const char **)member = copy_text(memory, json_string_value(value));
        break;
    case NUMERAL:
    case OBJECT:
    case ARRAY: {
        char *const text =
            json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
        *(const char **)member = copy_text(memory, text);
        free(text);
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
    if (!take_fields(object, case_fields, memory, record, error) ||
        !take_fields(object, outcome_fields, memory, record, error))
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
