/* A figure as text: a size, or rows of marks with an empty line between layers. */
#include "problems/tiling/format.h"

#define CELL_MARKS "#Xx*1"
#define GAP_MARKS ".-_0"

bool drawing_is_made_of_marks(Span line)
{
    return span_is_made_of(line, CELL_MARKS GAP_MARKS " \t");
}

bool drawing_is_letter(char mark)
{
    return is_upper(to_upper(mark)) && !strchr(CELL_MARKS, mark);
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

/* What a look at all the rows shows. */
typedef struct Survey {
    Lines lines;
    const char *noun;
    size_t margin;    /* the least indentation */
    bool is_ragged;   /* the rows differ in width or indentation */
    bool is_indented; /* in indentation */
    bool has_gap_marks, has_letters, has_neighbours;
    uint64_t sizes[AXES];
} Survey;

static size_t indentation(Lines lines, size_t index)
{
    return (size_t)(lines_text(lines, index).start - lines.at[index].text.start);
}

static bool survey_marks(Survey *survey, size_t index, Error *error)
{
    char last = ' ';
    for (Span rest = lines_text(survey->lines, index); rest.length > 0;) {
        const Span mark = span_next_character(&rest);
        if (!span_is_made_of(mark, CELL_MARKS GAP_MARKS TILING_LETTERS " "))
            return FAIL_AT(error, line_position(survey->lines.at[index], mark.start),
                           "'%.*s' cannot stand in a %s: draw it with # for a cell and . for a "
                           "gap, one row a line, or give a size such as 6x10",
                           SHOWN(mark), survey->noun);
        survey->has_gap_marks |= span_is_made_of(mark, GAP_MARKS);
        survey->has_letters |= drawing_is_letter(*mark.start);
        survey->has_neighbours |= last != ' ' && *mark.start != ' ';
        last = *mark.start;
    }
    return true;
}

/* A first row that stands beside its key has no indentation of its own. */
static bool survey_rows(Survey *survey, Error *error)
{
    const Lines lines = survey->lines;
    size_t rows = 0;
    survey->margin = SIZE_MAX;
    for (size_t i = 0; i <= lines.count; i++) {
        if (i < lines.count && lines_text(lines, i).length > 0) {
            rows++;
            if (!survey_marks(survey, i, error))
                return false;
            survey->is_ragged |= lines_text(lines, i).length != lines_text(lines, 0).length;
            if (i == 0 && lines.skipped > 0 && lines.count > 1)
                continue;
            survey->is_indented |=
                survey->margin != SIZE_MAX && indentation(lines, i) != survey->margin;
            survey->margin =
                indentation(lines, i) < survey->margin ? indentation(lines, i) : survey->margin;
        } else if (rows > 0) {
            if (survey->sizes[AXIS_LAYER]++ > 0 && rows != survey->sizes[AXIS_ROW])
                return FAIL_AT(error, place_of(lines, i - rows),
                               "an empty line starts a layer, and this layer of the %s is %zu "
                               "high, but the first is %zu",
                               survey->noun, rows, (size_t)survey->sizes[AXIS_ROW]);
            survey->sizes[AXIS_ROW] = rows;
            rows = 0;
        }
    }
    survey->is_ragged |= survey->is_indented;
    return true;
}

/* A row from the margin on, where it is ragged, so that its leading spaces are gaps. */
static Span row_of(const Survey *survey, size_t index)
{
    const Span text = lines_text(survey->lines, index);
    const bool has_lead = survey->is_ragged && text.length > 0;
    return span_between(has_lead ? survey->lines.at[index].text.start + survey->margin : text.start,
                        span_end(text));
}

/* YAML takes the spaces from before an unquoted row, which then shows only in its place. */
static bool has_lost_spaces(Lines lines, size_t index)
{
    const Line row = lines.at[index], above = lines.at[index - (index > 0)];
    return row.value && (row.value->plain || row.value->folded) && row.at.line != above.at.line &&
           row.at.column != above.at.column && lines_text(lines, index).length > 0 &&
           lines_text(lines, index - 1).length > 0;
}

/* Spaces are gaps only where they can be nothing else. */
static bool check_indentation(const Survey *survey, size_t index, Error *error)
{
    const Lines lines = survey->lines;
    const Span lead = {lines.at[index].text.start, indentation(lines, index)};
    const char *why = NULL;
    if ((survey->is_ragged || survey->has_letters) && has_lost_spaces(lines, index))
        why = "YAML drops the spaces before it; use a | block, or";
    else if (survey->is_ragged && index == 0 && lines.skipped > 0 && lead.length != survey->margin)
        why = "it stands beside its key, and the others do not start below it; give it a line of "
              "its own, or";
    else if (survey->is_indented &&
             (span_has(lead, '\t') || (survey->has_gap_marks && lead.length > survey->margin)))
        why = "it is indented unlike the others;";
    return !why ||
           FAIL_AT(error, place_of(lines, index),
                   "it is not clear where this row of the %s starts: %s write . for each gap",
                   survey->noun, why);
}

/* Spaces may also set cells or layers apart. Then no two marks touch, or a column has no mark. */
static bool check_inner_spaces(const Survey *survey, const bool *has_mark, size_t index,
                               Error *error)
{
    const Span row = row_of(survey, index);
    for (const char *next = lines_text(survey->lines, index).start; next < span_end(row); next++)
        if (*next == ' ' &&
            (!survey->has_neighbours || survey->has_gap_marks || !has_mark[next - row.start]))
            return FAIL_AT(error, line_position(survey->lines.at[index], next),
                           "this space may be a gap in the %s, or only set its cells apart; write "
                           ". for each gap, and no spaces",
                           survey->noun);
    return true;
}

static bool measure(Survey *survey, Error *error)
{
    if (!survey_rows(survey, error))
        return false;
    for (size_t i = 0; i < survey->lines.count; i++) {
        if (lines_text(survey->lines, i).length > 0 && !check_indentation(survey, i, error))
            return false;
        if (row_of(survey, i).length > survey->sizes[AXIS_COLUMN])
            survey->sizes[AXIS_COLUMN] = row_of(survey, i).length;
    }
    return true;
}

static bool draw(const Survey *survey, Memory *memory, Drawing *drawing, Error *error)
{
    bool *has_mark; /* by column */
    uint32_t start = 0;
    if (!ALLOCATE(memory, has_mark, survey->sizes[AXIS_COLUMN]))
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < survey->lines.count; i++) {
        const Span row = row_of(survey, i);
        for (uint32_t column = 0; column < row.length; column++) {
            if (strchr(GAP_MARKS " ", row.start[column]))
                continue;
            has_mark[column] = true;
            drawing->marks[drawing->figure.count] = row.start[column];
            figure_add(&drawing->figure, start + column);
        }
        start += row.length > 0 ? (uint32_t)survey->sizes[AXIS_COLUMN] : 0;
    }
    for (size_t i = 0; i < survey->lines.count; i++)
        if (!check_inner_spaces(survey, has_mark, i, error))
            return false;
    memory_free(memory, has_mark);
    return drawing->figure.count > 0 ||
           FAIL_AT(error, place_of(survey->lines, 0),
                   "the %s has no cell; # is a cell, and . a gap", survey->noun);
}

bool drawing_read(Lines lines, const char *noun, Memory *memory, Drawing *drawing, Error *error)
{
    Figure *const figure = &drawing->figure;
    Survey survey = {lines, .noun = noun};
    uint64_t sizes[AXES] = {0};
    const bool is_size = lines.count == 1 && parse_size(lines_text(lines, 0), sizes);
    if (!(is_size || measure(&survey, error)) ||
        !start(lines, noun, is_size ? sizes : survey.sizes, memory, figure, error))
        return false;
    if (!ALLOCATE(memory, drawing->marks, box_volume(figure->extent)))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; is_size && index < box_volume(figure->extent); index++) {
        drawing->marks[index] = '#';
        figure_add(figure, index);
    }
    return is_size || draw(&survey, memory, drawing, error);
}

const char *drawing_break(Point extent, uint32_t index)
{
    const Point next = box_point(extent, index + 1);
    if (next.at[AXIS_COLUMN] > 0)
        return "";
    return next.at[AXIS_ROW] == 0 && index + 1 < box_volume(extent) ? "\n\n" : "\n";
}

void figure_write(const Figure *figure, const PlacedCell *placed, Buffer *out)
{
    const Point extent = figure->extent;
    if (figure->count == box_volume(extent) && !placed) {
        buffer_printf(out, " %dx%d", extent.at[AXIS_ROW], extent.at[AXIS_COLUMN]);
        if (extent.at[AXIS_LAYER] > 1)
            buffer_printf(out, "x%d", extent.at[AXIS_LAYER]);
        buffer_add_char(out, '\n');
        return;
    }
    buffer_add_char(out, '\n');
    for (uint32_t index = 0; index < box_volume(extent); index++) {
        const uint32_t cell = figure->numbers[index];
        buffer_add_char(out, (char)(cell == NO_CELL                 ? '.'
                                    : placed && placed[cell].letter ? placed[cell].letter
                                                                    : '#'));
        buffer_add_text(out, drawing_break(extent, index));
    }
}
