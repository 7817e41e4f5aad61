#include "dfs/cover/blocks.h"

#include "core/list.h"
#include "core/subsearch.h"
#include "dfs/cover/tournament.h"

#define END UINT32_MAX

/* Its items and its options are linked lists, in the matrix's order. */
typedef struct Block {
    uint32_t first_item, first_option;
} Block;

typedef struct Blocks {
    const CoverTask *task;
    Search *search;
    uint32_t count;
    Block *list;
    uint32_t *order; /* the smallest first */
    uint32_t *next_item, *next_option;

    /* For the block in hand. */
    uint32_t *number_of_item; /* in its own matrix */
    uint32_t *options;        /* by its own numbers */
    Entry *entries;           /* room for one option */

    /* For those that have been searched. */
    Count product;
    LIST_OF(uint32_t) solution;
    uint64_t cost;
    bool lacks_witness; /* a count need not show a solution */
} Blocks;

/* ---- Finding them ---- */

/* Union-find, with path halving. */
static uint32_t root_of(uint32_t *parent, uint32_t item)
{
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

static bool join_items(const Matrix *matrix, uint32_t *parent, Search *search)
{
    for (uint32_t item = 0; item < matrix->item_count; item++)
        parent[item] = item;
    for (uint32_t option = 0, groups = matrix->item_count;
         option < matrix->option_count && groups > 1; option++) {
        const Entry *const entries = option_entries(matrix, option);
        const uint32_t root = root_of(parent, entries[0].item);
        for (uint32_t i = 1; i < matrix->options[option].length; i++) {
            const uint32_t other = root_of(parent, entries[i].item);
            groups -= other != root;
            parent[other] = root;
        }
        if (!search_work(search, 4 * (uint64_t)matrix->options[option].length))
            return false;
    }
    return true;
}

/* Sets each item's block, and returns how many they are. Groups of one option or none, such as a
 * sudoku's givens, offer next to no choice, and together make block 0. */
static uint32_t number_blocks(const Matrix *matrix, uint32_t *block_of, Search *search)
{
    uint32_t *parent, count = 1;
    if (!ALLOCATE(&search->memory, parent, matrix->item_count) ||
        !join_items(matrix, parent, search))
        return 0;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        block_of[root_of(parent, option_entries(matrix, option)->item)]++;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        if (parent[item] == item)
            block_of[item] = block_of[item] > 1 ? count++ : 0;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        block_of[item] = block_of[root_of(parent, item)];
    memory_free(&search->memory, parent);
    return count;
}

static bool list_blocks(Blocks *blocks, const uint32_t *block_of)
{
    const Matrix *const matrix = blocks->task->matrix;
    Memory *const memory = &blocks->search->memory;
    uint64_t *sizes;
    if (!ALLOCATE(memory, blocks->list, blocks->count) || !ALLOCATE(memory, sizes, blocks->count) ||
        !ALLOCATE(memory, blocks->order, blocks->count) ||
        !ALLOCATE(memory, blocks->next_item, matrix->item_count) ||
        !ALLOCATE(memory, blocks->next_option, matrix->option_count) ||
        !ALLOCATE(memory, blocks->number_of_item, matrix->item_count) ||
        !ALLOCATE(memory, blocks->options, matrix->option_count) ||
        !ALLOCATE(memory, blocks->entries, matrix->item_count) ||
        !count_add_words(&blocks->product, memory, &(uint64_t){1}, 1))
        return false;
    for (uint32_t block = 0; block < blocks->count; block++)
        blocks->list[block] = (Block){END, END};
    for (uint32_t item = matrix->item_count; item-- > 0;) {
        blocks->next_item[item] = blocks->list[block_of[item]].first_item;
        blocks->list[block_of[item]].first_item = item;
    }
    for (uint32_t option = matrix->option_count; option-- > 0;) {
        const uint32_t block = block_of[option_entries(matrix, option)->item];
        blocks->next_option[option] = blocks->list[block].first_option;
        blocks->list[block].first_option = option;
        sizes[block] += block > 0;
    }
    return tournament_sort(blocks->search, sizes, blocks->count, blocks->order);
}

/* ---- One block ---- */

static bool build_matrix(const Blocks *blocks, Block block, Matrix *part)
{
    const Matrix *const whole = blocks->task->matrix;
    const Names *const names = &whole->item_names;
    for (uint32_t item = block.first_item; item != END; item = blocks->next_item[item]) {
        blocks->number_of_item[item] = part->item_count;
        if (item < whole->primary_count)
            matrix_add_primary(part, whole->items[item].low, whole->items[item].high);
        else
            matrix_add_secondary(part, 1);
        if (tracing(blocks->search) && item < names->count)
            names_add(&part->item_names, part->memory, names_at(names, item),
                      strlen(names_at(names, item)));
    }
    for (uint32_t option = block.first_option; option != END;
         option = blocks->next_option[option]) {
        const Option span = whole->options[option];
        for (uint32_t i = 0; i < span.length; i++) {
            blocks->entries[i] = whole->entries[span.first + i];
            blocks->entries[i].item = blocks->number_of_item[blocks->entries[i].item];
        }
        blocks->options[part->option_count] = option;
        matrix_add_option(part, blocks->entries, span.length, span.cost, false);
    }
    return !part->memory->exhausted;
}

static void narrate(const void *context, uint32_t option, const Search *search)
{
    const Blocks *const blocks = context;
    blocks->task->narrate(blocks->task->context, blocks->options[option], search);
}

static void take_results(Blocks *blocks, const Search *inner)
{
    Memory *const memory = &blocks->search->memory;
    Count count = {0};
    if (search_total(inner, memory, &count))
        count_multiply(&blocks->product, memory, &count);
    memory_free(memory, count.limbs);
    blocks->lacks_witness |= inner->kept_count == 0;
    for (size_t i = 0; inner->kept_count > 0 && i < inner->kept[0].length; i++) {
        const uint32_t option = blocks->options[inner->kept[0].numbers[i]];
        blocks->cost += blocks->task->matrix->options[option].cost;
        (void)PUSH(memory, blocks->solution, option);
    }
}

static void search_block(Blocks *blocks, Block block, Subsearch sub, CoverSearch *search_one)
{
    Search *const inner = subsearch_begin(&sub);
    Matrix matrix = matrix_new(&inner->memory);
    if (build_matrix(blocks, block, &matrix))
        search_one(&(CoverTask){&matrix, sub.goal, 0, blocks, search_found_as_is, narrate}, inner);
    subsearch_end(&sub);
    take_results(blocks, inner);
    search_release(inner);
}

/* ---- All of them ---- */

/* Threads and shards divide the largest block, and each searches all the others. So a limit in that
 * one still leaves a lower bound on a count. False if there is nothing to report. */
static bool search_each(Blocks *blocks, bool one_will_do, CoverSearch *search_one)
{
    Search *const search = blocks->search;
    blocks->cost = blocks->solution.count = 0;
    blocks->lacks_witness = false;
    for (uint32_t i = 0; i < blocks->count; i++) {
        const Subsearch any = {search, GOAL_COUNT, .max_solutions = 1};
        const Subsearch full = {search, blocks->task->goal, search->request.max_solutions,
                                .is_main = i + 1 == blocks->count};
        if (!search_running(search) || blocks->product.length == 0)
            return false;
        search_block(blocks, blocks->list[blocks->order[i]], one_will_do ? any : full, search_one);
    }
    return blocks->product.length > 0 && !search->memory.exhausted;
}

/* A limit in the last block leaves a solution that is the best so far. It was found in time, but a
 * search that has stopped would refuse it. */
static void keep_best_so_far(const CoverTask *task, const Witness *witness, Search *search)
{
    const Stop limit = search->stop;
    search->stop = STOP_NONE;
    task->decode(task->context, witness, search);
    search->stop = limit;
}

/* One solution is shown, and a count adds the others. */
static void report(Blocks *blocks)
{
    const CoverTask *const task = blocks->task;
    Search *const search = blocks->search;
    const Witness witness = {blocks->cost, blocks->solution.at, blocks->solution.count};
    const uint64_t before = search->solutions;
    if (!blocks->lacks_witness && search_enter(search, false)) {
        for (size_t i = 0; tracing(search) && i < witness.length; i++)
            task->narrate(task->context, witness.numbers[i], search);
        task->decode(task->context, &witness, search);
        search_leave(search);
    } else if (task->goal == GOAL_BEST && !tracing(search)) {
        keep_best_so_far(task, &witness, search);
    }
    Count total = {0};
    for (uint32_t copy = 0; task->goal == GOAL_COUNT && copy <= task->twins; copy++)
        count_add(&total, &search->memory, &blocks->product);
    if (total.length == 0 || search->memory.exhausted)
        return;
    mpn_sub_1(total.limbs, total.limbs, (mp_size_t)total.length, search->solutions != before);
    total.length -= total.limbs[total.length - 1] == 0;
    search_found_count(search, &total);
}

/* A list has to combine the blocks' solutions anyway, so there they are only asked whether they
 * have any. A count asks that first, or it might spend ages on one block and then find the next one
 * without a solution. Among workers, the trials of core/share.c see to that. */
static void search_apart(Blocks *blocks, CoverSearch *search_one)
{
    Search *const search = blocks->search;
    const Goal goal = blocks->task->goal;
    const bool lists = goal == GOAL_LIST || search->request.cutoff;
    const bool counts = goal == GOAL_COUNT && search->request.max_solutions != 1;
    rule_fired(search, COVER_BLOCKS);
    if ((lists || (counts && !search->share)) && !search_each(blocks, true, search_one))
        return;
    if (!lists && search_each(blocks, false, search_one))
        report(blocks);
    else if (lists && search_running(search))
        search_one(blocks->task, search);
}

/* Workers must agree on their tree, so with several the rule is always on. */
void search_by_blocks(const CoverTask *task, Search *search, CoverSearch *search_one)
{
    Blocks blocks = {task, search, .count = 0};
    uint32_t *block_of = NULL;
    if ((rule_on(search, COVER_BLOCKS) || search->share) &&
        ALLOCATE(&search->memory, block_of, task->matrix->item_count))
        blocks.count = number_blocks(task->matrix, block_of, search);
    const bool splits = blocks.count > 2 && list_blocks(&blocks, block_of);
    memory_free(&search->memory, block_of);
    if (splits)
        search_apart(&blocks, search_one);
    else if (search_running(search))
        search_one(task, search);
}
