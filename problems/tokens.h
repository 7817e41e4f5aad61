/* The words of a text of numbers, with any lookahead. */
#ifndef PROBLEMS_TOKENS_H
#define PROBLEMS_TOKENS_H

#include "problems/reader.h"
#include "problems/text/decimal.h"

/* A positive number up to `most`. */
typedef struct Quantity {
    const char *key;  /* in a case file */
    const char *noun; /* in a message */
    uint32_t most;
    bool has_decimals; /* in a text; `most` then limits it without its point */
} Quantity;

typedef struct Token {
    char word[24]; /* the start of it */
    Decimal value;
    bool is_decimal, is_number; /* the second without a point */
    bool starts_line, ends_line;
    /* What joins it to the word before, as if they were one number: a lone comma, or a lone space
     * in a line that has fields. Otherwise 0. */
    char joiner;
    Position at;
} Token;

/* The words that have been read but not yet used. */
typedef struct Tokens {
    Reader *reader;
    bool are_numerals; /* they are a case key's, and so whole numbers as YAML writes them */
    Token *queue;
    size_t first, count, capacity;
    Line rest; /* of the line at hand, from the end of the last token */
    Span next; /* its next word */
    Position last_at, last_end;
    bool has_fields; /* semicolons or tabs divide the line */
    bool ended;

    Decimal *values; /* room for one instance's */
    size_t value_capacity;

    /* For the forms to remember from one instance to the next. */
    Decimal announced;
    bool first_stood_alone;
} Tokens;

/* Gives the reader's tokens. If there is another, sets reader->start. */
Next tokens_begin(Reader *reader, Tokens **tokens, Error *error);

/* As tokens_peek(), for one that has not been read yet. */
const Token *tokens_load(Tokens *tokens, size_t ahead);

/* The token that stands `ahead` places on, valid until the next peek; NULL past the end. */
static inline const Token *tokens_peek(Tokens *tokens, size_t ahead)
{
    const size_t place = tokens->first + ahead;
    return place < tokens->count ? &tokens->queue[place] : tokens_load(tokens, ahead);
}

void tokens_drop(Tokens *tokens, size_t count);

/* Checks a token and gives its value, but does not drop it. */
bool tokens_take(Tokens *tokens, size_t ahead, const Quantity *quantity, Decimal *number,
                 Error *error);

/* For a form's `opens`. Takes the next line that has words, and says how many numbers it holds: 0
 * if it holds anything else, or there is none. `first` may be NULL. */
size_t numbers_in_next_line(Text *text, uint64_t *first);

#endif
