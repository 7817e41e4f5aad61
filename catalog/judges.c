#include "catalog/judges.h"

#include <string.h>

#include "core/choices.h"
#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"

/* ---- What the statements allow ---- */

static bool none_over(const uint32_t *numbers, uint32_t count, uint32_t most)
{
    for (uint32_t i = 0; i < count; i++)
        if (numbers[i] > most)
            return false;
    return true;
}

static bool allows_sticks(const Judge *judge, const void *instance)
{
    const Sticks *const sticks = instance;
    return sticks->count > 0 && sticks->count <= judge->most_size &&
           none_over(sticks->pieces, sticks->count, STICKS_LEGAL_LENGTH);
}

static bool allows_cake(const Judge *judge, const void *instance)
{
    const Cake *const cake = instance;
    return cake->volume <= judge->most_size && cake->layers <= judge->most_layers;
}

static bool allows_kittens(const Judge *judge, const void *instance)
{
    const Kittens *const kittens = instance;
    return kittens->count <= judge->most_size && kittens->decimals == 0 &&
           kittens->capacity <= KITTENS_LEGAL_WEIGHT &&
           none_over(kittens->weights, kittens->count, kittens->capacity);
}

static bool allows_sudoku(const Judge *judge, const void *instance)
{
    const Sudoku *const sudoku = instance;
    const char first = sudoku->alphabet[0];
    return sudoku->side == judge->dialect->side && sudoku_is_plain(sudoku) &&
           !sudoku->pencil_marks &&
           (sudoku->side > 9 ? first == 'A' && !sudoku->one_line : first == '1' || first == '\0');
}

static bool allows_matrix(const Judge *judge, const void *instance)
{
    return !judge->shape || matrix_has_shape(instance, judge->shape);
}

/* ---- The dialects ---- */

#define STICKS &sticks_problem, .allows = allows_sticks, .no = "0"
#define SUDOKU_9 &sudoku_problem, .allows = allows_sudoku, .side = 9
#define SUDOKU_16 &sudoku_problem, .allows = allows_sudoku, .side = 16
#define MATRIX &cover_problem, .allows = allows_matrix

/* clang-format off */
static const Dialect many_piles = {
    STICKS, .summary = "many piles, then 0",
    .form = "plain", .several = true, .is_usual = true};
static const Dialect one_pile = {
    STICKS, .summary = "one pile, and no final 0",
    .form = "one-pile"};
static const Dialect one_cake = {
    &cake_problem, "one cake", allows_cake,
    .form = "plain", .is_usual = true};
static const Dialect one_hill = {
    &kittens_problem, "one list, with a weight on each line", allows_kittens,
    .form = "column", .differs_in_lines = true};
static const Dialect letter_grids = {
    SUDOKU_16, .summary = "16x16 grids of letters, with - for a blank",
    .form = "grids", .several = true, .is_usual = true};
static const Dialect counted_letter_grids = {
    SUDOKU_16, .summary = "a count, then 16x16 grids of letters",
    .form = "counted", .several = true};
static const Dialect counted_digit_grids = {
    SUDOKU_9, .summary = "a count, then 9x9 grids with 0 for a blank; any solution",
    .form = "counted", .several = true, .tried = "medium small edge easy uniform minimal multiple"};
static const Dialect grids_in_lines = {
    SUDOKU_9, .summary = "a 9x9 on each line, with . for a blank, then end",
    .form = "lines", .several = true};
static const Dialect one_spaced_grid = {
    SUDOKU_9, .summary = "one 9x9 of numbers apart by spaces, with 0 for a blank",
    .form = "spaced"};
static const Dialect one_matrix = {
    MATRIX, .summary = "one 0/1 matrix; its rows, or No Solution!",
    .form = "sized-matrix", .output = OUTPUT_ROWS, .no = "No Solution!",
    .families = &square_matrix_families};
static const Dialect many_matrices = {
    MATRIX, .summary = "many 0/1 matrices; Yes, I found it or It is impossible",
    .form = "sized-matrix", .several = true,
    .output = OUTPUT_YES_OR_NO, .yes = "Yes, I found it", .no = "It is impossible",
    .families = &wide_matrix_families};
static const Dialect row_lists = {
    MATRIX, .summary = "many matrices as lists of columns; a count and the rows, or NO",
    .form = "row-lists", .several = true, .output = OUTPUT_COUNTED_ROWS, .no = "NO",
    .families = &listed_matrix_families};
static const Dialect knuths = {
    MATRIX, .summary = "Knuth's format; Altogether N solutions, on standard error",
    .form = "dlx", .question = QUESTION_COUNT, .output = OUTPUT_ALTOGETHER,
    .tried = "plain small edge uniform queens langford"};

/* ---- The judges; those of one dialect stand together ---- */

#define DROPS_LONG_PIECES .implied = {"ignore_over", .number = STICKS_LEGAL_LENGTH}
#define IN_LETTERS .implied = {"alphabet", .text = "ABCDEFGHIJKLMNOP"}

const Judge judges[] = {
    {"poj1011",     &many_piles, .most_size = 64},
    {"uva307",      &many_piles, .most_size = 64},
    {"acwing167",   &many_piles, .most_size = 64, DROPS_LONG_PIECES},
    {"luogu-p1120", &one_pile, .most_size = 65, DROPS_LONG_PIECES},
    {"poj1190",     &one_cake, .most_size = 10000, .most_layers = 20},
    {"acwing168",   &one_cake, .most_size = 10000, .most_layers = 20},
    {"luogu-p1731", &one_cake, .most_size = 20000, .most_layers = 15},
    {"acwing165",   &one_hill, .most_size = 18},
    {"poj3076",     &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_AFTER},
    {"acwing169",   &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_AFTER},
    {"uva1309",     &letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_BETWEEN},
    {"spoj-sudoku", &counted_letter_grids, IN_LETTERS, .empty_lines = EMPTY_LINES_BETWEEN,
                    .most_instances = 10},
    {"poj2676",     &counted_digit_grids, .empty_lines = EMPTY_LINES_NONE},
    {"poj3074",     &grids_in_lines, .empty_lines = EMPTY_LINES_NONE},
    {"acwing166",   &grids_in_lines, .empty_lines = EMPTY_LINES_NONE},
    {"luogu-p1784", &one_spaced_grid, .empty_lines = EMPTY_LINES_NONE},
    {"luogu-p4929", &one_matrix, .shape = &square_matrix_shape},
    {"poj3740",     &many_matrices, .shape = &wide_matrix_shape},
    {"hust1017",    &row_lists, .shape = &listed_matrix_shape},
    {"knuth",       &knuths, .shape = NULL},
};
/* clang-format on */

const size_t judge_count = COUNT_OF(judges);

const Judge *judge_find(const char *name, const ProblemEntry *entry, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < judge_count; i++)
        choices_add(&choices, judges[i].name);
    const int found = choose(&choices, "judge", name, strlen(name), error);
    if (found < 0)
        return NULL;
    const Problem *const problem = judges[found].dialect->problem;
    if (!entry || entry->problem == problem)
        return &judges[found];
    error_set(error, NOWHERE, "the judge %s is for %s, not for %s", name, problem->name,
              entry->problem->name);
    return NULL;
}

const ProblemEntry *judge_entry(const Judge *judge)
{
    Error unused;
    return catalog_find(judge->dialect->problem->name, &unused);
}

bool judge_allows(const Judge *judge, const void *instance)
{
    return !judge || judge->dialect->allows(judge, instance);
}

bool judge_gives_several(const Problem *problem, const Judge *judge)
{
    return judge ? judge->dialect->several : problem->several_per_run;
}

size_t judge_imply_arguments(const Judge *judge, Argument arguments[MAX_IMPLIED_ARGUMENTS])
{
    size_t count = 0;
    arguments[count++] = (Argument){"judge", judge->name, 0};
    if (judge->implied.key)
        arguments[count++] = judge->implied;
    arguments[count++] = (Argument){form_parameter.key, judge->dialect->form, 0};
    return count;
}

const Form *judge_form(const Problem *problem, const Judge *judge)
{
    Error unused;
    return judge ? form_find(problem, judge->dialect->form, &unused) : problem->forms;
}
