/* What the files of `solve` share. solve.c runs the searches, solve_output.c prints what they find,
 * and solve_estimate.c forecasts a count. */
#ifndef RUNNER_CLI_SOLVING_H
#define RUNNER_CLI_SOLVING_H

#include "reductions/estimate.h"
#include "runner/base/files.h"
#include "runner/cli/options.h"
#include "runner/record/record.h"
#include "solve/reason.h"
#include "solve/solve.h"

/* A picture on a sheet: where its text ends, and the markup of the words below it. */
typedef struct Sheeted {
    size_t end;
    const char *words;
} Sheeted;

typedef struct Sheet {
    Buffer text;
    LIST_OF(Sheeted) pictures;
    double width, height; /* of the largest */
} Sheet;

typedef struct Solving {
    const Options *options;
    const Problem *problem;
    bool as_json, as_svg;
    Sheet sheet;
    Question question;
    Terms terms;
    Variant variant;
    const char *solver_label;
    InstanceFile input;
    Buffer text;
    uint64_t verdicts[VERDICT_KINDS];

    /* Of the instance at hand. */
    Memory memory;
    const void *instance;
    SolveResult solved;
    double started_at; /* on the wall clock; 0 until the search first polls */
    bool sampled;
    TreeEstimate tree;
} Solving;

static inline bool solving_counts(const Solving *solving)
{
    return question_counts(solving->question);
}

static inline bool solving_minimises(const Solving *solving)
{
    return solving->problem->answer.kind(solving->instance) == ANSWER_LEAST;
}

/* ---- solve_output.c ---- */

/* The hook for each solution of a list. */
bool print_listed(void *solving, const Witness *witness);

/* The answer as text, or the record; and then any note on it. */
void print_outcome(Solving *solving);

/* Completes a record that has its one result, and prints it. */
void print_record(Solving *solving, Record record);

void note_on_instance(const Solving *solving, const char *words);
void print_stats(const Solving *solving, const Search *search);

/* ---- solve_sheet.c ---- */

/* Draws the instance at hand with a witness, or with NULL and a remark such as "no solution". */
void sheet_add(Solving *solving, const Witness *witness, const char *remark);
void sheet_print(Sheet *sheet);

/* ---- solve_reason.c ---- */

/* Under --witness, seeks a reason for "no solution", within the time that the solver has left.
 * Returns it as lines of text, or in jsonl as an object. NULL if none is due, or, with a note, if
 * none is found. */
const char *reason_for_none(Solving *solving);

/* ---- solve_proof.c: any error ends the program ---- */

/* Refuses an instance that can have no proof, or that is not the last of its input, which is then
 * closed. Refuses too a file that could not be written. */
void proof_check_instance(const Options *options, const void *instance, InstanceFile *input);

/* Follows the solver, within what is left of its search's limits. If one is reached, the search
 * ends undecided. */
void proof_deliver(const Options *options, const void *instance, Search *search);

/* ---- solve_estimate.c ---- */

/* The hook for progress. */
bool show_progress(void *solving, const Search *search);

/* The limits for the start of the real count, and for the samples. */
Limits estimate_limits(const Solving *solving);

/* For --estimate, after the real count has had its turn. False if there is nothing to go by, and
 * then nothing is printed. */
bool print_estimate(Solving *solving, Search *search);

#endif
