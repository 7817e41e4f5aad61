#include "solve/reason.h"

#include "answers/answer.h"
#include "dfs/cover/explain.h"
#include "problems/cover/format.h"

/* A problem with a checker of its own does not rest on the reduction. For any other, the text
 * keeps the reduction's remarks, which say what the items mean. */
static bool check_and_write(const Problem *problem, const void *instance, const Matrix *matrix,
                            Memory *memory, Reason *reason, Error *fault)
{
    reason->count = matrix->item_count;
    if (!problem->answer.write_weighting)
        return cover_write_weighting(matrix, &reason->weighting, &reason->text, fault);
    buffer_truncate(&reason->text, 0);
    return problem->answer.write_weighting(instance, &reason->weighting, &reason->count, memory,
                                           &reason->text, fault);
}

bool reason_find(const ProblemEntry *entry, const void *instance, Search *search, Reason *reason,
                 Error *why_not)
{
    Matrix reduced = matrix_new(&search->memory);
    const Matrix *const matrix = entry->reduce ? &reduced : instance;
    Error fault;
    reason->weighting = (Weighting){0};
    /* A problem's own usual arguments are the plainest, and need no matrix. */
    const bool is_usual =
        entry->problem->answer.write_weighting &&
        check_and_write(entry->problem, instance, matrix, &search->memory, reason, &fault);
    const bool found =
        is_usual || ((!entry->reduce || entry->reduce(instance, (MatrixChoice){0}, search, &reduced,
                                                      &reason->text, &fault)) &&
                     cover_explain(matrix, search, &reason->weighting));
    const bool holds = is_usual || (found && check_and_write(entry->problem, instance, matrix,
                                                             &search->memory, reason, &fault));
    search->memory.exhausted |= reason->text.failed;
    search_end(search);
    if (!search_running(search))
        return FAIL(why_not, "the search for a reason was stopped by the %s%s",
                    limit_name(search->stop), search->stop == STOP_INTERRUPTED ? "" : " limit");
    if (!found)
        return FAIL(why_not, "no weighting was found that shows why there is no solution");
    return holds ||
           FAIL(why_not, "a weighting was found, but the checker rejects it: %s", fault.message);
}
