/* The search of bitsets.h. Include bits_scalar.h or a twin of it first. */
#include "dfs/cover/bitsets.h"
#include "dfs/cover/prices.h"
#include "dfs/cover/strategies.h"

/* What a search knows at compile time. */
typedef struct Mode {
    bool plain;    /* no multiplicities, prices or trace */
    bool one_word; /* in a row of the open node's table */
} Mode;

#define ANY_MODE ((Mode){false, false})

/* Removes from `live` the first of its options that is in `row`, and returns it; NO_BIT if none. */
ALWAYS_INLINE uint32_t pop_first(const Table *table, uint64_t *live, const uint64_t *row, Mode mode)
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
ALWAYS_INLINE void strike(const Table *table, const uint64_t *before, const uint32_t *rows,
                          uint32_t row_count, uint64_t *after, Mode mode)
{
    typedef uint64_t Chunk __attribute__((vector_size(8 * CHUNK_WORDS), aligned(8), may_alias));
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
static uint32_t use_up_room(Bitsets *bitsets, const Member *member)
{
    const Matrix *const matrix = bitsets->walk.job->matrix;
    const uint32_t *const rows = bitsets->legend.row_of_entry + member->first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < member->length; i++) {
        bitsets->closing[count] = rows[i];
        count += rows[i] >= matrix->primary_count || --bitsets->room[rows[i]] == 0;
    }
    return count;
}

static void give_back_room(Bitsets *bitsets, uint32_t option)
{
    const Matrix *const matrix = bitsets->walk.job->matrix;
    const Option whole = matrix->options[option];
    const uint32_t *const rows = bitsets->legend.row_of_entry + whole.first;
    for (uint32_t i = 0; i < whole.length; i++)
        if (rows[i] < matrix->primary_count)
            bitsets->room[rows[i]]++;
}

/* Makes the child that takes an option, which is no longer live, and returns its least pick. */
ALWAYS_INLINE int32_t take(Bitsets *bitsets, Node *parent, uint32_t bit, Mode mode)
{
    const Job *const job = bitsets->walk.job;
    Node *const child = parent + 1;
    const Table *const table = child->table = parent->table;
    const Member *const member = &table->members[bit];
    if (mode.plain || !bitsets->room)
        strike(table, parent->live, bitsets->legend.row_of_entry + member->first, member->length,
               child->live, mode);
    else
        strike(table, parent->live, bitsets->closing, use_up_room(bitsets, member), child->live,
               mode);
    if (!mode.plain && job->prices) {
        child->excess = parent->excess + job->prices->excess[member->option];
        if (rule_on(job->search, COVER_COST_BOUND))
            bitsets_drop_dear(bitsets, child);
    }
    if (!mode.one_word)
        return bits_survey(child, table->blocks, parent->need, bit);
    return table->blocks == 1 ? bits_survey(child, 1, parent->need, bit)
                              : bits_survey(child, 2, parent->need, bit);
}

static uint32_t count_common(const Node *node, const uint64_t *row)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < node->table->words; word++)
        count += count_bits(node->live[word] & row[word]);
    return count;
}

static int32_t first_needy(const Node *node)
{
    uint32_t slot = 0;
    while (node->need[slot] <= 0)
        slot++;
    const uint32_t live =
        count_common(node, table_row(node->table, node->table->item_of_slot[slot]));
    return ((int32_t)live - node->need[slot]) * MAX_SLOTS + (int32_t)slot;
}

/* Decides how the node that was just entered branches. */
ALWAYS_INLINE void examine(Bitsets *bitsets, Node *node, int32_t pick, bool plain)
{
    Walk *const walk = &bitsets->walk;
    Search *const search = walk->job->search;
    Fork *const fork = &walk->forks[walk->depth];
    const Table *const table = node->table;
    if (pick < 0) {
        if (!plain && tracing(search))
            walk_trace_item(walk, table->item_of_slot[(uint32_t)pick % MAX_SLOTS], 0);
        return;
    }
    if (pick == NOTHING_NEEDY) {
        node->item = NO_ITEM;
        if (walk_solution(walk) && !plain && search->request.goal != GOAL_BEST)
            fork->choices = count_common(node, node->live);
    } else {
        if (!prune(search, COVER_FEWEST_OPTIONS))
            pick = first_needy(node);
        node->item = table->item_of_slot[(uint32_t)pick % MAX_SLOTS];
        fork->choices = (uint32_t)pick / MAX_SLOTS + 1;
        if (!plain && tracing(search))
            walk_trace_item(walk, node->item, fork->choices);
    }
    node->renumber_at = walk->work + table->patience;
}

/* Goes to the root of a part, and returns its least pick. */
static int32_t move_to(Bitsets *bitsets, const Part *part)
{
    Node *node = bitsets->nodes;
    bitsets_reset(bitsets);
    for (uint32_t i = 0; i < part->barred_count; i++) {
        const uint32_t bit = bitsets->bit_of[part->barred[i]];
        node->live[bit / 64] &= ~bit_in_word(bit);
    }
    for (uint32_t i = 0; i < part->taken_count; i++, node++) {
        const uint32_t bit = bitsets->bit_of[part->taken[i]];
        node->live[bit / 64] &= ~bit_in_word(bit);
        const int32_t pick = take(bitsets, node, bit, ANY_MODE);
        if (pick < 0)
            return pick;
    }
    return bits_survey(node, node->table->blocks, node->need, NO_BIT);
}

static bool start_next_part(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    Part part;
    if (!walk_next_part(walk, &part))
        return false;
    walk->work += (part.taken_count + 1) * bitsets->tables->node_work;
    examine(bitsets, &bitsets->nodes[walk->depth], move_to(bitsets, &part), false);
    return true;
}

static uint32_t list_choices(Walk *walk, const Part *part, uint32_t *options)
{
    Bitsets *const bitsets = (Bitsets *)walk;
    const int32_t pick = move_to(bitsets, part);
    Node *const node = &bitsets->nodes[part->taken_count];
    const Table *const table = node->table;
    walk->work += (part->taken_count + 2) * bitsets->tables->node_work;
    if (pick < 0)
        return 0;
    if (pick == NOTHING_NEEDY) {
        const uint32_t bit = pop_first(table, node->live, node->live, ANY_MODE);
        if (bit == NO_BIT)
            return SOLVED;
        options[0] = table->members[bit].option;
        options[1] = NO_OPTION;
        return 2;
    }
    const uint64_t *const row = table_row(table, table->item_of_slot[pick % MAX_SLOTS]);
    const uint32_t count = (uint32_t)pick / MAX_SLOTS + 1;
    for (uint32_t i = 0; i < count; i++)
        options[i] = table->members[pop_first(table, node->live, row, ANY_MODE)].option;
    return count;
}

/* False if the node has no option left that it can afford. */
ALWAYS_INLINE bool descend(Bitsets *bitsets, Node *node, Mode mode)
{
    Walk *const walk = &bitsets->walk;
    const Prices *const prices = walk->job->prices;
    const bool plain = mode.plain;
    const Table *const table = node->table;
    const uint64_t *const row =
        !plain && node->item == NO_ITEM ? node->live : table_row(table, node->item);
    const uint32_t bit = pop_first(table, node->live, row, mode);
    const uint32_t option = table->members[bit].option;
    if (!plain && prices && node->excess + prices->excess[option] > prices->allowance &&
        prune(walk->job->search, COVER_COST_BOUND))
        return false;
    if (walk_down(walk, option)) {
        walk->work += table->node_work;
        examine(bitsets, node + 1, take(bitsets, node, bit, mode), plain);
    }
    return true;
}

ALWAYS_INLINE Outcome search_until(Bitsets *bitsets, uint64_t until, bool plain)
{
    Walk *const walk = &bitsets->walk;
    while (walk->work < until && job_running(walk->job)) {
        const Fork fork = walk->forks[walk->depth];
        Node *const node = &bitsets->nodes[walk->depth];
        if (fork.tried < fork.choices) {
            if (UNLIKELY(walk->work > node->renumber_at))
                bitsets_renumber(bitsets);
            if (node->table->words == 1 ? descend(bitsets, node, (Mode){plain, true})
                                        : descend(bitsets, node, (Mode){plain, false}))
                continue;
        }
        if (walk->depth == walk->root_depth) {
            if (!start_next_part(bitsets))
                return WALK_FINISHED;
            continue;
        }
        walk_up(walk);
        if (!plain && bitsets->room)
            give_back_room(bitsets, walk->path[walk->depth]);
    }
    return WALK_PAUSED;
}

static Outcome advance(Walk *walk, uint64_t until)
{
    Bitsets *const bitsets = (Bitsets *)walk;
    if (bitsets->room || walk->job->prices || tracing(walk->job->search))
        return search_until(bitsets, until, false);
    return search_until(bitsets, until, true);
}
