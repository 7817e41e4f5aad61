/* The online judges whose programs can be tested unchanged. Each sets one problem, within its own
 * ranges, and in a dialect: a form of input and a form of output. Where a function takes a judge,
 * NULL stands for the problem's usual dialect, without ranges. */
#ifndef CATALOG_JUDGES_H
#define CATALOG_JUDGES_H

#include "catalog/answer.h"
#include "catalog/catalog.h"
#include "problems/cover/generate_numbered.h"

typedef enum OutputForm {
    OUTPUT_USUAL,
    OUTPUT_YES_OR_NO,    /* whether there is a solution */
    OUTPUT_ROWS,         /* the numbers of the chosen rows */
    OUTPUT_COUNTED_ROWS, /* the same, after how many they are */
    OUTPUT_ALTOGETHER,   /* "Altogether N solutions", anywhere on standard error */
} OutputForm;

typedef enum EmptyLines { EMPTY_LINES_NONE, EMPTY_LINES_AFTER, EMPTY_LINES_BETWEEN } EmptyLines;

typedef struct Judge Judge;

typedef struct Dialect {
    const Problem *problem;
    const char *summary;
    bool (*allows)(const Judge *judge, const void *instance);

    const char *form;
    uint32_t side;         /* of every grid */
    bool several;          /* instances in one run */
    bool is_usual;         /* the same as with no judge */
    bool differs_in_lines; /* the same, but for where its lines end */

    Question question;
    OutputForm output;
    const char *yes, *no; /* `no` may be NULL for the problem's own words */

    const Families *families; /* NULL for the problem's own */
    const char *tried;        /* the names of those that `stress` tries; NULL for the legal ones */
} Dialect;

struct Judge {
    const char *name;
    const Dialect *dialect;
    uint32_t most_size; /* as its families measure size; 0 for any */
    uint32_t most_layers;
    uint32_t most_instances; /* in one input, where its dialect has several; 0 for any */
    EmptyLines empty_lines;  /* in its output */
    const MatrixShape *shape;
    Argument implied; /* something that the reader is told besides the form, if it has a key */
};

extern const Judge judges[];
extern const size_t judge_count;

/* NULL, with `error` saying why, if there is none of that name, or it does not set the problem of
 * `entry`, which may be NULL. */
const Judge *judge_find(const char *name, const ProblemEntry *entry, Error *error);

const ProblemEntry *judge_entry(const Judge *judge);

/* Whether its statement allows the instance. */
bool judge_allows(const Judge *judge, const void *instance);

bool judge_gives_several(const Problem *problem, const Judge *judge);

/* What a reader of the judge's data is told, the form last. Returns how many arguments that is. */
enum { MAX_IMPLIED_ARGUMENTS = 3 };
size_t judge_imply_arguments(const Judge *judge, Argument arguments[MAX_IMPLIED_ARGUMENTS]);

const Form *judge_form(const Problem *problem, const Judge *judge);

#endif
