/* The cake solvers `book` and `dfs`. */
#include "dfs/solvers.h"
#include "tests/support/generated.h"
#include "tests/support/puzzle.h"

enum { BRUTE_VOLUME = 900, BRUTE_LAYERS = 8 };

/* By layers and volume; 0 where there is no cake. */
static uint32_t least_areas[BRUTE_LAYERS + 1][BRUTE_VOLUME + 1];

/* Bakes every cake there is, from the top down: slides each larger layer under this one. */
static void bake_all(uint32_t layers, uint32_t radius, uint32_t height, uint32_t volume,
                     uint32_t sides)
{
    uint32_t *const least = &least_areas[layers][volume];
    if (*least == 0 || sides + radius * radius < *least)
        *least = sides + radius * radius;
    for (uint32_t r = radius + 1; volume + r * r * (height + 1) <= BRUTE_VOLUME; r++)
        for (uint32_t h = height + 1; volume + r * r * h <= BRUTE_VOLUME; h++)
            bake_all(layers + 1, r, h, volume + r * r * h, sides + 2 * r * h);
}

static int set_up(void **state)
{
    (void)state;
    bake_all(0, 0, 0, 0, 0);
    return 0;
}

static Puzzle by_brute_force(const Cake *cake)
{
    return (Puzzle){cake_check, cake, least_areas[cake->layers][cake->volume]};
}

static Puzzle as_solved(const Solver *solver, const Cake *cake)
{
    return (Puzzle){cake_check, cake, solve_checked(solver, cake_check, cake, (Request){0}).value};
}

static const Cake sample = {100, 2};

static void every_small_cake_agrees_with_brute_force(void **state)
{
    (void)state;
    assert_int_equal(by_brute_force(&sample).answer, 68);
    for (uint32_t volume = 1; volume <= BRUTE_VOLUME; volume++)
        for (uint32_t layers = 1; layers <= BRUTE_LAYERS; layers++) {
            const Cake cake = {volume, layers};
            assert_solves(&book_cake, by_brute_force(&cake), 0);
            assert_solves(&dfs_cake, by_brute_force(&cake), 0);
        }
}

static void every_subset_of_the_rules_agrees(void **state)
{
    (void)state;
    for (uint32_t volume = 1; volume <= 260; volume += 1 + volume / 40)
        for (uint32_t layers = 1; layers <= 5; layers++) {
            const Cake cake = {volume, layers};
            assert_solves_under_all_rules(&dfs_cake, by_brute_force(&cake));
            if (volume <= 40)
                assert_solves_under_all_rules(&book_cake, by_brute_force(&cake));
        }
}

static void each_rule_saves_nodes(void **state)
{
    (void)state;
    const Solver *const solvers[] = {&book_cake, &dfs_cake};
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        const RuleSet all = RULE_BIT(solvers[i]->rule_count) - 1;
        Savings savings = {0};
        for (uint32_t n = 0; n < 30; n++) {
            const Cake cake = {300 + 17 * n, 2 + n % 5};
            add_savings(&savings, solvers[i], by_brute_force(&cake), 0, all);
        }
        assert_rules_pay(&savings, solvers[i], all);
    }
}

static void the_two_agree_up_to_ten_times_the_volume(void **state)
{
    (void)state;
    for (size_t family = 0; family < cake_families.count; family++)
        for (uint32_t seed = 0; seed < 30; seed++) {
            const Cake cake = generated(&cake_families.list[family], 0, seed, NULL).cake;
            const bool decided =
                assert_right_or_undecided(&book_cake, as_solved(&dfs_cake, &cake), 2000000);
            assert_true(decided || cake.volume > CAKE_LEGAL_VOLUME);
        }
}

/* The smallest cake of 140 layers is the only one of its volume, and 141 layers need too much. */
static void the_largest_cakes_end_right_or_undecided(void **state)
{
    (void)state;
    const uint32_t smallest = 140 * 141 / 2 * (140 * 141 / 2);
    uint64_t one_layer = UINT64_MAX;
    for (uint32_t radius = 1; radius * radius <= CAKE_MAX_VOLUME; radius++) {
        const uint64_t area = radius * radius + 2 * CAKE_MAX_VOLUME / radius;
        if (CAKE_MAX_VOLUME % (radius * radius) == 0 && area < one_layer)
            one_layer = area;
    }
    const Puzzle puzzles[] = {
        {cake_check, &(Cake){CAKE_MAX_VOLUME, 1}, one_layer},
        {cake_check, &(Cake){smallest, 140}, 140 * 140 + 140 * 141 * 281 / 3},
        {cake_check, &(Cake){smallest + 1, 140}, 0},
        {cake_check, &(Cake){CAKE_MAX_VOLUME, 141}, 0},
        {cake_check, &(Cake){CAKE_MAX_VOLUME, CAKE_MAX_LAYERS}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        assert_solves(&dfs_cake, puzzles[i], 0);
        assert_right_or_undecided(&book_cake, puzzles[i], 100000);
    }
}

static void a_limit_is_never_taken_for_no_cake(void **state)
{
    (void)state;
    const Cake cakes[] = {sample, {110, 4}, {500, 3}};
    assert_int_equal(by_brute_force(&cakes[1]).answer, 0);
    for (size_t i = 0; i < COUNT_OF(cakes); i++) {
        assert_node_limits_hold(&book_cake, by_brute_force(&cakes[i]), 0);
        assert_node_limits_hold(&dfs_cake, by_brute_force(&cakes[i]), 0);
        assert_survives_without_memory(&book_cake, by_brute_force(&cakes[i]), 0);
        assert_survives_without_memory(&dfs_cake, by_brute_force(&cakes[i]), 0);
    }
}

static void the_trace_speaks_of_layers(void **state)
{
    (void)state;
    const Puzzle puzzle = by_brute_force(&sample);
    assert_trace_says(&book_cake, puzzle, 0, "layer 1: radius 4, height 6");
    assert_trace_says(&dfs_cake, puzzle, 0, "layer 2: radius 2, height 1");
    assert_trace_says(&dfs_cake, puzzle, 0, "a cake of area 68, the best so far");
    assert_trace_agrees(&book_cake, &(Cake){110, 4}, (Request){0});
    assert_trace_agrees(&dfs_cake, &(Cake){110, 4}, (Request){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_cake_agrees_with_brute_force),
        cmocka_unit_test(every_subset_of_the_rules_agrees),
        cmocka_unit_test(each_rule_saves_nodes),
        cmocka_unit_test(the_two_agree_up_to_ten_times_the_volume),
        cmocka_unit_test(the_largest_cakes_end_right_or_undecided),
        cmocka_unit_test(a_limit_is_never_taken_for_no_cake),
        cmocka_unit_test(the_trace_speaks_of_layers),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
