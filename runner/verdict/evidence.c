#include "runner/verdict/evidence.h"

#include <inttypes.h>
#include <string.h>

static bool asks_for(Query query, AnswerKind kind)
{
    return query.question == QUESTION_SOLVE && query.problem->answer.kind(query.instance) == kind;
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
    const Claim claim = {.kind = CLAIM_SOLUTION, .solution = *checked};
    Error unused;
    const bool disproves =
        evidence->answer && evidence_test(evidence, query, &claim, &unused) == ANSWER_IS_WRONG;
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
    const bool counts = query.question == QUESTION_COUNT;
    if (claim->kind == CLAIM_NUMBER)
        return (Evidence){.answer = copy_span(memory, claim->number)};
    if (claim->kind == CLAIM_NONE)
        return (Evidence){.answer = counts ? "0" : ANSWER_NONE};
    if (claim->kind == CLAIM_UNIQUE && counts)
        return (Evidence){.answer = "1"};
    if (claim->kind == CLAIM_SOLUTION && asks_for(query, ANSWER_LEAST))
        return (Evidence){.answer = copy_printf(memory, "%" PRIu64, claim->solution.value)};
    return (Evidence){.at_least = claim->kind == CLAIM_MULTIPLE ? "2" : "1"};
}

/* ---- Testing a claim without the whole answer ---- */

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
static Finding test_solution(const Evidence *evidence, Query query, const Witness *claimed,
                             Error *why)
{
    if (!query.problem->answer.check(query.instance, claimed, why))
        return why->out_of_memory ? FINDING_NEEDS_MEMORY : CLAIM_IS_WRONG;
    return asks_for(query, ANSWER_LEAST) && claimed->value > 0
               ? test_least(evidence, claimed->value, why)
               : CLAIM_IS_RIGHT;
}

/* Under the judge that allows such a claim, a solver that finishes a count shows a cheapest
 * solution; see attempt.c. Without costs, any solution costs 0. */
static Finding test_least_cost(const Evidence *evidence, Query query, Span said, Error *why)
{
    const char *const known = evidence->answer ? evidence->answer : evidence->at_least;
    const bool has_costs = query.problem->answer.kind(query.instance) == ANSWER_LEAST;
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

static Finding test_without_answer(const Evidence *evidence, Query query, const Claim *claim,
                                   Error *why)
{
    uint64_t value;
    switch (claim->kind) {
    case CLAIM_SOLUTION:
        return test_solution(evidence, query, &claim->solution, why);
    case CLAIM_NUMBER:
        if (query.question == QUESTION_COUNT)
            return test_count(evidence, claim->number, claim->number, why);
        return span_to_number(claim->number, &value) ? test_least(evidence, value, why)
                                                     : CLAIM_IS_OPEN;
    case CLAIM_NONE:
        return test_count(evidence, span_of(ANSWER_NONE), span_of("0"), why);
    case CLAIM_UNIQUE:
        return test_count(evidence, span_of("unique"), span_of("1"), why);
    case CLAIM_SOLVABLE:
        return is_more(evidence->at_least, span_of("0")) ? CLAIM_IS_RIGHT : CLAIM_IS_OPEN;
    case CLAIM_MULTIPLE:
        return is_more(evidence->at_least, span_of("1")) ? CLAIM_IS_RIGHT : CLAIM_IS_OPEN;
    case CLAIM_LEAST_COST:
        return test_least_cost(evidence, query, claim->number, why);
    }
    return CLAIM_IS_OPEN;
}

Finding evidence_test(const Evidence *evidence, Query query, const Claim *claim, Error *why)
{
    const Finding finding =
        evidence->answer && claim->kind != CLAIM_LEAST_COST
            ? claim_test(query, claim, evidence->answer, evidence->solution, why)
            : test_without_answer(evidence, query, claim, why);
    check_alloc(finding != FINDING_NEEDS_MEMORY);
    if (finding == CLAIM_IS_WRONG && why->at.line == 0)
        why->at = claim->text.at;
    return finding;
}
