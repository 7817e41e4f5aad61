/* The exact-cover search without links, against brute force. */
#include "tests/support/testing.h"

#include "dfs/solvers.h"
#include "problems/cover/cover.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"

enum { DFS_FEATURES = FEATURE_COLOURS | FEATURE_MULTIPLICITIES | FEATURE_COSTS };

static Solved solve(const Matrix *matrix, Goal goal, RuleSet off)
{
    return solve_checked(&dfs_cover, cover_check, matrix,
                         (Request){.goal = goal, .rules_off = off});
}

static void agrees_with_brute_force(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        const Truth truth = brute_force(&matrix);
        const RuleSet off = (RuleSet)(seed / 8) % RULE_BIT(dfs_cover.rule_count);
        assert_int_equal(solve(&matrix, GOAL_COUNT, off).solutions, truth.count);
        assert_int_equal(solve(&matrix, GOAL_LIST, off).solutions, truth.count);
        const Solved best = solve(&matrix, GOAL_BEST, off);
        assert_int_equal(best.status, truth.count ? STATUS_SOLVED : STATUS_NONE);
        assert_int_equal(best.value, truth.least_cost);
        assert_trace_agrees(&dfs_cover, &matrix, (Request){.goal = (Goal)(seed % 3)});
        memory_release(&memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
