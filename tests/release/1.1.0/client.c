/* A user's program that calls each function that the header beside it added to that of 1.0.0. */
#include "crosscover.h"

#include <stdio.h>
#include <string.h>

static void show(const char *title, CrosscoverInput *input, const CrosscoverSettings *settings)
{
    CrosscoverResult *const result = input ? crosscover_solve(input, 0, settings, NULL) : NULL;
    printf("%s: %s\n", title, result ? crosscover_answer(result) : "refused");
    crosscover_result_free(result);
    crosscover_input_free(input);
}

static void count(const char *problem, const char *text, CrosscoverSettings *settings)
{
    crosscover_set_goal(settings, CROSSCOVER_COUNT);
    show(problem, crosscover_read(problem, text, strlen(text), settings, NULL), settings);
}

static CrosscoverInput *build_a_cover(void)
{
    static const uint32_t options[][2] = {{0, 2}, {1, 2}, {1, 2}, {0, 1}};
    static const uint32_t colours[][2] = {{0, 7}, {0, 7}, {0, 8}, {0, 0}};
    static const uint64_t costs[] = {3, 1, 0, 9};
    CrosscoverInput *const cover = crosscover_cover_new(2, 1, NULL);
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++)
        printf("added %d\n",
               crosscover_cover_add_coloured(cover, options[i], colours[i], 2, NULL) &&
                   crosscover_cover_set_cost(cover, i, costs[i], NULL));
    printf("multiplicity %d\n", crosscover_cover_set_multiplicity(cover, 1, 1, 2, NULL));
    return cover;
}

int main(void)
{
    CrosscoverSettings *const settings = crosscover_settings_new();
    show("least cost", build_a_cover(), NULL);
    crosscover_set_solver(settings, "algorithm-x");
    count("tiling", "board: 2x4\nshape: 1x2\ncopies: 4\n", settings);
    crosscover_set_form(settings, "matrix");
    count("exact-cover", "1 0\n0 1\n1 0\n0 1\n", settings);
    crosscover_set_form(settings, NULL);
    crosscover_set_diagonals(settings, true);
    count("sudoku", "................", settings);
    crosscover_set_diagonals(settings, false);
    crosscover_set_regions(settings, "AAAB\nCABB\nCCDB\nCDDD\n");
    count("sudoku", "1....3.....4....", settings);
    crosscover_set_regions(settings, NULL);
    crosscover_set_box(settings, "3x2");
    count("sudoku", "123456\n......\n......\n......\n......\n654321\n", settings);
    crosscover_settings_free(settings);
    return 0;
}
