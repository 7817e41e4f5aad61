/* Some of a matrix's options, numbered from 0 so that a set of them is a short bitset.
 *
 * A table has a row for each way to use an item, as legend.h numbers them: the set of options
 * that such a use shuts out. */
#ifndef DFS_COVER_TABLE_H
#define DFS_COVER_TABLE_H

#include "dfs/cover/legend.h"

/* Arrays are padded so that a 512-bit vector can start at any element. */
enum { VECTOR_WORDS = 8, VECTOR_SLOTS = 16 };

/* An option, by where its entries are in the matrix. */
typedef struct Member {
    uint32_t option;
    uint32_t first;
    uint32_t length;
} Member;

typedef struct Table {
    uint32_t size;   /* how many options */
    uint32_t words;  /* in a row */
    Member *members; /* by bit, in the order of Job.ranking */
    uint64_t *rows;

    /* The primary items that were needy when the table was made, each in a slot. */
    uint32_t slot_count;
    uint32_t *item_of_slot;

    /* Their rows again, for vectors: 32 options of VECTOR_SLOTS items side by side. */
    uint32_t *lanes;
} Table;

/* Makes room for so many options. False if memory ran out. */
bool table_init(Table *table, const Job *job, const Legend *legend, uint32_t capacity);

/* Works out the rows, once the members and the slots are set. */
void table_fill(Table *table, const Job *job, const Legend *legend);

static inline uint32_t words_for(uint32_t bits)
{
    return (bits + 63) / 64;
}

static inline uint32_t round_up(uint32_t number, uint32_t unit)
{
    return (number + unit - 1) / unit * unit;
}

static inline uint64_t bit_in_word(uint32_t bit)
{
    return UINT64_C(1) << bit % 64;
}

static inline const uint64_t *table_row(const Table *table, uint32_t row)
{
    return table->rows + (size_t)row * table->words;
}

#endif
