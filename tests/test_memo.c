/* The cache that the solvers' memos are kept in. */
#include "tests/support/testing.h"

#include "core/memo.h"
#include "core/random.h"

enum { KEY_WORDS = 3, VALUE_WORDS = 2, MANY = 20000 };

typedef struct Key {
    uint64_t words[KEY_WORDS];
} Key;

/* Keys that differ in one word only. */
static Key key_of(uint64_t number)
{
    Key key = {{0}};
    key.words[number % KEY_WORDS] = number / KEY_WORDS + 1;
    return key;
}

static void store_many(Memo *memo)
{
    for (uint64_t i = 0; i < MANY; i++) {
        const Key key = key_of(i);
        memo_store(memo, key.words, (uint64_t[]){i, ~i});
    }
}

/* How many of those keys it still has. Fails on a wrong value, and on a key never stored. */
static uint64_t count_kept(const Memo *memo)
{
    uint64_t kept = 0;
    for (uint64_t i = 0; i < 2 * (uint64_t)MANY; i++) {
        const Key key = key_of(i);
        const uint64_t *const value = memo_find(memo, key.words);
        assert_true(!value || (i < MANY && value[0] == i && value[1] == ~i));
        kept += value != NULL;
    }
    return kept;
}

static void it_keeps_nearly_all_while_it_can_grow(void **state)
{
    (void)state;
    Memory memory = {0};
    Memo memo = memo_new(&memory, KEY_WORDS, VALUE_WORDS);
    assert_int_equal(count_kept(&memo), 0);
    assert_int_equal(memory.used, 0);
    store_many(&memo);
    assert_true(count_kept(&memo) > MANY - MANY / 10);
    memo_clear(&memo);
    assert_int_equal(count_kept(&memo), 0);
    assert_int_equal(memory.used, 0);
}

static void when_full_it_forgets_and_leaves_room(void **state)
{
    (void)state;
    for (size_t limit = 1; limit < 400000; limit *= 3) {
        Memory memory = {.limit = limit};
        Memo memo = memo_new(&memory, KEY_WORDS, VALUE_WORDS);
        store_many(&memo);
        const uint64_t kept = count_kept(&memo);
        assert_true(kept < MANY && (kept > 0 || limit < 5000));
        assert_false(memory.exhausted);
        assert_true(memory.peak <= limit && memory_left(&memory) >= limit / 4);
        memory_release(&memory);
    }
}

static void a_key_stored_again_takes_the_new_value(void **state)
{
    (void)state;
    Memory memory = {0};
    Memo memo = memo_new(&memory, 1, 1);
    const uint64_t key = 0;
    for (uint64_t value = 0; value < 100; value++) {
        memo_store(&memo, &key, &value);
        assert_int_equal(*memo_find(&memo, &key), value);
    }
    memory_release(&memory);
}

/* The hash of two words is a function of (h ^ h >> 29) + second, where h is the first times the
 * golden ratio. So a second word can be chosen to give any first word the hash of {0, 0}. */
static void keys_with_one_hash_stay_apart(void **state)
{
    (void)state;
    Memory memory = {0};
    Memo set = memo_new(&memory, 2, 0);
    const uint64_t zero[] = {0, 0};
    const uint64_t twin[] = {1, -(GOLDEN_RATIO_64 ^ GOLDEN_RATIO_64 >> 29)};
    memo_store(&set, zero, NULL);
    assert_null(memo_find(&set, twin));
    memo_store(&set, twin, NULL);
    const uint64_t *const one = memo_find(&set, zero);
    const uint64_t *const other = memo_find(&set, twin);
    assert_true(one && other && one != other);
    assert_true(one && other && one[-3] == other[-3]); /* the hash stands before the key */
    memory_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_nearly_all_while_it_can_grow),
        cmocka_unit_test(when_full_it_forgets_and_leaves_room),
        cmocka_unit_test(a_key_stored_again_takes_the_new_value),
        cmocka_unit_test(keys_with_one_hash_stay_apart),
    };
    return cmocka_run_group_tests_name("memo", tests, NULL, NULL);
}
