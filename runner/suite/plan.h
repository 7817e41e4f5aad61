/* All that a run will do: its cases, read and checked before any is solved.
 *
 * Files are added one by one, and plan_finish() then selects among their cases. A function that
 * fails leaves the first cause in `error`, and the file at fault, if any, in `error_file`. Loading
 * may go on after that, and `faults` gathers every error up to a limit. */
#ifndef RUNNER_SUITE_PLAN_H
#define RUNNER_SUITE_PLAN_H

#include "answers/claim.h"
#include "catalog/generate.h"
#include "core/share.h"
#include "runner/suite/answer_files.h"
#include "runner/suite/solver_list.h"

/* What a file, a case or the command line may say. What it does not say is zeroed. */
typedef struct Settings {
    const ProblemEntry *entry;
    const Judge *judge; /* for the cases of its problem only */
    SolverList *solvers;
    bool has_goal;
    Question question;
    Strings tags;
    const char *description;
    const char *skip; /* the reason; empty where a case undoes its file's */
    Limits limits;
    ReadOptions reading;
} Settings;

/* Fills in the problem and the goal that its judge implies, if it has one. */
void settings_follow_judge(Settings *settings);

/* The text of the expected answers, not yet read. */
typedef struct Expectation {
    Span text;
    const char *file; /* NULL where there is no expectation */
    Position at;      /* of the key `expect`'s value; NOWHERE if the whole file is answers */
} Expectation;

typedef struct Case {
    struct Group *group;
    const void *instance; /* a generated one is made only when it is needed */
    const Claim *expected;
    uint32_t size; /* of a generated instance, once it is made */
    uint64_t line;
    uint64_t number; /* its place among the selected cases of all shards, from 1 */
} Case;

/* The cases of one entry in a case file, or of one text input. */
typedef struct Group {
    const char *suite;
    const char *name;
    Position at;
    Settings settings; /* after plan_finish(), with the command line's and the defaults */
    Variants variants;
    Span input; /* what a program gets in one run; empty if it gets each instance alone */
    Generator generator;
    LIST_OF(uint32_t) sizes; /* its generated cases are an equal number of each; 0 is any size */
    bool sized_by_case;      /* the size is that of the key beside `generate` */
    bool is_broken;          /* it has an error, and is kept only for its name */
    Expectation expectation;
    LIST_OF(Case) cases;
} Group;

enum { MAX_FAULTS = 50 };

typedef struct Fault {
    const char *file; /* may be NULL */
    Error error;
} Fault;

typedef struct Plan {
    Memory *memory;
    Settings command_line; /* wins over the files, except that its problem is only a default */
    bool keeps_inputs;     /* for a program under test */

    /* As input_read_all(), which tests replace. */
    bool (*read)(const char *path, uint64_t most_mib, bool is_literal, Buffer *text, Error *error);
    void (*warn)(void *file, const Error *warning); /* may be NULL */

    LIST_OF(Group *) groups;
    LIST_OF(Case *) selected; /* this shard's, in order */
    uint64_t all_cases;       /* selected in all the shards */
    uint64_t selection_hash;
    uint64_t generated;
    Names warned, visited;
    Names used; /* the files that cases name, and those that were read as answers */
    AnswerFiles answer_files;

    const char *error_file;
    Error error;
    LIST_OF(Fault) faults;
    size_t failures; /* counts a fault each time that it comes up */
} Plan;

static inline bool plan_gave_up(const Plan *plan)
{
    return plan->failures >= MAX_FAULTS;
}

/* A plan that reads real files, and prints its warnings. */
Plan plan_new(Memory *memory, Settings command_line);

/* ---- Adding cases ---- */

/* A case file, a folder or, given a problem, a text input with any answers beside it. */
bool plan_add_path(Plan *plan, const char *path);

bool plan_add_case_file(Plan *plan, const char *name, Span text);

/* A text input of the command line's problem. NULL if it is bad. */
Group *plan_add_text(Plan *plan, const char *name, Span text);

/* ---- For the files that load cases ---- */

/* `inner` wins; tags add up. */
Settings settings_merge(Memory *memory, Settings inner, Settings outer);

Group *plan_add_group(Plan *plan, const char *suite, Position at, Settings settings);
void group_add_case(Plan *plan, Group *group, const void *instance, uint64_t line);

/* The file that a text is in. */
typedef struct Origin {
    Plan *plan;
    const char *file;
} Origin;

/* Adds the instances of a text. With `keys`, the source's value is a case, which gives one by its
 * problem's own keys. */
bool group_read(Group *group, Source source, bool keys, const Origin *origin);

/* Each warning is shown once, however many cases cause it. */
void origin_warn(void *origin, const Error *warning);

/* Makes a generated case's instance, unless that has been done. */
void case_make_instance(Plan *plan, Case *one);

/* ---- Selecting ---- */

typedef struct Selection {
    Strings filters, tags;
    const char *expect; /* for every selected case */
    Division shard;
} Selection;

bool plan_finish(Plan *plan, const Selection *selection);

/* ---- Cases ---- */

/* Whether the parameter of that key makes any difference to the group's cases. */
bool group_heeds(const Group *group, const char *key);

void case_write_name(const Case *one, Buffer *out);

static inline size_t case_index(const Case *one)
{
    return (size_t)(one - one->group->cases.at);
}

/* The size that a generated case was asked to have, or 0. */
static inline uint32_t case_wanted_size(const Case *one)
{
    const Group *const group = one->group;
    return group->sizes.count > 0
               ? group->sizes.at[case_index(one) / (group->cases.count / group->sizes.count)]
               : 0;
}

static inline bool case_is_custom(const Case *one)
{
    return one->group->settings.entry == &custom_entry;
}

/* Why it is not run, or NULL. */
static inline const char *case_skip(const Case *one)
{
    const char *const skip = one->group->settings.skip;
    return skip && skip[0] ? skip : NULL;
}

static inline Query case_query(const Case *one)
{
    const Settings *const settings = &one->group->settings;
    return (Query){settings->entry->problem, one->instance, settings->question, settings->judge};
}

/* The case as the whole input of a program. */
void case_write_input(const Case *one, Buffer *out);

/* Of its settings, solvers and expectation: with the input, all that decides its record. */
uint64_t case_hash_settings(const Case *one);

#endif
