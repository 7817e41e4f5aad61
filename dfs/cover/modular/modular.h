/* Parity arguments in general: the matrix as equations modulo a small prime power.
 *
 * An item with an exact need is an equation. Weigh the items so that every option weighs 0 modulo
 * some number; then so does every solution, and if the needs do not, there is none. On a chessboard
 * without two opposite corners, weigh the white cells 1 and the black ones 2. A domino weighs 0
 * modulo 3, and 32 white cells with 30 black ones weigh 2.
 *
 * This keeps a set of weightings whose sums and multiples are all that give the options so far the
 * weight 0. At first each weighs one item. For each next option, one weighting is chosen as the
 * pivot and subtracted from the others so that they all suit that option too: Gaussian elimination.
 */
#ifndef DFS_COVER_MODULAR_MODULAR_H
#define DFS_COVER_MODULAR_MODULAR_H

#include "core/weighting.h"
#include "dfs/cover/job.h"

typedef enum ModularStatus { MODULAR_UNFINISHED, MODULAR_REFUTED, MODULAR_IN_VAIN } ModularStatus;

typedef struct Modular {
    const Job *job;
    ModularStatus status;
    const uint8_t *moduli; /* the one that is being tried, and those to come */
    uint32_t next_option;  /* the weightings suit all before it */
    uint32_t rows;         /* the items with an exact need; one more row weighs the needs */
    uint32_t *row_of;      /* by item; NO_ITEM if it has none */
    uint32_t count;        /* of weightings; each is a column of the table */
    uint16_t *table;       /* [row][rows] */
    uint16_t *weights;     /* by weighting: that of the option in hand */
    Weighting proof;       /* once it is refuted */
} Modular;

/* `moduli` are prime powers up to 128, to be tried in turn, and then a 0. False if the matrix has
 * no equation or too many, or if memory ran out. */
bool modular_init(Modular *modular, const Job *job, const uint8_t *moduli);

/* Takes in one more option, and returns the work. */
uint64_t modular_step(Modular *modular);

#endif
