#include "problems/sudoku/shape.h"

#include <inttypes.h>
#include <string.h>

#define BOX_AND_REGIONS "a sudoku has boxes or regions, but this one is given both"

bool shape_add_box(Shape *shape, Span text, Error *error)
{
    Span before, after = text;
    uint64_t rows, columns;
    if (!(span_cut(&after, 'x', &before) || span_cut(&after, 'X', &before)) ||
        !span_to_number(span_trim(before), &rows) || !span_to_number(span_trim(after), &columns))
        return FAIL(error, "a box is given as rows by columns, such as 3x2, not as '%.*s'",
                    SHOWN(text));
    if (rows < 2 || columns < 2 || rows > SUDOKU_MAX_SIDE / columns)
        return FAIL(error, "a box has at least 2 rows and 2 columns, and at most %d cells",
                    SUDOKU_MAX_SIDE);
    if (shape->has_regions)
        return FAIL(error, BOX_AND_REGIONS);
    if (shape->box && (shape->box != rows || shape->side != rows * columns))
        return FAIL(error, "the box is already given as %" PRIu32 "x%" PRIu32, shape->box,
                    shape->side / shape->box);
    shape->box = (uint32_t)rows;
    shape->side = (uint32_t)(rows * columns);
    return true;
}

bool shape_add_diagonals(Shape *shape, bool diagonals, Error *error)
{
    *(diagonals ? &shape->diagonals : &shape->denies_diagonals) = true;
    return !(shape->diagonals && shape->denies_diagonals) ||
           FAIL(error, "diagonals is already given as %s", diagonals ? "false" : "true");
}

void shape_add_size(Shape *shape, Line size)
{
    uint64_t side;
    span_cut(&(Span){size.text.start, size.text.length}, 'x', &size.text);
    if (!span_to_number(span_trim(size.text), &side) || side < SUDOKU_MIN_SIDE ||
        side > SUDOKU_MAX_SIDE)
        return;
    shape->size = (uint32_t)side;
    shape->size_at = size.at;
}

/* ---- Maps of regions ---- */

void sudoku_number_regions(uint8_t *regions, uint32_t side)
{
    uint8_t numbers[UINT8_MAX + 1] = {0}; /* from 1 */
    uint8_t count = 0;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        if (numbers[regions[cell]] == 0)
            numbers[regions[cell]] = ++count;
        regions[cell] = (uint8_t)(numbers[regions[cell]] - 1);
    }
}

/* Blames the region whose size is furthest from the side, such as a mistyped cell's. */
static bool check_sizes(const uint8_t *regions, uint32_t side, Error *error)
{
    uint32_t sizes[UINT8_MAX + 1] = {0};
    for (uint32_t cell = 0; cell < side * side; cell++)
        sizes[regions[cell]]++;
    uint32_t worst = 0, worst_excess = 0;
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint32_t size = sizes[regions[cell]];
        const uint32_t excess = size > side ? size - side : side - size;
        worst = excess > worst_excess ? cell : worst;
        worst_excess = excess > worst_excess ? excess : worst_excess;
    }
    return worst_excess == 0 ||
           FAIL(error,
                "in this map of regions, each needs %" PRIu32 " cells, but that of r%" PRIu32
                "c%" PRIu32 " has %" PRIu32 "; cages and extra regions are not supported",
                side, worst / side + 1, worst % side + 1, sizes[regions[worst]]);
}

bool shape_add_map(Shape *shape, const Cells *map, Error *error)
{
    const uint32_t count = map->count, side = sudoku_side_of_cells(count);
    uint8_t regions[SUDOKU_MAX_CELLS] = {0};
    if (side == 0)
        return FAIL(error, "the map of regions has %" PRIu32 " cells, which no grid has", count);
    for (uint32_t cell = 0; cell < count; cell++) {
        const Mark mark = map->marks[cell];
        if (mark == MARK_STRAY || mark >= MARK_CANDIDATES)
            return FAIL(error, "a map of regions has ASCII characters, or numbers below 100");
        regions[cell] = (uint8_t)(mark < MARK_NUMBER ? mark : mark - MARK_NUMBER + MARK_STRAY);
    }
    sudoku_number_regions(regions, side);
    if (!check_sizes(regions, side, error))
        return false;
    if (shape->box)
        return FAIL(error, BOX_AND_REGIONS);
    if (shape->has_regions && (shape->side != side || memcmp(shape->regions, regions, count) != 0))
        return FAIL(error, "this map of regions is not the one that was already given");
    shape->side = side;
    shape->has_regions = true;
    memcpy(shape->regions, regions, count);
    return true;
}

/* A map's rows, as they are read. */
typedef struct MapRows {
    Cells cells;
    uint32_t width;
} MapRows;

static bool add_row(MapRows *map, const Cells *row, Error *error)
{
    if ((map->width > 0 && row->count != map->width) ||
        map->cells.count + row->count > SUDOKU_MAX_CELLS)
        return FAIL(error,
                    "line %" PRIu32 " of the map of regions does not fit, with its %" PRIu32
                    " cells",
                    map->width ? map->cells.count / map->width + 1 : 1, row->count);
    memcpy(map->cells.marks + map->cells.count, row->marks, row->count * sizeof(Mark));
    map->cells.count += map->width = row->count;
    return true;
}

static bool add_rows(MapRows *map, Source source, Error *error)
{
    Cells row;
    Text text;
    bool read = true;
    if (source.value && cells_of_list(source.value, &row))
        return add_row(map, &row, error);
    if (source.value && source.value->first && source.value->first->kind == VALUE_LIST) {
        for (const Value *each = source.value->first; read && each; each = each->next)
            read = add_rows(map, (Source){.value = each}, error);
        return read;
    }
    text_open(&text, source);
    text.tidies_all = true;
    for (Line line; read && text_next_data(&text, &line);) {
        cells_split(line.text, 0, &row);
        read = span_is_made_of(line.text, "+-=| \t") || add_row(map, &row, error);
    }
    text_close(&text);
    return read && text_check_whole(&text, error);
}

bool shape_read_map(Shape *shape, Source source, Error *error)
{
    MapRows map = {0};
    if (!add_rows(&map, source, error))
        return false;
    if (map.width != map.cells.count && map.width * map.width != map.cells.count)
        return FAIL(error, "the map of regions has %" PRIu32 " rows of %" PRIu32 " cells",
                    map.width ? map.cells.count / map.width : 0, map.width);
    return shape_add_map(shape, &map.cells, error);
}

/* ---- The whole shape ---- */

bool shape_from_arguments(Shape *shape, Arguments arguments, const char **blamed, Error *error)
{
    const char *const box = argument_for(arguments, "box").text;
    const char *const map = argument_for(arguments, "regions").text;
    *shape = (Shape){.diagonals = argument_for(arguments, "diagonals").number > 0};
    *blamed = "box";
    if (box && !shape_add_box(shape, span_of(box), error))
        return false;
    *blamed = map ? "regions" : "box";
    return !map || shape_read_map(shape, (Source){.bytes = span_of(map)}, error);
}

bool shape_check_diagonals(const Shape *shape, Error *error)
{
    return !shape->named[TRAIT_DIAGONALS].line || shape->diagonals || shape->denies_diagonals ||
           FAIL_AT(error, shape->named[TRAIT_DIAGONALS],
                   "this names the diagonal rule; give --diagonals, or write 'diagonals: true' or "
                   "'diagonals: false' before the grid");
}

bool shape_apply(const Shape *shape, uint32_t drawn_box, Sudoku *sudoku, Memory *memory,
                 Error *error)
{
    const uint32_t side = sudoku->side;
    if (shape->side && shape->side != side)
        return FAIL(error, "the grid has side %" PRIu32 ", but its %s is for side %" PRIu32, side,
                    shape->box ? "box" : "map of regions", shape->side);
    if (shape->size && shape->size != side && shape->size * shape->size != side)
        return FAIL_AT(error, shape->size_at, "this is not the grid's side, which is %" PRIu32,
                       side);
    if (shape->houses_at.line && shape->has_regions == (shape->named[TRAIT_BOX].line > 0))
        return FAIL_AT(error, shape->houses_at,
                       "rules that name rows or columns must name either boxes or regions too");
    if (!shape_check_diagonals(shape, error))
        return false;
    sudoku->diagonals = shape->diagonals;
    if (shape->has_regions) {
        uint8_t *regions;
        if (!ALLOCATE(memory, regions, side * side))
            return FAIL_MEMORY(error);
        sudoku->box = 0;
        sudoku->regions = memcpy(regions, shape->regions, side * side);
        return true;
    }
    if (shape->named[TRAIT_REGIONS].line && !shape->box)
        return FAIL_AT(error, shape->named[TRAIT_REGIONS],
                       "this names a jigsaw's regions or denies the boxes, but the grid has no map "
                       "of regions; add one, or give --regions, or --box if it has boxes");
    sudoku->box = shape->box ? shape->box : drawn_box;
    if (shape->named[TRAIT_BOX].line && !sudoku->box && !sudoku_has_square_boxes(side))
        return FAIL_AT(error, shape->named[TRAIT_BOX],
                       "this speaks of the boxes; say which way they lie with --box, as in 3x2");
    sudoku->box = sudoku->box ? sudoku->box : sudoku_usual_box(side);
    return sudoku->box > 0 ||
           FAIL(error,
                "a grid of side %" PRIu32 " has no usual boxes, as 4, 6, 8, 9, 10, 12, 16 and 25 "
                "do; it needs --box or a map of regions",
                side);
}
