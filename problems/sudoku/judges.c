#include "problems/judge.h"
#include "problems/sudoku/sudoku.h"

static bool allows(const Judge *judge, const void *instance)
{
    const Sudoku *const sudoku = instance;
    const char first = sudoku->alphabet[0];
    return sudoku->side == judge->dialect->size && sudoku_is_plain(sudoku) &&
           !sudoku->pencil_marks &&
           (sudoku->side > 9 ? first == 'A' && !sudoku->one_line : first == '1' || first == '\0');
}

#define SUDOKU(side) &sudoku_problem, .allows = allows, .size = (side)

/* clang-format off */
static const Dialect letter_grids = {
    SUDOKU(16), .summary = "16x16 grids of letters, with - for a blank",
    .form = "grids", .several = true, .is_usual = true};
static const Dialect counted_letter_grids = {
    SUDOKU(16), .summary = "a count, then 16x16 grids of letters",
    .form = "counted", .several = true};
static const Dialect counted_digit_grids = {
    SUDOKU(9), .summary = "a count, then 9x9 grids with 0 for a blank; any solution",
    .form = "counted", .several = true, .tried = "medium small edge easy uniform minimal multiple"};
static const Dialect grids_in_lines = {
    SUDOKU(9), .summary = "a 9x9 on each line, with . for a blank, then end",
    .form = "lines", .several = true};
static const Dialect one_spaced_grid = {
    SUDOKU(9), .summary = "one 9x9 of numbers apart by spaces, with 0 for a blank",
    .form = "spaced"};

#define IN_LETTERS .implied = {"alphabet", .text = "ABCDEFGHIJKLMNOP"}

static const Judge judges[] = {
    {"poj3076",     &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_AFTER},
    {"acwing169",   &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_AFTER},
    {"uva1309",     &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_BETWEEN},
    {"spoj-sudoku", &counted_letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_BETWEEN,
                    .most_instances = 10},
    {"poj2676",     &counted_digit_grids, .empty_lines = EMPTY_LINES_NONE},
    {"poj3074",     &grids_in_lines, .empty_lines = EMPTY_LINES_NONE},
    {"acwing166",   &grids_in_lines, .empty_lines = EMPTY_LINES_NONE},
    {"luogu-p1784", &one_spaced_grid, .empty_lines = EMPTY_LINES_NONE},
};
/* clang-format on */

const Judges sudoku_judges = {judges, COUNT_OF(judges)};
