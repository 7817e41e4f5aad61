/* `crosscover stress custom`. */
#include "runner/cli/commands.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/cli/setup.h"
#include "runner/stress/custom.h"
#include "runner/stress/round.h"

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
    if (strcmp(failure_kind(&hunt->find.record), "TLE") != 0) {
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

static void save_and_write_replay(const Options *options, CustomHunt *hunt, const char *prefix)
{
    const Settings settings = options_settings(options);
    const Outcome outcome = {.text = hunt->find.input, .failure = &hunt->find.record};
    const char *given = hunt->trial.programs->given;
    Options alone = *options;
    if (hunt->trial.program_count == 1) {
        alone.under_test.given = (Strings){&given, given != NULL, 1};
        alone.under_test.command = given ? NULL : alone.under_test.command;
    }
    const char *const saved = save_failure(&outcome, &settings, prefix, options->memory);
    buffer_add_text(console_out(), "  replay: ");
    write_run_command(options, saved, console_out());
    write_helper_arguments(options, console_out());
    write_program_arguments(&alone, console_out());
    buffer_add_char(console_out(), '\n');
}

static Verdict take_turn(const Options *options, CustomHunt hunt, const char *prefix)
{
    Buffer *const out = console_out();
    for (size_t i = 0; i < hunt.trial.program_count; i++) {
        const Program *const program = &hunt.trial.programs[i];
        if (!program->compile_errors)
            continue;
        escape_between(out, "CE: ", program->name, " does not compile.\n");
        escape_lines(out, span_trim(span_of(program->compile_errors)));
        buffer_add_char(out, '\n');
        return VERDICT_FAIL;
    }
    console_flush();
    custom_hunt(&hunt);
    const Verdict verdict = hunt.find.record.verdict;
    if (verdict != VERDICT_FAIL)
        buffer_printf(out,
                      "No failure with seed %" PRIu64 ": %" PRIu64
                      " cases passed, of sizes up to %" PRIu64 ".\n",
                      hunt.seed, hunt.passed, hunt.largest);
    if (!hunt.find.at_case)
        return VERDICT_PASS;
    buffer_printf(out, "%s at case %" PRIu64, verdict == VERDICT_FAIL ? "FAIL" : "UNDECIDED",
                  hunt.find.at_case);
    name_input(", from", &hunt.find);
    if (verdict == VERDICT_FAIL)
        make_smaller(&hunt);
    record_describe(&hunt.find.record, "  ", out);
    if (verdict == VERDICT_FAIL)
        save_and_write_replay(options, &hunt, prefix);
    else if (hunt.find.size > 1)
        buffer_printf(out, "No program is blamed. --size %" PRIu64 " keeps the inputs smaller.\n",
                      hunt.find.size - 1);
    else
        buffer_add_text(out, "No program is blamed.\n");
    return verdict;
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
    const size_t turns = has_reference ? programs.count : 1;
    const char **const prefixes = NEW(memory, const char *, turns);
    for (size_t i = 0; options->save && i < turns; i++) {
        prefixes[i] =
            turns > 1 ? copy_printf(memory, "%s-%zu", options->save, i + 1) : options->save;
        save_check(prefixes[i], memory);
    }
    helpers_compile(helpers, options_jobs(options), memory);
    programs_compile(programs, options_jobs(options), memory);
    uint64_t verdicts[VERDICT_KINDS] = {0};
    for (size_t i = 0; i < turns && !interrupted(); i++) {
        const CustomHunt hunt = {
            {helpers, programs.at + i, programs.count / turns, .limits = limits},
            settings_seed(&options->settings),
            options->settings.size,
            options->settings.cases,
            options_jobs(options),
            .memory = memory};
        if (turns > 1)
            escape_between(console_out(), i > 0 ? "\n== " : "== ", programs.at[i].name, "\n");
        verdicts[take_turn(options, hunt, prefixes[i])]++;
    }
    return interrupted() ? EXIT_UNDECIDED : exit_status_of(verdicts);
}
