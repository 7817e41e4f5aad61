/* One way to solve one problem. */
#ifndef CORE_SOLVER_H
#define CORE_SOLVER_H

#include "core/search.h"

typedef struct Solver {
    const Rule *rules;
    uint32_t rule_count;

    /* `instance` is the problem's own type, and is not changed. The solver allocates only from
     * search->memory, and needs less than 2 MiB of stack. */
    void (*solve)(const void *instance, Search *search);

    /* NULL if every instance is in its reach. */
    bool (*applies)(const void *instance);

    /* Whether it divides its tree when search->share is set; see core/share.h. */
    bool splits;
} Solver;

#endif
