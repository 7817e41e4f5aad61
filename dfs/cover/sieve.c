#include "dfs/cover/sieve.h"

enum { BYTE_VALUES = 256, TESTS_BEFORE_TABLES = 8192, MOST_TABLE_BYTES = 32 << 20 };

typedef struct Mesh {
    uint64_t *ruled_out;        /* by group, byte and value; NULL if there are no tables */
    uint32_t first_byte, bytes; /* those in which the station's options clash */
    size_t tests;
} Mesh;

bool sieve_init(Sieve *sieve, const Route *route, Memory *memory)
{
    *sieve = (Sieve){.route = route, .memory = memory};
    return ALLOCATE(memory, sieve->meshes, route->length);
}

static uint32_t group_size(const Station *station, uint32_t first)
{
    return station->count - first < SIEVE_GROUP ? station->count - first : SIEVE_GROUP;
}

static void fill_tables(uint64_t *table, const Mesh *mesh, const uint64_t *clashes, uint32_t size)
{
    uint64_t clashing[64] = {0};
    for (uint32_t i = 0; i < size; i++)
        for (uint64_t bits = clashes[i] >> 8 * mesh->first_byte; bits; bits &= bits - 1)
            clashing[__builtin_ctzll(bits)] |= UINT64_C(1) << i;
    for (uint32_t byte = 0; byte < mesh->bytes; byte++, table += BYTE_VALUES)
        for (size_t bit = 0, high = 1; bit < 8; bit++, high *= 2)
            for (size_t low = 0; low < high; low++)
                table[high + low] = table[low] | clashing[8 * byte + bit];
}

/* Tables change the speed and nothing else, so they are made only while memory is plentiful. */
static void make_tables(Sieve *sieve, const Station *station, Mesh *mesh)
{
    const uint64_t *const clashes = sieve->route->clashes + station->first;
    uint64_t all = 0;
    for (uint32_t i = 0; i < station->count; i++)
        all |= clashes[i];
    mesh->first_byte = (uint32_t)__builtin_ctzll(all) / 8;
    mesh->bytes = 8 - (uint32_t)__builtin_clzll(all) / 8 - mesh->first_byte;
    const size_t words = (size_t)mesh->bytes * BYTE_VALUES;
    const size_t bytes = ((station->count - 1) / SIEVE_GROUP + 1) * words * sizeof(uint64_t);
    const size_t total = sieve->table_bytes + bytes;
    if (station->count <= mesh->bytes / 2 || total > MOST_TABLE_BYTES ||
        total > memory_left(sieve->memory) / 8)
        return;
    mesh->ruled_out = memory_try_alloc(sieve->memory, 1, bytes);
    sieve->table_bytes = total;
    for (uint32_t first = 0; mesh->ruled_out && first < station->count; first += SIEVE_GROUP)
        fill_tables(mesh->ruled_out + first / SIEVE_GROUP * words, mesh, clashes + first,
                    group_size(station, first));
}

static void test_singly(const uint64_t *clashes, uint32_t size, const uint64_t *restrict frontiers,
                        size_t count, uint64_t *restrict fitting)
{
    for (size_t i = 0; i < count; i++)
        fitting[i] = !(frontiers[i] & clashes[size - 1]);
    for (uint32_t option = size - 1; option-- > 0;)
        for (size_t i = 0; i < count; i++) {
            /* The top bit of this is set just if `common` is 0, and it can be vectorised. */
            const uint64_t common = frontiers[i] & clashes[option];
            fitting[i] = fitting[i] << 1 | ((common - 1) & ~common) >> 63;
        }
}

typedef struct Lookup {
    const uint64_t *tables;
    uint32_t shift;
    uint64_t options;
} Lookup;

ALWAYS_INLINE void look_up(Lookup lookup, uint32_t bytes, const uint64_t *frontiers, size_t count,
                           uint64_t *fitting)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t frontier = frontiers[i] >> lookup.shift;
        uint64_t ruled_out = 0;
        for (uint32_t byte = 0; byte < bytes; byte++)
            ruled_out |= lookup.tables[byte * BYTE_VALUES + (frontier >> 8 * byte) % BYTE_VALUES];
        fitting[i] = lookup.options ^ ruled_out;
    }
}

/* Each case compiles to a loop with its look-ups written out. */
static void look_up_unrolled(Lookup lookup, uint32_t bytes, const uint64_t *frontiers, size_t count,
                             uint64_t *fitting)
{
#pragma GCC unroll 8
    for (uint32_t constant = 1; constant <= 8; constant++)
        if (bytes == constant)
            look_up(lookup, constant, frontiers, count, fitting);
}

void sieve_sift(Sieve *sieve, uint32_t station, uint32_t first, const uint64_t *frontiers,
                size_t count, uint64_t *fitting)
{
    const Station *const at = &sieve->route->stations[station];
    const uint32_t size = group_size(at, first);
    Mesh *const mesh = &sieve->meshes[station];
    if (mesh->bytes == 0 && (mesh->tests += count * size) > TESTS_BEFORE_TABLES)
        make_tables(sieve, at, mesh);
    if (!mesh->ruled_out) {
        test_singly(sieve->route->clashes + at->first + first, size, frontiers, count, fitting);
        return;
    }
    const Lookup lookup = {mesh->ruled_out +
                               (size_t)first / SIEVE_GROUP * mesh->bytes * BYTE_VALUES,
                           8 * mesh->first_byte, UINT64_MAX >> (SIEVE_GROUP - size)};
    look_up_unrolled(lookup, mesh->bytes, frontiers, count, fitting);
}
