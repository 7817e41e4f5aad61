/* Pieces that can be glued together and taken apart again, and what is known about them.
 *
 * A ban on two lengths records a failure: no way to make the sticks has two such pieces in one
 * stick. Nor then has it two groups of pieces that add up to those lengths, since each group could
 * trade places with the single piece. So a ban stays true whatever is glued afterwards. */
#ifndef DFS_STICKS_STOCK_H
#define DFS_STICKS_STOCK_H

#include "dfs/sticks/pile.h"

/* Two lengths, which may be equal. */
typedef struct Pair {
    uint32_t longer, shorter;
} Pair;

/* A moment that the stock can go back to. */
typedef struct Mark {
    size_t glues, bans;
} Mark;

typedef struct Stock {
    Memory *memory;
    uint32_t stick_length, stick_count;
    uint32_t *counts;   /* by length; counts[stick_length] are the finished sticks */
    Pair *glues, *bans; /* oldest first */
    Mark now;           /* how many there are of each */
    size_t ban_capacity;
} Stock;

static inline Pair pair_of(uint32_t one, uint32_t other)
{
    return one > other ? (Pair){one, other} : (Pair){other, one};
}

static inline bool same_pair(Pair one, Pair other)
{
    return one.longer == other.longer && one.shorter == other.shorter;
}

static inline bool pair_has(Pair pair, uint32_t length)
{
    return pair.longer == length || pair.shorter == length;
}

static inline uint32_t stock_sticks_left(const Stock *stock)
{
    return stock->stick_count - stock->counts[stock->stick_length];
}

/* Here and below, false means that memory ran out. */
bool stock_open(Stock *stock, const Pile *pile, uint32_t stick_length, Memory *memory);
void stock_close(Stock *stock);

/* Two pieces become one. */
void stock_glue(Stock *stock, Pair pair);

bool stock_ban(Stock *stock, Pair pair);

/* Gives a piece that has just been glued the bans of its parts. */
bool stock_pass_on_bans(Stock *stock, Pair parts);

void stock_go_back(Stock *stock, Mark mark);

/* Once all the sticks are finished: sets pile->stick_of. */
bool stock_name_sticks(const Stock *stock, Pile *pile);

#endif
