#include "runner/report/table.h"

#include <assert.h>

#include "problems/text/json.h"
#include "runner/base/escape.h"

/* A longer cell sticks out of its column, so that one long name does not widen every row. */
enum { WIDEST_COLUMN = 64 };

static void add_cell(Table *table, Cell heading, const char *text)
{
    if (table->column == table->headings.count)
        APPEND(&table->memory, table->headings, (Cell){0});
    Cell *const known = &table->headings.at[table->column++];
    if (heading.text && !known->text)
        *known = (Cell){copy_text(&table->memory, heading.text), .is_figure = heading.is_figure};
    APPEND(&table->memory, table->cells, (Cell){.text = text});
}

void table_text(Table *table, const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const text = copy_vprintf(&table->memory, format, arguments);
    va_end(arguments);
    add_cell(table, (Cell){heading, .is_figure = false}, text);
}

void table_figure(Table *table, const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const text = copy_vprintf(&table->memory, format, arguments);
    va_end(arguments);
    add_cell(table, (Cell){heading, .is_figure = true}, text);
}

void table_colour_last(Table *table, Colour colour)
{
    table->cells.at[table->cells.count - 1].colour = colour;
}

void table_blanks(Table *table, size_t count)
{
    while (count-- > 0)
        add_cell(table, (Cell){0}, "");
}

void table_end_row(Table *table)
{
    assert(table->cells.count % table->headings.count == 0);
    table->column = 0;
}

/* ---- Writing ---- */

typedef struct Grid {
    Cells cells; /* from the headings on */
    size_t columns;
} Grid;

static Grid grid_of(Table *table)
{
    const Cells headings = table->headings;
    Grid grid = {0};
    for (size_t i = 0; i < headings.count + table->cells.count; i++) {
        const Cell heading = headings.at[i % headings.count];
        if (!heading.text)
            continue;
        Cell cell = i < headings.count ? heading : table->cells.at[i - headings.count];
        cell.is_figure = heading.is_figure;
        APPEND(&table->memory, grid.cells, cell);
        grid.columns += i < headings.count;
    }
    return grid;
}

static void empty(Table *table)
{
    memory_release(&table->memory);
    *table = (Table){0};
}

Colour verdict_colour(Verdict verdict)
{
    return verdict == VERDICT_PASS   ? COLOUR_GOOD
           : verdict == VERDICT_FAIL ? COLOUR_BAD
                                     : COLOUR_DOUBTFUL;
}

void write_coloured(Buffer *out, Colour colour, const char *text)
{
    static const char *const codes[] = {"", "\033[32m", "\033[1;31m", "\033[33m"};
    escape_between(out, codes[colour], text, colour == COLOUR_NONE ? "" : "\033[0m");
}

static size_t shown_width(const char *text)
{
    Buffer shown = {0};
    escape_line(&shown, text);
    const size_t width = terminal_width(buffer_span(&shown));
    buffer_free(&shown);
    return width;
}

void table_write_text(Table *table, const char *indent, bool coloured, Buffer *out)
{
    const Grid grid = grid_of(table);
    size_t *const widths = NEW(&table->memory, size_t, grid.columns);
    for (size_t i = 0; i < grid.cells.count; i++) {
        const size_t width = shown_width(grid.cells.at[i].text);
        if (width > widths[i % grid.columns] && width <= WIDEST_COLUMN)
            widths[i % grid.columns] = width;
    }
    for (size_t i = 0; i < grid.cells.count; i++) {
        const Cell cell = grid.cells.at[i];
        const size_t column = i % grid.columns;
        const size_t width = shown_width(cell.text);
        const int padding = width < widths[column] ? (int)(widths[column] - width) : 0;
        buffer_printf(out, "%s%*s", column == 0 ? indent : "  ", cell.is_figure ? padding : 0, "");
        write_coloured(out, coloured ? cell.colour : COLOUR_NONE, cell.text);
        buffer_printf(out, "%*s", cell.is_figure ? 0 : padding, "");
        if (column + 1 < grid.columns)
            continue;
        while (out->length > 0 && out->bytes[out->length - 1] == ' ')
            buffer_truncate(out, out->length - 1);
        buffer_add_char(out, '\n');
    }
    empty(table);
}

void table_write_markdown(Table *table, Buffer *out)
{
    const Grid grid = grid_of(table);
    for (size_t i = 0; i < grid.cells.count; i++) {
        buffer_add_text(out, "| ");
        escape_markdown(out, grid.cells.at[i].text);
        buffer_add_text(out, (i + 1) % grid.columns == 0 ? " |\n" : " ");
        if (i + 1 != grid.columns)
            continue;
        for (size_t column = 0; column < grid.columns; column++)
            buffer_add_text(out, grid.cells.at[column].is_figure ? "| --: " : "| --- ");
        buffer_add_text(out, "|\n");
    }
    empty(table);
}

void table_write_json(Table *table, const char *key, Buffer *out)
{
    static const char *const classes[] = {NULL, "pass", "fail", "undecided"};
    const Grid grid = grid_of(table);
    json_open(out, key, '[');
    for (size_t row = 0; row < grid.cells.count; row += grid.columns) {
        json_open(out, NULL, '[');
        for (size_t i = row; i < row + grid.columns; i++) {
            json_open(out, NULL, '{');
            json_add_text(out, "text", grid.cells.at[i].text);
            json_add_flag(out, "numeric", grid.cells.at[i].is_figure);
            json_add_text(out, "colour", classes[grid.cells.at[i].colour]);
            json_close(out, '}');
        }
        json_close(out, ']');
    }
    json_close(out, ']');
    empty(table);
}
