/* A transposition table, for matrices with multiplicities: copies of a piece can often fill the
 * same space in several ways, and what is left is then searched once.
 *
 * Below a node, the solutions are the sets of its live options that do not clash and that fit the
 * room of each item. So those options and that room are the key, and it is compared whole. */
#include <string.h>

#include "dfs/cover/bitsets/state.h"

/* What the table has for a node. */
typedef struct Subtree {
    uint64_t solutions;
    uint64_t work; /* that it took to find them */
} Subtree;

bool transpositions_init(Bitsets *bitsets)
{
    const Job *const job = bitsets->walk.job;
    Memory *const memory = &job->search->memory;
    Transpositions *const table = &bitsets->transpositions;
    if (!ALLOCATE(memory, table->counted, job->matrix->primary_count))
        return false;
    for (uint32_t item = 0; item < job->matrix->primary_count; item++)
        if (least_uses(job, item) != 1 || most_uses(job, item) != 1)
            table->counted[table->counted_count++] = item;
    const size_t words =
        units_for(job->matrix->option_count, 64) + units_for(table->counted_count, 2);
    table->memo = memo_new(memory, words, sizeof(Subtree) / sizeof(uint64_t));
    return ALLOCATE(memory, table->keys, words * (job->max_depth + 1)) &&
           ALLOCATE(memory, table->visits, job->max_depth + 1);
}

static uint64_t *key_of_open_node(const Bitsets *bitsets)
{
    const Transpositions *const table = &bitsets->transpositions;
    return table->keys + bitsets->walk.depth * table->memo.key_words;
}

/* In the matrix's own numbers, since the tables of bits come and go. Returns the work. */
static uint64_t write_key(const Bitsets *bitsets, const BitsetNode *node, uint64_t *key)
{
    const Transpositions *const table = &bitsets->transpositions;
    uint64_t work = 60 + 4 * table->memo.key_words;
    memset(key, 0, table->memo.key_words * sizeof *key);
    for (uint32_t word = 0; word < node->table->words; word++)
        for (uint64_t bits = node->live[word]; bits; bits &= bits - 1, work += 2) {
            const uint32_t bit = word * 64 + (uint32_t)__builtin_ctzll(bits);
            const uint32_t option = node->table->options[bit].option;
            key[option / 64] |= bit_in_word(option);
        }
    uint64_t *const rooms = key + units_for(bitsets->walk.job->matrix->option_count, 64);
    for (uint32_t i = 0; i < table->counted_count; i++)
        rooms[i / 2] |= (uint64_t)bitsets->room[table->counted[i]] << i % 2 * 32;
    return work;
}

void transpositions_enter(Bitsets *bitsets)
{
    enum { LOSS_SHARE = 1024 };
    Walk *const walk = &bitsets->walk;
    Transpositions *const table = &bitsets->transpositions;
    Visit *const visit = &table->visits[walk->depth];
    Branches *const branches = &walk->branches[walk->depth];
    const BitsetNode *const node = &bitsets->nodes[walk->depth];
    visit->to_be_stored = false;
    if (branches->choices < 2 || node->item == NO_ITEM ||
        !payoff_allows(&visit->payoff, (double)walk->work / LOSS_SHARE))
        return;
    const uint64_t key_work = write_key(bitsets, node, key_of_open_node(bitsets));
    walk->work += key_work;
    payoff_spend(&visit->payoff, (double)key_work);
    const Subtree *const known =
        (const Subtree *)memo_find(&table->memo, key_of_open_node(bitsets));
    uint64_t solutions;
    if (!known || __builtin_mul_overflow(known->solutions, 1 + walk->tally.twins, &solutions)) {
        visit->to_be_stored = true;
        visit->found_before = walk->tally.found;
        return;
    }
    rule_fired(walk->job->search, COVER_CACHE);
    payoff_repay(&visit->payoff, (double)known->work);
    branches->choices = 0;
    if (solutions > 0)
        tally_add(&walk->tally, &solutions, 1);
}

/* Solutions that are to be shown cannot be taken from the table. */
void transpositions_leave(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    Transpositions *const table = &bitsets->transpositions;
    const Visit *const visit = &table->visits[walk->depth];
    const Branches branches = walk->branches[walk->depth];
    if (!visit->to_be_stored || walk->tally.found == UINT64_MAX)
        return;
    const Subtree subtree = {(walk->tally.found - visit->found_before) / (1 + walk->tally.twins),
                             walk->work - branches.entered_at};
    if (subtree.solutions == 0 || walk->job->search->request.goal == GOAL_COUNT)
        memo_store(&table->memo, key_of_open_node(bitsets), (const uint64_t *)&subtree);
}
