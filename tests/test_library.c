/* The public header, used as a program outside the project would. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "api/crosscover.h"
#include "tests/support/brute_force.h"
#include "tests/support/random_matrix.h"
#include "tests/support/testing.h"

static CrosscoverInput *read_text(const char *problem, const char *text)
{
    CrosscoverInput *const input = crosscover_read(problem, text, strlen(text), NULL, NULL);
    assert_non_null(input);
    return input;
}

static void assert_answer(const CrosscoverInput *input, const CrosscoverSettings *settings,
                          const char *answer)
{
    CrosscoverResult *const result = crosscover_solve(input, 0, settings, NULL);
    assert_non_null(result);
    assert_string_equal(crosscover_answer(result), answer);
    crosscover_result_free(result);
}

static void solves_and_checks(void **state)
{
    (void)state;
    CrosscoverInput *const input = read_text("sticks", "1 7\n4 1 2 3 4\n0");
    CrosscoverResult *const result = crosscover_solve(input, 1, NULL, NULL);
    CrosscoverError error;
    size_t length;
    const uint32_t *const witness = crosscover_witness(result, &length);
    assert_int_equal(crosscover_instances(input), 2);
    assert_int_equal(crosscover_status(result), CROSSCOVER_SOLVED);
    assert_string_equal(crosscover_answer(result), "5");
    assert_non_null(strstr(crosscover_witness_text(result), "stick 2: "));
    assert_true(crosscover_nodes(result) > crosscover_guesses(result));
    assert_true(crosscover_check(input, 1, 5, witness, length, &error));
    assert_false(crosscover_check(input, 1, 10, witness, length, &error));
    assert_null(crosscover_solve(input, 2, NULL, &error));
    assert_non_null(strstr(error.message, "no instance 2"));
    crosscover_result_free(result);
    crosscover_input_free(input);
}

static void tilings_are_counted_and_checked(void **state)
{
    (void)state;
    CrosscoverInput *const input =
        read_text("tiling", "board: 2x3\nshape: ##\ncopies: 3\ndistinct: true");
    CrosscoverSettings *const settings = crosscover_settings_new();
    crosscover_set_goal(settings, CROSSCOVER_COUNT);
    assert_answer(input, settings, "2");
    assert_true(crosscover_check(input, 0, 0, (const uint32_t[]){0, 0, 2, 3, 3, 2}, 6, NULL));
    assert_false(crosscover_check(input, 0, 0, (const uint32_t[]){0, 1, 0, 3, 1, 3}, 6, NULL));
    assert_false(crosscover_check(input, 0, 0, (const uint32_t[]){9, 9, 2, 3, 3, 2}, 6, NULL));
    assert_false(crosscover_check(input, 0, 0, (const uint32_t[]){0, 0, 2, 3, 3}, 5, NULL));
    crosscover_settings_free(settings);
    crosscover_input_free(input);
}

static void errors_have_places(void **state)
{
    (void)state;
    CrosscoverError error;
    assert_null(crosscover_read("cake", "100\n x", 6, NULL, &error));
    assert_true(error.line == 2 && error.column == 2 && !error.out_of_memory);
    assert_null(crosscover_read("pie", "1", 1, NULL, &error));
    assert_null(crosscover_read("cake", NULL, 0, NULL, NULL));
}

static bool stop_at_the_third(void *context, const uint32_t *numbers, size_t length)
{
    assert_true(length == 16 && numbers[0] == 1);
    return ++*(int *)context < 3;
}

static void settings_take_effect(void **state)
{
    (void)state;
    CrosscoverInput *const input = read_text("sudoku", "1...............");
    CrosscoverSettings *const settings = crosscover_settings_new();
    int seen = 0;
    assert_answer(input, settings, "multiple");
    crosscover_set_goal(settings, CROSSCOVER_COUNT);
    crosscover_set_solver(settings, "book:no-box-single");
    assert_answer(input, settings, "72");
    crosscover_set_max_solutions(settings, 5);
    assert_answer(input, settings, "5+");
    crosscover_set_callback(settings, stop_at_the_third, &seen);
    assert_answer(input, settings, "3+");
    crosscover_set_max_nodes(settings, 1);
    CrosscoverResult *const stopped = crosscover_solve(input, 0, settings, NULL);
    assert_int_equal(crosscover_status(stopped), CROSSCOVER_LIMIT);
    assert_null(crosscover_answer(stopped));
    crosscover_set_solver(settings, "book:no-such-rule");
    assert_null(crosscover_solve(input, 0, settings, NULL));
    crosscover_result_free(stopped);
    crosscover_settings_free(settings);
    crosscover_input_free(input);
}

static void a_cover_is_built_from_numbers(void **state)
{
    (void)state;
    CrosscoverInput *const cover = crosscover_cover_new(2, 1, NULL);
    CrosscoverSettings *const settings = crosscover_settings_new();
    assert_true(crosscover_cover_add(cover, (uint32_t[]){2, 0}, 2, NULL));
    assert_true(crosscover_cover_add(cover, (uint32_t[]){1, 2}, 2, NULL));
    assert_answer(cover, NULL, "none");
    assert_false(crosscover_cover_add(cover, (uint32_t[]){2}, 1, NULL));
    assert_false(crosscover_cover_add(cover, (uint32_t[]){0, 3}, 2, NULL));
    assert_false(crosscover_cover_add(cover, (uint32_t[]){1, 1}, 2, NULL));
    assert_true(crosscover_cover_add(cover, (uint32_t[]){0}, 1, NULL));
    assert_true(crosscover_cover_add(cover, (uint32_t[]){1}, 1, NULL));
    crosscover_set_goal(settings, CROSSCOVER_COUNT);
    assert_answer(cover, settings, "3");
    assert_null(crosscover_cover_new(0, 1, NULL));
    crosscover_settings_free(settings);
    crosscover_input_free(cover);
}

static const char *const samples[][3] = {
    {"sticks", "9  15 11 8 8 8 4 3 2 1", "20"},
    {"cake", "100 2", "68"},
    {"kittens", "6 10  5 4 4 3 2 2", "2"},
    {"sudoku", "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....",
     "multiple"},
    {"exact-cover", "a b\na b |9\na |3\nb |4", "7"},
};

/* cmocka's assertions are for one thread only, so this returns NULL if anything was wrong. */
static void *solve_samples(void *inputs)
{
    static const char *const solvers[] = {"dfs", "dlx", "book"};
    CrosscoverSettings *const settings = crosscover_settings_new();
    bool right = true;
    for (size_t turn = 0; turn < 100; turn++) {
        const size_t i = turn % COUNT_OF(samples);
        CrosscoverInput *const own =
            crosscover_read(samples[i][0], samples[i][1], strlen(samples[i][1]), NULL, NULL);
        crosscover_set_solver(settings, solvers[turn % (i + 1 < COUNT_OF(samples) ? 3 : 2)]);
        CrosscoverResult *const result =
            crosscover_solve(turn % 4 ? ((CrosscoverInput **)inputs)[i] : own, 0, settings, NULL);
        right &= result && strcmp(crosscover_answer(result), samples[i][2]) == 0;
        crosscover_result_free(result);
        crosscover_input_free(own);
    }
    crosscover_settings_free(settings);
    return right ? inputs : NULL;
}

static void threads_share_inputs(void **state)
{
    (void)state;
    CrosscoverInput *inputs[COUNT_OF(samples)];
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        inputs[i] = read_text(samples[i][0], samples[i][1]);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, solve_samples, inputs), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *outcome;
        pthread_join(threads[i], &outcome);
        assert_non_null(outcome);
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        crosscover_input_free(inputs[i]);
}

static CrosscoverInput *build_copy(const Matrix *matrix)
{
    CrosscoverInput *const cover = crosscover_cover_new(
        matrix->primary_count, matrix->item_count - matrix->primary_count, NULL);
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        assert_true(crosscover_cover_set_multiplicity(cover, item, matrix->items[item].low,
                                                      matrix->items[item].high, NULL));
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        uint32_t items[64];
        uint32_t colours[64];
        const uint32_t length = matrix->options[option].length;
        assert_true(length <= COUNT_OF(items));
        for (uint32_t i = 0; i < length; i++) {
            items[i] = option_entries(matrix, option)[i].item;
            colours[i] = option_entries(matrix, option)[i].colour * 1000000007U;
        }
        assert_true(crosscover_cover_add_coloured(cover, items, colours, length, NULL));
        assert_true(crosscover_cover_set_cost(cover, option, matrix->options[option].cost, NULL));
    }
    return cover;
}

static void assert_number(const CrosscoverInput *cover, CrosscoverSettings *settings,
                          CrosscoverGoal goal, uint64_t number)
{
    crosscover_set_goal(settings, goal);
    CrosscoverResult *const result = crosscover_solve(cover, 0, settings, NULL);
    assert_int_equal(strtoull(crosscover_answer(result), NULL, 10), number);
    crosscover_result_free(result);
}

static void built_covers_agree_with_brute_force(void **state)
{
    (void)state;
    CrosscoverSettings *const settings = crosscover_settings_new();
    for (uint64_t seed = 0; seed < 400; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, ALL_FEATURES & ~FEATURE_WEIGHTS);
        const Truth truth = brute_force(&matrix);
        CrosscoverInput *const cover = build_copy(&matrix);
        crosscover_set_solver(settings, seed % 2 ? "dfs" : "dlx");
        assert_number(cover, settings, CROSSCOVER_COUNT, truth.count);
        assert_number(cover, settings, CROSSCOVER_SOLVE, truth.least_cost);
        crosscover_input_free(cover);
        memory_release(&memory);
    }
    crosscover_settings_free(settings);
}

static void a_refused_change_leaves_the_cover(void **state)
{
    (void)state;
    const uint32_t items[] = {0, 1};
    const uint64_t too_much = UINT64_C(1) << 62;
    CrosscoverError error;
    CrosscoverInput *const cover = read_text("exact-cover", "a | x\na x:red |5\na |7");
    assert_false(crosscover_cover_add_coloured(cover, items, (uint32_t[]){3, 3}, 2, &error));
    assert_non_null(strstr(error.message, "item 0 is primary"));
    assert_false(crosscover_cover_set_multiplicity(cover, 1, 1, 2, NULL));
    assert_false(crosscover_cover_set_multiplicity(cover, 0, 3, 2, NULL));
    assert_false(crosscover_cover_set_multiplicity(cover, 0, 0, 0, NULL));
    assert_false(crosscover_cover_set_multiplicity(cover, 0, 0, UINT64_MAX, NULL));
    assert_false(crosscover_cover_set_cost(cover, 2, 1, NULL));
    assert_false(crosscover_cover_set_cost(cover, 0, too_much - 7, NULL));
    assert_answer(cover, NULL, "5");
    assert_true(crosscover_cover_set_cost(cover, 0, too_much - 8, NULL));
    assert_answer(cover, NULL, "7");
    crosscover_input_free(cover);

    CrosscoverInput *const others[] = {read_text("exact-cover", "2|a | 3|x\n2|a 2|x"),
                                       read_text("cake", "100 2")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(crosscover_cover_add_coloured(others[i], items, items, 2, NULL));
        assert_false(crosscover_cover_set_multiplicity(others[i], 0, 1, 2, NULL));
        assert_false(crosscover_cover_set_cost(others[i], 0, 1, NULL));
        crosscover_input_free(others[i]);
    }
}

static void an_added_option_is_the_next_row(void **state)
{
    (void)state;
    CrosscoverInput *const cover = read_text("exact-cover", "3 3\n1 0 0\n0 0 0\n1 1 0\n");
    for (int i = 0; i < 100; i++)
        assert_true(crosscover_cover_add(cover, (uint32_t[]){0}, 1, NULL));
    assert_true(crosscover_cover_add(cover, (uint32_t[]){2}, 1, NULL));
    CrosscoverResult *const result = crosscover_solve(cover, 0, NULL, NULL);
    assert_non_null(strstr(crosscover_witness_text(result), "3 104"));
    crosscover_result_free(result);
    crosscover_input_free(cover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_and_checks),
        cmocka_unit_test(errors_have_places),
        cmocka_unit_test(settings_take_effect),
        cmocka_unit_test(a_cover_is_built_from_numbers),
        cmocka_unit_test(threads_share_inputs),
        cmocka_unit_test(built_covers_agree_with_brute_force),
        cmocka_unit_test(a_refused_change_leaves_the_cover),
        cmocka_unit_test(an_added_option_is_the_next_row),
        cmocka_unit_test(tilings_are_counted_and_checked),
    };
    return cmocka_run_group_tests_name("library", tests, NULL, NULL);
}
