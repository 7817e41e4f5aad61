#include "problems/reader.h"

#include <stdarg.h>
#include <stdio.h>

void reader_open(Reader *reader, const Problem *problem, Source source, ReadOptions options)
{
    *reader = (Reader){problem, options, .memory.limit = options.limits.bytes};
    text_open(&reader->text, source);
    reader_restart(reader);
}

void reader_turn_to(Reader *reader, const Value *value)
{
    reader->text.source = (Source){.value = value};
    text_rewind(&reader->text);
}

void reader_restart(Reader *reader)
{
    memory_release(&reader->memory);
    reader->form = NULL;
    reader->on_trial = reader->form_guessed = false;
    reader->instances = 0;
    reader->start = NOWHERE;
    reader->state = NULL;
    reader->text.tidies_all = true;
}

void reader_close(Reader *reader)
{
    text_close(&reader->text);
    memory_release(&reader->memory);
}

void *reader_state(Reader *reader, size_t size, Error *error)
{
    if (!reader->state)
        reader->state = memory_alloc(&reader->memory, 1, size);
    if (!reader->state)
        error_set_memory(error);
    return reader->state;
}

bool reader_has_time(Reader *reader, Error *error)
{
    const double seconds = reader->options.limits.seconds;
    if (seconds > 0 && reader->deadline == 0)
        reader->deadline = cpu_seconds() + seconds;
    if (seconds == 0 || cpu_seconds() < reader->deadline)
        return true;
    error_set(error, reader->start, "stopped by the time limit while reading this instance");
    error->out_of_memory = true; /* the text is not at fault */
    return false;
}

void read_warn(const ReadOptions *options, Position at, const char *format, ...)
{
    if (!options->warn)
        return;
    Error warning = {.at = at};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    options->warn(options->context, &warning);
}
