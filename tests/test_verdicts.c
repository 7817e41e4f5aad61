/* Solvers that answer wrongly, crash, hang or take too much memory, beside a correct one. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "dfs/solvers.h"
#include "problems/sticks/sticks.h"
#include "runner/programs/command.h"
#include "runner/report/report.h"
#include "runner/verdict/evidence.h"
#include "runner/verdict/examine.h"
#include "tests/support/loaded.h"

/* The fake solver misbehaves on the first case, and is honest on the two after it. */
#define THREE_PILES                                                                                \
    "problem: sticks\ntimeout: 0.05\nmax_memory: 1\ncases:\n"                                      \
    "- pieces: [1, 2, 3, 4]\n- pieces: [5, 5]\n- pieces: [2, 1, 1]\n"

typedef void Behaviour(const void *instance, Search *search);
static Behaviour *misbehaviour;

static void misbehave_once(const void *instance, Search *search)
{
    if (((const Sticks *)instance)->count == 4)
        misbehaviour(instance, search);
    else
        dfs_sticks.solve(instance, search);
}

typedef struct Collected {
    Memory *memory;
    Records records;
} Collected;

static bool collect(void *context, Decision *decision)
{
    Collected *const collected = context;
    APPEND(collected->memory, collected->records,
           record_copy(&decision->record, collected->memory));
    return true;
}

/* Each of the two `fakes`, unless it is NULL, takes the place of that solver. */
static Records judge_with(Memory *memory, const char *yaml, Behaviour *const *fakes,
                          Examination examination)
{
    const Plan plan = plan_of_yaml(memory, yaml);
    const Solver solvers[] = {{.solve = fakes[0]}, {.solve = fakes[1]}};
    Collected collected = {.memory = memory};
    for (size_t i = 0; i < COUNT_OF(solvers); i++)
        if (fakes[i])
            plan.groups.at[0]->variants.at[i] =
                (NamedVariant){{SOLVER_DLX, .solver = &solvers[i]}, "fake", 0};
    examination.cases = plan.selected.at;
    examination.count = plan.selected.count;
    examination.jobs = 1;
    examination.on_decision = collect;
    examination.context = &collected;
    examine(&examination);
    assert_int_equal(collected.records.count, plan.selected.count);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* no worker is left */
    records_sort(collected.records.at, collected.records.count);
    return collected.records;
}

static Records judge_yaml(Memory *memory, const char *yaml, Behaviour *fake,
                          Examination examination)
{
    return judge_with(memory, yaml, (Behaviour *[]){NULL, fake}, examination);
}

static void assert_verdict(const Record *record, Verdict verdict, const char *reason)
{
    if (record->verdict != verdict || (reason && !strstr(record->reason, reason)))
        fail_msg("%s: %s, wanted '%s'", verdict_names[record->verdict],
                 record->reason ? record->reason : "", reason ? reason : "");
}

static void assert_costs_one_result(Behaviour *behaviour, Status status, Verdict verdict,
                                    const char *reason)
{
    Memory memory = {0};
    misbehaviour = behaviour;
    const Records records = judge_yaml(&memory, THREE_PILES, misbehave_once, (Examination){0});
    assert_verdict(&records.at[0], verdict, reason);
    assert_string_equal(records.at[0].results[0].answer, "5");
    assert_int_equal(records.at[0].results[1].status, status);
    assert_true(result_finished(&records.at[0].results[1]) == !!records.at[0].results[1].answer);
    assert_verdict(&records.at[1], VERDICT_PASS, NULL);
    assert_verdict(&records.at[2], VERDICT_PASS, NULL);
    memory_release(&memory);
}

#define BEHAVIOUR(name)                                                                            \
    static void name(__attribute__((unused)) const void *instance,                                 \
                     __attribute__((unused)) Search *search)

BEHAVIOUR(give_one_long_stick)
{
    search_found(search, &(Witness){10, (uint32_t[]){0, 0, 0, 0}, 4});
}

BEHAVIOUR(give_unequal_sticks)
{
    search_found(search, &(Witness){5, (uint32_t[]){0, 0, 1, 1}, 4});
}

BEHAVIOUR(give_no_witness)
{
    search_found_many(search, 1);
}

BEHAVIOUR(find_nothing)
{
}

/* The options of one item, each of which is a solution: those that `listed` has the digits of. */
static const char *listed;

BEHAVIOUR(list_some)
{
    for (const char *digit = listed; *digit; digit++)
        search_found(search, &(Witness){0, (uint32_t[]){(uint32_t)(*digit - '0')}, 1});
}

BEHAVIOUR(list_the_first_two)
{
    for (uint32_t option = 0; option < 2; option++)
        search_found(search, &(Witness){0, &option, 1});
}

static void assert_lists(Behaviour *first, const char *second, Verdict verdict, const char *reason)
{
    Memory memory = {0};
    listed = second;
    const Records records =
        judge_with(&memory,
                   "cases: [{problem: exact-cover, goal: all, items: a, secondary: x y, "
                   "options: [a, a x, a y]}]",
                   (Behaviour *[]){first, list_some}, (Examination){0});
    assert_verdict(records.at, verdict, reason);
    memory_release(&memory);
}

static void a_wrong_list_fails(void **state)
{
    (void)state;
    assert_lists(NULL, "201", VERDICT_PASS, NULL);
    assert_lists(NULL, "20", VERDICT_FAIL, "missing from the list of fake: [a x]");
    assert_lists(NULL, "121", VERDICT_FAIL, "lists a solution twice: [a x]");
    assert_lists(NULL, "017", VERDICT_FAIL, "solution 3 of its list is invalid");
    assert_lists(list_the_first_two, "02", VERDICT_FAIL, "missing from the list of fake: [a x]");
    assert_lists(list_the_first_two, "012", VERDICT_FAIL, "missing from the list of fake: [a y]");
}

static void a_lie_fails(void **state)
{
    (void)state;
    assert_costs_one_result(give_one_long_stick, STATUS_SOLVED, VERDICT_FAIL, "fake says 10");
    assert_costs_one_result(give_unequal_sticks, STATUS_SOLVED, VERDICT_FAIL, "fails the checker");
    assert_costs_one_result(give_no_witness, STATUS_SOLVED, VERDICT_FAIL, "no witness");
    assert_costs_one_result(find_nothing, STATUS_NONE, VERDICT_FAIL, "fake says none");
}

BEHAVIOUR(crash)
{
    signal(SIGABRT, SIG_DFL); /* cmocka would catch it */
    raise(SIGABRT);
}

BEHAVIOUR(leave_quietly)
{
    _exit(0);
}

/* Its child keeps the pipe open, so the parent goes on to kill a worker that is dead already. */
BEHAVIOUR(crash_unnoticed)
{
    if (fork() == 0) {
        setsid();
        sleep(2);
        _exit(0);
    }
    crash(instance, search);
}

static void a_crash_fails(void **state)
{
    (void)state;
    assert_costs_one_result(crash, STATUS_CRASH, VERDICT_FAIL, "signal 6");
    assert_costs_one_result(crash_unnoticed, STATUS_CRASH, VERDICT_FAIL, "signal 6");
    assert_costs_one_result(leave_quietly, STATUS_CRASH, VERDICT_FAIL, "exit status 0");
}

BEHAVIOUR(search_for_ever)
{
    while (search_enter(search, false))
        continue;
}

BEHAVIOUR(spin)
{
    for (volatile bool for_ever = true; for_ever;)
        continue;
}

BEHAVIOUR(sleep_for_ever)
{
    pause();
}

BEHAVIOUR(exceed_the_budget)
{
    memory_alloc(&search->memory, 2, 1 << 20);
}

BEHAVIOUR(swell_outside_the_budget)
{
    enum { BYTES = 100 << 20 };
    volatile char *const block = malloc(BYTES);
    for (size_t i = 0; block && i < BYTES; i += 1024)
        block[i] = 1;
    pause();
    free((void *)block);
}

static void a_limit_is_undecided(void **state)
{
    (void)state;
    assert_costs_one_result(search_for_ever, STATUS_LIMIT, VERDICT_UNDECIDED, "time limit");
    assert_costs_one_result(spin, STATUS_LIMIT, VERDICT_UNDECIDED, "time limit");
    assert_costs_one_result(sleep_for_ever, STATUS_LIMIT, VERDICT_UNDECIDED, "time limit");
    assert_costs_one_result(exceed_the_budget, STATUS_LIMIT, VERDICT_UNDECIDED, "memory limit");
    if (access("/proc/self/stat", R_OK) == 0) /* where a worker's memory can be seen */
        assert_costs_one_result(swell_outside_the_budget, STATUS_LIMIT, VERDICT_UNDECIDED,
                                "memory");
}

static void assert_one_verdict(const char *one_case, Behaviour *fake, Verdict verdict,
                               const char *reason)
{
    Memory memory = {0};
    const char *const yaml = copy_printf(&memory, "cases: [{%s}]", one_case);
    assert_verdict(judge_yaml(&memory, yaml, fake, (Examination){0}).at, verdict, reason);
    memory_release(&memory);
}

BEHAVIOUR(give_one_grid_twice)
{
    const uint32_t grid[] = {1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1};
    while (search_found(search, &(Witness){0, grid, COUNT_OF(grid)}))
        continue;
}

#define OPEN_GRID "problem: sudoku, grid: 12.............."

static void expectations_are_tested(void **state)
{
    (void)state;
    assert_one_verdict(OPEN_GRID, give_one_grid_twice, VERDICT_FAIL, "one solution twice");
    assert_one_verdict(OPEN_GRID ", expect: multiple", NULL, VERDICT_PASS, NULL);
    assert_one_verdict(OPEN_GRID ", expect: 1234341221434321", NULL, VERDICT_PASS, NULL);
    assert_one_verdict(OPEN_GRID ", expect: 2134342112434312", NULL, VERDICT_FAIL, "expectation");
    assert_one_verdict(OPEN_GRID ", expect: unique", NULL, VERDICT_FAIL, "multiple");
    assert_one_verdict(OPEN_GRID ", goal: count, expect: 024", NULL, VERDICT_PASS, NULL);
    assert_one_verdict("problem: cake, input: 5 3, expect: 0", NULL, VERDICT_PASS, NULL);
    assert_one_verdict("problem: exact-cover, input: [a, a |0], expect: 0", NULL, VERDICT_PASS,
                       NULL);
    assert_one_verdict("problem: exact-cover, input: [a, a |1, a |2], expect: a |2", NULL,
                       VERDICT_FAIL, "least cost is 1");
    assert_one_verdict("problem: sticks, pieces: 2, expect_file: 1.out", NULL, VERDICT_FAIL,
                       "1.out:1:1: the answer file is wrong");
    /* A limit in one solver does not hide a wrong answer of the other. */
    assert_one_verdict("problem: sticks, pieces: 2, expect: 1, max_nodes: 99", search_for_ever,
                       VERDICT_FAIL, "expectation");
}

static Record judge_answer(Memory *memory, const char *yaml, Behaviour *fake, const char *answer)
{
    const Examination examination = {.answer_file = "mine", .answers = span_of(answer)};
    return *judge_yaml(memory, yaml, fake, examination).at;
}

BEHAVIOUR(split_in_two_and_run_out)
{
    search_found(search, &(Witness){5, (uint32_t[]){0, 1, 1, 0}, 4});
    search_stop(search, STOP_NODES);
}

BEHAVIOUR(count_many_and_run_out)
{
    search_found_many(search, 100);
    search_stop(search, STOP_NODES);
}

BEHAVIOUR(give_one_grid)
{
    const uint32_t grid[] = {1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1};
    search_found(search, &(Witness){0, grid, COUNT_OF(grid)});
}

/* One example of a row of the table in docs/cases.md. The solvers are `first`, or dfs, and
 * `second`, or dlx, unless the case names others. `says` is what a program prints. */
typedef struct Example {
    size_t row;
    const char *one_case;
    Behaviour *first, *second;
    const char *says, *judgement;
    Verdict verdict;
    const char *words; /* of the reason, or the whole caveat of a pass */
} Example;

#define PILE "problem: sticks, pieces: 1 2 3 4, max_nodes: 99"
#define COVER "problem: exact-cover, input: [a b, a, b, a b], max_nodes: 99"
#define COSTS "problem: exact-cover, input: [a, a |1, a |2], max_nodes: 99"
#define WEIGHTED "problem: exact-cover, input: [4|a, 2|a |*], solvers: dfs"
#define STUCK search_for_ever, search_for_ever

static const Example examples[] = {
    {1, PILE, NULL, crash, "5", "AC", VERDICT_FAIL, "crashed"},
    {1, PILE, NULL, give_unequal_sticks, NULL, NULL, VERDICT_FAIL, "fails the checker"},
    {2, PILE, NULL, give_one_long_stick, "4", NULL, VERDICT_FAIL, "disagree"},
    {2, PILE, NULL, give_one_long_stick, "7", "WA", VERDICT_FAIL, "a solution of 5 passes"},
    {3, PILE, give_one_long_stick, split_in_two_and_run_out, NULL, NULL, VERDICT_FAIL, "says 10"},
    {3, PILE, find_nothing, split_in_two_and_run_out, "5", NULL, VERDICT_FAIL, "says none"},
    {3, COVER ", goal: count", NULL, count_many_and_run_out, "2", NULL, VERDICT_FAIL, "least 100"},
    {3, COVER, find_nothing, find_nothing, "a b", "AC", VERDICT_FAIL, "from the program"},
    {3, OPEN_GRID ", expect: 1243341221344321", give_one_grid, give_one_grid, NULL, NULL,
     VERDICT_FAIL, "from the expectation"},
    {4, PILE ", expect: 10", NULL, search_for_ever, "5", "AC", VERDICT_FAIL, "expectation"},
    {4, PILE ", expect: none", search_for_ever, split_in_two_and_run_out, NULL, NULL, VERDICT_FAIL,
     "there is a solution"},
    {4, PILE ", expect: 10", search_for_ever, split_in_two_and_run_out, "5", NULL, VERDICT_FAIL,
     "a solution of 5 passes"},
    {4, COVER ", goal: count, expect: 99", search_for_ever, count_many_and_run_out, NULL, NULL,
     VERDICT_FAIL, "at least 100"},
    {4, COVER ", expect: none", STUCK, "a b", "AC", VERDICT_FAIL, "expectation"},
    {4, COVER ", expect: a", STUCK, NULL, NULL, VERDICT_FAIL, "expectation"},
    {5, PILE, STUCK, "five", "WA", VERDICT_FAIL, "not a whole number"},
    {5, PILE, STUCK, "5 5", "WA", VERDICT_FAIL, "follows the last answer"},
    {5, COVER, STUCK, "a", "WA", VERDICT_FAIL, "WA"},
    {6, PILE, NULL, search_for_ever, "10", "WA", VERDICT_FAIL, "the answer is 5"},
    {6, PILE, search_for_ever, split_in_two_and_run_out, "10", "WA", VERDICT_FAIL, "of 5 passes"},
    {6, PILE ", expect: 5", STUCK, "10", "WA", VERDICT_FAIL, "the answer is 5"},
    {6, COSTS ", expect: 1", STUCK, "a |2", "WA", VERDICT_FAIL, "least cost is 1"},
    {6, COVER ", expect: solvable", STUCK, "no solution", "WA", VERDICT_FAIL, "is a solution"},
    {8, PILE ", solvers: algorithm-x}, {" PILE, NULL, NULL, NULL, NULL, VERDICT_UNDECIDED,
     "none of the chosen"},
    {8, WEIGHTED "}, {" PILE, NULL, NULL, NULL, NULL, VERDICT_UNDECIDED, "dfs does not take"},
    {9, PILE, NULL, search_for_ever, "5", "AC", VERDICT_UNDECIDED, "nodes limit"},
    {9, PILE ", expect: 5", STUCK, "5", "AC", VERDICT_UNDECIDED, "nodes limit"},
    {9, PILE, search_for_ever, split_in_two_and_run_out, "5", NULL, VERDICT_UNDECIDED, "limit"},
    {9, COSTS, STUCK, "a |1", NULL, VERDICT_UNDECIDED, "limit"},
    {9, COVER ", goal: count, expect: 100", search_for_ever, count_many_and_run_out, NULL, NULL,
     VERDICT_UNDECIDED, "limit"},
    {10, PILE ", solvers: dlx", NULL, NULL, NULL, NULL, VERDICT_PASS, "one solver alone"},
    {11, COVER ", solvers: [algorithm-x, dlx]", NULL, NULL, NULL, NULL, VERDICT_PASS,
     "one approach"},
    {12, PILE ", expect: 5", NULL, NULL, "5", "AC", VERDICT_PASS, ""},
};

static void each_row_of_the_table_holds(void **state)
{
    (void)state;
    for (const Example *example = examples; example < examples + COUNT_OF(examples); example++) {
        Memory memory = {0};
        char *const arguments[] = {"echo", (char *)example->says, NULL};
        const Program program = {program_path("echo", &memory), arguments, .name = PROGRAM_SOLVER};
        const Record record =
            *judge_with(&memory, copy_printf(&memory, "cases: [{%s}]", example->one_case),
                        (Behaviour *[]){example->first, example->second},
                        (Examination){.programs = &program, .program_count = example->says != NULL})
                 .at;
        const char *const judgement = example->says ? record.results[2].judgement : NULL;
        const char *const caveat = record.caveat ? record.caveat : "";
        if (record.verdict != example->verdict ||
            strcmp(judgement ? judgement : "", example->judgement ? example->judgement : "") != 0 ||
            (record.reason ? !strstr(record.reason, example->words)
                           : strcmp(caveat, example->words) != 0))
            fail_msg("row %zu, %s: %s, %s: %s", example->row, example->one_case,
                     verdict_names[record.verdict], judgement ? judgement : "not judged",
                     record.reason ? record.reason : caveat);
        memory_release(&memory);
    }
}

/* Row 7. The solver that crashes shows whether anything was searched. */
static void an_answer_file_is_right_whatever_our_limits(void **state)
{
    (void)state;
    Memory memory = {0};
    const Record pile = judge_answer(&memory, "cases: [{" PILE "}]", search_for_ever, " 5\n\n");
    assert_verdict(&pile, VERDICT_PASS, NULL);
    const Record cover = judge_answer(&memory, "cases: [{" COVER "}]", crash, "a b");
    assert_verdict(&cover, VERDICT_PASS, NULL);
    assert_int_equal(cover.result_count, 1);
    const Record gap = judge_answer(&memory, "cases: [{" COVER "}]", crash, "a");
    assert_verdict(&gap, VERDICT_FAIL, "WA: mine:1:1");
    assert_int_equal(gap.result_count, 1);
    memory_release(&memory);
}

static void a_sound_solution_overrules_our_answer(void **state)
{
    (void)state;
    Memory memory = {0};
    const Query query =
        case_query(group_of_text(&memory, "exact-cover", "a\na |1\na |2")->cases.at);
    const Claim cheaper = {.kind = CLAIM_SOLUTION, .solution = {1, (uint32_t[]){0}, 1}};
    Error why;
    Evidence dearer = {"2", &(Witness){2, (uint32_t[]){1}, 1}, .at_least = NULL};
    Evidence right = {"1", &cheaper.solution, .at_least = NULL};
    assert_false(evidence_add_solution(&dearer, query, &cheaper.solution));
    assert_false(
        evidence_add_solution(&(Evidence){.answer = ANSWER_NONE}, query, &cheaper.solution));
    assert_true(evidence_add_solution(&right, query, &cheaper.solution));
    assert_int_equal(evidence_test(&right, query, &cheaper, &why), CLAIM_IS_RIGHT);
    memory_release(&memory);
}

static void repeats_give_a_median_and_skip_a_solver_that_gave_up(void **state)
{
    (void)state;
    Memory memory = {0};
    misbehaviour = crash;
    const Records records =
        judge_yaml(&memory, THREE_PILES, misbehave_once, (Examination){.repeats = 5});
    const Result *const honest = records.at[0].results;
    assert_int_equal(honest->repeats, 5);
    assert_true(honest->least_seconds <= result_seconds(honest) &&
                result_seconds(honest) <= honest->most_seconds);
    assert_int_equal(records.at[0].results[1].status, STATUS_CRASH);
    assert_int_equal(records.at[1].results[1].repeats, 5);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lie_fails),
        cmocka_unit_test(a_wrong_list_fails),
        cmocka_unit_test(a_crash_fails),
        cmocka_unit_test(a_limit_is_undecided),
        cmocka_unit_test(expectations_are_tested),
        cmocka_unit_test(each_row_of_the_table_holds),
        cmocka_unit_test(an_answer_file_is_right_whatever_our_limits),
        cmocka_unit_test(a_sound_solution_overrules_our_answer),
        cmocka_unit_test(repeats_give_a_median_and_skip_a_solver_that_gave_up),
    };
    return cmocka_run_group_tests_name("verdicts", tests, NULL, NULL);
}
