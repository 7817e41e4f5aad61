/* Branch and price, with the branching of Ryan and Foster.
 *
 * Take two pieces. Either some solution has them in one stick, and they may as well be glued into
 * one piece; or none has, and they can be banned from meeting. Both make the LP of lp.h stricter,
 * so sooner or later it refutes the stock, or every piece is a stick. The LP names the pair, so the
 * search goes straight to wherever the trouble is. */
#include "dfs/sticks/glue.h"

#include "dfs/sticks/advice.h"

enum { MOST_KINDS = 600, MOST_TABLE_SIZE = 1 << 23, FIRST_PATIENCE = 64 };

typedef struct Workshop {
    Search *search;
    Pile *pile;
    Stock stock;
    Lp lp; /* open only while one stock is judged */
    Failures failures;
    uint64_t restart_at; /* a node count */
} Workshop;

static Outcome decide(Workshop *workshop, bool may_round);

bool gluing_is_affordable(const Pile *pile, uint32_t stick_length)
{
    return pile->kind_count <= MOST_KINDS &&
           (uint64_t)pile->kind_count * stick_length <= MOST_TABLE_SIZE;
}

static Outcome report_sticks(Workshop *workshop)
{
    const uint32_t length = workshop->stock.stick_length;
    Pile *const pile = workshop->pile;
    if (!stock_name_sticks(&workshop->stock, pile))
        return OVER;
    for (const Piece *piece = pile->pieces.list; piece < pile->pieces.list + pile->pieces.count;
         piece++)
        trace_move(workshop->search,
                   (Move){.place = pile->stick_of[piece->number], .value = piece->length});
    search_found(workshop->search, &(Witness){length, pile->stick_of, pile->pieces.count});
    return OVER;
}

/* Whatever else completes a stick with the one piece could trade places with the other. */
static void glue_exact_fits(Workshop *workshop)
{
    Stock *const stock = &workshop->stock;
    for (Pair pair = {stock->stick_length - 1, 1}; pair.longer >= pair.shorter;
         pair.longer--, pair.shorter++)
        while (stock->counts[pair.shorter] > 0 &&
               stock->counts[pair.longer] > (pair.longer == pair.shorter) &&
               prune(workshop->search, EXACT_FIT)) {
            SAY(workshop->search, "%u and %u make a stick", pair.longer, pair.shorter);
            stock_glue(stock, pair);
        }
}

static Outcome try_gluing(Workshop *workshop, Pair pair)
{
    Search *const search = workshop->search;
    Stock *const stock = &workshop->stock;
    if (search->counters.nodes >= workshop->restart_at && rule_on(search, RESTARTS))
        return UNDECIDED;
    if (!search_enter(search, true))
        return OVER;
    SAY(search, "glue %u to %u", pair.longer, pair.shorter);
    const Mark before = stock->now;
    const uint64_t nodes = search->counters.nodes;
    stock_glue(stock, pair);

    /* A stick that holds the glued piece holds both of its parts. */
    if (stock->now.bans > 0 && prune(search, INHERIT_BANS) && !stock_pass_on_bans(stock, pair))
        return OVER;

    const Outcome outcome = decide(workshop, false);
    if (search->counters.nodes == nodes && rule_on(search, LAST_FAILURE))
        failures_add(&workshop->failures, pair);
    stock_go_back(stock, before);
    search_leave(search);
    return outcome;
}

/* Takes the latest sticks apart, but no glue from before `floor`. */
static void undo_sticks(Stock *stock, uint32_t sticks, Mark floor)
{
    Mark mark = stock->now;
    for (; mark.glues > floor.glues; mark.glues--) {
        const Pair last = stock->glues[mark.glues - 1];
        if (last.longer + last.shorter == stock->stick_length && sticks-- == 0)
            break;
    }
    stock_go_back(stock, mark);
}

/* The sticks glued since `before` are only a guess, so their failure proves nothing. The last are
 * the least likely: ever more of them are taken apart. True if the search is over. */
static bool try_likely_sticks(Workshop *workshop, Mark before)
{
    Search *const search = workshop->search;
    Stock *const stock = &workshop->stock;
    for (uint32_t undone = 0; stock->now.glues > before.glues; undone = 2 * undone + 1) {
        if (!search_enter(search, true))
            return true;
        SAY(search, "set aside the likeliest sticks, which leaves %u", stock_sticks_left(stock));
        if (decide(workshop, undone == 0) == OVER)
            return true;
        search_leave(search);
        undo_sticks(stock, undone + 1, before);
    }
    return false;
}

/* Undecided if the search has to go on. Then `pair` is the one to branch on, if the LP knows any,
 * and the likeliest sticks are glued if that is asked for. */
static Outcome consult_lp(Workshop *workshop, bool may_round, Pair *pair)
{
    Search *const search = workshop->search;
    Lp *const lp = &workshop->lp;
    if (!lp_open(lp, &workshop->stock, search))
        return OVER;

    /* Whole sticks are a special case of fractions of sticks. */
    const bool refuted = lp_refutes(lp);
    if (refuted) {
        SAY(search, "not even fractions of sticks can use up these pieces");
        rule_fired(search, PATTERN_LP);
    } else if (choose_pair(lp, &workshop->failures, pair) && may_round && prune(search, ROUNDING)) {
        glue_likely_sticks(lp, &workshop->stock);
    }
    lp_close(lp);
    return !search_running(search) ? OVER : refuted ? FAILED : UNDECIDED;
}

static Outcome branch(Workshop *workshop, bool may_round)
{
    for (;; may_round = false) {
        const Mark before = workshop->stock.now;
        Pair pair = {0};
        Outcome outcome = consult_lp(workshop, may_round, &pair);
        if (outcome != UNDECIDED || pair.longer == 0)
            return outcome;
        if (try_likely_sticks(workshop, before))
            return OVER;
        outcome = try_gluing(workshop, pair);
        if (outcome != FAILED)
            return outcome;
        SAY(workshop->search, "so %u and %u never share a stick", pair.longer, pair.shorter);
        if (!stock_ban(&workshop->stock, pair))
            return OVER;
    }
}

static Outcome decide(Workshop *workshop, bool may_round)
{
    Stock *const stock = &workshop->stock;
    const Mark before = stock->now;
    glue_exact_fits(workshop);
    const Outcome outcome =
        stock_sticks_left(stock) == 0 ? report_sticks(workshop) : branch(workshop, may_round);
    stock_go_back(stock, before);
    return outcome;
}

Outcome glue_sticks(Pile *pile, uint32_t stick_length, Search *search)
{
    Workshop workshop = {.search = search, .pile = pile};
    if (!stock_open(&workshop.stock, pile, stick_length, &search->memory))
        return OVER;

    /* The first pairs are chosen before anything has failed, and a poor choice there multiplies all
     * the work below it. A new start keeps the failures. Patience grows, so one run will finish. */
    Outcome outcome = UNDECIDED;
    for (uint64_t patience = FIRST_PATIENCE;; patience *= 4) {
        workshop.restart_at = search->counters.nodes + patience;
        outcome = decide(&workshop, patience == FIRST_PATIENCE);
        if (outcome != UNDECIDED || search->counters.nodes < workshop.restart_at ||
            !prune(search, RESTARTS))
            break;
    }
    stock_close(&workshop.stock);
    return outcome;
}
