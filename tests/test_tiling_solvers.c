/* The tiling solvers on boards with known counts. tests/system/test_tiling.py has those that take
 * `dlx` seconds. */
#include "tests/support/tiling.h"

#include "answers/answer.h"
#include "tests/support/loaded.h"
#include "tests/support/puzzle.h"

static Tiling read_tiling(Memory *memory, const char *text)
{
    return *(const Tiling *)group_of_text(memory, "tiling", text)->cases.at[0].instance;
}

#define DOMINOES "\nshape: ##\ncopies: any"
#define ROW "########\n"
#define MUTILATED "board:\n.#######\n" ROW ROW ROW ROW ROW ROW "#######." DOMINOES
#define SCOTT "board:\n" ROW ROW ROW "###..###\n###..###\n" ROW ROW ROW "pieces: pentominoes"

/* Sets of solvers, by their places in `solvers`. */
enum { DFS = 1, DLX = 2, ALGORITHM_X = 4, BOOK = 8, ALL = 15 };

static void known_counts(void **state)
{
    static const struct {
        const char *text;
        uint64_t all, distinct;
        uint32_t solvers;
    } known[] = {
        {"board: 6x10\npieces: pentominoes", 9356, 2339, DFS},
        {"board: 5x12\npieces: pentominoes", 4040, 1010, DFS},
        {"board: 3x20\npieces: pentominoes", 8, 2, DFS | DLX | BOOK},
        {SCOTT, 520, 65, DFS},
        {"board: 3x3x3\npieces: soma", 11520, 240, DFS | DLX | BOOK},
        {"board: 6x6" DOMINOES, 6728, 930, ALL},
        {"board: 6x6\nshape: ##\ncopies: 18", 6728, 930, ALL},
        {"board: 8x8" DOMINOES, 12988816, 1629189, DFS},
        {MUTILATED, 0, 0, DFS | DLX | BOOK},
        {"board: 4x5\npieces: tetrominoes", 0, 0, ALL},
        {"board: 100x100\npieces: pentominoes", 0, 0, DFS | BOOK},
        {"board: 10x10\npieces: pentominoes", 0, 0, ALL},
        {"board: 14x15\npieces: hexominoes", 0, 0, DFS | BOOK},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        Memory memory = {0};
        Tiling tiling = read_tiling(&memory, known[i].text);
        for (size_t k = 0; k < 2 * COUNT_OF(solvers); k++) {
            tiling.distinct = k % 2;
            if (known[i].solvers >> k / 2 & 1)
                assert_int_equal(counted(solvers[k / 2], &tiling, 0).solutions,
                                 k % 2 ? known[i].distinct : known[i].all);
        }
        memory_release(&memory);
    }
}

/* Boards with many symmetric tilings, in which a cycle of places holds one copy or several. */
static void burnside_agrees_with_meeting_each_tiling(void **state)
{
    static const char *const texts[] = {
        "board: 4x4\nshape: ##\ncopies: 6\nshape: #\ncopies: 4",
        "board: 5x5\nshape: ##\ncopies: 11\nshape: #\ncopies: 3",
        "board: 5x5\nshape: #\nshape: ###\ncopies: 4\nshape:\n#.\n##\ncopies: 4",
        "board: 3x3x3\nshape: #\ncopies: 3\nshape: 2x2\ncopies: 3\nshape: ###\ncopies: 4",
        ("board: 4x6\nshape:\n#..\n###\ncopies: 2\nshape:\n..#\n###\ncopies: 2" DOMINOES
         "\nmoves: rotate"),
        "board: 4x4\nshape: 1x2\ncopies: 4\nshape: 2x1\ncopies: 4\nmoves: fixed",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Memory memory = {0};
        Tiling tiling = read_tiling(&memory, texts[i]);
        tiling.distinct = true;
        const uint64_t wanted = counted(&book_tiling, &tiling, 0).solutions;
        assert_true(wanted > 0);
        assert_int_equal(counted(&dfs_tiling, &tiling, 0).solutions, wanted);
        assert_int_equal(sum_of_shards(&dfs_tiling, &tiling, 3), wanted);
        memory_release(&memory);
    }
}

static void assert_count_is(const Solver *solver, const char *text, const char *wanted)
{
    Memory memory = {0};
    Buffer count = {0};
    Search search;
    const Tiling tiling = read_tiling(&memory, text);
    search_begin(&search, &(Request){.goal = GOAL_COUNT});
    solver->solve(&tiling, &search);
    answer_write_count(&search, &count);
    assert_string_equal(buffer_text(&count), wanted);
    search_release(&search);
    buffer_free(&count);
    memory_release(&memory);
}

/* A strip of length n has Fibonacci's F(n + 1) tilings. For an odd n, F((n + 1) / 2) of them read
 * the same from either end. */
static void counts_pass_64_bits(void **state)
{
    (void)state;
    assert_count_is(&dfs_tiling, "board: 2x199" DOMINOES,
                    "280571172992510140037611932413038677189525");
    assert_count_is(&dfs_tiling, "board: 2x99" DOMINOES, "354224848179261915075");
    assert_count_is(&dfs_tiling, "board: 2x99" DOMINOES "\ndistinct: true",
                    "177112424095924092050");
    assert_count_is(&dlx_tiling, "board: 2x99" DOMINOES "\ndistinct: true",
                    "177112424095924092050");
}

static void threads_and_shards_add_up(void **state)
{
    static const char *const texts[] = {"board: 3x3x3\npieces: soma", "board: 6x7" DOMINOES,
                                        "board: 5x8\npieces: tetrominoes\ncopies: 2"};
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        Memory memory = {0};
        Tiling tiling = read_tiling(&memory, texts[i / 2]);
        tiling.distinct = i % 2;
        const uint64_t wanted = counted(&dfs_tiling, &tiling, 0).solutions;
        assert_int_equal(sum_of_shards(&dfs_tiling, &tiling, 3), wanted);
        if (i < 4)
            assert_int_equal(sum_of_shards(&dlx_tiling, &tiling, 2), wanted);
        memory_release(&memory);
    }
}

static void assert_saves_nodes(const Solver *solver, const char *name, const char *text)
{
    Memory memory = {0};
    const Tiling tiling = read_tiling(&memory, text);
    const RuleSet rule = rule_named(solver, name);
    const Solved on = counted(solver, &tiling, 0), off = counted(solver, &tiling, rule);
    assert_int_equal(on.solutions, off.solutions);
    if (on.counters.nodes >= off.counters.nodes)
        fail_msg("%s saves no node", name);
    assert_true(on.counters.fired[__builtin_ctz(rule)] > 0);
    assert_int_equal(off.counters.fired[__builtin_ctz(rule)], 0);
    memory_release(&memory);
}

static void each_rule_saves_nodes(void **state)
{
    static const char *const suits[][2] = {
        {"short-side", "board: 3x10\npieces: pentominoes\ncopies: any"},
        {"equal-pieces", "board: 3x4\nshape: ##\ncopies: 3\nshape: ###\ncopies: 2"},
        {"regions", "board: 3x20\npieces: pentominoes"},
        {"parity", MUTILATED},
    };
    (void)state;
    assert_int_equal(COUNT_OF(suits), book_tiling.rule_count);
    for (size_t i = 0; i < COUNT_OF(suits); i++)
        assert_saves_nodes(&book_tiling, suits[i][0], suits[i][1]);
    assert_saves_nodes(&dfs_tiling, "symmetry", "board: 3x3x3\npieces: soma");
    assert_saves_nodes(&dfs_tiling, "memo", "board: 8x8" DOMINOES);
}

static void limits_give_no_wrong_count(void **state)
{
    Memory memory = {0};
    Tiling tiling = read_tiling(&memory, "board: 4x4" DOMINOES);
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(solvers); i++) {
        tiling.distinct = i % 2;
        Solved solved = {.status = STATUS_LIMIT};
        for (size_t bytes = 64; solved.status == STATUS_LIMIT; bytes += 64)
            solved = solve_checked(solvers[i / 2], tiling_check, &tiling,
                                   (Request){GOAL_COUNT, .limits.bytes = bytes});
        assert_int_equal(solved.solutions, i % 2 ? 9 : 36);
        solved.status = STATUS_LIMIT;
        for (uint64_t nodes = 1; solved.status == STATUS_LIMIT; nodes++)
            solved = solve_checked(solvers[i / 2], tiling_check, &tiling,
                                   (Request){GOAL_COUNT, .limits.nodes = nodes});
        assert_int_equal(solved.solutions, i % 2 ? 9 : 36);
        assert_trace_agrees(solvers[i / 2], &tiling, (Request){.goal = GOAL_LIST});
    }
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_counts),
        cmocka_unit_test(burnside_agrees_with_meeting_each_tiling),
        cmocka_unit_test(counts_pass_64_bits),
        cmocka_unit_test(threads_and_shards_add_up),
        cmocka_unit_test(each_rule_saves_nodes),
        cmocka_unit_test(limits_give_no_wrong_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
