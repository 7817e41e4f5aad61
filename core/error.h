/* What went wrong and where, in a struct that the caller owns. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Lines and columns count from 1; line 0 means that no place in a text is to blame. */
typedef struct Position {
    uint64_t line;
    uint64_t column;
} Position;

#define NOWHERE ((Position){0, 0})

typedef struct Error {
    Position at;
    bool out_of_memory; /* so that it is never taken for a fault in the input or the witness */
    char message[400];
} Error;

void error_set(Error *error, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void error_set_memory(Error *error);

/* Adds to the message, unless memory ran out. */
void error_add(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives the error this place, unless it has one or memory ran out. Always false. */
bool error_place(Error *error, Position at);

/* Each fills in the error and is false, so that a function can end with `return FAIL(...)`. */
#define FAIL_AT(error, at, ...) (error_set(error, at, __VA_ARGS__), false)
#define FAIL(error, ...) FAIL_AT(error, NOWHERE, __VA_ARGS__)
#define FAIL_MEMORY(error) (error_set_memory(error), false)

#endif
