#include "dfs/cover/explain.h"

#include <math.h>

#include "dfs/cover/linear/relaxation.h"
#include "dfs/cover/modular/modular.h"

static const uint64_t MOST_WORK = 3000000000;

/* Rounds the prices to the smallest whole numbers that still refute, up to a bound. */
static bool explain_linearly(Job *job, int64_t largest, uint64_t most_work, Weighting *weighting)
{
    const JobMark mark = job_mark(job);
    Relaxation *const relaxation = relaxation_of(job);
    if (!job_keep(job, &mark) || !relaxation)
        return false;
    relaxation_solve(relaxation, INFINITY, most_work);
    for (int64_t size = 1; relaxation->status == LP_INFEASIBLE && size <= largest;
         size += 1 + size / 16) {
        relaxation_round(relaxation, (double)size);
        relaxation_absorb(relaxation);
        if (relaxation_bound(relaxation) > 0) {
            *weighting = (Weighting){0, relaxation->prices.of_item};
            return true;
        }
    }
    return false;
}

/* The small moduli come first, for a simpler reason. */
static bool explain_by_remainders(Job *job, Weighting *weighting)
{
    static const uint8_t moduli[] = {2, 3, 4, 5, 7, 8, 9, 128, 81, 0};
    Modular modular;
    const JobMark mark = job_mark(job);
    const bool applies = modular_init(&modular, job, moduli);
    if (!job_keep(job, &mark) || !applies)
        return false;
    for (uint64_t work = 0, step = 0;
         modular.status == MODULAR_UNFINISHED && work < MOST_WORK && search_work(job->search, step);
         work += step)
        step = modular_step(&modular);
    *weighting = modular.proof;
    return modular.status == MODULAR_REFUTED;
}

/* To count cells or pigeons is the plainest argument, and one in large numbers the least plain. */
bool cover_explain(const Matrix *matrix, Search *search, Weighting *weighting)
{
    const CoverTask task = {.matrix = matrix};
    Job job;
    return !(matrix->features & FEATURE_WEIGHTS) && job_prepare(&job, &task, search) &&
           (explain_linearly(&job, 2, MOST_WORK / 16, weighting) ||
            explain_by_remainders(&job, weighting) ||
            explain_linearly(&job, INT64_C(1) << 32, MOST_WORK, weighting));
}
