#include "core/memory.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { VECTOR_ALIGNMENT = 64, SMALLEST_ARRAY = 8 };

/* Stands just before the bytes that the caller gets. */
typedef struct Block {
    _Alignas(max_align_t) struct Block *previous;
    struct Block *next;
    size_t bytes;
    size_t padding; /* between what malloc returned and this header */
} Block;

size_t memory_left(const Memory *memory)
{
    const size_t limit = memory->limit ? memory->limit : SIZE_MAX / 2;
    return limit > memory->used ? limit - memory->used : 0;
}

static void link_block(Memory *memory, Block *block)
{
    block->previous = NULL;
    block->next = memory->blocks;
    if (block->next)
        block->next->previous = block;
    memory->blocks = block;
    memory->used += block->bytes;
    if (memory->used > memory->peak)
        memory->peak = memory->used;
}

static void unlink_block(Memory *memory, const Block *block)
{
    assert((block->previous ? block->previous->next : memory->blocks) == block);
    if (block->previous)
        block->previous->next = block->next;
    else
        memory->blocks = block->next;
    if (block->next)
        block->next->previous = block->previous;
    assert(memory->used >= block->bytes);
    memory->used -= block->bytes;
}

/* The size of a block with its header, or 0 if the limit has no room for it. */
static size_t affordable_bytes(const Memory *memory, size_t count, size_t size, size_t slack)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        __builtin_add_overflow(bytes, sizeof(Block) + slack, &bytes))
        return 0;
    return bytes <= memory_left(memory) ? bytes : 0;
}

static void *allocate(Memory *memory, size_t count, size_t size, size_t alignment)
{
    const size_t bytes = affordable_bytes(memory, count, size, alignment - 1);
    char *const start = bytes ? calloc(1, bytes) : NULL;
    if (!start)
        return NULL;
    const size_t padding = -(uintptr_t)(start + sizeof(Block)) & (alignment - 1);
    Block *const block = (Block *)(void *)(start + padding);
    block->bytes = bytes;
    block->padding = padding;
    link_block(memory, block);
    return block + 1;
}

static void *needed(Memory *memory, void *block)
{
    if (!block)
        memory->exhausted = true;
    return block;
}

void *memory_alloc(Memory *memory, size_t count, size_t size)
{
    return needed(memory, allocate(memory, count, size, 1));
}

void *memory_alloc_aligned(Memory *memory, size_t count, size_t size)
{
    return needed(memory, memory_try_alloc(memory, count, size));
}

void *memory_try_alloc(Memory *memory, size_t count, size_t size)
{
    return allocate(memory, count, size, VECTOR_ALIGNMENT);
}

static void *resize(Memory *memory, void *array, size_t count, size_t size)
{
    Block *const old = array ? (Block *)array - 1 : NULL;
    assert(!old || old->padding == 0); /* realloc() would lose the alignment */
    if (old)
        unlink_block(memory, old);
    const size_t bytes = affordable_bytes(memory, count, size, 0);
    Block *const block = bytes ? realloc(old, bytes) : NULL;
    if (!block) {
        if (old)
            link_block(memory, old);
        return NULL;
    }
    block->bytes = bytes;
    block->padding = 0;
    link_block(memory, block);
    return block + 1;
}

bool memory_reserve(Memory *memory, void *array_address, size_t *capacity, size_t count,
                    size_t size)
{
    size_t wanted = *capacity + *capacity / 2 + SMALLEST_ARRAY;
    if (wanted < count)
        wanted = count;
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = needed(memory, resize(memory, array, wanted, size));
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = wanted;
    return true;
}

void memory_free(Memory *memory, void *block)
{
    if (!block)
        return;
    Block *const header = (Block *)block - 1;
    unlink_block(memory, header);
    free((char *)header - header->padding);
}

void memory_release(Memory *memory)
{
    for (Block *block = memory->blocks, *next; block; block = next) {
        next = block->next;
        free((char *)block - block->padding);
    }
    *memory = (Memory){.limit = memory->limit};
}

Memory memory_enter(Memory *memory, size_t bytes)
{
    const Memory outer = *memory;
    *memory = (Memory){.limit = bytes > 0 ? bytes : 1};
    return outer;
}

bool memory_leave(Memory *memory, Memory outer)
{
    const bool fitted = !memory->exhausted;
    if (outer.used + memory->peak > outer.peak)
        outer.peak = outer.used + memory->peak;
    for (Block *block = memory->blocks, *next; fitted && block; block = next) {
        next = block->next;
        link_block(&outer, block);
    }
    if (!fitted)
        memory_release(memory);
    *memory = outer;
    return fitted;
}
