#include "dfs/cover/frontier/fit_table.h"

enum { BYTE_VALUES = 256, TESTS_BEFORE_TABLES = 8192, MOST_TABLE_BYTES = 32 << 20 };

typedef struct StageTable {
    uint64_t *ruled_out;        /* by group, byte and value; NULL if there are no tables */
    uint32_t first_byte, bytes; /* those in which the stage's options clash */
    size_t tests;
} StageTable;

bool fit_table_init(FitTable *fit_table, const FrontierPlan *plan, Memory *memory)
{
    *fit_table = (FitTable){.plan = plan, .memory = memory};
    return ALLOCATE(memory, fit_table->lookups, plan->length);
}

static uint32_t group_size(const Stage *stage, uint32_t first)
{
    return stage->count - first < FIT_GROUP ? stage->count - first : FIT_GROUP;
}

static void fill_tables(uint64_t *table, const StageTable *lookup, const uint64_t *clashes,
                        uint32_t size)
{
    uint64_t clashing[64] = {0};
    for (uint32_t i = 0; i < size; i++)
        for (uint64_t bits = clashes[i] >> 8 * lookup->first_byte; bits; bits &= bits - 1)
            clashing[__builtin_ctzll(bits)] |= UINT64_C(1) << i;
    for (uint32_t byte = 0; byte < lookup->bytes; byte++, table += BYTE_VALUES)
        for (size_t bit = 0, high = 1; bit < 8; bit++, high *= 2)
            for (size_t low = 0; low < high; low++)
                table[high + low] = table[low] | clashing[8 * byte + bit];
}

/* Tables change the speed and nothing else, so they are made only while memory is plentiful. */
static void make_tables(FitTable *fit_table, const Stage *stage, StageTable *lookup)
{
    const uint64_t *const clashes = fit_table->plan->clashes + stage->first;
    uint64_t all = 0;
    for (uint32_t i = 0; i < stage->count; i++)
        all |= clashes[i];
    lookup->first_byte = (uint32_t)__builtin_ctzll(all) / 8;
    lookup->bytes = 8 - (uint32_t)__builtin_clzll(all) / 8 - lookup->first_byte;
    const size_t words = (size_t)lookup->bytes * BYTE_VALUES;
    const size_t bytes = ((stage->count - 1) / FIT_GROUP + 1) * words * sizeof(uint64_t);
    const size_t total = fit_table->table_bytes + bytes;
    if (stage->count <= lookup->bytes / 2 || total > MOST_TABLE_BYTES ||
        total > memory_left(fit_table->memory) / 8)
        return;
    lookup->ruled_out = memory_try_alloc(fit_table->memory, 1, bytes);
    fit_table->table_bytes = total;
    for (uint32_t first = 0; lookup->ruled_out && first < stage->count; first += FIT_GROUP)
        fill_tables(lookup->ruled_out + first / FIT_GROUP * words, lookup, clashes + first,
                    group_size(stage, first));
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

/* Each value of `bytes` compiles to a loop with its look-ups written out. If this were inlined, gcc
 * would add the tables' offset anew in every look-up. */
static NOINLINE void look_up(const uint64_t *tables, StageTable lookup, uint64_t options,
                             const uint64_t *frontiers, size_t count, uint64_t *fitting)
{
#pragma GCC unroll 8
    for (uint32_t bytes = 1; bytes <= 8; bytes++)
        if (bytes == lookup.bytes)
            for (size_t i = 0; i < count; i++) {
                const uint64_t frontier = frontiers[i] >> 8 * lookup.first_byte;
                uint64_t ruled_out = 0;
                for (size_t byte = 0; byte < bytes; byte++)
                    ruled_out |= tables[byte * BYTE_VALUES + (frontier >> 8 * byte) % BYTE_VALUES];
                fitting[i] = options ^ ruled_out;
            }
}

void fit_table_test(FitTable *fit_table, uint32_t stage, uint32_t first, const uint64_t *frontiers,
                    size_t count, uint64_t *fitting)
{
    const Stage *const at = &fit_table->plan->stages[stage];
    const uint32_t size = group_size(at, first);
    StageTable *const lookup = &fit_table->lookups[stage];
    if (lookup->bytes == 0 && (lookup->tests += count * size) > TESTS_BEFORE_TABLES)
        make_tables(fit_table, at, lookup);
    if (!lookup->ruled_out) {
        test_singly(fit_table->plan->clashes + at->first + first, size, frontiers, count, fitting);
        return;
    }
    const uint64_t *const tables =
        lookup->ruled_out + (size_t)first / FIT_GROUP * lookup->bytes * BYTE_VALUES;
    look_up(tables, *lookup, UINT64_MAX >> (FIT_GROUP - size), frontiers, count, fitting);
}
