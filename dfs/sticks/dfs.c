/* Sticks, fast. Each possible length, shortest first, goes to two searches.
 *
 * The first has the tree of book.c: each stick starts with the longest piece left, and takes the
 * others longest first. Subset sums remove the dead ends within a stick, and a memo the repeats
 * between sticks. That settles most lengths at once.
 *
 * The rest fail for a reason that concerns all the sticks together, and which no single stick
 * shows. For example, 6 6 4 4 4 4 3 3 2 add up to four sticks of 9, and each piece fits in 6 + 3 or
 * 4 + 3 + 2. But every such stick needs an odd piece, and there are two. Branch and price
 * (dfs/packing/) sees such reasons, but pays for a linear program at every node. */
#include "core/memo.h"
#include "dfs/packing/branch_and_price.h"
#include "dfs/solvers.h"
#include "dfs/sticks/subset_sums.h"
#include "problems/sticks/sticks.h"

enum {
    EXACT_FIT,
    SUBSET_SUMS,
    MEMO,
    QUICK_LOOK,
    PATTERN_LP,
    ROUNDING,
    INHERIT_BANS,
    LAST_FAILURE,
    RESTARTS,
    RULE_COUNT
};

static const Rule rules[RULE_COUNT] = {
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE,
                   "never fill with several pieces a room that one piece fills"},
    [SUBSET_SUMS] = {"subset-sums", RULE_FEASIBILITY,
                     "place a piece only if shorter ones can then complete its stick"},
    [MEMO] = {"memo", RULE_MEMO, "remember sets of pieces that could not be made into sticks"},
    [QUICK_LOOK] = {"quick-look", RULE_ORDER, "search briefly before paying for an LP"},
    [PATTERN_LP] = {"pattern-lp", RULE_FEASIBILITY,
                    "branch and price: turn back when even fractions of sticks fail"},
    [ROUNDING] = {"rounding", RULE_ORDER, "first try the sticks that the LP uses most"},
    [INHERIT_BANS] = {"inherit-bans", RULE_FEASIBILITY,
                      "keep a merged piece away from whatever its parts must avoid"},
    [LAST_FAILURE] = {"last-failure", RULE_ORDER, "first decide the pairs that have failed lately"},
    [RESTARTS] = {"restarts", RULE_ORDER, "restart a long branch and price from those pairs"},
};

/* ---- Filling one stick after another ---- */

#define NO_NODE_LIMIT (UINT64_MAX / 2)

enum { MOST_SUM_WORDS = 1 << 22 };

typedef struct Filling {
    Search *search;
    Multiset *unused;
    uint32_t stick_length, stick_count;
    uint64_t *sum_tables; /* one for each stick; NULL if they are off or too large */
    Memo failed_sets;
    uint64_t give_up_at; /* a node count */
} Filling;

/* The stick in hand. */
typedef struct OpenStick {
    uint32_t number;
    uint32_t room;
    uint32_t last_kind; /* later pieces are no longer than this */
} OpenStick;

static PackingOutcome extend(Filling *state, OpenStick stick);
static PackingOutcome start_stick(Filling *state, uint32_t number);

static Sums sums_of(const Filling *state, uint32_t stick)
{
    const uint32_t length = state->stick_length;
    return (Sums){state->sum_tables + stick * sums_words(state->unused, length),
                  sums_row_words(length)};
}

static PackingOutcome try_piece(Filling *state, OpenStick stick, uint32_t kind, bool guess)
{
    Search *const search = state->search;
    const uint32_t length = state->unused->kinds[kind].size;
    if (!search_work(search, state->unused->kind_count) || !search_enter(search, guess))
        return OVER;
    trace_move(search, (Move){.place = stick.number, .value = length});
    SAY(search, "stick %u: place %u", stick.number + 1, length);
    assert(kind >= stick.last_kind && length <= stick.room);
    stick.last_kind = kind;
    stick.room -= length;

    multiset_take(state->unused, kind, stick.number);
    const PackingOutcome outcome =
        stick.room > 0 ? extend(state, stick) : start_stick(state, stick.number + 1);
    multiset_put_back(state->unused, kind);

    search_leave(search);
    return outcome;
}

/* The first kind from `kind` on that is worth placing, or else kind_count. All of them fit. */
static uint32_t next_kind(Filling *state, OpenStick stick, uint32_t kind)
{
    const Multiset *const unused = state->unused;
    for (; kind < unused->kind_count; kind++) {
        if (unused->kinds[kind].left == 0)
            continue;

        /* The stick must come out exact, and only pieces no longer than this one can follow. */
        if (!state->sum_tables ||
            sums_can_fill(sums_of(state, stick.number), unused, kind, stick.room))
            break;
        rule_fired(state->search, SUBSET_SUMS);
    }
    return kind;
}

static PackingOutcome extend(Filling *state, OpenStick stick)
{
    /* Several pieces that fill the room could trade places with one that does. If that one is too
     * long to come next, an earlier branch has made this stick with it. */
    const Multiset *const unused = state->unused;
    uint32_t kind = multiset_first_fitting(unused, stick.room);
    if (kind < unused->kind_count && unused->kinds[kind].size == stick.room &&
        unused->kinds[kind].left > 0 && prune(state->search, EXACT_FIT))
        return kind < stick.last_kind ? FAILED : try_piece(state, stick, kind, false);

    kind = next_kind(state, stick, kind > stick.last_kind ? kind : stick.last_kind);
    for (bool guess = false; kind < unused->kind_count;) {
        if (guess && state->search->counters.nodes >= state->give_up_at)
            return UNDECIDED;
        const uint32_t rival = next_kind(state, stick, kind + 1);
        guess |= rival < unused->kind_count;
        const PackingOutcome outcome = try_piece(state, stick, kind, guess);
        if (outcome != FAILED)
            return outcome;
        kind = rival;
    }
    return FAILED;
}

static PackingOutcome start_stick(Filling *state, uint32_t number)
{
    Search *const search = state->search;
    const Multiset *const unused = state->unused;
    const uint32_t length = state->stick_length;
    if (number == state->stick_count) {
        search_found(search, &(Witness){length, unused->bin_of, unused->pieces.count});
        return OVER;
    }

    /* How the other pieces were put together makes no difference to those that are left. That holds
     * only between sticks and for one length, so the memo lasts for one call of fill_sticks(). */
    if (memo_find(&state->failed_sets, unused->key) && prune(search, MEMO))
        return FAILED;

    /* The longest piece is in some stick, and empty sticks are interchangeable. */
    uint32_t longest = 0;
    while (unused->kinds[longest].left == 0)
        longest++;
    if (state->sum_tables) {
        if (!search_work(search, sums_words(unused, length)))
            return OVER;
        sums_tabulate(sums_of(state, number), unused, longest + 1);
    }
    const PackingOutcome outcome =
        try_piece(state, (OpenStick){number, .room = length}, longest, false);
    if (outcome == FAILED && rule_on(search, MEMO))
        memo_store(&state->failed_sets, unused->key, NULL);
    return outcome;
}

/* Reports sticks of this length if it finds them. It gives up at the first dead end after it has
 * entered `node_limit` nodes, which may be NO_NODE_LIMIT. The multiset is left as it was. */
static PackingOutcome fill_sticks(Multiset *unused, uint32_t stick_length, uint64_t node_limit,
                                  Search *search)
{
    Filling state = {.search = search,
                     .unused = unused,
                     .stick_length = stick_length,
                     .stick_count = (uint32_t)unused->pieces.total / stick_length,
                     .failed_sets = memo_new(&search->memory, unused->key_words, 0),
                     .give_up_at = search->counters.nodes + node_limit};
    const uint64_t words = (uint64_t)state.stick_count * sums_words(unused, stick_length);
    if (rule_on(search, SUBSET_SUMS) && words <= MOST_SUM_WORDS)
        state.sum_tables = memory_try_alloc(&search->memory, words, sizeof(uint64_t));

    const PackingOutcome outcome = start_stick(&state, 0);

    memo_clear(&state.failed_sets);
    memory_free(&search->memory, state.sum_tables);
    return outcome;
}

/* ---- The lengths ---- */

enum { QUICK_NODES_PER_PIECE = 2 };

static PackingOutcome decide_length(Multiset *unused, uint32_t length, Search *search)
{
    const PackingJob job = {
        unused,
        .capacity = length,
        .bin_count = (uint32_t)(unused->pieces.total / length),
        .grain = 1,
        .answer = length,
        .bin_noun = "stick",
        .rules = {EXACT_FIT, PATTERN_LP, ROUNDING, INHERIT_BANS, LAST_FAILURE, RESTARTS}};
    PackingOutcome outcome = UNDECIDED;
    if (rule_on(search, PATTERN_LP) && branch_and_price_is_affordable(&job)) {
        if (prune(search, QUICK_LOOK))
            outcome =
                fill_sticks(unused, length, QUICK_NODES_PER_PIECE * unused->pieces.count, search);
        if (outcome == UNDECIDED)
            outcome = branch_and_price(&job, search);
    }
    return outcome == UNDECIDED ? fill_sticks(unused, length, NO_NODE_LIMIT, search) : outcome;
}

static void solve(const void *instance, Search *search)
{
    const Sticks *const sticks = instance;
    Multiset unused;
    if (sticks->count == 0 ||
        !multiset_init(sticks->pieces, sticks->count, &search->memory, &unused))
        return;
    const uint32_t total = (uint32_t)unused.pieces.total;
    PackingOutcome outcome = FAILED;
    for (uint32_t count = total / unused.pieces.largest; count > 0 && outcome != OVER; count--) {
        if (total % count != 0)
            continue;
        if (!search_enter(search, false))
            return;
        const uint32_t length = total / count;
        trace_aim(search, length);
        SAY(search, "try length %u: the total is %u x %u", length, count, length);
        outcome = decide_length(&unused, length, search);
        search_leave(search);
    }
}

const Solver dfs_sticks = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
