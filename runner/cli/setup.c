#include "runner/cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/escape.h"
#include "runner/base/files.h"
#include "runner/cli/destination.h"

Settings options_settings(const Options *options)
{
    Settings settings = {.entry = options->entry,
                         .judge = options->settings.judge,
                         .has_goal = options->goal || options->all,
                         .question = options->all ? QUESTION_LIST : QUESTION_SOLVE,
                         .limits = options->settings.terms.limits,
                         .reading = {.arguments = options->settings.arguments}};
    Error error;
    if (options->goal && !goal_find(span_of(options->goal), &settings.question, &error))
        exit_with_error(NULL, &error);
    if (options->all && settings.question != QUESTION_LIST)
        exit_with_message("--all is the goal all, and goes with no other");
    settings_follow_judge(&settings);
    if ((options->under_test.files || options->under_test.unconfined) &&
        !options->under_test.command && options->under_test.given.count == 0)
        exit_with_message("--%s goes with a program to test, after -- or --program",
                          options->under_test.files ? "files" : "unconfined");
    if (options->settings.solvers.count > 0)
        settings.solvers = NEW(options->memory, SolverList, 1);
    for (size_t i = 0; i < options->settings.solvers.count; i++)
        if (!solver_list_add(settings.solvers, options->memory, options->settings.solvers.at[i],
                             options->entry, &error))
            exit_with_error(NULL, &error);
    const Problem *const problem = options->entry ? options->entry->problem : NULL;
    if (problem && !problem_check_arguments(problem, settings.reading.arguments, NULL, &error))
        exit_with_error(NULL, &error);
    return settings;
}

Format options_format(const Options *options)
{
    return (Format)option_choice("format", options->settings.format, format_names, FORMAT_COUNT,
                                 FORMAT_TEXT);
}

ExitStatus deliver_report(const Options *options, Report *report)
{
    Buffer text = {0};
    report->verbose = options->verbose;
    report->coloured = !options->output && wants_colour(STDOUT_FILENO);
    const ExitStatus status = report_write(report, options_format(options), &text);
    destination_deliver(options->output, buffer_span(&text));
    buffer_free(&text);
    return status;
}

void exit_on_plan_error(const Plan *plan, bool succeeded)
{
    if (succeeded)
        return;
    if (plan->faults.count == 0)
        exit_with_error(plan->error_file, &plan->error);
    exit_if_interrupted();
    for (size_t i = 0; i < plan->faults.count; i++)
        show_error(plan->faults.at[i].file, &plan->faults.at[i].error);
    if (plan_gave_up(plan))
        exit_with_message("stopped at the limit of %d errors; there may be more", MAX_FAULTS);
    exit(EXIT_BAD_INPUT);
}

static void add_word(Buffer *out, const char *word)
{
    buffer_add_char(out, ' ');
    quote_for_shell(out, word);
}

void write_run_command(const Options *options, const char *suite, Buffer *out)
{
    quote_for_shell(out, options->invoked_as);
    buffer_add_text(out, suite[0] == '-' ? " run ./" : " run ");
    quote_for_shell(out, strcmp(suite, input_name(NULL)) == 0 ? STANDARD_INPUT : suite);
}

void write_helper_arguments(const Options *options, Buffer *out)
{
    for (HelperKind kind = HELPER_REFERENCE; kind < HELPER_KINDS; kind++) {
        if (!options->under_test.helpers[kind])
            continue;
        buffer_printf(out, " --%s", helper_roles[kind]);
        add_word(out, options->under_test.helpers[kind]);
    }
}

void write_program_arguments(const Options *options, Buffer *out)
{
    if (options->under_test.unconfined)
        buffer_add_text(out, " --unconfined");
    if (options->under_test.files) {
        buffer_add_text(out, " --files");
        add_word(out, options->under_test.files);
    }
    for (size_t i = 0; i < options->under_test.given.count; i++) {
        buffer_add_text(out, " --program");
        add_word(out, options->under_test.given.at[i]);
    }
    if (options->under_test.command)
        buffer_add_text(out, " --");
    for (char *const *argument = options->under_test.command; argument && *argument; argument++)
        add_word(out, *argument);
}

/* A flag that fits none of a run's cases is refused, so only those that fit this one are given. */
static bool decides_verdict(const char *flag, const Group *group)
{
    static const char *const names[] = {"problem", "judge",     "goal",      "expect",
                                        "timeout", "max-nodes", "max-memory"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(flag, names[i]) == 0)
            return true;
    for (size_t i = 0; catalog_parameter(i); i++)
        if (strcmp(flag, catalog_parameter(i)->flag) == 0)
            return group_heeds(group, catalog_parameter(i)->key);
    return false;
}

/* Likewise only the solvers that its problem has, unless it has none of them. */
static void write_solvers(Strings given, Variants variants, Buffer *out)
{
    Buffer list = {0};
    for (size_t i = 0; i < (variants.count > 0 ? variants.count : given.count); i++)
        buffer_printf(&list, "%s%s", i > 0 ? "," : "",
                      variants.count > 0 ? variants.at[i].label : given.at[i]);
    add_word(out, "--solvers");
    add_word(out, buffer_span(&list).start);
    buffer_free(&list);
}

const char *rerun_command(const Options *options, const Group *group, const char *name,
                          Memory *memory)
{
    Buffer command = {0};
    Buffer glob = {0};
    for (; *name; name++)
        buffer_printf(&glob, "%s%c", strchr("*?[\\", *name) ? "\\" : "", *name);
    write_run_command(options, group->suite, &command);
    add_word(&command, "--filter");
    add_word(&command, buffer_span(&glob).start);
    if (options->settings.solvers.count > 0)
        write_solvers(options->settings.solvers, group->variants, &command);
    for (size_t i = 0; i < options->given.count; i++) {
        if (!decides_verdict(options->given.at[i].flag->name, group))
            continue;
        buffer_printf(&command, " --%s", options->given.at[i].flag->name);
        if (options->given.at[i].value)
            add_word(&command, options->given.at[i].value);
    }
    if (group->settings.entry == &custom_entry)
        write_helper_arguments(options, &command);
    write_program_arguments(options, &command);
    buffer_free(&glob);
    return copy_and_free(memory, &command);
}
