/* Isomorph rejection: the merged cubes against brute force, and the rule on against off. */
#include "dfs/cover/portfolio.h"
#include "dfs/cover/symmetry/symmetry.h"
#include "tests/support/brute_force.h"
#include "tests/support/cover_dfs.h"
#include "tests/support/random_matrix.h"

extern const Strategy cover_bitsets, cover_arrays;

/* Merges on this budget, fails unless the cubes count right, and returns how many were merged. */
static uint64_t assert_cubes_count(const Matrix *matrix, const Strategy *strategy, double budget,
                                   uint64_t expected)
{
    Search search;
    Job job;
    Split split;
    search_begin(&search, &(Request){.goal = GOAL_COUNT, .rules_off = RULE_BIT(COVER_SYMMETRY)});
    const CoverTask task = {matrix, GOAL_COUNT, .decode = search_found_as_is};
    assert_true(job_prepare(&job, &task, &search));
    const bool merged = symmetry_split(&split, &job, (SymmetryBudget){budget, budget});
    const uint64_t mergers = search.counters.fired[COVER_SYMMETRY];
    assert_int_equal(merged, mergers > 0);
    Portfolio portfolio = portfolio_new(&job, (const Strategy *[]){strategy, NULL}, strategy);
    portfolio_run(&portfolio, (CubeBatch){&split, split.cubes, split.cube_count}, UINT64_MAX);
    assert_int_equal(search.solutions, expected);
    search_release(&search);
    return mergers;
}

static void merged_cubes_agree_with_brute_force(void **state)
{
    (void)state;
    uint64_t mergers = 0;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        mergers += assert_cubes_count(&matrix, seed / 8 % 2 ? &cover_bitsets : &cover_arrays,
                                      seed % 3 ? 1e9 : 1e4, brute_force(&matrix).count);
        memory_release(&memory);
    }
    assert_true(mergers > 100);
}

/* To change one entry or bound leaves subproblems that look alike, and are not. */
static void spoil(Matrix *matrix, Random *random)
{
    Entry *const entry = &matrix->entries[random_below(random, matrix->entry_count)];
    if (entry->colour != NO_COLOUR) {
        entry->colour = random_below(random, 4);
        return;
    }
    if (entry->item < matrix->primary_count && random_below(random, 2))
        matrix->items[entry->item].low--;
    else if (entry->item < matrix->primary_count)
        matrix->items[entry->item].high++;
    matrix->features |= FEATURE_MULTIPLICITIES;
}

static void nearly_symmetric_matrices_are_counted_right(void **state)
{
    (void)state;
    Random random = {0};
    for (uint32_t round = 0; round < 24; round++) {
        Memory memory = {0};
        Matrix matrices[] = {grid_colourings(&memory, 3, 3, 3),
                             graphs(&memory, 6, 2, 2),
                             graphs(&memory, 7, 1, 1 + round % 2),
                             partitions(&memory, 5),
                             latin_squares(&memory, 5),
                             cover_of_family("queens", 7, 0, &memory)};
        uint64_t mergers = 0;
        for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) {
            if (round > 1)
                spoil(&matrices[i], &random);
            const Request plain = {.goal = GOAL_COUNT,
                                   .rules_off = only(COVER_ARRAYS) | RULE_BIT(COVER_SYMMETRY)};
            mergers += assert_cubes_count(&matrices[i], &cover_bitsets, round % 3 ? 1e8 : 1e6,
                                          solve_cover(&matrices[i], plain).solutions);
        }
        assert_true(mergers > 0);
        memory_release(&memory);
    }
}

static void the_rule_saves_nodes(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = graphs(&memory, 9, 4, 4);
    for (uint32_t strategy = COVER_BITSETS; strategy <= COVER_ARRAYS; strategy++) {
        Request request = {.rules_off = only(strategy)};
        const uint64_t nodes = assert_count(&matrix, request, (Division){0}, "1024380");
        request.rules_off |= RULE_BIT(COVER_SYMMETRY);
        request.goal = GOAL_COUNT;
        request.limits.nodes = 10 * nodes;
        assert_int_equal(solve_cover(&matrix, request).status, STATUS_LIMIT);
    }
    const Request few = {
        .goal = GOAL_COUNT, .rules_off = only(COVER_BITSETS), .max_solutions = 1000000};
    assert_int_equal(solve_cover(&matrix, few).solutions, 1000000);
    memory_release(&memory);
}

/* The perfect matchings of a complete graph: 39 times 37 times ... times 1. */
static void twins_pass_two_to_the_64(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = graphs(&memory, 40, 1, 1);
    const Request request = {.rules_off = only(COVER_BITSETS), .limits.nodes = 10000000};
    assert_count(&matrix, request, (Division){0}, "319830986772877770815625");
    memory_release(&memory);
}

/* `memo` has the best forecast here, and yet needs far more nodes than this allows. */
static void a_leader_that_merges_paths_does_not_hide_symmetry(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = graphs(&memory, 40, 1, 1);
    const Request request = {.limits.nodes = 20000000};
    assert_count(&matrix, request, (Division){0}, "319830986772877770815625");
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_cubes_agree_with_brute_force),
        cmocka_unit_test(nearly_symmetric_matrices_are_counted_right),
        cmocka_unit_test(the_rule_saves_nodes),
        cmocka_unit_test(twins_pass_two_to_the_64),
        cmocka_unit_test(a_leader_that_merges_paths_does_not_hide_symmetry),
    };
    return cmocka_run_group_tests_name("exact cover by dfs, with symmetry", tests, NULL, NULL);
}
