/* The kittens solvers `book` and `dfs`. */
#include "core/random.h"
#include "dfs/solvers.h"
#include "tests/support/generated.h"
#include "tests/support/puzzle.h"

static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

static const Kittens sample = {5, 1996, (uint32_t[]){1, 2, 1994, 12, 29}, 0};

/* Seats the kittens in every order, opening a car whenever the next does not fit. For each set that
 * is seated first, it keeps the least room used: that of the closed cars, and the open car's load.
 */
static Puzzle by_brute_force(const Kittens *kittens)
{
    static uint64_t used[1 << KITTENS_LEGAL_COUNT];
    const uint64_t capacity = kittens->capacity;
    const uint32_t all = (1U << kittens->count) - 1;
    for (uint32_t set = 1; set <= all; set++) {
        used[set] = UINT64_MAX;
        for (uint32_t rest = set; rest; rest &= rest - 1) {
            const uint32_t last = (uint32_t)__builtin_ctz(rest);
            const uint64_t before = used[set ^ 1U << last];
            const uint64_t room = capacity - before % capacity;
            const uint64_t weight = kittens->weights[last];
            const uint64_t after = before + weight + (weight > room ? room : 0);
            used[set] = after < used[set] ? after : used[set];
        }
    }
    return (Puzzle){kittens_check, kittens, (used[all] + capacity - 1) / capacity};
}

static Kittens of_family(const char *name, uint32_t size, uint64_t seed)
{
    return generated(family_named(&kittens_families, name), size, seed, &memory).kittens;
}

static RuleSet quick_look(void)
{
    return rule_named(&dfs_kittens, "quick-look");
}

/* Bin completion's rules come first in the table, and those of branch and price last. */
static RuleSet completion_rules(void)
{
    return quick_look() - 1;
}

static void every_family_agrees_with_brute_force(void **state)
{
    (void)state;
    assert_int_equal(by_brute_force(&sample).answer, 2);
    for (size_t i = 0; i < kittens_families.count; i++)
        for (uint32_t seed = 0; seed < 300; seed++) {
            const Family *const family = &kittens_families.list[i];
            const uint32_t size = seed < 2 ? KITTENS_LEGAL_COUNT : 6 + seed % 7;
            const Kittens kittens =
                of_family(family->name, size <= family->most_size ? size : 0, seed);
            const Puzzle puzzle = by_brute_force(&kittens);
            assert_solves(&dfs_kittens, puzzle, 0);
            assert_solves(&dfs_kittens, puzzle, quick_look());
            assert_solves(&book_kittens, puzzle, 0);
        }
}

static void every_subset_of_the_rules_agrees(void **state)
{
    (void)state;
    const char *const families[] = {"small", "edge", "anti-greedy", "thirds", "near-miss"};
    for (uint32_t seed = 0; seed < 150; seed++) {
        const Kittens kittens = of_family(families[seed % 5], 6 + seed % 3, seed);
        assert_solves_under_all_rules(&book_kittens, by_brute_force(&kittens));
        const Puzzle puzzle = by_brute_force(&kittens);
        for (RuleSet off = 0; off <= completion_rules(); off++) {
            assert_solves(&dfs_kittens, puzzle, off);
            assert_solves(&dfs_kittens, puzzle,
                          (off * 2 + 1) * quick_look() | (seed & completion_rules()));
        }
    }
}

static void each_rule_saves_nodes(void **state)
{
    (void)state;
    const char *const families[] = {"uniform", "anti-greedy", "thirds", "tight"};
    const RuleSet of_book = RULE_BIT(book_kittens.rule_count) - 1;
    const RuleSet of_dfs = completion_rules();
    const RuleSet no_lp = rule_named(&dfs_kittens, "pattern-lp");
    Savings book = {0};
    Savings dfs = {0};
    for (uint32_t seed = 0; seed < 120; seed++) {
        const Kittens few = of_family(families[seed % 4], 9, seed);
        add_savings(&book, &book_kittens, by_brute_force(&few), 0, of_book);
        const Kittens many = of_family(families[seed % 3], 30, seed);
        const Solved solved = solve_checked(&dfs_kittens, kittens_check, &many, (Request){0});
        add_savings(&dfs, &dfs_kittens, (Puzzle){kittens_check, &many, solved.value}, no_lp,
                    of_dfs);
    }
    assert_rules_pay(&book, &book_kittens, of_book);
    assert_rules_pay(&dfs, &dfs_kittens, of_dfs);
}

/* Falkenauer's triplets: cars that three kittens of a quarter to a half fill exactly. */
static Kittens triplets(uint32_t cars, uint32_t capacity, Random *random)
{
    Kittens kittens = {.count = 3 * cars, .capacity = capacity};
    assert_true(ALLOCATE(&memory, kittens.weights, kittens.count));
    for (uint32_t *car = kittens.weights; car < kittens.weights + kittens.count; car += 3) {
        car[0] = capacity / 100 * 38 + random_below(random, capacity / 100 * 11);
        car[1] = capacity / 4 + random_below(random, (capacity - car[0]) / 2 - capacity / 4);
        car[2] = capacity - car[0] - car[1];
    }
    return kittens;
}

static void triplets_need_the_lp(void **state)
{
    (void)state;
    const uint32_t capacities[] = {1000, 10000, KITTENS_MAX_WEIGHT};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        const Kittens kittens = triplets(40, capacities[i], &random);
        const Puzzle puzzle = {kittens_check, &kittens, 40};
        assert_true(assert_right_or_undecided(&dfs_kittens, puzzle, 31000));
        const Request no_lp = {.rules_off = rule_named(&dfs_kittens, "pattern-lp"),
                               .limits.nodes = 100000};
        if (i == 0)
            assert_int_equal(solve_checked(&dfs_kittens, kittens_check, &kittens, no_lp).status,
                             STATUS_LIMIT);
    }
}

/* Weight moves between kittens, and the cars get a little room to spare, so that the answer is
 * sometimes a car more. Small capacities give equal weights, and large ones a coarse table. */
static void both_searches_agree_on_perturbed_triplets(void **state)
{
    (void)state;
    Random random = {2};
    uint32_t needed_more = 0;
    uint64_t branched = 0;
    for (uint32_t trial = 0; trial < 300; trial++) {
        const uint32_t cars = 5 + trial % 4, scale = trial % 3 ? 1 : 9000001;
        Kittens kittens = triplets(cars, trial % 2 ? 100 : 200, &random);
        for (uint32_t move = 0; move < 6; move++) {
            kittens.weights[random_below(&random, kittens.count)]++;
            kittens.weights[random_below(&random, kittens.count)]--;
        }
        kittens.capacity = (kittens.capacity + (trial % 5 == 0)) * scale;
        for (uint32_t i = 0; i < kittens.count; i++)
            kittens.weights[i] = kittens.weights[i] * scale - random_below(&random, scale) / 4;
        const Request no_lp = {.rules_off = rule_named(&dfs_kittens, "pattern-lp")};
        const Puzzle puzzle = {kittens_check, &kittens,
                               solve_checked(&dfs_kittens, kittens_check, &kittens, no_lp).value};
        assert_solves(&dfs_kittens, puzzle, quick_look());
        const RuleSet only_branching = quick_look() | rule_named(&dfs_kittens, "rounding");
        branched += assert_solves(&dfs_kittens, puzzle, only_branching).guesses;
        needed_more += puzzle.answer > cars;
    }
    assert_true(needed_more > 30 && needed_more < 270 && branched > 300);
}

static void a_kitten_over_the_capacity_leaves_no_solution(void **state)
{
    (void)state;
    const Puzzle puzzle = {kittens_check, &(Kittens){3, 10, (uint32_t[]){4, 11, 10}, 0}, 0};
    assert_solves_under_all_rules(&book_kittens, puzzle);
    assert_solves_under_all_rules(&dfs_kittens, puzzle);
    assert_trace_says(&dfs_kittens, puzzle, 0, "no car can carry 11");
}

/* A seating found on the way is no answer until it is known to be the best. */
static void a_limit_is_never_an_answer(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        const Kittens kittens = of_family(seed % 2 ? "anti-greedy" : "near-miss", 10, seed);
        const Puzzle puzzle = by_brute_force(&kittens);
        assert_node_limits_hold(&book_kittens, puzzle, 0);
        assert_node_limits_hold(&dfs_kittens, puzzle, 0);
        assert_node_limits_hold(&dfs_kittens, puzzle, quick_look());
        assert_survives_without_memory(&dfs_kittens, puzzle, quick_look());
        assert_survives_without_memory(&book_kittens, puzzle, 0);
        assert_survives_without_memory(&dfs_kittens, puzzle, 0);
    }
}

static void large_instances_end_right_or_undecided(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 20; seed++) {
        const Kittens kittens = of_family("tight", seed % 2 ? 180 : KITTENS_MAX_COUNT, seed);
        uint64_t total = 0;
        for (uint32_t i = 0; i < kittens.count; i++)
            total += kittens.weights[i];
        const Puzzle puzzle = {kittens_check, &kittens, total / kittens.capacity};
        assert_right_or_undecided(&book_kittens, puzzle, 20000);
        assert_right_or_undecided(&dfs_kittens, puzzle, 20000);
    }

    /* Each rides alone, two to a car, or all in one; the first total is far beyond 32 bits. */
    static uint32_t weights[KITTENS_MAX_COUNT];
    const Kittens many = {KITTENS_MAX_COUNT, KITTENS_MAX_WEIGHT, weights, 0};
    const uint32_t riders[] = {1, 2, KITTENS_MAX_COUNT};
    for (size_t i = 0; i < COUNT_OF(riders); i++) {
        for (uint32_t kitten = 0; kitten < many.count; kitten++)
            weights[kitten] = KITTENS_MAX_WEIGHT / riders[i] - kitten;
        const Puzzle puzzle = {kittens_check, &many, many.count / riders[i]};
        assert_solves(&dfs_kittens, puzzle, 0);
        assert_right_or_undecided(&book_kittens, puzzle, 20000);
    }
}

static void the_trace_speaks_of_cars(void **state)
{
    (void)state;
    const Puzzle puzzle = by_brute_force(&sample);
    assert_trace_says(&book_kittens, puzzle, 0, "new car 2: seat 29");
    assert_trace_says(&dfs_kittens, puzzle, 0, "car 1: seat 1994");
    const Kittens trap = of_family("anti-greedy", 9, 1);
    assert_trace_says(&dfs_kittens, by_brute_force(&trap), 0,
                      "all are seated, and 3 is the fewest cars so far");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_agrees_with_brute_force),
        cmocka_unit_test(every_subset_of_the_rules_agrees),
        cmocka_unit_test(each_rule_saves_nodes),
        cmocka_unit_test(triplets_need_the_lp),
        cmocka_unit_test(both_searches_agree_on_perturbed_triplets),
        cmocka_unit_test(a_kitten_over_the_capacity_leaves_no_solution),
        cmocka_unit_test(a_limit_is_never_an_answer),
        cmocka_unit_test(large_instances_end_right_or_undecided),
        cmocka_unit_test(the_trace_speaks_of_cars),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
