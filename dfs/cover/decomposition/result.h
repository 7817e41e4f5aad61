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

/* Long multiplication, in place from the highest limb down. mpn_mul() might allocate, and abort. */
static inline void result_multiply(Subtotal *product, Memory *memory, const Subtotal *factor)
{
    Count *const count = &product->solutions;
    const size_t length = count->length;
    const size_t extra = factor->solutions.length;
    product->leaves = capped_leaves(product->leaves * factor->leaves);
    if (length == 0 || extra == 0) {
        count->length = 0;
        return;
    }
    if (!RESERVE(memory, count->limbs, count->capacity, length + extra))
        return;
    mpn_zero(count->limbs + length, (mp_size_t)extra);
    for (size_t i = length; i-- > 0;) {
        mp_limb_t *const low = count->limbs + i;
        const mp_limb_t limb = *low;
        *low = 0;
        const mp_limb_t carry = mpn_addmul_1(low, factor->solutions.limbs, (mp_size_t)extra, limb);
        mpn_add_1(low + extra, low + extra, (mp_size_t)(length - i), carry);
    }
    count->length = length + extra - (count->limbs[length + extra - 1] == 0);
}

#endif
