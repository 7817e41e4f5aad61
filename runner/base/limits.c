#include "runner/base/limits.h"

#include <stdlib.h>
#include <string.h>

bool parse_decimal(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "0123456789.eE+-")] && *number >= 0 &&
           *number <= MOST_SECONDS;
}
