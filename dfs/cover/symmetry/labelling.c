#include "dfs/cover/symmetry/labelling.h"

#include <stdlib.h>
#include <string.h>

#include "core/random.h"

enum { MOST_ROUNDS = 48, SLOTS_PER_ROW = 3, NUMBERS_PER_ROW = 3 };

bool labelling_init(Labelling *labelling, ArrayState *state)
{
    const Matrix *const matrix = state->job->matrix;
    Memory *const memory = &state->job->search->memory;
    const size_t rows = state->job->colours.row_count;
    *labelling = (Labelling){.state = state};
    return ALLOCATE(memory, labelling->first_entry, matrix->option_count + 1) &&
           ALLOCATE(memory, labelling->entries, matrix->entry_count) &&
           ALLOCATE(memory, labelling->hashes, rows) && ALLOCATE(memory, labelling->sums, rows) &&
           ALLOCATE(memory, labelling->seen, SLOTS_PER_ROW * rows) &&
           ALLOCATE(memory, labelling->labels, rows) && ALLOCATE(memory, labelling->rows, rows) &&
           ALLOCATE(memory, labelling->options, matrix->option_count);
}

/* A primary item that needs nothing and has room for one is just like a secondary one. */
static uint32_t need_of(const ArrayState *state, uint32_t item)
{
    const bool needs = item < state->job->matrix->primary_count && state->items[item].need > 0;
    return needs ? (uint32_t)state->items[item].need : 0;
}

/* The live options cannot clash on a secondary item that is used, so it has no more part. */
static uint32_t room_of(const ArrayState *state, uint32_t item)
{
    return item < state->job->matrix->primary_count ? state->items[item].room
                                                    : state->secondary_uses[item] == 0;
}

static void list_live_options(Labelling *labelling)
{
    ArrayState *const state = labelling->state;
    const Matrix *const matrix = state->job->matrix;
    uint32_t length = 0;
    labelling->option_count = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        if (state->hidden[option])
            continue;
        const Option whole = matrix->options[option];
        for (uint32_t i = whole.first; i < whole.first + whole.length; i++) {
            labelling->entries[length] = state->job->colours.row_of_entry[i];
            length += room_of(state, matrix->entries[i].item) > 0;
        }
        labelling->first_entry[++labelling->option_count] = length;
    }
    state->work += matrix->option_count + 2 * (uint64_t)length;
}

/* At first the rows differ only in need and room, or in being a colour. */
static void list_rows(Labelling *labelling)
{
    const ArrayState *const state = labelling->state;
    const ColourIndex *const colours = &state->job->colours;
    uint64_t *const hashes = labelling->hashes;
    memset(hashes, 0, colours->row_count * sizeof *hashes);
    for (uint32_t i = 0; i < labelling->first_entry[labelling->option_count]; i++) {
        const uint32_t row = labelling->entries[i];
        hashes[row] = hashes[colours->item_of_row[row]] = GOLDEN_RATIO_64;
    }
    labelling->row_count = 0;
    for (uint32_t row = 0; row < colours->row_count; row++) {
        if (!hashes[row])
            continue;
        if (row < state->job->matrix->item_count)
            hashes[row] = hash_number(need_of(state, row), room_of(state, row)) | 1;
        labelling->rows[labelling->row_count++].index = row;
    }
}

/* Hashes each option from its rows, and then each row from its options. An item and its colours
 * take in each other's hashes too. */
static void refine(Labelling *labelling)
{
    ArrayState *const state = labelling->state;
    const uint32_t *const rows = labelling->entries;
    uint64_t *const hashes = labelling->hashes;
    uint64_t *const sums = labelling->sums;
    for (uint32_t option = 0; option < labelling->option_count; option++) {
        const uint32_t first = labelling->first_entry[option];
        const uint32_t end = labelling->first_entry[option + 1];
        uint64_t hash = 0;
        for (uint32_t i = first; i < end; i++)
            hash += hashes[rows[i]];
        labelling->options[option] = (Hashed){hash = scramble(hash), option};
        for (uint32_t i = first; i < end; i++)
            sums[rows[i]] += hash;
    }
    for (uint32_t i = 0; i < labelling->row_count; i++) {
        const uint32_t row = labelling->rows[i].index;
        const uint32_t item = state->job->colours.item_of_row[row];
        sums[item] += hashes[row];
        sums[row] += hashes[item];
    }
    for (uint32_t i = 0; i < labelling->row_count; i++) {
        const uint32_t row = labelling->rows[i].index;
        labelling->rows[i].hash = hashes[row] = scramble(hashes[row] + sums[row]) | 1;
        sums[row] = 0;
    }
    state->work += 2 * (uint64_t)labelling->first_entry[labelling->option_count] +
                   12 * (uint64_t)labelling->row_count;
}

/* Counts the rows whose hash an earlier one has, and sets `tied` to one with the least such hash.
 */
static uint32_t count_ties(Labelling *labelling, Hashed *tied)
{
    const size_t slots = (size_t)SLOTS_PER_ROW * labelling->row_count;
    uint32_t ties = 0;
    memset(labelling->seen, 0, slots * sizeof *labelling->seen);
    for (uint32_t i = 0; i < labelling->row_count; i++) {
        const Hashed row = labelling->rows[i];
        size_t slot = (size_t)((row.hash >> 32) * slots >> 32);
        while (labelling->seen[slot] && labelling->seen[slot] != row.hash)
            slot = slot + 1 < slots ? slot + 1 : 0;
        if (labelling->seen[slot] && (ties++ == 0 || row.hash < tied->hash))
            *tied = row;
        labelling->seen[slot] = row.hash;
    }
    return ties;
}

/* When a round tells no more rows apart, those that are tied are probably symmetric, and then it
 * does not matter which of them is singled out. */
uint64_t labelling_find(Labelling *labelling)
{
    list_live_options(labelling);
    list_rows(labelling);
    uint32_t ties = UINT32_MAX;
    for (uint32_t round = 0; round < MOST_ROUNDS && ties > 0; round++) {
        const uint32_t before = ties;
        Hashed tied = {0};
        refine(labelling);
        ties = count_ties(labelling, &tied);
        if (ties == before)
            labelling->hashes[tied.index] = scramble(tied.hash) | 1;
    }
    refine(labelling);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < labelling->row_count; i++)
        hash += labelling->rows[i].hash;
    return hash;
}

size_t labelling_most_numbers(const Labelling *labelling)
{
    const Matrix *const matrix = labelling->state->job->matrix;
    return 1 + (size_t)NUMBERS_PER_ROW * labelling->state->job->colours.row_count +
           matrix->option_count + matrix->entry_count;
}

static int by_hash(const void *first, const void *second)
{
    const Hashed *const one = first;
    const Hashed *const other = second;
    if (one->hash != other->hash)
        return one->hash < other->hash ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

/* Its length, and then its labels in rising order. */
static uint32_t *write_option(const Labelling *labelling, uint32_t option, uint32_t *numbers)
{
    const uint32_t *const rows = labelling->entries + labelling->first_entry[option];
    const uint32_t length = labelling->first_entry[option + 1] - labelling->first_entry[option];
    *numbers++ = length;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t place = i;
        for (; place > 0 && numbers[place - 1] > labelling->labels[rows[i]]; place--)
            numbers[place] = numbers[place - 1];
        numbers[place] = labelling->labels[rows[i]];
    }
    return numbers + length;
}

size_t labelling_write(Labelling *labelling, uint32_t *numbers)
{
    ArrayState *const state = labelling->state;
    qsort(labelling->rows, labelling->row_count, sizeof(Hashed), by_hash);
    qsort(labelling->options, labelling->option_count, sizeof(Hashed), by_hash);
    for (uint32_t label = 0; label < labelling->row_count; label++)
        labelling->labels[labelling->rows[label].index] = label;
    uint32_t *next = numbers;
    *next++ = labelling->row_count;
    for (uint32_t label = 0; label < labelling->row_count; label++) {
        const uint32_t item = state->job->colours.item_of_row[labelling->rows[label].index];
        *next++ = labelling->labels[item];
        *next++ = need_of(state, item);
        *next++ = room_of(state, item);
    }
    for (uint32_t i = 0; i < labelling->option_count; i++)
        next = write_option(labelling, labelling->options[i].index, next);
    state->work += 4 * (uint64_t)(next - numbers) +
                   60 * ((uint64_t)labelling->row_count + labelling->option_count);
    return (size_t)(next - numbers);
}
