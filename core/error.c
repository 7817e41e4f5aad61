#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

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
