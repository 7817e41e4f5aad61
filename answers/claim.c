#include "answers/claim.h"

/* No sudoku is this short. */
enum { LONGEST_COUNT_NOT_A_GRID = 15 };

const char *const claim_keywords[] = {[CLAIM_NONE] = ANSWER_NONE,
                                      [CLAIM_SOLVABLE] = ANSWER_SOLVABLE,
                                      [CLAIM_UNIQUE] = "unique",
                                      [CLAIM_MULTIPLE] = ANSWER_MULTIPLE};

bool claim_can_be_tested(Query query, const Claim *claim)
{
    return (claim->kind != CLAIM_UNIQUE && claim->kind != CLAIM_MULTIPLE) ||
           question_counts(query.question) || query_kind(query) == ANSWER_UNIQUE;
}

static bool answers_in_names(Query query)
{
    return query_output_form(query) == OUTPUT_USUAL && query.problem->answer.in_names &&
           query.problem->answer.in_names(query.instance);
}

static bool is_a_solution(Query query, AnswerText text)
{
    Memory scratch = {0};
    Witness witness;
    Error unused;
    const AnswerFormat *const format = &query.problem->answer;
    const bool is_one = format->read_witness(query.instance, &text, &scratch, &witness, &unused) &&
                        format->check(query.instance, &witness, &unused);
    memory_release(&scratch);
    return is_one;
}

/* An exact cover's items may be called anything, so there a phrase counts only on its own. In a
 * program's output it must not be a solution either, as the option `no solution` may be. */
static bool take_phrase(Query query, AnswerText *text, const char *phrase)
{
    AnswerText after = *text;
    if (!answer_take_phrase(&after, phrase))
        return false;
    while (after.has_reasons && answer_skip_space(&after) && after.rest.start[0] == REASON_MARK)
        answer_take_line(&after);
    AnswerText beyond = after;
    if (answers_in_names(query) &&
        (answer_skip_space(&beyond) || (!text->lenient && is_a_solution(query, *text))))
        return false;
    *text = after;
    return true;
}

static bool take_keyword(Query query, AnswerText *text, Claim *claim)
{
    claim->kind = CLAIM_NONE;
    if (query.question != QUESTION_COUNT && take_phrase(query, text, query_no_solution(query)))
        return true;
    if (text->lenient && take_phrase(query, text, "no solution"))
        return true;
    for (; text->lenient && claim->kind <= CLAIM_MULTIPLE; claim->kind++)
        if (take_phrase(query, text, claim_keywords[claim->kind]))
            return true;
    return false;
}

static bool take_number(Query query, AnswerText *text, Claim *claim, Error *error)
{
    Span word = answer_take_word(text);
    uint64_t value;
    if (word.length == 0)
        return FAIL_AT(error, claim->text.at, "the answer is missing");
    if (!span_to_number(word, &value))
        return FAIL_AT(error, claim->text.at, "'%.*s' is not a whole number%s", SHOWN(word),
                       text->lenient ? ", nor 'none'" : "");
    if (text->lenient && value == 0 && query.question == QUESTION_SOLVE &&
        !query.problem->answer.countable)
        return FAIL_AT(error, claim->text.at,
                       "0 is never the answer for %s; 'none' means no solution",
                       query.problem->name);
    while (text->lenient && word.length > 1 && word.start[0] == '0')
        word = span_after(word, 1);
    claim->kind = CLAIM_NUMBER;
    claim->number = word;
    return true;
}

static bool is_lone_number(AnswerText text, size_t longest)
{
    const Span word = answer_take_word(&text);
    uint64_t value;
    return span_to_number(word, &value) && word.length <= longest && !answer_skip_space(&text);
}

static bool take_solution(Query query, AnswerText *text, Memory *memory, Claim *claim, Error *error)
{
    const bool may_be_row = query.problem->answer.in_names && !answers_in_names(query);
    const bool looks_like_count =
        text->lenient && !may_be_row && is_lone_number(*text, LONGEST_COUNT_NOT_A_GRID);
    claim->kind = CLAIM_SOLUTION;
    /* An item may be called "1", but `expect: 1` is far more likely a count without its goal. */
    if (looks_like_count)
        return FAIL_AT(error, claim->text.at,
                       "a number is the answer only with the goal count; otherwise write a "
                       "solution, none, solvable%s",
                       query_kind(query) == ANSWER_UNIQUE ? ", unique or multiple" : "");
    SolutionReader *const read = query_output_form(query) == OUTPUT_OWN
                                     ? query.judge->dialect->read_witness
                                     : query.problem->answer.read_witness;
    return read(query.instance, text, memory, &claim->solution, error);
}

static bool take_yes(Query query, AnswerText *text, Claim *claim, Error *error)
{
    const char *const yes = query.judge->dialect->yes;
    claim->kind = CLAIM_SOLVABLE;
    if (answer_take_phrase(text, yes))
        return true;
    const Span line = span_trim(answer_take_line(text));
    return FAIL_AT(error, claim->text.at, "'%.*s' is neither '%s' nor '%s'", SHOWN(line), yes,
                   query_no_solution(query));
}

/* DLX5 counts only the solutions that it met on its way to the cheapest. Its answer is the first
 * price that follows. */
static void take_optimum(AnswerText *text, Claim *claim)
{
    uint64_t cost;
    while (answer_skip_space(text) && !answer_take_phrase(text, "The optimum"))
        answer_take_word(text);
    while (claim->kind != CLAIM_LEAST_COST && answer_skip_space(text)) {
        const AnswerText place = *text;
        const Span word = answer_take_word(text);
        if (span_starts_with(word, "$") && span_to_number(span_after(word, 1), &cost))
            *claim = (Claim){CLAIM_LEAST_COST, span_after(word, 1), .text = place};
    }
}

/* False, without moving, if there is no such word. */
static bool skip_past_altogether(AnswerText *text)
{
    for (AnswerText ahead = *text; answer_skip_space(&ahead);) {
        if (span_is(answer_take_word(&ahead), "Altogether")) {
            answer_skip_space(&ahead);
            *text = ahead;
            return true;
        }
    }
    return false;
}

/* Knuth's programs say much else, before the count and after it. */
static bool take_altogether(Query query, AnswerText *text, Claim *claim, Error *error)
{
    if (!skip_past_altogether(text) && !text->lenient)
        return FAIL_AT(error, text->at, "there is no 'Altogether N solutions'");
    claim->text = *text;
    const bool read = take_number(query, text, claim, error);
    if (read)
        take_optimum(text, claim);
    answer_take(text, text->rest.length);
    return read;
}

/* An expectation may give the list's length in its place. A solution that is one row's number is
 * told from that by the empty line after it. */
static bool take_list(Query query, AnswerText *text, Memory *memory, Claim *claim, Error *error)
{
    AnswerText ahead = *text;
    answer_skip_space(&ahead);
    *claim = (Claim){.text = ahead};
    if (take_keyword(query, &ahead, claim) ||
        (text->lenient && is_lone_number(ahead, LONGEST_COUNT_NOT_A_GRID) &&
         !span_find(ahead.rest, span_of("\n\n")) && take_number(query, &ahead, claim, error))) {
        *text = ahead;
        if (claim->kind != CLAIM_NONE || text->lenient)
            return true;
    }
    const bool says_none = text->rest.start > claim->text.rest.start;
    SolutionList *list;
    if (!ALLOCATE(memory, list, 1))
        return FAIL_MEMORY(error);
    const bool read = list_read(query, says_none ? &(AnswerText){0} : text, memory, list, error);
    *claim = (Claim){CLAIM_LIST, span_of(list->digits), .text = claim->text, .list = list};
    return read;
}

bool claim_read(Query query, AnswerText *text, Memory *memory, Claim *claim, Error *error)
{
    if (query.question == QUESTION_LIST)
        return take_list(query, text, memory, claim, error);
    const bool ended = !answer_skip_space(text);
    *claim = (Claim){.text = *text};
    if (take_keyword(query, text, claim))
        return claim_can_be_tested(query, claim) ||
               FAIL_AT(error, claim->text.at, "'%s' is for sudoku, or for the goal count",
                       claim_keywords[claim->kind]);
    if (query_output_form(query) == OUTPUT_ALTOGETHER)
        return take_altogether(query, text, claim, error);
    if (query_output_form(query) == OUTPUT_YES_OR_NO && !ended)
        return take_yes(query, text, claim, error);
    const bool is_least_cost =
        text->lenient && query_kind(query) == ANSWER_LEAST && is_lone_number(*text, SIZE_MAX);
    const bool may_be_empty = answers_in_names(query);
    if (query.question == QUESTION_COUNT || !query.problem->answer.read_witness || is_least_cost ||
        (ended && !may_be_empty))
        return take_number(query, text, claim, error);
    return take_solution(query, text, memory, claim, error);
}

void claim_write(Query query, const Claim *claim, Buffer *out)
{
    if (claim->kind == CLAIM_LEAST_COST)
        buffer_printf(out, "least cost %.*s", SHOWN(claim->number));
    else if (claim->kind == CLAIM_NUMBER || claim->kind == CLAIM_LIST)
        buffer_add(out, claim->number.start, claim->number.length);
    else if (claim->kind == CLAIM_SOLUTION)
        answer_write_for(query.problem, query.instance, &claim->solution, out);
    else
        buffer_add_text(out, claim_keywords[claim->kind]);
}
