/* How a board lies in vectors, for the BOX that the including file has defined.
 *
 * A Lanes value holds one word for each box of the grid, so one operation does the same thing in
 * every box. A word is mostly a set of symbols, bit k standing for symbol k + 1. The boxes of a
 * band (a row of boxes) are neighbours, and each band is padded to a power of two:
 *
 *     9x9     | 0 1 2 . | 3 4 5 . | 6 7 8 . | . . . . |     sixteen 16-bit words
 *
 * The words of the padding hold no symbols. */
#ifndef DFS_SUDOKU_VECTOR_LAYOUT_H
#define DFS_SUDOKU_VECTOR_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

#include "core/cpu.h"

#if BOX <= 4
typedef uint16_t Word;
enum { BAND_LANES = 4, LANES = 16 };
#else
typedef uint32_t Word;
enum { BAND_LANES = 8, LANES = BOX * BAND_LANES };
#endif

enum { SIDE = BOX * BOX, CELLS = SIDE * SIDE, ALL_SYMBOLS = (1 << SIDE) - 1 };

/* The compiler's own vectors, as wide as the including header's registers. */
typedef Word Vector __attribute__((vector_size(VECTOR_BYTES)));
enum { VECTORS = LANES * sizeof(Word) / VECTOR_BYTES };

typedef struct Lanes {
    Vector part[VECTORS];
} Lanes;

/* A lane and the word in it. */
typedef struct Maximum {
    uint32_t lane;
    uint32_t value;
} Maximum;

/* A pass is fast only as straight-line code on registers, so its loops are unrolled and its parts
 * ALWAYS_INLINE. The search recurses, so what it calls on a whole board is NOINLINE, which keeps
 * its own frames small. */
#define COUNT_UP(index, count) for (uint32_t index = 0; (index) < (count); (index)++)
#ifdef __SANITIZE_ADDRESS__ /* gcc would take minutes over the instrumented straight-line code */
#pragma GCC optimize("no-var-tracking", "no-var-tracking-assignments")
#define UNROLLED(index, count) COUNT_UP(index, count)
#else
#define UNROLLED(index, count) _Pragma("GCC unroll 16") COUNT_UP(index, count)
#endif

/* A loop that is unrolled only where Lanes is one register. Elsewhere they would overflow. */
#if VECTOR_BYTES == 32 && BOX <= 4
#define EACH(index, count) UNROLLED (index, count)
#else
#define EACH(index, count) _Pragma("GCC unroll 1") COUNT_UP(index, count)
#endif

/* Calls an ALWAYS_INLINE function whose last argument is the set of rules that are off. Where speed
 * is the point, the usual call gets a copy with no switch in it. */
#define WITH_SWITCHES(function, rules_off, ...)                                                    \
    (VECTORS == 1 && (rules_off) == 0 ? function(__VA_ARGS__, 0) : function(__VA_ARGS__, rules_off))

/* The Lanes whose vector number `i` is `value`. Spelling the vectors out, with no loop, keeps them
 * in registers at any level of optimisation. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name that is being declared */
#define PART(i, number, value)                                                                     \
    __extension__({                                                                                \
        enum { i = (number) };                                                                     \
        (Vector)(value);                                                                           \
    })
/* NOLINTEND(bugprone-macro-parentheses) */
#define FIVE_PARTS(i, from, value)                                                                 \
    PART(i, from, value), PART(i, (from) + 1, value), PART(i, (from) + 2, value),                  \
        PART(i, (from) + 3, value), PART(i, (from) + 4, value)
#if BOX <= 4 && VECTOR_BYTES == 32
#define BY_PARTS(i, value) ((Lanes){{PART(i, 0, value)}})
#elif BOX <= 4
#define BY_PARTS(i, value) ((Lanes){{PART(i, 0, value), PART(i, 1, value)}})
#elif VECTOR_BYTES == 32
#define BY_PARTS(i, value) ((Lanes){{FIVE_PARTS(i, 0, value)}})
#else
#define BY_PARTS(i, value) ((Lanes){{FIVE_PARTS(i, 0, value), FIVE_PARTS(i, 5, value)}})
#endif

ALWAYS_INLINE Word word_at(const Lanes *lanes, uint32_t lane)
{
    return ((const Word *)lanes)[lane];
}

/* The greatest word, and the first lane that holds it. */
#if VECTOR_BYTES != 32 || BOX > 4 /* otherwise avx2.h has it */
ALWAYS_INLINE Maximum highest(Lanes numbers)
{
    Maximum maximum = {0};
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (word_at(&numbers, lane) > maximum.value)
            maximum = (Maximum){lane, word_at(&numbers, lane)};
    return maximum;
}
#endif

ALWAYS_INLINE void set_word(Lanes *lanes, uint32_t lane, uint32_t word)
{
    ((Word *)lanes)[lane] = (Word)word;
}

#endif
