/* Owns arrays that are freed together, so that no code has to list them a second time. */
#ifndef CORE_OWNER_H
#define CORE_OWNER_H

#include <assert.h>
#include <string.h>

#include "core/memory.h"

enum { MOST_OWNED = 32 };

typedef struct Owner {
    Memory *memory;
    void *pointers[MOST_OWNED]; /* the address of each array's pointer, as RESERVE() may move it */
    size_t count;
} Owner;

/* Frees, in the end, whatever the variable `pointer` then holds. It must last until then. */
#define ADOPT(owner, pointer)                                                                      \
    (assert((owner)->count < MOST_OWNED), (owner)->pointers[(owner)->count++] = &(pointer))

#define ALLOCATE_OWNED(owner, pointer, length)                                                     \
    (ADOPT(owner, pointer), ALLOCATE((owner)->memory, pointer, length))

/* The latest array goes first, since its pointer may lie in an earlier one. */
static inline void owner_free(Owner *owner)
{
    while (owner->count > 0) {
        void *array;
        memcpy(&array, owner->pointers[--owner->count], sizeof array);
        memory_free(owner->memory, array);
    }
}

#endif
