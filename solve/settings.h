/* What a user may say of how to read, make and solve instances. One table serves the flags, the
 * keys of case files and crosscover_set(), so a setting has one name, range and error everywhere.
 */
#ifndef SOLVE_SETTINGS_H
#define SOLVE_SETTINGS_H

#include "catalog/generate.h"
#include "solve/solve.h"

enum { DEFAULT_SECONDS = 10, DEFAULT_MIB = 1024 };
enum { MOST_SECONDS = 100000000, MOST_MIB = 1 << 30 };
#define MOST_NODES ((uint64_t)INT64_MAX)

/* What was not said is zeroed. */
typedef struct SolveSettings {
    const char *solver;
    Strings solvers, without;
    const Judge *judge;
    bool has_goal;
    Question goal;
    Terms terms;
    uint64_t cheapest;
    bool trace;
    Arguments arguments; /* the problems' own parameters */

    /* For a generator. */
    const char *family;
    uint64_t size, cases;

    /* For a reduction. */
    const char *encoding, *format;
    uint64_t candidates[MAX_PROBLEMS]; /* by the problem's place in the catalog */
} SolveSettings;

typedef enum SettingType {
    SETTING_SWITCH, /* without a value, or with true or false */
    SETTING_TEXT,
    SETTING_TEXTS,  /* each value is added */
    SETTING_LIST,   /* the same, and a value may have commas between its words */
    SETTING_NUMBER, /* from 1 to `most` */
    SETTING_SECONDS,
    SETTING_PERCENT,

    /* Each of these knows its own place in a SolveSettings. */
    SETTING_MEMORY,
    SETTING_SEED,
    SETTING_THREADS,
    SETTING_SHARD,
    SETTING_GOAL,
    SETTING_JUDGE,
    SETTING_PARAMETER,
} SettingType;

/* The problems for which a setting means something. */
typedef enum Scope {
    FOR_ANY,
    FOR_COUNTABLE,
    FOR_MATRIX,    /* an instance is an exact cover already */
    FOR_ENCODED,   /* its reduction has several encodings */
    FOR_SHUFFLED,  /* a seed can vary its search */
    FOR_JUDGED,    /* some online judge sets it */
    FOR_CANDIDATE, /* its reduction tries numbers of this name in turn */
    FOR_PARAMETER, /* it has a parameter of this name */
} Scope;

typedef struct Setting {
    const char *key;
    SettingType type;
    size_t offset; /* of its value in whatever holds it */
    uint64_t most;
    Scope scope;
} Setting;

/* A dash in the key may stand for an underscore. `size` is a generator's, and is found as a
 * problem's parameter only `for_reading`. False, with the choices in `error`, if there is none. */
bool setting_find(const char *key, bool for_reading, Setting *setting, Error *error);

bool setting_applies(Setting setting, const ProblemEntry *entry);

/* The names of the problems to which it applies, as in "sudoku and tiling". */
void write_problems_for(Setting setting, Buffer *out);

/* Whether the problem can be counted. If not, the error starts with `subject`, such as "counting
 * is", and names those that can. */
bool check_countable(const Problem *problem, const char *subject, Position at, Error *error);

/* Stores a value in `holder`, with any text in `memory`. An error calls the setting `label`. */
bool setting_parse(Setting setting, const char *label, const char *value, void *holder,
                   Memory *memory, Error *error);

/* The solver that the settings name, with their rules off; or else `dfs`, or `dlx` where that does
 * not take the instance. `instance` may be NULL if that makes no difference. */
bool settings_variant(const SolveSettings *settings, const ProblemEntry *entry,
                      const void *instance, Variant *variant, Error *error);

static inline uint64_t settings_seed(const SolveSettings *settings)
{
    return settings->terms.is_seeded ? settings->terms.seed : DEFAULT_SEED;
}

bool settings_generator(const SolveSettings *settings, const ProblemEntry *entry,
                        Generator *generator, Error *error);

/* Whether the question can be put to the solver. */
bool solve_check(Query query, const Variant *variant, Error *error);

/* In place of any with its key. False if memory ran out. */
bool arguments_put(Arguments *arguments, Argument argument, Memory *memory);

/* Takes from `fallback` each limit that `limits` lacks. */
static inline Limits limits_or(Limits limits, Limits fallback)
{
    return (Limits){limits.seconds > 0 ? limits.seconds : fallback.seconds,
                    limits.nodes ? limits.nodes : fallback.nodes,
                    limits.bytes ? limits.bytes : fallback.bytes};
}

#define DEFAULT_LIMITS ((Limits){DEFAULT_SECONDS, 0, (size_t)DEFAULT_MIB << 20})

/* Reading an instance may take as much as solving it. A limit that is meant to cut a search short
 * should not stop the reading of an ordinary input, so this much is always allowed. */
static inline Limits limits_for_reading(Limits limits)
{
    enum { LEAST_SECONDS = 1, LEAST_BYTES = 16 << 20 };
    return (Limits){
        limits.seconds > 0 && limits.seconds < LEAST_SECONDS ? LEAST_SECONDS : limits.seconds,
        .bytes = limits.bytes > 0 && limits.bytes < LEAST_BYTES ? LEAST_BYTES : limits.bytes};
}

#endif
