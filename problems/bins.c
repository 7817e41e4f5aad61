#include "problems/bins.h"

#include <inttypes.h>

#include "problems/text/decimal.h"

bool bins_load(const uint32_t *sizes, uint32_t count, const Witness *witness, uint64_t bins,
               uint64_t *loads)
{
    if (witness->length != count || bins > count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (witness->numbers[i] >= bins)
            return false;
        loads[witness->numbers[i]] += sizes[i];
    }
    return true;
}

void bins_write(const char *noun, const uint32_t *sizes, uint32_t decimals, const Witness *witness,
                Buffer *out)
{
    size_t written = 0;
    for (uint32_t bin = 0; written < witness->length; bin++) {
        const char *separator = "";
        buffer_printf(out, "%s %" PRIu32 ": ", noun, bin + 1);
        for (size_t i = 0; i < witness->length; i++) {
            if (witness->numbers[i] != bin)
                continue;
            buffer_printf(out, "%s%s", separator, decimal_text(sizes[i], decimals).text);
            separator = " + ";
            written++;
        }
        buffer_add_char(out, '\n');
    }
}
