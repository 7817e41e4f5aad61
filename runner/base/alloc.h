/* Allocation for the program, which unlike the library may give up: when memory runs out it says
 * so and exits with EXIT_BAD_INPUT. */
#ifndef RUNNER_BASE_ALLOC_H
#define RUNNER_BASE_ALLOC_H

#include "core/list.h"
#include "core/names.h"
#include "core/search.h"
#include "problems/text/span.h"

typedef enum ExitStatus {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,
    EXIT_BAD_INPUT = 2, /* also bad usage, and output that could not be written */
    EXIT_UNDECIDED = 3,
} ExitStatus;

/* Makes Jansson and GMP give up in the same way. Call it first. */
void alloc_open(void);

_Noreturn void exit_out_of_memory(void);

static inline void check_alloc(bool allocated)
{
    if (!allocated)
        exit_out_of_memory();
}

void *alloc_or_exit(Memory *memory, size_t count, size_t size);
#define NEW(memory, type, count) ((type *)alloc_or_exit(memory, count, sizeof(type)))

#define APPEND(memory, list, element) check_alloc(PUSH(memory, list, element))

/* Each makes a string in `memory`. */
char *copy_span(Memory *memory, Span span);
char *copy_text(Memory *memory, const char *text);
char *copy_printf(Memory *memory, const char *format, ...) PRINTF_LIKE(2, 3);
char *copy_vprintf(Memory *memory, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
char *copy_and_free(Memory *memory, Buffer *buffer);

/* The name's number, after adding it if it is new. */
uint32_t intern(Names *names, Memory *memory, Span name);

/* The same, but says whether the name was new. */
bool intern_is_new(Names *names, Memory *memory, Span name);

/* The contents of a buffer, none of which may have been lost. */
Span buffer_span(const Buffer *buffer);

#endif
