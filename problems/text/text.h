/* The one layer under every reader: it turns bytes, however they were saved, into clean lines.
 *
 * It takes UTF-8 with or without a byte-order mark and UTF-16 with one; LF, CRLF and CR; a missing
 * last line end and a final Ctrl-Z. Web pages' spaces become plain ones. It holds one line at a
 * time, so input of any length streams through. */
#ifndef PROBLEMS_TEXT_TEXT_H
#define PROBLEMS_TEXT_TEXT_H

#include "core/buffer.h"
#include "problems/text/span.h"

enum { TEXT_MAX_LINE_BYTES = 32 << 20, TEXT_CHUNK_BYTES = 1 << 14 };

typedef enum Next { NEXT_READY, NEXT_END, NEXT_ERROR } Next;

/* Where bytes come from: `read` if it is set, and otherwise `bytes`. */
typedef struct Source {
    Span bytes;
    void *context;
    /* Gets at least one byte, or none at the end. */
    bool (*read)(void *context, char *bytes, size_t room, size_t *got, Error *error);
} Source;

typedef struct Line {
    Span text; /* without its line end */
    uint64_t number;
} Line;

typedef struct Text {
    Source source;
    enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } encoding;
    Span unread; /* of the source's bytes, or of `chunk` */
    bool after_return;
    uint64_t line_number;
    Buffer line;
    char chunk[TEXT_CHUNK_BYTES];
} Text;

void text_open(Text *text, Source source);
void text_close(Text *text);

/* The line is valid until the next call. */
Next text_next_line(Text *text, Line *line, Error *error);

/* Adds all that is left to `out`, each line ending in LF. */
bool text_read_all(Text *text, Buffer *out, Error *error);

/* Where `place`, which points into the line, stands. Columns count characters. */
Position line_position(Line line, const char *place);

#endif
