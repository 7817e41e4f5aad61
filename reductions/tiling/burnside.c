#include "reductions/tiling/burnside.h"

#include <stdlib.h>

#include "core/numbers.h"
#include "core/subsearch.h"
#include "dlx/dlx.h"
#include "problems/text/span.h"
#include "reductions/tiling/encode.h"

#define NO_SHAPE UINT32_MAX

/* The key of a placement's image. The filler's differs from that of a piece on the same cell. */
static Span key_of(const Placements *placements, uint32_t placement, const uint32_t *cell_image,
                   uint32_t *room)
{
    const uint32_t size = placement_size(placements, placement);
    const bool is_filler = placements->shapes[placements->list[placement].shape].is_filler;
    for (uint32_t k = 0; k < size; k++) {
        const uint32_t cell = cell_image[placement_cells(placements, placement)[k]];
        room[k] = is_filler ? ~cell : cell;
    }
    qsort(room, size, sizeof *room, compare_uint32);
    return (Span){(const char *)room, size * sizeof *room};
}

/* Numbers the placements by their cells. */
static bool index_placements(const Placements *placements, const uint32_t *identity, Names *index,
                             Search *search)
{
    uint32_t *room;
    if (!ALLOCATE(&search->memory, room, placements->tiling->board.count))
        return false;
    for (uint32_t i = 0; i < placements->count; i++) {
        const Span key = key_of(placements, i, identity, room);
        if (!search_work(search, 8 * key.length) ||
            names_add(index, &search->memory, key.start, key.length) == NO_NAME)
            return false;
    }
    return true;
}

/* Where a symmetry takes each placement. NULL unless it takes all those of a shape to those of one
 * with as many copies, for only then does it take every tiling to a tiling. */
static uint32_t *permute_placements(const Placements *placements, const Names *index,
                                    const uint32_t *cell_image, Search *search)
{
    const Placement *const list = placements->list;
    uint32_t *image, *cells;
    if (!ALLOCATE(&search->memory, image, placements->count) ||
        !ALLOCATE(&search->memory, cells, placements->tiling->board.count))
        return NULL;
    for (uint32_t i = 0; i < placements->count; i++) {
        const Span key = key_of(placements, i, cell_image, cells);
        image[i] = names_find(index, key.start, key.length);
        if (image[i] == NO_NAME || !search_work(search, 8 * key.length))
            return NULL;
        const Shape from = placements->shapes[list[i].shape];
        const Shape to = placements->shapes[list[image[i]].shape];
        if (from.least != to.least || from.most != to.most ||
            (i > 0 && list[i].shape == list[i - 1].shape &&
             list[image[i]].shape != list[image[i - 1]].shape))
            return NULL;
    }
    return image;
}

/* Adds the number of the encoding's tilings to the sum, so many times. */
static bool add_term(const Placements *placements, TilingEncoding encoding, uint32_t times,
                     Search *search, Count *sum)
{
    Subsearch term = {search, GOAL_COUNT, .is_main = !encoding.symmetry};
    Search *const inner = subsearch_begin(&term);
    Matrix matrix = matrix_new(&inner->memory);
    if (tiling_encode(placements, encoding, &matrix))
        dlx_search(&(DlxJob){.matrix = &matrix, .goal = GOAL_COUNT, .decode = search_found_as_is},
                   inner);
    bool counted = subsearch_end(&term);
    for (uint32_t i = 0; counted && i < times; i++)
        counted = search_total(inner, &search->memory, sum);
    search_release(inner);
    return counted;
}

/* Where each symmetry but the identity takes each placement. */
typedef struct PlacementImages {
    uint32_t count;
    const uint32_t *of[MOST_SYMMETRIES];
} PlacementImages;

/* How many images of the same shape a placement has, itself included; 0 unless it is the least. */
static uint32_t orbit_size(const Placements *placements, const PlacementImages *images,
                           uint32_t placement)
{
    uint32_t keep_shape = 1, keep_place = 1;
    for (uint32_t i = 1; i < images->count; i++) {
        const uint32_t image = images->of[i][placement];
        if (placements->list[image].shape != placements->list[placement].shape)
            continue;
        if (image < placement)
            return 0;
        keep_shape++;
        keep_place += image == placement;
    }
    return keep_shape / keep_place;
}

/* Of the shapes that are used just once, the one with the fewest orbits. NO_SHAPE if there is none.
 */
static uint32_t shape_to_pin(const Placements *placements, const PlacementImages *images)
{
    uint32_t best = NO_SHAPE, fewest = UINT32_MAX;
    for (uint32_t i = 0; i < placements->count;) {
        const uint32_t shape = placements->list[i].shape;
        uint32_t orbits = 0;
        for (; i < placements->count && placements->list[i].shape == shape; i++)
            orbits += orbit_size(placements, images, i) > 0;
        if (placements->shapes[shape].least == 1 && placements->shapes[shape].most == 1 &&
            orbits < fewest) {
            best = shape;
            fewest = orbits;
        }
    }
    return best;
}

/* The identity's term, which counts all the tilings, is nearly all the work. But a placement is in
 * just as many tilings as its images are. So a piece that is used once is pinned to one placement
 * of each orbit, and there is a search for each size of orbit. */
static bool add_all_tilings(const Placements *placements, const PlacementImages *images,
                            Search *search, Count *sum)
{
    const uint32_t pinned = shape_to_pin(placements, images);
    if (pinned == NO_SHAPE)
        return add_term(placements, (TilingEncoding){0}, 1, search, sum);
    bool *left_out;
    bool counted = ALLOCATE(&search->memory, left_out, placements->count);
    for (uint32_t size = images->count; counted && size > 0; size--) {
        bool any = false;
        for (uint32_t i = 0; i < placements->count; i++) {
            if (placements->list[i].shape != pinned)
                continue;
            left_out[i] = orbit_size(placements, images, i) != size;
            any |= !left_out[i];
        }
        counted =
            !any || add_term(placements, (TilingEncoding){.left_out = left_out}, size, search, sum);
    }
    return counted;
}

bool burnside_count(const Placements *placements, const BoardSymmetries *symmetries, Search *search)
{
    /* A cycle may weigh 2 on a shape's item, and the engine allows that only on an exact need. */
    for (const Shape *shape = placements->shapes;
         shape < placements->shapes + placements->shape_count; shape++)
        if (shape->least < shape->most && shape->most > 1 &&
            (shape->least > 0 || shape->most != ANY_COPIES))
            return false;
    Names index = {0};
    PlacementImages images = {.count = symmetries->count};
    bool holds = index_placements(placements, symmetries->images[0], &index, search);
    for (uint32_t i = 1; holds && i < symmetries->count; i++)
        holds =
            (images.of[i] = permute_placements(placements, &index, symmetries->images[i], search));
    names_free(&index, &search->memory);
    if (!holds)
        return !search_running(search);
    Count sum = {0};
    if (!add_all_tilings(placements, &images, search, &sum))
        return true;
    /* If the identity has no tiling, then none has. */
    for (uint32_t i = 1; i < symmetries->count && sum.length > 0; i++)
        if (!add_term(placements, (TilingEncoding){.symmetry = images.of[i]}, 1, search, &sum))
            return true;
    count_divide(&sum, symmetries->count);
    search_found_count(search, &sum);
    return true;
}

uint32_t usual_class_size(const Placements *placements, Search *search)
{
    BoardSymmetries symmetries = {0};
    Names index = {0};
    if (!symmetries_list(&symmetries, &placements->tiling->board, &search->memory) ||
        !index_placements(placements, symmetries.images[0], &index, search))
        return 0;
    uint32_t size = 1;
    for (uint32_t i = 1; i < symmetries.count; i++)
        size += permute_placements(placements, &index, symmetries.images[i], search) != NULL;
    return search_running(search) ? size : 0;
}
