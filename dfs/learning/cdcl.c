#include "dfs/learning/cdcl.h"

#include "dfs/learning/analyze.h"
#include "dfs/learning/beliefs.h"
#include "dfs/learning/constraints.h"
#include "dfs/learning/guiding_path.h"
#include "dfs/learning/phases.h"
#include "dfs/payoff.h"

struct Cdcl {
    Search *search;
    CdclClient client;
    Formula formula;
    Trail trail;
    Constraints constraints;
    Clauses clauses;
    Activities activities;
    Analysis analysis;
    Phases phases;
    Beliefs beliefs;
    GuidingPath path;
    bool finished;
    bool branches_plainly;
    uint64_t work;

    uint64_t conflicts;
    uint64_t restarts, restart_at; /* the next is due at this many conflicts */
    uint64_t tidyings, tidy_at;

    /* A dive decides by the beliefs, from a restart to the next conflict. */
    bool may_dive, diving;
    uint64_t dives;
    Payoff dive_payoff; /* never repaid: a dive that succeeds has found a solution */

    uint32_t open_nodes; /* in the Search: one for level 0, and one for each decision */
    uint32_t traced;     /* so much of the trail has been shown */
};

uint64_t cdcl_least_bytes(uint64_t variables, uint64_t literals)
{
    return 65536 + 320 * variables + 96 * literals;
}

Cdcl *cdcl_new(Search *search, const Formula *formula, CdclClient client, size_t bytes)
{
    Memory *const memory = &search->memory;
    const uint32_t variables = formula->variable_count;
    Cdcl *cdcl;
    if (!ALLOCATE(memory, cdcl, 1))
        return NULL;
    *cdcl = (Cdcl){.search = search, .client = client, .formula = *formula};
    if (!formula_finish(&cdcl->formula))
        return NULL;
    cdcl->may_dive = client.beliefs_rule != NO_RULE && rule_on(search, client.beliefs_rule) &&
                     beliefs_apply(&cdcl->formula);
    cdcl->analysis = (Analysis){.formula = &cdcl->formula,
                                .trail = &cdcl->trail,
                                .clauses = &cdcl->clauses,
                                .activities = &cdcl->activities};
    const bool made = trail_init(&cdcl->trail, memory, variables) &&
                      activities_init(&cdcl->activities, &cdcl->formula) &&
                      ALLOCATE(memory, cdcl->path.steps, variables) &&
                      ALLOCATE(memory, cdcl->phases.of, variables) &&
                      (!cdcl->may_dive || beliefs_init(&cdcl->beliefs, formula)) &&
                      constraints_init(&cdcl->constraints, &cdcl->formula) &&
                      clauses_init(&cdcl->clauses, memory, variables, bytes) &&
                      analysis_init(&cdcl->analysis);
    return made ? cdcl : NULL;
}

bool cdcl_record(Cdcl *cdcl, Proof *proof)
{
    cdcl->clauses.proof = proof;
    return proof_begin(proof, &cdcl->formula);
}

uint64_t cdcl_conflicts(const Cdcl *cdcl)
{
    return cdcl->conflicts;
}

bool cdcl_is_true(const Cdcl *cdcl, uint32_t variable)
{
    return cdcl->trail.values[positive(variable)] == IS_TRUE;
}

/* ---- Levels, each of which is a node of the search ---- */

static void trace_trail(Cdcl *cdcl, uint32_t end)
{
    const Trail *const trail = &cdcl->trail;
    for (; tracing(cdcl->search) && cdcl->traced < end; cdcl->traced++) {
        const Literal literal = trail->literals[cdcl->traced];
        cdcl->client.on_literal(cdcl->client.context, literal,
                                level_of(trail, literal) > 0 &&
                                    reason_of(trail, literal) == NO_REASON);
    }
}

static void leave_nodes(Cdcl *cdcl, uint32_t kept)
{
    for (; cdcl->open_nodes > kept; cdcl->open_nodes--)
        search_leave(cdcl->search);
}

/* A trace is one tree, so the nodes are left at a pause, and entered again after it. */
static void reenter_nodes(Cdcl *cdcl)
{
    const Trail *const trail = &cdcl->trail;
    cdcl->traced = 0;
    for (uint32_t level = 0; level <= trail->level && search_enter(cdcl->search, false); level++) {
        cdcl->open_nodes++;
        trace_trail(cdcl, level < trail->level ? trail->level_ends[level] : trail->length);
    }
}

/* A step of the path that is true already gets an empty level. */
static void decide(Cdcl *cdcl, Literal literal)
{
    Trail *const trail = &cdcl->trail;
    const bool open = trail->values[literal] == IS_OPEN;
    if (!search_enter(cdcl->search, open))
        return;
    cdcl->open_nodes++;
    trail->level_ends[trail->level++] = trail->length;
    if (open)
        trail_assign(trail, literal, NO_REASON);
    trace_trail(cdcl, trail->length);
}

static void jump_back(Cdcl *cdcl, uint32_t level)
{
    Trail *const trail = &cdcl->trail;
    if (level >= trail->level)
        return;
    const uint32_t length = trail->level_ends[level];
    constraints_undo(&cdcl->constraints, trail, length);
    for (uint32_t i = trail->length; i-- > length;) {
        const Literal literal = trail->literals[i];
        trail->values[literal] = trail->values[negated(literal)] = IS_OPEN;
        phases_save(&cdcl->phases, literal);
        activities_reopen(&cdcl->activities, variable_of(literal));
    }
    trail->length = cdcl->clauses.visited = cdcl->traced = length;
    trail->level = level;
    cdcl->diving = false;
    leave_nodes(cdcl, level + 1);
}

/* ---- The steps of the search ---- */

/* Unit propagation: makes every move that is forced, or stops at a conflict. The formula's own
 * constraints go first, as they are cheap and give short reasons. */
static Conflict propagate(Cdcl *cdcl)
{
    Trail *const trail = &cdcl->trail;
    for (;;) {
        Conflict conflict = constraints_propagate(&cdcl->constraints, trail, &cdcl->work);
        if (is_conflict(conflict) || cdcl->clauses.visited == trail->length)
            return conflict;
        conflict = clauses_propagate(&cdcl->clauses, trail, &cdcl->work);
        if (is_conflict(conflict))
            return conflict;
    }
}

static void learn(Cdcl *cdcl, Conflict conflict)
{
    enum { WORK_PER_CONFLICT = 1000, WORK_PER_LITERAL = 100 };
    const Analysis *const analysis = &cdcl->analysis;
    phases_update_target(&cdcl->phases, &cdcl->trail);
    analyze_conflict(&cdcl->analysis, conflict);
    cdcl->conflicts++;
    cdcl->work += WORK_PER_CONFLICT + WORK_PER_LITERAL * (uint64_t)analysis->size;
    if (cdcl->client.learning_rule != NO_RULE)
        rule_fired(cdcl->search, cdcl->client.learning_rule);
    SAY(cdcl->search, "dead end: learn a clause of size %u, and jump from level %u to %u",
        analysis->size, cdcl->trail.level, analysis->jump_level);
    jump_back(cdcl, analysis->jump_level);
    clauses_learn(&cdcl->clauses, &cdcl->trail, analysis->learnt, analysis->size, analysis->glue);
}

/* The n-th term, from 1, of Luby's sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ... */
static uint64_t luby(uint64_t n)
{
    for (;;) {
        const uint64_t power = UINT64_C(1) << (63 - __builtin_clzll(n));
        if (n == 2 * power - 1)
            return power;
        n -= power - 1;
    }
}

/* On a huge formula a whole dive would take too long, so it may be cut short. */
static Literal likeliest(Cdcl *cdcl, uint32_t rounds)
{
    enum { HEAD_START = 100000000 };
    const uint64_t before = cdcl->work;
    const Literal literal = beliefs_likeliest(&cdcl->beliefs, &cdcl->trail, rounds, &cdcl->work);
    payoff_spend(&cdcl->dive_payoff, (double)(cdcl->work - before));
    cdcl->diving = payoff_allows(&cdcl->dive_payoff, (double)(cdcl->work + HEAD_START) / 2);
    return literal;
}

/* Where beliefs help at all they mostly do so at once, so their share of the work keeps falling. */
static void consider_dive(Cdcl *cdcl)
{
    enum { FIRST_ROUNDS = 10 };
    if (!cdcl->may_dive || cdcl->conflicts == 0 ||
        !payoff_allows(&cdcl->dive_payoff, (double)cdcl->work / (double)(cdcl->dives + 2)))
        return;
    rule_fired(cdcl->search, cdcl->client.beliefs_rule);
    cdcl->dives++;
    cdcl->phases.target_length = 0;
    beliefs_reset(&cdcl->beliefs, &cdcl->formula);
    (void)likeliest(cdcl, FIRST_ROUNDS);
}

/* The first decisions were made when least was known. A restart makes them anew, and keeps the
 * clauses, the activities and the phases. */
static void restart(Cdcl *cdcl)
{
    enum { SHORTEST_RUN = 100 }; /* conflicts */
    SAY(cdcl->search, "restart");
    trace_undecided(cdcl->search);
    jump_back(cdcl, cdcl->path.length);
    cdcl->restart_at = cdcl->conflicts + SHORTEST_RUN * luby(++cdcl->restarts);
    consider_dive(cdcl);
}

/* Each clause slows propagation, so most are soon forgotten. So is the length of the target, or an
 * assignment that is long and yet hopeless would hold the search for good. */
static void tidy(Cdcl *cdcl)
{
    enum { FIRST_INTERVAL = 2000, INTERVAL_GROWTH = 100, WORK_PER_WORD = 4 };
    trace_undecided(cdcl->search);
    jump_back(cdcl, 0);
    cdcl->work += WORK_PER_WORD * ((uint64_t)cdcl->clauses.used + cdcl->clauses.literal_count);
    clauses_tidy(&cdcl->clauses, &cdcl->trail);
    if (cdcl->conflicts < cdcl->tidy_at)
        return;
    cdcl->tidy_at = cdcl->conflicts + FIRST_INTERVAL + INTERVAL_GROWTH * cdcl->tidyings++;
    if (cdcl->tidyings % 2 == 0)
        cdcl->phases.target_length = 0;
}

static void leave_path(Cdcl *cdcl, uint32_t length)
{
    cdcl->finished = !path_advance(&cdcl->path, length);
    if (!cdcl->finished)
        jump_back(cdcl, cdcl->path.length - 1);
}

static void follow_path(Cdcl *cdcl)
{
    const Literal literal = cdcl->path.steps[cdcl->trail.level].literal;
    if (cdcl->trail.values[literal] == IS_FALSE)
        leave_path(cdcl, cdcl->trail.level + 1);
    else
        decide(cdcl, literal);
}

static void reach_solution(Cdcl *cdcl)
{
    path_extend(&cdcl->path, &cdcl->trail);
    cdcl->work += cdcl->formula.variable_count;
    cdcl->may_dive = cdcl->diving = false;
    if (cdcl->client.on_solution(cdcl->client.context))
        leave_path(cdcl, cdcl->path.length);
    else
        cdcl->finished = true;
}

static Literal choose(Cdcl *cdcl)
{
    if (cdcl->diving)
        return likeliest(cdcl, 1);
    const Literal plain = cdcl->branches_plainly
                              ? constraints_tightest(&cdcl->constraints, &cdcl->trail, &cdcl->work)
                              : NO_LITERAL;
    if (plain != NO_LITERAL)
        return plain;
    return phases_literal(&cdcl->phases, activities_best(&cdcl->activities, &cdcl->trail));
}

static void step(Cdcl *cdcl)
{
    Trail *const trail = &cdcl->trail;
    if (cdcl->clauses.full || cdcl->conflicts >= cdcl->tidy_at)
        tidy(cdcl);
    const Conflict conflict = propagate(cdcl);
    if (is_conflict(conflict)) {
        if (trail->level > 0)
            learn(cdcl, conflict);
        else
            cdcl->clauses.refuted = true;
        return;
    }
    if (cdcl->clauses.full || cdcl->clauses.refuted)
        return;
    trace_trail(cdcl, trail->length);
    if (trail->level < cdcl->path.length)
        follow_path(cdcl);
    else if (trail->length == cdcl->formula.variable_count)
        reach_solution(cdcl);
    else if (cdcl->conflicts >= cdcl->restart_at && !cdcl->branches_plainly)
        restart(cdcl);
    else
        decide(cdcl, choose(cdcl));
}

void cdcl_branch_plainly(Cdcl *cdcl)
{
    cdcl->branches_plainly = true;
}

void cdcl_begin(Cdcl *cdcl)
{
    jump_back(cdcl, 0);
    cdcl->path.length = 0;
    cdcl->finished = cdcl->diving = false;
}

void cdcl_assume(Cdcl *cdcl, Literal literal)
{
    assert(cdcl->path.length < cdcl->formula.variable_count);
    cdcl->path.steps[cdcl->path.length++] = (PathStep){literal, true};
}

bool cdcl_search(Cdcl *cdcl, uint64_t *work, uint64_t until)
{
    enum { WORK_PER_STEP = 100 };
    reenter_nodes(cdcl);
    while (!cdcl->finished && !cdcl->clauses.refuted && *work < until &&
           search_running(cdcl->search)) {
        const uint64_t before = cdcl->work;
        cdcl->work += WORK_PER_STEP;
        step(cdcl);
        *work += cdcl->work - before;
        search_work(cdcl->search, cdcl->work - before);
    }
    if (!cdcl->clauses.refuted)
        trace_undecided(cdcl->search);
    leave_nodes(cdcl, 0);
    if (cdcl->clauses.refuted)
        proof_add(cdcl->clauses.proof, NULL, 0);
    return cdcl->finished || cdcl->clauses.refuted;
}
