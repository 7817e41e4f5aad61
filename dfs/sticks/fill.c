/* The tree is that of book.c: each stick starts with the longest piece left, and takes the others
 * longest first. Subset sums remove the dead ends within a stick, and a memo the repeats between
 * sticks. */
#include "dfs/sticks/fill.h"

#include "core/memo.h"
#include "dfs/sticks/sums.h"

enum { MOST_SUM_WORDS = 1 << 22 };

typedef struct Assembly {
    Search *search;
    Pile *pile;
    uint32_t stick_length, stick_count;
    uint64_t *sum_tables; /* one for each stick; NULL if they are off or too large */
    Memo failed_piles;
    uint64_t give_up_at; /* a node count */
} Assembly;

/* The stick in hand. */
typedef struct Stick {
    uint32_t number;
    uint32_t room;
    uint32_t last_kind; /* later pieces are no longer than this */
} Stick;

static Outcome extend(Assembly *assembly, Stick stick);
static Outcome start_stick(Assembly *assembly, uint32_t number);

static Sums sums_of(const Assembly *assembly, uint32_t stick)
{
    const uint32_t length = assembly->stick_length;
    return (Sums){assembly->sum_tables + stick * sums_words(assembly->pile, length),
                  sums_row_words(length)};
}

static Outcome try_piece(Assembly *assembly, Stick stick, uint32_t kind, bool guess)
{
    Search *const search = assembly->search;
    const uint32_t length = assembly->pile->kinds[kind].length;
    if (!search_work(search, assembly->pile->kind_count) || !search_enter(search, guess))
        return OVER;
    trace_move(search, (Move){.place = stick.number, .value = length});
    SAY(search, "stick %u: place %u", stick.number + 1, length);
    stick.last_kind = kind;
    stick.room -= length;

    pile_take(assembly->pile, kind, stick.number);
    const Outcome outcome =
        stick.room > 0 ? extend(assembly, stick) : start_stick(assembly, stick.number + 1);
    pile_put_back(assembly->pile, kind);

    search_leave(search);
    return outcome;
}

/* The first kind from `kind` on that is worth placing, or else kind_count. All of them fit. */
static uint32_t next_kind(Assembly *assembly, Stick stick, uint32_t kind)
{
    const Pile *const pile = assembly->pile;
    for (; kind < pile->kind_count; kind++) {
        if (pile->kinds[kind].left == 0)
            continue;

        /* The stick must come out exact, and only pieces no longer than this one can follow. */
        if (!assembly->sum_tables ||
            sums_can_fill(sums_of(assembly, stick.number), pile, kind, stick.room))
            break;
        rule_fired(assembly->search, SUBSET_SUM);
    }
    return kind;
}

static Outcome extend(Assembly *assembly, Stick stick)
{
    /* Several pieces that fill the room could trade places with one that does. If that one is too
     * long to come next, an earlier branch has made this stick with it. */
    const Pile *const pile = assembly->pile;
    uint32_t kind = pile_first_fitting(pile, stick.room);
    if (kind < pile->kind_count && pile->kinds[kind].length == stick.room &&
        pile->kinds[kind].left > 0 && prune(assembly->search, EXACT_FIT))
        return kind < stick.last_kind ? FAILED : try_piece(assembly, stick, kind, false);

    kind = next_kind(assembly, stick, kind > stick.last_kind ? kind : stick.last_kind);
    for (bool guess = false; kind < pile->kind_count;) {
        if (guess && assembly->search->counters.nodes >= assembly->give_up_at)
            return UNDECIDED;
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
    const Pile *const pile = assembly->pile;
    const uint32_t length = assembly->stick_length;
    if (number == assembly->stick_count) {
        search_found(search, &(Witness){length, pile->stick_of, pile->pieces.count});
        return OVER;
    }

    /* How the other pieces were put together makes no difference to those that are left. */
    if (memo_find(&assembly->failed_piles, pile->key) && prune(search, MEMO))
        return FAILED;

    /* The longest piece is in some stick, and empty sticks are interchangeable. */
    uint32_t longest = 0;
    while (pile->kinds[longest].left == 0)
        longest++;
    if (assembly->sum_tables) {
        if (!search_work(search, sums_words(pile, length)))
            return OVER;
        sums_tabulate(sums_of(assembly, number), pile, longest + 1);
    }
    const Outcome outcome = try_piece(assembly, (Stick){number, .room = length}, longest, false);
    if (outcome == FAILED && rule_on(search, MEMO))
        memo_store(&assembly->failed_piles, pile->key, NULL);
    return outcome;
}

Outcome fill_sticks(Pile *pile, uint32_t stick_length, uint64_t patience, Search *search)
{
    Assembly assembly = {.search = search,
                         .pile = pile,
                         .stick_length = stick_length,
                         .stick_count = pile->pieces.total_length / stick_length,
                         .failed_piles = memo_new(&search->memory, pile->key_words, 0),
                         .give_up_at = search->counters.nodes + patience};
    const uint64_t words = (uint64_t)assembly.stick_count * sums_words(pile, stick_length);
    if (rule_on(search, SUBSET_SUM) && words <= MOST_SUM_WORDS)
        assembly.sum_tables = memory_try_alloc(&search->memory, words, sizeof(uint64_t));

    const Outcome outcome = start_stick(&assembly, 0);

    memo_clear(&assembly.failed_piles);
    memory_free(&search->memory, assembly.sum_tables);
    return outcome;
}
