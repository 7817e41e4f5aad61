/* The state of branch and price: pieces that have been merged into larger ones, and pairs of sizes
 * that are banned from sharing a bin. Both are kept on trails, so that they can be undone.
 *
 * A ban records a failure: no packing has two pieces of those sizes in one bin. Nor then has it two
 * groups of pieces that add up to those sizes, since each group could trade places with the single
 * piece. So a ban stays true whatever is merged afterwards.
 *
 * Bins need not come out full. Think of their spare room as so many pieces of size 1: then every
 * bin is full after all, and each argument about full bins holds. */
#ifndef DFS_PACKING_MERGED_PIECES_H
#define DFS_PACKING_MERGED_PIECES_H

#include "core/owner.h"
#include "dfs/packing/multiset.h"

/* Two sizes, which may be equal. */
typedef struct Pair {
    uint32_t larger, smaller;
} Pair;

/* The lengths of the two trails, at a moment to go back to. */
typedef struct TrailMark {
    size_t merges, bans;
} TrailMark;

typedef struct SizeCount {
    uint32_t size, count;
} SizeCount;

typedef struct MergedPieces {
    Owner owner; /* for the caller to free */
    uint32_t capacity, bin_count;
    uint32_t closed_bins; /* each holds one piece, and takes no more */
    uint64_t spare_room;  /* what the other bins have beyond the need of the other pieces */
    SizeCount *sizes;     /* of those pieces, largest first; no count is 0 */
    uint32_t size_count, piece_count;
    Pair *merges, *bans; /* the trails, oldest first; a merge with 0 closed a bin that had room */
    TrailMark now;       /* how many there are of each */
    size_t ban_capacity;
} MergedPieces;

static inline Pair pair_of(uint32_t one, uint32_t other)
{
    return one > other ? (Pair){one, other} : (Pair){other, one};
}

static inline bool same_pair(Pair one, Pair other)
{
    return one.larger == other.larger && one.smaller == other.smaller;
}

static inline bool pair_has(Pair pair, uint32_t size)
{
    return pair.larger == size || pair.smaller == size;
}

static inline uint32_t merged_bins_left(const MergedPieces *merged)
{
    return merged->bin_count - merged->closed_bins;
}

static inline bool merge_closed_a_bin(const MergedPieces *merged, Pair merge)
{
    return merge.smaller == 0 || merge.larger + merge.smaller == merged->capacity;
}

/* How many pieces of this size are in no closed bin. */
uint32_t merged_count(const MergedPieces *merged, uint32_t size);

bool merged_has_ban(const MergedPieces *merged, Pair pair);

/* Here and below, false means that memory ran out. */
bool merged_open(MergedPieces *merged, const Multiset *multiset, uint32_t capacity,
                 uint32_t bin_count, Memory *memory);

/* Two pieces become one. */
void merge_pair(MergedPieces *merged, Pair pair);

/* Gives a piece a bin to itself. There must be enough spare room. */
void close_bin(MergedPieces *merged, uint32_t size);

bool ban_pair(MergedPieces *merged, Pair pair);

/* Gives a piece that has just been merged the bans of its parts. */
bool inherit_bans(MergedPieces *merged, Pair parts);

void merged_undo_to(MergedPieces *merged, TrailMark mark);

/* Once there is a bin for each piece: sets multiset->bin_of. */
bool merged_assign_bins(const MergedPieces *merged, Multiset *multiset);

#endif
