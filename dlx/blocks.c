#include "dlx/blocks.h"

#include "core/owner.h"
#include "core/subsearch.h"

/* Lists of a block's items and options, in the matrix's order. */
typedef struct Block {
    uint32_t first_item, first_option;
    uint32_t item_count, option_count;
} Block;

typedef struct Blocks {
    const DlxJob *job;
    Search *search;
    DlxMethod *method;
    Block *list; /* the one with the most options is last */
    uint32_t count;
    uint32_t *next_item, *next_option;

    /* Of the block that is being searched. */
    uint32_t *items, *options; /* their numbers in the whole matrix */
    uint32_t *places;          /* per item of the whole: its number in the block */

    Witness covers[KEPT_WITNESSES]; /* solutions of the whole, as far as they are put together */
    uint32_t *cover_options[KEPT_WITNESSES];
    size_t cover_capacities[KEPT_WITNESSES];
    Count product;
} Blocks;

/* Union-find, with path halving. A set's leader is its least item. */
static uint32_t leader_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

/* Sets each item's parent to its leader, and returns how many leaders are primary. */
static uint32_t join_items(const Matrix *matrix, uint32_t *parents)
{
    uint32_t leaders = matrix->primary_count;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        parents[item] = item;
    for (uint32_t option = 0; option < matrix->option_count && leaders > 1; option++) {
        const Entry *const entries = option_entries(matrix, option);
        uint32_t leader = leader_of(parents, entries[0].item);
        for (uint32_t i = 1; i < matrix->options[option].length; i++) {
            const uint32_t other = leader_of(parents, entries[i].item);
            const uint32_t later = other > leader ? other : leader;
            leaders -= other != leader && later < matrix->primary_count;
            leader = parents[later] = other < leader ? other : leader;
        }
    }
    for (uint32_t item = 0; item < matrix->item_count; item++)
        parents[item] = parents[parents[item]];
    return leaders;
}

/* Replaces each item's leader by the number of its block, and returns how many blocks there are.
 * A set of few options is not worth a search of its own, so all such go with block 0. */
static uint32_t number_blocks(const Matrix *matrix, uint32_t *block_of, uint32_t *option_counts)
{
    enum { FEW_OPTIONS = 3 };
    uint32_t count = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        option_counts[block_of[option_entries(matrix, option)->item]]++;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        if (block_of[item] != item)
            block_of[item] = block_of[block_of[item]];
        else
            block_of[item] = option_counts[item] > FEW_OPTIONS ? count++ : 0;
    }
    return count;
}

static void list_members(Blocks *blocks, const uint32_t *block_of)
{
    const Matrix *const matrix = blocks->job->matrix;
    for (uint32_t item = matrix->item_count; item-- > 0;) {
        Block *const block = &blocks->list[block_of[item]];
        blocks->next_item[item] = block->first_item;
        block->first_item = item;
        block->item_count++;
    }
    Block *largest = blocks->list;
    for (uint32_t option = matrix->option_count; option-- > 0;) {
        Block *const block = &blocks->list[block_of[option_entries(matrix, option)->item]];
        blocks->next_option[option] = block->first_option;
        block->first_option = option;
        if (++block->option_count > largest->option_count)
            largest = block;
    }
    const Block last = blocks->list[blocks->count - 1];
    blocks->list[blocks->count - 1] = *largest;
    *largest = last;
}

/* Leaves `count` below 2 if the matrix is all one. False if memory ran out. */
static bool find_blocks(Blocks *blocks, Owner *owner)
{
    const Matrix *const matrix = blocks->job->matrix;
    if (!ALLOCATE_OWNED(owner, blocks->places, matrix->item_count))
        return false;
    uint32_t *const block_of = blocks->places;
    if (join_items(matrix, block_of) < 2)
        return true;
    if (!ALLOCATE_OWNED(owner, blocks->items, matrix->item_count))
        return false;
    blocks->count = number_blocks(matrix, block_of, blocks->items);
    if (blocks->count < 2)
        return true;
    if (!ALLOCATE_OWNED(owner, blocks->list, blocks->count) ||
        !ALLOCATE_OWNED(owner, blocks->next_item, matrix->item_count) ||
        !ALLOCATE_OWNED(owner, blocks->next_option, matrix->option_count) ||
        !ALLOCATE_OWNED(owner, blocks->options, matrix->option_count))
        return false;
    list_members(blocks, block_of);
    return true;
}

static bool copy_block(const Blocks *blocks, const Block *block, Matrix *part)
{
    const Matrix *const whole = blocks->job->matrix;
    Entry *entries;
    bool copied = ALLOCATE(part->memory, entries, block->item_count);
    for (uint32_t i = 0, item = block->first_item; copied && i < block->item_count; i++) {
        const Item bounds = whole->items[item];
        copied = item < whole->primary_count ? matrix_add_primary(part, bounds.low, bounds.high)
                                             : matrix_add_secondary(part, bounds.high);
        blocks->items[i] = item;
        blocks->places[item] = i;
        item = blocks->next_item[item];
    }
    for (uint32_t i = 0, option = block->first_option; copied && i < block->option_count; i++) {
        const Option shape = whole->options[option];
        for (uint32_t k = 0; k < shape.length; k++) {
            entries[k] = whole->entries[shape.first + k];
            entries[k].item = blocks->places[entries[k].item];
        }
        copied = matrix_add_option(part, entries, shape.length, shape.cost, shape.repeatable);
        blocks->options[i] = option;
        option = blocks->next_option[option];
    }
    part->hints = whole->hints;
    return copied;
}

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    const Blocks *const blocks = context;
    DlxEvent whole = *event;
    whole.item = blocks->items[event->item];
    whole.option = event->option == NO_OPTION ? NO_OPTION : blocks->options[event->option];
    blocks->job->narrate(blocks->job->context, &whole, search);
}

/* The second cover differs from the first in each block that has a second solution. */
static bool extend_covers(Blocks *blocks, const Search *inner)
{
    for (size_t i = 0; i < KEPT_WITNESSES; i++) {
        const Witness *const part = &inner->kept[i < inner->kept_count ? i : 0];
        Witness *const cover = &blocks->covers[i];
        if (!RESERVE(&blocks->search->memory, blocks->cover_options[i], blocks->cover_capacities[i],
                     cover->length + part->length))
            return false;
        for (size_t k = 0; k < part->length; k++)
            blocks->cover_options[i][cover->length++] = blocks->options[part->numbers[k]];
        cover->numbers = blocks->cover_options[i];
        cover->value += part->value;
    }
    return true;
}

/* Adds the block's solutions to the covers and the product. False if the search must stop. */
static bool search_block(Blocks *blocks, Block *block, Goal goal, uint64_t max_solutions)
{
    Memory *const memory = &blocks->search->memory;
    Subsearch sub = {blocks->search, goal, max_solutions,
                     .is_main = block == &blocks->list[blocks->count - 1]};
    Search *const inner = subsearch_begin(&sub);
    Matrix part = matrix_new(&inner->memory);
    if (copy_block(blocks, block, &part))
        blocks->method(&(DlxJob){&part, goal, .seed = blocks->job->seed,
                                 .unhelpful = blocks->job->unhelpful, .context = blocks,
                                 .decode = search_found_as_is, .narrate = narrate},
                       inner);
    Count count = {0};
    const bool running = subsearch_end(&sub) && search_total(inner, memory, &count) &&
                         count_multiply(&blocks->product, memory, &count) &&
                         (inner->kept_count == 0 || extend_covers(blocks, inner));
    memory_free(memory, count.limbs);
    search_release(inner);
    return running;
}

/* Searches the blocks in turn, until one has no solution. The largest comes last, except for a
 * worker: that is the block that is divided, and every worker must see how, for its fingerprint.
 * False if the search must stop, or there is no solution. */
static bool search_each(Blocks *blocks, Goal goal, uint64_t max_solutions)
{
    blocks->product.length = 0;
    memset(blocks->covers, 0, sizeof blocks->covers);
    bool running = count_add_words(&blocks->product, &blocks->search->memory, &(uint64_t){1}, 1);
    const uint32_t first = blocks->search->share ? blocks->count - 1 : 0;
    for (uint32_t i = 0; running && i < blocks->count; i++) {
        Block *const block = &blocks->list[(first + i) % blocks->count];
        running = search_block(blocks, block, goal, max_solutions) && blocks->product.length > 0;
    }
    return running;
}

static bool show_cover(const Blocks *blocks, size_t number)
{
    return blocks->job->decode(blocks->job->context, &blocks->covers[number], blocks->search);
}

/* Any solution comes first, so that a block with none is soon found out, and so that a search that
 * is cut short has something to show. */
static void find_best(Blocks *blocks)
{
    const bool has_costs = blocks->job->matrix->features & FEATURE_COSTS;
    if (!search_each(blocks, has_costs ? GOAL_COUNT : GOAL_BEST, 1) || !show_cover(blocks, 0))
        return;
    const uint64_t cost = blocks->covers[0].value;
    if (cost > 0 && search_each(blocks, GOAL_BEST, 0) && blocks->covers[0].value < cost)
        show_cover(blocks, 0);
}

/* Finds and shows two solutions first, for the same reasons, and then reports how many more there
 * are. A worker shows none. */
static void count_all(Blocks *blocks)
{
    Search *const search = blocks->search;
    const uint32_t shown = search->share ? 0 : KEPT_WITNESSES;
    if (shown > 0 && !(search_each(blocks, GOAL_COUNT, shown) && show_cover(blocks, 0) &&
                       count_saturated(&blocks->product) > 1 && show_cover(blocks, 1)))
        return;
    if (!search_each(blocks, GOAL_COUNT, search->request.max_solutions))
        return;
    Count *const rest = &blocks->product;
    mpn_sub_1(rest->limbs, rest->limbs, (mp_size_t)rest->length, shown);
    rest->length -= rest->limbs[rest->length - 1] == 0;
    if (tracing(search))
        trace_counted(search, count_saturated(rest));
    search_found_count(search, rest);
}

/* A list, and a search for the K cheapest, need solutions of the whole. Workers split the matrix
 * even with the rule off, since how a count is divided must not depend on the rules. */
static bool suits(const DlxJob *job, const Search *search)
{
    return job->goal != GOAL_LIST && !search->request.cutoff && !job->estimate &&
           !job->dead_end_limit && job->decode && !(job->unhelpful & RULE_BIT(DLX_BLOCKS)) &&
           (search->share || rule_on(search, DLX_BLOCKS));
}

DlxOutcome dlx_search_blocks(const DlxJob *job, Search *search, DlxMethod *method)
{
    Owner owner = {.memory = &search->memory};
    Blocks blocks = {.job = job, .search = search, .method = method};
    const bool found = !suits(job, search) || find_blocks(&blocks, &owner);
    if (!found || blocks.count < 2) {
        owner_free(&owner);
        return found ? method(job, search) : DLX_UNDECIDED;
    }
    ADOPT(&owner, blocks.product.limbs);
    for (size_t i = 0; i < KEPT_WITNESSES; i++)
        ADOPT(&owner, blocks.cover_options[i]);
    if (search_enter(search, false)) {
        prune(search, DLX_BLOCKS);
        SAY(search, "%u blocks share no item, so each is searched by itself", blocks.count);
        (job->goal == GOAL_BEST ? find_best : count_all)(&blocks);
        search_leave(search);
    }
    const DlxOutcome outcome =
        blocks.product.length > 0 || search->solutions ? DLX_SOLVED : DLX_NONE;
    owner_free(&owner);
    return search_running(search) ? outcome : DLX_UNDECIDED;
}
