/* The one layer under every reader: it turns bytes, however they were saved, into clean lines.
 *
 * A text is UTF-8, unless a byte-order mark says UTF-16. Lines end in LF, CRLF or CR, and a final
 * Ctrl-Z is dropped. Web pages' spaces become plain ones. It holds little more than one line, so
 * input of any length streams through. */
#ifndef PROBLEMS_TEXT_TEXT_H
#define PROBLEMS_TEXT_TEXT_H

#include <iconv.h>

#include "core/buffer.h"
#include "problems/text/value.h"

enum { TEXT_MAX_LINE_BYTES = 32 << 20 };

typedef enum Next { NEXT_READY, NEXT_END, NEXT_ERROR } Next;

static inline Next ready_if(bool success)
{
    return success ? NEXT_READY : NEXT_ERROR;
}

/* Where lines come from: `value` or `read` if one is set, and otherwise `bytes`. */
typedef struct Source {
    Span bytes;
    const Value *value; /* a text, or a list of its lines */
    void *context;
    /* Gets at least one byte, or none at the end. */
    bool (*read)(void *context, char *bytes, size_t room, size_t *got, Error *error);
    bool never_waits; /* as with a file on a disk, and unlike a pipe */
} Source;

typedef struct Line {
    Span text;          /* without its line end */
    Position at;        /* of its first character */
    const Value *value; /* that it was, if the source is one */
} Line;

typedef struct Text {
    Source source;
    /* Odd spaces, and characters that cannot be seen, are usually tidied away. With this,
     * full-width forms, dashes and drawn frames become ASCII too, and lines that only wrap the text
     * are empty.
     */
    bool tidies_all;
    bool is_literal;     /* only a byte-order mark at the start is tidied away */
    bool keeps_lines;    /* from the first on, so that text_rewind() can go back */
    uint64_t line_count; /* taken so far */
    uint64_t table_rows; /* taken so far of the Markdown table at hand */
    uint64_t blank_row;  /* the last line that was passed over with only separators in it */
    bool header_counts;  /* that table starts 1, 2, 3 or 0, 1, which no one has taken for names */
    Buffer tidied;       /* the last line, if it needed that */
    Span wrapping;       /* the last line as it was, if it has been emptied */
    /* If set, the text fails at a comment that text_next_data() drops and this refuses. */
    bool (*check_comment)(Line comment, Error *error);

    const Value *element, *part; /* what comes next of the source's value */

    bool knows_encoding, converts;
    iconv_t converter;
    Buffer raw, held; /* bytes that are not yet UTF-8, and those that are */
    size_t next;      /* in `held` */
    bool after_return, ended;
    Error failure; /* why the lines will end early, if it has a message */
    Error refusal; /* the same for a fault that only one form sees, until text_rewind() */
    bool failed;   /* they have */
} Text;

void text_open(Text *text, Source source);
void text_close(Text *text);

/* A text that cannot be read any further simply ends. So whoever reads one asks once, at the end,
 * whether it was whole; a Reader does that for every form. It may be closed by then. */
bool text_check_whole(const Text *text, Error *error);

/* False at the end. The line is valid until the next call. */
bool text_next_line(Text *text, Line *line);

/* The next line that has more than separators and a comment, without the comment. */
bool text_next_data(Text *text, Line *line);

/* The same, where a Markdown table's row comes as a spreadsheet's, with semicolons. */
bool text_next_row(Text *text, Line *line);

void text_rewind(Text *text);

static inline Position text_start(const Text *text)
{
    return text->source.value ? text->source.value->at : (Position){1, 1};
}

/* Whether asking for a line might mean waiting for whoever writes them. */
bool text_may_wait(const Text *text);

/* Adds all that is left to `out`, each line ending in LF. */
bool text_read_all(Text *text, Buffer *out, Error *error);

/* Whether the line only wraps a text, as a Markdown fence does. */
bool line_is_wrapping(Span line);

/* Adds a character as the text's lines would have it. */
void text_add_tidied(const Text *text, Span character, Buffer *out);

/* Where `place`, which points into the line, stands. Columns count characters. */
Position line_position(Line line, const char *place);

static inline Line value_line(const Value *value)
{
    return (Line){value->text, value->at, value};
}

/* A part of the line, as a line of its own. */
static inline Line line_part(Line line, Span part)
{
    return (Line){part, line_position(line, part.start), line.value};
}

#endif
