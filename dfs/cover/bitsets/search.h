/* The search over bitsets. Each kernel_*.c defines KERNEL, the name of its copy, includes this, and
 * supplies score_items(). */
#include <string.h>

#include "dfs/cover/bitsets/state.h"
#include "dfs/cover/linear/cost_bound.h"

/* Sets a node's needs to `need_before` less the option `taken`, which may be NO_BIT, and returns
 * the least score. In a table of more than FEW_BLOCKS it stops after the first VECTOR_SLOTS items
 * that show a dead end. `block_count` is the table's, and may be a constant. */
ALWAYS_INLINE int32_t score_items(BitsetNode *node, size_t block_count, const int32_t *need_before,
                                  uint32_t taken);

/* Passed as a constant to inlined functions, so that the common cases compile to tighter loops. */
typedef struct Mode {
    bool plain;    /* no multiplicities, cost bound or trace */
    bool one_word; /* in a row of the open node's table */
} Mode;

#define ANY_MODE ((Mode){false, false})

/* Removes from `live` the first of its options that is in `row`, and returns it; NO_BIT if none. */
ALWAYS_INLINE uint32_t pop_first(const BitTable *table, uint64_t *live, const uint64_t *row,
                                 Mode mode)
{
    for (uint32_t word = 0; word < (mode.one_word ? 1 : table->words); word++) {
        const uint64_t common = live[word] & row[word];
        if (common) {
            live[word] ^= common & -common;
            return word * 64 + (uint32_t)__builtin_ctzll(common);
        }
    }
    return NO_BIT;
}

/* `after` becomes `before` without the options of these rows. A chunk may run on into the next row,
 * which does no harm, since `before` is 0 there. */
ALWAYS_INLINE void remove_rows(const BitTable *table, const uint64_t *before, const uint32_t *rows,
                               uint32_t row_count, uint64_t *after, Mode mode)
{
    const size_t words = table->words;
    const uint64_t *const all = table->rows;
    if (mode.one_word) {
        uint64_t left = before[0];
        for (uint32_t i = 0; i < row_count; i++)
            left &= ~all[rows[i]];
        after[0] = left;
        return;
    }
    for (size_t first = 0; first < words; first += CHUNK_WORDS) {
        Chunk left = *(const Chunk *)(before + first);
        for (uint32_t i = 0; i < row_count; i++)
            left &= ~*(const Chunk *)(all + rows[i] * words + first);
        *(Chunk *)(after + first) = left;
    }
}

/* An item with room for several options shuts the others out only when it is full. */
static uint32_t use_up_room(Bitsets *bitsets, const TableOption *taken)
{
    const Matrix *const matrix = bitsets->walk.job->matrix;
    const uint32_t *const rows = bitsets->walk.job->colours.row_of_entry + taken->first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < taken->length; i++) {
        bitsets->conflict_rows[count] = rows[i];
        count += rows[i] >= matrix->primary_count || --bitsets->room[rows[i]] == 0;
    }
    return count;
}

static void give_back_room(Bitsets *bitsets, uint32_t option)
{
    const Matrix *const matrix = bitsets->walk.job->matrix;
    const Option whole = matrix->options[option];
    const uint32_t *const rows = bitsets->walk.job->colours.row_of_entry + whole.first;
    for (uint32_t i = 0; i < whole.length; i++)
        if (rows[i] < matrix->primary_count)
            bitsets->room[rows[i]]++;
}

/* Removes the live options that a node can no longer afford. Bits are in order of reduced cost, so
 * a binary search finds the first of them. */
static void drop_unaffordable(const Bitsets *bitsets, BitsetNode *node)
{
    const CostBound *const bound = bitsets->walk.job->bound;
    const BitTable *const table = node->table;
    const int64_t left = bound->gap - node->reduced_cost;
    uint32_t cheap = 0;
    for (uint32_t end = table->size; cheap < end;) {
        const uint32_t middle = (cheap + end) / 2;
        if (bound->reduced_cost[table->options[middle].option] <= left)
            cheap = middle + 1;
        else
            end = middle;
    }
    if (cheap == table->size)
        return;
    rule_fired(bitsets->walk.job->search, COVER_COST_BOUND);
    node->live[cheap / 64] &= bit_in_word(cheap) - 1;
    memset(node->live + cheap / 64 + 1, 0, (table->words - cheap / 64 - 1) * sizeof *node->live);
}

/* Makes the child that takes an option, which is no longer live, and returns its least score. */
ALWAYS_INLINE int32_t take(Bitsets *bitsets, BitsetNode *parent, uint32_t bit, Mode mode)
{
    const Job *const job = bitsets->walk.job;
    BitsetNode *const child = parent + 1;
    const BitTable *const table = child->table = parent->table;
    const TableOption *const taken = &table->options[bit];
    if (mode.plain || !bitsets->room)
        remove_rows(table, parent->live, job->colours.row_of_entry + taken->first, taken->length,
                    child->live, mode);
    else
        remove_rows(table, parent->live, bitsets->conflict_rows, use_up_room(bitsets, taken),
                    child->live, mode);
    if (!mode.plain && job->bound) {
        child->reduced_cost = parent->reduced_cost + job->bound->reduced_cost[taken->option];
        if (rule_on(job->search, COVER_COST_BOUND))
            drop_unaffordable(bitsets, child);
    }
    if (!mode.one_word)
        return score_items(child, table->blocks, parent->need, bit);
    return table->blocks == 1 ? score_items(child, 1, parent->need, bit)
                              : score_items(child, 2, parent->need, bit);
}

static uint32_t count_common(const BitsetNode *node, const uint64_t *row)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < node->table->words; word++)
        count += count_bits(node->live[word] & row[word]);
    return count;
}

/* The score of the first unsatisfied item, for a search without the rule `fewest-options`. */
static int32_t first_unsatisfied(const BitsetNode *node)
{
    uint32_t slot = 0;
    while (node->need[slot] <= 0)
        slot++;
    const uint32_t live =
        count_common(node, table_row(node->table, node->table->item_of_slot[slot]));
    return ((int32_t)live - node->need[slot]) * MAX_SLOTS + node->table->rank_of_slot[slot];
}

/* Decides how the node that was just entered branches. */
ALWAYS_INLINE void examine(Bitsets *bitsets, BitsetNode *node, int32_t score, bool plain)
{
    Walk *const walk = &bitsets->walk;
    Search *const search = walk->job->search;
    Branches *const branches = &walk->branches[walk->depth];
    const BitTable *const table = node->table;
    if (score < 0) {
        if (!plain && tracing(search))
            walk_trace_item(walk, bitsets->item_of_rank[(uint32_t)score % MAX_SLOTS], 0);
        return;
    }
    if (score == ALL_SATISFIED) {
        node->item = NO_ITEM;
        if (walk_solution(walk) && !plain && search_wants_several(search))
            branches->choices = count_common(node, node->live);
    } else {
        if (!prune(search, COVER_FEWEST_OPTIONS))
            score = first_unsatisfied(node);
        node->item = bitsets->item_of_rank[(uint32_t)score % MAX_SLOTS];
        branches->choices = (uint32_t)score / MAX_SLOTS + 1;
        if (!plain && tracing(search))
            walk_trace_item(walk, node->item, branches->choices);
    }
    node->review_at = walk->work + table->review_delay;
    node->revised = false;
}

/* Goes to the root of a cube, and returns its least score. */
static int32_t assume(Bitsets *bitsets, const Assumptions *assumed)
{
    BitsetNode *node = bitsets->nodes;
    BitTable *const table = node->table = bitsets->tables;
    const Job *const job = bitsets->walk.job;
    bitsets_make_all_live(node, table->words);
    for (uint32_t slot = 0; slot < table->slot_count; slot++)
        node->need[slot] = (int32_t)least_uses(job, table->item_of_slot[slot]);
    for (uint32_t item = 0; bitsets->room && item < job->matrix->item_count; item++)
        bitsets->room[item] = item < job->matrix->primary_count ? most_uses(job, item) : 1;
    for (uint32_t i = 0; i < assumed->excluded_count; i++) {
        const uint32_t bit = bitsets->bit_of[assumed->excluded[i]];
        node->live[bit / 64] &= ~bit_in_word(bit);
    }
    for (uint32_t i = 0; i < assumed->taken_count; i++, node++) {
        const uint32_t bit = bitsets->bit_of[assumed->taken[i]];
        node->live[bit / 64] &= ~bit_in_word(bit);
        const int32_t score = take(bitsets, node, bit, ANY_MODE);
        if (score < 0)
            return score;
    }
    return score_items(node, node->table->blocks, node->need, NO_BIT);
}

static bool start_next_cube(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    Assumptions assumed;
    if (!walk_next_cube(walk, &assumed))
        return false;
    walk->work += (assumed.taken_count + 1) * bitsets->tables->node_work;
    examine(bitsets, &bitsets->nodes[walk->depth], assume(bitsets, &assumed), false);
    return true;
}

/* False if the node has no option left that it can afford. */
ALWAYS_INLINE bool descend(Bitsets *bitsets, BitsetNode *node, Mode mode)
{
    Walk *const walk = &bitsets->walk;
    const CostBound *const bound = walk->job->bound;
    const bool plain = mode.plain;
    const BitTable *const table = node->table;
    const uint64_t *const row =
        !plain && node->item == NO_ITEM ? node->live : table_row(table, node->item);
    const uint32_t bit = pop_first(table, node->live, row, mode);
    assert(bit < table->size); /* Branches.choices promised another live option */
    const uint32_t option = table->options[bit].option;
    if (!plain && bound && node->reduced_cost + bound->reduced_cost[option] > bound->gap &&
        prune(walk->job->search, COVER_COST_BOUND))
        return false;
    if (walk_down(walk, option)) {
        walk->work += table->node_work;
        examine(bitsets, node + 1, take(bitsets, node, bit, mode), plain);
    }
    return true;
}

/* The options that a node has tried are no longer live, so one that has lost others too may go on
 * with whichever item now has the fewest. */
static void review(Bitsets *bitsets, BitsetNode *node)
{
    Walk *const walk = &bitsets->walk;
    Branches *const branches = &walk->branches[walk->depth];
    if (!bitsets_review(bitsets))
        return;
    const uint64_t review_at = node->review_at;
    branches->choices = 0;
    examine(bitsets, node, score_items(node, node->table->blocks, node->need, NO_BIT), false);
    branches->choices += branches->tried;
    node->review_at = review_at;
    node->revised = true;
}

ALWAYS_INLINE WalkOutcome search_until(Bitsets *bitsets, uint64_t until, bool plain)
{
    Walk *const walk = &bitsets->walk;
    while (walk->work < until && search_running(walk->job->search)) {
        const Branches branches = walk->branches[walk->depth];
        BitsetNode *const node = &bitsets->nodes[walk->depth];
        if (branches.tried < branches.choices) {
            if (UNLIKELY(walk->work > node->review_at)) {
                review(bitsets, node);
                continue;
            }
            if (node->table->words == 1 ? descend(bitsets, node, (Mode){plain, true})
                                        : descend(bitsets, node, (Mode){plain, false}))
                continue;
        }
        if (walk->depth == walk->root_depth) {
            if (!start_next_cube(bitsets))
                return WALK_FINISHED;
            continue;
        }
        walk_up(walk);
        if (!plain && bitsets->room)
            give_back_room(bitsets, walk->path[walk->depth]);
    }
    return WALK_PAUSED;
}

WalkOutcome KERNEL(Walk *walk, uint64_t until)
{
    Bitsets *const bitsets = (Bitsets *)walk;
    if (bitsets->room || walk->job->bound || tracing(walk->job->search))
        return search_until(bitsets, until, false);
    return search_until(bitsets, until, true);
}
