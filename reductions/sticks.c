/* Sticks as a series of packings: one for each length that could be the answer, shortest first. */
#include "problems/sticks/sticks.h"

#include <inttypes.h>

#include "reductions/packing/packing.h"
#include "reductions/reduction.h"

static bool begin(const Sticks *sticks, Packing *packing, Search *search)
{
    return packing_begin(packing, (Nouns){"stick", "piece", "length"}, sticks->pieces,
                         sticks->count, search);
}

/* Proposes the largest number of sticks, up to `most`, that divides the total and leaves them as
 * long as the longest piece. One stick always does. */
static void propose_at_most(Packing *packing, uint32_t most)
{
    const uint32_t total = (uint32_t)packing->kinds[0].from_here;
    while (total % most != 0 || total / most < packing->kinds[0].size)
        most--;
    packing_propose(packing, most, total / most, total / most);
}

static void solve(const void *instance, Search *search)
{
    const Sticks *const sticks = instance;
    Packing packing;
    if (sticks->count == 0 || !begin(sticks, &packing, search))
        return;
    propose_at_most(&packing, packing.piece_count);
    while (packing_decide(&packing, search) == DLX_NONE)
        propose_at_most(&packing, packing.bins - 1);
}

const Solver dlx_sticks = {dlx_rules, DLX_RULE_COUNT, solve, .splits = false};

bool reduce_sticks(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                   Buffer *remarks, Error *error)
{
    const Sticks *const sticks = instance;
    Packing packing;
    if (sticks->count == 0)
        return FAIL(error, "there is no piece");
    if (!begin(sticks, &packing, search))
        return false;
    const uint64_t total = packing.kinds[0].from_here, length = choice.candidate;
    if (length && (total % length != 0 || length < packing.kinds[0].size))
        return FAIL(error,
                    "no sticks of length %" PRIu64
                    " are possible; it must divide the total, %" PRIu64
                    ", and be at least %u, the longest piece",
                    length, total, packing.kinds[0].size);
    propose_at_most(&packing, length ? (uint32_t)(total / length) : packing.piece_count);
    return packing_reduce(&packing, choice.encoding, search, matrix, remarks, error);
}
