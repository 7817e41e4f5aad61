/* What the inner loops ask of the compiler, and which vector instructions this processor has.
 *
 * The build gives a file named *_avx2.c the matching compiler flags on x86-64, and
 * leaves it out elsewhere. Nothing in such a file may run before the test here has passed. */
#ifndef CORE_CPU_H
#define CORE_CPU_H

#include <stdbool.h>

/* For a function that is fast only as part of its caller, as when its arguments are constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))

#if defined(__x86_64__) && !defined(CROSSCOVER_PORTABLE)
#define HAVE_X86_VECTORS 1

static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

/* Chooses between two builds of some code. Where the first is left out, it is not even named. */
#define AVX2_OR_PORTABLE(allowed, avx2, portable)                                                  \
    ((allowed) && cpu_has_avx2() ? (avx2) : (portable))
#else
#define AVX2_OR_PORTABLE(allowed, avx2, portable) (portable)
#endif

#endif
