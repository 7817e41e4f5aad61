/* Rows of text in aligned columns, for a terminal, Markdown or a page. A zeroed Table is empty.
 *
 * Cells are added row by row, each with the heading of its column. A cell whose heading is NULL
 * only fills its place, and a column of nothing but those is left out. */
#ifndef RUNNER_REPORT_TABLE_H
#define RUNNER_REPORT_TABLE_H

#include "runner/record/record.h"

typedef enum Colour { COLOUR_NONE, COLOUR_GOOD, COLOUR_BAD, COLOUR_DOUBTFUL } Colour;

typedef struct Cell {
    const char *text; /* any is safe */
    bool is_figure;   /* so it is aligned to the right */
    Colour colour;
} Cell;

typedef LIST_OF(Cell) Cells;

typedef struct Table {
    Cells headings, cells;
    size_t column; /* of the next cell */
    Memory memory;
} Table;

void table_text(Table *table, const char *heading, const char *format, ...) PRINTF_LIKE(3, 4);
void table_figure(Table *table, const char *heading, const char *format, ...) PRINTF_LIKE(3, 4);
void table_colour_last(Table *table, Colour colour);
void table_blanks(Table *table, size_t count);
void table_end_row(Table *table);

/* Each of these also empties the table. In JSON it is a list of rows, the headings first. */
void table_write_text(Table *table, const char *indent, bool coloured, Buffer *out);
void table_write_markdown(Table *table, Buffer *out);
void table_write_json(Table *table, const char *key, Buffer *out);

Colour verdict_colour(Verdict verdict);

/* Adds the text on one line, escaped, and in colour unless that is COLOUR_NONE. */
void write_coloured(Buffer *out, Colour colour, const char *text);

#endif
