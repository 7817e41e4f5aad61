/* A cache from keys to values, both of a fixed number of words. It compares whole keys, so it is
 * never wrong. It grows while the budget allows, and after that forgets old entries. */
#ifndef CORE_MEMO_H
#define CORE_MEMO_H

#include <stdint.h>

#include "core/memory.h"

typedef struct Memo {
    Memory *memory;
    size_t key_words;
    size_t value_words; /* may be 0, for a set */
    uint64_t *slots;    /* each: the key's hash (never 0), the key, the value */
    size_t slot_count;
    size_t stored; /* since it last tried to grow */
} Memo;

/* Allocates nothing until the first entry. */
Memo memo_new(Memory *memory, size_t key_words, size_t value_words);

/* The key's value, valid until the next memo_store(); NULL if the key is not there. */
const uint64_t *memo_find(const Memo *memo, const uint64_t *key);

/* With no memory to spare it may store nothing, which never ends the search. */
void memo_store(Memo *memo, const uint64_t *key, const uint64_t *value);

/* Forgets everything and gives the memory back. The memo can be used again. */
void memo_clear(Memo *memo);

/* As memory_try_alloc(), for a table in which look-ups land all over. */
void *memo_try_alloc(Memory *memory, size_t count, size_t size);

#endif
