/* All that is known of a problem without solving it: how its instances and answers are read and
 * written, and how a solution is checked. */
#ifndef PROBLEMS_PROBLEM_H
#define PROBLEMS_PROBLEM_H

#include "core/search.h"
#include "core/weighting.h"
#include "problems/answer_text.h"
#include "problems/form.h"
#include "problems/picture.h"
#include "problems/shrink.h"
#include "problems/shuffle.h"
#include "problems/text/json.h"

enum { MAX_CASE_KEYS = 4 };

/* Two solvers can be held against each other on an answer, a count and a list. */
typedef enum Question {
    QUESTION_SOLVE,    /* the answer; a sudoku's grid is proved to be the only one */
    QUESTION_COUNT,    /* how many solutions there are */
    QUESTION_FIRST,    /* as QUESTION_SOLVE, but any one grid will do */
    QUESTION_LIST,     /* every solution; the answer is their number */
    QUESTION_CHEAPEST, /* some solutions of least cost, in order */
} Question;

static inline bool question_counts(Question question)
{
    return question == QUESTION_COUNT || question == QUESTION_LIST;
}

/* What two solvers must agree on. */
typedef enum AnswerKind {
    ANSWER_LEAST,  /* the least value */
    ANSWER_UNIQUE, /* the only solution, or that there are several */
    ANSWER_EXISTS, /* that there is a solution */
} AnswerKind;

typedef bool SolutionReader(const void *instance, AnswerText *text, Memory *memory,
                            Witness *witness, Error *error);
typedef void SolutionWriter(const void *instance, const Witness *witness, Buffer *out);

/* Takes a weighting of the problem's matrix, checks it against the instance itself, and only then
 * writes the argument. It leaves in `weighting` the `count` numbers that it wrote, which may be
 * simpler, and are from `memory`. */
typedef bool WeightingWriter(const void *instance, Weighting *weighting, uint32_t *count,
                             Memory *memory, Buffer *out, Error *error);

/* Fills in a zeroed instance from the keys of a case, which are members of `map`. The reader has
 * the case's arguments, and no text. */
typedef bool CaseReader(Reader *reader, const Value *map, Memory *memory, void *instance,
                        Error *error);

/* How instances are read and written. */
typedef struct InputFormat {
    const char *summary; /* in a few words, for help and errors */
    const Form *forms;   /* the usual one first */
    size_t form_count;
    const Parameter *parameters;
    size_t parameter_count;
    /* May be NULL. On failure, sets `blamed` to the key of the argument that is wrong. */
    bool (*check_arguments)(Arguments arguments, const char **blamed, Error *error);
    const char *case_keys[MAX_CASE_KEYS + 1]; /* that give an instance in a case file; then NULL */
    const char *drawn_key;                    /* the one of those that is drawn in rows, if any */
    CaseReader *read_case;
    const char *extension; /* of its input files in a folder, besides ".in" */

    /* The judge's input: each instance, then `end`. */
    void (*write)(const void *instance, Buffer *out);
    const char *end;
    bool one_per_text;    /* all its text is one instance, in which each line and # counts */
    bool several_per_run; /* the statement gives a program several instances */
} InputFormat;

/* How solutions are checked, written and read. */
typedef struct AnswerFormat {
    AnswerKind (*kind)(const void *instance);
    bool (*check)(const void *instance, const Witness *witness, Error *error);
    SolutionWriter *write_witness;

    /* What the judge's output has where there is no solution. */
    const char *no_solution;
    bool (*ends_with_empty_line)(const void *instance); /* may be NULL */

    /* May be NULL. Says why there is no solution, if that is plain to see. */
    bool (*explain_none)(const void *instance, Error *reason);

    /* NULL where the argument is about the matrix. Given no weights, it tries its usual ones. */
    WeightingWriter *write_weighting;

    /* Whether all its solvers can count and list its solutions, and not only find the best. */
    bool countable;

    /* Set where the judge's output is the witness itself, and not its value. */
    SolutionReader *read_witness;
    /* May be NULL, for never. Whether a solution is written in the input's own words, which may be
     * any, and so runs to the end of the text. */
    bool (*in_names)(const void *instance);
    bool in_any_order; /* a witness's numbers are a multiset */
    /* May be NULL, for 1. How many solutions are written as this sorted one is, or UINT64_MAX if
     * more. 0 if memory ran out. */
    uint64_t (*count_alike)(const void *instance, const Witness *witness);
    /* May be NULL, for never. Whether a list has just one solution from each class of equals. */
    bool (*lists_classes)(const void *instance);
    SolutionWriter *write_options; /* may be NULL; their numbers, as a JSON array */
    SolutionWriter *write_unique;  /* on one line, for ANSWER_UNIQUE */
    /* May be NULL. Says where the text of a solution first differs from the only one, if it does so
     * before it becomes unreadable. */
    bool (*contrast)(const void *instance, AnswerText text, const Witness *only, Error *how);
} AnswerFormat;

struct Problem {
    const char *name;
    size_t instance_size;
    InputFormat input;
    AnswerFormat answer;

    Shuffler *shuffle; /* NULL where every solver would undo it by sorting */
    Shrinker *shrink;
    Drawer *draw;
    MoveLister *list_moves;
};

/* The instance, and all that it points to, come from `memory`. An empty text is an error. */
Next reader_next(Reader *reader, Memory *memory, void **instance, Error *error);

/* NULL if it has none with that key. Every problem has `form`. */
const Parameter *problem_parameter(const Problem *problem, const char *key);

/* Whether the arguments suit the problem. `blamed` may be NULL. */
bool problem_check_arguments(const Problem *problem, Arguments arguments, const char **blamed,
                             Error *error);

/* What a judge expects for one instance. `witness` is NULL where there is no solution. */
void problem_write_output(const Problem *problem, const void *instance, const Witness *witness,
                          Buffer *out);

/* Writes a line in place of an output, such as "undecided". */
void problem_write_remark(const Problem *problem, const void *instance, const char *remark,
                          Buffer *out);

/* Draws an instance with its witness, or alone if that is NULL. */
void problem_draw(const Problem *problem, const void *instance, const Witness *witness,
                  Picture *picture);

/* For the problems whose answer is always their least value. */
AnswerKind answer_is_least(const void *instance);

#endif
