/* The pieces in the order in which a search takes them. */
#ifndef DFS_STICKS_PIECES_H
#define DFS_STICKS_PIECES_H

#include "problems/sticks/sticks.h"

typedef struct Piece {
    uint32_t length;
    uint32_t number; /* its place in the input */
} Piece;

typedef struct Pieces {
    Piece *list;
    uint32_t count;
    uint32_t longest;
    uint32_t total_length;
} Pieces;

/* Lists them in the input's order. False if memory ran out. */
bool pieces_list(const Sticks *sticks, Memory *memory, Pieces *pieces);

void pieces_sort_longest_first(Pieces *pieces);

#endif
