/* Sticks and kittens ask one question of each candidate answer: do these pieces go into so many
 * bins of this capacity? Sticks must fill every bin, but that follows from the sums. */
#ifndef REDUCTIONS_PACKING_PACKING_H
#define REDUCTIONS_PACKING_PACKING_H

#include "dlx/dlx.h"

/* The pieces of one size. They are interchangeable, so they share an item. */
typedef struct PieceKind {
    uint32_t size, count;
    uint32_t first;     /* how many pieces are larger */
    uint64_t from_here; /* the total size of this kind and all the smaller */
} PieceKind;

/* What a problem calls things. */
typedef struct Nouns {
    const char *bin, *piece, *size;
} Nouns;

typedef struct Packing {
    Nouns nouns;
    const uint32_t *sizes;
    uint32_t piece_count;
    PieceKind *kinds; /* the largest first, and then one of size 0 that `kind_count` leaves out */
    uint32_t kind_count;

    /* The candidate. */
    uint32_t bins, capacity;
    uint64_t waste;  /* the room that all the bins together have to spare */
    uint64_t answer; /* what a witness is to claim */
} Packing;

/* False if memory ran out. */
bool packing_begin(Packing *packing, Nouns nouns, const uint32_t *sizes, uint32_t count,
                   Search *search);

void packing_propose(Packing *packing, uint32_t bins, uint32_t capacity, uint64_t answer);

/* No one matrix suits every packing, so decide.c tries three encodings in turn. It reports a
 * witness if the candidate holds. */
DlxOutcome packing_decide(const Packing *packing, Search *search);

/* A Reduction for the candidate, in the encoding of that name. */
bool packing_reduce(const Packing *packing, const char *name, Search *search, Matrix *matrix,
                    Buffer *remarks, Error *error);

#endif
