/* The strategy for large sparse matrices with few solutions or none: clause learning. The method is
 * in dfs/learning/, and encode.h says how it sees a matrix.
 *
 * It keeps its own nodes, so its walk stays at depth 0, and the path only carries a solution. */
#include <math.h>

#include "dfs/cover/learning/encode.h"
#include "dfs/cover/strategy.h"
#include "dfs/learning/cdcl.h"

typedef struct Learning {
    Walk walk;
    Cdcl *cdcl;
    CoverFormula encoding;
    bool in_cube;
} Learning;

static bool is_taken(const Learning *learning, uint32_t option)
{
    if (!learning->encoding.is_eliminated[option])
        return cdcl_is_true(learning->cdcl, option);
    const Option span = learning->walk.job->matrix->options[option];
    const uint32_t *const variables = learning->encoding.colour_variable + span.first;
    for (uint32_t i = 0; i < span.length; i++)
        if (variables[i] && !cdcl_is_true(learning->cdcl, variables[i]))
            return false;
    return true;
}

static void assume_taken(Learning *learning, uint32_t option)
{
    const Option span = learning->walk.job->matrix->options[option];
    if (!learning->encoding.is_eliminated[option])
        cdcl_assume(learning->cdcl, positive(option));
    else
        for (uint32_t entry = span.first; entry < span.first + span.length; entry++)
            if (learning->encoding.colour_variable[entry])
                cdcl_assume(learning->cdcl, positive(learning->encoding.colour_variable[entry]));
}

/* No one literal excludes an option that has been eliminated, so that is checked here. */
static bool is_in_cube(const Learning *learning)
{
    const CubeBatch batch = learning->walk.batch;
    const Assumptions assumed =
        assumptions_of(batch.split, batch.cubes[learning->walk.cubes_begun - 1].decision);
    for (uint32_t i = 0; i < assumed.excluded_count; i++)
        if (is_taken(learning, assumed.excluded[i]))
            return false;
    return true;
}

static bool give_solution(void *context)
{
    Learning *const learning = context;
    Walk *const walk = &learning->walk;
    if (!is_in_cube(learning))
        return true;
    uint32_t length = 0;
    for (uint32_t option = 0; option < walk->job->matrix->option_count; option++) {
        if (!is_taken(learning, option))
            continue;
        walk->path[length++] = option;
        if (tracing(walk->job->search) && learning->encoding.is_eliminated[option])
            walk_trace_option(walk, option);
    }
    return tally_solution(&walk->tally, walk->path, length);
}

static void trace_literal(void *context, Literal literal, bool decided)
{
    const Walk *const walk = context;
    const uint32_t variable = variable_of(literal);
    if (variable >= walk->job->matrix->option_count) {
        if (decided)
            SAY(walk->job->search, "%s a colour", is_positive(literal) ? "choose" : "rule out");
    } else if (is_positive(literal)) {
        walk_trace_option(walk, variable);
    } else if (decided) {
        SAY(walk->job->search, "do without option %u", variable + 1);
    }
}

/* A formula that is far larger than its matrix would make every step slow. */
static Walk *create(Job *job)
{
    enum { SMALL_FORMULA = 1 << 20, LITERALS_PER_ENTRY = 64 };
    const Matrix *const matrix = job->matrix;
    if (job->bound || matrix->features & FEATURE_MULTIPLICITIES)
        return NULL;
    const uint64_t literals = encoded_literals(job);
    if (literals > MOST_LITERALS ||
        literals > SMALL_FORMULA + LITERALS_PER_ENTRY * (uint64_t)matrix->entry_count)
        return NULL;
    Learning *const learning = walk_new(job, sizeof *learning);
    if (!learning || !encode_cover(&learning->encoding, job))
        return NULL;
    const CdclClient client = {learning, COVER_LEARNING, COVER_BELIEFS, give_solution,
                               trace_literal};
    learning->cdcl = cdcl_new(job->search, &learning->encoding.formula, client,
                              memory_left(&job->search->memory) / 2);
    return learning->cdcl ? &learning->walk : NULL;
}

static bool start_next_cube(Learning *learning)
{
    Walk *const walk = &learning->walk;
    Assumptions assumed;
    if (!walk_next_cube(walk, &assumed))
        return false;
    cdcl_begin(learning->cdcl);
    for (uint32_t i = 0; i < assumed.taken_count; i++)
        assume_taken(learning, assumed.taken[i]);
    for (uint32_t i = 0; i < assumed.excluded_count; i++)
        if (!learning->encoding.is_eliminated[assumed.excluded[i]])
            cdcl_assume(learning->cdcl, negative(assumed.excluded[i]));
    return true;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    Learning *const learning = (Learning *)walk;
    while (walk->work < until && search_running(walk->job->search)) {
        if ((walk->cubes_begun == 0 || !learning->in_cube) && !start_next_cube(learning))
            return WALK_FINISHED;
        learning->in_cube = !cdcl_search(learning->cdcl, &walk->work, until);
    }
    return WALK_PAUSED;
}

/* Clause learning has no tree whose rest could be measured. So it guesses that it has done a small
 * part, and leads only while the others expect far more work than that. It declines the lead where
 * a plain search is likely to be quicker: on a dense matrix, or if solutions come easily. */
static Forecast forecast(const Walk *walk)
{
    enum { PART_DONE = 32, FEW_SOLUTIONS = 16 };
    const uint64_t conflicts = cdcl_conflicts(((const Learning *)walk)->cdcl);
    if (!is_sparse(walk->job) || walk->tally.found > FEW_SOLUTIONS + conflicts / FEW_SOLUTIONS)
        return NO_FORECAST;
    return (Forecast){PART_DONE * (double)walk->work, .is_guess = true};
}

/* It is at its best on a large sparse matrix, and there it first runs alone for a while, unless the
 * matrix is so huge that setting up costs more than an easy search. It seldom wins on a dense
 * one. */
static Terms terms(const Job *job)
{
    enum { MANY_ENTRIES = 50000, LONGEST_HEAD_START = 30000000 };
    const double entries = job->matrix->entry_count;
    Terms terms = usual_terms(job);
    terms.outlay = 100 * entries + (wants_first_solutions(job) ? 0 : TRIAL_WORK);
    if (!is_sparse(job)) {
        terms.share = 1.0 / 12;
    } else if (has_many_items(job) && entries <= MANY_ENTRIES) {
        terms.priority = PRIORITY_TOP;
        terms.head_start = fmin(3000 * entries, LONGEST_HEAD_START);
    }
    return terms;
}

const Strategy cover_learning = {COVER_LEARNING, terms, create, advance, forecast};
