/* What `reduce` writes, read back as an exact cover, has the answer of the puzzle. */
#include <stdio.h>
#include <string.h>

#include "dfs/solvers.h"
#include "problems/cover/format.h"
#include "reductions/reduction.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static const Matrix *through_text(Reduction *reduce, const void *instance, MatrixChoice choice,
                                  Memory *memory)
{
    Search search;
    Buffer remarks = {0}, text = {0};
    Error error;
    search_begin(&search, &(Request){0});
    Matrix written = matrix_new(&search.memory);
    assert_true(reduce(instance, choice, &search, &written, &remarks, &error));
    cover_write(&written, &text);

    Reader reader;
    void *instance_read;
    reader_open(&reader, &cover_problem, (Source){.bytes = span_of(buffer_text(&text))},
                (ReadOptions){0});
    if (reader_next(&reader, memory, &instance_read, &error) != NEXT_READY)
        fail_msg("%s, in:\n%s", error.message, buffer_text(&text));
    const Matrix *const read = instance_read;
    assert_int_equal(read->item_count, written.item_count);
    assert_int_equal(read->entry_count, written.entry_count);
    assert_int_equal(read->hints, written.hints);
    reader_close(&reader);
    buffer_free(&remarks);
    buffer_free(&text);
    search_release(&search);
    return read;
}

static Solved solved_as_text(Reduction *reduce, const void *instance, MatrixChoice choice,
                             Goal goal)
{
    Memory memory = {0};
    const Solved solved =
        solve_checked(&dlx_cover, cover_check, through_text(reduce, instance, choice, &memory),
                      (Request){.goal = goal});
    memory_release(&memory);
    return solved;
}

static void assert_packs(Reduction *reduce, const void *instance, uint64_t candidate, bool packs)
{
    static const char *const encodings[] = {NULL, "patterns", "assignment"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const MatrixChoice choice = {candidate, encodings[i], .plain = false};
        assert_int_equal(solved_as_text(reduce, instance, choice, GOAL_BEST).status,
                         packs ? STATUS_SOLVED : STATUS_NONE);
    }
}

static void for_each_instance(const Families *families, uint32_t size, uint32_t count,
                              void (*check)(const Generated *instance))
{
    for (size_t i = 0; i < families->count; i++) {
        const Family *const family = &families->list[i];
        for (uint32_t seed = 0; seed < count; seed++) {
            Memory memory = {0};
            const Generated instance =
                generated(family, size < family->most_size ? size : 0, seed, &memory);
            check(&instance);
            memory_release(&memory);
        }
    }
}

static void check_sticks(const Generated *instance)
{
    const Sticks *const sticks = &instance->sticks;
    const uint64_t answer = solve_checked(&book_sticks, sticks_check, sticks, (Request){0}).value;
    uint32_t total = 0, longest = 1;
    for (uint32_t i = 0; i < sticks->count; i++) {
        total += sticks->pieces[i];
        longest = sticks->pieces[i] > longest ? sticks->pieces[i] : longest;
    }
    for (uint32_t length = longest; length <= answer; length++)
        if (total % length == 0)
            assert_packs(reduce_sticks, sticks, length, length == answer);
    for (uint32_t modulus = 2; modulus <= 16; modulus++) {
        char name[16];
        snprintf(name, sizeof name, "residues-%u", modulus);
        assert_int_equal(solved_as_text(reduce_sticks, sticks,
                                        (MatrixChoice){answer, name, .plain = false}, GOAL_BEST)
                             .status,
                         STATUS_SOLVED);
    }
}

static void sticks_pack_first_at_the_answer(void **state)
{
    (void)state;
    for_each_instance(&sticks_families, 12, 10, check_sticks);
}

static void residues_refute_by_parity(void **state)
{
    (void)state;
    /* Each of four sticks of 9 needs an odd piece, and there are only two. */
    const Sticks sticks = {12, (uint32_t[]){5, 5, 4, 4, 4, 2, 2, 2, 2, 2, 2, 2}};
    assert_int_equal(solved_as_text(reduce_sticks, &sticks,
                                    (MatrixChoice){9, "residues-2", .plain = false}, GOAL_BEST)
                         .status,
                     STATUS_NONE);
}

static void check_kittens(const Generated *instance)
{
    const Kittens *const kittens = &instance->kittens;
    const Solved right = solve_checked(&book_kittens, kittens_check, kittens, (Request){0});
    for (uint32_t cars = 1; cars <= kittens->count; cars++)
        assert_packs(reduce_kittens, kittens, cars,
                     right.status == STATUS_SOLVED && cars >= right.value);
}

static void kittens_pack_from_the_answer_on(void **state)
{
    (void)state;
    for_each_instance(&kittens_families, 8, 10, check_kittens);
    check_kittens(&(Generated){.kittens = {2, 5, (uint32_t[]){6, 1}}});
    check_kittens(&(Generated){.kittens = {3, 2000000000, (uint32_t[]){2000000000, 1, 1}}});
}

static void check_cake(const Generated *instance)
{
    const Solved right = solve_checked(&book_cake, cake_check, &instance->cake, (Request){0});
    const Solved solved = solved_as_text(reduce_cake, instance, (MatrixChoice){0}, GOAL_BEST);
    assert_int_equal(solved.status, right.status);
    assert_int_equal(solved.value, right.value);
}

static void the_least_cost_is_the_least_area(void **state)
{
    (void)state;
    for_each_instance(&cake_families, 700, 6, check_cake);
    for (uint32_t volume = 1; volume <= 120; volume++)
        for (uint32_t layers = 1; layers <= 4; layers++)
            check_cake(&(Generated){.cake = {volume, layers}});
}

static void check_sudoku(const Generated *instance)
{
    const Request request = {.goal = GOAL_COUNT};
    assert_int_equal(
        solved_as_text(reduce_sudoku, instance, (MatrixChoice){0}, GOAL_COUNT).solutions,
        solve_checked(&book_sudoku, sudoku_check, instance, request).solutions);
}

static void covers_and_grids_are_as_many(void **state)
{
    (void)state;
    for_each_instance(&sudoku_families, 4, 10, check_sudoku);
    check_sudoku(&(Generated){.sudoku = {.box = 2, .side = 4, .cells = {1, 1}}});
}

/* Knuth's programs take names of up to eight bytes, and none of our extensions. */
static void a_sudoku_matrix_is_plain(void **state)
{
    (void)state;
    for (uint32_t box = 2; box <= 5; box++) {
        Memory memory = {0};
        const uint32_t side = box * box;
        const Matrix *const matrix = through_text(
            reduce_sudoku, &(Sudoku){.box = box, .side = side}, (MatrixChoice){0}, &memory);
        assert_int_equal(matrix->features, 0);
        assert_int_equal(matrix->primary_count, 4 * side * side);
        assert_int_equal(matrix->option_count, side * side * side);
        for (uint32_t item = 0; item < matrix->item_count; item++)
            assert_true(strlen(names_at(&matrix->item_names, item)) <= 8);
        memory_release(&memory);
    }
}

static void assert_refused(Reduction *reduce, const void *instance, MatrixChoice choice,
                           const char *phrase)
{
    Search search;
    Buffer remarks = {0};
    Error error;
    search_begin(&search, &(Request){0});
    Matrix matrix = matrix_new(&search.memory);
    assert_false(reduce(instance, choice, &search, &matrix, &remarks, &error));
    assert_true(search_running(&search));
    assert_non_null(strstr(error.message, phrase));
    buffer_free(&remarks);
    search_release(&search);
}

static void a_bad_choice_is_explained(void **state)
{
    (void)state;
    const Sticks sticks = {4, (uint32_t[]){1, 2, 3, 4}};
    const Kittens kittens = {3, 10, (uint32_t[]){7, 6, 3}, 0};
    assert_refused(reduce_sticks, &sticks, (MatrixChoice){6, NULL, .plain = false},
                   "divide the total, 10");
    assert_refused(reduce_sticks, &sticks, (MatrixChoice){2, NULL, .plain = false}, "at least 4");
    assert_refused(reduce_sticks, &sticks, (MatrixChoice){5, "residues-17", .plain = false},
                   "residues-16");
    assert_refused(reduce_kittens, &kittens, (MatrixChoice){4, NULL, .plain = false}, "1 to 3");
    assert_refused(reduce_kittens, &kittens, (MatrixChoice){2, "residues-2", .plain = false},
                   "or assignment");
    assert_refused(reduce_cake, &(Cake){100, 2}, (MatrixChoice){1, NULL, .plain = false},
                   "only one matrix");
    assert_refused(reduce_sudoku, &(Sudoku){.box = 2, .side = 4},
                   (MatrixChoice){0, "patterns", .plain = false}, "only one matrix");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sticks_pack_first_at_the_answer),
        cmocka_unit_test(residues_refute_by_parity),
        cmocka_unit_test(kittens_pack_from_the_answer_on),
        cmocka_unit_test(the_least_cost_is_the_least_area),
        cmocka_unit_test(covers_and_grids_are_as_many),
        cmocka_unit_test(a_sudoku_matrix_is_plain),
        cmocka_unit_test(a_bad_choice_is_explained),
    };
    return cmocka_run_group_tests_name("reductions as text", tests, NULL, NULL);
}
