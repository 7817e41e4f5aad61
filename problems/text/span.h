/* A piece of text that is not ours to free, and need not end in a NUL. */
#ifndef PROBLEMS_TEXT_SPAN_H
#define PROBLEMS_TEXT_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Span {
    const char *start;
    size_t length;
} Span;

/* For printf's "%.*s". A message shows only the start of a long word. */
#define SHOWN(span) (int)span_shorten(span, 40).length, (span).start

/* <ctype.h> depends on the locale of whichever program uses the library. */
static inline bool is_space(int character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline bool is_digit(int character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_lower(int character)
{
    return character >= 'a' && character <= 'z';
}

static inline bool is_upper(int character)
{
    return character >= 'A' && character <= 'Z';
}

static inline int to_upper(int character)
{
    return is_lower(character) ? character - 'a' + 'A' : character;
}

static inline int to_lower(int character)
{
    return is_upper(character) ? character - 'A' + 'a' : character;
}

/* Of any script: every byte beyond ASCII counts. */
static inline bool is_letter(char byte)
{
    return is_upper(to_upper(byte)) || (uint8_t)byte >= 0x80;
}

/* In UTF-8, the other bytes only continue a character. */
static inline bool starts_character(char byte)
{
    return ((uint8_t)byte & 0xc0) != 0x80;
}

static inline Span span_after(Span span, size_t skipped)
{
    return (Span){span.start + skipped, span.length - skipped};
}

static inline Span span_between(const char *start, const char *end)
{
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span)
{
    return span.start + span.length;
}

Span span_of(const char *text);
Span span_trim(Span span);
bool span_is(Span span, const char *text);
bool span_starts_with(Span span, const char *text);
bool span_has(Span span, char character);
const char *span_find(Span span, Span wanted); /* its first occurrence, or NULL */
size_t span_count(Span span, char character);
bool span_is_made_of(Span span, const char *characters);

/* Whether it is, in any case, one of the lower-case `words`, which have a space between them. One
 * that ends in * may go on in any way. */
bool span_is_one_of(Span span, const char *words);

/* Whether some part of it reads as a word: two letters in a row, and more letters than dots and
 * dashes. This is what tells a title or a remark from data. */
bool span_has_word(Span span);

/* At most `bytes` of its start, without cutting a character in half. */
Span span_shorten(Span span, size_t bytes);

/* Takes from `rest` what stands before the first `separator`, and the separator. False, with
 * nothing taken, if there is none. */
bool span_cut(Span *rest, char separator, Span *before);

/* What divides the fields of a spreadsheet's row: a semicolon, a comma, a tab, or 0 for none. */
char span_separator(Span row);

/* Takes the next field of such a row, without its spaces and quotes. False after the last. */
bool span_next_field(Span *rest, char separator, Span *field);

/* The line without its comment, which starts at a '#' or is a whole line after //. A spreadsheet's
 * error, such as #N/A, is none: it stands where data was. Nor is a header whose first name is #. */
Span span_without_comment(Span line);

/* Takes the next word from `rest`, or gives an empty one. White space and the characters in
 * `separators` (never letters, digits, '.' or '/') stand between words. */
Span span_next_word(Span *rest, const char *separators);

/* False unless the span is all digits. A number past 64 bits becomes UINT64_MAX. */
bool span_to_number(Span span, uint64_t *number);

/* Takes one character from `rest`, which is not empty. */
Span span_next_character(Span *rest);

/* The same, as its number. A byte that is not UTF-8 is taken alone, and is NOT_UTF8. */
#define NOT_UTF8 UINT32_MAX
uint32_t next_code_point(Span *rest);

/* How many characters it has. */
uint64_t span_width(Span span);

#endif
