/* Gaussian elimination, an option at a time. It keeps a set of numberings of the items, of which
 * every numbering that suits the options so far is a combination. At first each numbers just one
 * item. The next option's sum is cancelled in all of them by the one whose sum has the fewest
 * factors of the prime; and that one is then multiplied until its own sum is 0 too. */
#include "dlx/linear/modular.h"
#include "core/numbers.h"

enum { MOST_EQUATIONS = 8192 };

/* A prime's power stands for its lower powers too. */
static const uint16_t moduli[MODULUS_COUNT] = {256, 27, 25, 7};

typedef struct Numberings {
    const Matrix *matrix;
    Progress *progress;
    uint16_t modulus;
    uint32_t equations, count;
    uint32_t *row_of; /* per item: its row of `numbers`, or NO_ITEM */
    uint8_t *numbers; /* a row for each equation, with a column for each numbering */
    uint8_t *sums;    /* per numbering */
} Numberings;

static uint8_t *row_at(const Numberings *set, uint32_t row)
{
    return set->numbers + (size_t)row * set->equations;
}

/* Divides by a reciprocal in 16 bits, which vectorises, and is exact for these moduli. */
static void add_multiple(const Numberings *set, uint8_t *restrict to, const uint8_t *restrict from,
                         uint64_t times)
{
    const uint16_t modulus = set->modulus, reciprocal = (uint16_t)(UINT16_MAX / modulus + 1);
    const uint16_t factor = (uint16_t)(times % modulus);
    for (uint32_t i = 0, count = set->count; i < count; i++) {
        const uint16_t sum = (uint16_t)(to[i] + factor * from[i]);
        to[i] = (uint8_t)(sum - (uint16_t)((uint32_t)sum * reciprocal >> 16) * modulus);
    }
    add_work(set->progress, 16 + set->count / 4);
}

static void add_to_sums(const Numberings *set, uint32_t item, uint64_t weight)
{
    if (set->row_of[item] != NO_ITEM)
        add_multiple(set, set->sums, row_at(set, set->row_of[item]), weight);
}

/* The numbering whose sum divides all the others, or `count` if all the sums are 0. */
static uint32_t find_pivot(const Numberings *set)
{
    uint32_t pivot = set->count, least = set->modulus;
    for (uint32_t i = 0; i < set->count && least > 1; i++) {
        if (set->sums[i] % least != 0) {
            least = common_divisor(set->modulus, set->sums[i]);
            pivot = i;
        }
    }
    return pivot;
}

static void cancel_sums(Numberings *set, uint32_t pivot)
{
    const uint32_t modulus = set->modulus, divisor = common_divisor(modulus, set->sums[pivot]);
    assert(divisor > 0);
    uint32_t negated_inverse = 1;
    while ((negated_inverse * set->sums[pivot] + divisor) % modulus != 0)
        negated_inverse++;
    for (uint32_t i = 0; divisor > 1 && i < set->count; i++)
        set->sums[i] = (uint8_t)(set->sums[i] / divisor);
    for (uint32_t row = 0; row < set->equations; row++) {
        uint8_t *const numbers = row_at(set, row);
        const uint32_t own = numbers[pivot];
        if (own != 0)
            add_multiple(set, numbers, set->sums, (uint64_t)own * negated_inverse);
        /* Multiplied by the whole modulus it is all 0, so the last takes its place. */
        numbers[pivot] =
            divisor == 1 ? numbers[set->count - 1] : (uint8_t)(own * (modulus / divisor) % modulus);
    }
    set->count -= divisor == 1;
    add_work(set->progress, 4 * (uint64_t)set->equations);
}

/* False if the work ran out. */
static bool eliminate(Numberings *set, uint64_t until)
{
    const Matrix *const matrix = set->matrix;
    set->count = set->equations;
    memset(set->numbers, 0, (size_t)set->equations * set->equations);
    for (uint32_t row = 0; row < set->equations; row++)
        row_at(set, row)[row] = 1;
    for (uint32_t option = 0; option < matrix->option_count && set->count > 0; option++) {
        if (set->progress->work >= until || set->progress->halted)
            return false;
        const Entry *const entries = option_entries(matrix, option);
        memset(set->sums, 0, set->count);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            add_to_sums(set, entries[i].item, entries[i].weight);
        const uint32_t pivot = find_pivot(set);
        if (pivot < set->count)
            cancel_sums(set, pivot);
    }
    return true;
}

static bool needs_disagree(const Numberings *set)
{
    memset(set->sums, 0, set->count);
    for (uint32_t item = 0; item < set->matrix->primary_count; item++)
        add_to_sums(set, item, set->matrix->items[item].low);
    return find_pivot(set) < set->count;
}

bool modular_refutes(const Matrix *matrix, Progress *progress, uint32_t *tried, uint64_t until)
{
    Memory *const memory = &progress->search->memory;
    Numberings set = {matrix, progress,
                      .row_of = memory_try_alloc(memory, matrix->item_count, sizeof *set.row_of)};
    for (uint32_t item = 0; set.row_of && item < matrix->item_count; item++)
        set.row_of[item] =
            matrix->items[item].low == matrix->items[item].high ? set.equations++ : NO_ITEM;
    if (set.row_of && set.equations <= MOST_EQUATIONS &&
        progress->work + (uint64_t)set.equations * set.equations < until)
        set.numbers = memory_try_alloc(memory, set.equations + 1, set.equations);
    bool refuted = false;
    for (; set.numbers && !refuted && *tried < MODULUS_COUNT; ++*tried) {
        set.sums = row_at(&set, set.equations);
        set.modulus = moduli[*tried];
        if (!eliminate(&set, until))
            break;
        refuted = needs_disagree(&set);
        if (refuted)
            SAY(progress->search, "no options add up to the needs modulo %u", set.modulus);
    }
    memory_free(memory, set.row_of);
    memory_free(memory, set.numbers);
    return refuted;
}
