#include "runner/record/baseline.h"

#include <inttypes.h>
#include <string.h>

#include "runner/record/parts.h"

typedef struct Comparison {
    Changes changes;
    const Record *record; /* that the next changes are of */
    double most_growth;
    Memory *memory;
} Comparison;

PRINTF_LIKE(3, 4)
static void add_change(Comparison *comparison, bool worse, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Change change = {comparison->record, worse,
                           copy_vprintf(comparison->memory, format, arguments)};
    va_end(arguments);
    APPEND(comparison->memory, comparison->changes, change);
}

static void compare_nodes(Comparison *comparison, const Record *now, const Record *before)
{
    for (const Result *was = before->results; was < before->results + before->result_count; was++) {
        const Result *const is = record_result(now, was->solver);
        if (!is)
            add_change(comparison, false, "%s did not run", was->solver);
        if (!is || !result_finished(was) || !result_finished(is) || was->nodes == is->nodes)
            continue;
        const double growth = 100 * ((double)is->nodes - (double)was->nodes) / (double)was->nodes;
        const bool too_many = before->verdict == VERDICT_PASS && comparison->most_growth >= 0 &&
                              growth > comparison->most_growth;
        add_change(comparison, too_many,
                   was->nodes > 0 ? "%s: %" PRIu64 " -> %" PRIu64 " nodes (%+.1f%%)"
                                  : "%s: %" PRIu64 " -> %" PRIu64 " nodes",
                   is->solver, was->nodes, is->nodes, growth);
    }
}

static const char *judgement_of(const Result *result)
{
    return result->judgement ? result->judgement : "not judged";
}

/* Among several programs, one may get worse in a case that another had failed already. */
static void compare_judgements(Comparison *comparison, const Record *now, const Record *before)
{
    for (const Result *is = now->results; is < now->results + now->result_count; is++) {
        const Result *const was = record_result(before, is->solver);
        if (was && (is->program || record_program_count(now) > 1) &&
            strcmp(judgement_of(was), judgement_of(is)) != 0)
            add_change(comparison, result_accepted(was), "%s: %s -> %s", is->solver,
                       judgement_of(was), judgement_of(is));
    }
}

/* A count that --max-solutions stopped ends in a plus, and may differ without being wrong. */
static const char *whole_answer(const Record *record)
{
    const char *const answer = record_answer(record);
    return answer && !strchr(answer, '+') ? answer : NULL;
}

/* One question has one answer, so one of the two runs is wrong, though both may have passed. */
static void compare_answers(Comparison *comparison, const Record *now, const Record *before)
{
    const char *const was = whole_answer(before);
    const char *const is = whole_answer(now);
    if (was && is && strcmp(was, is) != 0)
        add_change(comparison, before->verdict != VERDICT_FAIL, "another answer: %.100s -> %.100s",
                   was, is);
}

static void compare_case(Comparison *comparison, const Record *now, const Record *before)
{
    if (now->verdict != before->verdict)
        add_change(comparison, before->verdict == VERDICT_PASS, "%s -> %s",
                   verdict_names[before->verdict], verdict_names[now->verdict]);
    compare_judgements(comparison, now, before);
    if (strcmp(now->input_hash, before->input_hash) != 0) {
        add_change(comparison, false, "another input");
    } else if (now->goal && before->goal && strcmp(now->goal, before->goal) != 0) {
        add_change(comparison, false, "another goal");
    } else {
        compare_answers(comparison, now, before);
        compare_nodes(comparison, now, before);
    }
}

Changes compare_with_baseline(const Records *now, const Records *before, double most_growth,
                              Memory *memory)
{
    /* The second key finds a case whose suite has moved, or was named by another path. */
    static const uint32_t keys[] = {BY_SUITE | BY_NAME, BY_NAME | BY_INPUT};
    Comparison comparison = {.most_growth = most_growth, .memory = memory};
    RecordIndex index = {0};
    bool *const kept = NEW(&index.memory, bool, before->count);
    for (size_t i = 0; i < before->count; i++)
        for (size_t k = 0; k < COUNT_OF(keys); k++)
            index_add(&index, &before->at[i], keys[k]);
    for (const Record *record = now->at; record < now->at + now->count; record++) {
        const Record *old = NULL;
        comparison.record = record;
        for (size_t k = 0; !old && k < COUNT_OF(keys); k++)
            old = index_find(&index, record, keys[k]);
        if (old) {
            kept[old - before->at] = true;
            compare_case(&comparison, record, old);
        } else {
            add_change(&comparison, false, "new: %s", verdict_names[record->verdict]);
        }
    }
    for (size_t i = 0; i < before->count; i++)
        if (!kept[i])
            APPEND(memory, comparison.changes, ((Change){&before->at[i], false, "vanished"}));
    memory_release(&index.memory);
    return comparison.changes;
}
