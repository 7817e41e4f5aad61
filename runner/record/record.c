#include "runner/record/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "catalog/catalog.h"
#include "core/random.h"

const char *const verdict_names[] = {"pass", "fail", "undecided", "skip"};
const char *const caveat_names[] = {NULL, "one solver alone", "one approach"};

Result result_of_search(const Search *search)
{
    const Counters *const counters = &search->counters;
    return (Result){.status = search_status(search),
                    .limit = limit_name(search->stop),
                    .nodes = counters->nodes,
                    .guesses = counters->guesses,
                    .build_nodes = counters->build_nodes,
                    .build_seconds = counters->build_seconds,
                    .search_seconds = counters->search_seconds};
}

bool result_is_ours(const Result *result)
{
    return !result->judgement && !result->program && strcmp(result->solver, PROGRAM_SOLVER) != 0;
}

bool result_accepted(const Result *result)
{
    return result->judgement && strcmp(result->judgement, "AC") == 0;
}

bool result_rejected(const Result *result)
{
    return result->judgement && !result_accepted(result);
}

bool result_did_not_compile(const Result *result)
{
    return result->judgement && strcmp(result->judgement, "CE") == 0;
}

size_t record_program_count(const Record *record)
{
    size_t count = 0;
    for (size_t i = 0; i < record->result_count; i++)
        count += !result_is_ours(&record->results[i]);
    return count;
}

static bool uses_links(const Result *result)
{
    Span label = span_of(result->solver);
    const Span name = span_next_word(&label, ":");
    return span_is(name, solver_name(SOLVER_DLX)) || span_is(name, solver_name(SOLVER_ALGORITHM_X));
}

bool record_is_custom(const Record *record)
{
    return strcmp(record->problem, custom_entry.problem->name) == 0;
}

Caveat record_caveat(const Record *record)
{
    size_t ours = 0;
    size_t links = 0;
    for (size_t i = 0; i < record->result_count; i++) {
        ours += result_is_ours(&record->results[i]);
        links += result_is_ours(&record->results[i]) && uses_links(&record->results[i]);
    }
    if (record->verdict != VERDICT_PASS || (links > 0 && links < ours) || record_is_custom(record))
        return CAVEAT_NONE;
    return ours > 1 ? CAVEAT_ONE_APPROACH : CAVEAT_ONE_SOLVER;
}

const char *record_answer(const Record *record)
{
    for (size_t i = 0; i < record->result_count; i++)
        if (record->results[i].answer && result_is_ours(&record->results[i]))
            return record->results[i].answer;
    return NULL;
}

const Result *record_result(const Record *record, const char *solver)
{
    for (size_t i = 0; i < record->result_count; i++)
        if (strcmp(record->results[i].solver, solver) == 0)
            return &record->results[i];
    return NULL;
}

ExitStatus exit_status_of(const uint64_t verdicts[VERDICT_KINDS])
{
    return verdicts[VERDICT_FAIL]        ? EXIT_FAILED
           : verdicts[VERDICT_UNDECIDED] ? EXIT_UNDECIDED
                                         : EXIT_PASSED;
}

ExitStatus exit_status_of_run(const uint64_t verdicts[VERDICT_KINDS], bool is_shard)
{
    const bool none_ran =
        verdicts[VERDICT_SKIP] > 0 && !verdicts[VERDICT_PASS] && !verdicts[VERDICT_FAIL];
    return none_ran && !is_shard ? EXIT_UNDECIDED : exit_status_of(verdicts);
}

const char *hash_text(Memory *memory, uint64_t hash)
{
    return copy_printf(memory, "%016" PRIx64, hash);
}

uint64_t hash_instance(const Problem *problem, const void *instance)
{
    Buffer text = {0};
    buffer_printf(&text, "%s\n", problem->name);
    problem->input.write(instance, &text);
    const Span bytes = buffer_span(&text);
    const uint64_t hash = hash_bytes(bytes.start, bytes.length);
    buffer_free(&text);
    return hash;
}

static int compare_numbers(const void *left, const void *right)
{
    const Record *const a = left;
    const Record *const b = right;
    return (a->number > b->number) - (a->number < b->number);
}

void records_sort(Record *records, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (records[i].number == 0)
            return;
    if (count > 1)
        qsort(records, count, sizeof *records, compare_numbers);
}
