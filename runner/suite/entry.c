/* One entry of a case file's `cases`: where its instances come from, and what it expects. */
#include "runner/suite/loading.h"

#include <string.h>

#include "catalog/properties.h"
#include "runner/base/files.h"

enum {
    KEY_NAME = SETTING_KEYS,
    KEY_EXPECT,
    KEY_EXPECT_FILE,
    KEY_INPUT,
    KEY_FILE,
    KEY_GENERATE,
    FIRST_FIELD_KEY, /* the problems' own keys, such as `pieces` */
};

Choices entry_keys(void)
{
    static const char *const names[] = {"name",  "expect", "expect_file",
                                        "input", "file",   "generate"};
    Choices keys = setting_keys();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        choices_add(&keys, names[i]);
    for (size_t i = 0; i < problem_count; i++)
        fields_list(catalog[i].problem, &keys);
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
        return FAIL_AT(&plan->error, node_position(spec->values[key]), "%.200s: %.150s", *path,
                       cause.message);
    plan->error_file = *path;
    plan->error = cause;
    return false;
}

/* Where each line counts, as in a matrix, YAML's joining of lines changes the instance. Programs
 * that write YAML do wrap long lines between quotes, but they keep the line ends apart. */
static bool check_line_ends(const Map *spec, const Node *text, bool is_whole_input)
{
    static const char advice[] =
        "YAML joins these lines into one; write 'input: |' to keep them apart";
    const bool keeps_lines = text->kind == NODE_TEXT && text->style == STYLE_QUOTED &&
                             span_has(span_trim(node_text(spec->tree, text)), '\n');
    if (!node_has_folds(spec->tree, text))
        return true;
    if (is_whole_input && !keeps_lines)
        return FAIL_AT(&spec->plan->error, node_position(text), "%s", advice);
    map_warn(spec, text, advice);
    return true;
}

static bool check_lines(const Map *spec, const Node *input)
{
    Children lines = node_children(spec->tree, input);
    for (const Node *line; (line = children_next(&lines));) {
        if (node_is_null(spec->tree, line) && line->length > 0)
            return FAIL_AT(&spec->plan->error, node_position(line),
                           "in YAML this is no value; if it is a name, put it in quotes");
        check_line_ends(spec, line, false);
    }
    return check_line_ends(spec, input, true);
}

static bool read_whole_input(const Map *spec, Group *group, int key)
{
    Plan *const plan = spec->plan;
    const Problem *const problem = group->settings.entry->problem;
    if (key == KEY_INPUT && problem->one_per_text && !check_lines(spec, spec->values[key]))
        return false;
    if (key == KEY_INPUT && problem->numbers && spec->values[key]->kind == NODE_LIST)
        watch_for_thousands(spec, spec->values[key]);
    const Shape shape = problem->numbers ? SHAPE_TABLE : SHAPE_LINES;
    Excerpt excerpt = {0};
    Origin origin = {plan, spec->file, key == KEY_INPUT ? &excerpt : NULL, false};
    bool read = key == KEY_INPUT ? excerpt_open(&excerpt, spec->tree, spec->values[key], "input",
                                                shape, &plan->error)
                                 : read_named_file(spec, key, &origin.file, &excerpt.text);
    read = read && group_read_text(group, buffer_span(&excerpt.text), &origin);
    if (read && plan->keeps_inputs) {
        if (excerpt.text.bytes[excerpt.text.length - 1] != '\n')
            buffer_add_char(&excerpt.text, '\n');
        group->input = span_of(copy_and_free(plan->memory, &excerpt.text));
    }
    buffer_free(&excerpt.text);
    return read;
}

/* The one key that says where the instances come from; a problem's own keys count as one. */
static int find_source(const Map *spec, const Problem *problem)
{
    Choices own = {0};
    fields_list(problem, &own);
    Choices parameters = {0};
    add_parameter_keys(&parameters);
    int source = -1;
    bool is_clear = true;
    for (int key = KEY_INPUT; key < spec->keys->count - parameters.count; key++) {
        const char *const name = spec->keys->names[key];
        Error ignored;
        if (!spec->values[key])
            continue;
        const Position at = node_position(spec->values[key]);
        if (key >= FIRST_FIELD_KEY && choose(&own, "", name, strlen(name), &ignored) < 0)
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
        map_check(spec, FAIL_AT(&spec->plan->error, node_position(spec->node),
                                "this case has no instance; give it %s%sinput, file or generate",
                                own.count ? own.names[own.count - 1] : "", own.count ? ", " : ""));
    return is_clear ? source : -1;
}

static bool read_instances(const Map *spec, Group *group)
{
    const int source = find_source(spec, group->settings.entry->problem);
    if (source == KEY_INPUT || source == KEY_FILE)
        return map_check(spec, read_whole_input(spec, group, source));
    if (source == KEY_GENERATE)
        return generate_read(spec, source, group);
    return source >= 0 && fields_read(spec, group);
}

/* An item may be called 1_0, so only what can be nothing else is taken for a number. */
static Shape shape_of_answers(const Group *group, const Node *expect)
{
    const Problem *const problem = group->settings.entry->problem;
    if (!problem->read_witness ||
        (group->settings.question == QUESTION_COUNT && expect->kind == NODE_TEXT))
        return SHAPE_NUMBERS;
    return problem->text_key ? SHAPE_GRID : SHAPE_LINES;
}

static bool keep_expectation(const Map *spec, Group *group)
{
    Plan *const plan = spec->plan;
    const Node *const expect = spec->values[KEY_EXPECT];
    Expectation *const expectation = &group->expectation;
    Excerpt excerpt = {0};
    if (expect && spec->values[KEY_EXPECT_FILE])
        return FAIL_AT(&plan->error, node_position(expect),
                       "a case takes 'expect' or 'expect_file', not both");
    bool read = true;
    if (expect) {
        const Shape shape = shape_of_answers(group, expect);
        *expectation = (Expectation){.file = spec->file, .at = node_position(expect)};
        read = excerpt_open(&excerpt, spec->tree, expect, "expect", shape, &plan->error);
    } else if (spec->values[KEY_EXPECT_FILE]) {
        read = read_named_file(spec, KEY_EXPECT_FILE, &expectation->file, &excerpt.text);
    }
    if (expectation->file)
        expectation->text = span_of(copy_and_free(plan->memory, &excerpt.text));
    return read;
}

static bool check_goal(const Map *spec, const Settings *settings)
{
    return settings->question != QUESTION_COUNT ||
           catalog_check_countable(settings->entry->problem, "the goal count is",
                                   node_position(spec->node), &spec->plan->error);
}

void entry_read(const Map *spec, Settings outer, bool outer_is_sound)
{
    Plan *const plan = spec->plan;
    const Position at = node_position(spec->node);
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
        !read || (!is_sound && settings.entry->problem->countable && !settings.has_goal);
    map_check_fit(spec, &own, plan->groups.count - 1);
}
