#include "solve/dance_log.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_WRITES = 60000 }; /* about a megabyte of the page */

const char *const dance_kind_names[] = {[LINKED] = "link",
                                        [COVERED] = "cover",
                                        [UNCOVERED] = "uncover",
                                        [PURIFIED] = "purify",
                                        [UNPURIFIED] = "unpurify"};

const char *const link_field_names[] = {"left", "right", "up", "down", "size"};

static Strings copy_names(const Names *names, Memory *memory)
{
    Strings copies = {0};
    for (uint32_t i = 0; i < names->count; i++)
        (void)PUSH(memory, copies,
                   keep_bytes(memory, names_at(names, i), strlen(names_at(names, i))));
    return copies;
}

void dance_log_name(DanceLog *log, const Matrix *matrix, Memory *memory)
{
    if (matrix->item_names.count != log->item_count)
        return;
    log->item_names = copy_names(&matrix->item_names, memory);
    log->colour_names = copy_names(&matrix->colour_names, memory);
}

static void begin(DanceLog *log, const Dance *dance, Memory *memory)
{
    const Matrix *const matrix = dance->matrix;
    log->too_large =
        matrix->item_count > MOST_DANCING_ITEMS || matrix->entry_count > MOST_DANCING_ENTRIES;
    if (log->too_large)
        return;
    log->item_count = matrix->item_count;
    log->primary_count = matrix->primary_count;
    log->node_count = matrix->item_count + 1 + matrix->entry_count;
    log->first = keep_bytes(memory, dance->nodes, log->node_count * sizeof(LinkNode));
    log->latest = keep_bytes(memory, dance->nodes, log->node_count * sizeof(LinkNode));
    for (uint32_t item = 0; item < log->item_count; item++) {
        Buffer name = {0};
        buffer_printf(&name, "%" PRIu32, item + 1);
        const char *const kept = keep_buffer(memory, &name);
        (void)PUSH(memory, log->item_names, kept);
    }
    dance_log_name(log, matrix, memory);
}

/* Returns by how much the node's size has changed. */
static uint32_t log_changes(DanceLog *log, uint32_t node, LinkNode now, Memory *memory)
{
    const LinkNode was = log->latest[node];
    const uint32_t before[] = {was.left, was.right, was.up, was.down, was.size};
    const uint32_t after[] = {now.left, now.right, now.up, now.down, now.size};
    for (LinkField field = LINK_LEFT; field <= LINK_SIZE; field++)
        if (before[field] != after[field])
            (void)PUSH(memory, log->writes, ((LinkWrite){node, field, after[field]}));
    log->latest[node] = now;
    return was.size > now.size ? was.size - now.size : now.size - was.size;
}

void dance_log_add(DanceLog *log, const Dance *dance, DanceStep place, Memory *memory)
{
    if (dance->kind == LINKED) {
        log->capped = log->node_count > 0; /* a second matrix is not shown */
        if (!log->capped)
            begin(log, dance, memory);
        return;
    }
    log->capped |= log->writes.count >= MOST_WRITES;
    if (log->capped || log->too_large)
        return;
    DanceStep step = place;
    step.kind = dance->kind;
    step.item = dance->item;
    step.first_write = log->writes.count;
    for (uint32_t node = 0; node < log->node_count; node++)
        step.nodes_moved += log_changes(log, node, dance->nodes[node], memory);
    step.write_count = log->writes.count - step.first_write;
    (void)PUSH(memory, log->steps, step);
}

void dance_log_write_words(const DanceLog *log, const DanceStep *step, Buffer *out)
{
    const bool leave = step->kind == COVERED || step->kind == PURIFIED;
    buffer_printf(out, "%s %s", dance_kind_names[step->kind], log->item_names.at[step->item]);
    if (step->nodes_moved == 1)
        buffer_printf(out, ": 1 node %s its list", leave ? "leaves" : "returns to");
    else if (step->nodes_moved > 1)
        buffer_printf(out, ": %" PRIu32 " nodes %s their lists", step->nodes_moved,
                      leave ? "leave" : "return to");
}
