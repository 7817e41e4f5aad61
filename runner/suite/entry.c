/* One entry of a case file's `cases`: where its instances come from, and what it expects. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

#include "catalog/properties.h"
#include "problems/text/decimal.h"
#include "runner/base/files.h"
#include "runner/suite/tree.h"
#include "solve/settings.h"

enum {
    KEY_NAME = SETTING_KEYS,
    KEY_EXPECT,
    KEY_EXPECT_FILE,
    KEY_INPUT,
    KEY_FILE,
    KEY_GENERATE,
    FIRST_FIELD_KEY, /* the problems' own keys, such as `pieces` */
};

/* Problems may share a key. */
static void add_case_keys(const Problem *problem, Choices *keys)
{
    for (const char *const *key = problem->input.case_keys; *key; key++) {
        int known = 0;
        while (known < keys->count && strcmp(keys->names[known], *key) != 0)
            known++;
        if (known == keys->count)
            choices_add(keys, *key);
    }
}

Choices entry_keys(void)
{
    static const char *const names[] = {"name",  "expect", "expect_file",
                                        "input", "file",   "generate"};
    Choices keys = setting_keys();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        choices_add(&keys, names[i]);
    for (size_t i = 0; i < problem_count; i++)
        add_case_keys(catalog[i].problem, &keys);
    add_parameter_keys(&keys);
    return keys;
}

/* Reads the file that a key names, relative to the case file. */
static bool read_named_file(const Map *spec, int key, const char **path, Buffer *text)
{
    Plan *const plan = spec->plan;
    const char *name = "";
    if (!map_text(spec, key, &name))
        return false;
    const char *const slash = name[0] == '/' ? NULL : strrchr(spec->file, '/');
    const bool is_dash = !slash && strcmp(name, STANDARD_INPUT) == 0;
    *path = copy_printf(plan->memory, "%s%.*s%s", is_dash ? "./" : "",
                        slash ? (int)(slash - spec->file) + 1 : 0, spec->file, name);
    Error cause;
    plan_note_use(plan, *path);
    if (plan->read(*path, MAX_INPUT_MIB, text, &cause))
        return true;
    if (cause.at.line == 0)
        return FAIL_AT(&plan->error, spec->values[key]->at, "%.200s: %.150s", *path, cause.message);
    plan->error_file = *path;
    plan->error = cause;
    return false;
}

/* Where every line and every # counts, YAML's joining of lines and its comments change the
 * instance. A drawing's rows are known even if they are joined, but its layers are not. */
static bool check_whole(const Map *spec, const Value *value, const Value *member)
{
    Error *const error = &spec->plan->error;
    const char *const key = member->key->text.start;
    const Value *const lost = value == member ? member_lost_text(member) : NULL;
    const bool is_input = member == spec->values[KEY_INPUT];
    /* No drawing goes on after a size, a number or a name. */
    const bool is_no_drawing =
        strpbrk(value->text.start, "23456789aeiu") ||
        (span_is(member->key->text, "expect") && value_to_number(value, &(uint64_t){0}));
    if (lost && (is_input || !is_no_drawing))
        return FAIL_AT(error, lost->at,
                       "YAML takes '%.*s' for a comment. If it is part of '%s', that needs quotes "
                       "or a | block, as in '%s: |' with the lines below it; if not, put a space "
                       "and words after the #",
                       SHOWN(lost->text), key,
                       span_is(member->key->text, "pieces") ? "shape" : key);
    if (value->folded && (is_input || span_has(span_trim(value->text), '\n')))
        return FAIL_AT(error, value->at,
                       "YAML joins these lines into one; write '%s: |' to keep them apart",
                       value->key ? value->key->text.start : key);
    if (is_input && value_is_null(value) && value->text.length > 0)
        return FAIL_AT(error, value->at,
                       "in YAML this is no value; if it is a name, put it in quotes");
    for (const Value *part = value->first; part && value->kind != VALUE_TEXT; part = part->next)
        if (!check_whole(spec, part, part->key ? part : member))
            return false;
    return true;
}

/* A line for each element, and for each list in a list. With `numerals`, YAML's ways to write a
 * number become digits. */
static void write_value(const Value *value, bool numerals, char end, Buffer *out)
{
    const bool is_row = value->kind == VALUE_LIST && !value->key;
    for (const Value *part = value->first; part; part = part->next)
        write_value(part, numerals, (char)(!part->next ? end : is_row ? ' ' : '\n'), out);
    if (value->first)
        return;
    uint64_t number;
    if (numerals && value_to_number(value, &number) && number < UINT64_MAX)
        buffer_printf(out, "%" PRIu64, number);
    else
        for (size_t i = 0; i < value->text.length && !value_is_null(value); i++)
            buffer_add(out, value->text.start + i, !numerals || value->text.start[i] != '_');
    buffer_add_char(out, end);
}

static bool read_whole_input(const Map *spec, Group *group, int key)
{
    Plan *const plan = spec->plan;
    const Value *const input = key == KEY_INPUT ? spec->values[key] : NULL;
    Origin origin = {plan, spec->file};
    Buffer text = {0};
    bool read = input ? input->kind == VALUE_LIST ||
                            value_check_filled(input, input->key->text, &plan->error)
                      : read_named_file(spec, key, &origin.file, &text);
    read = read && group_read(group, (Source){buffer_span(&text), .value = input}, false, &origin);
    if (read && input && plan->keeps_inputs)
        write_value(input, false, '\n', &text);
    if (read && plan->keeps_inputs)
        group->input = span_of(copy_and_free(plan->memory, &text));
    buffer_free(&text);
    return read;
}

static bool is_case_key(const Problem *problem, Span name)
{
    const char *const *key = problem->input.case_keys;
    while (*key && !span_is(name, *key))
        key++;
    return *key != NULL;
}

/* The one key that says where the instances come from; a problem's own keys count as one. */
static int find_source(const Map *spec, const Problem *problem)
{
    const char *const own = problem->input.case_keys[0];
    Choices parameters = {0};
    add_parameter_keys(&parameters);
    int source = -1;
    bool is_clear = true;
    for (int key = KEY_INPUT; key < spec->keys->count - parameters.count; key++) {
        const char *const name = spec->keys->names[key];
        if (!spec->values[key])
            continue;
        const Position at = spec->values[key]->at;
        if (key >= FIRST_FIELD_KEY && !is_case_key(problem, span_of(name)))
            is_clear = map_check(spec, FAIL_AT(&spec->plan->error, at, "'%s' is not a key of %s",
                                               name, problem->name));
        else if (source >= 0 && source < FIRST_FIELD_KEY)
            is_clear = map_check(spec, FAIL_AT(&spec->plan->error, at,
                                               "a case takes '%s' or '%s', not both",
                                               spec->keys->names[source], name));
        else
            source = key;
    }
    if (source < 0 && is_clear && !spec->has_bad_key)
        map_check(spec, FAIL_AT(&spec->plan->error, spec->value->at,
                                "this case has no instance; give it %s%sinput, file or generate",
                                own ? own : "", own ? ", " : ""));
    return is_clear ? source : -1;
}

static bool read_instances(const Map *spec, Group *group)
{
    const Problem *const problem = group->settings.entry->problem;
    const int source = find_source(spec, problem);
    for (int key = KEY_EXPECT; problem->input.one_per_text && key < spec->keys->count; key++) {
        const Value *const member = spec->values[key];
        if (member &&
            (key == KEY_EXPECT || key == KEY_INPUT || is_case_key(problem, member->key->text)) &&
            !map_check(spec, check_whole(spec, member, member)))
            return false;
    }
    if (source == KEY_INPUT || source == KEY_FILE)
        return map_check(spec, read_whole_input(spec, group, source));
    if (source == KEY_GENERATE)
        return generate_read(spec, source, group);
    for (const char *const *key = problem->input.case_keys; *key && spec->has_bad_key; key++)
        if (!spec->values[map_key(spec, *key)])
            return false; /* it is only misspelt */
    return source >= 0 && map_check(spec, group_read(group, (Source){.value = spec->value}, true,
                                                     &(Origin){spec->plan, spec->file}));
}

static bool keep_expectation(const Map *spec, Group *group)
{
    Plan *const plan = spec->plan;
    const Value *const expect = spec->values[KEY_EXPECT];
    Expectation *const expectation = &group->expectation;
    Buffer text = {0};
    if (expect && spec->values[KEY_EXPECT_FILE])
        return FAIL_AT(&plan->error, expect->at,
                       "a case takes 'expect' or 'expect_file', not both");
    if (expect && expect->kind == VALUE_MAP)
        return FAIL_AT(&plan->error, expect->at, "'expect' takes a value or a list, not keys");
    /* An item may be called 1_0, so only what can be nothing else is taken for a number. */
    const bool numerals =
        !group->settings.entry->problem->answer.read_witness ||
        (group->settings.question == QUESTION_COUNT && expect && expect->kind == VALUE_TEXT);
    bool read = true;
    if (expect) {
        *expectation = (Expectation){.file = spec->file, .at = expect->at};
        read = (expect->kind == VALUE_LIST && !numerals) ||
               value_check_filled(expect, expect->key->text, &plan->error);
        write_value(expect, numerals, '\n', &text);
    } else if (spec->values[KEY_EXPECT_FILE]) {
        read = read_named_file(spec, KEY_EXPECT_FILE, &expectation->file, &text);
    }
    if (expectation->file)
        expectation->text = span_of(copy_and_free(plan->memory, &text));
    return read;
}

static bool check_goal(const Map *spec, const Settings *settings)
{
    return settings->question != QUESTION_COUNT ||
           check_countable(settings->entry->problem, "the goal count is", spec->value->at,
                           &spec->plan->error);
}

void entry_read(const Map *spec, Settings outer, bool outer_is_sound)
{
    Plan *const plan = spec->plan;
    const Position at = spec->value->at;
    const char *name = NULL;
    Settings own;
    const bool is_sound =
        map_read_settings(spec, outer.entry, &own) && !spec->has_bad_key && outer_is_sound;
    map_check(spec, map_text(spec, KEY_NAME, &name));
    const Settings settings = settings_merge(plan->memory, own, outer);
    if (!settings.entry || (spec->values[KEY_PROBLEM] && !own.entry)) {
        if (is_sound)
            map_check(
                spec,
                FAIL_AT(&plan->error, at,
                        "this case names no problem; add one, such as 'problem: sticks', here or "
                        "at the top of the file"));
        return;
    }
    Group *const group = plan_add_group(plan, spec->file, at, settings);
    group->name = name ? copy_text(plan->memory, name) : NULL;
    if (settings.solvers)
        group->variants = solver_list_variants(settings.solvers, settings.entry);
    map_check(spec, map_check_solvers(spec, &own));
    bool read = map_check(spec, check_goal(spec, &settings));
    read &= read_instances(spec, group);
    read &= map_check(spec, keep_expectation(spec, group));
    /* What is expected depends on the goal, so it cannot be read where that may be wrong. */
    group->is_broken =
        !read || (!is_sound && settings.entry->problem->answer.countable && !settings.has_goal);
    map_check_fit(spec, &own, plan->groups.count - 1);
}
