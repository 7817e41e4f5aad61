/* The keys that may stand both at the top of a case file and in a case. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

#include "catalog/properties.h"
#include "problems/text/decimal.h"
#include "runner/record/record.h"
#include "solve/settings.h"

Choices setting_keys(void)
{
    return (Choices){{"problem", "solvers", "goal", "tags", "timeout", "max_nodes", "max_memory",
                      "description", "skip", "judge"},
                     SETTING_KEYS};
}

void add_parameter_keys(Choices *keys)
{
    for (size_t i = 0; catalog_parameter(i); i++)
        choices_add(keys, catalog_parameter(i)->key);
}

/* A list, or one text with commas or spaces between its words. */
static bool map_words(const Map *map, int key, Strings *words)
{
    const Value *const value = map->values[key];
    Plan *const plan = map->plan;
    if (!value || (value->kind == VALUE_LIST && !value->first))
        return true;
    if (!value_check_filled(value, value->key->text, &plan->error))
        return false;
    Text text;
    Line line;
    Next next;
    text_open(&text, (Source){.value = value});
    while ((next = text_next_line(&text, &line, &plan->error)) == NEXT_READY)
        for (Span word; (word = span_next_word(&line.text, ",")).length > 0;)
            APPEND(plan->memory, *words, copy_span(plan->memory, word));
    text_close(&text);
    return next == NEXT_END;
}

static bool read_problem(const Map *map, Settings *settings)
{
    const char *name = NULL;
    return map_text(map, KEY_PROBLEM, &name) &&
           (!name || (settings->entry = catalog_find(name, &map->plan->error)) ||
            map_fail_at(map, KEY_PROBLEM));
}

static bool read_judge(const Map *map, Settings *settings)
{
    const char *name = NULL;
    if (!map_text(map, KEY_JUDGE, &name))
        return false;
    if (name && !(settings->judge = judge_find(name, settings->entry, &map->plan->error)))
        return map_fail_at(map, KEY_JUDGE);
    settings_follow_judge(settings);
    return true;
}

static bool read_goal(const Map *map, Settings *settings)
{
    const Choices goals = {{question_names[QUESTION_SOLVE], question_names[QUESTION_COUNT]}, 2};
    const char *name = NULL;
    if (!map_text(map, KEY_GOAL, &name))
        return false;
    const int goal = name ? choose(&goals, "goal", name, strlen(name), &map->plan->error) : 0;
    settings->has_goal = name != NULL;
    settings->question = goal == 1 ? QUESTION_COUNT : QUESTION_SOLVE;
    return goal >= 0 || map_fail_at(map, KEY_GOAL);
}

static bool read_solvers(const Map *map, const ProblemEntry *entry, Settings *settings)
{
    Plan *const plan = map->plan;
    Strings names = {0};
    if (!map->values[KEY_SOLVERS])
        return true;
    if (!map_words(map, KEY_SOLVERS, &names))
        return false;
    if (names.count == 0)
        return FAIL_AT(&plan->error, map->values[KEY_SOLVERS]->at,
                       "'solvers' needs at least one of book, dfs, algorithm-x and dlx");
    settings->solvers = NEW(plan->memory, SolverList, 1);
    settings->solvers->in_case_file = true;
    for (size_t i = 0; i < names.count; i++)
        if (!solver_list_add(settings->solvers, plan->memory, names.at[i], entry, &plan->error))
            return map_fail_at(map, KEY_SOLVERS);
    return true;
}

bool map_check_solvers(const Map *map, const Settings *own)
{
    return !own->solvers || solver_list_check_use(own->solvers, &map->plan->error) ||
           map_fail_at(map, KEY_SOLVERS);
}

/* By the table that the flags use, once YAML's ways to write a whole number are undone. */
static bool read_limit(const Map *map, int key, SolveSettings *settings)
{
    Plan *const plan = map->plan;
    const char *const name = map->keys->names[key];
    const char *text = NULL;
    uint64_t whole;
    Setting setting;
    if (!map_text(map, key, &text))
        return false;
    if (!text)
        return true;
    if (value_to_number(map->values[key], &whole) && whole < UINT64_MAX)
        text = copy_printf(plan->memory, "%" PRIu64, whole);
    const char *const label = copy_printf(plan->memory, "'%s'", name);
    return (setting_find(name, false, &setting, &plan->error) &&
            setting_parse(setting, label, text, settings, plan->memory, &plan->error)) ||
           map_fail_at(map, key);
}

static bool read_limits(const Map *map, Limits *limits)
{
    SolveSettings settings = {0};
    bool read = true;
    for (int key = KEY_TIMEOUT; key <= KEY_MAX_MEMORY; key++)
        read &= map_check(map, read_limit(map, key, &settings));
    *limits = settings.terms.limits;
    return read;
}

static bool read_note(const Map *map, int key, const char **note)
{
    const char *text = NULL;
    if (!map_text(map, key, &text))
        return false;
    if (text)
        *note = copy_span(map->plan->memory, span_trim(span_of(text)));
    return !text || (*note)[0] ||
           FAIL_AT(&map->plan->error, map->values[key]->at, "'%s' is empty", map->keys->names[key]);
}

/* Taking a "no" for a reason would skip the very case that its author wanted run. */
static bool read_skip(const Map *map, const char **skip)
{
    const Value *const value = map->values[KEY_SKIP];
    uint64_t number;
    if (!read_note(map, KEY_SKIP, skip))
        return false;
    if (*skip && (span_is_one_of(span_of(*skip), "false no off n f none never") ||
                  (numeral_parse(span_of(*skip), value->plain, &number) && number == 0)))
        *skip = "";
    return !*skip || !value->plain || !span_is_one_of(span_of(*skip), "true yes on") ||
           FAIL_AT(&map->plan->error, value->at,
                   "'skip' takes the reason, as in 'skip: too slow for CI'");
}

static bool read_argument(const Map *map, const Parameter *parameter, Arguments *arguments)
{
    Plan *const plan = map->plan;
    const int key = map_key(map, parameter->key);
    const char *text = NULL;
    uint64_t number = 0;
    if (!map_text(map, key, &text) ||
        (parameter->type == PARAMETER_NUMBER && !map_number(map, key, 1, UINT32_MAX, &number)))
        return false;
    if (!text)
        return true;
    bool truth;
    if (parameter->type == PARAMETER_SWITCH && !value_to_truth(map->values[key], &truth))
        return FAIL_AT(&plan->error, map->values[key]->at, "'%s' is true or false, not '%.40s'",
                       parameter->key, text);
    if (parameter->type == PARAMETER_SWITCH) {
        number = truth;
        text = truth ? "true" : "false";
    }
    const Argument argument = {parameter->key, copy_text(plan->memory, text), (uint32_t)number};
    APPEND(plan->memory, *arguments, argument);
    return true;
}

static bool read_arguments(const Map *map, const ProblemEntry *entry, Arguments *arguments)
{
    bool read = true;
    for (size_t i = 0; catalog_parameter(i); i++)
        read &= map_check(map, read_argument(map, catalog_parameter(i), arguments));
    const char *blamed = NULL;
    return read && map_check(map, !entry ||
                                      problem_check_arguments(entry->problem, *arguments, &blamed,
                                                              &map->plan->error) ||
                                      map_fail_at(map, map_key(map, blamed)));
}

bool map_read_settings(const Map *map, const ProblemEntry *entry, Settings *settings)
{
    *settings = (Settings){0};
    bool read = map_check(map, read_problem(map, settings));
    read &= map_check(map, read_goal(map, settings));
    read &= map_check(map, read_judge(map, settings));
    if (map->values[KEY_PROBLEM] || settings->judge)
        entry = settings->entry;
    if (!map_check(map, read_solvers(map, entry, settings))) {
        settings->solvers = NULL;
        read = false;
    }
    read &= map_check(map, map_words(map, KEY_TAGS, &settings->tags));
    read &= map_check(map, read_note(map, KEY_DESCRIPTION, &settings->description));
    read &= map_check(map, read_skip(map, &settings->skip));
    read &= read_limits(map, &settings->limits);
    if (read_arguments(map, entry, &settings->reading.arguments))
        return read;
    settings->reading.arguments.count = 0;
    return false;
}
