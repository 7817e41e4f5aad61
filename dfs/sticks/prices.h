/* A proof, in integers, that a stock makes no sticks.
 *
 * Put any price on each length, negative if you like, and find the dearest stick that the stock can
 * make. If the stock is worth more than that stick times the number of sticks, then the sticks
 * cannot use it up. Parity, counting and remainder arguments are all of this form. The proof holds
 * whatever the prices are, so it does not matter how they were found. */
#ifndef DFS_STICKS_PRICES_H
#define DFS_STICKS_PRICES_H

#include "dfs/sticks/stock.h"

/* The pieces of one length. */
typedef struct Row {
    uint32_t length, count;
    uint32_t most; /* in one stick */
    int32_t price;
} Row;

/* Some pieces of one row. */
typedef struct Lot {
    uint32_t row, count;
} Lot;

/* A way to make a stick. */
typedef struct Pattern {
    Lot *lots; /* longest first */
    uint32_t lot_count;
} Pattern;

/* The unfinished pieces of a stock, and room to work on them. */
typedef struct Market {
    Search *search;
    uint32_t stick_length, stick_count;
    uint32_t row_count;
    Row *rows;        /* longest first */
    bool *banned;     /* [row][length] */
    int32_t *ceiling; /* [row][sum]: the most that rows from there on are worth, bans aside */
    Pattern trial, dearest;
    int32_t dearest_worth;
} Market;

/* False if memory ran out. */
bool market_open(Market *market, const Stock *stock, Search *search);
void market_close(Market *market);

/* Takes `toll` off each row's price, and scales the results to whole numbers. */
void market_set_prices(Market *market, const double *prices, double toll);

/* True if the prices prove that the stock makes no sticks. Otherwise `dearest` is set, unless the
 * budget has run out. */
bool market_refutes(Market *market);

#endif
