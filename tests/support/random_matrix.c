#include "tests/support/random_matrix.h"

#include "core/random.h"
#include "tests/support/testing.h"

enum { MOST_PRIMARY = 8, MOST_SECONDARY = 4, MOST_ITEMS = MOST_PRIMARY + MOST_SECONDARY };
enum { COLOURS = 3, MOST_WEIGHT = 3, MOST_COST = 20 };

typedef struct Maker {
    Random random;
    uint32_t features;
    Matrix matrix;
    bool weighted[MOST_ITEMS];
} Maker;

static bool one_in(Maker *maker, uint32_t odds)
{
    return random_below(&maker->random, odds) == 0;
}

static bool uses(Maker *maker, Feature feature, uint32_t odds)
{
    return (maker->features & feature) && one_in(maker, odds);
}

static void add_primary(Maker *maker)
{
    uint32_t low = 1, high = 1;
    if (uses(maker, FEATURE_WEIGHTS, 3)) {
        maker->weighted[maker->matrix.item_count] = true;
        low = high = random_between(&maker->random, 1, 5);
    } else if (uses(maker, FEATURE_MULTIPLICITIES, 2)) {
        high = random_between(&maker->random, 1, 3);
        low = random_between(&maker->random, 0, high);
    }
    assert_true(matrix_add_primary(&maker->matrix, low, high));
}

static void add_secondary(Maker *maker)
{
    const bool weighted = uses(maker, FEATURE_WEIGHTS, 2);
    maker->weighted[maker->matrix.item_count] = weighted;
    const uint32_t capacity = weighted ? random_between(&maker->random, 1, 7) : 1;
    assert_true(matrix_add_secondary(&maker->matrix, capacity));
}

static Entry random_entry(Maker *maker, uint32_t item)
{
    Entry entry = {item, NO_COLOUR, 1};
    if (maker->weighted[item])
        entry.weight = random_between(&maker->random, 1, MOST_WEIGHT);
    else if (item >= maker->matrix.primary_count && (maker->features & FEATURE_COLOURS))
        entry.colour = random_below(&maker->random, COLOURS + 1);
    return entry;
}

static void add_option(Maker *maker, uint32_t odds_per_item)
{
    Matrix *const matrix = &maker->matrix;
    const uint32_t certain = random_below(&maker->random, matrix->primary_count);
    uint32_t items[MOST_ITEMS];
    uint32_t length = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        if (item == certain || one_in(maker, item < matrix->primary_count ? odds_per_item : 4))
            items[length++] = item;
    random_shuffle(&maker->random, items, length);
    Entry entries[MOST_ITEMS];
    for (uint32_t i = 0; i < length; i++)
        entries[i] = random_entry(maker, items[i]);
    const uint32_t cost =
        maker->features & FEATURE_COSTS ? random_below(&maker->random, MOST_COST + 1) : 0;
    assert_true(matrix_add_option(matrix, entries, length, cost, uses(maker, FEATURE_WEIGHTS, 3)));
}

Matrix random_matrix(Memory *memory, uint64_t seed, uint32_t features)
{
    Maker maker = {.random = {scramble(seed)}, .features = features, .matrix = matrix_new(memory)};
    /* Items that take several options make far more multisets to try. */
    const bool roomy = features & (FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS);
    const uint32_t primary = random_between(&maker.random, 1, roomy ? 6 : MOST_PRIMARY);
    const uint32_t secondary = random_below(&maker.random, MOST_SECONDARY + 1);
    for (uint32_t i = 0; i < primary; i++)
        add_primary(&maker);
    for (uint32_t i = 0; i < secondary; i++)
        add_secondary(&maker);
    const uint32_t options = one_in(&maker, 8)
                                 ? random_below(&maker.random, primary + 1)
                                 : random_between(&maker.random, 2 * primary, roomy ? 18 : 32);
    const uint32_t odds_per_item = random_between(&maker.random, 3, 8);
    for (uint32_t i = 0; i < options; i++)
        add_option(&maker, odds_per_item);
    return maker.matrix;
}
