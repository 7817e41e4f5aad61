#include "problems/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "problems/problem.h"

void reader_open(Reader *reader, const Problem *problem, Source source, ReadOptions options)
{
    reader->problem = problem;
    reader->options = options;
    reader->instances = 0;
    reader->start = NOWHERE;
    reader->warned = false;
    reader->state = NULL;
    reader->memory = (Memory){0};
    text_open(&reader->text, source);
}

void reader_close(Reader *reader)
{
    text_close(&reader->text);
    memory_release(&reader->memory);
}

Next reader_next(Reader *reader, Memory *memory, void **instance, Error *error)
{
    const Problem *const problem = reader->problem;
    *instance = memory_alloc(memory, 1, problem->instance_size);
    if (!*instance)
        return ready_if(FAIL_MEMORY(error));
    const Next next = problem->read(reader, memory, *instance, error);
    reader->instances += next == NEXT_READY;
    if (next != NEXT_END)
        return next;
    memory_free(memory, *instance);
    if (reader->start.line > 0)
        return NEXT_END;
    return ready_if(FAIL_AT(error, ((Position){1, 1}), "there is no input here; %s takes %s",
                            problem->name, problem->input_form));
}

void *reader_state(Reader *reader, size_t size, Error *error)
{
    if (!reader->state)
        reader->state = memory_alloc(&reader->memory, 1, size);
    if (!reader->state)
        error_set_memory(error);
    return reader->state;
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
