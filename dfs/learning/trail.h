/* The assignment so far: which literals are true, in what order they became so, and why. */
#ifndef DFS_LEARNING_TRAIL_H
#define DFS_LEARNING_TRAIL_H

#include <assert.h>

#include "core/memory.h"
#include "dfs/learning/literal.h"

/* The clause that forced a literal, all of whose other literals are false. It is a learnt clause's
 * place in the store, unless it has one of these bits. */
typedef uint32_t Reason;

#define BINARY (UINT32_C(1) << 31) /* the rest is the one other literal of a clause of two */
#define GIVEN (UINT32_C(1) << 30)  /* the rest is the number of one of the formula's constraints */
#define NO_REASON UINT32_MAX       /* a decision, or a fact of level 0 */

/* A clause that has become false. */
typedef struct Conflict {
    Reason reason;
    Literal literal; /* that a BINARY reason would force; otherwise it may be NO_LITERAL */
} Conflict;

#define NO_CONFLICT ((Conflict){NO_REASON, NO_LITERAL})

static inline bool is_conflict(Conflict conflict)
{
    return conflict.reason != NO_REASON;
}

typedef enum TruthValue { IS_FALSE = -1, IS_OPEN = 0, IS_TRUE = 1 } TruthValue;

typedef struct Cause {
    uint32_t level; /* how many decisions had been made */
    Reason reason;
} Cause;

typedef struct Trail {
    int8_t *values;    /* by literal, of Value */
    Cause *causes;     /* by variable */
    Literal *literals; /* the true ones, oldest first */
    uint32_t length;
    uint32_t level;
    uint32_t *level_ends; /* [l] is the length that the trail had when level l + 1 began */
} Trail;

/* False if memory ran out. */
static inline bool trail_init(Trail *trail, Memory *memory, size_t variables)
{
    return ALLOCATE(memory, trail->values, 2 * variables) &&
           ALLOCATE(memory, trail->causes, variables) &&
           ALLOCATE(memory, trail->literals, variables + 1) &&
           ALLOCATE(memory, trail->level_ends, variables + 1);
}

static inline void trail_assign(Trail *trail, Literal literal, Reason reason)
{
    int8_t *const values = trail->values;
    assert(values[literal] == IS_OPEN);
    trail->causes[variable_of(literal)] = (Cause){trail->level, reason};
    trail->literals[trail->length++] = literal;
    values[literal] = IS_TRUE;
    values[negated(literal)] = IS_FALSE;
}

static inline uint32_t level_of(const Trail *trail, Literal literal)
{
    return trail->causes[variable_of(literal)].level;
}

static inline Reason reason_of(const Trail *trail, Literal literal)
{
    return trail->causes[variable_of(literal)].reason;
}

#endif
