/* The strategy for dense matrices. It branches as arrays.c does, but a node's live options are one
 * bitset: taking an option is a few ANDs, an item's options are counted by popcount, and there is
 * nothing to undo, since a child works on a copy.
 *
 * bitsets.c sets it up, and bitsets_search.h is the search, compiled once for each instruction set
 * over the survey of bits_scalar.h or one of its twins. */
#ifndef DFS_COVER_BITSETS_H
#define DFS_COVER_BITSETS_H

#include "dfs/cover/table.h"
#include "dfs/cover/walk.h"

/* A pick is a needy item's slack (the live options that it could do without) times MAX_SLOTS, plus
 * its slot. So the least pick names the item to branch on, and is negative at a dead end. */
enum { SLOT_BITS = 12, MAX_SLOTS = 1 << SLOT_BITS, NOTHING_NEEDY = INT32_MAX };
enum { MAX_MEMBERS = 1 << 18, MAX_TABLES = 16, NO_BIT = MAX_MEMBERS, FEW_BLOCKS = 2 };

typedef struct Node {
    Table *table;
    uint64_t *live;       /* the options that fit and have not been tried; 0 past the table's end */
    int32_t *need;        /* by slot: how many more options its item must have */
    uint32_t item;        /* to branch on; NO_ITEM for every live option */
    uint64_t renumber_at; /* the walk's work at which a smaller table may be worth making */
    int64_t excess;       /* of the options taken */
} Node;

typedef struct Bitsets {
    Walk walk;
    Legend legend;
    Table tables[MAX_TABLES]; /* each with half the room of the one before, down to a word */
    uint32_t table_count;
    uint32_t mean_length; /* of an option */
    Node *nodes;          /* by depth */
    uint32_t *bit_of;     /* by option, in the first table */

    /* Only for multiplicities. */
    uint32_t *room;    /* by item: how many more options it may have */
    uint32_t *closing; /* the rows that the option being taken strikes out */
} Bitsets;

/* Makes nodes[0] the root of the whole tree. */
void bitsets_reset(Bitsets *bitsets);

/* Moves the open node to a smaller table, if that is likely to pay. */
void bitsets_renumber(Bitsets *bitsets);

/* Removes the live options that a node can no longer afford. */
void bitsets_drop_dear(const Bitsets *bitsets, Node *node);

Walk *bitsets_create(Job *job, size_t bytes);

#endif
