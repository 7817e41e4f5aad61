#include "dfs/linear/simplex.h"

#include <math.h>

/* How far an amount may be out of bounds, or a reduced cost have the wrong sign; and the least
 * number that is safe to divide by. */
static const double AMOUNT_TOLERANCE = 1e-7, COST_TOLERANCE = 1e-8, LEAST_PIVOT = 1e-6;

/* ---- The program ---- */

bool simplex_add_entry(Simplex *lp, uint32_t row)
{
    return PUSH(lp->memory, lp->entries, row);
}

bool simplex_add_column(Simplex *lp, double cost, double high)
{
    const size_t count = lp->variables.count;
    const LpVariable variable = {cost,
                                 0,
                                 high,
                                 .first = count ? lp->variables.at[count - 1].end : 0,
                                 .end = (uint32_t)lp->entries.count,
                                 .slot = NOT_BASIC};
    return PUSH(lp->memory, lp->variables, variable);
}

bool simplex_open(Simplex *lp, uint32_t rows, Memory *memory)
{
    *lp = (Simplex){memory, .rows = rows};
    if (!inverse_open(&lp->inverse, rows, memory) || !ALLOCATE(memory, lp->basis, rows) ||
        !ALLOCATE(memory, lp->amounts, rows) || !ALLOCATE(memory, lp->prices, rows) ||
        !ALLOCATE(memory, lp->first_in_row, rows + 1) || !ALLOCATE(memory, lp->mover_in, rows) ||
        !ALLOCATE(memory, lp->vector, lp->inverse.stride) || !ALLOCATE(memory, lp->product, rows))
        return false;
    for (uint32_t row = 0; row < rows; row++) {
        if (!simplex_add_entry(lp, row) || !simplex_add_column(lp, 0, 0))
            return false;
        lp->basis[row] = lp->variables.at[row].slot = row;
    }
    return true;
}

/* ---- The basis ---- */

static void add_to_vector(Simplex *lp, const LpVariable *variable, double times)
{
    for (uint32_t i = variable->first; i < variable->end; i++)
        lp->vector[lp->entries.at[i]] += times;
}

/* Sets `product` to the amounts of the basis that make up `vector`, and clears that. */
static void express_vector(Simplex *lp, double *product)
{
    lp->work += inverse_multiply(&lp->inverse, lp->vector, product);
    memset(lp->vector, 0, lp->rows * sizeof *lp->vector);
}

static void express_variable(Simplex *lp, uint32_t variable)
{
    add_to_vector(lp, &lp->variables.at[variable], 1);
    express_vector(lp, lp->product);
}

/* The variable must be the one that was last expressed. */
static void exchange(Simplex *lp, uint32_t slot, uint32_t variable)
{
    lp->work += inverse_exchange(&lp->inverse, slot, lp->product);
    lp->variables.at[lp->basis[slot]].slot = NOT_BASIC;
    lp->variables.at[variable].slot = slot;
    lp->basis[slot] = variable;
    lp->age++;
}

/* Each missing variable replaces the unwanted one that gives the largest pivot. */
void simplex_restore(Simplex *lp, const uint32_t *basis)
{
    uint32_t *const is_wanted = memset(lp->mover_in, 0, lp->rows * sizeof *lp->mover_in);
    for (uint32_t i = 0; i < lp->rows; i++)
        if (lp->variables.at[basis[i]].slot != NOT_BASIC)
            is_wanted[lp->variables.at[basis[i]].slot] = true;
    for (uint32_t i = 0; i < lp->rows; i++) {
        if (lp->variables.at[basis[i]].slot != NOT_BASIC)
            continue;
        express_variable(lp, basis[i]);
        uint32_t best = NOT_BASIC;
        double largest = LEAST_PIVOT;
        for (uint32_t slot = 0; slot < lp->rows; slot++)
            if (!is_wanted[slot] && fabs(lp->product[slot]) > largest)
                largest = fabs(lp->product[best = slot]);
        if (best == NOT_BASIC)
            continue;
        exchange(lp, best, basis[i]);
        is_wanted[best] = true;
    }
}

/* Rounding errors pile up in the inverse, so now and then it is rebuilt from the identity. */
static void reinvert(Simplex *lp)
{
    uint32_t *const basis = memcpy(lp->first_in_row, lp->basis, lp->rows * sizeof *lp->basis);
    for (uint32_t slot = 0; slot < lp->rows; slot++)
        lp->variables.at[basis[slot]].slot = NOT_BASIC;
    for (uint32_t slot = 0; slot < lp->rows; slot++)
        lp->basis[slot] = lp->variables.at[slot].slot = slot;
    inverse_reset(&lp->inverse);
    simplex_restore(lp, basis);
    lp->age = 0;
}

/* ---- A start from any basis ---- */

/* Adds a multiple of a row of the inverse to the prices. */
static void move_prices(Simplex *lp, uint32_t slot, double times)
{
    const double *restrict const row = inverse_row(&lp->inverse, slot);
    double *restrict const prices = lp->prices;
    for (size_t i = 0; times != 0 && i < lp->rows; i++)
        prices[i] += times * row[i];
}

/* Puts a variable at the bound that its reduced cost calls for, and lists it if it can move. */
static void place_variable(Simplex *lp, uint32_t number)
{
    LpVariable *const variable = &lp->variables.at[number];
    const bool moves = variable->low < variable->high, is_basic = variable->slot != NOT_BASIC;
    double reduced_cost = variable->cost;
    for (uint32_t i = variable->first; i < variable->end; i++) {
        reduced_cost -= lp->prices[lp->entries.at[i]];
        lp->first_in_row[lp->entries.at[i]] += moves;
    }
    if (fabs(reduced_cost) > COST_TOLERANCE)
        variable->is_high = reduced_cost < 0;
    const double amount = variable->is_high ? variable->high : variable->low;
    if (is_basic && moves) {
        lp->mover_in[variable->slot] = (uint32_t)lp->movers.count;
    } else if (!is_basic && amount != 0) {
        add_to_vector(lp, variable, -amount);
        lp->bound += reduced_cost * amount;
    }
    if (moves)
        lp->movers.at[lp->movers.count++] = (Mover){reduced_cost,
                                                    is_basic            ? 0.F
                                                    : variable->is_high ? -1.F
                                                                        : 1.F,
                                                    number};
}

/* A counting sort. It fills each list from its end, which leaves first_in_row[] at the starts. */
static void list_movers_by_row(Simplex *lp)
{
    for (uint32_t row = 0; row < lp->rows; row++)
        lp->first_in_row[row + 1] += lp->first_in_row[row];
    for (uint32_t mover = (uint32_t)lp->movers.count; mover-- > 0;) {
        const LpVariable variable = lp->variables.at[lp->movers.at[mover].variable];
        for (uint32_t i = variable.first; i < variable.end; i++)
            lp->in_row.at[--lp->first_in_row[lp->entries.at[i]]] = mover;
    }
}

bool simplex_start(Simplex *lp)
{
    enum { LEAST_LIFE = 1000, LIFE_PER_ROW = 8 };
    const size_t count = lp->variables.count;
    lp->movers.count = 0;
    if (!MAKE_ROOM(lp->memory, lp->movers, count) || !MAKE_ROOM(lp->memory, lp->rates, count) ||
        !MAKE_ROOM(lp->memory, lp->candidates, count) ||
        !MAKE_ROOM(lp->memory, lp->in_row, lp->entries.count))
        return false;
    if (lp->age > LEAST_LIFE + LIFE_PER_ROW * lp->rows)
        reinvert(lp);
    lp->bound = lp->first_in_row[lp->rows] = 0;
    for (uint32_t row = 0; row < lp->rows; row++) {
        lp->prices[row] = lp->first_in_row[row] = 0;
        lp->mover_in[row] = NOT_BASIC;
    }
    for (uint32_t slot = 0; slot < lp->rows; slot++)
        move_prices(lp, slot, lp->variables.at[lp->basis[slot]].cost);
    for (uint32_t variable = 0; variable < count; variable++)
        if (lp->variables.at[variable].low != 0 || lp->variables.at[variable].high != 0)
            place_variable(lp, variable);
    list_movers_by_row(lp);
    express_vector(lp, lp->amounts);
    lp->work +=
        2 * count + 5 * (uint64_t)lp->first_in_row[lp->rows] + (uint64_t)lp->rows * lp->rows / 4;
    return true;
}

/* ---- A pivot ---- */

/* By how much a basic amount is over its bounds; or below 0, under them. */
static double excess_in(const Simplex *lp, uint32_t slot)
{
    const LpVariable *const variable = &lp->variables.at[lp->basis[slot]];
    const double amount = lp->amounts[slot];
    return amount > variable->high  ? amount - variable->high
           : amount < variable->low ? amount - variable->low
                                    : 0;
}

/* Steepest edge: the slot whose excess is largest for the length of the step that the prices must
 * take. It needs several times fewer pivots than the largest excess. NOT_BASIC if none has any. */
static uint32_t leaving_slot(const Simplex *lp)
{
    uint32_t leaving = NOT_BASIC;
    double steepest = 0;
    for (uint32_t slot = 0; slot < lp->rows; slot++) {
        const double excess = excess_in(lp, slot);
        if (fabs(excess) > AMOUNT_TOLERANCE &&
            excess * excess > steepest * lp->inverse.norms[slot]) {
            steepest = excess * excess / lp->inverse.norms[slot];
            leaving = slot;
        }
    }
    return leaving;
}

/* Works out how fast each mover's reduced cost falls as the prices move to lessen the excess. The
 * candidates are those for which it heads towards 0. Returns how many they are. */
static uint32_t find_candidates(Simplex *lp, uint32_t slot, double sign)
{
    const double *const row = inverse_row(&lp->inverse, slot);
    double *const rates = memset(lp->rates.at, 0, lp->movers.count * sizeof *lp->rates.at);
    for (uint32_t i = 0; i < lp->rows; i++) {
        if (fabs(row[i]) < 1e-11)
            continue;
        const double rate = sign * row[i];
        const uint32_t *const end = lp->in_row.at + lp->first_in_row[i + 1];
        for (const uint32_t *mover = lp->in_row.at + lp->first_in_row[i]; mover < end; mover++)
            rates[*mover] += rate;
        lp->work += 8 + (lp->first_in_row[i + 1] - lp->first_in_row[i]) * 2 / 3;
    }
    uint32_t count = 0;
    for (uint32_t mover = 0; mover < lp->movers.count; mover++) {
        lp->candidates.at[count] = mover;
        count += rates[mover] * lp->movers.at[mover].direction > LEAST_PIVOT;
    }
    return count;
}

static double range_of(const Simplex *lp, uint32_t mover)
{
    const LpVariable *const variable = &lp->variables.at[lp->movers.at[mover].variable];
    return variable->high - variable->low;
}

/* How far the prices can move before some candidate's reduced cost is plainly of the wrong sign. */
static double longest_step(const Simplex *lp, uint32_t count)
{
    double step = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t mover = lp->candidates.at[i];
        const double room = fabs(lp->movers.at[mover].reduced_cost) + COST_TOLERANCE;
        if (room < step * fabs(lp->rates.at[mover]))
            step = room / fabs(lp->rates.at[mover]);
    }
    return step;
}

/* The ratio test. Of the candidates whose reduced costs reach 0 first, the fastest is the safest
 * pivot (Harris). But if the excess would outlast their whole ranges, they just flip to their other
 * bounds, and the prices move on. NOT_BASIC if it outlasts all of them. */
static uint32_t entering_mover(Simplex *lp, uint32_t count, double excess)
{
    uint32_t *const candidates = lp->candidates.at;
    while (count > 0) {
        const double step = longest_step(lp, count);
        uint32_t fastest = NOT_BASIC, later = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t mover = candidates[i];
            const double rate = fabs(lp->rates.at[mover]);
            if (fabs(lp->movers.at[mover].reduced_cost) > step * rate * (1 + 1e-12)) {
                candidates[later++] = mover;
                continue;
            }
            excess -= rate * range_of(lp, mover);
            if (fastest == NOT_BASIC || rate > fabs(lp->rates.at[fastest]))
                fastest = mover;
        }
        lp->work += 2 * (uint64_t)count;
        if (excess <= AMOUNT_TOLERANCE || later == count)
            return fastest;
        count = later;
    }
    return NOT_BASIC;
}

static void flip(Simplex *lp, Mover *mover)
{
    LpVariable *const variable = &lp->variables.at[mover->variable];
    const double change = mover->direction * (variable->high - variable->low);
    add_to_vector(lp, variable, change);
    lp->bound += mover->reduced_cost * change;
    variable->is_high = !variable->is_high;
    mover->direction = -mover->direction;
}

static void move_amounts(Simplex *lp, double times)
{
    for (uint32_t slot = 0; slot < lp->rows; slot++)
        lp->amounts[slot] -= times * lp->product[slot];
}

/* Lowers the reduced costs by a step of the prices, and flips the movers whose sign that changes.
 */
static void move_reduced_costs(Simplex *lp, double step)
{
    bool flipped = false;
    for (uint32_t i = 0; i < lp->movers.count; i++) {
        Mover *const mover = &lp->movers.at[i];
        mover->reduced_cost -= step * lp->rates.at[i];
        if (mover->reduced_cost * mover->direction < -2 * COST_TOLERANCE) {
            flip(lp, mover);
            flipped = true;
        }
    }
    if (flipped) {
        express_vector(lp, lp->product);
        move_amounts(lp, 1);
    }
}

/* The mover enters the basis, and the slot's variable leaves for the bound that it had passed. */
static void enter(Simplex *lp, uint32_t entering, uint32_t slot, bool leaves_high)
{
    Mover *const mover = &lp->movers.at[entering];
    LpVariable *const leaving = &lp->variables.at[lp->basis[slot]];
    const LpVariable *const variable = &lp->variables.at[mover->variable];
    express_variable(lp, mover->variable);
    const double change =
        (lp->amounts[slot] - (leaves_high ? leaving->high : leaving->low)) / lp->product[slot];
    move_amounts(lp, change);
    lp->amounts[slot] = (variable->is_high ? variable->high : variable->low) + change;
    leaving->is_high = leaves_high;
    if (lp->mover_in[slot] != NOT_BASIC)
        lp->movers.at[lp->mover_in[slot]].direction = leaves_high ? -1.F : 1.F;
    lp->mover_in[slot] = entering;
    *mover = (Mover){.variable = mover->variable};
    exchange(lp, slot, mover->variable);
}

LpStatus simplex_pivot(Simplex *lp)
{
    const uint32_t slot = leaving_slot(lp);
    lp->work += 6 * (uint64_t)lp->rows;
    if (slot == NOT_BASIC)
        return LP_OPTIMAL;
    const double excess = excess_in(lp, slot), sign = excess > 0 ? 1 : -1;
    const uint32_t entering = entering_mover(lp, find_candidates(lp, slot, sign), fabs(excess));
    lp->work += 2 * lp->movers.count;
    if (entering == NOT_BASIC) {
        memset(lp->prices, 0, lp->rows * sizeof *lp->prices);
        move_prices(lp, slot, sign);
        return LP_INFEASIBLE;
    }
    const double ratio = lp->movers.at[entering].reduced_cost / lp->rates.at[entering];
    const double step = ratio > 0 ? ratio : 0;
    move_prices(lp, slot, sign * step);
    lp->bound += step * fabs(excess);
    move_reduced_costs(lp, step);
    enter(lp, entering, slot, excess > 0);
    return LP_UNFINISHED;
}

/* The column grows until some basic amount reaches a bound. Of several, the fastest leaves. */
bool simplex_bring_in(Simplex *lp)
{
    const uint32_t entering = (uint32_t)lp->variables.count - 1;
    const LpVariable variable = lp->variables.at[entering];
    express_variable(lp, entering);
    uint32_t leaving = NOT_BASIC;
    double amount = INFINITY, reduced_cost = variable.cost;
    for (uint32_t slot = 0; slot < lp->rows; slot++) {
        const LpVariable *const basic = &lp->variables.at[lp->basis[slot]];
        const double rate = lp->product[slot];
        const double room =
            rate > 0 ? lp->amounts[slot] - basic->low : basic->high - lp->amounts[slot];
        reduced_cost -= rate * basic->cost;
        if (fabs(rate) > LEAST_PIVOT && fmax(room, 0) + 1e-14 < amount * fabs(rate)) {
            amount = (fmax(room, 0) + 1e-14) / fabs(rate);
            leaving = slot;
        }
    }
    if (leaving == NOT_BASIC)
        return false;
    move_prices(lp, leaving, reduced_cost / lp->product[leaving]);
    move_amounts(lp, amount);
    lp->amounts[leaving] = amount;
    lp->variables.at[lp->basis[leaving]].is_high = lp->product[leaving] < 0;
    exchange(lp, leaving, entering);
    return true;
}
