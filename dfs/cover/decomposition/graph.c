#include "dfs/cover/decomposition/graph.h"

/* Of an item. Beyond these, components seldom form or recur. */
enum { MOST_MEAN_DEGREE = 48, MOST_MEAN_OPTIONS = 128 };

/* Counts an item's neighbours, and lists them if `list` is not NULL. */
static uint32_t find_neighbours(const Job *job, uint32_t item, uint32_t *seen_by, uint32_t *list)
{
    const Matrix *const matrix = job->matrix;
    const uint32_t limit = item < matrix->primary_count ? NO_ITEM : matrix->primary_count;
    const uint32_t stamp = 2 * item + 1 + (list != NULL);
    uint32_t count = 0;
    seen_by[item] = stamp;
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
        const Option option = matrix->options[job->uses[use].option];
        for (uint32_t i = 0; i < option.length; i++) {
            const uint32_t other = matrix->entries[option.first + i].item;
            if (other >= limit || seen_by[other] == stamp)
                continue;
            seen_by[other] = stamp;
            if (list)
                list[count] = other;
            count++;
        }
        if (!search_work(job->search, option.length))
            break;
    }
    return count;
}

static bool list_neighbours(Graph *graph)
{
    const Job *const job = graph->job;
    Memory *const memory = &job->search->memory;
    const uint32_t items = job->matrix->item_count;
    uint32_t *seen_by;
    if (!ALLOCATE(memory, seen_by, items) || !ALLOCATE(memory, graph->first_neighbour, items + 1))
        return false;
    uint32_t *const first = graph->first_neighbour;
    for (uint32_t item = 0; item < items; item++) {
        first[item + 1] = first[item] + find_neighbours(job, item, seen_by, NULL);
        if (first[item + 1] > MOST_MEAN_DEGREE * items || !search_running(job->search))
            return false;
    }
    graph->neighbours = memory_try_alloc(memory, first[items], sizeof *graph->neighbours);
    for (uint32_t item = 0; graph->neighbours && item < items; item++)
        find_neighbours(job, item, seen_by, graph->neighbours + first[item]);
    memory_free(memory, seen_by);
    return graph->neighbours && search_running(job->search);
}

static void number_options(Graph *graph)
{
    const Job *const job = graph->job;
    for (uint32_t option = 0; option < job->matrix->option_count; option++)
        graph->bit_of_option[option] = UINT32_MAX;
    for (uint32_t use = 0, bit = 0; use < job->first_use[job->matrix->primary_count]; use++) {
        const uint32_t option = job->uses[use].option;
        if (graph->bit_of_option[option] == UINT32_MAX) {
            graph->option_of_bit[bit] = option;
            graph->bit_of_option[option] = bit++;
        }
    }
}

/* Bits must come in rising order. */
static void add_to_row(SparseRow *row, uint32_t bit)
{
    if (row->end == row->begin || row->end[-1].word != bit / 64)
        *row->end++ = (SparseChunk){.word = bit / 64};
    row->end[-1].bits |= mask_of(bit);
}

/* At worst a row has a chunk for each of its options, or for each word. */
static bool allocate_rows(Graph *graph)
{
    const Job *const job = graph->job;
    Memory *const memory = &job->search->memory;
    const ColourIndex *const colours = &graph->job->colours;
    uint32_t *sizes;
    if (!ALLOCATE(memory, sizes, colours->row_count))
        return false;
    for (uint32_t i = 0; i < job->matrix->entry_count; i++)
        sizes[colours->row_of_entry[i]]++;
    size_t total = 0;
    for (uint32_t row = 0; row < colours->row_count; row++) {
        const uint32_t size = row < job->matrix->item_count ? use_count(job, row) : sizes[row];
        total += sizes[row] = size < graph->words ? size : graph->words;
    }
    SparseChunk *next;
    if (!ALLOCATE(memory, next, total))
        return false;
    for (uint32_t row = 0; row < colours->row_count; next += sizes[row++])
        graph->rows[row] = (SparseRow){next, next};
    memory_free(memory, sizes);
    return true;
}

static void fill_rows(Graph *graph)
{
    const Matrix *const matrix = graph->job->matrix;
    const ColourIndex *const colours = &graph->job->colours;
    for (uint32_t bit = 0; bit < matrix->option_count; bit++) {
        const Option option = matrix->options[graph->option_of_bit[bit]];
        for (uint32_t i = option.first; i < option.first + option.length; i++) {
            add_to_row(&graph->rows[matrix->entries[i].item], bit);
            add_to_row(&graph->rows[colours->row_of_entry[i]], bit);
        }
    }
    for (uint32_t row = colours->row_count; row-- > matrix->item_count;) {
        graph->next_colour[row] = graph->next_colour[colours->item_of_row[row]];
        graph->next_colour[colours->item_of_row[row]] = row;
    }
}

bool graph_init(Graph *graph, Job *job)
{
    const uint32_t options = job->matrix->option_count;
    Memory *const memory = &job->search->memory;
    *graph = (Graph){.job = job, .words = (options + 63) / 64};
    const uint32_t primaries = job->matrix->primary_count;
    if (job->first_use[primaries] > (uint64_t)MOST_MEAN_OPTIONS * primaries ||
        !list_neighbours(graph) || !job_index_colours(job) ||
        !ALLOCATE(memory, graph->option_of_bit, options) ||
        !ALLOCATE(memory, graph->bit_of_option, options) ||
        !ALLOCATE(memory, graph->rows, job->colours.row_count) ||
        !ALLOCATE(memory, graph->next_colour, job->colours.row_count) || !allocate_rows(graph))
        return false;
    number_options(graph);
    fill_rows(graph);
    return true;
}
