/* Some of a matrix's options, numbered from 0 so that a set of them is a short bitset.
 *
 * A table has a row for each way to use an item, as ColourIndex numbers them: the set of options
 * that such a use shuts out. */
#ifndef DFS_COVER_BITSETS_TABLE_H
#define DFS_COVER_BITSETS_TABLE_H

#include "dfs/cover/job.h"

/* A block is BLOCK_BITS options of VECTOR_SLOTS items. Bitsets are padded so that a chunk of
 * CHUNK_WORDS can start at any word. */
enum { BLOCK_BITS = 32, VECTOR_SLOTS = 16, CHUNK_WORDS = 4, SMALLEST_TABLE = 64 };

typedef uint64_t Chunk __attribute__((vector_size(8 * CHUNK_WORDS), aligned(8), may_alias));

/* An option, by where its entries are in the matrix. */
typedef struct TableOption {
    uint32_t option;
    uint32_t first, length;
} TableOption;

typedef struct BitTable {
    uint32_t capacity, size; /* in options */
    uint32_t words, blocks;  /* in a row */
    TableOption *options;    /* by bit, in the order of Job.ranking */
    uint64_t *rows;

    /* The primary items that were unsatisfied when the table was made, each in a slot. */
    uint32_t slot_count;
    uint32_t *item_of_slot;
    int32_t *rank_of_slot; /* of items with equally few options, the lowest rank is chosen */

    /* Their rows again, in blocks, so that a vector has a lane for each item. */
    uint32_t *lanes;

    /* For each vector of slots in turn: how many of its blocks are not all 0, and then those. */
    uint16_t *used_blocks;

    uint64_t dense_work;   /* of one node, if every block were used */
    uint64_t node_work;    /* of one node */
    uint64_t review_delay; /* the work below a node after which to review it */
} BitTable;

static inline uint32_t units_for(uint32_t number, uint32_t unit)
{
    return (number + unit - 1) / unit;
}

static inline uint32_t round_up(uint32_t number, uint32_t unit)
{
    return units_for(number, unit) * unit;
}

static inline uint64_t bit_in_word(uint32_t bit)
{
    return UINT64_C(1) << bit % 64;
}

/* Without the instruction the compiler would call a function. */
static inline uint32_t count_bits(uint64_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    bits -= bits >> 1 & UINT64_MAX / 3;
    bits = (bits & UINT64_MAX / 5) + (bits >> 2 & UINT64_MAX / 5);
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56);
#else
    return (uint32_t)__builtin_popcountll(bits);
#endif
}

static inline const uint64_t *table_row(const BitTable *table, uint32_t row)
{
    return table->rows + (size_t)row * table->words;
}

#endif
