#include "dfs/packing/pricing.h"

#include <math.h>
#include <string.h>

/* The prices of all the pieces, without their signs, add up to less than PRICE_LIMIT. So
 * nothing overflows, every pattern is worth more than NO_PATTERN, and a sum that no pieces make
 * stays below it. */
enum { PRICE_LIMIT = 1 << 28, NO_PATTERN = -2 * PRICE_LIMIT, UNREACHABLE = -4 * PRICE_LIMIT };

/* With a coarse table, very many patterns may look as good as the best. */
enum { MOST_COARSE_STEPS = 1 << 16 };

static uint32_t cell_of(const Pricing *pricing, uint32_t size)
{
    return pricing->grain == 1 ? size : size / pricing->grain;
}

static int32_t *knapsack_row(const Pricing *pricing, uint32_t row)
{
    return pricing->knapsack + (size_t)row * pricing->cells;
}

static bool is_banned(const Pricing *pricing, uint32_t row, uint32_t size)
{
    return pricing->banned[(size_t)row * pricing->cells + cell_of(pricing, size)] &&
           (pricing->grain == 1 ||
            merged_has_ban(pricing->merged, pair_of(pricing->rows[row].size, size)));
}

static void fill_row(Pricing *pricing, uint32_t number)
{
    const MergedPieces *const merged = pricing->merged;
    const uint32_t size = merged->sizes[number].size, count = merged->sizes[number].count;
    bool *const banned = pricing->banned + (size_t)number * pricing->cells;
    for (size_t i = 0; i < merged->now.bans; i++) {
        const Pair ban = merged->bans[i];
        if (pair_has(ban, size))
            banned[cell_of(pricing, ban.larger + ban.smaller - size)] = true;
    }
    SizeRow *const row = &pricing->rows[number];
    *row = (SizeRow){size, count, .most = lesser(count, merged->capacity / size)};
    if (is_banned(pricing, number, size))
        row->most = 1;
}

bool pricing_open(Pricing *pricing, const MergedPieces *merged, uint32_t grain, Search *search)
{
    Owner *const owner = &pricing->owner;
    const size_t sizes = merged->size_count;
    *pricing = (Pricing){search,
                         merged,
                         grain,
                         .cells = merged->capacity / grain + 1,
                         .size_count = merged->size_count,
                         .row_count = merged->size_count + (merged->spare_room > 0),
                         .owner.memory = &search->memory};
    if (!ALLOCATE_OWNED(owner, pricing->rows, sizes + 1) ||
        !ALLOCATE_OWNED(owner, pricing->banned, sizes * pricing->cells) ||
        !ALLOCATE_OWNED(owner, pricing->knapsack, (sizes + 1) * pricing->cells) ||
        !ALLOCATE_OWNED(owner, pricing->trial.entries, sizes + 1) ||
        !ALLOCATE_OWNED(owner, pricing->best.entries, sizes + 1))
        return false;

    for (uint32_t row = 0; row < sizes; row++)
        fill_row(pricing, row);
    pricing->rows[sizes] = (SizeRow){.count = merged_bins_left(merged)};

    /* No bin can leave more room empty than all the bins have to spare. */
    for (uint64_t cell = merged->spare_room / grain + 1; cell < pricing->cells; cell++)
        knapsack_row(pricing, pricing->size_count)[cell] = UNREACHABLE;
    return true;
}

void pricing_set_prices(Pricing *pricing, const double *prices, double penalty)
{
    double total = 0;
    for (uint32_t row = 0; row < pricing->size_count; row++)
        total += fabs(prices[row] - penalty) * pricing->rows[row].count;
    const double scale = (PRICE_LIMIT - 1) / total;
    for (uint32_t row = 0; row < pricing->size_count; row++)
        pricing->rows[row].price = isnormal(scale) ? (int32_t)((prices[row] - penalty) * scale) : 0;
}

static void raise_to(int32_t *restrict value, const int32_t *restrict rest, int32_t price,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        value[i] = rest[i] + price > value[i] ? rest[i] + price : value[i];
}

/* A knapsack: each room takes some pieces of this row, and the rest from the smaller rows. Pieces
 * that are no whole number of cells leave a room in one of two cells, and get the better. */
static bool solve_knapsack(const Pricing *pricing)
{
    const size_t width = pricing->cells;
    for (uint32_t number = pricing->size_count; number-- > 0;) {
        const SizeRow row = pricing->rows[number];
        int32_t *const value = knapsack_row(pricing, number);
        if (!search_work(pricing->search, row.most * width))
            return false;
        memcpy(value, value + width, width * sizeof *value);
        for (uint32_t count = 1; count <= row.most; count++) {
            const uint32_t size = count * row.size, cells = cell_of(pricing, size);
            const int32_t price = (int32_t)count * row.price;
            raise_to(value + cells, value + width, price, width - cells);
            if (cells * pricing->grain < size)
                raise_to(value + cells + 1, value + width, price, width - cells - 1);
        }
    }
    return true;
}

/* The bin in hand, which has had its share of the rows before `row`. */
typedef struct PartialBin {
    uint32_t row, room;
    int32_t value;
} PartialBin;

static PartialBin with_pieces(const Pricing *pricing, PartialBin bin, uint32_t count)
{
    const SizeRow *const row = &pricing->rows[bin.row];
    return (PartialBin){bin.row + 1, bin.room - count * row->size,
                        bin.value + (int32_t)count * row->price};
}

static int32_t upper_bound(const Pricing *pricing, PartialBin bin)
{
    return bin.value + knapsack_row(pricing, bin.row)[cell_of(pricing, bin.room)];
}

/* Of the groups that the next piece must not meet, this sees single pieces and the whole bin so
 * far. Overlooking the others lets more patterns in, which can only weaken a proof. */
static bool breaks_a_ban(const Pricing *pricing, PartialBin bin)
{
    for (uint32_t i = 0; i < pricing->trial.length; i++)
        if (is_banned(pricing, bin.row, pricing->rows[pricing->trial.entries[i].row].size))
            return true;
    return is_banned(pricing, bin.row, pricing->merged->capacity - bin.room);
}

static void find_best_pattern(Pricing *pricing, PartialBin bin);

static void try_count(Pricing *pricing, PartialBin bin, uint32_t count)
{
    Pattern *const trial = &pricing->trial;
    if (count > 0 && breaks_a_ban(pricing, bin))
        return;
    trial->entries[trial->length] = (PatternEntry){bin.row, count};
    trial->length += count > 0;
    find_best_pattern(pricing, with_pieces(pricing, bin, count));
    trial->length -= count > 0;
}

static void keep_as_best(Pricing *pricing, int32_t value)
{
    Pattern *const best = &pricing->best;
    pricing->best_value = value;
    best->length = pricing->trial.length;
    memcpy(best->entries, pricing->trial.entries, best->length * sizeof(PatternEntry));
    if (pricing->row_count > pricing->size_count)
        best->entries[best->length++] = (PatternEntry){pricing->size_count, 1};
}

static bool count_fits(SizeRow row, PartialBin bin, uint32_t count)
{
    return count <= row.most && count * row.size <= bin.room;
}

/* The number of pieces from the next row that leaves the highest bound. */
static uint32_t most_promising_count(const Pricing *pricing, PartialBin bin, int32_t bound)
{
    uint32_t best_count = 0;
    int32_t highest = INT32_MIN;
    for (uint32_t count = 0; highest < bound && count_fits(pricing->rows[bin.row], bin, count);
         count++) {
        const int32_t promise = upper_bound(pricing, with_pieces(pricing, bin, count));
        if (promise > highest) {
            highest = promise;
            best_count = count;
        }
    }
    return best_count;
}

/* Branch and bound. The knapsack leads straight to the best pattern, unless a ban is in the way or
 * the grain is coarse. */
static void find_best_pattern(Pricing *pricing, PartialBin bin)
{
    const int32_t bound = upper_bound(pricing, bin);
    if (bound <= pricing->best_value || pricing->steps_left == 0 ||
        !search_work(pricing->search, 8))
        return;
    pricing->steps_left--;
    if (bin.room < pricing->rows[pricing->size_count - 1].size || bin.row == pricing->size_count) {
        if (bin.room <= pricing->merged->spare_room && bin.value > pricing->best_value)
            keep_as_best(pricing, bin.value);
        return;
    }
    const uint32_t best_count = most_promising_count(pricing, bin, bound);
    try_count(pricing, bin, best_count);

    const SizeRow row = pricing->rows[bin.row];
    for (uint32_t count = 0; bound > pricing->best_value && count_fits(row, bin, count); count++)
        if (count != best_count)
            try_count(pricing, bin, count);
}

bool pricing_refutes(Pricing *pricing)
{
    const PartialBin empty = {.room = pricing->merged->capacity};
    pricing->best_value = NO_PATTERN;
    pricing->best.length = 0;
    pricing->steps_left = pricing->grain == 1 ? UINT64_MAX : MOST_COARSE_STEPS;
    if (solve_knapsack(pricing))
        find_best_pattern(pricing, empty);

    /* A search that was cut short may have missed the best, but the table's bound still holds. If
     * no bin can be filled at all, the best is NO_PATTERN, and any pieces are worth more. */
    const int64_t most =
        pricing->steps_left > 0 ? pricing->best_value : upper_bound(pricing, empty);
    int64_t total_value = 0;
    for (uint32_t row = 0; row < pricing->size_count; row++)
        total_value += (int64_t)pricing->rows[row].count * pricing->rows[row].price;
    return search_running(pricing->search) &&
           total_value > most * merged_bins_left(pricing->merged);
}
