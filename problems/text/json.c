#include "problems/text/json.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "problems/text/span.h"

/* The last byte tells whether a value came before, so the writer needs no state. */
static void start_value(Buffer *out, const char *key)
{
    if (out->length > 0 && !strchr("{[\n", out->bytes[out->length - 1]))
        buffer_add_text(out, ", ");
    if (!key)
        return;
    buffer_add_char(out, '"');
    buffer_add_text(out, key);
    buffer_add_text(out, "\": ");
}

void json_open_line(Buffer *out, const char *type)
{
    buffer_add_char(out, '{');
    json_add_text(out, "type", type);
}

void json_close_line(Buffer *out)
{
    buffer_add_text(out, "}\n");
}

void json_open(Buffer *out, const char *key, char bracket)
{
    start_value(out, key);
    buffer_add_char(out, bracket);
}

void json_close(Buffer *out, char bracket)
{
    buffer_add_char(out, bracket);
}

/* All beyond ASCII is escaped, so that no control character reaches a terminal. */
static void add_character(Buffer *out, Span *rest)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const uint8_t byte = (uint8_t)rest->start[0];
    const uint32_t code = next_code_point(rest);
    const char *const found = strchr(special, byte);
    if (found)
        buffer_printf(out, "\\%c", letters[found - special]);
    else if (code >= ' ' && code < 0x7f)
        buffer_add_char(out, (char)code);
    else if (code == NOT_UTF8)
        buffer_printf(out, "\\\\x%02x", byte);
    else if (code < 0x10000)
        buffer_printf(out, "\\u%04" PRIX32, code);
    else /* as a surrogate pair of UTF-16 */
        buffer_printf(out, "\\u%04" PRIX32 "\\u%04" PRIX32, 0xd800 + (code - 0x10000) / 0x400,
                      0xdc00 + code % 0x400);
}

void json_add_text(Buffer *out, const char *key, const char *text)
{
    if (!text)
        return;
    json_open(out, key, '"');
    for (Span rest = span_of(text); rest.length > 0;)
        add_character(out, &rest);
    json_close(out, '"');
}

void json_add_texts(Buffer *out, const char *key, const char *const *texts, size_t count)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        json_add_text(out, NULL, texts[i]);
    json_close(out, ']');
}

void json_add_number(Buffer *out, const char *key, uint64_t number)
{
    start_value(out, key);
    buffer_printf(out, "%" PRIu64, number);
}

void json_add_numbers(Buffer *out, const char *key, const uint32_t *numbers, size_t count)
{
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        json_add_number(out, NULL, numbers[i]);
    json_close(out, ']');
}

/* JSON has no infinity, and no decimal comma, which the locale of the library's caller may have. */
void json_add_real(Buffer *out, const char *key, double number)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", fmin(number, DBL_MAX));
    char *const comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    json_add_literal(out, key, digits);
    buffer_add_text(out, strpbrk(digits, ".e") ? "" : ".0");
}

void json_add_literal(Buffer *out, const char *key, const char *json)
{
    if (!json)
        return;
    start_value(out, key);
    buffer_add_text(out, json);
}
