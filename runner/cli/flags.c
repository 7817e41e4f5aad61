/* Every flag of every command, in the order of their help. */
#include "runner/cli/options.h"

#include <assert.h>

#include "core/choices.h"

enum {
    RUN = 1 << COMMAND_RUN,
    SOLVE = 1 << COMMAND_SOLVE,
    CHECK = 1 << COMMAND_CHECK,
    STRESS = 1 << COMMAND_STRESS,
    STUDY = 1 << COMMAND_STUDY,
    GENERATE = 1 << COMMAND_GENERATE,
    REDUCE = 1 << COMMAND_REDUCE,
    REPORT = 1 << COMMAND_REPORT,
    READING = RUN | SOLVE | CHECK | STUDY | REDUCE,
    SEARCHING = READING | STRESS,
    EVERY = (1 << COMMAND_COUNT) - 1,
};

enum { MOST_REPEATS = 10000 };

/* clang-format off */
#define LIBRARY(scope) .shown = (scope)
#define OWN(type, member) .setting = {#member, SETTING_##type, offsetof(Options, member), 0, FOR_ANY}
#define OF_COUNTABLE(type, member) \
    .setting = {#member, SETTING_##type, offsetof(Options, member), 0, FOR_COUNTABLE}

static const Flag flags[] = {
    {"problem", "PROBLEM", RUN,
     "keep this problem's cases, and read other files as its text input", OWN(TEXT, problem)},
    {"judge", "NAME", RUN | SOLVE | CHECK | STRESS | GENERATE,
     "one judge's problem, input and output; `crosscover help` lists them", LIBRARY(FOR_ANY)},
    {"solvers", "A,B", RUN | CHECK | STRESS,
     "book, dfs, algorithm-x, dlx, or as in dlx:no-memo (dfs,dlx)", LIBRARY(FOR_ANY)},
    {"solvers", "A,B", STUDY,
     "which solvers, or variants of them, to study (all)", LIBRARY(FOR_ANY)},
    {"solver", "SOLVER", SOLVE,
     "book, dfs (the default), algorithm-x or dlx", LIBRARY(FOR_ANY)},
    {"without", "RULES", SOLVE,
     "turn rules off; `crosscover help PROBLEM` lists them", LIBRARY(FOR_ANY)},
    {"goal", "GOAL", RUN | CHECK | STRESS,
     "solve (the default), count, or all to compare whole lists of solutions",
     OWN(TEXT, goal), .shown = FOR_COUNTABLE},
    {"all", NULL, CHECK,
     "ANSWER is what `solve --all` prints; the same as --goal all", OF_COUNTABLE(SWITCH, all)},
    {"goal", "GOAL", STUDY,
     "solve (the default) or count", LIBRARY(FOR_COUNTABLE)},
    {"expect", "ANSWER", RUN,
     "what every case must give, such as 6, none or unique", OWN(TEXT, selection.expect)},
    {"filter", "GLOB", RUN,
     "keep the cases whose name matches; may be repeated", OWN(TEXTS, selection.filters)},
    {"tag", "TAG", RUN,
     "keep the cases that have this tag; may be repeated", OWN(LIST, selection.tags)},
    {"list", NULL, RUN,
     "check and list the cases, and solve none; as text or jsonl", OWN(SWITCH, list)},
    {"fail-fast", NULL, RUN,
     "stop at the first case that fails", OWN(SWITCH, fail_fast)},
    {"count", NULL, SOLVE,
     "print the number of solutions", OF_COUNTABLE(SWITCH, count)},
    {"all", NULL, SOLVE,
     "print every solution", OF_COUNTABLE(SWITCH, all)},
    {"max-solutions", "N", SOLVE,
     "stop --count or --all at N; a count then reads N+", LIBRARY(FOR_ANY)},
    {"estimate", NULL, SOLVE,
     "with --count: the likely count and its time, in about a second",
     OF_COUNTABLE(SWITCH, estimate)},
    {"cheapest", "K", SOLVE,
     "print the K cheapest solutions, in order", LIBRARY(FOR_ANY)},
    {"proof", "FILE", SOLVE,
     "if there is no solution, write a DRAT proof against `reduce --format cnf`",
     OF_COUNTABLE(TEXT, proof)},
    {"seed", "S", SOLVE,
     "vary the search, and so which solution comes first", LIBRARY(FOR_SHUFFLED)},
    {"witness", NULL, SOLVE,
     "print the sticks, layers or cars too, or why there is no solution; in jsonl, any solution",
     OWN(SWITCH, witness)},
    {"stats", NULL, SOLVE,
     "print nodes, times and the rules that fired, on standard error", OWN(SWITCH, stats)},
    {"trace", NULL, STUDY,
     "tell each search step by step", LIBRARY(FOR_ANY)},
    {"family", "NAME", GENERATE,
     "the kind of instance; `crosscover help PROBLEM` lists them", LIBRARY(FOR_ANY)},
    {"family", "A,B", STRESS,
     "only these kinds of instance; `crosscover help PROBLEM` lists them", OWN(LIST, families)},
    {"features", "A,B", STRESS,
     "what the solver has: none, or of secondary, colours, multiplicities, costs and weights",
     .setting = {"features", SETTING_LIST, offsetof(Options, features), 0, FOR_MATRIX}},
    {"size", "N", GENERATE | STRESS,
     "the size of each instance, such as its pieces or its side", LIBRARY(FOR_ANY)},
    {"seed", "S", GENERATE | STRESS,
     "the same seed gives the same instances (1)", LIBRARY(FOR_ANY)},
    {"cases", "N", GENERATE,
     "how many instances (1)", LIBRARY(FOR_ANY)},
    {"cases", "N", STRESS,
     "stop after N instances, not after 30 seconds", LIBRARY(FOR_ANY)},
    {"save", "PREFIX", STRESS,
     "write the failure to PREFIX.in and PREFIX.yaml (a new name)", OWN(TEXT, save)},
    {"program", "[NAME=]WHAT", RUN | STRESS,
     "judge a source, a folder of them or a command; may be repeated",
     OWN(TEXTS, under_test.given)},
    {"generator", "WHAT", STRESS,
     "custom: prints an input, given SEED and SIZE; --size is the greatest (100)",
     OWN(TEXT, under_test.helpers[HELPER_GENERATOR])},
    {"reference", "WHAT", RUN | CHECK | STRESS,
     "custom: prints the right answer; without it, programs check each other",
     OWN(TEXT, under_test.helpers[HELPER_REFERENCE])},
    {"checker", "WHAT", RUN | CHECK | STRESS,
     "custom: judges INPUT OUTPUT ANSWER, as testlib's do (compare the words)",
     OWN(TEXT, under_test.helpers[HELPER_CHECKER])},
    {"validator", "WHAT", RUN | CHECK | STRESS,
     "custom: exits with 0 on a legal input, and so lets a failure be shrunk",
     OWN(TEXT, under_test.helpers[HELPER_VALIDATOR])},
    {"files", "NAME", RUN | STRESS,
     "the program opens NAME.in and NAME.out; or name both, as IN,OUT",
     OWN(TEXT, under_test.files)},
    {"unconfined", NULL, RUN | STRESS,
     "run programs with all your rights, in the current folder",
     OWN(SWITCH, under_test.unconfined)},
    {"encoding", "NAME", REDUCE,
     "sticks, kittens: patterns (the default), assignment or, for sticks, residues-M; tiling: plain",
     LIBRARY(FOR_ANY)},
    {"jobs", "N", RUN | STRESS,
     "how many cases at once (one for each core)", LIBRARY(FOR_ANY)},
    {"jobs", "N", SOLVE,
     "threads for --count (1)", LIBRARY(FOR_COUNTABLE)},
    {"repeat", "N", RUN,
     "time each solver N times in turn, and report the median and spread",
     .setting = {"repeat", SETTING_NUMBER, offsetof(Options, repeat), MOST_REPEATS, FOR_ANY}},
    {"shard", "K/N", RUN,
     "run share K (from 1) of N of the cases", LIBRARY(FOR_ANY)},
    {"shard", "K/N", SOLVE,
     "count or list share K (from 1) of N of the search tree", LIBRARY(FOR_COUNTABLE)},
    {"format", "FORMAT", RUN | REPORT,
     "text (the default), jsonl, csv, markdown, tap, junit, html or grades", LIBRARY(FOR_ANY)},
    {"format", "FORMAT", SOLVE,
     "text (the default), jsonl, or svg for a picture", LIBRARY(FOR_ANY)},
    {"format", "FORMAT", STUDY,
     "text (the default), jsonl, html or dot", LIBRARY(FOR_ANY)},
    {"format", "FORMAT", REDUCE,
     "dlx (Knuth's format, the default), cnf (DIMACS) or lp (CPLEX LP)", LIBRARY(FOR_ANY)},
    {"output", "FILE", RUN | STUDY | REPORT,
     "write to FILE, not to standard output", OWN(TEXT, output)},
    {"resume", NULL, RUN,
     "skip the cases that the jsonl --output already has", OWN(SWITCH, resume)},
    {"verbose", NULL, RUN | REPORT,
     "list the passing cases even when there are over 500", OWN(SWITCH, verbose)},
    {"baseline", "OLD.jsonl", REPORT,
     "show what changed; status 1 if a pass is lost, or its answer differs", OWN(TEXT, baseline)},
    {"max-node-growth", "PERCENT", REPORT,
     "status 1 also if a solver's nodes grew by more than this", OWN(PERCENT, max_node_growth)},
    {"timeout", "SECONDS", RUN | CHECK | STRESS | REDUCE,
     "CPU time for each solver and instance (10)", LIBRARY(FOR_ANY)},
    {"timeout", "SECONDS", STUDY,
     "CPU time for each search", LIBRARY(FOR_ANY)},
    {"timeout", "SECONDS", SOLVE,
     "CPU time for each instance (no limit)", LIBRARY(FOR_ANY)},
    {"max-nodes", "N", SEARCHING,
     "nodes for each solver and instance (no limit)", LIBRARY(FOR_ANY)},
    {"max-memory", "MIB", SEARCHING,
     "memory for each solver and instance (1024)", LIBRARY(FOR_ANY)},
    {"help", NULL, EVERY,
     "show this help", OWN(SWITCH, help)},
};
/* clang-format on */

typedef LIST_OF(Flag) Flags;

static void add_flag(Flags *list, Flag flag, CommandId command, Memory *memory)
{
    Error unused;
    if (!(flag.commands >> command & 1))
        return;
    if (!flag.setting.key)
        setting_find(flag.name, READING >> command & 1, &flag.setting, &unused);
    assert(flag.setting.key);
    APPEND(memory, *list, flag);
}

const Flag *command_flags(CommandId command, Memory *memory)
{
    Flags list = {0};
    for (size_t i = 0; i < COUNT_OF(flags) - 1; i++)
        add_flag(&list, flags[i], command, memory);
    for (size_t i = 0; i < problem_count; i++)
        if (catalog[i].candidate)
            add_flag(&list,
                     (Flag){catalog[i].candidate, "N", REDUCE, .help = catalog[i].candidate_help},
                     command, memory);
    for (size_t i = 0; catalog_parameter(i); i++) {
        const Parameter *const each = catalog_parameter(i);
        const uint32_t commands = each->generated ? READING | GENERATE | STRESS : READING;
        add_flag(&list, (Flag){each->flag, each->value, commands, .help = each->help}, command,
                 memory);
    }
    add_flag(&list, flags[COUNT_OF(flags) - 1], command, memory); /* --help comes last */
    APPEND(memory, list, (Flag){0});
    assert(list.count <= MAX_CHOICES);
    return list.at;
}

bool flag_suits(const Flag *flag, const ProblemEntry *entry)
{
    const Span name = span_of(flag->name);
    if (entry != &custom_entry)
        return !span_is_one_of(name, "generator reference checker validator");
    return flag->setting.scope != FOR_MATRIX && flag->shown != FOR_MATRIX &&
           !span_is_one_of(name, "solvers goal family max-nodes repeat");
}
