/* Writes JSON, in ASCII and one object a line, straight into a Buffer.
 *
 * Each call adds a value to the innermost object or list that is open. In a list, `key` is NULL. */
#ifndef PROBLEMS_TEXT_JSON_H
#define PROBLEMS_TEXT_JSON_H

#include "core/buffer.h"

/* A line is an object whose first key is "type". */
void json_open_line(Buffer *out, const char *type);
void json_close_line(Buffer *out);

/* `bracket` is a square one for a list, and a curly one for an object. */
void json_open(Buffer *out, const char *key, char bracket);
void json_close(Buffer *out, char bracket);

/* Bytes that are not UTF-8 are spelt out, as \xff. Nothing is added for NULL. */
void json_add_text(Buffer *out, const char *key, const char *text);
void json_add_texts(Buffer *out, const char *key, const char *const *texts, size_t count);

void json_add_number(Buffer *out, const char *key, uint64_t number);
void json_add_numbers(Buffer *out, const char *key, const uint32_t *numbers, size_t count);

/* To six digits. */
void json_add_real(Buffer *out, const char *key, double number);

/* A value that is JSON already, such as "true". Nothing is added for NULL. */
void json_add_literal(Buffer *out, const char *key, const char *json);

static inline void json_add_bool(Buffer *out, const char *key, bool truth)
{
    json_add_literal(out, key, truth ? "true" : "false");
}

/* A flag is left out unless it is set. */
static inline void json_add_flag(Buffer *out, const char *key, bool flag)
{
    json_add_literal(out, key, flag ? "true" : NULL);
}

#endif
