/* The residual problem: what is left of a matrix after some decisions and the moves that they
 * force. It is a bitset of the live options and a count for each item, both undone from trails. */
#ifndef DFS_COVER_DECOMPOSITION_RESIDUAL_H
#define DFS_COVER_DECOMPOSITION_RESIDUAL_H

#include "dfs/cover/decomposition/graph.h"

enum { NO_BIT = INT32_MAX };

/* The lengths of the two trails at some moment. */
typedef struct ResidualMark {
    uint32_t removed, used;
} ResidualMark;

typedef struct SparseResidual {
    const Graph *graph;
    uint64_t *live;

    /* By item: how many more options it may have. At 0 it is closed. A secondary item closes at its
     * first use, since the options that are still live then cannot clash on it. */
    uint32_t *room;
    uint32_t *leeway; /* by primary item: how much of its room it may leave unused */

    SparseChunk *removed; /* the trail of options that were live */
    uint32_t *used;       /* the trail of items that lost room */
    ResidualMark now;

    uint32_t *queue; /* the primary items that may have lost options */
    uint32_t queue_length;
    bool *queued;

    uint64_t work;
} SparseResidual;

/* False if the search must stop. */
bool residual_init(SparseResidual *residual, const Graph *graph);

/* Starts afresh, with all but the `dropped` options live. */
void residual_reset(SparseResidual *residual, const uint64_t *dropped);

void residual_undo(SparseResidual *residual, ResidualMark mark);

/* ---- Decisions, after which residual_propagate() is due ---- */

void residual_take(SparseResidual *residual, uint32_t bit); /* which must be live */
void residual_exclude(SparseResidual *residual, uint32_t bit);
void residual_exclude_before(SparseResidual *residual, uint32_t item, uint32_t bit);
void residual_set_colour(SparseResidual *residual, uint32_t row);

/* Takes every option that an item cannot do without. False at a dead end. */
bool residual_propagate(SparseResidual *residual);

/* ---- Questions ---- */

static inline bool is_live(const SparseResidual *residual, uint32_t bit)
{
    return residual->live[bit / 64] & mask_of(bit);
}

/* How many more options a primary item must have. */
static inline uint32_t need_of(const SparseResidual *residual, uint32_t item)
{
    const uint32_t room = residual->room[item];
    return room > residual->leeway[item] ? room - residual->leeway[item] : 0;
}

/* How many of a row's options are live, but no more than `most`. */
static inline uint32_t count_live(const SparseResidual *residual, uint32_t row, uint32_t most)
{
    const SparseRow options = residual->graph->rows[row];
    uint32_t count = 0;
    for (const SparseChunk *chunk = options.begin; chunk < options.end; chunk++)
        for (uint64_t bits = chunk->bits & residual->live[chunk->word]; bits; bits &= bits - 1)
            if (++count == most)
                return count;
    return count;
}

/* Whether an item still has a part in the problem. */
static inline bool is_open(const SparseResidual *residual, uint32_t item)
{
    return residual->room[item] > 0 && count_live(residual, item, 1) > 0;
}

/* A row's first live option from this bit on, or NO_BIT. */
uint32_t next_live(const SparseResidual *residual, uint32_t row, uint32_t from);

#endif
