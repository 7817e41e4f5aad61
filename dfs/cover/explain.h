/* Seeks a reason why a matrix has no solution that a person can check. Any search may have found
 * that there is none, so this is a second one, by just the two methods that give such reasons. */
#ifndef DFS_COVER_EXPLAIN_H
#define DFS_COVER_EXPLAIN_H

#include "core/matrix.h"
#include "core/search.h"
#include "core/weighting.h"

/* False if it has found none within some seconds' work, or if the search must stop. The weights are
 * in the search's memory. */
bool cover_explain(const Matrix *matrix, Search *search, Weighting *weighting);

#endif
