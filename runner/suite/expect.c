/* Reads what cases expect, which takes their instances to parse. */
#include "runner/suite/loading.h"

static bool read_claim(Plan *plan, Case *one, Question question, AnswerText *text)
{
    case_make_instance(plan, one);
    Query query = case_query(one);
    query.question = question;
    Claim *const claim = NEW(plan->memory, Claim, 1);
    one->expected = claim;
    return claim_read(query, text, plan->memory, claim, &plan->error);
}

static bool read_only_claim(Plan *plan, Case *one, Question question, Span source)
{
    if (case_is_custom(one)) {
        Claim *const claim = NEW(plan->memory, Claim, 1);
        *claim = (Claim){CLAIM_TEXT, .number = source};
        one->expected = claim;
        return true;
    }
    AnswerText text = answer_text(source, true);
    return read_claim(plan, one, question, &text) &&
           (!answer_skip_space(&text) ||
            FAIL_AT(&plan->error, text.at, "more follows the expected answer"));
}

static bool read_claim_of_each(Plan *plan, Group *group, Question question)
{
    const size_t count = group->cases.count;
    AnswerText text = answer_text(group->expectation.text, true);
    for (size_t i = 0; i < count; i++) {
        const Position end = text.at;
        text.more_follow = i + 1 < count;
        /* In a list of an exact cover's solutions, an empty line may be one. */
        const bool may_be_empty = group->settings.entry->problem->input.one_per_text;
        if (!may_be_empty && !answer_skip_space(&text))
            return FAIL_AT(&plan->error, end, "the answers end after %zu, but the input has %zu", i,
                           count);
        if (!read_claim(plan, &group->cases.at[i], question, &text))
            return false;
    }
    return !answer_skip_space(&text) ||
           FAIL_AT(&plan->error, text.at, "more follows the answers to the input's %zu instance%s",
                   count, count == 1 ? "" : "s");
}

/* The key `expect` may hold one answer for all the instances. A file holds one for each. */
static bool read_claims(Plan *plan, Group *group, Question question)
{
    const Expectation *const expectation = &group->expectation;
    if ((expectation->at.line == 0 && !case_is_custom(group->cases.at)) ||
        !read_only_claim(plan, group->cases.at, question, expectation->text))
        return read_claim_of_each(plan, group, question);
    for (size_t i = 1; i < group->cases.count; i++)
        if (group->cases.at[i].instance &&
            !read_only_claim(plan, &group->cases.at[i], question, expectation->text))
            return false;
    return true;
}

/* An expected count says nothing of a least cost, so comparing them would fail a right answer. It
 * is the length of a list, though. */
static bool claim_outlasts_goal(const Case *one, Question own)
{
    const Query query = case_query(one);
    if (one->expected->kind == CLAIM_NUMBER || one->expected->kind == CLAIM_LIST)
        return question_counts(own) && question_counts(query.question);
    return claim_can_be_tested(query, one->expected);
}

static void drop_claims_of_other_goal(Plan *plan, Group *group, Question own)
{
    for (size_t i = 0; i < group->cases.count; i++) {
        Case *const one = &group->cases.at[i];
        if (!one->expected || one->number == 0 || claim_outlasts_goal(one, own))
            continue;
        one->expected = NULL;
        origin_warn(&(Origin){plan, .file = group->suite},
                    &(Error){.at = group->at,
                             .message = "what is expected of another goal than --goal's is not "
                                        "checked"});
    }
}

bool group_read_expectation(Plan *plan, Group *group, Settings own)
{
    const Expectation *const expectation = &group->expectation;
    const bool goal_changed = own.question != group->settings.question;
    if (read_claims(plan, group, own.question)) {
        if (goal_changed)
            drop_claims_of_other_goal(plan, group, own.question);
        return true;
    }
    if (goal_changed && !own.has_goal && read_claims(plan, group, group->settings.question))
        return true;
    if (span_is_one_of(span_trim(expectation->text), "true false yes no"))
        error_set(
            &plan->error, plan->error.at,
            "'%.*s' is not an answer; write 'solvable' if there is a solution, 'none' if there "
            "is none, or the answer itself",
            SHOWN(span_trim(expectation->text)));
    plan->error_file = expectation->file;
    if (expectation->at.line > 0)
        plan->error.at = expectation->at;
    return false;
}

bool case_expect(Plan *plan, Case *one, const char *text)
{
    if (span_trim(span_of(text)).length == 0)
        return FAIL(&plan->error, "--expect is empty; give it an answer");
    if (read_only_claim(plan, one, one->group->settings.question, span_of(text)))
        return true;
    const Error cause = plan->error;
    return FAIL(&plan->error, "--expect does not fit the case %.60s: %.300s", one->group->name,
                cause.message);
}
