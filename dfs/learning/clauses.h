/* The store of learnt clauses. Every one enters through clauses_learn(), and every one that
 * is deleted leaves through clauses_tidy().
 *
 * A clause can force nothing while two of its literals are not false. So it "watches" two, its
 * first and second, and is looked at only when one of those becomes false. Undoing an assignment
 * makes no literal false, so it costs the watches nothing. */
#ifndef DFS_LEARNING_CLAUSES_H
#define DFS_LEARNING_CLAUSES_H

#include "dfs/learning/proof.h"
#include "dfs/learning/trail.h"

/* Up to these glues, a learnt clause is kept for good, and for as long as it is of use. */
enum { KEPT_GLUE = 2, LOW_GLUE = 6 };

typedef struct Clause {
    uint32_t size;
    uint32_t resume_at; /* where the last search for a literal to watch ended */
    uint16_t glue;      /* how many levels it spanned when it was learnt */
    uint16_t lives;     /* it is safe for so many tidyings, even if it takes part in no conflict */
    Literal literals[];
} Clause;

typedef struct Watch {
    Literal blocker; /* another literal of the clause: while it is true, the clause is not read */
    Reason clause;   /* BINARY if the blocker is all the rest of it */
} Watch;

typedef struct WatchList {
    Watch *watches;
    uint32_t count, capacity;
} WatchList;

typedef struct Clauses {
    Memory *memory;
    size_t most_bytes;
    uint32_t literal_count;

    uint32_t *arena; /* the clauses, end to end */
    uint32_t used, capacity;

    WatchList *lists;  /* by literal */
    Watch *watch_room; /* holds the lists; one that outgrows its place moves to the end */
    size_t watch_room_used;
    uint32_t visited; /* the watches of so much of the trail have been looked at */

    /* A clause or a watch found no room. What is deduced is still true, but something may be
     * missed, so the store must be tidied before the next decision. */
    bool full;
    bool refuted; /* some clause is false at level 0 */

    Proof *proof;          /* hears of each clause that enters or leaves; may be NULL */
    uint32_t facts_proved; /* so much of the trail is in the proof */
} Clauses;

static inline Clause *clause_at(const Clauses *clauses, Reason place)
{
    return (Clause *)(clauses->arena + place);
}

/* The store will never take more than `bytes`. False if that is too few, or memory ran out. It must
 * be tidied before its first use. */
bool clauses_init(Clauses *clauses, Memory *memory, uint32_t variables, size_t bytes);

/* Goes on until something is forced, or to a conflict, or to the end of the trail. Adds what it
 * does to `work`. */
Conflict clauses_propagate(Clauses *clauses, Trail *trail, uint64_t *work);

/* Moves a full list to a place with more room. False if there is none. */
bool clauses_extend_list(Clauses *clauses, WatchList *list);

static inline void clauses_watch(Clauses *clauses, Literal literal, Watch watch)
{
    WatchList *const list = &clauses->lists[literal];
    if (list->count < list->capacity || clauses_extend_list(clauses, list))
        list->watches[list->count++] = watch;
}

/* Adds a clause whose first literal is open and whose others are false, the latest of them second,
 * and makes the first true. Without room, it only sets `full`. */
void clauses_learn(Clauses *clauses, Trail *trail, const Literal *literals, uint32_t size,
                   uint32_t glue);

/* Notes that a clause took part in a conflict. */
static inline void clause_used(Clause *clause)
{
    clause->lives = clause->glue <= LOW_GLUE ? 2 : 0;
}

/* At level 0: deletes the learnt clauses that seem least useful, and what the level's facts make
 * needless. A learnt clause follows from the formula, so no solution is gained or lost. */
void clauses_tidy(Clauses *clauses, Trail *trail);

#endif
