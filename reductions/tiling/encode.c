#include "reductions/tiling/encode.h"
#include "core/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define NO_ITEM UINT32_MAX

/* How the copies of one shape are counted: by one item with a multiplicity, or by a chain.
 *
 * A chain has a link for each cell that a placement of the shape can start at. The link's item
 * `start` is covered by such a placement, or else by an option that passes the count on as it is.
 * Its item `step` is covered by that option, or else by one that adds 1. The counts between links
 * are the colours of secondary items. So a tiling has just one cover. */
typedef struct Counter {
    uint32_t item;        /* or NO_ITEM; in a chain, each link has two from here on */
    uint32_t links;       /* 0 unless it is a chain */
    uint32_t *link_at;    /* by cell */
    uint32_t first_count; /* the first of links + 1 secondary items */
} Counter;

typedef struct Encoder {
    const Placements *placements;
    TilingEncoding encoding;
    Matrix *matrix;
    Counter *counters;
    Entry *entries;   /* of the option at hand */
    uint32_t *places; /* where in `entries` an item is, if it is there at all */
    uint32_t length;
} Encoder;

/* The cells that are left by the copies that must be used. */
static int64_t spare_cells(const Placements *placements)
{
    int64_t spare = placements->tiling->board.count;
    for (uint32_t i = 0; i < placements->shape_count; i++)
        spare -= (int64_t)placements->shapes[i].least * placements->shapes[i].size;
    return spare;
}

static bool areas_can_add_up(const Placements *placements)
{
    const int64_t spare = spare_cells(placements);
    int64_t room = 0;
    uint32_t unit = 0;
    for (uint32_t i = 0; i < placements->shape_count; i++) {
        const Shape shape = placements->shapes[i];
        room += (int64_t)(shape.most - shape.least) * shape.size;
        unit = shape.most > shape.least ? common_divisor(unit, shape.size) : unit;
    }
    return spare == 0 || (spare > 0 && spare <= room && unit > 0 && spare % unit == 0);
}

/* A shape with the bounds that its counter has. The filler needs none, but where few cells can stay
 * empty, a search that counts them fails far sooner. */
static Shape counted_shape(const Encoder *encoder, uint32_t number)
{
    Shape shape = encoder->placements->shapes[number];
    if (!shape.is_filler || encoder->encoding.symmetry)
        return shape;
    const int64_t spare = spare_cells(encoder->placements);
    if (spare > 0 && 2 * spare <= encoder->placements->tiling->board.count)
        shape.most = (uint32_t)spare;
    return shape;
}

/* Where all other shapes have one copy, the cells that they leave settle this one's number. */
static bool needs_counter(const Encoder *encoder, uint32_t number)
{
    const Shape *const shapes = encoder->placements->shapes, shape = counted_shape(encoder, number);
    if (shape.least <= 1 || shape.least < shape.most)
        return shape.least > 0 || shape.most != ANY_COPIES;
    for (uint32_t i = 0; i < encoder->placements->shape_count; i++)
        if (i != number && (shapes[i].least != 1 || shapes[i].most != 1))
            return true;
    return false;
}

/* Pieces may share a name, or be named like a cell; items may not. */
static bool name_item(const Encoder *encoder, uint32_t shape, const char *suffix)
{
    const Placements *const placements = encoder->placements;
    const char *const piece = placements->tiling->pieces[placements->shapes[shape].piece].name;
    char name[TILING_MAX_NAME + 32];
    if (!encoder->encoding.named)
        return true;
    snprintf(name, sizeof name, "%s%s", piece, suffix);
    return names_find(&encoder->matrix->item_names, name, strlen(name)) == NO_NAME
               ? matrix_name_item(encoder->matrix, "%s", name)
               : matrix_name_item(encoder->matrix, "%s.%" PRIu32 "%s", piece, shape + 1, suffix);
}

static bool name_link(const Encoder *encoder, uint32_t shape, const char *role, uint32_t link)
{
    char suffix[24];
    snprintf(suffix, sizeof suffix, ".%s%" PRIu32, role, link);
    return name_item(encoder, shape, suffix);
}

static bool add_chain_items(const Encoder *encoder, uint32_t shape)
{
    const Placements *const placements = encoder->placements;
    const uint32_t cells = placements->tiling->board.count;
    Counter *const counter = &encoder->counters[shape];
    if (!ALLOCATE(encoder->matrix->memory, counter->link_at, cells))
        return false;
    for (uint32_t i = 0; i < placements->count; i++)
        if (placements->list[i].shape == shape)
            counter->link_at[placement_cells(placements, i)[0]] = 1;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!counter->link_at[cell])
            continue;
        counter->link_at[cell] = counter->links++;
        for (uint32_t i = 0; i < 2; i++)
            if (!matrix_add_primary(encoder->matrix, 1, 1) ||
                !name_link(encoder, shape, i == 0 ? "start" : "step", counter->links))
                return false;
    }
    /* A shape that fits nowhere still needs an item, for nothing to cover. */
    return counter->links > 0 || placements->shapes[shape].least == 0 ||
           (matrix_add_primary(encoder->matrix, 1, 1) && name_item(encoder, shape, ""));
}

/* Used at most once, which is just what a secondary item says. */
static bool is_optional(const Encoder *encoder, uint32_t number)
{
    const Shape shape = counted_shape(encoder, number);
    return shape.least == 0 && shape.most == 1;
}

static bool add_counter(const Encoder *encoder, uint32_t number)
{
    const Shape shape = counted_shape(encoder, number);
    const uint32_t most = shape.most == ANY_COPIES
                              ? shape.least + encoder->placements->tiling->board.count
                              : shape.most;
    encoder->counters[number].item = NO_ITEM;
    if (!needs_counter(encoder, number) || is_optional(encoder, number))
        return true;
    encoder->counters[number].item = encoder->matrix->item_count;
    if (encoder->encoding.plain && most > 1)
        return add_chain_items(encoder, number);
    return matrix_add_primary(encoder->matrix, shape.least, most) && name_item(encoder, number, "");
}

/* The secondary items of a shape: the counts between the links of its chain, or its one copy. */
static bool add_secondary_items(const Encoder *encoder, uint32_t shape)
{
    Matrix *const matrix = encoder->matrix;
    Counter *const counter = &encoder->counters[shape];
    counter->first_count = matrix->item_count;
    if (is_optional(encoder, shape)) {
        counter->item = matrix->item_count;
        return matrix_add_secondary(matrix, 1) && name_item(encoder, shape, "");
    }
    for (uint32_t link = 0; counter->links > 0 && link <= counter->links; link++)
        if (!matrix_add_secondary(matrix, 1) || !name_link(encoder, shape, "count", link))
            return false;
    return true;
}

static bool add_items(const Encoder *encoder)
{
    const Placements *const placements = encoder->placements;
    const bool named = encoder->encoding.named;
    Matrix *const matrix = encoder->matrix;
    for (uint32_t cell = 0; cell < placements->tiling->board.count; cell++)
        if (!matrix_add_primary(matrix, 1, 1) ||
            (named &&
             !matrix_name_item(matrix, "%s", tiling_cell_name(placements->tiling, cell).text)))
            return false;
    /* No option has this item, so a search ends at once. */
    if (!areas_can_add_up(placements) &&
        !(matrix_add_primary(matrix, 1, 1) && (!named || matrix_name_item(matrix, "areas.differ"))))
        return false;
    for (uint32_t shape = 0; shape < placements->shape_count; shape++)
        if (!add_counter(encoder, shape))
            return false;
    for (uint32_t shape = 0; shape < placements->shape_count; shape++)
        if (!add_secondary_items(encoder, shape))
            return false;
    return true;
}

/* Adds an item to the option at hand. False if that is more than the item can take. */
static bool use_item(Encoder *encoder, uint32_t item)
{
    uint32_t *const place = &encoder->places[item];
    if (*place >= encoder->length || encoder->entries[*place].item != item) {
        *place = encoder->length++;
        encoder->entries[*place] = (Entry){item, NO_COLOUR, 0};
    }
    return ++encoder->entries[*place].weight <= encoder->matrix->items[item].high;
}

static bool use_placement(Encoder *encoder, uint32_t placement)
{
    const Counter *const counter = &encoder->counters[encoder->placements->list[placement].shape];
    const uint32_t *const cells = placement_cells(encoder->placements, placement);
    bool fits =
        counter->item == NO_ITEM ||
        use_item(encoder, counter->item + (counter->links ? 2 * counter->link_at[*cells] : 0));
    for (uint32_t i = 0; fits && i < placement_size(encoder->placements, placement); i++)
        fits = use_item(encoder, cells[i]);
    return fits;
}

/* A cycle is added at its least member, and only if its members can lie on the board together. */
static bool add_placement(Encoder *encoder, uint32_t first)
{
    const uint32_t *const symmetry = encoder->encoding.symmetry;
    uint32_t member = first;
    encoder->length = 0;
    do {
        if (member < first || !use_placement(encoder, member))
            return true;
    } while (symmetry && (member = symmetry[member]) != first);
    return matrix_add_option(encoder->matrix, encoder->entries, encoder->length, 0, false);
}

/* Colour n + 1 stands for a count of n. A count that has no upper limit stays at the lower one. */
static bool add_link_options(const Encoder *encoder, uint32_t number, uint32_t link)
{
    const Shape shape = counted_shape(encoder, number);
    const Counter *const counter = &encoder->counters[number];
    const uint32_t start = counter->item + 2 * link, count = counter->first_count + link;
    const uint32_t top = shape.most == ANY_COPIES ? shape.least : shape.most;
    for (uint32_t before = 0; before <= link && before <= top; before++) {
        for (uint32_t added = 0; added < 2; added++) {
            const uint32_t after =
                shape.most == ANY_COPIES && before == top ? before : before + added;
            const Entry entries[] = {{start + 1, NO_COLOUR, 1},
                                     {count, before + 1, 1},
                                     {count + 1, after + 1, 1},
                                     {start, NO_COLOUR, 1}};
            if (after <= top && after + (counter->links - link - 1) >= shape.least &&
                !matrix_add_option(encoder->matrix, entries, added ? 3 : 4, 0, false))
                return false;
        }
    }
    return true;
}

static bool add_chain_options(const Encoder *encoder, uint32_t shape)
{
    Names *const colours = &encoder->matrix->colour_names;
    const uint32_t links = encoder->counters[shape].links;
    for (uint32_t link = 0; link < links; link++)
        if (!add_link_options(encoder, shape, link))
            return false;
    while (encoder->encoding.named && links > 0 && colours->count <= links) {
        char digits[12];
        snprintf(digits, sizeof digits, "%" PRIu32, colours->count);
        if (names_add(colours, encoder->matrix->memory, digits, strlen(digits)) == NO_NAME)
            return false;
    }
    return true;
}

bool tiling_encode(const Placements *placements, TilingEncoding encoding, Matrix *matrix)
{
    Memory *const memory = matrix->memory;
    Encoder encoder = {.placements = placements, .encoding = encoding, .matrix = matrix};
    bool built = ALLOCATE(memory, encoder.counters, placements->shape_count) &&
                 add_items(&encoder) && ALLOCATE(memory, encoder.entries, matrix->item_count) &&
                 ALLOCATE(memory, encoder.places, matrix->item_count);
    for (uint32_t i = 0; built && i < placements->count; i++)
        built = (encoding.left_out && encoding.left_out[i]) || add_placement(&encoder, i);
    for (uint32_t shape = 0; built && shape < placements->shape_count; shape++)
        built = add_chain_options(&encoder, shape);
    return built;
}
