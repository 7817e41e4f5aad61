/* The limits that a search gets unless it is told otherwise, and the most that it can be told. */
#ifndef RUNNER_BASE_LIMITS_H
#define RUNNER_BASE_LIMITS_H

#include "core/search.h"

enum { DEFAULT_SECONDS = 10, DEFAULT_MIB = 1024 };
enum { MOST_SECONDS = 100000000, MOST_MIB = 1 << 30 };
#define MOST_NODES ((uint64_t)INT64_MAX)

/* Takes from `fallback` each limit that `limits` lacks. */
static inline Limits limits_or(Limits limits, Limits fallback)
{
    return (Limits){limits.seconds > 0 ? limits.seconds : fallback.seconds,
                    limits.nodes ? limits.nodes : fallback.nodes,
                    limits.bytes ? limits.bytes : fallback.bytes};
}

static inline size_t mib_to_bytes(uint64_t mib)
{
    return mib > SIZE_MAX >> 21 ? SIZE_MAX / 2 : (size_t)mib << 20;
}

#define DEFAULT_LIMITS ((Limits){DEFAULT_SECONDS, 0, mib_to_bytes(DEFAULT_MIB)})

/* Reading an instance may take as much as solving it. A limit that is meant to cut a search short
 * should not stop the reading of an ordinary input, so this much is always allowed. */
static inline Limits limits_for_reading(Limits limits)
{
    enum { LEAST_SECONDS = 1, LEAST_BYTES = 16 << 20 };
    return (Limits){limits.seconds > 0 && limits.seconds < LEAST_SECONDS ? LEAST_SECONDS
                                                                         : limits.seconds,
                    .bytes = limits.bytes < LEAST_BYTES ? LEAST_BYTES : limits.bytes};
}

/* A plain decimal such as 10, 0.5 or 1e-3, from 0 to MOST_SECONDS. */
bool parse_decimal(const char *text, double *number);

#endif
