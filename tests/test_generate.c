/* Every family makes valid instances, and a seed always makes the same one. */
#include <inttypes.h>
#include <string.h>

#include "catalog/generate.h"
#include "dfs/solvers.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static Memory memory;

static int release(void **state)
{
    (void)state;
    memory_release(&memory);
    return 0;
}

/* ---- Each of these checks what every instance of its problem must satisfy, and hashes it ---- */

typedef uint64_t Inspect(const Generated *instance, uint32_t size, bool legal);

static uint64_t hash_sizes(const uint32_t *sizes, uint32_t count, uint32_t most)
{
    uint64_t hash = count;
    assert_true(count >= 1);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(sizes[i] >= 1 && sizes[i] <= most);
        hash = hash_number(hash, sizes[i]);
    }
    return hash;
}

static uint64_t inspect_sticks(const Generated *instance, uint32_t size, bool legal)
{
    const Sticks sticks = instance->sticks;
    assert_true(size ? sticks.count == size : !legal || sticks.count <= STICKS_LEGAL_PIECES);
    return hash_sizes(sticks.pieces, sticks.count, legal ? STICKS_LEGAL_LENGTH : STICKS_MAX_LENGTH);
}

static uint64_t inspect_cake(const Generated *instance, uint32_t size, bool legal)
{
    const Cake cake = instance->cake;
    assert_true(cake.volume >= 1 && cake.layers >= 1 && cake.layers <= CAKE_MAX_LAYERS);
    assert_true(size ? cake.volume == size : !legal || cake.volume <= CAKE_LEGAL_VOLUME);
    assert_true(cake.volume > CAKE_LEGAL_VOLUME || cake.layers <= CAKE_LEGAL_LAYERS);
    return hash_number(cake.volume, cake.layers);
}

static uint64_t inspect_kittens(const Generated *instance, uint32_t size, bool legal)
{
    const Kittens kittens = instance->kittens;
    assert_true(size ? kittens.count == size : !legal || kittens.count <= KITTENS_LEGAL_COUNT);
    assert_true(kittens.capacity <= (legal ? KITTENS_LEGAL_WEIGHT : KITTENS_MAX_WEIGHT));
    const uint64_t hash = hash_sizes(kittens.weights, kittens.count, kittens.capacity);
    return hash_number(hash, kittens.capacity);
}

static uint64_t count_grids(const Sudoku *sudoku)
{
    const Request request = {.goal = GOAL_COUNT, .max_solutions = 2};
    return solve_checked(&dfs_sudoku, sudoku_check, sudoku, request).solutions;
}

static uint64_t inspect_sudoku(const Generated *instance, uint32_t size, bool legal)
{
    const Sudoku *const sudoku = &instance->sudoku;
    const uint32_t box = sudoku->box;
    const uint32_t side = sudoku->side;
    assert_true(size ? side <= size && size < (box + 1) * (box + 1) : side == 16);
    assert_int_equal(strlen(sudoku->alphabet), box * box);
    assert_int_equal(sudoku->alphabet[side - 1], "49PY"[box - 2]);
    assert_false(sudoku->one_line);
    uint32_t seen[3][SUDOKU_MAX_SIDE] = {0};
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t symbol = sudoku->cells[row * side + column];
            const uint32_t units[] = {row, column, row / box * box + column / box};
            assert_true(symbol <= side);
            for (uint32_t i = 0; symbol != BLANK && i < COUNT_OF(units); i++) {
                assert_false(seen[i][units[i]] >> symbol & 1);
                seen[i][units[i]] |= 1U << symbol;
            }
        }
    assert_true(!legal || count_grids(sudoku) == 1);
    return hash_bytes(sudoku->cells, side * side);
}

static uint64_t inspect_option(const Matrix *matrix, uint32_t number)
{
    const Option option = matrix->options[number];
    const Entry *const entries = option_entries(matrix, number);
    uint64_t hash = hash_number(option.cost, option.repeatable);
    assert_true(option.length > 0 && entries[0].item < matrix->primary_count);
    for (uint32_t i = 0; i < option.length; i++) {
        const Entry entry = entries[i];
        assert_true(entry.item < matrix->item_count && entry.weight >= 1);
        const Item item = matrix->items[entry.item];
        const bool primary = entry.item < matrix->primary_count;
        assert_true(entry.weight == 1 || !primary || item.low == item.high);
        assert_true(entry.colour == NO_COLOUR || (!primary && item.high == 1));
        assert_true(entry.colour <= matrix->colour_names.count);
        for (uint32_t j = i > 8 ? i - 8 : 0; j < i; j++)
            assert_true(entries[j].item != entry.item);
        hash = hash_number(hash_number(hash_number(hash, entry.item), entry.colour), entry.weight);
    }
    return hash;
}

static uint64_t inspect_matrix(const Generated *instance, uint32_t size, bool legal)
{
    (void)size;
    const Matrix *const matrix = &instance->matrix;
    uint64_t hash = matrix->primary_count;
    assert_true(!legal || !(matrix->features & FEATURE_WEIGHTS));
    assert_int_equal(matrix->item_names.count, matrix->item_count);
    for (uint32_t i = 0; i < matrix->item_count; i++) {
        const char *const name = names_at(&matrix->item_names, i);
        const Item item = matrix->items[i];
        assert_true(strlen(name) <= 8 && item.high >= 1 && item.low <= item.high);
        hash = hash_number(hash_number(hash, item.low), item.high) ^ hash_bytes(name, strlen(name));
    }
    for (uint32_t option = 0; option < matrix->option_count; option++)
        hash = hash_number(hash, inspect_option(matrix, option));
    return hash;
}

typedef struct Pinned {
    const Families *families;
    Inspect *inspect;
    uint32_t seeds, largest_tested;
    const char *pins; /* users' files hold seeds, so these hashes must never change */
} Pinned;

static const Pinned pinned[] = {
    {&sticks_families, inspect_sticks, 20, STICKS_MAX_PIECES,
     "uniform=c45783cd small=18ba89ef edge=5b1ca0d9 cut=3aecf0d4 triples=7ee8f66e "
     "triples-bent=4306ea43 narrow=da14b0fe mid=357e01c7 outliers=de04b0ff few=eb417a15 "
     "parity=710bd18a modular=65b7f368 affine=7a64bfea heavy=3f3908b7 bimodal=16e378d9 "
     "extreme=bc2b61b2 large=27a74cb3"},
    {&cake_families, inspect_cake, 40, CAKE_MAX_VOLUME,
     "uniform=727f9a93 small=f23d6e4d edge=a53a1ef6 solvable=f96a8900 unsolvable=3ce57819 "
     "tall=e749930d extreme=3b457a6f large=44d5b29b"},
    {&kittens_families, inspect_kittens, 40, KITTENS_MAX_COUNT,
     "uniform=ebccb378 small=0fc1ea71 edge=edad0eef tight=0ea3b06c anti-greedy=f740a687 "
     "thirds=02d41e8b near-miss=c0e6e9f6 extreme=50ebc35c large=0c63a836"},
    {&sudoku_families, inspect_sudoku, 1, 9,
     "medium=a8ae2b53 small=60bc8967 edge=78b10fe3 easy=bd144928 uniform=a1c719e1 "
     "minimal=4fac3a04 unsolvable=43cbb973 multiple=6169a94e sparse=5c2d75f2"},
    {&cover_families, inspect_matrix, 6, 100,
     "plain=1ce00ec5 small=bff27bbe edge=778618ca uniform=47565720 colours=2fd815b7 "
     "multiplicities=c12aa69b costs=7bc9320a weights=c5f7f333 queens=da501246 "
     "langford=e150bb4c pentominoes=13587667"},
};

/* Size 0, the first dozen sizes, and the largest. Sudokus that are not plain have their pins in
 * test_sudoku_shapes.c. */
static uint64_t hash_across_sizes(const Pinned *problem, const Family *family)
{
    const uint32_t largest =
        family->most_size < problem->largest_tested ? family->most_size : problem->largest_tested;
    uint64_t hash = 0;
    for (uint32_t step = 0; step <= 13; step++) {
        const uint32_t size = step == 0 ? 0 : step == 13 ? largest : family->least_size + step - 1;
        const uint32_t seeds = step == 13 ? 1 : problem->seeds;
        const uint32_t asked =
            problem->families == &sudoku_families && size > 4 && size < 9 ? 4 : size;
        for (uint32_t seed = 0; size <= largest && seed < seeds; seed++) {
            const Generated instance = generated(family, asked, 1000 * step + seed, &memory);
            hash = hash_number(hash, problem->inspect(&instance, size, family->legal));
            memory_release(&memory);
        }
    }
    return hash;
}

static void test_every_family_is_valid_and_never_changes(void **state)
{
    (void)state;
    for (const Pinned *problem = pinned; problem < pinned + COUNT_OF(pinned); problem++) {
        Buffer hashes = {0};
        for (size_t i = 0; i < problem->families->count; i++) {
            const Family *const family = &problem->families->list[i];
            if (problem->families == &sudoku_families && family->most_size < SUDOKU_MAX_SIDE)
                continue;
            const uint32_t hash = (uint32_t)hash_across_sizes(problem, family);
            buffer_printf(&hashes, "%s%s=%08" PRIx32, i ? " " : "", family->name, hash);
        }
        assert_string_equal(buffer_text(&hashes), problem->pins);
        buffer_free(&hashes);
    }
}

static void test_running_out_of_memory_is_reported(void **state)
{
    (void)state;
    const Families *const allocating[] = {&sticks_families, &kittens_families, &cover_families};
    for (size_t i = 0; i < COUNT_OF(allocating); i++)
        for (size_t j = 0; j < allocating[i]->count; j++) {
            bool made = false;
            for (size_t limit = 1; !made; limit += 16 + limit / 8) {
                Memory scarce = {.limit = limit};
                Generated instance = {.sudoku = {0}};
                made = family_make(&allocating[i]->list[j], (Recipe){.random = {7}}, &scarce,
                                   &instance);
                assert_int_equal(made, !scarce.exhausted);
                memory_release(&scarce);
            }
        }
}

static void test_the_largest_sudoku_is_valid_and_never_changes(void **state)
{
    (void)state;
    const Generated large = generated(family_named(&sudoku_families, "easy"), 25, 1, &memory);
    assert_int_equal((uint32_t)inspect_sudoku(&large, 25, true), 0x6f185318);
}

/* The pins above start from a state. This one is for the way there, from a seed and an index. */
static void test_a_seed_always_leads_to_the_same_instances(void **state)
{
    (void)state;
    Error error;
    Generator generator;
    Buffer text = {0};
    const ProblemEntry *const sticks = catalog_find("sticks", &error);
    generator = (Generator){.entry = sticks, .seed = DEFAULT_SEED};
    assert_true(generator_choose(&generator, "small", 0, &error));
    for (uint64_t index = 0; index < 2; index++)
        sticks->problem->input.write(generator_make(&generator, index, &memory), &text);
    assert_string_equal(buffer_text(&text), "6\n13 2 7 7 7 8\n3\n10 2 4\n");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_family_is_valid_and_never_changes),
        cmocka_unit_test(test_a_seed_always_leads_to_the_same_instances),
        cmocka_unit_test(test_running_out_of_memory_is_reported),
        cmocka_unit_test(test_the_largest_sudoku_is_valid_and_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
