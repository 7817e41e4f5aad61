/* The houses and cages that a puzzle lists, as they are read. The grid's side may not be known yet.
 *
 * A line gives one, as in `cage r1c1 r1c2 = 3`. A map gives one for each of its symbols, and a line
 * such as `a=3 b=15` then has the sums of a map of cages. A list gives them as data. */
#ifndef PROBLEMS_SUDOKU_LISTED_H
#define PROBLEMS_SUDOKU_LISTED_H

#include "core/list.h"
#include "problems/sudoku/cells.h"
#include "problems/text/text.h"

typedef struct ListedHouse {
    House house; /* its cells are numbered as in the largest grid */
    Position at;
    Mark label; /* of a cage in a map, until it has its sum; otherwise 0 */
} ListedHouse;

typedef struct HouseStore {
    Memory *memory;
    ListedHouse *at;
    size_t capacity;
} HouseStore;

/* The first `count` of a store. A copy stays valid for as long as only longer ones are added to. */
typedef struct Listed {
    HouseStore *store;
    uint32_t count;
    uint32_t kinds;    /* HOUSE_BIT() of theirs */
    uint32_t map_side; /* 0 unless a map gave some */
} Listed;

#define HOW_CELLS_GO "a cell is written as r1c2, or as [row, column] from 0"

/* These build a house that is to be added. Rows and columns count from 1. */
bool listed_add_cell(House *house, uint64_t row, uint64_t column, Position at, Error *error);
bool listed_set_sum(House *house, Span text, Position at, Error *error);

/* Below, `kind` is HOUSE_CAGE or HOUSE_EXTRA: what a key or a title has called them. */
bool listed_read(Listed *listed, HouseKind kind, Source source, Error *error);
bool listed_add_map(Listed *listed, HouseKind kind, const Cells *map, Position at, Error *error);
bool listed_add(Listed *listed, ListedHouse house, Error *error);

/* Whether it is a line of cells, or of sums that are still lacking. A line of cells starts with
 * `cage` or `house`, unless those are `expected`. */
bool listed_takes_line(const Listed *listed, Span line, bool expected);
bool listed_add_line(Listed *listed, HouseKind kind, Line line, Error *error);

/* Whether it is an object with cells and a sum. */
bool listed_is_cage(const Value *value);

/* Into another store. False if memory ran out. */
bool listed_copy(Listed *copy, HouseStore *store, const Listed *listed);

/* The side of the grid that they fill, or 0 if they leave it open. */
uint32_t listed_side(const Listed *listed);

/* Gives them to a grid whose side and alphabet are set. */
bool listed_apply(const Listed *listed, Sudoku *sudoku, Memory *memory, Error *error);

#endif
