/* Domain consistency, as in Knuth's XCCDC. Every solution has one of the live options of an
 * unsatisfied item, so an option that clashes with all of those is in none.
 *
 * It takes as long as hundreds of nodes, so state.c asks for it only where much work lies ahead. */
#include "dfs/cover/bitsets/state.h"

/* The options that have clashed with all of an item's so far. Few chunks stay nonzero for long. */
typedef struct Suspects {
    uint64_t *words;
    uint32_t *chunks; /* where the nonzero ones start */
    uint32_t count;
} Suspects;

static inline bool is_zero(const uint64_t *chunk)
{
    return (chunk[0] | chunk[1] | chunk[2] | chunk[3]) == 0;
}

/* Keeps the suspects that clash with this option. */
static void narrow(Bitsets *bitsets, const BitTable *table, uint32_t bit, Suspects *suspects)
{
    const TableOption option = table->options[bit];
    const uint32_t *const rows = bitsets->walk.job->colours.row_of_entry + option.first;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < suspects->count; i++) {
        const uint32_t first = suspects->chunks[kept] = suspects->chunks[i];
        Chunk clashing = {0};
        for (uint32_t j = 0; j < option.length; j++)
            clashing |= *(const Chunk *)(table_row(table, rows[j]) + first);
        *(Chunk *)(suspects->words + first) &= clashing;
        kept += !is_zero(suspects->words + first);
    }
    bitsets->walk.work += 10 + (uint64_t)suspects->count * (2 + option.length);
    suspects->count = kept;
}

/* Lists an item's live options, and makes suspects of all the others. Returns how many it listed.
 */
static uint32_t begin_item(Bitsets *bitsets, const BitsetNode *node, uint32_t item,
                           Suspects *suspects)
{
    const BitTable *const table = node->table;
    const uint64_t *const row = table_row(table, item);
    uint32_t count = 0;
    for (uint32_t word = 0; word < table->words; word++)
        for (uint64_t bits = node->live[word] & row[word]; bits; bits &= bits - 1)
            bitsets->revision.supports[count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
    suspects->count = 0;
    for (uint32_t first = 0; first < table->words; first += CHUNK_WORDS) {
        *(Chunk *)(suspects->words + first) =
            *(const Chunk *)(node->live + first) & ~*(const Chunk *)(row + first);
        suspects->chunks[suspects->count] = first;
        suspects->count += !is_zero(suspects->words + first);
    }
    bitsets->walk.work += 10 + 2 * (uint64_t)table->words + count;
    return count;
}

/* Removes the options that clash with all of an item's, and returns how many. Neighbouring options
 * tend to be alike, so a random order clears the suspects far sooner. */
static uint32_t revise(Bitsets *bitsets, BitsetNode *node, uint32_t item)
{
    Revision *const revision = &bitsets->revision;
    Suspects suspects = {revision->suspect_words, revision->suspect_chunks, 0};
    for (uint32_t left = begin_item(bitsets, node, item, &suspects); left > 0 && suspects.count > 0;
         left--) {
        /* On a large dense matrix one item can take a second, far longer than a turn. */
        if (!search_work(bitsets->walk.job->search, 8 * (uint64_t)suspects.count))
            return 0;
        uint32_t *const support = &revision->supports[random_below(&revision->random, left)];
        narrow(bitsets, node->table, *support, &suspects);
        *support = revision->supports[left - 1];
    }
    uint32_t removed = 0;
    for (uint32_t i = 0; i < suspects.count; i++)
        for (uint32_t word = suspects.chunks[i]; word < suspects.chunks[i] + CHUNK_WORDS; word++) {
            removed += count_bits(suspects.words[word]);
            node->live[word] ^= suspects.words[word];
        }
    return removed;
}

uint32_t bitsets_revise_items(Bitsets *bitsets, BitsetNode *node)
{
    const BitTable *const table = node->table;
    uint32_t removed = 0;
    for (uint32_t slot = 0; slot < table->slot_count; slot++)
        if (node->need[slot] > 0)
            removed += revise(bitsets, node, table->item_of_slot[slot]);
    return removed;
}
