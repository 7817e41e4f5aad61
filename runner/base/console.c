#include "runner/base/console.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runner/base/escape.h"

enum { FLUSH_BYTES = 1 << 16, MESSAGE_BYTES = 2048 };

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

static Buffer standard_output;
static atomic_int caught_signal; /* read by the threads of a count too */
static const char *doomed_path;
static double next_progress;
static bool progress_shown;

double wall_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void console_open(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    /* A closed standard descriptor would be reused for a file or a worker's socket. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    next_progress = isatty(STDERR_FILENO) ? wall_seconds() + 1 : 0;
}

bool should_retry(int descriptor, short event)
{
    if (errno == EAGAIN && !interrupted() &&
        poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1) > 0)
        return true;
    return errno == EINTR && !interrupted();
}

bool write_all(int descriptor, Span bytes)
{
    while (bytes.length > 0) {
        const ssize_t written = write(descriptor, bytes.start, bytes.length);
        if (written < 0 && !should_retry(descriptor, POLLOUT))
            return false;
        bytes = span_after(bytes, written < 0 ? 0 : (size_t)written);
    }
    return true;
}

Buffer *console_out(void)
{
    return &standard_output;
}

void console_flush(void)
{
    const Span pending = buffer_span(&standard_output);
    if (pending.length == 0)
        return;
    progress_clear();
    const bool written = write_all(STDOUT_FILENO, pending);
    buffer_truncate(&standard_output, 0);
    if (written)
        return;
    exit_if_interrupted();
    if (errno != EPIPE)
        fprintf(stderr, "crosscover: cannot write the output: %s\n", strerror(errno));
    exit(EXIT_BAD_INPUT);
}

void console_flush_if_full(void)
{
    if (standard_output.length >= FLUSH_BYTES)
        console_flush();
}

bool wants_colour(int descriptor)
{
    const char *const no_colour = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    return isatty(descriptor) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_message(const char *file, Position at, const char *kind, const char *message)
{
    Buffer line = {0};
    escape_line(&line, file ? file : "crosscover");
    if (file && at.line > 0)
        buffer_printf(&line, ":%" PRIu64 ":%" PRIu64, at.line, at.column);
    buffer_printf(&line, ": %s", kind);
    escape_line(&line, message);
    buffer_add_char(&line, '\n');
    console_flush();
    progress_clear();
    write_all(STDERR_FILENO, buffer_span(&line));
    buffer_free(&line);
}

void show_error(const char *file, const Error *error)
{
    print_message(file, error->at, "", error->message);
}

void print_warning(void *file, const Error *warning)
{
    print_message(file, warning->at, "warning: ", warning->message);
}

static void print_formatted(const char *format, va_list arguments)
{
    char message[MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    print_message(NULL, NOWHERE, "", message);
}

void print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(format, arguments);
    va_end(arguments);
}

void print_aside(Buffer *text)
{
    console_flush();
    progress_clear();
    write_all(STDERR_FILENO, buffer_span(text));
    buffer_free(text);
}

void exit_with_error(const char *file, const Error *error)
{
    exit_if_interrupted();
    show_error(file, error);
    exit(EXIT_BAD_INPUT);
}

void exit_with_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(format, arguments);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}

bool progress_due(void)
{
    return next_progress > 0 && wall_seconds() >= next_progress;
}

void progress_show(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("\r", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\033[K", stderr);
    va_end(arguments);
    progress_shown = true;
    next_progress = wall_seconds() + 0.2;
}

void progress_clear(void)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
}

static void note_signal(int number)
{
    caught_signal = number;
}

static void remove_and_die(int number)
{
    unlink(doomed_path);
    signal(number, SIG_DFL);
    raise(number);
}

/* SIGHUP stays ignored under nohup. */
static void handle_interrupts(void (*handler)(int))
{
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action = {.sa_handler = handler};
        struct sigaction before;
        sigaction(interrupts[i], &action, &before);
        if (interrupts[i] == SIGHUP && before.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &before, NULL);
    }
}

void remove_if_interrupted(const char *path)
{
    doomed_path = path;
    handle_interrupts(remove_and_die);
}

void catch_interrupts(void)
{
    handle_interrupts(note_signal);
}

bool interrupted(void)
{
    return caught_signal != 0;
}

void exit_if_interrupted(void)
{
    if (!caught_signal)
        return;
    progress_clear();
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}
