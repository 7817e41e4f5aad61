/* Sticks, fast.
 *
 * The tree is that of book.c: each stick starts with the longest piece left, and takes the others
 * longest first. Subset sums remove the dead ends within a stick, and a memo the repeats between
 * sticks. That settles most piles at once.
 *
 * The rest fail for a reason that concerns all the sticks together, such as too few odd pieces, and
 * which no single stick shows. So where a quick look does not decide a pile, the search asks the
 * pattern LP of lp.h, which either proves it hopeless or says which sticks to try first. */
#include "core/memo.h"
#include "dfs/solvers.h"
#include "dfs/sticks/lp.h"
#include "dfs/sticks/sums.h"

enum { EXACT_FIT, SUBSET_SUM, MEMO, QUICK_LOOK, LP_BOUND, LP_FIRST, OLD_PRICES, RULE_COUNT };

static const Rule rules[RULE_COUNT] = {
    [EXACT_FIT] = {"exact-fit", RULE_EQUIVALENCE,
                   "never fill with several pieces a room that one piece fills"},
    [SUBSET_SUM] = {"subset-sum", RULE_FEASIBILITY,
                    "place a piece only if shorter ones can then complete its stick"},
    [MEMO] = {"memo", RULE_MEMO, "remember piles that could not be made into sticks"},
    [QUICK_LOOK] = {"quick-look", RULE_ORDER, "search a pile briefly before paying for its LP"},
    [LP_BOUND] = {"lp-bound", RULE_FEASIBILITY,
                  "turn back when even fractions of sticks cannot use up the pile"},
    [LP_FIRST] = {"lp-first", RULE_ORDER, "first try the sticks that the LP uses most"},
    [OLD_PRICES] = {"old-prices", RULE_MEMO,
                    "try the proofs of earlier LPs before solving another"},
};

enum { MOST_SUM_WORDS = 1 << 22, QUICK_NODES_PER_PIECE = 4 };

#define NEVER UINT64_MAX

typedef enum Outcome {
    FAILED,    /* the pile makes no sticks this way */
    UNDECIDED, /* a quick look has used up its nodes */
    OVER,      /* solved, or out of budget */
} Outcome;

typedef struct Assembly {
    Search *search;
    Pile pile;
    uint32_t stick_length, stick_count;
    uint64_t *sum_tables; /* one for each stick; NULL if they are off or too large */
    Memo failed_piles;
    bool lp_allowed;
    Lp *lp;              /* NULL until it is first needed */
    uint64_t give_up_at; /* the node count that ends the quick look; otherwise NEVER */
} Assembly;

/* The stick in hand. */
typedef struct Stick {
    uint32_t number;
    uint32_t room;
    uint32_t last_kind;   /* later pieces are no longer than this */
    const uint32_t *plan; /* the pieces to come, if the LP has chosen them */
} Stick;

static Outcome extend(Assembly *assembly, Stick stick);
static Outcome start_stick(Assembly *assembly, uint32_t number, const uint32_t *plan);

/* ---- Within a stick ---- */

static Sums sums_of(const Assembly *assembly, uint32_t stick)
{
    const uint32_t length = assembly->stick_length;
    return (Sums){assembly->sum_tables + stick * sums_words(&assembly->pile, length),
                  sums_row_words(length)};
}

static Outcome try_piece(Assembly *assembly, Stick stick, uint32_t kind, bool guess)
{
    Search *const search = assembly->search;
    const uint32_t length = assembly->pile.kinds[kind].length;
    if (!search_work(search, assembly->pile.kind_count) || !search_enter(search, guess))
        return OVER;
    trace_move(search, (Move){.place = stick.number, .value = length});
    SAY(search, "stick %u: place %u", stick.number + 1, length);
    stick.last_kind = kind;
    stick.room -= length;

    pile_take(&assembly->pile, kind, stick.number);
    const Outcome outcome = stick.room > 0 ? extend(assembly, stick)
                                           : start_stick(assembly, stick.number + 1, stick.plan);
    pile_put_back(&assembly->pile, kind);

    search_leave(search);
    return outcome;
}

static Outcome try_planned_piece(Assembly *assembly, Stick stick)
{
    const uint32_t kind = *stick.plan++;
    return try_piece(assembly, stick, kind, stick.room == assembly->stick_length);
}

/* The first kind from `kind` on that is worth placing, or else kind_count. All of them fit. */
static uint32_t next_kind(Assembly *assembly, Stick stick, uint32_t kind)
{
    const Pile *const pile = &assembly->pile;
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
    if (stick.plan)
        return try_planned_piece(assembly, stick);

    /* Several pieces that fill the room could trade places with one that does. If that one is too
     * long to come next, an earlier branch has made this stick with it. */
    const Pile *const pile = &assembly->pile;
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

/* ---- Between sticks ---- */

/* The longest piece is in some stick, and empty sticks are interchangeable. */
static Outcome try_every_stick(Assembly *assembly, uint32_t number)
{
    const Pile *const pile = &assembly->pile;
    uint32_t longest = 0;
    while (pile->kinds[longest].left == 0)
        longest++;
    if (assembly->sum_tables) {
        if (!search_work(assembly->search, sums_words(pile, assembly->stick_length)))
            return OVER;
        sums_tabulate(sums_of(assembly, number), pile, longest + 1);
    }
    return try_piece(assembly, (Stick){number, .room = assembly->stick_length}, longest, false);
}

static Outcome take_quick_look(Assembly *assembly, uint32_t number)
{
    const uint64_t nodes = (uint64_t)QUICK_NODES_PER_PIECE * assembly->pile.pieces.count;
    assembly->give_up_at = assembly->search->counters.nodes + nodes;
    const Outcome outcome = try_every_stick(assembly, number);
    assembly->give_up_at = NEVER;
    return outcome;
}

/* A plan is only a guess, so its failure proves nothing. True if the search is over. */
static bool follow_plan(Assembly *assembly, uint32_t number, const uint32_t *plan)
{
    const Stick stick = {.number = number, .room = assembly->stick_length, .plan = plan};
    return plan && *plan != END_OF_PLAN && try_planned_piece(assembly, stick) == OVER;
}

static Outcome consult_lp(Assembly *assembly, uint32_t number)
{
    Search *const search = assembly->search;
    const Pile *const pile = &assembly->pile;
    if (!assembly->lp && !(assembly->lp = lp_new(pile, assembly->stick_length, &search->memory)))
        return OVER;

    /* Whole sticks are a special case of fractions of sticks. */
    if (lp_refutes(assembly->lp, pile, assembly->stick_count - number, search)) {
        SAY(search, "not even fractions of sticks can use up these pieces");
        return prune(search, LP_BOUND) ? FAILED : UNDECIDED;
    }
    if (!prune(search, LP_FIRST))
        return UNDECIDED;

    uint32_t *plan;
    if (!ALLOCATE(&search->memory, plan, pile->pieces.count + 1))
        return OVER;
    lp_plan(assembly->lp, plan);
    SAY(search, "fractions of sticks would do: try the sticks with the largest fractions");
    const bool over = follow_plan(assembly, number, plan);
    memory_free(&search->memory, plan);
    return over ? OVER : UNDECIDED;
}

/* From the cheapest way to the surest. A quick look stays with the plain search all the way down.
 */
static Outcome decide_pile(Assembly *assembly, uint32_t number)
{
    Search *const search = assembly->search;
    const uint32_t sticks_left = assembly->stick_count - number;

    /* Prices prove the same wherever they came from; see prices.h. */
    if (assembly->lp && rule_on(search, OLD_PRICES) &&
        lp_refutes_again(assembly->lp, &assembly->pile, sticks_left, search)) {
        rule_fired(search, OLD_PRICES);
        return FAILED;
    }

    Outcome outcome = UNDECIDED;
    if (assembly->lp_allowed && assembly->give_up_at == NEVER) {
        if (prune(search, QUICK_LOOK))
            outcome = take_quick_look(assembly, number);
        if (outcome == UNDECIDED)
            outcome = consult_lp(assembly, number);
    }
    return outcome == UNDECIDED ? try_every_stick(assembly, number) : outcome;
}

static Outcome start_stick(Assembly *assembly, uint32_t number, const uint32_t *plan)
{
    Search *const search = assembly->search;
    const Pile *const pile = &assembly->pile;
    if (number == assembly->stick_count) {
        search_found(search,
                     &(Witness){assembly->stick_length, pile->stick_of, pile->pieces.count});
        return OVER;
    }

    /* How the other pieces were put together makes no difference to those that are left. */
    if (memo_find(&assembly->failed_piles, pile->key) && prune(search, MEMO))
        return FAILED;

    /* Where a plan fails, the search takes it back stick by stick, so small piles come first. */
    const Outcome outcome =
        follow_plan(assembly, number, plan) ? OVER : decide_pile(assembly, number);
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
    trace_aim(search, length);
    SAY(search, "try length %u: the total is %u x %u", length, stick_count, length);
    assembly->stick_count = stick_count;
    assembly->stick_length = length;
    assembly->lp_allowed = (rule_on(search, LP_BOUND) || rule_on(search, LP_FIRST)) &&
                           lp_is_affordable(&assembly->pile, length);
    const uint64_t words = (uint64_t)stick_count * sums_words(&assembly->pile, length);
    if (rule_on(search, SUBSET_SUM) && words <= MOST_SUM_WORDS)
        assembly->sum_tables = memory_try_alloc(&search->memory, words, sizeof(uint64_t));

    const Outcome outcome = start_stick(assembly, 0, NULL);

    memo_clear(&assembly->failed_piles);
    memory_free(&search->memory, assembly->sum_tables);
    lp_free(assembly->lp, &search->memory);
    assembly->sum_tables = NULL;
    assembly->lp = NULL;
    search_leave(search);
    return outcome;
}

static void solve(const void *instance, Search *search)
{
    Assembly assembly = {.search = search, .give_up_at = NEVER};
    if (!pile_up(instance, &search->memory, &assembly.pile))
        return;
    assembly.failed_piles = memo_new(&search->memory, assembly.pile.key_words, 0);
    const Pieces *const pieces = &assembly.pile.pieces;
    for (uint32_t count = pieces->total_length / pieces->longest; count > 0; count--)
        if (pieces->total_length % count == 0 && try_stick_count(&assembly, count) == OVER)
            return;
}

const Solver dfs_sticks = {.rules = rules, .rule_count = RULE_COUNT, .solve = solve};
