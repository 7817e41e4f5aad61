/* The pieces that are in no bin yet. Pieces of one size are of one kind, and a search chooses among
 * kinds, so it never tries two pieces that it could not tell apart. */
#ifndef DFS_PACKING_MULTISET_H
#define DFS_PACKING_MULTISET_H

#include <assert.h>

#include "dfs/packing/pieces.h"

enum { WORD_BITS = 64 };

typedef struct SizeKind {
    uint32_t size;
    uint32_t left;  /* how many of them are in no bin */
    uint32_t first; /* where they start in the sorted list of pieces */
} SizeKind;

typedef struct Multiset {
    Pieces pieces;
    SizeKind *kinds; /* largest first */
    uint32_t kind_count;
    uint64_t *key; /* a bit for each piece taken; equal multisets have equal keys */
    uint32_t key_words;
    uint32_t *bin_of; /* by place in the input, for the pieces taken */
} Multiset;

/* How a search for a packing ended. */
typedef enum PackingOutcome {
    FAILED,    /* there is none this way */
    UNDECIDED, /* this search has given up, and another must take over */
    OVER,      /* solved, or out of budget */
} PackingOutcome;

static inline uint32_t lesser(uint32_t one, uint32_t other)
{
    return one < other ? one : other;
}

/* False if memory ran out. */
bool multiset_init(const uint32_t *sizes, uint32_t count, Memory *memory, Multiset *multiset);

/* The first kind that is no larger than `size`, or else kind_count. */
uint32_t multiset_first_fitting(const Multiset *multiset, uint32_t size);

static inline void multiset_take(Multiset *multiset, uint32_t kind, uint32_t bin)
{
    assert(kind < multiset->kind_count && multiset->kinds[kind].left > 0);
    const uint32_t place = multiset->kinds[kind].first + --multiset->kinds[kind].left;
    multiset->key[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
    multiset->bin_of[multiset->pieces.list[place].number] = bin;
}

static inline void multiset_put_back(Multiset *multiset, uint32_t kind)
{
    const uint32_t place = multiset->kinds[kind].first + multiset->kinds[kind].left++;
    multiset->key[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
}

#endif
