#include "runner/study/grid.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CELL_BYTES = 1024 };

void grid_add(Grid *grid, const char *format, ...)
{
    char text[MOST_CELL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *const cell = copy_text(&grid->memory, text);
    APPEND(&grid->memory, grid->cells, cell);
}

void grid_skip(Grid *grid, size_t cells)
{
    for (size_t i = 0; i < cells; i++)
        APPEND(&grid->memory, grid->cells, "");
}

void grid_end_row(Grid *grid)
{
    APPEND(&grid->memory, grid->cells, NULL);
}

static void end_line(Buffer *out)
{
    size_t length = out->length;
    while (length > 0 && out->bytes[length - 1] == ' ')
        length--;
    buffer_truncate(out, length);
    buffer_add_char(out, '\n');
}

void grid_write(Grid *grid, size_t flush_left, Buffer *out)
{
    const Strings cells = grid->cells;
    int *const widths = NEW(&grid->memory, int, cells.count);
    for (size_t i = 0, column = 0; i < cells.count; column = cells.at[i++] ? column + 1 : 0)
        if (cells.at[i] && (int)strlen(cells.at[i]) > widths[column])
            widths[column] = (int)strlen(cells.at[i]);
    for (size_t i = 0, column = 0; i < cells.count; column = cells.at[i++] ? column + 1 : 0) {
        if (!cells.at[i])
            end_line(out);
        else if (column < flush_left)
            buffer_printf(out, "  %-*s", widths[column], cells.at[i]);
        else
            buffer_printf(out, "   %*s", widths[column], cells.at[i]);
    }
    memory_release(&grid->memory);
    *grid = (Grid){0};
}
