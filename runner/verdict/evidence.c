#include "runner/verdict/evidence.h"

#include <inttypes.h>
#include <string.h>

static bool asks_for(Query query, AnswerKind kind)
{
    return query.question == QUESTION_SOLVE && query_kind(query) == kind;
}

/* Counts are of any size, so they are compared as text. */
static bool is_more(const char *count, Span other)
{
    while (other.length > 1 && other.start[0] == '0')
        other = span_after(other, 1);
    const size_t length = count ? strlen(count) : 0;
    return length == other.length ? count && memcmp(count, other.start, length) > 0
                                  : length > other.length;
}

static void raise_count(Evidence *evidence, const char *at_least)
{
    if (!evidence->at_least || is_more(at_least, span_of(evidence->at_least)))
        evidence->at_least = at_least;
}

typedef enum Solutions { NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS } Solutions;

/* As far as the answer tells: a least value says nothing of further solutions. */
static Solutions solutions_of(Query query, const char *answer)
{
    if (question_counts(query.question))
        return !strcmp(answer, "0")   ? NO_SOLUTION
               : !strcmp(answer, "1") ? ONE_SOLUTION
                                      : SEVERAL_SOLUTIONS;
    return !strcmp(answer, ANSWER_NONE)       ? NO_SOLUTION
           : !strcmp(answer, ANSWER_MULTIPLE) ? SEVERAL_SOLUTIONS
                                              : ONE_SOLUTION;
}

static bool knows_only_solution(const Evidence *evidence, Query query)
{
    return evidence->answer && evidence->solution && query_kind(query) == ANSWER_UNIQUE &&
           solutions_of(query, evidence->answer) == ONE_SOLUTION;
}

/* False unless the answer is a least value. */
static bool knows_least(const Evidence *evidence, Query query, uint64_t *least)
{
    return evidence->answer && asks_for(query, ANSWER_LEAST) &&
           span_to_number(span_of(evidence->answer), least);
}

static bool disproves_answer(const Evidence *evidence, Query query, const Witness *checked)
{
    uint64_t least;
    return (evidence->answer && solutions_of(query, evidence->answer) == NO_SOLUTION) ||
           (knows_only_solution(evidence, query) &&
            !witnesses_equal(checked, evidence->solution)) ||
           (knows_least(evidence, query, &least) && checked->value < least);
}

const Witness *checked_solution(Query query, const Claim *claim)
{
    Error error;
    if (!claim || claim->kind != CLAIM_SOLUTION)
        return NULL;
    if (query.problem->answer.check(query.instance, &claim->solution, &error))
        return &claim->solution;
    check_alloc(!error.out_of_memory);
    return NULL;
}

bool evidence_add_solution(Evidence *evidence, Query query, const Witness *checked)
{
    const Witness *const known = evidence->solution;
    const bool disproves = disproves_answer(evidence, query, checked);
    if (disproves)
        evidence->answer = NULL;
    /* Only a grid has just one way to be written, so that another witness is another solution. */
    const bool is_second =
        known && asks_for(query, ANSWER_UNIQUE) && !witnesses_equal(known, checked);
    raise_count(evidence, is_second ? "2" : "1");
    if (!known || checked->value < known->value)
        evidence->solution = checked;
    return !disproves;
}

bool evidence_add_count(Evidence *evidence, const char *at_least)
{
    const bool disproves = evidence->answer && is_more(at_least, span_of(evidence->answer));
    if (disproves)
        evidence->answer = NULL; /* no checker vouches for a count, so neither is believed */
    else
        raise_count(evidence, at_least);
    return !disproves;
}

Evidence evidence_of_claim(Query query, const Claim *claim, Memory *memory)
{
    const bool counts = question_counts(query.question);
    if (claim->kind == CLAIM_NUMBER || claim->kind == CLAIM_LIST)
        return (Evidence){.answer = copy_span(memory, claim->number)};
    if (claim->kind == CLAIM_NONE)
        return (Evidence){.answer = counts ? "0" : ANSWER_NONE};
    if (claim->kind == CLAIM_UNIQUE && counts)
        return (Evidence){.answer = "1"};
    if (claim->kind == CLAIM_SOLUTION && asks_for(query, ANSWER_LEAST))
        return (Evidence){.answer = copy_printf(memory, "%" PRIu64, claim->solution.value)};
    return (Evidence){.at_least = claim->kind == CLAIM_MULTIPLE ? "2" : "1"};
}

/* ---- Testing a claim ---- */

bool evidence_contrast(const Evidence *evidence, Query query, const Claim *claim, Error *where)
{
    return claim->kind == CLAIM_SOLUTION && query.problem->answer.contrast &&
           knows_only_solution(evidence, query) &&
           query.problem->answer.contrast(query.instance, claim->text, evidence->solution, where);
}

static Finding test_least(const Evidence *evidence, uint64_t claimed, Error *why)
{
    if (!evidence->solution || evidence->solution->value >= claimed)
        return CLAIM_IS_OPEN;
    error_set(why, NOWHERE, "it says %" PRIu64 ", but a solution of %" PRIu64 " passes the checker",
              claimed, evidence->solution->value);
    return CLAIM_IS_WRONG;
}

/* For a claim that there are no more than `most` solutions. */
static Finding test_count(const Evidence *evidence, Span said, Span most, Error *why)
{
    if (!is_more(evidence->at_least, most))
        return CLAIM_IS_OPEN;
    if (strcmp(evidence->at_least, "1") == 0)
        error_set(why, NOWHERE, "it says %.*s, but there is a solution", SHOWN(said));
    else
        error_set(why, NOWHERE, "it says %.*s, but there are at least %.100s solutions",
                  SHOWN(said), evidence->at_least);
    return CLAIM_IS_WRONG;
}

/* Any solution will do, unless a cheaper one is possible. */
static Finding test_solution(const Evidence *evidence, Query query, const Claim *claim, Error *why)
{
    const uint64_t cost = claim->solution.value;
    uint64_t least;
    if (!query.problem->answer.check(query.instance, &claim->solution, why)) {
        check_alloc(!why->out_of_memory);
        evidence_contrast(evidence, query, claim, why);
        return CLAIM_IS_WRONG;
    }
    if (disproves_answer(evidence, query, &claim->solution))
        return CLAIM_IS_OPEN;
    if (!knows_least(evidence, query, &least))
        return asks_for(query, ANSWER_LEAST) && cost > 0 && !evidence->answer
                   ? test_least(evidence, cost, why)
                   : CLAIM_IS_RIGHT;
    error_set(why, NOWHERE, "this solution costs %" PRIu64 ", but the least cost is %" PRIu64, cost,
              least);
    return cost == least ? CLAIM_IS_RIGHT : CLAIM_IS_WRONG;
}

/* Under the judge that allows such a claim, a solver that finishes a count shows a cheapest
 * solution; see attempt.c. Without costs, any solution costs 0. */
static Finding test_least_cost(const Evidence *evidence, Query query, Span said, Error *why)
{
    const char *const known = evidence->answer ? evidence->answer : evidence->at_least;
    const bool has_costs = query_kind(query) == ANSWER_LEAST;
    uint64_t claimed = 0;
    span_to_number(said, &claimed);
    if (!is_more(known, span_of("0"))) {
        error_set(why, NOWHERE, "it says %" PRIu64 ", but there is no solution", claimed);
        return evidence->answer ? CLAIM_IS_WRONG : CLAIM_IS_OPEN;
    }
    if (has_costs && !(evidence->answer && evidence->solution))
        return test_least(evidence, claimed, why);
    const uint64_t least = has_costs ? evidence->solution->value : 0;
    error_set(why, NOWHERE, "it says %" PRIu64 ", but the least cost is %" PRIu64, claimed, least);
    return claimed == least ? CLAIM_IS_RIGHT : CLAIM_IS_WRONG;
}

/* Its solutions are valid and differ, unless it is faulty, so their number decides. */
static Finding test_list(const Evidence *evidence, Query query, const Claim *claim, Error *why)
{
    const char *const known = evidence->answer ? evidence->answer : evidence->at_least;
    const bool is_whole = evidence->answer && span_is(claim->number, known);
    if (claim->list->is_faulty) {
        *why = claim->list->fault;
        return CLAIM_IS_WRONG;
    }
    if (is_whole || !known || (!evidence->answer && !is_more(known, claim->number)))
        return is_whole && !list_is_of_classes(query) ? CLAIM_IS_RIGHT : CLAIM_IS_OPEN;
    if (!is_more(known, claim->number) && !list_is_of_classes(query))
        return CLAIM_IS_OPEN; /* it is the evidence that is wrong */
    Buffer missing = {0};
    error_set(why, NOWHERE, "it lists %s, but the number of solutions is %s%.40s",
              claim->list->digits, evidence->answer ? "" : "at least ", known);
    if (listing_name_unlisted(query, evidence->lister, claim->list, &missing))
        error_add(why, "; missing: %s", buffer_span(&missing).start);
    buffer_free(&missing);
    return CLAIM_IS_WRONG;
}

static Finding test_by_bounds(const Evidence *evidence, Query query, const Claim *claim, Error *why)
{
    const bool is_about_one = claim->kind == CLAIM_UNIQUE || claim->kind == CLAIM_MULTIPLE;
    const Span bound = span_of(is_about_one ? "1" : "0");
    uint64_t value;
    if (claim->kind == CLAIM_SOLVABLE || claim->kind == CLAIM_MULTIPLE)
        return is_more(evidence->at_least, bound) ? CLAIM_IS_RIGHT : CLAIM_IS_OPEN;
    if (claim->kind != CLAIM_NUMBER)
        return test_count(evidence, span_of(claim_keywords[claim->kind]), bound, why);
    if (question_counts(query.question))
        return test_count(evidence, claim->number, claim->number, why);
    return span_to_number(claim->number, &value) ? test_least(evidence, value, why) : CLAIM_IS_OPEN;
}

static Finding test_by_answer(Query query, const Claim *claim, const char *answer, Error *why)
{
    const Solutions solutions = solutions_of(query, answer);
    const bool right[] = {[CLAIM_NUMBER] = span_is(claim->number, answer),
                          [CLAIM_NONE] = solutions == NO_SOLUTION,
                          [CLAIM_SOLVABLE] = solutions != NO_SOLUTION,
                          [CLAIM_UNIQUE] = solutions == ONE_SOLUTION,
                          [CLAIM_MULTIPLE] = solutions == SEVERAL_SOLUTIONS};
    if (right[claim->kind])
        return CLAIM_IS_RIGHT;
    const bool in_own_words = claim->kind == CLAIM_NONE && !claim->text.lenient;
    const Span said =
        claim->kind == CLAIM_NUMBER
            ? claim->number
            : span_of(in_own_words ? query_no_solution(query) : claim_keywords[claim->kind]);
    const bool is_grid = query.question == QUESTION_SOLVE && solutions == ONE_SOLUTION &&
                         query_kind(query) == ANSWER_UNIQUE;
    if (query.question == QUESTION_SOLVE && solutions == NO_SOLUTION)
        error_set(why, NOWHERE, "it says %.*s, but there is no solution (written '%s')",
                  SHOWN(said), query_no_solution(query));
    else
        error_set(why, NOWHERE, "it says %.*s, but the answer is %.100s", SHOWN(said),
                  is_grid ? "a unique grid" : answer);
    return CLAIM_IS_WRONG;
}

Finding evidence_test(const Evidence *evidence, Query query, const Claim *claim, Error *why)
{
    const Finding finding =
        claim->kind == CLAIM_SOLUTION     ? test_solution(evidence, query, claim, why)
        : claim->kind == CLAIM_LIST       ? test_list(evidence, query, claim, why)
        : claim->kind == CLAIM_LEAST_COST ? test_least_cost(evidence, query, claim->number, why)
        : evidence->answer                ? test_by_answer(query, claim, evidence->answer, why)
                                          : test_by_bounds(evidence, query, claim, why);
    if (finding == CLAIM_IS_WRONG && why->at.line == 0)
        why->at = claim->text.at;
    return finding;
}
