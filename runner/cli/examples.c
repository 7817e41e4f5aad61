/* Where the example cases are. It is found from the program's own place, so an installed tree may
 * be moved. */
#include "runner/cli/commands.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *find_examples(Memory *memory)
{
    static const char *const places[] = {"../share/crosscover/cases", "../cases"};
    char program[PATH_MAX];
    char found[PATH_MAX];
    if (realpath("/proc/self/exe", program)) {
        *strrchr(program, '/') = '\0';
        for (size_t i = 0; i < COUNT_OF(places); i++)
            if (realpath(copy_printf(memory, "%s/%s", program, places[i]), found))
                return copy_text(memory, found);
    }
    return "share/crosscover/cases, under the prefix that crosscover is installed in";
}
