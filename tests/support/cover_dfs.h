/* What the tests of the exact-cover search without links share. */
#ifndef TESTS_SUPPORT_COVER_DFS_H
#define TESTS_SUPPORT_COVER_DFS_H

#include "core/share.h"
#include "dfs/cover/job.h"
#include "dfs/solvers.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

enum { DFS_FEATURES = FEATURE_COLOURS | FEATURE_MULTIPLICITIES | FEATURE_COSTS };

/* The strategies are the first rules. Number PORTFOLIO stands for all of them together. */
enum { PORTFOLIO = COVER_FEWEST_OPTIONS };

/* The rules to turn off to force a strategy. */
static inline RuleSet only(uint32_t strategy)
{
    return strategy == PORTFOLIO ? 0 : (RULE_BIT(PORTFOLIO) - 1) & ~RULE_BIT(strategy);
}

static inline Solved solve_cover(const Matrix *matrix, Request request)
{
    return solve_checked(&dfs_cover, cover_check, matrix, request);
}

static inline Matrix cover_of_family(const char *name, uint32_t size, uint64_t seed, Memory *memory)
{
    return generated(family_named(&cover_families, name), size, seed, memory).matrix;
}

/* The domino tilings of a board. */
Matrix dominoes(Memory *memory, uint32_t rows, uint32_t columns);

/* The partitions of a set: an option for each of its subsets. */
Matrix partitions(Memory *memory, uint32_t size);

/* The graphs on so many labelled vertices in which every degree is from `low` to `high`. */
Matrix graphs(Memory *memory, uint32_t vertices, uint32_t low, uint32_t high);

/* The completions of a Latin square's first row and column. */
Matrix latin_squares(Memory *memory, uint32_t side);

/* The proper colourings of a grid, each of whose edges is an item that colours its two ends. */
Matrix grid_colourings(Memory *memory, uint32_t rows, uint32_t columns, uint32_t colours);

/* Counts every shard, fails unless the counts add up to `expected`, and returns the nodes. */
uint64_t assert_count(const Matrix *matrix, Request request, Division division,
                      const char *expected);

#endif
