#include "runner/base/alloc.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void exit_out_of_memory(void)
{
    fputs("crosscover: out of memory\n", stderr);
    exit(EXIT_BAD_INPUT);
}

static void *gmp_reallocate(void *block, size_t old_bytes, size_t bytes)
{
    (void)old_bytes;
    void *const moved = realloc(block, bytes);
    check_alloc(moved != NULL);
    return moved;
}

static void *allocate(size_t bytes)
{
    return gmp_reallocate(NULL, 0, bytes);
}

void alloc_open(void)
{
    json_set_alloc_funcs(allocate, free);
    mp_set_memory_functions(allocate, gmp_reallocate, NULL);
}

void *alloc_or_exit(Memory *memory, size_t count, size_t size)
{
    void *const block = memory_alloc(memory, count, size);
    check_alloc(block != NULL);
    return block;
}

char *copy_span(Memory *memory, Span span)
{
    char *const copy = keep_bytes(memory, span.start, span.length);
    check_alloc(copy != NULL);
    return copy;
}

char *copy_text(Memory *memory, const char *text)
{
    return copy_span(memory, span_of(text));
}

char *copy_vprintf(Memory *memory, const char *format, va_list arguments)
{
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    return copy_and_free(memory, &text);
}

char *copy_printf(Memory *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const text = copy_vprintf(memory, format, arguments);
    va_end(arguments);
    return text;
}

char *copy_and_free(Memory *memory, Buffer *buffer)
{
    char *const copy = copy_span(memory, buffer_span(buffer));
    buffer_free(buffer);
    return copy;
}

uint32_t intern(Names *names, Memory *memory, Span name)
{
    const uint32_t number = names_add(names, memory, name.start, name.length);
    check_alloc(number != NO_NAME);
    return number;
}

bool intern_is_new(Names *names, Memory *memory, Span name)
{
    const uint32_t known = names->count;
    return intern(names, memory, name) == known;
}

Span buffer_span(const Buffer *buffer)
{
    check_alloc(!buffer->failed);
    return (Span){buffer_text(buffer), buffer->length};
}
