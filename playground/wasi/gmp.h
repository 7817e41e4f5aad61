/* Debian has no GMP for WebAssembly. These are the few of its calls that core/count.h needs, on
 * limbs of 32 bits. Each returns what is left over: a carry, a borrow or a remainder. */
#ifndef PLAYGROUND_WASI_GMP_H
#define PLAYGROUND_WASI_GMP_H

#include <stdint.h>
#include <string.h>

#define GMP_NUMB_BITS 32

typedef uint32_t mp_limb_t;
typedef int32_t mp_size_t;

static inline void mpn_zero(mp_limb_t *limbs, mp_size_t length)
{
    memset(limbs, 0, (size_t)length * sizeof *limbs);
}

/* `b` is no longer than `a`. */
static inline mp_limb_t mpn_add(mp_limb_t *sum, const mp_limb_t *a, mp_size_t a_length,
                                const mp_limb_t *b, mp_size_t b_length)
{
    uint64_t carry = 0;
    for (mp_size_t i = 0; i < a_length; i++, carry >>= GMP_NUMB_BITS) {
        carry += (uint64_t)a[i] + (i < b_length ? b[i] : 0);
        sum[i] = (mp_limb_t)carry;
    }
    return (mp_limb_t)carry;
}

static inline mp_limb_t mpn_add_1(mp_limb_t *sum, const mp_limb_t *a, mp_size_t length, mp_limb_t b)
{
    return mpn_add(sum, a, length, &b, 1);
}

static inline mp_limb_t mpn_sub_1(mp_limb_t *rest, const mp_limb_t *a, mp_size_t length,
                                  mp_limb_t b)
{
    for (mp_size_t i = 0; i < length; i++) {
        const mp_limb_t limb = a[i];
        rest[i] = limb - b;
        b = limb < b;
    }
    return b;
}

/* Adds `a` times `factor` to `sum`. */
static inline mp_limb_t mpn_addmul_1(mp_limb_t *sum, const mp_limb_t *a, mp_size_t length,
                                     mp_limb_t factor)
{
    uint64_t carry = 0;
    for (mp_size_t i = 0; i < length; i++, carry >>= GMP_NUMB_BITS) {
        carry += (uint64_t)a[i] * factor + sum[i];
        sum[i] = (mp_limb_t)carry;
    }
    return (mp_limb_t)carry;
}

/* We ask for no limbs of a fraction. */
static inline mp_limb_t mpn_divrem_1(mp_limb_t *quotient, mp_size_t fraction_length,
                                     const mp_limb_t *a, mp_size_t length, mp_limb_t divisor)
{
    (void)fraction_length;
    uint64_t rest = 0;
    for (mp_size_t i = length; i-- > 0; rest %= divisor) {
        rest = rest << GMP_NUMB_BITS | a[i];
        quotient[i] = (mp_limb_t)(rest / divisor);
    }
    return (mp_limb_t)rest;
}

#endif
