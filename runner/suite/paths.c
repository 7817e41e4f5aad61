/* From the paths on the command line to files, and what kind each is. */
#include "runner/suite/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runner/base/files.h"

enum { YAML_MAX_MIB = 64 };

static bool ends_with(const char *path, const char *end)
{
    const size_t length = strlen(path);
    return end && length >= strlen(end) &&
           span_is_one_of(span_of(path + length - strlen(end)), end);
}

static bool is_case_file(const char *path)
{
    return ends_with(path, ".yaml") || ends_with(path, ".yml");
}

static bool is_judge_input(const Plan *plan, const char *path)
{
    const ProblemEntry *const entry = plan->command_line.entry;
    return entry && (ends_with(path, ".in") || ends_with(path, entry->problem->input.extension));
}

static bool is_for_another_problem(const Plan *plan, const char *path)
{
    for (const ProblemEntry *entry = catalog; entry < catalog + problem_count; entry++)
        if (entry != plan->command_line.entry && ends_with(path, entry->problem->input.extension))
            return true;
    return false;
}

/* Judges keep YAML of their own beside the data. Where it has `cases`, they name an `output`. */
static bool is_judge_settings(const char *path, const char *text)
{
    static const char *const stems[] = {"config.",   "problem.",    "init.",       "data.",
                                        "testdata.", "test_group.", "submissions."};
    const bool has_cases = strncmp(text, "cases", 5) == 0 || strstr(text, "\ncases") ||
                           strstr(text, " cases:") || strstr(text, "{cases") ||
                           strstr(text, "\"cases\"");
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strncmp(base_name(path), stems[i], strlen(stems[i])) == 0)
            return !has_cases || strstr(text, " output:");
    return false;
}

static void add_case_file(Plan *plan, const char *path, bool named)
{
    Buffer text = {0};
    if (plan_check(plan, plan_read_file(plan, path, YAML_MAX_MIB, false, &text))) {
        if (!named && plan->command_line.entry && is_judge_settings(path, buffer_span(&text).start))
            plan_warn_about(plan, path, "this is taken for a judge's settings, and passed over");
        else
            plan_add_case_file(plan, input_name(path), buffer_span(&text));
    }
    buffer_free(&text);
}

/* Numbers go by their value, so that 2.in comes before 10.in. */
static int compare_naturally(const struct dirent **left, const struct dirent **right)
{
    const char *a = (*left)->d_name;
    const char *b = (*right)->d_name;
    while (*a && *b) {
        if (is_digit(*a) && is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            const size_t digits = strspn(a, "0123456789");
            const size_t others = strspn(b, "0123456789");
            const int order = digits != others ? (digits < others ? -1 : 1) : memcmp(a, b, digits);
            if (order != 0)
                return order;
            a += digits;
            b += digits;
        } else if (*a == *b) {
            a++, b++;
        } else {
            break;
        }
    }
    return *a != *b ? (uint8_t)*a - (uint8_t)*b : strcmp((*left)->d_name, (*right)->d_name);
}

static void add_path(Walk *walk, const char *path, bool named);

static void add_folder(Walk *walk, const char *path)
{
    Plan *const plan = walk->plan;
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, compare_naturally);
    plan->error_file = path;
    plan_check(plan, count >= 0 || FAIL(&plan->error, "cannot read it: %s", strerror(errno)));
    const char *const slash = ends_with(path, "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *const name = entries[i]->d_name;
        if (name[0] != '.' && !plan_gave_up(plan))
            add_path(walk, copy_printf(plan->memory, "%s%s%s", path, slash, name), false);
        free(entries[i]);
    }
    free(entries);
}

static void add_path(Walk *walk, const char *path, bool named)
{
    Plan *const plan = walk->plan;
    struct stat status;
    const bool exists = strcmp(path, STANDARD_INPUT) != 0 && stat(path, &status) == 0;
    const bool is_folder = exists && S_ISDIR(status.st_mode);
    if (!named && !is_folder && !is_case_file(path) && !is_judge_input(plan, path)) {
        if (plan->command_line.entry && exists && S_ISREG(status.st_mode) &&
            !is_for_another_problem(plan, path))
            walk_put_aside(walk, path);
    } else if (exists && !plan_visit(plan, &status)) {
        return;
    } else if (is_folder) {
        add_folder(walk, path);
    } else if (is_case_file(path) || !plan->command_line.entry) {
        add_case_file(plan, path, named);
    } else {
        /* A lone input.txt is left alone: the output.txt beside it is often a program's own. */
        const FileRole role = file_role(path);
        const bool is_test = (path != walk->root || path_is_numbered(path)) &&
                             (role == ROLE_INPUT || role == ROLE_DATA);
        walk_add_input(walk, path, is_judge_input(plan, path) || is_test);
    }
}

bool plan_add_path(Plan *plan, const char *path)
{
    Walk walk = {.plan = plan, .root = path};
    add_path(&walk, path, true);
    for (size_t i = 0; i < walk.maybe_inputs.count && !plan_gave_up(plan); i++)
        if (plan_finds_input(plan, walk.maybe_inputs.at[i]))
            add_path(&walk, walk.maybe_inputs.at[i], true);
    if (plan->faults.count == 0 && walk.unanswered != path)
        walk_check_pairing(&walk);
    return plan_is_sound(plan);
}
