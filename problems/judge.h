/* The online judges whose programs can be tested unchanged. Each sets one problem, within its own
 * ranges, and in a dialect: a form of input and a form of output. A problem's judges are in its
 * judges.c. Where a function takes a judge, NULL stands for the problem's usual dialect, without
 * ranges. */
#ifndef PROBLEMS_JUDGE_H
#define PROBLEMS_JUDGE_H

#include "problems/family.h"
#include "problems/problem.h"

typedef enum OutputForm {
    OUTPUT_USUAL,
    OUTPUT_YES_OR_NO,  /* whether there is a solution */
    OUTPUT_OWN,        /* a solution, as the dialect's functions write and read it */
    OUTPUT_ALTOGETHER, /* "Altogether N solutions", anywhere on standard error */
} OutputForm;

typedef enum EmptyLines { EMPTY_LINES_NONE, EMPTY_LINES_AFTER, EMPTY_LINES_BETWEEN } EmptyLines;

typedef struct Judge Judge;

typedef struct Dialect {
    const Problem *problem;
    const char *summary;
    bool (*allows)(const Judge *judge, const void *instance); /* NULL for any */
    /* May be NULL. Whether it is an allowed instance on which many programs fail, and so a poor
     * one for telling which dialect a program speaks. */
    bool (*is_trap)(const void *instance);

    const char *form;
    uint32_t size;         /* of every instance, as its families measure size; 0 for any */
    bool several;          /* instances in one run */
    bool is_usual;         /* the same as with no judge */
    bool differs_in_lines; /* the same, but for where its lines end */

    Question question;
    OutputForm output;
    const char *yes, *no; /* `no` may be NULL for the problem's own words */
    SolutionWriter *write_witness;
    SolutionReader *read_witness;

    const Families *families; /* NULL for the problem's own */
    const char *tried;        /* the names of those that `stress` tries; NULL for the legal ones */
} Dialect;

struct Judge {
    const char *name;
    const Dialect *dialect;
    uint32_t most_size;      /* 0 for any */
    uint32_t most_instances; /* in one input, where its dialect has several; 0 for any */
    const void *ranges;      /* whatever else its dialect's `allows` needs */
    Argument implied; /* something that the reader is told besides the form, if it has a key */
    EmptyLines empty_lines; /* in its output */
};

typedef struct Judges {
    const Judge *list; /* those of one dialect stand together */
    size_t count;
} Judges;

/* Whether its statement allows the instance. */
bool judge_allows(const Judge *judge, const void *instance);

bool judge_gives_several(const Problem *problem, const Judge *judge);

const Form *judge_form(const Problem *problem, const Judge *judge);

/* The arguments, after those that the judge implies. `judge` may be NULL. A case's own keys are not
 * `in_its_form`. Incomplete if `memory` ran out. */
Arguments arguments_for_judge(Arguments given, const Judge *judge, bool in_its_form,
                              Memory *memory);

#endif
