/* Text in columns, each as wide as its widest cell. Cells are ASCII. A zeroed Grid is empty. */
#ifndef RUNNER_STUDY_GRID_H
#define RUNNER_STUDY_GRID_H

#include "runner/base/must.h"

typedef struct Grid {
    Memory memory;
    Strings cells; /* NULL ends a row */
} Grid;

void grid_add(Grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);
void grid_skip(Grid *grid, size_t cells);
void grid_end_row(Grid *grid);

/* Writes the grid and releases it. The first `flush_left` columns are so; the rest, flush right. */
void grid_write(Grid *grid, size_t flush_left, Buffer *out);

#endif
