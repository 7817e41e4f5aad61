/* A row or a grid as it is written, before its symbols have a meaning. */
#ifndef PROBLEMS_SUDOKU_CELLS_H
#define PROBLEMS_SUDOKU_CELLS_H

#include "problems/sudoku/sudoku.h"
#include "problems/text/value.h"

#define BLANK_MARKS ".-_*?0xX"

/* What a cell holds: an ASCII character, MARK_NUMBER plus a number of two digits, MARK_CANDIDATES
 * plus a bit for each pencil mark, or else MARK_STRAY. An empty cell becomes a dot. */
typedef uint16_t Mark;
enum { MARK_STRAY = 0x80, MARK_NUMBER = 0x100, MARK_CANDIDATES = 0x200 };

typedef struct Cells {
    uint32_t count; /* may be more than are kept */
    bool apart;     /* separators stood between the cells */
    Mark marks[SUDOKU_MAX_CELLS];
    uint32_t offsets[SUDOKU_MAX_CELLS]; /* from the start of the line */
} Cells;

/* The rows of a box where nothing says otherwise; 0 for a side that has no usual boxes. */
uint32_t sudoku_usual_box(uint32_t side);
bool sudoku_has_square_boxes(uint32_t side);

/* The side of a grid of this many cells, or 0 if there is none. */
uint32_t sudoku_side_of_cells(uint32_t count);

/* `width` is how many cells the row should have, or 0. It only decides between two splittings. */
void cells_split(Span line, uint32_t width, Cells *cells);

/* False unless the line is all pencil marks, as words such as 257 or as places such as .2..5.7.. */
bool cells_split_candidates(Span line, Cells *cells);

/* False unless the value is a list, and most of its elements are cells. */
bool cells_of_list(const Value *list, Cells *cells);

/* Whether it can be neither a symbol nor a blank, in any alphabet. */
bool mark_is_odd(Mark mark);

/* How many of the cells hold one of these characters. */
uint32_t cells_count(const Cells *cells, const char *characters);

/* Whether symbols stand twice in rows and columns about as often as at all. That is the nature of a
 * map of regions or cages, while a puzzle whose givens clash does it only here and there. */
bool cells_are_map(const Mark *marks, uint32_t side);

#endif
