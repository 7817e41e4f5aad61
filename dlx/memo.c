#include "dlx/memo.h"

#include <string.h>

enum { MOST_KEY_WORDS = 512, CREDIT_DEPTHS = 64 };

/* Where an item's state goes in a key. */
typedef struct KeyField {
    uint32_t word, shift;
} KeyField;

/* What the table has for a state. */
typedef struct MemoValue {
    uint64_t result[2]; /* a number of solutions, or under KEEP_BOUNDS a cost and 0 */
    uint64_t work;      /* that it took to find */
} MemoValue;

/* The counters as a state that is to be stored was entered. On the stack they follow its key. */
typedef struct Pending {
    SolutionCount solutions;
    uint64_t work;
} Pending;

enum {
    VALUE_WORDS = sizeof(MemoValue) / sizeof(uint64_t),
    PENDING_WORDS = sizeof(Pending) / sizeof(uint64_t),
};

/* The most that secondary_state() can be; or 0 if the item's options cannot clash on it, because it
 * has only one, or because they all give it the same colour. */
static uint64_t largest_state(const StateMemo *memo, const Links *links, uint32_t item)
{
    uint32_t least = UINT32_MAX, most = NO_COLOUR;
    FOR_EACH_NODE (node, links, item) {
        const uint32_t colour = colour_of(links, node);
        least = colour < least ? colour : least;
        most = colour > most ? colour : most;
    }
    if (!memo->room && (length_of(links, item) <= 1 || (least == most && most != NO_COLOUR)))
        return 0;
    return links->matrix->items[item].high + most;
}

void state_memo_reset(StateMemo *memo, const Links *links)
{
    const Matrix *const matrix = links->matrix;
    KeyField field = {0, 0};
    memo->contested_count = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const bool primary = item < matrix->primary_count;
        const uint64_t most = primary ? matrix->items[item].high : largest_state(memo, links, item);
        if (most == 0)
            continue;
        if (!primary)
            memo->contested[memo->contested_count++] = item;
        const uint32_t bits = 64 - (uint32_t)__builtin_clzll(most);
        if (field.shift + bits > 64)
            field = (KeyField){field.word + 1, 0};
        memo->fields[item] = field;
        field.shift += bits;
    }
    memo_clear(&memo->table);
    memo->table = memo_new(memo->table.memory, field.word + 1, VALUE_WORDS);
    memo->enabled = memo->table.key_words <= MOST_KEY_WORDS;
}

bool state_memo_build(StateMemo *memo, const Links *links, Owner *owner)
{
    const Matrix *const matrix = links->matrix;
    assert(memo->room || !(matrix->features & (FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS)));
    if (!ALLOCATE_OWNED(owner, memo->fields, matrix->item_count) ||
        !ALLOCATE_OWNED(owner, memo->contested, matrix->item_count - matrix->primary_count) ||
        !ALLOCATE_OWNED(owner, memo->credits, CREDIT_DEPTHS))
        return false;
    ADOPT(owner, memo->pending);
    memo->table.memory = owner->memory;
    state_memo_reset(memo, links);
    return true;
}

/* A secondary item that no live option has can matter no more, so it counts as used up, which makes
 * many more keys equal. Options that hide() has removed may still be in a coloured item's list.
 */
static uint64_t secondary_state(const Links *links, uint32_t item, uint64_t room)
{
    if (links->size[item] & SIZE_INACTIVE)
        return 0;
    if (!links->colours || links->colours[item].uses == 0)
        return length_of(links, item) > 0 ? room : 0;
    FOR_EACH_NODE (node, links, item)
        if (entry_of(links, node)->colour == links->colours[item].colour)
            return 1 + (uint64_t)links->colours[item].colour;
    return 0;
}

/* An inactive item counts as having no room. */
static void make_key(const StateMemo *memo, const Links *links, uint64_t *key)
{
    const KeyField *const fields = memo->fields;
    const uint64_t *const room = memo->room;
    assert(memo->enabled);
    memset(key, 0, memo->table.key_words * sizeof *key);
    FOR_EACH_ACTIVE (item, links)
        key[fields[item].word] |= (room ? room[item] : 1) << fields[item].shift;
    for (uint32_t i = 0; i < memo->contested_count; i++) {
        const uint32_t item = memo->contested[i];
        key[fields[item].word] |= secondary_state(links, item, room ? room[item] : 1)
                                  << fields[item].shift;
    }
}

/* Each depth has its own credit, and a grant whenever the search's work has doubled: a larger one
 * if there are many solutions to count. */
static bool afford_lookup(Credit *credit, const Progress *progress, uint64_t items)
{
    enum { LOOKUP_STEPS = 256, STEPS_PER_ITEM = 4, LEAST_GRANT = 1024 };
    const uint64_t cost = LOOKUP_STEPS + STEPS_PER_ITEM * items, work = progress->work;
    const bool many = solutions_saturated(&progress->solutions) > 2;
    const Credit grant = {LEAST_GRANT + (many ? work / 128 : work / 1024), 2 * work};
    if (!credit_covers(credit, cost, work, grant))
        return false;
    credit_spend(credit, cost);
    return true;
}

/* What a value from the table says of the current state. */
static MemoResult apply(const StateMemo *memo, const MemoValue *value, Progress *progress)
{
    if (memo->policy == KEEP_BOUNDS && value->result[0] < cost_gap(memo->costs))
        return MEMO_MISS;
    rule_fired(progress->search, DLX_MEMO);
    if (memo->policy != KEEP_COUNTS || (value->result[0] == 0 && value->result[1] == 0))
        return MEMO_NO_SOLUTION;
    count_solutions(progress, (SolutionCount){{value->result[0], value->result[1]}});
    return MEMO_COUNTED;
}

MemoResult state_memo_find(StateMemo *memo, const Links *links, Progress *progress)
{
    Credit *const credit = &memo->credits[progress->depth % CREDIT_DEPTHS];
    const size_t key_words = memo->table.key_words;
    const size_t length = memo->pending_length + key_words + PENDING_WORDS;
    if ((!counting_in_bulk(progress) &&
         !afford_lookup(credit, progress, links->matrix->primary_count + memo->contested_count)) ||
        !RESERVE(memo->table.memory, memo->pending, memo->pending_capacity, length))
        return MEMO_MISS;
    uint64_t *const key = memo->pending + memo->pending_length;
    make_key(memo, links, key);
    const MemoValue *const value = (const MemoValue *)memo_find(&memo->table, key);
    const MemoResult result = value ? apply(memo, value, progress) : MEMO_MISS;
    if (result != MEMO_MISS) {
        credit_earn(credit, value->work);
        return result;
    }
    *(Pending *)(key + key_words) = (Pending){progress->solutions, progress->work};
    memo->pending_length = length;
    progress->levels[progress->depth].memoise = true;
    return MEMO_MISS;
}

void state_memo_drop(StateMemo *memo)
{
    assert(memo->pending_length >= memo->table.key_words + PENDING_WORDS);
    memo->pending_length -= memo->table.key_words + PENDING_WORDS;
}

/* Under KEEP_BOUNDS, no way on from the state has beaten the best so far, so each costs the gap at
 * least. That holds too for ways that use an option which was removed when its branch was done:
 * with this path, they were solutions in that branch. Where several are wanted, some of those may
 * be below the cutoff, so the gap is measured to the least cost. */
void state_memo_store(StateMemo *memo, const Progress *progress)
{
    state_memo_drop(memo);
    const uint64_t *const key = memo->pending + memo->pending_length;
    const Pending *const start = (const Pending *)(key + memo->table.key_words);
    SolutionCount count = progress->solutions;
    solutions_subtract(&count, &start->solutions);
    if (progress->halted || count.words[2] != 0 ||
        (memo->policy == KEEP_FAILURES && solutions_saturated(&count) > 0) ||
        (memo->policy == KEEP_FIRST_FAILURES && any_solution(progress)))
        return;
    MemoValue value = {{count.words[0], count.words[1]}, progress->work - start->work};
    if (memo->policy == KEEP_BOUNDS)
        value.result[0] = cost_gap(&(Costs){memo->costs->spent, .cutoff = memo->costs->least});
    memo_store(&memo->table, key, (const uint64_t *)&value);
}
