/* What the sticks, cake and kittens solvers all have to do, given an instance and its answer. */
#ifndef TESTS_SUPPORT_PUZZLE_H
#define TESTS_SUPPORT_PUZZLE_H

#include "tests/support/testing.h"

typedef struct Puzzle {
    Checker *check;
    const void *instance;
    uint64_t answer; /* the least value; 0 if there is no solution */
} Puzzle;

/* Fails the test if the solver has no such rule. */
RuleSet rule_named(const Solver *solver, const char *name);

/* The answer is right, and so is every witness. A rule that is off never fires. */
Counters assert_solves(const Solver *solver, Puzzle puzzle, RuleSet rules_off);

void assert_solves_under_all_rules(const Solver *solver, Puzzle puzzle);

/* The answer is right or, after `nodes` nodes, undecided. Returns whether it was decided. */
bool assert_right_or_undecided(const Solver *solver, Puzzle puzzle, uint64_t nodes);

/* What each rule has done over a number of puzzles. */
typedef struct Savings {
    uint64_t nodes;
    uint64_t nodes_without[MAX_RULES];
    uint64_t fired[MAX_RULES];
} Savings;

/* Solves with the rules `always_off` off, and then without each of `rules` as well. */
void add_savings(Savings *savings, const Solver *solver, Puzzle puzzle, RuleSet always_off,
                 RuleSet rules);

/* Each of `rules` has fired, and saved nodes. */
void assert_rules_pay(const Savings *savings, const Solver *solver, RuleSet rules);

/* Any node limit that cuts the search short gives STATUS_LIMIT. */
void assert_node_limits_hold(const Solver *solver, Puzzle puzzle, RuleSet rules_off);

/* Wherever in the search memory runs out, the result is STATUS_LIMIT or the right answer. */
void assert_survives_without_memory(const Solver *solver, Puzzle puzzle, RuleSet rules_off);

/* Tracing changes no counter, and the solver says `words` at some step. */
void assert_trace_says(const Solver *solver, Puzzle puzzle, RuleSet rules_off, const char *words);

#endif
