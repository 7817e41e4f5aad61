#include "core/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(Buffer *buffer, size_t length)
{
    if (length < buffer->capacity - buffer->length)
        return true;
    if (length > SIZE_MAX / 4 - buffer->length)
        return false;
    const size_t capacity = buffer->length + buffer->length / 2 + length + 32;
    char *const bytes = realloc(buffer->bytes, capacity);
    if (!bytes)
        return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

char *buffer_extend(Buffer *buffer, size_t length)
{
    if (buffer->failed || !make_room(buffer, length)) {
        buffer->failed = true;
        return NULL;
    }
    char *const added = buffer->bytes + buffer->length;
    buffer->length += length;
    added[length] = '\0';
    return added;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t length)
{
    char *const added = buffer_extend(buffer, length);
    if (added && length > 0)
        memcpy(added, bytes, length);
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character)
{
    char *const added = buffer_extend(buffer, 1);
    if (added)
        *added = character;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
    char *const added = buffer_extend(buffer, length);
    if (added && length < sizeof brief)
        memcpy(added, brief, length);
    else if (added)
        vsnprintf(added, length + 1, format, again);
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
