/* The forms in which people write their input, and the faults that other solvers have had. */
#include <string.h>

#include "problems/cover/cover.h"
#include "problems/kittens/kittens.h"
#include "problems/sudoku/sudoku.h"
#include "solve/solve.h"
#include "tests/support/loaded.h"

#define DOTS_9 "........."
#define DOTS_72 DOTS_9 DOTS_9 DOTS_9 DOTS_9 DOTS_9 DOTS_9 DOTS_9 DOTS_9
#define ROWS(row) row row row row row row row row row row row row row row row
#define NINE_TIMES(row) row row row row row row row row row
#define GRID "1.3.\n.4..\n..4.\n4..1\n"

static void assert_reads_as(const char *problem, const char *text, const char *clean)
{
    Memory memory = {0};
    assert_string_equal(written_cases(&memory, group_of_text(&memory, problem, text)), clean);
    memory_release(&memory);
}

static void numbers_are_read(void **state)
{
    (void)state;
    assert_reads_as("sticks", "3\n1\n2 3 2\n4\n4", "3\n1 2 3\n2\n4 4\n");
    assert_reads_as("sticks", "3,\t1,2,3, 0\x1a", "3\n1 2 3\n");
    assert_reads_as("sticks",
                    "\xef\xbb\xbf"
                    "2\r4\xc2\xa0"
                    "4\xe3\x80\x80\r\n\n0 ",
                    "2\n4 4\n");
    assert_reads_as("cake", "100 2", "100\n2\n");
    assert_reads_as("kittens", "2 10\n3\n4\n", "2 10\n3 4\n");
}

static void grids_are_read(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "1\n" GRID,
        "2\n" GRID,
        "Grid 01\n" GRID "end\n",
        "# a comment\n1030\n0400\n0040\n4001",
        "sep=;\n\xef\xbc\x91.3.\n.4..\n..4.\n4..1", /* a full-width 1 */
        "1_3*\nx4--\n..4.\n4..1",
        "+--+--+\n|1 |3 |\n| 4|  |\n+--+--+\n|  |4 |\n|4 | 1|\n+--+--+\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_reads_as("sudoku", forms[i], GRID "\n");
    assert_reads_as("sudoku", "1,,3,\n-1,04,0,.\n,,4,\n4;;;1",
                    "1 . 3 .\n. 4 . .\n. . 4 .\n4 . . 1\n\n");
    assert_reads_as("sudoku", "0000183b305c " DOTS_72 "........9  7.2\n", DOTS_72 "........9\n");
    assert_reads_as("sudoku",
                    "id,puzzle,clues\n7," DOTS_72 "00000000"
                    "9,1\n",
                    DOTS_72 "........9\n");
    assert_reads_as("sudoku", "G01.............\n" ROWS("................\n"),
                    "G.1.............\n" ROWS("................\n") "\n");
    assert_reads_as("sudoku", "F0..............\n" ROWS("................\n"),
                    "F0..............\n" ROWS("................\n") "\n");
}

#define SHEET "1,,3,\n,4,,\n,,4,\n4,,,1\n"
#define SHEET_READ "1 . 3 .\n. 4 . .\n. . 4 .\n4 . . 1\n\n"

static void a_spreadsheet_s_empty_rows_are_told_from_blanks(void **state)
{
    (void)state;
    assert_reads_as("sudoku", SHEET ",,,\n" SHEET ",,,\n,,,\n", SHEET_READ SHEET_READ);
    assert_reads_as("sudoku", SHEET ",,,\n" SHEET ",,,\n,,,\n,,,\n,,,\n1,,,\n",
                    SHEET_READ SHEET_READ ". . . .\n. . . .\n. . . .\n1 . . .\n\n");
    assert_reads_as("sudoku", ",,,\n,,,\n,,,\n1,,,\n,,,\n" SHEET,
                    ". . . .\n. . . .\n. . . .\n1 . . .\n\n" SHEET_READ);
}

static void count_warning(void *count, const Error *warning)
{
    (void)warning;
    ++*(int *)count;
}

static int warnings_for(const Problem *problem, const char *text)
{
    int count = 0;
    Memory memory = {0};
    Reader reader;
    Error error;
    void *instance;
    reader_open(&reader, problem, (Source){.bytes = span_of(text)},
                (ReadOptions){.context = &count, .warn = count_warning});
    assert_int_equal(reader_next(&reader, &memory, &instance, &error), NEXT_READY);
    reader_close(&reader);
    memory_release(&memory);
    return count;
}

static void what_changes_no_answer_gets_a_warning(void **state)
{
    (void)state;
    assert_int_equal(warnings_for(&kittens_problem, "2 900\n100,200"), 0);
    assert_int_equal(warnings_for(&sudoku_problem, "F1..............\n" ROWS("................\n")),
                     1);
    assert_int_equal(warnings_for(&cover_problem, "a | x\na\nx"), 1);
}

static void assert_refused(const char *problem, const char *text, const char *place,
                           const char *words)
{
    Memory memory = {0};
    Plan plan = plan_for_tests(&memory, problem);
    if (plan_add_text(&plan, "text", span_of(text)))
        fail_msg("this was accepted:\n%s", text);
    assert_error(&plan.error, place, words, text);
    memory_release(&memory);
}

static void bad_numbers_are_refused(void **state)
{
    (void)state;
    assert_refused("sticks", "", "1:1", "no input");
    assert_refused("sticks", "3\n1 2\n0\n", "1:1", "only 2");
    assert_refused("sticks", "2\n1 2 3\n0\n", "2:5", "this line has more");
    assert_refused("sticks", "2\n1 -2\n", "2:3", "'-2'");
    assert_refused("sticks", "2\n1 2.5\n", "2:3", "'2.5'");
    assert_refused("sticks", "1\n18446744073709551617\n", "2:1", "whole number from 1");
    assert_refused("sticks", "1 1\n0\n1 1\n", "3:1", "more follows");
    assert_refused("cake", "100", "1:1", "layers");
    assert_refused("cake", "0 2", "1:1", "volume");
    assert_refused("kittens", "2 10\n4 0", "2:3", "weight");
}

static void bad_grids_are_refused(void **state)
{
    (void)state;
    assert_refused("sudoku", GRID "\n1.3.\n.4..\n", "7:5", "2 of its 4 rows");
    assert_refused("sudoku", "1.3.\n.4.\n..4.\n4..1\n", "2:4", "3 cells");
    assert_refused("sudoku", "1.3.\n.4..\n..4!\n4..1\n", "3:4", "");
    assert_refused("sudoku", "puzzle,id\n#N/A,1\n" DOTS_72 DOTS_9 ",2\n", "2:1", "no whole puzzle");
    assert_refused("sudoku", SHEET ",,,\n,4,,\n,,4,\n4,,,1\n", "8:6", "may be a gap");
    assert_refused("sudoku", "1.3.\n.4..\n..4.\n----\n" GRID, "3:5", "3 of its 4 rows");
    assert_refused("sudoku", DOTS_9 DOTS_9 "," NINE_TIMES("123456789"), "1:1", "cells or clues");
    assert_refused("sudoku", "| a | b | c | d |\n|---|---|---|---|\n" GRID, "1:3",
                   "a table's header");
    assert_refused("sudoku", "3\n" GRID, "1:1", "not the number of grids");
    assert_refused("sudoku", DOTS_72 "........\n", "1:1", "80 cells");
    assert_refused("sudoku", "1...............\n" ROWS("................\n"), "1:1", "--size");
    assert_refused("sudoku", "0123456789ABCDEF\n" ROWS("0000000000000000\n"), "1:1", "--alphabet");
}

static void bad_matrices_are_refused(void **state)
{
    (void)state;
    assert_refused("exact-cover", "a b\na c\n", "2:3", "'c'");
    assert_refused("exact-cover", "a a\n", "1:3", "'a'");
    assert_refused("exact-cover", "a b\na b a\n", "2:5", "'a'");
    assert_refused("exact-cover", "a b\na:red\n", "2:1", "colour");
    assert_refused("exact-cover", "3:2|a\n", "1:1", "");
    assert_refused("exact-cover", "a\na |-1\n", "2:3", "cost");
}

static void assert_answer(const char *problem, const char *text, Question question,
                          const char *right)
{
    Memory memory = {0};
    const Group *const group = group_of_text(&memory, problem, text);
    Query query = case_query(group->cases.at);
    query.question = question;
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++) {
        const Variant variant = {kind, .solver = group->settings.entry->solvers[kind]};
        Buffer answer = {0};
        SolveResult solved;
        if (!variant_applies(&variant, query.instance))
            continue;
        solve(query, &variant, (Terms){.limits.nodes = 100000}, (Hooks){0}, &solved);
        assert_true(solved_finished(&solved));
        solved_write_answer(&solved, &answer);
        assert_string_equal(buffer_text(&answer), right);
        buffer_free(&answer);
        solved_release(&solved);
    }
    memory_release(&memory);
}

static void known_faults_are_absent(void **state)
{
    (void)state;
    assert_answer("sudoku", "11......." DOTS_72, QUESTION_SOLVE, "none");
    assert_answer("sudoku", "AA--------------\n" ROWS("----------------\n"), QUESTION_SOLVE,
                  "none");
    assert_answer("sudoku", "2134341221434321", QUESTION_SOLVE, "none");
    assert_answer(
        "sudoku",
        "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....",
        QUESTION_SOLVE, "multiple");
    assert_answer("sudoku", "...............1", QUESTION_COUNT, "72");
    assert_answer("kittens", "1 5 6", QUESTION_SOLVE, "none");
    assert_answer("exact-cover", "a b c\nc |1\na |2\nb |4", QUESTION_SOLVE, "7");
    assert_answer("exact-cover", "a b\na b", QUESTION_SOLVE, "solvable");
    assert_answer("exact-cover", "a b | x\na x\na\nb x\nb", QUESTION_COUNT, "3");
    assert_answer("exact-cover", "a | x\na\nx", QUESTION_COUNT, "1");
    assert_answer("exact-cover", "a b c\na\nb c\nb c\na", QUESTION_COUNT, "4");
    assert_answer("exact-cover", "a b", QUESTION_COUNT, "0");
    assert_answer("exact-cover", "0:2|a\na\na\na", QUESTION_COUNT, "7");
    assert_answer("exact-cover", "a 2|b\na\na b\nb", QUESTION_COUNT, "1");
    assert_answer("exact-cover", "a 2|b\na\na b\nb", QUESTION_SOLVE, "solvable");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read),
        cmocka_unit_test(grids_are_read),
        cmocka_unit_test(bad_numbers_are_refused),
        cmocka_unit_test(bad_grids_are_refused),
        cmocka_unit_test(bad_matrices_are_refused),
        cmocka_unit_test(a_spreadsheet_s_empty_rows_are_told_from_blanks),
        cmocka_unit_test(what_changes_no_answer_gets_a_warning),
        cmocka_unit_test(known_faults_are_absent),
    };
    return cmocka_run_group_tests_name("readers", tests, NULL, NULL);
}
