#include "dfs/cover/legend.h"

#include "core/random.h"

/* A hash table from an item and a colour to their row. */
typedef struct ColourRow {
    uint32_t item, colour, row;
} ColourRow;

static bool add_colour_rows(Legend *legend, const Job *job)
{
    const Matrix *const matrix = job->matrix;
    const size_t places = 2 * (size_t)matrix->entry_count;
    ColourRow *known;
    if (!ALLOCATE(&job->search->memory, known, places))
        return false;
    for (uint32_t i = 0; i < matrix->entry_count && search_work(job->search, 8); i++) {
        const Entry entry = matrix->entries[i];
        if (entry.colour == NO_COLOUR)
            continue;
        size_t place = hash_number(entry.item, entry.colour) % places;
        while (known[place].colour != NO_COLOUR &&
               (known[place].item != entry.item || known[place].colour != entry.colour))
            place = (place + 1) % places;
        if (known[place].colour == NO_COLOUR) {
            known[place] = (ColourRow){entry.item, entry.colour, legend->row_count};
            legend->item_of_row[legend->row_count++] = entry.item;
        }
        legend->row_of_entry[i] = known[place].row;
    }
    memory_free(&job->search->memory, known);
    return search_running(job->search);
}

bool legend_init(Legend *legend, const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const bool coloured = matrix->features & FEATURE_COLOURS;
    if (!ALLOCATE(memory, legend->row_of_entry, matrix->entry_count) ||
        !ALLOCATE(memory, legend->item_of_row,
                  matrix->item_count + (coloured ? matrix->entry_count : 0)))
        return false;
    legend->row_count = matrix->item_count;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        legend->item_of_row[item] = item;
    for (uint32_t i = 0; i < matrix->entry_count; i++)
        legend->row_of_entry[i] = matrix->entries[i].item;
    return !coloured || add_colour_rows(legend, job);
}
