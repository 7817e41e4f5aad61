/* Finds which options the lines of an answer mean. An answer names an option by its items, in any
 * order; of options with the same items, it is taken to mean the cheapest that is still free. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/list.h"
#include "core/random.h"

/* A link of a chain, and what it was before an option was taken out. */
typedef struct Undo {
    uint32_t *link;
    uint32_t was;
} Undo;

typedef struct Finder {
    const Matrix *matrix;
    Memory *scratch;
    uint32_t *first, *next; /* the free options, from 1, in a chain for each hash */
    Entry *wanted;          /* by item: the line's entry there, or a weight of 0 */
    OptionLine line;
    LIST_OF(Undo) taken;
} Finder;

static uint32_t *chain_of(const Finder *finder, const Entry *entries, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash += hash_number(hash_number(entries[i].item, entries[i].colour), entries[i].weight);
    return &finder->first[hash % (finder->matrix->option_count + 1)];
}

static bool index_options(Finder *finder)
{
    const Matrix *const matrix = finder->matrix;
    if (!ALLOCATE(finder->scratch, finder->first, matrix->option_count + 1) ||
        !ALLOCATE(finder->scratch, finder->next, matrix->option_count) ||
        !ALLOCATE(finder->scratch, finder->wanted, matrix->item_count) ||
        !ALLOCATE(finder->scratch, finder->line.entries, matrix->item_count))
        return false;
    for (uint32_t i = matrix->option_count; i-- > 0;) {
        uint32_t *const chain =
            chain_of(finder, option_entries(matrix, i), matrix->options[i].length);
        finder->next[i] = *chain;
        *chain = i + 1;
    }
    return true;
}

/* With every option free. NULL if memory ran out. */
static Finder *open_finder(const Matrix *matrix, AnswerIndex *index)
{
    Finder *finder = index->state;
    if (!finder) {
        if (!ALLOCATE(&index->memory, finder, 1))
            return NULL;
        *finder = (Finder){matrix, .scratch = &index->memory};
        if (!index_options(finder))
            return NULL;
    }
    while (finder->taken.count > 0) {
        const Undo undo = finder->taken.at[--finder->taken.count];
        *undo.link = undo.was;
    }
    index->state = finder;
    return finder;
}

static bool parse_word(Finder *finder, Span word, Error *error)
{
    const Matrix *const matrix = finder->matrix;
    Entry entry;
    Span colour;
    if (word.start[0] == '|')
        return cover_parse_mark(word, &finder->line, error);
    if (!cover_parse_entry(matrix, word, &entry, &colour, error))
        return false;
    if (colour.length > 0) {
        const uint32_t number = names_find(&matrix->colour_names, colour.start, colour.length);
        if (number == NO_NAME)
            return FAIL(error, "no option has '%.*s'", SHOWN(word));
        entry.colour = number + 1;
    }
    if (finder->wanted[entry.item].weight > 0)
        return FAIL(error, "'%.*s' stands twice in one line", SHOWN(word));
    finder->wanted[entry.item] = finder->line.entries[finder->line.length++] = entry;
    return true;
}

/* `solve` prints a byte that is not text as \xNN, so a word that names nothing may mean that. */
static bool parse_printed_word(Finder *finder, Span word, Error *error)
{
    if (parse_word(finder, word, error))
        return true;
    char *bytes;
    size_t length = 0;
    if (!ALLOCATE(finder->scratch, bytes, word.length))
        return FAIL_MEMORY(error);
    while (word.length > 0) {
        const bool escaped = word.length >= 4 && span_starts_with(word, "\\x") &&
                             span_is_made_of((Span){word.start + 2, 2}, "0123456789abcdef");
        bytes[length++] =
            (char)(escaped ? strtol((char[]){word.start[2], word.start[3], 0}, NULL, 16)
                           : word.start[0]);
        word = span_after(word, escaped ? 4 : 1);
    }
    const bool parsed = parse_word(finder, (Span){bytes, length}, error);
    memory_free(finder->scratch, bytes);
    return parsed;
}

static bool is_wanted(const Finder *finder, uint32_t option)
{
    const Option *const found = &finder->matrix->options[option];
    const Entry *const entries = option_entries(finder->matrix, option);
    if (found->length != finder->line.length ||
        (finder->line.has_cost && found->cost != finder->line.cost))
        return false;
    for (uint32_t i = 0; i < found->length; i++) {
        const Entry wanted = finder->wanted[entries[i].item];
        if (wanted.weight != entries[i].weight || wanted.colour != entries[i].colour)
            return false;
    }
    return true;
}

static void forget_line(Finder *finder)
{
    OptionLine *const line = &finder->line;
    for (size_t i = 0; i < line->length; i++)
        finder->wanted[line->entries[i].item].weight = 0;
    *line = (OptionLine){.entries = line->entries};
}

static bool find_option(Finder *finder, Span text, uint32_t *option, Error *error)
{
    const OptionLine *const line = &finder->line;
    forget_line(finder);
    for (Span rest = text, word; (word = span_next_word(&rest, "")).length > 0;)
        if (!parse_printed_word(finder, word, error))
            return false;
    const Option *const options = finder->matrix->options;
    uint32_t *best = NULL;
    /* Of equal options the cheapest is meant, and none is cheaper than one that costs nothing. */
    for (uint32_t *link = chain_of(finder, line->entries, line->length);
         *link && !(best && options[*best - 1].cost == 0); link = &finder->next[*link - 1])
        if ((!best || options[*link - 1].cost < options[*best - 1].cost) &&
            is_wanted(finder, *link - 1))
            best = link;
    if (!best)
        return FAIL(error, "'%.*s' is not an option, or is chosen too often", SHOWN(text));
    *option = *best - 1;
    if (options[*option].repeatable)
        return true;
    if (!PUSH(finder->scratch, finder->taken, ((Undo){best, *best})))
        return FAIL_MEMORY(error);
    *best = finder->next[*option];
    return true;
}

static bool read_lines(Finder *finder, AnswerText *text, Memory *memory, Witness *witness,
                       Error *error)
{
    uint32_t *options = NULL;
    size_t capacity = 0;
    *witness = (Witness){0};
    while (answer_skip_space(text)) {
        const Position at = text->at;
        if (!RESERVE(memory, options, capacity, witness->length + 1) || !options)
            return FAIL_MEMORY(error);
        if (!find_option(finder, span_trim(answer_take_line(text)), &options[witness->length],
                         error))
            return error_place(error, at);
        witness->value += finder->matrix->options[options[witness->length++]].cost;
        witness->numbers = options;
    }
    return true;
}

/* ---- Row numbers ---- */

/* The option that a row is, or option_count for a row without a 1. */
static uint32_t option_of_row(const Matrix *matrix, uint64_t row)
{
    uint32_t first = 0;
    for (uint32_t end = matrix->option_count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (cover_row_number(matrix, middle) < row)
            first = middle + 1;
        else
            end = middle;
    }
    const bool found = first < matrix->option_count && cover_row_number(matrix, first) == row;
    return found ? first : matrix->option_count;
}

/* The answer to another matrix may follow, so this one ends with the line in which its rows have as
 * many ones as there are columns. Choosing a row without a 1 does no harm. */
bool cover_read_row_numbers(const void *instance, AnswerText *text, Memory *memory,
                            Witness *witness, Error *error)
{
    const Matrix *const matrix = instance;
    uint32_t *options = NULL;
    size_t capacity = 0;
    uint64_t ones = 0;
    *witness = (Witness){0};
    for (uint64_t line = 0; answer_skip_space(text); line = text->at.line) {
        const Position at = text->at;
        uint64_t row;
        if (ones >= matrix->item_count && at.line != line)
            break;
        const Span word = answer_take_word(text);
        if (!span_to_number(word, &row) || row == 0 || row > cover_row_count(matrix))
            return FAIL_AT(error, at, "'%.*s' is not a row's number, from 1 to %" PRIu32,
                           SHOWN(word), cover_row_count(matrix));
        const uint32_t option = option_of_row(matrix, row);
        if (option == matrix->option_count)
            continue;
        if (!RESERVE(memory, options, capacity, witness->length + 1) || !options)
            return FAIL_MEMORY(error);
        options[witness->length++] = option;
        witness->numbers = options;
        witness->value += matrix->options[option].cost;
        ones += matrix->options[option].length;
    }
    return true;
}

bool cover_read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                        Error *error)
{
    if (((const Matrix *)instance)->row_count > 0)
        return cover_read_row_numbers(instance, text, memory, witness, error);
    AnswerIndex own = {0};
    Finder *const finder = open_finder(instance, text->index ? text->index : &own);
    text->lenient = false; /* a name may have any punctuation */
    const bool read =
        finder ? read_lines(finder, text, memory, witness, error) : FAIL_MEMORY(error);
    memory_release(&own.memory);
    return read;
}

/* ---- Solutions that are written alike ---- */

static uint64_t add_capped(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static void want_option(Finder *finder, uint32_t option)
{
    const Matrix *const matrix = finder->matrix;
    OptionLine *const line = &finder->line;
    forget_line(finder);
    line->has_cost = true;
    line->cost = matrix->options[option].cost;
    for (; line->length < matrix->options[option].length; line->length++) {
        const Entry entry = option_entries(matrix, option)[line->length];
        finder->wanted[entry.item] = line->entries[line->length] = entry;
    }
}

/* In how many ways the wanted options can be taken so many times. `ways` is room for one more than
 * that many numbers: for each total, the ways with the options so far. */
static uint64_t count_choices(const Finder *finder, size_t times, uint64_t *ways)
{
    for (size_t total = 0; total <= times; total++)
        ways[total] = total == 0;
    for (uint32_t link = *chain_of(finder, finder->line.entries, finder->line.length); link;
         link = finder->next[link - 1]) {
        if (!is_wanted(finder, link - 1))
            continue;
        for (size_t step = 1; step <= times; step++) {
            const size_t total =
                finder->matrix->options[link - 1].repeatable ? step : times + 1 - step;
            ways[total] = add_capped(ways[total], ways[total - 1]);
        }
    }
    return ways[times];
}

uint64_t cover_count_alike(const void *instance, const Witness *witness)
{
    Memory scratch = {0};
    Finder finder = {instance, .scratch = &scratch};
    uint64_t *ways = NULL;
    bool *counted = NULL;
    if (finder.matrix->row_count > 0)
        return 1;
    uint64_t product = index_options(&finder) && ALLOCATE(&scratch, ways, witness->length + 1) &&
                       ALLOCATE(&scratch, counted, witness->length);
    for (size_t first = 0; product > 0 && first < witness->length; first++) {
        if (counted[first])
            continue;
        want_option(&finder, witness->numbers[first]);
        size_t times = 0;
        for (size_t i = first; i < witness->length; i++) {
            const bool is_alike = is_wanted(&finder, witness->numbers[i]);
            counted[i] |= is_alike;
            times += is_alike;
        }
        if (__builtin_mul_overflow(product, count_choices(&finder, times, ways), &product))
            product = UINT64_MAX;
    }
    memory_release(&scratch);
    return product;
}
