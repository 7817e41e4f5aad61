/* Every rule says why it is sound, and every explanation is of a rule. */
#include "tests/support/testing.h"

#include "runner/rules/explanations.h"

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

static void every_rule_has_one_explanation(void **state)
{
    (void)state;
    RuleOf rules[MOST_RULES];
    const size_t count = list_rules(rules);
    for (const RuleOf *one = rules; one < rules + count; one++) {
        size_t found = 0;
        Explanation explanation;
        for (Span rest = explanations_all(); explanation_next(&rest, &explanation);)
            found += explanation_is_for(&explanation, one->problem, one->kind, one->rule);
        if (found != 1)
            fail_msg("the files rules.txt have %zu headings \"@ %s %s %s\"", found,
                     one->problem->name, solver_name(one->kind), one->rule->name);
    }
}

static void every_explanation_has_a_rule_and_an_example(void **state)
{
    (void)state;
    static const char example[] = "\n\nExample: ";
    RuleOf rules[MOST_RULES];
    const size_t count = list_rules(rules);
    Explanation explanation;
    for (Span rest = explanations_all(); explanation_next(&rest, &explanation);) {
        bool is_used = false;
        for (const RuleOf *one = rules; one < rules + count; one++)
            is_used |= explanation_is_for(&explanation, one->problem, one->kind, one->rule);
        if (!is_used)
            fail_msg("there is no rule \"%.*s %.*s %.*s\"", SHOWN(explanation.problem),
                     SHOWN(explanation.solver), SHOWN(explanation.rule));
        if (!span_find(explanation.text, span_of(example)))
            fail_msg("%.*s has no example", SHOWN(explanation.rule));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_has_one_explanation),
        cmocka_unit_test(every_explanation_has_a_rule_and_an_example),
    };
    return cmocka_run_group_tests_name("explanations", tests, NULL, NULL);
}
