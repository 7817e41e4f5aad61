#include "solve/settings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/choices.h"

enum { MOST_JOBS = 256, MOST_SHARDS = 1000000 };

#define AT(member) offsetof(SolveSettings, member)

/* Besides these, each problem's parameters and what its reduction tries in turn. */
static const Setting table[] = {
    {"judge", SETTING_JUDGE, .scope = FOR_JUDGED},
    {"solver", SETTING_TEXT, .offset = AT(solver)},
    {"solvers", SETTING_LIST, .offset = AT(solvers)},
    {"without", SETTING_LIST, .offset = AT(without)},
    {"goal", SETTING_GOAL, .scope = FOR_ANY},
    {"timeout", SETTING_SECONDS, .offset = AT(terms.limits.seconds)},
    {"max_nodes", SETTING_NUMBER, AT(terms.limits.nodes), MOST_NODES, FOR_ANY},
    {"max_memory", SETTING_MEMORY, .most = MOST_MIB},
    {"max_solutions", SETTING_NUMBER, AT(terms.most_solutions), MOST_NODES, FOR_COUNTABLE},
    {"cheapest", SETTING_NUMBER, AT(cheapest), MOST_NODES, FOR_MATRIX},
    {"seed", SETTING_SEED, .most = UINT64_MAX - 1},
    {"jobs", SETTING_THREADS, .most = MOST_JOBS},
    {"shard", SETTING_SHARD, .scope = FOR_ANY},
    {"trace", SETTING_SWITCH, .offset = AT(trace)},
    {"family", SETTING_TEXT, .offset = AT(family)},
    {"size", SETTING_NUMBER, AT(size), UINT32_MAX, FOR_ANY},
    {"cases", SETTING_NUMBER, AT(cases), MOST_NODES, FOR_ANY},
    {"encoding", SETTING_TEXT, AT(encoding), .scope = FOR_ENCODED},
    {"format", SETTING_TEXT, .offset = AT(format)},
};

/* ---- Finding ---- */

static bool is_key(const char *key, const char *typed)
{
    for (; *key && (*key == *typed || (*key == '_' && *typed == '-')); key++)
        typed++;
    return !*key && !*typed;
}

/* Numbers all the settings from 0: the table's, the candidates, and the parameters. One that is not
 * there has no key. False past the last. */
static bool setting_at(size_t number, Setting *setting)
{
    const size_t row = number - COUNT_OF(table);
    if (number < COUNT_OF(table))
        *setting = table[number];
    else if (row < problem_count)
        *setting = (Setting){catalog[row].candidate, SETTING_NUMBER,
                             AT(candidates) + row * sizeof(uint64_t), UINT32_MAX, FOR_CANDIDATE};
    else if (catalog_parameter(row - problem_count))
        *setting = (Setting){catalog_parameter(row - problem_count)->key, SETTING_PARAMETER,
                             row - problem_count, UINT32_MAX, FOR_PARAMETER};
    else
        return false;
    return true;
}

bool setting_find(const char *key, bool for_reading, Setting *setting, Error *error)
{
    Choices keys = {.count = 0};
    bool found = false;
    Setting each;
    for (size_t i = 0; setting_at(i, &each); i++) {
        if (!each.key)
            continue;
        choices_add(&keys, each.key);
        if (is_key(each.key, key) && (!found || for_reading))
            *setting = each;
        found |= is_key(each.key, key);
    }
    return found || choose(&keys, "setting", key, strlen(key), error) >= 0;
}

bool setting_applies(Setting setting, const ProblemEntry *entry)
{
    switch (setting.scope) {
    case FOR_COUNTABLE:
        return entry->problem->answer.countable;
    case FOR_MATRIX:
        return !entry->reduce;
    case FOR_ENCODED:
        return entry->has_encodings;
    case FOR_SHUFFLED:
        return entry->problem->shuffle != NULL;
    case FOR_JUDGED:
        return entry->judges->count > 0;
    case FOR_CANDIDATE:
        return entry->candidate && strcmp(entry->candidate, setting.key) == 0;
    case FOR_PARAMETER:
        return problem_parameter(entry->problem, setting.key) != NULL;
    case FOR_ANY:
        break;
    }
    return true;
}

void write_problems_for(Setting setting, Buffer *out)
{
    size_t left = 0;
    for (size_t i = 0; i < problem_count; i++)
        left += setting_applies(setting, &catalog[i]);
    for (size_t i = 0; i < problem_count; i++) {
        if (!setting_applies(setting, &catalog[i]))
            continue;
        left--;
        buffer_printf(out, "%s%s", catalog[i].problem->name,
                      left > 1    ? ", "
                      : left == 1 ? " and "
                                  : "");
    }
}

bool check_countable(const Problem *problem, const char *subject, Position at, Error *error)
{
    if (problem->answer.countable)
        return true;
    Buffer names = {0};
    write_problems_for((Setting){.scope = FOR_COUNTABLE}, &names);
    if (names.failed)
        error_set_memory(error);
    else
        error_set(error, at, "%s for %s, not for %s", subject, buffer_text(&names), problem->name);
    buffer_free(&names);
    return false;
}

/* ---- Parsing ---- */

/* One value on its way to its place. */
typedef struct Parse {
    Setting setting;
    const char *label, *value;
    Memory *memory;
    Error *error;
} Parse;

static bool refuse(const Parse *parse, const char *wanted)
{
    return FAIL(parse->error, "%s takes %s, not '%.100s'", parse->label, wanted, parse->value);
}

static bool parse_switch(const Parse *parse, bool *truth)
{
    *truth = !parse->value || span_is_one_of(span_of(parse->value), "true");
    return *truth || span_is_one_of(span_of(parse->value), "false") ||
           refuse(parse, "true or false");
}

static bool parse_number(const Parse *parse, uint64_t least, uint64_t *number)
{
    uint64_t parsed;
    if (!span_to_number(span_of(parse->value), &parsed) || parsed < least ||
        parsed > parse->setting.most)
        return FAIL(parse->error,
                    "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%.100s'",
                    parse->label, least, parse->setting.most, parse->value);
    *number = parsed;
    return true;
}

/* A plain decimal such as 10, 0.5 or 1e-3. strtod() goes by the locale's decimal point, which a
 * program that calls the library may have set, so it is given none. */
static bool parse_decimal(const char *text, double *number)
{
    static const char digits[] = "0123456789";
    char plain[64];
    text += *text == '+';
    const size_t whole = strspn(text, digits);
    const char *const fraction = text + whole + (text[whole] == '.');
    const size_t places = strspn(fraction, digits);
    char *end = (char *)fraction + places;
    const long exponent = to_upper(*end) == 'E' && end[1] > ' ' ? strtol(end + 1, &end, 10) : 0;
    if (*end || whole + places == 0 || whole + places > sizeof plain / 2 || labs(exponent) > 999)
        return false;
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, text, (int)places, fraction,
             exponent - (long)places);
    *number = strtod(plain, NULL);
    return *number <= MOST_SECONDS;
}

static bool parse_real(const Parse *parse, double *place)
{
    const bool is_time = parse->setting.type == SETTING_SECONDS;
    double number;
    if (!parse_decimal(parse->value, &number) || (is_time && number == 0))
        return refuse(parse, is_time ? "a positive number of seconds, such as 0.5"
                                     : "a number such as 10");
    *place = number;
    return true;
}

static bool keep_text(const Parse *parse, Span text, const char **place)
{
    const char *const copy = keep_bytes(parse->memory, text.start, text.length);
    *place = copy ? copy : *place;
    return copy || FAIL_MEMORY(parse->error);
}

static bool add_text(const Parse *parse, Span text, Strings *list)
{
    const char *copy = NULL;
    return keep_text(parse, text, &copy) &&
           (PUSH(parse->memory, *list, copy) || FAIL_MEMORY(parse->error));
}

static bool add_words(const Parse *parse, Strings *list)
{
    const size_t before = list->count;
    for (Span rest = span_of(parse->value), word; (word = span_next_word(&rest, ",")).length > 0;)
        if (!add_text(parse, word, list))
            return false;
    return list->count > before || refuse(parse, "at least one name");
}

static bool parse_shard(const Parse *parse, Division *division)
{
    Span rest = span_of(parse->value);
    Span first;
    uint64_t number;
    uint64_t count;
    if (!span_cut(&rest, '/', &first) || !span_to_number(first, &number) ||
        !span_to_number(rest, &count) || number < 1 || number > count || count > MOST_SHARDS)
        return refuse(parse, "K/N, with K from 1 to N and N at most a million");
    division->number = (uint32_t)number;
    division->count = (uint32_t)count;
    return true;
}

static bool parse_goal(const Parse *parse, SolveSettings *settings)
{
    const Choices goals = {{question_names[QUESTION_SOLVE], question_names[QUESTION_COUNT]}, 2};
    const int goal = choose(&goals, "goal", parse->value, strlen(parse->value), parse->error);
    if (goal < 0)
        return false;
    settings->has_goal = true;
    settings->goal = (Question)goal;
    return true;
}

static bool parse_judge(const Parse *parse, SolveSettings *settings)
{
    const Judge *const judge = judge_find(parse->value, NULL, parse->error);
    settings->judge = judge ? judge : settings->judge;
    return judge != NULL;
}

bool arguments_put(Arguments *arguments, Argument argument, Memory *memory)
{
    for (size_t i = 0; i < arguments->count; i++) {
        if (strcmp(arguments->at[i].key, argument.key) == 0) {
            arguments->at[i] = argument;
            return true;
        }
    }
    return PUSH(memory, *arguments, argument);
}

static bool add_argument(const Parse *parse, Arguments *arguments)
{
    const Parameter *const parameter = catalog_parameter(parse->setting.offset);
    Argument argument = {.key = parameter->key};
    uint64_t number = 0;
    bool truth = false;
    if ((parameter->type == PARAMETER_NUMBER && !parse_number(parse, 1, &number)) ||
        (parameter->type == PARAMETER_SWITCH && !parse_switch(parse, &truth)))
        return false;
    argument.number = (uint32_t)number | truth;
    const char *const text = parameter->type != PARAMETER_SWITCH ? parse->value
                             : truth                             ? "true"
                                                                 : "false";
    return keep_text(parse, span_of(text), &argument.text) &&
           (arguments_put(arguments, argument, parse->memory) || FAIL_MEMORY(parse->error));
}

static bool parse_term(const Parse *parse, Terms *terms)
{
    const SettingType type = parse->setting.type;
    uint64_t number;
    if (!parse_number(parse, type == SETTING_SEED ? 0 : 1, &number))
        return false;
    if (type == SETTING_MEMORY)
        terms->limits.bytes = number > SIZE_MAX >> 21 ? SIZE_MAX / 2 : (size_t)number << 20;
    else if (type == SETTING_THREADS)
        terms->division.threads = (uint32_t)number;
    else
        terms->seed = number;
    terms->is_seeded |= type == SETTING_SEED;
    return true;
}

bool setting_parse(Setting setting, const char *label, const char *value, void *holder,
                   Memory *memory, Error *error)
{
    const Parse parse = {setting, label, value, memory, error};
    SolveSettings *const settings = holder;
    void *const place = (char *)holder + setting.offset;
    switch (setting.type) {
    case SETTING_SWITCH:
        return parse_switch(&parse, place);
    case SETTING_TEXT:
        return keep_text(&parse, span_of(value), place);
    case SETTING_TEXTS:
        return add_text(&parse, span_of(value), place);
    case SETTING_LIST:
        return add_words(&parse, place);
    case SETTING_NUMBER:
        return parse_number(&parse, 1, place);
    case SETTING_SECONDS:
    case SETTING_PERCENT:
        return parse_real(&parse, place);
    case SETTING_MEMORY:
    case SETTING_SEED:
    case SETTING_THREADS:
        return parse_term(&parse, &settings->terms);
    case SETTING_SHARD:
        return parse_shard(&parse, &settings->terms.division);
    case SETTING_GOAL:
        return parse_goal(&parse, settings);
    case SETTING_JUDGE:
        return parse_judge(&parse, settings);
    case SETTING_PARAMETER:
        break;
    }
    return add_argument(&parse, &settings->arguments);
}

/* ---- Using ---- */

bool solve_check(Query query, const Variant *variant, Error *error)
{
    if (question_counts(query.question) &&
        !check_countable(query.problem, "counting is", NOWHERE, error))
        return false;
    return variant_applies(variant, query.instance) ||
           FAIL(error, "%s does not take %s; use the solver dlx", solver_name(variant->kind),
                solver_lacks(variant->kind));
}

bool settings_variant(const SolveSettings *settings, const ProblemEntry *entry,
                      const void *instance, Variant *variant, Error *error)
{
    const char *const name =
        settings->solver ? settings->solver
                         : solver_name(instance ? default_solver(entry, instance) : SOLVER_DFS);
    if (!variant_parse(entry, span_of(name), variant, error))
        return false;
    for (size_t i = 0; i < settings->without.count; i++) {
        Error cause;
        if (!variant_turn_off(variant, span_of(settings->without.at[i]), &cause))
            return FAIL(error, "%.50s: %.250s (`crosscover help %s` lists each solver's rules)",
                        name, cause.message, entry->problem->name);
    }
    return true;
}

bool settings_generator(const SolveSettings *settings, const ProblemEntry *entry,
                        Generator *generator, Error *error)
{
    *generator = (Generator){entry, .seed = settings_seed(settings), .judge = settings->judge,
                             .arguments = settings->arguments};
    return generator_choose(generator, settings->family, settings->size, error);
}
