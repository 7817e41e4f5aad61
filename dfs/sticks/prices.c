#include "dfs/sticks/prices.h"

#include <math.h>
#include <string.h>

/* The prices of all the pieces, without their signs, add up to at most the budget. So nothing
 * overflows, and no prices can lift the worth of a length that no pieces make to a real one. */
enum { PRICE_BUDGET = 1 << 28, UNMADE = -4 * PRICE_BUDGET };

uint64_t market_table_size(const Pile *pile, uint32_t stick_length)
{
    uint64_t bundles = 0;
    for (uint32_t kind = 0; kind < pile->kind_count; kind++)
        for (uint32_t count = pile->kinds[kind].count; count > 0; count /= 2)
            bundles++;
    return (bundles + 1) * (stick_length + 1);
}

bool market_open(Market *market, const Pile *pile, uint32_t stick_length, Memory *memory)
{
    *market = (Market){.stick_length = stick_length};
    return ALLOCATE(memory, market->kind_of, pile->kind_count) &&
           ALLOCATE(memory, market->rows, pile->kind_count) &&
           ALLOCATE(memory, market->prices, pile->kind_count) &&
           ALLOCATE(memory, market->bundles, pile->pieces.count) &&
           ALLOCATE(memory, market->dearest, market_table_size(pile, stick_length));
}

void market_close(Market *market, Memory *memory)
{
    void *const blocks[] = {market->kind_of, market->rows, market->prices, market->bundles,
                            market->dearest};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(memory, blocks[i]);
}

void market_stock(Market *market, const Pile *pile, uint32_t stick_count)
{
    market->stick_count = stick_count;
    market->row_count = market->bundle_count = 0;
    for (uint32_t kind = 0; kind < pile->kind_count; kind++) {
        if (pile->kinds[kind].left == 0)
            continue;
        const uint32_t row = market->row_count++;
        market->kind_of[row] = kind;
        market->rows[row] = pile->kinds[kind];

        /* Bundles of 1, 2, 4, ... pieces and a remainder can make any number that fits. */
        const uint32_t fitting = market->stick_length / pile->kinds[kind].length;
        uint32_t left = lesser(pile->kinds[kind].left, fitting);
        for (uint32_t size = 1; left > 0; size *= 2) {
            const Bundle bundle = {row, lesser(size, left)};
            market->bundles[market->bundle_count++] = bundle;
            left -= bundle.count;
        }
    }
}

void market_set_prices(Market *market, const double *prices, double toll)
{
    double total = 0;
    for (uint32_t row = 0; row < market->row_count; row++)
        total += fabs(prices[row] - toll) * market->rows[row].left;
    const double scale = (PRICE_BUDGET - 1) / total;
    for (uint32_t row = 0; row < market->row_count; row++)
        market->prices[row] = isnormal(scale) ? (int32_t)((prices[row] - toll) * scale) : 0;
}

/* One step of the knapsack: each length is made either without the new bundle or with it. */
static void offer(const int32_t *restrict before, int32_t *restrict after, size_t width,
                  size_t length, int32_t price)
{
    memcpy(after, before, length * sizeof *after);
    for (size_t sum = length; sum < width; sum++) {
        const int32_t with = before[sum - length] + price;
        after[sum] = with > before[sum] ? with : before[sum];
    }
}

bool market_refutes(Market *market)
{
    const size_t width = market->stick_length + 1;
    int32_t *dearest = market->dearest;
    for (size_t sum = 0; sum < width; sum++)
        dearest[sum] = sum == 0 ? 0 : UNMADE;
    for (uint32_t i = 0; i < market->bundle_count; i++, dearest += width) {
        const Bundle bundle = market->bundles[i];
        offer(dearest, dearest + width, width, bundle.count * market->rows[bundle.row].length,
              (int32_t)bundle.count * market->prices[bundle.row]);
    }

    int64_t pile_worth = 0;
    for (uint32_t row = 0; row < market->row_count; row++)
        pile_worth += (int64_t)market->rows[row].left * market->prices[row];
    int32_t stick_worth;
    return !market_dearest(market, market->stick_length, &stick_worth) ||
           pile_worth > (int64_t)stick_worth * market->stick_count;
}

bool market_dearest(const Market *market, uint32_t length, int32_t *worth)
{
    *worth = market->dearest[(size_t)market->bundle_count * (market->stick_length + 1) + length];
    return *worth > UNMADE / 2;
}

/* Walks back through the table: a bundle was taken where it changed the worth. */
void market_dearest_stick(const Market *market, uint16_t *stick)
{
    const size_t width = market->stick_length + 1;
    const int32_t *dearest = market->dearest + market->bundle_count * width;
    memset(stick, 0, market->row_count * sizeof *stick);
    size_t sum = market->stick_length;
    for (uint32_t i = market->bundle_count; i-- > 0; dearest -= width) {
        const Bundle bundle = market->bundles[i];
        if (dearest[sum] == (dearest - width)[sum])
            continue;
        stick[bundle.row] = (uint16_t)(stick[bundle.row] + bundle.count);
        sum -= bundle.count * market->rows[bundle.row].length;
    }
}
