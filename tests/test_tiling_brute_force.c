/* The tiling solvers against brute force on random small boards. Here parts are subsets of the
 * cells, and shapes are compared as sets of points. TILING_TRIALS sets the number of boards. */
#include "tests/support/tiling.h"

#include <stdlib.h>
#include <string.h>

#include "answers/answer.h"
#include "core/random.h"

enum { MOST_CELLS = 12, MOST_TILINGS = 600 };

typedef struct Partition {
    uint16_t part_of[MOST_CELLS]; /* 0 for a cell that stays empty */
} Partition;

typedef struct Brute {
    const Tiling *tiling;
    uint8_t matches[1 << MOST_CELLS]; /* the pieces that a subset is */
    Partition placed, at_hand, found[MOST_TILINGS + 1];
    uint32_t count, classes;
} Brute;

/* Numbers each point after motion `m`, with the figure pushed into a corner. Returns the motion's
 * determinant, or 0 if `m` is no motion. */
static int move_points(const Point *points, uint32_t count, uint32_t m, uint32_t *numbers)
{
    const int a = (int)(m / 8 % 3), b = (int)(m / 24 % 3), c = (int)(m / 72), from[] = {a, b, c};
    int determinant = (b - a) * (c - a) * (c - b) / 2;
    memset(numbers, 0, count * sizeof *numbers);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const int sign = m >> axis & 1 ? -1 : 1;
        int least = 99;
        determinant *= sign;
        for (uint32_t i = 0; i < count; i++)
            least =
                sign * points[i].at[from[axis]] < least ? sign * points[i].at[from[axis]] : least;
        for (uint32_t i = 0; i < count; i++)
            numbers[i] = 32 * numbers[i] + (uint32_t)(sign * points[i].at[from[axis]] - least);
    }
    return determinant;
}

enum { MOTIONS = 216, NO_MOTION = 8 * (0 + 3 * 1 + 9 * 2) };

/* Where each of `these` is among `those`. False if one is not. */
static bool find_all(const uint32_t *these, const uint32_t *those, uint32_t count, uint32_t *where)
{
    for (uint32_t i = 0; i < count; i++) {
        for (where[i] = 0; where[i] < count && those[where[i]] != these[i];)
            where[i]++;
        if (where[i] == count)
            return false;
    }
    return true;
}

static void find_matches(Brute *brute, uint32_t piece)
{
    const Tiling *const tiling = brute->tiling;
    const Figure *const shape = &tiling->pieces[piece].shape;
    const bool stays_flat = tiling->moves == MOVES_ROTATE && tiling->board.extent.at[0] == 1;
    uint32_t poses[24][MOST_CELLS], pose_count = 0, part[MOST_CELLS], where[MOST_CELLS];
    for (uint32_t m = 0; m < MOTIONS; m++)
        if (move_points(shape->cells, shape->count, m, part) == 1 &&
            (tiling->moves != MOVES_FIXED || m == NO_MOTION) &&
            (!stays_flat || (m / 8 % 3 == 0 && m % 2 == 0)))
            memcpy(poses[pose_count++], part, sizeof part);
    for (uint32_t subset = 1; subset < 1U << tiling->board.count; subset++) {
        Point points[MOST_CELLS];
        uint32_t size = 0;
        if ((uint32_t)__builtin_popcount(subset) != shape->count)
            continue;
        for (uint32_t bits = subset; bits; bits &= bits - 1)
            points[size++] = tiling->board.cells[__builtin_ctz(bits)];
        move_points(points, size, NO_MOTION, part);
        for (uint32_t i = 0; i < pose_count; i++)
            if (find_all(part, poses[i], size, where))
                brute->matches[subset] |= (uint8_t)(1 << piece);
    }
}

/* The parts that match a piece must be as many as the pieces that they match have copies. */
static bool uses_the_pieces(const Brute *brute)
{
    const Tiling *const tiling = brute->tiling;
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++) {
        uint32_t parts = 0, equals = 1U << piece;
        uint64_t least = 0, most = 0;
        for (uint32_t cell = 0; cell < tiling->board.count; cell++) {
            const uint32_t part = brute->at_hand.part_of[cell];
            if (part && (uint32_t)__builtin_ctz(part) == cell &&
                brute->matches[part] >> piece & 1) {
                parts++;
                equals = brute->matches[part];
            }
        }
        for (; equals; equals &= equals - 1) {
            least += tiling->pieces[__builtin_ctz(equals)].least;
            most += tiling->pieces[__builtin_ctz(equals)].most;
        }
        if (parts < least || parts > most)
            return false;
    }
    return true;
}

static bool has_the_placed_parts(const Brute *brute)
{
    for (uint32_t cell = 0; cell < MOST_CELLS; cell++)
        if (brute->placed.part_of[cell] &&
            brute->placed.part_of[cell] != brute->at_hand.part_of[cell])
            return false;
    return true;
}

static void partition(Brute *brute, uint32_t left)
{
    if (left == 0 && brute->count <= MOST_TILINGS && has_the_placed_parts(brute) &&
        uses_the_pieces(brute))
        brute->found[brute->count++] = brute->at_hand;
    if (left && brute->count <= MOST_TILINGS && tiling_has_filler(brute->tiling)) {
        brute->at_hand.part_of[__builtin_ctz(left)] = 0;
        partition(brute, left & (left - 1));
    }
    for (uint32_t part = left; part && brute->count <= MOST_TILINGS; part = (part - 1) & left) {
        if (!(part & left & -left) || !brute->matches[part])
            continue;
        for (uint32_t bits = part; bits; bits &= bits - 1)
            brute->at_hand.part_of[__builtin_ctz(bits)] = (uint16_t)part;
        partition(brute, left & ~part);
    }
}

static int compare_partitions(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(Partition));
}

/* Replaces each partition by its least image, tiling or not, and counts those that differ. */
static uint32_t count_classes(const Figure *board, Partition *list, uint32_t count)
{
    uint32_t own[MOST_CELLS], moved[MOST_CELLS], to[MOST_CELLS], classes = 0;
    move_points(board->cells, board->count, NO_MOTION, own);
    Partition *const original = malloc((count + 1) * sizeof *list);
    memcpy(original, list, count * sizeof *list);
    for (uint32_t m = 0; m < MOTIONS; m++) {
        if (!move_points(board->cells, board->count, m, moved) ||
            !find_all(moved, own, board->count, to))
            continue;
        for (uint32_t i = 0; i < count; i++) {
            Partition image = {{0}};
            for (uint32_t cell = 0; cell < board->count; cell++)
                for (uint32_t bits = original[i].part_of[cell]; bits; bits &= bits - 1)
                    image.part_of[to[cell]] |= (uint16_t)(1 << to[__builtin_ctz(bits)]);
            list[i] = compare_partitions(&image, &list[i]) < 0 ? image : list[i];
        }
    }
    free(original);
    qsort(list, count, sizeof *list, compare_partitions);
    for (uint32_t i = 0; i < count; i++)
        classes += i == 0 || compare_partitions(&list[i - 1], &list[i]) != 0;
    return classes;
}

static Figure random_figure(Random *random, Point extent, uint32_t gaps_in_8, Memory *memory)
{
    Figure figure;
    assert_true(figure_start(&figure, extent, memory));
    const uint32_t volume = box_volume(extent), sure = random_below(random, volume);
    const bool is_symmetric = random_below(random, 2);
    bool has[MOST_CELLS];
    for (uint32_t i = 0; i < volume; i++) {
        has[i] = is_symmetric && 2 * i >= volume ? has[volume - 1 - i]
                                                 : random_below(random, 8) >= gaps_in_8;
        if (has[i] || i == sure)
            figure_add(&figure, i);
    }
    return figure;
}

static Tiling random_tiling(Random *random, Memory *memory)
{
    static const Point boards[] = {{{1, 3, 4}}, {{1, 4, 3}}, {{1, 3, 3}}, {{1, 2, 6}}, {{1, 2, 4}},
                                   {{1, 1, 8}}, {{2, 2, 2}}, {{2, 2, 3}}, {{3, 2, 2}}, {{3, 1, 3}}};
    static const Point shapes[] = {{{1, 1, 1}}, {{1, 1, 2}}, {{1, 2, 1}}, {{1, 1, 3}}, {{1, 2, 2}},
                                   {{1, 2, 2}}, {{1, 2, 3}}, {{1, 3, 2}}, {{2, 1, 2}}, {{2, 2, 2}}};
    Tiling tiling = {.moves = (Moves)random_below(random, MOVES_KINDS)};
    const Point extent = boards[random_below(random, COUNT_OF(boards))];
    tiling.board = random_figure(random, extent, random_below(random, 3), memory);
    tiling.piece_count = random_between(random, 1, 6);
    assert_true(ALLOCATE(memory, tiling.pieces, tiling.piece_count));
    for (uint32_t i = 0; i < tiling.piece_count; i++) {
        TilingPiece *const piece = &tiling.pieces[i];
        const Point box = shapes[random_below(random, COUNT_OF(shapes))];
        piece->shape = random_figure(random, box, 3, memory);
        piece->name[0] = (char)('A' + random_below(random, 4));
        const uint32_t kind = random_below(random, 8);
        piece->least = kind < 4   ? 0
                       : kind < 6 ? 1 + random_below(random, 7) / 3
                                  : random_below(random, 3);
        piece->most = kind < 2 || kind == 7    ? ANY_COPIES
                      : kind == 4 || kind == 5 ? piece->least
                                               : piece->least + random_below(random, 3);
    }
    if (random_below(random, 3) == 0)
        assert_true(tiling_add_filler(&tiling, memory));
    return tiling;
}

/* Draws some parts of one of the tilings on the board, and finds the tilings again. */
static void place_some(Brute *brute, Tiling *tiling, Random *random, Memory *memory)
{
    const Partition chosen = brute->found[random_below(random, brute->count)];
    const uint32_t wanted =
        random_below(random, 1 << MOST_CELLS) & random_below(random, 2 << MOST_CELLS);
    char marks[MOST_CELLS];
    for (uint32_t cell = 0; cell < tiling->board.count; cell++) {
        const uint32_t part = chosen.part_of[cell];
        const bool is_placed = part & -part & wanted;
        brute->placed.part_of[cell] = (uint16_t)(is_placed ? part : 0);
        marks[cell] = (char)(is_placed ? 'a' + __builtin_ctz(part) : '#');
    }
    assert_true(tiling_place(tiling, marks, memory, &(Error){0}));
    brute->count = 0;
    partition(brute, (1U << tiling->board.count) - 1);
}

typedef struct Listing {
    const Tiling *tiling;
    Partition list[MOST_TILINGS];
    uint32_t count;
} Listing;

/* Also checks that the text of a tiling reads back as the same one. */
static bool keep_listed(void *context, const Witness *witness)
{
    Listing *const listing = context;
    assert_true(listing->count < MOST_TILINGS);
    Partition *const kept = &listing->list[listing->count++];
    *kept = (Partition){{0}};
    for (uint32_t a = 0; a < witness->length; a++)
        for (uint32_t b = 0; b < witness->length; b++)
            kept->part_of[a] |= (uint16_t)((witness->numbers[a] == witness->numbers[b] &&
                                            witness->numbers[a] != NO_CELL)
                                           << b);
    Memory memory = {0};
    Buffer text = {0};
    Witness read;
    Error error;
    tiling_write_witness(listing->tiling, witness, &text);
    AnswerText answer = answer_text((Span){text.bytes, text.length}, false);
    assert_true(tiling_read_witness(listing->tiling, &answer, &memory, &read, &error));
    assert_true(witnesses_equal(&read, witness));
    buffer_free(&text);
    memory_release(&memory);
    return true;
}

static void assert_lists(const Solver *solver, const Tiling *tiling, RuleSet off,
                         const Brute *brute)
{
    static Listing listing;
    listing.tiling = tiling;
    listing.count = 0;
    Search search;
    search_begin(&search, &(Request){.goal = GOAL_LIST,
                                     .rules_off = off,
                                     .context = &listing,
                                     .on_solution = keep_listed});
    solver->solve(tiling, &search);
    search_release(&search);
    assert_int_equal(listing.count, tiling->distinct ? brute->classes : brute->count);
    qsort(listing.list, listing.count, sizeof(Partition), compare_partitions);
    for (uint32_t i = 1; i < listing.count; i++)
        assert_true(compare_partitions(&listing.list[i - 1], &listing.list[i]) != 0);
    assert_int_equal(count_classes(&tiling->board, listing.list, listing.count), brute->classes);
}

static void assert_agree(const Tiling *tiling, const Brute *brute, Random *random)
{
    const uint32_t wanted = tiling->distinct ? brute->classes : brute->count;
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        const RuleSet off = random_below(random, 1U << solvers[i]->rule_count);
        assert_int_equal(counted(solvers[i], tiling, 0).solutions, wanted);
        assert_int_equal(counted(solvers[i], tiling, off).solutions, wanted);
        assert_int_equal(
            solve_checked(solvers[i], tiling_check, tiling, (Request){.rules_off = off}).status,
            wanted ? STATUS_SOLVED : STATUS_NONE);
        assert_lists(solvers[i], tiling, off, brute);
        const Request few = {GOAL_COUNT, .max_solutions = 3, .rules_off = off};
        assert_int_equal(solve_checked(solvers[i], tiling_check, tiling, few).solutions,
                         wanted < 3 ? wanted : 3);
        if (random_below(random, solvers[i] == &dfs_tiling ? 2 : 8) == 0)
            assert_int_equal(sum_of_shards(solvers[i], tiling, 2), wanted);
    }
    for (uint32_t rule = 0; rule < dfs_tiling.rule_count; rule++)
        assert_int_equal(counted(&dfs_tiling, tiling, RULE_BIT(rule)).solutions, wanted);
    for (uint32_t rule = 0; rule < book_tiling.rule_count; rule++)
        assert_int_equal(counted(&book_tiling, tiling, RULE_BIT(rule)).solutions, wanted);
}

static void all_agree_with_brute_force(void **state)
{
    static Brute brute;
    const char *const asked = getenv("TILING_TRIALS");
    const uint32_t trials = asked ? (uint32_t)strtoul(asked, NULL, 10) : 1000;
    uint32_t solvable = 0, merged = 0;
    (void)state;
    for (uint32_t seed = 0; seed < trials; seed++) {
        Memory memory = {0};
        Random random = {seed};
        Tiling tiling = random_tiling(&random, &memory);
        brute = (Brute){.tiling = &tiling};
        for (uint32_t piece = 0; piece < tiling.piece_count; piece++)
            if (!tiling.pieces[piece].is_filler)
                find_matches(&brute, piece);
        partition(&brute, (1U << tiling.board.count) - 1);
        if (brute.count > 0 && seed % 3 == 0)
            place_some(&brute, &tiling, &random, &memory);
        if (brute.count <= MOST_TILINGS) {
            brute.classes = count_classes(&tiling.board, brute.found, brute.count);
            Error reason;
            assert_true(brute.count == 0 || !tiling_explain_none(&tiling, &reason));
            Weighting usual = {0};
            Buffer words = {0};
            assert_true(brute.count == 0 || !tiling_write_weighting(&tiling, &usual, &(uint32_t){0},
                                                                    &memory, &words, &reason));
            assert_agree(&tiling, &brute, &random);
            tiling.distinct = true;
            assert_agree(&tiling, &brute, &random);
            solvable += brute.count > 0;
            merged += brute.classes < brute.count;
        }
        memory_release(&memory);
    }
    assert_true(solvable > trials / 8 && merged > trials / 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_agree_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
