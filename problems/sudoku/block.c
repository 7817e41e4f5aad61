/* Gathers rows into a square. Whatever could be a damaged grid is an error, never passed over. */
#include "problems/sudoku/parser.h"

#include <inttypes.h>
#include <string.h>

/* So many cells are a row of a 16x16, or a whole 4x4. */
enum { SIXTEEN = 16 };

typedef struct Row {
    RowKind kind;
    Line line;
    const Cells *cells;
} Row;

static uint32_t asked_side(const Parser *parser)
{
    if (parser->holds &&
        (parser->is_beside || parser->title == TOPIC_REGIONS ||
         (topic_is_listed(parser->title) && !parser->had_listed_before && !parser->key_at.line)))
        return parser->held.side;
    return parser->side_asked ? parser->side_asked : parser->next.side;
}

uint32_t block_wanted_width(const Parser *parser)
{
    const Block *const block = &parser->block;
    const bool is_sure = block->doubt == ROW_CELLS || block->doubt == ROW_EMPTY;
    return block->rows > 0 && is_sure ? block->width : asked_side(parser);
}

void block_add_break(Block *block, bool is_gap)
{
    block->breaks |= block->rows > 0 ? UINT32_C(1) << block->rows : 0;
    block->abuts &= block->rows > 0;
    block->empty_rows *= block->rows > 0;
    if (is_gap || block->rows == 0)
        block->rows_before_gap = block->rows;
}

/* ---- Errors ---- */

/* Says whether the cells at fault are plainly another puzzle's, and not a map or the rest of the
 * one before. Always false. */
static bool note_fault_in(Parser *parser, const Cells *cells)
{
    const uint32_t zeros = cells_count(cells, "0");
    parser->is_complete =
        (!parser->block.abuts || parser->held.one_line) && !parser->is_beside &&
        (cells_count(cells, ".-_") > 0 || zeros > parser->held.side || 2 * zeros > cells->count) &&
        (parser->held.side > 9 || cells_count(cells, "AaBb") == 0);
    return false;
}

static bool blame_width(Parser *parser, Row row, uint32_t width)
{
    Error *const error = &parser->error;
    const Cells *const cells = row.cells;
    Position at = row.line.at;
    uint32_t stray = 0;
    while (stray < cells->count && stray < SUDOKU_MAX_CELLS && !mark_is_odd(cells->marks[stray]))
        stray++;
    if (stray < cells->count && stray < SUDOKU_MAX_CELLS) {
        at.column += cells->offsets[stray];
        return FAIL_AT(error, at, "this is neither a symbol nor a blank");
    }
    at.column += width < cells->count ? cells->offsets[width] : row.line.text.length;
    error_set(error, at, "this line has %" PRIu32 " cells, but ", cells->count);
    error_add(error,
              width ? "needs %" PRIu32 : "a row has from 4 to 25, and a grid the square of that",
              width);
    if (span_has(row.line.text, '|'))
        error_add(error, " (a space is a blank only in a row with '|' at both ends)");
    else if (width > 12 && width < SUDOKU_MAX_SIDE && width != SIXTEEN)
        error_add(error, "; grids that overlap or stand side by side are not supported");
    return note_fault_in(parser, parser->block.rows > 0 ? &parser->block.cells : cells);
}

static Position end_of_rows(const Block *block, uint32_t rows)
{
    const Position last = block_position(block, rows * block->width - 1);
    return (Position){last.line, last.column + 1};
}

static bool blame_short(Parser *parser, uint32_t rows)
{
    const Block *const block = &parser->block;
    error_set(&parser->error, end_of_rows(block, rows),
              "the grid from line %" PRIu64 " ends here after %" PRIu32 " of its %" PRIu32 " rows",
              block->row_at[0].line, rows, block->width);
    if (block->empty_rows > 0)
        error_add(&parser->error,
                  "; an empty row may be a gap or blanks, so write 0 in blank cells");
    return block->rows > 0 && note_fault_in(parser, &block->cells);
}

/* ---- Whole squares ---- */

/* The n for which just the multiples of n below the side are in the set, or 0. */
static uint32_t period_of(uint32_t breaks, uint32_t side)
{
    const uint32_t period = breaks ? (uint32_t)__builtin_ctz(breaks) : 0;
    if (period < 2 || side % period != 0)
        return 0;
    for (uint32_t place = period; place < side; place += period)
        breaks ^= UINT32_C(1) << place;
    return breaks ? 0 : period;
}

/* The rows of a box, as its borders show them; 0 if they do not, or if there is no doubt. */
static uint32_t drawn_box(const Block *block)
{
    const uint32_t side = block->width, rows = period_of(block->breaks, side);
    const uint32_t columns = period_of(block->column_breaks, side);
    if (sudoku_has_square_boxes(side) || (rows && columns && rows * columns != side))
        return 0;
    return columns ? side / columns : rows;
}

/* A 9x9 with its rows and columns numbered would pass for a 10x10. */
static bool has_labels(const Mark *marks, uint32_t side)
{
    for (uint32_t i = 1; i < side; i++)
        if (marks[i] != marks[1] + i - 1 || marks[i * side] != marks[side] + i - 1)
            return false;
    return sudoku_has_square_boxes(side - 1) && marks[0] < marks[1];
}

/* One row of sixteen, as a grid of its own. */
static const Block *as_small_grid(const Block *block, uint32_t row, Block *small)
{
    *small = (Block){SIXTEEN, 1, .one_line = true, .row_at = {block->row_at[row]},
                     .cells = {SIXTEEN, .apart = block->cells.apart}};
    memcpy(small->cells.marks, block->cells.marks + row * SIXTEEN, SIXTEEN * sizeof(Mark));
    memcpy(small->cells.offsets, block->cells.offsets + row * SIXTEEN, SIXTEEN * sizeof(uint32_t));
    return small;
}

/* Whether its lines are 4x4 puzzles, some perhaps with their maps, rather than a 16x16's rows. */
static bool has_small_grids(const Parser *parser)
{
    const Block *const block = &parser->block;
    Block small;
    if (block->width != SIXTEEN || asked_side(parser))
        return false;
    for (uint32_t row = 0, last_puzzle = SIXTEEN; row < block->rows; row++) {
        if (cells_count(&as_small_grid(block, row, &small)->cells, BLANK_MARKS "1234") == SIXTEEN)
            last_puzzle = row;
        else if (row != last_puzzle + 1 || !cells_are_map(small.cells.marks, 4))
            return false;
    }
    return block->rows == 1 || cells_count(&block->cells, "1234") > 0;
}

static bool deliver_small_grids(Parser *parser)
{
    Block *const block = &parser->block;
    Block small;
    if (block->rows == SIXTEEN)
        return FAIL_AT(&parser->error, block->row_at[0],
                       "these lines may be one 16x16 grid or a 4x4 each; say which with --size 16 "
                       "or --size 4 (in a case file, the key size)");
    for (uint32_t row = 0; row < block->rows; row++)
        if (!puzzles_add(parser, as_small_grid(block, row, &small), 0))
            return false;
    block->rows = 0;
    block_add_break(block, true);
    return true;
}

static bool deliver(Parser *parser)
{
    Block *const block = &parser->block;
    const bool has_rows = block->rows > 1;
    if (has_rows && has_small_grids(parser))
        return deliver_small_grids(parser);
    if (has_rows && !asked_side(parser) && has_labels(block->cells.marks, block->width))
        return FAIL_AT(&parser->error, block->row_at[0],
                       "the first row and column look like labels; remove them, or give --size");
    block->rows = 0;
    block->abuts = parser->has_begun = true;
    return puzzles_add(parser, block, has_rows ? drawn_box(block) : 0);
}

/* ---- Rows ---- */

/* The cells of a row that have a bar before them, or a space if it has no bars. */
static uint32_t find_column_breaks(Row row)
{
    const Cells *const cells = row.cells;
    const bool has_bars = span_has(row.line.text, '|');
    uint32_t breaks = 0;
    for (uint32_t cell = 1; cell < cells->count && row.line.text.length > cells->count; cell++) {
        const uint32_t from = cells->offsets[cell - 1];
        const Span since = {row.line.text.start + from, cells->offsets[cell] - from};
        if (has_bars ? span_has(since, '|') : !cells->apart && since.length > 1)
            breaks |= UINT32_C(1) << cell;
    }
    return breaks;
}

static bool append(Parser *parser, Row row)
{
    Block *const block = &parser->block;
    Cells *const cells = &block->cells;
    const uint32_t count = row.cells->count;
    const uint32_t breaks = count <= SUDOKU_MAX_SIDE ? find_column_breaks(row) : 0;
    if (breaks && block->column_breaks && breaks != block->column_breaks &&
        span_has(row.line.text, '|'))
        return FAIL_AT(&parser->error, row.line.at,
                       "the bars in this row stand elsewhere than above; a jigsaw's regions are "
                       "given as a map after the grid");
    block->column_breaks = block->column_breaks ? block->column_breaks : breaks;
    cells->apart &= row.cells->apart;
    memcpy(cells->marks + cells->count, row.cells->marks, count * sizeof(Mark));
    memcpy(cells->offsets + cells->count, row.cells->offsets, count * sizeof(uint32_t));
    cells->count += count;
    block->row_at[block->rows++] = row.line.at;
    const Value *const value = row.line.value;
    block->one_line = block->rows > 1
                          ? parser->list_layout == IN_ONE_LINE || (value && value->folded)
                          : !(parser->list_layout == IN_LINES && value->kind == VALUE_LIST);
    return true;
}

/* Whether the cells have blanks, and none of them is a dash. */
static bool are_dotted(const Cells *cells)
{
    return cells_count(cells, "-") == 0 && cells_count(cells, ".0_") > 0;
}

/* Whether the row can stand below those so far. Dashes are blanks only where no others are, and an
 * empty row only among a spreadsheet's. */
static bool goes_on(const Block *block, Row row)
{
    return row.cells->count == block->width &&
           !(block->doubt == ROW_DASHES && are_dotted(row.cells)) &&
           !(row.kind == ROW_DASHES && are_dotted(&block->cells)) &&
           ((block->doubt != ROW_EMPTY && row.kind != ROW_EMPTY) ||
            (block->cells.apart && row.cells->apart));
}

/* A line that was in doubt is no row after all. */
static bool pass_over(Parser *parser, RowKind kind, Position at)
{
    Block *const block = &parser->block;
    const uint32_t empty_rows = block->abuts ? 0 : block->empty_rows;
    block->rows = 0;
    block_add_break(block, true);
    block->empty_rows = kind == ROW_EMPTY ? empty_rows + 1 : 0;
    return kind != ROW_NUMBER || puzzles_add_heading(parser, (Heading){block->number, at});
}

/* As the numbers or letters above a spreadsheet's columns do. */
static bool counts_up(const Cells *row)
{
    for (uint32_t cell = 1; cell < row->count && cell < 9; cell++)
        if (row->marks[cell] != row->marks[0] + cell)
            return false;
    return row->apart;
}

static bool add_first(Parser *parser, Row row)
{
    enum { LONGEST_BORDER = 80 };
    Block *const block = &parser->block;
    const uint32_t count = row.cells->count, side = asked_side(parser);
    const bool is_row =
        row.kind != ROW_GRID &&
        (side ? count == side : count >= SUDOKU_MIN_SIDE && count <= SUDOKU_MAX_SIDE);
    const bool is_grid =
        side ? count == side * side
             : sudoku_side_of_cells(count) && (row.kind != ROW_DASHES || count > LONGEST_BORDER);
    if (row.kind == ROW_NUMBER)
        span_to_number(span_next_word(&(Span){row.line.text.start, row.line.text.length}, ""),
                       &block->number);
    if (row.kind == ROW_EMPTY && block->abuts && parser->may_have_header)
        return FAIL_AT(&parser->error, row.line.at,
                       "this may be a gap, or the last row of a grid below a header; leave a gap "
                       "without separators");
    if ((row.kind >= ROW_NUMBER && !is_row && !is_grid) ||
        (row.kind == ROW_EMPTY && parser->has_begun))
        return pass_over(parser, row.kind, row.line.at);
    if (!is_row && !is_grid)
        return blame_width(parser, row,
                           count > 2 * side || row.kind == ROW_GRID ? side * side : side);
    /* A gap inside a grid is harmless, unless the grid really ended there and has borrowed rows
     * from the next. Then rows are left over. So they are if an empty row above it was its own. */
    if (block->abuts && row.kind != ROW_DASHES &&
        (block->rows_before_gap > 0 || (block->empty_rows > 0 && parser->puzzles > 1)))
        return blame_short(parser,
                           block->rows_before_gap ? block->rows_before_gap : block->width - 1);
    parser->may_have_header = (is_row && counts_up(row.cells)) ||
                              (parser->may_have_header && block->abuts && parser->puzzles == 1);
    block->empty_rows *= !block->abuts && row.cells->apart;
    block->cells.count = block->rows_before_gap = block->breaks = block->column_breaks = 0;
    block->cells.apart = true;
    block->width = count;
    block->doubt = row.kind;
    return append(parser, row) && (is_row || deliver(parser));
}

static bool add_next(Parser *parser, Row row)
{
    Block *const block = &parser->block;
    const uint32_t count = row.cells->count;
    /* More likely a damaged first row than a second one. */
    if (block->rows == 1 && sudoku_has_square_boxes(count) &&
        !sudoku_has_square_boxes(block->width))
        return FAIL_AT(&parser->error, end_of_rows(block, 1),
                       "this line has %" PRIu32 " cells, but the next has %" PRIu32, block->width,
                       count);
    if (count != block->width)
        return blame_width(parser, row, block->width);
    if (block->rows + 1 == block->width && block->empty_rows > 0 && row.kind == ROW_EMPTY)
        return blame_short(parser, block->rows);
    block->doubt = row.kind == block->doubt && row.kind >= ROW_DASHES ? row.kind : ROW_CELLS;
    return append(parser, row) && (block->rows < block->width || deliver(parser));
}

bool block_add_row(Parser *parser, RowKind kind, Line line, const Cells *cells)
{
    Block *const block = &parser->block;
    const Row row = {kind, line, cells};
    if (block->rows > 0 && !goes_on(block, row)) {
        if (kind >= ROW_DASHES && block->doubt < ROW_DASHES) {
            block_add_break(block, kind == ROW_EMPTY || cells->count == block->width);
            return true;
        }
        if ((block->doubt != ROW_CELLS || has_small_grids(parser)) && !block_close(parser))
            return false;
    }
    return block->rows == 0 ? add_first(parser, row) : add_next(parser, row);
}

/* A spreadsheet's grid that is short of rows starts with empty ones that stand above it. */
static bool start_higher(Parser *parser, uint32_t missing)
{
    Block *const block = &parser->block;
    const uint32_t added = missing * block->width;
    memmove(block->cells.marks + added, block->cells.marks, block->cells.count * sizeof(Mark));
    memmove(block->row_at + missing, block->row_at, block->rows * sizeof(Position));
    for (uint32_t cell = 0; cell < added; cell++)
        block->cells.marks[cell] = '.';
    block->cells.count += added;
    block->rows = block->width;
    block->one_line = false;
    return deliver(parser);
}

bool block_close(Parser *parser)
{
    Block *const block = &parser->block;
    const uint32_t missing = block->width - block->rows;
    /* Sixteen dashes with nothing else are an empty 4x4. */
    const bool is_all = parser->ended && parser->puzzles == 0 && block->width == SIXTEEN;
    if (block->rows == 0 || (block->doubt != ROW_CELLS && !is_all))
        return pass_over(parser, block->rows > 0 ? block->doubt : ROW_CELLS, block->row_at[0]);
    if (has_small_grids(parser))
        return deliver_small_grids(parser);
    return block->empty_rows >= missing + (parser->puzzles > 0)
               ? start_higher(parser, missing) && block_close(parser)
               : blame_short(parser, block->rows);
}
