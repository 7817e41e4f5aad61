#include "dfs/learning/analyze.h"

typedef enum AnalysisMark {
    UNMARKED,
    IMPLIED,     /* its value follows if the whole clause is false */
    NOT_IMPLIED, /* as far as minimize() could tell */
} AnalysisMark;

bool analysis_init(Analysis *analysis)
{
    Memory *const memory = analysis->formula->memory;
    const uint32_t count = analysis->formula->variable_count;
    return ALLOCATE(memory, analysis->learnt, count) && ALLOCATE(memory, analysis->marks, count) &&
           ALLOCATE(memory, analysis->marked, count) &&
           ALLOCATE(memory, analysis->has_level, count + 1);
}

static void set_mark(Analysis *analysis, Literal literal, AnalysisMark mark)
{
    analysis->marks[variable_of(literal)] = (uint8_t)mark;
    analysis->marked[analysis->marked_count++] = variable_of(literal);
}

static bool is_binary(Reason reason)
{
    return reason != NO_REASON && reason & BINARY;
}

/* Of a reason that is not BINARY. They include the literal that it forced. */
static List literals_of(const Analysis *analysis, Reason reason)
{
    if (reason & GIVEN)
        return members_of(analysis->formula, reason & ~GIVEN);
    const Clause *const clause = clause_at(analysis->clauses, reason);
    return (List){clause->literals, clause->literals + clause->size};
}

/* Takes a false literal into the clause, unless it is there or is false for good.
 *
 * One option that is taken excludes many. So a literal of an earlier level that a single other has
 * made false gives way to that one, and "these many are out" becomes "this one is in". For the
 * same reason an option that was merely excluded gains no activity. */
static void add_literal(Analysis *analysis, Literal literal)
{
    const Trail *const trail = analysis->trail;
    while (analysis->marks[variable_of(literal)] == UNMARKED && level_of(trail, literal) > 0) {
        const Cause cause = trail->causes[variable_of(literal)];
        set_mark(analysis, literal, IMPLIED);
        if (!is_binary(cause.reason) || !is_positive(literal))
            activities_bump(analysis->activities, variable_of(literal));
        if (cause.level == trail->level)
            analysis->unresolved++;
        else if (is_binary(cause.reason) && is_positive(literal))
            literal = cause.reason & ~BINARY;
        else
            analysis->learnt[analysis->size++] = literal;
    }
}

static void add_reason(Analysis *analysis, Reason reason)
{
    if (is_binary(reason)) {
        add_literal(analysis, reason & ~BINARY);
        return;
    }
    if (!(reason & GIVEN))
        clause_used(clause_at(analysis->clauses, reason));
    const List literals = literals_of(analysis, reason);
    for (const Literal *next = literals.begin; next < literals.end; next++)
        add_literal(analysis, *next);
}

static void resolve_to_first_uip(Analysis *analysis, Conflict conflict)
{
    const Trail *const trail = analysis->trail;
    const Literal *latest = trail->literals + trail->length;
    analysis->size = 1;
    if (is_binary(conflict.reason))
        add_literal(analysis, conflict.literal);
    for (Reason reason = conflict.reason;; reason = reason_of(trail, *latest)) {
        add_reason(analysis, reason);
        do
            latest--;
        while (analysis->marks[variable_of(*latest)] == UNMARKED);
        if (--analysis->unresolved == 0)
            break;
    }
    analysis->learnt[0] = negated(*latest);
}

static bool is_implied(Analysis *analysis, Literal literal, uint32_t depth);

/* Whether all that forced a literal's value follows from the clause's other literals. */
static bool reason_is_implied(Analysis *analysis, Literal literal, uint32_t depth)
{
    const Reason reason = reason_of(analysis->trail, literal);
    if (reason == NO_REASON)
        return false;
    if (is_binary(reason))
        return is_implied(analysis, reason & ~BINARY, depth);
    const List literals = literals_of(analysis, reason);
    for (const Literal *next = literals.begin; next < literals.end; next++)
        if (*next != negated(literal) && !is_implied(analysis, *next, depth))
            return false;
    return true;
}

static bool is_implied(Analysis *analysis, Literal literal, uint32_t depth)
{
    enum { MOST_DEPTH = 100 };
    const AnalysisMark mark = analysis->marks[variable_of(literal)];
    if (mark != UNMARKED)
        return mark == IMPLIED;
    const uint32_t level = level_of(analysis->trail, literal);
    if (level == 0)
        return true;
    if (!analysis->has_level[level] || depth == MOST_DEPTH)
        return false;
    const bool implied = reason_is_implied(analysis, literal, depth + 1);
    set_mark(analysis, literal, implied ? IMPLIED : NOT_IMPLIED);
    return implied;
}

/* Drops each literal that is false whenever the others are (Sörensson and Biere). */
static void minimize(Analysis *analysis)
{
    Literal *const learnt = analysis->learnt;
    const uint32_t size = analysis->size;
    for (uint32_t i = 1; i < size; i++)
        analysis->has_level[level_of(analysis->trail, learnt[i])] = true;
    analysis->size = 1;
    for (uint32_t i = 1; i < size; i++) {
        const Literal literal = learnt[i];
        if (!reason_is_implied(analysis, literal, 0)) {
            learnt[i] = learnt[analysis->size];
            learnt[analysis->size++] = literal;
        }
    }
    analysis->glue = 0;
    for (uint32_t i = 1; i < size; i++) {
        bool *const has_level = &analysis->has_level[level_of(analysis->trail, learnt[i])];
        analysis->glue += *has_level;
        *has_level = false;
    }
}

static void find_jump_level(Analysis *analysis)
{
    Literal *const learnt = analysis->learnt;
    analysis->jump_level = 0;
    for (uint32_t i = 1; i < analysis->size; i++) {
        const Literal literal = learnt[i];
        if (level_of(analysis->trail, literal) > analysis->jump_level) {
            analysis->jump_level = level_of(analysis->trail, literal);
            learnt[i] = learnt[1];
            learnt[1] = literal;
        }
    }
}

void analyze_conflict(Analysis *analysis, Conflict conflict)
{
    resolve_to_first_uip(analysis, conflict);
    minimize(analysis);
    find_jump_level(analysis);
    while (analysis->marked_count > 0)
        analysis->marks[analysis->marked[--analysis->marked_count]] = UNMARKED;
    activities_decay(analysis->activities);
}
