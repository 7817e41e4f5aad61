#include "runner/results/resume.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "runner/base/console.h"
#include "runner/base/files.h"

/* The suite may have been named by another path, so its name only breaks ties. */
enum { SAME_CASE = BY_NAME | BY_INPUT | BY_SETTINGS, NOT_TAKEN = 0 };

void resumption_open(Resumption *resumption, const char *path, const Header *header)
{
    *resumption = (Resumption){.path = path};
    if (output_is_special(path))
        exit_with_message("--resume needs an ordinary file, and %s is not one", path);
    if (access(path, F_OK) == 0)
        parts_load(&resumption->parts, path, &resumption->index.memory);
    for (size_t i = 0; i < resumption->parts.count; i++) {
        const Part *const part = &resumption->parts.at[i];
        const Header *const old = &part->header;
        if (old->command && (strcmp(old->command, header->command) != 0 ||
                             old->shard != header->shard || old->shards != header->shards))
            exit_with_message("%s holds another command's results, or another shard's; give this "
                              "run a file of its own",
                              path);
        for (size_t k = 0; k < part->records.count; k++) {
            part->records.at[k].number = NOT_TAKEN;
            index_add(&resumption->index, &part->records.at[k], SAME_CASE);
            index_add(&resumption->index, &part->records.at[k], SAME_CASE | BY_SUITE);
        }
    }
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
            json_write_line(record_to_json(&records->at[k]), &stale);
            count++;
        }
    }
    const char *path = copy_printf(memory, "%s.old", resumption->path);
    for (uint64_t copy = 2; count > 0 && !output_create(path, buffer_span(&stale)); copy++)
        path = copy_printf(memory, "%s.old%" PRIu64, resumption->path, copy);
    if (count > 0)
        print_note("%zu of the records no longer fit a case of this run; they move to %s", count,
                   path);
    buffer_free(&stale);
    memory_release(memory);
}
