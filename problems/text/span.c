#include "problems/text/span.h"

#include <string.h>

Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

Span span_trim(Span span)
{
    while (span.length > 0 && is_space(span.start[0]))
        span = span_after(span, 1);
    while (span.length > 0 && is_space(span.start[span.length - 1]))
        span.length--;
    return span;
}

bool span_is(Span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.start, text, span.length) == 0;
}

bool span_has(Span span, char character)
{
    return memchr(span.start, character, span.length) != NULL;
}

bool span_starts_with(Span span, const char *text)
{
    return span.length >= strlen(text) && memcmp(span.start, text, strlen(text)) == 0;
}

bool span_is_made_of(Span span, const char *characters)
{
    for (size_t i = 0; i < span.length; i++)
        if (!strchr(characters, span.start[i]))
            return false;
    return true;
}

bool span_is_one_of(Span span, const char *words)
{
    const char initial = (char)(span.length > 0 ? to_lower(span.start[0]) : ' ');
    for (const char *word = words; initial != ' ' && (word = strchr(word, initial)); word++) {
        size_t same = 0;
        if (word > words && word[-1] != ' ')
            continue;
        while (same < span.length && word[same] != ' ' &&
               word[same] == (char)to_lower(span.start[same]))
            same++;
        if (same == span.length ? strchr(" *", word[same]) != NULL : word[same] == '*' && same > 0)
            return true;
    }
    return false;
}

const char *span_find(Span span, Span wanted)
{
    for (; span.length >= wanted.length && span.length > 0; span = span_after(span, 1))
        if (span.start[0] == wanted.start[0] &&
            memcmp(span.start, wanted.start, wanted.length) == 0)
            return span.start;
    return NULL;
}

size_t span_count(Span span, char character)
{
    size_t count = 0;
    for (size_t i = 0; i < span.length; i++)
        count += span.start[i] == character;
    return count;
}

bool span_has_word(Span span)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < span.length; i++)
        highest = (uint8_t)span.start[i] > highest ? (uint8_t)span.start[i] : highest;
    for (Span part; highest >= 'A' && (part = span_next_word(&span, ",;")).length > 0;) {
        size_t letters = 0, dots = 0, pairs = 0;
        for (size_t i = 0; i < part.length; i++) {
            letters += is_letter(part.start[i]);
            dots += part.start[i] == '.' || part.start[i] == '-';
            pairs += i > 0 && is_letter(part.start[i]) && is_letter(part.start[i - 1]);
        }
        if (pairs > 0 && letters > dots)
            return true;
    }
    return false;
}

Span span_shorten(Span span, size_t bytes)
{
    if (span.length <= bytes)
        return span;
    for (int tails = 0; tails < 3 && bytes > 0 && !starts_character(span.start[bytes]); tails++)
        bytes--;
    return (Span){span.start, bytes};
}

bool span_cut(Span *rest, char separator, Span *before)
{
    const char *const found = memchr(rest->start, separator, rest->length);
    if (!found)
        return false;
    const Span taken = {rest->start, (size_t)(found - rest->start)};
    *rest = span_after(*rest, taken.length + 1);
    *before = taken;
    return true;
}

/* Where the decimal mark is a comma, spreadsheets divide by semicolons, so those come first. */
char span_separator(Span row)
{
    const char *separator = ";,\t";
    while (*separator && !span_has(row, *separator))
        separator++;
    return *separator;
}

bool span_next_field(Span *rest, char separator, Span *field)
{
    if (!rest->start)
        return false;
    size_t length = 0;
    for (bool quoted = false; length < rest->length; length++) {
        quoted ^= rest->start[length] == '"';
        if (rest->start[length] == separator && !quoted)
            break;
    }
    *field = span_trim((Span){rest->start, length});
    if (field->length >= 2 && field->start[0] == '"' && span_end(*field)[-1] == '"')
        *field = span_trim((Span){field->start + 1, field->length - 2});
    *rest = length < rest->length ? span_after(*rest, length + 1) : (Span){NULL, 0};
    return true;
}

Span span_without_comment(Span line)
{
    Span after = line;
    Span before;
    if (span_starts_with(span_trim(line), "//"))
        return (Span){line.start, 0};
    if (!span_cut(&after, '#', &before))
        return line;
    if ((span_starts_with(line, "#,") || span_starts_with(line, "#;")) &&
        !span_is_made_of(after, "#.,; "))
        return line;
    const Span word = span_next_word(&after, ",;\"");
    const bool is_error = span_is_one_of(word, "n/a value! ref! div/0! name? num! null!");
    return is_error && word.start[-1] == '#' ? line : before;
}

static inline bool separates(char character, const char *separators)
{
    /* One range for dots and digits, since a branch between them is a coin toss in a sudoku. */
    if ((character >= '.' && character <= '9') || is_letter(character))
        return false;
    return is_space(character) || (separators[0] && strchr(separators, character));
}

Span span_next_word(Span *rest, const char *separators)
{
    const char *start = rest->start, *const end = span_end(*rest);
    while (start < end && separates(*start, separators))
        start++;
    const char *after = start;
    while (after < end && !separates(*after, separators))
        after++;
    *rest = span_between(after, end);
    return span_between(start, after);
}

bool span_to_number(Span span, uint64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < span.length; i++) {
        if (!is_digit(span.start[i]))
            return false;
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, (uint64_t)(span.start[i] - '0'), number))
            *number = UINT64_MAX;
    }
    return span.length > 0;
}

Span span_next_character(Span *rest)
{
    Span character = {rest->start, 1};
    while (character.length < rest->length && !starts_character(rest->start[character.length]))
        character.length++;
    *rest = span_after(*rest, character.length);
    return character;
}

/* mbrtowc() would go by the locale of whichever program uses the library. */
uint32_t next_code_point(Span *rest)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000}; /* by length */
    const uint8_t lead = (uint8_t)rest->start[0];
    *rest = span_after(*rest, 1);
    if (lead < 0x80)
        return lead;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & 0xffU >> length;
    size_t more = 0;
    while (more + 1 < length && more < rest->length && !starts_character(rest->start[more]))
        code = code << 6 | ((uint8_t)rest->start[more++] & 0x3f);
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    if (lead < 0xc0 || more + 1 < length || code < least[length] || code > 0x10ffff || is_surrogate)
        return NOT_UTF8;
    *rest = span_after(*rest, more);
    return code;
}

uint64_t span_width(Span span)
{
    uint64_t width = 0;
    for (size_t i = 0; i < span.length; i++)
        width += starts_character(span.start[i]);
    return width;
}
