#include "catalog/variant.h"

#include <string.h>

#include "core/choices.h"

#define OFF "no-"

bool variant_turn_off(Variant *variant, Span rule, Error *error)
{
    Choices choices = {0};
    for (uint32_t i = 0; i < variant->solver->rule_count; i++)
        choices_add(&choices, variant->solver->rules[i].name);
    const int found = choose(&choices, "rule", rule.start, rule.length, error);
    if (found >= 0)
        variant->rules_off |= RULE_BIT(found);
    return found >= 0;
}

bool variant_parse(const ProblemEntry *entry, Span text, Variant *variant, Error *error)
{
    Choices choices = {0};
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++)
        choices_add(&choices, solver_name(kind));
    const Span name = span_next_word(&text, ":");
    const int kind = choose(&choices, "solver", name.start, name.length, error);
    if (kind < 0)
        return false;
    *variant = (Variant){(SolverKind)kind, .solver = entry->solvers[kind]};
    if (!variant->solver)
        return FAIL(error, "%s does not solve %s; use dfs or dlx", solver_name(variant->kind),
                    entry->problem->name);
    for (Span word; (word = span_next_word(&text, ":")).length > 0;) {
        if (word.length < strlen(OFF) || memcmp(word.start, OFF, strlen(OFF)) != 0)
            return FAIL(error, "a variant turns rules off, as in %s:" OFF "%.*s",
                        solver_name(variant->kind), SHOWN(word));
        if (!variant_turn_off(variant, span_after(word, strlen(OFF)), error))
            return false;
    }
    return true;
}

bool variant_equal(const Variant *a, const Variant *b)
{
    return a->kind == b->kind && a->rules_off == b->rules_off;
}

bool variant_applies(const Variant *variant, const void *instance)
{
    return variant->solver && (!variant->solver->applies || variant->solver->applies(instance));
}

SolverKind default_solver(const ProblemEntry *entry, const void *instance)
{
    const Variant dfs = {SOLVER_DFS, .solver = entry->solvers[SOLVER_DFS]};
    return variant_applies(&dfs, instance) ? SOLVER_DFS : SOLVER_DLX;
}

void variant_write(const Variant *variant, Buffer *out)
{
    buffer_add_text(out, solver_name(variant->kind));
    for (uint32_t i = 0; i < variant->solver->rule_count; i++)
        if (variant->rules_off & RULE_BIT(i))
            buffer_printf(out, ":" OFF "%s", variant->solver->rules[i].name);
}
