#include "dfs/cover/decomposition/cache.h"

#include <assert.h>
#include <string.h>

#include "core/memo.h"
#include "core/random.h"

enum { FIRST_CAPACITY = 1 << 10, MOST_CAPACITY = 1 << 30, WORDS_PER_SLOT = 4 };

/* In the log, the key follows this, and then the limbs of the count. */
typedef struct CacheHeader {
    uint32_t key_length, limb_count;
    uint32_t hash;
    float leaves;
} CacheHeader;

enum { HEADER_WORDS = sizeof(CacheHeader) / sizeof(uint64_t) };

typedef struct CacheSlot {
    uint32_t hash;
    uint32_t key_at; /* in the log; 0 in an empty slot */
} CacheSlot;

static uint32_t hash_key(CacheKey key)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < key.length; i++)
        hash = ((hash ^ (hash >> 29)) + key.words[i]) * GOLDEN_RATIO_64;
    return (uint32_t)scramble(hash);
}

static CacheHeader header_at(const Cache *cache, size_t place)
{
    CacheHeader header;
    memcpy(&header, cache->log + place, sizeof header);
    return header;
}

static size_t entry_words(CacheHeader header)
{
    const size_t count_words = (header.limb_count * sizeof(mp_limb_t) + 7) / sizeof(uint64_t);
    return HEADER_WORDS + header.key_length + count_words;
}

bool cache_find(const Cache *cache, CacheKey key, Subtotal *result)
{
    if (!cache->slots)
        return false;
    const uint32_t hash = hash_key(key);
    const size_t mask = cache->slot_count - 1;
    for (size_t i = hash & mask; cache->slots[i].key_at; i = (i + 1) & mask) {
        if (cache->slots[i].hash != hash)
            continue;
        uint64_t *const words = cache->log + cache->slots[i].key_at;
        const CacheHeader header = header_at(cache, cache->slots[i].key_at - HEADER_WORDS);
        if (header.key_length == key.length &&
            memcmp(words, key.words, key.length * sizeof *words) == 0) {
            *result = (Subtotal){{(mp_limb_t *)(words + key.length), header.limb_count, 0},
                                 header.leaves};
            return true;
        }
    }
    return false;
}

/* Enters what lies at the end of the log into the hash table. */
static void index_next_entry(Cache *cache)
{
    const CacheHeader header = header_at(cache, cache->used);
    size_t slot = header.hash & (cache->slot_count - 1);
    while (cache->slots[slot].key_at)
        slot = (slot + 1) & (cache->slot_count - 1);
    cache->slots[slot] = (CacheSlot){header.hash, (uint32_t)cache->used + HEADER_WORDS};
    cache->used += entry_words(header);
    cache->entry_count++;
}

/* Starts again with just these entries. The hash table must be empty. */
static void refill(Cache *cache, const uint64_t *entries, size_t words)
{
    assert(cache->log);
    if (entries)
        memmove(cache->log, entries, words * sizeof *entries);
    cache->used = cache->entry_count = 0;
    while (cache->used < words)
        index_next_entry(cache);
}

/* Leaves a third of what is left of the budget to the rest of the search. */
static bool grow(Cache *cache)
{
    const size_t capacity = cache->log ? 2 * cache->capacity : FIRST_CAPACITY;
    const size_t slot_count = capacity / WORDS_PER_SLOT;
    const size_t words = capacity + slot_count * sizeof(CacheSlot) / sizeof(uint64_t);
    if (capacity > MOST_CAPACITY || words > memory_left(cache->memory) / 3 * 2 / sizeof(uint64_t))
        return false;
    uint64_t *const log = memo_try_alloc(cache->memory, words, sizeof *log);
    if (!log)
        return false;
    const Cache old = *cache;
    *cache = (Cache){.memory = old.memory,
                     .log = log,
                     .capacity = capacity,
                     .slots = (CacheSlot *)(log + capacity),
                     .slot_count = slot_count};
    refill(cache, old.log, old.used);
    memory_free(cache->memory, old.log);
    return true;
}

static void forget_older_half(Cache *cache)
{
    size_t kept_from = 0;
    while (kept_from < cache->used / 2)
        kept_from += entry_words(header_at(cache, kept_from));
    memset(cache->slots, 0, cache->slot_count * sizeof *cache->slots);
    refill(cache, cache->log + kept_from, cache->used - kept_from);
}

static bool has_room(const Cache *cache, size_t words)
{
    return cache->used + words <= cache->capacity && cache->entry_count < cache->slot_count / 4 * 3;
}

void cache_store(Cache *cache, CacheKey key, const Subtotal *result)
{
    const Count *const count = &result->solutions;
    const CacheHeader header = {key.length, (uint32_t)count->length, hash_key(key),
                                (float)result->leaves};
    if (!has_room(cache, entry_words(header)) && !grow(cache) && cache->log)
        forget_older_half(cache);
    if (!has_room(cache, entry_words(header)))
        return;
    uint64_t *const entry = cache->log + cache->used;
    memcpy(entry, &header, sizeof header);
    memcpy(entry + HEADER_WORDS, key.words, key.length * sizeof *entry);
    if (count->length > 0)
        memcpy(entry + HEADER_WORDS + key.length, count->limbs, count->length * sizeof(mp_limb_t));
    index_next_entry(cache);
}
