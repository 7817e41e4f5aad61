/* A whole case file: its documents, their settings, and the names of their cases. */
#include "runner/suite/loading.h"

#include <inttypes.h>
#include <string.h>

#include "runner/record/record.h"
#include "runner/suite/tree.h"

enum { CASE_FORMAT_VERSION = 1 };

static bool check_version(const Value *member, Error *error)
{
    uint64_t version = CASE_FORMAT_VERSION;
    return member_read_number(member, 1, UINT32_MAX, &version, error) &&
           (version == CASE_FORMAT_VERSION ||
            FAIL_AT(error, member->at,
                    "this release reads version %d of the case format; version %" PRIu64
                    " needs a later one",
                    CASE_FORMAT_VERSION, version));
}

static void read_document(const Map *file, const Value *value)
{
    Plan *const plan = file->plan;
    const Choices case_keys = entry_keys();
    const Choices keys = with_setting_keys((Choices){{"version", "cases"}, 2});
    Map document;
    Settings own;
    if (!map_open(&document, file, value, &keys,
                  "a case file has the key 'cases:', with a list of cases below it (a problem's "
                  "text input needs --problem)") ||
        !map_check(file, check_version(value_member(value, "version"), &plan->error)))
        return;
    const bool is_sound =
        map_read_settings(&document, plan->command_line.entry, &own) && !document.has_bad_key;
    const Value *const cases = value_member(value, "cases");
    if (!cases || cases->kind != VALUE_LIST) {
        if (cases || !document.has_bad_key)
            map_check(file,
                      FAIL_AT(&plan->error, (cases ? cases : value)->at,
                              "the key 'cases' must hold a list, with '- ' before each case"));
        return;
    }
    const size_t first_group = plan->groups.count;
    const size_t failures = plan->failures;
    for (const Value *child = cases->first; child && !plan_gave_up(plan); child = child->next) {
        Map spec;
        if (map_open(&spec, file, child, &case_keys,
                     "a case has keys, as in '- {pieces: [1, 2, 3], expect: 3}'"))
            entry_read(&spec, own, is_sound);
    }
    map_check_solvers(&document, &own);
    if (plan->failures == failures) /* or a case may be missing */
        map_check_fit(&document, &own, first_group);
}

/* The names of one file's groups. */
typedef struct GroupNames {
    Memory memory;
    Names names;
    LIST_OF(const Group *) owners;
    LIST_OF(uint64_t) wanted; /* how many unnamed cases have wanted each name */
} GroupNames;

/* The name's number. It goes to `group` unless it has an owner. */
static uint32_t claim_name(GroupNames *names, const Group *group)
{
    const uint32_t number = intern(&names->names, &names->memory, span_of(group->name));
    if (number == names->owners.count) {
        APPEND(&names->memory, names->owners, group);
        APPEND(&names->memory, names->wanted, 1);
    }
    return number;
}

/* From the input and not from the line, so that a name survives edits elsewhere in the file. */
static void give_default_name(Plan *plan, GroupNames *names, Group *group)
{
    const Problem *const problem = group->settings.entry->problem;
    const Generator *const generator = &group->generator;
    uint64_t hash = generator->family ? generator->seed : hash_number(0, 0);
    for (size_t i = 0; i < group->sizes.count; i++)
        hash = hash_number(hash, group->sizes.at[i]);
    for (size_t i = 0; !generator->family && i < group->cases.count; i++)
        hash = hash_number(hash, hash_instance(problem, group->cases.at[i].instance));
    const char *const stem = copy_printf(plan->memory, "%s-%s%s%08" PRIx32, problem->name,
                                         generator->family ? generator->family->name : "",
                                         generator->family ? "-" : "", (uint32_t)hash);
    group->name = stem;
    const uint32_t first = claim_name(names, group);
    for (uint32_t number = first; names->owners.at[number] != group;) {
        group->name = copy_printf(plan->memory, "%s-%" PRIu64, stem, ++names->wanted.at[first]);
        number = claim_name(names, group);
    }
}

/* The group that has a case of this name because it holds several, or NULL. */
static const Group *numbered_owner(const GroupNames *names, const char *name)
{
    const char *const mark = strrchr(name, '#');
    uint64_t ordinal;
    if (!mark || mark[1] == '0' || !span_to_number(span_of(mark + 1), &ordinal))
        return NULL;
    const uint32_t number = names_find(&names->names, name, (size_t)(mark - name));
    const Group *const owner = number < names->owners.count ? names->owners.at[number] : NULL;
    return owner && owner->cases.count > 1 && ordinal <= owner->cases.count ? owner : NULL;
}

static void refuse_name(Plan *plan, const Group *group, const Group *owner)
{
    plan_check(plan,
               FAIL_AT(&plan->error, group->at,
                       "the case on line %" PRIu64 " has the name '%.100s' too; names must differ",
                       owner->at.line, group->name));
}

static void name_groups(Plan *plan, size_t first, GroupNames *names)
{
    for (size_t i = first; i < plan->groups.count; i++) {
        const Group *const group = plan->groups.at[i];
        if (!group->name)
            continue;
        const uint32_t number = claim_name(names, group);
        if (names->owners.at[number] != group)
            refuse_name(plan, group, names->owners.at[number]);
    }
    for (size_t i = first; i < plan->groups.count; i++) {
        Group *const group = plan->groups.at[i];
        if (group->is_broken)
            continue;
        if (!group->name)
            give_default_name(plan, names, group);
        const Group *const owner = numbered_owner(names, group->name);
        if (owner)
            refuse_name(plan, group, owner);
    }
}

/* Editors leave tabs on empty lines, and YAML takes them for indentation. A Markdown fence is
 * no part of the file. */
static void clear_blank_lines(Span rest, Buffer *out)
{
    for (Span line; rest.length > 0;) {
        line = rest;
        if (!span_cut(&rest, '\n', &line))
            rest.length = 0;
        buffer_add(out, line.start,
                   span_trim(line).length > 0 && !line_is_wrapping(line) ? line.length : 0);
        buffer_add_char(out, '\n');
    }
}

bool plan_add_case_file(Plan *plan, const char *name, Span text)
{
    const size_t first = plan->groups.count;
    Buffer source = {0};
    GroupNames names = {0};
    Tree tree;
    plan->error_file = name;
    clear_blank_lines(text, &source);
    if (plan_check(plan, tree_parse(&tree, buffer_span(&source), &plan->error)))
        for (const Value *each = tree.documents.first; each && !plan_gave_up(plan);
             each = each->next)
            if (!value_is_null(each))
                read_document(&(Map){.plan = plan, .file = name}, each);
    if (plan->faults.count == 0 && tree.tagged_map.line > 0)
        origin_warn(&(Origin){plan, name},
                    &(Error){tree.tagged_map, .message = "this tag has no effect"});
    if (plan->faults.count == 0 && plan->groups.count == first)
        origin_warn(&(Origin){plan, .file = name}, &(Error){.message = "this file has no cases"});
    name_groups(plan, first, &names);
    memory_release(&names.memory);
    memory_release(&tree.store.memory);
    buffer_free(&source);
    return plan_is_sound(plan);
}
