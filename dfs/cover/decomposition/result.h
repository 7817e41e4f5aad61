/* What is known of a component, or of the part of it that has been searched, with exact sums and
 * products. When memory runs out these leave a result as it was, and the search must stop. */
#ifndef DFS_COVER_DECOMPOSITION_RESULT_H
#define DFS_COVER_DECOMPOSITION_RESULT_H

#include "core/count.h"

typedef struct Subtotal {
    Count solutions;
    double leaves; /* of the tree that a search with no cache or components would have made */
} Subtotal;

#define MOST_LEAVES 1e38 /* fits a float */

static inline double capped_leaves(double leaves)
{
    return leaves < MOST_LEAVES ? leaves : MOST_LEAVES;
}

/* Keeps the memory of the count. */
static inline void result_clear(Subtotal *result)
{
    result->solutions.length = 0;
    result->leaves = 0;
}

/* One leaf, which is a solution or a dead end. */
static inline void result_set_leaf(Subtotal *result, Memory *memory, bool solution)
{
    Count *const count = &result->solutions;
    result->leaves = 1;
    count->length = solution && RESERVE(memory, count->limbs, count->capacity, 1);
    if (count->length > 0)
        count->limbs[0] = 1;
}

static inline void result_add(Subtotal *sum, Memory *memory, const Subtotal *term)
{
    sum->leaves = capped_leaves(sum->leaves + term->leaves);
    count_add(&sum->solutions, memory, &term->solutions);
}

static inline void result_multiply(Subtotal *product, Memory *memory, const Subtotal *factor)
{
    product->leaves = capped_leaves(product->leaves * factor->leaves);
    count_multiply(&product->solutions, memory, &factor->solutions);
}

#endif
