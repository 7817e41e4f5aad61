/* Text or bytes that grow. A zeroed Buffer is empty.
 *
 * Running out of memory sets `failed` and drops later additions, so a writer checks only once. */
#ifndef CORE_BUFFER_H
#define CORE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>

#include "core/error.h"

typedef struct Buffer {
    char *bytes; /* followed by a NUL, once anything is added */
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `length` bytes for the caller to fill in. NULL if it cannot. */
char *buffer_extend(Buffer *buffer, size_t length);

/* The contents as a string, never NULL. */
const char *buffer_text(const Buffer *buffer);

/* Keeps the first `length` bytes, and the room. */
void buffer_truncate(Buffer *buffer, size_t length);
void buffer_free(Buffer *buffer);

#endif
