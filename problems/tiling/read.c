/* The text of a tiling: keys, each followed by a colon and its value. A value runs on to the next
 * key, so a drawing may stand on the lines below. A case file gives the same values by its own
 * keys. */
#include "problems/tiling/format.h"

#include <stdio.h>

#include "core/choices.h"

typedef enum Key { BOARD, PIECES, PIECE, SHAPE, COPIES, MOVES, DISTINCT, SPARE, KEYS } Key;

static const Choices keys = {
    {"board", "pieces", "piece", "shape", "copies", "moves", "distinct", "spare"}, KEYS};

typedef struct Parser {
    Reader *reader;
    Tiling *tiling;
    Memory *memory;
    Error *error;
    size_t piece_capacity;
    uint32_t volume;     /* of the pieces' boxes */
    uint32_t first_open; /* `copies` would be about the pieces from this one on */
    Position named_at;   /* of a piece that still lacks its shape; otherwise NOWHERE */
    bool seen[KEYS], spare;
    bool has_letter_shapes;
    Position lone_cross_at; /* of a shape that is just X */
    char *board_marks;      /* by cell */
    Position board_at;
    Position doubt_at; /* of a comment that may be a row */

    Lines value; /* of the key at hand */
    Span word;   /* its first line */
    Position at; /* of that */
} Parser;

static bool has_no_piece_waiting(const Parser *parser)
{
    return parser->named_at.line == 0 ||
           FAIL_AT(parser->error, parser->named_at, "this piece has no 'shape:' after it");
}

/* Adds a piece, whose name is a letter unless it is given another. */
static TilingPiece *add_piece(Parser *parser)
{
    Tiling *const tiling = parser->tiling;
    const uint32_t number = tiling->piece_count;
    if (!has_no_piece_waiting(parser) ||
        !(number < TILING_MAX_PIECES ||
          FAIL_AT(parser->error, parser->at, "the limit is %d pieces", TILING_MAX_PIECES)) ||
        !(RESERVE(parser->memory, tiling->pieces, parser->piece_capacity, number + 1U) ||
          FAIL_MEMORY(parser->error)))
        return NULL;
    tiling->pieces[number] = (TilingPiece){
        .name = {TILING_LETTERS[number % (sizeof TILING_LETTERS - 1)]}, .least = 1, .most = 1};
    return &tiling->pieces[tiling->piece_count++];
}

static bool count_volume(Parser *parser, const TilingPiece *piece)
{
    parser->volume += box_volume(piece->shape.extent);
    return parser->volume <= TILING_MAX_VOLUME ||
           FAIL_AT(parser->error, parser->at,
                   "the pieces are too large: the limit is %d cells in all, gaps included",
                   TILING_MAX_VOLUME);
}

static bool add_from_set(Parser *parser, const PieceSet *set, uint32_t index)
{
    TilingPiece *const piece = add_piece(parser);
    return piece &&
           (piece_set_get(set, index, parser->memory, piece) || FAIL_MEMORY(parser->error)) &&
           count_volume(parser, piece);
}

/* As in P or FILNP. A letter that stands twice would more likely be a drawing. */
static bool names_pentominoes(Span word)
{
    for (size_t i = 0; i < word.length; i++)
        if (!pentomino_find(word.start[i], &(const PieceSet *){0}, &(uint32_t){0}) ||
            span_has(span_after(word, i + 1), word.start[i]) ||
            (word.length > 1 && !is_upper(word.start[i])))
            return false;
    return true;
}

static bool add_set(Parser *parser, Span name, Position at)
{
    const bool by_letter = names_pentominoes(name);
    const PieceSet *set = by_letter ? NULL : piece_set_find(name, parser->error);
    if (!by_letter && !set)
        return error_place(parser->error, at);
    for (uint32_t i = 0, index = 0; by_letter ? i < name.length : set->names[i] != '\0';
         index = ++i)
        if ((by_letter && !pentomino_find(name.start[i], &set, &index)) ||
            !add_from_set(parser, set, index))
            return false;
    return true;
}

static bool read_sets(Parser *parser)
{
    parser->first_open = parser->tiling->piece_count;
    for (size_t i = 0; i < parser->value.count; i++) {
        Span rest = lines_text(parser->value, i);
        for (Span name; (name = span_next_word(&rest, ",")).length > 0;)
            if (!add_set(parser, name, line_position(parser->value.at[i], name.start)))
                return false;
    }
    return parser->first_open < parser->tiling->piece_count ||
           FAIL_AT(parser->error, parser->at, "'pieces' names no set");
}

static bool read_name(Parser *parser)
{
    const Span name = parser->word;
    if (name.length > TILING_MAX_NAME || !span_is_made_of(name, TILING_LETTERS "0123456789_-+'"))
        return FAIL_AT(parser->error, parser->at,
                       "'%.*s' cannot name a piece; use up to %d letters, digits and _-+'",
                       SHOWN(name), TILING_MAX_NAME);
    parser->first_open = parser->tiling->piece_count;
    TilingPiece *const piece = add_piece(parser);
    if (!piece)
        return false;
    snprintf(piece->name, sizeof piece->name, "%.*s", (int)name.length, name.start);
    parser->named_at = parser->at;
    return true;
}

/* A shape that is drawn in a letter has no other cells, and is called by it unless it has a name.
 */
static bool take_letter(Parser *parser, const Drawing *drawing, TilingPiece *piece, bool is_named)
{
    const char first = drawing->marks[0];
    for (uint32_t cell = 0; cell < drawing->figure.count; cell++)
        if (drawing->marks[cell] != first &&
            (drawing_is_letter(first) || drawing_is_letter(drawing->marks[cell])))
            return FAIL_AT(parser->error, parser->at,
                           "this shape has both '%c' and '%c': draw it with # or one letter for "
                           "its cells, and . for a gap, "
                           "or give a size such as 2x3",
                           first, drawing->marks[cell]);
    if (!is_named && drawing_is_letter(first))
        piece->name[0] = first;
    return true;
}

/* A shape may also be a set, or a pentomino's letter other than X, which is a mark for a cell. */
static bool read_shape(Parser *parser)
{
    Tiling *const tiling = parser->tiling;
    const bool is_named = parser->named_at.line > 0, is_word = parser->value.count == 1;
    const PieceSet *set;
    uint32_t index;
    if (is_word && !is_named && piece_set_find(parser->word, &(Error){0}))
        return read_sets(parser);
    parser->first_open = is_named ? parser->first_open : tiling->piece_count;
    if (!is_named && !add_piece(parser))
        return false;
    parser->named_at = NOWHERE;
    TilingPiece *const piece = &tiling->pieces[tiling->piece_count - 1], pentomino;
    if (is_word && span_is_one_of(parser->word, "x"))
        parser->lone_cross_at = parser->at;
    if (is_word && parser->word.length == 1 && drawing_is_letter(*parser->word.start)) {
        if (!pentomino_find(*parser->word.start, &set, &index))
            return FAIL_AT(parser->error, parser->at,
                           "a lone letter is a pentomino, and '%c' is none; draw the shape, or "
                           "write 1x1 for one cell",
                           *parser->word.start);
        if (!piece_set_get(set, index, parser->memory, &pentomino))
            return FAIL_MEMORY(parser->error);
        parser->has_letter_shapes = true;
        piece->shape = pentomino.shape;
        if (!is_named)
            piece->name[0] = pentomino.name[0];
        return count_volume(parser, piece);
    }
    Drawing drawing;
    if (!drawing_read(parser->value, "shape", parser->memory, &drawing, parser->error) ||
        !take_letter(parser, &drawing, piece, is_named))
        return false;
    piece->shape = drawing.figure;
    memory_free(parser->memory, drawing.marks);
    return count_volume(parser, piece);
}

static bool parse_copies(Span text, uint32_t *copies)
{
    uint64_t number;
    const bool is_number = span_to_number(span_trim(text), &number) && number <= TILING_MAX_VOLUME;
    *copies = is_number ? (uint32_t)number : ANY_COPIES;
    return is_number;
}

/* As 2, any, 0..2 or 0-2; and for at least two, as 2.., 2..any or 2+. */
static bool parse_range(Span text, uint32_t *least, uint32_t *most)
{
    Span from = {text.start, 0};
    while (from.length < text.length && is_digit(text.start[from.length]))
        from.length++;
    const Span rest = span_trim(span_after(text, from.length));
    const size_t sign = span_starts_with(rest, "..") ? 2 : span_starts_with(rest, "-");
    const Span to = span_trim(span_after(rest, sign));
    if (!parse_copies(span_is(text, "any") ? span_of("0") : from, least))
        return false;
    if (rest.length == 0)
        return parse_copies(from, most);
    return parse_copies(to, most) ? sign > 0 && *least <= *most
                                  : span_is(rest, "+") || span_is(rest, "..") ||
                                        span_is(text, "any") || (sign > 0 && span_is(to, "any"));
}

static bool read_copies(Parser *parser)
{
    Tiling *const tiling = parser->tiling;
    uint32_t least, most;
    if (parser->first_open == tiling->piece_count)
        return FAIL_AT(parser->error, parser->at, "'copies' stands once, after its piece or set");
    if (!parse_range(parser->word, &least, &most))
        return FAIL_AT(parser->error, parser->at,
                       "'copies' is '%.*s', but must be any, a whole number up to %d, or a range "
                       "such as 0..2 or 1..any",
                       SHOWN(parser->word), TILING_MAX_VOLUME);
    for (; parser->first_open < tiling->piece_count; parser->first_open++) {
        tiling->pieces[parser->first_open].least = least;
        tiling->pieces[parser->first_open].most = most;
    }
    return true;
}

static bool read_board(Parser *parser)
{
    Drawing drawing;
    if (!drawing_read(parser->value, "board", parser->memory, &drawing, parser->error))
        return false;
    parser->tiling->board = drawing.figure;
    parser->board_marks = drawing.marks;
    parser->board_at = parser->at;
    return true;
}

/* Which pieces are placed depends on the moves, which an argument may give. */
static bool finish(Parser *parser)
{
    if (parser->has_letter_shapes && parser->lone_cross_at.line > 0)
        return FAIL_AT(parser->error, parser->lone_cross_at,
                       "this X may be one cell or the pentomino; write 1x1 for the cell, or give X "
                       "by name, with no shape");
    if (!tiling_apply_arguments(parser->tiling, parser->spare, parser->reader->options.arguments,
                                parser->memory))
        return FAIL_MEMORY(parser->error);
    const bool is_sound =
        tiling_place(parser->tiling, parser->board_marks, parser->memory, parser->error);
    memory_free(parser->memory, parser->board_marks);
    return is_sound ? tiling_settle_doubt(parser->tiling, parser->doubt_at, parser->error)
                    : error_place(parser->error, parser->board_at);
}

static bool read_choice(Parser *parser, Key key)
{
    static const Choices truths = {{"false", "true"}, 2};
    const Span word = span_is_one_of(parser->word, "true")    ? span_of("true")
                      : span_is_one_of(parser->word, "false") ? span_of("false")
                                                              : parser->word;
    const int chosen = choose(key == MOVES ? &moves_names : &truths, "value", word.start,
                              word.length, parser->error);
    if (chosen < 0)
        return error_place(parser->error, parser->at);
    if (key == MOVES)
        parser->tiling->moves = (Moves)chosen;
    else
        *(key == SPARE ? &parser->spare : &parser->tiling->distinct) = chosen == 1;
    return true;
}

static Lines without_empty_ends(Lines lines)
{
    while (lines.count > 0 && lines_text(lines, 0).length == 0)
        lines = (Lines){lines.at + 1, lines.count - 1, 0};
    while (lines.count > 0 && lines_text(lines, lines.count - 1).length == 0)
        lines.count--;
    return lines;
}

/* `at` is the key's place. */
static bool read_value(Parser *parser, Key key, Lines lines, Position at)
{
    parser->seen[key] = true;
    parser->value = without_empty_ends(lines);
    if (parser->value.count == 0)
        return FAIL_AT(parser->error, at, "'%s' is empty", keys.names[key]);
    parser->word = lines_text(parser->value, 0);
    parser->at = line_position(*parser->value.at, parser->word.start);
    if (key == BOARD)
        return read_board(parser);
    if (key == SHAPE || key == PIECES)
        return key == SHAPE ? read_shape(parser) : read_sets(parser);
    if (parser->value.count > 1)
        return FAIL_AT(parser->error, parser->at, "'%s' takes one word%s", keys.names[key],
                       key == PIECE    ? ", its name; the drawing comes after 'shape:'"
                       : key == COPIES ? ", such as 2 or 0..1"
                                       : "");
    return key == PIECE    ? read_name(parser)
           : key == COPIES ? read_copies(parser)
                           : read_choice(parser, key);
}

/* Reads one key and its value. */
static bool read_entry(Parser *parser, const Line *lines, size_t count)
{
    Span rest = lines->text, name;
    const Position at = line_position(*lines, span_trim(rest).start);
    if (!span_cut(&rest, ':', &name))
        return FAIL_AT(parser->error, at, "a tiling starts with a key, such as 'board:'");
    name = span_trim(name);
    const int key = choose(&keys, "key", name.start, name.length, parser->error);
    if (key < 0)
        return error_place(parser->error, at);
    if (parser->seen[key] && (key == BOARD || key >= MOVES))
        return FAIL_AT(parser->error, at, "'%s' is repeated; a text holds one tiling",
                       keys.names[key]);
    return read_value(parser, (Key)key, (Lines){lines, count, lines->text.length - rest.length},
                      at);
}

static bool read_entries(Parser *parser, Lines lines, Position start)
{
    for (size_t first = 0, end; first < lines.count; first = end) {
        for (end = first + 1; end < lines.count && !span_has(lines.at[end].text, ':');)
            end++;
        if (!read_entry(parser, lines.at + first, end - first))
            return false;
    }
    return has_no_piece_waiting(parser) &&
           (parser->seen[BOARD] ||
            FAIL_AT(parser->error, start, "there is no board; add one, as in 'board: 6x10'")) &&
           (parser->tiling->piece_count > 0 ||
            FAIL_AT(parser->error, start,
                    "there are no pieces; add some, as in 'pieces: pentominoes' or 'shape: ##'"));
}

static bool take_lines(Parser *parser, bool on_board, Lines *lines)
{
    enum { MOST_LINES = 8 * TILING_MAX_VOLUME };
    Reader *const reader = parser->reader;
    Error *const error = parser->error;
    Line *list = NULL, line;
    size_t count = 0, capacity = 0;
    while (text_next_line(&reader->text, &line)) {
        char *copy;
        if (count == MOST_LINES)
            return FAIL_AT(error, line.at, "the limit is %d lines", MOST_LINES);
        if (!RESERVE(&reader->memory, list, capacity, count + 1) ||
            !ALLOCATE(&reader->memory, copy, line.text.length))
            return FAIL_MEMORY(error);
        line.text.start = memcpy(copy, line.text.start, line.text.length);
        list[count++] = line;
    }
    if (!tiling_drop_comments(list, &count, on_board, &parser->doubt_at, error))
        return false;
    *lines = without_empty_ends((Lines){list, count, 0});
    return text_check_whole(&reader->text, error);
}

Next tiling_read(Reader *reader, Memory *memory, void *instance, Error *error)
{
    Parser parser = {reader, instance, memory, .error = error};
    Lines lines;
    if (!take_lines(&parser, false, &lines))
        return NEXT_ERROR;
    if (lines.count == 0)
        return NEXT_END;
    reader->start = lines.at->at;
    return ready_if(read_entries(&parser, lines, reader->start) && finish(&parser));
}

/* ---- The keys of a case ---- */

/* Rows may be drawn in 1 and 0, so [10, 10] may be two of them. A piece is hardly that large. */
static bool may_be_size(const Value *list, Key key)
{
    uint64_t side, count = 0;
    for (const Value *each = list->first; each; each = each->next, count++)
        if (!each->plain || !span_to_number(each->text, &side) || each->text.start[0] == '0' ||
            (side > (key == BOARD ? 100 : 1) && span_is_made_of(each->text, "01")))
            return false;
    return count == 2 || count == AXES;
}

static bool read_member(Parser *parser, Key key, const Value *value)
{
    Lines lines;
    if (!value || !value_check_filled(value, span_of(keys.names[key]), parser->error))
        return false;
    if (value->kind == VALUE_LIST && may_be_size(value, key))
        return FAIL_AT(parser->error, value->at,
                       "a list holds a drawing's rows; write a size as %sx%s, or draw with '#'",
                       value->first->text.start, value->first->next->text.start);
    reader_turn_to(parser->reader, value);
    return take_lines(parser, key == BOARD, &lines) && read_value(parser, key, lines, value->at);
}

/* Some named sets, or one piece. */
static bool read_pieces(Parser *parser, const Value *value)
{
    enum { ITS_NAME, ITS_SHAPE, ITS_COPIES, PIECE_KEYS };
    static const Choices piece_keys = {{"name", "shape", "copies"}, PIECE_KEYS};
    const Value *members[PIECE_KEYS] = {0};
    if (value->kind != VALUE_MAP)
        return read_member(parser, PIECES, value);
    for (const Value *member = value->first; member; member = member->next)
        if (!value_sort_member(member, &piece_keys, members, parser->error))
            return false;
    const Value *const name = members[ITS_NAME];
    const bool is_known =
        name && !members[ITS_SHAPE] && name->text.length > 0 &&
        (names_pentominoes(name->text) || piece_set_find(name->text, &(Error){0}));
    return (!name || read_member(parser, is_known ? PIECES : PIECE, name)) &&
           (is_known || read_member(parser, SHAPE, value_require(value, "shape", parser->error))) &&
           (!members[ITS_COPIES] || read_member(parser, COPIES, members[ITS_COPIES]));
}

bool tiling_read_case(Reader *reader, const Value *map, Memory *memory, void *instance,
                      Error *error)
{
    Parser parser = {reader, instance, memory, .error = error};
    const Value *const pieces = value_require(map, "pieces", error);
    if (!pieces || !read_member(&parser, BOARD, value_require(map, "board", error)))
        return false;
    const bool is_list = pieces->kind == VALUE_LIST && pieces->first;
    for (const Value *each = is_list ? pieces->first : pieces; each;
         each = is_list ? each->next : NULL)
        if (!read_pieces(&parser, each))
            return false;
    return finish(&parser);
}
