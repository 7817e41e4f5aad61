/* The keys that may stand both at the top of a case file and in a case. */
#include "runner/suite/loading.h"

#include <inttypes.h>

#include "problems/text/decimal.h"
#include "runner/record/record.h"
#include "solve/settings.h"

/* Each reads a key's value into the settings. Its error need not have a place. */
typedef bool Setter(Plan *plan, const Value *value, Settings *settings);

/* A list, or one text with commas or spaces between its words. */
static bool read_words(Plan *plan, const Value *value, Strings *words)
{
    Text text;
    if ((value->kind != VALUE_LIST || value->first) &&
        !value_check_filled(value, value->key->text, &plan->error))
        return false;
    text_open(&text, (Source){.value = value});
    for (Line line; text_next_line(&text, &line);)
        for (Span word; (word = span_next_word(&line.text, ",")).length > 0;)
            APPEND(plan->memory, *words, copy_span(plan->memory, word));
    text_close(&text);
    return text_check_whole(&text, &plan->error);
}

static bool set_problem(Plan *plan, const Value *value, Settings *settings)
{
    return (settings->entry = catalog_find_or_custom(value->text.start, &plan->error)) != NULL;
}

static bool set_goal(Plan *plan, const Value *value, Settings *settings)
{
    settings->has_goal = true;
    return goal_find(value->text, &settings->question, &plan->error);
}

static bool set_judge(Plan *plan, const Value *value, Settings *settings)
{
    settings->judge = judge_find(value->text.start, settings->entry, &plan->error);
    settings_follow_judge(settings);
    return settings->judge != NULL;
}

static bool set_solvers(Plan *plan, const Value *value, Settings *settings)
{
    Strings names = {0};
    SolverList *const solvers = NEW(plan->memory, SolverList, 1);
    solvers->in_case_file = true;
    if (!read_words(plan, value, &names))
        return false;
    if (names.count == 0)
        return FAIL(&plan->error, "'solvers' needs at least one of book, dfs, algorithm-x and dlx");
    for (size_t i = 0; i < names.count; i++)
        if (!solver_list_add(solvers, plan->memory, names.at[i], settings->entry, &plan->error))
            return false;
    settings->solvers = solvers;
    return true;
}

static bool set_tags(Plan *plan, const Value *value, Settings *settings)
{
    return read_words(plan, value, &settings->tags);
}

/* By the table that the flags use, once YAML's ways to write a whole number are undone. */
static bool set_limit(Plan *plan, const Value *value, Settings *settings)
{
    const char *const key = value->key->text.start, *text = value->text.start;
    SolveSettings parsed = {.terms.limits = settings->limits};
    Setting setting;
    uint64_t whole;
    if (value_to_number(value, &whole) && whole < UINT64_MAX)
        text = copy_printf(plan->memory, "%" PRIu64, whole);
    const bool read = setting_find(key, false, &setting, &plan->error) &&
                      setting_parse(setting, copy_printf(plan->memory, "'%s'", key), text, &parsed,
                                    plan->memory, &plan->error);
    settings->limits = parsed.terms.limits;
    return read;
}

static bool set_description(Plan *plan, const Value *value, Settings *settings)
{
    settings->description = copy_span(plan->memory, span_trim(value->text));
    return settings->description[0] || FAIL(&plan->error, "'description' is empty");
}

/* Taking a "no" for a reason would skip the very case that its author wanted run. */
static bool set_skip(Plan *plan, const Value *value, Settings *settings)
{
    const Span reason = span_trim(value->text);
    uint64_t number;
    const bool is_no = span_is_one_of(reason, "false no off n f none never") ||
                       (numeral_parse(reason, value->plain, &number) && number == 0);
    settings->skip = is_no ? "" : copy_span(plan->memory, reason);
    if (value->plain && span_is_one_of(reason, "true yes on"))
        return FAIL(&plan->error, "'skip' takes the reason, as in 'skip: too slow for CI'");
    return reason.length > 0 || FAIL(&plan->error, "'skip' is empty");
}

/* A generator needs its arguments after the file's tree has gone. `text` gets all the words. */
static Value *keep_value(Memory *memory, const Value *value, Buffer *text)
{
    Value *const copy = NEW(memory, Value, 1);
    *copy = *value;
    copy->text = span_of(copy_span(memory, value->text));
    copy->key = value->key ? keep_value(memory, value->key, text) : NULL;
    copy->next = NULL;
    buffer_printf(text, "%s\n", copy->text.start);
    for (Value **part = &copy->first, *next = value->first; next; part = &(*part)->next) {
        *part = keep_value(memory, next, text);
        next = next->next;
    }
    return copy;
}

static bool set_argument(Plan *plan, const Value *value, Settings *settings)
{
    const Parameter *const parameter = catalog_parameter_named(value->key->text.start);
    const char *text = copy_span(plan->memory, value->text);
    uint64_t number = 0;
    if (parameter->type == PARAMETER_NUMBER &&
        !member_read_number(value, 1, UINT32_MAX, &number, &plan->error))
        return false;
    if (parameter->type == PARAMETER_SWITCH) {
        if (!span_is_one_of(value->text, "true false"))
            return FAIL(&plan->error, "'%s' is true or false, not '%.40s'", parameter->key, text);
        number = span_is_one_of(value->text, "true");
        text = number ? "true" : "false";
    }
    Buffer words = {0};
    const Value *const kept =
        parameter->takes_list ? keep_value(plan->memory, value, &words) : NULL;
    APPEND(plan->memory, settings->reading.arguments,
           ((Argument){parameter->key, kept ? copy_and_free(plan->memory, &words) : text,
                       (uint32_t)number, kept}));
    return true;
}

/* They are read in this order, and then the problems' parameters. */
static const struct SettingKey {
    const char *name;
    Setter *set;
    bool takes_list;
} setting_keys[] = {
    {"problem", set_problem, false}, {"goal", set_goal, false},
    {"judge", set_judge, false},     {"solvers", set_solvers, true},
    {"tags", set_tags, true},        {"description", set_description, false},
    {"skip", set_skip, false},       {"timeout", set_limit, false},
    {"max_nodes", set_limit, false}, {"max_memory", set_limit, false},
};

Choices with_setting_keys(Choices keys)
{
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        choices_add(&keys, setting_keys[i].name);
    for (size_t i = 0; catalog_parameter(i); i++)
        choices_add(&keys, catalog_parameter(i)->key);
    return keys;
}

static bool read_setting(const Map *map, struct SettingKey key, Settings *settings)
{
    Error *const error = &map->plan->error;
    const Value *const value = value_member(map->value, key.name);
    return !value ||
           ((key.takes_list || member_check_text(value, error)) &&
            key.set(map->plan, value, settings)) ||
           map_check(map, error_place(error, value->at));
}

static bool fail_at_key(const Map *map, const char *key)
{
    map->plan->error.at = value_member(map->value, key)->at;
    return map_check(map, false);
}

bool map_read_settings(const Map *map, const ProblemEntry *entry, Settings *settings)
{
    bool read = true, has_arguments = true;
    const char *blamed = NULL;
    const bool names_problem =
        value_member(map->value, "problem") || value_member(map->value, "judge");
    *settings = (Settings){.entry = names_problem ? NULL : entry};
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        read &= read_setting(map, setting_keys[i], settings);
    for (size_t i = 0; catalog_parameter(i); i++)
        has_arguments &= read_setting(map,
                                      (struct SettingKey){catalog_parameter(i)->key, set_argument,
                                                          catalog_parameter(i)->takes_list},
                                      settings);
    if (has_arguments &&
        (!settings->entry ||
         problem_check_arguments(settings->entry->problem, settings->reading.arguments, &blamed,
                                 &map->plan->error) ||
         (map->plan->error.at.line > 0 && argument_for(settings->reading.arguments, blamed).value
              ? map_check(map, false)
              : fail_at_key(map, blamed))))
        return read;
    settings->reading.arguments.count = 0;
    return false;
}

bool map_check_solvers(const Map *map, const Settings *own)
{
    return !own->solvers || solver_list_check_use(own->solvers, &map->plan->error) ||
           fail_at_key(map, "solvers");
}
