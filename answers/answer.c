#include "answers/answer.h"

#include <inttypes.h>
#include <string.h>

const char *const status_names[] = {"solved", "none", "limit", "crash"};
const char *const question_names[] = {"solve", "count"};

const char *limit_name(Stop stop)
{
    static const char *const names[] = {[STOP_TIME] = "time",
                                        [STOP_NODES] = "nodes",
                                        [STOP_MEMORY] = "memory",
                                        [STOP_INTERRUPTED] = "interrupt"};
    return names[stop];
}

void answer_write_count(const Search *search, Buffer *out)
{
    /* A check for uniqueness prints one digit a puzzle, and should not pay for a big number. */
    if (search->overflow.length == 0 && search->solutions < 10) {
        buffer_add_char(out, (char)('0' + search->solutions));
        return;
    }
    Memory scratch = {0};
    Count total = {0};
    if (search_total(search, &scratch, &total))
        count_write(&total, out);
    else
        out->failed = true;
    memory_release(&scratch);
}

void answer_write_for(const Problem *problem, const void *instance, const Witness *witness,
                      Buffer *out)
{
    switch (problem->answer.kind(instance)) {
    case ANSWER_LEAST:
        buffer_printf(out, "%" PRIu64, witness->value);
        break;
    case ANSWER_UNIQUE:
        problem->answer.write_unique(instance, witness, out);
        break;
    case ANSWER_EXISTS:
        buffer_add_text(out, ANSWER_SOLVABLE);
        break;
    }
}

bool witnesses_equal(const Witness *a, const Witness *b)
{
    return a->length == b->length &&
           (a->length == 0 || memcmp(a->numbers, b->numbers, a->length * sizeof(uint32_t)) == 0);
}
