/* libcrosscover: solves sticks, cake, kittens, sudoku, exact cover and tilings, by depth-first
 * search or by Dancing Links. Link with `pkg-config --cflags --libs crosscover`.
 *
 * The library has no global state, and never prints or exits. Any number of threads may call it at
 * once, and may share any object that they pass only as const.
 *
 * A function that takes a CrosscoverError returns NULL or false when it fails, and then fills it
 * in, unless it is NULL. Each _free function takes NULL too. */
#ifndef CROSSCOVER_H
#define CROSSCOVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Of the library that is running, such as "1.0.0". */
const char *crosscover_version(void);

typedef struct CrosscoverError {
    uint64_t line, column; /* from 1; both 0 unless a place in a text is to blame */
    bool out_of_memory;
    char message[400];
} CrosscoverError;

/* ---- Settings. Wherever they are taken, NULL stands for the defaults. ---- */

typedef struct CrosscoverSettings CrosscoverSettings;

typedef enum CrosscoverGoal {
    CROSSCOVER_SOLVE = 0, /* the answer as in a case file; a sudoku is also proved unique */
    CROSSCOVER_COUNT = 1, /* how many solutions a sudoku, exact cover or tiling has */
    CROSSCOVER_FIRST = 2, /* as CROSSCOVER_SOLVE, but any one grid answers a sudoku */
} CrosscoverGoal;

/* Gets a solution's numbers (see crosscover_witness), valid during the call. False stops the count.
 */
typedef bool CrosscoverCallback(void *context, const uint32_t *numbers, size_t length);

/* NULL if memory ran out. */
CrosscoverSettings *crosscover_settings_new(void);
void crosscover_settings_free(CrosscoverSettings *settings);

/* Sets a key from the same text as the command's flag of that name takes, which is copied. If this
 * fails, the settings are as they were. Each function heeds only its own keys:
 *
 * - To solve: solver, without, goal, timeout, max_nodes, max_memory (in MiB), max_solutions,
 *   cheapest, seed, shard, trace, and jobs (threads, for a count without a callback).
 * - To read: judge, form, and the problem's own, such as alphabet, distinct or regions (a map).
 * - To generate: family, size, seed, cases, judge, and those that give a shape.
 * - To reduce: format, encoding, and length or cars.
 *
 * It fails if it cannot do what they ask, such as counting cakes. */
bool crosscover_set(CrosscoverSettings *settings, const char *key, const char *value,
                    CrosscoverError *error);

/* Whether a key means something for a problem, when it is read or solved. If not, it is ignored. */
bool crosscover_applies(const char *problem, const char *key, CrosscoverError *error);

/* Is called many times a second during a long search, from one thread at a time, with the nodes so
 * far. False cancels the search, which then ends as CROSSCOVER_LIMIT. */
typedef bool CrosscoverProgress(void *context, uint64_t nodes);
void crosscover_set_progress(CrosscoverSettings *settings, CrosscoverProgress *progress,
                             void *context);

/* "book", "dfs", "algorithm-x", "dlx", or a variant such as "book:no-exact-fit". The default is
 * "dfs", or "dlx" for a matrix with weights. The string is not copied, and must last while the
 * settings are used. */
void crosscover_set_solver(CrosscoverSettings *settings, const char *solver);
void crosscover_set_goal(CrosscoverSettings *settings, CrosscoverGoal goal);

/* 0 means no limit. That is the default, but for memory, which has 1 GiB. */
void crosscover_set_timeout(CrosscoverSettings *settings, double cpu_seconds);
void crosscover_set_max_nodes(CrosscoverSettings *settings, uint64_t nodes);
void crosscover_set_max_memory(CrosscoverSettings *settings, size_t bytes);

/* For CROSSCOVER_COUNT: stop after so many solutions, and show each to a callback. With
 * `cheapest`, the callback gets those in order. */
void crosscover_set_max_solutions(CrosscoverSettings *settings, uint64_t solutions);
void crosscover_set_callback(CrosscoverSettings *settings, CrosscoverCallback *callback,
                             void *context);

/* For crosscover_read: as --form and --alphabet (neither is copied), --size and --ignore-over. */
void crosscover_set_form(CrosscoverSettings *settings, const char *form);
void crosscover_set_alphabet(CrosscoverSettings *settings, const char *symbols);
void crosscover_set_size(CrosscoverSettings *settings, uint32_t side);
void crosscover_set_ignore_over(CrosscoverSettings *settings, uint32_t length);

/* For crosscover_read, a sudoku's shape: a box such as "3x2", rows by columns; whether the
 * diagonals hold every symbol; a map with a symbol for each cell's region. Neither string is
 * copied. */
void crosscover_set_box(CrosscoverSettings *settings, const char *box);
void crosscover_set_diagonals(CrosscoverSettings *settings, bool diagonals);
void crosscover_set_regions(CrosscoverSettings *settings, const char *map);

/* ---- Input: one or more instances of one problem, numbered from 0 ---- */

typedef struct CrosscoverInput CrosscoverInput;

/* Reads what `crosscover solve PROBLEM` would. Neither string is kept. */
CrosscoverInput *crosscover_read(const char *problem, const char *text, size_t length,
                                 const CrosscoverSettings *settings, CrosscoverError *error);

/* Makes what `crosscover generate PROBLEM` would. */
CrosscoverInput *crosscover_generate(const char *problem, const CrosscoverSettings *settings,
                                     CrosscoverError *error);

/* Starts a plain exact cover. Its items are numbered from 0, the primary ones first; there is at
 * least one of those. For weights, read a text. */
CrosscoverInput *crosscover_cover_new(uint32_t primary, uint32_t secondary, CrosscoverError *error);

/* Adds the next option to an exact cover. It needs a primary item, and has no item twice. If this
 * fails, the cover is as it was. */
bool crosscover_cover_add(CrosscoverInput *cover, const uint32_t *items, size_t count,
                          CrosscoverError *error);

/* These three too leave the cover as it was if they fail. They refuse one that has weights. */

/* As crosscover_cover_add, with a colour for each item: 0 for none, and otherwise any number.
 * Options may share a secondary item if they give it the same colour. `colours` may be NULL. */
bool crosscover_cover_add_coloured(CrosscoverInput *cover, const uint32_t *items,
                                   const uint32_t *colours, size_t count, CrosscoverError *error);

/* A primary item is to be in from `least` to `most` of the chosen options, in place of just one.
 * `most` is from 1 to 10^15. */
bool crosscover_cover_set_multiplicity(CrosscoverInput *cover, uint32_t item, uint64_t least,
                                       uint64_t most, CrosscoverError *error);

/* Options are numbered from 0 as they are added, and cost 0 until this is called. Once it has been,
 * the answer is the least cost of a solution. All the costs together must be below 2^62. */
bool crosscover_cover_set_cost(CrosscoverInput *cover, size_t option, uint64_t cost,
                               CrosscoverError *error);

size_t crosscover_instances(const CrosscoverInput *input);
void crosscover_input_free(CrosscoverInput *input);

/* An instance as text, in the form of its input's judge or else the problem's first; and its
 * matrix, as `crosscover reduce` prints it. The caller frees each with crosscover_text_free. */
char *crosscover_write(const CrosscoverInput *input, size_t instance, CrosscoverError *error);
char *crosscover_reduce(const CrosscoverInput *input, size_t instance,
                        const CrosscoverSettings *settings, CrosscoverError *error);
void crosscover_text_free(char *text);

/* ---- Solving ---- */

typedef struct CrosscoverResult CrosscoverResult;

typedef enum CrosscoverStatus {
    CROSSCOVER_SOLVED = 0,
    CROSSCOVER_NONE = 1,  /* there is no solution */
    CROSSCOVER_LIMIT = 2, /* it ran out of something, or was cancelled, and nothing is known */
} CrosscoverStatus;

/* A limit is a result and not an error. The result does not depend on the input staying alive. */
CrosscoverResult *crosscover_solve(const CrosscoverInput *input, size_t instance,
                                   const CrosscoverSettings *settings, CrosscoverError *error);
void crosscover_result_free(CrosscoverResult *result);

CrosscoverStatus crosscover_status(const CrosscoverResult *result);

/* What these return belongs to the result. */

/* After CROSSCOVER_LIMIT: "time", "nodes", "memory" or "interrupt". Otherwise NULL. */
const char *crosscover_limit(const CrosscoverResult *result);

/* A decimal number of any size, a grid on one line, "multiple", "solvable" or "none". A count that
 * was stopped ends in "+". NULL after a limit. */
const char *crosscover_answer(const CrosscoverResult *result);

/* The best or first solution, which has passed the checker; NULL if there is none to show.
 *   sticks, kittens  for each piece or kitten, its stick or car, from 0
 *   cake             each layer's radius and height, bottom first
 *   sudoku           each cell's symbol, from 1, row by row
 *   exact-cover      the chosen options, from 0; one without a primary item has no number
 *   tiling           for each cell in reading order, the first cell of its part, from 0 */
const uint32_t *crosscover_witness(const CrosscoverResult *result, size_t *length);

/* The same solution as `solve --witness` shows it, or NULL. */
const char *crosscover_witness_text(const CrosscoverResult *result);

/* After CROSSCOVER_LIMIT: what the search had found, or NULL. Its answer is the count so far, or
 * that of the best solution so far, which is its witness. It is not freed on its own. */
const CrosscoverResult *crosscover_so_far(const CrosscoverResult *result);

uint64_t crosscover_nodes(const CrosscoverResult *result);
uint64_t crosscover_guesses(const CrosscoverResult *result);
double crosscover_seconds(const CrosscoverResult *result); /* of CPU time */

/* The name of the solver's rule of this number, from 0, and how often it acted. NULL past the last.
 */
const char *crosscover_rule(const CrosscoverResult *result, size_t rule, uint64_t *fired);

typedef enum CrosscoverStepKind {
    CROSSCOVER_NODE = 0,   /* a node of the search tree is entered */
    CROSSCOVER_REMARK = 1, /* something more happens in the open node */
    CROSSCOVER_GAP = 2,    /* stands for branches of the open node that are left out */
} CrosscoverStepKind;

/* One line of `crosscover study --trace`. */
typedef struct CrosscoverStep {
    CrosscoverStepKind kind;
    uint32_t depth;            /* a node's own, from 1; otherwise the open node's */
    const char *words;         /* what the solver does, in the problem's terms; may be empty */
    uint64_t nodes, solutions; /* in a node's subtree, or in a gap */
    uint32_t rules;            /* that acted here: a bit for each number of crosscover_rule */
    uint32_t cuts;             /* those of them that ended this branch, or skipped others */
    bool guess, solution, dead_end;
} CrosscoverStep;

/* With the setting `trace`: the first 2,000 steps, and then those that lead to solutions. They come
 * from a second run of the search, on one thread, for which the limits and the progress start
 * again. Cutting that one short loses steps, but not the answer. */
const CrosscoverStep *crosscover_steps(const CrosscoverResult *result, size_t *count);

/* Whether these numbers are a solution whose length, area, cars or cost is `value` (0 for a sudoku
 * or a tiling, and without costs). It does not tell whether a better one exists. */
bool crosscover_check(const CrosscoverInput *input, size_t instance, uint64_t value,
                      const uint32_t *numbers, size_t length, CrosscoverError *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
