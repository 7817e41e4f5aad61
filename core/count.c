#include "core/count.h"

#include <inttypes.h>
#include <string.h>

enum { LIMBS_PER_WORD = 64 / GMP_NUMB_BITS, GROUP_DIGITS = 9, GROUP_BASE = 1000000000 };

static size_t without_leading_zeros(const mp_limb_t *limbs, size_t length)
{
    while (length > 0 && limbs[length - 1] == 0)
        length--;
    return length;
}

/* Adds `limbs`, shifted left by `offset` limbs. */
static bool add_limbs(Count *count, Memory *memory, const mp_limb_t *limbs, size_t length,
                      size_t offset)
{
    if (length == 0)
        return true;
    const size_t room = 1 + (count->length > offset + length ? count->length : offset + length);
    if (!RESERVE(memory, count->limbs, count->capacity, room))
        return false;
    memset(count->limbs + count->length, 0, (room - count->length) * sizeof(mp_limb_t));
    mp_limb_t *const target = count->limbs + offset;
    mpn_add(target, target, (mp_size_t)(room - offset), limbs, (mp_size_t)length);
    count->length = without_leading_zeros(count->limbs, room);
    return true;
}

bool count_add(Count *count, Memory *memory, const Count *more)
{
    return add_limbs(count, memory, more->limbs, more->length, 0);
}

bool count_add_words(Count *count, Memory *memory, const uint64_t *words, size_t word_count)
{
    for (size_t i = 0; i < word_count; i++) {
        const mp_limb_t limbs[] = {(mp_limb_t)words[i], (mp_limb_t)(words[i] >> 32)};
        if (words[i] && !add_limbs(count, memory, limbs, LIMBS_PER_WORD, i * LIMBS_PER_WORD))
            return false;
    }
    return true;
}

/* Long multiplication, in place from the highest limb down. mpn_mul() might allocate, and abort. */
bool count_multiply(Count *count, Memory *memory, const Count *factor)
{
    const size_t length = count->length, extra = factor->length;
    if (length == 0 || extra == 0) {
        count->length = 0;
        return true;
    }
    if (!RESERVE(memory, count->limbs, count->capacity, length + extra))
        return false;
    mpn_zero(count->limbs + length, (mp_size_t)extra);
    for (size_t i = length; i-- > 0;) {
        mp_limb_t *const low = count->limbs + i;
        const mp_limb_t limb = *low;
        *low = 0;
        const mp_limb_t carry = mpn_addmul_1(low, factor->limbs, (mp_size_t)extra, limb);
        mpn_add_1(low + extra, low + extra, (mp_size_t)(length - i), carry);
    }
    count->length = without_leading_zeros(count->limbs, length + extra);
    return true;
}

void count_divide(Count *count, uint32_t divisor)
{
    if (count->length > 0)
        mpn_divrem_1(count->limbs, 0, count->limbs, (mp_size_t)count->length, divisor);
    count->length = without_leading_zeros(count->limbs, count->length);
}

uint64_t count_saturated(const Count *count)
{
    if (count->length > LIMBS_PER_WORD)
        return UINT64_MAX;
    const uint64_t low = count->length > 0 ? count->limbs[0] : 0;
    return count->length > 1 ? (uint64_t)count->limbs[1] << 32 | low : low;
}

void count_write(const Count *count, Buffer *out)
{
    if (count->length <= LIMBS_PER_WORD) {
        buffer_printf(out, "%" PRIu64, count_saturated(count));
        return;
    }
    Memory scratch = {0};
    mp_limb_t *rest;
    uint32_t *groups;
    if (ALLOCATE(&scratch, rest, count->length) && ALLOCATE(&scratch, groups, 3 * count->length)) {
        memcpy(rest, count->limbs, count->length * sizeof *rest);
        size_t n = 0;
        for (size_t length = count->length; length; length = without_leading_zeros(rest, length))
            groups[n++] = (uint32_t)mpn_divrem_1(rest, 0, rest, (mp_size_t)length, GROUP_BASE);
        for (size_t i = n; i-- > 0;)
            buffer_printf(out, "%0*" PRIu32, i == n - 1 ? 1 : GROUP_DIGITS, groups[i]);
    }
    out->failed |= scratch.exhausted;
    memory_release(&scratch);
}
