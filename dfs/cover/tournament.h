/* Finds the least of many scores, few of which change at a time.
 *
 * The players are split into heats. The winners of the heats meet in a binary tree, and only a heat
 * in which a score has changed is played again. Of equal scores, the first player's wins. */
#ifndef DFS_COVER_TOURNAMENT_H
#define DFS_COVER_TOURNAMENT_H

#include <stdint.h>

#include "core/memory.h"

enum { HEAT_SIZE = 32 };

typedef struct Winner {
    uint64_t score;
    uint32_t player;
} Winner;

#define NO_WINNER ((Winner){UINT64_MAX, UINT32_MAX})

typedef struct Heat {
    uint32_t first, end; /* of its players */
} Heat;

typedef struct Tournament {
    uint32_t players;
    Winner *tree; /* node n has children 2n and 2n + 1; heat h is node first_leaf + h */
    uint32_t first_leaf;
    bool *is_stale; /* by heat */
    uint32_t *stale;
    uint32_t stale_count;
} Tournament;

static inline void tournament_touch(Tournament *tournament, uint32_t player)
{
    const uint32_t heat = player / HEAT_SIZE;
    if (!tournament->is_stale[heat]) {
        tournament->is_stale[heat] = true;
        tournament->stale[tournament->stale_count++] = heat;
    }
}

/* False if memory ran out. */
static inline bool tournament_init(Tournament *tournament, Memory *memory, uint32_t players)
{
    uint32_t leaves = 1;
    while (leaves * HEAT_SIZE < players)
        leaves *= 2;
    *tournament = (Tournament){.players = players, .first_leaf = leaves};
    if (!ALLOCATE(memory, tournament->tree, 2 * leaves) ||
        !ALLOCATE(memory, tournament->is_stale, leaves) ||
        !ALLOCATE(memory, tournament->stale, leaves))
        return false;
    for (uint32_t node = 0; node < 2 * leaves; node++)
        tournament->tree[node] = NO_WINNER;
    return true;
}

/* A heat to play again, while stale_count is above 0. */
static inline Heat tournament_next_heat(Tournament *tournament)
{
    const uint32_t heat = tournament->stale[--tournament->stale_count];
    const uint32_t end = (heat + 1) * HEAT_SIZE;
    tournament->is_stale[heat] = false;
    return (Heat){heat * HEAT_SIZE, end < tournament->players ? end : tournament->players};
}

static inline void tournament_record(Tournament *tournament, Heat heat, Winner winner)
{
    Winner *const tree = tournament->tree;
    uint32_t node = tournament->first_leaf + heat.first / HEAT_SIZE;
    tree[node] = winner;
    while ((node /= 2) > 0)
        tree[node] = tree[2 * node + (tree[2 * node + 1].score < tree[2 * node].score)];
}

static inline uint32_t tournament_winner(const Tournament *tournament)
{
    return tournament->tree[1].player;
}

#endif
