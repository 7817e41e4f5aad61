#include "dfs/cover/decomposition/residual.h"

/* Each chunk on the trail has an option of its own, and each entry uses room at most once. */
bool residual_init(SparseResidual *residual, const Graph *graph)
{
    const Job *const job = graph->job;
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    *residual = (SparseResidual){.graph = graph};
    if (!ALLOCATE(memory, residual->live, graph->words) ||
        !ALLOCATE(memory, residual->room, matrix->item_count) ||
        !ALLOCATE(memory, residual->leeway, matrix->primary_count) ||
        !ALLOCATE(memory, residual->removed, matrix->option_count + 1) ||
        !ALLOCATE(memory, residual->used, matrix->entry_count) ||
        !ALLOCATE(memory, residual->queue, matrix->primary_count + 1) ||
        !ALLOCATE(memory, residual->queued, matrix->item_count))
        return false;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        residual->leeway[item] = most_uses(job, item) - least_uses(job, item);
    /* A secondary item needs nothing, and this keeps it out of the queue. */
    for (uint32_t item = matrix->primary_count; item < matrix->item_count; item++)
        residual->queued[item] = true;
    return true;
}

static inline void enqueue(SparseResidual *residual, uint32_t item)
{
    residual->queue[residual->queue_length] = item;
    residual->queue_length += !residual->queued[item];
    residual->queued[item] = true;
}

static inline uint32_t dequeue(SparseResidual *residual)
{
    const uint32_t item = residual->queue[--residual->queue_length];
    residual->queued[item] = false;
    return item;
}

void residual_reset(SparseResidual *residual, const uint64_t *dropped)
{
    const Graph *const graph = residual->graph;
    const Matrix *const matrix = graph->job->matrix;
    for (uint32_t word = 0; word < graph->words; word++)
        residual->live[word] = ~dropped[word];
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        residual->room[item] = item < matrix->primary_count ? most_uses(graph->job, item) : 1;
        enqueue(residual, item);
    }
    residual->now = (ResidualMark){0};
    residual->work += 4 * (uint64_t)matrix->item_count + graph->words;
}

void residual_undo(SparseResidual *residual, ResidualMark mark)
{
    for (uint32_t i = mark.removed; i < residual->now.removed; i++)
        residual->live[residual->removed[i].word] |= residual->removed[i].bits;
    for (uint32_t i = mark.used; i < residual->now.used; i++)
        residual->room[residual->used[i]]++;
    residual->now = mark;
}

static inline void remove_options(SparseResidual *residual, uint32_t word, uint64_t bits)
{
    bits &= residual->live[word];
    residual->live[word] ^= bits;
    residual->removed[residual->now.removed] = (SparseChunk){bits, word};
    residual->now.removed += bits != 0;
}

static void enqueue_neighbours(SparseResidual *residual, uint32_t item)
{
    const Graph *const graph = residual->graph;
    const uint32_t first = graph->first_neighbour[item];
    const uint32_t end = graph->first_neighbour[item + 1];
    for (uint32_t i = first; i < end; i++)
        enqueue(residual, graph->neighbours[i]);
    residual->work += end - first;
}

/* Uses an item in the way that a row stands for. If that closes it, its options go, but for those
 * of the same colour. */
static void use_item(SparseResidual *residual, uint32_t item, uint32_t row)
{
    residual->used[residual->now.used++] = item;
    if (--residual->room[item] > 0)
        return;
    const SparseRow all = residual->graph->rows[item];
    SparseRow kept = row == item ? (SparseRow){0} : residual->graph->rows[row];
    const uint32_t before = residual->now.removed;
    for (const SparseChunk *chunk = all.begin; chunk < all.end; chunk++) {
        const bool shared = kept.begin != kept.end && kept.begin->word == chunk->word;
        remove_options(residual, chunk->word, chunk->bits ^ (shared ? kept.begin++->bits : 0));
    }
    residual->work += 8 + 3 * (uint64_t)(all.end - all.begin);
    if (residual->now.removed > before)
        enqueue_neighbours(residual, item);
}

void residual_set_colour(SparseResidual *residual, uint32_t row)
{
    use_item(residual, residual->graph->job->colours.item_of_row[row], row);
}

void residual_take(SparseResidual *residual, uint32_t bit)
{
    const Graph *const graph = residual->graph;
    const Matrix *const matrix = graph->job->matrix;
    const Option option = matrix->options[graph->option_of_bit[bit]];
    assert(is_live(residual, bit));
    remove_options(residual, bit / 64, mask_of(bit));
    for (uint32_t i = option.first; i < option.first + option.length; i++) {
        const uint32_t item = matrix->entries[i].item;
        if (residual->room[item] > 0)
            use_item(residual, item, graph->job->colours.row_of_entry[i]);
    }
    residual->work += 10 + 2 * (uint64_t)option.length;
}

void residual_exclude(SparseResidual *residual, uint32_t bit)
{
    const Matrix *const matrix = residual->graph->job->matrix;
    const uint32_t option = residual->graph->option_of_bit[bit];
    remove_options(residual, bit / 64, mask_of(bit));
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        enqueue(residual, option_entries(matrix, option)[i].item);
}

void residual_exclude_before(SparseResidual *residual, uint32_t item, uint32_t bit)
{
    const SparseRow all = residual->graph->rows[item];
    for (const SparseChunk *chunk = all.begin; chunk < all.end && chunk->word <= bit / 64; chunk++)
        remove_options(residual, chunk->word,
                       chunk->bits & (chunk->word < bit / 64 ? UINT64_MAX : mask_of(bit) - 1));
    enqueue(residual, item);
    enqueue_neighbours(residual, item);
}

uint32_t next_live(const SparseResidual *residual, uint32_t row, uint32_t from)
{
    const SparseRow all = residual->graph->rows[row];
    for (const SparseChunk *chunk = all.begin; chunk < all.end; chunk++) {
        const uint64_t bits = chunk->bits & residual->live[chunk->word] &
                              (chunk->word == from / 64 ? -mask_of(from) : UINT64_MAX);
        if (bits && chunk->word >= from / 64)
            return first_bit(chunk->word, bits);
    }
    return NO_BIT;
}

bool residual_propagate(SparseResidual *residual)
{
    while (residual->queue_length > 0) {
        const uint32_t item = dequeue(residual);
        const uint32_t need = need_of(residual, item);
        residual->work += 4;
        if (need == 0)
            continue;
        const SparseRow all = residual->graph->rows[item];
        const uint32_t count = count_live(residual, item, need + 1);
        residual->work += 4 + (uint64_t)(all.end - all.begin) / 2;
        if (count < need) {
            while (residual->queue_length > 0)
                dequeue(residual);
            return false;
        }
        if (count == need)
            residual_take(residual, next_live(residual, item, 0));
        if (count == need && need > 1)
            enqueue(residual, item);
    }
    return true;
}
