/* What the tests of the tiling solvers share. */
#ifndef TESTS_SUPPORT_TILING_H
#define TESTS_SUPPORT_TILING_H

#include "dfs/solvers.h"
#include "problems/tiling/format.h"
#include "reductions/reduction.h"
#include "tests/support/testing.h"

static const Solver *const solvers[] = {&dfs_tiling, &dlx_tiling, &algorithm_x_tiling,
                                        &book_tiling};

static inline Solved counted(const Solver *solver, const Tiling *tiling, RuleSet off)
{
    return solve_checked(solver, tiling_check, tiling,
                         (Request){.goal = GOAL_COUNT, .rules_off = off});
}

/* Shard K runs on K threads. */
static inline uint64_t sum_of_shards(const Solver *solver, const Tiling *tiling, uint32_t shards)
{
    uint64_t sum = 0, fingerprint = 0;
    for (uint32_t shard = 1; shard <= shards; shard++) {
        const Solved part = count_shard(solver, tiling, (Division){shard, shards, shard},
                                        (Request){.goal = GOAL_COUNT});
        assert_true(shard == 1 || part.fingerprint == fingerprint);
        fingerprint = part.fingerprint;
        sum += part.solutions;
    }
    return sum;
}

#endif
