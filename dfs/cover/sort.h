#ifndef DFS_COVER_SORT_H
#define DFS_COVER_SORT_H

#include "core/search.h"

/* Puts 0 to count - 1 into `order`, by rising key. Equal keys keep their order, so the result is
 * the same on every machine. False if the search must stop. */
bool sort_by_key(Search *search, const uint64_t *keys, uint32_t count, uint32_t *order);

#endif
