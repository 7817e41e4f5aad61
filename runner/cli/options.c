#include "runner/cli/options.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "catalog/generate.h"
#include "catalog/properties.h"
#include "core/choices.h"
#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/base/limits.h"
#include "runner/judge/pool.h"
#include "runner/suite/plan.h"

enum { MOST_SHARDS = 1000000, OPERAND = 1, FIRST_FLAG = 256 };

static _Noreturn void refuse(const Flag *flag, const char *value, const char *wanted)
{
    exit_with_message("--%s takes %s, not '%s'", flag->name, wanted, value);
}

static uint64_t parse_number(const Flag *flag, const char *value, uint64_t least, uint64_t most,
                             Memory *memory)
{
    uint64_t number;
    if (!span_to_number(span_of(value), &number) || number < least || number > most)
        refuse(flag, value,
               copy_printf(memory, "a whole number from %" PRIu64 " to %" PRIu64, least, most));
    return number;
}

static Division parse_shard(const Flag *flag, const char *value)
{
    Span rest = span_of(value);
    Span first;
    uint64_t number;
    uint64_t count;
    if (!span_cut(&rest, '/', &first) || !span_to_number(first, &number) ||
        !span_to_number(rest, &count) || number < 1 || number > count || count > MOST_SHARDS)
        refuse(flag, value, "K/N, with K from 1 to N and N at most a million");
    return (Division){(uint32_t)number, (uint32_t)count, 0};
}

static void parse_list(const Flag *flag, const char *value, Strings *list, Memory *memory)
{
    const size_t before = list->count;
    for (Span rest = span_of(value), word; (word = span_next_word(&rest, ",")).length > 0;)
        APPEND(memory, *list, copy_span(memory, word));
    if (list->count == before)
        refuse(flag, value, "at least one name");
}

static const char *read_whole(const char *path, Memory *memory)
{
    enum { MOST_ARGUMENT_MIB = 1 };
    Buffer text = {0};
    Error error;
    if (!input_read_all(path, MOST_ARGUMENT_MIB, &text, &error))
        exit_with_error(input_name(path), &error);
    return copy_and_free(memory, &text);
}

static void add_argument(Options *options, const Flag *flag, const char *value)
{
    const Parameter *const parameter = catalog_parameter(flag->offset);
    Argument argument = {parameter->key, value, parameter->type == PARAMETER_SWITCH};
    if (parameter->type == PARAMETER_NUMBER)
        argument.number = (uint32_t)parse_number(flag, value, 1, UINT32_MAX, options->memory);
    if (parameter->type == PARAMETER_FILE)
        argument.text = read_whole(value, options->memory);
    APPEND(options->memory, options->arguments, argument);
}

/* Whichever of two values won, the other would be dropped in silence. */
static void refuse_second_value(const Options *options, const Flag *flag, const char *value)
{
    if (!value || flag->type == FLAG_TEXTS || flag->type == FLAG_LIST)
        return;
    for (size_t i = 0; i < options->given.count; i++) {
        const GivenFlag before = options->given.at[i];
        if (strcmp(before.name, flag->name) == 0 && strcmp(before.value, value) != 0)
            exit_with_message("--%s takes one value, but is given both '%s' and '%s'", flag->name,
                              before.value, value);
    }
}

static void set_flag(Options *options, const Flag *flag, const char *value)
{
    refuse_second_value(options, flag, value);
    void *const member = (char *)options + flag->offset;
    APPEND(options->memory, options->given, ((GivenFlag){flag->name, value}));
    switch (flag->type) {
    case FLAG_SWITCH:
        *(bool *)member = true;
        break;
    case FLAG_TEXT:
        *(const char **)member = value;
        break;
    case FLAG_TEXTS:
        APPEND(options->memory, *(Strings *)member, value);
        break;
    case FLAG_LIST:
        parse_list(flag, value, member, options->memory);
        break;
    case FLAG_NUMBER:
        *(uint64_t *)member = parse_number(flag, value, 1, flag->most, options->memory);
        break;
    case FLAG_SEED:
        *(uint64_t *)member = parse_number(flag, value, 0, UINT64_MAX - 1, options->memory);
        break;
    case FLAG_SECONDS:
        if (!parse_decimal(value, member) || *(double *)member == 0)
            refuse(flag, value, "a positive number of seconds, such as 0.5");
        break;
    case FLAG_PERCENT:
        if (!parse_decimal(value, member))
            refuse(flag, value, "a number such as 10");
        break;
    case FLAG_SHARD:
        *(Division *)member = parse_shard(flag, value);
        break;
    case FLAG_PARAMETER:
        add_argument(options, flag, value);
        break;
    }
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

const Flag *command_flags(CommandId command, Memory *memory)
{
    struct {
        Flag *at;
        size_t count, capacity;
    } own = {0};
    for (const Flag *flag = flags; flag->name; flag++) {
        if (!(flag->commands >> command & 1))
            continue;
        if (flag->type != FLAG_PARAMETER)
            APPEND(memory, own, *flag);
        for (size_t i = 0; flag->type == FLAG_PARAMETER && catalog_parameter(i); i++) {
            const Parameter *const each = catalog_parameter(i);
            if (each->generated || (command != COMMAND_GENERATE && command != COMMAND_STRESS))
                APPEND(memory, own,
                       ((Flag){each->flag, each->value, flag->commands, FLAG_PARAMETER, i, 0,
                               each->help}));
        }
    }
    APPEND(memory, own, (Flag){0});
    assert(own.count <= MAX_CHOICES);
    return own.at;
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
    Options options = {.memory = memory, .seed = DEFAULT_SEED, .max_node_growth = -1};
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
    options.most_bytes = bytes_within_quota(SIZE_MAX, 1);
    if (optind > 1 && strcmp(arguments[optind - 1], "--") == 0)
        options.program = arguments + optind;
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
    const Limits given = {options->timeout, options->max_nodes, mib_to_bytes(options->max_memory)};
    Limits limits = limits_or(given, (Limits){default_seconds, 0, DEFAULT_LIMITS.bytes});
    limits.bytes = options->most_bytes < limits.bytes ? options->most_bytes : limits.bytes;
    return limits;
}

ReadOptions options_reading(const Options *options)
{
    const ReadOptions given = {.arguments = options->arguments};
    ReadOptions reading = reading_for_judge(options->memory, given, options->judge, true);
    reading.limits = limits_for_reading(options_limits(options, 0));
    return reading;
}
