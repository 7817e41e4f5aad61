#include "dfs/sticks/prices.h"

#include <math.h>
#include <string.h>

/* The prices of all the pieces, without their signs, add up to at most the budget. So nothing
 * overflows, and no prices can lift the worth of a length that no pieces make above WORTHLESS. */
enum { PRICE_BUDGET = 1 << 28, WORTHLESS = -2 * PRICE_BUDGET, UNMADE = -4 * PRICE_BUDGET };

static int32_t *ceiling_at(const Market *market, uint32_t row)
{
    return market->ceiling + (size_t)row * (market->stick_length + 1);
}

static bool *bans_on(const Market *market, uint32_t row)
{
    return market->banned + (size_t)row * market->stick_length;
}

static void add_row(Market *market, const Stock *stock, uint32_t length)
{
    bool *const banned = bans_on(market, market->row_count);
    for (size_t i = 0; i < stock->now.bans; i++) {
        const Pair ban = stock->bans[i];
        if (pair_has(ban, length))
            banned[ban.longer + ban.shorter - length] = true;
    }
    const uint32_t count = stock->counts[length];
    const uint32_t most = banned[length] ? 1 : lesser(count, market->stick_length / length);
    market->rows[market->row_count++] = (Row){length, count, most, .price = 0};
}

bool market_open(Market *market, const Stock *stock, Search *search)
{
    Memory *const memory = &search->memory;
    const uint32_t *const counts = stock->counts;
    const uint32_t whole = stock->stick_length;
    size_t rows = 0;
    for (uint32_t length = 1; length < whole; length++)
        rows += counts[length] > 0;
    *market = (Market){search, whole, .stick_count = stock_sticks_left(stock)};
    if (!ALLOCATE(memory, market->rows, rows) || !ALLOCATE(memory, market->banned, rows * whole) ||
        !ALLOCATE(memory, market->ceiling, (rows + 1) * (whole + 1)) ||
        !ALLOCATE(memory, market->trial.lots, rows) ||
        !ALLOCATE(memory, market->dearest.lots, rows))
        return false;

    for (uint32_t length = whole - 1; length > 0; length--)
        if (counts[length] > 0)
            add_row(market, stock, length);
    for (uint32_t sum = 1; sum <= whole; sum++)
        ceiling_at(market, market->row_count)[sum] = UNMADE;
    return true;
}

void market_close(Market *market)
{
    void *const blocks[] = {market->rows, market->banned, market->ceiling, market->trial.lots,
                            market->dearest.lots};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(&market->search->memory, blocks[i]);
}

void market_set_prices(Market *market, const double *prices, double toll)
{
    double total = 0;
    for (uint32_t row = 0; row < market->row_count; row++)
        total += fabs(prices[row] - toll) * market->rows[row].count;
    const double scale = (PRICE_BUDGET - 1) / total;
    for (uint32_t row = 0; row < market->row_count; row++)
        market->rows[row].price = isnormal(scale) ? (int32_t)((prices[row] - toll) * scale) : 0;
}

static void raise_to(int32_t *restrict worth, const int32_t *restrict rest, int32_t price,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        worth[i] = rest[i] + price > worth[i] ? rest[i] + price : worth[i];
}

/* A knapsack: each sum is made of some pieces of this row, and the rest from the shorter rows. */
static bool tabulate_ceilings(const Market *market)
{
    const size_t width = market->stick_length + 1;
    for (uint32_t number = market->row_count; number-- > 0;) {
        const Row row = market->rows[number];
        int32_t *const worth = ceiling_at(market, number);
        if (!search_work(market->search, row.most * width))
            return false;
        memcpy(worth, worth + width, width * sizeof *worth);
        for (uint32_t count = 1; count <= row.most; count++)
            raise_to(worth + count * row.length, worth + width, (int32_t)count * row.price,
                     width - count * row.length);
    }
    return true;
}

/* The stick in hand, which has had its share of the rows before `row`. */
typedef struct Partial {
    uint32_t row, room;
    int32_t worth;
} Partial;

static Partial with_pieces(const Market *market, Partial stick, uint32_t count)
{
    const Row *const row = &market->rows[stick.row];
    return (Partial){stick.row + 1, stick.room - count * row->length,
                     stick.worth + (int32_t)count * row->price};
}

static int32_t promise(const Market *market, Partial stick)
{
    return stick.worth + ceiling_at(market, stick.row)[stick.room];
}

/* Of the groups that the next piece must not meet, this sees single pieces and the whole stick so
 * far. Overlooking the others lets more sticks in, which can only weaken a proof. */
static bool breaks_a_ban(const Market *market, Partial stick)
{
    const bool *const banned = bans_on(market, stick.row);
    for (uint32_t i = 0; i < market->trial.lot_count; i++)
        if (banned[market->rows[market->trial.lots[i].row].length])
            return true;
    return banned[market->stick_length - stick.room];
}

static void seek_dearest(Market *market, Partial stick);

static void try_count(Market *market, Partial stick, uint32_t count)
{
    Pattern *const trial = &market->trial;
    if (count > 0 && breaks_a_ban(market, stick))
        return;
    trial->lots[trial->lot_count] = (Lot){stick.row, count};
    trial->lot_count += count > 0;
    seek_dearest(market, with_pieces(market, stick, count));
    trial->lot_count -= count > 0;
}

/* Branch and bound. The ceilings lead straight to the dearest stick, unless a ban is in the way. */
static void seek_dearest(Market *market, Partial stick)
{
    const int32_t promised = promise(market, stick);
    if (promised <= market->dearest_worth || !search_work(market->search, 8))
        return;
    if (stick.room == 0) {
        market->dearest_worth = stick.worth;
        market->dearest.lot_count = market->trial.lot_count;
        memcpy(market->dearest.lots, market->trial.lots, market->trial.lot_count * sizeof(Lot));
        return;
    }
    uint32_t likeliest = 0;
    while (promise(market, with_pieces(market, stick, likeliest)) != promised)
        likeliest++;
    try_count(market, stick, likeliest);

    const Row row = market->rows[stick.row];
    for (uint32_t count = 0;
         promised > market->dearest_worth && count <= row.most && count * row.length <= stick.room;
         count++)
        if (count != likeliest)
            try_count(market, stick, count);
}

bool market_refutes(Market *market)
{
    market->dearest_worth = WORTHLESS;
    if (tabulate_ceilings(market))
        seek_dearest(market, (Partial){.room = market->stick_length});

    /* If there is no stick at all, the dearest is WORTHLESS, and any stock is worth more. */
    int64_t stock_worth = 0;
    for (uint32_t row = 0; row < market->row_count; row++)
        stock_worth += (int64_t)market->rows[row].count * market->rows[row].price;
    return search_running(market->search) &&
           stock_worth > (int64_t)market->dearest_worth * market->stick_count;
}
