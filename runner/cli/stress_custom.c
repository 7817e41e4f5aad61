/* `crosscover stress custom`. */
#include "runner/cli/commands.h"

#include <inttypes.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/cli/setup.h"
#include "runner/report/table.h"
#include "runner/stress/custom.h"
#include "runner/stress/round.h"

typedef struct Turn {
    CustomHunt hunt;
    const char *save_prefix; /* NULL for a free one */
    const char *saved;       /* the case file of its failure */
} Turn;

static void name_input(const char *before, const Find *find)
{
    buffer_printf(console_out(), "%s the generator's seed %" PRIu64 " and size %" PRIu64 ".\n",
                  before, find->seed, find->size);
    console_flush();
}

/* A smaller input would only be one on which a slow program is a little less slow. */
static void make_smaller(CustomHunt *hunt)
{
    const uint64_t first = hunt->find.at_case;
    const char *heading = "The input is not shrunk:\n";
    if (!has_timed_out(&hunt->find.record)) {
        custom_generate_smaller(hunt);
        if (hunt->find.at_case != first)
            name_input("A shorter input fails too, from", &hunt->find);
        heading = !hunt->trial.helpers.of[HELPER_VALIDATOR]
                      ? "With a --validator, it would be shrunk further:\n"
                  : custom_shrink(hunt) ? "Shrunk until no smaller step fails:\n"
                                        : "Shrunk as far as time allowed:\n";
    }
    buffer_add_text(console_out(), heading);
}

static void save_and_write_replay(const Options *options, Turn *turn)
{
    CustomHunt *const hunt = &turn->hunt;
    const Settings settings = options_settings(options);
    const Outcome outcome = {.text = hunt->find.input, .failure = &hunt->find.record};
    const char *given = hunt->trial.programs->given;
    Options alone = *options;
    if (hunt->trial.program_count == 1) {
        alone.under_test.given = (Strings){&given, given != NULL, 1};
        alone.under_test.command = given ? NULL : alone.under_test.command;
    }
    turn->saved = save_failure(&outcome, &settings, turn->save_prefix, options->memory);
    buffer_add_text(console_out(), "  replay: ");
    write_run_command(options, turn->saved, console_out());
    write_helper_arguments(options, console_out());
    write_program_arguments(&alone, console_out());
    buffer_add_char(console_out(), '\n');
}

static Verdict take_turn(const Options *options, Turn *turn)
{
    CustomHunt *const hunt = &turn->hunt;
    Buffer *const out = console_out();
    for (size_t i = 0; i < hunt->trial.program_count; i++) {
        const Program *const program = &hunt->trial.programs[i];
        if (!program->compile_errors)
            continue;
        escape_between(out, "CE: ", program->name, " does not compile.\n");
        escape_lines(out, span_trim(span_of(program->compile_errors)));
        buffer_add_char(out, '\n');
        return VERDICT_FAIL;
    }
    console_flush();
    custom_hunt(hunt);
    const Verdict verdict = hunt->find.record.verdict;
    if (!hunt->find.at_case) {
        buffer_printf(out,
                      "No failure with seed %" PRIu64 ": %" PRIu64
                      " cases passed, of sizes up to %" PRIu64 ".\n",
                      hunt->seed, hunt->passed, hunt->largest);
        return VERDICT_PASS;
    }
    buffer_printf(out, "%s at case %" PRIu64, verdict == VERDICT_FAIL ? "FAIL" : "UNDECIDED",
                  hunt->find.at_case);
    name_input(", from", &hunt->find);
    if (verdict == VERDICT_FAIL)
        make_smaller(hunt);
    record_describe(&hunt->find.record, "  ", out);
    if (verdict == VERDICT_FAIL)
        save_and_write_replay(options, turn);
    else if (hunt->find.size > 1)
        buffer_printf(out, "No program is blamed. --size %" PRIu64 " keeps the inputs smaller.\n",
                      hunt->find.size - 1);
    else
        buffer_add_text(out, "No program is blamed.\n");
    return verdict;
}

static void add_row(Table *table, const Turn *turn, Verdict verdict)
{
    const CustomHunt *const hunt = &turn->hunt;
    table_text(table, "program", "%s", hunt->trial.programs->name);
    table_text(table, "judged", "%s",
               hunt->trial.programs->compile_errors ? "CE"
               : verdict == VERDICT_FAIL            ? failure_kind(&hunt->find.record)
               : verdict == VERDICT_UNDECIDED       ? "undecided"
               : interrupted()                      ? "stopped"
                                                    : "AC");
    table_colour_last(table, verdict_colour(verdict));
    table_figure(table, "cases passed", "%" PRIu64, hunt->passed);
    table_text(table, "failing case", "%s", turn->saved ? turn->saved : "-");
    table_end_row(table);
}

static ExitStatus take_turns(const Options *options, Turn *turns, size_t count)
{
    uint64_t verdicts[VERDICT_KINDS] = {0};
    Table table = {0};
    for (Turn *turn = turns; turn < turns + count && !interrupted(); turn++) {
        if (count > 1)
            escape_between(console_out(), "== ", turn->hunt.trial.programs->name, "\n");
        const Verdict verdict = take_turn(options, turn);
        verdicts[verdict]++;
        if (count > 1) {
            buffer_add_char(console_out(), '\n');
            add_row(&table, turn, verdict);
        }
    }
    if (table.cells.count > 0)
        table_write_text(&table, "", wants_colour(STDOUT_FILENO), console_out());
    return interrupted() ? EXIT_UNDECIDED : exit_status_of(verdicts);
}

/* With a reference each program has a turn. Without one they check each other, in one turn. */
ExitStatus command_stress_custom(const Options *options)
{
    Memory *const memory = options->memory;
    const Limits limits = limits_or(options_settings(options).limits, DEFAULT_LIMITS);
    const Programs programs = programs_find(options->under_test, options->operands, memory);
    const Helpers helpers = helpers_find(options->under_test, memory);
    const bool has_reference = helpers.of[HELPER_REFERENCE] != NULL;
    if (!helpers.of[HELPER_GENERATOR] || programs.count + has_reference < 2)
        exit_with_message("`stress custom` needs a --generator, a --program, and a --reference or "
                          "a second program");
    const size_t count = has_reference ? programs.count : 1;
    Turn *const turns = NEW(memory, Turn, count);
    for (size_t i = 0; i < count; i++) {
        const Trial trial = {helpers, programs.at + i, programs.count / count, .limits = limits};
        turns[i] = (Turn){{trial, settings_seed(&options->settings), options->settings.size,
                           options->settings.cases, options_jobs(options), .memory = memory},
                          .save_prefix = options->save};
        if (options->save && count > 1)
            turns[i].save_prefix = copy_printf(memory, "%s-%zu", options->save, i + 1);
        if (options->save)
            save_check(turns[i].save_prefix, memory);
    }
    helpers_compile(helpers, options_jobs(options), memory);
    programs_compile(programs, options_jobs(options), memory);
    return take_turns(options, turns, count);
}
