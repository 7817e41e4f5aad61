#include "reductions/tiling/placements.h"

#include <stdlib.h>
#include <string.h>

/* The first 4 poses keep a figure in its plane, the first 24 are rotations, and the rest mirror. */
enum { PLANE_POSES = 4, ROTATED_POSES = 24 };

static Point quarter_turns(Point point, Axis from, Axis to, uint32_t turns)
{
    for (; turns > 0; turns--) {
        const int32_t kept = point.at[from];
        point.at[from] = -point.at[to];
        point.at[to] = kept;
    }
    return point;
}

/* Spins the point about the vertical, and then tips the vertical into one of six directions. */
static Point posed(Point point, uint32_t pose)
{
    const uint32_t tip = pose % ROTATED_POSES / PLANE_POSES;
    if (pose >= ROTATED_POSES)
        point.at[AXIS_COLUMN] = -point.at[AXIS_COLUMN];
    point = quarter_turns(point, AXIS_ROW, AXIS_COLUMN, pose % PLANE_POSES);
    return tip < 4 ? quarter_turns(point, AXIS_LAYER, AXIS_ROW, tip)
                   : quarter_turns(point, AXIS_LAYER, AXIS_COLUMN, tip == 4 ? 1 : 3);
}

static int compare_points(const void *left, const void *right)
{
    const Point *const a = left, *const b = right;
    for (Axis axis = 0; axis < AXES; axis++)
        if (a->at[axis] != b->at[axis])
            return a->at[axis] < b->at[axis] ? -1 : 1;
    return 0;
}

static Point shifted(Point point, Point by, int32_t sign)
{
    for (Axis axis = 0; axis < AXES; axis++)
        point.at[axis] += sign * by.at[axis];
    return point;
}

/* The figure's points in a pose, in their own order, and measured from the least of them. */
static void pose_figure(const Figure *figure, uint32_t pose, Point *points)
{
    Point least = posed(figure->cells[0], pose);
    for (uint32_t i = 0; i < figure->count; i++) {
        points[i] = posed(figure->cells[i], pose);
        least = compare_points(&points[i], &least) < 0 ? points[i] : least;
    }
    for (uint32_t i = 0; i < figure->count; i++)
        points[i] = shifted(points[i], least, -1);
}

/* The cells under the points, if the least is laid on `first`. False if one is off the board. */
static bool cells_under(const Figure *board, const Point *points, uint32_t count, uint32_t first,
                        uint32_t *cells)
{
    for (uint32_t i = 0; i < count; i++)
        if ((cells[i] = figure_cell_at(board, shifted(points[i], board->cells[first], 1))) ==
            NO_CELL)
            return false;
    return true;
}

/* A placement is one of the placed parts, or has none of their cells. */
static bool respects_placed(const Tiling *tiling, Shape shape, const uint32_t *cells)
{
    uint32_t taken = 0, in_first = 0;
    for (uint32_t i = 0; tiling->placed && i < shape.size; i++) {
        taken += tiling->placed[cells[i]].part != NO_CELL;
        in_first += tiling->placed[cells[i]].part == cells[0];
    }
    return taken == 0 || (in_first == shape.size && tiling->placed[cells[0]].size == shape.size &&
                          !shape.is_filler);
}

static bool slide(Placements *all, uint32_t shape, const Point *points, Search *search)
{
    const Figure *const board = &all->tiling->board;
    const uint32_t size = all->shapes[shape].size;
    for (uint32_t first = 0; first < board->count; first++) {
        if (!search_work(search, (uint64_t)8 * size) ||
            !RESERVE(&search->memory, all->cells, all->cell_capacity, all->cell_count + size) ||
            !RESERVE(&search->memory, all->list, all->list_capacity, all->count + 1U))
            return false;
        if (cells_under(board, points, size, first, all->cells + all->cell_count) &&
            respects_placed(all->tiling, all->shapes[shape], all->cells + all->cell_count)) {
            all->list[all->count++] = (Placement){shape, all->cell_count};
            all->cell_count += size;
        }
    }
    return true;
}

static uint32_t poses_allowed(const Tiling *tiling)
{
    if (tiling->moves == MOVES_FIXED)
        return 1;
    const bool is_flat = tiling->board.extent.at[AXIS_LAYER] == 1;
    return tiling->moves == MOVES_ROTATE && is_flat ? PLANE_POSES : ROTATED_POSES;
}

/* `seen` numbers the poses met so far, and `shape_of` says whose they are. The filler's pose goes
 * by no points, so that no piece is taken for it. */
static bool add_piece(Placements *all, uint32_t number, Names *seen, uint32_t *shape_of,
                      Search *search)
{
    const TilingPiece *const piece = &all->tiling->pieces[number];
    const uint32_t size = piece->shape.count;
    uint32_t shape = all->shape_count;
    Point *points;
    if (!ALLOCATE(&search->memory, points, size))
        return false;
    all->shapes[shape] = (Shape){.piece = number, .size = size, .is_filler = piece->is_filler};
    for (uint32_t pose = 0; pose < poses_allowed(all->tiling); pose++) {
        pose_figure(&piece->shape, pose, points);
        qsort(points, size, sizeof *points, compare_points);
        const uint32_t known = seen->count;
        const uint32_t found = names_add(seen, &search->memory, (const char *)points,
                                         piece->is_filler ? 0 : size * sizeof *points);
        if (found == NO_NAME || (found == known && !slide(all, shape, points, search)))
            return false;
        if (found == known)
            shape_of[found] = shape;
        shape = shape_of[found];
    }
    all->shape_count += shape == all->shape_count;
    Shape *const joined = &all->shapes[shape];
    joined->least += piece->least;
    joined->most =
        piece->most > ANY_COPIES - joined->most ? ANY_COPIES : joined->most + piece->most;
    memory_free(&search->memory, points);
    return true;
}

bool placements_list(Placements *placements, const Tiling *tiling, Search *search)
{
    Names seen = {0};
    uint32_t *shape_of;
    *placements = (Placements){.tiling = tiling};
    if (!ALLOCATE(&search->memory, placements->shapes, tiling->piece_count) ||
        !ALLOCATE(&search->memory, shape_of, (size_t)tiling->piece_count * ROTATED_POSES))
        return false;
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++)
        if (tiling->pieces[piece].most > 0 &&
            !add_piece(placements, piece, &seen, shape_of, search))
            return false;
    names_free(&seen, &search->memory);
    return true;
}

/* A symmetry is a pose in which the board lies on itself. Some poses move the cells alike. */
bool symmetries_list(BoardSymmetries *symmetries, const Figure *board, Memory *memory)
{
    Point *points;
    uint32_t *image = NULL;
    symmetries->count = 0;
    if (!ALLOCATE(memory, points, board->count))
        return false;
    for (uint32_t pose = 0; pose < MOST_SYMMETRIES; pose++) {
        if (!image && !ALLOCATE(memory, image, board->count))
            return false;
        pose_figure(board, pose, points);
        bool is_new = cells_under(board, points, board->count, 0, image);
        for (uint32_t i = 0; is_new && i < symmetries->count; i++)
            is_new = memcmp(symmetries->images[i], image, board->count * sizeof *image) != 0;
        if (is_new) {
            symmetries->images[symmetries->count++] = image;
            image = NULL;
        }
    }
    return true;
}
