#include "dfs/cover/learning/refute.h"

#include "dfs/cover/learning/encode.h"
#include "dfs/learning/cdcl.h"
#include "problems/cover/format.h"

/* What the CNF calls each variable. An eliminated option is false here, though it may be true
 * there, so the proof must not speak of it. NULL if memory ran out. */
static const uint32_t *number_variables(const Matrix *matrix, const CoverFormula *encoding)
{
    Memory *const memory = encoding->formula.memory;
    uint32_t *numbers;
    if (!ALLOCATE(memory, numbers, encoding->formula.variable_count))
        return NULL;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        numbers[option] = encoding->is_eliminated[option] ? NO_NUMBER : option + 1;
    if (!(matrix->features & FEATURE_COLOURS))
        return numbers;
    const uint32_t *const colours = cover_cnf_colour_variables(matrix, memory);
    if (!colours)
        return NULL;
    for (uint32_t entry = 0; entry < matrix->entry_count; entry++)
        if (matrix->entries[entry].colour != NO_COLOUR)
            numbers[encoding->colour_variable[entry]] = colours[entry];
    return numbers;
}

static bool note_solution(void *found)
{
    *(bool *)found = true;
    return false;
}

/* NULL if the search must stop, or if its memory is too little. */
static Cdcl *start(Job *job, CdclClient client, Proof *proof)
{
    Search *const search = job->search;
    CoverFormula encoding;
    if (encoded_literals(job) > MOST_LITERALS || !encode_cover(&encoding, job))
        return NULL;
    proof->numbers = number_variables(job->matrix, &encoding);
    Cdcl *const cdcl =
        cdcl_new(search, &encoding.formula, client, memory_left(&search->memory) / 2);
    if (!proof->numbers || !cdcl || !cdcl_record(cdcl, proof))
        return NULL;
    /* On a dense matrix the clauses are long and seldom apply twice, so a small tree matters more.
     */
    if (!is_sparse(job))
        cdcl_branch_plainly(cdcl);
    return cdcl;
}

Refutation cover_refute(const Matrix *matrix, Search *search, ProofSink sink)
{
    assert(!tracing(search));
    const CoverTask task = {.matrix = matrix};
    Job job;
    Proof proof = {.sink = sink};
    bool found = false;
    const CdclClient client = {&found, NO_RULE, NO_RULE, note_solution, NULL};
    uint64_t work = 0;
    Cdcl *const cdcl = job_prepare(&job, &task, search) ? start(&job, client, &proof) : NULL;
    if (cdcl && cdcl_search(cdcl, &work, UINT64_MAX))
        return found ? HAS_SOLUTION : REFUTED;
    search_stop(search, STOP_MEMORY); /* unless something else has stopped it */
    return REFUTATION_STOPPED;
}
