/* `crosscover solve`: one solver, in this process, on a stream of instances. */
#include "runner/cli/commands.h"

#include <stdlib.h>

#include "runner/base/console.h"
#include "runner/cli/solving.h"
#include "runner/record/json.h"

static void check_usage(const Options *options)
{
    if (options->proof && (options->count || options->all || options->settings.cheapest ||
                           options->settings.terms.division.count))
        exit_with_message("--proof goes with none of --count, --all, --cheapest and --shard");
    if (options->count + options->all + (options->settings.cheapest > 0) > 1)
        exit_with_message("choose one of --count, --all and --cheapest");
    if (options->witness && options->count)
        exit_with_message("--witness does not go with --count; --all prints the solutions");
    if (options_jobs(options) > 1 && (!options->count || options->estimate))
        exit_with_message(
            "--jobs goes with --count, and without --estimate; any other search uses one thread");
    if (options->settings.terms.most_solutions && !options->count && !options->all)
        exit_with_message("--max-solutions goes with --count or --all");
    if (options->settings.terms.division.count &&
        ((!options->count && !options->all) || options->settings.terms.most_solutions))
        exit_with_message("--shard goes with --count or --all, and without --max-solutions");
    if (options->estimate && (!options->count || options->settings.terms.most_solutions ||
                              options->settings.terms.division.count))
        exit_with_message("--estimate goes with --count, and without --max-solutions or --shard");
}

static void choose_variant(Solving *solving)
{
    const Options *const options = solving->options;
    Error error;
    if (!settings_variant(&options->settings, options->entry, solving->instance, &solving->variant,
                          &error))
        exit_with_error(NULL, &error);
    Buffer label = {0};
    variant_write(&solving->variant, &label);
    solving->solver_label = copy_and_free(options->memory, &label);
}

static Question question_of(const Solving *solving)
{
    const Options *const options = solving->options;
    return options->count               ? QUESTION_COUNT
           : options->all               ? QUESTION_LIST
           : options->settings.cheapest ? QUESTION_CHEAPEST
           : solving->as_json ? QUESTION_SOLVE /* a record says whether a grid is unique */
                              : QUESTION_FIRST;
}

static Terms terms_of(const Solving *solving)
{
    const Options *const options = solving->options;
    Terms terms = options->settings.terms;
    terms.limits = options->estimate ? estimate_limits(solving) : options_limits(options, 0);
    terms.most_solutions |= options->settings.cheapest;
    terms.timed = options->stats || options->estimate || solving->as_json;
    return terms;
}

/* False if it stays undecided. */
static bool solve_instance(Solving *solving)
{
    const Options *const options = solving->options;
    const Query query = {solving->problem, solving->instance, solving->question,
                         options->settings.judge};
    Search *const search = &solving->solved.search;
    Error error;
    if (!solve_check(query, &solving->variant, &error))
        exit_with_error(NULL, &error);
    solving->started_at = 0;
    solving->sampled = false;
    solving->tree = (TreeEstimate){0};
    solve(query, &solving->variant, solving->terms,
          (Hooks){solving, print_listed, show_progress, NULL}, &solving->solved);
    if (solving->solved.is_wrong) {
        print_note("%s gave a wrong solution, which is a bug in crosscover: %s",
                   solving->solver_label, solving->solved.fault.message);
        exit(EXIT_FAILED);
    }
    if (options->proof)
        proof_deliver(options, solving->instance, search);

    const bool finished = solved_finished(&solving->solved);
    const bool estimated = options->estimate && print_estimate(solving, search);
    if (!estimated)
        print_outcome(solving);
    if (options->stats)
        print_stats(solving, search);
    solving->verdicts[finished && !estimated ? VERDICT_PASS : VERDICT_UNDECIDED]++;
    solved_release(&solving->solved);
    return finished || estimated;
}

ExitStatus command_solve(const Options *options)
{
    static const char *const formats[] = {"text", "jsonl", "svg"};
    const ProblemEntry *const entry = options->entry;
    Solving *const solving = NEW(options->memory, Solving, 1);
    solving->options = options;
    solving->problem = entry->problem;
    const int format =
        option_choice("format", options->settings.format, formats, COUNT_OF(formats), 0);
    solving->as_json = format == 1;
    solving->as_svg = format == 2;
    if (solving->as_svg && options->count)
        exit_with_message(
            "--format svg draws solutions, and does not go with --count; --all draws them all");
    check_usage(options);
    solving->question = question_of(solving);
    solving->terms = terms_of(solving);
    if (solving->terms.is_seeded && !entry->problem->shuffle)
        print_note("--seed changes nothing for %s, whose solvers choose their own order",
                   entry->problem->name);
    /* Which solver is the default can depend on the instance. */
    if (options->settings.solver || !entry->solvers[SOLVER_DFS]->applies)
        choose_variant(solving);
    instances_open(&solving->input, entry->problem, input_operand(options),
                   options_reading(options));
    solving->input.undecided = format > 0 ? NULL : "undecided\n";
    if (solving->as_json)
        header_write(&(Header){"solve", options->settings.terms.division.number,
                               .shards = options->settings.terms.division.count},
                     console_out());
    catch_interrupts();
    bool all_done = true;
    while (!interrupted() &&
           (solving->instance = instances_next(&solving->input, &solving->memory))) {
        if (options->proof)
            proof_check_instance(options, solving->instance, &solving->input);
        if (!solving->solver_label)
            choose_variant(solving);
        all_done &= solve_instance(solving);
        memory_release(&solving->memory);
        console_flush_if_full();
        if (options->proof) /* the input has been read to its end */
            break;
    }
    if (solving->as_json && !interrupted())
        summary_write(solving->verdicts, console_out());
    sheet_print(&solving->sheet);
    buffer_free(&solving->text);
    return all_done ? EXIT_PASSED : EXIT_UNDECIDED;
}
