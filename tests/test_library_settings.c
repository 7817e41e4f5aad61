/* What the C interface does through crosscover_set(). */
#include <stdlib.h>
#include <string.h>

#include "api/crosscover.h"
#include "tests/support/testing.h"

#define EMPTY_4X4 "................"

/* `pairs` has a key and its value in turn, and ends in NULL. */
static CrosscoverSettings *settings_of(const char *const *pairs)
{
    CrosscoverSettings *const settings = crosscover_settings_new();
    CrosscoverError error;
    for (; *pairs; pairs += 2)
        if (!crosscover_set(settings, pairs[0], pairs[1], &error))
            fail_msg("%s", error.message);
    return settings;
}

#define SETTINGS(...) settings_of((const char *const[]){__VA_ARGS__, NULL})

/* Frees the settings. */
static CrosscoverResult *solve_text(const char *problem, const char *text,
                                    CrosscoverSettings *settings)
{
    CrosscoverError error;
    CrosscoverInput *const input = crosscover_read(problem, text, strlen(text), settings, &error);
    CrosscoverResult *const result = input ? crosscover_solve(input, 0, settings, &error) : NULL;
    if (!result)
        fail_msg("%s", error.message);
    crosscover_input_free(input);
    crosscover_settings_free(settings);
    return result;
}

static void assert_answer(const char *problem, const char *text, CrosscoverSettings *settings,
                          const char *answer)
{
    CrosscoverResult *const result = solve_text(problem, text, settings);
    assert_string_equal(crosscover_answer(result), answer);
    crosscover_result_free(result);
}

static void keys_act_as_flags_do(void **state)
{
    (void)state;
    assert_answer("sudoku", EMPTY_4X4, SETTINGS("goal", "count", "diagonals", "true"), "48");
    assert_answer("sudoku", EMPTY_4X4,
                  SETTINGS("goal", "count", "diagonals", "true", "diagonals", "false"), "288");
    assert_answer("sudoku", EMPTY_4X4, SETTINGS("goal", "count", "jobs", "3", "seed", "7"), "288");
    assert_answer("sudoku", EMPTY_4X4, SETTINGS("goal", "count", "max-solutions", "5"), "5+");
    assert_answer("tiling", "board: 3x20\npieces: pentominoes",
                  SETTINGS("goal", "count", "distinct", "true"), "2");
    assert_answer("sticks", "3 60 2 2 0", SETTINGS("judge", "acwing167"), "2");
    assert_answer("exact-cover", "a\na\na\n", SETTINGS("judge", "knuth"), "2");
}

static void shards_add_up(void **state)
{
    (void)state;
    CrosscoverResult *const first =
        solve_text("sudoku", EMPTY_4X4, SETTINGS("goal", "count", "shard", "1/2"));
    CrosscoverResult *const second =
        solve_text("sudoku", EMPTY_4X4, SETTINGS("goal", "count", "shard", "2/2"));
    assert_true(strcmp(crosscover_answer(first), "288") != 0);
    assert_int_equal(strtol(crosscover_answer(first), NULL, 10) +
                         strtol(crosscover_answer(second), NULL, 10),
                     288);
    crosscover_result_free(first);
    crosscover_result_free(second);
}

static void a_bad_setting_is_named_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const bad[][3] = {{"timeot", "1", "did you mean 'timeout'"},
                                         {"max_nodes", "-1", "max_nodes takes a whole number"},
                                         {"timeout", "1,5", "seconds"},
                                         {"goal", "all", "unknown goal"},
                                         {"diagonals", "2", "true or false"},
                                         {"without", ",", "at least one"},
                                         {"solver", NULL, "needs a value"}};
    CrosscoverSettings *const settings = SETTINGS("goal", "count", "timeout", "6e1");
    CrosscoverError error;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(crosscover_set(settings, bad[i][0], bad[i][1], &error));
        assert_non_null(strstr(error.message, bad[i][2]));
    }
    assert_answer("sudoku", EMPTY_4X4, settings, "288");
}

static bool note_first_option(void *text, const uint32_t *numbers, size_t length)
{
    buffer_printf(text, "%u", length > 0 ? numbers[0] : 0);
    return true;
}

static void the_cheapest_come_in_order(void **state)
{
    (void)state;
    Buffer chosen = {0};
    CrosscoverSettings *const settings = SETTINGS("cheapest", "3");
    crosscover_set_callback(settings, note_first_option, &chosen);
    assert_answer("exact-cover", "a\na |5\na |2\na |9\na |3\n", settings, "2");
    assert_string_equal(buffer_text(&chosen), "130");
    buffer_free(&chosen);
}

static bool cancel_when_under_way(void *context, uint64_t nodes)
{
    (void)context;
    return nodes < 10000;
}

static void a_search_can_be_cancelled(void **state)
{
    (void)state;
    char empty[82] = "";
    memset(empty, '.', 81);
    for (int threaded = 0; threaded < 2; threaded++) {
        CrosscoverSettings *const settings =
            SETTINGS("goal", "count", "solver", "dlx", "jobs", threaded ? "2" : "1");
        crosscover_set_progress(settings, cancel_when_under_way, NULL);
        CrosscoverResult *const result = solve_text("sudoku", empty, settings);
        assert_int_equal(crosscover_status(result), CROSSCOVER_LIMIT);
        assert_string_equal(crosscover_limit(result), "interrupt");
        assert_null(crosscover_answer(result));
        assert_non_null(crosscover_answer(crosscover_so_far(result)));
        crosscover_result_free(result);
    }
}

static uint64_t times_fired(const CrosscoverResult *result, const char *name)
{
    uint64_t fired = 0;
    const char *rule;
    for (size_t i = 0; (rule = crosscover_rule(result, i, &fired)); i++)
        if (strcmp(rule, name) == 0)
            return fired;
    fail_msg("no rule %s", name);
    return 0;
}

static void rules_are_counted_and_steps_told(void **state)
{
    (void)state;
    CrosscoverResult *const with =
        solve_text("cake", "100 2", SETTINGS("solver", "book", "trace", "true"));
    CrosscoverResult *const without = solve_text(
        "cake", "100 2", SETTINGS("solver", "book", "without", "bounds", "without", "min-area"));
    assert_true(times_fired(with, "min-area") > 0 && times_fired(without, "bounds") > 0);
    assert_int_equal(times_fired(without, "min-area"), 0);
    size_t count;
    uint64_t nodes = 0;
    uint64_t solutions = 0;
    const CrosscoverStep *const steps = crosscover_steps(with, &count);
    for (size_t i = 0; i < count; i++) {
        nodes += steps[i].kind == CROSSCOVER_NODE;
        solutions += steps[i].solution;
    }
    assert_int_equal(nodes, crosscover_nodes(with));
    assert_true(solutions > 0 && solutions == steps[0].solutions);
    assert_non_null(strstr(steps[1].words, "radius"));
    crosscover_steps(without, &count);
    assert_int_equal(count, 0);
    crosscover_result_free(with);
    crosscover_result_free(without);
}

static void generated_instances_are_written_and_reduced(void **state)
{
    (void)state;
    CrosscoverError error;
    CrosscoverSettings *const settings = SETTINGS("family", "minimal", "size", "9", "cases", "2");
    CrosscoverInput *const input = crosscover_generate("sudoku", settings, NULL);
    assert_int_equal(crosscover_instances(input), 2);
    char *const text = crosscover_write(input, 1, NULL);
    char *const matrix = crosscover_reduce(input, 1, NULL, NULL);
    assert_int_equal(strcspn(text, "\n"), 9);
    assert_answer("sudoku", text, SETTINGS("goal", "count"), "1");
    assert_answer("exact-cover", matrix, SETTINGS("goal", "count"), "1");
    assert_null(crosscover_write(input, 2, NULL));
    assert_true(crosscover_set(settings, "format", "pdf", NULL));
    assert_null(crosscover_reduce(input, 0, settings, &error));
    assert_non_null(strstr(error.message, "unknown format"));
    assert_null(crosscover_generate("cake", settings, &error));
    assert_non_null(strstr(error.message, "unknown family"));
    crosscover_text_free(text);
    crosscover_text_free(matrix);
    crosscover_input_free(input);
    crosscover_settings_free(settings);
}

static bool stop_at_once(void *context, const uint32_t *numbers, size_t length)
{
    (void)context, (void)numbers, (void)length;
    return false;
}

static void a_trace_ends_where_the_callback_stopped_the_count(void **state)
{
    (void)state;
    CrosscoverSettings *const settings = SETTINGS("goal", "count", "trace", "true");
    crosscover_set_callback(settings, stop_at_once, NULL);
    CrosscoverResult *const result = solve_text("sudoku", EMPTY_4X4, settings);
    size_t count;
    assert_string_equal(crosscover_answer(result), "1+");
    assert_int_equal(crosscover_steps(result, &count)->solutions, 1);
    crosscover_result_free(result);
}

static void a_key_acts_only_on_its_own_problem(void **state)
{
    (void)state;
    CrosscoverSettings *const settings = SETTINGS("length", "3");
    CrosscoverInput *const input = crosscover_read("kittens", "3 10 4 5 6", 10, NULL, NULL);
    char *const usual = crosscover_reduce(input, 0, NULL, NULL);
    char *const same = crosscover_reduce(input, 0, settings, NULL);
    assert_string_equal(usual, same);
    assert_false(crosscover_set(settings, "solvers", "dlx", NULL));
    crosscover_text_free(usual);
    crosscover_text_free(same);
    crosscover_input_free(input);
    crosscover_settings_free(settings);
}

static void a_judges_instance_is_written_in_its_form(void **state)
{
    (void)state;
    CrosscoverSettings *const settings = SETTINGS("judge", "hust1017");
    CrosscoverInput *const input = crosscover_generate("exact-cover", settings, NULL);
    char *const text = crosscover_write(input, 0, NULL);
    CrosscoverInput *const again =
        crosscover_read("exact-cover", text, strlen(text), settings, NULL);
    assert_non_null(again);
    crosscover_text_free(text);
    crosscover_input_free(input);
    crosscover_input_free(again);
    crosscover_settings_free(settings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_act_as_flags_do),
        cmocka_unit_test(shards_add_up),
        cmocka_unit_test(a_bad_setting_is_named_and_changes_nothing),
        cmocka_unit_test(the_cheapest_come_in_order),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(rules_are_counted_and_steps_told),
        cmocka_unit_test(generated_instances_are_written_and_reduced),
        cmocka_unit_test(a_trace_ends_where_the_callback_stopped_the_count),
        cmocka_unit_test(a_key_acts_only_on_its_own_problem),
        cmocka_unit_test(a_judges_instance_is_written_in_its_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
