/* `solve --witness`, where there is no solution. The answer stands whether or not a reason is
 * found, so the search for one has a budget of its own. */
#include "runner/cli/solving.h"

#include <inttypes.h>
#include <stdio.h>

#include "runner/base/console.h"

static bool goes_on(void *context, const Search *search)
{
    (void)context;
    (void)search;
    console_flush();
    return !interrupted();
}

static void write_lines(const Reason *reason, Buffer *out)
{
    for (Span rest = buffer_span(&reason->text), line; span_cut(&rest, '\n', &line);)
        buffer_printf(out, "%c%s%.*s\n", REASON_MARK, line.length > 0 ? " " : "", (int)line.length,
                      line.start);
}

static void write_object(const Reason *reason, Buffer *out)
{
    json_open(out, NULL, '{');
    json_add_number(out, "modulus", reason->weighting.modulus);
    json_open(out, "weights", '[');
    for (uint32_t i = 0; i < reason->count; i++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRId64, reason->weighting.weights[i]);
        json_add_literal(out, NULL, digits);
    }
    json_close(out, ']');
    json_add_text(out, "text", buffer_text(&reason->text));
    json_close(out, '}');
}

const char *reason_for_none(Solving *solving)
{
    const Options *const options = solving->options;
    Search *const first = &solving->solved.search;
    if (!options->witness || !has_reasons(solving->problem) ||
        search_status(first) != STATUS_NONE || solving->terms.division.count > 1)
        return NULL;
    memory_release(&first->memory); /* the solver has left no solution there */
    Search search;
    search_begin(&search, &(Request){.limits = first->request.limits, .on_poll = goes_on});
    search.started_at = first->started_at;
    Reason reason = {0};
    Buffer text = {0};
    Error why_not;
    const bool found = reason_find(options->entry, solving->instance, &search, &reason, &why_not);
    if (found)
        (solving->as_json ? write_object : write_lines)(&reason, &text);
    else
        note_on_instance(solving, why_not.message);
    buffer_free(&reason.text);
    search_release(&search);
    return found ? copy_and_free(&solving->memory, &text) : NULL;
}
