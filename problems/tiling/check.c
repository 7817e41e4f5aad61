/* The checker. It turns the pieces by itself, and compares them with the parts cell by cell. */
#include "problems/tiling/format.h"

#include <inttypes.h>

#include "core/numbers.h"

/* Where a rotation takes a step along each axis. */
typedef struct Rotation {
    Point step[AXES];
} Rotation;

typedef struct Checker {
    const Tiling *tiling;
    Rotation rotations[24];
    uint32_t rotation_count;
    const uint32_t *parts; /* the witness */
    uint32_t *sizes;       /* of each part, at its first cell */
    uint32_t *used;        /* copies of each piece */
} Checker;

static Point cross_product(Point a, Point b)
{
    return (Point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

/* A rotation is settled by where two axes go, since the third is their cross product. Those that
 * keep the layers' axis come first, and the very first moves nothing. */
static Checker checker_new(const Tiling *tiling)
{
    static const Point steps[SIDES] = {{{0, 1, 0}},  {{0, -1, 0}}, {{0, 0, 1}},
                                       {{0, 0, -1}}, {{-1, 0, 0}}, {{1, 0, 0}}};
    Checker checker = {.tiling = tiling};
    for (uint32_t up = SIDES; up-- > 0;)
        for (uint32_t down = 0; down < SIDES; down++)
            if (up / 2 != down / 2)
                checker.rotations[checker.rotation_count++] =
                    (Rotation){{steps[up], steps[down], cross_product(steps[up], steps[down])}};
    if (tiling->moves == MOVES_FIXED)
        checker.rotation_count = 1;
    else if (tiling->moves == MOVES_ROTATE && tiling->board.extent.at[AXIS_LAYER] == 1)
        checker.rotation_count = 4;
    return checker;
}

static Point rotate(const Rotation *rotation, Point point)
{
    Point image = {{0}};
    for (Axis from = 0; from < AXES; from++)
        for (Axis to = 0; to < AXES; to++)
            image.at[to] += point.at[from] * rotation->step[from].at[to];
    return image;
}

static bool is_before(Point a, Point b)
{
    Axis axis = 0;
    while (axis < AXES - 1 && a.at[axis] == b.at[axis])
        axis++;
    return a.at[axis] < b.at[axis];
}

static Point first_point(const Figure *shape, const Rotation *rotation)
{
    Point first = rotate(rotation, shape->cells[0]);
    for (uint32_t i = 1; i < shape->count; i++) {
        const Point point = rotate(rotation, shape->cells[i]);
        first = is_before(point, first) ? point : first;
    }
    return first;
}

/* What lies under a point of a rotated shape that has its point `first` on `cell`. */
static uint32_t cell_under(const Figure *board, Point point, Point first, uint32_t cell)
{
    for (Axis axis = 0; axis < AXES; axis++)
        point.at[axis] += board->cells[cell].at[axis] - first.at[axis];
    return figure_cell_at(board, point);
}

/* Whether the rotated piece, with its point `first` on `cell`, lies on the board, and is a placed
 * part or clear of them; and if there is a witness, whether it lies in that cell's part. */
static bool lies_at(const Checker *checker, const TilingPiece *piece, const Rotation *rotation,
                    Point first, uint32_t cell)
{
    const Figure *const board = &checker->tiling->board, *const shape = &piece->shape;
    const PlacedCell *const placed = checker->parts ? NULL : checker->tiling->placed;
    if (placed && placed[cell].part != NO_CELL &&
        (placed[cell].size != shape->count || piece->is_filler))
        return false;
    for (uint32_t i = 0; i < shape->count; i++) {
        const uint32_t under = cell_under(board, rotate(rotation, shape->cells[i]), first, cell);
        if (under == NO_CELL || (checker->parts && checker->parts[under] != cell) ||
            (placed && placed[under].part != placed[cell].part))
            return false;
    }
    return true;
}

/* Whether the piece lies somehow with its first point on one of the cells from `from` to `to`. */
static bool lies_between(const Checker *checker, const TilingPiece *piece, uint32_t from,
                         uint32_t to)
{
    for (uint32_t i = 0; i < checker->rotation_count; i++) {
        const Point first = first_point(&piece->shape, &checker->rotations[i]);
        for (uint32_t cell = from; cell <= to; cell++)
            if (lies_at(checker, piece, &checker->rotations[i], first, cell))
                return true;
    }
    return false;
}

/* Equal pieces can stand in for each other, so a part may take any that matches. It takes one that
 * must be used before one that need not be. */
typedef enum Supply { SUPPLY_OWED, SUPPLY_FREE, SUPPLY_SPENT, SUPPLIES } Supply;

static bool identify_part(const Checker *checker, uint32_t part, uint32_t *found, Error *error)
{
    const Tiling *const tiling = checker->tiling;
    for (Supply wanted = 0; wanted < SUPPLIES; wanted++) {
        for (uint32_t i = 0; i < tiling->piece_count; i++) {
            const TilingPiece *const piece = &tiling->pieces[i];
            const Supply supply = checker->used[i] < piece->least  ? SUPPLY_OWED
                                  : checker->used[i] < piece->most ? SUPPLY_FREE
                                                                   : SUPPLY_SPENT;
            if (supply != wanted || piece->is_filler ||
                piece->shape.count != checker->sizes[part] ||
                !lies_between(checker, piece, part, part))
                continue;
            checker->used[i]++;
            *found = i;
            return supply != SUPPLY_SPENT ||
                   FAIL(error, "the part at %s is one copy too many of the piece %s",
                        tiling_cell_name(tiling, part).text, piece->name);
        }
    }
    return FAIL(error, "the part at %s, of size %" PRIu32 ", is none of the pieces%s",
                tiling_cell_name(tiling, part).text, checker->sizes[part],
                tiling->moves == MOVES_FLIP ? "" : ", as they may be moved");
}

static bool identify_parts(Checker *checker, const uint32_t *parts, Memory *memory,
                           uint32_t **piece_at, Error *error)
{
    const Tiling *const tiling = checker->tiling;
    const uint32_t cells = tiling->board.count;
    checker->parts = parts;
    if (!ALLOCATE(memory, checker->sizes, cells) || !ALLOCATE(memory, *piece_at, cells) ||
        !ALLOCATE(memory, checker->used, tiling->piece_count))
        return FAIL_MEMORY(error);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (parts[cell] == NO_CELL)
            continue;
        if (parts[cell] > cell || parts[parts[cell]] != parts[cell])
            return FAIL(error, "the number of %s is not the first cell of a part",
                        tiling_cell_name(tiling, cell).text);
        checker->sizes[parts[cell]]++;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        if (parts[cell] == cell && !identify_part(checker, cell, &(*piece_at)[cell], error))
            return false;
    return true;
}

bool tiling_identify_some(const Tiling *tiling, const uint32_t *parts, Memory *memory,
                          uint32_t **piece_at, Error *error)
{
    Checker checker = checker_new(tiling);
    return identify_parts(&checker, parts, memory, piece_at, error);
}

static bool check_cells(const Checker *checker, Error *error)
{
    const Tiling *const tiling = checker->tiling;
    const bool may_be_empty = tiling_has_filler(tiling);
    for (uint32_t cell = 0; cell < tiling->board.count; cell++) {
        const uint32_t part = checker->parts[cell];
        const PlacedCell placed =
            tiling->placed ? tiling->placed[cell] : (PlacedCell){.part = NO_CELL};
        if (part == NO_CELL && !may_be_empty)
            return FAIL(error, "%s is not covered", tiling_cell_name(tiling, cell).text);
        if (placed.part != NO_CELL && (part != placed.part || checker->sizes[part] != placed.size))
            return FAIL(error, "%s is not covered by the piece %c that is placed there",
                        tiling_cell_name(tiling, cell).text, placed.letter);
    }
    return true;
}

bool tiling_identify(const Tiling *tiling, const Witness *witness, Memory *memory,
                     uint32_t **piece_at, Error *error)
{
    Checker checker = checker_new(tiling);
    if (witness->length != tiling->board.count || witness->value != 0)
        return FAIL(error, "a tiling has a number for each of the %" PRIu32 " cells, and value 0",
                    tiling->board.count);
    if (!identify_parts(&checker, witness->numbers, memory, piece_at, error) ||
        !check_cells(&checker, error))
        return false;
    for (uint32_t i = 0; i < tiling->piece_count; i++) {
        const TilingPiece *const piece = &tiling->pieces[i];
        if (checker.used[i] < piece->least)
            return FAIL(error, "it uses %" PRIu32 " of the piece %s, and not %s%" PRIu32,
                        checker.used[i], piece->name, piece->most > piece->least ? "at least " : "",
                        piece->least);
    }
    return true;
}

bool tiling_check(const void *instance, const Witness *witness, Error *error)
{
    Memory scratch = {0};
    uint32_t *piece_at;
    const bool is_right = tiling_identify(instance, witness, &scratch, &piece_at, error);
    memory_release(&scratch);
    return is_right;
}

Coverage tiling_coverage(const Tiling *tiling, const TilingPiece *piece, const Weighting *weighting)
{
    const Figure *const shape = &piece->shape;
    const Checker checker = checker_new(tiling);
    Coverage coverage = {0};
    for (uint32_t turn = 0; turn < checker.rotation_count; turn++) {
        const Rotation *const rotation = &checker.rotations[turn];
        const Point first = first_point(shape, rotation);
        for (uint32_t cell = 0; cell < tiling->board.count; cell++) {
            if (!lies_at(&checker, piece, rotation, first, cell))
                continue;
            int64_t sum = 0;
            for (uint32_t i = 0; i < shape->count; i++) {
                const Point point = rotate(rotation, shape->cells[i]);
                sum += weighting->weights[cell_under(&tiling->board, point, first, cell)];
            }
            sum = weighting->modulus > 0 ? sum % weighting->modulus : sum;
            coverage.least = coverage.fits && coverage.least < sum ? coverage.least : sum;
            coverage.most = coverage.fits && coverage.most > sum ? coverage.most : sum;
            coverage.fits = true;
        }
    }
    return coverage;
}

bool tiling_explain_none(const void *instance, Error *reason)
{
    const Tiling *const tiling = instance;
    const Checker checker = checker_new(tiling);
    const uint32_t cells = tiling->board.count;
    uint64_t least = 0, most = 0;
    uint32_t step = 0; /* of the areas that the pieces can have */
    for (uint32_t i = 0; i < tiling->piece_count; i++) {
        const TilingPiece *const piece = &tiling->pieces[i];
        const bool fits = lies_between(&checker, piece, 0, cells - 1);
        if (!fits && piece->least > 0) {
            error_set(reason, NOWHERE, "the piece %s fits nowhere on the board", piece->name);
            if (tiling->placed && cells < box_volume(tiling->board.extent))
                error_add(reason, "; in its drawing a free cell is #, and . is a gap");
            return true;
        }
        least += (uint64_t)piece->least * piece->shape.count;
        most += fits ? (uint64_t)piece->most * piece->shape.count : 0;
        step = fits && piece->most > piece->least ? common_divisor(step, piece->shape.count) : step;
    }
    const uint64_t area = least > cells ? least : most;
    if (most == 0)
        error_set(reason, NOWHERE,
                  "of those that may be used, no piece fits anywhere on the board");
    else if (least > cells || most < cells)
        error_set(reason, NOWHERE,
                  "the pieces have %s%" PRIu64 " cell%s, and the board has %" PRIu32,
                  least == most   ? ""
                  : least > cells ? "at least "
                                  : "at most ",
                  area, area == 1 ? "" : "s", cells);
    else if (step > 0 && (cells - least) % step != 0)
        error_set(reason, NOWHERE,
                  "no copies of the pieces add up to the board's %" PRIu32 " cells", cells);
    else
        return false;
    if (most > 0 && least < cells)
        error_add(reason, "; if cells may stay empty, give --spare");
    return true;
}
