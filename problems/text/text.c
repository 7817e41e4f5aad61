#include "problems/text/text.h"

#include <errno.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 14, CTRL_Z = 0x1a };

void text_open(Text *text, Source source)
{
    *text = (Text){.source = source};
    text_rewind(text);
}

bool text_check_whole(const Text *text, Error *error)
{
    if (text->failed)
        *error = text->refusal.message[0] ? text->refusal : text->failure;
    return !text->failed;
}

void text_close(Text *text)
{
    if (text->converts)
        iconv_close(text->converter);
    buffer_free(&text->raw);
    buffer_free(&text->held);
    buffer_free(&text->tidied);
}

void text_rewind(Text *text)
{
    const Value *const value = text->source.value;
    text->element = value && value->kind == VALUE_LIST ? value->first : value;
    text->part = NULL;
    text->next = 0;
    text->line_count = text->table_rows = text->blank_row = 0;
    text->check_comment = NULL;
    text->refusal.message[0] = '\0';
    text->after_return = text->header_counts = text->failed = false;
}

bool text_may_wait(const Text *text)
{
    const char *const rest = buffer_text(&text->held) + text->next;
    return text->source.read && !text->source.never_waits &&
           !strpbrk(rest + (text->after_return && *rest == '\n'), "\r\n");
}

Position line_position(Line line, const char *place)
{
    line.at.column += span_width(span_between(line.text.start, place));
    return line.at;
}

/* ---- From bytes to UTF-8 ---- */

static bool read_chunk(Text *text, Error *error)
{
    Source *const source = &text->source;
    char chunk[CHUNK_BYTES];
    size_t got = source->bytes.length < sizeof chunk ? source->bytes.length : sizeof chunk;
    if (source->read && !source->read(source->context, chunk, sizeof chunk, &got, error))
        return false;
    buffer_add(&text->raw, source->read ? chunk : source->bytes.start, got);
    if (!source->read && got > 0)
        source->bytes = span_after(source->bytes, got);
    text->ended = got == 0;
    return !text->raw.failed || FAIL_MEMORY(error);
}

static void drop_start(Buffer *buffer, size_t bytes)
{
    if (bytes > 0)
        memmove(buffer->bytes, buffer->bytes + bytes, buffer->length - bytes);
    buffer_truncate(buffer, buffer->length - bytes);
}

/* Without a byte-order mark, the bytes are kept as they are: a name may hold any. */
static bool decode(Text *text, Error *error)
{
    char *raw = text->raw.bytes;
    size_t left = text->raw.length;
    if (!text->knows_encoding && left < 2 && !text->ended)
        return true;
    if (!text->knows_encoding && (!strncmp(raw, "\xff\xfe", 2) || !strncmp(raw, "\xfe\xff", 2))) {
        text->converter = iconv_open("UTF-8", raw[0] == '\xff' ? "UTF-16LE" : "UTF-16BE");
        if ((intptr_t)text->converter == -1)
            return FAIL(error, "this system cannot convert UTF-16; save the file as UTF-8");
        text->converts = true;
    }
    text->knows_encoding = true;
    size_t room = text->converts ? 2 * left : left;
    char *out = buffer_extend(&text->held, room);
    if (!out)
        return FAIL_MEMORY(error);
    if (!text->converts) {
        memcpy(out, raw, left);
        buffer_truncate(&text->raw, 0);
        return true;
    }
    const bool valid = iconv(text->converter, &raw, &left, &out, &room) != (size_t)-1 ||
                       (errno == EINVAL && !text->ended); /* the character's rest is to come */
    buffer_truncate(&text->held, text->held.length - room);
    drop_start(&text->raw, text->raw.length - left);
    return valid || FAIL(error, "this is not valid UTF-16; save the file as UTF-8");
}

static void refill(Text *text)
{
    if (!text->keeps_lines) {
        drop_start(&text->held, text->next);
        text->next = 0;
    }
    if (!read_chunk(text, &text->failure) || !decode(text, &text->failure))
        text->ended = true;
}

/* ---- Lines ---- */

/* The length of the line that comes next, once it is all held or is past the limit. */
static size_t find_line_end(Text *text)
{
    for (size_t length = 0;; refill(text)) {
        if (text->after_return && text->next < text->held.length) {
            text->next += text->held.bytes[text->next] == '\n';
            text->after_return = false;
        }
        length += strcspn(buffer_text(&text->held) + text->next + length, "\r\n");
        if (text->next + length < text->held.length || text->ended || length > TEXT_MAX_LINE_BYTES)
            return length;
    }
}

static Next take_from_bytes(Text *text, Line *line)
{
    Error *const error = &text->failure;
    const size_t length = find_line_end(text);
    *line =
        (Line){{buffer_text(&text->held) + text->next, length}, {text->line_count + 1, 1}, NULL};
    const char *const end = span_end(line->text);
    const bool has_end = text->next + length < text->held.length;
    if (length > TEXT_MAX_LINE_BYTES)
        return ready_if(FAIL_AT(error, line->at, "this line is longer than the limit of %d MiB",
                                TEXT_MAX_LINE_BYTES >> 20));
    if (has_end && *end == '\0')
        return ready_if(FAIL_AT(error, line_position(*line, end),
                                "a NUL byte: this is not text, or is UTF-32, or UTF-16 without a "
                                "byte-order mark; save it as UTF-8"));
    if (!has_end && error->message[0])
        return ready_if(text->converts && error_place(error, line_position(*line, end)));
    text->next += length + has_end;
    text->after_return = *end == '\r';
    return has_end || length > 0 ? NEXT_READY : NEXT_END;
}

static Next take_from_value(Text *text, Line *line)
{
    const Value *const element = text->element;
    if (!text->part && !element)
        return NEXT_END;
    if (!text->part && element->kind != VALUE_TEXT)
        return ready_if(
            FAIL_AT(&text->failure, element->at, "this must be a text, or a list of texts"));
    const Value *const value = text->part ? text->part : element->first ? element->first : element;
    if (!text->part)
        text->element = element == text->source.value ? NULL : element->next;
    text->part = value == element ? NULL : value->next;
    *line = (Line){value_is_null(value) ? span_of("") : value->text, value->at, value};
    return NEXT_READY;
}

/* ---- Tidying ---- */

/* Characters that stand for an ASCII one, or for none. UTF-8 keeps their order. */
static const struct LookAlike {
    const char *first, *last;
    char ascii;   /* a space or 0 for those that are always tidied */
    bool in_step; /* the range stands for as many, from `ascii` on */
} look_alikes[] = {
    {"\u00a0", "\u00a0", ' ', false}, {"\u2000", "\u200a", ' ', false},
    {"\u202f", "\u202f", ' ', false}, {"\u3000", "\u3000", ' ', false},
    {"\u200b", "\u200b", 0, false},   {"\u2060", "\u2060", 0, false},
    {"\ufeff", "\ufeff", 0, false}, /* the byte-order mark */
    {"\uff01", "\uff3f", '!', true},  {"\uff40", "\uff5e", '`', true},
    {"\u00b7", "\u00b7", '.', false}, {"\u00d7", "\u00d7", 'x', false},
    {"\u2010", "\u2015", '-', false}, {"\u2212", "\u2212", '-', false},
    {"\u2502", "\u2503", '|', false}, {"\u2551", "\u2551", '|', false},
    {"\u2500", "\u257f", '+', false}, /* the other parts of a frame */
};

void text_add_tidied(const Text *text, Span character, Buffer *out)
{
    const size_t length = character.length;
    for (size_t i = 0; length > 1 && i < COUNT_OF(look_alikes); i++) {
        const struct LookAlike *const range = &look_alikes[i];
        if ((range->ascii > ' ' && !text->tidies_all) || strlen(range->first) != length ||
            memcmp(character.start, range->first, length) < 0 ||
            memcmp(character.start, range->last, length) > 0)
            continue;
        const int step = range->in_step ? character.start[2] - range->first[2] : 0;
        if (range->ascii)
            buffer_add_char(out, (char)(range->ascii + step));
        return;
    }
    buffer_add(out, character.start, length);
}

static bool is_ascii(Span text)
{
    uint8_t all_bits = 0;
    for (size_t i = 0; i < text.length; i++)
        all_bits |= (uint8_t)text.start[i];
    return all_bits < 0x80;
}

/* A fence may name a language. Anything else after it may be data, and must not be lost. */
static bool is_fence(Span line)
{
    enum { LONGEST_LANGUAGE = 12 };
    if (!span_starts_with(line, "```"))
        return span_is(span_trim(line), "~~~");
    const Span language = span_trim(span_after(line, 3));
    return language.length == 0 ||
           (language.length <= LONGEST_LANGUAGE && is_letter(language.start[0]) &&
            !span_has(language, ' ') && !span_has(language, '`'));
}

bool line_is_wrapping(Span line)
{
    return line.length >= 3 &&
           (line.start[0] == '`' || line.start[0] == '~' || line.start[0] == 's') &&
           (is_fence(line) ||
            (span_starts_with(line, "sep=") && span_trim(line).length <= strlen("sep=;")));
}

bool text_next_line(Text *text, Line *line)
{
    const Next next = (text->source.value ? take_from_value : take_from_bytes)(text, line);
    text->failed |= next == NEXT_ERROR;
    if (next != NEXT_READY)
        return false;
    text->line_count++;
    if (text->is_literal) {
        if (text->line_count == 1 && span_starts_with(line->text, "\ufeff"))
            line->text = span_after(line->text, strlen("\ufeff"));
    } else if (!is_ascii(line->text)) {
        buffer_truncate(&text->tidied, 0);
        while (line->text.length > 0)
            text_add_tidied(text, span_next_character(&line->text), &text->tidied);
        line->text = (Span){buffer_text(&text->tidied), text->tidied.length};
    }
    while (line->text.length > 0 && span_end(line->text)[-1] == CTRL_Z)
        line->text.length--;
    text->wrapping = text->tidies_all && line_is_wrapping(line->text) ? line->text : (Span){0};
    line->text.length -= text->wrapping.length;
    text->failed |= text->tidied.failed;
    return !text->tidied.failed || FAIL_MEMORY(&text->failure);
}

bool text_next_data(Text *text, Line *line)
{
    while (!text->failed && text_next_line(text, line)) {
        const Span data = span_without_comment(line->text);
        if (text->check_comment && data.length < line->text.length &&
            !text->check_comment(line_part(*line, span_after(line->text, data.length)),
                                 &text->refusal)) {
            text->failed = true;
            return false;
        }
        line->text = data;
        if (!span_is_made_of(data, " \t\f\v,;\""))
            return true;
        text->blank_row = span_trim(data).length > 0 ? line->at.line : text->blank_row;
    }
    return false;
}

static bool counts_up(Span row)
{
    uint64_t first, number, count = 1;
    if (!span_to_number(span_next_word(&row, "|"), &first) || first > 1)
        return false;
    while (span_to_number(span_next_word(&row, "|"), &number) && number == first + count)
        count++;
    return count > 1 && row.length == 0;
}

bool text_next_row(Text *text, Line *line)
{
    while (text_next_data(text, line)) {
        const Span row = span_trim(line->text);
        const bool is_in_table =
            row.start[0] == '|' && span_end(row)[-1] == '|' && span_count(row, '|') >= 3;
        text->table_rows = is_in_table ? text->table_rows + 1 : 0;
        text->header_counts &= is_in_table;
        if (!is_in_table)
            return true;
        /* Single dashes rule off the header; further down, they are cells. */
        const bool is_blank = span_is_made_of(row, "| ");
        const bool is_rule = !is_blank && span_is_made_of(row, "|-: ") &&
                             (text->table_rows == 2 || span_find(row, span_of("--")));
        text->failed = is_rule && text->table_rows == 2 && text->header_counts;
        if (text->failed)
            return FAIL_AT(&text->refusal, line->at,
                           "the header above may number the columns or be data; take out that "
                           "line, or else these dashes");
        text->header_counts = text->table_rows == 1 && counts_up(row);
        text->blank_row = is_blank && text->table_rows > 1 ? line->at.line : text->blank_row;
        if (is_blank || is_rule)
            continue;
        Buffer fields = {0};
        for (const char *next = line->text.start; next + 1 < span_end(row); next++)
            buffer_add(&fields, next == row.start ? " " : *next == '|' ? ";" : next, 1);
        buffer_free(&text->tidied);
        text->tidied = fields;
        line->text = (Span){buffer_text(&fields), fields.length};
        text->failed |= fields.failed;
        return !fields.failed || FAIL_MEMORY(&text->failure);
    }
    return false;
}

bool text_read_all(Text *text, Buffer *out, Error *error)
{
    for (Line line; !out->failed && text_next_line(text, &line);) {
        buffer_add(out, line.text.start, line.text.length);
        buffer_add_char(out, '\n');
    }
    return out->failed ? FAIL_MEMORY(error) : text_check_whole(text, error);
}
