/* Says what each square of cells is, and queues a puzzle once nothing more can belong to it. */
#include "problems/sudoku/parser.h"

#include <inttypes.h>
#include <string.h>

#include "problems/sudoku/houses.h"

static size_t size_of(const Sudoku *sudoku)
{
    return offsetof(Sudoku, cells) + (size_t)sudoku->side * sudoku->side;
}

/* ---- The queue ---- */

bool puzzles_release(Parser *parser)
{
    Memory *const memory = &parser->reader->memory;
    Sudoku *const held = &parser->held;
    if (!parser->holds)
        return true;
    parser->holds = false;
    if (parser->listed_in_doubt.line > 0)
        return FAIL_AT(
            &parser->error, parser->listed_in_doubt,
            "these cages or houses may be for the grid above or the one below; put "
            "them above their grid, after a line 'rules: killer' or 'rules: extra-regions'");
    /* A note between two grids may be about either. */
    if (!shape_check_rules(&parser->next, &parser->error) ||
        !shape_apply(&parser->shape, held->box, held, memory, &parser->error))
        return error_place(&parser->error, parser->held_at);
    Queued *const queued = parser->first
                               ? memory_alloc(memory, 1, offsetof(Queued, sudoku) + size_of(held))
                               : &parser->only;
    if (!queued)
        return FAIL_MEMORY(&parser->error);
    queued->next = NULL;
    queued->at = parser->held_at;
    memcpy(&queued->sudoku, held, size_of(held));
    *(parser->first ? &parser->last->next : &parser->first) = queued;
    parser->last = queued;
    return true;
}

/* From the reader's memory to the instance's. */
static const void *move(Parser *parser, const void *block, size_t bytes, Memory *memory)
{
    void *const copy = block ? memory_alloc(memory, bytes, 1) : NULL;
    if (copy)
        memcpy(copy, block, bytes);
    memory_free(&parser->reader->memory, (void *)block);
    return copy;
}

bool puzzles_take(Parser *parser, Memory *memory, Sudoku *sudoku, Error *error)
{
    Queued *const queued = parser->first;
    const size_t cells = (size_t)queued->sudoku.side * queued->sudoku.side;
    memcpy(sudoku, &queued->sudoku, size_of(&queued->sudoku));
    sudoku->regions = move(parser, sudoku->regions, cells, memory);
    sudoku->pencil_marks = move(parser, sudoku->pencil_marks, cells * sizeof(uint32_t), memory);
    sudoku->listed = move(parser, sudoku->listed, sudoku->listed_count * sizeof(House), memory);
    parser->reader->start = queued->at;
    parser->first = queued->next;
    memory_free(&parser->reader->memory, queued == &parser->only ? NULL : queued);
    return !memory->exhausted || FAIL_MEMORY(error);
}

/* ---- Counts ---- */

static bool check_count(Parser *parser)
{
    const Heading count = parser->count;
    return count.at.line == 0 || count.number == parser->counted ||
           FAIL_AT(&parser->error, count.at,
                   "%" PRIu64 " is not the number of grids (%s%" PRIu64
                   "), nor their size or box order",
                   count.number, parser->counted > count.number ? "at least " : "",
                   parser->counted);
}

/* A heading that is not the side or the box order of the grid after it counts the grids. */
static bool settle_heading(Parser *parser, uint32_t side)
{
    const Heading heading = parser->heading;
    parser->heading.at = NOWHERE;
    if (heading.at.line == 0 || heading.number == side ||
        (heading.number < side && heading.number * heading.number == side))
        return true;
    const bool counted = check_count(parser);
    parser->count = heading;
    parser->counted = 0;
    return counted;
}

bool puzzles_add_heading(Parser *parser, Heading heading)
{
    const bool settled = settle_heading(parser, 0);
    parser->heading = heading;
    return settled;
}

/* ---- What a square is ---- */

typedef enum Fit { HAS_BLANKS, IS_FULL, HAS_THE_GIVENS } Fit;

/* How well it would do as the solution of the puzzle that is held. To have its givens is no chance,
 * unless there are hardly any givens or hardly any blanks. */
static Fit fit_as_solution(const Parser *parser, const Cells *cells)
{
    const Sudoku *const held = &parser->held;
    uint16_t givens = 0, kept = 0;
    uint32_t stray;
    Error ignored;
    if (cells->marks[0] == '.' || cells_count(cells, held->alphabet[0] == '0' ? "." : ".0") > 0)
        return HAS_BLANKS;
    Sudoku full = *held;
    if (!sudoku_decode(cells, &full, &stray, &ignored) || memchr(full.cells, BLANK, cells->count))
        return HAS_BLANKS;
    for (size_t cell = 0; cell < cells->count; cell++) {
        givens = (uint16_t)(givens + (held->cells[cell] != BLANK));
        kept = (uint16_t)(kept + (held->cells[cell] == full.cells[cell]));
    }
    return kept == givens && givens >= SUDOKU_MIN_SIDE && givens + held->side < cells->count
               ? HAS_THE_GIVENS
               : IS_FULL;
}

/* Alone, it may as well be a full grid that is wrong. */
static bool is_whole_map(const Cells *cells)
{
    return shape_add_map(&(Shape){0}, cells, &(Error){0});
}

static bool keep_candidates(Parser *parser, const Cells *cells)
{
    enum { EVERY_SYMBOL = (1 << 9) - 1 };
    Sudoku *const held = &parser->held;
    uint32_t *marks;
    bool restricted = false;
    if (!ALLOCATE(&parser->reader->memory, marks, cells->count))
        return FAIL_MEMORY(&parser->error);
    for (uint32_t cell = 0; cell < cells->count; cell++) {
        marks[cell] = cells->marks[cell] - (uint32_t)MARK_CANDIDATES;
        const bool is_given = __builtin_popcount(marks[cell]) == 1;
        held->cells[cell] = (uint8_t)(is_given ? __builtin_ctz(marks[cell]) + 1 : BLANK);
        restricted |= !is_given && marks[cell] != EVERY_SYMBOL;
    }
    memcpy(held->alphabet, "123456789", sizeof "123456789");
    held->pencil_marks = restricted ? marks : NULL;
    memory_free(&parser->reader->memory, restricted ? NULL : marks);
    return true;
}

static void copy_shape(Shape *to, const Shape *from)
{
    memcpy(to, from, from->has_regions ? sizeof *to : offsetof(Shape, regions));
}

/* A title or comment such as "Sudoku X" may be the whole file's, though it holds for one grid. So
 * a later grid must say what it is: under a comment, by any note; under a title, by its kind. */
static bool check_heading(Parser *parser, Position at)
{
    const Shape *const first = &parser->shape, *const next = &parser->next;
    const bool says_its_kind =
        parser->says_its_kind || next->rules != parser->given.rules || next->named & ~first->named;
    const uint32_t titled = says_its_kind ? 0 : parser->title_rules;
    const uint32_t noted = parser->puzzles == 1 && !parser->has_note && !parser->says_its_kind
                               ? first->rules & first->named
                               : 0;
    const uint32_t open = (titled | noted) & ~(next->rules | next->denied_rules);
    if (!open || parser->list_layout != AS_SEEN)
        return true;
    const int kind = __builtin_ctz(open);
    return FAIL_AT(
        &parser->error, at,
        "the %s on line %" PRIu64 " may be meant for this grid too; give "
        "--%s%s, or write '%s: false' before it",
        house_kinds[kind].rule, (titled ? parser->title_rules_at : first->named_at[kind]).line,
        kind == HOUSE_DIAGONAL ? "" : "rules ", house_kinds[kind].rule, house_kinds[kind].rule);
}

/* Cages may stand above each grid, or below each. So those below a grid are its own unless it has
 * some above, or a key has begun the next puzzle. Whether they really were shows when the next
 * grid has some below it too, and until then the first is not answered. */
Shape *puzzles_shape_for_listed(Parser *parser, Position at)
{
    if (parser->puzzles == 0 || parser->had_listed_before || parser->key_at.line > 0) {
        parser->key_at = parser->key_at.line > 0 ? parser->key_at : at;
        return &parser->next;
    }
    if (!parser->holds) {
        error_set(&parser->error, at,
                  "the grid above has been answered; on a pipe, leave out --form, so that it waits "
                  "for its cages");
        return NULL;
    }
    parser->listed_after = parser->listed_after.line > 0 ? parser->listed_after : at;
    parser->listed_in_doubt = NOWHERE;
    parser->next.named &= ~LISTED_KINDS;
    return &parser->shape;
}

/* Lets go of the last puzzle, and holds the next, which has no cells yet. */
static bool begin_puzzle(Parser *parser, Position at, uint32_t side, bool one_line)
{
    Sudoku *const held = &parser->held;
    if (!puzzles_release(parser) || !check_heading(parser, at))
        return false;
    parser->has_note = parser->says_its_kind = parser->follows_map = false;
    parser->had_listed_before = parser->next.listed.count > parser->given.listed.count;
    parser->listed_in_doubt = parser->key_at.line > 0 ? NOWHERE : parser->listed_after;
    parser->listed_after = NOWHERE;
    copy_shape(&parser->shape, &parser->next);
    if (!listed_copy(&parser->shape.listed, &parser->held_houses, &parser->next.listed))
        return FAIL_MEMORY(&parser->error);
    copy_shape(&parser->next, &parser->given);
    parser->held_at = at;
    parser->key_at = NOWHERE;
    parser->puzzles++;
    memset(held, 0, offsetof(Sudoku, alphabet)); /* the last alphabet is a hint for the next */
    held->side = side;
    held->one_line = one_line;
    return settle_heading(parser, side) &&
           (++parser->counted <= parser->count.number || check_count(parser));
}

static bool hold(Parser *parser, const Block *block, uint32_t side, uint32_t drawn_box)
{
    Sudoku *const held = &parser->held;
    uint32_t stray;
    if (!begin_puzzle(parser, block_position(block, 0), side, block->one_line))
        return false;
    held->box = drawn_box;
    if (parser->has_pencil_marks)
        return parser->holds = keep_candidates(parser, &block->cells);
    if (!sudoku_choose_alphabet(&block->cells, &parser->reader->options, parser->held_at, held,
                                &parser->error))
        return false;
    return (parser->holds = sudoku_decode(&block->cells, held, &stray, &parser->error)) ||
           error_place(&parser->error, block_position(block, stray));
}

bool puzzles_add_empty(Parser *parser, Position at)
{
    const Shape *const next = &parser->next;
    const uint32_t side = parser->side_asked ? parser->side_asked
                          : next->side       ? next->side
                          : next->size       ? next->size
                                             : listed_side(&next->listed);
    Block empty = {side * side, 1, .one_line = true, .row_at = {at},
                   .cells = {side * side, .apart = side > 9}};
    for (uint32_t cell = 0; cell < side * side; cell++)
        empty.cells.marks[cell] = '.';
    return side > 0 ? hold(parser, &empty, side, 0)
                    : FAIL_AT(&parser->error, at,
                              "these cages come without a grid and do not fill one; give the grid, "
                              "or its size");
}

/* Its loops vectorise. With many blanks of one kind, and hardly a digit next to its like, such a
 * line is neither a solution nor a map. */
Next puzzles_add_usual(Parser *parser, Line line)
{
    enum { SIDE = 9, CELLS = SIDE * SIDE };
    const uint8_t *const text = (const uint8_t *)line.text.start;
    uint8_t cells[CELLS + 2 * SIDE] = {0}, dots = 0, zeros = 0, others = 0, pairs = 0;
    if (line.text.length != CELLS || parser->side_asked || parser->next.side || parser->is_beside ||
        topic_is_drawn(parser->title) || parser->held_is_map || parser->follows_map)
        return NEXT_END;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        cells[cell] = (uint8_t)(text[cell] > '0' ? text[cell] - '0' : BLANK);
        dots = (uint8_t)(dots + (text[cell] == '.'));
        zeros = (uint8_t)(zeros + (text[cell] == '0'));
        others |= (text[cell] != '.') & ((uint8_t)(text[cell] - '0') > 9);
    }
    for (uint32_t cell = 0; cell < CELLS - 1; cell++)
        pairs = (uint8_t)(pairs + ((cells[cell] != BLANK) & ((cells[cell] == cells[cell + 1]) |
                                                             (cells[cell] == cells[cell + SIDE]))));
    if (others || pairs > 2 || (dots && zeros) || dots + zeros <= SIDE)
        return NEXT_END;
    parser->title = TOPIC_UNKNOWN;
    parser->holds = begin_puzzle(parser, line.at, SIDE, true);
    memcpy(parser->held.cells, cells, CELLS);
    memcpy(parser->held.alphabet, "123456789", sizeof "123456789");
    return ready_if(parser->holds);
}

static bool add_listed_map(Parser *parser, const Block *block)
{
    const HouseKind kind = kind_of_topic(parser->title);
    Shape *const shape = puzzles_shape_for_listed(parser, block->row_at[0]);
    parser->title = TOPIC_UNKNOWN;
    parser->follows_map = kind == HOUSE_EXTRA;
    return shape &&
           listed_add_map(&shape->listed, kind, &block->cells, block->row_at[0], &parser->error);
}

/* Each of a map's symbols stands twice or more. Most puzzles of that kind have blanks, all their
 * symbols but one, and up to side 9 no letter. */
static bool may_be_listed_map(const Cells *cells)
{
    const uint32_t side = sudoku_side_of_cells(cells->count);
    uint32_t symbols = 0, filled = 0;
    bool has_letters = false;
    for (uint32_t cell = 0; cell < cells->count; cell++) {
        const Mark mark = cells->marks[cell];
        uint32_t earlier = 0, all = 0;
        if (mark < MARK_STRAY && strchr(".-_0", mark))
            continue;
        for (uint32_t other = 0; other < cells->count; other++) {
            all += cells->marks[other] == mark;
            earlier = other < cell ? all : earlier;
        }
        if (all == 1 || all > side)
            return false;
        symbols += earlier == 0;
        filled++;
        has_letters |= mark < MARK_STRAY && !is_digit((char)mark);
    }
    return symbols > 0 &&
           (symbols + 1 < side || filled == cells->count || (has_letters && side <= 9));
}

bool puzzles_add(Parser *parser, const Block *block, uint32_t drawn_box)
{
    if (topic_is_listed(parser->title))
        return add_listed_map(parser, block);
    if (parser->follows_map && may_be_listed_map(&block->cells))
        return FAIL_AT(&parser->error, block->row_at[0],
                       "this may be a further map of houses, or a grid; put the title 'Houses' or "
                       "'Grid' above it");
    Error *const error = &parser->error;
    const Cells *const cells = &block->cells;
    const uint32_t side = sudoku_side_of_cells(cells->count);
    const Topic title = parser->title;
    const bool may_belong = parser->holds && side == parser->held.side && !parser->key_at.line;
    const Fit fit =
        may_belong && title != TOPIC_REGIONS ? fit_as_solution(parser, cells) : HAS_BLANKS;
    parser->title = TOPIC_UNKNOWN;
    const bool is_solution =
        title == TOPIC_SOLUTION
            ? fit != HAS_BLANKS
            : fit == HAS_THE_GIVENS && (parser->is_beside || !parser->reader->form_named);
    /* A 4x4's map has the givens too often by chance, so there the question of a map comes first.
     */
    if (is_solution && (side > SUDOKU_MIN_SIDE || title == TOPIC_SOLUTION))
        return true;
    const bool is_map =
        title == TOPIC_REGIONS || (!parser->has_pencil_marks && cells_are_map(cells->marks, side));
    if (may_belong && is_map && (!parser->had_clashes || title == TOPIC_REGIONS))
        return (parser->had_map = shape_add_map(&parser->shape, cells, error)) ||
               error_place(error, block_position(block, 0));
    if (parser->is_beside || is_solution)
        return fit != HAS_BLANKS ||
               FAIL_AT(error, block_position(block, 0),
                       "this is neither the solution nor a map of the puzzle beside it; give each "
                       "puzzle a line of its own");
    if (title == TOPIC_REGIONS || parser->held_is_map ||
        (is_map && parser->puzzles > 0 && is_whole_map(cells)))
        return FAIL_AT(error, parser->held_is_map ? parser->held_at : block_position(block, 0),
                       "this is a map of regions, which belongs right after a puzzle of its side%s",
                       parser->reader->form_named
                           ? "; on a pipe, leave out --form, so that the puzzle waits for it"
                           : "");
    parser->held_is_map = is_map && is_whole_map(cells);
    parser->had_clashes |= is_map;
    return hold(parser, block, side, drawn_box);
}

/* What stands after the last grid is its caption. */
bool puzzles_finish(Parser *parser)
{
    if (parser->puzzles == 0 && parser->next.listed.kinds & HOUSE_BIT(HOUSE_CAGE) &&
        !puzzles_add_empty(parser, parser->next_houses.at[0].at))
        return false;
    if (parser->key_at.line > 0)
        return FAIL_AT(&parser->error, parser->key_at,
                       "no grid follows; a key stands before its grid");
    if (topic_is_drawn(parser->title))
        return FAIL_AT(&parser->error, parser->title_at, "no map%s follows this title",
                       parser->title == TOPIC_REGIONS ? " of regions" : "");
    for (uint32_t kind = 0; kind <= JIGSAW; kind++)
        if (shape_names(&parser->next, kind))
            shape_name(&parser->shape, kind, parser->next.named_at[kind]);
    parser->next = parser->given;
    /* Where the grid has been answered already, its caption is still checked. */
    if (!parser->holds && parser->puzzles > 0 &&
        !shape_apply(&parser->shape, parser->held.box, &parser->held, &parser->reader->memory,
                     &parser->error))
        return false;
    return puzzles_release(parser) && settle_heading(parser, 0) && check_count(parser);
}
