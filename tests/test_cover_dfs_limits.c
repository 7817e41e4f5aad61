/* The exact-cover search without links at scale: huge counts, deep solutions, and limits. */
#include "dfs/solvers.h"
#include "tests/support/cover_dfs.h"

#define TILINGS_OF_14_BY_14 "112202208776036178000000"

static bool counts_at_the_end(uint32_t strategy)
{
    return strategy == COVER_MEMO || strategy == COVER_DECOMPOSITION;
}

static void counts_pass_two_to_the_64(void **state)
{
    (void)state;
    Memory memory = {0};
    const Request request = {.limits.nodes = 10000000};
    const Matrix board = dominoes(&memory, 14, 14);
    assert_count(&board, request, (Division){0}, TILINGS_OF_14_BY_14);
    assert_count(&board, request, (Division){.count = 3, .threads = 2}, TILINGS_OF_14_BY_14);
    const Matrix strip = dominoes(&memory, 2, 299); /* the 300th Fibonacci number */
    assert_count(&strip, request, (Division){0},
                 "222232244629420445529739893461909967206666939096499764990979600");
    const Request few = {.goal = GOAL_COUNT, .max_solutions = UINT64_MAX - 1};
    assert_int_equal(solve_cover(&board, few).solutions, UINT64_MAX - 1);
    memory_release(&memory);
}

static void the_portfolio_finds_the_quick_strategy(void **state)
{
    (void)state;
    Memory memory = {0};
    const Request request = {.limits.nodes = 1000000};
    const Matrix sets = partitions(&memory, 12);
    assert_count(&sets, request, (Division){0}, "4213597");
    const Matrix cubic = graphs(&memory, 10, 3, 3);
    assert_count(&cubic, request, (Division){0}, "11180820");
    const Matrix odd_board = dominoes(&memory, 13, 13);
    assert_int_equal(solve_cover(&odd_board, request).status, STATUS_NONE);
    memory_release(&memory);
}

static void a_full_memo_is_slower_and_still_right(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = graphs(&memory, 10, 4, 4);
    Request request = {.rules_off = only(COVER_MEMO), .limits.nodes = 100000000};
    uint64_t nodes = assert_count(&matrix, request, (Division){0}, "66462606");
    for (request.limits.bytes = 1 << 19; request.limits.bytes >= 1 << 18;
         request.limits.bytes /= 2) {
        const uint64_t more = assert_count(&matrix, request, (Division){0}, "66462606");
        assert_true(more > nodes);
        nodes = more;
    }
    memory_release(&memory);
}

static void no_memory_limit_gives_a_wrong_count(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = cover_of_family("langford", 8, 0, &memory);
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
        bool solved_before = false;
        for (size_t bytes = 1000; bytes < 1000000; bytes += bytes / 8) {
            const Request request = {
                .goal = GOAL_COUNT, .rules_off = only(strategy), .limits.bytes = bytes};
            const Solved solved = solve_cover(&matrix, request);
            assert_true(solved.status == STATUS_LIMIT ? !solved_before : solved.solutions == 300);
            solved_before = solved.status == STATUS_SOLVED;
        }
        assert_true(solved_before);
    }
    memory_release(&memory);
}

static void a_node_limit_leaves_a_lower_bound(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = cover_of_family("queens", 12, 0, &memory);
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
        const Request request = {
            .goal = GOAL_COUNT, .rules_off = only(strategy), .limits.nodes = 100000};
        const Solved solved = solve_cover(&matrix, request);
        assert_int_equal(solved.status, STATUS_LIMIT);
        assert_int_equal(solved.counters.nodes, request.limits.nodes);
        assert_true(solved.solutions < 14200 &&
                    (solved.solutions > 0 || counts_at_the_end(strategy)));
    }
    memory_release(&memory);
}

typedef struct Watch {
    uint64_t total_nodes;
    double worst_error;
    uint32_t polls;
} Watch;

static bool compare_estimate(void *context, const Search *search)
{
    Watch *const watch = context;
    const double done = (double)search->counters.nodes / (double)watch->total_nodes;
    const double estimate = search->estimate(search->estimate_state);
    const double error = estimate > done ? estimate - done : done - estimate;
    assert_true(estimate >= 0 && estimate <= 1);
    watch->worst_error = error > watch->worst_error ? error : watch->worst_error;
    watch->polls++;
    return true;
}

static void progress_follows_the_work(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = cover_of_family("queens", 12, 0, &memory);
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
        if (strategy == COVER_LEARNING)
            continue; /* it has no tree to measure */
        Request request = {.goal = GOAL_COUNT,
                           .rules_off = only(strategy) | RULE_BIT(COVER_SYMMETRY)};
        Watch watch = {.total_nodes = solve_cover(&matrix, request).counters.nodes};
        request.context = &watch;
        request.on_poll = compare_estimate;
        Search search;
        search_begin(&search, &request);
        dfs_cover.solve(&matrix, &search);
        search_release(&search);
        assert_true(watch.polls > 10 &&
                    watch.worst_error < (counts_at_the_end(strategy) ? 0.5 : 0.2));
    }
    memory_release(&memory);
}

static size_t peak_while_listing(const Matrix *matrix, uint32_t strategy, uint64_t solutions)
{
    Search search;
    search_begin(
        &search,
        &(Request){.goal = GOAL_LIST, .rules_off = only(strategy), .max_solutions = solutions});
    dfs_cover.solve(matrix, &search);
    assert_int_equal(search.solutions, solutions);
    const size_t peak = search.memory.peak;
    search_release(&search);
    return peak;
}

static void a_list_takes_no_more_memory_as_it_grows(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = dominoes(&memory, 8, 8);
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++)
        assert_true(peak_while_listing(&matrix, strategy, 200000) <
                    peak_while_listing(&matrix, strategy, 100000) + 100000);
    memory_release(&memory);
}

static void solutions_may_be_very_deep(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = dominoes(&memory, 1, 100000);
    for (uint32_t strategy = 0; strategy <= PORTFOLIO; strategy++) {
        const Request request = {.rules_off = only(strategy), .limits.nodes = 1000000};
        assert_int_equal(solve_cover(&matrix, request).status, STATUS_SOLVED);
        assert_count(&matrix, request, (Division){.count = strategy % 2 * 2}, "1");
    }
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_pass_two_to_the_64),
        cmocka_unit_test(the_portfolio_finds_the_quick_strategy),
        cmocka_unit_test(a_full_memo_is_slower_and_still_right),
        cmocka_unit_test(no_memory_limit_gives_a_wrong_count),
        cmocka_unit_test(a_node_limit_leaves_a_lower_bound),
        cmocka_unit_test(progress_follows_the_work),
        cmocka_unit_test(a_list_takes_no_more_memory_as_it_grows),
        cmocka_unit_test(solutions_may_be_very_deep),
    };
    return cmocka_run_group_tests_name("exact cover by dfs, at its limits", tests, NULL, NULL);
}
