/* The Dancing Links engine on seeded random matrices, against brute force. */
#include "dlx/dlx.c" /* NOLINT(bugprone-suspicious-include): to see an engine after its run */
#include "problems/cover/cover.h"
#include "reductions/reduction.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"
#include "tests/support/testing.h"

/* A matrix, with the hints and the rule switches to try on it. */
typedef struct Trial {
    Matrix matrix;
    Truth truth;
    RuleSet rules_off;
    Random random;
} Trial;

/* Every set of features meets every set of hints. A third of the trials have all the rules on, a
 * third all but one, and the rest any subset. */
static void for_each_trial(uint32_t count, void (*check)(Trial *trial))
{
    for (uint32_t seed = 0; seed < count; seed++) {
        Memory memory = {0};
        Trial trial = {.matrix = random_matrix(&memory, seed, seed % (ALL_FEATURES + 1)),
                       .random = {seed}};
        trial.matrix.hints = seed / (ALL_FEATURES + 1) % HINT_BIT(HINT_COUNT);
        trial.truth = brute_force(&trial.matrix);
        if (seed % 3 == 1)
            trial.rules_off = RULE_BIT(random_below(&trial.random, DLX_RULE_COUNT));
        else if (seed % 3 == 2)
            trial.rules_off = random_below(&trial.random, RULE_BIT(DLX_RULE_COUNT));
        check(&trial);
        memory_release(&memory);
    }
}

static Request request_for(const Trial *trial, Goal goal)
{
    return (Request){.goal = goal, .rules_off = trial->rules_off};
}

static void assert_right(const Trial *trial, Goal goal, Solved solved)
{
    assert_int_equal(solved.status, trial->truth.count > 0 ? STATUS_SOLVED : STATUS_NONE);
    if (goal == GOAL_BEST)
        assert_int_equal(solved.value, trial->truth.least_cost);
    else
        assert_int_equal(solved.solutions, trial->truth.count);
}

static void check_answers(Trial *trial)
{
    for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++)
        assert_right(
            trial, goal,
            solve_checked(&dlx_cover, cover_check, &trial->matrix, request_for(trial, goal)));
    Request two = request_for(trial, GOAL_COUNT);
    two.max_solutions = 2;
    assert_int_equal(solve_checked(&dlx_cover, cover_check, &trial->matrix, two).solutions,
                     trial->truth.count < 2 ? trial->truth.count : 2);
}

static void every_goal_agrees_with_brute_force(void **state)
{
    (void)state;
    for_each_trial(6000, check_answers);
}

static bool report(const void *context, const Witness *cover, Search *search)
{
    (void)context;
    return search_found(search, cover);
}

/* What solve_impatiently() is given: cover_check() takes it for its first member. */
typedef struct Impatient {
    Matrix matrix;
    uint64_t preprocess_at, relax_at;
    uint32_t *recounts;
} Impatient;

/* These searches are too short to be preprocessed, unless they are told when. */
static void solve_impatiently(const void *instance, Search *search)
{
    const Impatient *const impatient = instance;
    const DlxJob job = {
        .matrix = &impatient->matrix, .goal = search->request.goal, .decode = report};
    Engine *const engine = memory_alloc(&search->memory, 1, method_for(&job)->size);
    assert_true(engine_build(engine, &job, search));
    if (engine->preprocess_at != NEVER)
        engine->preprocess_at = impatient->preprocess_at;
    engine->relaxations.due_at = impatient->relax_at;
    search->counters.nodes += impatient->matrix.option_count; /* or probing would be put off */
    engine_run(engine);
    assert_true(links_at_root(&engine->links));
    assert_int_equal(engine->memo.pending_length, 0);
    *impatient->recounts += solutions_saturated(&engine->progress.reported) > 0;
    engine_free(engine);
}

static uint64_t fired_after_preprocessing[DLX_RULE_COUNT];
static uint32_t recounts;

/* Half of the trials have costs so large that scaling them would overflow. */
static void check_preprocessing(Trial *trial)
{
    static const Solver solver = {dlx_rules, DLX_RULE_COUNT, solve_impatiently, .splits = false};
    const uint32_t shift = random_below(&trial->random, 2) * random_between(&trial->random, 40, 52);
    for (uint32_t option = 0; option < trial->matrix.option_count; option++)
        trial->matrix.options[option].cost <<= shift;
    trial->truth.least_cost <<= shift;
    for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++) {
        const uint32_t work = random_below(&trial->random, goal == GOAL_BEST ? 300 : 3000);
        const Impatient impatient = {trial->matrix, work, random_below(&trial->random, 200),
                                     &recounts};
        const Solved solved =
            solve_checked(&solver, cover_check, &impatient, request_for(trial, goal));
        assert_right(trial, goal, solved);
        for (DlxRule rule = 0; rule < DLX_RULE_COUNT; rule++)
            fired_after_preprocessing[rule] += solved.counters.fired[rule];
    }
}

static void preprocessing_at_any_moment_changes_no_answer(void **state)
{
    (void)state;
    for_each_trial(6000, check_preprocessing);
    assert_true(fired_after_preprocessing[DLX_PROBING] > 0);
    assert_true(fired_after_preprocessing[DLX_LP_BOUND] > 0);
    assert_true(fired_after_preprocessing[DLX_MODULAR] > 0);
    assert_true(fired_after_preprocessing[DLX_BELIEFS] > 0);
    assert_true(recounts > 0);
}

/* Runs the engine under the limits, and returns what it concluded. */
static DlxOutcome run_and_inspect(const DlxJob *job, Request request)
{
    Search search;
    search_begin(&search, &request);
    Engine *const engine = memory_alloc(&search.memory, 1, method_for(job)->size);
    assert_true(engine_build(engine, job, &search));
    assert_true(links_at_root(&engine->links));
    const size_t never_fit = engine->links.trail_length;
    const DlxOutcome outcome = engine_run(engine);
    assert_true(links_at_root(&engine->links));
    assert_int_equal(engine->links.trail_length, never_fit);
    assert_int_equal(engine->progress.depth, 0);
    for (uint32_t item = 0; engine->memo.room && item < job->matrix->item_count; item++)
        assert_int_equal(engine->memo.room[item], job->matrix->items[item].high);
    engine_free(engine);
    assert_int_equal(search.memory.used, 0);
    return outcome;
}

static void check_links(Trial *trial)
{
    const DlxOutcome right = trial->truth.count > 0 ? DLX_SOLVED : DLX_NONE;
    for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++) {
        DlxJob job = {.matrix = &trial->matrix, .goal = goal};
        Request request = request_for(trial, goal);
        assert_int_equal(run_and_inspect(&job, request), right);
        job.dead_end_limit = random_between(&trial->random, 1, 3);
        const DlxOutcome given_up = run_and_inspect(&job, request);
        assert_true(given_up == right || given_up == DLX_UNDECIDED);
        request.limits.nodes = random_between(&trial->random, 1, 20);
        const DlxOutcome limited = run_and_inspect(&job, request);
        assert_true(limited == right || limited == DLX_UNDECIDED);
    }
}

static void links_are_restored_however_a_search_ends(void **state)
{
    (void)state;
    for_each_trial(2000, check_links);
}

static void broken_links_are_noticed(void **state)
{
    (void)state;
    Search search;
    Links links;
    search_begin(&search, &(Request){0});
    const Matrix matrix = random_matrix(&search.memory, 1, 0);
    assert_true(links_build(&links, &matrix, &(Owner){.memory = &search.memory}, &search));
    deactivate(&links, 0);
    assert_false(links_at_root(&links));
    reactivate(&links, 0);
    assert_true(links_at_root(&links));
    unlink_node(&links, first_node(&links, 0)); /* and not put on the trail */
    assert_false(links_at_root(&links));
    search_release(&search);
}

static void check_limits(Trial *trial)
{
    const Goal goal = random_below(&trial->random, GOAL_COUNT + 1);
    Request request = request_for(trial, goal);
    const uint64_t nodes =
        solve_checked(&dlx_cover, cover_check, &trial->matrix, request).counters.nodes;
    request.limits.nodes = nodes;
    assert_right(trial, goal, solve_checked(&dlx_cover, cover_check, &trial->matrix, request));
    request.limits.nodes = nodes - 1;
    if (nodes > 1)
        assert_int_equal(solve_checked(&dlx_cover, cover_check, &trial->matrix, request).status,
                         STATUS_LIMIT);
    request.limits.nodes = 0;
    Solved solved;
    do {
        request.limits.bytes += random_between(&trial->random, 1, 200);
        solved = solve_checked(&dlx_cover, cover_check, &trial->matrix, request);
    } while (solved.status == STATUS_LIMIT);
    assert_right(trial, goal, solved);
}

static void a_limit_is_never_taken_for_an_answer(void **state)
{
    (void)state;
    for_each_trial(512, check_limits);
}

static void check_trace(Trial *trial)
{
    for (Goal goal = GOAL_BEST; goal <= GOAL_COUNT; goal++)
        assert_trace_agrees(&dlx_cover, &trial->matrix, request_for(trial, goal));
}

static void tracing_changes_no_count(void **state)
{
    (void)state;
    for_each_trial(512, check_trace);
}

/* Each shard has rules of its own, which must not move the split. */
static void check_shards(Trial *trial)
{
    const uint32_t count = random_between(&trial->random, 1, 3);
    uint64_t total = 0, fingerprint = 0;
    for (uint32_t number = 1; number <= count; number++) {
        const Request request = {.rules_off = number == 1 ? trial->rules_off : 0};
        const Solved shard = count_shard(&dlx_cover, &trial->matrix,
                                         (Division){number, count, 1 + number % 2}, request);
        assert_true(shard.status != STATUS_LIMIT);
        assert_true(number == 1 || shard.fingerprint == fingerprint);
        fingerprint = shard.fingerprint;
        total += shard.solutions;
    }
    assert_int_equal(total, trial->truth.count);
}

static void shards_add_up(void **state)
{
    (void)state;
    for_each_trial(768, check_shards);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_goal_agrees_with_brute_force),
        cmocka_unit_test(preprocessing_at_any_moment_changes_no_answer),
        cmocka_unit_test(links_are_restored_however_a_search_ends),
        cmocka_unit_test(broken_links_are_noticed),
        cmocka_unit_test(a_limit_is_never_taken_for_an_answer),
        cmocka_unit_test(tracing_changes_no_count),
        cmocka_unit_test(shards_add_up),
    };
    return cmocka_run_group_tests_name("dlx", tests, NULL, NULL);
}
