/* Fills the tables of bits, and moves a node to a smaller one. */
#include "dfs/cover/bitsets/state.h"

#include <string.h>

/* So far a colour's row has the options that give its item that colour, and the item's row those
 * that give it none. A colour shuts out all of the item's options but its own. */
static void finish_colours(BitTable *table, const Job *job)
{
    const ColourIndex *const colours = &job->colours;
    const size_t words = table->words;
    uint64_t *const rows = table->rows;
    for (size_t row = job->matrix->item_count; row < colours->row_count; row++)
        for (size_t word = 0; word < words; word++)
            rows[colours->item_of_row[row] * words + word] |= rows[row * words + word];
    for (size_t row = job->matrix->item_count; row < colours->row_count; row++)
        for (size_t word = 0; word < words; word++)
            rows[row * words + word] ^= rows[colours->item_of_row[row] * words + word];
}

/* Returns how many blocks are used. */
static uint32_t fill_lanes(const BitTable *table)
{
    uint16_t *list = table->used_blocks;
    uint32_t total = 0;
    for (size_t first = 0; first < table->slot_count; first += VECTOR_SLOTS) {
        const size_t count =
            table->slot_count - first < VECTOR_SLOTS ? table->slot_count - first : VECTOR_SLOTS;
        uint32_t used = 0;
        for (size_t block = 0; block < table->blocks; block++) {
            uint32_t *restrict const lanes =
                table->lanes + first * table->blocks + block * VECTOR_SLOTS;
            uint32_t any = 0;
            for (size_t i = 0; i < count; i++)
                any |= lanes[i] =
                    (uint32_t)(table_row(table, table->item_of_slot[first + i])[block / 2] >>
                               block % 2 * BLOCK_BITS);
            list[1 + used] = (uint16_t)block;
            used += any != 0;
        }
        list[0] = (uint16_t)used;
        list += 1 + used;
        total += used;
    }
    return total;
}

/* The costs of one node and of filling a table, in units of Walk.work. */
static uint64_t node_work(const Bitsets *bitsets, uint32_t size, uint32_t slot_count)
{
    const uint64_t blocks = units_for(size, BLOCK_BITS);
    const bool counted = bitsets->walk.job->matrix->features & FEATURE_MULTIPLICITIES;
    return 30 + (3 + 3 * blocks) * units_for(slot_count, VECTOR_SLOTS) / 2 +
           blocks * bitsets->mean_length / 16 + (counted ? 2 * bitsets->mean_length : 0);
}

static uint64_t table_work(const Bitsets *bitsets, uint32_t size, uint32_t slot_count)
{
    return 80 + (uint64_t)size * (3 + bitsets->mean_length) + slot_count +
           (uint64_t)units_for(size, 64) * (bitsets->walk.job->colours.row_count / 8 + slot_count);
}

void bitsets_fill(Bitsets *bitsets, BitTable *table)
{
    const ColourIndex *const colours = &bitsets->walk.job->colours;
    const size_t words = table->words = units_for(table->size, 64);
    table->blocks = units_for(table->size, BLOCK_BITS);
    assert(table->size <= table->capacity);
    memset(table->rows, 0, colours->row_count * words * sizeof *table->rows);
    for (uint32_t bit = 0; bit < table->size; bit++) {
        const TableOption option = table->options[bit];
        const uint32_t *const rows = colours->row_of_entry + option.first;
        uint64_t *const column = table->rows + bit / 64;
        for (uint32_t i = 0; i < option.length; i++)
            column[rows[i] * words] |= bit_in_word(bit);
    }
    finish_colours(table, bitsets->walk.job);
    const uint32_t used_blocks = fill_lanes(table);
    const bool last = table + 1 == bitsets->tables + bitsets->table_count ||
                      (table->size <= SMALLEST_TABLE && table->slot_count <= 2 * VECTOR_SLOTS);
    bitsets->walk.work += table_work(bitsets, table->size, table->slot_count);
    table->dense_work = node_work(bitsets, table->size, table->slot_count);
    const uint32_t all_blocks = table->blocks * units_for(table->slot_count, VECTOR_SLOTS);
    table->node_work =
        table->dense_work - (table->blocks > FEW_BLOCKS ? 3 * (all_blocks - used_blocks) / 2 : 0);
    table->review_delay =
        last ? UINT64_MAX / 2 : table_work(bitsets, table->size / 8, table->slot_count);
}

void bitsets_make_all_live(BitsetNode *node, uint32_t words_before)
{
    const uint32_t size = node->table->size;
    memset(node->live, 0, round_up(words_before, CHUNK_WORDS) * sizeof *node->live);
    memset(node->live, 0xff, size / 64 * sizeof *node->live);
    if (size % 64)
        node->live[size / 64] = bit_in_word(size) - 1;
}

/* Deep in the tree most options are dead, and a bitset is mostly zeros. So a node may copy its live
 * options into a smaller table, which its whole subtree then uses. */
static void move_to_next_table(Bitsets *bitsets, BitsetNode *node)
{
    const BitTable *const old = node->table;
    BitTable *const table = ++node->table;
    assert(table < bitsets->tables + bitsets->table_count);
    uint32_t size = 0;
    for (uint32_t word = 0; word < old->words; word++)
        for (uint64_t bits = node->live[word]; bits; bits &= bits - 1)
            table->options[size++] = old->options[word * 64 + (uint32_t)__builtin_ctzll(bits)];
    table->size = size;
    uint32_t slot_count = 0;
    for (uint32_t slot = 0; slot < old->slot_count; slot++) {
        const int32_t need = node->need[slot];
        table->item_of_slot[slot_count] = old->item_of_slot[slot];
        table->rank_of_slot[slot_count] = old->rank_of_slot[slot];
        node->need[slot_count] = need;
        slot_count += need > 0;
    }
    table->slot_count = slot_count;
    memset(node->need + slot_count, 0, (old->slot_count - slot_count) * sizeof *node->need);
    bitsets_fill(bitsets, table);
    bitsets_make_all_live(node, old->words);
}

static uint32_t count_live(const BitsetNode *node)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < node->table->words; word++)
        count += count_bits(node->live[word]);
    return count;
}

static void renumber_if_it_pays(Bitsets *bitsets, BitsetNode *node, double ahead)
{
    const BitTable *const table = node->table;
    const uint32_t size = count_live(node);
    uint32_t slot_count = 0;
    for (uint32_t slot = 0; slot < table->slot_count; slot++)
        slot_count += node->need[slot] > 0;
    const double saving =
        1 - (double)node_work(bitsets, size, slot_count) / (double)table->dense_work;
    if (table + 1 == bitsets->tables + bitsets->table_count || size > table[1].capacity ||
        ahead * saving < (double)table_work(bitsets, size, slot_count) ||
        !prune(bitsets->walk.job->search, COVER_RENUMBER))
        return;
    move_to_next_table(bitsets, node);
    node->review_at = bitsets->walk.work + node->table->review_delay;
}

/* A pass is taken to save the share of the work ahead that it removes of the options. It is made in
 * any case where it costs next to nothing, which keeps the means up to date. */
static bool revision_pays(const Bitsets *bitsets, const BitsetNode *node, double ahead,
                          double yield)
{
    return ahead * (yield + 0.01) > bitsets->revision.mean_cost * (double)node->table->node_work;
}

/* True if the node has lost options. With multiplicities few options clash, so none is made. */
static bool revise_if_it_pays(Bitsets *bitsets, BitsetNode *node, double ahead)
{
    enum { MEAN_OF = 8 };
    Walk *const walk = &bitsets->walk;
    Revision *const revision = &bitsets->revision;
    if (node->revised || bitsets->room || !rule_on(walk->job->search, COVER_CONSISTENCY))
        return false;
    bool changed = false;
    double yield = revision->mean_yield;
    while (node->table->words > 1 && revision_pays(bitsets, node, ahead, yield)) {
        const uint64_t before = walk->work;
        const uint32_t live = count_live(node);
        yield = bitsets_revise_items(bitsets, node) / (double)live;
        const double cost = (double)(walk->work - before) / (double)node->table->node_work;
        revision->mean_cost += (cost - revision->mean_cost) / MEAN_OF;
        if (!node->revised)
            revision->mean_yield += (yield - revision->mean_yield) / MEAN_OF;
        node->revised = true;
        if (yield == 0)
            break;
        changed = true;
        rule_fired(walk->job->search, COVER_CONSISTENCY);
        ahead *= (1 - yield) * (1 - yield);
        renumber_if_it_pays(bitsets, node, ahead);
    }
    return changed;
}

/* The branches that are left are taken to cost as much as those that have been tried. */
bool bitsets_review(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    BitsetNode *const node = &bitsets->nodes[walk->depth];
    const Branches branches = walk->branches[walk->depth];
    const uint64_t spent = walk->work - branches.entered_at;
    const double ahead = (double)spent * (branches.choices - branches.tried) / branches.tried;
    node->review_at = walk->work + spent;
    renumber_if_it_pays(bitsets, node, ahead);
    return revise_if_it_pays(bitsets, node, ahead);
}
