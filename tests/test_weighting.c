/* The checkers of weightings take true ones, and reject every forged one. */
#include <string.h>

#include "core/random.h"
#include "problems/cover/format.h"
#include "tests/support/brute_force.h"
#include "tests/support/loaded.h"
#include "tests/support/random_matrix.h"
#include "tests/support/tiling.h"

#define COVER "exact-cover"
#define TRIANGLE "a b c\na b\nb c\na c\n"
#define MUTILATED "board:\n .###\n ####\n ####\n ###.\npiece: D\nshape: ##\n"
#define CHEQUERED -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, -1, -1, 1, -1
#define HALF (INT64_C(1) << 62)

enum { MOST_WEIGHTS = 64 };

typedef struct Sample {
    const char *problem, *text;
    uint32_t modulus;
    int64_t weights[MOST_WEIGHTS];
    const char *words; /* in the argument, or in the checker's objection */
} Sample;

static bool holds(const void *instance, bool is_tiling, Weighting weighting, Buffer *words)
{
    Memory memory = {0};
    Error error;
    uint32_t count;
    const bool passed =
        is_tiling ? tiling_write_weighting(instance, &weighting, &count, &memory, words, &error)
                  : cover_write_weighting(instance, &weighting, words, &error);
    assert_int_equal(passed, words->length > 0);
    buffer_add_text(words, passed ? "" : error.message);
    memory_release(&memory);
    return passed;
}

static const void *instance_of(Memory *memory, const char *problem, const char *text)
{
    return case_query(group_of_text(memory, problem, text)->cases.at).instance;
}

static void expect(Sample sample, bool is_true)
{
    Memory memory = {0};
    Buffer words = {0};
    /* Without numbers, a tiling tries its usual ones. */
    static const int64_t none[sizeof sample.weights / sizeof *sample.weights];
    const bool is_usual =
        strcmp(sample.problem, COVER) != 0 && memcmp(sample.weights, none, sizeof none) == 0;
    const bool passed =
        holds(instance_of(&memory, sample.problem, sample.text), strcmp(sample.problem, COVER) != 0,
              (Weighting){sample.modulus, is_usual ? NULL : sample.weights}, &words);
    if (passed != is_true || !strstr(buffer_text(&words), sample.words))
        fail_msg("%s gives %s", sample.text, buffer_text(&words));
    buffer_free(&words);
    memory_release(&memory);
}

static void true_ones_are_put_into_words(void **state)
{
    (void)state;
    static const Sample samples[] = {
        {COVER, TRIANGLE, 2, {1, 1, -1}, "add up to 1 modulo 2"},
        {COVER, "5|a\n2|a |*\n4|a\n", 2, {1}, "count its number"},
        {COVER, "a b | x y\na x y:p\nb x y:p\n", 0, {1, 1, -1}, "  1 for a b\n  -1 for x\n"},
        {COVER, "3:4|a\na\na\n", 0, {1}, "sums come to 2"},
        {"tiling", MUTILATED "copies: 7", 0, {CHEQUERED}, "cover 7. But the board adds up to 6"},
        {"tiling", MUTILATED "copies: any", 3, {CHEQUERED}, "board adds up to 1 modulo 3"},
        {"tiling",
         "board:\n ###\n .#.\nshape: ##\ncopies: any",
         0,
         {1, -1, 1, 1},
         "at most 2 copies"},
        {"tiling", "board: 3x3\npieces: tetrominoes\ncopies: any", 0, {0}, "1 modulo 4"},
        {"tiling", "board: 2x2\nshape: ##\ncopies: 3", 0, {0}, "cover 6. But"},
        {"tiling", "board: 2x2\npiece: I\nshape: ####", 0, {0}, "I fits nowhere"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect(samples[i], true);
}

static void forged_ones_are_rejected(void **state)
{
    (void)state;
    static const Sample samples[] = {
        {COVER, TRIANGLE, 2, {0}, "no more than"},
        {COVER, TRIANGLE, 1, {1, 1, 1}, "no more than"},
        {COVER, TRIANGLE, 0, {1, 1, 1}, "no more than"},
        {COVER, TRIANGLE "c\n", 2, {1, 1, 1}, "option 4 weighs 1"},
        {COVER, "a b | c\na b\nb c\na c\n", 2, {1, 1, 1}, "no exact need"},
        {COVER, "3|a\na |*\n", 0, {1}, "option 1 weighs 1"},
        {COVER, "a b | x\na x:p\nb x:p\n", 0, {1, 1, -1}, "no more than"},
        {COVER, "a b\na b\n", 0, {HALF, HALF}, "64 bits"},
        {COVER, "a b | x\na\nb\na x\n", 0, {HALF, HALF - 1}, "64 bits"},
        {COVER, "4|a\n4|a\n", 0, {HALF}, "64 bits"},
        {"tiling", MUTILATED "copies: 7", 0, {1}, "and so may the pieces"},
        {"tiling", MUTILATED "copies: 7", 2, {CHEQUERED}, "and so may the pieces"},
        {"tiling", MUTILATED "copies: 7", 3, {1}, "remainder 0 or 1"},
        {"tiling", MUTILATED "copies: 7", 0, {HALF}, "too large"},
        {"tiling", "board: 1x3\nshape: #\ncopies: any", 2, {1, 1, 1}, "remainder 0 or 1"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect(samples[i], false);
}

/* Whether any of many random weightings passes. */
static bool can_be_refuted(const void *instance, bool is_tiling, Random *random)
{
    enum { TRIES = 200 };
    bool passed = false;
    for (uint32_t i = 0; i < TRIES && !passed; i++) {
        int64_t weights[MOST_WEIGHTS];
        Buffer words = {0};
        for (uint32_t k = 0; k < MOST_WEIGHTS; k++)
            weights[k] = (int64_t)random_below(random, 3) - 1;
        passed = holds(instance, is_tiling, (Weighting){i % 5, weights}, &words);
        buffer_free(&words);
    }
    return passed;
}

static void no_solvable_matrix_is_refuted(void **state)
{
    (void)state;
    uint32_t refuted = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Memory memory = {0};
        Matrix matrix = random_matrix(&memory, seed, seed % (ALL_FEATURES + 1));
        assert_true(matrix.item_count <= MOST_WEIGHTS);
        for (uint32_t item = 0; item < matrix.item_count; item++)
            assert_true(matrix_name_item(&matrix, "i%u", item));
        if (can_be_refuted(&matrix, false, &(Random){seed})) {
            assert_int_equal(brute_force(&matrix).count, 0);
            refuted++;
        }
        memory_release(&memory);
    }
    assert_true(refuted > 10);
}

static void no_solvable_tiling_is_refuted(void **state)
{
    (void)state;
    static const char *const shapes[] = {"##", "###", "#.#", "##\n #.", "##\n\n #."};
    static const char *const moves[] = {"flip", "rotate", "fixed"};
    static const char *const copies[] = {"1", "2", "any"};
    uint32_t solvable = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        Random random = {seed};
        Memory memory = {0};
        Buffer text = {0};
        buffer_printf(&text, "board: 2x%s\nmoves: %s\n", seed % 2 ? "3" : "2x2", moves[seed % 3]);
        for (uint32_t i = 0; i < 2; i++) {
            buffer_printf(&text, "piece: p%u\nshape:\n %s\n", i, shapes[random_below(&random, 5)]);
            buffer_printf(&text, "copies: %s\n", copies[random_below(&random, 3)]);
        }
        const Tiling *const tiling = instance_of(&memory, "tiling", buffer_text(&text));
        if (counted(&dlx_tiling, tiling, 0).solutions > 0) {
            assert_false(can_be_refuted(tiling, true, &random));
            solvable++;
        }
        buffer_free(&text);
        memory_release(&memory);
    }
    assert_true(solvable > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(true_ones_are_put_into_words),
        cmocka_unit_test(forged_ones_are_rejected),
        cmocka_unit_test(no_solvable_matrix_is_refuted),
        cmocka_unit_test(no_solvable_tiling_is_refuted),
    };
    return cmocka_run_group_tests_name("weighting", tests, NULL, NULL);
}
