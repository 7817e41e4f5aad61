#include <inttypes.h>
#include <string.h>

#include "solve/settings.h"
#include "tests/support/loaded.h"

#define STICKS "problem: sticks\ncases:\n"
#define KITTENS "problem: kittens\ncases:\n- capacity: 5000\n"
#define SUDOKU "problem: sudoku\ncases:\n"

static void assert_reads_as(const char *yaml, const char *text)
{
    Memory memory = {0};
    const Plan plan = plan_of_yaml(&memory, yaml);
    assert_string_equal(written_cases(&memory, plan.groups.at[plan.groups.count - 1]), text);
    memory_release(&memory);
}

static void numbers_in_any_form(void **state)
{
    (void)state;
    static const char *const files[] = {
        STICKS "- pieces: [1, 2, 10]",
        STICKS "- pieces: [1 2 10]",
        STICKS "- pieces: 1 2 010",
        STICKS "- pieces: '1,2,10'",
        STICKS "- pieces:\n  - 1\n  - 2\n  - 10\n\t\n",
        STICKS "- pieces: |\n    1 2\n    10\n",
        STICKS "- input: \"3\\n1 2 10\\n0\"",
        STICKS "- {pieces: [1, 2, 10, 60], ignore_over: 50}",
        STICKS "- {name: a, pieces: &p [1, 2, 10]}\n- {pieces: *p}",
        STICKS "- &a {name: a, pieces: [1, 2, 10]}\n- {<<: *a, name: b}",
        STICKS "- &a {name: a, pieces: [7]}\n- {pieces: [1, 2, 10], <<: [*a], name: b}",
        "---\n" STICKS "- pieces: 7\n---\n# empty\n---\n" STICKS "- pieces: 1 2 10\n...\n",
        "{\"version\": 1, \"cases\": [{\"problem\": \"sticks\", \"pieces\": [1, 2, 10]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_reads_as(files[i], "3\n1 2 10\n");
}

static void numbers_as_yaml_writes_them(void **state)
{
    (void)state;
    assert_reads_as(STICKS "- pieces: [10_000, 0x10, +1, 100.0, 1e2, 0o17, '1_0', !!int 7]",
                    "8\n10000 16 1 100 100 15 10 7\n");
    Memory memory = {0};
    const Plan plan =
        plan_of_yaml(&memory, STICKS "- {pieces: 16, expect: 0x10, max_nodes: 1_000, timeout: +2}");
    assert_int_equal(plan.groups.at[0]->settings.limits.nodes, 1000);
    assert_true(plan.groups.at[0]->settings.limits.seconds == 2);
    assert_true(span_is(plan.selected.at[0]->expected->number, "16"));
    memory_release(&memory);
}

static void folding_hides_no_instance(void **state)
{
    (void)state;
    static const char *const files[] = {
        STICKS "- input: >\n    1 4 # first\n    1 5 # second\n",
        STICKS "- input: >-\n    # both\n    1 4\n    1 5\n",
        STICKS "- input: \"1 4 # \\u00e9\n    1 5\"",
        STICKS "- input: '1 4 # it''s one\n    1 5'",
        STICKS "- input:\n  - '1 4 # first\n    1 5'",
        STICKS "- input: '1 4 # a long comment\n    that was wrapped at 80\n\n    1 5'",
        STICKS "- input: \"1 4 # wrapped \\\n    \\ 80\\n1 5\"",
        STICKS "- input: [1 4, '', ~, 1 5]",
        STICKS "- input:\n  - 1 4\n  -\n  - 1 5",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_reads_as(files[i], "1\n4\n1\n5\n");
    assert_reads_as("problem: kittens\ncases:\n- input: >\n    2\n    10\n    6 2\n    3 1\n",
                    "3 10\n6 6 3\n");
#define ROW "........."
#define PUZZLE ROW ROW ROW ROW ROW ROW ROW ROW ROW
    assert_reads_as(SUDOKU "- input: >\n    " PUZZLE "\n    " PUZZLE, PUZZLE "\n" PUZZLE "\n");
}

static void grids_in_any_form(void **state)
{
    (void)state;
    static const char *const rows[] = {
        SUDOKU "- grid: |\n    .2..\n    3...\n    ..4.\n    ...1\n",
        SUDOKU "- grid: |\n    -2--\n    3---\n    --4-\n    ---1\n",
        SUDOKU "- grid: >\n    .2..\n    3...\n    ..4.\n    ...1\n",
        SUDOKU "- grid:\n    -2--\n    3---\n    --4-\n    ---1\n",
        SUDOKU "- grid: [0200, 3000, 0040, 0001]",
        SUDOKU "- grid:\n  - .2..\n  - 3...\n  - ..4.\n  - ...1\n",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_reads_as(rows[i], ".2..\n3...\n..4.\n...1\n\n");
    assert_reads_as(SUDOKU "- grid: [[0, 2, ~, null], [3, '', 0, 0], [0, 0, 4, 0], [0, 0, 0, 1]]",
                    ". 2 . .\n3 . . .\n. . 4 .\n. . . 1\n\n");
    assert_reads_as(SUDOKU "- {grid: '.2..3.....4....1 # Puzzle X', diagonals: false}",
                    ".2..3.....4....1\n");
    assert_reads_as(SUDOKU "- grid: 0200300000400001", ".2..3.....4....1\n");
    assert_reads_as(SUDOKU "- grid: [0,2,0,0,3,0,0,0,0,0,4,0,0,0,0,1]",
                    ". 2 . . 3 . . . . . 4 . . . . 1\n");
}

static void assert_refused(const char *yaml, const char *place, const char *words)
{
    Memory memory = {0};
    Plan plan = plan_for_tests(&memory, NULL);
    if (plan_add_case_file(&plan, "suite.yaml", span_of(yaml)) &&
        plan_finish(&plan, &(Selection){0}))
        fail_msg("this was accepted:\n%s", yaml);
    assert_error(&plan.error, place, words, yaml);
    memory_release(&memory);
}

static void thousands_are_refused(void **state)
{
    (void)state;
    assert_refused(KITTENS "  weights: [1,500, 2,500]", "4:13", "write 1500");
    assert_refused(KITTENS "  weights: 1,500 2,500", "4:12", "write 1500");
    assert_refused(KITTENS "  weights:\n  - 700\n  - 1,500", "6:5", "write 1500");
    assert_refused(KITTENS "  weights: [1,500,2,500]", "4:13", "may mark thousands");
    assert_refused(KITTENS "  weights: [2.000, 700]", "4:13", "may mark thousands");
    assert_reads_as(KITTENS "  weights: [1, 500, 2, 500]", "4 5000\n1 500 2 500\n");
    assert_reads_as(KITTENS "  weights: [1,500,2,50]", "4 5000\n1 500 2 50\n");
    assert_reads_as(KITTENS "  weights: [100,500,\n    200,500]", "4 5000\n100 500 200 500\n");
}

#define COVER "problem: exact-cover\ncases:\n"
#define TILING "problem: tiling\ncases:\n- pieces: soma\n"

static void what_yaml_eats_is_refused(void **state)
{
    (void)state;
    assert_refused(COVER "- input:\n  - a #red\n  - a #red\n", "4:7", "'input: |'");
    assert_refused(COVER "- input: [a b,\n    #1 a,\n    b]", "4:5", "for a comment");
    assert_refused(COVER "- input: >\n    a b\n    a\n\n    b\n", "3:10", "'input: |'");
    assert_refused(TILING "  board: |\n     .##\n    ###\n", "6:5", "'board: |'");
    assert_refused(TILING "  board: >\n    ##\n    ##\n\n    ##\n    ##\n", "4:10", "'board: |'");
    assert_refused(TILING "  board: [11, 11]", "4:10", "11x11");
    assert_reads_as(COVER "- input:\n  - a b # the items\n  - a b #both\n#####\n", "a b\na b\n");
    assert_reads_as(COVER "- input: [a b, a b] #1\n", "a b\na b\n");
    assert_reads_as("cases:\n- {problem: tiling, board: [111, 111], pieces: [{shape: [11, 11]}], "
                    "distinct: TRUE}",
                    "board: 2x3\npiece: A\nshape: 2x2\ndistinct: true\n");
}

#define WIDE "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"

static void what_programs_wrap_is_read(void **state)
{
    (void)state;
    assert_reads_as(COVER "- input: '" WIDE "\n    b\n\n    b\n\n    '", WIDE " b\nb\n");
    assert_reads_as(COVER "- input: \"a \\\n    \\ b\\nb\\r\\n\"", "a b\nb\n");
    assert_reads_as("{\"cases\": [{\"problem\": \"exact-cover\", \"input\": \"a #1\\n#1\"}]}",
                    "a #1\n#1\n");
    assert_reads_as(COVER "- input:\n  - a\n    b\n  - b", "a b\nb\n");
}

static void bad_yaml_is_explained(void **state)
{
    (void)state;
    assert_refused(STICKS "\t- pieces: 1", "3:1", "a tab");
    assert_refused(STICKS "- name: a\n\tpieces: 1", "4:1", "a tab");
    assert_refused(STICKS "- name: \xc4\xbe\xb0\xf4\n", "3:10", "GBK");
    assert_refused(STICKS "- name: \x01\n", "3:9", "control character");
    assert_refused(STICKS "- name: \"a\\0b\"\n", "3:9", "NUL");
    assert_refused(STICKS "- pieces: [1, 2\n- pieces: 3", "4:9", "not valid YAML");
    assert_refused(STICKS "- pieces: *p", "3:11", "no anchor");
    assert_refused(STICKS "- &a {pieces: *a}", "3:15", "its own anchor");
    assert_refused(SUDOKU "- grid:\n    - 2 - -\n    3 - - -\n", "4:5", "grid: |");
    assert_refused(SUDOKU "- grid:\n    - - 2 -\n    - 3 - -\n", "4:9", "grid: |");
    assert_refused("cases:\n- problem: exact-cover\n  input:\n    a b\n    c", "4:5", "input: |");
    assert_refused("cases:\n- problem: exact-cover\n  input: 'a b\n    c'", "3:10", "input: |");
    assert_refused("cases:\n- {problem: exact-cover, input: [a, null]}", "2:37", "no value");
    assert_refused(STICKS "- {pieces: 1, name: null}", "3:21", "no value");
    assert_refused(STICKS "- {pieces: 1, tags: [a, ~]}", "3:25", "is empty");
    assert_refused(STICKS "- {pieces: !include 1}", "3:12", "'file:'");
    assert_refused(STICKS "- {pieces: !range [1, 5]}", "3:12", "not supported");
#define COLON "\xef\xbc\x9a"
    assert_refused("problem" COLON "sticks\ncases: []", "1:1", "full-width");
    assert_refused(STICKS "- pieces" COLON "1 2", "3:3", "full-width");
    assert_refused(STICKS "- pieces: 1\n  expect" COLON "1\n- pieces: 2", "4:3", "full-width");
    assert_refused(STICKS "- {pieces: 1, expect" COLON "1}", "3:15", "full-width");
    assert_refused("- pieces: 1", "1:1", "cases:");
    assert_refused("9\n1 2 3\n", "1:1", "--problem");
}

static void bad_keys_are_explained(void **state)
{
    (void)state;
    assert_refused(STICKS "- peices: 1", "3:3", "did you mean 'pieces'");
    assert_refused(STICKS "- {pieces: 1, pieces: 2}", "3:15", "repeated");
    assert_refused(STICKS "- {pieces: 1, command: ls}", "3:15", "unknown key");
    assert_refused(STICKS "- {volume: 1}", "3:12", "not a key of sticks");
    assert_refused(STICKS "- {pieces: 1, input: 1 1}", "3:12", "not both");
    assert_refused(STICKS "- {name: a}", "3:3", "no instance");
    assert_refused(STICKS "- {pieces: 1, goal: count}", "3:3", "not for sticks");
    assert_refused(STICKS "- {pieces: 1, timeout: 0}", "3:24", "positive");
    assert_refused(STICKS "- {pieces: 1, solvers: [dsf]}", "3:24", "unknown solver");
    assert_refused(STICKS "- {pieces: 1, solvers: [dfs, dfs]}", "3:24", "twice");
    assert_refused(STICKS "- {pieces: 1, solvers: ['book:no-bounds']}", "3:24", "unknown rule");
    assert_refused(STICKS "- {name: a, pieces: 1}\n- {name: a, pieces: 2}", "4:3", "line 3");
    assert_refused(STICKS "- {name: a#2, pieces: 1}\n- {name: a, file: sticks.in}", "3:3",
                   "line 4");
    assert_refused(STICKS "- {file: missing.in}", "3:10", "no such file");
    assert_refused(STICKS "- generate: {family: unifrom}", "3:13", "did you mean 'uniform'");
    assert_refused("cases:\n- pieces: 1", "2:3", "names no problem");
    assert_refused("cases:\n- {problem: cake, volume: 1}", "2:3", "'layers'");
    assert_refused("version: 2\ncases: []", "1:10", "version 1");
}

static void bad_values_are_placed(void **state)
{
    (void)state;
    assert_refused(STICKS "- pieces: [1, 1, 1.5]", "3:18", "'1.5'");
    assert_refused(STICKS "- pieces:\n  - 4\n  -\n  - 4", "5:4", "is empty");
    assert_refused(STICKS "- pieces: 1 -2", "3:13", "'-2'");
    assert_refused(STICKS "- pieces: []", "3:11", "is empty");
    assert_refused(STICKS "- input: |\n    2\n\n    2 x\n", "6:7", "'x'");
    assert_refused("cases:\n- {problem: cake, layers: 1, volume: '1,000'}", "2:39", "thousands");
    assert_refused(SUDOKU "- grid: |\n    ....\n    ....\n    ..9.\n    ....\n", "6:7", "'9'");
    assert_refused(SUDOKU "- grid: [1..., 2..., 3.., 4...]", "3:25", "3 cells");
    assert_refused(SUDOKU "- grid: |\n    1...2...3...4...\n    1...2...3...4...\n", "3:9",
                   "2 puzzles");
}

static void bad_expectations_are_refused(void **state)
{
    (void)state;
    assert_refused(STICKS "- {pieces: 1, expect: 0}", "3:23", "never the answer");
    assert_refused(STICKS "- pieces: 1\n  expect:\n", "4:10", "empty");
    assert_refused(STICKS "- {pieces: 1, expect: true}", "3:23", "'solvable'");
    assert_refused(SUDOKU "- {grid: 1..............., expect: no}", "3:36", "'solvable'");
    assert_refused(STICKS "- {pieces: 1, expect: unique}", "3:23", "for sudoku");
    assert_refused(STICKS "- {pieces: 1, expect: [1, 1]}", "3:23", "more follows");
    assert_refused(STICKS "- {file: sticks.in, expect_file: 6.out}", "1:2", "end after 1");
    assert_refused(STICKS "- {file: sticks.in, expect_file: '6,5,4.out'}", "3:1", "more follows");
    assert_refused(SUDOKU "- {grid: 1..............., expect: 0}", "3:36", "goal count");
    assert_refused("cases:\n- {problem: exact-cover, input: [a, a], expect: 1}", "2:49",
                   "goal count");
}

static void input_past_a_limit_is_refused(void **state)
{
    (void)state;
    Buffer text = {0};
    for (int i = 0; i < 100000; i++)
        buffer_add_char(&text, '[');
    assert_refused(text.bytes, "1:65", "nested deeper");
    buffer_truncate(&text, 0);
    buffer_add_text(&text, "- &a0 [x, x]\n");
    for (int i = 1; i < 64; i++)
        buffer_printf(&text, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    assert_refused(text.bytes, "22:9", "aliases expand");
    buffer_truncate(&text, 0);
    for (int i = 0; i <= 1000000; i++)
        buffer_add_text(&text, "-\n");
    assert_refused(text.bytes, "1000001:2", "elements");
    buffer_free(&text);
    assert_refused(STICKS "- generate: {cases: 600000}\n- generate: {cases: 600000}", "4:13",
                   "limit of 1000000");
}

static void every_error_is_kept_once_and_in_order(void **state)
{
    (void)state;
    Memory memory = {0};
    Buffer places = {0};
    Plan plan = plan_for_tests(&memory, NULL);
    assert_false(plan_add_case_file(&plan, "suite.yaml",
                                    span_of("timeout: x\n" STICKS "- {pieces: 1, expect: 0}\n"
                                            "- &a {pieces: [0, 1, x], max_nodes: 0}\n- *a\n"
                                            "- {peices: 1, nmae: a}\n- 7\n- {pieces: 1}")));
    assert_false(plan_finish(&plan, &(Selection){0}));
    for (size_t i = 0; i < plan.faults.count; i++)
        buffer_printf(&places, "%" PRIu64 " ", plan.faults.at[i].error.at.line);
    assert_string_equal(buffer_text(&places), "1 4 5 5 7 7 8 ");
    buffer_free(&places);
    memory_release(&memory);
}

static void each_size_gives_the_instances_that_it_gives_alone(void **state)
{
    (void)state;
    static const char *const files[] = {
        STICKS "- generate: {cases: 2, size: [4, 6, 8]}",
        STICKS "- generate: {cases: 2, size: {from: 4, to: 9, step: 2}}",
        STICKS "- generate: {cases: 2, size: [4..4, {from: 6, to: 8, step: 2}]}",
    };
    Memory memory = {0};
    const Plan alone = plan_of_yaml(&memory, STICKS "- generate: {cases: 2, size: 4}\n"
                                                    "- generate: {cases: 2, size: 6}\n"
                                                    "- generate: {cases: 2, size: 8}");
    const char *const wanted = copy_printf(
        &memory, "%s%s%s", written_cases(&memory, alone.groups.at[0]),
        written_cases(&memory, alone.groups.at[1]), written_cases(&memory, alone.groups.at[2]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_reads_as(files[i], wanted);
    assert_refused(STICKS "- generate: {size: 9..4}", "3:20", "is empty");
    assert_refused(STICKS "- generate: {size: [4, 99999]}", "3:24", "the size");
    memory_release(&memory);
}

static void settings_go_from_file_to_case_to_command_line(void **state)
{
    (void)state;
    Memory memory = {0};
    Plan plan = plan_for_tests(&memory, NULL);
    plan.command_line.limits.nodes = 7;
    assert_true(
        plan_add_case_file(&plan, "suite.yaml",
                           span_of("timeout: 2\nmax_nodes: 5\ntags: a\nsolvers: book\n" STICKS
                                   "- {pieces: 1}\n- {pieces: 2, timeout: 3, tags: [b]}")));
    assert_true(plan_finish(&plan, &(Selection){0}));
    const Settings *const second = &plan.groups.at[1]->settings;
    assert_true(plan.groups.at[0]->settings.limits.seconds == 2 && second->limits.seconds == 3);
    assert_int_equal(second->limits.nodes, 7);
    assert_int_equal(second->limits.bytes, DEFAULT_LIMITS.bytes);
    assert_int_equal(second->tags.count, 2);
    assert_string_equal(plan.groups.at[1]->variants.at->label, "book");
    memory_release(&memory);
}

static void assert_selects(Selection selection, const char *names)
{
    Memory memory = {0};
    Buffer found = {0};
    Plan plan = plan_for_tests(&memory, NULL);
    assert_true(plan_add_case_file(&plan, "suite.yaml",
                                   span_of(STICKS "- {name: 'a[1]', pieces: 1, tags: x}\n"
                                                  "- {name: b, file: sticks.in}\n"
                                                  "- {name: c, generate: {cases: 2}, tags: x}\n")));
    assert_true(plan_finish(&plan, &selection));
    for (size_t i = 0; i < plan.selected.count; i++) {
        case_write_name(plan.selected.at[i], &found);
        buffer_add_char(&found, ' ');
    }
    assert_string_equal(buffer_text(&found), names);
    buffer_free(&found);
    memory_release(&memory);
}

#define ONE(text) ((Strings){(const char *[]){text}, 1, 1})

static void cases_are_selected(void **state)
{
    (void)state;
    assert_selects((Selection){0}, "a[1] b#1 b#2 c#1 c#2 ");
    assert_selects((Selection){.filters = ONE("a[1]")}, "a[1] ");
    assert_selects((Selection){.filters = ONE("b")}, "b#1 b#2 ");
    assert_selects((Selection){.filters = ONE("*#2")}, "b#2 c#2 ");
    assert_selects((Selection){.tags = ONE("x")}, "a[1] c#1 c#2 ");
    assert_selects((Selection){.shard = {2, 3, 0}}, "b#1 c#2 ");
    assert_selects((Selection){.shard = {6, 6, 0}}, "");
}

/* Baselines and --resume find cases by these. */
static void default_names_stay_the_same(void **state)
{
    (void)state;
    Memory memory = {0};
    const Plan plan = plan_of_yaml(&memory, "problem: cake\ncases:\n- {volume: 100, layers: 2}\n"
                                            "- {input: 100 2}\n- {layers: 2, volume: 100}");
    assert_string_equal(plan.groups.at[0]->name, "cake-0511ac16");
    assert_string_equal(plan.groups.at[1]->name, "cake-0511ac16-2");
    assert_string_equal(plan.groups.at[2]->name, "cake-0511ac16-3");
    memory_release(&memory);
}

static void a_cost_is_not_held_against_a_count(void **state)
{
    (void)state;
    Memory memory = {0};
    Plan plan = plan_for_tests(&memory, "exact-cover");
    plan.command_line.has_goal = true;
    plan.command_line.question = QUESTION_COUNT;
    assert_true(plan_add_case_file(&plan, "suite.yaml",
                                   span_of("cases:\n- {input: [a, a |5], expect: 5}\n"
                                           "- {input: [a, a], expect: 1}\n"
                                           "- {input: [a], expect: none}")));
    assert_true(plan_finish(&plan, &(Selection){0}));
    assert_null(plan.selected.at[0]->expected);
    assert_int_equal(plan.selected.at[1]->expected->kind, CLAIM_NUMBER);
    assert_int_equal(plan.selected.at[2]->expected->kind, CLAIM_NONE);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_in_any_form),
        cmocka_unit_test(numbers_as_yaml_writes_them),
        cmocka_unit_test(folding_hides_no_instance),
        cmocka_unit_test(thousands_are_refused),
        cmocka_unit_test(what_yaml_eats_is_refused),
        cmocka_unit_test(what_programs_wrap_is_read),
        cmocka_unit_test(every_error_is_kept_once_and_in_order),
        cmocka_unit_test(each_size_gives_the_instances_that_it_gives_alone),
        cmocka_unit_test(grids_in_any_form),
        cmocka_unit_test(bad_yaml_is_explained),
        cmocka_unit_test(bad_keys_are_explained),
        cmocka_unit_test(bad_values_are_placed),
        cmocka_unit_test(bad_expectations_are_refused),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(settings_go_from_file_to_case_to_command_line),
        cmocka_unit_test(cases_are_selected),
        cmocka_unit_test(default_names_stay_the_same),
        cmocka_unit_test(a_cost_is_not_held_against_a_count),
    };
    return cmocka_run_group_tests_name("case files", tests, NULL, NULL);
}
