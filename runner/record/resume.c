#include "runner/record/resume.h"

#include <signal.h>
#include <string.h>

#include "core/version.h"
#include "runner/base/console.h"
#include "runner/base/files.h"
#include "runner/base/output.h"

/* The suite may have been named by another path, so its name only breaks ties. */
enum { SAME_CASE = BY_NAME | BY_INPUT | BY_SETTINGS, NOT_TAKEN = 0 };

/* These signals come from outside, and say nothing of the solver or program that got them. */
static bool was_killed(const Record *record)
{
    for (size_t i = 0; i < record->result_count; i++) {
        const uint64_t number = record->results[i].signal;
        if (number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP)
            return true;
    }
    return false;
}

static void add_part(Resumption *resumption, const Part *part, const Header *header)
{
    const Header *const old = &part->header;
    if (old->command && (strcmp(old->command, header->command) != 0 ||
                         old->shard != header->shard || old->shards != header->shards))
        exit_with_message("%s holds another command's results, or another shard's; give this run a "
                          "file of its own",
                          resumption->path);
    if (part->has_other_lines)
        exit_with_message(
            "%s holds lines that --resume would lose; give this run a file of its own",
            resumption->path);
    const bool other_release = old->version && strcmp(old->version, VERSION) != 0;
    for (size_t i = 0; i < part->records.count; i++) {
        Record *const record = &part->records.at[i];
        record->number = NOT_TAKEN;
        if (other_release || was_killed(record))
            continue;
        index_add(&resumption->index, record, SAME_CASE);
        index_add(&resumption->index, record, SAME_CASE | BY_SUITE);
    }
}

void resumption_open(Resumption *resumption, const char *path, int descriptor, const Header *header)
{
    *resumption = (Resumption){.path = path};
    InputFile file = {.name = path, .descriptor = descriptor, .most_mib = NO_SIZE_LIMIT};
    Error error;
    if (!parts_read(&resumption->parts, path, input_source(&file), &resumption->index.memory,
                    &error))
        exit_with_error(path, &error);
    for (size_t i = 0; i < resumption->parts.count; i++)
        add_part(resumption, &resumption->parts.at[i], header);
}

const Record *resumption_take(Resumption *resumption, const Record *wanted)
{
    Record *found = (Record *)index_find(&resumption->index, wanted, SAME_CASE | BY_SUITE);
    if (!found)
        found = (Record *)index_find(&resumption->index, wanted, SAME_CASE);
    if (!found || found->number != NOT_TAKEN)
        return NULL;
    found->number = wanted->number;
    found->suite = wanted->suite;
    found->line = wanted->line;
    return found;
}

void resumption_close(Resumption *resumption)
{
    Memory *const memory = &resumption->index.memory;
    Buffer stale = {0};
    size_t count = 0;
    for (size_t i = 0; i < resumption->parts.count; i++) {
        const Records *const records = &resumption->parts.at[i].records;
        for (size_t k = 0; k < records->count; k++) {
            if (records->at[k].number != NOT_TAKEN)
                continue;
            record_write(&records->at[k], &stale);
            count++;
        }
    }
    if (count > 0)
        print_note("%zu of the records are from another release, were cut short by a signal, or "
                   "their case or program has changed; they move to %s",
                   count, output_create_old(resumption->path, buffer_span(&stale), memory));
    buffer_free(&stale);
    memory_release(memory);
}
