#include "dfs/tiling/geometry.h"
#include "core/numbers.h"

#include <stdlib.h>
#include <string.h>

/* ---- Boxes ---- */

static Box bounding_box(const Figure *figure)
{
    Box box;
    for (Axis axis = 0; axis < AXES; axis++) {
        int32_t low = INT32_MAX, high = 0;
        for (const Point *cell = figure->cells; cell < figure->cells + figure->count; cell++) {
            low = cell->at[axis] < low ? cell->at[axis] : low;
            high = cell->at[axis] > high ? cell->at[axis] : high;
        }
        box.corner.at[axis] = low;
        box.extent.at[axis] = high - low + 1;
    }
    return box;
}

/* Each swap of two axes mirrors, and so does each reversal. */
Transform transform_numbered(uint32_t number)
{
    static const Axis orders[6][AXES] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                         {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    Transform transform = {.mirrors = number / 8 % 2};
    for (Axis axis = 0; axis < AXES; axis++) {
        transform.from[axis] = orders[number / 8][axis];
        transform.reverses[axis] = number >> axis & 1;
        transform.mirrors ^= transform.reverses[axis];
    }
    return transform;
}

Box transform_box(const Transform *transform, Box box, Box frame)
{
    Box image;
    for (Axis axis = 0; axis < AXES; axis++) {
        const Axis from = transform->from[axis];
        const int32_t before = box.corner.at[from] - frame.corner.at[from];
        const int32_t after = frame.extent.at[from] - box.extent.at[from] - before;
        image.corner.at[axis] = transform->reverses[axis] ? after : before;
        image.extent.at[axis] = box.extent.at[from];
    }
    return image;
}

static bool has_room_for(const Geometry *geometry, Box box)
{
    for (Axis axis = 0; axis < AXES; axis++)
        if (box.corner.at[axis] + box.extent.at[axis] > geometry->box.extent.at[axis])
            return false;
    return true;
}

/* ---- The board ---- */

/* An axis's stride is the volume of those that run faster. */
static void choose_strides(Geometry *geometry, bool short_side_first)
{
    const int32_t *const extent = geometry->box.extent.at;
    for (Axis axis = 0; axis < AXES; axis++) {
        geometry->stride[axis] = 1;
        for (Axis other = 0; other < AXES; other++) {
            const bool by_length = short_side_first && extent[other] != extent[axis];
            if (by_length ? extent[other] < extent[axis] : other > axis)
                geometry->stride[axis] *= (uint32_t)extent[other];
        }
    }
}

static void number_positions(Geometry *geometry)
{
    for (uint32_t i = 0; i < geometry->length; i++) {
        Point point = box_point(geometry->box.extent, i);
        const uint32_t position = position_of(geometry, point);
        geometry->point_at[position] = point;
        for (Axis axis = 0; axis < AXES; axis++)
            point.at[axis] += geometry->box.corner.at[axis];
        geometry->cell_at[position] = figure_cell_at(&geometry->tiling->board, point);
    }
}

/* ---- The pieces ---- */

static bool is_a_move(const Tiling *tiling, uint32_t number)
{
    const Transform transform = transform_numbered(number);
    if (transform.mirrors || tiling->moves == MOVES_FIXED)
        return number == 0;
    return tiling->moves == MOVES_FLIP || tiling->board.extent.at[AXIS_LAYER] > 1 ||
           (transform.from[AXIS_LAYER] == AXIS_LAYER && !transform.reverses[AXIS_LAYER]);
}

static uint32_t offset_after(const Geometry *geometry, const Transform *transform, Point point,
                             Box frame)
{
    return position_of(geometry, transform_box(transform, box_of_point(point), frame).corner);
}

/* Sorts the offsets that are in `scratch`, and looks them up. */
static uint32_t find_orientation(const Geometry *geometry, uint32_t size)
{
    qsort(geometry->scratch, size, sizeof(uint32_t), compare_uint32);
    return names_find(&geometry->index, (const char *)geometry->scratch, size * sizeof(uint32_t));
}

uint32_t transform_orientation(const Geometry *geometry, const Transform *transform,
                               uint32_t number)
{
    const Orientation *const from = &geometry->orientations[number];
    if (geometry->kinds[from->kind].is_filler)
        return number;
    for (uint32_t i = 0; i < from->size; i++)
        geometry->scratch[i] =
            offset_after(geometry, transform, geometry->point_at[from->offsets[i]],
                         (Box){.extent = from->extent});
    return find_orientation(geometry, from->size);
}

/* The offsets are those in `scratch`, and the kind is the one that is about to be added. The filler
 * is indexed by none, so that no piece is taken for it. */
static uint32_t add_orientation(Geometry *geometry, uint32_t size, Point extent, Memory *memory)
{
    const bool is_filler = geometry->kinds[geometry->kind_count].is_filler;
    uint32_t *offsets;
    if (!ALLOCATE(memory, offsets, size))
        return NO_ORIENTATION;
    memcpy(offsets, geometry->scratch, size * sizeof *offsets);
    geometry->orientations[geometry->orientation_count++] =
        (Orientation){geometry->kind_count, size, extent, offsets};
    geometry->kinds[geometry->kind_count].orientation_count++;
    return names_add(&geometry->index, memory, (const char *)offsets,
                     is_filler ? 0 : size * sizeof *offsets);
}

/* Adds those of a shape's orientations that are new, and returns any one, or NO_ORIENTATION. */
static uint32_t add_orientations(Geometry *geometry, const Figure *shape, Search *search)
{
    const Box frame = bounding_box(shape);
    uint32_t found = NO_ORIENTATION;
    for (uint32_t number = 0; number < TRANSFORMS && search_running(search); number++) {
        const Transform transform = transform_numbered(number);
        const Box turned = transform_box(&transform, frame, frame);
        if (!is_a_move(geometry->tiling, number) || !has_room_for(geometry, turned))
            continue;
        for (uint32_t i = 0; i < shape->count; i++)
            geometry->scratch[i] = offset_after(geometry, &transform, shape->cells[i], frame);
        found = find_orientation(geometry, shape->count);
        if (found == NO_ORIENTATION)
            found = add_orientation(geometry, shape->count, turned.extent, &search->memory);
        search_work(search, (uint64_t)64 * shape->count);
    }
    return found;
}

/* A piece whose orientations are known already joins their kind. */
static void add_piece(Geometry *geometry, uint32_t number, Search *search)
{
    const TilingPiece *const piece = &geometry->tiling->pieces[number];
    Kind *const fresh = &geometry->kinds[geometry->kind_count];
    *fresh = (Kind){number, piece->shape.count, .first_orientation = geometry->orientation_count,
                    .is_filler = piece->is_filler};
    geometry->scratch[0] = 0;
    const uint32_t orientation =
        piece->is_filler  ? add_orientation(geometry, 1, piece->shape.extent, &search->memory)
        : piece->most > 0 ? add_orientations(geometry, &piece->shape, search)
                          : NO_ORIENTATION;
    if (orientation == NO_ORIENTATION) {
        geometry->one_fits_nowhere |= piece->least > 0;
        return;
    }
    Kind *const kind = &geometry->kinds[geometry->orientations[orientation].kind];
    geometry->kind_count += kind == fresh;
    kind->least += piece->least;
    kind->most = kind->most == ANY_COPIES || piece->most == ANY_COPIES ? ANY_COPIES
                                                                       : kind->most + piece->most;
    geometry->spare -= (int64_t)piece->least * kind->size;
}

/* The area limits the empty cells anyway, but only once the pieces have run out of room. Where the
 * limit is low, a search does far better to know it. */
static void limit_filler(Geometry *geometry)
{
    for (Kind *kind = geometry->kinds; kind < geometry->kinds + geometry->kind_count; kind++)
        if (kind->is_filler && geometry->spare >= 0 &&
            2 * geometry->spare <= geometry->tiling->board.count)
            kind->most = (uint32_t)geometry->spare;
}

bool geometry_build(Geometry *geometry, const Tiling *tiling, bool short_side_first, Search *search)
{
    Memory *const memory = &search->memory;
    const Box box = bounding_box(&tiling->board);
    *geometry =
        (Geometry){tiling, box, .length = box_volume(box.extent), .spare = tiling->board.count};
    if (!ALLOCATE(memory, geometry->point_at, geometry->length) ||
        !ALLOCATE(memory, geometry->cell_at, geometry->length) ||
        !ALLOCATE(memory, geometry->scratch, geometry->length) ||
        !ALLOCATE(memory, geometry->kinds, tiling->piece_count) ||
        !ALLOCATE(memory, geometry->orientations, (size_t)tiling->piece_count * TRANSFORMS / 2))
        return false;
    choose_strides(geometry, short_side_first);
    number_positions(geometry);
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++)
        add_piece(geometry, piece, search);
    limit_filler(geometry);
    return search_running(search);
}

bool pieces_add_up(const Geometry *geometry, const Search *search)
{
    uint32_t divisor = 0;
    uint64_t optional = 0; /* the cells of the copies that may be left out */
    for (const Kind *kind = geometry->kinds; kind < geometry->kinds + geometry->kind_count;
         kind++) {
        divisor = common_divisor(divisor, kind->most > kind->least ? kind->size : 0);
        optional += (uint64_t)(kind->most - kind->least) * kind->size;
    }
    if (!geometry->one_fits_nowhere && geometry->spare >= 0 &&
        (uint64_t)geometry->spare <= optional && is_multiple(geometry->spare, divisor))
        return true;
    SAY(search, "the pieces that fit do not add up to the board");
    return false;
}

/* ---- Places ---- */

static bool suits_placed(const Geometry *geometry, Place place)
{
    const PlacedCell *const placed = geometry->tiling->placed,
                            first = placed[cell_of(geometry, place, 0)];
    for (uint32_t i = 1; i < size_of(geometry, place); i++)
        if (placed[cell_of(geometry, place, i)].part != first.part)
            return false;
    return first.part == NO_CELL || (first.size == size_of(geometry, place) &&
                                     !geometry->kinds[kind_of(geometry, place)].is_filler);
}

bool is_on_board(const Geometry *geometry, Place place)
{
    const Orientation *const orientation = &geometry->orientations[place.orientation];
    if (!has_room_for(geometry, (Box){geometry->point_at[place.corner], orientation->extent}))
        return false;
    for (uint32_t i = 0; i < orientation->size; i++)
        if (cell_of(geometry, place, i) == NO_CELL)
            return false;
    return !geometry->tiling->placed || suits_placed(geometry, place);
}

/* In reading order. */
static uint32_t first_cell(const Geometry *geometry, Place place)
{
    uint32_t first = NO_CELL;
    for (uint32_t i = 0; i < size_of(geometry, place); i++)
        first = cell_of(geometry, place, i) < first ? cell_of(geometry, place, i) : first;
    return first;
}

Witness tiling_witness(const Geometry *geometry, const Place *places, uint32_t count)
{
    for (const Place *place = places; place < places + count; place++) {
        const bool is_empty = geometry->kinds[kind_of(geometry, *place)].is_filler;
        const uint32_t first = is_empty ? NO_CELL : first_cell(geometry, *place);
        for (uint32_t i = 0; i < size_of(geometry, *place); i++)
            geometry->scratch[cell_of(geometry, *place, i)] = first;
    }
    return (Witness){0, geometry->scratch, geometry->tiling->board.count};
}

const char *trace_place(const Geometry *geometry, Place place, const Search *search)
{
    const uint32_t piece = geometry->kinds[kind_of(geometry, place)].piece;
    const uint32_t first = first_cell(geometry, place);
    for (uint32_t i = 0; i < size_of(geometry, place); i++)
        trace_move(search, (Move){cell_of(geometry, place, i), first + 1, piece + 1});
    return geometry->tiling->pieces[piece].name;
}
