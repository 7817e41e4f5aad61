/* The strategy for dense matrices. It branches as arrays/ does, but a node's live options are one
 * bitset: taking an option is a few ANDs, an item's options are counted by popcount, and there is
 * nothing to undo, since a child works on a copy.
 *
 * For example, with the options (a b), (b c) and (c) as three bits, the items' rows are a = 100, b
 * = 110 and c = 011. To take (a b) leaves 111 & ~100 & ~110 = 001 live. Then c has popcount(001 &
 * 011) = 1 option.
 *
 * bitsets.c sets it up, and search.h is the search, compiled once for each instruction set. */
#ifndef DFS_COVER_BITSETS_STATE_H
#define DFS_COVER_BITSETS_STATE_H

#include "core/random.h"
#include "dfs/cover/bitsets/table.h"
#include "dfs/cover/strategy.h"

/* An unsatisfied item's score is its slack (the live options that it could do without) times
 * MAX_SLOTS, plus its rank. So the least score names the item to branch on, and is negative at a
 * dead end. */
enum { SLOT_BITS = 12, MAX_SLOTS = 1 << SLOT_BITS, ALL_SATISFIED = INT32_MAX };
enum { MAX_OPTIONS = 1 << 18, MAX_TABLES = 16, NO_BIT = MAX_OPTIONS, FEW_BLOCKS = 2 };

typedef struct BitsetNode {
    BitTable *table;
    uint64_t *live;       /* the options that fit and have not been tried; 0 past the table's end */
    int32_t *need;        /* by slot: how many more options its item must have */
    uint32_t item;        /* to branch on; NO_ITEM for every live option */
    bool revised;         /* by consistency.c */
    uint64_t review_at;   /* the walk's work at which bitsets_review() is due */
    int64_t reduced_cost; /* of the options taken */
} BitsetNode;

/* Strategy.advance(), as compiled for each instruction set. */
typedef WalkOutcome Kernel(Walk *walk, uint64_t until);
Kernel bitsets_portable, bitsets_avx2;

/* Working space for consistency.c, and how its passes have lately gone. */
typedef struct Revision {
    uint32_t *supports; /* the live options of one item */
    uint64_t *suspect_words;
    uint32_t *suspect_chunks;
    Random random;
    double mean_cost;  /* in nodes of the same table */
    double mean_yield; /* the share of a node's live options that its first pass removes */
} Revision;

typedef struct Bitsets {
    Walk walk;
    Kernel *kernel;
    BitTable tables[MAX_TABLES]; /* each with half the room of the one before, down to a word */
    uint32_t table_count;
    uint32_t mean_length; /* of an option */
    BitsetNode *nodes;    /* by depth */
    uint32_t *bit_of;     /* by option, in the first table */
    uint32_t *item_of_rank;

    /* Only for multiplicities. */
    uint32_t *room;          /* by item: how many more options it may have */
    uint32_t *conflict_rows; /* the rows whose options the one being taken rules out */

    Revision revision;
} Bitsets;

/* Completes a table whose options and slots are set, and counts the work. */
void bitsets_fill(Bitsets *bitsets, BitTable *table);

/* Makes all of its table's options live in a node, whose bitset was `words_before` long. */
void bitsets_make_all_live(BitsetNode *node, uint32_t words_before);

/* Removes the options that clash with all those of an unsatisfied item, in one pass over the items.
 * Returns how many. */
uint32_t bitsets_revise_items(Bitsets *bitsets, BitsetNode *node);

/* Where that is likely to pay, makes the open node consistent and moves it to a smaller table. True
 * if it has lost options. */
bool bitsets_review(Bitsets *bitsets);

#endif
