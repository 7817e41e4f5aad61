/* A grid as a list of houses. A search that knows only this takes a grid of any shape, under any of
 * the rules. The checker does not use the list. */
#ifndef PROBLEMS_SUDOKU_HOUSES_H
#define PROBLEMS_SUDOKU_HOUSES_H

#include "core/list.h"
#include "problems/sudoku/sudoku.h"

typedef struct HouseWords {
    const char *noun;
    const char *rule; /* as `--rules` takes it; NULL for a kind that every grid has */
    char letter;      /* in the name of an item of the matrix */
} HouseWords;

extern const HouseWords house_kinds[HOUSE_KINDS];

/* By their places in the list, in rising order. */
typedef struct CellHouses {
    uint32_t count;
    uint32_t *at;
} CellHouses;

/* The rows come first, then the columns and the boxes, `side` of each; then all the others. */
typedef struct Houses {
    House *at;
    size_t count, capacity;
    CellHouses *of_cell;
} Houses;

/* False if memory ran out. */
bool sudoku_list_houses(const Sudoku *sudoku, Memory *memory, Houses *houses);

/* The first house that has both cells, or NULL if they share none. */
const House *sudoku_shared_house(const Houses *houses, uint32_t one, uint32_t other);

typedef struct HouseName {
    char text[48];
} HouseName;

/* Such as "row 3", "region 7" or "the cage at r2c5". */
HouseName sudoku_house_name(const Sudoku *sudoku, const House *house);

#endif
