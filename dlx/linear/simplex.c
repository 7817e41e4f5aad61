#include "dlx/linear/simplex.h"

#include <math.h>

enum { MOST_ROWS = 2048, COLUMNS_PER_ROW = 24, SPARE_COLUMNS = 64 };

static const double BOUND_TOLERANCE = 1e-7, COST_TOLERANCE = 1e-10, LEAST_PIVOT = 1e-7;
static const double NEGLIGIBLE = 1e-11, LEAST_NORM = 1e-6;

/* Lays the arrays out in `block`, after the struct, and returns the size of it all. With a NULL
 * block it only measures. */
static size_t lay_out(Simplex *lp, char *block)
{
    const size_t rows = lp->rows, items = lp->matrix->item_count;
    size_t bytes = sizeof *lp;
#define PLACE(array, count)                                                                        \
    (lp->array = block ? (void *)(block + bytes) : NULL, bytes += (count) * sizeof *lp->array)
    PLACE(columns, lp->column_capacity);
    PLACE(inverse, rows * rows);
    PLACE(scales, rows);
    PLACE(norms, rows);
    PLACE(moved, rows);
    PLACE(pivot_row, rows);
    PLACE(pivot_column, rows);
    PLACE(overlaps, rows);
    PLACE(prices, items);
    PLACE(row_of, items);
    PLACE(item_of, rows);
    PLACE(basis, rows);
    PLACE(candidates, lp->column_capacity);
#undef PLACE
    return bytes;
}

/* Per item: its largest weight, or 0 if it is to have no row. Leaving one out only relaxes the
 * problem further. */
static void find_heaviest(const Matrix *matrix, uint32_t *heaviest)
{
    for (uint32_t item = 0; item < matrix->item_count; item++)
        heaviest[item] = item < matrix->primary_count;
    for (uint32_t i = 0; i < matrix->entry_count; i++)
        if (matrix->entries[i].weight > heaviest[matrix->entries[i].item])
            heaviest[matrix->entries[i].item] = matrix->entries[i].weight;
    for (uint32_t i = 0; (matrix->features & FEATURE_COLOURS) && i < matrix->entry_count; i++)
        if (matrix->entries[i].colour != NO_COLOUR)
            heaviest[matrix->entries[i].item] = 0;
}

Simplex *simplex_new(const Matrix *matrix, Progress *progress)
{
    Memory *const memory = &progress->search->memory;
    uint32_t *const heaviest = memory_try_alloc(memory, matrix->item_count, sizeof *heaviest);
    if (!heaviest)
        return NULL;
    find_heaviest(matrix, heaviest);
    Simplex shape = {.matrix = matrix, .progress = progress};
    for (uint32_t item = 0; item < matrix->item_count; item++)
        shape.rows += heaviest[item] > 0;
    const uint32_t most = COLUMNS_PER_ROW * shape.rows + SPARE_COLUMNS;
    shape.column_capacity =
        shape.rows + (matrix->option_count < most ? matrix->option_count : most);
    shape.bytes = lay_out(&shape, NULL);
    Simplex *const lp = shape.rows <= MOST_ROWS ? memory_try_alloc(memory, shape.bytes, 1) : NULL;
    if (lp) {
        *lp = shape;
        lay_out(lp, (char *)lp);
        for (uint32_t item = 0; item < matrix->item_count; item++) {
            lp->row_of[item] = heaviest[item] > 0 ? lp->column_count : NO_ROW;
            if (heaviest[item] == 0)
                continue;
            lp->item_of[lp->column_count] = item;
            lp->scales[lp->column_count++] = 1.0 / heaviest[item];
        }
        simplex_reset(lp);
    }
    memory_free(memory, heaviest);
    return lp;
}

void simplex_reset(Simplex *lp)
{
    memset(lp->inverse, 0, (size_t)lp->rows * lp->rows * sizeof *lp->inverse);
    for (uint32_t row = 0; row < lp->rows; row++) {
        lp->columns[row] = (Column){.option = NO_OPTION, .row = row};
        lp->basis[row] = row;
        lp->inverse[row * lp->rows + row] = lp->norms[row] = 1;
    }
    for (Column *column = lp->columns + lp->rows; column < lp->columns + lp->column_count; column++)
        *column = (Column){.option = column->option, .row = NO_ROW};
    lp->pivots = 0;
}

void simplex_set_duals(Simplex *lp)
{
    for (uint32_t row = 0; row < lp->rows; row++)
        lp->prices[lp->item_of[row]] = -lp->columns[row].reduced_cost * lp->scales[row];
}

/* Notes the weight of so much more of a column in `moved`. */
static void move_weight(Simplex *lp, const Column *column, double amount)
{
    if (column->option == NO_OPTION) {
        lp->moved[column - lp->columns] += amount;
        return;
    }
    const Entry *const entries = option_entries(lp->matrix, column->option);
    for (uint32_t i = 0; i < lp->matrix->options[column->option].length; i++) {
        const uint32_t row = lp->row_of[entries[i].item];
        if (row != NO_ROW)
            lp->moved[row] += amount * entries[i].weight * lp->scales[row];
    }
}

/* Empties `moved` into `pivot_column`: how much of each basic variable that weight stands for. */
static void express_in_basis(Simplex *lp)
{
    const uint32_t rows = lp->rows;
    double *restrict const amounts = lp->pivot_column;
    uint64_t passes = 2;
    memset(amounts, 0, rows * sizeof *amounts);
    for (uint32_t from = 0; from < rows; from++) {
        const double weight = lp->moved[from], *const inverse = lp->inverse + from * rows;
        if (weight == 0)
            continue;
        for (uint32_t row = 0; row < rows; row++)
            amounts[row] += weight * inverse[row];
        lp->moved[from] = 0;
        passes++;
    }
    add_work(lp->progress, passes * rows / 4);
}

static void lower_basic_values(Simplex *lp, double times)
{
    for (uint32_t row = 0; row < lp->rows; row++)
        lp->columns[lp->basis[row]].value -= times * lp->pivot_column[row];
}

static void set_value(Simplex *lp, Column *column, double value)
{
    if (value != column->value)
        move_weight(lp, column, value - column->value);
    column->value = value;
}

/* Puts each column that is not basic at the bound that its reduced cost favours. */
static void move_to_bounds(Simplex *lp)
{
    for (Column *column = lp->columns; column < lp->columns + lp->column_count; column++) {
        const bool high = fabs(column->reduced_cost) > 10 * COST_TOLERANCE
                              ? column->reduced_cost < 0
                              : column->value >= column->upper;
        if (column->row == NO_ROW)
            set_value(lp, column, high ? column->upper : column->lower);
    }
    express_in_basis(lp);
    lower_basic_values(lp, 1);
}

/* How far a column is above its upper bound; or, as a negative number, below its lower. */
static double excess_of(const Column *column)
{
    if (column->value > column->upper)
        return column->value - column->upper;
    return column->value < column->lower ? column->value - column->lower : 0;
}

/* Dual steepest edge: the basic variable that is furthest out of bounds, for its row's length. */
static Column *leaving_column(const Simplex *lp)
{
    Column *leaving = NULL;
    double steepest = 0;
    for (uint32_t row = 0; row < lp->rows; row++) {
        const double excess = excess_of(&lp->columns[lp->basis[row]]);
        if (fabs(excess) > BOUND_TOLERANCE && excess * excess > steepest * lp->norms[row]) {
            steepest = excess * excess / lp->norms[row];
            leaving = &lp->columns[lp->basis[row]];
        }
    }
    return leaving;
}

/* Sets `pivot_row`, `prices` and each `in_pivot_row` from a row of the inverse, with this sign.
 * Returns how many `candidates` there are: columns that can move so as to lessen its excess. */
static uint32_t price_row(Simplex *lp, uint32_t leaving, double sign)
{
    for (uint32_t row = 0; row < lp->rows; row++) {
        const double entry = lp->inverse[row * lp->rows + leaving];
        lp->pivot_row[row] = fabs(entry) > NEGLIGIBLE ? entry : 0;
        lp->columns[row].in_pivot_row = sign * lp->pivot_row[row];
        lp->prices[lp->item_of[row]] = sign * lp->pivot_row[row] * lp->scales[row];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < lp->column_count; i++) {
        Column *const column = &lp->columns[i];
        if (column->row != NO_ROW || column->lower == column->upper)
            continue;
        if (i >= lp->rows)
            column->in_pivot_row = simplex_worth(lp, column->option);
        lp->candidates[count] = i;
        count += (column->value == column->lower ? column->in_pivot_row : -column->in_pivot_row) >
                 LEAST_PIVOT;
    }
    add_work(lp->progress, 4 * (uint64_t)lp->column_count);
    return count;
}

/* How far the prices can move along the pivot row before the column's reduced cost is 0. */
static double ratio_of(const Column *column, double tolerance)
{
    return (column->reduced_cost + copysign(tolerance, column->in_pivot_row)) /
           column->in_pivot_row;
}

/* The ratio test with bound flipping. Candidates are passed in the order of their ratios, and go to
 * their other bounds, until one would use up the excess; that enters the basis. Of those that tie
 * within the tolerance, the largest pivot is the safest (Harris). NULL if an excess remains. */
static Column *entering_column(Simplex *lp, uint32_t count, double excess)
{
    uint32_t *const candidates = lp->candidates;
    for (uint32_t passed = 0; passed < count;) {
        double least = INFINITY;
        for (uint32_t i = passed; i < count; i++) {
            const double ratio = ratio_of(&lp->columns[candidates[i]], COST_TOLERANCE);
            least = ratio < least ? ratio : least;
        }
        add_work(lp->progress, count - passed);
        const uint32_t flips = passed;
        Column *entering = NULL;
        for (uint32_t i = passed; i < count; i++) {
            const uint32_t candidate = candidates[i];
            Column *const column = &lp->columns[candidate];
            if (ratio_of(column, 0) > least)
                continue;
            excess -= fabs(column->in_pivot_row) * (column->upper - column->lower);
            if (!entering || fabs(column->in_pivot_row) > fabs(entering->in_pivot_row))
                entering = column;
            candidates[i] = candidates[passed];
            candidates[passed++] = candidate;
        }
        if (entering && excess > BOUND_TOLERANCE)
            continue;
        for (uint32_t i = 0; entering && i < flips; i++) {
            Column *const column = &lp->columns[candidates[i]];
            set_value(lp, column, column->value == column->lower ? column->upper : column->lower);
        }
        return entering;
    }
    return NULL;
}

/* Subtracts from each row of the inverse its multiple of the pivot row. The new lengths follow from
 * how much each overlaps with that (Forrest and Goldfarb). */
static void update_inverse(Simplex *lp, uint32_t leaving)
{
    const uint32_t rows = lp->rows;
    const double pivot = lp->pivot_column[leaving];
    double *restrict const factors = lp->pivot_column, *restrict const overlaps = lp->overlaps;
    for (uint32_t row = 0; row < rows; row++) {
        factors[row] = fabs(factors[row]) > NEGLIGIBLE ? factors[row] / pivot : 0;
        overlaps[row] = 0;
    }
    double norm = 0;
    uint64_t passes = 8;
    for (uint32_t from = 0; from < rows; from++) {
        double *restrict const inverse = lp->inverse + from * rows;
        const double entry = lp->pivot_row[from];
        if (entry == 0)
            continue;
        for (uint32_t row = 0; row < rows; row++) {
            overlaps[row] += entry * inverse[row];
            inverse[row] -= entry * factors[row];
        }
        inverse[leaving] = entry / pivot;
        norm += entry * entry;
        passes++;
    }
    for (uint32_t row = 0; row < rows; row++) {
        const double own =
            lp->norms[row] + factors[row] * (factors[row] * norm - 2 * overlaps[row]);
        lp->norms[row] = own > LEAST_NORM ? own : LEAST_NORM;
    }
    lp->norms[leaving] = norm / (pivot * pivot);
    add_work(lp->progress, passes * rows / 4);
}

/* Exchanges two columns. Returns the cost of the new basic solution. */
static double pivot(Simplex *lp, Column *leaving, Column *entering, double sign)
{
    const uint32_t row = leaving->row;
    express_in_basis(lp); /* the flips */
    lower_basic_values(lp, 1);
    move_weight(lp, entering, 1);
    express_in_basis(lp);
    const double bound = sign > 0 ? leaving->upper : leaving->lower;
    const double amount = (leaving->value - bound) / lp->pivot_column[row];
    lower_basic_values(lp, amount);
    entering->value += amount;
    leaving->value = bound;
    update_inverse(lp, row);
    lp->basis[row] = (uint32_t)(entering - lp->columns);
    lp->pivots++;

    const double step = ratio_of(entering, 0) > 0 ? ratio_of(entering, 0) : 0;
    entering->row = row;
    entering->reduced_cost = 0;
    leaving->row = NO_ROW;
    leaving->in_pivot_row = sign;
    double cost = 0;
    for (Column *column = lp->columns; column < lp->columns + lp->column_count; column++) {
        if (column->row == NO_ROW)
            column->reduced_cost -= step * column->in_pivot_row;
        cost += column->reduced_cost * column->value;
    }
    return cost;
}

SimplexResult simplex_run(Simplex *lp, double cost_limit, uint64_t until)
{
    move_to_bounds(lp);
    for (double cost = 0; lp->progress->work < until && !lp->progress->halted;) {
        Column *const leaving = leaving_column(lp);
        if (!leaving || cost > cost_limit) {
            simplex_set_duals(lp);
            return leaving ? SIMPLEX_TOO_COSTLY : SIMPLEX_OPTIMAL;
        }
        const double excess = excess_of(leaving), sign = excess > 0 ? 1 : -1;
        Column *const entering =
            entering_column(lp, price_row(lp, leaving->row, sign), fabs(excess));
        if (!entering)
            return SIMPLEX_INFEASIBLE;
        cost = pivot(lp, leaving, entering, sign);
    }
    return SIMPLEX_UNFINISHED;
}
