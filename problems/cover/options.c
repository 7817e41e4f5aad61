/* The words of an option in Knuth's format, for the readers of matrices and of answers. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <string.h>

bool cover_parse_entry(const Matrix *matrix, Span word, Entry *entry, Span *colour, Error *error)
{
    Span name = word;
    Span digits;
    uint64_t weight = 1;
    /* A bar after the colon is in the colour. */
    const char *const bar = memchr(word.start, '|', word.length);
    if (bar && !span_has((Span){word.start, (size_t)(bar - word.start)}, ':') &&
        span_cut(&name, '|', &digits) &&
        (!span_to_number(digits, &weight) || weight == 0 || weight > UINT32_MAX))
        return FAIL(error, "'%.*s|' is no weight; write 3|a, from 1 to %" PRIu32, SHOWN(digits),
                    UINT32_MAX);
    *colour = name;
    if (!span_cut(colour, ':', &name))
        colour->length = 0;
    else if (colour->length == 0)
        return FAIL(error, "'%.*s' lacks a colour after its ':'", SHOWN(word));
    *entry = (Entry){names_find(&matrix->item_names, name.start, name.length), NO_COLOUR,
                     (uint32_t)weight};
    return entry->item != NO_NAME ||
           FAIL(error, "unknown item '%.*s'; %s", SHOWN(name),
                span_separator(name) ? "spaces divide items, and a matrix has only 0 and 1"
                                     : "the first line names every item, or in a case, 'items' "
                                       "and 'secondary'");
}

bool cover_parse_mark(Span word, OptionLine *option, Error *error)
{
    uint64_t cost;
    if (span_is(word, "|*")) {
        option->repeatable = true;
        return true;
    }
    if (!span_to_number(span_after(word, 1), &cost) || cost >= MATRIX_MAX_TOTAL_COST - option->cost)
        return FAIL(error, "'%.*s' is no cost; write |17, with a whole number from 0 below 2^62",
                    SHOWN(word));
    option->cost += cost;
    option->has_cost = true;
    return true;
}
