#include "catalog/explanations.h"

#include <stdio.h>
#include <string.h>

const char *const rule_kind_names[] = {
    [RULE_ORDER] = "order",
    [RULE_EQUIVALENCE] = "equivalence",
    [RULE_FEASIBILITY] = "feasibility",
    [RULE_OPTIMALITY] = "optimality",
    [RULE_MEMO] = "memo",
    [RULE_MACHINERY] = "machinery",
};

static const char *find_heading(const char *problem, SolverKind kind, const Rule *rule)
{
    char heading[128];
    snprintf(heading, sizeof heading, "@ %s %s %s\n", problem, solver_name(kind), rule->name);
    return strstr((const char *)rule_explanations, heading);
}

Span explain_rule(const Problem *problem, SolverKind kind, const Rule *rule)
{
    const char *text = find_heading(problem->name, kind, rule);
    if (!text && !(text = find_heading("*", kind, rule)))
        return span_of("");
    while (*text == '@')
        text = strchr(text, '\n') + 1;
    const char *const end = strstr(text, "\n@");
    return span_trim(end ? span_between(text, end) : span_of(text));
}
