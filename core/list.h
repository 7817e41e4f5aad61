/* Arrays that grow, and copies, in a Memory. Where that runs out, each does no harm, and sets its
 * `exhausted`: so a caller may go on, and look once at the end. */
#ifndef CORE_LIST_H
#define CORE_LIST_H

#include <string.h>

#include "core/buffer.h"
#include "core/memory.h"

/* A zeroed one is empty. */
/* clang-format off */
#define LIST_OF(...) struct { __VA_ARGS__ *at; size_t count, capacity; }
/* clang-format on */

/* Makes room for so many more elements. False if it cannot. */
#define MAKE_ROOM(memory, list, more)                                                              \
    RESERVE(memory, (list).at, (list).capacity, (list).count + (more))

/* False if there is no room for the element. */
#define PUSH(memory, list, element)                                                                \
    (MAKE_ROOM(memory, list, 1) && ((list).at[(list).count++] = (element), true))

typedef LIST_OF(const char *) Strings;

/* A copy with a NUL after it. NULL if there is no room. */
static inline void *keep_bytes(Memory *memory, const void *bytes, size_t length)
{
    void *const copy = memory_alloc(memory, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, bytes, length) : copy;
}

/* Moves the buffer's text to `memory`. Empty if there is no room. */
static inline const char *keep_buffer(Memory *memory, Buffer *buffer)
{
    const char *const copy = keep_bytes(memory, buffer->bytes, buffer->length);
    memory->exhausted |= buffer->failed;
    buffer_free(buffer);
    return copy ? copy : "";
}

#endif
