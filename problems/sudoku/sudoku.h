/* Fill a grid so that no house has a symbol twice. The houses of a plain grid are its rows, columns
 * and boxes. A jigsaw has regions of any shape in place of the boxes, a named rule such as windoku
 * adds houses, and a puzzle may list any others. A killer's cage is a house with a sum.
 *
 * Witness: numbers[cell] is the cell's symbol, from 1; cells run row by row. `value` is 0.
 * Move: `place` is a cell, and `value` the symbol (from 1) written in it. */
#ifndef PROBLEMS_SUDOKU_H
#define PROBLEMS_SUDOKU_H

#include "problems/picture.h"

enum { SUDOKU_MIN_SIDE = 4 };
enum { SUDOKU_MAX_SIDE = 25, SUDOKU_MAX_CELLS = SUDOKU_MAX_SIDE * SUDOKU_MAX_SIDE, BLANK = 0 };

enum { SUDOKU_MAX_LISTED = 2000 }; /* houses and cages */

typedef enum HouseKind {
    HOUSE_ROW,
    HOUSE_COLUMN,
    HOUSE_BOX, /* or a jigsaw's region */

    /* Each of these is added by a named rule. */
    HOUSE_DIAGONAL,
    HOUSE_WINDOW,  /* a square as large as a box, one cell from the edge or from the next */
    HOUSE_GROUP,   /* the cells that stand at the same place in their boxes */
    HOUSE_KNIGHTS, /* two cells that are a knight's move apart */
    HOUSE_KINGS,   /* a square of four cells, which all touch */

    /* The puzzle lists these. */
    HOUSE_EXTRA,
    HOUSE_CAGE,
    HOUSE_KINDS,
} HouseKind;

enum { FIRST_NAMED_RULE = HOUSE_DIAGONAL, LAST_NAMED_RULE = HOUSE_KINGS };

#define HOUSE_BIT(kind) (UINT32_C(1) << (kind))

/* Cells that hold different symbols. With `side` of them, it holds every symbol. */
typedef struct House {
    HouseKind kind;
    uint32_t number; /* from 0, among those of its kind */
    uint32_t sum;    /* of a cage's symbols, each counting as its number from 1 */
    uint32_t size;   /* from 1 to side */
    uint16_t cells[SUDOKU_MAX_SIDE];
} House;

typedef struct Sudoku {
    uint32_t box;  /* a box has this many rows, and side / box columns; 0 in a jigsaw */
    uint32_t side; /* from 4 */

    /* NULL, or for each cell the symbols that it may take if it is blank, as below. */
    const uint32_t *pencil_marks;

    /* NULL, or for each cell its region. They are numbered from 0 in the order of their first
     * cells, and each has `side` cells. */
    const uint8_t *regions;
    uint32_t rules; /* HOUSE_BIT() of the kinds of house that named rules add */
    uint32_t listed_count;
    const House *listed; /* they may overlap, and a sum may be out of reach */

    /* How it was written, and so how its solution is. */
    char alphabet[SUDOKU_MAX_SIDE + 1]; /* empty for numbers */
    bool one_line;

    uint8_t cells[SUDOKU_MAX_CELLS]; /* BLANK, or a given from 1 to side; givens may clash */
} Sudoku;

/* Whether it has square boxes, and no other houses. */
static inline bool sudoku_is_plain(const Sudoku *sudoku)
{
    return sudoku->box * sudoku->box == sudoku->side && !sudoku->rules && !sudoku->listed_count;
}

static inline bool sudoku_has_rule(const Sudoku *sudoku, HouseKind kind)
{
    return (sudoku->rules & HOUSE_BIT(kind)) != 0;
}

static inline bool sudoku_has_cages(const Sudoku *sudoku)
{
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        if (sudoku->listed[i].kind == HOUSE_CAGE)
            return true;
    return false;
}

/* The side of a window: the square root of the grid's, rounded down. */
static inline uint32_t sudoku_window_side(uint32_t side)
{
    uint32_t root = 2;
    while ((root + 1) * (root + 1) <= side)
        root++;
    return root;
}

/* A cell's box or region, from 0. Boxes are counted row by row. */
static inline uint32_t sudoku_box_of(const Sudoku *sudoku, uint32_t cell)
{
    const uint32_t side = sudoku->side, box = sudoku->box;
    return sudoku->regions ? sudoku->regions[cell]
                           : cell / side / box * box + cell % side / (side / box);
}

/* What the puzzle itself allows in a cell: bit k stands for symbol k + 1. There may be none. */
static inline uint32_t sudoku_candidates(const Sudoku *sudoku, uint32_t cell)
{
    if (sudoku->cells[cell] != BLANK)
        return UINT32_C(1) << (sudoku->cells[cell] - 1);
    return sudoku->pencil_marks ? sudoku->pencil_marks[cell] : (UINT32_C(1) << sudoku->side) - 1;
}

typedef struct SymbolName {
    char text[4];
} SymbolName;

/* A symbol (from 1) as the input would write it. */
SymbolName sudoku_symbol_name(const Sudoku *sudoku, uint32_t symbol);

typedef struct SudokuCellName {
    char text[24];
} SudokuCellName;

/* Such as "r3c7". */
SudokuCellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell);

extern const struct Problem sudoku_problem;
extern const struct Judges sudoku_judges;
extern const struct Families sudoku_families;

bool sudoku_check(const void *instance, const Witness *witness, Error *error);

Drawer sudoku_draw;
MoveLister sudoku_list_moves;

#endif
