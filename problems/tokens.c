#include "problems/tokens.h"

#include <inttypes.h>
#include <string.h>

#define SEPARATORS ",;[]\""

static void load_line(Tokens *tokens)
{
    tokens->ended = !text_next_row(&tokens->reader->text, &tokens->rest);
    if (tokens->ended)
        return;
    Span line = span_trim(tokens->rest.text);
    const Value *const list = tokens->reader->text.source.value;
    tokens->has_fields = span_has(line, ';') || span_has(line, '\t') ||
                         (tokens->are_numerals && list->kind == VALUE_LIST && list->first->next);
    tokens->next = span_next_word(&line, SEPARATORS);
}

static void parse_token(const Tokens *tokens, Span word, Token *token)
{
    const Value *const value = tokens->rest.value;
    memcpy(token->word, word.start, span_shorten(word, sizeof token->word - 1).length);
    token->is_number = tokens->are_numerals
                           ? numeral_parse(word, value->plain && word.length == value->text.length,
                                           &token->value.digits)
                           : span_to_number(word, &token->value.digits);
    token->is_decimal =
        token->is_number || (!tokens->are_numerals && decimal_parse(word, &token->value));
}

static void load_token(Tokens *tokens, bool starts_line)
{
    const Span word = tokens->next;
    if (!RESERVE(&tokens->reader->memory, tokens->queue, tokens->capacity, tokens->count + 1)) {
        error_set_memory(&tokens->reader->text.failure);
        tokens->ended = tokens->reader->text.failed = true;
        return;
    }
    Span after = span_between(span_end(word), span_end(tokens->rest.text));
    Token token = {.at = line_position(tokens->rest, word.start), .starts_line = starts_line};
    /* The elements of a list come as lines, and without the commas between them. */
    const char before = (char)(starts_line ? ',' : word.start[-1]);
    if (token.at.line == tokens->last_end.line && token.at.column == tokens->last_end.column + 1 &&
        (before == ',' || (before == ' ' && tokens->has_fields)))
        token.joiner = before;
    parse_token(tokens, word, &token);
    tokens->rest = line_part(tokens->rest, after);
    tokens->last_at = token.at;
    tokens->last_end = tokens->rest.at;
    tokens->next = span_next_word(&after, SEPARATORS);
    token.ends_line = tokens->next.length == 0;
    tokens->queue[tokens->count++] = token;
}

const Token *tokens_load(Tokens *tokens, size_t ahead)
{
    /* Only the next line shows whether a table's first row is a header. */
    while ((tokens->first + ahead >= tokens->count || tokens->reader->text.header_counts) &&
           !tokens->ended) {
        const bool starts_line = tokens->next.length == 0;
        if (starts_line)
            load_line(tokens);
        if (tokens->next.length > 0)
            load_token(tokens, starts_line);
    }
    return tokens->first + ahead < tokens->count ? &tokens->queue[tokens->first + ahead] : NULL;
}

void tokens_drop(Tokens *tokens, size_t count)
{
    tokens->first += count;
    if (tokens->first * 2 < tokens->count)
        return;
    tokens->count -= tokens->first;
    memmove(tokens->queue, tokens->queue + tokens->first, tokens->count * sizeof(Token));
    tokens->first = 0;
}

Next tokens_begin(Reader *reader, Tokens **tokens, Error *error)
{
    *tokens = reader_state(reader, sizeof **tokens, error);
    if (!*tokens)
        return NEXT_ERROR;
    (*tokens)->reader = reader;
    const Token *const token = tokens_peek(*tokens, 0);
    if (reader->text.refusal.message[0])
        return NEXT_ERROR;
    if (token)
        reader->start = token->at;
    return token ? NEXT_READY : NEXT_END;
}

bool tokens_take(Tokens *tokens, size_t ahead, const Quantity *quantity, Decimal *number,
                 Error *error)
{
    const Token *const token = tokens_peek(tokens, ahead);
    const bool has_decimals = quantity->has_decimals && !tokens->are_numerals;
    *number = token ? token->value : (Decimal){0};
    if (!token)
        return FAIL_AT(error, tokens->last_at, "the input ends here, without %s", quantity->noun);
    if ((has_decimals ? token->is_decimal : token->is_number) && number->digits >= 1 &&
        number->digits <= quantity->most && number->places <= DECIMAL_MAX_PLACES)
        return true;
    if (token->joiner && token->word[0] == '0' && strlen(token->word) == 3)
        return FAIL_AT(error, token->at,
                       "this starts a number of its own; write 2000, and not 2%c000",
                       token->joiner);
    if (token->starts_line && is_letter(token->word[0]) && !tokens->are_numerals)
        return FAIL_AT(error, token->at,
                       "%s is '%s', which is no number; put a # before a title or a header",
                       quantity->noun, token->word);
    return FAIL_AT(error, token->at, "%s is '%s', but must be %s %" PRIu32, quantity->noun,
                   token->word,
                   has_decimals ? "a positive number, with no exponent, at most 9 decimals and, "
                                  "without its point, at most"
                                : "a whole number from 1 to",
                   quantity->most);
}

size_t numbers_in_next_line(Text *text, uint64_t *first)
{
    Line line;
    Decimal number;
    size_t count = 0;
    if (!text_next_row(text, &line))
        return 0;
    for (Span word; (word = span_next_word(&line.text, ",;\"")).length > 0; count++) {
        if (!decimal_parse(word, &number))
            return 0;
        if (first && count == 0)
            *first = number.digits;
    }
    return count;
}
