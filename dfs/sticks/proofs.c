#include "dfs/sticks/proofs.h"

enum { KEPT_PROOFS = 32, MOST_TRIALS = 4 };

bool proofs_open(Proofs *proofs, const Pile *pile, Memory *memory)
{
    *proofs = (Proofs){.kind_count = pile->kind_count};
    return ALLOCATE(memory, proofs->prices, KEPT_PROOFS * pile->kind_count) &&
           ALLOCATE(memory, proofs->trial, pile->kind_count);
}

void proofs_close(Proofs *proofs, Memory *memory)
{
    memory_free(memory, proofs->prices);
    memory_free(memory, proofs->trial);
}

/* Copies the market's prices, less a discount by length that makes its dearest stick worth 0. All
 * sticks are equally long, so that changes nothing that the prices prove. */
static void record(double *prices, const Market *market, const Pile *pile)
{
    const uint32_t length = market->stick_length;
    int32_t stick_worth;
    if (!market_dearest(market, length, &stick_worth))
        return;
    for (uint32_t kind = 0, row = 0; kind < pile->kind_count; kind++) {
        /* A kind that this pile lacks gets the highest price that makes no stick dearer. */
        int32_t rest = 0;
        double price = 0;
        if (pile->kinds[kind].left > 0)
            price = market->prices[row++];
        else if (market_dearest(market, length - pile->kinds[kind].length, &rest))
            price = stick_worth - rest;
        prices[kind] = price - (double)stick_worth * pile->kinds[kind].length / length;
    }
}

void proofs_add(Proofs *proofs, const Market *market, const Pile *pile)
{
    record(proofs->prices + proofs->added++ % KEPT_PROOFS * proofs->kind_count, market, pile);
}

/* Were the dearest stick still worth 0, any prices at which the pile is worth more would refute it.
 * NULL if there are none. */
static double *likeliest_proof(const Proofs *proofs, const Market *market)
{
    double *likeliest = NULL;
    double most = 1;
    for (uint64_t proof = 0; proof < proofs->added && proof < KEPT_PROOFS; proof++) {
        double *const prices = proofs->prices + proof * proofs->kind_count;
        double worth = 0;
        for (uint32_t row = 0; row < market->row_count; row++)
            worth += prices[market->kind_of[row]] * market->rows[row].left;
        if (worth > most) {
            most = worth;
            likeliest = prices;
        }
    }
    return likeliest;
}

bool proofs_refute(Proofs *proofs, Market *market, const Pile *pile)
{
    for (uint32_t trial = 0; trial < MOST_TRIALS; trial++) {
        double *const prices = likeliest_proof(proofs, market);
        if (!prices)
            return false;
        for (uint32_t row = 0; row < market->row_count; row++)
            proofs->trial[row] = prices[market->kind_of[row]];
        market_set_prices(market, proofs->trial, 0);
        if (market_refutes(market))
            return true;

        /* This pile makes a dearer stick. The record learns of it, and will promise less. */
        record(prices, market, pile);
    }
    return false;
}
