/* A judge's inputs, each with its answers, and the checks that no answers are left unread. */
#include "runner/suite/walk.h"

#include <string.h>

#include "runner/base/files.h"

bool plan_read_file(Plan *plan, const char *path, uint64_t most_mib, bool is_literal, Buffer *text)
{
    plan->error_file = input_name(path);
    return plan->read(path, most_mib, is_literal, text, &plan->error);
}

static bool read_data(Plan *plan, const char *path, Buffer *text)
{
    return plan_read_file(plan, path, MAX_INPUT_MIB, plan->command_line.entry == &custom_entry,
                          text);
}

static Span identity_of(const struct stat *status, uint64_t identity[2])
{
    identity[0] = status->st_dev;
    identity[1] = status->st_ino;
    return (Span){(const char *)identity, 2 * sizeof *identity};
}

void plan_note_use(Plan *plan, const char *path)
{
    struct stat status;
    uint64_t identity[2];
    if (stat(path, &status) == 0)
        intern(&plan->used, plan->memory, identity_of(&status, identity));
}

static bool was_used(const Plan *plan, const char *path)
{
    struct stat status;
    uint64_t identity[2];
    if (stat(path, &status) != 0)
        return false;
    const Span name = identity_of(&status, identity);
    return names_find(&plan->used, name.start, name.length) != NO_NAME;
}

void plan_warn_about(Plan *plan, const char *path, const char *message)
{
    Error warning;
    error_set(&warning, NOWHERE, "%s", message);
    origin_warn(&(Origin){plan, .file = path}, &warning);
}

static bool add_answers(Plan *plan, Group *group, const char *path)
{
    const Strings paths = answer_files_for(&plan->answer_files, plan->memory, path);
    for (size_t i = 0; i < paths.count; i++) {
        Buffer text = {0};
        const bool read = read_data(plan, paths.at[i], &text);
        const Span expected = span_of(copy_and_free(plan->memory, &text));
        plan_note_use(plan, paths.at[i]);
        if (i == 0 && !read)
            return false;
        if (i == 0)
            group->expectation = (Expectation){expected, paths.at[0], NOWHERE};
        else if (!span_is(span_trim(expected),
                          copy_span(plan->memory, span_trim(group->expectation.text))))
            plan_warn_about(
                plan, paths.at[i],
                copy_printf(plan->memory, "this differs from %.200s, which is used", paths.at[0]));
    }
    return true;
}

/* A file that is named twice runs once, and a link to a folder above is not followed for ever. */
bool plan_visit(Plan *plan, const struct stat *status)
{
    uint64_t identity[2];
    return intern_is_new(&plan->visited, plan->memory, identity_of(status, identity));
}

bool path_is_numbered(const char *path)
{
    return strpbrk(base_name(path), "0123456789") != NULL;
}

void walk_add_input(Walk *walk, const char *path, bool has_answers)
{
    Plan *const plan = walk->plan;
    Buffer text = {0};
    Group *const group = read_data(plan, path, &text)
                             ? plan_add_text(plan, input_name(path), buffer_span(&text))
                             : NULL;
    buffer_free(&text);
    const bool added = group && (!has_answers || add_answers(plan, group, path));
    plan_check(plan, added);
    if (added && !group->expectation.file && !walk->unanswered)
        walk->unanswered = path;
}

/* These wait until the case files have been read, since those may name them. */
void walk_put_aside(Walk *walk, const char *path)
{
    const FileRole role = file_role(path);
    if (role == ROLE_INPUT || (role == ROLE_DATA && path_is_numbered(path)))
        APPEND(walk->plan->memory, walk->maybe_inputs, path);
    else if (role == ROLE_ANSWER && strcmp(base_name(path), "a.out") != 0) /* cc's program */
        APPEND(walk->plan->memory, walk->answers, path);
}

/* A file such as 01 or input1.txt is an input if answers go with it, or with others like it. The
 * program `task1` is none, since task1.in has taken task1.out. */
bool plan_finds_input(Plan *plan, const char *path)
{
    const Strings answers = answer_files_for(&plan->answer_files, plan->memory, path);
    if (was_used(plan, path))
        return false;
    if (answers.count > 0 && !was_used(plan, answers.at[0]))
        return true;
    const bool is_input =
        file_role(path) == ROLE_INPUT || !base_name(path)[strspn(base_name(path), "0123456789")];
    return answers.count == 0 && is_input && path_is_numbered(path) &&
           answer_files_near(&plan->answer_files, plan->memory, path);
}

/* Inputs without answers beside answers without inputs are named in a way that we do not know. To
 * run those inputs would give a pass that no answer has been held against. */
void walk_check_pairing(const Walk *walk)
{
    Plan *const plan = walk->plan;
    const char *unread = NULL;
    for (size_t i = 0; !unread && i < walk->answers.count; i++)
        if (!was_used(plan, walk->answers.at[i]))
            unread = walk->answers.at[i];
    plan->error_file = unread;
    if (unread && walk->unanswered)
        plan_check(plan, FAIL(&plan->error,
                              "no input goes with these answers, and no answers with %.200s; name "
                              "them like 1.in and 1.ans, or pair them in a case file",
                              walk->unanswered));
    else if (unread)
        plan_warn_about(plan, unread, "no input goes with these answers, so they are not read");
    else if (walk->unanswered && plan->command_line.entry != &custom_entry)
        plan_warn_about(plan, walk->unanswered,
                        "no answers were found for this input; the solvers only check each other");
}
