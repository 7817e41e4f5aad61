#include "dfs/cover/bitsets.h"

#include <string.h>

#include "dfs/cover/prices.h"
#include "dfs/cover/sort.h"

/* The last few tables all have one word, and differ in how many items they keep. */
enum { SMALLEST_TABLE = 64, SMALLEST_TABLE_COUNT = 3, MOST_BYTES = 64 << 20 };

static uint64_t node_work(const Bitsets *bitsets, uint32_t size, uint32_t slot_count)
{
    const uint64_t blocks = units_for(size, BLOCK_BITS);
    return (bitsets->walk.job->matrix->features & FEATURE_MULTIPLICITIES ? 2 * bitsets->mean_length
                                                                         : 0) +
           30 + (3 + 3 * blocks) * units_for(slot_count, VECTOR_SLOTS) / 2 +
           blocks * bitsets->mean_length / 16;
}

static uint64_t table_work(const Bitsets *bitsets, uint32_t size, uint32_t slot_count)
{
    return 80 + (uint64_t)size * (3 + bitsets->mean_length) + slot_count +
           (uint64_t)units_for(size, 64) * (bitsets->legend.row_count / 8 + slot_count);
}

static void fill(Bitsets *bitsets, Table *table)
{
    const bool last = table + 1 == bitsets->tables + bitsets->table_count ||
                      (table->size <= SMALLEST_TABLE && table->slot_count <= 2 * VECTOR_SLOTS);
    table_fill(table, bitsets->walk.job, &bitsets->legend);
    bitsets->walk.work += table_work(bitsets, table->size, table->slot_count);
    table->node_work = node_work(bitsets, table->size, table->slot_count);
    table->patience =
        last ? UINT64_MAX / 2 : table_work(bitsets, table->size / 8, table->slot_count);
}

static void make_all_live(Node *node, uint32_t words_before)
{
    const uint32_t size = node->table->size;
    memset(node->live, 0, round_up(words_before, CHUNK_WORDS) * sizeof *node->live);
    memset(node->live, 0xff, size / 64 * sizeof *node->live);
    if (size % 64)
        node->live[size / 64] = bit_in_word(size) - 1;
}

void bitsets_reset(Bitsets *bitsets)
{
    const Job *const job = bitsets->walk.job;
    Node *const root = bitsets->nodes;
    Table *const table = root->table = bitsets->tables;
    make_all_live(root, table->words);
    for (uint32_t slot = 0; slot < table->slot_count; slot++)
        root->need[slot] = (int32_t)least_uses(job, table->item_of_slot[slot]);
    for (uint32_t item = 0; bitsets->room && item < job->matrix->item_count; item++)
        bitsets->room[item] = item < job->matrix->primary_count ? most_uses(job, item) : 1;
}

static void move_to_next_table(Bitsets *bitsets, Node *node)
{
    const Table *const old = node->table;
    Table *const table = ++node->table;
    uint32_t size = 0;
    for (uint32_t word = 0; word < old->words; word++)
        for (uint64_t bits = node->live[word]; bits; bits &= bits - 1)
            table->members[size++] = old->members[word * 64 + (uint32_t)__builtin_ctzll(bits)];
    table->size = size;
    uint32_t slot_count = 0;
    for (uint32_t slot = 0; slot < old->slot_count; slot++) {
        const int32_t need = node->need[slot];
        table->item_of_slot[slot_count] = old->item_of_slot[slot];
        node->need[slot_count] = need;
        slot_count += need > 0;
    }
    table->slot_count = slot_count;
    memset(node->need + slot_count, 0, (old->slot_count - slot_count) * sizeof *node->need);
    fill(bitsets, table);
    make_all_live(node, old->words);
}

void bitsets_renumber(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    Node *const node = &bitsets->nodes[walk->depth];
    const Fork fork = walk->forks[walk->depth];
    const Table *const table = node->table;
    uint32_t size = 0;
    uint32_t slot_count = 0;
    for (uint32_t word = 0; word < table->words; word++)
        size += count_bits(node->live[word]);
    for (uint32_t slot = 0; slot < table->slot_count; slot++)
        slot_count += node->need[slot] > 0;
    const uint64_t spent = walk->work - fork.entered_at;
    node->renumber_at = walk->work + spent;
    const double ahead = (double)spent * (fork.choices - fork.tried) / fork.tried;
    const double saving =
        1 - (double)node_work(bitsets, size, slot_count) / (double)table->node_work;
    if (size > table[1].capacity ||
        ahead * saving < (double)table_work(bitsets, size, slot_count) ||
        !prune(walk->job->search, COVER_RENUMBER))
        return;
    move_to_next_table(bitsets, node);
    node->renumber_at = walk->work + node->table->patience;
}

void bitsets_drop_dear(const Bitsets *bitsets, Node *node)
{
    const Prices *const prices = bitsets->walk.job->prices;
    const Table *const table = node->table;
    const int64_t left = prices->allowance - node->excess;
    uint32_t cheap = 0;
    for (uint32_t dear = table->size; cheap < dear;) {
        const uint32_t middle = (cheap + dear) / 2;
        if (prices->excess[table->members[middle].option] <= left)
            cheap = middle + 1;
        else
            dear = middle;
    }
    if (cheap == table->size)
        return;
    rule_fired(bitsets->walk.job->search, COVER_COST_BOUND);
    node->live[cheap / 64] &= bit_in_word(cheap) - 1;
    memset(node->live + cheap / 64 + 1, 0, (table->words - cheap / 64 - 1) * sizeof *node->live);
}

/* Of items with equally few options, the first slot's is chosen. Let that be the one whose options
 * clash with the most others, as in the middle of a board: they leave the smallest subtrees. */
static bool order_slots(const Job *job, uint32_t *item_of_slot)
{
    const Matrix *const matrix = job->matrix;
    uint64_t *keys;
    if (!ALLOCATE(&job->search->memory, keys, matrix->primary_count))
        return false;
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
        keys[item] = ~(keys[item] * 16 / (use_count(job, item) + 1));
    return sort_by_key(job->search, keys, matrix->primary_count, item_of_slot);
}

static bool make_tables(Bitsets *bitsets)
{
    const Job *const job = bitsets->walk.job;
    const Matrix *const matrix = job->matrix;
    bitsets->mean_length = matrix->entry_count / (matrix->option_count + 1) + 1;
    for (uint32_t capacity = matrix->option_count, smallest = 0; smallest < SMALLEST_TABLE_COUNT;) {
        if (!table_init(&bitsets->tables[bitsets->table_count++], job, &bitsets->legend, capacity))
            return false;
        if (capacity <= SMALLEST_TABLE)
            smallest++;
        else
            capacity = capacity / 2 < SMALLEST_TABLE ? SMALLEST_TABLE : capacity / 2;
    }
    Table *const table = bitsets->tables;
    table->size = matrix->option_count;
    for (uint32_t bit = 0; bit < table->size; bit++) {
        const uint32_t option = job->ranking[bit];
        table->members[bit] =
            (Member){option, matrix->options[option].first, matrix->options[option].length};
        bitsets->bit_of[option] = bit;
    }
    table->slot_count = matrix->primary_count;
    if (!order_slots(job, table->item_of_slot))
        return false;
    fill(bitsets, table);
    return true;
}

static size_t live_words(const Matrix *matrix)
{
    return round_up(units_for(matrix->option_count, 64), CHUNK_WORDS);
}

static size_t need_slots(const Matrix *matrix)
{
    return round_up(matrix->primary_count, VECTOR_SLOTS);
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

static bool fits_in_memory(const Job *job, uint32_t row_count, size_t most_bytes)
{
    const Matrix *const matrix = job->matrix;
    const uint64_t bitset_count = 2 * ((uint64_t)row_count + need_slots(matrix)) + job->max_depth;
    const uint64_t bytes = bitset_count * live_words(matrix) * sizeof(uint64_t) +
                           (uint64_t)job->max_depth * need_slots(matrix) * sizeof(int32_t);
    return bytes <= MOST_BYTES && bytes <= most_bytes;
}

Walk *bitsets_create(Job *job, size_t bytes)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Bitsets *bitsets;
    if (matrix->primary_count > MAX_SLOTS || matrix->option_count > MAX_MEMBERS ||
        !fits_in_memory(job, matrix->item_count, bytes) || !ALLOCATE(memory, bitsets, 1) ||
        !legend_init(&bitsets->legend, job) ||
        !fits_in_memory(job, bitsets->legend.row_count, bytes) || !walk_init(&bitsets->walk, job) ||
        !ALLOCATE(memory, bitsets->bit_of, matrix->option_count) || !make_tables(bitsets) ||
        !make_nodes(bitsets))
        return NULL;
    if (matrix->features & FEATURE_MULTIPLICITIES &&
        (!ALLOCATE(memory, bitsets->room, matrix->item_count) ||
         !ALLOCATE(memory, bitsets->closing, matrix->item_count)))
        return NULL;
    return &bitsets->walk;
}
