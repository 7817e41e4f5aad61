/* The one way to run a solver. The command, its workers, studies and the C interface all call it.
 */
#ifndef SOLVE_SOLVE_H
#define SOLVE_SOLVE_H

#include "answers/answer.h"
#include "catalog/variant.h"
#include "core/list.h"
#include "core/share.h"
#include "solve/cheapest.h"

/* How the search is to go. Zeroed: all of it, on one thread, with no limit. */
typedef struct Terms {
    Limits limits;
    uint64_t most_solutions; /* to count or list; or how many of the cheapest */
    Division division; /* of a count or a list. Only a count has threads, so that a list's order is
                          always the same */
    bool is_seeded;    /* the solver gets the instance in the seed's order */
    uint64_t seed;
    bool timed; /* as in Request */
} Terms;

/* Each may be NULL. Those that return false stop the search. */
typedef struct Hooks {
    void *context;
    bool (*on_solution)(void *context, const Witness *witness); /* of a list, or of the cheapest */
    bool (*on_poll)(void *context, const Search *search);       /* for progress, and to cancel */
    TraceHook *on_step;
} Hooks;

/* Every solution that comes out, by a hook or in `search.kept`, is one of the query's own instance,
 * and has passed the checker unless `is_wrong`. */
typedef struct SolveResult {
    Query query;
    Search search;
    Cheapest cheapest;
    uint64_t split; /* of a shard: the fingerprint of how the tree was divided */
    bool is_wrong;  /* a solution failed the checker, as `fault` says */
    Error fault;

    /* For solve.c alone. */
    Hooks hooks;
    Shuffled searched;
    uint32_t *numbers;
    size_t number_capacity;
    Memory memory;
} SolveResult;

/* The caller releases `solved`, and does not move it meanwhile. */
void solve(Query query, const Variant *variant, Terms terms, Hooks hooks, SolveResult *solved);
void solved_release(SolveResult *solved);

static inline bool solved_finished(const SolveResult *solved)
{
    return search_status(&solved->search) != STATUS_LIMIT;
}

/* The best or first solution, or NULL. */
static inline const Witness *solved_witness(const SolveResult *solved)
{
    return solved->search.kept_count > 0 ? solved->search.kept : NULL;
}

/* A copy that lasts as long as `memory`. Without numbers, if that has run out. */
static inline Witness keep_witness(Memory *memory, Witness witness)
{
    witness.numbers = keep_bytes(memory, witness.numbers, witness.length * sizeof(uint32_t));
    return witness;
}

/* The answer of a search that finished. A count that stopped at `most_solutions` ends in "+". */
void solved_write_answer(const SolveResult *solved, Buffer *out);

#endif
