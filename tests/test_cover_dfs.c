/* The exact-cover search without links: each strategy against brute force and against the links. */
#include "tests/support/cover_dfs.h"

#include "dfs/cover/solutions.h"
#include "dfs/solvers.h"
#include "reductions/reduction.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"

/* The sum of a hash of each solution, which no order of the solutions or their options changes. */
typedef struct Digest {
    const Matrix *matrix;
    uint64_t sum;
} Digest;

static bool digest_solution(void *context, const Witness *witness)
{
    Digest *const digest = context;
    Error error;
    uint64_t options = 1;
    assert_true(cover_check(digest->matrix, witness, &error));
    for (size_t i = 0; i < witness->length; i++)
        options += hash_number(0, witness->numbers[i]);
    digest->sum += scramble(options);
    return true;
}

static uint64_t digest_of_list(const Solver *solver, const Matrix *matrix, RuleSet off)
{
    Digest digest = {matrix, 0};
    Search search;
    search_begin(&search, &(Request){.goal = GOAL_LIST,
                                     .rules_off = off,
                                     .context = &digest,
                                     .on_solution = digest_solution});
    solver->solve(matrix, &search);
    search_release(&search);
    return digest.sum;
}

static void assert_finds(const Matrix *matrix, RuleSet off, Truth truth)
{
    const Status status = truth.count ? STATUS_SOLVED : STATUS_NONE;
    const Solved counted = solve_cover(matrix, (Request){.goal = GOAL_COUNT, .rules_off = off});
    assert_int_equal(counted.status, status);
    assert_int_equal(counted.solutions, truth.count);
    const Solved best = solve_cover(matrix, (Request){.rules_off = off});
    assert_int_equal(best.status, status);
    assert_int_equal(best.value, truth.least_cost);
    for (Goal goal = GOAL_LIST; goal <= GOAL_COUNT; goal++) {
        const Request few = {.goal = goal, .rules_off = off, .max_solutions = 3};
        assert_int_equal(solve_cover(matrix, few).solutions, truth.count < 3 ? truth.count : 3);
    }
}

static void every_strategy_agrees_with_brute_force(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 800; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        const Truth truth = brute_force(&matrix);
        const RuleSet others =
            (RuleSet)scramble(seed) % RULE_BIT(COVER_RULE_COUNT) >> PORTFOLIO << PORTFOLIO;
        for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
            const RuleSet off = only(strategy) | (seed / 8 % 2 ? others : 0);
            assert_finds(&matrix, off, truth);
            const Request list = {.goal = GOAL_LIST, .rules_off = off};
            assert_int_equal(solve_cover(&matrix, list).solutions, truth.count);
        }
        memory_release(&memory);
    }
}

static Solved by_links(const Matrix *matrix, Goal goal)
{
    return solve_checked(&dlx_cover, cover_check, matrix, (Request){.goal = goal});
}

/* These are large enough for several turns of the portfolio, full batches and tables of many words.
 */
static Matrix larger_matrix(uint64_t seed, Memory *memory)
{
    static const struct {
        const char *family;
        uint32_t size;
    } kinds[] = {{"plain", 36},         {"uniform", 44}, {"colours", 38},
                 {"multiplicities", 7}, {"costs", 36},   {"edge", 9}};
    const uint64_t kind = seed % (sizeof kinds / sizeof *kinds);
    return cover_of_family(kinds[kind].family, kinds[kind].size, seed, memory);
}

static void assert_agrees_with_links(const Matrix *matrix)
{
    const Truth truth = {by_links(matrix, GOAL_COUNT).solutions,
                         .least_cost = by_links(matrix, GOAL_BEST).value};
    const bool short_list = truth.count < 20000;
    const uint64_t digest = short_list ? digest_of_list(&dlx_cover, matrix, 0) : 0;
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
        assert_finds(matrix, only(strategy), truth);
        if (short_list)
            assert_int_equal(digest_of_list(&dfs_cover, matrix, only(strategy)), digest);
    }
}

static void every_strategy_agrees_with_the_links(void **state)
{
    (void)state;
    Memory memory = {0};
    for (uint64_t seed = 0; seed < 18; seed++) {
        const Matrix matrix = larger_matrix(seed, &memory);
        assert_agrees_with_links(&matrix);
    }
    const Matrix classics[] = {cover_of_family("queens", 11, 0, &memory),
                               cover_of_family("langford", 9, 0, &memory),
                               partitions(&memory, 8),
                               graphs(&memory, 6, 1, 3),
                               latin_squares(&memory, 5),
                               dominoes(&memory, 5, 7)};
    for (size_t i = 0; i < sizeof classics / sizeof *classics; i++)
        assert_agrees_with_links(&classics[i]);
    memory_release(&memory);
}

static void each_strategy_can_be_forced(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = dominoes(&memory, 6, 6);
    for (uint32_t strategy = 0; strategy < PORTFOLIO; strategy++) {
        const Request request = {.goal = GOAL_COUNT, .rules_off = only(strategy)};
        const Counters counters = solve_cover(&matrix, request).counters;
        const bool cannot_count = strategy == COVER_LP_BOUND || strategy == COVER_MODULAR;
        for (uint32_t rule = 0; rule < PORTFOLIO; rule++)
            assert_int_equal(counters.fired[rule] > 0,
                             rule == strategy || (rule == COVER_ARRAYS && cannot_count));
    }
    memory_release(&memory);
}

static void assert_same_without_avx2(const Matrix *matrix, Request request)
{
    const Solved with = solve_cover(matrix, request);
    request.rules_off |= RULE_BIT(COVER_AVX2);
    const Solved without = solve_cover(matrix, request);
    assert_int_equal(without.solutions, with.solutions);
    assert_int_equal(without.value, with.value);
    assert_memory_equal(&without.counters, &with.counters, sizeof with.counters);
}

static void vectors_and_tracing_change_no_count(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 156; seed++) {
        Memory memory = {0};
        const Matrix matrix = seed < 126 ? larger_matrix(seed, &memory)
                              : seed % 2 ? partitions(&memory, 11)
                                         : cover_of_family("pentominoes", 3, 0, &memory);
        const Request request = {.goal = (Goal)(seed / 6 % 3),
                                 .rules_off = only((uint32_t)seed / 2 % (PORTFOLIO + 1)),
                                 .limits.nodes = 3000};
        assert_same_without_avx2(&matrix, request);
        assert_trace_agrees(&dfs_cover, &matrix, request);
        memory_release(&memory);
    }
}

/* A heuristic may lose on any one matrix, so each is judged by its total over several. */
static void each_rule_saves_nodes(void **state)
{
    (void)state;
    static const struct {
        const char *family;
        CoverRule rule;
    } cases[] = {
        {"costs", COVER_COST_BOUND}, {"costs", COVER_PRICES}, {"uniform", COVER_FEWEST_OPTIONS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (uint32_t strategy = COVER_BITSETS;
             strategy <= (cases[i].rule == COVER_FEWEST_OPTIONS ? COVER_ARRAYS : COVER_SWEEP);
             strategy++) {
            uint64_t with = 0;
            uint64_t without = 0;
            for (uint64_t seed = 0; seed < 12; seed++) {
                Memory memory = {0};
                const Matrix matrix = cover_of_family(cases[i].family, 40, seed, &memory);
                const Solved on = solve_cover(&matrix, (Request){.rules_off = only(strategy)});
                const Solved off = solve_cover(
                    &matrix, (Request){.rules_off = only(strategy) | RULE_BIT(cases[i].rule)});
                assert_int_equal(on.value, off.value);
                with += on.counters.nodes;
                without += off.counters.nodes;
                memory_release(&memory);
            }
            assert_true(with < without);
        }
}

/* Costas arrays: an item for each two columns, whose options colour them with their rows and use up
 * the vector between the two marks. */
static Matrix costas_arrays(Memory *memory, uint32_t side)
{
    const uint32_t pairs = side * (side - 1) / 2;
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < pairs + side + 2 * side * side; item++)
        assert_true(item < pairs ? matrix_add_primary(&matrix, 1, 1)
                                 : matrix_add_secondary(&matrix, 1));
    for (uint32_t right = 1, pair = 0; right < side; right++)
        for (uint32_t left = 0; left < right; left++, pair++)
            for (uint32_t rows = 0; rows < side * side; rows++) {
                const uint32_t vector =
                    2 * side * (right - left) + side + rows / side - rows % side;
                const Entry entries[] = {{pair, NO_COLOUR, 1},
                                         {pairs + left, 1 + rows % side, 1},
                                         {pairs + right, 1 + rows / side, 1},
                                         {pairs + side + vector, NO_COLOUR, 1}};
                if (rows / side != rows % side)
                    assert_true(matrix_add_option(&matrix, entries, 4, rows * pair % 7, false));
            }
    return matrix;
}

static void consistency_loses_no_solution(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = costas_arrays(&memory, 8);
    const RuleSet on = only(COVER_BITSETS) | RULE_BIT(COVER_SYMMETRY);
    const RuleSet off = on | RULE_BIT(COVER_CONSISTENCY);
    const Request request = {.goal = GOAL_COUNT, .rules_off = on};
    assert_true(assert_count(&matrix, request, (Division){0}, "444") <
                assert_count(&matrix, (Request){.rules_off = off}, (Division){0}, "444"));
    assert_count(&matrix, request, (Division){.count = 2, .threads = 2}, "444");
    assert_same_without_avx2(&matrix, request);
    assert_int_equal(digest_of_list(&dfs_cover, &matrix, on),
                     digest_of_list(&dfs_cover, &matrix, off));
    assert_finds(
        &matrix, on,
        (Truth){444, .least_cost = solve_cover(&matrix, (Request){.rules_off = off}).value});
    memory_release(&memory);
}

static void the_largest_costs_are_exact(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, FEATURE_COSTS | (seed & DFS_FEATURES));
        Random random = {seed};
        const uint64_t dearest = (MATRIX_MAX_TOTAL_COST / (matrix.option_count + 1)) >> seed % 16;
        for (uint32_t option = 0; option < matrix.option_count; option++)
            matrix.options[option].cost =
                random_below(&random, 3) * (dearest / 3) + random_below(&random, 3);
        const Truth truth = brute_force(&matrix);
        assert_finds(&matrix, only(COVER_BITSETS), truth);
        assert_finds(&matrix, only(COVER_ARRAYS), truth);
        assert_finds(&matrix, only(COVER_SWEEP), truth);
        assert_finds(&matrix, only(COVER_LP_BOUND), truth);
        memory_release(&memory);
    }
}

/* The matrix beside some items that one option covers, and that leave it no frontier plan. */
static Matrix widened(const Matrix *matrix, Memory *memory)
{
    enum { ADDED = 65 };
    Matrix wide = matrix_new(memory);
    Entry entries[ADDED];
    for (uint32_t item = 0; item < ADDED; item++) {
        assert_true(matrix_add_primary(&wide, 1, 1));
        entries[item] = (Entry){item, NO_COLOUR, 1};
    }
    for (uint32_t item = 0; item < matrix->item_count; item++)
        assert_true(
            item < matrix->primary_count
                ? matrix_add_primary(&wide, matrix->items[item].low, matrix->items[item].high)
                : matrix_add_secondary(&wide, 1));
    assert_true(matrix_add_option(&wide, entries, ADDED, 0, false));
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        for (uint32_t i = 0; i < matrix->options[option].length; i++) {
            entries[i] = option_entries(matrix, option)[i];
            entries[i].item += ADDED;
        }
        assert_true(matrix_add_option(&wide, entries, matrix->options[option].length, 0, false));
    }
    return wide;
}

static void shards_without_a_plan_add_up(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 600; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        const Matrix wide = widened(&matrix, &memory);
        const Request request = {.goal = GOAL_COUNT, .rules_off = only(seed % (PORTFOLIO + 1))};
        uint64_t total = 0;
        for (uint32_t shard = 1; shard <= 2; shard++) {
            const Solved solved = count_shard(&dfs_cover, &wide, (Division){shard, 2, 1}, request);
            assert_true(!solved.counters.fired[COVER_SWEEP] || solved.counters.fired[COVER_BLOCKS]);
            total += solved.solutions;
        }
        assert_int_equal(total, brute_force(&matrix).count);
        memory_release(&memory);
    }
}

/* Two strategies count the same solutions at their own pace, and one of them passes 2^64. */
static void a_count_is_the_highest_tally(void **state)
{
    (void)state;
    Search search;
    search_begin(&search, &(Request){.goal = GOAL_COUNT});
    Reporter reporter = {.job =
                             &(Job){.task = &(CoverTask){.goal = GOAL_COUNT}, .search = &search}};
    Tally slow = {.reporter = &reporter};
    Tally quick = {.reporter = &reporter};
    tally_add(&slow, (uint64_t[]){5}, 1);
    tally_add(&quick, (uint64_t[]){3}, 1);
    assert_int_equal(search.solutions, 5);
    tally_add(&quick, (uint64_t[]){1, 1}, 2);
    tally_add(&slow, (uint64_t[]){100}, 1);
    tally_add(&quick, (uint64_t[]){6}, 1);
    Count total = {0};
    Buffer digits = {0};
    assert_true(search_total(&search, &search.memory, &total));
    count_write(&total, &digits);
    assert_string_equal(buffer_text(&digits), "18446744073709551626");
    buffer_free(&digits);
    search_release(&search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_agrees_with_brute_force),
        cmocka_unit_test(every_strategy_agrees_with_the_links),
        cmocka_unit_test(each_strategy_can_be_forced),
        cmocka_unit_test(vectors_and_tracing_change_no_count),
        cmocka_unit_test(each_rule_saves_nodes),
        cmocka_unit_test(consistency_loses_no_solution),
        cmocka_unit_test(the_largest_costs_are_exact),
        cmocka_unit_test(shards_without_a_plan_add_up),
        cmocka_unit_test(a_count_is_the_highest_tally),
    };
    return cmocka_run_group_tests_name("exact cover by dfs", tests, NULL, NULL);
}
