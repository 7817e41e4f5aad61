/* Fails each allocation of the exact-cover search in turn, through a copy of the allocator over a C
 * library that refuses when it is told to. */
#include <stdlib.h>

#include "tests/support/cover_dfs.h"
#include "tests/support/random_matrix.h"

static int64_t grants_left = -1; /* before the one refusal */

#define calloc(count, size) (grants_left-- == 0 ? NULL : calloc(count, size))
#define realloc(block, size) (grants_left-- == 0 ? NULL : realloc(block, size))
#include "core/memory.c" /* NOLINT(bugprone-suspicious-include) */
#include "dfs/solvers.h"

/* The status, and the count or the cost, as one number. */
static uint64_t outcome_of(const Matrix *matrix, const Request *request, bool in_shards)
{
    Search search;
    search_begin(&search, request);
    if (in_shards)
        share_count(&dfs_cover, matrix, (Division){2, 2, 1}, &search);
    else
        dfs_cover.solve(matrix, &search);
    uint64_t outcome = search.solutions;
    if (request->goal == GOAL_BEST)
        outcome = search.kept_count ? search.kept[0].value + 1 : 0;
    if (search_status(&search) == STATUS_LIMIT)
        outcome = UINT64_MAX;
    search_release(&search);
    return outcome;
}

/* A refusal ends in `limit`, unless all that it cost was a cache or one of the strategies. */
static void fail_each_allocation(const Matrix *matrix, Request request, bool in_shards)
{
    grants_left = INT64_MAX;
    const uint64_t right = outcome_of(matrix, &request, in_shards);
    const int64_t allocations = INT64_MAX - grants_left;
    assert_true(right != UINT64_MAX && allocations > 0);
    for (int64_t grants = 0; grants < allocations; grants++) {
        grants_left = grants;
        const uint64_t outcome = outcome_of(matrix, &request, in_shards);
        assert_true(grants_left < 0 && (outcome == right || outcome == UINT64_MAX));
    }
}

static void every_strategy_survives(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 160; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        const RuleSet off = only(seed % (PORTFOLIO + 1));
        for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++)
            fail_each_allocation(&matrix, (Request){.goal = goal, .rules_off = off}, false);
        fail_each_allocation(&matrix, (Request){.goal = GOAL_COUNT, .rules_off = off}, true);
        memory_release(&memory);
    }
}

/* The last matrix is too wide for a frontier plan. */
static void long_searches_and_both_splits_survive(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrices[] = {cover_of_family("queens", 10, 0, &memory), dominoes(&memory, 8, 8),
                               graphs(&memory, 70, 1, 1)};
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
        const Request request = {.goal = GOAL_COUNT, .max_solutions = i == 2 ? 5 : 0};
        fail_each_allocation(&matrices[i], request, false);
        fail_each_allocation(&matrices[i], request, true);
    }
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_survives),
        cmocka_unit_test(long_searches_and_both_splits_survive),
    };
    return cmocka_run_group_tests_name("exact cover by dfs, without memory", tests, NULL, NULL);
}
