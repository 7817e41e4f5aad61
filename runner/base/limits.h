#ifndef RUNNER_BASE_LIMITS_H
#define RUNNER_BASE_LIMITS_H

#include "solve/settings.h"

static inline size_t mib_to_bytes(uint64_t mib)
{
    return mib > SIZE_MAX >> 21 ? SIZE_MAX / 2 : (size_t)mib << 20;
}

/* A plain decimal such as 10, 0.5 or 1e-3, from 0 to MOST_SECONDS. */
bool parse_decimal(const char *text, double *number);

#endif
