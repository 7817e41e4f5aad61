#include "tests/support/generated.h"

#include <string.h>

#include "dfs/solvers.h"
#include "tests/support/testing.h"

const Family *family_named(const Families *families, const char *name)
{
    for (size_t i = 0; i < families->count; i++)
        if (strcmp(families->list[i].name, name) == 0)
            return &families->list[i];
    fail_msg("there is no family %s", name);
    return families->list;
}

static bool count_grids(void *context, const void *sudoku, uint64_t most, uint64_t *count,
                        uint32_t *solution)
{
    const Solver *const solver = context;
    Search search;
    Error error;
    search_begin(&search, &(Request){.goal = GOAL_LIST, .max_solutions = most});
    solver->solve(sudoku, &search);
    search_end(&search);
    *count = search.solutions;
    for (size_t i = 0; i < search.kept_count; i++)
        assert_true(sudoku_check(sudoku, &search.kept[i], &error));
    if (solution && search.kept_count > 0)
        memcpy(solution, search.kept[0].numbers, search.kept[0].length * sizeof *solution);
    search_release(&search);
    return true;
}

Oracle sudoku_oracle(const Solver *solver)
{
    return (Oracle){(void *)solver, count_grids};
}

Generated generated(const Family *family, uint32_t size, uint64_t seed, Memory *memory)
{
    Generated instance;
    memset(&instance, 0, sizeof instance);
    Recipe recipe = {{seed}, size, .oracle = sudoku_oracle(&dfs_sudoku)};
    assert_true(family_make(family, recipe, memory, &instance));
    return instance;
}
