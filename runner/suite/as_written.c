#include "runner/suite/as_written.h"

#include <string.h>

#define WHITE_SPACE " \t\r\n"

Value *tree_value(ValueStore *store, ValueKind kind, Position at, Span text)
{
    Value *const value = value_new(store, kind, at, text);
    check_alloc(value != NULL);
    return value;
}

Span pass_to(AnswerText *source, Position place)
{
    const char *const start = source->rest.start;
    while (source->rest.length > 0 && source->at.line < place.line)
        answer_take(source, strcspn(source->rest.start, "\n") + 1);
    Span rest = source->rest;
    for (; rest.length > 0 && source->at.line == place.line && source->at.column < place.column;
         source->at.column++)
        span_next_character(&rest);
    source->rest = rest;
    return span_between(start, source->rest.start);
}

/* ---- Comments ---- */

/* People put a space or words after the # of a comment. Rows such as #.## and names such as #1 have
 * neither. A name such as #red shows itself by standing in another line too. */
static bool may_be_data(Span comment, Span later)
{
    enum { NEAR = 4096 };
    const Span name = span_next_word(&(Span){comment.start, comment.length}, "");
    return name.length > 1 && (!span_has_word(comment) || span_is_made_of(name, "#Xx*1.-_0,") ||
                               span_find(span_shorten(later, NEAR), name));
}

static bool has_own_line(Span comment, Position at)
{
    return span_is_made_of((Span){comment.start - (at.column - 1), at.column - 1}, " \t");
}

Value *pass_comments(ValueStore *store, AnswerText *source, Position place, uint64_t margin,
                     size_t row_width)
{
    AnswerText gap = *source;
    gap.rest = pass_to(source, place);
    for (bool is_first = true; span_has(gap.rest, '#'); is_first = false) {
        answer_take(&gap, strcspn(gap.rest.start, "#"));
        const Position at = gap.at;
        const Span comment = span_trim(answer_take_line(&gap));
        const bool is_next_row =
            is_first && comment.length == row_width && span_is_made_of(comment, "#.");
        if (at.column <= margin && has_own_line(comment, at) && !is_next_row)
            continue;
        if ((is_first && comment.length == 1) ||
            may_be_data(comment, span_between(gap.rest.start, span_end(source->rest))))
            return tree_value(store, VALUE_TEXT, at, comment);
    }
    return NULL;
}

/* ---- Lines ---- */

/* Moves past a word of the text, or past a gap between two, and says whether a line of the file
 * ended there. Between double quotes, \n is a gap, and a backslash hides a line's end. */
static bool pass_run(AnswerText *source, bool is_gap, bool has_escapes)
{
    bool ended_line = false;
    for (const char *next; *(next = source->rest.start) && source->rest.length > 1;) {
        const bool is_escape = has_escapes && *next == '\\';
        if (is_escape && next[1] == '\n') {
            answer_take(source, 2 + strspn(next + 2, " \t"));
            continue;
        }
        if (is_gap != (is_escape ? strchr("nrt \t", next[1]) != NULL : is_space(*next)))
            break;
        ended_line |= *next == '\n';
        answer_take(source, 1U + is_escape);
    }
    return ended_line;
}

/* Past any anchor and tag, and then the quote or the line that ends in | or >. */
static void pass_opening(AnswerText *source, yaml_scalar_style_t style)
{
    while (strchr("&!", source->rest.start[0]) && source->rest.length > 1) {
        answer_take_word(source);
        answer_skip_space(source);
    }
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        answer_take_line(source);
    else if (style != YAML_PLAIN_SCALAR_STYLE && source->rest.length > 1)
        answer_take(source, 1);
}

/* Where YAML has made a space of a line's end, whether the line goes on all the same. It does where
 * it was only wrapped to fit the page, as programs that write YAML do. A comment never goes on
 * over data. Nor does a line go on over a word that is wider than any page: that is data
 * which its author gave a line of its own. */
static bool goes_on(Span line, const char *source, bool is_wrapped)
{
    enum { WIDEST_PAGE = 80 };
    if (strcspn(source, WHITE_SPACE) > WIDEST_PAGE)
        return false;
    const Span next = span_without_comment((Span){source, strcspn(source, "\n")});
    return span_has(line, '#') ? span_has_word(next) && !span_has(next, ':') : is_wrapped;
}

/* The lines of a text, as they are found. */
typedef struct Splitter {
    ValueStore *store;
    Value **last;
    Value line; /* the one at hand, so far */
} Splitter;

static void end_line(Splitter *splitter, const char *end, Position next_at, bool is_fold)
{
    const Value line = splitter->line;
    *splitter->last =
        tree_value(splitter->store, VALUE_TEXT, line.at, span_between(line.text.start, end));
    (*splitter->last)->folded = line.folded;
    splitter->last = &(*splitter->last)->next;
    splitter->line = (Value){.text.start = end + 1, .at = next_at, .folded = is_fold};
}

/* YAML changes what stands between the words, but not their order. So the text and the file are
 * walked together, a gap and a word at a time. */
void find_lines(ValueStore *store, Value *text, AnswerText source, yaml_scalar_style_t style,
                bool is_element)
{
    enum { NARROWEST_PAGE = 58 };
    const bool has_escapes = style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    /* A program keeps the text's own line ends apart from those that only wrap it. */
    const bool is_a_programs =
        is_element || (style != YAML_FOLDED_SCALAR_STYLE && span_has(span_trim(text->text), '\n'));
    Splitter splitter = {store, &text->first, {.text.start = text->text.start, .at = text->at}};
    pass_opening(&source, style);
    for (const char *gap = text->text.start, *word; *gap; gap = word + strcspn(word, WHITE_SPACE)) {
        word = gap + strspn(gap, WHITE_SPACE);
        const bool is_wrapped =
            is_element || source.at.column + strcspn(word, WHITE_SPACE) > NARROWEST_PAGE;
        const bool is_fold = pass_run(&source, true, has_escapes) && word == gap + 1 &&
                             *gap == ' ' && gap > text->text.start && *word;
        const bool is_cut = is_fold && !goes_on(span_between(splitter.line.text.start, gap),
                                                source.rest.start, is_wrapped);
        text->folded |= is_cut || (is_fold && !(is_wrapped && is_a_programs));
        for (const char *end = gap; end < word; end++)
            if (is_cut || *end == '\n' || (*end == '\r' && end[1] != '\n'))
                end_line(&splitter, end, source.at, is_cut);
        const uint64_t indentation = (uint64_t)(word - splitter.line.text.start);
        if (splitter.line.text.start >= gap && indentation < source.at.column)
            splitter.line.at = (Position){source.at.line, source.at.column - indentation};
        pass_run(&source, false, has_escapes);
    }
    if (*splitter.line.text.start)
        end_line(&splitter, span_end(text->text), NOWHERE, false);
}
