/* One entry of a case file's `cases`: where its instances come from, and what it expects. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

#include "runner/base/files.h"
#include "runner/suite/tree.h"
#include "solve/settings.h"

enum { COMMON_SOURCES = 3 };

/* The keys that may say where the instances come from: the common ones, and then the problems' own,
 * such as `pieces`. Problems may share one. */
static Choices source_keys(void)
{
    Choices keys = {{"input", "file", "generate"}, COMMON_SOURCES};
    for (size_t i = 0; i < problem_count; i++) {
        for (const char *const *key = catalog[i].problem->input.case_keys; *key; key++) {
            int known = 0;
            while (known < keys.count && strcmp(keys.names[known], *key) != 0)
                known++;
            if (known == keys.count)
                choices_add(&keys, *key);
        }
    }
    return keys;
}

Choices entry_keys(void)
{
    Choices keys = source_keys();
    choices_add(&keys, "name");
    choices_add(&keys, "expect");
    choices_add(&keys, "expect_file");
    return with_setting_keys(keys);
}

/* Reads the file that a key names, relative to the case file. */
static bool read_named_file(const Map *spec, const Group *group, const Value *value,
                            const char **path, Buffer *text)
{
    Plan *const plan = spec->plan;
    const char *const name = value->text.start;
    if (!member_check_text(value, &plan->error))
        return false;
    const char *const slash = name[0] == '/' ? NULL : strrchr(spec->file, '/');
    const bool is_dash = !slash && strcmp(name, STANDARD_INPUT) == 0;
    *path = copy_printf(plan->memory, "%s%.*s%s", is_dash ? "./" : "",
                        slash ? (int)(slash - spec->file) + 1 : 0, spec->file, name);
    Error cause;
    plan_note_use(plan, *path);
    if (plan->read(*path, MAX_INPUT_MIB, group->settings.entry == &custom_entry, text, &cause))
        return true;
    if (cause.at.line == 0)
        return FAIL_AT(&plan->error, value->at, "%.200s: %.150s", *path, cause.message);
    plan->error_file = *path;
    plan->error = cause;
    return false;
}

/* Where every line and every # counts, YAML's joining of lines and its comments change the
 * instance. A drawing's rows are known even if they are joined, but its layers are not. */
static bool check_whole(const Value *value, const Value *member, Error *error)
{
    const char *const key = member->key->text.start;
    const Value *const lost = value == member ? member_lost_text(member) : NULL;
    const bool is_input = span_is(member->key->text, "input");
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
        if (!check_whole(part, part->key ? part : member, error))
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

/* As `solve --all` does: a line for each part of a solution, and then an empty one. */
static void write_solutions(const Value *list, Buffer *out)
{
    for (const Value *solution = list->first; solution; solution = solution->next) {
        const Value *const parts = solution->kind == VALUE_TEXT ? solution : solution->first;
        for (const Value *part = parts; part; part = part == solution ? NULL : part->next)
            write_value(part, false, '\n', out);
        buffer_add_char(out, '\n');
    }
}

/* A program answers a 0/1 matrix with the numbers of rows, so it gets those, unless a judge has a
 * form of its own. */
static void keep_rows(Plan *plan, Group *group, const Value *rows)
{
    Buffer text = {0};
    if (!rows || !plan->keeps_inputs || group->settings.judge || plan->command_line.judge)
        return;
    write_value(rows, false, '\n', &text);
    group->input = span_of(copy_and_free(plan->memory, &text));
}

/* The input or answer of a problem that we do not know may well be "". */
static bool check_filled(const Group *group, const Value *value, Error *error)
{
    return (group->settings.entry == &custom_entry && !value_is_null(value)) ||
           value_check_filled(value, value->key->text, error);
}

static bool read_whole_input(const Map *spec, Group *group, const Value *source)
{
    Plan *const plan = spec->plan;
    const Value *const input = span_is(source->key->text, "input") ? source : NULL;
    Origin origin = {plan, spec->file};
    Buffer text = {0};
    bool read = input ? input->kind == VALUE_LIST || check_filled(group, input, &plan->error)
                      : read_named_file(spec, group, source, &origin.file, &text);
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

/* The one member that says where the instances come from; a problem's own keys count as one. */
static const Value *find_source(const Map *spec, const Problem *problem)
{
    Error *const error = &spec->plan->error;
    const char *const own = problem->input.case_keys[0];
    const Choices keys = source_keys();
    const Value *source = NULL;
    bool is_clear = true;
    for (int key = 0; key < keys.count; key++) {
        const Value *const member = value_member(spec->value, keys.names[key]);
        if (!member)
            continue;
        if (key >= COMMON_SOURCES && !is_case_key(problem, member->key->text))
            is_clear = map_check(spec, FAIL_AT(error, member->at, "'%s' is not a key of %s",
                                               keys.names[key], problem->name));
        else if (source && !is_case_key(problem, source->key->text))
            is_clear =
                map_check(spec, FAIL_AT(error, member->at, "a case takes '%s' or '%s', not both",
                                        source->key->text.start, keys.names[key]));
        else
            source = member;
    }
    if (!source && is_clear && !spec->has_bad_key)
        map_check(spec, FAIL_AT(error, spec->value->at,
                                "this case has no instance; give it %s%sinput, file or generate",
                                own ? own : "", own ? ", " : ""));
    return is_clear ? source : NULL;
}

static bool read_instances(const Map *spec, Group *group)
{
    const Problem *const problem = group->settings.entry->problem;
    const Value *const source = find_source(spec, problem);
    for (const Value *each = spec->value->first; each && problem->input.one_per_text;
         each = each->next)
        if ((span_is_one_of(each->key->text, "expect input") ||
             is_case_key(problem, each->key->text)) &&
            !check_whole(each, each, &spec->plan->error))
            return map_check(spec, false);
    if (!source)
        return false;
    if (span_is(source->key->text, "generate") && group->settings.entry == &custom_entry)
        return map_check(spec, FAIL_AT(&spec->plan->error, source->at,
                                       "custom has no families; `stress` takes a --generator"));
    if (span_is(source->key->text, "generate"))
        return generate_read(spec, source, group);
    if (!is_case_key(problem, source->key->text))
        return map_check(spec, read_whole_input(spec, group, source));
    for (const char *const *key = problem->input.case_keys; *key && spec->has_bad_key; key++)
        if (!value_member(spec->value, *key))
            return false; /* it is only misspelt */
    keep_rows(spec->plan, group, value_member(spec->value, "matrix"));
    return map_check(spec, group_read(group, (Source){.value = spec->value}, true,
                                      &(Origin){spec->plan, spec->file}));
}

static bool keep_expectation(const Map *spec, Group *group)
{
    Plan *const plan = spec->plan;
    const Value *const expect = value_member(spec->value, "expect");
    const Value *const file = value_member(spec->value, "expect_file");
    Expectation *const expectation = &group->expectation;
    Buffer text = {0};
    if (expect && file)
        return FAIL_AT(&plan->error, expect->at,
                       "a case takes 'expect' or 'expect_file', not both");
    if (expect && expect->kind == VALUE_MAP)
        return FAIL_AT(&plan->error, expect->at, "'expect' takes a value or a list, not keys");
    const bool is_list = group->settings.question == QUESTION_LIST;
    /* An item may be called 1_0, so only what can be nothing else is taken for a number. */
    const bool numerals =
        (!group->settings.entry->problem->answer.read_witness &&
         group->settings.entry != &custom_entry) ||
        (group->settings.question == QUESTION_COUNT && expect && expect->kind == VALUE_TEXT) ||
        (is_list && expect && value_to_number(expect, &(uint64_t){0}));
    bool read = true;
    if (expect) {
        *expectation = (Expectation){.file = spec->file, .at = expect->at};
        read =
            (expect->kind == VALUE_LIST && !numerals) || check_filled(group, expect, &plan->error);
        if (is_list && expect->kind == VALUE_LIST)
            write_solutions(expect, &text);
        else
            write_value(expect, numerals, '\n', &text);
    } else if (file) {
        read = read_named_file(spec, group, file, &expectation->file, &text);
    }
    if (expectation->file)
        expectation->text = span_of(copy_and_free(plan->memory, &text));
    return read;
}

void entry_read(const Map *spec, Settings outer, bool outer_is_sound)
{
    Plan *const plan = spec->plan;
    const Position at = spec->value->at;
    const Value *const name = value_member(spec->value, "name");
    Settings own;
    const bool is_sound =
        map_read_settings(spec, outer.entry, &own) && !spec->has_bad_key && outer_is_sound;
    const bool has_name = map_check(spec, member_check_text(name, &plan->error)) && name;
    const Settings settings = settings_merge(plan->memory, own, outer);
    if (!own.entry) {
        map_check(
            spec,
            !is_sound ||
                FAIL_AT(&plan->error, at,
                        "this case names no problem; add one, such as 'problem: sticks', here or "
                        "at the top of the file"));
        return;
    }
    Group *const group = plan_add_group(plan, spec->file, at, settings);
    group->name = has_name ? copy_span(plan->memory, name->text) : NULL;
    if (settings.solvers)
        group->variants = solver_list_variants(settings.solvers, settings.entry);
    map_check_solvers(spec, &own);
    bool read = map_check(spec, settings.question == QUESTION_SOLVE ||
                                    check_countable(own.entry->problem,
                                                    settings.question == QUESTION_LIST
                                                        ? "the goal all is"
                                                        : "the goal count is",
                                                    at, &plan->error));
    read &= read_instances(spec, group);
    read &= map_check(spec, keep_expectation(spec, group));
    /* What is expected depends on the goal, so it cannot be read where that may be wrong. */
    group->is_broken =
        !read || (!is_sound && settings.entry->problem->answer.countable && !settings.has_goal);
    map_check_fit(spec, &own, plan->groups.count - 1);
}
