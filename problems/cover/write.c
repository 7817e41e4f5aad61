#include "problems/cover/format.h"

#include <inttypes.h>

static void write_name(const Names *names, uint32_t number, Buffer *out)
{
    if (number < names->count)
        buffer_add_text(out, names_at(names, number));
    else
        buffer_printf(out, "%" PRIu32, number + 1);
}

void cover_write_option(const Matrix *matrix, uint32_t option, Buffer *out)
{
    const Entry *const entries = option_entries(matrix, option);
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        if (i > 0)
            buffer_add_char(out, ' ');
        if (entries[i].weight != 1)
            buffer_printf(out, "%" PRIu32 "|", entries[i].weight);
        write_name(&matrix->item_names, entries[i].item, out);
        if (entries[i].colour != NO_COLOUR) {
            buffer_add_char(out, ':');
            write_name(&matrix->colour_names, entries[i].colour - 1, out);
        }
    }
    if (matrix->features & FEATURE_COSTS)
        buffer_printf(out, " |%" PRIu64, matrix->options[option].cost);
    if (matrix->options[option].repeatable)
        buffer_add_text(out, " |*");
}

static void write_item(const Matrix *matrix, uint32_t number, Buffer *out)
{
    const Item item = matrix->items[number];
    const bool has_range = number < matrix->primary_count && item.low != item.high;
    if (has_range)
        buffer_printf(out, "%" PRIu64 ":", item.low);
    if (has_range || item.high != 1)
        buffer_printf(out, "%" PRIu64 "|", item.high);
    write_name(&matrix->item_names, number, out);
}

void cover_write(const void *instance, Buffer *out)
{
    const Matrix *const matrix = instance;
    if (matrix->hints) {
        buffer_add_text(out, "| " HINTS_COMMENT);
        for (Hint hint = 0; hint < HINT_COUNT; hint++)
            if (matrix->hints & HINT_BIT(hint))
                buffer_printf(out, " %s", hint_name(hint));
        buffer_add_char(out, '\n');
    }
    const size_t start = out->length;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        if (item > 0)
            buffer_add_text(out, item == matrix->primary_count ? " | " : " ");
        write_item(matrix, item, out);
    }
    if (!out->failed && line_is_wrapping(span_of(buffer_text(out) + start)))
        buffer_add_text(out, " |"); /* a lone item such as sep=; would be passed over */
    buffer_add_char(out, '\n');
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        cover_write_option(matrix, option, out);
        buffer_add_char(out, '\n');
    }
}

void cover_write_row_numbers(const void *instance, const Witness *witness, Buffer *out)
{
    for (size_t i = 0; i < witness->length; i++)
        buffer_printf(out, "%" PRIu32 "%c", cover_row_number(instance, witness->numbers[i]),
                      i + 1 < witness->length ? ' ' : '\n');
}

/* Writes a row that has these entries, which may be none. */
typedef void RowWriter(const Matrix *matrix, const Entry *entries, uint32_t length, Buffer *out);

static void write_rows(const Matrix *matrix, RowWriter *write_row, Buffer *out)
{
    for (uint32_t row = 1, option = 0; row <= cover_row_count(matrix); row++) {
        if (option < matrix->option_count && cover_row_number(matrix, option) == row) {
            write_row(matrix, option_entries(matrix, option), matrix->options[option].length, out);
            option++;
        } else {
            write_row(matrix, NULL, 0, out);
        }
    }
}

static void write_bits(const Matrix *matrix, const Entry *entries, uint32_t length, Buffer *out)
{
    const size_t start = out->length;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        buffer_add_text(out, item + 1 < matrix->item_count ? "0 " : "0\n");
    for (uint32_t i = 0; i < length && !out->failed; i++)
        out->bytes[start + 2 * (size_t)entries[i].item] = '1';
}

static void write_list(const Matrix *matrix, const Entry *entries, uint32_t length, Buffer *out)
{
    (void)matrix;
    buffer_printf(out, "%" PRIu32, length);
    for (uint32_t i = 0; i < length; i++)
        buffer_printf(out, " %" PRIu32, entries[i].item + 1);
    buffer_add_char(out, '\n');
}

void cover_write_sized(const void *instance, Buffer *out)
{
    const Matrix *const matrix = instance;
    buffer_printf(out, "%" PRIu32 " %" PRIu32 "\n", cover_row_count(matrix), matrix->item_count);
    write_rows(matrix, write_bits, out);
}

void cover_write_lists(const void *instance, Buffer *out)
{
    const Matrix *const matrix = instance;
    buffer_printf(out, "%" PRIu32 " %" PRIu32 "\n", cover_row_count(matrix), matrix->item_count);
    write_rows(matrix, write_list, out);
}
