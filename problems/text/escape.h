/* Users' names stay text in markup. runner/base/escape.h has the other places. */
#ifndef PROBLEMS_TEXT_ESCAPE_H
#define PROBLEMS_TEXT_ESCAPE_H

#include "core/buffer.h"
#include "problems/text/span.h"

/* Controls move a terminal's cursor, bidirectional marks reorder what is read, and XML forbids
 * the last two characters of the basic plane. */
bool is_unsafe(uint32_t code);

/* Gives what to write for an ASCII character, or NULL to leave it to escape_with(). */
typedef const char *Replacer(char character);

/* Adds `text` as valid UTF-8 in which control characters and stray bytes are spelt out, as \x1b.
 * `replace` may be NULL. */
void escape_with(Buffer *out, Span text, Replacer *replace);

/* For XML and HTML, in text or in a quoted attribute. */
Replacer replace_markup;
void escape_markup(Buffer *out, const char *text);

#endif
