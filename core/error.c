#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, Position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->at = at;
    error->out_of_memory = false;
}

void error_set_memory(Error *error)
{
    error_set(error, NOWHERE, "out of memory");
    error->out_of_memory = true;
}

void error_add(Error *error, const char *format, ...)
{
    const size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    if (!error->out_of_memory)
        vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}

bool error_place(Error *error, Position at)
{
    if (error->at.line == 0 && !error->out_of_memory)
        error->at = at;
    return false;
}
