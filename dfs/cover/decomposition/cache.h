/* The counts of components that have been searched. Keys and counts are of any length, and whole
 * keys are compared. The cache grows while the budget allows, and then forgets its older half. */
#ifndef DFS_COVER_DECOMPOSITION_CACHE_H
#define DFS_COVER_DECOMPOSITION_CACHE_H

#include "dfs/cover/decomposition/result.h"

typedef struct CacheKey {
    const uint64_t *words;
    uint32_t length;
} CacheKey;

/* Zeroed but for `memory`, it is empty. */
typedef struct Cache {
    Memory *memory;
    uint64_t *log; /* the entries, oldest first */
    size_t used, capacity;
    struct CacheSlot *slots; /* a hash table of places in the log, with linear probing */
    size_t slot_count, entry_count;
} Cache;

/* If the key is there, lends its result until the next cache_store(). */
bool cache_find(const Cache *cache, CacheKey key, Subtotal *result);

/* With no memory to spare it may store nothing, which never ends the search. */
void cache_store(Cache *cache, CacheKey key, const Subtotal *result);

#endif
