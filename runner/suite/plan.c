#include "runner/suite/plan.h"

#include <string.h>

#include "runner/base/console.h"
#include "runner/base/files.h"
#include "solve/settings.h"

enum { BYTES_PER_CHARACTER = 64 }; /* more than any instance takes for its text */

Plan plan_new(Memory *memory, Settings command_line)
{
    return (Plan){.memory = memory,
                  .command_line = command_line,
                  .read = input_read_all,
                  .warn = print_warning};
}

static Strings join(Memory *memory, Strings first, Strings second)
{
    if (first.count == 0 || second.count == 0)
        return first.count > 0 ? first : second;
    Strings both = {0};
    for (size_t i = 0; i < first.count + second.count; i++)
        APPEND(memory, both, i < first.count ? first.at[i] : second.at[i - first.count]);
    return both;
}

/* Of two arguments with one key, the later counts. */
static ReadOptions reading_or(Memory *memory, ReadOptions inner, ReadOptions outer)
{
    if (inner.arguments.count == 0 || outer.arguments.count == 0)
        return inner.arguments.count > 0 ? inner : outer;
    ReadOptions both = {0};
    for (size_t i = 0; i < outer.arguments.count; i++)
        APPEND(memory, both.arguments, outer.arguments.at[i]);
    for (size_t i = 0; i < inner.arguments.count; i++)
        APPEND(memory, both.arguments, inner.arguments.at[i]);
    return both;
}

void settings_follow_judge(Settings *settings)
{
    if (!settings->judge)
        return;
    settings->entry = judge_entry(settings->judge);
    if (!settings->has_goal && settings->judge->dialect->question != QUESTION_SOLVE) {
        settings->has_goal = true;
        settings->question = settings->judge->dialect->question;
    }
}

static const Judge *judge_or(const ProblemEntry *entry, const Judge *inner, const Judge *outer)
{
    if (inner && inner->dialect->problem == entry->problem)
        return inner;
    return outer && outer->dialect->problem == entry->problem ? outer : NULL;
}

Settings settings_merge(Memory *memory, Settings inner, Settings outer)
{
    const ProblemEntry *const entry = inner.entry ? inner.entry : outer.entry;
    return (Settings){.entry = entry,
                      .judge = entry ? judge_or(entry, inner.judge, outer.judge) : NULL,
                      .solvers = inner.solvers ? inner.solvers : outer.solvers,
                      .has_goal = inner.has_goal || outer.has_goal,
                      .question = inner.has_goal ? inner.question : outer.question,
                      .tags = join(memory, inner.tags, outer.tags),
                      .description = inner.description ? inner.description : outer.description,
                      .skip = inner.skip ? inner.skip : outer.skip,
                      .limits = limits_or(inner.limits, outer.limits),
                      .reading = reading_or(memory, inner.reading, outer.reading)};
}

Group *plan_add_group(Plan *plan, const char *suite, Position at, Settings settings)
{
    Group *const group = NEW(plan->memory, Group, 1);
    *group = (Group){.suite = suite, .at = at, .settings = settings};
    APPEND(plan->memory, plan->groups, group);
    return group;
}

void group_add_case(Plan *plan, Group *group, const void *instance, uint64_t line)
{
    APPEND(plan->memory, group->cases,
           ((Case){.group = group, .instance = instance, .line = line}));
}

void origin_warn(void *origin, const Error *warning)
{
    const Origin *const from = origin;
    Plan *const plan = from->plan;
    if (intern_is_new(&plan->warned, plan->memory, span_of(warning->message)) && plan->warn)
        plan->warn((void *)from->file, warning);
}

/* What a problem's own keys give is not in a judge's form. */
static ReadOptions group_reading(const Group *group, bool keys, const Origin *origin)
{
    Plan *const plan = origin->plan;
    const Settings *const own = &group->settings;
    ReadOptions options = reading_or(plan->memory, plan->command_line.reading, own->reading);
    options.arguments = arguments_for_judge(
        options.arguments, judge_or(own->entry, plan->command_line.judge, own->judge), !keys,
        plan->memory);
    check_alloc(!plan->memory->exhausted);
    options.context = (void *)origin;
    options.warn = origin_warn;
    return options;
}

static size_t length_of(Source source)
{
    size_t length = source.value ? source.value->text.length : source.bytes.length;
    for (const Value *each = source.value ? source.value->first : NULL; each; each = each->next)
        length += each->text.length;
    return length;
}

bool group_read(Group *group, Source source, bool keys, const Origin *origin)
{
    Plan *const plan = origin->plan;
    Reader reader;
    void *instance;
    Next next = NEXT_END;
    ReadOptions options = group_reading(group, keys, origin);
    options.limits = limits_for_reading(
        limits_or(plan->command_line.limits, limits_or(group->settings.limits, DEFAULT_LIMITS)));
    /* A matrix that is too large to search is undecided, and no reason to refuse its suite. So the
     * limit is only on what the text does not spell out. */
    const size_t room = (SIZE_MAX / 2 - options.limits.bytes) / BYTES_PER_CHARACTER;
    options.limits.bytes +=
        BYTES_PER_CHARACTER * (length_of(source) < room ? length_of(source) : room);
    const Problem *const problem = group->settings.entry->problem;
    reader_open(&reader, problem, source, options);
    if (keys) {
        reader.start = group->at;
        instance = alloc_or_exit(plan->memory, 1, problem->instance_size);
        group_add_case(plan, group, instance, group->at.line);
        next = problem->input.read_case(&reader, source.value, plan->memory, instance, &plan->error)
                   ? NEXT_END
                   : NEXT_ERROR;
    }
    while (!keys &&
           (next = reader_next(&reader, plan->memory, &instance, &plan->error)) == NEXT_READY)
        group_add_case(plan, group, instance, group->at.line ? group->at.line : reader.start.line);
    reader_close(&reader);
    /* A setting of the whole file is checked only by the reader of a case that it applies to. */
    if (next == NEXT_ERROR && source.value)
        error_place(&plan->error, group->at);
    if (next == NEXT_ERROR)
        plan->error_file = origin->file;
    return next == NEXT_END;
}

Group *plan_add_text(Plan *plan, const char *name, Span text)
{
    const char *const slash = strrchr(name, '/');
    const Settings settings = {.entry = plan->command_line.entry,
                               .has_goal = true,
                               .question = plan->command_line.question};
    Group *const group = plan_add_group(plan, name, NOWHERE, settings);
    group->name = slash ? slash + 1 : name;
    if (plan->keeps_inputs)
        group->input = (Span){copy_span(plan->memory, text), text.length};
    return group_read(group, (Source){.bytes = text}, false, &(Origin){plan, .file = name}) ? group
                                                                                            : NULL;
}

void case_make_instance(Plan *plan, Case *one)
{
    if (one->instance)
        return;
    const Group *const group = one->group;
    Generator generator = group->generator;
    generator.size = case_wanted_size(one);
    generator.chosen_size = &one->size;
    const size_t index = case_index(one) % (group->cases.count / group->sizes.count);
    one->instance = generator_make(&generator, index, plan->memory);
    check_alloc(one->instance != NULL);
}

void case_write_name(const Case *one, Buffer *out)
{
    buffer_add_text(out, one->group->name);
    if (one->group->cases.count > 1)
        buffer_printf(out, "#%zu", case_index(one) + 1);
}

void case_write_input(const Case *one, Buffer *out)
{
    const Query query = case_query(one);
    if (query.judge) {
        form_write(judge_form(query.problem, query.judge), &one->instance, 1, out);
    } else {
        query.problem->input.write(query.instance, out);
        buffer_add_text(out, query.problem->input.end);
    }
}

uint64_t case_hash_settings(const Case *one)
{
    const Group *const group = one->group;
    const Limits limits = group->settings.limits;
    uint64_t hash = hash_number(group->settings.question, (uint64_t)(limits.seconds * 1e9));
    hash = hash_number(hash_number(hash, limits.nodes), limits.bytes);
    for (size_t i = 0; i < group->variants.count; i++)
        hash = hash_number(
            hash, hash_bytes(group->variants.at[i].label, strlen(group->variants.at[i].label)));
    const Judge *const judge = group->settings.judge;
    const char *const notes[] = {group->settings.description, case_skip(one),
                                 judge ? judge->name : NULL};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i])
            hash = hash_number(hash + i, hash_bytes(notes[i], strlen(notes[i])));
    const Claim *const claim = one->expected;
    if (!claim)
        return hash;
    hash = hash_number(hash + claim->kind, hash_bytes(claim->number.start, claim->number.length));
    for (size_t i = 0; i < claim->solution.length; i++)
        hash = hash_number(hash, claim->solution.numbers[i]);
    return hash;
}
