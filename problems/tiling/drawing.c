/* A figure as text: a size, or rows of marks with an empty line between layers. */
#include "problems/tiling/format.h"

#define CELL_MARKS "#Xx*1"
#define GAP_MARKS ".-_0"

bool drawing_is_made_of_marks(Span line)
{
    return span_is_made_of(line, CELL_MARKS GAP_MARKS " \t");
}

Span lines_text(Lines lines, size_t index)
{
    return span_trim(span_after(lines.at[index].text, index == 0 ? lines.skipped : 0));
}

static Position place_of(Lines lines, size_t index)
{
    return line_position(lines.at[index], lines_text(lines, index).start);
}

static bool start(Lines lines, const char *noun, const uint64_t sizes[AXES], Memory *memory,
                  Figure *figure, Error *error)
{
    uint64_t volume = 1;
    Point extent;
    for (Axis axis = 0; axis < AXES; axis++) {
        if (sizes[axis] == 0)
            return FAIL_AT(error, place_of(lines, 0), "the %s has a side of 0", noun);
        if (sizes[axis] > TILING_MAX_VOLUME / volume)
            return FAIL_AT(error, place_of(lines, 0),
                           "the %s is too large: the limit is %d cells, gaps included", noun,
                           TILING_MAX_VOLUME);
        volume *= sizes[axis];
        extent.at[axis] = (int32_t)sizes[axis];
    }
    return figure_start(figure, extent, memory) || FAIL_MEMORY(error);
}

/* Rows by columns, and perhaps by layers. 10*10 is a size too, though it is made of marks. */
static bool parse_size(Span text, uint64_t sizes[AXES])
{
    static const Axis order[AXES] = {AXIS_ROW, AXIS_COLUMN, AXIS_LAYER};
    sizes[AXIS_LAYER] = 1;
    for (uint32_t i = 0; i < AXES; i++) {
        Span number = {text.start, 0};
        while (number.length < text.length && is_digit(text.start[number.length]))
            number.length++;
        if (number.length == 0 || !span_to_number(number, &sizes[order[i]]))
            return false;
        text = span_trim(span_after(text, number.length));
        if (text.length == 0)
            return i > 0;
        if (!span_is_made_of(span_next_character(&text), "xX*"))
            return false;
        text = span_trim(text);
    }
    return false;
}

static bool check_marks(Lines lines, size_t index, const char *noun, Error *error)
{
    for (Span rest = lines_text(lines, index); rest.length > 0;) {
        const Span mark = span_next_character(&rest);
        if (!span_is_made_of(mark, CELL_MARKS GAP_MARKS))
            return FAIL_AT(error, line_position(lines.at[index], mark.start),
                           "'%.*s' cannot stand in a %s: draw it with # for a cell and . for a "
                           "gap, one row a line, or give a size such as 6x10",
                           SHOWN(mark), noun);
    }
    return true;
}

static ptrdiff_t indentation(Lines lines, size_t index)
{
    return lines_text(lines, index).start - lines.at[index].text.start;
}

/* Spaces never stand for gaps, so a row that is indented differently may not be what was meant. */
static bool check_row(Lines lines, size_t index, const char *noun, Error *error)
{
    const size_t width = lines_text(lines, index).length, wanted = lines_text(lines, 0).length;
    if (!check_marks(lines, index, noun, error))
        return false;
    if (width != wanted)
        return FAIL_AT(error, place_of(lines, index),
                       "this row of the %s is %zu wide, but the first is %zu; write . for each gap",
                       noun, width, wanted);
    const size_t model = lines.skipped > 0 && index > 0 ? 1 : 0;
    return lines_text(lines, model).length == 0 ||
           indentation(lines, index) == indentation(lines, model) ||
           FAIL_AT(error, place_of(lines, index),
                   "this row of the %s is indented unlike those above it; write . for each gap",
                   noun);
}

static bool measure(Lines lines, const char *noun, uint64_t sizes[AXES], Error *error)
{
    size_t rows = 0;
    sizes[AXIS_LAYER] = 0;
    sizes[AXIS_COLUMN] = lines_text(lines, 0).length;
    for (size_t i = 0; i <= lines.count; i++) {
        if (i < lines.count && lines_text(lines, i).length > 0) {
            rows++;
            if (!check_row(lines, i, noun, error))
                return false;
        } else if (rows > 0) {
            if (sizes[AXIS_LAYER]++ > 0 && rows != sizes[AXIS_ROW])
                return FAIL_AT(error, place_of(lines, i - rows),
                               "an empty line starts a layer, and this layer of the %s is %zu "
                               "high, but the first is %zu",
                               noun, rows, (size_t)sizes[AXIS_ROW]);
            sizes[AXIS_ROW] = rows;
            rows = 0;
        }
    }
    return true;
}

bool figure_read(Lines lines, const char *noun, Memory *memory, Figure *figure, Error *error)
{
    uint64_t sizes[AXES] = {0};
    const bool is_size = lines.count == 1 && parse_size(lines_text(lines, 0), sizes);
    if (!(is_size || measure(lines, noun, sizes, error)) ||
        !start(lines, noun, sizes, memory, figure, error))
        return false;
    uint32_t index = 0;
    while (is_size && index < box_volume(figure->extent))
        figure_add(figure, index++);
    for (size_t i = 0; !is_size && i < lines.count; i++) {
        const Span row = lines_text(lines, i);
        for (size_t column = 0; column < row.length; column++, index++)
            if (span_has(span_of(CELL_MARKS), row.start[column]))
                figure_add(figure, index);
    }
    return figure->count > 0 ||
           FAIL_AT(error, place_of(lines, 0), "the %s has no cell; # is a cell, and . a gap", noun);
}

const char *drawing_break(Point extent, uint32_t index)
{
    const Point next = box_point(extent, index + 1);
    if (next.at[AXIS_COLUMN] > 0)
        return "";
    return next.at[AXIS_ROW] == 0 && index + 1 < box_volume(extent) ? "\n\n" : "\n";
}

void figure_write(const Figure *figure, Buffer *out)
{
    const Point extent = figure->extent;
    if (figure->count == box_volume(extent)) {
        buffer_printf(out, " %dx%d", extent.at[AXIS_ROW], extent.at[AXIS_COLUMN]);
        if (extent.at[AXIS_LAYER] > 1)
            buffer_printf(out, "x%d", extent.at[AXIS_LAYER]);
        buffer_add_char(out, '\n');
        return;
    }
    buffer_add_char(out, '\n');
    for (uint32_t index = 0; index < box_volume(extent); index++) {
        buffer_add_char(out, figure->numbers[index] == NO_CELL ? '.' : '#');
        buffer_add_text(out, drawing_break(extent, index));
    }
}
