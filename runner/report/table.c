#include "runner/report/table.h"

#include <assert.h>
#include <stdarg.h>

#include "runner/base/escape.h"
#include "runner/record/json.h"

/* A longer cell sticks out of its column, so that one long name does not widen every row. */
enum { WIDEST_COLUMN = 64 };

static void add_cell(Table *table, Alignment alignment, const char *format, va_list arguments)
{
    APPEND(&table->memory, table->cells, ((Cell){table->text.length, COLOUR_NONE, alignment}));
    buffer_vprintf(&table->text, format, arguments);
    buffer_add_char(&table->text, '\0');
    check_alloc(!table->text.failed);
}

void table_heading(Table *table, Alignment alignment, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, alignment, format, arguments);
    va_end(arguments);
    table->columns++;
}

void table_cell(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, ALIGN_LEFT, format, arguments);
    va_end(arguments);
}

void table_blanks(Table *table, size_t count)
{
    while (count-- > 0)
        table_cell(table, "%s", "");
}

void table_colour_last(Table *table, Colour colour)
{
    table->cells.at[table->cells.count - 1].colour = colour;
}

void write_coloured(Buffer *out, Colour colour, const char *text)
{
    static const char *const codes[] = {"", "\033[32m", "\033[1;31m", "\033[33m"};
    buffer_add_text(out, codes[colour]);
    escape_line(out, text);
    buffer_add_text(out, colour == COLOUR_NONE ? "" : "\033[0m");
}

static const char *cell_text(const Table *table, size_t cell)
{
    return table->text.bytes + table->cells.at[cell].start;
}

static size_t shown_width(const char *text, Buffer *scratch)
{
    buffer_truncate(scratch, 0);
    escape_line(scratch, text);
    return terminal_width(buffer_span(scratch));
}

static void empty(Table *table)
{
    buffer_free(&table->text);
    memory_release(&table->memory);
    *table = (Table){0};
}

void table_write_text(Table *table, const char *indent, bool coloured, Buffer *out)
{
    assert(table->cells.count == 0 || table->cells.count % table->columns == 0);
    size_t *const widths = NEW(&table->memory, size_t, table->columns);
    Buffer scratch = {0};
    for (size_t i = 0; i < table->cells.count; i++) {
        const size_t width = shown_width(cell_text(table, i), &scratch);
        if (width > widths[i % table->columns] && width <= WIDEST_COLUMN)
            widths[i % table->columns] = width;
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        const size_t column = i % table->columns;
        const size_t width = shown_width(cell_text(table, i), &scratch);
        const int padding = width < widths[column] ? (int)(widths[column] - width) : 0;
        const int before = table->cells.at[column].alignment == ALIGN_RIGHT ? padding : 0;
        buffer_printf(out, "%s%*s", column == 0 ? indent : "  ", before, "");
        write_coloured(out, coloured ? table->cells.at[i].colour : COLOUR_NONE,
                       cell_text(table, i));
        buffer_printf(out, "%*s", padding - before, "");
        if (column + 1 < table->columns)
            continue;
        while (out->length > 0 && out->bytes[out->length - 1] == ' ')
            buffer_truncate(out, out->length - 1);
        buffer_add_char(out, '\n');
    }
    buffer_free(&scratch);
    empty(table);
}

void table_write_markdown(Table *table, Buffer *out)
{
    for (size_t i = 0; i < table->cells.count; i++) {
        buffer_add_text(out, "| ");
        escape_markdown(out, cell_text(table, i));
        buffer_add_text(out, (i + 1) % table->columns == 0 ? " |\n" : " ");
        if (i + 1 != table->columns)
            continue;
        for (size_t column = 0; column < table->columns; column++)
            buffer_add_text(out,
                            table->cells.at[column].alignment == ALIGN_RIGHT ? "| --: " : "| --- ");
        buffer_add_text(out, "|\n");
    }
    empty(table);
}

json_t *table_to_json(Table *table)
{
    static const char *const colours[] = {"", "pass", "fail", "undecided"};
    json_t *const rows = json_array();
    for (size_t i = 0; i < table->cells.count; i++) {
        const bool is_number = table->cells.at[i % table->columns].alignment == ALIGN_RIGHT;
        if (i % table->columns == 0)
            json_array_append_new(rows, json_array());
        json_array_append_new(json_array_get(rows, i / table->columns),
                              json_pack("{soss+}", "text", json_text(cell_text(table, i)), "style",
                                        is_number ? "number " : "",
                                        colours[table->cells.at[i].colour]));
    }
    empty(table);
    return rows;
}
