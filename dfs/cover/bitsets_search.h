/* The search of bitsets.h. Include bits_scalar.h or bits_vector.h first. */
#include "dfs/cover/bitsets.h"
#include "dfs/cover/prices.h"
#include "dfs/cover/strategies.h"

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
ALWAYS_INLINE int32_t take(Bitsets *bitsets, Node *parent, uint32_t bit, bool plain)
{
    const Job *const job = bitsets->walk.job;
    Node *const child = parent + 1;
    const Table *const table = child->table = parent->table;
    const Member *const member = &table->members[bit];
    if (plain || !bitsets->room)
        bits_strike(table, parent->live, bitsets->legend.row_of_entry + member->first,
                    member->length, child->live);
    else
        bits_strike(table, parent->live, bitsets->closing, use_up_room(bitsets, member),
                    child->live);
    if (!plain && job->prices) {
        child->excess = parent->excess + job->prices->excess[member->option];
        if (prune(job->search, COVER_COST_BOUND))
            bitsets_drop_dear(bitsets, child);
    }
    return bits_survey(child, parent->need, bit);
}

static uint32_t count_common(const Node *node, const uint64_t *row)
{
    uint32_t count = 0;
    for (uint32_t word = 0; word < node->table->words; word++)
        count += (uint32_t)__builtin_popcountll(node->live[word] & row[word]);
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
    node->entered_at = walk->work;
    node->renumber_at = walk->work + bitsets->patience[table - bitsets->tables];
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
        take(bitsets, node, bit, false);
    }
    return bits_survey(node, node->need, NO_BIT);
}

static bool start_next_part(Bitsets *bitsets)
{
    Walk *const walk = &bitsets->walk;
    Part part;
    if (!walk_next_part(walk, &part))
        return false;
    walk->work += (part.taken_count + 1) * bitsets->node_work[0];
    examine(bitsets, &bitsets->nodes[walk->depth], move_to(bitsets, &part), false);
    return true;
}

static uint32_t list_choices(Walk *walk, const Part *part, uint32_t *options)
{
    Bitsets *const bitsets = (Bitsets *)walk;
    const int32_t pick = move_to(bitsets, part);
    Node *const node = &bitsets->nodes[part->taken_count];
    const Table *const table = node->table;
    walk->work += (part->taken_count + 2) * bitsets->node_work[0];
    if (pick < 0)
        return 0;
    if (pick == NOTHING_NEEDY) {
        const uint32_t bit = bits_pop_first(table, node->live, node->live);
        if (bit == NO_BIT)
            return SOLVED;
        options[0] = table->members[bit].option;
        options[1] = NO_OPTION;
        return 2;
    }
    const uint64_t *const row = table_row(table, table->item_of_slot[pick % MAX_SLOTS]);
    const uint32_t count = (uint32_t)pick / MAX_SLOTS + 1;
    for (uint32_t i = 0; i < count; i++)
        options[i] = table->members[bits_pop_first(table, node->live, row)].option;
    return count;
}

/* False if the node has no option left that it can afford. */
ALWAYS_INLINE bool descend(Bitsets *bitsets, Node *node, bool plain)
{
    Walk *const walk = &bitsets->walk;
    const Prices *const prices = walk->job->prices;
    if (UNLIKELY(walk->work > node->renumber_at))
        bitsets_renumber(bitsets);
    const Table *const table = node->table;
    const uint64_t *const row =
        !plain && node->item == NO_ITEM ? node->live : table_row(table, node->item);
    const uint32_t bit = bits_pop_first(table, node->live, row);
    const uint32_t option = table->members[bit].option;
    if (!plain && prices && node->excess + prices->excess[option] > prices->allowance &&
        prune(walk->job->search, COVER_COST_BOUND))
        return false;
    if (walk_down(walk, option)) {
        walk->work += bitsets->node_work[table - bitsets->tables];
        examine(bitsets, node + 1, take(bitsets, node, bit, plain), plain);
    }
    return true;
}

ALWAYS_INLINE Outcome search_until(Bitsets *bitsets, uint64_t until, bool plain)
{
    Walk *const walk = &bitsets->walk;
    while (walk->work < until && job_running(walk->job)) {
        const Fork fork = walk->forks[walk->depth];
        if (fork.tried < fork.choices && descend(bitsets, &bitsets->nodes[walk->depth], plain))
            continue;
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
