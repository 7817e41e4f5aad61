/* The pieces that are in no stick yet. Pieces of one length are of one kind, and a search chooses
 * among kinds, so it never tries two pieces that it could not tell apart. */
#ifndef DFS_STICKS_PILE_H
#define DFS_STICKS_PILE_H

#include "dfs/sticks/pieces.h"

enum { WORD_BITS = 64 };

typedef struct Kind {
    uint32_t length;
    uint32_t count;
    uint32_t left;  /* how many of them are in the pile */
    uint32_t first; /* where they start in the sorted list of pieces */
} Kind;

typedef struct Pile {
    Pieces pieces;
    Kind *kinds; /* longest first */
    uint32_t kind_count;
    uint64_t *key; /* a bit for each piece taken; equal piles have equal keys */
    uint32_t key_words;
    uint32_t *stick_of; /* by place in the input, for the pieces taken */
} Pile;

static inline uint32_t lesser(uint32_t one, uint32_t other)
{
    return one < other ? one : other;
}

/* False if memory ran out. */
bool pile_up(const Sticks *sticks, Memory *memory, Pile *pile);

/* The first kind that is no longer than `length`, or else kind_count. */
uint32_t pile_first_fitting(const Pile *pile, uint32_t length);

static inline void pile_take(Pile *pile, uint32_t kind, uint32_t stick)
{
    const uint32_t place = pile->kinds[kind].first + --pile->kinds[kind].left;
    pile->key[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
    pile->stick_of[pile->pieces.list[place].number] = stick;
}

static inline void pile_put_back(Pile *pile, uint32_t kind)
{
    const uint32_t place = pile->kinds[kind].first + pile->kinds[kind].left++;
    pile->key[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
}

#endif
