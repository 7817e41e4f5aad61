#include "dfs/packing/merged_pieces.h"

/* Where this size stands in the list, or would stand. */
static SizeCount *place_of(const MergedPieces *merged, uint32_t size)
{
    SizeCount *place = merged->sizes;
    for (uint32_t length = merged->size_count; length > 0; length /= 2)
        place += place[length / 2].size > size ? length - length / 2 : 0;
    return place;
}

static size_t sizes_from(const MergedPieces *merged, const SizeCount *place)
{
    return (size_t)(merged->sizes + merged->size_count - place);
}

uint32_t merged_count(const MergedPieces *merged, uint32_t size)
{
    const SizeCount *const place = place_of(merged, size);
    return sizes_from(merged, place) > 0 && place->size == size ? place->count : 0;
}

static void add_piece(MergedPieces *merged, uint32_t size)
{
    if (size == merged->capacity) {
        merged->closed_bins++;
        return;
    }
    SizeCount *const place = place_of(merged, size);
    if (sizes_from(merged, place) == 0 || place->size != size) {
        memmove(place + 1, place, sizes_from(merged, place) * sizeof *place);
        *place = (SizeCount){size, 0};
        merged->size_count++;
    }
    place->count++;
    merged->piece_count++;
}

static void remove_piece(MergedPieces *merged, uint32_t size)
{
    if (size == merged->capacity) {
        merged->closed_bins--;
        return;
    }
    assert(merged_count(merged, size) > 0);
    SizeCount *const place = place_of(merged, size);
    merged->piece_count--;
    if (--place->count == 0) {
        merged->size_count--;
        memmove(place, place + 1, sizes_from(merged, place) * sizeof *place);
    }
}

bool merged_open(MergedPieces *merged, const Multiset *multiset, uint32_t capacity,
                 uint32_t bin_count, Memory *memory)
{
    const Pieces pieces = multiset->pieces;
    const uint64_t room = (uint64_t)bin_count * capacity;
    assert(pieces.largest <= capacity && pieces.total <= room);
    *merged =
        (MergedPieces){{.memory = memory}, capacity, bin_count, .spare_room = room - pieces.total};
    ADOPT(&merged->owner, merged->bans);
    if (!ALLOCATE_OWNED(&merged->owner, merged->sizes, pieces.count) ||
        !ALLOCATE_OWNED(&merged->owner, merged->merges, pieces.count))
        return false;
    for (uint32_t i = 0; i < pieces.count; i++)
        add_piece(merged, pieces.list[i].size);
    return true;
}

void merge_pair(MergedPieces *merged, Pair pair)
{
    assert(pair.smaller > 0 && pair.larger + pair.smaller <= merged->capacity);
    merged->merges[merged->now.merges++] = pair;
    remove_piece(merged, pair.larger);
    remove_piece(merged, pair.smaller);
    add_piece(merged, pair.larger + pair.smaller);
}

void close_bin(MergedPieces *merged, uint32_t size)
{
    assert(size < merged->capacity && merged->capacity - size <= merged->spare_room);
    merged->merges[merged->now.merges++] = (Pair){size, 0};
    merged->spare_room -= merged->capacity - size;
    remove_piece(merged, size);
    add_piece(merged, merged->capacity);
}

/* The size of the piece that a merge made. */
static uint32_t result_of(const MergedPieces *merged, Pair merge)
{
    return merge.smaller > 0 ? merge.larger + merge.smaller : merged->capacity;
}

bool merged_has_ban(const MergedPieces *merged, Pair pair)
{
    for (size_t i = 0; i < merged->now.bans; i++)
        if (same_pair(merged->bans[i], pair))
            return true;
    return false;
}

static bool add_ban(MergedPieces *merged, Pair pair)
{
    if (merged_has_ban(merged, pair))
        return true;
    if (!RESERVE(merged->owner.memory, merged->bans, merged->ban_capacity, merged->now.bans + 1))
        return false;
    merged->bans[merged->now.bans++] = pair;
    return true;
}

/* The ban says that no bin splits into parts of these two sizes and a rest. As bins are full, the
 * rest has one size, and any two of the three parts say the same. */
bool ban_pair(MergedPieces *merged, Pair pair)
{
    if (pair.larger + pair.smaller > merged->capacity)
        return true;
    const uint32_t rest = merged->capacity - pair.larger - pair.smaller;
    return add_ban(merged, pair) && (rest == 0 || (add_ban(merged, pair_of(pair.larger, rest)) &&
                                                   add_ban(merged, pair_of(pair.smaller, rest))));
}

/* Only the bans from before the merge may be passed on. The new ones speak of a state in which the
 * two parts are no longer pieces, and so say nothing about them. */
bool inherit_bans(MergedPieces *merged, Pair parts)
{
    const uint32_t whole = parts.larger + parts.smaller;
    for (size_t i = 0, older = merged->now.bans; i < older; i++) {
        const Pair ban = merged->bans[i];
        if ((pair_has(parts, ban.larger) && !ban_pair(merged, pair_of(whole, ban.smaller))) ||
            (pair_has(parts, ban.smaller) && !ban_pair(merged, pair_of(whole, ban.larger))))
            return false;
    }
    return true;
}

void merged_undo_to(MergedPieces *merged, TrailMark mark)
{
    assert(mark.merges <= merged->now.merges && mark.bans <= merged->now.bans);
    while (merged->now.merges > mark.merges) {
        const Pair pair = merged->merges[--merged->now.merges];
        remove_piece(merged, result_of(merged, pair));
        add_piece(merged, pair.larger);
        if (pair.smaller > 0)
            add_piece(merged, pair.smaller);
        else
            merged->spare_room += merged->capacity - pair.larger;
    }
    merged->now.bans = mark.bans;
}

/* Splits the bins up again, latest merge first. Pieces of one size are interchangeable, so any part
 * of the right size will do. */
bool merged_assign_bins(const MergedPieces *merged, Multiset *multiset)
{
    struct Part {
        uint32_t size, bin;
    } * parts;
    if (!ALLOCATE(merged->owner.memory, parts, multiset->pieces.count))
        return false;
    uint32_t count = 0;
    for (; count < merged->closed_bins; count++)
        parts[count] = (struct Part){merged->capacity, count};
    for (uint32_t i = 0; i < merged->size_count; i++)
        for (uint32_t copy = 0; copy < merged->sizes[i].count; copy++, count++)
            parts[count] = (struct Part){merged->sizes[i].size, count};
    assert(count == merged->bin_count);
    for (size_t merge = merged->now.merges; merge-- > 0;) {
        const Pair pair = merged->merges[merge];
        uint32_t whole = count - 1;
        while (parts[whole].size != result_of(merged, pair))
            whole--;
        parts[whole].size = pair.larger;
        if (pair.smaller > 0)
            parts[count++] = (struct Part){pair.smaller, parts[whole].bin};
    }
    assert(count == multiset->pieces.count);
    for (uint32_t i = 0; i < count; i++)
        multiset_take(multiset, multiset_first_fitting(multiset, parts[i].size), parts[i].bin);
    return true;
}
