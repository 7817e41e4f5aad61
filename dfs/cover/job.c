#include "dfs/cover/job.h"

#include "core/random.h"

/* A counting sort of the entries by item. It fills each list from its end, which leaves
 * first_use[] pointing at the starts. */
bool job_list_uses(Job *job)
{
    const Matrix *const matrix = job->matrix;
    for (uint32_t item = 0; item <= matrix->item_count; item++)
        job->first_use[item] = 0;
    for (uint32_t i = 0; i < matrix->entry_count; i++)
        job->first_use[matrix->entries[i].item]++;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        job->first_use[item + 1] += job->first_use[item];
    for (uint32_t rank = matrix->option_count; rank-- > 0;) {
        const uint32_t option = job->ranking[rank];
        const uint32_t length = matrix->options[option].length;
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < length; i++)
            job->uses[--job->first_use[entries[i].item]] = (Use){option, entries[i].colour};
        if (!search_work(job->search, 8 * (uint64_t)length))
            return false;
    }
    return true;
}

bool job_prepare(Job *job, const CoverTask *task, Search *search)
{
    const Matrix *const matrix = task->matrix;
    Memory *const memory = &search->memory;
    *job = (Job){task, matrix, .search = search};
    if (!ALLOCATE(memory, job->ranking, matrix->option_count) ||
        !ALLOCATE(memory, job->first_use, matrix->item_count + 1) ||
        !ALLOCATE(memory, job->uses, matrix->entry_count))
        return false;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        job->ranking[option] = option;
    if (!job_list_uses(job))
        return false;
    /* Every option uses a primary item, and so takes up some of what those can hold. */
    uint64_t room = 0;
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        room += most_uses(job, item);
    job->max_depth = room < matrix->option_count ? (uint32_t)room : matrix->option_count;
    return true;
}

JobMark job_mark(Job *job)
{
    Memory *const memory = &job->search->memory;
    return (JobMark){*job, memory_enter(memory, memory_left(memory) / 2)};
}

bool job_keep(Job *job, const JobMark *mark)
{
    Search *const search = job->search;
    if (memory_leave(&search->memory, mark->memory))
        return true;
    *job = mark->job;
    if (search->stop == STOP_MEMORY) {
        search->stop = STOP_NONE;
        search->part_done = 0;
    }
    return false;
}

/* A hash table from an item and a colour to their row. */
typedef struct ColourRow {
    uint32_t item, colour, row;
} ColourRow;

static bool add_colour_rows(ColourIndex *colours, const Job *job)
{
    const Matrix *const matrix = job->matrix;
    const size_t slots = 2 * (size_t)matrix->entry_count;
    ColourRow *known;
    if (!ALLOCATE(&job->search->memory, known, slots))
        return false;
    for (uint32_t i = 0; i < matrix->entry_count && search_work(job->search, 8); i++) {
        const Entry entry = matrix->entries[i];
        if (entry.colour == NO_COLOUR)
            continue;
        size_t slot = (size_t)(hash_number(entry.item, entry.colour) % slots);
        while (known[slot].colour != NO_COLOUR &&
               (known[slot].item != entry.item || known[slot].colour != entry.colour))
            slot = (slot + 1) % slots;
        if (known[slot].colour == NO_COLOUR) {
            known[slot] = (ColourRow){entry.item, entry.colour, colours->row_count};
            colours->item_of_row[colours->row_count++] = entry.item;
        }
        colours->row_of_entry[i] = known[slot].row;
    }
    memory_free(&job->search->memory, known);
    return search_running(job->search);
}

bool job_index_colours(Job *job)
{
    ColourIndex *const colours = &job->colours;
    if (colours->row_of_entry)
        return search_running(job->search);
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const bool coloured = matrix->features & FEATURE_COLOURS;
    if (!ALLOCATE(memory, colours->row_of_entry, matrix->entry_count) ||
        !ALLOCATE(memory, colours->item_of_row,
                  matrix->item_count + (coloured ? matrix->entry_count : 0)))
        return false;
    colours->row_count = matrix->item_count;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        colours->item_of_row[item] = item;
    for (uint32_t i = 0; i < matrix->entry_count; i++)
        colours->row_of_entry[i] = matrix->entries[i].item;
    return !coloured || add_colour_rows(colours, job);
}
