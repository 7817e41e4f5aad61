/* One count on several threads and shards. */
#include "tests/support/cover_dfs.h"

#include <stdatomic.h>

#include "dfs/solvers.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"

/* Each shard runs under other rules and on other threads, none of which may move the split. */
static uint64_t sum_of_shards(const Matrix *matrix, uint32_t shards, uint32_t seed)
{
    uint64_t sum = 0;
    uint64_t fingerprint = 0;
    for (uint32_t number = 1; number <= shards; number++) {
        const uint64_t draw = hash_number(seed, number);
        const RuleSet others =
            (RuleSet)(draw >> 32) % RULE_BIT(COVER_RULE_COUNT) >> PORTFOLIO << PORTFOLIO;
        const Request request = {.rules_off = only((uint32_t)(draw % (PORTFOLIO + 1))) | others};
        const Division division = {number, shards, (uint32_t)(1 + draw / 8 % 3)};
        const Solved solved = count_shard(&dfs_cover, matrix, division, request);
        assert_true(solved.status != STATUS_LIMIT);
        assert_true(number == 1 || solved.fingerprint == fingerprint);
        fingerprint = solved.fingerprint;
        sum += solved.solutions;
    }
    return sum;
}

static void shards_add_up_to_brute_force(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 400; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed & DFS_FEATURES);
        assert_int_equal(sum_of_shards(&matrix, 1 + seed % 3, seed), brute_force(&matrix).count);
        memory_release(&memory);
    }
}

/* An option on so many secondary items that the matrix has no frontier plan, and is split where its
 * options are fewest. With enough of them it is too large for bitsets too. */
static void widen(Matrix *matrix, uint32_t primaries)
{
    Matrix wide = matrix_new(matrix->memory);
    Entry entries[66] = {{.item = matrix->primary_count, .weight = 1}};
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        assert_true(matrix_add_primary(&wide, matrix->items[item].low, matrix->items[item].high));
    for (uint32_t item = 0; item < primaries; item++)
        assert_true(matrix_add_primary(&wide, item == 0, 1));
    for (uint32_t i = 1; i < 66; i++) {
        entries[i] = (Entry){.item = wide.item_count, .weight = 1};
        assert_true(matrix_add_secondary(&wide, 1));
    }
    for (uint32_t option = 0; option < matrix->option_count; option++)
        assert_true(matrix_add_option(&wide, option_entries(matrix, option),
                                      matrix->options[option].length, 0, false));
    assert_true(matrix_add_option(&wide, entries, 66, 0, false));
    *matrix = wide;
}

static void shards_add_up_however_the_tree_is_cut(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 9; seed++) {
        Memory memory = {0};
        Matrix matrices[] = {graphs(&memory, 6, 0, 3), dominoes(&memory, 6, 7),
                             graphs(&memory, 8, 3, 3), partitions(&memory, 9)};
        Matrix *const matrix = &matrices[seed % 4];
        const uint64_t whole = solve_cover(matrix, (Request){.goal = GOAL_COUNT}).solutions;
        if (seed >= 4)
            widen(matrix, seed == 8 ? 4096 : 1);
        assert_int_equal(sum_of_shards(matrix, seed == 8 ? 2 : 4, seed), whole);
        memory_release(&memory);
    }
}

static uint64_t fingerprint_of(const Matrix *matrix, uint32_t shards, uint64_t most_nodes)
{
    const Request request = {.limits.nodes = most_nodes};
    return count_shard(&dfs_cover, matrix, (Division){1, shards, 1}, request).fingerprint;
}

static void the_fingerprint_tells_splits_apart(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix nine = cover_of_family("queens", 9, 0, &memory);
    const Matrix ten = cover_of_family("queens", 10, 0, &memory);
    assert_true(fingerprint_of(&nine, 4, 0) != fingerprint_of(&nine, 5, 0));
    assert_true(fingerprint_of(&nine, 4, 0) != fingerprint_of(&ten, 4, 0));
    assert_int_equal(fingerprint_of(&ten, 4, 0), fingerprint_of(&ten, 4, 10));
    memory_release(&memory);
}

static void shards_are_balanced_and_repeat_little(void **state)
{
    (void)state;
    enum { SHARDS = 16 };
    Memory memory = {0};
    const Matrix matrix = cover_of_family("pentominoes", 4, 0, &memory);
    const Request request = {.goal = GOAL_COUNT, .rules_off = RULE_BIT(COVER_MEMO)};
    const uint64_t whole = solve_cover(&matrix, request).counters.nodes;
    uint64_t sum = 0;
    for (uint32_t number = 1; number <= SHARDS; number++) {
        const uint64_t nodes =
            count_shard(&dfs_cover, &matrix, (Division){number, SHARDS, 1}, request).counters.nodes;
        assert_true(nodes < 2 * whole / SHARDS);
        sum += nodes;
    }
    assert_true(sum < whole + whole / 10);
    memory_release(&memory);
}

static bool stop_at_third_poll(void *polls, const Search *search)
{
    const double estimate = search->estimate(search->estimate_state);
    return ++*(int *)polls < 3 && estimate >= 0 && estimate <= 1;
}

static void whatever_stops_one_thread_stops_all(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix endless = cover_of_family("queens", 20, 0, &memory);
    const Division division = {.threads = 3};
    int polls = 0;
    const Limits limits[] = {{.nodes = 100000}, {.seconds = 0.02}, {.bytes = 20000}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        const Request limited = {.limits = limits[i]};
        assert_int_equal(count_shard(&dfs_cover, &endless, division, limited).status, STATUS_LIMIT);
    }
    const Request watched = {.context = &polls, .on_poll = stop_at_third_poll};
    assert_int_equal(count_shard(&dfs_cover, &endless, division, watched).status, STATUS_LIMIT);
    assert_true(polls >= 3);
    const Solved enough =
        count_shard(&dfs_cover, &endless, division, (Request){.max_solutions = 50});
    assert_int_equal(enough.status, STATUS_SOLVED);
    assert_int_equal(enough.solutions, 50);
    memory_release(&memory);
}

static void find_seven(const void *runs, Search *search)
{
    atomic_fetch_add((atomic_int *)runs, 1);
    search_found_many(search, 7);
}

static void a_solver_that_cannot_split_runs_once(void **state)
{
    (void)state;
    const Solver solver = {.solve = find_seven};
    atomic_int runs = 0;
    uint64_t sum = 0;
    for (uint32_t number = 1; number <= 4; number++)
        sum += count_shard(&solver, &runs, (Division){number, 4, 2}, (Request){0}).solutions;
    assert_int_equal(sum, 7);
    assert_int_equal(atomic_load(&runs), 1);
}

/* A tree whose every part, like the whole, takes `nodes` to refute. The last part may be solved. */
typedef struct StubbornTree {
    uint64_t nodes, solutions;
} StubbornTree;

static void search_stubborn_tree(const void *instance, Search *search)
{
    const StubbornTree *const tree = instance;
    for (uint32_t left = search->share ? share_parts_wanted(search) : 1; left-- > 0;) {
        if (search->share && !share_claim(search, left))
            continue;
        for (uint64_t node = 0; node < tree->nodes; node++)
            if (!search_enter(search, true))
                return;
        search_found_many(search, left == 0 ? tree->solutions : 0);
    }
}

static void a_refutation_is_not_repeated_in_every_part(void **state)
{
    (void)state;
    const Solver solver = {.solve = search_stubborn_tree, .splits = true};
    const StubbornTree hard = {.nodes = 50000}, easy = {.nodes = 1}, solvable = {5000, 7};
    uint64_t sum = 0;
    for (uint32_t number = 1; number <= 2; number++) {
        const Division division = {number, 2, 1};
        const Solved solved = count_shard(&solver, &hard, division, (Request){0});
        assert_int_equal(solved.status, STATUS_NONE);
        assert_true(solved.counters.nodes < 8 * hard.nodes);
        assert_int_equal(solved.fingerprint,
                         count_shard(&solver, &easy, division, (Request){0}).fingerprint);
        sum += count_shard(&solver, &solvable, (Division){number, 2, 2}, (Request){0}).solutions;
    }
    assert_int_equal(sum, 7);
    assert_int_equal(count_shard(&solver, &hard, (Division){.threads = 3}, (Request){0}).status,
                     STATUS_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_add_up_to_brute_force),
        cmocka_unit_test(shards_add_up_however_the_tree_is_cut),
        cmocka_unit_test(the_fingerprint_tells_splits_apart),
        cmocka_unit_test(shards_are_balanced_and_repeat_little),
        cmocka_unit_test(whatever_stops_one_thread_stops_all),
        cmocka_unit_test(a_solver_that_cannot_split_runs_once),
        cmocka_unit_test(a_refutation_is_not_repeated_in_every_part),
    };
    return cmocka_run_group_tests_name("threads and shards", tests, NULL, NULL);
}
