#include "problems/text/literal.h"

#include <stdlib.h>
#include <string.h>

enum { LITERAL_MAX_MIB = 1024, SPELT_BYTES = 6 };

typedef struct Scanner {
    Literal *literal;
    Text *text;
    Line rest; /* of the line at hand */
    Position start;
    uint64_t bytes;
    Buffer string;
    Error *error;
} Scanner;

const char *literal_start(Span line)
{
    char before = '=';
    if (!span_has(line, '[') && !span_has(line, '{') && !span_has(line, '('))
        return NULL;
    for (const char *next = line.start; next < span_end(line); next++) {
        /* The brackets of `int grid[9][9] =` follow a name. */
        const bool opens_tuples = before == '=' && span_end(line) - next > 2 && next[0] == '(' &&
                                  next[1] == '(' && is_digit(next[2]);
        if (opens_tuples || ((*next == '[' || *next == '{') && strchr("=:(", before)))
            return next;
        if (!is_space(*next))
            before = *next;
    }
    return NULL;
}

static void advance(Scanner *scanner, size_t bytes)
{
    scanner->rest = line_part(scanner->rest, span_after(scanner->rest.text, bytes));
}

static Value *add_value(Scanner *scanner, ValueKind kind, Span text)
{
    Value *const value = value_new(&scanner->literal->store, kind, scanner->rest.at, text);
    if (!value)
        error_set_memory(scanner->error);
    return value;
}

static bool take_comment(Scanner *scanner, size_t bytes)
{
    Value *const comment = add_value(scanner, VALUE_TEXT, (Span){scanner->rest.text.start, bytes});
    if (!comment)
        return false;
    comment->next = scanner->literal->comments;
    scanner->literal->comments = comment;
    advance(scanner, bytes);
    return true;
}

static bool take_line(Scanner *scanner)
{
    scanner->literal->one_line = false;
    if (!text_next_line(scanner->text, &scanner->rest))
        return FAIL_AT(scanner->error, scanner->start, "this bracket is never closed");
    scanner->bytes += scanner->rest.text.length;
    return scanner->bytes >> 20 < LITERAL_MAX_MIB ||
           FAIL_AT(scanner->error, scanner->start,
                   "this list is larger than the limit of %d MiB; split it", LITERAL_MAX_MIB);
}

/* Moves past white space and comments, and gives the character there; 0 after an error. */
static char peek(Scanner *scanner)
{
    for (bool in_comment = false, moved = true; moved;) {
        const Span rest = scanner->rest.text;
        if (rest.length == 0) {
            moved = take_line(scanner);
        } else if (in_comment || (rest.start[0] == '/' && span_starts_with(rest, "/*"))) {
            const char *const end = span_find(rest, span_of("*/"));
            in_comment = !end;
            moved = take_comment(scanner, end ? (size_t)(end - rest.start) + 2 : rest.length);
        } else if (rest.start[0] == '#' || (rest.start[0] == '/' && span_starts_with(rest, "//"))) {
            moved = take_comment(scanner, rest.length);
        } else if (is_space(rest.start[0])) {
            advance(scanner, 1);
        } else {
            return rest.start[0];
        }
    }
    return 0;
}

/* JSON may spell a character as \u5bf9. Adds it in UTF-8; false if `text` starts otherwise, or with
 * half a character. */
static bool add_spelt(Scanner *scanner, Span text)
{
    char digits[5] = {0}, bytes[4], *out = bytes;
    if (text.length < SPELT_BYTES || !span_starts_with(text, "\\u") ||
        strspn(memcpy(digits, text.start + 2, 4), "0123456789abcdefABCDEF") < 4)
        return false;
    const wchar_t code = (wchar_t)strtoul(digits, NULL, 16);
    char *in = (char *)(wchar_t[]){code < ' ' ? ' ' : code};
    size_t left = sizeof code, room = sizeof bytes;
    iconv_t converter = iconv_open("UTF-8", "WCHAR_T");
    scanner->string.failed |= (intptr_t)converter == -1;
    if ((intptr_t)converter == -1)
        return false;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    text_add_tidied(scanner->text, span_between(bytes, out), &scanner->string);
    return left == 0;
}

/* Of the other escapes, only quotes and white space matter. The rest stay as written. */
static Value *read_string(Scanner *scanner)
{
    const Span rest = scanner->rest.text;
    size_t i = 1;
    buffer_truncate(&scanner->string, 0);
    for (; i < rest.length && rest.start[i] != rest.start[0]; i++) {
        if (rest.start[i] == '\\' && add_spelt(scanner, span_after(rest, i))) {
            i += SPELT_BYTES - 1;
            continue;
        }
        const bool escaped =
            rest.start[i] == '\\' && i + 1 < rest.length && strchr("\"'\\nrt", rest.start[i + 1]);
        i += escaped;
        buffer_add(&scanner->string, escaped && is_lower(rest.start[i]) ? " " : rest.start + i, 1);
    }
    if (i == rest.length) {
        error_set(scanner->error, scanner->rest.at, "this quote is not closed in its line");
        return NULL;
    }
    scanner->literal->store.memory.exhausted |= scanner->string.failed;
    Value *const value = add_value(scanner, VALUE_TEXT,
                                   (Span){buffer_text(&scanner->string), scanner->string.length});
    advance(scanner, i + 1);
    return value;
}

/* A number, a constant, or a key without quotes. It is empty at a hole, as in [1,,2]. */
static Value *read_word(Scanner *scanner)
{
    Span word = {scanner->rest.text.start, 0};
    while (word.length < scanner->rest.text.length &&
           !strchr(" \t,:[]{}()\"'#/", word.start[word.length]))
        word.length++;
    if (word.length == 0 && word.start[0] != ',') {
        error_set(scanner->error, scanner->rest.at, "a value is missing before this '%c'",
                  word.start[0]);
        return NULL;
    }
    const bool is_null = word.length > 2 && span_is_one_of(word, "none nil undefined");
    Value *const value = add_value(scanner, VALUE_TEXT, is_null ? span_of("null") : word);
    if (value)
        value->plain = true;
    advance(scanner, word.length);
    return value;
}

static Value *read_value(Scanner *scanner, uint32_t depth);

/* A value, with its key if a colon shows that it has one. */
static Value *read_element(Scanner *scanner, uint32_t depth)
{
    Value *const first = read_value(scanner, depth);
    if (!first)
        return NULL;
    const char next = peek(scanner);
    if (next != ':')
        return next ? first : NULL;
    advance(scanner, 1);
    Value *const value = read_value(scanner, depth);
    if (value)
        value->key = first;
    return value && peek(scanner) ? value : NULL;
}

/* Any bracket opens a list, as braces do in C, unless its elements have keys. Commas may be left
 * out, as NumPy does. */
static bool read_elements(Scanner *scanner, Value *list, uint32_t depth)
{
    if (depth == VALUE_MAX_DEPTH)
        return FAIL_AT(scanner->error, list->at, "lists are nested more than %d deep",
                       VALUE_MAX_DEPTH);
    advance(scanner, 1);
    char next;
    for (Value **last = &list->first; (next = peek(scanner)) && !strchr("]})", next);
         last = &(*last)->next) {
        if (!(*last = read_element(scanner, depth + 1)))
            return false;
        list->kind = list->first->key ? VALUE_MAP : VALUE_LIST;
        if (!(*last)->key != !list->first->key)
            return FAIL_AT(scanner->error, (*last)->at,
                           "in one pair of brackets, all values have keys or none has");
        advance(scanner, scanner->rest.text.start[0] == ',');
    }
    if (next)
        advance(scanner, 1);
    return next != 0;
}

static Value *read_value(Scanner *scanner, uint32_t depth)
{
    const char first = peek(scanner);
    if (first == '"' || first == '\'')
        return read_string(scanner);
    if (!strchr("[{(", first))
        return read_word(scanner);
    Value *const list = first ? add_value(scanner, VALUE_LIST, span_of("")) : NULL;
    return list && read_elements(scanner, list, depth) ? list : NULL;
}

/* The last name before the `=`, as in `const int regions[9][9] =`. */
static Span assigned_name(Span text)
{
    Span name = {text.start, 0};
    span_cut(&(Span){text.start, text.length}, '=', &text);
    for (Span word; (word = span_next_word(&text, "[]():\"'*")).length > 0;)
        name = is_letter(word.start[0]) && word.length > 1 ? word : name;
    return name;
}

bool literal_read(Literal *literal, Text *text, Line line, Error *error)
{
    const Span name = span_between(line.text.start, literal_start(line.text));
    Scanner scanner = {literal, text, line, .error = error};
    *literal = (Literal){.one_line = true};
    Value *const key = add_value(&scanner, VALUE_TEXT, assigned_name(name));
    advance(&scanner, name.length);
    scanner.start = scanner.rest.at;
    literal->value = key ? read_value(&scanner, 0) : NULL;
    buffer_free(&scanner.string);
    if (!literal->value || literal->store.memory.exhausted)
        return literal->value && FAIL_MEMORY(error);
    literal->value->key = key;
    /* What ends a statement may follow, such as `);`, but no more data. */
    while (scanner.rest.text.length > 0 && strchr(" \t,;)", scanner.rest.text.start[0]))
        advance(&scanner, 1);
    return span_without_comment(scanner.rest.text).length == 0
               ? take_comment(&scanner, scanner.rest.text.length)
               : FAIL_AT(error, scanner.rest.at, "more follows the list");
}
