/* The cake as an exact cover of least cost.
 *
 * An option gives one layer a radius and a height. It covers the layer's item, puts its volume on
 * an item that needs the whole cake's, and costs its area. For each pair of layers, one capacity
 * keeps their radii in order and another their heights: if the capacity is K and the layers are d
 * apart, the lower puts K - x on it and the upper y + d, and both fit just when y + d <= x. */
#include "problems/cake/cake.h"

#include <assert.h>

#include "dlx/dlx.h"
#include "reductions/reduction.h"

/* A cake of more layers than this is larger than any that is accepted. */
enum { MOST_LAYERS = 141 };

typedef struct CakeEncoding {
    const Cake *cake;
    Matrix *matrix;
    uint32_t radius_bound, height_bound; /* the two values of K */
} CakeEncoding;

/* The item for the radii of two layers; that for their heights is the next. */
static uint32_t order_item(const Cake *cake, uint32_t lower, uint32_t upper)
{
    return cake->layers + 1 + upper * (upper - 1) + 2 * lower;
}

static bool add_option(const CakeEncoding *encoding, uint32_t layer, uint32_t radius,
                       uint32_t height)
{
    const Cake *const cake = encoding->cake;
    assert(cake->layers <= MOST_LAYERS);
    Entry entries[2 * MOST_LAYERS] = {{layer, NO_COLOUR, 1},
                                      {cake->layers, NO_COLOUR, radius * radius * height}};
    uint32_t length = 2;
    for (uint32_t lower = 0; lower < layer; lower++) {
        const uint32_t item = order_item(cake, lower, layer);
        entries[length++] = (Entry){item, NO_COLOUR, radius + layer - lower};
        entries[length++] = (Entry){item + 1, NO_COLOUR, height + layer - lower};
    }
    for (uint32_t upper = layer + 1; upper < cake->layers; upper++) {
        const uint32_t item = order_item(cake, layer, upper);
        entries[length++] = (Entry){item, NO_COLOUR, encoding->radius_bound - radius};
        entries[length++] = (Entry){item + 1, NO_COLOUR, encoding->height_bound - height};
    }
    /* Seen from above, all the tops together make up the bottom layer's. */
    const uint64_t area = 2 * radius * height + (layer == 0 ? radius * radius : 0);
    return matrix_add_option(encoding->matrix, entries, length, area, false);
}

/* The volume of so many layers, each `step` wider and taller than the one before. */
static uint64_t stack_volume(int64_t radius, int64_t height, uint32_t layers, int64_t step)
{
    int64_t volume = 0;
    for (uint32_t i = 0; i < layers; i++, radius += step, height += step)
        volume += radius * radius * height;
    return (uint64_t)volume;
}

/* Leaves out the sizes that fit in no cake of this volume. */
static bool add_layer(const CakeEncoding *encoding, uint32_t layer, Search *search)
{
    const Cake *const cake = encoding->cake;
    const uint32_t least = cake->layers - layer;
    const uint64_t spare = cake->volume - stack_volume(1, 1, least - 1, 1);
    for (uint32_t radius = least; stack_volume(radius, least, layer + 1, 1) <= spare; radius++) {
        for (uint32_t height = least; stack_volume(radius, height, layer + 1, 1) <= spare;
             height++) {
            search->counters.build_nodes++;
            if (!search_work(search, 32 * (uint64_t)cake->layers))
                return false;
            if (layer == 0 && stack_volume(radius, height, cake->layers, -1) < cake->volume)
                continue;
            if (!add_option(encoding, layer, radius, height))
                return false;
        }
    }
    return true;
}

static bool encode(const Cake *cake, Matrix *matrix, Search *search)
{
    CakeEncoding encoding = {cake, matrix, 1, cake->volume + 1};
    while (encoding.radius_bound * encoding.radius_bound <= cake->volume)
        encoding.radius_bound++;
    matrix->hints = HINT_BIT(HINT_IN_ORDER) | HINT_BIT(HINT_RANGES);
    bool built = true;
    for (uint32_t layer = 0; built && layer < cake->layers; layer++)
        built = matrix_add_primary(matrix, 1, 1);
    built = built && matrix_add_primary(matrix, cake->volume, cake->volume);
    if (stack_volume(1, 1, cake->layers, 1) > cake->volume)
        return built; /* no layer has an option */
    for (uint32_t pair = 0; built && pair < cake->layers * (cake->layers - 1) / 2; pair++)
        built = matrix_add_secondary(matrix, encoding.radius_bound) &&
                matrix_add_secondary(matrix, encoding.height_bound);
    for (uint32_t layer = 0; built && layer < cake->layers; layer++)
        built = add_layer(&encoding, layer, search);
    return built;
}

/* An option's volume is r * r * h and its cost 2 * r * h, or r * r more at the bottom. */
static Move move_of(const Matrix *matrix, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    const uint32_t layer = entries[0].item, volume = entries[1].weight;
    if (matrix->options[option].length == 2) {
        uint32_t radius = 1;
        while (volume % (radius * radius) != 0 ||
               2 * volume / radius + radius * radius != matrix->options[option].cost)
            radius++;
        return (Move){layer, radius, volume / radius / radius};
    }
    const uint32_t radius = layer > 0
                                ? entries[2].weight - layer
                                : (uint32_t)matrix->items[entries[2].item].high - entries[2].weight;
    return (Move){layer, radius, volume / radius / radius};
}

static bool decode(const void *context, const Witness *cover, Search *search)
{
    uint32_t sizes[2 * MOST_LAYERS];
    for (size_t i = 0; i < cover->length; i++) {
        const Move move = move_of(context, cover->numbers[i]);
        sizes[2 * move.place] = move.value;
        sizes[2 * move.place + 1] = move.second_value;
    }
    return search_found(search, &(Witness){cover->value, sizes, 2 * cover->length});
}

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    const Matrix *const matrix = context;
    if (event->kind == DLX_TRIES) {
        const Move move = move_of(matrix, event->option);
        trace_move(search, move);
        SAY(search, "layer %u: radius %u, height %u", move.place + 1, move.value,
            move.second_value);
    } else if (event->item + 1 < matrix->primary_count) {
        SAY(search, "no size is left for layer %u", event->item + 1);
    } else {
        SAY(search, "the layers cannot make up the volume");
    }
}

static void solve(const void *instance, Search *search)
{
    Matrix matrix = matrix_new(&search->memory);
    search_begin_build(search);
    const bool built = encode(instance, &matrix, search);
    search_end_build(search);
    if (built)
        dlx_search(&(DlxJob){.matrix = &matrix,
                             .goal = GOAL_BEST,
                             .context = &matrix,
                             .decode = decode,
                             .narrate = narrate},
                   search);
}

const Solver dlx_cake = {dlx_rules, DLX_RULE_COUNT, solve, .splits = false};

bool reduce_cake(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                 Buffer *remarks, Error *error)
{
    const Cake *const cake = instance;
    if (choice.candidate || choice.encoding)
        return FAIL(error, "a cake has only one matrix, so there is nothing to choose");
    bool built = encode(cake, matrix, search);
    for (uint32_t layer = 1; built && layer <= cake->layers; layer++)
        built = matrix_name_item(matrix, "layer%u", layer);
    built = built && matrix_name_item(matrix, "volume");
    for (uint32_t upper = 2; built && matrix->item_names.count < matrix->item_count; upper++)
        for (uint32_t lower = 1; built && lower < upper; lower++)
            built = matrix_name_item(matrix, "r%u>r%u", lower, upper) &&
                    matrix_name_item(matrix, "h%u>h%u", lower, upper);
    buffer_add_text(remarks,
                    "An option gives a layer a radius and a height, and costs its area.\n"
                    "layer1: the bottom layer has a size. volume: the layers' volumes add up.\n"
                    "r1>r2, h1>h2: layer 1 is wider, and taller, than layer 2.\n");
    return built;
}
