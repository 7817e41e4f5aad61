#include "runner/stress/hunt.h"

#include <inttypes.h>

#include "runner/base/console.h"
#include "runner/process/quota.h"

/* The time that a program needs to start is added to the budget for so many runs: enough for every
 * family, at small sizes and at full ones. */
enum { BUDGET_SECONDS = 30, STARTS_ALLOWED = 256, MOST_SECONDS_FOR_STARTS = 120 };

/* Once a program is known to be slow, an input that holds it up is soon given up. */
enum { MOST_SLOW_RUNS = 48, MOST_SECOND_LOOKS = 3 };
static const double HURRIED_SECONDS = 0.5;

/* The same search in other words may be a few times slower. So the plain one stalls if it needs
 * more than this part of the program's time. */
enum { PLAIN_SHARE = 5 };

/* With rules off a search may take for ever, so its nodes are limited. */
enum { NODES_WITH_RULES_OFF = 50000 };

static void add_variant(SolverList *solvers, const ProblemEntry *entry, Variant variant,
                        Memory *memory)
{
    Buffer name = {0};
    Error named_twice;
    variant_write(&variant, &name);
    if (!solver_list_add(solvers, memory, copy_and_free(memory, &name), entry, &named_twice))
        return;
    const Variants variants = solver_list_variants(solvers, entry);
    if (variant.rules_off || variant.kind == SOLVER_BOOK || variant.kind == SOLVER_ALGORITHM_X)
        variants.at[variants.count - 1].max_nodes = NODES_WITH_RULES_OFF;
}

/* Each solver as it is, with one rule off, and with any half of them off. */
static SolverList *draw_solver_list(const ProblemEntry *entry, Random *random, Memory *memory)
{
    SolverList *const solvers = NEW(memory, SolverList, 1);
    for (SolverKind kind = 0; kind < SOLVER_KINDS; kind++) {
        const Solver *const solver = entry->solvers[kind];
        if (!solver)
            continue;
        const uint64_t all_rules = (UINT64_C(1) << solver->rule_count) - 1;
        const RuleSet one = RULE_BIT(random_below(random, solver->rule_count));
        const RuleSet half = (RuleSet)(random_next(random) & all_rules);
        add_variant(solvers, entry, (Variant){kind, .solver = solver}, memory);
        add_variant(solvers, entry, (Variant){kind, solver, .rules_off = one}, memory);
        add_variant(solvers, entry, (Variant){kind, solver, .rules_off = half}, memory);
    }
    return solvers;
}

static uint64_t cases_ended(const Tally *tally)
{
    return tally->passed + tally->undecided + tally->slow;
}

static uint64_t cases_left(const Hunt *hunt)
{
    return hunt->most_cases ? hunt->most_cases - cases_ended(&hunt->tally) : UINT64_MAX;
}

static Round *run_next_round(Hunt *hunt, const RoundSettings *setup)
{
    Memory memory = {0};
    Batch batches[MOST_PER_ROUND];
    size_t count = 0;
    for (uint64_t left = cases_left(hunt); count < MOST_PER_ROUND && left > 0; count++) {
        batches[count] = schedule_draw(&hunt->schedule, hunt->next_run + count, left, &memory);
        left -= batches[count].count;
    }
    Round *const round = round_run(setup, batches, count);
    memory_release(&memory);
    return round;
}

static void tally_outcome(Hunt *hunt, const Outcome *outcome)
{
    Tally *const tally = &hunt->tally;
    hunt->next_run++;
    if (outcome_is_slow(outcome)) {
        tally->slow += outcome->batch.count;
        tally->slow_runs++;
        return;
    }
    tally->passed += outcome->ended - outcome->undecided;
    tally->undecided += outcome->undecided;
    tally->untaken += outcome->untaken;
    tally->uncompared += outcome->uncompared;
    if (outcome->ended < outcome->batch.count)
        return;
    tally->runs++;
    tally->runs_of_several += outcome->batch.count > 1;
    tally->largest = outcome->batch.size > tally->largest ? outcome->batch.size : tally->largest;
    for (size_t i = 0; i < hunt->schedule.family_count; i++)
        tally->tried[i] |= hunt->schedule.families[i] == outcome->batch.family;
    if (outcome->program_seconds > tally->slowest_seconds) {
        tally->slowest_seconds = outcome->program_seconds;
        tally->slowest_family = outcome->batch.family->name;
    }
}

/* ---- A program that is too slow ---- */

static PlainSearch try_plain_search(RoundSettings setup, const Batch *batch)
{
    const ProblemEntry *const entry = setup.settings.entry;
    const SolverKind kind = entry->solvers[SOLVER_BOOK] ? SOLVER_BOOK : SOLVER_ALGORITHM_X;
    for (size_t i = 0; i < batch->count; i++)
        if (!variant_applies(&(Variant){kind, .solver = entry->solvers[kind]}, batch->instances[i]))
            return (PlainSearch){0};
    Memory memory = {0};
    Error unused;
    const double allowed = full_seconds(&setup) / PLAIN_SHARE;
    setup = (RoundSettings){setup.settings, .jobs = setup.jobs};
    setup.settings.limits.seconds = allowed;
    setup.settings.limits.nodes = 0;
    setup.settings.solvers = NEW(&memory, SolverList, 1);
    solver_list_add(setup.settings.solvers, &memory, solver_name(kind), entry, &unused);
    Round *const round = round_run(&setup, batch, 1);
    const bool stalls = round->outcomes->undecided > 0;
    const PlainSearch search = {interrupted() ? NULL : solver_name(kind), stalls,
                                stalls ? allowed : round->outcomes->solver_seconds};
    round_free(round);
    memory_release(&memory);
    return search;
}

/* Takes over a round that failed within the user's own limits. True if it is now the slow one. */
static bool take_failure(Hunt *hunt, Round *round)
{
    const Catch caught = {round, cases_ended(&hunt->tally) + 1};
    if (!outcome_is_slow(round->failed)) {
        hunt->wrong = caught;
        return false;
    }
    const PlainSearch plain = try_plain_search(hunt->setup, &round->failed->batch);
    Round *const hang =
        plain.stalls ? NULL : shrink_to_hang(hunt->setup, round, hunt->start_seconds);
    if (hang)
        hunt->wrong = (Catch){hang, caught.at_case};
    if (hang || (hunt->slow.round && (plain.stalls || !hunt->plain_search.stalls))) {
        round_free(round);
        return false;
    }
    round_free(hunt->slow.round);
    hunt->slow = caught;
    hunt->plain_search = plain;
    return true;
}

void hunt_try(Hunt *hunt, const Batch *batch)
{
    if (hunt->wrong.round || batch->count == 0 || interrupted())
        return;
    Round *const round = round_run(&hunt->setup, batch, 1);
    if (round->failed)
        take_failure(hunt, round);
    else
        round_free(round);
}

/* While nothing is shown against the program, an input that was given up in a hurry gets its full
 * time if the plain search finds it easy. */
static void look_again(Hunt *hunt, const RoundSettings *hurried, const Outcome *outcome)
{
    if (!outcome_is_slow(outcome) || !hunt->plain_search.stalls ||
        hunt->second_looks == MOST_SECOND_LOOKS ||
        try_plain_search(*hurried, &outcome->batch).stalls)
        return;
    hunt->second_looks++;
    hunt_try(hunt, &outcome->batch);
}

/* ---- The hunt ---- */

/* The inputs after one that failed are left for the next round. */
static void tally_round(Hunt *hunt, const RoundSettings *setup, Round *round)
{
    for (size_t i = 0; i < round->count && &round->outcomes[i] != round->failed; i++) {
        look_again(hunt, setup, &round->outcomes[i]);
        tally_outcome(hunt, &round->outcomes[i]);
    }
    if (!round->failed || hunt->wrong.round)
        round_free(round);
    else if (take_failure(hunt, round))
        tally_outcome(hunt, round->failed);
    if (progress_due())
        progress_show("%" PRIu64 " cases passed", hunt->tally.passed);
}

static double budget_seconds(const Hunt *hunt)
{
    const size_t jobs = hunt->setup.jobs ? hunt->setup.jobs : default_jobs(0);
    const double starts = hunt->start_seconds * STARTS_ALLOWED / (double)jobs;
    return BUDGET_SECONDS + (starts < MOST_SECONDS_FOR_STARTS ? starts : MOST_SECONDS_FOR_STARTS);
}

static void hurry(const Hunt *hunt, RoundSettings *setup, double seconds_lost)
{
    const double hurried = HURRIED_SECONDS + 2 * hunt->start_seconds;
    if (hurried < full_seconds(setup))
        setup->settings.limits.seconds = hurried;
    setup->deadline += setup->deadline > 0 ? seconds_lost : 0;
    setup->passes_over_slow = true;
}

static bool goes_on(const Hunt *hunt, double deadline)
{
    return !hunt->wrong.round && !interrupted() && cases_left(hunt) > 0 &&
           hunt->tally.slow_runs < MOST_SLOW_RUNS && (deadline == 0 || wall_seconds() < deadline);
}

void hunt_run(Hunt *hunt)
{
    const bool draws_solvers = !hunt->setup.program && !hunt->setup.settings.solvers;
    Random random = {hunt->schedule.seed};
    RoundSettings setup = hunt->setup;
    setup.deadline = hunt->most_cases ? 0 : wall_seconds() + budget_seconds(hunt);
    while (goes_on(hunt, setup.deadline)) {
        const double start = wall_seconds();
        if (draws_solvers) {
            memory_release(&hunt->solver_memory);
            hunt->setup.settings.solvers = setup.settings.solvers =
                draw_solver_list(hunt->schedule.entry, &random, &hunt->solver_memory);
        }
        tally_round(hunt, &setup, run_next_round(hunt, &setup));
        if (hunt->slow.round && !setup.passes_over_slow)
            hurry(hunt, &setup, wall_seconds() - start);
    }
}

Verdict hunt_verdict(const Hunt *hunt)
{
    if (hunt->wrong.round || (hunt->slow.round && !hunt->plain_search.stalls))
        return VERDICT_FAIL;
    return hunt->slow.round || hunt->tally.undecided ? VERDICT_UNDECIDED : VERDICT_PASS;
}

void hunt_free(Hunt *hunt)
{
    round_free(hunt->wrong.round);
    round_free(hunt->slow.round);
    memory_release(&hunt->solver_memory);
}
