/* Tells a tiling's comments from the rows of its board. */
#include "problems/tiling/format.h"

/* A # is also a cell, so it starts a comment only before a space and words. */
static bool is_comment(Span line)
{
    line = span_trim(line);
    return span_starts_with(line, "//") ||
           (span_starts_with(line, "# ") && !drawing_is_made_of_marks(line));
}

/* Of the row in this line; 0 if it is none. */
static size_t row_width(const Line *line)
{
    return line && !span_has(line->text, ':') && !is_comment(line->text)
               ? span_trim(line->text).length
               : 0;
}

static bool has_at(const Line *line, size_t column, char mark)
{
    return line && !span_has(line->text, ':') && column < line->text.length &&
           line->text.start[column] == mark;
}

/* A placed piece's letter touches itself, and most letters of words do not. */
static size_t count_lone_letters(const Line *above, const Line *line, const Line *below)
{
    size_t count = 0;
    for (size_t x = 1; x < line->text.length; x++) {
        const char mark = line->text.start[x];
        count += drawing_is_letter(mark) && !has_at(line, x - 1, mark) &&
                 !has_at(line, x + 1, mark) && !has_at(above, x, mark) && !has_at(below, x, mark);
    }
    return count;
}

/* On a board, spaces are gaps and letters are pieces, so `# II` may be a row too. Above or below
 * the rows it is taken for words if it has some, with a lone letter, unless they are as wide as the
 * row beside them, or are capitals and no wider. */
static bool may_be_row(Span comment, size_t lone_letters, size_t above, size_t below)
{
    const size_t beside = above > below ? above : below;
    bool has_word = false, has_small = false;
    comment = span_trim(comment);
    for (const char *at = comment.start + 1; at < span_end(comment); at++) {
        has_word |= drawing_is_letter(at[-1]) && drawing_is_letter(*at) && at[-1] != *at;
        has_small |= drawing_is_letter(*at) && is_lower(*at);
    }
    return beside > 0 && span_is_made_of(comment, "#*1.-_0 " TILING_LETTERS) &&
           ((above > 0 && below > 0) || !has_word || lone_letters == 0 ||
            comment.length == beside || (!has_small && comment.length < beside));
}

static bool refuse(Position at, Error *error)
{
    return FAIL_AT(
        error, at,
        "this may be a row or a comment; write . for each gap, or start the comment with //");
}

bool tiling_drop_comments(Line *lines, size_t *count, bool on_board, Position *doubt_at,
                          Error *error)
{
    enum { FEWEST_LONE_LETTERS = 3 }; /* fewer may be a slip in a row */
    const size_t all = *count;
    *count = 0;
    for (size_t i = 0; i < all; i++) {
        const Span text = span_trim(lines[i].text);
        if (!is_comment(text)) {
            on_board = span_has(text, ':') ? span_starts_with(text, "board") : on_board;
            lines[(*count)++] = lines[i];
            continue;
        }
        const Line *const kept = *count > 0 ? &lines[*count - 1] : NULL;
        const Line *const next = i + 1 < all ? &lines[i + 1] : NULL;
        const size_t lone = count_lone_letters(i > 0 ? &lines[i - 1] : NULL, &lines[i], next);
        if (!on_board || !may_be_row(text, lone, row_width(kept), row_width(next)))
            continue;
        if (lone < FEWEST_LONE_LETTERS)
            return refuse(lines[i].at, error);
        *doubt_at = lines[i].at;
    }
    return true;
}

bool tiling_settle_doubt(const Tiling *tiling, Position doubt_at, Error *error)
{
    /* A lone letter is a piece of one cell, or part of one that goes on in another layer. */
    bool may_be_pieces = tiling->placed && tiling->board.extent.at[AXIS_LAYER] > 1;
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        may_be_pieces |= tiling->pieces[i].shape.count == 1 && !tiling->pieces[i].is_filler;
    return doubt_at.line == 0 || !may_be_pieces || refuse(doubt_at, error);
}
