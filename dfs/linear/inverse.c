#include "dfs/linear/inverse.h"

#include <math.h>
#include <string.h>

/* A span is two vectors of two numbers, which every processor has. Sums are formed lane by lane, so
 * they round alike on all. */
enum { SPAN = 4 };
typedef double Lanes __attribute__((vector_size(16), aligned(8), may_alias));

/* Anything smaller is taken for a 0 that rounding has blurred. */
static const double NOISE = 1e-11;

static void set_diagonal(Inverse *inverse)
{
    for (uint32_t slot = 0; slot < inverse->size; slot++)
        inverse->norms[slot] = inverse_row(inverse, slot)[slot] = 1;
}

bool inverse_open(Inverse *inverse, uint32_t size, Memory *memory)
{
    *inverse = (Inverse){size, .stride = (size + (size_t)SPAN - 1) / SPAN * SPAN};
    inverse->table = memory_alloc_aligned(memory, size, inverse->stride * sizeof(double));
    if (!inverse->table || !ALLOCATE(memory, inverse->norms, size) ||
        !ALLOCATE(memory, inverse->spans, size))
        return false;
    set_diagonal(inverse);
    return true;
}

void inverse_reset(Inverse *inverse)
{
    memset(inverse->table, 0, inverse->size * inverse->stride * sizeof(double));
    set_diagonal(inverse);
}

static uint32_t find_spans(const Inverse *inverse, const double *vector)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < inverse->size; i += SPAN) {
        inverse->spans[count] = i;
        count +=
            (vector[i] != 0) | (vector[i + 1] != 0) | (vector[i + 2] != 0) | (vector[i + 3] != 0);
    }
    return count;
}

static inline double sum_of(Lanes low, Lanes high)
{
    return (low[0] + high[0]) + (low[1] + high[1]);
}

uint64_t inverse_multiply(Inverse *inverse, const double *vector, double *product)
{
    const uint32_t count = find_spans(inverse, vector), *const spans = inverse->spans;
    for (uint32_t slot = 0; slot < inverse->size; slot++) {
        const double *const row = inverse_row(inverse, slot);
        Lanes low = {0}, high = {0};
        for (uint32_t i = 0; i < count; i++) {
            const Lanes *const one = (const Lanes *)(row + spans[i]);
            const Lanes *const other = (const Lanes *)(vector + spans[i]);
            low += one[0] * other[0];
            high += one[1] * other[1];
        }
        product[slot] = sum_of(low, high);
    }
    return (uint64_t)inverse->size * (3 + 3 * count / 2);
}

/* Gauss-Jordan elimination: the pivot row is scaled, and a multiple of it leaves each other. */
uint64_t inverse_exchange(Inverse *inverse, uint32_t slot, const double *product)
{
    double *const pivot = inverse_row(inverse, slot);
    double norm = 0;
    for (uint32_t i = 0; i < inverse->size; i++) {
        pivot[i] = fabs(pivot[i]) > NOISE ? pivot[i] / product[slot] : 0;
        norm += pivot[i] * pivot[i];
    }
    inverse->norms[slot] = norm;
    const uint32_t count = find_spans(inverse, pivot), *const spans = inverse->spans;
    uint64_t work = 4 * (uint64_t)inverse->size;
    for (uint32_t other = 0; other < inverse->size; other++) {
        const double times = product[other];
        if (other == slot || fabs(times) <= NOISE)
            continue;
        double *const row = inverse_row(inverse, other);
        Lanes low = {0}, high = {0};
        for (uint32_t i = 0; i < count; i++) {
            Lanes *const to = (Lanes *)(row + spans[i]);
            const Lanes *const from = (const Lanes *)(pivot + spans[i]);
            const Lanes first = from[0], second = from[1];
            low += to[0] * first;
            high += to[1] * second;
            to[0] -= times * first;
            to[1] -= times * second;
        }
        const double changed =
            inverse->norms[other] + times * (times * norm - 2 * sum_of(low, high));
        inverse->norms[other] = changed > 1e-4 ? changed : 1e-4;
        work += 8 + 3 * count / 2;
    }
    return work;
}
