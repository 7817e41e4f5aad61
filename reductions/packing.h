/* Sticks and kittens ask one question of each candidate answer: do these pieces go into so many
 * bins of this capacity? Sticks must fill every bin, but that follows from the sums.
 *
 * No one matrix suits every input, so there are three encodings, and dlx tries them in turn. */
#ifndef REDUCTIONS_PACKING_H
#define REDUCTIONS_PACKING_H

#include "dlx/dlx.h"
#include "reductions/solvers.h"

/* The pieces of one size. They are interchangeable, so they share an item. */
typedef struct Kind {
    uint32_t size, count;
    uint32_t first;     /* how many pieces are larger */
    uint64_t from_here; /* the total size of this kind and all the smaller */
} Kind;

/* What a problem calls things. */
typedef struct Nouns {
    const char *bin, *piece, *size;
} Nouns;

typedef struct Packing {
    Nouns nouns;
    const uint32_t *sizes;
    uint32_t piece_count;
    Kind *kinds; /* the largest first, and then one of size 0 that `kind_count` leaves out */
    uint32_t kind_count;

    /* The candidate. */
    uint32_t bins, capacity;
    uint64_t waste;  /* the room that all the bins together have to spare */
    uint64_t answer; /* what a witness is to claim */
} Packing;

/* ---- reductions/packing.c ---- */

/* False if memory ran out. */
bool packing_begin(Packing *packing, Nouns nouns, const uint32_t *sizes, uint32_t count,
                   Search *search);

void packing_propose(Packing *packing, uint32_t bins, uint32_t capacity, uint64_t answer);

/* Decides the candidate, and reports a witness if it holds. */
DlxOutcome packing_decide(const Packing *packing, Search *search);

/* A Reduction for the candidate, in the encoding of that name. */
bool packing_reduce(const Packing *packing, const char *name, Search *search, Matrix *matrix,
                    Buffer *remarks, Error *error);

/* ---- The encodings ---- */

typedef enum Scheme {
    PATTERNS,   /* an option is a whole bin */
    RESIDUES,   /* an option is a whole bin, but of its pieces only their remainders are told */
    ASSIGNMENT, /* an option is one piece in one bin */
} Scheme;

enum { MOST_MODULUS = 16 };

typedef struct Encoding {
    const Packing *packing;
    Scheme scheme;
    uint32_t kinds_told;    /* PATTERNS: fewer than all makes it a relaxation */
    uint32_t kinds_per_bin; /* PATTERNS: a limit on these makes it a restriction; 0 for none */
    uint32_t modulus;       /* RESIDUES, which is always a relaxation */
    Matrix *matrix;         /* NULL when an encoding is only being measured */
    uint64_t allowance;     /* about how many more entries it may make */
} Encoding;

/* Each is false if the allowance ran out or the search had to stop. */
bool encode_patterns(Encoding *encoding, Search *search);
bool encode_residues(Encoding *encoding, Search *search);
bool encode_assignment(Encoding *encoding, Search *search);

/* Takes so many entries, or steps that are as much work, out of the allowance. */
static inline bool afford(Encoding *encoding, uint64_t entries, Search *search)
{
    return !__builtin_sub_overflow(encoding->allowance, entries, &encoding->allowance) &&
           search_work(search, 16 * entries);
}

/* A relaxation has a solution if the packing has, but not only then. So it can only refute. */
static inline bool is_relaxation(const Encoding *encoding)
{
    return encoding->scheme == RESIDUES ||
           (encoding->scheme == PATTERNS && encoding->kinds_told < encoding->packing->kind_count);
}

/* In an ASSIGNMENT, where the items for the kinds and for the bins begin. Bins that must be full
 * are primary and come first; others are secondary. */
static inline uint32_t first_kind_item(const Packing *packing)
{
    return packing->waste == 0 ? packing->bins : 0;
}

static inline uint32_t first_bin_item(const Packing *packing)
{
    return packing->waste == 0 ? 0 : packing->kind_count;
}

/* ---- reductions/unpack.c: an Encoding is the context of both ---- */

bool decode_packing(const void *context, const Witness *cover, Search *search);
void narrate_packing(const void *context, const DlxEvent *event, const Search *search);

/* Names the matrix's items, and says in `remarks` what they mean. */
bool describe_packing(const Encoding *encoding, Buffer *remarks);

#endif
