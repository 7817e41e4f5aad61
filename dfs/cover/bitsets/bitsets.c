/* Sets up the strategy that state.h describes, and chooses its kernel. */
#include "core/cpu.h"
#include "dfs/cover/bitsets/state.h"
#include "dfs/cover/symmetry/symmetry.h"
#include "dfs/cover/tournament.h"

/* The last few tables all have one word, and differ in how many items they keep. */
enum { SMALLEST_TABLE_COUNT = 3, MOST_BYTES = 64 << 20 };

static size_t live_words(const Matrix *matrix)
{
    return round_up(units_for(matrix->option_count, 64), CHUNK_WORDS);
}

static size_t need_slots(const Matrix *matrix)
{
    return round_up(matrix->primary_count, VECTOR_SLOTS);
}

static bool add_table(Bitsets *bitsets, uint32_t capacity)
{
    assert(bitsets->table_count < MAX_TABLES); /* as MAX_OPTIONS halves to a word in 12 steps */
    BitTable *const table = &bitsets->tables[bitsets->table_count++];
    Memory *const memory = &bitsets->walk.job->search->memory;
    const size_t words = units_for(capacity, 64);
    const size_t slots = need_slots(bitsets->walk.job->matrix);
    table->capacity = capacity;
    table->lanes = memory_alloc_aligned(memory, 2 * words * slots, sizeof *table->lanes);
    return table->lanes && ALLOCATE(memory, table->options, capacity) &&
           ALLOCATE(memory, table->rows,
                    bitsets->walk.job->colours.row_count * words + CHUNK_WORDS) &&
           ALLOCATE(memory, table->item_of_slot, slots) &&
           ALLOCATE(memory, table->rank_of_slot, slots) &&
           ALLOCATE(memory, table->used_blocks, (2 * words + 1) * (slots / VECTOR_SLOTS));
}

/* For each item, how many options each of its own clashes with, on average, counting repeats. The
 * key is lowest where they are most. */
static void weigh_clashes(const Job *job, uint64_t *keys)
{
    const Matrix *const matrix = job->matrix;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        const uint32_t length = matrix->options[option].length;
        uint64_t clashes = 0;
        for (uint32_t i = 0; i < length; i++)
            clashes += use_count(job, entries[i].item);
        for (uint32_t i = 0; i < length; i++)
            if (entries[i].item < matrix->primary_count)
                keys[entries[i].item] += clashes;
    }
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        keys[item] = INT64_MAX - keys[item] * 16 / (use_count(job, item) + 1);
}

/* Of items with equally few options, the first in rank is chosen. Let that be the one whose options
 * clash with the most others, as in the middle of a board: they leave the smallest subtrees. But to
 * take them `as_listed` keeps the search in one place, which suits copies of pieces. */
static bool rank_items(Bitsets *bitsets, bool as_listed)
{
    const Job *const job = bitsets->walk.job;
    const uint32_t items = job->matrix->primary_count;
    uint64_t *keys;
    if (!ALLOCATE(&job->search->memory, keys, items))
        return false;
    if (!as_listed)
        weigh_clashes(job, keys);
    if (!tournament_sort(job->search, keys, items, bitsets->item_of_rank))
        return false;
    for (uint32_t rank = 0; rank < items; rank++)
        bitsets->tables->rank_of_slot[bitsets->item_of_rank[rank]] = (int32_t)rank;
    return true;
}

static bool make_tables(Bitsets *bitsets)
{
    const Job *const job = bitsets->walk.job;
    const Matrix *const matrix = job->matrix;
    bitsets->mean_length = matrix->entry_count / (matrix->option_count + 1) + 1;
    for (uint32_t capacity = matrix->option_count, smallest = 0; smallest < SMALLEST_TABLE_COUNT;) {
        if (!add_table(bitsets, capacity))
            return false;
        if (capacity <= SMALLEST_TABLE)
            smallest++;
        else
            capacity = capacity / 2 < SMALLEST_TABLE ? SMALLEST_TABLE : capacity / 2;
    }
    BitTable *const table = bitsets->tables;
    table->size = matrix->option_count;
    for (uint32_t bit = 0; bit < table->size; bit++) {
        const uint32_t option = job->ranking[bit];
        table->options[bit] =
            (TableOption){option, matrix->options[option].first, matrix->options[option].length};
        bitsets->bit_of[option] = bit;
    }
    table->slot_count = matrix->primary_count;
    /* Items that are listed together tend to share options, which leaves many blocks empty. */
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        table->item_of_slot[item] = item;
    if (!ALLOCATE(&job->search->memory, bitsets->item_of_rank, matrix->primary_count) ||
        !rank_items(bitsets, matrix->features & FEATURE_MULTIPLICITIES))
        return false;
    bitsets_fill(bitsets, table);
    return true;
}

static bool make_nodes(Bitsets *bitsets)
{
    const Job *const job = bitsets->walk.job;
    Memory *const memory = &job->search->memory;
    const size_t count = job->max_depth + 1;
    uint64_t *const live = memory_alloc_aligned(memory, count * live_words(job->matrix), 8);
    int32_t *const need = memory_alloc_aligned(memory, count * need_slots(job->matrix), 4);
    if (!live || !need || !ALLOCATE(memory, bitsets->nodes, count))
        return false;
    for (size_t depth = 0; depth < count; depth++) {
        bitsets->nodes[depth].live = live + depth * live_words(job->matrix);
        bitsets->nodes[depth].need = need + depth * need_slots(job->matrix);
    }
    return true;
}

static bool is_small_enough(const Job *job, uint32_t row_count)
{
    const Matrix *const matrix = job->matrix;
    const uint64_t bitset_count = 2 * ((uint64_t)row_count + need_slots(matrix)) + job->max_depth;
    return bitset_count * live_words(matrix) * sizeof(uint64_t) +
               (uint64_t)job->max_depth * need_slots(matrix) * sizeof(int32_t) <=
           MOST_BYTES;
}

static Walk *create(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Bitsets *bitsets;
    if (matrix->primary_count > MAX_SLOTS || matrix->option_count > MAX_OPTIONS ||
        !is_small_enough(job, matrix->item_count) || !(bitsets = walk_new(job, sizeof *bitsets)) ||
        !job_index_colours(job) || !is_small_enough(job, job->colours.row_count) ||
        !ALLOCATE(memory, bitsets->bit_of, matrix->option_count) || !make_tables(bitsets) ||
        !make_nodes(bitsets))
        return NULL;
    if (matrix->features & FEATURE_MULTIPLICITIES &&
        (!ALLOCATE(memory, bitsets->room, matrix->item_count) ||
         !ALLOCATE(memory, bitsets->conflict_rows, matrix->item_count)))
        return NULL;
    Revision *const revision = &bitsets->revision;
    *revision = (Revision){.mean_cost = 100, .mean_yield = 0.1};
    if (!ALLOCATE(memory, revision->supports, matrix->option_count) ||
        !ALLOCATE(memory, revision->suspect_words, live_words(matrix)) ||
        !ALLOCATE(memory, revision->suspect_chunks, live_words(matrix)))
        return NULL;
    bitsets->kernel =
        AVX2_OR_PORTABLE(rule_on(job->search, COVER_AVX2), bitsets_avx2, bitsets_portable);
    return &bitsets->walk;
}

static WalkOutcome advance(Walk *walk, uint64_t until)
{
    use_symmetry(walk);
    return ((Bitsets *)walk)->kernel(walk, until);
}

/* A node looks at every item. If they are many, and have few options each, even one descent is dear
 * and seldom worth it. With costs its forecast is out of date, as that of arrays/ is. */
static Terms terms(const Job *job)
{
    Terms terms = usual_terms(job);
    terms.priority = has_many_items(job) ? PRIORITY_LOW : PRIORITY_HIGH;
    terms.may_take_lead = !job->bound;
    if (has_many_items(job) && is_sparse(job)) {
        terms.wait = (double)job->matrix->entry_count * job->matrix->primary_count;
        terms.share = 1.0 / 32;
        terms.may_take_lead &= !wants_first_solutions(job);
    }
    return terms;
}

const Strategy cover_bitsets = {COVER_BITSETS, terms, create, advance, walk_forecast};
