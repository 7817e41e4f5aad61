/* Some of a matrix's options, numbered from 0 so that a set of them is a short bitset.
 *
 * A table has a row for each way to use an item, as legend.h numbers them: the set of options
 * that such a use shuts out. */
#ifndef DFS_COVER_TABLE_H
#define DFS_COVER_TABLE_H

#include <string.h>

#include "dfs/cover/legend.h"

/* A block is BLOCK_BITS options of VECTOR_SLOTS items. Bitsets are padded so that a chunk of
 * CHUNK_WORDS can start at any word. */
enum { BLOCK_BITS = 32, VECTOR_SLOTS = 16, CHUNK_WORDS = 4 };

/* An option, by where its entries are in the matrix. */
typedef struct Member {
    uint32_t option;
    uint32_t first;
    uint32_t length;
} Member;

typedef struct Table {
    uint32_t capacity, size; /* in options */
    uint32_t words, blocks;  /* in a row */
    Member *members;         /* by bit, in the order of Job.ranking */
    uint64_t *rows;

    /* The primary items that were needy when the table was made, each in a slot. */
    uint32_t slot_count;
    uint32_t *item_of_slot;

    /* Their rows again, in blocks, so that a vector has a lane for each item. */
    uint32_t *lanes;

    uint64_t node_work; /* of one node */
    uint64_t patience;  /* the work below a node after which a smaller table may be worth making */
} Table;

/* Makes room for so many options. False if memory ran out. */
bool table_init(Table *table, const Job *job, const Legend *legend, uint32_t capacity);

/* Works out the rows, once the members and the slots are set. */
void table_fill(Table *table, const Job *job, const Legend *legend);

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

/* For the vector code, which runs only where the low half of a word comes first. */
static inline int32_t live_in_block(const uint64_t *live, size_t block)
{
    int32_t options;
    memcpy(&options, (const char *)live + sizeof options * block, sizeof options);
    return options;
}

static inline const uint64_t *table_row(const Table *table, uint32_t row)
{
    return table->rows + (size_t)row * table->words;
}

#endif
