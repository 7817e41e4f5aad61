#include "dfs/cover/sweep.h"

#include <string.h>

enum { KEY_WORDS = 2, COUNTS_BESIDE_STAGES = 3 };

/* Gives every count this many words, keeping its value. The memo starts afresh. */
static bool widen_counts(Sweep *sweep, size_t words)
{
    Memory *const memory = &sweep->walk.job->search->memory;
    uint64_t *counts;
    memo_clear(&sweep->memo);
    if (!ALLOCATE(memory, counts, (COUNTS_BESIDE_STAGES + sweep->walk.job->max_depth + 1) * words))
        return false;
    for (size_t i = 0; sweep->total && i <= COUNTS_BESIDE_STAGES + sweep->walk.depth; i++)
        memcpy(counts + i * words, sweep->total + i * sweep->words, sweep->words * sizeof *counts);
    memory_free(memory, sweep->total);
    sweep->words = words;
    sweep->total = counts;
    sweep->total_reported = counts + words;
    sweep->scratch = counts + 2 * words;
    sweep->total_before = counts + COUNTS_BESIDE_STAGES * words;
    sweep->memo = memo_new(memory, KEY_WORDS, words);
    return true;
}

Walk *sweep_create(Job *job, size_t bytes)
{
    Memory *const memory = &job->search->memory;
    Sweep *sweep;
    if (job->prices || (!job->route && route_bytes(job->matrix) > bytes) || !route_of(job) ||
        !ALLOCATE(memory, sweep, 1) || !walk_init(&sweep->walk, job) ||
        !ALLOCATE(memory, sweep->stages, job->max_depth + 1) ||
        !ALLOCATE(memory, sweep->places, job->matrix->option_count + VECTOR_PLACES))
        return NULL;
    sweep->route = job->route;
    sweep->memo = memo_new(memory, KEY_WORDS, 1);
    return widen_counts(sweep, 1) ? &sweep->walk : NULL;
}

static void add_words(uint64_t *sum, const uint64_t *more, size_t words)
{
    bool carry = false;
    for (size_t i = 0; i < words; i++)
        carry = __builtin_add_overflow(sum[i], carry, &sum[i]) |
                __builtin_add_overflow(sum[i], more[i], &sum[i]);
}

/* Sets `scratch` to the total less an earlier total. */
static void count_since(Sweep *sweep, const uint64_t *earlier)
{
    bool borrow = false;
    for (size_t i = 0; i < sweep->words; i++) {
        uint64_t *const word = &sweep->scratch[i];
        borrow = __builtin_sub_overflow(sweep->total[i], borrow, word) |
                 __builtin_sub_overflow(*word, earlier[i], word);
    }
}

void sweep_report(Sweep *sweep)
{
    count_since(sweep, sweep->total_reported);
    memcpy(sweep->total_reported, sweep->total, sweep->words * sizeof *sweep->total);
    walk_report_words(&sweep->walk, sweep->scratch, sweep->words);
    walk_report(&sweep->walk);
}

void sweep_add(Sweep *sweep, const uint64_t *count)
{
    add_words(sweep->total, count, sweep->words);
    if (sweep->walk.job->search->request.max_solutions)
        sweep_report(sweep);
    /* No count in the memo is above the total, so while the total's top bit is clear, the next sum
     * cannot overflow. */
    if (sweep->total[sweep->words - 1] >> 63)
        widen_counts(sweep, 2 * sweep->words);
}

void sweep_solution(Sweep *sweep)
{
    /* walk_solution() reports this one. */
    for (size_t i = 0; ++sweep->total[i] == 0; i++)
        continue;
    for (size_t i = 0; ++sweep->total_reported[i] == 0; i++)
        continue;
    if (sweep->total[sweep->words - 1] >> 63)
        widen_counts(sweep, 2 * sweep->words);
    walk_solution(&sweep->walk);
}

void sweep_remember(Sweep *sweep)
{
    const Spot spot = sweep->stages[sweep->walk.depth].spot;
    count_since(sweep, sweep->total_before + sweep->walk.depth * sweep->words);
    /* A list needs the solutions themselves, so there only a dead end is worth remembering. */
    if (sweep->scratch[0] == 0 || sweep->walk.job->search->request.goal == GOAL_COUNT)
        memo_store(&sweep->memo, (uint64_t[]){spot.station, spot.frontier}, sweep->scratch);
}
