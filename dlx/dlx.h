/* The Dancing Links engine. It searches a Matrix and knows no puzzle: whoever calls it says what a
 * solution means, and how a step is put into words. docs/dancing-links.md is the guide to it,
 * and dlx/algorithm_x.c is the plain version to read first. */
#ifndef DLX_DLX_H
#define DLX_DLX_H

#include "dlx/job.h"

/* Frees all that it allocates. Under GOAL_COUNT most solutions go straight to the search, not
 * through `decode`, and the tree is divided if search->share is set. */
DlxOutcome dlx_search(const DlxJob *job, Search *search);

#endif
