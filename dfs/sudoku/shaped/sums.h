/* The sums that a killer sudoku states, and those that follow from them.
 *
 * A row holds every symbol once, so in a 9x9 it adds up to 45. If cages of 10, 12 and 16 fill all
 * of it but one cell, that *innie* is 7. If a fourth cage, of 11, has that cell and one more
 * outside the row, then that *outie* is 4. The same goes for any number of rows, columns or boxes.
 */
#ifndef DFS_SUDOKU_SHAPED_SUMS_H
#define DFS_SUDOKU_SHAPED_SUMS_H

#include "problems/sudoku/houses.h"

/* The first `added` of its cells, less the others, make `total`. */
typedef struct Equation {
    int64_t total;
    uint32_t size, added;
    bool is_derived; /* no cage states it */
    uint16_t cells[SUDOKU_MAX_SIDE];
} Equation;

typedef LIST_OF(Equation) Equations;

/* Lists the cages, and then the equations of few cells that follow. False if the search must stop.
 */
bool sums_list(const Sudoku *sudoku, const Houses *houses, Search *search, Equations *equations);

#endif
