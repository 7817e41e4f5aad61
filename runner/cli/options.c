#include "runner/cli/options.h"

#include <getopt.h>
#include <string.h>

#include "core/choices.h"
#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/process/quota.h"

enum { OPERAND = 1, FIRST_FLAG = 256, MOST_ARGUMENT_MIB = 1 };

Span read_or_exit(const char *path, uint64_t most_mib, bool is_literal, Memory *memory)
{
    Buffer text = {0};
    Error error;
    if (!input_read_all(path, most_mib, is_literal, &text, &error))
        exit_with_error(input_name(path), &error);
    return span_of(copy_and_free(memory, &text));
}

/* Whichever of two values won, the other would be dropped in silence. */
static void refuse_second_value(const Options *options, const Flag *flag, const char *value)
{
    if (!value || flag->setting.type == SETTING_TEXTS || flag->setting.type == SETTING_LIST)
        return;
    for (size_t i = 0; i < options->given.count; i++) {
        const GivenFlag before = options->given.at[i];
        if (before.flag == flag && strcmp(before.value, value) != 0)
            exit_with_message("--%s takes one value, but is given both '%s' and '%s'", flag->name,
                              before.value, value);
    }
}

static void set_flag(Options *options, const Flag *flag, const char *value)
{
    Memory *const memory = options->memory;
    const Setting setting = flag->setting;
    Error error;
    refuse_second_value(options, flag, value);
    APPEND(memory, options->given, ((GivenFlag){flag, value}));
    if (setting.type == SETTING_PARAMETER &&
        catalog_parameter(setting.offset)->type == PARAMETER_FILE)
        value = read_or_exit(value, MOST_ARGUMENT_MIB, false, memory).start;
    if (!setting_parse(setting, copy_printf(memory, "--%s", flag->name), value, options, memory,
                       &error))
        exit_with_error(NULL, &error);
}

/* Also refuses the abbreviations that getopt_long takes: a new flag would break scripts that used
 * them. */
static void check_spelling(const struct option *known, const char *typed, const char *command)
{
    Choices choices = {0};
    Error error;
    for (; known->name; known++)
        choices_add(&choices, known->name);
    if (strcmp(typed, "-h") == 0)
        return;
    const char *const name = typed + strspn(typed, "-");
    if (choose(&choices, "flag", name, strcspn(name, "="), &error) < 0)
        exit_with_message("%s (see `crosscover %s --help`)", error.message, command);
    if (name != typed + 2)
        exit_with_message("write --%s, with two dashes", name);
}

static struct option *list_flags(const Flag *own, Memory *memory)
{
    struct option *const known = NEW(memory, struct option, MAX_CHOICES);
    for (int i = 0; own[i].name; i++)
        known[i] = (struct option){own[i].name, own[i].value ? required_argument : no_argument,
                                   NULL, FIRST_FLAG + i};
    return known;
}

Options options_parse(CommandId command, int count, char **arguments, Memory *memory)
{
    Options options = {.memory = memory, .max_node_growth = -1};
    const Flag *const own = command_flags(command, memory);
    const struct option *const known = list_flags(own, memory);
    opterr = 0;
    optind = 0;
    for (int at = 1, found; (found = getopt_long(count, arguments, "-:h", known, NULL)) != -1;
         at = optind) {
        if (found == OPERAND) {
            APPEND(memory, options.operands, optarg);
            continue;
        }
        check_spelling(known, arguments[at], arguments[0]);
        if (found == ':' || found == '?')
            exit_with_message("%s %s", arguments[at],
                              found == ':' ? "needs a value" : "takes no value");
        if (found == 'h')
            options.help = true;
        else
            set_flag(&options, &own[found - FIRST_FLAG], optarg);
    }
    options.selection.shard = options.settings.terms.division;
    options.most_bytes = bytes_within_quota(SIZE_MAX, 1);
    if (optind > 1 && strcmp(arguments[optind - 1], "--") == 0)
        options.under_test.command = arguments + optind;
    return options;
}

int option_choice(const char *noun, const char *value, const char *const *names, size_t count,
                  int otherwise)
{
    Choices choices = {0};
    Error error;
    for (size_t i = 0; i < count; i++)
        choices_add(&choices, names[i]);
    const int chosen = value ? choose(&choices, noun, value, strlen(value), &error) : otherwise;
    if (value && chosen < 0)
        exit_with_error(NULL, &error);
    return chosen;
}

Limits options_limits(const Options *options, double default_seconds)
{
    Limits limits = limits_or(options->settings.terms.limits,
                              (Limits){default_seconds, 0, DEFAULT_LIMITS.bytes});
    limits.bytes = options->most_bytes < limits.bytes ? options->most_bytes : limits.bytes;
    return limits;
}

ReadOptions options_reading(const Options *options)
{
    const SolveSettings *const settings = &options->settings;
    const Arguments arguments =
        arguments_for_judge(settings->arguments, settings->judge, true, options->memory);
    check_alloc(!options->memory->exhausted);
    return (ReadOptions){arguments, .limits = limits_for_reading(options_limits(options, 0))};
}
