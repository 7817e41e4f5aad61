/* A count of solutions, of any size. A zeroed Count is 0.
 *
 * The arithmetic is GMP's, but only its mpn layer on limbs that we allocate: GMP aborts when an
 * allocation of its own fails. */
#ifndef CORE_COUNT_H
#define CORE_COUNT_H

#include <gmp.h>

#include "core/buffer.h"
#include "core/memory.h"

typedef struct Count {
    mp_limb_t *limbs; /* least significant first; the last is not 0 */
    size_t length;
    size_t capacity;
} Count;

/* Each is false if memory ran out. `words` come least significant first. */
bool count_add(Count *count, Memory *memory, const Count *more);
bool count_add_words(Count *count, Memory *memory, const uint64_t *words, size_t word_count);
bool count_multiply(Count *count, Memory *memory, const Count *factor);

/* Drops the remainder. */
void count_divide(Count *count, uint32_t divisor);

/* The count, or UINT64_MAX if it is at least that. */
uint64_t count_saturated(const Count *count);

void count_write(const Count *count, Buffer *out);

#endif
