/* Give each item any price, and call an option's cost less the price of its weights its reduced
 * cost. A solution costs the price of all the weight that it gives, plus its options' reduced
 * costs. The needs bound the first, and the negative reduced costs the second. If that bound is
 * above 0 even when all options are taken to be free, there is no solution (Farkas's lemma).
 *
 * The simplex method only suggests the prices, and the bound is worked out in integers. Options far
 * outnumber items, so the simplex is given just a few. Those that spoil the bound join them, and it
 * runs again: this is known as sifting. */
#include "dlx/linear/lp_bound.h"

#include <math.h>

#include "core/random.h"
#include "dlx/linear/simplex.h"

enum { PIVOTS_PER_ROW = 100, MOST_ROUNDS = 1000, OPTIONS_PER_ENTRANT = 16, FEW_PER_ROW = 4 };
enum { MOST_SNAPSHOTS = 64, MOST_SNAPSHOT_BYTES = 1 << 27 };
static const double PERTURBATION = 1e-7, WHOLE = 1e-6, MOST_SUM = 0x1p60;
static const double RAY_NOISE = 2e-7, COST_NOISE = 1e-9, LEAST_TYPICAL_USE = 0.4;

/* An option that is to join the simplex. The live options are dealt into groups, and each group
 * puts forward the one with the most negative reduced cost. */
typedef struct Entrant {
    int64_t reduced_cost;
    uint32_t option;
} Entrant;

/* The simplex as it was at some depth of the search. */
typedef struct Snapshot {
    void *block;
    size_t depth;
} Snapshot;

struct LpBound {
    Simplex *lp;
    uint32_t *column_of; /* per option; 0 if it has none */
    Entrant *entrants;
    uint32_t group_count, next_sample;
    double mean_cost, dearest;          /* of an option; 0 if costs do not matter */
    Snapshot snapshots[MOST_SNAPSHOTS]; /* a stack; the blocks above its top are kept for reuse */
    uint32_t snapshot_count;

    /* The proof. Prices, and the total that they prove, are in parts of 1/unit. */
    int64_t unit;     /* 0 if options are taken to be free */
    int64_t noise;    /* a reduced cost must be below minus this to make an entrant */
    int64_t total;    /* INT64_MIN once it is too low to prove anything */
    int64_t prices[]; /* per item */
};

LpBound *lp_bound_new(const Matrix *matrix, Progress *progress, bool by_cost)
{
    Memory *const memory = &progress->search->memory;
    LpBound *const bound =
        memory_try_alloc(memory, 1, sizeof *bound + matrix->item_count * sizeof *bound->prices);
    if (!bound)
        return NULL;
    bound->lp = simplex_new(matrix, progress);
    bound->group_count = bound->lp ? bound->lp->rows / 4 + 8 : 0;
    bound->entrants = memory_try_alloc(memory, bound->group_count, sizeof *bound->entrants);
    bound->column_of = memory_try_alloc(memory, matrix->option_count, sizeof *bound->column_of);
    if (!bound->lp || !bound->entrants || !bound->column_of) {
        lp_bound_free(bound, memory);
        return NULL;
    }
    for (uint32_t option = 0; by_cost && option < matrix->option_count; option++) {
        const double cost = (double)matrix->options[option].cost;
        bound->mean_cost += cost / matrix->option_count;
        bound->dearest = cost > bound->dearest ? cost : bound->dearest;
    }
    return bound;
}

void lp_bound_free(LpBound *bound, Memory *memory)
{
    if (!bound)
        return;
    for (uint32_t i = 0; i < MOST_SNAPSHOTS; i++)
        memory_free(memory, bound->snapshots[i].block);
    memory_free(memory, bound->lp);
    memory_free(memory, bound->entrants);
    memory_free(memory, bound->column_of);
    memory_free(memory, bound);
}

/* The option's cost for the simplex. A slight perturbation keeps ties from stalling it. */
static double cost_for_simplex(const LpBound *bound, uint32_t option)
{
    const double noise = 1 + (double)(scramble(option) >> 11) * 0x1p-53;
    if (bound->mean_cost == 0)
        return noise;
    return (double)bound->lp->matrix->options[option].cost / bound->mean_cost +
           PERTURBATION * noise;
}

/* Sets a live option's bound and reduced cost, when the simplex has its duals in `prices`. Where
 * costs do not matter, any reduced cost will do that leaves the column where it is. */
static void load_option(const LpBound *bound, const Residual *residual, Column *column)
{
    column->upper = (double)most_uses(residual, column->option);
    if (column->row != NO_ROW)
        return;
    const double cost = cost_for_simplex(bound, column->option);
    if (bound->mean_cost > 0)
        column->reduced_cost = cost - simplex_worth(bound->lp, column->option);
    else
        column->reduced_cost = column->value > 0 ? -cost : cost;
}

static void add_column(const LpBound *bound, const Residual *residual, uint32_t option)
{
    Simplex *const lp = bound->lp;
    bound->column_of[option] = lp->column_count;
    lp->columns[lp->column_count] = (Column){.option = option, .row = NO_ROW};
    load_option(bound, residual, &lp->columns[lp->column_count++]);
}

/* Tells the simplex what the items need now, and which of its options are live. Unless there are
 * many, it gets them all, since one run is then quicker than sifting. */
static void load_residual(const LpBound *bound, const Residual *residual)
{
    Simplex *const lp = bound->lp;
    if (lp->pivots > PIVOTS_PER_ROW * (uint64_t)lp->rows)
        simplex_reset(lp);
    for (uint32_t row = 0; row < lp->rows; row++) {
        lp->columns[row].lower = -(double)residual->room[lp->item_of[row]] * lp->scales[row];
        lp->columns[row].upper = -(double)need_of(residual, lp->item_of[row]) * lp->scales[row];
    }
    for (uint32_t i = lp->rows; i < lp->column_count; i++)
        lp->columns[i].upper = 0;
    simplex_set_duals(lp);
    const bool takes_all =
        residual->live_count <=
        (bound->mean_cost > 0 ? lp->column_capacity - lp->rows : FEW_PER_ROW * lp->rows);
    for (uint32_t i = 0; i < residual->live_count; i++) {
        const uint32_t option = residual->live[i];
        if (bound->column_of[option])
            load_option(bound, residual, &lp->columns[bound->column_of[option]]);
        else if (takes_all && lp->column_count < lp->column_capacity)
            add_column(bound, residual, option);
    }
    add_work(lp->progress, (uint64_t)residual->live_count + 4 * (uint64_t)lp->column_count);
}

/* Drops the unused options that are not live, or whose reduced costs are above the mean. */
static void drop_columns(const LpBound *bound)
{
    Simplex *const lp = bound->lp;
    double sum = 0, count = 0;
    for (uint32_t i = lp->rows; i < lp->column_count; i++) {
        if (lp->columns[i].upper > 0 && lp->columns[i].reduced_cost > 0) {
            sum += lp->columns[i].reduced_cost;
            count++;
        }
    }
    uint32_t kept = lp->rows;
    for (uint32_t i = lp->rows; i < lp->column_count; i++) {
        const Column column = lp->columns[i];
        bound->column_of[column.option] = 0;
        if (column.row == NO_ROW && column.value == 0 &&
            (column.upper == 0 || column.reduced_cost * count >= sum))
            continue;
        if (column.row != NO_ROW)
            lp->basis[column.row] = kept;
        bound->column_of[column.option] = kept;
        lp->columns[kept++] = column;
    }
    lp->column_count = kept;
}

/* False if none has joined the simplex. */
static bool admit_entrants(const LpBound *bound, const Residual *residual)
{
    Simplex *const lp = bound->lp;
    bool admitted = false;
    simplex_set_duals(lp);
    for (uint32_t group = 0; group < bound->group_count; group++) {
        const uint32_t option = bound->entrants[group].option;
        if (option != NO_OPTION && !admitted &&
            lp->column_count + bound->group_count > lp->column_capacity)
            drop_columns(bound);
        if (option == NO_OPTION || lp->column_count == lp->column_capacity)
            continue;
        add_column(bound, residual, option);
        admitted = true;
    }
    return admitted;
}

/* Rounds the simplex's prices, as finely as keeps the dearest option and the price of all the room
 * within MOST_SUM. A live option fits in that room, so no reduced cost overflows. Starts the total
 * with the least that the needs are worth. False if the numbers are too large even so. */
static bool round_prices(LpBound *bound, const Residual *residual, bool is_ray)
{
    const Simplex *const lp = bound->lp;
    const double factor = is_ray ? 1 : bound->mean_cost;
    double sum = is_ray ? 1 : bound->dearest;
    for (uint32_t row = 0; row < lp->rows; row++)
        sum += factor * fabs(lp->prices[lp->item_of[row]]) *
               ((double)residual->room[lp->item_of[row]] + 1);
    if (!(sum < MOST_SUM))
        return false;
    const double unit = floor(MOST_SUM / sum);
    bound->unit = is_ray ? 0 : (int64_t)unit;
    bound->total = 0;
    bound->noise = (int64_t)(unit * (is_ray ? RAY_NOISE : COST_NOISE * factor));
    for (uint32_t row = 0; row < lp->rows; row++) {
        const uint32_t item = lp->item_of[row];
        const int64_t price = bound->prices[item] = (int64_t)(lp->prices[item] * factor * unit);
        bound->total +=
            price * (int64_t)(price > 0 ? need_of(residual, item) : residual->room[item]);
    }
    return true;
}

static inline int64_t reduced_cost_of(const LpBound *bound, const Matrix *matrix, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    int64_t cost = (int64_t)matrix->options[option].cost * bound->unit;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        cost -= bound->prices[entries[i].item] * entries[i].weight;
    return cost;
}

/* Lowers the total by the negative reduced costs of the live options `first`, `first + stride`, and
 * so on. True if some of those are entrants. */
static bool price_sample(LpBound *bound, const Residual *residual, uint32_t first, uint32_t stride)
{
    assert(stride > 0 && bound->group_count > 0);
    const Matrix *const matrix = residual->matrix;
    bool found = false;
    for (uint32_t i = first; i < residual->live_count; i += stride) {
        const uint32_t option = residual->live[i];
        const int64_t cost = reduced_cost_of(bound, matrix, option);
        if (cost >= 0)
            continue;
        int64_t loss;
        if (bound->total <= 0 ||
            __builtin_mul_overflow(cost, (int64_t)most_uses(residual, option), &loss) ||
            __builtin_add_overflow(bound->total, loss, &bound->total))
            bound->total = INT64_MIN;
        Entrant *const best = &bound->entrants[i / stride % bound->group_count];
        if (cost < -bound->noise && cost < best->reduced_cost && !bound->column_of[option]) {
            *best = (Entrant){cost, option};
            found = true;
        }
    }
    add_work(residual->progress, (uint64_t)(residual->live_count / stride + 1) *
                                     (8 + 2 * matrix->entry_count / (matrix->option_count + 1)));
    return found;
}

/* Returns the least cost that the simplex's prices prove, and finds the entrants. A ray is prices
 * that are to show that there is no solution at all. It is usually spoilt by a great many options,
 * so a sample of them is enough to go on with. */
static uint64_t prove(LpBound *bound, const Residual *residual, bool is_ray)
{
    assert(bound->group_count > 0);
    for (uint32_t group = 0; group < bound->group_count; group++)
        bound->entrants[group] = (Entrant){0, NO_OPTION};
    if (!round_prices(bound, residual, is_ray))
        return 0;
    const uint32_t stride =
        bound->mean_cost > 0
            ? 1
            : residual->live_count / (OPTIONS_PER_ENTRANT * bound->group_count) + 1;
    bound->next_sample = (bound->next_sample + 1) % stride;
    for (uint32_t sample = 0; sample < stride; sample++)
        if (price_sample(bound, residual, (bound->next_sample + sample) % stride, stride) &&
            sample + 1 < stride)
            return 0;
    if (bound->total <= 0)
        return 0;
    return is_ray ? UINT64_MAX : (uint64_t)((bound->total - 1) / bound->unit + 1);
}

/* How far a column's value is from a whole number. */
static double fraction_of(const Column *column)
{
    return fabs(column->value - floor(column->value + 0.5));
}

bool lp_bound_is_diffuse(const LpBound *bound)
{
    const Simplex *const lp = bound->lp;
    double uses = 0, squares = 0;
    for (uint32_t i = lp->rows; i < lp->column_count; i++) {
        uses += lp->columns[i].value;
        squares += lp->columns[i].value * lp->columns[i].value;
    }
    return squares < LEAST_TYPICAL_USE * uses;
}

/* For any solution, the most used option is the likeliest. For the cheapest, both taking an option
 * and dropping it should raise the bound. So it had better be long, and used by about two thirds.
 */
static uint32_t favourite_option(const LpBound *bound)
{
    const Simplex *const lp = bound->lp;
    uint32_t favourite = NO_OPTION;
    double best = 0;
    for (uint32_t i = lp->rows; i < lp->column_count; i++) {
        const Column *const column = &lp->columns[i];
        if (column->upper == 0 || !(column->value > WHOLE))
            continue;
        const double part = column->value - floor(column->value);
        const double length = lp->matrix->options[column->option].length;
        const double merit =
            bound->mean_cost > 0 ? length * part * part * (1 - part) + WHOLE : column->value;
        if (merit > best) {
            best = merit;
            favourite = column->option;
        }
    }
    return favourite;
}

/* The basis of a deep state is a poor start for the next branch of a shallow one, as the options
 * that have come back can have any reduced costs. So the shallow one's is kept, if there is room.
 */
static void save_basis(LpBound *bound)
{
    const Simplex *const lp = bound->lp;
    Memory *const memory = &lp->progress->search->memory;
    if (bound->snapshot_count == MOST_SNAPSHOTS)
        return;
    Snapshot *const top = &bound->snapshots[bound->snapshot_count];
    if (!top->block && bound->snapshot_count < MOST_SNAPSHOT_BYTES / lp->bytes &&
        lp->bytes < memory_left(memory) / 2)
        top->block = memory_try_alloc(memory, lp->bytes, 1);
    if (!top->block)
        return;
    memcpy(top->block, lp, lp->bytes);
    top->depth = lp->progress->depth;
    bound->snapshot_count++;
    add_work(lp->progress, lp->bytes / 8);
}

static void restore_basis(LpBound *bound)
{
    Simplex *const lp = bound->lp;
    const void *block = NULL;
    while (bound->snapshot_count > 0 &&
           bound->snapshots[bound->snapshot_count - 1].depth >= lp->progress->depth)
        block = bound->snapshots[--bound->snapshot_count].block;
    if (!block)
        return;
    for (uint32_t i = lp->rows; i < lp->column_count; i++)
        bound->column_of[lp->columns[i].option] = 0;
    memcpy(lp, block, lp->bytes);
    for (uint32_t i = lp->rows; i < lp->column_count; i++)
        bound->column_of[lp->columns[i].option] = i;
}

LpAnswer lp_bound_solve(LpBound *bound, const Residual *residual, uint64_t until)
{
    Simplex *const lp = bound->lp;
    const uint64_t gap = cost_gap(&residual->costs), start = lp->progress->work;
    const uint64_t patience =
        PIVOTS_PER_ROW * (uint64_t)lp->rows * (lp->rows + 32) * lp->column_capacity;
    const double limit = bound->mean_cost > 0
                             ? ((double)gap - 1) / bound->mean_cost + 2 * PERTURBATION * lp->rows
                             : INFINITY;
    LpAnswer answer = {0, NO_OPTION};
    SimplexResult result;
    uint32_t rounds = 0;
    restore_basis(bound);
    load_residual(bound, residual);
    do {
        bound->unit = 0;
        result = simplex_run(lp, limit, until < start + patience ? until : start + patience);
        if (result == SIMPLEX_UNFINISHED || (result == SIMPLEX_OPTIMAL && bound->mean_cost == 0))
            break;
        answer.least_cost = prove(bound, residual, result == SIMPLEX_INFEASIBLE);
        if (answer.least_cost >= gap)
            return answer;
    } while (++rounds < MOST_ROUNDS && admit_entrants(bound, residual));
    if (result == SIMPLEX_OPTIMAL || result == SIMPLEX_TOO_COSTLY)
        answer.favourite = favourite_option(bound);
    else if (lp->progress->work < until)
        simplex_reset(lp); /* rounding errors have spoilt this basis */
    if (bound->mean_cost > 0 && answer.favourite != NO_OPTION &&
        fraction_of(&lp->columns[bound->column_of[answer.favourite]]) > WHOLE)
        save_basis(bound);
    return answer;
}

void lp_bound_filter(const LpBound *bound, Residual *residual)
{
    Links *const links = residual->links;
    const uint64_t gap = cost_gap(&residual->costs);
    int64_t spare;
    if (bound->unit == 0 || gap == NO_CUTOFF ||
        __builtin_mul_overflow((int64_t)gap - 1, bound->unit, &spare) ||
        __builtin_sub_overflow(spare, bound->total, &spare))
        return;
    const size_t trail_length = links->trail_length;
    for (uint32_t i = 0; i < residual->live_count; i++)
        if (reduced_cost_of(bound, residual->matrix, residual->live[i]) > spare)
            remove_option(links, first_node(links, residual->live[i]));
    if (links->trail_length > trail_length)
        rule_fired(residual->progress->search, DLX_LP_BOUND);
}
