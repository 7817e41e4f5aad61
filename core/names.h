/* A list of distinct strings, numbered from 0 in order of arrival and found by hashing.
 * A zeroed Names is empty. */
#ifndef CORE_NAMES_H
#define CORE_NAMES_H

#include <stdint.h>

#include "core/memory.h"

#define NO_NAME UINT32_MAX

typedef struct Names {
    uint32_t count;
    char *text;     /* all the names, each ending in a NUL */
    size_t *starts; /* where each name begins, and where the last one ends */
    uint32_t *slots;
    size_t text_capacity, start_capacity, slot_count;
} Names;

/* The name's number, or NO_NAME. */
uint32_t names_find(const Names *names, const char *name, size_t length);

/* The name's number, after adding it if it is new. NO_NAME if memory ran out. */
uint32_t names_add(Names *names, Memory *memory, const char *name, size_t length);

/* Valid until the next names_add(). */
const char *names_at(const Names *names, uint32_t number);

void names_free(Names *names, Memory *memory);

#endif
