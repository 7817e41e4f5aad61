/* The pattern encoding. Each kind of piece is an item that needs its count, and each way to fill a
 * bin is a repeatable option. One more item counts the bins, and where they have room to spare, a
 * capacity takes each bin's share of it. Its linear relaxation is almost always exact.
 *
 * Patterns can be far too many. If they list only the largest kinds, and the smaller pieces are
 * merely assumed to be at hand for every bin, they are few; that is a relaxation, and can only
 * refute. They are also few if each mixes only a few kinds; that is a restriction, and can only
 * confirm. */
#include "reductions/packing/encoding.h"

enum { LARGEST_TABLE = 1 << 16 };

typedef struct PatternLister {
    Encoding *encoding;
    Search *search;
    uint32_t *reach; /* by sum: the kinds from k on can make it just if k < reach[sum] */
    Entry *pattern;
} PatternLister;

/* A bounded knapsack. `used` tells how many of the current kind a sum takes. */
static bool tabulate_sums(PatternLister *lister)
{
    const Packing *const packing = lister->encoding->packing;
    Memory *const memory = &lister->search->memory;
    uint32_t *used;
    if (!ALLOCATE(memory, lister->reach, packing->capacity + 1) ||
        !ALLOCATE(memory, used, packing->capacity + 1))
        return false;
    uint32_t *const reach = lister->reach;
    reach[0] = packing->kind_count + 1;
    for (uint32_t kind = packing->kind_count;
         kind-- > 0 && search_work(lister->search, packing->capacity);) {
        const PieceKind *const pieces = &packing->kinds[kind];
        for (uint32_t sum = pieces->size; sum <= packing->capacity; sum++) {
            const uint32_t rest = sum - pieces->size;
            if (reach[sum] || !reach[rest])
                continue;
            used[sum] = reach[rest] == kind + 1 ? used[rest] + 1 : 1;
            reach[sum] = used[sum] <= pieces->count ? kind + 1 : 0;
        }
    }
    memory_free(memory, used);
    return search_running(lister->search);
}

/* False only if the kinds from this one on cannot fill the room closely enough. */
static bool can_fill(const PatternLister *lister, uint32_t kind, uint32_t room)
{
    const Packing *const packing = lister->encoding->packing;
    return lister->reach ? lister->reach[room] > kind
                         : packing->kinds[kind].from_here + packing->waste >= room;
}

static bool add_pattern(const PatternLister *lister, uint32_t length, uint32_t room)
{
    Encoding *const encoding = lister->encoding;
    lister->pattern[length++] = (Entry){encoding->kinds_listed, NO_COLOUR, 1};
    if (room > 0 && !is_relaxation(encoding))
        lister->pattern[length++] = (Entry){encoding->kinds_listed + 1, NO_COLOUR, room};
    assert(length <= encoding->packing->kind_count + 2);
    return emit_option(encoding, lister->pattern, length, lister->search);
}

/* Backtracks over the patterns that extend the first `length` entries with kinds from `kind` on. */
static bool list_patterns(const PatternLister *lister, uint32_t length, uint32_t kind,
                          uint32_t room)
{
    Encoding *const encoding = lister->encoding;
    lister->search->counters.build_nodes++;
    const uint32_t first = kind;
    const bool last_kind = length + 1 == encoding->kinds_per_bin;
    for (; kind < encoding->kinds_listed && can_fill(lister, kind, room); kind++) {
        const PieceKind *const pieces = &encoding->packing->kinds[kind];
        if (pieces->size > room)
            continue;
        const uint32_t fit = room / pieces->size;
        for (uint32_t count = fit < pieces->count ? fit : pieces->count; count > 0; count--) {
            const uint32_t left = room - count * pieces->size;
            lister->pattern[length] = (Entry){kind, NO_COLOUR, count};
            const uint32_t next = last_kind ? encoding->kinds_listed : kind + 1;
            if (can_fill(lister, next, left) && !list_patterns(lister, length + 1, next, left))
                return false;
        }
    }
    if ((length > 0 || is_relaxation(encoding)) && can_fill(lister, encoding->kinds_listed, room))
        return add_pattern(lister, length, room);
    return spend_entries(encoding, 1 + (kind - first) / 16, lister->search);
}

static bool add_items(const Encoding *encoding)
{
    const Packing *const packing = encoding->packing;
    Matrix *const matrix = encoding->matrix;
    matrix->hints = HINT_BIT(HINT_LINEAR);
    for (uint32_t kind = 0; kind < encoding->kinds_listed; kind++)
        if (!matrix_add_primary(matrix, packing->kinds[kind].count, packing->kinds[kind].count))
            return false;
    return matrix_add_primary(matrix, packing->bins, packing->bins) &&
           (packing->waste == 0 || is_relaxation(encoding) ||
            matrix_add_secondary(matrix, packing->waste));
}

bool encode_patterns(Encoding *encoding, Search *search)
{
    const Packing *const packing = encoding->packing;
    PatternLister lister = {.encoding = encoding, .search = search};
    const bool tabulated = packing->waste == 0 && packing->capacity <= LARGEST_TABLE;
    const bool listed = ALLOCATE(&search->memory, lister.pattern, packing->kind_count + 2) &&
                        (!tabulated || tabulate_sums(&lister)) &&
                        (!encoding->matrix || add_items(encoding)) &&
                        list_patterns(&lister, 0, 0, packing->capacity);
    memory_free(&search->memory, lister.pattern);
    memory_free(&search->memory, lister.reach);
    return listed;
}
