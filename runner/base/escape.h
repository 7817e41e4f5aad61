/* Users' names and programs' output stay text, wherever they are shown. */
#ifndef RUNNER_BASE_ESCAPE_H
#define RUNNER_BASE_ESCAPE_H

#include "problems/text/escape.h"

/* How many places a text that has been escaped takes on a terminal. */
size_t terminal_width(Span text);

/* As escape_with(), on one line. */
void escape_line(Buffer *out, const char *text);

/* That between two texts of our own. Nothing at all if `text` is NULL. */
void escape_between(Buffer *out, const char *before, const char *text, const char *after);

/* As escape_line(), but keeps line ends and tabs. */
void escape_lines(Buffer *out, Span text);

/* For a line or a table's cell in Markdown. */
void escape_markdown(Buffer *out, const char *text);

/* Adds one word of a shell command, quoted if it needs to be. */
void quote_for_shell(Buffer *out, const char *word);

/* As "3.2 ms", with three digits at most. */
typedef struct ShortText {
    char text[32];
} ShortText;
ShortText show_seconds(double seconds);

#endif
