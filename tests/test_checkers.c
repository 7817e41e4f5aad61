/* Each checker takes a right witness, and rejects it once it is corrupted in any one way. */
#include <string.h>

#include "tests/support/loaded.h"

typedef struct Sample {
    const char *problem, *text;
    Witness witness; /* no change to one of its numbers leaves a solution of this value */
} Sample;

#define WITNESS(value, ...)                                                                        \
    {                                                                                              \
        value, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))        \
    }

static bool passes(const Sample *sample, Witness witness)
{
    Memory memory = {0};
    Error error = {0};
    const Query query = case_query(group_of_text(&memory, sample->problem, sample->text)->cases.at);
    const bool passed = query.problem->answer.check(query.instance, &witness, &error);
    assert_true(passed || error.message[0]);
    memory_release(&memory);
    return passed;
}

static void any_one_change_is_rejected(void **state)
{
    (void)state;
    const Sample samples[] = {
        {"sticks", "4  1 2 3 4", WITNESS(5, 0, 1, 1, 0)},
        {"cake", "100 2", WITNESS(68, 4, 6, 2, 1)},
        {"kittens", "4 10  6 4 7 3", WITNESS(2, 0, 0, 1, 1)},
        {"sudoku", "1.3..4....4.4..1", WITNESS(0, 1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)},
        {"exact-cover", "a b | x\na x:1 |1\nb x:1 |2\nb x:2 |2\nb x |2\na b |9", WITNESS(3, 0, 1)},
    };
    static const uint32_t others[] = {0, 1, 2, 3, 4, 5, 6, 7, 65536, INT32_MAX, UINT32_MAX};
    for (const Sample *sample = samples; sample < samples + COUNT_OF(samples); sample++) {
        const Witness right = sample->witness;
        uint32_t numbers[20] = {0};
        memcpy(numbers, right.numbers, right.length * sizeof *numbers);
        assert_true(passes(sample, right));
        assert_false(passes(sample, (Witness){right.value + 1, numbers, right.length}));
        assert_false(passes(sample, (Witness){right.value - 1, numbers, right.length}));
        assert_false(passes(sample, (Witness){right.value, numbers, right.length + 1}));
        assert_false(passes(sample, (Witness){right.value, numbers, right.length - 1}));
        assert_false(passes(sample, (Witness){0, NULL, 0}));
        for (size_t i = 0; i < right.length; i++) {
            for (size_t k = 0; k < COUNT_OF(others); k++) {
                numbers[i] = others[k];
                assert_true(passes(sample, (Witness){right.value, numbers, right.length}) ==
                            (others[k] == right.numbers[i]));
            }
            numbers[i] = right.numbers[i];
        }
    }
}

static void near_misses_are_rejected(void **state)
{
    (void)state;
    const Sample wrong[] = {
        {"cake", "12 2", WITNESS(16, 2, 2, 2, 1)},  /* equal radii */
        {"cake", "5 2", WITNESS(10, 2, 1, 1, 1)},   /* equal heights */
        {"kittens", "2 10  6 6", WITNESS(3, 0, 2)}, /* an empty car */
        {"kittens", "3 2000000000  2000000000 2000000000 2000000000", WITNESS(1, 0, 0, 0)},
        {"sudoku", "................", /* a Latin square, with its boxes wrong */
         WITNESS(0, 1, 2, 3, 4, 2, 3, 4, 1, 3, 4, 1, 2, 4, 1, 2, 3)},
        {"sudoku", "................", /* only its columns are wrong */
         WITNESS(0, 1, 2, 3, 4, 3, 4, 1, 2, 1, 2, 3, 4, 3, 4, 1, 2)},
        {"sudoku", "................", /* only its rows are */
         WITNESS(0, 1, 3, 1, 3, 2, 4, 2, 4, 3, 1, 3, 1, 4, 2, 4, 2)},
        {"sudoku", "2...............", WITNESS(0, 1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)},
        {"exact-cover", "2|a\na\na", WITNESS(0, 0, 0)}, /* not repeatable */
        {"exact-cover", "1:2|a\na\na\na", WITNESS(0, 0, 1, 2)},
        {"exact-cover", "2|a | 3|x\na 2|x |*", WITNESS(0, 0, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(passes(&wrong[i], wrong[i].witness));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_change_is_rejected),
        cmocka_unit_test(near_misses_are_rejected),
    };
    return cmocka_run_group_tests_name("checkers", tests, NULL, NULL);
}
