/* `crosscover stress`: generated inputs until one fails, and then the smallest that still does. */
#include "runner/cli/commands.h"

#include <inttypes.h>
#include <unistd.h>

#include "problems/cover/cover.h"
#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/cli/setup.h"
#include "runner/report/report.h"
#include "runner/report/table.h"
#include "runner/stress/account.h"

/* One program's turn, or that of our own solvers. */
typedef struct Stress {
    const Options *options;
    const char *save_prefix; /* NULL for a free one */
    Hunt hunt;
    Detection detection;
    const char *saved; /* the case file of its failure */
} Stress;

static void open_schedule(Stress *stress, const Judge *judge)
{
    const Options *const options = stress->options;
    RoundSettings *const setup = &stress->hunt.setup;
    setup->settings.judge = judge;
    settings_follow_judge(&setup->settings);
    stress->hunt.schedule = (Schedule){.entry = options->entry,
                                       .judge = judge,
                                       .arguments = options->settings.arguments,
                                       .features = features_named(options->features),
                                       .seed = settings_seed(&options->settings),
                                       .size = (uint32_t)options->settings.size};
    /* The illegal sudokus have too many solutions to count. */
    const bool legal_only = setup->program || question_counts(setup->settings.question);
    Error error;
    if (!schedule_open(&stress->hunt.schedule, options->families, legal_only, &error))
        exit_with_error(NULL, &error);
}

static void find_dialect(Stress *stress)
{
    const Options *const options = stress->options;
    Hunt *const hunt = &stress->hunt;
    stress->detection =
        dialect_detect(hunt->setup, &hunt->schedule, options->families, options->memory);
    hunt->start_seconds = stress->detection.chosen->start_seconds;
    if (options->settings.judge || !stress->detection.fits)
        return;
    open_schedule(stress, stress->detection.chosen->judge);
    account_of_dialect(hunt, &stress->detection, console_out());
    console_flush();
}

static void write_replay(const Stress *stress, Buffer *out)
{
    const Program *const program = stress->hunt.setup.program;
    const char *given = program ? program->given : NULL;
    Options alone = *stress->options;
    alone.under_test.given = (Strings){&given, given != NULL, 1};
    alone.under_test.command = given ? NULL : alone.under_test.command;
    buffer_add_text(out, "  replay: ");
    write_run_command(&alone, stress->saved, out);
    write_program_arguments(&alone, out);
    buffer_add_char(out, '\n');
}

static void announce(const Hunt *hunt, const char *what, Catch caught)
{
    buffer_printf(console_out(),
                  "%s at case %" PRIu64 ", on the family %s with seed %" PRIu64 ".\n", what,
                  caught.at_case, caught.round->failed->batch.family->name, hunt->schedule.seed);
    console_flush();
}

static void show_and_save(Stress *stress, const Outcome *outcome)
{
    account_of_failure(&stress->hunt, outcome, console_out());
    console_flush();
    stress->saved = save_failure(outcome, &stress->hunt.setup.settings, stress->save_prefix,
                                 stress->options->memory);
    write_replay(stress, console_out());
}

static void report_wrong(Stress *stress)
{
    Hunt *const hunt = &stress->hunt;
    announce(hunt, "FAIL", hunt->wrong);
    const bool minimal = outcome_is_slow(hunt->wrong.round->failed) ||
                         shrink_failure(hunt->setup, &hunt->wrong.round);
    buffer_add_text(console_out(), minimal ? "Shrunk until no smaller step fails:\n"
                                           : "Shrunk as far as time allowed:\n");
    const Outcome *const failed = hunt->wrong.round->failed;
    show_and_save(stress, failed);
    if (hunt->schedule.entry->problem == &cover_problem && *outcome_judgement(failed))
        features_hint(hunt->schedule.features, failed->batch.instances[failed->failed_at],
                      console_out());
    if (hunt->slow.round)
        buffer_printf(console_out(), "Before that, it was too slow at case %" PRIu64 ".\n",
                      hunt->slow.at_case);
}

static void report_slow(Stress *stress)
{
    const Hunt *const hunt = &stress->hunt;
    announce(hunt, "TOO SLOW", hunt->slow);
    account_of_plain_search(hunt->plain_search, console_out());
    buffer_add_text(console_out(), "The input is not shrunk:\n");
    show_and_save(stress, hunt->slow.round->failed);
}

static void report(Stress *stress)
{
    const Hunt *const hunt = &stress->hunt;
    Buffer *const out = console_out();
    if (hunt->wrong.round)
        report_wrong(stress);
    else
        account_of_coverage(hunt, out);
    if (hunt->slow.round && !hunt->wrong.round)
        report_slow(stress);
    if (hunt->tally.uncompared > 0)
        print_note("warning: only one solver ran on %" PRIu64 " of the cases: no cross-check there",
                   hunt->tally.uncompared);
    if (!stress->saved || !hunt->setup.program || stress->detection.fits || hunt->tally.passed > 0)
        return;
    account_of_misfit(hunt, &stress->detection, out);
    buffer_add_text(out, "The judges, for --judge:\n");
    write_judges(hunt->schedule.entry, out);
}

static Verdict stress_one(Stress *stress)
{
    Hunt *const hunt = &stress->hunt;
    const Program *const program = hunt->setup.program;
    if (program && program->compile_errors) {
        buffer_add_text(console_out(), "CE: it does not compile.\n");
        escape_lines(console_out(), span_trim(span_of(program->compile_errors)));
        buffer_add_char(console_out(), '\n');
        return VERDICT_FAIL;
    }
    if (program)
        find_dialect(stress);
    hunt_run(hunt);
    /* A failure that showed while the dialect was sought counts, unless other inputs were asked
     * for. */
    if (program && stress->options->families.count == 0 && !stress->options->settings.size)
        hunt_try(hunt, &stress->detection.chosen->wrong);
    report(stress);
    return hunt_verdict(hunt);
}

/* ---- Several programs ---- */

static const char *judgement_of(const Stress *stress)
{
    const Hunt *const hunt = &stress->hunt;
    if (hunt->setup.program->compile_errors)
        return "CE";
    if (!hunt->wrong.round)
        return hunt->slow.round        ? "TLE"
               : interrupted()         ? "stopped"
               : hunt->tally.undecided ? "undecided"
                                       : "AC";
    const char *const judgement = outcome_judgement(hunt->wrong.round->failed);
    return *judgement ? judgement : "our fault";
}

static void add_row(Table *table, const Stress *stress, Verdict verdict)
{
    const Hunt *const hunt = &stress->hunt;
    Buffer dialect = {0};
    if (stress->options->settings.judge)
        buffer_add_text(&dialect, stress->options->settings.judge->name);
    else if (stress->detection.fits)
        write_judges_alike(&hunt->schedule, hunt->schedule.judge, &dialect);
    table_text(table, "program", "%s", hunt->setup.program->name);
    table_text(table, "dialect", "%s", dialect.length > 0 ? dialect.bytes : "-");
    const bool stalls = hunt->plain_search.stalls && !hunt->wrong.round;
    table_text(table, "judged", "%s%s", judgement_of(stress), stalls ? " (plain search too)" : "");
    table_colour_last(table, verdict_colour(verdict));
    table_figure(table, "cases passed", "%" PRIu64, hunt->tally.passed);
    table_text(table, "failing case", "%s", stress->saved ? stress->saved : "-");
    table_end_row(table);
    buffer_free(&dialect);
}

/* Without a program, our solvers have the one turn. */
static ExitStatus take_turns(Stress *turns, size_t count)
{
    uint64_t verdicts[VERDICT_KINDS] = {0};
    Table table = {0};
    for (Stress *turn = turns; turn < turns + count && !interrupted(); turn++) {
        if (count > 1) {
            buffer_add_text(console_out(), "== ");
            escape_line(console_out(), turn->hunt.setup.program->name);
            buffer_add_char(console_out(), '\n');
        }
        const Verdict verdict = stress_one(turn);
        verdicts[verdict]++;
        if (count > 1) {
            buffer_add_char(console_out(), '\n');
            add_row(&table, turn, verdict);
        }
        hunt_free(&turn->hunt);
    }
    if (count > 1)
        table_write_text(&table, "", wants_colour(STDOUT_FILENO), console_out());
    return exit_status_of(verdicts);
}

ExitStatus command_stress(const Options *options)
{
    if (options->entry == &custom_entry)
        return command_stress_custom(options);
    Memory *const memory = options->memory;
    const Programs programs = programs_find(options->under_test, options->operands, memory);
    const size_t count = programs.count > 0 ? programs.count : 1;
    Stress *const turns = NEW(memory, Stress, count);
    for (size_t i = 0; i < count; i++) {
        const RoundSettings setup = {options_settings(options),
                                     programs.at ? &programs.at[i] : NULL,
                                     .jobs = options_jobs(options)};
        turns[i] = (Stress){options, options->save,
                            .hunt = {setup, .most_cases = options->settings.cases}};
        open_schedule(&turns[i], options->settings.judge);
        if (options->save && count > 1)
            turns[i].save_prefix = copy_printf(memory, "%s-%zu", options->save, i + 1);
        if (options->save)
            save_check(turns[i].save_prefix, memory);
    }
    programs_compile(programs, options_jobs(options), memory);
    return interrupted() ? EXIT_UNDECIDED : take_turns(turns, count);
}
