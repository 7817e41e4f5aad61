#include "problems/sudoku/format.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "problems/sudoku/houses.h"

SymbolName sudoku_symbol_name(const Sudoku *sudoku, uint32_t symbol)
{
    if (sudoku->alphabet[0])
        return (SymbolName){{sudoku->alphabet[symbol - 1]}};
    if (symbol < 10)
        return (SymbolName){{(char)('0' + symbol)}};
    return (SymbolName){{(char)('0' + symbol / 10), (char)('0' + symbol % 10)}};
}

SudokuCellName sudoku_cell_name(const Sudoku *sudoku, uint32_t cell)
{
    SudokuCellName name;
    assert(sudoku->side > 0);
    snprintf(name.text, sizeof name.text, "r%" PRIu32 "c%" PRIu32, cell / sudoku->side + 1,
             cell % sudoku->side + 1);
    return name;
}

typedef struct Layout {
    bool one_line, apart;
    char blank;
} Layout;

static void write_cells(const Sudoku *sudoku, const uint32_t *symbols, Layout layout, Buffer *out)
{
    const uint32_t count = sudoku->side * sudoku->side;
    const uint32_t per_line = layout.one_line ? count : sudoku->side;
    char text[3 * SUDOKU_MAX_CELLS];
    size_t length = 0;
    /* A character for each cell and nothing between, as most are, needs none of the rest. */
    for (; layout.one_line && !layout.apart && sudoku->alphabet[0] && length < count; length++)
        text[length] =
            (char)(symbols[length] ? sudoku->alphabet[symbols[length] - 1] : layout.blank);
    for (uint32_t cell = (uint32_t)length, in_line = 0; cell < count; cell++, in_line++) {
        if (in_line == per_line) {
            text[length++] = '\n';
            in_line = 0;
        } else if (layout.apart && in_line > 0) {
            text[length++] = ' ';
        }
        const SymbolName name = symbols[cell] == BLANK ? (SymbolName){{layout.blank}}
                                                       : sudoku_symbol_name(sudoku, symbols[cell]);
        text[length++] = name.text[0];
        if (name.text[1])
            text[length++] = name.text[1];
    }
    buffer_add(out, text, length);
}

void sudoku_write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    write_cells(sudoku, witness->numbers, (Layout){sudoku->one_line, !sudoku->alphabet[0], '.'},
                out);
    buffer_add_char(out, '\n');
}

void sudoku_write_on_one_line(const void *instance, const Witness *witness, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    write_cells(sudoku, witness->numbers,
                (Layout){true, !sudoku->alphabet[0] && sudoku->side > 9, '.'}, out);
}

static void write_map(const Sudoku *sudoku, bool one_line, Buffer *out)
{
    const uint32_t side = sudoku->side;
    for (uint32_t row = 0; row < side; row++) {
        if (!one_line && row > 0)
            buffer_add_char(out, '\n');
        for (uint32_t column = 0; column < side; column++)
            buffer_add_char(out, (char)('A' + sudoku->regions[row * side + column]));
    }
}

/* Only a map whose regions mostly hang together is plain to see without a key. */
static bool has_compact_regions(const Sudoku *sudoku)
{
    const uint32_t side = sudoku->side;
    uint32_t pairs = 0;
    for (uint32_t cell = 0; sudoku->regions && side > 0 && cell < side * side; cell++) {
        pairs += cell % side > 0 && sudoku->regions[cell] == sudoku->regions[cell - 1];
        pairs += cell >= side && sudoku->regions[cell] == sudoku->regions[cell - side];
    }
    return 2 * pairs >= side * side;
}

static void write_house(const Sudoku *sudoku, const House *house, Buffer *out)
{
    buffer_add_text(out, house_kinds[house->kind].noun);
    for (uint32_t i = 0; i < house->size; i++)
        buffer_printf(out, " %s", sudoku_cell_name(sudoku, house->cells[i]).text);
    if (house->kind == HOUSE_CAGE)
        buffer_printf(out, " = %" PRIu32, house->sum);
    buffer_add_char(out, '\n');
}

/* Naming the listed houses too ties their lines to the grid below them, not to the one above. */
static void write_rules(const Sudoku *sudoku, Buffer *out)
{
    uint32_t kinds = sudoku->rules & ~HOUSE_BIT(HOUSE_DIAGONAL);
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        kinds |= HOUSE_BIT(sudoku->listed[i].kind);
    if (sudoku_has_rule(sudoku, HOUSE_DIAGONAL))
        buffer_add_text(out, "diagonals: true\n");
    for (uint32_t left = kinds; left; left &= left - 1)
        buffer_printf(out, "%s%s%s", left == kinds ? "rules: " : "",
                      house_kinds[__builtin_ctz(left)].rule, left & (left - 1) ? ", " : "\n");
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        write_house(sudoku, &sudoku->listed[i], out);
}

/* The lines that go before a grid, for what is not usual about it. */
static void write_keys(const Sudoku *sudoku, bool map_follows, Buffer *out)
{
    if (!sudoku->regions && sudoku->box != sudoku_usual_box(sudoku->side))
        buffer_printf(out, "box: %" PRIu32 "x%" PRIu32 "\n", sudoku->box,
                      sudoku->side / sudoku->box);
    write_rules(sudoku, out);
    if (sudoku->regions && !map_follows) {
        buffer_add_text(out, "regions: ");
        write_map(sudoku, true, out);
        buffer_add_char(out, '\n');
    }
}

void sudoku_write_pencil_marks(const void *instance, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    write_keys(sudoku, false, out);
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        for (uint32_t symbol = 1; symbol <= sudoku->side; symbol++)
            buffer_add_text(out, sudoku_candidates(sudoku, cell) >> (symbol - 1) & 1
                                     ? sudoku_symbol_name(sudoku, symbol).text
                                     : ".");
    buffer_add_char(out, '\n');
}

static void write_givens(const Sudoku *sudoku, Layout layout, Buffer *out)
{
    uint32_t givens[SUDOKU_MAX_CELLS];
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        givens[cell] = sudoku->cells[cell];
    if (to_upper(sudoku->alphabet[0]) == 'A')
        layout.blank = '-';
    else if (sudoku->alphabet[0] == '0')
        layout.blank = '.';
    const bool map_follows = has_compact_regions(sudoku);
    write_keys(sudoku, map_follows, out);
    write_cells(sudoku, givens, layout, out);
    if (map_follows) {
        buffer_add_text(out, layout.one_line ? " " : "\n\n");
        write_map(sudoku, layout.one_line, out);
    }
    buffer_add_char(out, '\n');
}

void sudoku_write(const void *instance, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    if (sudoku->pencil_marks) {
        sudoku_write_pencil_marks(sudoku, out);
        return;
    }
    write_givens(sudoku, (Layout){sudoku->one_line, !sudoku->alphabet[0], '.'}, out);
    if (!sudoku->one_line)
        buffer_add_char(out, '\n');
}

/* The judges leave a line between their large grids, but none between their 9x9s. */
void sudoku_write_rows(const void *instance, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    write_givens(sudoku, (Layout){false, !sudoku->alphabet[0] && sudoku->side > 9, '0'}, out);
    if (sudoku->side > 9)
        buffer_add_char(out, '\n');
}

void sudoku_write_line(const void *instance, Buffer *out)
{
    const Sudoku *const sudoku = instance;
    write_givens(sudoku, (Layout){true, !sudoku->alphabet[0] && sudoku->side > 9, '.'}, out);
}

void sudoku_write_spaced(const void *instance, Buffer *out)
{
    write_givens(instance, (Layout){false, true, '0'}, out);
}
