/* The forms of kittens: the statement's, and those of the public bin-packing sets. */
#include "problems/kittens/format.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_INSTANCES = 1000000000 };

static bool assemble(const Numbers *numbers, const Reader *reader, void *instance, Error *error)
{
    (void)reader, (void)error;
    *(Kittens *)instance = (Kittens){.count = numbers->length,
                                     .capacity = numbers->scalars[0],
                                     .weights = numbers->list,
                                     .decimals = numbers->decimals};
    return true;
}

static const NumberForm layout = {
    .length = {NULL, "the number of kittens", KITTENS_MAX_COUNT, false},
    .scalar_count = 1,
    .scalars = {{"capacity", "the capacity", KITTENS_MAX_WEIGHT, true}},
    .element = {"weights", "a kitten's weight", KITTENS_MAX_WEIGHT, true},
    .assemble = assemble,
};

void kittens_write(const void *instance, Buffer *out)
{
    const Kittens *const kittens = instance;
    buffer_printf(out, "%" PRIu32 " %s\n", kittens->count,
                  decimal_text(kittens->capacity, kittens->decimals).text);
    for (uint32_t i = 0; i < kittens->count; i++)
        buffer_printf(out, "%s%c", decimal_text(kittens->weights[i], kittens->decimals).text,
                      i + 1 < kittens->count ? ' ' : '\n');
}

/* ---- Cutting stock: the kinds, the capacity, and then a size and a demand on each line ---- */

/* A file in BPPLIB's own layout is recognised even if its count is wrong, so that it is refused,
 * and not taken for several plain instances. With `2 W` in one line, a pair is two kittens. */
static bool opens_as_cutting_stock(Text *text)
{
    enum { FEWEST_KINDS_MISCOUNTED = 4 };
    uint64_t kinds;
    const size_t in_first_line = numbers_in_next_line(text, &kinds);
    if (in_first_line == 1 ? numbers_in_next_line(text, NULL) != 1
                           : in_first_line != 2 || kinds == 2)
        return false;
    uint64_t pairs = 0;
    size_t in_line;
    while ((in_line = numbers_in_next_line(text, NULL)) == 2 && pairs / 2 <= kinds)
        pairs++;
    return (in_line == 0 && pairs == kinds && kinds > 0) ||
           (in_first_line == 1 && kinds >= FEWEST_KINDS_MISCOUNTED && pairs > kinds / 2);
}

static bool take_kind(Tokens *tokens, Decimal *weights, uint32_t *count, Error *error)
{
    static const Quantity demand = {NULL, "a demand", UINT32_MAX, false};
    Decimal size, copies;
    if (!tokens_take(tokens, 0, &layout.element, &size, error) ||
        !tokens_take(tokens, 1, &demand, &copies, error))
        return false;
    const Token *const token = tokens_peek(tokens, 1);
    if (token->joiner == ',' && reader_is_guessing(tokens->reader))
        return FAIL_AT(error, token->at,
                       "this may be a demand or follow a decimal comma; give --form "
                       "cutting-stock, or write 3.5 and not 3,5");
    if (copies.digits > KITTENS_MAX_COUNT - *count)
        return FAIL_AT(error, token->at, "the demands add up to more than the limit of %d kittens",
                       KITTENS_MAX_COUNT);
    while (copies.digits-- > 0)
        weights[(*count)++] = size;
    tokens_drop(tokens, 2);
    return true;
}

/* Two numbers in a line may also be one weight: after its number, or with a space for thousands. */
static bool may_be_weights(Tokens *tokens, uint64_t lines, Decimal capacity)
{
    bool are_numbered = true, have_thousands = true;
    for (size_t line = 0; line < lines && tokens_peek(tokens, 2 * line + 1); line++) {
        const Decimal first = tokens_peek(tokens, 2 * line)->value;
        are_numbered &= first.digits == line + 1 && first.places == 0;
        have_thousands &= first.digits <= capacity.digits / 1000 &&
                          strlen(tokens_peek(tokens, 2 * line + 1)->word) == 3;
    }
    return are_numbered || have_thousands;
}

static Next read_cutting_stock(Reader *reader, Memory *memory, void *instance, Error *error)
{
    static const Quantity kind_count = {NULL, "the number of sizes", KITTENS_MAX_COUNT, false};
    Decimal values[1 + KITTENS_MAX_COUNT]; /* the capacity, and the weights */
    Tokens *tokens;
    Decimal kinds;
    uint32_t count = 0;
    const Next next = tokens_begin(reader, &tokens, error);
    if (next != NEXT_READY)
        return next;
    if (!tokens_take(tokens, 0, &kind_count, &kinds, error) ||
        !tokens_take(tokens, 1, &layout.scalars[0], values, error))
        return NEXT_ERROR;
    tokens_drop(tokens, 2);
    if (reader->form_guessed && may_be_weights(tokens, kinds.digits, values[0]))
        return ready_if(FAIL_AT(error, reader->start,
                                "the lines below may be sizes and demands, or weights that are "
                                "numbered or have a space for thousands; write each weight as one "
                                "number alone, or give --form cutting-stock"));
    for (uint32_t kind = 0; kind < kinds.digits; kind++)
        if (!take_kind(tokens, values + 1, &count, error))
            return NEXT_ERROR;
    const Token *const extra = tokens_peek(tokens, 0);
    if (extra)
        return ready_if(
            FAIL_AT(error, extra->at, "more follows the %" PRIu64 " sizes", kinds.digits));
    return ready_if(numbers_assemble(reader, values, 1 + count, memory, instance, error));
}

/* ---- OR-Library: a count; then for each a name, `capacity count best`, and the weights ---- */

static bool opens_as_or_library(Text *text)
{
    static const size_t numbers_by_line[] = {1, 0, 3};
    for (size_t line = 0; line < COUNT_OF(numbers_by_line); line++)
        if (numbers_in_next_line(text, NULL) != numbers_by_line[line])
            return false;
    return true;
}

static bool take_name(Tokens *tokens, Error *error)
{
    const Token *const name = tokens_peek(tokens, 0);
    if (!name)
        return FAIL_AT(error, tokens->last_at, "the input ends here, without an instance");
    if (!name->starts_line || (name->is_decimal && reader_is_guessing(tokens->reader)))
        return FAIL_AT(error, name->at,
                       "a name should start the line here; is the number of kittens before right?");
    tokens->reader->start = name->at;
    for (bool ended = false; !ended && tokens_peek(tokens, 0); tokens_drop(tokens, 1))
        ended = tokens_peek(tokens, 0)->ends_line;
    return true;
}

static bool take_named(Tokens *tokens, Memory *memory, void *instance, Error *error)
{
    Decimal values[1 + KITTENS_MAX_COUNT];
    Decimal length;
    if (!take_name(tokens, error) || !tokens_take(tokens, 0, &layout.scalars[0], values, error) ||
        !tokens_take(tokens, 1, &layout.length, &length, error))
        return false;
    const Token *const best = tokens_peek(tokens, 2);
    if (!best || !best->is_number || !best->ends_line || best->starts_line)
        return FAIL_AT(error, tokens_peek(tokens, 0)->at,
                       "this line needs the capacity, the number of kittens and the best known");
    const uint32_t count = (uint32_t)length.digits;
    tokens_drop(tokens, 3);
    for (uint32_t i = 0; i < count; i++)
        if (!tokens_take(tokens, i, &layout.element, &values[1 + i], error))
            return false;
    tokens_drop(tokens, count);
    const Token *const after = tokens_peek(tokens, 0);
    if (after && after->is_decimal && reader_is_guessing(tokens->reader))
        return FAIL_AT(error, after->at, "more follows the %" PRIu32 " weights", count);
    return numbers_assemble(tokens->reader, values, 1 + count, memory, instance, error);
}

static Next read_or_library(Reader *reader, Memory *memory, void *instance, Error *error)
{
    static const Quantity instance_count = {NULL, "the number of instances", MOST_INSTANCES, false};
    Tokens *tokens;
    const Next next = tokens_begin(reader, &tokens, error);
    if (next == NEXT_ERROR || (next == NEXT_END && reader->instances == tokens->announced.digits))
        return next;
    if (reader->instances == 0) {
        if (!tokens_take(tokens, 0, &instance_count, &tokens->announced, error))
            return NEXT_ERROR;
        tokens_drop(tokens, 1);
    }
    if (reader->instances == tokens->announced.digits)
        return ready_if(FAIL_AT(error, reader->start, "more follows the %" PRIu64 " instances",
                                tokens->announced.digits));
    return ready_if(take_named(tokens, memory, instance, error));
}

static void write_column(const void *instance, Buffer *out)
{
    const Kittens *const kittens = instance;
    numbers_write((const uint32_t[]){kittens->count, kittens->capacity}, 2, out);
    for (uint32_t i = 0; i < kittens->count; i++)
        numbers_write(&kittens->weights[i], 1, out);
}

const Form kittens_forms[KITTENS_FORM_COUNT] = {
    {"plain", "N, the capacity and N weights, which may have decimals; repeated",
     .read = numbers_read, .layout = &layout, .write = kittens_write},
    {"cutting-stock", "the number of sizes, the capacity, then a size and its demand a line",
     opens_as_cutting_stock, read_cutting_stock, .only_one = true},
    {"or-library", "a count; then for each a name, `capacity N best-known`, and N weights",
     opens_as_or_library, .read = read_or_library},
    {"column", "N and the capacity, then a whole weight on each line; read as plain",
     .read = numbers_read, .write = write_column},
};
