/* The pricing and the bans of branch and price, on which its proofs rest. */
#include "dfs/packing/pricing.h"
#include "tests/support/generated.h"
#include "tests/support/testing.h"

static uint32_t total_of(const Sticks *sticks, uint32_t set)
{
    return set ? sticks->pieces[__builtin_ctz(set)] + total_of(sticks, set & (set - 1)) : 0;
}

/* Are two separate groups in the set, each of at most `most` pieces, banned from meeting? */
static bool breaks_a_ban(const MergedPieces *merged, const Sticks *sticks, uint32_t set, int most)
{
    for (uint32_t one = set; one; one = (one - 1) & set)
        for (uint32_t other = set ^ one; other; other = (other - 1) & (set ^ one))
            for (size_t i = 0; i < merged->now.bans; i++)
                if (__builtin_popcount(one) <= most && __builtin_popcount(other) <= most &&
                    same_pair(merged->bans[i],
                              (Pair){total_of(sticks, one), total_of(sticks, other)}))
                    return true;
    return false;
}

static int64_t value_of(const Pricing *pricing, const Sticks *sticks, uint32_t set)
{
    int64_t value = 0;
    for (; set; set &= set - 1)
        for (const SizeRow *row = pricing->rows; row < pricing->rows + pricing->row_count; row++)
            value += row->size == sticks->pieces[__builtin_ctz(set)] ? row->price : 0;
    return value;
}

/* Pricing must allow every pattern that breaks no ban, and none in which two single pieces do. */
static void check_pricing(Pricing *pricing, const MergedPieces *merged, const Sticks *sticks)
{
    const uint32_t all = (1U << sticks->count) - 1;
    const bool refuted = pricing_refutes(pricing);
    const int64_t best = pricing->best_value;
    bool exists = false;
    for (uint32_t set = 0; set <= all; set++)
        if (total_of(sticks, set) <= merged->capacity &&
            total_of(sticks, set) + merged->spare_room >= merged->capacity) {
            const int64_t value = value_of(pricing, sticks, set);
            assert_true(value <= best || breaks_a_ban(merged, sticks, set, (int)sticks->count));
            exists |= value == best && !breaks_a_ban(merged, sticks, set, 1);
        }
    assert_true(exists || (refuted && pricing->best.length == 0));
    assert_int_equal(refuted, value_of(pricing, sticks, all) > best * merged_bins_left(merged));
}

static void pricing_finds_the_best_pattern_that_breaks_no_ban(void **state)
{
    (void)state;
    Random random = {2};
    for (uint32_t seed = 0; seed < 1000; seed++) {
        Search search;
        Multiset multiset;
        MergedPieces merged;
        Pricing pricing;
        search_begin(&search, &(Request){0});
        const Sticks sticks =
            generated(family_named(&sticks_families, "small"), 9, seed, &search.memory).sticks;
        assert_true(multiset_init(sticks.pieces, sticks.count, &search.memory, &multiset));
        const uint32_t length =
            lesser((uint32_t)multiset.pieces.total, multiset.pieces.largest + 1 + seed % 20);
        const uint32_t bins = ((uint32_t)multiset.pieces.total - 1) / length + 1 + (seed % 7 == 0);
        assert_true(merged_open(&merged, &multiset, length, bins, &search.memory));
        for (uint32_t i = 0; i < seed % 6; i++) {
            const uint32_t other = sticks.pieces[random_below(&random, sticks.count)];
            assert_true(ban_pair(&merged, pair_of(sticks.pieces[i], other)));
        }
        assert_true(pricing_open(&pricing, &merged, 1 + seed % 5, &search));
        double prices[9 + 1] = {0}; /* a row for each size, and one for the bins */
        for (uint32_t row = 0; row < pricing.row_count; row++)
            prices[row] = random_below(&random, 7) * (seed % 2 ? 1e-30 : 1e30);
        pricing_set_prices(&pricing, prices, prices[0]);
        check_pricing(&pricing, &merged, &sticks);
        search_release(&search);
    }
}

/* Were the new ban on 5 and 2 passed on in turn, it would wrongly give one on 5 and 5. */
static void a_merged_piece_inherits_only_older_bans(void **state)
{
    (void)state;
    const Sticks sticks = {7, (uint32_t[]){5, 3, 3, 3, 2, 2, 2}};
    Memory memory = {0};
    Multiset multiset;
    MergedPieces merged;
    assert_true(multiset_init(sticks.pieces, sticks.count, &memory, &multiset) &&
                merged_open(&merged, &multiset, 20, 1, &memory));
    assert_true(ban_pair(&merged, (Pair){2, 2}));
    merge_pair(&merged, (Pair){3, 2});
    assert_true(inherit_bans(&merged, (Pair){3, 2}));
    bool inherited = false;
    for (size_t i = 0; i < merged.now.bans; i++) {
        inherited |= same_pair(merged.bans[i], (Pair){5, 2});
        assert_false(same_pair(merged.bans[i], (Pair){5, 5}));
    }
    assert_true(inherited);
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pricing_finds_the_best_pattern_that_breaks_no_ban),
        cmocka_unit_test(a_merged_piece_inherits_only_older_bans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
