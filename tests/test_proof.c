/* Refutations, each put to the checker in support/drat.c. */
#include <string.h>

#include "core/random.h"
#include "dfs/cover/learning/refute.h"
#include "problems/cover/format.h"
#include "tests/support/brute_force.h"
#include "tests/support/drat.h"
#include "tests/support/random_matrix.h"
#include "tests/support/testing.h"

static void append(void *proof, const char *line, size_t length)
{
    buffer_add(proof, line, length);
}

static Refutation refute(const Matrix *matrix, Limits limits, Buffer *proof)
{
    Search search;
    search_begin(&search, &(Request){.limits = limits});
    const Refutation outcome = cover_refute(matrix, &search, (ProofSink){proof, append});
    assert_int_equal(outcome == REFUTATION_STOPPED, search_status(&search) == STATUS_LIMIT);
    search_release(&search);
    return outcome;
}

static bool is_accepted(const Matrix *matrix, const char *proof)
{
    Buffer cnf = {0};
    Error error;
    Search search;
    search_begin(&search, &(Request){0});
    assert_true(cover_write_cnf(matrix, &search, &cnf, &error));
    search_release(&search);
    const bool accepted = drat_refutes(buffer_text(&cnf), proof);
    buffer_free(&cnf);
    return accepted;
}

static Refutation refute_and_check(const Matrix *matrix, Limits limits)
{
    Buffer proof = {0};
    const Refutation outcome = refute(matrix, limits, &proof);
    assert_int_equal(is_accepted(matrix, buffer_text(&proof)), outcome == REFUTED);
    buffer_free(&proof);
    return outcome;
}

/* Each pigeon is a primary item, and each hole a secondary one. */
static Matrix pigeonholes(Memory *memory, uint32_t pigeons, uint32_t holes)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < pigeons + holes; item++)
        assert_true(item < pigeons ? matrix_add_primary(&matrix, 1, 1)
                                   : matrix_add_secondary(&matrix, 1));
    for (uint32_t i = 0; i < pigeons * holes; i++) {
        const Entry entries[] = {{i / holes, NO_COLOUR, 1}, {pigeons + i % holes, NO_COLOUR, 1}};
        assert_true(matrix_add_option(&matrix, entries, 2, 0, false));
    }
    return matrix;
}

/* Each primary item allows some pairs of colours on two secondary ones. Those that allow half or
 * more are eliminated, and those that allow few leave colours that only one option has. */
static Matrix random_constraints(Memory *memory, uint64_t seed)
{
    Random random = {seed};
    const uint32_t colours = 2 + random_below(&random, 4);
    const uint32_t secondary = 2 + random_below(&random, 10);
    const uint32_t primary = secondary * (1 + random_below(&random, 4));
    const uint32_t tenths_allowed = 3 + random_below(&random, 5);
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < primary + secondary; item++)
        assert_true(item < primary ? matrix_add_primary(&matrix, 1, 1)
                                   : matrix_add_secondary(&matrix, 1));
    for (uint32_t item = 0; item < primary; item++) {
        const uint32_t one = 1 + random_below(&random, secondary - 1);
        const uint32_t other = random_below(&random, one);
        for (uint32_t pair = 0; pair < colours * colours; pair++) {
            const Entry entries[] = {{item, NO_COLOUR, 1},
                                     {primary + one, 1 + pair / colours, 1},
                                     {primary + other, 1 + pair % colours, 1}};
            if (random_below(&random, 10) < tenths_allowed)
                assert_true(matrix_add_option(&matrix, entries, 3, 0, false));
        }
    }
    return matrix;
}

/* Options of three items each, so many that the CNF has chains of helpers and the search branches
 * plainly. There is no solution unless three divides the number of items. */
static Matrix dense_triples(Memory *memory, uint64_t seed, uint32_t items)
{
    Random random = {seed};
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < items; item++)
        assert_true(matrix_add_primary(&matrix, 1, 1));
    while (matrix.entry_count < 34 * items) {
        const uint32_t high = 2 + random_below(&random, items - 2);
        const uint32_t middle = 1 + random_below(&random, high - 1);
        const Entry entries[] = {{random_below(&random, middle), NO_COLOUR, 1},
                                 {middle, NO_COLOUR, 1},
                                 {high, NO_COLOUR, 1}};
        assert_true(matrix_add_option(&matrix, entries, 3, 0, false));
    }
    return matrix;
}

static void dense_matrices_are_refuted(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 15; seed++) {
        Memory memory = {0};
        const uint32_t items = 7 + seed % 5;
        const Matrix matrix = dense_triples(&memory, seed, items);
        assert_int_equal(refute_and_check(&matrix, (Limits){0}),
                         items % 3 ? REFUTED : HAS_SOLUTION);
        memory_release(&memory);
    }
}

static void just_the_unsolvable_are_refuted(void **state)
{
    (void)state;
    uint32_t refuted = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_matrix(&memory, seed, seed % 2 ? FEATURE_COLOURS : 0);
        const bool unsolvable = brute_force(&matrix).count == 0;
        assert_int_equal(refute_and_check(&matrix, (Limits){0}),
                         unsolvable ? REFUTED : HAS_SOLUTION);
        refuted += unsolvable;
        memory_release(&memory);
    }
    assert_true(refuted > 200);
}

static void what_the_encoding_adds_for_colours_is_justified(void **state)
{
    (void)state;
    uint32_t refuted = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        Memory memory = {0};
        const Matrix matrix = random_constraints(&memory, seed);
        refuted += refute_and_check(&matrix, (Limits){0}) == REFUTED;
        memory_release(&memory);
    }
    assert_true(refuted > 200 && refuted < 600);
}

static void clauses_are_deleted_and_limits_prove_nothing(void **state)
{
    (void)state;
    Memory memory = {0};
    Buffer proof = {0};
    const Matrix matrix = pigeonholes(&memory, 8, 7);
    assert_int_equal(refute(&matrix, (Limits){0}, &proof), REFUTED);
    assert_non_null(strchr(buffer_text(&proof), 'd'));
    assert_true(is_accepted(&matrix, buffer_text(&proof)));
    assert_int_equal(refute_and_check(&matrix, (Limits){.nodes = 100}), REFUTATION_STOPPED);
    for (size_t bytes = 1000; bytes < 60000; bytes *= 2)
        assert_int_equal(refute_and_check(&matrix, (Limits){.bytes = bytes}), REFUTATION_STOPPED);
    buffer_free(&proof);
    memory_release(&memory);
}

static void a_damaged_proof_is_rejected(void **state)
{
    (void)state;
    Memory memory = {0};
    Buffer proof = {0};
    Matrix matrix = pigeonholes(&memory, 6, 5);
    assert_int_equal(refute(&matrix, (Limits){0}, &proof), REFUTED);
    assert_true(is_accepted(&matrix, buffer_text(&proof)));

    const char *const extra_lines[] = {"0", "-1 0", "d 1 2 0", "d -1 -2 0", "1 2 3 4 5 31 0"};
    for (size_t i = 0; i < COUNT_OF(extra_lines); i++) {
        Buffer damaged = {0};
        buffer_printf(&damaged, "%s\n%s\n%s", extra_lines[i], extra_lines[i], buffer_text(&proof));
        assert_false(is_accepted(&matrix, buffer_text(&damaged)));
        buffer_free(&damaged);
    }
    assert_false(is_accepted(&matrix, strchr(proof.bytes + proof.length / 2, '\n') + 1));

    Matrix solvable = pigeonholes(&memory, 6, 5);
    assert_true(matrix_add_option(&solvable, &(Entry){0, NO_COLOUR, 1}, 1, 0, false));
    assert_false(is_accepted(&solvable, buffer_text(&proof)));

    buffer_truncate(&proof, proof.length - strlen("0\n"));
    assert_false(is_accepted(&matrix, buffer_text(&proof)));
    buffer_free(&proof);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_matrices_are_refuted),
        cmocka_unit_test(just_the_unsolvable_are_refuted),
        cmocka_unit_test(what_the_encoding_adds_for_colours_is_justified),
        cmocka_unit_test(clauses_are_deleted_and_limits_prove_nothing),
        cmocka_unit_test(a_damaged_proof_is_rejected),
    };
    return cmocka_run_group_tests_name("proof", tests, NULL, NULL);
}
