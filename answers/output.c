#include "answers/output.h"

#include <inttypes.h>
#include <string.h>

static const Dialect *dialect_of(Query query)
{
    return query.judge && query.judge->dialect->question == query.question ? query.judge->dialect
                                                                           : NULL;
}

OutputForm query_output_form(Query query)
{
    return dialect_of(query) ? dialect_of(query)->output : OUTPUT_USUAL;
}

const char *query_no_solution(Query query)
{
    const Dialect *const dialect = dialect_of(query);
    return dialect && dialect->no ? dialect->no : query.problem->answer.no_solution;
}

static void write_answer(Query query, const Witness *witness, Buffer *out)
{
    const OutputForm form = query_output_form(query);
    if (!witness) {
        buffer_printf(out, "%s\n", query_no_solution(query));
    } else if (form == OUTPUT_YES_OR_NO) {
        buffer_printf(out, "%s\n", query.judge->dialect->yes);
    } else if (form == OUTPUT_OWN) {
        query.judge->dialect->write_witness(query.instance, witness, out);
    } else if (query.problem->answer.read_witness) {
        query.problem->answer.write_witness(query.instance, witness, out);
    } else {
        buffer_printf(out, "%" PRIu64 "\n", witness->value);
    }
}

void query_write_output(Query query, const Witness *witness, uint64_t place, Buffer *out)
{
    if (!query.judge) {
        problem_write_output(query.problem, query.instance, witness, out);
        return;
    }
    if (query.judge->empty_lines == EMPTY_LINES_BETWEEN && place > 0)
        buffer_add_char(out, '\n');
    write_answer(query, witness, out);
    if (query.judge->empty_lines == EMPTY_LINES_AFTER)
        buffer_add_char(out, '\n');
}

void query_write_count(Query query, const char *count, Buffer *out)
{
    if (query_output_form(query) == OUTPUT_ALTOGETHER)
        buffer_printf(out, "Altogether %s solution%s\n", count, strcmp(count, "1") ? "s" : "");
    else
        buffer_printf(out, "%s\n", count);
}

bool skip_past_altogether(AnswerText *text)
{
    for (AnswerText ahead = *text; answer_skip_space(&ahead);) {
        if (span_is(answer_take_word(&ahead), "Altogether")) {
            answer_skip_space(&ahead);
            *text = ahead;
            return true;
        }
    }
    return false;
}
