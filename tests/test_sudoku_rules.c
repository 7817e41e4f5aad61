/* Named rules, further houses and cages: the solvers, the checker and the generator. */
#include <string.h>

#include "dfs/solvers.h"
#include "dfs/sudoku/rules.h"
#include "problems/sudoku/format.h"
#include "problems/sudoku/generate.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static const Solver *const solvers[] = {&book_sudoku, &dfs_sudoku, &algorithm_x_sudoku,
                                        &dlx_sudoku};
static const Request counting = {.goal = GOAL_COUNT};
static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

static Sudoku sudoku_of(const char *family, uint32_t side, uint64_t seed)
{
    return generated(family_named(&sudoku_families, family), side, seed, &memory).sudoku;
}

static uint64_t count_by(const Solver *solver, const Sudoku *sudoku, Request request)
{
    return solve_checked(solver, sudoku_check, sudoku, request).solutions;
}

typedef struct Sieve {
    const Sudoku *sudoku;
    uint64_t passed;
} Sieve;

static bool sift(void *context, const Witness *grid)
{
    Sieve *const sieve = context;
    sieve->passed += sudoku_check(sieve->sudoku, grid, &(Error){0});
    return true;
}

/* The plain grid's solutions that the checker passes. */
static uint64_t count_by_brute_force(const Sudoku *sudoku)
{
    Sudoku plain = *sudoku;
    Sieve sieve = {sudoku, 0};
    Search search;
    plain.rules = plain.listed_count = 0;
    search_begin(&search, &(Request){.goal = GOAL_LIST, .context = &sieve, .on_solution = sift});
    book_sudoku.solve(&plain, &search);
    search_release(&search);
    return sieve.passed;
}

/* Scattered cells, which mostly differ in the solution and have its sum. */
static House random_house(const Sudoku *full, Random *random)
{
    uint32_t cells[SUDOKU_MAX_CELLS], seen = 0;
    House house = {.kind = random_below(random, 4) ? HOUSE_CAGE : HOUSE_EXTRA};
    const uint32_t size = random_between(random, 1, full->side), count = full->side * full->side;
    const uint32_t reach = random_below(random, 2) ? count : 2 * full->side;
    random_order(random, random_below(random, count - reach + 1), reach, cells);
    for (uint32_t i = 0; i < reach && house.size < size; i++) {
        if (seen >> full->cells[cells[i]] & 1 && random_below(random, 16))
            continue;
        seen |= 1U << full->cells[cells[i]];
        house.sum += full->cells[cells[i]];
        house.cells[house.size++] = (uint16_t)cells[i];
    }
    house.sum += random_below(random, 24) == 0;
    return house;
}

static Sudoku random_variant(uint32_t seed, House *listed)
{
    static const uint32_t sides[] = {4, 6, 9, 6}, givens[] = {0, 7, 36, 9};
    Random random = {seed};
    uint32_t cells[SUDOKU_MAX_CELLS];
    Sudoku sudoku = {.side = sides[seed % 4], .box = seed % 4 < 2 ? 2 : 3, .listed = listed};
    sudoku_fill_at_random(&sudoku, &random);
    for (uint32_t count = random_below(&random, 7); sudoku.listed_count < count;)
        listed[sudoku.listed_count++] = random_house(&sudoku, &random);
    if (seed % 3 == 0)
        sudoku.rules = HOUSE_BIT(random_between(&random, FIRST_NAMED_RULE, LAST_NAMED_RULE));
    if (sudoku.side == 6)
        sudoku.rules &= ~HOUSE_BIT(HOUSE_WINDOW);
    random_order(&random, 0, sudoku.side * sudoku.side, cells);
    for (uint32_t i = givens[seed % 4]; i < sudoku.side * sudoku.side; i++)
        sudoku.cells[cells[i]] = BLANK;
    return sudoku;
}

static void solvers_and_rules_match_brute_force(void **state)
{
    (void)state;
    uint64_t fired[SUDOKU_RULE_COUNT] = {0}, solvable = 0;
    for (uint32_t seed = 0; seed < 400; seed++) {
        House listed[8];
        const Sudoku sudoku = random_variant(seed, listed);
        const uint64_t count = count_by_brute_force(&sudoku);
        solvable += count > 0;
        assert_false(count > 0 && sudoku_explain_none(&sudoku, &(Error){0}));
        for (size_t i = 0; i < COUNT_OF(solvers); i++) {
            const Request without = {.goal = GOAL_COUNT,
                                     .rules_off = (RuleSet)scramble(seed) &
                                                  (RULE_BIT(solvers[i]->rule_count) - 1) &
                                                  (i < 2 ? ~0U : 0)};
            assert_int_equal(count_by(solvers[i], &sudoku, (Request){.goal = GOAL_LIST}), count);
            assert_int_equal(count_by(solvers[i], &sudoku, without), count);
        }
        const Request without = {.goal = GOAL_COUNT,
                                 .rules_off = RULE_BIT(seed % SUDOKU_RULE_COUNT)};
        const Solved solved = solve_checked(&dfs_sudoku, sudoku_check, &sudoku, without);
        assert_int_equal(solved.solutions, count);
        assert_int_equal(solved.counters.fired[seed % SUDOKU_RULE_COUNT], 0);
        for (uint32_t rule = 0; rule < SUDOKU_RULE_COUNT; rule++)
            fired[rule] += solved.counters.fired[rule];
        const Solved first = count_shard(&dfs_sudoku, &sudoku, (Division){1, 2, 1}, counting);
        const Solved second = count_shard(&dfs_sudoku, &sudoku, (Division){2, 2, 1}, without);
        assert_int_equal(first.solutions + second.solutions, count);
    }
    assert_true(solvable > 200 && solvable < 400);
    assert_true(fired[CAGE_SETS] && fired[INNIES_OUTIES] && fired[EQUAL_SYMBOLS] && fired[MEMO]);
}

/* Two cages in an open grid: the memo and equal symbols must both mind the sums. */
static void open_killers_are_counted(void **state)
{
    (void)state;
    const House cages[] = {{HOUSE_CAGE, .sum = 9, .size = 3, .cells = {7, 20, 35}},
                           {HOUSE_CAGE, .sum = 7, .size = 2, .cells = {28, 33}}};
    const Sudoku sudoku = {
        .box = 2, .side = 6, .listed = cages, .listed_count = 2, .cells = {1, 2, 3, 4}};
    assert_int_equal(count_by(&dfs_sudoku, &sudoku, counting), count_by_brute_force(&sudoku));
}

/* A cage of a 25x25 has too many sets to list, and dfs keeps it as an equation. */
static void large_cages_have_their_sums(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        Random random = {seed};
        Sudoku sudoku = {.box = 5, .side = 25, .listed_count = 1};
        House cage = {.kind = HOUSE_CAGE, .sum = seed % 2};
        sudoku_fill_at_random(&sudoku, &random);
        for (uint16_t cell = 0; cell < 50; cell++) {
            if (cell < 8) {
                cage.sum += sudoku.cells[cell];
                cage.cells[cage.size++] = cell;
            }
            sudoku.cells[cell] = BLANK;
        }
        sudoku.listed = &cage;
        assert_int_equal(count_by(&dfs_sudoku, &sudoku, counting), count_by_brute_force(&sudoku));
    }
}

static void named_rules_have_the_known_counts(void **state)
{
    (void)state;
    static const uint64_t counts[] = {[HOUSE_DIAGONAL] = 48,
                                      [HOUSE_WINDOW] = 168,
                                      [HOUSE_GROUP] = 168,
                                      [HOUSE_KNIGHTS] = 24,
                                      [HOUSE_KINGS] = 0};
    for (int kind = FIRST_NAMED_RULE; kind <= LAST_NAMED_RULE; kind++)
        for (size_t i = 0; i < COUNT_OF(solvers); i++)
            assert_int_equal(count_by(solvers[i],
                                      &(Sudoku){.box = 2, .side = 4, .rules = HOUSE_BIT(kind)},
                                      counting),
                             counts[kind]);
}

static void generated_killers_have_one_solution(void **state)
{
    (void)state;
    uint64_t hash = 0;
    for (uint32_t seed = 0; seed < 9; seed++) {
        const Sudoku sudoku = sudoku_of("killer", (uint32_t[]){4, 6, 9}[seed % 3], seed);
        uint32_t caged = 0;
        for (uint32_t i = 0; i < sudoku.listed_count; i++) {
            caged += sudoku.listed[i].size;
            hash = hash_number(hash_number(hash, sudoku.listed[i].sum), sudoku.listed[i].size);
        }
        assert_int_equal(caged, sudoku.side * sudoku.side);
        assert_int_equal(count_by(&dlx_sudoku, &sudoku, counting), 1);
        assert_trace_agrees(&dfs_sudoku, &sudoku, counting);
        assert_trace_agrees(&dlx_sudoku, &sudoku, counting);
    }
    assert_int_equal((uint32_t)hash, 0xc86a967c); /* the family never changes */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_and_rules_match_brute_force),
        cmocka_unit_test(open_killers_are_counted),
        cmocka_unit_test(large_cages_have_their_sums),
        cmocka_unit_test(named_rules_have_the_known_counts),
        cmocka_unit_test(generated_killers_have_one_solution),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
