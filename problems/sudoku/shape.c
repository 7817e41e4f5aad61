#include "problems/sudoku/shape.h"

#include <inttypes.h>
#include <string.h>

#include "problems/sudoku/houses.h"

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

bool shape_add_rule(Shape *shape, HouseKind kind, bool holds, Error *error)
{
    *(holds ? &shape->rules : &shape->denied_rules) |= HOUSE_BIT(kind);
    return !(shape->rules & shape->denied_rules) ||
           FAIL(error, "%s is already given as %s", house_kinds[kind].rule,
                holds ? "false" : "true");
}

void shape_name(Shape *shape, uint32_t kind, Position at)
{
    shape->named_at[kind] = shape_names(shape, kind) ? shape->named_at[kind] : at;
    shape->named |= HOUSE_BIT(kind);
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
                "c%" PRIu32 " has %" PRIu32
                "; a map of cages or further houses needs the title 'Cages' or 'Houses'",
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

static Source source_of(Argument argument)
{
    return argument.value ? (Source){.value = argument.value}
                          : (Source){.bytes = span_of(argument.text)};
}

static bool read_rules(Shape *shape, Source source, Error *error)
{
    Choices names = {0};
    Text text;
    int found = 0;
    for (int kind = FIRST_NAMED_RULE; kind <= LAST_NAMED_RULE; kind++)
        choices_add(&names, house_kinds[kind].rule);
    text_open(&text, source);
    for (Line line; found >= 0 && text_next_line(&text, &line);)
        for (Span word; found >= 0 && (word = span_next_word(&line.text, ",")).length > 0;)
            if ((found = choose(&names, "rule", word.start, word.length, error)) >= 0)
                shape->rules |= HOUSE_BIT(FIRST_NAMED_RULE + found);
    text_close(&text);
    return found >= 0 && text_check_whole(&text, error);
}

/* Only a case's value has places that an error can point to. */
static bool read_listed(Shape *shape, HouseKind kind, Argument argument, Error *error)
{
    const uint32_t before = shape->listed.count;
    const bool read = listed_read(&shape->listed, kind, source_of(argument), error);
    if (!read && !argument.value && error->at.line > 0)
        error_add(error, " (line %" PRIu64 " of the houses)", error->at.line);
    for (uint32_t i = before; i < shape->listed.count && !argument.value; i++)
        shape->listed.store->at[i].at = NOWHERE;
    error->at = argument.value ? error->at : NOWHERE;
    return read;
}

bool shape_from_arguments(Shape *shape, Arguments arguments, HouseStore *store, const char **blamed,
                          Error *error)
{
    const char *const box = argument_for(arguments, "box").text;
    const char *const map = argument_for(arguments, "regions").text;
    const Argument rules = argument_for(arguments, "rules"),
                   houses = argument_for(arguments, "houses");
    const Argument cages = argument_for(arguments, "cages"),
                   diagonals = argument_for(arguments, "diagonals");
    *shape = (Shape){.listed.store = store};
    *blamed = "rules";
    if (rules.text && !read_rules(shape, source_of(rules), error))
        return false;
    if (diagonals.text && !diagonals.number && shape->rules & HOUSE_BIT(HOUSE_DIAGONAL))
        return FAIL(error, "the rules have the diagonals, but 'diagonals' is false");
    shape->rules |= diagonals.number ? HOUSE_BIT(HOUSE_DIAGONAL) : 0;
    *blamed = "houses";
    if ((houses.text && !read_listed(shape, HOUSE_EXTRA, houses, error)) ||
        (cages.value && !read_listed(shape, HOUSE_CAGE, cages, error)))
        return false;
    *blamed = "box";
    if (box && !shape_add_box(shape, span_of(box), error))
        return false;
    *blamed = map ? "regions" : "box";
    return !map || shape_read_map(shape, (Source){.bytes = span_of(map)}, error);
}

bool shape_check_rules(const Shape *shape, Error *error)
{
    const uint32_t open = shape->named & ~(shape->rules | shape->denied_rules);
    for (int kind = FIRST_NAMED_RULE; open && kind <= LAST_NAMED_RULE; kind++) {
        const char *const rule = house_kinds[kind].rule;
        if (open & HOUSE_BIT(kind))
            return FAIL_AT(error, shape->named_at[kind],
                           "this names the %s rule; give --%s%s, or write '%s: true' or '%s: "
                           "false' before the grid",
                           kind == HOUSE_DIAGONAL ? "diagonal" : rule,
                           kind == HOUSE_DIAGONAL ? "" : "rules ", rule, rule, rule);
    }
    return true;
}

static bool check_listed(const Shape *shape, Error *error)
{
    if (shape_names(shape, HOUSE_CAGE) && !(shape->listed.kinds & HOUSE_BIT(HOUSE_CAGE)))
        return FAIL_AT(error, shape->named_at[HOUSE_CAGE],
                       "this names a killer's cages, but the grid has none; list them, as in 'cage "
                       "r1c1 r1c2 = 3'");
    return !shape_names(shape, HOUSE_EXTRA) || shape->listed.kinds & HOUSE_BIT(HOUSE_EXTRA) ||
           (shape->rules & HOUSE_BIT(HOUSE_WINDOW) && !shape->names_no_window) ||
           FAIL_AT(error, shape->named_at[HOUSE_EXTRA],
                   "this names further houses, but the grid has none; give --houses, or draw them "
                   "under the title 'Houses'");
}

static bool apply_rules(const Shape *shape, Sudoku *sudoku, Memory *memory, Error *error)
{
    sudoku->rules = shape->rules;
    if (sudoku_has_rule(sudoku, HOUSE_WINDOW) && !sudoku_has_square_boxes(sudoku->side))
        return FAIL(error, "a windoku has side 4, 9, 16 or 25; draw other windows as houses");
    if (sudoku_has_rule(sudoku, HOUSE_GROUP) && shape->has_regions)
        return FAIL(
            error,
            "disjoint groups are places in boxes, which a jigsaw lacks; draw them as houses");
    return shape_check_rules(shape, error) && check_listed(shape, error) &&
           listed_apply(&shape->listed, sudoku, memory, error);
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
    if (shape->houses_at.line && shape->has_regions == shape_names(shape, HOUSE_BOX))
        return FAIL_AT(error, shape->houses_at,
                       "rules that name rows or columns must name either boxes or regions too");
    if ((shape->rules || shape->named || shape->listed.count) &&
        !apply_rules(shape, sudoku, memory, error))
        return false;
    if (shape->has_regions) {
        uint8_t *regions;
        if (!ALLOCATE(memory, regions, side * side))
            return FAIL_MEMORY(error);
        sudoku->box = 0;
        sudoku->regions = memcpy(regions, shape->regions, side * side);
        return true;
    }
    if (shape_names(shape, JIGSAW) && !shape->box)
        return FAIL_AT(error, shape->named_at[JIGSAW],
                       "this names a jigsaw's regions or denies the boxes, but the grid has no map "
                       "of regions; add one, or give --regions, or --box if it has boxes");
    sudoku->box = shape->box ? shape->box : drawn_box;
    if (shape_names(shape, HOUSE_BOX) && !sudoku->box && !sudoku_has_square_boxes(side))
        return FAIL_AT(error, shape->named_at[HOUSE_BOX],
                       "this speaks of the boxes; say which way they lie with --box, as in 3x2");
    sudoku->box = sudoku->box ? sudoku->box : sudoku_usual_box(side);
    return sudoku->box > 0 ||
           FAIL(error,
                "a grid of side %" PRIu32 " has no usual boxes, as 4, 6, 8, 9, 10, 12, 16 and 25 "
                "do; it needs --box or a map of regions",
                side);
}
