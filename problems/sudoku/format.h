/* Sudoku as people write it. parser.h says how the reader is laid out. */
#ifndef PROBLEMS_SUDOKU_FORMAT_H
#define PROBLEMS_SUDOKU_FORMAT_H

#include "problems/problem.h"
#include "problems/sudoku/cells.h"

/* Sets sudoku->alphabet, which so far is that of the grid before, for the grid at `at`. */
bool sudoku_choose_alphabet(const Cells *grid, const ReadOptions *options, Position at,
                            Sudoku *sudoku, Error *error);

/* Fills in sudoku->cells by sudoku->alphabet. On failure `stray` is the cell at fault. */
bool sudoku_decode(const Cells *grid, Sudoku *sudoku, uint32_t *stray, Error *error);

/* Checks --alphabet, --size and the shape, and that they agree. */
bool sudoku_check_arguments(Arguments arguments, const char **blamed, Error *error);

enum { SUDOKU_FORM_COUNT = 7 };
extern const Form sudoku_forms[SUDOKU_FORM_COUNT];

/* The form `jsudoku`. */
bool sudoku_opens_as_jsudoku(Text *text);
FormReader sudoku_read_jsudoku;

CaseReader sudoku_read_case;

/* As the puzzle came; as rows, with 0 for a blank or as letters; on one line; as numbers apart. */
void sudoku_write(const void *instance, Buffer *out);
void sudoku_write_rows(const void *instance, Buffer *out);
void sudoku_write_line(const void *instance, Buffer *out);
void sudoku_write_spaced(const void *instance, Buffer *out);
void sudoku_write_pencil_marks(const void *instance, Buffer *out);
SolutionWriter sudoku_write_witness, sudoku_write_on_one_line;

bool sudoku_explain_none(const void *instance, Error *reason);

Shuffler sudoku_shuffle;

#endif
