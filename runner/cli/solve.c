/* `crosscover solve`: one solver, in this process, on a stream of instances. */
#include "runner/cli/commands.h"

#include <string.h>

#include "catalog/properties.h"
#include "runner/base/console.h"
#include "runner/base/retired.h"
#include "runner/cli/solve_proof.h"
#include "runner/cli/solving.h"
#include "runner/report/json.h"

static void check_usage(const Options *options)
{
    const Problem *const problem = options->entry->problem;
    if (options->proof)
        proof_check_usage(options);
    if (options->count + options->all + (options->cheapest > 0) > 1)
        exit_with_message("choose one of --count, --all and --cheapest");
    Error error;
    if ((options->count || options->all) &&
        !catalog_check_countable(problem, "--count and --all are", NOWHERE, &error))
        exit_with_error(NULL, &error);
    if (options->cheapest && options->entry->reduce)
        exit_with_message("--cheapest is for exact-cover, not for %s", problem->name);
    if (options->witness && options->count)
        exit_with_message("--witness does not go with --count; --all prints the solutions");
    if (options->jobs > 1 && (!options->count || options->estimate))
        exit_with_message(
            "--jobs goes with --count, and without --estimate; any other search uses one thread");
    if (options->max_solutions && !options->count && !options->all)
        exit_with_message("--max-solutions goes with --count or --all");
    if (options->shard.count && ((!options->count && !options->all) || options->max_solutions))
        exit_with_message("--shard goes with --count or --all, and without --max-solutions");
    if (options->estimate && (!options->count || options->max_solutions || options->shard.count))
        exit_with_message("--estimate goes with --count, and without --max-solutions or --shard");
}

static bool has_seed(const Options *options)
{
    for (size_t i = 0; i < options->given.count; i++)
        if (strcmp(options->given.at[i].name, "seed") == 0)
            return true;
    return false;
}

static void choose_variant(Solving *solving, SolverKind otherwise)
{
    const Options *const options = solving->options;
    const char *const name = options->solver ? options->solver : solver_name(otherwise);
    Error error;
    if (!variant_parse(options->entry, span_of(name), &solving->variant, &error))
        exit_with_error(NULL, &error);
    for (size_t i = 0; i < options->without.count; i++)
        if (!variant_turn_off(options->entry, &solving->variant, span_of(options->without.at[i]),
                              &error))
            exit_with_message("%s: %s (`crosscover help %s` lists each solver's rules)", name,
                              error.message, solving->problem->name);
    warn_of_retired_names(&solving->variant);
    Buffer label = {0};
    variant_write(&solving->variant, &label);
    solving->solver_label = copy_and_free(options->memory, &label);
}

static bool list_solution(void *context, const Witness *found)
{
    const Witness witness = checked_witness(context, found);
    print_listed(context, &witness);
    return true;
}

static bool keep_if_cheap(void *context, const Witness *found)
{
    Solving *const solving = context;
    const Witness witness = checked_witness(solving, found);
    return cheapest_add(&solving->cheapest, &witness);
}

static Request make_request(Solving *solving)
{
    const Options *const options = solving->options;
    Request request = {.goal = options->count ? GOAL_COUNT
                               : options->all ? GOAL_LIST
                                              : GOAL_BEST,
                       .max_solutions = options->max_solutions,
                       .rules_off = solving->variant.rules_off,
                       .limits = options->estimate ? estimate_limits(solving)
                                                   : options_limits(options, 0),
                       .timed = options->stats || options->estimate || solving->as_json,
                       .context = solving,
                       .on_solution = options->all        ? list_solution
                                      : options->cheapest ? keep_if_cheap
                                                          : NULL,
                       .on_poll = show_progress};
    if (options->cheapest && solving->problem->answer_kind(solving->instance) == ANSWER_LEAST) {
        request.cutoff = &solving->cheapest.cutoff;
    } else if (options->cheapest) { /* nothing costs anything, so any solutions will do */
        request.goal = GOAL_LIST;
        request.max_solutions = options->cheapest;
    } else if (solving->as_json && !solving_counts(solving)) {
        answer_prepare(solving->problem, solving->instance, QUESTION_SOLVE, &request);
    }
    return request;
}

/* The solvers know nothing of seeds: they are given the instance in another order. */
static void begin_instance(Solving *solving)
{
    Random random = {solving->options->seed};
    solving->searched = (Shuffled){.instance = solving->instance};
    solving->numbers = NULL;
    solving->number_capacity = 0;
    solving->started_at = 0;
    solving->sampled = false;
    solving->tree = (TreeEstimate){0};
    if (solving->seeded)
        check_alloc(solving->problem->shuffle(solving->instance, &random, &solving->memory,
                                              &solving->searched));
}

/* Returns the fingerprint of the split, if this is a shard. A list keeps to one thread, so that its
 * order is always the same. */
static const char *run_solver(Solving *solving, Search *search)
{
    const Options *const options = solving->options;
    const Solver *const solver = solving->variant.solver;
    const Division division = {options->shard.number, options->shard.count,
                               options->count && !options->estimate ? (uint32_t)options->jobs : 1};
    if (division.count == 0 && division.threads <= 1) {
        solver->solve(solving->searched.instance, search);
        return NULL;
    }
    uint64_t split = share_count(solver, solving->searched.instance, division, search);
    if (solving->seeded)
        split = hash_number(split, options->seed);
    return division.count ? hash_text(&solving->memory, split) : NULL;
}

/* False if it stays undecided. */
static bool solve_instance(Solving *solving)
{
    const Options *const options = solving->options;
    const Request request = make_request(solving);
    Search search;
    begin_instance(solving);
    search_begin(&search, &request);
    solving->cheapest = cheapest_new(options->cheapest, &search.memory);
    const char *const split = run_solver(solving, &search);
    if (options->proof)
        proof_deliver(options, solving->instance, &search);
    search_end(&search);

    const bool finished = search_status(&search) != STATUS_LIMIT;
    cheapest_sort(&solving->cheapest);
    for (size_t i = 0; finished && i < solving->cheapest.count; i++)
        print_listed(solving, &solving->cheapest.solutions[i]);
    const bool estimated = options->estimate && print_estimate(solving, &search);
    if (!estimated) {
        print_outcome(solving, &search, split);
        explain(solving, &search);
    }
    if (options->stats)
        print_stats(solving, &search);
    solving->verdicts[finished && !estimated ? VERDICT_PASS : VERDICT_UNDECIDED]++;
    search_release(&search);
    return finished || estimated;
}

ExitStatus command_solve(const Options *options)
{
    static const char *const formats[] = {"text", "jsonl"};
    const ProblemEntry *const entry = options->entry;
    Solving *const solving = NEW(options->memory, Solving, 1);
    solving->options = options;
    solving->problem = entry->problem;
    solving->as_json = option_choice("format", options->format, formats, COUNT_OF(formats), 0) == 1;
    check_usage(options);
    solving->seeded = has_seed(options) && entry->problem->shuffle;
    if (has_seed(options) && !solving->seeded)
        print_note("--seed changes nothing for %s, whose solvers choose their own order",
                   entry->problem->name);
    /* Which solver is the default can depend on the instance. */
    if (options->solver || !entry->solvers[SOLVER_DFS]->applies)
        choose_variant(solving, SOLVER_DFS);
    instances_open(&solving->input, entry->problem, input_operand(options),
                   options_reading(options));
    solving->input.undecided = solving->as_json ? NULL : "undecided\n";
    if (solving->as_json)
        header_write(&(Header){"solve", options->shard.number, .shards = options->shard.count},
                     console_out());
    catch_interrupts();
    bool all_done = true;
    while (!interrupted() &&
           (solving->instance = instances_next(&solving->input, &solving->memory))) {
        if (options->proof)
            proof_check_instance(options, solving->instance, &solving->input);
        if (!solving->solver_label)
            choose_variant(solving, default_solver(entry, solving->instance));
        if (!variant_applies(&solving->variant, solving->instance))
            exit_with_message("%s does not take %s; use --solver dlx", solving->solver_label,
                              solver_lacks(solving->variant.kind));
        all_done &= solve_instance(solving);
        memory_release(&solving->memory);
        console_flush_if_full();
        if (options->proof) /* the input has been read to its end */
            break;
    }
    if (solving->as_json && !interrupted())
        summary_write(solving->verdicts, console_out());
    buffer_free(&solving->text);
    return all_done ? EXIT_PASSED : EXIT_UNDECIDED;
}
