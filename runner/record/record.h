/* One record per case: all that any report knows of it. A string that does not apply is NULL. */
#ifndef RUNNER_RECORD_RECORD_H
#define RUNNER_RECORD_RECORD_H

#include "answers/answer.h"
#include "core/share.h"
#include "runner/base/alloc.h"

#define PROGRAM_SOLVER "program"

typedef enum Verdict {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_UNDECIDED,
    VERDICT_SKIP,
    VERDICT_KINDS
} Verdict;

/* What a pass lacks of a full cross-check, in which a depth-first search meets Dancing Links. */
typedef enum Caveat { CAVEAT_NONE, CAVEAT_ONE_SOLVER, CAVEAT_ONE_APPROACH, CAVEAT_KINDS } Caveat;

typedef struct Result {
    const char *solver;
    Status status;
    const char *limit; /* which was hit: time, nodes, memory or interrupt */
    const char *answer;
    const char *at_least, *best; /* at a limit: the count so far, or the least value so far */
    double part_done;            /* of a count at a limit, in the solver's opinion; 0 if unknown */
    const char *estimate;        /* from --estimate: an object, as JSON text */
    uint64_t signal;             /* that ended it, in a crash */
    uint64_t nodes, guesses, build_nodes; /* as in Counters */
    double build_seconds, search_seconds; /* with --repeat, of the median run */
    uint64_t repeats;                     /* 0 without --repeat */
    double least_seconds, most_seconds;
    const char *detail; /* what went wrong */

    /* Of a program under test. */
    const char *program; /* the path or command that --program gave */
    uint64_t peak_bytes; /* of its whole run; 0 if it is only known to be no more than the next */
    uint64_t peak_bytes_at_most;
    const char *judgement;
    bool is_missing; /* its output ends before this answer; not kept in result files */
    const char *output;
    const char *errors; /* the end of its standard error; or in a CE, of the compiler's */
} Result;

typedef struct Record {
    const char *suite;
    uint64_t line;
    const char *name;
    const char *problem;
    const char *goal;
    const char *description;
    uint64_t size; /* of a generated case; otherwise 0 */
    const char *input_hash;
    const char *settings_hash; /* of all else that decides the record, for --resume */
    const char *split;         /* the fingerprint of a shared count */
    uint64_t number;           /* its place among the run's cases, from 1; 0 if unknown */
    Verdict verdict;
    const char *caveat; /* the name of record_caveat(), for scripts */
    Result *results;    /* empty if the case is skipped, or no solver takes it */
    size_t result_count;

    /* Of a case that did not pass. */
    const char *reason;
    const char *input;
    const char *expected;
    const char *witness;
    const char *rerun;

    const char *options;   /* from `solve`, the witness's numbers: an array, as JSON text */
    const char *weighting; /* from `solve --witness`, for no solution: an object, as JSON text */

    /* Of a pass among a run's first cases. They have keys of their own, since a script may take
     * `input` or `rerun` for a sign of trouble. */
    const char *passed_input, *passed_rerun;
} Record;

typedef LIST_OF(Record) Records;

extern const char *const verdict_names[VERDICT_KINDS];
extern const char *const caveat_names[CAVEAT_KINDS]; /* NULL for none */

/* What a search that has ended gave, but for the solver's name and the answer. */
Result result_of_search(const Search *search);

static inline double result_seconds(const Result *result)
{
    return result->build_seconds + result->search_seconds;
}

static inline bool result_finished(const Result *result)
{
    return result->status == STATUS_SOLVED || result->status == STATUS_NONE;
}

/* Whether it is from one of our solvers, and not from a program under test. */
bool result_is_ours(const Result *result);

/* Whether it is a program's, and judged to be right. */
bool result_accepted(const Result *result);

/* Whether it is a program's, and judged to be anything else. */
bool result_rejected(const Result *result);
bool result_did_not_compile(const Result *result);

/* How many of its results are programs'. They come after ours. */
size_t record_program_count(const Record *record);

bool record_is_custom(const Record *record);
Caveat record_caveat(const Record *record);

/* The answer of the first of our solvers that finished, or NULL. */
const char *record_answer(const Record *record);

/* NULL if that solver did not run. */
const Result *record_result(const Record *record, const char *solver);

/* From how many cases had each verdict. */
ExitStatus exit_status_of(const uint64_t verdicts[VERDICT_KINDS]);

/* The same for `run`, which has decided nothing if it skipped every case. A shard may do that. */
ExitStatus exit_status_of_run(const uint64_t verdicts[VERDICT_KINDS], bool is_shard);

/* Sixteen hexadecimal digits. */
const char *hash_text(Memory *memory, uint64_t hash);

/* Of the instance as the judge's input, so the form of its file makes no difference. */
uint64_t hash_instance(const Problem *problem, const void *instance);

/* Puts records into the order of their run. */
void records_sort(Record *records, size_t count);

#endif
