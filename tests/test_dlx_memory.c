/* Fails each of a dlx solver's allocations in turn. A byte limit cannot do that, as it refuses only
 * those that set a new peak; so this program has its own copy of the allocator, over a C library
 * that says no when it is told to. */
#include <stdlib.h>

#include "catalog/catalog.h"
#include "tests/support/generated.h"
#include "tests/support/random_matrix.h"
#include "tests/support/testing.h"

static int64_t grants_left = -1; /* before the one refusal */

static void *unreliable_calloc(size_t count, size_t size)
{
    return grants_left-- == 0 ? NULL : calloc(count, size);
}

static void *unreliable_realloc(void *block, size_t size)
{
    return grants_left-- == 0 ? NULL : realloc(block, size);
}

#define calloc unreliable_calloc
#define realloc unreliable_realloc
#include "core/memory.c" /* NOLINT(bugprone-suspicious-include) */
#include "reductions/reduction.h"

/* The checkers allocate too, so they are left out here. */
static Solved solve_refusing(const Solver *solver, const void *instance, Goal goal, int64_t grants,
                             bool *refused)
{
    Search search;
    search_begin(&search, &(Request){.goal = goal});
    grants_left = grants;
    solver->solve(instance, &search);
    *refused = grants_left < 0;
    grants_left = -1;
    search_end(&search);
    const Solved solved = {.status = search_status(&search),
                           .value = search.kept_count ? search.kept[0].value : 0,
                           .solutions = search.solutions};
    search_release(&search);
    return solved;
}

/* A refusal ends in `limit`, unless all that it cost was a cache. */
static void fail_each_allocation(const Solver *solver, const void *instance, Goal goal)
{
    bool refused;
    const Solved right = solve_refusing(solver, instance, goal, INT64_MAX, &refused);
    assert_true(right.status != STATUS_LIMIT);
    int64_t grants = 0;
    do {
        const Solved solved = solve_refusing(solver, instance, goal, grants++, &refused);
        if (solved.status == STATUS_LIMIT && refused)
            continue;
        assert_int_equal(solved.status, right.status);
        if (goal == GOAL_BEST)
            assert_int_equal(solved.value, right.value);
        else
            assert_int_equal(solved.solutions, right.solutions);
    } while (refused);
}

static void the_engine_survives(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 512; seed++) {
        Memory memory = {0};
        Matrix matrix = random_matrix(&memory, seed, seed % (ALL_FEATURES + 1));
        matrix.hints = seed / (ALL_FEATURES + 1) % HINT_BIT(HINT_COUNT);
        fail_each_allocation(&dlx_cover, &matrix, seed % (GOAL_COUNT + 1));
        memory_release(&memory);
    }
}

static void fail_on_family(const Solver *solver, const Families *families, const char *name,
                           uint32_t size)
{
    for (uint32_t seed = 0; seed < 2; seed++) {
        Memory memory = {0};
        const Generated instance = generated(family_named(families, name), size, seed, &memory);
        fail_each_allocation(solver, &instance, GOAL_BEST);
        memory_release(&memory);
    }
}

static void the_reductions_survive(void **state)
{
    (void)state;
    fail_on_family(&dlx_sticks, &sticks_families, "cut", 16);
    fail_on_family(&dlx_sticks, &sticks_families, "parity", 48);
    fail_on_family(&dlx_cake, &cake_families, "solvable", 500);
    fail_on_family(&dlx_kittens, &kittens_families, "near-miss", 16);
    fail_on_family(&dlx_sudoku, &sudoku_families, "minimal", 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_survives),
        cmocka_unit_test(the_reductions_survive),
    };
    return cmocka_run_group_tests_name("dlx without memory", tests, NULL, NULL);
}
