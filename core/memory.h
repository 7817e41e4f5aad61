/* The allocator that counts against a budget.
 *
 * A Memory remembers its blocks, so one memory_release() frees whatever is left: code that runs
 * out of memory simply returns. A zeroed Memory is empty and has no limit. */
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Memory {
    size_t limit; /* in bytes; 0 for none */
    size_t used;
    size_t peak;
    bool exhausted; /* a block that was needed has been refused */
    struct Block *blocks;
} Memory;

/* Returns `count` zeroed elements, or NULL after setting `exhausted`. A count of 0 is fine. */
void *memory_alloc(Memory *memory, size_t count, size_t size);

/* The same, starting on a 64-byte boundary for vector loads. Such a block cannot grow. */
void *memory_alloc_aligned(Memory *memory, size_t count, size_t size);

/* As memory_alloc_aligned(), for a block that the caller can do without, such as a larger cache:
 * a refusal does not set `exhausted`. */
void *memory_try_alloc(Memory *memory, size_t count, size_t size);

/* How many more bytes the limit allows. */
size_t memory_left(const Memory *memory);

/* Sets the blocks so far aside, and allows so many bytes for new ones. Until memory_leave() is
 * given what this returns, no older block may be freed or grow. */
Memory memory_enter(Memory *memory, size_t bytes);

/* If the new blocks ran out of room, frees them all, forgets the refusal and is false. */
bool memory_leave(Memory *memory, Memory outer);

void memory_free(Memory *memory, void *block);
void memory_release(Memory *memory);

/* The element size comes from the pointer that is assigned: `if (!ALLOCATE(memory, p, n)) ...`. */
#define ALLOCATE(memory, pointer, count)                                                           \
    (((pointer) = memory_alloc(memory, count, sizeof(__typeof__(*(pointer))))) != NULL)

/* Makes room for `count` elements in an array that has room for `capacity`, and may be NULL. New
 * elements are not zeroed. False if it cannot, with the array left as it was. */
#define RESERVE(memory, array, capacity, count)                                                    \
    ((count) <= (capacity) ||                                                                      \
     memory_reserve(memory, &(array), &(capacity), count, sizeof(__typeof__(*(array)))))
bool memory_reserve(Memory *memory, void *array_address, size_t *capacity, size_t count,
                    size_t size);

#endif
