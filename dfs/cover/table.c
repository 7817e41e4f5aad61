#include "dfs/cover/table.h"

bool table_init(Table *table, const Job *job, const Legend *legend, uint32_t capacity)
{
    Memory *const memory = &job->search->memory;
    const size_t words = units_for(capacity, 64);
    const size_t slots = round_up(job->matrix->primary_count, VECTOR_SLOTS);
    table->capacity = capacity;
    table->lanes = memory_alloc_aligned(memory, 2 * words * slots, sizeof *table->lanes);
    return table->lanes && ALLOCATE(memory, table->members, capacity) &&
           ALLOCATE(memory, table->rows, legend->row_count * words + CHUNK_WORDS) &&
           ALLOCATE(memory, table->item_of_slot, slots);
}

/* So far a colour's row has the options that give its item that colour, and the item's row those
 * that give it none. A colour shuts out all of the item's options but its own. */
static void finish_colours(Table *table, const Job *job, const Legend *legend)
{
    const size_t words = table->words;
    uint64_t *const rows = table->rows;
    for (size_t row = job->matrix->item_count; row < legend->row_count; row++)
        for (size_t word = 0; word < words; word++)
            rows[legend->item_of_row[row] * words + word] |= rows[row * words + word];
    for (size_t row = job->matrix->item_count; row < legend->row_count; row++)
        for (size_t word = 0; word < words; word++)
            rows[row * words + word] ^= rows[legend->item_of_row[row] * words + word];
}

static void fill_lanes(const Table *table)
{
    for (size_t first = 0; first < table->slot_count; first += VECTOR_SLOTS) {
        const size_t count =
            table->slot_count - first < VECTOR_SLOTS ? table->slot_count - first : VECTOR_SLOTS;
        for (size_t block = 0; block < table->blocks; block++) {
            uint32_t *restrict const lanes =
                table->lanes + first * table->blocks + block * VECTOR_SLOTS;
            for (size_t i = 0; i < count; i++)
                lanes[i] = (uint32_t)(table_row(table, table->item_of_slot[first + i])[block / 2] >>
                                      block % 2 * BLOCK_BITS);
        }
    }
}

void table_fill(Table *table, const Job *job, const Legend *legend)
{
    const size_t words = table->words = units_for(table->size, 64);
    table->blocks = units_for(table->size, BLOCK_BITS);
    memset(table->rows, 0, legend->row_count * words * sizeof *table->rows);
    for (uint32_t bit = 0; bit < table->size; bit++) {
        const Member member = table->members[bit];
        const uint32_t *const rows = legend->row_of_entry + member.first;
        uint64_t *const column = table->rows + bit / 64;
        for (uint32_t i = 0; i < member.length; i++)
            column[rows[i] * words] |= bit_in_word(bit);
    }
    finish_colours(table, job, legend);
    fill_lanes(table);
}
