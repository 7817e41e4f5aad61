/* Chooses the cases that run, and their final settings. */
#include "runner/suite/loading.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#include "runner/record/record.h"
#include "solve/settings.h"

typedef struct Selecting {
    Plan *plan;
    const Selection *selection;
    SolverList default_solvers; /* where no one names any solvers */
    Buffer name;
    uint64_t units; /* what is dealt to the shards: cases, or the runs of a program */
    bool any_can_run;
    bool *filter_used, *tag_used, *argument_used; /* by any selected case */
} Selecting;

static bool has_wanted_tag(const Selecting *selecting, const Strings *tags)
{
    const Strings *const wanted = &selecting->selection->tags;
    bool found = wanted->count == 0;
    for (size_t i = 0; i < wanted->count; i++)
        for (size_t k = 0; k < tags->count; k++)
            if (strcmp(wanted->at[i], tags->at[k]) == 0)
                found = selecting->tag_used[i] = true;
    return found;
}

static bool matches(const char *filter, const char *name)
{
    return strcmp(filter, name) == 0 || fnmatch(filter, name, 0) == 0;
}

/* Leaves the case's name in `selecting`. */
static bool passes_filters(Selecting *selecting, const Case *one)
{
    const Strings *const filters = &selecting->selection->filters;
    buffer_truncate(&selecting->name, 0);
    case_write_name(one, &selecting->name);
    bool found = filters->count == 0;
    for (size_t i = 0; i < filters->count; i++)
        if (matches(filters->at[i], buffer_span(&selecting->name).start) ||
            matches(filters->at[i], one->group->name))
            found = selecting->filter_used[i] = true;
    return found;
}

static bool resolve_settings(Selecting *selecting, Group *group)
{
    Plan *const plan = selecting->plan;
    const ProblemEntry *const entry = group->settings.entry;
    const Settings defaults = {.solvers = &selecting->default_solvers, .limits = DEFAULT_LIMITS};
    group->settings = settings_merge(plan->memory, plan->command_line,
                                     settings_merge(plan->memory, group->settings, defaults));
    group->variants = solver_list_variants(group->settings.solvers, entry);
    const Arguments given = plan->command_line.reading.arguments;
    for (size_t i = 0; i < given.count; i++)
        selecting->argument_used[i] |= group_heeds(group, given.at[i].key);
    return group->settings.question == QUESTION_SOLVE ||
           check_countable(entry->problem,
                           group->settings.question == QUESTION_LIST ? "--goal all is"
                                                                     : "--goal count is",
                           NOWHERE, &plan->error);
}

/* A generated case is hashed by its recipe, so that no shard has to make another's instances. */
static uint64_t hash_case(const Case *one, Span name)
{
    const Generator *const generator = &one->group->generator;
    uint64_t hash = hash_number(hash_bytes(name.start, name.length), case_hash_settings(one));
    if (!generator->family)
        return hash_number(hash, hash_instance(case_query(one).problem, one->instance));
    for (size_t i = 0; i < generator->arguments.count; i++) {
        const Argument argument = generator->arguments.at[i];
        const Span text = span_of(argument.text ? argument.text : argument.key);
        hash = hash_number(hash + argument.number, hash_bytes(text.start, text.length));
    }
    const char *const family = generator->family->name;
    return hash_number(hash_number(hash + case_wanted_size(one), generator->seed),
                       hash_bytes(family, strlen(family)) + (size_t)(generator->entry - catalog));
}

static void take_case(Selecting *selecting, Case *one, bool starts_unit)
{
    Plan *const plan = selecting->plan;
    const Division shard = selecting->selection->shard;
    selecting->units += starts_unit;
    if (shard.count > 0)
        plan->selection_hash =
            hash_number(plan->selection_hash, hash_case(one, buffer_span(&selecting->name)));
    one->number = ++plan->all_cases;
    if (shard.count > 0 && (selecting->units - 1) % shard.count != shard.number - 1)
        return;
    case_make_instance(plan, one);
    APPEND(plan->memory, plan->selected, one);
}

/* Whether any solver takes a generated case may depend on its instance, so only then is that made
 * for every shard. An input that is kept has an answer to judge, even if no solver takes it. */
static bool can_run(Plan *plan, Case *one)
{
    if (case_is_custom(one))
        return true;
    const Variants variants = one->group->variants;
    for (size_t i = 0; i < variants.count; i++)
        if (plan->keeps_inputs || !variants.at[i].variant.solver->applies)
            return true;
    case_make_instance(plan, one);
    for (size_t i = 0; i < variants.count; i++)
        if (variant_applies(&variants.at[i].variant, one->instance))
            return true;
    return false;
}

/* A judge's own data goes to a program as it is. Any other case is written for it, which takes a
 * case that the judge's form can hold and its programs are made for. */
static bool check_judge(Selecting *selecting, Case *one)
{
    Plan *const plan = selecting->plan;
    const Judge *const judge = one->group->settings.judge;
    if (!judge || !plan->keeps_inputs || one->group->input.length > 0 || case_skip(one))
        return true;
    case_make_instance(plan, one);
    if (judge_allows(judge, one->instance))
        return true;
    plan->error_file = one->group->suite;
    return FAIL_AT(&plan->error, one->group->at, "%s does not allow the case %.100s", judge->name,
                   buffer_span(&selecting->name).start);
}

static bool select_group(Selecting *selecting, Group *group)
{
    Plan *const plan = selecting->plan;
    const ProblemEntry *const problem = plan->command_line.entry;
    const Settings own = group->settings;
    const uint64_t cases_before = plan->all_cases;
    const bool wanted = (!problem || problem == own.entry) && has_wanted_tag(selecting, &own.tags);
    bool resolved = false;
    for (size_t i = 0; wanted && i < group->cases.count; i++) {
        Case *const one = &group->cases.at[i];
        if (!passes_filters(selecting, one))
            continue;
        if (!resolved && !resolve_settings(selecting, group))
            return false;
        resolved = true;
        if (!check_judge(selecting, one))
            return false;
        selecting->any_can_run = selecting->any_can_run || can_run(plan, one);
        take_case(selecting, one, group->input.length == 0 || plan->all_cases == cases_before);
    }
    if (!group->expectation.file || selecting->selection->expect ||
        (!resolved && group->generator.family))
        return true;
    if (!resolved && !own.has_goal && own.entry->problem->answer.countable)
        group->settings.question = plan->command_line.question;
    const Span expected = group->expectation.text;
    if (resolved)
        plan->selection_hash =
            hash_number(plan->selection_hash, hash_bytes(expected.start, expected.length));
    return group_read_expectation(plan, group, own);
}

static const char *why_none_is_selected(const Plan *plan)
{
    if (plan->groups.count > 0)
        return "none matches --problem, --filter and --tag";
    return plan->command_line.entry
               ? "there is no case in YAML, and no input with a name such as 1.in; a file of any "
                 "other name can be given by itself"
               : "there is no case in YAML, and judge data needs --problem";
}

static bool check_all_used(const char *flag, Strings values, const bool *used, Error *error)
{
    for (size_t i = 0; i < values.count; i++)
        if (!used[i])
            return FAIL(error, "--%s %.100s selects no case", flag, values.at[i]);
    return true;
}

static bool check_flags_used(const Selecting *selecting)
{
    Error *const error = &selecting->plan->error;
    const Arguments given = selecting->plan->command_line.reading.arguments;
    for (size_t i = 0; i < given.count; i++)
        if (!selecting->argument_used[i])
            return FAIL(error, "--%s applies to none of the selected cases",
                        catalog_parameter_named(given.at[i].key)->flag);
    return check_all_used("filter", selecting->selection->filters, selecting->filter_used, error) &&
           check_all_used("tag", selecting->selection->tags, selecting->tag_used, error);
}

/* Cases that no solver takes may be asked for by name, as a rerun command does. They are then
 * undecided, as they were in the whole run. */
static bool check_outcome(const Selecting *selecting)
{
    Plan *const plan = selecting->plan;
    if (plan->all_cases == 0)
        return FAIL(&plan->error, "no case is selected: %s", why_none_is_selected(plan));
    if (!check_flags_used(selecting))
        return false;
    if (!selecting->any_can_run && selecting->selection->filters.count > 0)
        return true;
    if (plan->command_line.solvers &&
        !solver_list_check_use(plan->command_line.solvers, &plan->error))
        return false;
    return selecting->any_can_run ||
           FAIL(&plan->error, "none of the solvers applies to any of the cases");
}

bool plan_finish(Plan *plan, const Selection *selection)
{
    Selecting selecting = {.plan = plan,
                           .selection = selection,
                           .filter_used = NEW(plan->memory, bool, selection->filters.count),
                           .tag_used = NEW(plan->memory, bool, selection->tags.count),
                           .argument_used =
                               NEW(plan->memory, bool, plan->command_line.reading.arguments.count)};
    solver_list_add(&selecting.default_solvers, plan->memory, solver_name(SOLVER_DFS), NULL,
                    &plan->error);
    solver_list_add(&selecting.default_solvers, plan->memory, solver_name(SOLVER_DLX), NULL,
                    &plan->error);
    if (selection->expect)
        plan->selection_hash = hash_bytes(selection->expect, strlen(selection->expect));
    for (size_t i = 0; i < plan->groups.count && !plan_gave_up(plan); i++) {
        Group *const group = plan->groups.at[i];
        plan->error_file = NULL;
        plan_check(plan, group->is_broken || select_group(&selecting, group));
        group->settings.solvers = NULL; /* only its variants outlive this function */
    }
    buffer_free(&selecting.name);
    plan->error_file = NULL;
    bool selected = plan->faults.count == 0;
    for (size_t i = 0; selected && selection->expect && i < plan->selected.count; i++)
        selected = plan_check(plan, case_expect(plan, plan->selected.at[i], selection->expect));
    if (selected)
        plan_check(plan, check_outcome(&selecting));
    return plan_is_sound(plan);
}
