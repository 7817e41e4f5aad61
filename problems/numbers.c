/* Numbers may be wrapped in any way, so a wrong count or a comma inside a number shifts all that
 * follows, and would give answers to instances that nobody wrote. Most of this file looks for that.
 */
#include "problems/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How many instances are read ahead to tell a wrong count from odd wrapping. */
enum { INSTANCES_AHEAD = 32 };

/* One instance's numbers, as they are taken. */
typedef struct Taking {
    const NumberForm *form;
    Tokens *tokens;
    size_t count; /* of tokens->values: the scalars, and then the elements */
    Error *error;
    bool is_compact; /* a list as JSON.stringify writes it, whose commas all divide */
} Taking;

static bool has_list(const NumberForm *form)
{
    return form->element.key != NULL;
}

static size_t header_size(const NumberForm *form)
{
    return has_list(form) + form->scalar_count;
}

static Token token_at(const Taking *taking, size_t ahead)
{
    const Token *const token = tokens_peek(taking->tokens, ahead);
    return token ? *token : (Token){.starts_line = true, .ends_line = true};
}

/* Whether the input ends there, with a final 0 or without. */
static bool is_end(const Taking *taking, size_t ahead)
{
    const Token *const token = tokens_peek(taking->tokens, ahead);
    return !token || (taking->form->ends_with_zero && token->is_number && !token->value.digits);
}

/* ---- Commas and points ---- */

/* How many tokens from `ahead` on are joined. Up to 5 are counted. */
static size_t count_joined(const Taking *taking, size_t ahead)
{
    const bool may_pass_lines = taking->tokens->rest.value; /* as each element of a list is one */
    size_t count = 1;
    while (count < 5 && (may_pass_lines || !token_at(taking, ahead + count - 1).ends_line) &&
           token_at(taking, ahead + count).joiner)
        count++;
    return count;
}

/* The number that these tokens make if their commas mark thousands, or else 0. */
static uint64_t with_thousands(const Taking *taking, size_t ahead, size_t count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < count; i++) {
        const Token token = token_at(taking, ahead + i);
        const size_t digits = strspn(token.word, "0123456789");
        if (!token.is_decimal || digits > 3 || (i > 0 && digits < 3))
            return 0;
        number = number * 1000 + strtoull(token.word, NULL, 10);
    }
    return number;
}

/* The greatest number that anyone could mean there. A weight may be over the capacity, but hardly
 * by ten times. */
static uint64_t most_meant(const Taking *taking, const Quantity *quantity)
{
    const bool has_capacity = quantity == &taking->form->element && taking->form->scalar_count > 0;
    return has_capacity ? 10 * taking->tokens->values[0].digits : quantity->most;
}

/* Always false. */
static bool refuse_thousands(const Taking *taking, size_t ahead, uint64_t joined)
{
    const Token token = token_at(taking, ahead), second = token_at(taking, ahead + 1);
    const bool is_comma = second.joiner == ',';
    return FAIL_AT(
        taking->error, token.at,
        "this %s may mark thousands or divide two numbers; write %" PRIu64 " and not %s%c%s, or %s",
        is_comma ? "comma" : "space", joined, token.word, is_comma ? ',' : ' ', second.word,
        has_list(taking->form) ? "put ', ' between them" : "give --form plain");
}

/* Without a count, only the lines show where an instance ends, as they do in 1 500 2. */
static bool check_spare_numbers(const Taking *taking)
{
    if (has_list(taking->form) || taking->tokens->reader->form_named ||
        !token_at(taking, 0).starts_line)
        return true;
    for (size_t count = 2; count <= 3 && !token_at(taking, count - 2).ends_line; count++) {
        const uint64_t joined = with_thousands(taking, 0, count);
        if (joined > 0 && token_at(taking, count).is_number && token_at(taking, count).ends_line)
            return refuse_thousands(taking, 0, joined);
    }
    return true;
}

/* A case's list has no count either. In 1,500,2,500 short and long numbers take turns throughout.
 */
static bool check_pairs(const Taking *taking, const Quantity *quantity)
{
    size_t ahead = 0;
    for (; tokens_peek(taking->tokens, ahead); ahead += 2) {
        const uint64_t joined = with_thousands(taking, ahead, 2);
        if (!token_at(taking, ahead + 1).joiner || joined == 0 || joined >= 100000 ||
            joined > most_meant(taking, quantity))
            return true;
    }
    return ahead <= 2 || refuse_thousands(taking, 0, with_thousands(taking, 0, 2));
}

/* A comma divides two numbers, unless it may as well be part of one: 2,500 or 3,5. A list that is
 * only such a pair is two numbers, since there is nothing to ask of one. */
static bool check_comma(const Taking *taking, size_t ahead, const Quantity *quantity)
{
    const Tokens *const tokens = taking->tokens;
    const size_t count = count_joined(taking, ahead);
    if (count == 1 || token_at(taking, ahead).joiner || tokens->reader->form_named ||
        taking->is_compact ||
        (count == 2 && quantity == &taking->form->element &&
         taking->count == taking->form->scalar_count && is_end(taking, ahead + 2)))
        return true;
    const Token token = token_at(taking, ahead), second = token_at(taking, ahead + 1);
    const uint64_t joined = with_thousands(taking, ahead, count);
    if (joined > 0 && joined <= most_meant(taking, quantity))
        return refuse_thousands(taking, ahead, joined);
    return count > 2 || second.joiner != ',' || !quantity->has_decimals || !token.is_number ||
           !second.is_number || strlen(second.word) > 2 ||
           FAIL_AT(taking->error, token.at,
                   "this may be a decimal comma or divide two numbers; write %s.%s, or put a space "
                   "after the comma",
                   token.word, second.word);
}

/* In some countries 1.500 is fifteen hundred. That matters where other numbers have no point. */
static bool check_points(const Taking *taking, size_t first, size_t end)
{
    Token suspect = {0};
    bool any_whole = taking->tokens->are_numerals;
    for (size_t i = first; i < end; i++) {
        const Token token = token_at(taking, i);
        const char *const point = strchr(token.word, '.');
        if (point && (strlen(point) != 4 || token.word[0] == '0' || point - token.word > 3))
            return true;
        any_whole |= !point;
        suspect = point && !suspect.is_decimal ? token : suspect;
    }
    if (!suspect.is_decimal || !any_whole || taking->tokens->reader->form_named ||
        (!taking->tokens->are_numerals && token_at(taking, first).is_number &&
         1000 * strtoull(suspect.word, NULL, 10) > most_meant(taking, &taking->form->element)))
        return true;
    return FAIL_AT(taking->error, suspect.at,
                   "this point may mark thousands or decimals; leave it out, or write %s0",
                   suspect.word);
}

/* ---- Counts ---- */

/* How many numbers the instance there has by its count, or 0 if the input lacks them. */
static size_t size_at(const Taking *taking, size_t ahead)
{
    const uint64_t length = has_list(taking->form) ? token_at(taking, ahead).value.digits : 0;
    if (length > taking->form->length.most)
        return 0;
    const size_t size = header_size(taking->form) + (size_t)length;
    for (size_t i = 0; i < size; i++)
        if (is_end(taking, ahead + i))
            return 0;
    return size;
}

/* Whether whole instances follow, as far as it is worth looking. If `tidy`, each must also be laid
 * out as the one at hand would be, were its list just one line. */
static bool instances_follow(const Taking *taking, size_t ahead, bool tidy)
{
    const size_t header = header_size(taking->form);
    for (int i = 0; i < INSTANCES_AHEAD && !is_end(taking, ahead); i++) {
        for (size_t k = 0; tidy && has_list(taking->form) && k < header; k++)
            if (token_at(taking, ahead + k).ends_line != token_at(taking, k).ends_line)
                return false;
        const size_t size = size_at(taking, ahead);
        for (size_t k = has_list(taking->form) ? header : header - 1; tidy && k < size; k++)
            if (token_at(taking, ahead + k).ends_line != (k + 1 == size))
                return false;
        if (size == 0)
            return false;
        ahead += size;
    }
    return true;
}

/* An instance that starts a line is in doubt if it ends inside one, or takes a number that has a
 * line to itself. Then the counts after it must come out even, and all must not be tidy if it ends
 * with its list's first line instead. A list that shares its count's line may have other instances
 * after it, so there only a count that is nearly right is taken for a slip. */
static bool check_count(const Taking *taking, size_t size)
{
    enum { MOST_SLIPPED = 2 };
    const size_t header = header_size(taking->form);
    const Token first = token_at(taking, 0), list = token_at(taking, size > header ? header : 0);
    const bool has_own_line = size > header && list.starts_line;
    const size_t slack = has_own_line ? taking->form->length.most : MOST_SLIPPED;
    size_t line_end = size > header ? header + 1 : size;
    while (first.starts_line && !token_at(taking, line_end - 1).ends_line &&
           line_end < size + slack)
        line_end++;
    const bool borrows =
        line_end < size && !list.ends_line &&
        (token_at(taking, line_end).ends_line || token_at(taking, size - 1).starts_line);
    const bool overruns = !token_at(taking, size - 1).ends_line && !is_end(taking, size);
    if (!first.starts_line || !(borrows || overruns) || taking->tokens->reader->text.failed)
        return true;
    const bool has_other_end =
        !taking->tokens->reader->form_named && token_at(taking, line_end - 1).ends_line &&
        line_end + slack >= size &&
        (has_own_line || (!is_end(taking, line_end) && size + size_at(taking, size) != line_end)) &&
        instances_follow(taking, line_end, true);
    if (!has_other_end &&
        ((size > header && !has_own_line) || instances_follow(taking, size, false)))
        return true;
    if (size == header)
        return FAIL_AT(taking->error, token_at(taking, size).at,
                       "one number too many on this line, or one too few above it");
    return FAIL_AT(taking->error, line_end > size ? token_at(taking, size).at : list.at,
                   "%s on line %" PRIu64 " is %s, but this line has %s%s",
                   taking->form->length.noun, first.at.line, first.word,
                   line_end > size ? "more" : "fewer",
                   has_other_end ? "; if the numbers are only wrapped, give --form plain" : "");
}

/* ---- Instances ---- */

bool numbers_assemble(const Reader *reader, const Decimal *values, size_t count, Memory *memory,
                      void *instance, Error *error)
{
    const NumberForm *const form = reader->problem->input.forms->layout;
    const uint32_t scalars = form->scalar_count;
    Numbers numbers = {.length = (uint32_t)count - scalars};
    if (count > scalars && !ALLOCATE(memory, numbers.list, numbers.length))
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        if (values[i].places > numbers.decimals)
            numbers.decimals = values[i].places;
    for (size_t i = 0; i < count; i++) {
        const Quantity *const quantity = i < scalars ? &form->scalars[i] : &form->element;
        uint64_t value = values[i].digits;
        for (uint32_t places = values[i].places; places < numbers.decimals; places++)
            value *= 10;
        if (value > quantity->most)
            return FAIL_AT(error, reader->start, "with %" PRIu32 " decimals, %s is at most %s",
                           numbers.decimals, quantity->noun,
                           decimal_text(quantity->most, numbers.decimals).text);
        *(i < scalars ? &numbers.scalars[i] : &numbers.list[i - scalars]) = (uint32_t)value;
    }
    return form->assemble(&numbers, reader, instance, error);
}

static bool take_value(Taking *taking, size_t ahead, const Quantity *quantity)
{
    if (!RESERVE(&taking->tokens->reader->memory, taking->tokens->values,
                 taking->tokens->value_capacity, taking->count + 1))
        return FAIL_MEMORY(taking->error);
    if (!check_comma(taking, ahead, quantity))
        return false;
    return tokens_take(taking->tokens, ahead, quantity, &taking->tokens->values[taking->count++],
                       taking->error);
}

static bool take_instance(Taking *taking)
{
    const NumberForm *const form = taking->form;
    Tokens *const tokens = taking->tokens;
    Decimal length = {0};
    if (has_list(form) && !(check_comma(taking, 0, &form->length) &&
                            tokens_take(tokens, 0, &form->length, &length, taking->error)))
        return false;
    for (uint32_t i = 0; i < form->scalar_count; i++)
        if (!take_value(taking, has_list(form) + i, &form->scalars[i]))
            return false;
    const size_t header = header_size(form), size = header + (size_t)length.digits;
    for (size_t ahead = header; ahead < size; ahead++) {
        if (is_end(taking, ahead) && token_at(taking, ahead).starts_line)
            return FAIL_AT(taking->error, tokens->reader->start,
                           "%s is %" PRIu64 ", but the list has only %zu", form->length.noun,
                           length.digits, ahead - header);
        if (!take_value(taking, ahead, &form->element))
            return false;
    }
    if (!check_count(taking, size) ||
        (form->element.has_decimals && !check_points(taking, 1, size)))
        return false;
    tokens_drop(tokens, size);
    return true;
}

/* Almost any numbers can be cut into instances. So where another form may be meant, this one fits
 * only if every instance starts as the first does. */
static bool check_layout(Tokens *tokens, Error *error)
{
    const Token *const first = tokens_peek(tokens, 0);
    if (tokens->reader->instances == 0)
        tokens->first_stood_alone = first->ends_line;
    return !tokens->reader->on_trial ||
           (first->starts_line && first->ends_line == tokens->first_stood_alone) ||
           FAIL_AT(error, first->at, "this instance is not laid out as the first is");
}

Next numbers_read(Reader *reader, Memory *memory, void *instance, Error *error)
{
    const NumberForm *const form = reader->problem->input.forms->layout;
    Taking taking = {form, .error = error};
    const Next next = tokens_begin(reader, &taking.tokens, error);
    if (next != NEXT_READY)
        return next;
    if (is_end(&taking, 0)) {
        const Token *const extra = tokens_peek(taking.tokens, 1);
        if (extra)
            return ready_if(FAIL_AT(error, extra->at,
                                    "the 0 on line %" PRIu64 " ends the input, but more follows",
                                    reader->start.line));
        return NEXT_END;
    }
    const bool read =
        check_layout(taking.tokens, error) && check_spare_numbers(&taking) &&
        take_instance(&taking) &&
        numbers_assemble(reader, taking.tokens->values, taking.count, memory, instance, error);
    return ready_if(read);
}

static bool is_compact(const Value *list)
{
    for (const Value *each = list->first; each && each->next; each = each->next)
        if (each->next->at.line != each->at.line ||
            each->next->at.column != each->at.column + each->text.length + 1)
            return false;
    return list->kind == VALUE_LIST && list->first && list->first->next;
}

/* Takes all the numbers of a case's key, which holds from 1 to `most`. */
static bool take_key(Taking *taking, const Value *map, const Quantity *quantity, uint32_t most)
{
    Tokens *const tokens = taking->tokens;
    const Value *const value = value_require(map, quantity->key, taking->error);
    if (!value || !value_check_filled(value, span_of(quantity->key), taking->error))
        return false;
    reader_turn_to(tokens->reader, value);
    taking->is_compact = is_compact(value);
    tokens->count = 0;
    tokens->ended = false;
    if (most > 1 && !check_pairs(taking, quantity))
        return false;
    size_t count = 0;
    while (count <= most && tokens_peek(tokens, count))
        if (!take_value(taking, count++, quantity))
            return false;
    if (!text_check_whole(&tokens->reader->text, taking->error))
        return false;
    return (count > 0 && count <= most)
               ? check_points(taking, 0, count)
               : FAIL_AT(taking->error, value->at, "'%s' takes %s%" PRIu32 " number%s",
                         quantity->key, most > 1 ? "from 1 to " : "", most, most > 1 ? "s" : "");
}

bool numbers_read_case(Reader *reader, const Value *map, Memory *memory, void *instance,
                       Error *error)
{
    const NumberForm *const form = reader->problem->input.forms->layout;
    Tokens tokens = {reader, .are_numerals = true};
    Taking taking = {form, &tokens, .error = error};
    for (uint32_t i = 0; i < form->scalar_count; i++)
        if (!take_key(&taking, map, &form->scalars[i], 1))
            return false;
    return (!has_list(form) || take_key(&taking, map, &form->element, form->length.most)) &&
           numbers_assemble(reader, taking.tokens->values, taking.count, memory, instance, error);
}

void numbers_write(const uint32_t *list, uint32_t length, Buffer *out)
{
    for (uint32_t i = 0; i < length; i++)
        buffer_printf(out, "%" PRIu32 "%c", list[i], i + 1 < length ? ' ' : '\n');
}
