/* The named forms: what each reads and writes, and how one is chosen. */
#include <string.h>

#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"
#include "tests/support/loaded.h"

#define GRID "1.3.\n.4..\n..4.\n4..1\n"
#define GRID_READ "1 . 3 .\n. 4 . .\n. . 4 .\n4 . . 1\n\n"
#define ROWS "[[1, 0, 3, 0],\n [0, 4, 0, 0],\n [0, 0, 4, 0],\n [4, 0, 0, 1]]"
#define LINE ".79.16..83.4972.......8...7..6.....41..2..7.9.4....1...61..54.2.......8...87..916"
#define CUT_LINE ".79.16..83.4972.......8...7..6.....41..2..7.9.4....1...61..5"
#define FULL "279516348384972651615483297796351824153248769842697135961835472427169583538724916"
#define MAP "111222333111222333411222363414555366444555666444855666777858999777888999777888999"
#define MAP_READ "AAABBBCCCAAABBBCCCDAABBBCECDADFFFCEEDDDFFFEEEDDDGFFEEEHHHGFGIIIHHHGGGIIIHHHGGGIII"

typedef struct Reading {
    const Problem *problem;
    const char *form; /* NULL to let the text decide */
    const char *text;
    const char *result; /* the instances as written, or the start of "LINE:COLUMN: message" */
} Reading;

static void read_all(const Reading *reading, Source source, Buffer *out)
{
    Argument argument = {.key = "form", .text = reading->form};
    Memory memory = {0};
    Reader reader;
    Error error;
    void *instance;
    Next next;
    reader_open(&reader, reading->problem, source, (ReadOptions){.arguments = {&argument, 1, 1}});
    while ((next = reader_next(&reader, &memory, &instance, &error)) == NEXT_READY)
        reading->problem->input.write(instance, out);
    if (next == NEXT_ERROR)
        buffer_printf(out, "%d:%d: %s", (int)error.at.line, (int)error.at.column, error.message);
    reader_close(&reader);
    memory_release(&memory);
}

static void assert_readings(const Reading *readings, size_t count)
{
    for (const Reading *reading = readings; reading < readings + count; reading++) {
        Buffer out = {0};
        read_all(reading, (Source){.bytes = span_of(reading->text)}, &out);
        const size_t length = strlen(reading->result);
        if (reading->result[length - 1] != '\n' && out.length > length)
            buffer_truncate(&out, length);
        if (strcmp(buffer_text(&out), reading->result) != 0)
            fail_msg("%s\nwas read as\n%s\nand not\n%s", reading->text, buffer_text(&out),
                     reading->result);
        buffer_free(&out);
    }
}

#define KITTENS &kittens_problem
#define COVER &cover_problem
#define SUDOKU &sudoku_problem

static void bin_packing_files_are_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {KITTENS, NULL, "3\n100\n70 2\n45 1\n25 2\n", "5 100\n70 70 45 25 25\n"},
        {KITTENS, NULL, "3 100\n70 2\n45 1\n25 2\n", "5 100\n70 70 45 25 25\n"},
        {KITTENS, NULL, "4\n100\n70 1\n45 1\n2 1\n1 1\n", "4 100\n70 45 2 1\n"},
        {KITTENS, NULL, "4\n100\n70 1\n45 1\n", "4 100\n70 1 45 1\n"},
        {KITTENS, NULL, "2 10\n3 4\n2 9\n5 6\n", "2 10\n3 4\n2 9\n5 6\n"},
        {KITTENS, NULL, "4 100\n70 1\n45 1\n2 50\n9 1\n", "1:1: this can be read in 2 forms"},
        {KITTENS, "plain", "4 100\n70 1\n45 1\n2 50\n9 1\n", "4 100\n70 1 45 1\n2 50\n9 1\n"},
        {KITTENS, NULL, "4\n100\n70 1\n45 1\n2 1\n", "5:3: the input ends here"},
        {KITTENS, NULL, "1\n100\n70 1001\n", "3:4: the demands add up to more"},
        {KITTENS, NULL, "3\n10\n3,5\n2,5\n1,5\n", "3:3: this may be a demand or follow"},
        {KITTENS, NULL, "1\n t3_00\n 100.0 2 1\n36.6\n26.85\n", "2 100.00\n36.60 26.85\n"},
        {KITTENS, NULL, "2\nu\n9 1 1\n5\n", "1 9\n5\n4:1: the input ends here"},
        {KITTENS, NULL, "1\nu\n9 1 1\n5\n6\n", "5:1: more follows the 1 weights"},
        {KITTENS, NULL, "2 .3\n0.1 0.20\n", "2 0.3\n0.1 0.2\n"},
        {KITTENS, NULL, "1 1000000000 0.5", "1:1: with 1 decimals, the capacity is at most"},
        {KITTENS, NULL, "\xef\xbc\x92 9\xef\xbc\x8c \xef\xbc\x91\xef\xbc\x90 3", "2 9\n10 3\n"},
        {KITTENS, NULL, "1 9 \xe5\x8c\x85", "1:5: a kitten's weight is '\xe5\x8c\x85'"},
        {KITTENS, "plane", "1 1 1", "0:0: unknown form 'plane'"},
        {&sticks_problem, "one-pile", "1 5\n1 6\n", "1\n5\n2:1: a second instance"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

#define MATRIX_READ "c1 c2 c3\nc1 c3\nc2\n"

static void matrices_are_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {COVER, NULL, "101\n010\n", MATRIX_READ},
        {COVER, NULL, "101\n", "c1 c2 c3\nc1 c3\n"},
        {COVER, NULL, "# two rows\n1 0 1\n0 0 0\n0 1 0\n", MATRIX_READ},
        {COVER, NULL, "2 3\n1 0 1\n0 1 0\n1 1\n1\n", MATRIX_READ "c1\nc1\n"},
        {COVER, "sized-matrix", "2 3 1 0 1 0\n1 0", MATRIX_READ},
        {COVER, NULL, "3\n1,0,1\n0,1,0\n", MATRIX_READ},
        {COVER, NULL, "3 3\n2 1 3\n0\n1 2\n", MATRIX_READ},
        {COVER, NULL, "[\n [1, 0, 1],\n [0, 1, 0]\n]\n", MATRIX_READ},
        {COVER, NULL, "[[1, 0, 1],\n [0, 1, 0]]\n", MATRIX_READ},
        {COVER, NULL, "[[1,0,1],[0,1,0]]", MATRIX_READ},
        {COVER, NULL, "m = np.array([[True, False, True], (0, 1, 0),])", MATRIX_READ},
        {COVER, NULL, "// two rows\n[[1,0,1],[0,1,0]]", MATRIX_READ},
        {COVER, NULL, "1.0 0.0 1.000e+00\n0. 1. 0.\n", MATRIX_READ},
        {COVER, NULL, "1.0 0.0\n0.0 1.01\n", "2:5: this is neither 0 nor 1"},
        {COVER, NULL, "1,,1\n,1,1\n", "1:4: the cell before this is empty"},
        {COVER, NULL, "3 1\na b|x\na b x\n", "a b | x\na b x\n"},
        {COVER, NULL, "[[1,0,1],[0,1]]", "1:10: this is not a row"},
        {COVER, NULL, "1 0 1\n0 1\n", "2:4: this row is too short"},
        {COVER, NULL, "3 3\n1 0 1\n0 1 0\n0 2 0\n", "4:3: this is neither 0 nor 1"},
        {COVER, NULL, "3 3\n1 1\n1 2\n2 3 3\n", "4:1: column 3 stands twice"},
        {COVER, NULL, "2 2\n1 1\n1 1\n", "1:1: this can be read in 2 forms"},
        {COVER, NULL, "1 2\n1\n2\n", "1 2\n1\n2\n"},
        {COVER, NULL, "2 1\na b\na b\n", "a b\na b\n"},
        {COVER, NULL, "2 3\na b\na b\n", "1:1: this line announces 2 items and 3 options"},
        {COVER, NULL, "// a b\na b\na b\n", "a b\na b\n"},
        {COVER, NULL, "a \\\nb // c\na \\\nb\n", "a b\na b\n"},
        {COVER, NULL, "a b\n// both\na b\n", "a b\na b\n"},
        {COVER, "dlx", "// a\n// a\n", "// a\n// a\n"},
        {COVER, NULL, "a[2:3] b[1] :2|c |x y\na x:|\n", "2:3|a b[1] 0:2|c | x y\na x:|\n"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void grids_in_lists_are_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "const grid = " ROWS "; // easy\n", GRID_READ},
        {SUDOKU, NULL, "int g[4][4] = {{1,0,3,0},\n{0,4,0,0},{0,0,4,0},{4,0,0,1},};", GRID_READ},
        {SUDOKU, NULL, "{name: 'it\\'s #1', 'grid':\n" ROWS ", solution: " ROWS "}", GRID_READ},
        {SUDOKU, NULL, "[" ROWS ",\n" ROWS "]\n" GRID, GRID_READ GRID_READ GRID "\n"},
        {SUDOKU, NULL, "puzzle = " ROWS "\nsolution = " ROWS, GRID_READ},
        {SUDOKU, NULL, "[None, None, 3, None]\n[1,0,0,0]\n[0,0,0,0]\n[0,0,0,0]",
         ". . 3 .\n1 . . .\n. . . .\n. . . .\n\n"},
        {SUDOKU, NULL, "[\"1.3.\", \".4..\",\n\"..4.\", \"4..1\"]", GRID "\n"},
        {SUDOKU, NULL, "{\"solution\": \"" FULL "\", \"quiz\": \"" LINE "\"}", LINE "\n"},
        {SUDOKU, NULL, "[\"" LINE "\", \"" LINE "\"]", LINE "\n" LINE "\n"},
        {SUDOKU, NULL, "[\"" LINE "\", \"" LINE "1\"]", LINE "\n1:87: this line has 82 cells"},
        {SUDOKU, NULL, "[\"" LINE "\", \"" CUT_LINE "\", \"" LINE "\"]",
         LINE "\n1:87: this line has 60 cells"},
        {SUDOKU, NULL, "[\n\"" CUT_LINE ".......8...87..91Z...\", \"" LINE "\"]",
         "2:78: 'Z' is neither"},
        {SUDOKU, NULL, "[" ROWS ", [[1,0,3,0], [0,4,0,0]]]",
         GRID_READ "4:37: the grid from line 4 ends here after 2"},
        {SUDOKU, NULL, "{\"a\": 1,\n" ROWS "}", "2:1: in one pair of brackets"},
        {SUDOKU, NULL, "x = [[1, 0, 3, 0],\n", "1:5: this bracket is never closed"},
        {SUDOKU, NULL, "{\"name\": \"no puzzle at all\"}", "1:1: there is no grid in here"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void what_stands_beside_a_grid_is_told_from_it(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "[Puzzle]\n" GRID "[State]\n" GRID "[Puzzle]\n" GRID, GRID "\n" GRID "\n"},
        {SUDOKU, NULL, GRID "[State]\n" GRID, GRID "\n"},
        {SUDOKU, NULL, GRID "Clues: 6\n1 puzzle solved in 0.1 seconds.\n", GRID "\n"},
        {SUDOKU, NULL, "// easy\nPuzzle,Time\n" LINE ",1\n1 puzzle generated.\n", LINE "\n"},
        {SUDOKU, NULL, "Grid 1\n" GRID "Grid 2\n", GRID "\n"},
        {SUDOKU, NULL, GRID "Row 1 0 3 0\n", "5:9: these words have cells"},
        {SUDOKU, NULL, LINE " " MAP, LINE " " MAP_READ "\n"},
        {SUDOKU, NULL, LINE "\n" MAP, LINE " " MAP_READ "\n"},
        {SUDOKU, NULL, "puzzle,shape\n" LINE "," MAP, LINE " " MAP_READ "\n"},
        {SUDOKU, NULL, "{\"grid\": \"" LINE "\", \"map\": \"" MAP "\"}", LINE " " MAP_READ "\n"},
        {SUDOKU, NULL, LINE " " FULL "\n" FULL, LINE "\n"},
        {SUDOKU, "counted", "4\n" GRID, GRID "\n1:1: 4 is not the number of grids"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

#define EMPTY "................"
#define CROSSED "diagonals: true\n" EMPTY "\n"

static void a_stated_rule_is_applied_or_refused(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "mini_4x4\n" GRID "easy, 9 x 9 is harder\nAuthor: J. Knight\n", GRID "\n"},
        {SUDOKU, NULL, "# anti-backtracking, X-Wing, diagonal symmetry\n" GRID, GRID "\n"},
        {SUDOKU, NULL, "{title: '\\ud83d\\ude00', grid: '" EMPTY "'}", EMPTY "\n"},
        {SUDOKU, NULL, "九宫对角线数独\n" GRID, "1:1: this names the diagonal rule"},
        {SUDOKU, NULL, "Sudoku (diagonal, symmetric)\n" GRID, "1:9: this names the diagonal rule"},
        {SUDOKU, NULL, "# Puzzle X, wings needed\n" GRID, "1:10: this names the diagonal rule"},
        {SUDOKU, NULL, "Anti-queen\n" GRID, "1:1: 'Anti-queen' names a rule"},
        {SUDOKU, NULL, GRID "\n# with thermometers\n", "6:8: 'thermometers' names a rule"},
        {SUDOKU, NULL, LINE " 3.5 Sudoku X", "1:87: this names the diagonal rule"},
        {SUDOKU, NULL, GRID "Diagonal\n" GRID, "5:1: this names the diagonal rule"},
        {SUDOKU, NULL, "Jigsaw\n" GRID, "1:1: this names a jigsaw's regions"},
        {SUDOKU, NULL, "Sudoku X\n" CROSSED, CROSSED},
        {SUDOKU, NULL, "Diagonal symmetry\ndiagonals: false\n" EMPTY, EMPTY "\n"},
        {SUDOKU, NULL, "diagnals: true\n" EMPTY, "1:1: 'diagnals' is not a key"},
        {SUDOKU, NULL, EMPTY "\ndiagonals: true\n", "2:1: no grid follows"},
        {SUDOKU, NULL, GRID "Regions\n", "5:1: no map of regions follows"},
        {SUDOKU, NULL, "puzzle,kind\n" LINE ",killer", "2:83: this names a killer's cages"},
        {SUDOKU, NULL, "g = [ // windoku\n'" LINE "']", "1:10: this names the windoku rule"},
        {SUDOKU, NULL, "{grid: '" EMPTY "', type: 'X'}", CROSSED},
        {SUDOKU, NULL, "{title: '\\u6740\\u624b', grid: '" EMPTY "'}",
         "1:9: this names a killer's cages"},
        {SUDOKU, NULL, "{grid: '\\u00b7\\u002e..............'}", EMPTY "\n"},
        {SUDOKU, NULL, "{rules: [{name: 'Diagonal'}], puzzles: ['" EMPTY "']}", CROSSED},
        {SUDOKU, NULL, "{grid: '" EMPTY "', cages: [], antiKing: false, meta: {unique: true}}",
         EMPTY "\n"},
        {SUDOKU, NULL, "{rules: [{name: 'Frame'}], grid: '" EMPTY "'}",
         "1:17: 'Frame' is no variant"},
        {SUDOKU, NULL, "{'diagonal+': true, grid: '" EMPTY "'}", "1:2: 'diagonal+' names a rule"},
        {SUDOKU, NULL, "{mask: " ROWS ", grid: '" EMPTY "'}", "1:2: 'mask' is a second grid"},
        {SUDOKU, NULL, GRID "\na..a\n....\n....\na..a\n", "6:1: in this map of regions"},
        {SUDOKU, NULL, GRID "\nxxyy\nxxyy\nzzww\nzzww\n", GRID "\nAABB\nAABB\nCCDD\nCCDD\n\n"},
        {SUDOKU, NULL, MAP "\n" LINE, "1:1: this is a map of regions"},
        {SUDOKU, NULL, "1.|3.\n.4.|.\n", "2:1: the bars in this row"},
        {SUDOKU, NULL, "0.2.\n.3..\n..3.\n3..0\n", "1:1: 0 may be a symbol"},
        {SUDOKU, NULL, GRID "Solution:\n1234\n3412\n2143\n4321\n" GRID, GRID "\n" GRID "\n"},
        {SUDOKU, NULL, LINE "\n" FULL, LINE "\n"},
        {SUDOKU, "lines", LINE "\n" FULL, LINE "\n" FULL "\n"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

#define STICKS &sticks_problem

static void a_slip_among_numbers_is_told_from_wrapping(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {STICKS, NULL, "5\n1 2 3 4\n5\n0", "5\n1 2 3 4 5\n"},
        {STICKS, NULL, "3 1 2\n3 2 4\n4 0", "3\n1 2 3\n2\n4 4\n"},
        {STICKS, NULL, "2 1 1 1 3\n2 4 4", "2\n1 1\n1\n3\n2\n4 4\n"},
        {STICKS, NULL, "5 1 2 3 4\n3 2 2 2\n0", "1:3: the number of pieces on line 1 is 5"},
        {STICKS, NULL, "3\n1 2 3 4\n3\n2 2 2\n0", "2:7: the number of pieces on line 1 is 3"},
        {STICKS, "plain", "3 1 2\n2 1 1", "3\n1 2 2\n1\n1\n"},
        {STICKS, NULL, "My pile\n1 5",
         "1:1: the number of pieces is 'My', which is no number; put"},
        {KITTENS, NULL, "| 2 | 900 |\n|---|---|\n|100|200|", "2 900\n100 200\n"},
        {KITTENS, NULL, "|2|9|\n|-|-|\n|-|-|\n|3|4|", "3:2: "},
        {STICKS, NULL, "``` text\n1 5\n```", "1\n5\n"},
        {STICKS, NULL, "```2 1 1\n1 5\n```", "1:1: the number of pieces is '```2'"},
        {KITTENS, NULL, "2 5000\n1,500\n2,500", "2:1: this comma may mark thousands"},
        {KITTENS, NULL, "2;5000\n1 500;2 500", "2:1: this space may mark thousands"},
        {KITTENS, NULL, "2 10\n3,5 2,5", "2:1: this may be a decimal comma"},
        {KITTENS, NULL, "2 3000\n1.500 2.500", "2:1: this point may mark thousands"},
        {KITTENS, NULL, "2 10\n1.125 2.375", "2 10.000\n1.125 2.375\n"},
        {KITTENS, NULL, "3,500\n100,200,300", "3 500\n100 200 300\n"},
        {KITTENS, "plain", "3 5000\n1,500 2", "3 5000\n1 500 2\n"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void a_matrix_may_have_a_title_and_names(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {COVER, NULL, "```csv\nsep=;\nMy matrix;;\n;;\nA;B;C\n1;0;1\n0;1;0\n```", MATRIX_READ},
        {COVER, NULL, "A B C\n1 0 1\n0 1 0", MATRIX_READ},
        {COVER, NULL, ",0,1,2\n0,1,0,1\n1,0,1,0", MATRIX_READ},
        {COVER, NULL, "name,A,B,C\nfirst,TRUE,FALSE,TRUE\nsecond,FALSE,TRUE,FALSE", MATRIX_READ},
        {COVER, NULL, "A,B\n1,0,1", "2:1: this row has 3 cells, but the line above names 2"},
        {COVER, NULL, "A,B,cost\n1,0,1", "1:5: in a 0/1 matrix every column"},
        {COVER, NULL, "n/a,0,1\n0,1,0", "1:1: this is neither 0 nor 1"},
        {COVER, NULL, "0,1,2\n1,0,1\n0,1,0", MATRIX_READ},
        {COVER, NULL, "A,B,C\n,0,1\n0,1,0\n1,0,1", "2:2: the cell before this is empty"},
        {COVER, NULL, "1,2\n1,0\n0,1", "1:1: this can be read in 2 forms"},
        {COVER, NULL, "0,1,0\n1,0,1\n2,1,1", "3:1: this is neither 0 nor 1; rows that start with"},
        {COVER, NULL, "A,B\n1,1,0", "2:1: this row has 3 cells, but the line above names 2; rows"},
        {COVER, NULL, "| A | B | C |\n|---|:-:|---|\n| 1 | 0 | 1 |\n|0|1|0|", MATRIX_READ},
        {COVER, NULL, "| | A | B | C |\n|-|-|-|-|\n| x | 1 | 0 | 1 |\n| y | 0 | 1 | 0 |",
         MATRIX_READ},
        {COVER, NULL, "| 1 | 0 |\n|---|---|\na b\na b", "a b\na b\n"},
        {COVER, NULL, "```\na ~~~ sep=;\na\n~~~\nsep=;\n```", "a ~~~ sep=;\na\n~~~\nsep=;\n"},
        {COVER, NULL, "|A|B|\n|-|-|\n|1|0|\n|-|-|\n|0|1|", "4:2: this is neither 0 nor 1"},
        {COVER, NULL, "``` a\n```\na", "1:1: '``` a' may be a Markdown fence or two items"},
        {COVER, NULL, "``` a |\n```\na", "``` a |\n```\na\n"},
        {COVER, NULL, "``` text\na b\na b\n```", "a b\na b\n"},
        {COVER, NULL, "a b\n```a b\na b", "2:1: unknown item"},
        {COVER, NULL, "A,B,C\n", "1:1: there are no options"},
        {COVER, NULL, "a b # items\na b", "1:1: no option has the item '#'"},
        {COVER, "dlx", "a b\n|3 a b\na b", "a b\na b\n"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

#define CAKE &cake_problem
#define LATIN "{Name: 'Rows'}, {Name: 'Columns'}"
#define JIGSAW "{Name: 'Regions', Data: ['aaab', 'cabb', 'ccdb', 'cddd']}"
#define RULES(rules) "{grid: '" EMPTY "', Rules: [" rules "]}"

static void a_harmless_title_is_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "Sudoku 4x4\n# 4 x 4 sudoku\nsudoku_4×4\n4x4\n2024-03-12\n" GRID, GRID "\n"},
        {SUDOKU, NULL, "# m\xe4\xdfig, saved on Windows\nsize: 4\n" GRID, GRID "\n"},
        {SUDOKU, NULL, "{type: 'Sudoku 4x4', size: 4, grid: '" EMPTY "'}", EMPTY "\n"},
        {SUDOKU, NULL, "{data_type: 'rows', data: " ROWS "}", GRID_READ},
        {SUDOKU, NULL, "int grid[4][4] =\n" ROWS, GRID_READ},
        {SUDOKU, NULL, "g = ((1,0,3,0),\n(0,4,0,0), (0,0,4,0), (4,0,0,1))", GRID_READ},
        {COVER, NULL, "{name: 'demo', matrix: [[1,0,1],[0,1,0]]}", MATRIX_READ},
        {COVER, NULL, "#,A,B,C\n0,1,0,1\n1,0,1,0", MATRIX_READ},
        {COVER, NULL, "Nr,A,B,C\n0,1,0,1\n1,0,1,0\n,,,", MATRIX_READ},
        {COVER, NULL, "Unnamed: 0,A,B,C\n0,1,0,1\n1,0,1,0", MATRIX_READ},
        {COVER, NULL, "   A  B  C\n0  1  0  1\n1  0  1  0", MATRIX_READ},
        {COVER, NULL, "   ab  cd  ef\n0   1   0   1\n1   0   1   0", MATRIX_READ},
        {COVER, NULL, "|0|1|2|\n|-|-|-|\n|1|0|1|\n|0|1|0|", MATRIX_READ},
        {COVER, NULL, "# at least one solution\n101\n010", MATRIX_READ},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void nothing_said_of_a_grid_is_lost(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "Sudoku 4x4 X\n" GRID, "diagonals: true\n" GRID "\n"},
        {SUDOKU, NULL, "sudoku_4x4_x\n" GRID, "diagonals: true\n" GRID "\n"},
        {SUDOKU, NULL, GRID "grid[0][1] = 2", "5:1: these words have cells"},
        {SUDOKU, NULL, GRID "grid[i] = '2';", "5:1: these words have cells"},
        {SUDOKU, NULL, GRID "given: 1,2,2", "5:12: these words have cells"},
        {SUDOKU, NULL, "\xc9\xb1\xca\xd6\xca\xfd\xb6\xc0\n" GRID, "1:1: these words are not UTF-8"},
        {SUDOKU, NULL, "```killer\n" GRID "```", "1:4: this names a killer's cages"},
        {SUDOKU, NULL, "1,2,3,4\n3,,,\n,,2,\n,3,,\n,,,\n", "5:1: this may be a gap, or the last"},
        {SUDOKU, NULL, "{boxes: false, grid: '" EMPTY "'}",
         "1:2: this names a jigsaw's regions or"},
        {SUDOKU, NULL, "No boxes\n" GRID, "1:1: this names a jigsaw's regions or denies"},
        {SUDOKU, NULL, "4 windows\n" GRID, "1:3: this names further houses"},
        {SUDOKU, NULL, "size: 9\n" GRID, "1:7: this is not the grid's side"},
        {SUDOKU, NULL, "{size: 9, grid: '" EMPTY "'}", "1:8: this is not the grid's side"},
        {SUDOKU, NULL, "{box: [2, 2], grid: '" EMPTY "'}", "1:7: a box is given as a text"},
        {SUDOKU, NULL, "{horiz: true, thermo: [1], grid: '" EMPTY "'}", "1:15: 'thermo' names"},
        {SUDOKU, NULL, RULES(LATIN ", " JIGSAW), EMPTY " AAABCABBCCDBCDDD\n"},
        {SUDOKU, NULL, RULES(LATIN), "1:59: rules that name rows or columns"},
        {SUDOKU, NULL, RULES(LATIN ", " JIGSAW ", 'Boxes'"), "1:59: rules that name rows"},
        {SUDOKU, NULL, RULES("'Standard', " JIGSAW), "1:55: 'Regions' names a rule"},
        {SUDOKU, NULL, RULES("{Name: 'Diagonal', '/': true, '\\\\': true}"), CROSSED},
        {SUDOKU, NULL, RULES("{Name: 'Diagonal', '/': true}"), "1:55: '/' names a rule"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void numbers_with_two_meanings_are_refused(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {CAKE, NULL, "1,500,2\n2,500,3\n", "1:1: this comma may mark thousands"},
        {CAKE, NULL, "1 500 2\n2 500 3\n", "1:1: this space may mark thousands"},
        {CAKE, NULL, "1 500\n2\n2 500\n3\n", "1:1: this space may mark thousands"},
        {CAKE, NULL, "100 2 200\n3\n", "100\n2\n200\n3\n"},
        {CAKE, "plain", "1 500 2\n2\n", "1\n500\n2\n2\n"},
        {KITTENS, NULL, "3 10\n1. 6\n2. 6\n3. 6\n", "1:1: the lines below may be sizes"},
        {KITTENS, NULL, "3 3000\n1 500\n2 500\n1 800\n", "1:1: the lines below may be sizes"},
        {KITTENS, "cutting-stock", "2 10\n1 2\n2 1\n", "3 10\n1 1 2\n"},
        {STICKS, NULL, "|1|2|3|\n|-|-|-|\n|2|4|4|", "2:1: the header above may number"},
        {COVER, NULL, "| 0 | 1 |\n|---|---|\n| 1 | 0 |", "2:1: the header above may number"},
        {COVER, NULL, "|A|B|\n|-|-|\n|1|0|\n| | |\n|0|1|", "5:2: the row above this is empty"},
        {COVER, NULL, "1,0\n,\n0,1", "3:1: the row above this is empty"},
        {COVER, NULL, "# last column is secondary\n1 0 0\n0 1 0\n", "1:18: in a 0/1 matrix"},
        {COVER, NULL, "# A,B,cost\n1,0,1\n0,1,1\n", "1:7: in a 0/1 matrix"},
        {COVER, NULL, "1,0,1\n0,1,1 # optional\n", "2:9: in a 0/1 matrix"},
        {COVER, NULL, "A,A,B\n1,0,0\n0,1,1\n", "1:1: this is no header, since a name repeats"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

/* Whatever a form writes, it reads back, named or not. */
static void forms_read_what_they_write(void **state)
{
    (void)state;
    static const Reading samples[] = {
        {&sticks_problem, "plain", "2 1 1", "2\n1 1\n0\n"},
        {&sticks_problem, "one-pile", "2 1 1", "2\n1 1\n"},
        {COVER, "sized-matrix", "000\n101\n000\n", "3 3\n0 0 0\n1 0 1\n0 0 0\n"},
        {COVER, "row-lists", "000\n101\n000\n", "3 3\n0\n2 1 3\n0\n"},
        {SUDOKU, "counted", GRID, "1\n1030\n0400\n0040\n4001\n"},
        {SUDOKU, "lines", LINE, LINE "\nend\n"},
        {SUDOKU, "spaced", GRID, "1 0 3 0\n0 4 0 0\n0 0 4 0\n4 0 0 1\n"},
    };
    for (const Reading *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        const char *const texts[] = {sample->text, sample->result};
        Memory memory = {0};
        Error error;
        const Form *const form = form_find(sample->problem, sample->form, &error);
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            const void *const instance =
                group_of_text(&memory, sample->problem->name, texts[i])->cases.at[0].instance;
            Buffer out = {0};
            form_write(form, &instance, 1, &out);
            assert_string_equal(buffer_text(&out), sample->result);
            buffer_free(&out);
        }
        memory_release(&memory);
    }
}

/* Gives its text, and then fails, as a writer that waits for the answer would never go on. */
static bool give_once(void *context, char *bytes, size_t room, size_t *got, Error *error)
{
    Span *const rest = context;
    (void)room;
    memcpy(bytes, rest->start, *got = rest->length);
    rest->length = 0;
    if (*got == 0)
        error_set(error, NOWHERE, "waited");
    rest->start = *got ? rest->start : NULL;
    return *got > 0;
}

static void an_instance_is_read_without_waiting_for_more(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {KITTENS, .text = "2 10\n3 4\n"},     {KITTENS, .text = "3\n10\n3\n4\n5\n"},
        {&sticks_problem, .text = "1\n4\n"},  {SUDOKU, "lines", .text = LINE "\n"},
        {SUDOKU, "grids", .text = GRID "\n"}, {SUDOKU, "grids", .text = ROWS "\n"},
    };
    for (const Reading *reading = readings; reading < readings + COUNT_OF(readings); reading++) {
        Argument argument = {.key = "form", .text = reading->form};
        Span rest = span_of(reading->text);
        Memory memory = {0};
        Reader reader;
        Error error;
        void *instance;
        reader_open(&reader, reading->problem, (Source){.context = &rest, .read = give_once},
                    (ReadOptions){.arguments = {&argument, 1, 1}});
        assert_int_equal(reader_next(&reader, &memory, &instance, &error), NEXT_READY);
        assert_non_null(rest.start);
        reader_close(&reader);
        memory_release(&memory);
    }
}

#define CAGE "cage r1c1 r1c2 = 3\n"
#define KILLER "rules: killer\n" CAGE EMPTY "\n"
#define CORNERS "rules: extra-regions\nhouse r1c1 r1c4 r4c1 r4c4\n" EMPTY "\n"
#define CAGES_IN(json) "{grid: '" EMPTY "', cages: [" json "]}"
#define ROW_CAGES                                                                                  \
    "cage r1c1 r1c2 r1c3 r1c4 = 10\ncage r2c1 r2c2 r2c3 r2c4 = 10\n"                               \
    "cage r3c1 r3c2 r3c3 r3c4 = 10\ncage r4c1 r4c2 r4c3 r4c4 = 10\n"

static void named_rules_are_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "Hyper Sudoku 12 (hard)\n" EMPTY, "rules: windoku\n" EMPTY "\n"},
        {SUDOKU, NULL, "Anti-King\n" EMPTY "\nAnti-Knight\n" EMPTY,
         "rules: anti-king\n" EMPTY "\nrules: anti-knight\n" EMPTY "\n"},
        {SUDOKU, NULL, "rules: Disjoint groups, knight's move\n" EMPTY,
         "rules: disjoint-groups, anti-knight\n" EMPTY "\n"},
        {SUDOKU, NULL, "{antiKing: true, anti_knight: false, grid: '" EMPTY "'}",
         "rules: anti-king\n" EMPTY "\n"},
        {SUDOKU, NULL, "Not a windoku\n" EMPTY, "1:7: this names the windoku rule"},
        {SUDOKU, NULL, "Not a windoku\nwindoku: false\n" EMPTY, EMPTY "\n"},
        {SUDOKU, NULL, EMPTY "\nWindoku\n" EMPTY, "2:1: this names the windoku rule"},
        {SUDOKU, NULL, "Windoku\n" GRID "\n" GRID,
         "rules: windoku\n" GRID "\n7:1: the windoku on line 1 may"},
        {SUDOKU, NULL, "{diagonalKiller: true, grid: '" EMPTY "'}",
         "1:2: 'diagonalKiller' names a rule"},
        {SUDOKU, NULL, "Little killer\n" CAGE EMPTY, "1:1: 'Little killer' names a rule"},
        {SUDOKU, NULL, "rules: windoku\n....................................",
         "2:1: a windoku has side 4, 9"},
        {SUDOKU, NULL, "# a full house\n" EMPTY, EMPTY "\n"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void cages_and_houses_are_read(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, CAGE EMPTY, KILLER},
        {SUDOKU, NULL, EMPTY "\nCage 7: R1C1, R1C2 (sum 3)\n", KILLER},
        {SUDOKU, NULL, "Killer\n" EMPTY "\n3 = r1c1 + r1c2\n", KILLER},
        {SUDOKU, NULL, EMPTY "\nCages:\naa..\n....\n....\n....\na=3\n", KILLER},
        {SUDOKU, NULL, CAGE EMPTY "\n" CAGE EMPTY, KILLER KILLER},
        {SUDOKU, NULL, EMPTY "\n" CAGE EMPTY "\n" CAGE, KILLER KILLER},
        {SUDOKU, NULL, LINE "\n" KILLER LINE, LINE "\n" KILLER LINE "\n"},
        {SUDOKU, NULL, "grid = " ROWS "\ncages = [(3, [(0, 0), (0, 1)])]\n",
         "rules: killer\n" CAGE GRID_READ},
        {SUDOKU, NULL, CAGES_IN("{total: '3', cells: ['R1C1', 'R1C2'], id: 1}"), KILLER},
        {SUDOKU, NULL, CAGES_IN("{sum: 3, cells: [{row: 0, col: 0}, {col: 1, row: 0}]}"), KILLER},
        {SUDOKU, NULL, CAGES_IN("[[[0, 0], [0, 1]], 3]"), KILLER},
        {SUDOKU, NULL, CAGES_IN("'r1c1 r1c2 = 3'"), KILLER},
        {SUDOKU, NULL, ROW_CAGES, "rules: killer\n" ROW_CAGES EMPTY "\n"},
        {SUDOKU, NULL, "2x2::k:769:769:0:0:0:0:0:0:0:0:0:0:0:0:7:8:", KILLER},
        {SUDOKU, NULL, EMPTY "\nHouses\na..a\n....\n....\na..a\n", CORNERS},
        {SUDOKU, NULL, "{grid: '" EMPTY "', extraRegions: [[[0,0], [0,3], [3,0], [3,3]]]}",
         CORNERS},
        {SUDOKU, NULL, "{grid: '" EMPTY "', windows: [[1,0,0,1], [0,0,0,0], [0,0,0,0], [1,0,0,1]]}",
         CORNERS},
    };
    assert_readings(readings, COUNT_OF(readings));
}

static void bad_cages_are_refused(void **state)
{
    (void)state;
    static const Reading readings[] = {
        {SUDOKU, NULL, "cage r1c1 r1c5 = 3\n" EMPTY, "1:1: this cage has r1c5, which is outside"},
        {SUDOKU, NULL, "cage r0c1 r1c1 = 3\n" EMPTY, "1:6: this cell is outside the grid"},
        {SUDOKU, NULL, "cage r1c1 r1c1 = 3\n" EMPTY, "1:11: r1c1 stands twice in this cage"},
        {SUDOKU, NULL, "cage r1c1 r1c2 r1c3 r1c4 r2c1 = 9\n" EMPTY,
         "1:1: the cage at r1c1 has 5 cells"},
        {SUDOKU, NULL, "cage r1c1 r1c2\n" EMPTY, "1:1: write a cage as"},
        {SUDOKU, NULL, "cage r1c1 r1c2 = 3.5\n" EMPTY, "1:18: a cage's sum is a whole number"},
        {SUDOKU, NULL, "cage r1c1 - r1c2 = 3\n" EMPTY, "1:11: write a cage as"},
        {SUDOKU, NULL, "cage r1c1 = r1c2 + 3\n" EMPTY, "1:13: write a cage as"},
        {SUDOKU, NULL, "cage 6x r1c1 r1c2\n" EMPTY, "1:6: a cage's sum is a whole number"},
        {SUDOKU, NULL, "note r1c1 + r2c3 = 3\n" EMPTY, "1:6: these words have cells"},
        {SUDOKU, NULL, EMPTY "\n" CAGE EMPTY, "2:1: these cages or houses may be for"},
        {SUDOKU, NULL, CAGE, "1:1: these cages come without a grid"},
        {SUDOKU, NULL, EMPTY "\nCages\naabb\n....\n....\n....\na=3\n",
         "3:1: the cage at r1c3 has no sum"},
        {SUDOKU, NULL, CAGES_IN("{sum: 3, op: '-', cells: 'r1c1 r1c2'}"),
         "1:45: a cage has the keys"},
        {SUDOKU, NULL, CAGES_IN("{sum: 3, cells: [0, 1, 2]}"), "1:53: a cell is written as"},
        {SUDOKU, NULL, CAGES_IN("{sum: 3, cells: [[0, -1]]}"), "1:53: this cell is outside"},
        {SUDOKU, NULL, CAGES_IN("{sum: 3, cells: []}"), "1:36: this has no cells"},
        {SUDOKU, NULL, CAGES_IN("[[0, 0], [0, 1]]"), "1:36: this cage has no sum"},
        {SUDOKU, NULL,
         "{grid: '" EMPTY "', houses: [[0,1,4,5], [2,3,6,7], [8,9,12,13], [10,11,14,15]]}",
         "1:37: in this map, the symbol of r1c1 stands only once"},
        {SUDOKU, NULL, "2x2::k:769:769:0:", "1:1: this killer has 3 cells"},
    };
    assert_readings(readings, COUNT_OF(readings));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bin_packing_files_are_read),
        cmocka_unit_test(matrices_are_read),
        cmocka_unit_test(grids_in_lists_are_read),
        cmocka_unit_test(what_stands_beside_a_grid_is_told_from_it),
        cmocka_unit_test(a_stated_rule_is_applied_or_refused),
        cmocka_unit_test(named_rules_are_read),
        cmocka_unit_test(cages_and_houses_are_read),
        cmocka_unit_test(bad_cages_are_refused),
        cmocka_unit_test(a_slip_among_numbers_is_told_from_wrapping),
        cmocka_unit_test(a_matrix_may_have_a_title_and_names),
        cmocka_unit_test(a_harmless_title_is_read),
        cmocka_unit_test(nothing_said_of_a_grid_is_lost),
        cmocka_unit_test(numbers_with_two_meanings_are_refused),
        cmocka_unit_test(forms_read_what_they_write),
        cmocka_unit_test(an_instance_is_read_without_waiting_for_more),
    };
    return cmocka_run_group_tests_name("forms", tests, NULL, NULL);
}
