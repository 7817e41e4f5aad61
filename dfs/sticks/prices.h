/* A proof, in integers, that a pile makes no sticks.
 *
 * Put any price on each kind of piece, negative if you like, and find the dearest stick that the
 * pile can make. If the pile is worth more than that stick times the number of sticks, then the
 * sticks cannot use it up. Parity, counting and remainder arguments are all of this form. The
 * proof holds whatever the prices are, so it does not matter how they were found. */
#ifndef DFS_STICKS_PRICES_H
#define DFS_STICKS_PRICES_H

#include "dfs/sticks/pile.h"

/* Some pieces of one kind, which a stick takes all or none of. */
typedef struct Bundle {
    uint32_t row, count;
} Bundle;

/* A pile without its empty kinds, which here are called rows, and room to work on it. */
typedef struct Market {
    uint32_t stick_length, stick_count;
    uint32_t row_count, bundle_count;
    uint32_t *kind_of; /* by row */
    Kind *rows;
    int32_t *prices; /* by row */
    Bundle *bundles;
    int32_t *dearest; /* [b][sum]: the most that the first b bundles are worth at that length */
} Market;

/* The entries of `dearest` that the pile needs when it is whole. */
uint64_t market_table_size(const Pile *pile, uint32_t stick_length);

/* False if memory ran out. */
bool market_open(Market *market, const Pile *pile, uint32_t stick_length, Memory *memory);
void market_close(Market *market, Memory *memory);

/* Lists the pile as it is now, and leaves the prices to the caller. */
void market_stock(Market *market, const Pile *pile, uint32_t stick_count);

/* Takes `toll` off each row's price, and scales the results to whole numbers. */
void market_set_prices(Market *market, const double *prices, double toll);

/* True if the prices prove that the pile makes no sticks. */
bool market_refutes(Market *market);

/* After market_refutes(): the most that pieces of this total length are worth. False if none have
 * it. */
bool market_dearest(const Market *market, uint32_t length, int32_t *worth);

/* After market_refutes() was false: the dearest stick, as a number of pieces for each row. */
void market_dearest_stick(const Market *market, uint16_t *stick);

#endif
