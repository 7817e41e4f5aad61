/* A worker's reply is blocks of bytes, each after its length. Both ends are the same program, so a
 * struct travels as it is. */
#ifndef RUNNER_PROCESS_REPLY_H
#define RUNNER_PROCESS_REPLY_H

#include <assert.h>
#include <string.h>

#include "runner/base/alloc.h"

static inline void reply_add(Buffer *reply, const void *bytes, size_t length)
{
    buffer_add(reply, &length, sizeof length);
    if (length > 0)
        buffer_add(reply, bytes, length);
}

static inline Span reply_take(Span *reply)
{
    size_t length;
    memcpy(&length, reply->start, sizeof length);
    assert(sizeof length + length <= reply->length);
    const Span block = {reply->start + sizeof length, length};
    *reply = span_after(*reply, sizeof length + length);
    return block;
}

static inline void reply_take_into(Span *reply, void *place)
{
    const Span block = reply_take(reply);
    memcpy(place, block.start, block.length);
}

#endif
