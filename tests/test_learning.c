/* Clause learning, on searches that are long enough to restart, forget and dive. The tests of every
 * strategy, on small matrices, are in test_cover_dfs*.c. */
#include "dfs/cover/learning/encode.h"
#include "dfs/learning/cdcl.h"
#include "dfs/learning/clauses.h"
#include "dfs/solvers.h"
#include "dfs/sudoku/rules.h"
#include "tests/support/cover_dfs.h"

static const Request by_learning = {.goal = GOAL_COUNT,
                                    .limits.nodes = 2000000,
                                    .rules_off =
                                        (RULE_BIT(PORTFOLIO) - 1) & ~RULE_BIT(COVER_LEARNING)};

static Matrix with_items(Memory *memory, uint32_t primary, uint32_t secondary)
{
    Matrix matrix = matrix_new(memory);
    for (uint32_t item = 0; item < primary + secondary; item++)
        assert_true(item < primary ? matrix_add_primary(&matrix, 1, 1)
                                   : matrix_add_secondary(&matrix, 1));
    return matrix;
}

static void add_option(Matrix *matrix, const Entry *entries, uint32_t length)
{
    assert_true(matrix_add_option(matrix, entries, length, 0, false));
}

/* Each primary item allows some pairs of colours of two secondary ones. A few have an option twice,
 * or one that uses an item without a colour, or one that leaves an item out. */
static Matrix colour_pairs(Memory *memory, uint64_t seed)
{
    enum { VERTICES = 7, EDGES = 11, COLOURS = 3 };
    Random random = {seed};
    Matrix matrix = with_items(memory, EDGES, VERTICES);
    for (uint32_t edge = 0; edge < EDGES; edge++) {
        const uint32_t one = random_below(&random, VERTICES);
        const uint32_t other = (one + random_between(&random, 1, VERTICES - 1)) % VERTICES;
        for (uint32_t pair = 0; pair < COLOURS * COLOURS; pair++) {
            const uint32_t kind = random_below(&random, 100);
            const Entry entries[] = {{EDGES + one, kind == 0 ? NO_COLOUR : 1 + pair / COLOURS, 1},
                                     {edge, NO_COLOUR, 1},
                                     {EDGES + other, 1 + pair % COLOURS, 1}};
            for (uint32_t copies = kind == 1 ? 2 : kind<75; copies> 0; copies--)
                add_option(&matrix, entries, kind == 2 ? 2 : 3);
        }
    }
    return matrix;
}

static void colours_in_pairs_are_counted_whole_and_in_shards(void **state)
{
    (void)state;
    uint64_t total = 0;
    for (uint32_t seed = 0; seed < 150; seed++) {
        Memory memory = {0};
        const Matrix matrix = colour_pairs(&memory, seed);
        const Request plain = {.goal = GOAL_COUNT, .rules_off = only(COVER_ARRAYS)};
        const uint64_t count = solve_cover(&matrix, plain).solutions;
        Request list = by_learning;
        list.goal = GOAL_LIST;
        assert_int_equal(solve_cover(&matrix, list).solutions, count);
        assert_trace_agrees(&dfs_cover, &matrix, list);
        const Solved first = count_shard(&dfs_cover, &matrix, (Division){1, 2, 1}, by_learning);
        const Solved second = count_shard(&dfs_cover, &matrix, (Division){2, 2, 2}, plain);
        assert_int_equal(first.solutions + second.solutions, count);
        total += count;
        memory_release(&memory);
    }
    assert_true(total > 1000);
}

/* A formula of 3-SAT: an item for each clause, with an option for each way to satisfy it. */
static void colours_in_triples_are_counted(void **state)
{
    (void)state;
    enum { VARIABLES = 14, CLAUSES = 45 };
    uint64_t total = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Memory memory = {0};
        Random random = {seed};
        Matrix matrix = with_items(&memory, CLAUSES, VARIABLES);
        for (uint32_t clause = 0; clause < CLAUSES; clause++) {
            const uint32_t first = random_below(&random, VARIABLES);
            const uint32_t step = random_between(&random, 1, VARIABLES / 2 - 1);
            const uint32_t falsifying = random_below(&random, 8);
            for (uint32_t way = 0; way < 8; way++) {
                Entry entries[4] = {{clause, NO_COLOUR, 1}};
                for (uint32_t i = 0; i < 3; i++)
                    entries[i + 1] =
                        (Entry){CLAUSES + (first + i * step) % VARIABLES, 1 + (way >> i & 1), 1};
                if (way != falsifying)
                    add_option(&matrix, entries, 4);
            }
        }
        const Request plain = {.goal = GOAL_COUNT, .rules_off = only(COVER_BITSETS)};
        const uint64_t count = solve_cover(&matrix, plain).solutions;
        assert_int_equal(solve_cover(&matrix, by_learning).solutions, count);
        assert_int_equal(
            count_shard(&dfs_cover, &matrix, (Division){1, 1, 2}, by_learning).solutions, count);
        total += count;
        memory_release(&memory);
    }
    assert_true(total > 100);
}

/* The colourings of a random graph that is too wide for a frontier, so that its cubes exclude
 * options. Each vertex is joined to `degree` of the earlier ones. */
static Matrix colourings(Memory *memory, uint32_t vertices, uint32_t colours, uint32_t degree)
{
    Random random = {vertices};
    const uint32_t edges = (vertices - 1) * degree;
    Matrix matrix = with_items(memory, edges, vertices);
    for (uint32_t edge = 0; edge < edges; edge++) {
        const uint32_t one = 1 + edge / degree;
        const uint32_t other = random_below(&random, one);
        for (uint32_t pair = 0; pair < colours * colours; pair++) {
            const Entry entries[] = {{edge, NO_COLOUR, 1},
                                     {edges + one, 1 + pair / colours, 1},
                                     {edges + other, 1 + pair % colours, 1}};
            /* The colours may be the vertices' numbers, or those shifted. */
            if ((pair / colours + other) % colours == (pair + one) % colours ||
                random_below(&random, 100) < 35)
                add_option(&matrix, entries, 3);
        }
    }
    return matrix;
}

static void cubes_that_exclude_a_pair_add_up(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix matrix = colourings(&memory, 90, 3, 6);
    const uint64_t count = solve_cover(&matrix, (Request){.goal = GOAL_COUNT}).solutions;
    assert_true(count > 1);
    assert_int_equal(count_shard(&dfs_cover, &matrix, (Division){1, 1, 2}, by_learning).solutions,
                     count);
    memory_release(&memory);
}

/* The ways to put pigeons in holes, one at most in each. */
static Matrix pigeons(Memory *memory, uint32_t count, uint32_t holes)
{
    Matrix matrix = with_items(memory, count, holes);
    for (uint32_t i = 0; i < count * holes; i++)
        add_option(&matrix, (Entry[]){{i / holes, NO_COLOUR, 1}, {count + i % holes, NO_COLOUR, 1}},
                   2);
    return matrix;
}

/* Learns clauses of a glue that no tidying would delete, until there is no room for another. */
static void fill_store(Clauses *clauses, Trail *trail)
{
    for (uint32_t i = 0; !clauses->full; i++) {
        const Literal literals[] = {positive(i % 7), positive(7 + i % 11), positive(18 + i % 13)};
        clauses_learn(clauses, trail, literals, 3, KEPT_GLUE);
        trail->values[literals[0]] = trail->values[negated(literals[0])] = IS_OPEN;
        trail->length = 0;
    }
}

static void a_full_store_doubles_if_it_may_and_else_forgets_half(void **state)
{
    (void)state;
    enum { VARIABLES = 31 };
    Memory memory = {0};
    Clauses clauses;
    Trail trail = {0};
    assert_true(trail_init(&trail, &memory, VARIABLES));
    assert_true(clauses_init(&clauses, &memory, VARIABLES, SIZE_MAX));
    clauses_tidy(&clauses, &trail);
    fill_store(&clauses, &trail);
    const Clauses first = clauses;
    clauses_tidy(&clauses, &trail);
    assert_int_equal(clauses.capacity, 2 * first.capacity);
    assert_int_equal(clauses.used, first.used);

    clauses.most_bytes = 0;
    while (clauses.used <= first.capacity) { /* its watches may run out of room first */
        clauses_tidy(&clauses, &trail);
        fill_store(&clauses, &trail);
    }
    clauses_tidy(&clauses, &trail);
    assert_int_equal(clauses.capacity, 2 * first.capacity);
    assert_true(!clauses.full && clauses.used > 0 && clauses.used <= first.capacity);
    memory_release(&memory);
}

static bool count_solution(void *count)
{
    ++*(uint64_t *)count;
    return true;
}

static uint64_t count_in_the_smallest_store(const Matrix *matrix)
{
    enum { LEAST_CLAUSE_BYTES = sizeof(Clause) + 2 * (sizeof(Literal) + sizeof(Watch)) };
    Search search;
    Job job;
    CoverFormula encoding;
    search_begin(&search, &(Request){.goal = GOAL_COUNT});
    const CoverTask task = {.matrix = matrix, .goal = search.request.goal};
    assert_true(job_prepare(&job, &task, &search));
    assert_true(encode_cover(&encoding, &job));
    uint64_t count = 0, work = 0;
    const CdclClient client = {&count, NO_RULE, NO_RULE, count_solution, NULL};
    size_t bytes = 1024;
    Cdcl *cdcl;
    while (!(cdcl = cdcl_new(&search, &encoding.formula, client, bytes)))
        bytes += bytes / 8;
    assert_true(cdcl_search(cdcl, &work, UINT64_MAX));
    assert_true(cdcl_conflicts(cdcl) * LEAST_CLAUSE_BYTES > bytes); /* so not all were kept */
    search_release(&search);
    return count;
}

static void forgetting_changes_no_count(void **state)
{
    (void)state;
    Memory memory = {0};
    const Matrix crowded = pigeons(&memory, 8, 7);
    const Matrix queens = cover_of_family("queens", 10, 0, &memory);
    assert_int_equal(count_in_the_smallest_store(&crowded), 0);
    assert_int_equal(count_in_the_smallest_store(&queens), 724);
    memory_release(&memory);
}

/* The completions of a Latin square in which about so many cells in a hundred are empty. */
static Matrix holes(Memory *memory, uint32_t side, uint32_t percent, uint64_t seed)
{
    enum { MOST_CELLS = 32 * 32 };
    const uint32_t cells = side * side;
    uint32_t item_of[3][MOST_CELLS] = {
        0}; /* from 1: of a cell, and of a symbol in a row or column */
    uint32_t items = 0;
    Random random = {seed};
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t row = cell / side, column = cell % side, symbol = (row + column) % side;
        if (random_below(&random, 100) < percent) {
            item_of[0][cell] = ++items;
            item_of[1][row * side + symbol] = ++items;
            item_of[2][column * side + symbol] = ++items;
        }
    }
    Matrix matrix = with_items(memory, items, 0);
    for (uint32_t i = 0; i < cells * side; i++) {
        const uint32_t cell = i / side, symbol = i % side;
        const uint32_t used[] = {item_of[0][cell], item_of[1][cell / side * side + symbol],
                                 item_of[2][cell % side * side + symbol]};
        if (used[0] && used[1] && used[2])
            add_option(&matrix,
                       (Entry[]){{used[0] - 1, NO_COLOUR, 1},
                                 {used[1] - 1, NO_COLOUR, 1},
                                 {used[2] - 1, NO_COLOUR, 1}},
                       3);
    }
    return matrix;
}

/* A heuristic may lose on any one matrix, so it is judged by its total over several. */
static void beliefs_save_conflicts_on_latin_squares(void **state)
{
    (void)state;
    Counters totals[2] = {0};
    for (uint32_t trial = 0; trial < 12; trial++) {
        Memory memory = {0};
        const Matrix matrix = holes(&memory, 32, 43, trial / 2);
        const Request request = {.rules_off = only(COVER_LEARNING) | trial % 2 << COVER_BELIEFS};
        const Solved solved = solve_cover(&matrix, request);
        assert_int_equal(solved.status, STATUS_SOLVED);
        totals[trial % 2].fired[COVER_LEARNING] += solved.counters.fired[COVER_LEARNING];
        totals[trial % 2].fired[COVER_BELIEFS] += solved.counters.fired[COVER_BELIEFS];
        if (trial == 0)
            assert_trace_agrees(&dfs_cover, &matrix, request);
        memory_release(&memory);
    }
    assert_true(totals[0].fired[COVER_BELIEFS] > 0 && totals[1].fired[COVER_BELIEFS] == 0);
    assert_true(totals[0].fired[COVER_LEARNING] < totals[1].fired[COVER_LEARNING]);
}

/* Weak rules make a 16x16 grid stubborn. Some of these have one solution, some several, some none.
 */
static void sudoku_counts_the_same_with_learning(void **state)
{
    (void)state;
    const RuleSet weak = RULE_BIT(TIGHT_SEGMENT) | RULE_BIT(FULL_SEGMENT) | RULE_BIT(MATCHING) |
                         RULE_BIT(LOCKED_SYMBOL) | RULE_BIT(ACTIVITY);
    uint32_t learnt_on = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        Memory memory = {0};
        const Family *const family = family_named(&sudoku_families, "minimal");
        Sudoku sudoku = generated(family, 16, seed / 3, &memory).sudoku;
        uint8_t *given = sudoku.cells;
        while (*given == BLANK)
            given++;
        *given = (uint8_t[]){*given, BLANK, (uint8_t)(*given % 16 + 1)}[seed % 3];
        Request request = {.goal = GOAL_LIST, .rules_off = RULE_BIT(LEARNING)};
        const uint64_t count = solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request).solutions;
        request.rules_off = weak;
        const Solved solved = solve_checked(&dfs_sudoku, sudoku_check, &sudoku, request);
        assert_int_equal(solved.solutions, count);
        if (solved.counters.fired[LEARNING] > 0 && learnt_on++ == 0) {
            assert_trace_agrees(&dfs_sudoku, &sudoku, request);
            assert_int_equal(
                count_shard(&dfs_sudoku, &sudoku, (Division){1, 1, 2}, request).solutions, count);
        }
        memory_release(&memory);
    }
    assert_true(learnt_on >= 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_in_pairs_are_counted_whole_and_in_shards),
        cmocka_unit_test(colours_in_triples_are_counted),
        cmocka_unit_test(cubes_that_exclude_a_pair_add_up),
        cmocka_unit_test(a_full_store_doubles_if_it_may_and_else_forgets_half),
        cmocka_unit_test(forgetting_changes_no_count),
        cmocka_unit_test(beliefs_save_conflicts_on_latin_squares),
        cmocka_unit_test(sudoku_counts_the_same_with_learning),
    };
    return cmocka_run_group_tests_name("clause learning", tests, NULL, NULL);
}
