/* Standard output, standard error, and Ctrl-C. */
#ifndef RUNNER_BASE_CONSOLE_H
#define RUNNER_BASE_CONSOLE_H

#include "runner/base/alloc.h"

/* Makes a closed pipe an error that is seen rather than a signal. */
void console_open(void);

/* What is added to this goes to standard output at the next flush. */
Buffer *console_out(void);

/* If the output cannot be written, these exit with EXIT_BAD_INPUT: quietly for a closed pipe. */
void console_flush(void);
void console_flush_if_full(void);

/* Whether `descriptor` is a terminal, and NO_COLOR is not set. */
bool wants_colour(int descriptor);

/* "FILE:LINE:COLUMN: message", or as much of it as is known. `file` may be NULL. */
void show_error(const char *file, const Error *error);
void print_warning(void *file, const Error *warning);
void print_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* As it is, on standard error, after what is waiting for standard output. Frees it. */
void print_aside(Buffer *text);

_Noreturn void exit_with_error(const char *file, const Error *error);
_Noreturn void exit_with_message(const char *format, ...) PRINTF_LIKE(1, 2);

/* One line on standard error that each call replaces, on a terminal only. progress_due() says
 * whether it is time for the next: after a second, and then five times a second. */
bool progress_due(void);
void progress_show(const char *format, ...) PRINTF_LIKE(1, 2);
void progress_clear(void);

/* Until catch_interrupts(), those signals remove this file before they end the program. */
void remove_if_interrupted(const char *path);

/* From now on Ctrl-C, SIGTERM and SIGHUP only set a flag, and interrupt waits. */
void catch_interrupts(void);
bool interrupted(void);

/* Dies of the signal that was caught, if any, as the shell expects. */
void exit_if_interrupted(void);

double wall_seconds(void);

/* After a read or write has failed: whether to try it again. It waits for poll()'s `event` where
 * the descriptor is non-blocking, as a parent process may have left it. */
bool should_retry(int descriptor, short event);

/* False, with errno set, unless all of it was written. */
bool write_all(int descriptor, Span bytes);

#endif
