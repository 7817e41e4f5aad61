#include "catalog/catalog.h"

#include <string.h>

#include "core/choices.h"
#include "dfs/solvers.h"
#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/custom/custom.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"
#include "problems/tiling/tiling.h"
#include "reductions/reduction.h"

static const Judges no_judges;

const ProblemEntry catalog[] = {
    {&sticks_problem,
     &sticks_families,
     &sticks_judges,
     {&book_sticks, &dfs_sticks, &dlx_sticks},
     reduce_sticks,
     "length",
     "sticks: the length to try (the first candidate)",
     .has_encodings = true},
    {&cake_problem,
     &cake_families,
     &cake_judges,
     {&book_cake, &dfs_cake, &dlx_cake},
     .reduce = reduce_cake},
    {&kittens_problem,
     &kittens_families,
     &kittens_judges,
     {&book_kittens, &dfs_kittens, &dlx_kittens},
     reduce_kittens,
     "cars",
     "kittens: the number of cars to try (the first candidate)",
     .has_encodings = true},
    {&sudoku_problem,
     &sudoku_families,
     &sudoku_judges,
     {&book_sudoku, &dfs_sudoku, &dlx_sudoku, &algorithm_x_sudoku},
     .reduce = reduce_sudoku},
    {&cover_problem,
     &cover_families,
     &cover_judges,
     {NULL, &dfs_cover, &dlx_cover, &algorithm_x_cover},
     .reduce = NULL},
    {&tiling_problem,
     &tiling_families,
     &no_judges,
     {&book_tiling, &dfs_tiling, &dlx_tiling, &algorithm_x_tiling},
     .reduce = reduce_tiling,
     .has_encodings = true},
};

const size_t problem_count = COUNT_OF(catalog);
_Static_assert(COUNT_OF(catalog) <= MAX_PROBLEMS, "raise MAX_PROBLEMS");

const ProblemEntry custom_entry = {&custom_problem, .judges = &no_judges};

const ProblemEntry *catalog_find_or_custom(const char *name, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < problem_count; i++)
        choices_add(&choices, catalog[i].problem->name);
    choices_add(&choices, custom_problem.name);
    const int found = choose(&choices, "problem", name, strlen(name), error);
    return found < 0 ? NULL : (size_t)found < problem_count ? &catalog[found] : &custom_entry;
}

const ProblemEntry *catalog_find(const char *name, Error *error)
{
    const ProblemEntry *const entry = catalog_find_or_custom(name, error);
    if (entry != &custom_entry)
        return entry;
    error_set(error, NOWHERE, "custom has no solver of ours; it is for run, check and stress");
    return NULL;
}

const Judge *judge_find(const char *name, const ProblemEntry *entry, Error *error)
{
    Choices choices = {0};
    const Judge *all[MAX_CHOICES];
    for (const ProblemEntry *each = catalog; each < catalog + problem_count; each++)
        for (size_t i = 0; i < each->judges->count; i++) {
            all[choices.count] = &each->judges->list[i];
            choices_add(&choices, each->judges->list[i].name);
        }
    const int found = choose(&choices, "judge", name, strlen(name), error);
    if (found < 0)
        return NULL;
    const Problem *const problem = all[found]->dialect->problem;
    if (!entry || entry->problem == problem)
        return all[found];
    error_set(error, NOWHERE, "the judge %s is for %s, not for %s", name, problem->name,
              entry->problem->name);
    return NULL;
}

const ProblemEntry *judge_entry(const Judge *judge)
{
    Error unused;
    return catalog_find(judge->dialect->problem->name, &unused);
}

const char *solver_name(SolverKind kind)
{
    static const char *const names[SOLVER_KINDS] = {"book", "dfs", "dlx", "algorithm-x"};
    return names[kind];
}

const char *solver_lacks(SolverKind kind)
{
    return kind == SOLVER_ALGORITHM_X ? "multiplicities, weights or costs"
                                      : "weights, capacities or repeatable options";
}

const Parameter *catalog_parameter(size_t number)
{
    if (number-- == 0)
        return &form_parameter;
    for (size_t i = 0; i < problem_count; i++) {
        const Problem *const problem = catalog[i].problem;
        if (number < problem->input.parameter_count)
            return &problem->input.parameters[number];
        number -= problem->input.parameter_count;
    }
    return NULL;
}

const Parameter *catalog_parameter_named(const char *key)
{
    size_t number = 0;
    while (strcmp(catalog_parameter(number)->key, key) != 0)
        number++;
    return catalog_parameter(number);
}
