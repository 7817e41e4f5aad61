#include "dfs/sudoku/shaped/deduce.h"

static void make_due(Propagator *propagator, size_t task)
{
    propagator->due[task / 64] |= UINT64_C(1) << task % 64;
}

bool propagator_open(Propagator *propagator, const Network *network, Memory *memory)
{
    propagator->network = network;
    propagator->single_count = 0;
    if (!ALLOCATE(memory, propagator->due, network->task_words) ||
        !ALLOCATE(memory, propagator->required, network->units.count))
        return false;
    for (size_t task = 0; task < network->units.count + network->equations.count; task++)
        make_due(propagator, task);
    return true;
}

static inline void change(Propagator *propagator, uint32_t cell, Symbols symbols)
{
    const size_t words = propagator->network->task_words;
    const uint64_t *const watches = propagator->network->watches + cell * words;
    uint64_t *const due = propagator->due;
    propagator->candidates[cell] = symbols;
    due[0] |= watches[0];
    for (size_t i = 1; i < words; i++)
        due[i] |= watches[i];
    propagator->singles[propagator->single_count] = (uint16_t)cell;
    propagator->single_count += !several(symbols);
}

void propagator_set(Propagator *propagator, Symbols *candidates, uint32_t cell, Symbols symbols)
{
    propagator->candidates = candidates;
    change(propagator, cell, symbols);
}

/* Leaves a cell only these candidates. False if it has none of them. */
static inline bool keep(Propagator *propagator, uint32_t cell, Symbols symbols, RuleSet by)
{
    const Symbols before = propagator->candidates[cell];
    if (!(before & ~symbols))
        return true;
    propagator->fired |= by;
    if (!(before & symbols))
        return false;
    change(propagator, cell, before & symbols);
    return true;
}

/* A filled cell's symbol leaves its peers. That is the puzzle's own rule, and has no switch. */
static bool tell_peers(Propagator *propagator)
{
    const uint16_t *rivals[SUDOKU_MAX_CELLS];
    while (propagator->single_count > 0) {
        const uint16_t *const cell = &propagator->singles[--propagator->single_count];
        const Symbols symbol = propagator->candidates[*cell];
        const Peers peers = propagator->network->peers[*cell];
        propagator->culprits = (Culprits){cell, .count = 1};
        if (!symbol)
            return false;
        /* Which peers have the symbol is hard to predict, so they are gathered with no branch. */
        uint32_t count = 0;
        for (uint32_t i = 0; i < peers.count; i++) {
            rivals[count] = &peers.at[i];
            count += (propagator->candidates[peers.at[i]] & symbol) != 0;
        }
        for (uint32_t i = 0; i < count; i++) {
            propagator->culprits.cells = rivals[i];
            if (!keep(propagator, *rivals[i], ~symbol, 0))
                return false;
        }
    }
    return true;
}

/* ---- Units ---- */

static Culprits culprits_of(const Unit *unit)
{
    return (Culprits){unit->house.cells, unit->house.size, unit->rules ? NULL : &unit->house};
}

/* What the cells of a unit have among them. */
typedef struct Tally {
    Symbols filled, once, twice; /* the last two of the open cells */
    uint32_t open_count;
    uint16_t open[SUDOKU_MAX_SIDE];
    Symbols candidates[SUDOKU_MAX_SIDE];
} Tally;

static inline void tally_unit(const Propagator *propagator, const House *house, Tally *tally)
{
    Symbols filled = 0, once = 0, twice = 0;
    uint32_t count = 0;
    for (uint32_t place = 0; place < house->size; place++) {
        const Symbols symbols = propagator->candidates[house->cells[place]];
        const Symbols open = several(symbols) ? symbols : 0;
        tally->open[count] = house->cells[place];
        tally->candidates[count] = symbols;
        count += open != 0;
        filled |= symbols ^ open;
        twice |= once & open;
        once |= open;
    }
    tally->filled = filled;
    tally->once = once;
    tally->twice = twice;
    tally->open_count = count;
}

/* Adds what each open cell may take if they share out this set, and is false if they cannot. A cell
 * with one symbol of the set must have that, and so must the only cell that has a symbol. */
static inline bool add_support(const Tally *tally, Symbols set, Symbols *support)
{
    Symbols claimed = 0;
    for (uint32_t i = 0; i < tally->open_count; i++) {
        const Symbols own = tally->candidates[i] & set;
        if (several(own))
            continue;
        if (!(own & ~claimed))
            return false;
        claimed |= own;
    }
    for (uint32_t i = 0; i < tally->open_count; i++) {
        Symbols own = tally->candidates[i] & set;
        own = own & ~tally->twice ? own & ~tally->twice : own;
        support[i] |= several(own) ? own & ~claimed : own;
    }
    return true;
}

/* A cage holds one of its sets. A candidate that is in none of those that still fit can go, and a
 * symbol that is in them all is required. False if none fits. */
static bool apply_sets(Propagator *propagator, const Unit *unit, const Tally *tally,
                       Symbols *required)
{
    Symbols support[SUDOKU_MAX_SIDE];
    bool fits = false;
    memset(support, 0, tally->open_count * sizeof *support);
    for (size_t i = 0; i < unit->sets.count; i++) {
        const Symbols rest = unit->sets.at[i] ^ tally->filled;
        if (!(rest & ~tally->once) && add_support(tally, rest, support)) {
            *required &= rest;
            fits = true;
        }
    }
    for (uint32_t i = 0; fits && i < tally->open_count; i++)
        fits = keep(propagator, tally->open[i], support[i], unit->rules | RULE_BIT(CAGE_SETS));
    return fits;
}

/* A required symbol needs a place. If it has just one, it goes there. */
static bool place_hidden_singles(Propagator *propagator, const Tally *tally, Symbols required)
{
    const Symbols lonely = required & ~tally->twice;
    for (uint32_t i = 0; lonely && i < tally->open_count; i++) {
        const Symbols own = tally->candidates[i] & lonely;
        if (own &&
            (several(own) || !keep(propagator, tally->open[i], own, RULE_BIT(HIDDEN_SINGLE))))
            return false;
    }
    return !(required & ~tally->once);
}

static bool check_unit(Propagator *propagator, size_t number)
{
    const Network *const network = propagator->network;
    const Unit *const unit = &network->units.at[number];
    const bool is_cage = unit->house.kind == HOUSE_CAGE;
    Tally tally;
    if (unit->rules & propagator->rules_off)
        return true;
    tally_unit(propagator, &unit->house, &tally);
    propagator->culprits = culprits_of(unit);
    Symbols required = is_cage ? tally.once : unit->sets.at[0] & ~tally.filled;
    /* A cage that is full must have its sum, whatever the switches. */
    if (is_cage && tally.open_count > 0 && !is_on(CAGE_SETS, propagator->rules_off))
        return true;
    if ((is_cage && !apply_sets(propagator, unit, &tally, &required)) ||
        (is_on(HIDDEN_SINGLE, propagator->rules_off) &&
         !place_hidden_singles(propagator, &tally, required)))
        return false;
    propagator->required[number] = required & tally.twice;
    if (propagator->required[number] && is_on(LOCKED_SYMBOL, propagator->rules_off))
        make_due(propagator, network->units.count + network->equations.count + number);
    return true;
}

/* A required symbol whose places all lie in one other house leaves the rest of that one. */
static bool lock_symbols(Propagator *propagator, size_t number)
{
    const Unit *const unit = &propagator->network->units.at[number];
    const uint32_t every_place = (UINT32_C(1) << unit->house.size) - 1;
    propagator->culprits = culprits_of(unit);
    for (size_t i = 0; i < unit->crossings.count; i++) {
        const Crossing *const crossing = &unit->crossings.at[i];
        Symbols locked = propagator->required[number];
        for (uint32_t rest = every_place ^ crossing->places; rest; rest &= rest - 1)
            locked &= ~propagator->candidates[unit->house.cells[__builtin_ctz(rest)]];
        for (uint32_t k = 0; locked && k < crossing->other_count; k++)
            if (!keep(propagator, crossing->others[k], ~locked, RULE_BIT(LOCKED_SYMBOL)))
                return false;
    }
    return true;
}

/* ---- Equations ---- */

static int32_t last_symbol(Symbols symbols)
{
    return 32 - __builtin_clz(symbols);
}

/* The cells make a total between two extremes. The equation's own total is some way from each, and
 * no one cell can move further than that from its part in that extreme. */
static bool check_equation(Propagator *propagator, const Equation *equation)
{
    const RuleSet rules = equation->is_derived ? RULE_BIT(INNIES_OUTIES) : 0;
    int64_t above_least = equation->total, below_most = -equation->total;
    if (rules & propagator->rules_off)
        return true;
    for (uint32_t i = 0; i < equation->size; i++) {
        const Symbols symbols = propagator->candidates[equation->cells[i]];
        const int32_t low = (int32_t)first_symbol(symbols), high = last_symbol(symbols);
        above_least -= i < equation->added ? low : -high;
        below_most += i < equation->added ? high : -low;
    }
    propagator->culprits = (Culprits){equation->cells, .count = equation->size};
    if (above_least < 0 || below_most < 0)
        return false;
    for (uint32_t i = 0;
         i < equation->size && (above_least < SUDOKU_MAX_SIDE || below_most < SUDOKU_MAX_SIDE);
         i++) {
        const Symbols symbols = propagator->candidates[equation->cells[i]];
        const int64_t high =
            first_symbol(symbols) + (i < equation->added ? above_least : below_most);
        const int64_t low = last_symbol(symbols) - (i < equation->added ? below_most : above_least);
        const Symbols up_to_high = high < SUDOKU_MAX_SIDE ? (UINT32_C(1) << high) - 1 : UINT32_MAX;
        if (!keep(propagator, equation->cells[i],
                  up_to_high & UINT32_MAX << (low > 1 ? low - 1 : 0), rules))
            return false;
    }
    return true;
}

/* ---- The loop ---- */

static bool do_task(Propagator *propagator, size_t task)
{
    const Network *const network = propagator->network;
    const size_t units = network->units.count, equations = network->equations.count;
    if (task < units)
        return check_unit(propagator, task);
    return task < units + equations
               ? check_equation(propagator, &network->equations.at[task - units])
               : lock_symbols(propagator, task - units - equations);
}

/* Does the tasks of one word of the set in turn. One that falls due behind the sweep waits for the
 * next, by when it may have more to see. */
static bool sweep(Propagator *propagator, size_t word)
{
    uint64_t *const due = &propagator->due[word];
    for (uint64_t ahead = UINT64_MAX; *due & ahead;) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(*due & ahead);
        ahead = UINT64_MAX << bit << 1;
        *due &= ~(UINT64_C(1) << bit);
        if (!do_task(propagator, word * 64 + bit) || !tell_peers(propagator))
            return false;
    }
    return true;
}

bool propagator_run(Propagator *propagator, Symbols *candidates, RuleSet rules_off, uint64_t *fired)
{
    const size_t words = propagator->network->task_words;
    uint64_t *const due = propagator->due;
    propagator->candidates = candidates;
    propagator->rules_off = rules_off;
    propagator->fired = 0;
    bool consistent = tell_peers(propagator);
    for (size_t word = 0; consistent && word < words;) {
        const bool has_work = due[word] != 0;
        consistent = sweep(propagator, word);
        word = has_work ? 0 : word + 1;
    }
    memset(due, 0, words * sizeof *due);
    propagator->single_count = 0;
    for (uint32_t rule = 0; rule < DEDUCING_RULES; rule++)
        fired[rule] += propagator->fired >> rule & 1;
    return consistent;
}
