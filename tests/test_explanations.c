/* Every rule says why it is sound, and every explanation is of a rule. */
#include "tests/support/testing.h"

#include "catalog/explanations.h"

typedef struct RuleOf {
    const Problem *problem;
    SolverKind kind;
    const Rule *rule;
} RuleOf;

enum { MOST_RULES = MAX_PROBLEMS * SOLVER_KINDS * MAX_RULES };

static size_t list_rules(RuleOf rules[MOST_RULES])
{
    size_t count = 0;
    for (const ProblemEntry *entry = catalog; entry < catalog + problem_count; entry++)
        for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++)
            for (uint32_t i = 0; entry->solvers[kind] && i < entry->solvers[kind]->rule_count; i++)
                rules[count++] = (RuleOf){entry->problem, kind, &entry->solvers[kind]->rules[i]};
    return count;
}

static bool next_heading(Span *rest, Span *heading)
{
    while (span_cut(rest, '\n', heading))
        if (span_starts_with(*heading, "@"))
            return true;
    return false;
}

static bool is_heading_of(Span heading, const RuleOf *one)
{
    heading = span_after(heading, 1);
    const Span problem = span_next_word(&heading, " ");
    return (span_is(problem, "*") || span_is(problem, one->problem->name)) &&
           span_is(span_next_word(&heading, " "), solver_name(one->kind)) &&
           span_is(span_trim(heading), one->rule->name);
}

static void every_rule_has_one_explanation_with_an_example(void **state)
{
    (void)state;
    RuleOf rules[MOST_RULES];
    const size_t count = list_rules(rules);
    for (const RuleOf *one = rules; one < rules + count; one++) {
        size_t found = 0;
        Span heading;
        for (Span rest = span_of((const char *)rule_explanations); next_heading(&rest, &heading);)
            found += is_heading_of(heading, one);
        if (found != 1)
            fail_msg("the files rules.txt have %zu headings \"@ %s %s %s\"", found,
                     one->problem->name, solver_name(one->kind), one->rule->name);
        if (!span_find(explain_rule(one->problem, one->kind, one->rule), span_of("\n\nExample: ")))
            fail_msg("%s has no example", one->rule->name);
    }
}

static void every_explanation_has_a_rule(void **state)
{
    (void)state;
    RuleOf rules[MOST_RULES];
    const size_t count = list_rules(rules);
    Span heading;
    for (Span rest = span_of((const char *)rule_explanations); next_heading(&rest, &heading);) {
        bool is_used = false;
        for (const RuleOf *one = rules; one < rules + count; one++)
            is_used |= is_heading_of(heading, one);
        if (!is_used)
            fail_msg("there is no rule \"%.*s\"", (int)heading.length, heading.start);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_has_one_explanation_with_an_example),
        cmocka_unit_test(every_explanation_has_a_rule),
    };
    return cmocka_run_group_tests_name("explanations", tests, NULL, NULL);
}
