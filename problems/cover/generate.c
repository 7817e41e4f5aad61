/* Families of exact covers. A random matrix hides a solution among random decoys: the solution is
 * one or more layers, each a partition of primary items into options, and an item needs just what
 * the layers put on it. */
#include "problems/cover/generate_classics.h"

enum { MOST_PRIMARIES_IN_OPTION = 4, MOST_LAYERS = 3, MOST_WEIGHT = 3, COLOURS = 3 };
enum { MOST_COST = 99, SMALL_ITEMS = 5, MOST_ITEMS = 100000 };

typedef struct Style {
    uint32_t least_items, most_items; /* to choose from */
    uint32_t features;
    bool decoys_only;
} Style;

/* An option before the options are shuffled. */
typedef struct Draft {
    Entry entries[MOST_PRIMARIES_IN_OPTION + 1];
    uint32_t length;
} Draft;

typedef struct Builder {
    Random *random;
    Matrix *matrix;
    uint32_t features;
    uint32_t primaries, secondaries;
    uint32_t *loads; /* by item: what the hidden solution puts on it */
    uint32_t *order; /* room to shuffle items or drafts */
    Draft *drafts;
    uint32_t draft_count;
} Builder;

static uint32_t draw_weight(Builder *builder)
{
    return builder->features & FEATURE_WEIGHTS ? random_between(builder->random, 1, MOST_WEIGHT)
                                               : 1;
}

/* Gives every other option a secondary item. Those of the hidden solution must not conflict. */
static void draw_secondary(Builder *builder, Draft *draft, bool hidden)
{
    if (builder->secondaries == 0 || random_below(builder->random, 2))
        return;
    Entry entry = {.item =
                       builder->primaries + random_below(builder->random, builder->secondaries)};
    entry.weight = draw_weight(builder);
    if (builder->features & FEATURE_COLOURS)
        entry.colour =
            hidden ? entry.item % COLOURS + 1 : random_below(builder->random, COLOURS + 1);
    const bool shareable = builder->features & (FEATURE_COLOURS | FEATURE_WEIGHTS);
    if (hidden && !shareable && builder->loads[entry.item] > 0)
        return;
    builder->loads[entry.item] += hidden ? entry.weight : 0;
    draft->entries[draft->length++] = entry;
}

/* Partitions `count` of the primary items into options. */
static void draw_layer(Builder *builder, uint32_t count)
{
    random_order(builder->random, 0, builder->primaries, builder->order);
    while (count > 0) {
        Draft *const draft = &builder->drafts[builder->draft_count++];
        const uint32_t length = random_between(builder->random, 1, MOST_PRIMARIES_IN_OPTION);
        while (draft->length < length && count > 0) {
            const Entry entry = {.item = builder->order[--count], .weight = draw_weight(builder)};
            builder->loads[entry.item] += entry.weight;
            draft->entries[draft->length++] = entry;
        }
        draw_secondary(builder, draft, true);
    }
}

static void draw_decoy(Builder *builder)
{
    Draft *const draft = &builder->drafts[builder->draft_count++];
    for (uint32_t draws = random_between(builder->random, 2, MOST_PRIMARIES_IN_OPTION); draws > 0;
         draws--) {
        const uint32_t item = random_below(builder->random, builder->primaries);
        bool is_new = true;
        for (uint32_t i = 0; i < draft->length; i++)
            is_new &= draft->entries[i].item != item;
        if (is_new)
            draft->entries[draft->length++] = (Entry){.item = item, .weight = draw_weight(builder)};
    }
    draw_secondary(builder, draft, false);
}

static bool add_items(Builder *builder)
{
    Matrix *const matrix = builder->matrix;
    const uint32_t slack = builder->features & FEATURE_MULTIPLICITIES ? 1 : 0;
    for (uint32_t item = 0; item < builder->primaries; item++) {
        const uint32_t need = builder->loads[item] > 0 ? builder->loads[item] : 1;
        const uint32_t low = need - random_between(builder->random, 0, slack);
        const uint32_t high = need + random_between(builder->random, 0, slack);
        if (!matrix_add_primary(matrix, low, high) || !matrix_name_item(matrix, "p%u", item + 1))
            return false;
    }
    for (uint32_t i = 0; i < builder->secondaries; i++) {
        const uint32_t spare = draw_weight(builder);
        const uint32_t load = builder->loads[builder->primaries + i];
        if (!matrix_add_secondary(matrix, builder->features & FEATURE_WEIGHTS ? load + spare : 1) ||
            !matrix_name_item(matrix, "s%u", i + 1))
            return false;
    }
    for (uint32_t i = 0; builder->features & FEATURE_COLOURS && i < COLOURS; i++)
        if (names_add(&matrix->colour_names, matrix->memory, &"RGB"[i], 1) == NO_NAME)
            return false;
    return true;
}

static bool add_options(Builder *builder)
{
    Random *const random = builder->random;
    random_order(builder->random, 0, builder->draft_count, builder->order);
    for (uint32_t i = 0; i < builder->draft_count; i++) {
        const Draft *const draft = &builder->drafts[builder->order[i]];
        const uint32_t cost =
            builder->features & FEATURE_COSTS ? random_between(random, 1, MOST_COST) : 0;
        const bool repeatable = builder->features & FEATURE_WEIGHTS && random_below(random, 4) == 0;
        if (!matrix_add_option(builder->matrix, draft->entries, draft->length, cost, repeatable))
            return false;
    }
    return true;
}

static bool make_random(Recipe *recipe, Matrix *matrix, Style style)
{
    Random *const random = &recipe->random;
    *matrix = matrix_new(recipe->memory);
    const uint32_t primaries = use_size(
        recipe,
        recipe->size ? recipe->size : random_between(random, style.least_items, style.most_items));
    Builder builder = {random, matrix, style.features, .primaries = primaries};
    builder.secondaries = random_between(random, 0, primaries / 4);
    builder.secondaries += (style.features & FEATURE_COLOURS) != 0;

    /* Items that take several options multiply the solutions, so those matrices get fewer. */
    const bool layered = style.features & (FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS);
    const uint32_t decoys = random_between(random, primaries, (layered ? 2 : 4) * primaries);
    const uint32_t most_drafts = MOST_LAYERS * primaries + decoys;
    if (!ALLOCATE(recipe->memory, builder.loads, primaries + builder.secondaries) ||
        !ALLOCATE(recipe->memory, builder.order, most_drafts) ||
        !ALLOCATE(recipe->memory, builder.drafts, most_drafts))
        return false;

    const uint32_t layers = style.decoys_only ? 0 : layered ? MOST_LAYERS : 1;
    for (uint32_t layer = 0; layer < layers; layer++)
        draw_layer(&builder, layer == 0 ? primaries : random_between(random, 1, primaries));
    for (uint32_t i = 0; i < decoys; i++)
        draw_decoy(&builder);
    const bool built = add_items(&builder) && add_options(&builder);
    memory_free(recipe->memory, builder.loads);
    memory_free(recipe->memory, builder.order);
    memory_free(recipe->memory, builder.drafts);
    return built;
}

static bool make_styled(Recipe *recipe, void *matrix)
{
    return make_random(recipe, matrix, *(const Style *)recipe->style);
}

static bool make_small(Recipe *recipe, void *matrix)
{
    const bool decoys_only = random_below(&recipe->random, 2);
    return make_random(recipe, matrix, (Style){1, SMALL_ITEMS, 0, decoys_only});
}

/* Each option is a run of neighbouring items. */
static bool make_edge(Recipe *recipe, void *instance)
{
    enum { NO_OPTIONS, SINGLES, LAST_UNCOVERED, WHOLE, WHOLE_TWICE, PAIRS, SHAPES };
    typedef struct Runs {
        uint32_t count, length, stride;
    } Runs;
    Matrix *const matrix = instance;
    *matrix = matrix_new(recipe->memory);
    const uint32_t shape = random_below(&recipe->random, SHAPES);

    /* These lie on both sides of a machine word. */
    static const uint32_t counts[] = {1, 2, 3, 63, 64, 65};
    const uint32_t items =
        use_size(recipe, recipe->size ? recipe->size
                                      : counts[random_below(&recipe->random, COUNT_OF(counts))]);
    const Runs shapes[SHAPES] = {[SINGLES] = {items, 1, 1},
                                 [LAST_UNCOVERED] = {items - 1, 1, 1},
                                 [WHOLE] = {1, items, 0},
                                 [WHOLE_TWICE] = {2, items, 0},
                                 [PAIRS] = {items - 1, 2, 1}};
    const Runs runs = shapes[shape];

    Entry *entries;
    bool built = ALLOCATE(recipe->memory, entries, items);
    for (uint32_t item = 0; built && item < items; item++) {
        entries[item] = (Entry){.item = item, .weight = 1};
        built = matrix_add_primary(matrix, 1, 1) && matrix_name_item(matrix, "p%u", item + 1);
    }
    for (uint32_t run = 0; built && run < runs.count; run++)
        built = matrix_add_option(matrix, entries + run * runs.stride, runs.length, 0, false);
    memory_free(recipe->memory, entries);
    return built;
}

static const Family list[] = {
    {"plain", "a hidden solution among random options", 1, MOST_ITEMS, true, make_styled,
     &(const Style){10, 30, .features = 0}},
    {"small", "a few items; there may be no solution", 1, SMALL_ITEMS, true, make_small, NULL},
    {"edge", "no options, duplicates, one option for all, chains", 1, MOST_ITEMS, true, make_edge,
     NULL},
    {"uniform", "random options alone; there may be no solution", 1, MOST_ITEMS, true, make_styled,
     &(const Style){6, 30, .decoys_only = true}},
    {"colours", "as plain, with colours on the secondary items", 1, MOST_ITEMS, true, make_styled,
     &(const Style){8, 30, .features = FEATURE_COLOURS}},
    {"multiplicities", "as plain, with items that take a range of options", 1, MOST_ITEMS, true,
     make_styled, &(const Style){3, 9, .features = FEATURE_MULTIPLICITIES}},
    {"costs", "as plain, with a cost on each option", 1, MOST_ITEMS, true, make_styled,
     &(const Style){10, 30, .features = FEATURE_COSTS}},
    {"weights", "as plain, with weights, capacities and repeatable options", 1, MOST_ITEMS, false,
     make_styled, &(const Style){3, 10, .features = FEATURE_WEIGHTS}},
    {"queens", "n queens, none attacking another", 1, 1000, true, cover_make_queens, NULL},
    {"langford", "Langford's pairs of 1 to n", 1, 1000, true, cover_make_langford, NULL},
    {"pentominoes", "the twelve pentominoes on a board of n rows", PENTOMINO_LEAST_ROWS,
     PENTOMINO_MOST_ROWS, true, cover_make_pentominoes, NULL},
};

const Families cover_families = {list, COUNT_OF(list),
                                 .size_means = "the number of primary items, or n"};
