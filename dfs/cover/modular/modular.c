#include "dfs/cover/modular/modular.h"

#include <string.h>

#include "core/numbers.h"
#include "dfs/cover/strategy.h"

enum { MOST_ROWS = 8192 };

static uint16_t modulus_of(const Modular *modular)
{
    return *modular->moduli;
}

static uint16_t *row_at(const Modular *modular, uint32_t row)
{
    return modular->table + (size_t)row * modular->rows;
}

static uint64_t begin_attempt(Modular *modular)
{
    const Matrix *const matrix = modular->job->matrix;
    const size_t cells = (size_t)modular->rows * modular->rows;
    memset(modular->table, 0, cells * sizeof *modular->table);
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const uint32_t row = modular->row_of[item];
        if (row == NO_ITEM)
            continue;
        row_at(modular, row)[row] = 1;
        row_at(modular, modular->rows)[row] =
            (uint16_t)(matrix->items[item].low % modulus_of(modular));
    }
    modular->count = modular->rows;
    modular->next_option = 0;
    return cells / 8 + matrix->item_count;
}

bool modular_init(Modular *modular, const Job *job, const uint8_t *moduli)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    *modular = (Modular){.job = job, .moduli = moduli};
    if (!ALLOCATE(memory, modular->row_of, matrix->item_count))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        modular->row_of[item] =
            matrix->items[item].low == matrix->items[item].high ? modular->rows++ : NO_ITEM;
    const size_t rows = modular->rows;
    if (rows == 0 || rows > MOST_ROWS || !ALLOCATE(memory, modular->table, (rows + 1) * rows) ||
        !ALLOCATE(memory, modular->weights, rows) ||
        !ALLOCATE(memory, modular->proof.weights, matrix->item_count))
        return false;
    begin_attempt(modular);
    return true;
}

/* ---- Elimination ---- */

/* The remainder is found by a multiplication (Barrett's method), which vectors can do. */
static void add_multiple(uint16_t *restrict to, const uint16_t *restrict from, uint16_t times,
                         const Modular *modular)
{
    const uint16_t modulus = modulus_of(modular), inverse = (uint16_t)(UINT16_MAX / modulus + 1);
    for (size_t i = 0, count = modular->count; i < count; i++) {
        const uint16_t sum = (uint16_t)(to[i] + times * from[i]);
        const int16_t rest = (int16_t)(sum - (uint16_t)((uint32_t)sum * inverse >> 16) * modulus);
        to[i] = (uint16_t)(rest < 0 ? rest + modulus : rest);
    }
}

/* The weighting at which the option's weight has the least in common with the modulus. Modulo a
 * prime power, every other weight is a multiple of that one. `count` if all are 0. */
static uint32_t choose_pivot(const Modular *modular)
{
    uint32_t pivot = modular->count;
    uint16_t least = modulus_of(modular);
    for (uint32_t i = modular->count; i-- > 0 && least > 1;)
        if (modular->weights[i] % least != 0) {
            least = (uint16_t)common_divisor(modulus_of(modular), modular->weights[i]);
            pivot = i;
        }
    return pivot;
}

/* Adds to each weighting the multiple of the pivot that makes the option weigh 0. For the pivot
 * itself that leaves the least multiple of it that does so. If that is the modulus, the pivot is
 * dropped. */
static uint64_t eliminate(Modular *modular, uint32_t pivot)
{
    const uint32_t modulus = modulus_of(modular);
    const uint16_t divisor = (uint16_t)common_divisor(modulus_of(modular), modular->weights[pivot]);
    uint16_t *const times = modular->weights, cancelling[UINT8_MAX + 1];
    for (uint32_t i = modulus; i-- > 0;)
        cancelling[(modulus - i * times[pivot] % modulus) % modulus] = (uint16_t)i;
    for (uint32_t i = 0; i < modular->count; i++)
        times[i] = cancelling[times[i]];
    times[pivot] = (uint16_t)(modulus / divisor - 1);
    uint64_t work = 3 * (uint64_t)modular->rows + modular->count + 8 * modulus;
    for (uint32_t number = 0; number <= modular->rows; number++) {
        uint16_t *const row = row_at(modular, number);
        if (row[pivot] != 0) {
            add_multiple(row, times, row[pivot], modular);
            work += 8 + modular->count / 6;
        }
        if (divisor == 1)
            row[pivot] = row[modular->count - 1];
    }
    modular->count -= divisor == 1;
    return work;
}

/* The first weighting at which the needs do not weigh 0, or else `count`. */
static uint32_t first_refuting(const Modular *modular)
{
    uint32_t i = 0;
    while (i < modular->count && row_at(modular, modular->rows)[i] == 0)
        i++;
    return i;
}

/* Divides out what the weights have in common with the modulus. */
static void write_proof(Modular *modular, uint32_t weighting)
{
    uint16_t divisor = modulus_of(modular);
    for (uint32_t row = 0; row < modular->rows; row++)
        divisor = (uint16_t)common_divisor(divisor, row_at(modular, row)[weighting]);
    modular->proof.modulus = modulus_of(modular) / divisor;
    for (uint32_t item = 0; item < modular->job->matrix->item_count; item++)
        if (modular->row_of[item] != NO_ITEM)
            modular->proof.weights[item] =
                row_at(modular, modular->row_of[item])[weighting] / divisor;
    modular->status = MODULAR_REFUTED;
}

uint64_t modular_step(Modular *modular)
{
    const Matrix *const matrix = modular->job->matrix;
    const uint32_t weighting = first_refuting(modular);
    if (weighting == modular->count) {
        if (modular->moduli[1] == 0) {
            modular->status = MODULAR_IN_VAIN;
            return 0;
        }
        modular->moduli++;
        return begin_attempt(modular);
    }
    if (modular->next_option == matrix->option_count) {
        write_proof(modular, weighting);
        return 0;
    }
    const uint32_t length = matrix->options[modular->next_option].length;
    const Entry *const entries = option_entries(matrix, modular->next_option++);
    memset(modular->weights, 0, modular->count * sizeof *modular->weights);
    for (const Entry *entry = entries; entry < entries + length; entry++)
        if (modular->row_of[entry->item] != NO_ITEM)
            add_multiple(modular->weights, row_at(modular, modular->row_of[entry->item]), 1,
                         modular);
    const uint64_t work =
        weighting + 2 * modular->count + length * (8 + (uint64_t)modular->count / 6);
    const uint32_t pivot = choose_pivot(modular);
    return work + (pivot < modular->count ? eliminate(modular, pivot) : 0);
}

/* ---- As a strategy. It can only prove that there is no solution, in any cube. ---- */

typedef struct ModularWalk {
    Walk walk;
    Modular modular;
} ModularWalk;

/* A proof modulo 2 or 4 is one modulo 128 too, and one modulo 3 is one modulo 81. */
static Walk *create(Job *job)
{
    static const uint8_t moduli[] = {128, 81, 5, 7, 0};
    ModularWalk *const self = job->has_solution ? NULL : walk_new(job, sizeof *self);
    return self && modular_init(&self->modular, job, moduli) ? &self->walk : NULL;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    Modular *const modular = &((ModularWalk *)walk)->modular;
    Search *const search = walk->job->search;
    while (modular->status == MODULAR_UNFINISHED && walk->work < until)
        walk->work += modular_step(modular);
    if (modular->status == MODULAR_REFUTED) {
        SAY(search, "the items can be weighed so that no options add up to them, modulo %u",
            modular->proof.modulus);
        return WALK_FINISHED;
    }
    if (modular->status == MODULAR_UNFINISHED && !walk->job->has_solution)
        return WALK_PAUSED;
    memory_free(&search->memory, modular->table);
    return WALK_GAVE_UP;
}

static Forecast forecast(const Walk *walk)
{
    (void)walk;
    return (Forecast){MOST_WORK_AHEAD, .is_guess = true, .is_brief = true};
}

const Strategy cover_modular = {COVER_MODULAR, refuter_terms, create, advance, forecast};
