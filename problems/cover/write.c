#include "problems/cover/cover.h"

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
