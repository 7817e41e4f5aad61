#include "runner/suite/solver_list.h"

#include <string.h>

#include "runner/suite/migration.h"

static bool parse(const SolverList *solvers, const ProblemEntry *entry, const char *name,
                  Memory *memory, NamedVariant *named, Error *error)
{
    Buffer label = {0};
    const bool parsed = solvers->in_case_file
                            ? variant_migrate(entry, span_of(name), &named->variant, &label, error)
                            : variant_parse(entry, span_of(name), &named->variant, error);
    if (parsed && !solvers->in_case_file)
        variant_write(&named->variant, &label);
    named->label = copy_and_free(memory, &label);
    return parsed;
}

/* Two names may come to the same for one problem. */
static void add_variant(Variants *variants, Memory *memory, NamedVariant named)
{
    for (size_t i = 0; i < variants->count; i++)
        if (strcmp(variants->at[i].label, named.label) == 0)
            return;
    APPEND(memory, *variants, named);
}

bool solver_list_add(SolverList *solvers, Memory *memory, const char *name,
                     const ProblemEntry *entry, Error *error)
{
    if (solvers->names.count == MAX_LISTED_SOLVERS)
        return FAIL(error, "there are more solvers here than the limit of %d", MAX_LISTED_SOLVERS);
    for (size_t i = 0; i < solvers->names.count; i++)
        if (strcmp(solvers->names.at[i], name) == 0)
            return FAIL(error, "the solver %.100s is named twice", name);
    APPEND(memory, solvers->names, name);
    uint32_t *const fits = &solvers->fits[solvers->names.count - 1];
    NamedVariant named = {0};
    for (size_t i = 0; i < problem_count; i++) {
        if (!parse(solvers, &catalog[i], name, memory, &named, error))
            continue;
        add_variant(&solvers->variants[i], memory, named);
        *fits |= 1U << i;
    }
    return *fits || parse(solvers, entry ? entry : catalog, name, memory, &named, error);
}

Variants solver_list_variants(SolverList *solvers, const ProblemEntry *entry)
{
    if (entry == &custom_entry)
        return (Variants){0};
    solvers->wanted |= 1U << (entry - catalog);
    solvers->last_wanted = entry;
    return solvers->variants[entry - catalog];
}

bool solver_list_check_use(const SolverList *solvers, Error *error)
{
    for (size_t i = 0; solvers->wanted && i < solvers->names.count; i++) {
        if (!strchr(solvers->names.at[i], ':') || solvers->fits[i] & solvers->wanted)
            continue;
        Memory memory = {0};
        parse(solvers, solvers->last_wanted, solvers->names.at[i], &memory, &(NamedVariant){0},
              error); /* to say why */
        memory_release(&memory);
        return false;
    }
    return true;
}
