#include "dfs/cover/decomposition/components.h"

#include <string.h>

/* Returns the bit at which the last field ends. No field lies across two words. */
static uint64_t lay_out_fields(Components *components, uint64_t next)
{
    const Job *const job = components->residual->graph->job;
    for (uint32_t item = 0; item < job->matrix->primary_count; item++) {
        const uint32_t width = 32 - (uint32_t)__builtin_clz(most_uses(job, item));
        if (next % 64 + width > 64)
            next += 64 - next % 64;
        components->field_of_item[item] = next;
        next += width;
    }
    return next;
}

bool components_init(Components *components, SparseResidual *residual)
{
    const Matrix *const matrix = residual->graph->job->matrix;
    Memory *const memory = &residual->graph->job->search->memory;
    *components = (Components){.residual = residual};
    size_t words = residual->graph->words;
    if (matrix->features & FEATURE_MULTIPLICITIES) {
        if (!ALLOCATE(memory, components->field_of_item, matrix->primary_count))
            return false;
        words = lay_out_fields(components, 64 * words) / 64 + 1;
    }
    const size_t groups = words / 64 + 1;
    if (!ALLOCATE(memory, components->items, matrix->item_count) ||
        !ALLOCATE(memory, components->waiting, matrix->item_count) ||
        !ALLOCATE(memory, components->queue, matrix->item_count + 1) ||
        !ALLOCATE(memory, components->unreached, matrix->item_count) ||
        !ALLOCATE(memory, components->never_idle, matrix->item_count) ||
        !ALLOCATE(memory, components->bits, words) ||
        !ALLOCATE(memory, components->nonzero, groups) ||
        !ALLOCATE(memory, components->key, words + 2 * groups))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        components->items[item] = item;
    return true;
}

/* Moves a component's open items to its front, and returns where they end. */
static uint32_t gather_open(Components *components, Component whole)
{
    uint32_t *const items = components->items;
    const uint32_t *const room = components->residual->room;
    uint32_t end = whole.begin;
    for (uint32_t i = whole.begin; i < whole.end; i++) {
        const uint32_t item = items[i];
        items[i] = items[end];
        items[end] = item;
        end += components->never_idle[item] ? room[item] > 0 : is_open(components->residual, item);
    }
    components->residual->work += 2 * (uint64_t)(whole.end - whole.begin);
    return end;
}

/* Adds to the queue all that its last item leads to, and returns the queue's new length. */
static uint32_t reach_from_last(Components *components, uint32_t length, uint32_t most)
{
    const uint32_t *const first_neighbour = components->residual->graph->first_neighbour;
    const uint32_t *const neighbours = components->residual->graph->neighbours;
    uint32_t *const queue = components->queue;
    bool *const unreached = components->unreached;
    uint64_t work = 0;
    for (uint32_t next = length - 1; next < length && length < most; next++) {
        const uint32_t first = first_neighbour[queue[next]];
        const uint32_t end = first_neighbour[queue[next] + 1];
        for (uint32_t i = first; i < end; i++) {
            const uint32_t other = queue[length] = neighbours[i];
            length += unreached[other];
            unreached[other] = false;
        }
        work += 3 + end - first;
    }
    components->residual->work += work;
    return length;
}

/* Two open items are joined if any option has both, live or not. That is quicker to follow than the
 * live options, and to join too much does no harm to the count. */
uint32_t components_push(Components *components, Component whole, bool split)
{
    const uint32_t before = components->waiting_count;
    const uint32_t open = gather_open(components, whole) - whole.begin;
    uint32_t *const items = components->items + whole.begin;
    if (!split) {
        if (open > 0)
            components->waiting[components->waiting_count++] =
                (Component){whole.begin, whole.begin + open};
        return open > 0;
    }
    for (uint32_t i = 0; i < open; i++)
        components->unreached[items[i]] = true;
    for (uint32_t i = 0, length = 0; length < open; i++) {
        if (!components->unreached[items[i]])
            continue;
        const uint32_t begin = whole.begin + length;
        components->unreached[items[i]] = false;
        components->queue[length] = items[i];
        length = reach_from_last(components, length + 1, open);
        components->waiting[components->waiting_count++] = (Component){begin, whole.begin + length};
    }
    memcpy(items, components->queue, open * sizeof *items);
    return components->waiting_count - before;
}

static inline void add_bits(Components *components, uint32_t word, uint64_t bits)
{
    components->bits[word] |= bits;
    components->nonzero[word / 64] |= (uint64_t)(bits != 0) << word % 64;
}

/* Leaves out the words that are 0. Each group of 64 words that has others is written as its number,
 * a bitset that says which they are, and then those words. */
static CacheKey compress(Components *components, uint32_t first_group, uint32_t last_group)
{
    uint64_t *next = components->key;
    for (uint32_t group = first_group; group <= last_group; group++) {
        uint64_t words = components->nonzero[group];
        if (words == 0)
            continue;
        *next++ = group;
        *next++ = words;
        components->nonzero[group] = 0;
        for (; words; words &= words - 1) {
            *next++ = components->bits[first_bit(group, words)];
            components->bits[first_bit(group, words)] = 0;
        }
    }
    return (CacheKey){components->key, (uint32_t)(next - components->key)};
}

/* A component's solutions are the sets of its live options that do not clash and that give each of
 * their primary items what it still needs. So those options and the items' room say everything. */
CacheKey components_key(Components *components, Component component)
{
    SparseResidual *const residual = components->residual;
    const uint32_t primaries = residual->graph->job->matrix->primary_count;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = component.begin; i < component.end; i++) {
        const uint32_t item = components->items[i];
        if (item >= primaries)
            continue;
        const SparseRow row = residual->graph->rows[item];
        for (const SparseChunk *chunk = row.begin; chunk < row.end; chunk++)
            add_bits(components, chunk->word, chunk->bits & residual->live[chunk->word]);
        uint32_t word = row.end[-1].word;
        if (components->field_of_item) {
            const uint64_t field = components->field_of_item[item];
            word = (uint32_t)(field / 64);
            add_bits(components, word, (uint64_t)residual->room[item] << field % 64);
        }
        first = row.begin->word < first ? row.begin->word : first;
        last = word > last ? word : last;
        residual->work += 4 + 2 * (uint64_t)(row.end - row.begin);
    }
    return compress(components, first / 64, last / 64);
}
