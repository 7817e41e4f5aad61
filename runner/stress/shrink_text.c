#include "runner/stress/shrink_text.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_COUNTS_TRIED = 4 };

typedef LIST_OF(Span) Spans;

typedef struct TextShrinker {
    Offer (*offer)(void *context, Span smaller);
    void *context;
    Span text;
    Spans lines, words; /* a line has its end */
    Memory memory;      /* of those three */
    bool has_shrunk, too_late;
} TextShrinker;

static void adopt(TextShrinker *shrinker, Span text)
{
    Memory *const memory = &shrinker->memory;
    memory_release(memory);
    shrinker->text = span_of(copy_span(memory, text));
    shrinker->lines = shrinker->words = (Spans){0};
    for (Span rest = shrinker->text, line; span_cut(&rest, '\n', &line);)
        APPEND(memory, shrinker->lines, span_between(line.start, rest.start));
    for (Span rest = shrinker->text, word; (word = span_next_word(&rest, "")).length > 0;)
        APPEND(memory, shrinker->words, word);
}

/* Offers the text with `value` in place of `number`, and without `cut`, which comes after that.
 * Either may be empty. */
static bool try_change(TextShrinker *shrinker, Span number, uint64_t value, Span cut)
{
    if (shrinker->too_late)
        return false;
    const Span text = shrinker->text;
    Buffer smaller = {0};
    buffer_add(&smaller, text.start, (size_t)(number.start - text.start));
    if (number.length > 0)
        buffer_printf(&smaller, "%" PRIu64, value);
    buffer_add(&smaller, span_end(number), (size_t)(cut.start - span_end(number)));
    buffer_add_text(&smaller, span_end(cut));
    const Offer offer = shrinker->offer(shrinker->context, buffer_span(&smaller));
    if (offer == OFFER_TAKEN)
        adopt(shrinker, buffer_span(&smaller));
    buffer_free(&smaller);
    shrinker->too_late = offer == OFFER_TOO_LATE;
    shrinker->has_shrunk |= offer == OFFER_TAKEN;
    return offer == OFFER_TAKEN;
}

/* An input usually says how many things follow. So a cut of `width` things is also tried with an
 * earlier number, from `least` to `most`, lowered by as much. */
static bool try_cut(TextShrinker *shrinker, Span cut, size_t width, size_t least, size_t most)
{
    size_t tried = 0;
    for (size_t i = 0; i < shrinker->words.count && tried < MOST_COUNTS_TRIED; i++) {
        const Span word = shrinker->words.at[i];
        uint64_t count;
        if (word.start >= cut.start)
            break;
        if (!span_to_number(word, &count) || count < width || count < least || count > most)
            continue;
        if (try_change(shrinker, word, count - width, cut))
            return true;
        tried++;
    }
    return try_change(shrinker, (Span){cut.start, 0}, 0, cut);
}

static void drop_lines(TextShrinker *shrinker)
{
    const Spans *const lines = &shrinker->lines;
    for (size_t width = lines->count / 2; width > 0; width /= 2) {
        for (size_t end = lines->count; end >= width && !shrinker->too_late; end -= width) {
            assert(lines->at && end <= lines->count); /* a cut takes away just `width` lines */
            const Span cut =
                span_between(lines->at[end - width].start, span_end(lines->at[end - 1]));
            try_cut(shrinker, cut, width, 0, lines->count);
        }
    }
}

/* The line's `count` words start at `first`. Each goes with the space before it, but the first of
 * them with that after it, since a validator minds every space. */
static void drop_words_of_line(TextShrinker *shrinker, size_t first, size_t count)
{
    for (size_t width = count / 2; width > 0; width /= 2) {
        for (size_t end = count; end >= width && count > width && !shrinker->too_late;
             end -= width) {
            const Span *const words = shrinker->words.at + first;
            const Span cut = end > width ? span_between(span_end(words[end - width - 1]),
                                                        span_end(words[end - 1]))
                                         : span_between(words[0].start, words[end].start);
            if (try_cut(shrinker, cut, width, count - 1, count))
                count -= width;
        }
    }
}

/* From the last line up, so that a cut moves no word that is still to come. */
static void drop_words(TextShrinker *shrinker)
{
    size_t end = shrinker->words.count;
    for (size_t line = shrinker->lines.count; line-- > 0;) {
        size_t first = end;
        while (first > 0 && shrinker->words.at[first - 1].start >= shrinker->lines.at[line].start)
            first--;
        drop_words_of_line(shrinker, first, end - first);
        end = first;
    }
}

/* Towards zero, by the longest step that is taken. */
static bool lower_number(TextShrinker *shrinker, Span word)
{
    const Span digits = span_after(word, word.start[0] == '-');
    uint64_t value;
    if (!span_to_number(digits, &value))
        return false;
    const uint64_t targets[] = {0, 1, value / 2, value - value / 4, value - 1};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (targets[i] < value && (i == 0 || targets[i] > targets[i - 1]) &&
            try_change(shrinker, targets[i] == 0 ? word : digits, targets[i],
                       (Span){span_end(word), 0}))
            return true;
    return false;
}

bool shrink_text(Span text, Offer (*offer)(void *context, Span smaller), void *context)
{
    TextShrinker shrinker = {offer, context, .has_shrunk = true};
    adopt(&shrinker, text);
    while (shrinker.has_shrunk && !shrinker.too_late) {
        shrinker.has_shrunk = false;
        drop_lines(&shrinker);
        drop_words(&shrinker);
        for (size_t i = 0; i < shrinker.words.count;)
            i += !lower_number(&shrinker, shrinker.words.at[i]);
    }
    memory_release(&shrinker.memory);
    return !shrinker.too_late;
}
