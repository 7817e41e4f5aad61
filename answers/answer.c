#include "answers/answer.h"

#include <inttypes.h>
#include <string.h>

const char *const status_names[] = {"solved", "none", "limit", "crash"};
const char *const question_names[] = {"solve", "count", [QUESTION_LIST] = "all"};

bool goal_find(Span name, Question *question, Error *error)
{
    static const Question goals[] = {QUESTION_SOLVE, QUESTION_COUNT, QUESTION_LIST};
    Choices choices = {0};
    for (size_t i = 0; i < COUNT_OF(goals); i++)
        choices_add(&choices, question_names[goals[i]]);
    const int goal = choose(&choices, "goal", name.start, name.length, error);
    *question = goal < 0 ? QUESTION_SOLVE : goals[goal];
    return goal >= 0;
}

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

/* ---- In a judge's dialect ---- */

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
