#include "answers/list.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/numbers.h"
#include "core/random.h"

bool witness_normalise(const Problem *problem, Witness *witness, Memory *memory)
{
    uint32_t *numbers;
    if (!problem->answer.in_any_order || witness->length == 0)
        return true;
    if (!ALLOCATE(memory, numbers, witness->length))
        return false;
    memcpy(numbers, witness->numbers, witness->length * sizeof *numbers);
    qsort(numbers, witness->length, sizeof *numbers, compare_uint32);
    witness->numbers = numbers;
    return true;
}

uint64_t witness_fingerprint(const Witness *witness, uint64_t salt)
{
    uint64_t hash = scramble(salt);
    for (size_t i = 0; i < witness->length; i++)
        hash = hash_number(hash, witness->numbers[i]);
    return hash;
}

/* ---- One solution ---- */

/* Takes lines up to an empty one, and that too. */
static AnswerText take_paragraph(AnswerText *text)
{
    AnswerText paragraph = *text;
    for (bool ended = false; !ended && text->rest.length > 0;) {
        ended = span_trim(answer_take_line(text)).length == 0;
        answer_take(text, text->rest.length > 0);
    }
    paragraph.rest.length -= text->rest.length;
    return paragraph;
}

/* A solution in names would run to the end of the text, so an empty line ends it. */
static bool take_solution(Query query, AnswerText *text, Memory *memory, Witness *witness,
                          Error *error)
{
    const AnswerFormat *const format = &query.problem->answer;
    AnswerText paragraph;
    if (format->in_names && format->in_names(query.instance)) {
        paragraph = take_paragraph(text);
        text = &paragraph;
    }
    return format->read_witness(query.instance, text, memory, witness, error) &&
           (witness_normalise(query.problem, witness, memory) || FAIL_MEMORY(error));
}

bool list_find(const SolutionList *list, Query query, const Witness *solution, AnswerIndex *index,
               uint32_t *place)
{
    Memory scratch = {0};
    Buffer written = {0};
    Witness read;
    Error error;
    query.problem->answer.write_witness(query.instance, solution, &written);
    AnswerText text = answer_text((Span){buffer_text(&written), written.length}, false);
    text.index = index;
    const bool is_read = !written.failed && take_solution(query, &text, &scratch, &read, &error);
    const uint64_t fingerprint = is_read ? witness_fingerprint(&read, 0) : 0;
    *place = names_find(&list->fingerprints, (const char *)&fingerprint, sizeof fingerprint);
    buffer_free(&written);
    memory_release(&scratch);
    return is_read;
}

/* ---- The list ---- */

typedef struct ListReader {
    Query query;
    SolutionList *list;
    Memory *memory;
    Memory scratch; /* for the solution at hand */
    Error *error;
} ListReader;

/* The entry for a solution that starts at `place`, which may be new. NULL if memory ran out. */
static Listed *find_listed(ListReader *reader, const Witness *solution, AnswerText place)
{
    SolutionList *const list = reader->list;
    for (uint64_t salt = 0;; salt++) {
        const uint64_t fingerprint = witness_fingerprint(solution, salt);
        const uint32_t number = names_add(&list->fingerprints, reader->memory,
                                          (const char *)&fingerprint, sizeof fingerprint);
        const Listed first = {place.rest.start, .line = place.at.line};
        if (number == NO_NAME)
            return NULL;
        if (number == list->listed.count)
            return PUSH(reader->memory, list->listed, first) ? &list->listed.at[number] : NULL;
        AnswerText again = place;
        again.rest = span_between(list->listed.at[number].start, span_end(place.rest));
        Witness earlier;
        if (!take_solution(reader->query, &again, &reader->scratch, &earlier, reader->error))
            return NULL;
        if (witnesses_equal(&earlier, solution))
            return &list->listed.at[number];
    }
}

static bool add_solution(ListReader *reader, const Witness *solution, AnswerText place)
{
    const Query query = reader->query;
    const AnswerFormat *const format = &query.problem->answer;
    const uint64_t number = reader->list->count + 1;
    Error why;
    if (!format->check(query.instance, solution, &why))
        return why.out_of_memory
                   ? FAIL_MEMORY(reader->error)
                   : FAIL_AT(reader->error, place.at, "solution %" PRIu64 " is invalid: %.300s",
                             number, why.message);
    Listed *const listed = find_listed(reader, solution, place);
    if (!listed)
        return FAIL_MEMORY(reader->error);
    if (listed->times == 1)
        listed->most_times =
            format->count_alike ? format->count_alike(query.instance, solution) : 1;
    if (listed->times > 0 && listed->most_times == 0)
        return FAIL_MEMORY(reader->error);
    if (listed->times > 0 && listed->times == listed->most_times)
        return FAIL_AT(reader->error, place.at,
                       "solution %" PRIu64 " is repeated: it is the one at line %" PRIu64
                       " of the list",
                       number, listed->line);
    listed->times++;
    reader->list->count++;
    return true;
}

/* Where to choose nothing is a solution, a further empty line stands for it. */
static bool has_empty_solution(Query query, Error *error)
{
    *error = (Error){0};
    return query.problem->answer.in_any_order &&
           query.problem->answer.check(query.instance, &(Witness){0}, error);
}

static bool read_solutions(ListReader *reader, AnswerText *text)
{
    SolutionList *const list = reader->list;
    const bool empty_lines_count = has_empty_solution(reader->query, reader->error);
    if (reader->error->out_of_memory)
        return false;
    while (empty_lines_count ? text->rest.length > 0 : answer_skip_space(text)) {
        const AnswerText place = *text;
        Witness solution;
        memory_release(&reader->scratch);
        const bool is_read =
            take_solution(reader->query, text, &reader->scratch, &solution, reader->error);
        if (is_read && add_solution(reader, &solution, place))
            continue;
        if (reader->error->out_of_memory)
            return false;
        if (text->more_follow && list->count > 0) {
            *text = place;
            return true;
        }
        list->is_faulty = true;
        list->fault = *reader->error;
        answer_take(text, text->more_follow ? 0 : text->rest.length);
        return is_read;
    }
    return true;
}

bool list_read(Query query, AnswerText *text, Memory *memory, SolutionList *list, Error *error)
{
    ListReader reader = {query, list, memory, .error = error};
    AnswerIndex index = {0};
    text->index = &index;
    const bool read = read_solutions(&reader, text);
    text->index = NULL;
    memory_release(&index.memory);
    memory_release(&reader.scratch);
    snprintf(list->digits, sizeof list->digits, "%" PRIu64, list->count);
    return read;
}
