#include "runner/cli/commands.h"

#include <string.h>

#include "core/version.h"
#include "runner/base/console.h"
#include "runner/process/scratch.h"

const Command commands[] = {
    [COMMAND_RUN] =
        {.name = "run",
         .operands = "[PATH...] [FLAG...] [-- PROGRAM ARG...]",
         .summary = "solve cases both ways, check the witnesses, compare answers and cost",
         .description =
             "A PATH is a YAML case file or a folder of them; the default is cases/. With\n"
             "--problem it may also be a text input, or a folder of judge data (1.in with\n"
             "1.out or 1.ans). A PROGRAM is judged by the checker, our solvers and what is\n"
             "expected; it reads the input on standard input, or from an argument {}.\n",
         .examples = "  crosscover run cases/sticks.yaml --solvers book,dfs,dlx\n"
                     "  crosscover run judge-data/ --problem sudoku -- python3 mine.py\n"
                     "  crosscover run judge-data/ --problem sticks --program submissions/\n",
         .function = command_run,
         .most_operands = SIZE_MAX,
         .takes_program = true},
    [COMMAND_SOLVE] = {.name = "solve",
                       .operands = "PROBLEM [FILE] [FLAG...]",
                       .summary = "print the answers, as a judge expects them",
                       .description =
                           "Reads FILE, or standard input. An instance that hits a limit prints\n"
                           "`undecided`, and the rest still run.\n",
                       .examples =
                           "  echo 9  5 2 1 5 2 1 5 2 1  0 | crosscover solve sticks --witness\n"
                           "  crosscover solve exact-cover queens-8.dlx --count --solver dlx\n",
                       .function = command_solve,
                       .most_operands = 1,
                       .takes_problem = true},
    [COMMAND_CHECK] = {.name = "check",
                       .operands = "PROBLEM INPUT ANSWER [FLAG...]",
                       .summary = "judge an answer file",
                       .description =
                           "ANSWER holds what `solve` would print for INPUT. White space is not\n"
                           "compared, and where several answers are right, any of them passes.\n",
                       .examples = "  crosscover check sudoku puzzle.txt my-answer.txt\n",
                       .function = command_check,
                       .least_operands = 2,
                       .most_operands = 2,
                       .takes_problem = true},
    [COMMAND_STRESS] =
        {.name = "stress",
         .operands = "PROBLEM [FLAG...] [-- PROGRAM ARG...]",
         .summary = "find the smallest input that breaks a program",
         .description =
             "Feeds PROGRAM legal inputs, small ones first, until it fails or 30 seconds have\n"
             "passed. A failure is shrunk, shown and saved. Without --judge, it first finds the\n"
             "dialect that PROGRAM speaks. Without a PROGRAM, our own solvers and their rule\n"
             "switches play against each other. For custom, the inputs come from --generator,\n"
             "and the right answers from --reference.\n",
         .examples =
             "  crosscover stress sticks -- ./a.out\n"
             "  crosscover stress kittens --cases 1000 --seed 7\n"
             "  crosscover stress custom --generator gen.py --reference slow.py --program a.c\n",
         .function = command_stress,
         .takes_problem = true,
         .takes_program = true},
    [COMMAND_STUDY] =
        {.name = "study",
         .operands = "PROBLEM [FILE] [FLAG...]",
         .summary = "show what each pruning rule buys, and how the searches differ",
         .description = "Compares all the solvers on FILE or standard input, rule by rule and\n"
                        "depth by depth.\n",
         .examples = "  echo 100 2 | crosscover study cake --trace\n"
                     "  crosscover study sudoku puzzle.txt --format html --output study.html\n",
         .function = command_study,
         .most_operands = 1,
         .takes_problem = true},
    [COMMAND_GENERATE] =
        {.name = "generate",
         .operands = "PROBLEM [FLAG...]",
         .summary = "print random instances",
         .description = "A seed gives the same instances on every machine and in later releases.\n",
         .examples = "  crosscover generate sudoku --family minimal --size 9 --cases 10\n",
         .function = command_generate,
         .takes_problem = true},
    [COMMAND_REDUCE] =
        {.name = "reduce",
         .operands = "PROBLEM [FILE] [FLAG...]",
         .summary = "print an instance as an exact cover",
         .description =
             "Reads one instance from FILE or standard input. `solve exact-cover` reads\n"
             "the result, a SAT solver reads --format cnf, and a MIP solver --format lp.\n",
         .examples = "  echo 4  1 2 3 4 | crosscover reduce sticks --length 5\n",
         .function = command_reduce,
         .most_operands = 1,
         .takes_problem = true},
    [COMMAND_REPORT] =
        {.name = "report",
         .operands = "RESULTS.jsonl... [FLAG...]",
         .summary = "turn saved results into a report, merge shards, compare with a baseline",
         .description =
             "Exits as the run would have. Shards that are missing, repeated, unfinished\n"
             "or from different inputs are refused.\n",
         .examples = "  crosscover report shard-*.jsonl --format junit --output results.xml\n"
                     "  crosscover report new.jsonl --baseline old.jsonl --max-node-growth 10\n",
         .function = command_report,
         .most_operands = SIZE_MAX},
};

static CommandId find_command(const char *name)
{
    const char *names[COMMAND_COUNT];
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        names[id] = commands[id].name;
    return (CommandId)option_choice("command", name, names, COMMAND_COUNT, 0);
}

static void write_help(const char *topic, const char *rule)
{
    Error error;
    const ProblemEntry *const entry = topic ? catalog_find(topic, &error) : NULL;
    if (topic && strcmp(topic, custom_entry.problem->name) == 0)
        write_command_help(COMMAND_STRESS, &custom_entry, console_out());
    else if (entry && rule)
        write_rule_help(entry, rule, console_out());
    else if (entry)
        write_problem_help(entry, console_out());
    else if (topic && strcmp(topic, "man") == 0)
        write_man_page(console_out());
    else if (rule && !catalog_find(rule, &error))
        exit_with_error(NULL, &error);
    else if (topic)
        write_command_help(find_command(topic), rule ? catalog_find(rule, &error) : NULL,
                           console_out());
    else
        write_overview(console_out());
}

/* A judge implies its problem, so then the operand PROBLEM may be left out. */
static void find_problem(const Command *command, Options *options)
{
    Strings *const operands = &options->operands;
    const Judge *const judge = options->settings.judge;
    Error error;
    if (command->takes_problem && operands->count > 0 &&
        (!judge || catalog_find(operands->at[0], &error))) {
        options->problem = *operands->at++;
        operands->count--;
    }
    const bool judges_programs = command->takes_program || command == &commands[COMMAND_CHECK];
    if (options->problem &&
        !(options->entry =
              (judges_programs ? catalog_find_or_custom : catalog_find)(options->problem, &error)))
        exit_with_error(NULL, &error);
    if (!judge)
        return;
    if (!judge_find(judge->name, options->entry, &error))
        exit_with_error(NULL, &error);
    options->entry = judge_entry(judge);
    options->count |= judge->dialect->question == QUESTION_COUNT && !options->all;
}

/* Where `run` has cases of several problems, it is for the plan to tell. */
static void check_flags_apply(const Options *options)
{
    for (size_t i = 0; options->entry && i < options->given.count; i++) {
        const Flag *const flag = options->given.at[i].flag;
        Buffer problems = {0};
        if (!flag_suits(flag, options->entry))
            exit_with_message("--%s does not apply to %s%s", flag->name,
                              options->entry->problem->name,
                              options->entry == &custom_entry ? "" : "; it is for custom");
        if (setting_applies(flag->setting, options->entry))
            continue;
        write_problems_for(flag->setting, &problems);
        exit_with_message("--%s does not apply to %s; it is for %s", flag->name,
                          options->entry->problem->name, copy_and_free(options->memory, &problems));
    }
}

static void check_operands(const Command *command, Options *options)
{
    Strings *const operands = &options->operands;
    /* Without a program to name, "--" only ends the flags. */
    for (; options->under_test.command && *options->under_test.command && !command->takes_program;
         options->under_test.command++)
        APPEND(options->memory, *operands, *options->under_test.command);
    if (options->under_test.command && !*options->under_test.command && command->takes_program)
        exit_with_message("a program must follow '--'");
    find_problem(command, options);
    if (command->takes_program && !options->under_test.command &&
        operands->count > command->most_operands)
        exit_with_message("write '--' before the program, as in: -- %s", operands->at[0]);
    if ((command->takes_problem && !options->entry) || operands->count < command->least_operands ||
        operands->count > command->most_operands)
        exit_with_message("usage: crosscover %s %s (see `crosscover %s --help`)", command->name,
                          command->operands, command->name);
    check_flags_apply(options);
    if (options->output && strcmp(options->output, "-") == 0)
        options->output = NULL;
}

static ExitStatus dispatch(int count, char **arguments)
{
    static Memory memory; /* still reachable if an error ends the program */
    const CommandId id = find_command(arguments[1]);
    Options options = options_parse(id, count - 1, arguments + 1, &memory);
    options.invoked_as = arguments[0];
    ExitStatus status = EXIT_PASSED;
    if (options.help) {
        find_problem(&commands[id], &options);
        write_command_help(id, options.entry, console_out());
    } else {
        check_operands(&commands[id], &options);
        status = commands[id].function(&options);
    }
    memory_release(&memory);
    return status;
}

ExitStatus run_command_line(int count, char **arguments)
{
    console_open();
    alloc_open();
    if (count < 2) {
        Buffer usage = {0};
        write_overview(&usage);
        print_aside(&usage);
        return EXIT_BAD_INPUT;
    }
    const Span first = span_of(arguments[1]);
    ExitStatus status = EXIT_PASSED;
    if (span_is(first, "--version"))
        buffer_add_text(console_out(), "crosscover " VERSION "\n");
    else if (span_is(first, "help") || span_is(first, "--help") || span_is(first, "-h"))
        write_help(arguments[2], count > 3 ? arguments[3] : NULL);
    else
        status = dispatch(count, arguments);
    scratch_close();
    console_flush();
    exit_if_interrupted();
    return status;
}
