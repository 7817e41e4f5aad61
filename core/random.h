/* Random numbers (SplitMix64) and hashes that are the same on every machine.
 *
 * Seeds and input hashes stand in users' files, so these functions never change their values. */
#ifndef CORE_RANDOM_H
#define CORE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#define GOLDEN_RATIO_64 UINT64_C(0x9e3779b97f4a7c15)

/* Any state is a good seed. */
typedef struct Random {
    uint64_t state;
} Random;

/* A one-to-one function in which every bit of the input affects every bit of the output. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += GOLDEN_RATIO_64;
    return scramble(random->state);
}

/* From 0 to bound - 1. */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

/* From low to high, both included. */
static inline uint32_t random_between(Random *random, uint32_t low, uint32_t high)
{
    return low + random_below(random, high - low + 1);
}

static inline void random_shuffle(Random *random, uint32_t *numbers, uint32_t count)
{
    for (; count > 1; count--) {
        const uint32_t chosen = random_below(random, count);
        const uint32_t last = numbers[count - 1];
        numbers[count - 1] = numbers[chosen];
        numbers[chosen] = last;
    }
}

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return scramble(hash + GOLDEN_RATIO_64 + scramble(number));
}

/* FNV-1a, scrambled so that its low bits can index a table. */
static inline uint64_t hash_bytes(const void *bytes, size_t length)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return scramble(hash);
}

#endif
