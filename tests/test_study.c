/* `crosscover study`, from its command line to its output. */
#include "tests/support/testing.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dfs/solvers.h"
#include "problems/cake/cake.h"
#include "runner/cli/commands.h"
#include "runner/report/study.h"

#define TWO_PILES "10  4 3 9 6 8 9 3 5 4 9\n4  1 2 3 4\n0\n"
#define GRID "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......\n"
#define MATRIX "a b c d\na b\nc d\na c\nb d\na\nb c\nd\n"

/* The problem and its flags, then the input. The limit stops some variants of each. */
static const char *const samples[][2] = {
    {"sticks --max-nodes 5000", "10  4 3 9 6 8 9 3 5 4 9\n0\n"},
    {"cake --max-nodes 5000", "1000 4\n"},
    {"kittens --max-nodes 5000", "9 100  45 40 37 36 33 33 29 27 25\n"},
    {"sudoku --max-nodes 5000", GRID},
    {"exact-cover", MATRIX},
};

static Memory memory;

typedef struct Ran {
    int status;
    const char *out, *errors;
} Ran;

static const char *read_and_close(FILE *file)
{
    const size_t length = (size_t)lseek(fileno(file), 0, SEEK_END);
    char *const text = NEW(&memory, char, length + 1);
    assert_int_equal(pread(fileno(file), text, length, 0), length);
    fclose(file);
    return text;
}

static _Noreturn void become_program(char *command, FILE *const files[3])
{
    char *arguments[32] = {"crosscover"};
    int count = 1;
    for (char *word = strtok(command, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    for (int descriptor = 0; descriptor < 3; descriptor++)
        dup2(fileno(files[descriptor]), descriptor);
    exit((int)run_command_line(count, arguments));
}

#define RUN(input, ...) run(input, copy_printf(&memory, __VA_ARGS__))

static Ran run(const char *input, char *command)
{
    FILE *const files[3] = {tmpfile(), tmpfile(), tmpfile()};
    assert_int_equal(pwrite(fileno(files[0]), input, strlen(input), 0), strlen(input));
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        become_program(command, files);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    fclose(files[0]);
    return (Ran){WEXITSTATUS(status), read_and_close(files[1]), read_and_close(files[2])};
}

static void assert_has(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is missing from:\n%s", part, text);
}

static const char *text_at(const json_t *object, const char *key)
{
    assert_true(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

static uint64_t number_at(const json_t *object, const char *key)
{
    assert_true(json_is_integer(json_object_get(object, key)));
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

typedef struct Lines {
    json_t **at;
    size_t count, capacity;
} Lines;

static json_t *parsed; /* owns every line */

/* There must be one at least. */
static Lines lines_of_type(const char *text, const char *type)
{
    Lines lines = {0};
    for (size_t length; *text; text += length + 1) {
        length = strcspn(text, "\n");
        json_t *const line = json_loadb(text, length, 0, NULL);
        assert_int_equal(json_array_append_new(parsed, line), 0);
        if (strcmp(text_at(line, "type"), type) == 0)
            APPEND(&memory, lines, line);
    }
    assert_true(lines.count > 0);
    return lines;
}

/* Returns what --stats printed. */
static const char *assert_solve_agrees(const char *const sample[2], const char *solver,
                                       const json_t *cost)
{
    const Ran solve = RUN(sample[1], "solve %s --stats --solver %s", sample[0], solver);
    assert_has(solve.errors, copy_printf(&memory, " nodes=%" PRIu64 " guesses=%" PRIu64 " ",
                                         number_at(cost, "nodes"), number_at(cost, "guesses")));
    assert_int_equal(solve.status, number_at(cost, "limits_hit") ? EXIT_UNDECIDED : EXIT_PASSED);
    return solve.errors;
}

static void assert_rules_agree(const char *const sample[2], const json_t *solver)
{
    const char *const name = text_at(solver, "solver");
    const char *const stats = assert_solve_agrees(sample, name, solver);
    const json_t *const rules = json_object_get(solver, "rules");
    const char *without_later_rules = name;
    for (size_t i = json_array_size(rules); i-- > 0;) {
        const json_t *const rule = json_array_get(rules, i);
        const char *const off = text_at(rule, "name");
        assert_has(stats, copy_printf(&memory, " %s=%" PRIu64, off, number_at(rule, "fired")));
        assert_solve_agrees(sample, copy_printf(&memory, "%s:no-%s", name, off),
                            json_object_get(rule, "without"));
        assert_solve_agrees(sample, without_later_rules, json_object_get(rule, "added"));
        without_later_rules = copy_printf(&memory, "%s:no-%s", without_later_rules, off);
    }
    assert_solve_agrees(sample, without_later_rules, json_object_get(solver, "no_rule"));
}

static void counts_are_those_of_solve_with_the_same_rules(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const Ran study = RUN(samples[i][1], "study %s --format jsonl", samples[i][0]);
        const Lines solvers = lines_of_type(study.out, "solver");
        assert_int_equal(study.status, EXIT_PASSED);
        for (size_t j = 0; j < solvers.count; j++)
            assert_rules_agree(samples[i], solvers.at[j]);
    }
}

static void tracing_leaves_the_counts_unchanged(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const Ran study = RUN(samples[i][1], "study %s --format jsonl --trace", samples[i][0]);
        const Lines solvers = lines_of_type(study.out, "solver");
        const Lines traces = lines_of_type(study.out, "trace");
        assert_int_equal(traces.count, solvers.count);
        for (size_t j = 0; j < solvers.count; j++) {
            const json_t *const profile = json_object_get(solvers.at[j], "nodes_per_depth");
            json_int_t nodes = 0;
            for (size_t depth = 0; depth < number_at(solvers.at[j], "depth"); depth++)
                nodes += json_integer_value(json_array_get(profile, depth));
            assert_int_equal(nodes, number_at(solvers.at[j], "nodes"));
            assert_int_equal(nodes, number_at(traces.at[j], "nodes"));
        }
    }
}

static void several_instances_are_summed(void **state)
{
    (void)state;
    const Ran study = RUN(TWO_PILES, "study sticks --solvers book:no-descending --format jsonl");
    const json_t *const solver = lines_of_type(study.out, "solver").at[0];
    const Lines searches = lines_of_type(study.out, "search");
    uint64_t nodes = 0, instances = 0;
    for (size_t i = 0; i < searches.count; i++) {
        assert_has(text_at(searches.at[i], "solver"), ":no-descending");
        if (strcmp(text_at(searches.at[i], "solver"), "book:no-descending") == 0) {
            assert_int_equal(number_at(searches.at[i], "instance"), ++instances);
            nodes += number_at(searches.at[i], "nodes");
        }
    }
    assert_int_equal(instances, 2);
    assert_int_equal(number_at(solver, "nodes"), nodes);
    assert_int_equal(json_array_size(json_object_get(solver, "rules")), 4);
}

static void the_text_has_the_tables_and_the_trace(void **state)
{
    (void)state;
    const Ran plain = RUN(TWO_PILES, "study sticks"),
              traced = RUN(TWO_PILES, "study sticks --trace");
    assert_has(plain.out, "totals of 2 instances");
    assert_has(plain.out, "answers: 20, 5\n");
    assert_has(plain.out, "try long pieces before short ones\n");
    assert_has(plain.out, "Nodes per depth");
    assert_null(strstr(plain.out, "place 9"));
    assert_has(traced.out, "book on instance 1: 32 nodes\n");
    assert_has(traced.out, "back from stick 1: place 3, others cut by exact-fit\n");
    assert_has(traced.out, "stick 2: place 3 + 2, a solution\n");
}

static void a_limit_gives_a_lower_bound_and_is_undecided_only_with_every_rule(void **state)
{
    (void)state;
    const Ran some = RUN(TWO_PILES, "study sticks --solvers book --max-nodes 100");
    const Ran all = RUN("1000 4", "study cake --max-nodes 2 --trace");
    assert_int_equal(some.status, EXIT_PASSED);
    assert_has(some.out, ">= 105");
    assert_int_equal(all.status, EXIT_UNDECIDED);
    assert_has(all.out, "answer: undecided\n");
    assert_has(all.out, "book: 2 nodes until it hit a limit\n");
}

static void long_traces_and_many_instances_are_capped(void **state)
{
    (void)state;
    const Ran long_trace = RUN("1000 4", "study cake --solvers book --trace --max-nodes 5000");
    const Ran many = RUN("1 1 1 2 1 3 1 4 1 5 1 6 1 7 1 8 1 9 1 10 1 11 0", "study sticks --trace");
    assert_has(long_trace.out, "book: 1545 nodes, capped: ");
    assert_has(long_trace.out, " nodes left out\n");
    assert_has(many.out, "9, 10, ...\n");
    assert_has(many.out, "Only the first 10 of the 11 instances");
}

static void the_nodes_that_build_a_matrix_are_shown_in_every_format(void **state)
{
    (void)state;
    const char *const study = "study cake --solvers dfs,dlx --trace --format";
    const Lines solvers = lines_of_type(RUN("100 2", "%s jsonl", study).out, "solver");
    const uint64_t built = number_at(solvers.at[1], "build_nodes");
    assert_true(built > 0 && number_at(solvers.at[0], "build_nodes") == 0);
    const char *const title = copy_printf(&memory, " + %" PRIu64 " to build", built);
    assert_has(RUN("100 2", "%s dot", study).out, title);
    assert_has(RUN("100 2", "%s text", study).out, title);
    const char *const row = strstr(RUN("100 2", "study cake").out, "nodes to build");
    assert_int_equal(strtoull(row + strcspn(row, "0123456789"), NULL, 10), built);
}

static void solutions_can_be_counted(void **state)
{
    (void)state;
    assert_has(RUN(MATRIX, "study exact-cover --goal count").out, "count: 3\n");
}

static void a_solver_that_does_not_apply_is_left_out(void **state)
{
    (void)state;
    const Ran study = RUN("4|a\n2|a |*\n", "study exact-cover --format jsonl");
    assert_int_equal(study.status, EXIT_PASSED);
    assert_has(study.errors, "dfs is left out");
    assert_has(study.errors, "algorithm-x is left out");
    assert_int_equal(lines_of_type(study.out, "solver").count, 1);
    assert_int_equal(RUN("4|a\n2|a |*\n", "study exact-cover --solvers dfs").status,
                     EXIT_BAD_INPUT);
}

static void names_stay_text_in_every_format(void **state)
{
    (void)state;
    const char *const matrix = "</script> \"\\&\n</script> \"\\&\n";
    assert_has(RUN(matrix, "study exact-cover --format dot").out, "</script> \\\"\\\\&amp;");
    const char *const page = RUN(matrix, "study exact-cover --format html").out;
    assert_has(page, "\"\\u003c/script>\"");
    assert_null(strstr(page, "\"</script>"));
}

static void bad_usage_and_bad_input_print_no_report(void **state)
{
    (void)state;
    const Ran runs[] = {RUN("100 2", "study cake --goal count"),
                        RUN("100 2", "study cake --format csv"),
                        RUN("100 2", "study cake --solvers book:no-such-rule"),
                        RUN("100 2", "study cake --output /dev/null/study.txt"),
                        RUN(MATRIX, "study exact-cover --solvers book"),
                        RUN("2 1 1\n2 1 x\n", "study sticks --format jsonl"),
                        RUN("", "study sticks")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(runs[i].status, EXIT_BAD_INPUT);
        assert_string_equal(runs[i].out, "");
        assert_true(*runs[i].errors);
    }
}

/* With its rule on it finds nothing; with it off, a cake that is none. */
static void solve_wrongly(const void *instance, Search *search)
{
    (void)instance;
    if (!rule_on(search, 0))
        search_found(search, &(Witness){68, (uint32_t[]){4, 6, 2, 2}, 4});
}

static void assert_caught(RuleSet rules_off, const char *message)
{
    const Solver wrong = {.rules = book_cake.rules, .rule_count = 1, .solve = solve_wrongly};
    Study study = {.memory = &memory, .problem = &cake_problem};
    Error error;
    study_add_solver(&study, (Variant){SOLVER_BOOK, .solver = &book_cake});
    study_add_solver(&study, (Variant){SOLVER_DFS, &wrong, .rules_off = rules_off});
    assert_false(study_add_instance(&study, &(Cake){100, 2}, 1, &memory, &error));
    assert_has(error.message, message);
}

static void a_wrong_answer_or_witness_is_caught(void **state)
{
    (void)state;
    assert_caught(0, "book says 68, but dfs says none");
    assert_caught(RULE_BIT(0), "dfs:no-bounds gave a wrong solution");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_those_of_solve_with_the_same_rules),
        cmocka_unit_test(tracing_leaves_the_counts_unchanged),
        cmocka_unit_test(several_instances_are_summed),
        cmocka_unit_test(the_text_has_the_tables_and_the_trace),
        cmocka_unit_test(a_limit_gives_a_lower_bound_and_is_undecided_only_with_every_rule),
        cmocka_unit_test(long_traces_and_many_instances_are_capped),
        cmocka_unit_test(the_nodes_that_build_a_matrix_are_shown_in_every_format),
        cmocka_unit_test(solutions_can_be_counted),
        cmocka_unit_test(a_solver_that_does_not_apply_is_left_out),
        cmocka_unit_test(names_stay_text_in_every_format),
        cmocka_unit_test(bad_usage_and_bad_input_print_no_report),
        cmocka_unit_test(a_wrong_answer_or_witness_is_caught),
    };
    parsed = json_array();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(parsed);
    memory_release(&memory);
    return failures;
}
