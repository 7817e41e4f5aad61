/* Sticks, fast. */
#include "core/memo.h"
#include "dfs/solvers.h"
#include "dfs/sticks/sums.h"

enum { EXACT_FIT, SUBSET_SUM, MEMO, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE,
                   "never fill with several pieces a room that one piece fills"},
    [SUBSET_SUM] = {"subset-sum", RULE_FEASIBILITY,
                    "place a piece only if shorter ones can then complete its stick"},
    [MEMO] = {"memo", RULE_MEMO, "remember piles that could not be made into sticks"},
};

enum { MOST_SUM_WORDS = 1 << 22 };

typedef enum Outcome { FAILED, OVER } Outcome;

typedef struct Assembly {
    Search *search;
    Pile pile;
    uint32_t stick_length, stick_count;
    uint64_t *sum_tables; /* one for each stick; NULL if they are off or too large */
    Memo failed_piles;
} Assembly;

/* The stick in hand. */
typedef struct Stick {
    uint32_t number;
    uint32_t room;
    uint32_t last_kind; /* later pieces are no longer than this */
    Sums sums;
} Stick;

static Outcome extend(Assembly *assembly, Stick stick);
static Outcome start_stick(Assembly *assembly, uint32_t number);

static Outcome try_piece(Assembly *assembly, Stick stick, uint32_t kind, bool guess)
{
    Search *const search = assembly->search;
    const uint32_t length = assembly->pile.kinds[kind].length;
    if (!search_enter(search, guess))
        return OVER;
    trace_move(search, (Move){.place = stick.number, .value = length});
    SAY(search, "stick %u: place %u", stick.number + 1, length);
    stick.room -= length;
    stick.last_kind = kind;
    pile_take(&assembly->pile, kind, stick.number);
    const Outcome outcome =
        stick.room == 0 ? start_stick(assembly, stick.number + 1) : extend(assembly, stick);
    pile_put_back(&assembly->pile, kind);
    search_leave(search);
    return outcome;
}

static uint32_t next_kind(Assembly *assembly, Stick stick, uint32_t kind)
{
    const Pile *const pile = &assembly->pile;
    for (; kind < pile->kind_count; kind++) {
        if (pile->kinds[kind].left == 0)
            continue;
        if (!stick.sums.bits || sums_can_fill(stick.sums, pile, kind, stick.room))
            break;
        rule_fired(assembly->search, SUBSET_SUM);
    }
    return kind;
}

static Outcome extend(Assembly *assembly, Stick stick)
{
    const Pile *const pile = &assembly->pile;
    uint32_t kind = pile_first_fitting(pile, stick.room);
    if (kind < pile->kind_count && pile->kinds[kind].length == stick.room &&
        pile->kinds[kind].left > 0 && prune(assembly->search, EXACT_FIT))
        return kind < stick.last_kind ? FAILED : try_piece(assembly, stick, kind, false);

    kind = next_kind(assembly, stick, kind > stick.last_kind ? kind : stick.last_kind);
    for (bool guess = false; kind < pile->kind_count;) {
        const uint32_t rival = next_kind(assembly, stick, kind + 1);
        guess |= rival < pile->kind_count;
        const Outcome outcome = try_piece(assembly, stick, kind, guess);
        if (outcome != FAILED)
            return outcome;
        kind = rival;
    }
    return FAILED;
}

static Outcome start_stick(Assembly *assembly, uint32_t number)
{
    Search *const search = assembly->search;
    const Pile *const pile = &assembly->pile;
    if (number == assembly->stick_count) {
        search_found(search,
                     &(Witness){assembly->stick_length, pile->stick_of, pile->pieces.count});
        return OVER;
    }
    if (memo_find(&assembly->failed_piles, pile->key) && prune(search, MEMO))
        return FAILED;
    uint32_t longest = 0;
    while (pile->kinds[longest].left == 0)
        longest++;
    Stick stick = {.number = number, .room = assembly->stick_length};
    if (assembly->sum_tables) {
        const size_t words = sums_words(pile, stick.room);
        stick.sums = (Sums){assembly->sum_tables + number * words, sums_row_words(stick.room)};
        if (!search_work(search, words))
            return OVER;
        sums_tabulate(stick.sums, pile, longest + 1);
    }
    const Outcome outcome = try_piece(assembly, stick, longest, false);
    if (outcome == FAILED && rule_on(search, MEMO))
        memo_store(&assembly->failed_piles, pile->key, NULL);
    return outcome;
}

static Outcome try_stick_count(Assembly *assembly, uint32_t stick_count)
{
    Search *const search = assembly->search;
    if (!search_enter(search, false))
        return OVER;
    const uint32_t length = assembly->pile.pieces.total_length / stick_count;
    SAY(search, "try length %u: the total is %u x %u", length, stick_count, length);
    assembly->stick_count = stick_count;
    assembly->stick_length = length;
    const uint64_t words = (uint64_t)stick_count * sums_words(&assembly->pile, length);
    assembly->sum_tables = rule_on(search, SUBSET_SUM) && words <= MOST_SUM_WORDS
                               ? memory_try_alloc(&search->memory, words, sizeof(uint64_t))
                               : NULL;
    const Outcome outcome = start_stick(assembly, 0);
    memory_free(&search->memory, assembly->sum_tables);
    memo_clear(&assembly->failed_piles);
    search_leave(search);
    return outcome;
}

static void solve(const void *instance, Search *search)
{
    Assembly assembly = {.search = search};
    if (!pile_up(instance, &search->memory, &assembly.pile))
        return;
    assembly.failed_piles = memo_new(&search->memory, assembly.pile.key_words, 0);
    const Pieces *const pieces = &assembly.pile.pieces;
    for (uint32_t count = pieces->total_length / pieces->longest; count > 0; count--)
        if (pieces->total_length % count == 0 && try_stick_count(&assembly, count) == OVER)
            return;
}

const Solver dfs_sticks = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
