/* Solves one pile of sticks both ways, and says whether the answers agree.
 *
 *     cc cross_check.c $(pkg-config --cflags --libs crosscover) -o cross_check */
#include <crosscover.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CrosscoverResult *solve_with(const char *solver, const CrosscoverInput *input)
{
    CrosscoverError error = {.message = "out of memory"};
    CrosscoverSettings *const settings = crosscover_settings_new();
    CrosscoverResult *result = NULL;
    if (settings) {
        crosscover_set_solver(settings, solver);
        crosscover_set_timeout(settings, 10);
        result = crosscover_solve(input, 0, settings, &error);
    }
    crosscover_settings_free(settings);
    if (!result || crosscover_status(result) == CROSSCOVER_LIMIT) {
        fprintf(stderr, "%s: %s\n", solver, result ? "undecided" : error.message);
        exit(EXIT_FAILURE);
    }
    printf("%s: %s, in %" PRIu64 " nodes\n", solver, crosscover_answer(result),
           crosscover_nodes(result));
    return result;
}

int main(void)
{
    const char *const text = "9\n5 2 1 5 2 1 5 2 1\n0\n";
    CrosscoverError error;
    CrosscoverInput *const input = crosscover_read("sticks", text, strlen(text), NULL, &error);
    if (!input) {
        fprintf(stderr, "line %" PRIu64 ": %s\n", error.line, error.message);
        return EXIT_FAILURE;
    }
    CrosscoverResult *const by_dfs = solve_with("dfs", input);
    CrosscoverResult *const by_dlx = solve_with("dlx", input);
    const bool agree = strcmp(crosscover_answer(by_dfs), crosscover_answer(by_dlx)) == 0;
    printf("%sthey %s\n", crosscover_witness_text(by_dfs), agree ? "agree" : "disagree");
    crosscover_result_free(by_dfs);
    crosscover_result_free(by_dlx);
    crosscover_input_free(input);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
