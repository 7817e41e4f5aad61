#include "catalog/generate.h"

#include <inttypes.h>
#include <string.h>

#include "core/choices.h"

const Families *families_for(const ProblemEntry *entry, const Judge *judge)
{
    return judge && judge->dialect->families ? judge->dialect->families : entry->families;
}

bool family_is_tried(const Family *family, const Judge *judge)
{
    if (!judge || !judge->dialect->tried)
        return family->legal;
    for (Span rest = span_of(judge->dialect->tried); rest.length > 0;)
        if (span_is(span_next_word(&rest, ""), family->name))
            return true;
    return false;
}

static bool follow_judge(Generator *generator, Error *error)
{
    const Judge *const judge = generator->judge;
    const uint32_t size = judge->dialect->size;
    if (!generator->family->legal && !family_is_tried(generator->family, judge))
        return FAIL(error, "%s does not allow the family %s", judge->name, generator->family->name);
    if (size > 0 && generator->size > 0 && generator->size != size)
        return FAIL(error, "for %s, the size is %" PRIu32, judge->name, size);
    if (judge->most_size > 0 && generator->size > judge->most_size)
        return FAIL(error, "for %s, the size is at most %" PRIu32, judge->name, judge->most_size);
    const Problem *const problem = generator->entry->problem;
    for (size_t i = 0; i < problem->input.parameter_count; i++) {
        const Parameter *const parameter = &problem->input.parameters[i];
        const Argument given = argument_for(generator->arguments, parameter->key);
        if (parameter->generated &&
            (parameter->type == PARAMETER_SWITCH ? given.number > 0 : given.text != NULL))
            return FAIL(error, "%s does not allow --%s", judge->name, parameter->flag);
    }
    generator->size = size > 0 ? size : generator->size;
    return true;
}

static bool count_solutions(void *context, const void *instance, uint64_t most, uint64_t *count,
                            uint32_t *solution)
{
    const ProblemEntry *const entry = context;
    Search search;
    search_begin(&search, &(Request){.goal = GOAL_LIST, .max_solutions = most});
    entry->solvers[SOLVER_DFS]->solve(instance, &search);
    search_end(&search);
    const bool decided = search_status(&search) != STATUS_LIMIT;
    *count = search.solutions;
    if (decided && solution && search.kept_count > 0)
        memcpy(solution, search.kept[0].numbers, search.kept[0].length * sizeof *solution);
    search_release(&search);
    return decided;
}

bool generator_choose(Generator *generator, const char *family, uint64_t size, Error *error)
{
    const Families *const families = families_for(generator->entry, generator->judge);
    Choices choices = {0};
    for (size_t i = 0; i < families->count; i++)
        choices_add(&choices, families->list[i].name);
    const int found = family ? choose(&choices, "family", family, strlen(family), error) : 0;
    if (found < 0)
        return false;
    const Family *const chosen = &families->list[found];
    if (size > 0 && (size < chosen->least_size || size > chosen->most_size))
        return FAIL(error, "for %s, the size (%s) is from %" PRIu32 " to %" PRIu32, chosen->name,
                    families->size_means, chosen->least_size, chosen->most_size);
    generator->family = chosen;
    generator->size = (uint32_t)size;
    if (generator->judge && !follow_judge(generator, error))
        return false;
    const Recipe recipe = {.size = generator->size,
                           .oracle = {(void *)generator->entry, count_solutions},
                           .style = chosen->style,
                           .arguments = generator->arguments};
    return !families->check || families->check(&recipe, error);
}

static bool is_wanted(const Generator *generator, const void *instance)
{
    const Judge *const judge = generator->judge;
    return judge_allows(judge, instance) &&
           !(generator->avoids_traps && judge && judge->dialect->is_trap &&
             judge->dialect->is_trap(instance));
}

void *generator_make(const Generator *generator, uint64_t index, Memory *memory)
{
    Recipe recipe = {.random = {hash_number(scramble(generator->seed), index)},
                     .size = generator->size,
                     .arguments = generator->arguments,
                     .chosen_size = generator->chosen_size,
                     .oracle = {(void *)generator->entry, count_solutions}};
    void *const instance = memory_alloc(memory, 1, generator->entry->problem->instance_size);
    /* One judge may allow less than the family's statement does, as with a cake's layers. */
    for (; instance && family_make(generator->family, recipe, memory, instance);
         recipe.random.state = scramble(recipe.random.state + 1)) {
        if (is_wanted(generator, instance))
            return instance;
        memset(instance, 0, generator->entry->problem->instance_size);
    }
    return NULL;
}
