/* A total from the wrong shards would look as good as a right one, so any mismatch is an error. */
#include "runner/record/parts.h"

#include <gmp.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 12 };

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_count(const Part *part)
{
    return same_text(part->header.command, "solve");
}

/* ---- Are these all the shards of one job? ---- */

static bool is_unfinished(const Part *part)
{
    for (size_t i = 0; is_count(part) && i < part->records.count; i++)
        if (part->records.at[i].result_count == 0 || !result_finished(part->records.at[i].results))
            return true;
    return part->unfinished;
}

/* How a shard differs from the first, or NULL. */
static const char *difference(const Part *part, const Part *first)
{
    if (part->header.shards != first->header.shards ||
        !same_text(part->header.command, first->header.command))
        return "splits";
    if (part->header.cases != first->header.cases ||
        !same_text(part->header.selection, first->header.selection))
        return "inputs or settings";
    if (!same_text(part->header.program_hash, first->header.program_hash))
        return "programs, or versions of one";
    if (!is_count(part))
        return NULL;
    if (part->records.count != first->records.count)
        return "inputs";
    for (size_t i = 0; i < part->records.count; i++) {
        if (!same_text(part->records.at[i].input_hash, first->records.at[i].input_hash))
            return "inputs";
        if (!same_text(part->records.at[i].split, first->records.at[i].split))
            return "splits";
    }
    return NULL;
}

/* Counts some shards, and names the first MOST_NAMED of them. */
typedef struct ShardList {
    Buffer text;
    uint64_t count;
} ShardList;

static bool start_entry(ShardList *list)
{
    if (list->count++ >= MOST_NAMED)
        return false;
    buffer_add_text(&list->text, list->count > 1 ? ", " : "");
    return true;
}

static void name_shard(ShardList *list, const Part *part)
{
    if (!start_entry(list))
        return;
    if (part->header.shards > 0)
        buffer_printf(&list->text, "%" PRIu64 "/%" PRIu64 " in ", part->header.shard,
                      part->header.shards);
    buffer_add_text(&list->text, part->file);
}

/* Makes the list an error message. True if the list is empty. */
static bool refuse_any(ShardList *list, const char *what, Error *error)
{
    error_set(error, NOWHERE, "%s (%" PRIu64 "): %s%s", what, list->count,
              buffer_span(&list->text).start, list->count > MOST_NAMED ? ", ..." : "");
    buffer_free(&list->text);
    return list->count == 0;
}

static bool check_alike(const Parts *parts, Error *error)
{
    ShardList unfinished = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (is_unfinished(&parts->at[i]))
            name_shard(&unfinished, &parts->at[i]);
    if (!refuse_any(&unfinished, "unfinished shards", error))
        return false;
    for (size_t i = 1; i < parts->count; i++) {
        const char *const how = difference(&parts->at[i], parts->at);
        if (how)
            return FAIL(error, "%.150s and %.150s are from different %s", parts->at[0].file,
                        parts->at[i].file, how);
    }
    return true;
}

static int compare_shards(const void *left, const void *right)
{
    const Part *const a = left;
    const Part *const b = right;
    return (a->header.shard > b->header.shard) - (a->header.shard < b->header.shard);
}

/* `sorted` is in the order of the shards. */
static bool check_each_once(const Part *sorted, size_t count, Error *error)
{
    const uint64_t shards = sorted->header.shards;
    ShardList repeated = {0};
    for (size_t i = 0; i < count; i++)
        if ((i > 0 && compare_shards(&sorted[i - 1], &sorted[i]) == 0) ||
            (i + 1 < count && compare_shards(&sorted[i], &sorted[i + 1]) == 0))
            name_shard(&repeated, &sorted[i]);
    if (!refuse_any(&repeated, "repeated shards", error))
        return false;
    ShardList missing = {0};
    size_t next = 0;
    for (uint64_t shard = 1; shard <= shards && missing.count < MOST_NAMED; shard++) {
        if (next < count && sorted[next].header.shard == shard)
            next++;
        else if (start_entry(&missing))
            buffer_printf(&missing.text, "%" PRIu64 "/%" PRIu64, shard, shards);
    }
    missing.count = shards - count;
    return refuse_any(&missing, "missing shards", error);
}

/* ---- Joining ---- */

/* Adds the record of one instance, with the shards' counts and costs added up. */
static bool join_count(const Parts *parts, size_t index, Memory *memory, Report *report,
                       Error *error)
{
    const Record record = record_copy(&parts->at[0].records.at[index], memory);
    Result *const sum = record.results;
    mpz_t total;
    mpz_t count;
    mpz_inits(total, count, NULL);
    *sum = (Result){.solver = sum->solver};
    const Part *part = parts->at;
    for (; part < parts->at + parts->count; part++) {
        const Result *const shard = part->records.at[index].results;
        if (!shard->answer || !span_to_number(span_of(shard->answer), &(uint64_t){0}))
            break;
        mpz_set_str(count, shard->answer, 10);
        mpz_add(total, total, count);
        sum->nodes += shard->nodes;
        sum->guesses += shard->guesses;
        sum->build_nodes += shard->build_nodes;
        sum->build_seconds += shard->build_seconds;
        sum->search_seconds += shard->search_seconds;
    }
    sum->answer = mpz_get_str(NEW(memory, char, mpz_sizeinbase(total, 10) + 2), 10, total);
    sum->status = mpz_sgn(total) > 0 ? STATUS_SOLVED : STATUS_NONE;
    mpz_clears(total, count, NULL);
    APPEND(memory, report->records, record);
    return part == parts->at + parts->count ||
           FAIL(error, "%.300s has an answer that is not a count", part->file);
}

static bool join_counts(const Parts *parts, Memory *memory, Report *report, Error *error)
{
    for (size_t i = 0; i < parts->at[0].records.count; i++)
        if (!join_count(parts, i, memory, report, error))
            return false;
    return true;
}

static bool join_records(const Parts *parts, Memory *memory, Report *report, Error *error)
{
    RecordIndex index = {0};
    bool distinct = true;
    for (const Part *part = parts->at; distinct && part < parts->at + parts->count; part++) {
        const size_t first = report->records.count;
        for (size_t i = 0; distinct && i < part->records.count; i++) {
            const Record *const record = &part->records.at[i];
            distinct = index_add(&index, record, BY_SUITE | BY_NAME | BY_INPUT) == record ||
                       FAIL(error, "%.120s repeats the case %.80s of %.120s", part->file,
                            record->name, record->suite);
            APPEND(memory, report->records, *record);
        }
        if (report->records.count > first)
            records_sort(report->records.at + first, report->records.count - first);
        report->unfinished |= part->unfinished;
    }
    memory_release(&index.memory);
    return distinct;
}

static bool join_shards(const Parts *parts, Memory *memory, Report *report, Error *error)
{
    if (!check_alike(parts, error))
        return false;
    qsort(parts->at, parts->count, sizeof(Part), compare_shards);
    if (!check_each_once(parts->at, parts->count, error))
        return false;
    if (is_count(parts->at))
        return join_counts(parts, memory, report, error);
    if (!join_records(parts, memory, report, error))
        return false;
    records_sort(report->records.at, report->records.count);
    return report->records.count == parts->at[0].header.cases ||
           FAIL(error, "the shards hold %zu cases, but their run had %" PRIu64,
                report->records.count, parts->at[0].header.cases);
}

bool parts_merge(const Parts *parts, Memory *memory, Report *report, Error *error)
{
    bool sharded = false;
    for (size_t i = 0; i < parts->count; i++)
        sharded |= parts->at[i].header.shards > 0;
    *report = (Report){0};
    if (!(sharded ? join_shards : join_records)(parts, memory, report, error))
        return false;
    for (size_t i = 0; i < report->records.count; i++)
        report->records.at[i].number = i + 1;
    /* A run's header says how many cases it had, so lines that were lost show too. */
    for (size_t i = 0; !sharded && i < parts->count; i++)
        report->unfinished |= parts->at[i].records.count < parts->at[i].header.cases;
    report->header =
        (Header){.command = is_count(parts->at) ? "solve" : "run", .cases = report->records.count};
    return report->records.count > 0 || FAIL(error, "%.300s holds no results", parts->at[0].file);
}
