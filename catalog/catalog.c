#include "catalog/catalog.h"

#include <string.h>

#include "core/choices.h"
#include "dfs/cake/solvers.h"
#include "dfs/cover/solvers.h"
#include "dfs/kittens/solvers.h"
#include "dfs/sticks/solvers.h"
#include "dfs/sudoku/solvers.h"
#include "dfs/tiling/solvers.h"
#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"
#include "problems/tiling/tiling.h"
#include "reductions/cake.h"
#include "reductions/cover.h"
#include "reductions/kittens.h"
#include "reductions/sticks.h"
#include "reductions/sudoku.h"
#include "reductions/tiling.h"

const ProblemEntry catalog[] = {
    {&sticks_problem,
     &sticks_families,
     {&book_sticks, &dfs_sticks, &dlx_sticks},
     reduce_sticks,
     "length",
     "sticks: the length to try (the first candidate)"},
    {&cake_problem, &cake_families, {&book_cake, &dfs_cake, &dlx_cake}, .reduce = reduce_cake},
    {&kittens_problem,
     &kittens_families,
     {&book_kittens, &dfs_kittens, &dlx_kittens},
     reduce_kittens,
     "cars",
     "kittens: the number of cars to try (the first candidate)"},
    {&sudoku_problem,
     &sudoku_families,
     {&book_sudoku, &dfs_sudoku, &dlx_sudoku, &algorithm_x_sudoku},
     .reduce = reduce_sudoku},
    {&cover_problem,
     &cover_families,
     {NULL, &dfs_cover, &dlx_cover, &algorithm_x_cover},
     .reduce = NULL},
    {&tiling_problem,
     &tiling_families,
     {NULL, &dfs_tiling, &dlx_tiling, &algorithm_x_tiling},
     .reduce = reduce_tiling},
};

const size_t problem_count = COUNT_OF(catalog);
_Static_assert(COUNT_OF(catalog) <= MAX_PROBLEMS, "raise MAX_PROBLEMS");

const ProblemEntry *catalog_find(const char *name, Error *error)
{
    Choices choices = {0};
    for (size_t i = 0; i < problem_count; i++)
        choices_add(&choices, catalog[i].problem->name);
    const int found = choose(&choices, "problem", name, strlen(name), error);
    return found < 0 ? NULL : &catalog[found];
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
