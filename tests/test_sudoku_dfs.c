/* The sudoku searches, `book` and `dfs`. */
#include "dfs/solvers.h"
#include "dfs/sudoku/rules.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static const Solver *const solvers[] = {&book_sudoku, &dfs_sudoku};
enum { SOLVERS = sizeof solvers / sizeof(const Solver *) };

/* A generated grid may point to its map of regions, which is kept here. */
static Memory grid_memory;

static Sudoku from_family(const char *name, uint32_t side, uint64_t seed)
{
    return generated(family_named(&sudoku_families, name), side, seed, &grid_memory).sudoku;
}

static Sudoku empty_grid(uint32_t box)
{
    return (Sudoku){.box = box, .side = box * box};
}

/* Blanks `count` more cells, which lets more solutions in. */
static Sudoku loosened(Sudoku sudoku, uint32_t count)
{
    Random random = {count};
    while (count > 0) {
        uint8_t *const cell = &sudoku.cells[random_below(&random, sudoku.side * sudoku.side)];
        count -= *cell != BLANK;
        *cell = BLANK;
    }
    return sudoku;
}

static Solved solved_by(const Solver *solver, const Sudoku *sudoku, Request request)
{
    return solve_checked(solver, sudoku_check, sudoku, request);
}

static Solved listed(const Solver *solver, const Sudoku *sudoku, uint64_t most, RuleSet off)
{
    return solved_by(solver, sudoku,
                     (Request){.goal = GOAL_LIST, .max_solutions = most, .rules_off = off});
}

static void the_empty_4x4_grid_has_288_solutions(void **state)
{
    (void)state;
    const Sudoku sudoku = empty_grid(2);
    for (uint32_t i = 0; i < SOLVERS; i++) {
        assert_int_equal(listed(solvers[i], &sudoku, 0, 0).solutions, 288);
        assert_int_equal(solved_by(solvers[i], &sudoku, (Request){.goal = GOAL_COUNT}).solutions,
                         288);
        assert_int_equal(solved_by(solvers[i], &sudoku, (Request){0}).solutions, 1);
    }
}

static void every_subset_of_the_rules_gives_the_same_count(void **state)
{
    (void)state;
    const Sudoku grids[] = {
        from_family("minimal", 4, 1),    from_family("unsolvable", 4, 2),
        from_family("sparse", 4, 3),     from_family("multiple", 9, 4),
        from_family("unsolvable", 9, 5), loosened(from_family("easy", 9, 6), 10),
        from_family("small", 16, 7),
    };
    for (size_t g = 0; g < sizeof grids / sizeof *grids; g++) {
        const uint64_t count = listed(&book_sudoku, &grids[g], 0, 0).solutions;
        for (uint32_t i = 0; i < SOLVERS; i++) {
            for (RuleSet off = 0; off < RULE_BIT(solvers[i]->rule_count); off++) {
                const Solved solved = listed(solvers[i], &grids[g], 0, off);
                assert_int_equal(solved.solutions, count);
                assert_int_equal(solved.status, count ? STATUS_SOLVED : STATUS_NONE);
                for (uint32_t rule = 0; rule < solvers[i]->rule_count; rule++)
                    assert_false(off & RULE_BIT(rule) && solved.counters.fired[rule]);
            }
        }
    }
}

static void assert_twins_agree(const Sudoku *sudoku, Request request)
{
    const Solved vector = solved_by(&dfs_sudoku, sudoku, request);
    request.rules_off |= RULE_BIT(AVX2);
    const Solved portable = solved_by(&dfs_sudoku, sudoku, request);
    assert_int_equal(portable.solutions, vector.solutions);
    assert_memory_equal(&portable.counters, &vector.counters, sizeof(Counters));
}

static void assert_solvers_agree(const Sudoku *sudoku)
{
    assert_int_equal(listed(&dfs_sudoku, sudoku, 50, 0).solutions,
                     listed(&book_sudoku, sudoku, 50, 0).solutions);
    assert_twins_agree(sudoku, (Request){.goal = GOAL_LIST, .max_solutions = 50});
}

static void the_solvers_and_twins_agree_at_every_size(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        for (size_t i = 0; i < sudoku_families.count; i++) {
            for (uint32_t box = 2; box <= 3; box++) {
                const Sudoku sudoku = from_family(sudoku_families.list[i].name, box * box, seed);
                assert_solvers_agree(&sudoku);
            }
        }
    }
    for (uint32_t seed = 0; seed < 2; seed++) {
        for (uint32_t box = 4; box <= 5; box++) {
            const Sudoku sudoku = loosened(from_family("easy", box * box, seed), 12 * seed);
            assert_solvers_agree(&sudoku);
        }
    }
}

/* These are long enough for matching and the memo to act. */
static void the_twins_agree_on_long_searches(void **state)
{
    (void)state;
    const Request request = {.goal = GOAL_COUNT, .limits.nodes = 3000};
    const Sudoku grids[] = {from_family("sparse", 9, 1), from_family("sparse", 16, 1),
                            from_family("sparse", 25, 1), from_family("minimal", 16, 1),
                            loosened(from_family("medium", 16, 1), 15)};
    for (size_t g = 0; g < sizeof grids / sizeof *grids; g++)
        assert_twins_agree(&grids[g], request);
}

static Solved counted(const Sudoku *sudoku, Request request)
{
    request.goal = GOAL_COUNT;
    return solved_by(&dfs_sudoku, sudoku, request);
}

static Sudoku with_thousands_of_solutions(uint32_t side, uint64_t seed)
{
    Sudoku sudoku = from_family("small", side, seed);
    for (uint32_t cell = 0; counted(&sudoku, (Request){.max_solutions = 2000}).solutions < 2000;
         cell++)
        sudoku.cells[cell] = BLANK;
    return sudoku;
}

static void the_memo_saves_nodes_and_changes_no_count(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 6; trial++) {
        const uint32_t box = 3 + trial % 2;
        const Sudoku sudoku = with_thousands_of_solutions(box * box, trial);
        const Solved plain = counted(&sudoku, (Request){.rules_off = RULE_BIT(MEMO)});
        const Solved remembered = counted(&sudoku, (Request){0});
        assert_int_equal(remembered.solutions, plain.solutions);
        assert_true(remembered.counters.nodes < plain.counters.nodes);
        const Request unaided = {.rules_off = RULE_BIT(trial % PASS_RULES)};
        assert_int_equal(counted(&sudoku, unaided).solutions, plain.solutions);
        assert_int_equal(counted(&sudoku, (Request){.max_solutions = 1999}).solutions, 1999);
        assert_int_equal(count_shard(&dfs_sudoku, &sudoku, (Division){1, 1, 2}, unaided).solutions,
                         plain.solutions);
    }
}

/* Weak rules make the search long enough to restart. */
static void restarts_change_no_count(void **state)
{
    (void)state;
    const RuleSet weak = RULE_BIT(TIGHT_SEGMENT) | RULE_BIT(FULL_SEGMENT) | RULE_BIT(MATCHING) |
                         RULE_BIT(HIDDEN_SINGLE) | RULE_BIT(ACTIVITY);
    uint64_t restarts = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        const Sudoku sudoku = loosened(from_family("minimal", 16, seed), seed % 2);
        const Solved solved = counted(&sudoku, (Request){.rules_off = weak});
        assert_int_equal(solved.solutions, counted(&sudoku, (Request){0}).solutions);
        restarts += solved.counters.fired[RESTARTS];
    }
    assert_true(restarts > 0);
}

static void givens_that_clash_have_no_solution(void **state)
{
    (void)state;
    for (uint32_t box = 2; box <= 5; box++) {
        const uint32_t side = box * box, last = side * side - 1;
        const uint32_t apart[] = {1, side - 1, side, side + 1, (side - 1) * side};
        for (size_t k = 0; k < sizeof apart / sizeof *apart; k++) {
            Sudoku sudoku = empty_grid(box);
            sudoku.cells[last] = sudoku.cells[last - apart[k]] = (uint8_t)side;
            for (uint32_t i = 0; i < SOLVERS; i++)
                for (RuleSet off = 0; off < RULE_BIT(PASS_RULES); off++)
                    assert_int_equal(listed(solvers[i], &sudoku, 1, off).status, STATUS_NONE);
        }
    }
}

static void traces_agree(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        const Sudoku grids[] = {from_family("unsolvable", 9, seed),
                                loosened(from_family("minimal", 9, seed), 1)};
        for (uint32_t i = 0; i < SOLVERS; i++) {
            for (size_t g = 0; g < sizeof grids / sizeof *grids; g++) {
                assert_trace_agrees(solvers[i], &grids[g], (Request){0});
                assert_trace_agrees(solvers[i], &grids[g], (Request){.goal = GOAL_COUNT});
            }
        }
    }
}

/* The grid that a trace's moves have made so far. */
typedef struct Replay {
    const Sudoku *sudoku;
    uint32_t symbols[SUDOKU_MAX_CELLS], filled_at[SUDOKU_MAX_CELLS];
    uint32_t depth, solutions;
} Replay;

static void replay_step(void *context, const Step *step)
{
    Replay *const replay = context;
    const uint32_t cell_count = replay->sudoku->side * replay->sudoku->side;
    if (step->kind == STEP_ENTER) {
        replay->depth++;
    } else if (step->kind == STEP_MOVE) {
        assert_int_equal(replay->symbols[step->move.place], BLANK);
        replay->symbols[step->move.place] = step->move.value;
        replay->filled_at[step->move.place] = replay->depth;
    } else if (step->kind == STEP_LEAVE) {
        for (uint32_t cell = 0; cell < cell_count; cell++)
            if (replay->filled_at[cell] == replay->depth)
                replay->symbols[cell] = BLANK;
        replay->depth--;
    } else if (step->kind == STEP_SOLUTION) {
        const Witness grid = {.numbers = replay->symbols, .length = cell_count};
        assert_true(sudoku_check(replay->sudoku, &grid, &(Error){0}));
        replay->solutions++;
    }
}

static void the_moves_of_a_trace_make_each_solution(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 12; trial++) {
        const bool large = trial >= 8;
        const Solver *const solver = large ? &dfs_sudoku : solvers[trial % SOLVERS];
        const Sudoku sudoku = loosened(from_family("minimal", large ? 16 : 9, trial), 1);
        Replay replay = {.sudoku = &sudoku};
        for (uint32_t cell = 0; cell < SUDOKU_MAX_CELLS; cell++)
            replay.symbols[cell] = sudoku.cells[cell];
        Search search;
        search_begin(&search, &(Request){.goal = GOAL_LIST,
                                         .max_solutions = 100,
                                         .context = &replay,
                                         .on_step = replay_step});
        solver->solve(&sudoku, &search);
        assert_true(replay.solutions > 1);
        assert_int_equal(replay.solutions, search.solutions);
        search_release(&search);
    }
}

static bool watch_progress(void *context, const Search *search)
{
    double *const done = context;
    const double now = search->estimate(search->estimate_state);
    assert_true(*done <= now && now <= 1);
    *done = now;
    return true;
}

static void the_estimate_of_progress_rises(void **state)
{
    (void)state;
    const Sudoku sudoku = loosened(with_thousands_of_solutions(9, 1), 6);
    double done = 0;
    Search search;
    search_begin(&search,
                 &(Request){.goal = GOAL_LIST, .context = &done, .on_poll = watch_progress});
    dfs_sudoku.solve(&sudoku, &search);
    assert_true(done > 0.5);
    search_release(&search);
}

static void shards_add_up_whatever_their_rules(void **state)
{
    (void)state;
    const Sudoku grids[] = {empty_grid(2), from_family("unsolvable", 9, 1),
                            from_family("edge", 9, 1), loosened(from_family("minimal", 9, 2), 3),
                            loosened(from_family("medium", 16, 3), 3)};
    for (size_t g = 0; g < sizeof grids / sizeof *grids; g++) {
        const uint64_t fingerprint =
            count_shard(&dfs_sudoku, &grids[g], (Division){1, 3, 1}, (Request){0}).fingerprint;
        uint64_t sum = 0;
        for (uint32_t number = 1; number <= 3; number++) {
            const RuleSet off[] = {RULE_BIT(AVX2), RULE_BIT(TIGHT_SEGMENT) | RULE_BIT(ACTIVITY),
                                   RULE_BIT(FEWEST_CANDIDATES)};
            const Solved shard = count_shard(&dfs_sudoku, &grids[g], (Division){number, 3, number},
                                             (Request){.rules_off = off[number - 1]});
            assert_int_equal(shard.fingerprint, fingerprint);
            sum += shard.solutions;
        }
        assert_int_equal(sum, listed(&dfs_sudoku, &grids[g], 0, 0).solutions);
    }
}

static void a_limit_is_never_none(void **state)
{
    (void)state;
    const Sudoku grids[] = {empty_grid(3), from_family("minimal", 16, 1)};
    for (uint32_t i = 0; i < SOLVERS; i++) {
        for (size_t g = 0; g < sizeof grids / sizeof *grids; g++) {
            const Request capped = {.limits.nodes = 300};
            const uint64_t nodes = solved_by(solvers[i], &grids[g], capped).counters.nodes;
            assert_true(nodes > 1);
            for (uint64_t limit = 1; limit < nodes; limit++) {
                const Solved cut =
                    solved_by(solvers[i], &grids[g], (Request){.limits.nodes = limit});
                assert_int_equal(cut.status, STATUS_LIMIT);
                assert_int_equal(cut.counters.nodes, limit);
            }
        }
        const Sudoku large = empty_grid(5);
        const Request short_of_time = {.goal = GOAL_COUNT, .limits.seconds = 0.01};
        assert_int_equal(solved_by(solvers[i], &large, short_of_time).status, STATUS_LIMIT);
    }
}

/* The budget grows by less than any block, so each allocation is refused in turn. */
static void running_out_of_memory_is_a_limit(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < SOLVERS; i++) {
        const Sudoku sudoku = empty_grid(2);
        Request request = {.goal = GOAL_COUNT, .limits.bytes = 1};
        while (solved_by(solvers[i], &sudoku, request).status == STATUS_LIMIT)
            request.limits.bytes += 50;
        assert_true(request.limits.bytes > 100);
        assert_int_equal(solved_by(solvers[i], &sudoku, request).solutions, 288);

        const Sudoku large = empty_grid(5);
        assert_int_equal(solved_by(solvers[i], &large, request).status, STATUS_LIMIT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_empty_4x4_grid_has_288_solutions),
        cmocka_unit_test(every_subset_of_the_rules_gives_the_same_count),
        cmocka_unit_test(the_solvers_and_twins_agree_at_every_size),
        cmocka_unit_test(the_twins_agree_on_long_searches),
        cmocka_unit_test(the_memo_saves_nodes_and_changes_no_count),
        cmocka_unit_test(restarts_change_no_count),
        cmocka_unit_test(givens_that_clash_have_no_solution),
        cmocka_unit_test(traces_agree),
        cmocka_unit_test(the_moves_of_a_trace_make_each_solution),
        cmocka_unit_test(the_estimate_of_progress_rises),
        cmocka_unit_test(shards_add_up_whatever_their_rules),
        cmocka_unit_test(a_limit_is_never_none),
        cmocka_unit_test(running_out_of_memory_is_a_limit),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    memory_release(&grid_memory);
    return failures;
}
