/* What dfs works out at the root of an exact cover: blocks, equations and the LP. */
#include "tests/support/cover_dfs.h"

#include "dfs/cover/explain.h"
#include "reductions/reduction.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"

/* The parts side by side, with no item in common. */
static Matrix side_by_side(const Matrix *parts, uint32_t count, Memory *memory)
{
    Matrix whole = matrix_new(memory);
    uint32_t first_primary = 0, first_secondary = 0;
    for (const Matrix *part = parts; part < parts + count; part++)
        for (uint32_t item = 0; item < part->primary_count; item++, first_secondary++)
            assert_true(matrix_add_primary(&whole, part->items[item].low, part->items[item].high));
    for (const Matrix *part = parts; part < parts + count; part++) {
        for (uint32_t item = part->primary_count; item < part->item_count; item++)
            assert_true(matrix_add_secondary(&whole, 1));
        for (uint32_t option = 0; option < part->option_count; option++) {
            Entry entries[64];
            const Option span = part->options[option];
            for (uint32_t i = 0; i < span.length; i++) {
                entries[i] = part->entries[span.first + i];
                entries[i].item += entries[i].item < part->primary_count
                                       ? first_primary
                                       : first_secondary - part->primary_count;
            }
            assert_true(matrix_add_option(&whole, entries, span.length, span.cost, false));
        }
        first_primary += part->primary_count;
        first_secondary += part->item_count - part->primary_count;
    }
    return whole;
}

static void blocks_multiply_counts_and_add_costs(void **state)
{
    (void)state;
    uint64_t fired = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        Memory memory = {0};
        Matrix parts[3];
        Truth truth = {.count = 1};
        for (uint64_t i = 0; i < 3; i++) {
            parts[i] = random_matrix(&memory, 3 * seed + i, seed & DFS_FEATURES);
            const Truth part = brute_force(&parts[i]);
            truth.count *= part.count;
            truth.least_cost += part.least_cost;
        }
        const Matrix whole = side_by_side(parts, 3, &memory);
        const Request count = {.goal = GOAL_COUNT};
        const Solved counted = solve_cover(&whole, count), best = solve_cover(&whole, (Request){0});
        assert_int_equal(counted.solutions, truth.count);
        assert_int_equal(best.status, truth.count ? STATUS_SOLVED : STATUS_NONE);
        assert_true(truth.count == 0 || best.value == truth.least_cost);
        for (Goal goal = GOAL_LIST; goal <= GOAL_COUNT; goal++)
            assert_int_equal(solve_cover(&whole, (Request){goal, .max_solutions = 5}).solutions,
                             truth.count < 5 ? truth.count : 5);
        const Request without = {.goal = GOAL_COUNT, .rules_off = RULE_BIT(COVER_BLOCKS)};
        const Solved first = count_shard(&dfs_cover, &whole, (Division){1, 2, 1}, count);
        const Solved second = count_shard(&dfs_cover, &whole, (Division){2, 2, 2}, without);
        assert_int_equal(first.solutions + second.solutions, truth.count);
        assert_int_equal(first.fingerprint, second.fingerprint);
        assert_trace_agrees(&dfs_cover, &whole,
                            (Request){.goal = (Goal)(seed % 3), .limits.nodes = 500});
        fired += counted.counters.fired[COVER_BLOCKS];
        memory_release(&memory);
    }
    assert_true(fired > 1000);
}

static void assert_needs(const Matrix *matrix, Request request, CoverRule rule, Status status)
{
    request.limits.nodes = 3000000;
    assert_int_equal(solve_cover(matrix, request).status, status);
    request.rules_off |= RULE_BIT(rule);
    assert_int_equal(solve_cover(matrix, request).status, STATUS_LIMIT);
}

static void blocks_keep_a_product_from_being_searched(void **state)
{
    (void)state;
    Memory memory = {0};
    Matrix parts[12];
    for (size_t i = 0; i < 12; i++)
        parts[i] = cover_of_family("queens", 8, 0, &memory);
    const Matrix whole = side_by_side(parts, 12, &memory);
    const Request request = {GOAL_COUNT,
                             .rules_off = only(COVER_BITSETS) | RULE_BIT(COVER_SYMMETRY)};
    assert_count(&whole, request, (Division){0}, "367666387654882241806336"); /* 92^12 */
    assert_needs(&whole, request, COVER_BLOCKS, STATUS_SOLVED);
    memory_release(&memory);
}

static Matrix pigeons(Memory *memory, uint32_t holes)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < 2 * holes + 1; item++)
        assert_true(item <= holes ? matrix_add_primary(&matrix, 1, 1)
                                  : matrix_add_secondary(&matrix, 1));
    for (uint32_t pigeon = 0; pigeon <= holes; pigeon++)
        for (uint32_t hole = holes + 1; hole <= 2 * holes; hole++)
            assert_true(matrix_add_option(
                &matrix, (Entry[]){{pigeon, NO_COLOUR, 1}, {hole, NO_COLOUR, 1}}, 2, 0, false));
    return matrix;
}

static void a_block_without_a_solution_spares_the_count_of_a_smaller_one(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix parts[] = {cover_of_family("queens", 20, 0, &memory), pigeons(&memory, 25)};
    const Matrix whole = side_by_side(parts, 2, &memory);
    const Request request = {GOAL_COUNT, .limits.nodes = 3000000};
    assert_int_equal(solve_cover(&whole, request).status, STATUS_NONE);
    memory_release(&memory);
}

static void a_limit_in_the_last_block_leaves_the_best_so_far(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix parts[] = {dominoes(&memory, 2, 2), dominoes(&memory, 8, 8)};
    Random random = {0};
    for (uint32_t option = 0; option < parts[1].option_count; option++)
        parts[1].options[option].cost = 1 + random_below(&random, 1000);
    const Matrix whole = side_by_side(parts, 2, &memory);
    const RuleSet off = only(COVER_ARRAYS) | RULE_BIT(COVER_COST_BOUND);
    Search search;
    search_begin(&search, &(Request){.rules_off = off, .limits.nodes = 1000});
    dfs_cover.solve(&whole, &search);
    assert_int_equal(search_status(&search), STATUS_LIMIT);
    assert_int_equal(search.kept_count, 1);
    assert_int_equal(search.kept[0].length, 2 + 32);
    search_release(&search);
    memory_release(&memory);
}

static void counting_and_parity_refute_what_no_search_can(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix too_many = pigeons(&memory, 40), odd = graphs(&memory, 45, 1, 1);
    for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++) {
        const Request request = {goal,
                                 .rules_off = RULE_BIT(COVER_SYMMETRY) | RULE_BIT(COVER_LEARNING)};
        assert_needs(&too_many, request, COVER_LP_BOUND, STATUS_NONE);
        assert_needs(&odd, request, COVER_MODULAR, STATUS_NONE);
    }
    memory_release(&memory);
}

/* Random options of one length cannot make up a number of items that it does not divide. */
static void each_small_prime_power_is_a_modulus(void **state)
{
    (void)state;
    static const uint32_t lengths[] = {2, 3, 4, 5, 7, 8, 9, 16};
    for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++) {
        const uint32_t length = lengths[k], prime = length % 2 ? length == 9 ? 3 : length : 2;
        uint32_t items[200], count = 8 * length + length / prime;
        Memory memory = {0};
        Matrix matrix = matrix_new(&memory);
        Random random = {k};
        for (uint32_t item = 0; item < count; item++)
            assert_true(matrix_add_primary(&matrix, 1, 1) && (items[item] = item) < count);
        for (uint32_t option = 0; option < 20 * count; option++) {
            Entry entries[16];
            random_shuffle(&random, items, count);
            for (uint32_t i = 0; i < length; i++)
                entries[i] = (Entry){items[i], NO_COLOUR, 1};
            assert_true(matrix_add_option(&matrix, entries, length, 0, false));
        }
        const Solved solved = solve_cover(&matrix, (Request){.rules_off = only(COVER_MODULAR)});
        assert_int_equal(solved.status, STATUS_NONE);
        assert_int_equal(solved.counters.fired[COVER_ARRAYS], 0);
        Search search;
        Weighting weighting;
        search_begin(&search, &(Request){0});
        assert_true(cover_explain(&matrix, &search, &weighting));
        assert_int_equal(weighting.modulus, length);
        search_release(&search);
        memory_release(&memory);
    }
}

static void deepening_and_the_lp_save_nodes_on_least_costs(void **state)
{
    (void)state;
    uint64_t nodes[3] = {0};
    const RuleSet bitsets = only(COVER_BITSETS);
    const RuleSet off[] = {only(COVER_LP_BOUND), bitsets, bitsets | RULE_BIT(COVER_DEEPENING)};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Memory memory = {0};
        Matrix matrix = dominoes(&memory, 12, 12);
        Random random = {seed};
        for (uint32_t option = 0; option < matrix.option_count; option++)
            matrix.options[option].cost = 1 + random_below(&random, 1000);
        matrix.features |= FEATURE_COSTS;
        const uint64_t least = solve_checked(&dlx_cover, cover_check, &matrix, (Request){0}).value;
        for (size_t i = 0; i < 3; i++) {
            const Solved solved = solve_cover(&matrix, (Request){.rules_off = off[i]});
            assert_int_equal(solved.value, least);
            nodes[i] += solved.counters.nodes;
        }
        memory_release(&memory);
    }
    assert_true(nodes[0] < nodes[1] && nodes[1] < nodes[2]);
}

/* Items come in pairs that no option parts, and one more item needs many options. The noise in so
 * many costs must not stop LPs early, nor lead them to ask whether a pair is together. */
static Matrix pairs_and_a_crowd(Memory *memory, uint64_t seed)
{
    enum { PAIRS = 7, CROWD = 150, OPTIONS = 30 };
    Matrix matrix = matrix_new(memory);
    Random random = {seed};
    uint32_t pairs[PAIRS] = {0, 1, 2, 3, 4, 5, 6};
    const Entry crowd = {2 * PAIRS, NO_COLOUR, 1};
    for (uint32_t item = 0; item < crowd.item; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    assert_true(matrix_add_primary(&matrix, CROWD, CROWD));
    for (uint32_t option = 0; option < OPTIONS; option++) {
        Entry entries[7];
        uint32_t length = 2 * (uint32_t)random_between(&random, 1, 3);
        random_shuffle(&random, pairs, PAIRS);
        for (uint32_t i = 0; i < length; i++)
            entries[i] = (Entry){2 * pairs[i / 2] + i % 2, NO_COLOUR, 1};
        if (random_below(&random, 3) == 0)
            entries[length++] = crowd;
        assert_true(matrix_add_option(&matrix, entries, length, random_below(&random, 4), false));
    }
    for (uint32_t option = 0; option < CROWD + 2; option++)
        assert_true(matrix_add_option(&matrix, &crowd, 1, 1, false));
    return matrix;
}

static void the_lp_asks_no_question_whose_answer_is_known(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Memory memory = {0};
        const Matrix matrix = pairs_and_a_crowd(&memory, seed);
        const Request request = {.rules_off = only(COVER_LP_BOUND), .limits.nodes = 100000};
        assert_int_not_equal(solve_cover(&matrix, request).status, STATUS_LIMIT);
        memory_release(&memory);
    }
}

/* Every tiling has 72 dominoes, so to add to each cost changes nothing but the rounding. */
static void large_costs_that_are_nearly_equal_are_told_apart(void **state)
{
    (void)state;
    Memory memory = {0};
    Matrix matrix = dominoes(&memory, 12, 12);
    const uint64_t extra = UINT64_C(1000000000000000);
    const Request request = {.rules_off = only(COVER_LP_BOUND), .limits.nodes = 1000};
    matrix.features |= FEATURE_COSTS;
    for (uint32_t option = 0; option < matrix.option_count; option++)
        matrix.options[option].cost = scramble(option) % 100;
    const uint64_t least = solve_cover(&matrix, request).value;
    for (uint32_t option = 0; option < matrix.option_count; option++)
        matrix.options[option].cost += extra;
    const Solved solved = solve_cover(&matrix, request);
    assert_int_equal(solved.status, STATUS_SOLVED);
    assert_int_equal(solved.value, least + 72 * extra);
    memory_release(&memory);
}

/* Each item may give x its own colour or the common one, so a clause for each item and colour would
 * take hundreds of megabytes. */
static void a_formula_far_larger_than_its_matrix_is_not_made(void **state)
{
    (void)state;
    enum { ITEMS = 6000 };
    Memory memory = {0};
    Matrix matrix = matrix_new(&memory);
    for (uint32_t item = 0; item <= ITEMS; item++)
        assert_true(item < ITEMS ? matrix_add_primary(&matrix, 1, 1)
                                 : matrix_add_secondary(&matrix, 1));
    for (uint32_t option = 0; option < 2 * ITEMS; option++) {
        const Entry entries[] = {{option / 2, NO_COLOUR, 1},
                                 {ITEMS, option % 2 ? 2 + option : 1, 1}};
        assert_true(matrix_add_option(&matrix, entries, 2, 0, false));
    }
    Search search;
    search_begin(&search, &(Request){.goal = GOAL_COUNT});
    dfs_cover.solve(&matrix, &search);
    assert_int_equal(search.solutions, 1);
    assert_true(search.memory.peak < 64 << 20);
    search_release(&search);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_multiply_counts_and_add_costs),
        cmocka_unit_test(blocks_keep_a_product_from_being_searched),
        cmocka_unit_test(a_block_without_a_solution_spares_the_count_of_a_smaller_one),
        cmocka_unit_test(a_limit_in_the_last_block_leaves_the_best_so_far),
        cmocka_unit_test(counting_and_parity_refute_what_no_search_can),
        cmocka_unit_test(each_small_prime_power_is_a_modulus),
        cmocka_unit_test(deepening_and_the_lp_save_nodes_on_least_costs),
        cmocka_unit_test(the_lp_asks_no_question_whose_answer_is_known),
        cmocka_unit_test(large_costs_that_are_nearly_equal_are_told_apart),
        cmocka_unit_test(a_formula_far_larger_than_its_matrix_is_not_made),
    };
    return cmocka_run_group_tests_name("exact cover by dfs, at the root", tests, NULL, NULL);
}
