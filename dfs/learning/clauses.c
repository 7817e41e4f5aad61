#include "dfs/learning/clauses.h"

#include <string.h>

enum { HEADER_WORDS = sizeof(Clause) / sizeof(uint32_t), MOST_WORDS = 1 << 30 };
enum { SPARE_WATCHES = 2 }; /* in each list */
enum { MOST_GLUE = 255 };

static uint32_t words_of(const Clause *clause)
{
    return HEADER_WORDS + clause->size;
}

/* ---- Room ---- */

/* A clause has five words or more and two watches, so each list can have twice what it needs. */
static size_t watch_capacity(const Clauses *clauses, size_t words)
{
    return words + 2 * (size_t)SPARE_WATCHES * clauses->literal_count;
}

/* Moves to an arena of so many words, and drops the watches. False, with nothing changed, if that
 * is more than is allowed or to be had. */
static bool resize(Clauses *clauses, size_t words)
{
    const size_t watches = watch_capacity(clauses, words);
    const size_t bytes = watches * sizeof(Watch) + words * sizeof(uint32_t);
    Watch *const watch_room = words <= MOST_WORDS && bytes <= clauses->most_bytes
                                  ? memory_try_alloc(clauses->memory, bytes, 1)
                                  : NULL;
    if (!watch_room)
        return false;
    uint32_t *const arena = (uint32_t *)(watch_room + watches);
    if (clauses->used > 0)
        memcpy(arena, clauses->arena, clauses->used * sizeof *arena);
    memory_free(clauses->memory, clauses->watch_room);
    clauses->watch_room = watch_room;
    clauses->arena = arena;
    clauses->capacity = (uint32_t)words;
    return true;
}

static void place_list(Clauses *clauses, WatchList *list, uint32_t capacity)
{
    list->watches = clauses->watch_room + clauses->watch_room_used;
    list->capacity = capacity;
    clauses->watch_room_used += capacity;
}

bool clauses_extend_list(Clauses *clauses, WatchList *list)
{
    if (clauses->watch_room_used + 2 * (size_t)list->count >
        watch_capacity(clauses, clauses->capacity)) {
        clauses->full = true;
        return false;
    }
    const Watch *const old = list->watches;
    place_list(clauses, list, 2 * list->count);
    memcpy(list->watches, old, list->count * sizeof *old);
    return true;
}

/* ---- Adding ---- */

static Reason append(Clauses *clauses, const Literal *literals, uint32_t size, uint32_t glue)
{
    const Reason place = clauses->used;
    Clause *const clause = clause_at(clauses, place);
    *clause = (Clause){size, 2, (uint16_t)(glue < MOST_GLUE ? glue : MOST_GLUE), 0};
    for (uint32_t i = 0; i < size; i++)
        clause->literals[i] = literals[i];
    clauses->used += words_of(clause);
    return place;
}

static void watch_clause(Clauses *clauses, Reason place)
{
    const Clause *const clause = clause_at(clauses, place);
    const Reason mark = clause->size == 2 ? BINARY : place;
    clauses_watch(clauses, clause->literals[0], (Watch){clause->literals[1], mark});
    clauses_watch(clauses, clause->literals[1], (Watch){clause->literals[0], mark});
}

bool clauses_init(Clauses *clauses, Memory *memory, uint32_t variables, size_t bytes)
{
    enum { FIRST_WORDS = 2048 };
    *clauses = (Clauses){.memory = memory, .most_bytes = bytes, .literal_count = 2 * variables};
    return ALLOCATE(memory, clauses->lists, clauses->literal_count) &&
           resize(clauses, FIRST_WORDS + 2 * (size_t)variables);
}

void clauses_learn(Clauses *clauses, Trail *trail, const Literal *literals, uint32_t size,
                   uint32_t glue)
{
    if (size == 1) {
        proof_add(clauses->proof, literals, size);
        trail_assign(trail, literals[0], NO_REASON);
    } else if (clauses->used + HEADER_WORDS + size > clauses->capacity) {
        clauses->full = true;
    } else {
        proof_add(clauses->proof, literals, size);
        const Reason place = append(clauses, literals, size, glue);
        clause_used(clause_at(clauses, place));
        watch_clause(clauses, place);
        trail_assign(trail, literals[0], size == 2 ? BINARY | literals[1] : place);
    }
}

/* ---- Deleting ---- */

static bool may_go(const Clause *clause)
{
    return clause->glue > KEPT_GLUE && clause->lives == 0;
}

/* A clause of low glue ties few decisions together, and so comes into play often (Audemard and
 * Simon). Returns the glue up to which about a third of the clauses that may go can stay. */
static uint32_t glue_to_keep(const Clauses *clauses)
{
    uint32_t with_glue[MOST_GLUE + 1] = {0};
    uint32_t count = 0;
    for (Reason place = 0; place < clauses->used; place += words_of(clause_at(clauses, place)))
        if (may_go(clause_at(clauses, place))) {
            with_glue[clause_at(clauses, place)->glue]++;
            count++;
        }
    uint32_t glue = 0;
    for (uint32_t kept = 0; glue < MOST_GLUE && kept + with_glue[glue + 1] <= count / 3;)
        kept += with_glue[++glue];
    return glue;
}

static bool is_satisfied(const Trail *trail, const Clause *clause)
{
    for (uint32_t i = 0; i < clause->size; i++)
        if (trail->values[clause->literals[i]] == IS_TRUE)
            return true;
    return false;
}

/* Drops the false literals of a clause that is not satisfied. False if nothing is left to watch,
 * because the clause is false, or has one literal, which then becomes a fact. */
static bool simplify(Clauses *clauses, Trail *trail, Clause *clause)
{
    Literal *const literals = clause->literals;
    uint32_t size = 0;
    for (uint32_t i = 0; i < clause->size; i++) {
        const Literal literal = literals[i];
        if (trail->values[literal] == IS_OPEN) {
            literals[i] = literals[size];
            literals[size++] = literal;
        }
    }
    if (size < clause->size) {
        proof_add(clauses->proof, literals, size);
        proof_delete(clauses->proof, literals, clause->size);
    }
    clause->size = size;
    clause->resume_at = 2;
    if (size == 0)
        clauses->refuted = true;
    else if (size == 1)
        trail_assign(trail, literals[0], NO_REASON);
    return size > 1;
}

/* Closes up the clauses that stay. None stays that would end past word `limit`. */
static void compact(Clauses *clauses, Trail *trail, uint32_t limit)
{
    const uint32_t glue = glue_to_keep(clauses);
    const uint32_t end = clauses->used;
    clauses->used = 0;
    for (Reason place = 0; place < end;) {
        Clause *const clause = clause_at(clauses, place);
        place += words_of(clause);
        if ((may_go(clause) && clause->glue > glue) || clauses->used + words_of(clause) > limit ||
            is_satisfied(trail, clause)) {
            proof_delete(clauses->proof, clause->literals, clause->size);
            continue;
        }
        if (!simplify(clauses, trail, clause))
            continue;
        if (clause->lives > 0)
            clause->lives--;
        const uint32_t words = words_of(clause);
        memmove(clauses->arena + clauses->used, clause, words * sizeof(uint32_t));
        clauses->used += words;
    }
}

static void watch_all(Clauses *clauses)
{
    WatchList *const lists = clauses->lists;
    memset(lists, 0, clauses->literal_count * sizeof *lists);
    for (Reason place = 0; place < clauses->used; place += words_of(clause_at(clauses, place))) {
        lists[clause_at(clauses, place)->literals[0]].capacity += 2;
        lists[clause_at(clauses, place)->literals[1]].capacity += 2;
    }
    clauses->watch_room_used = 0;
    for (Literal literal = 0; literal < clauses->literal_count; literal++)
        place_list(clauses, &lists[literal], lists[literal].capacity + SPARE_WATCHES);
    for (Reason place = 0; place < clauses->used; place += words_of(clause_at(clauses, place)))
        watch_clause(clauses, place);
}

/* A full store grows if it may. If not, it makes do with forgetting until it is half empty. */
void clauses_tidy(Clauses *clauses, Trail *trail)
{
    assert(trail->level == 0);
    /* A proof must state each fact before it deletes the clause that forced it. */
    for (; clauses->facts_proved < trail->length; clauses->facts_proved++)
        proof_add(clauses->proof, &trail->literals[clauses->facts_proved], 1);
    const bool cramped = clauses->full && !resize(clauses, 2 * (size_t)clauses->capacity);
    compact(clauses, trail, cramped ? clauses->capacity / 2 : clauses->capacity);
    watch_all(clauses);
    clauses->full = false;
}
