/* Which vector instructions this processor has.
 *
 * The build gives a file named *_avx2.c or *_avx512.c the matching compiler flags on x86-64, and
 * leaves it out elsewhere. Nothing in such a file may run before the test here has passed. */
#ifndef CORE_CPU_H
#define CORE_CPU_H

#include <stdbool.h>

#if defined(__x86_64__) && !defined(CROSSCOVER_PORTABLE)
#define HAVE_X86_VECTORS 1

static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static inline bool cpu_has_avx512(void)
{
    return cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vpopcntdq") &&
           __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("avx512vbmi2");
}
#endif

#endif
