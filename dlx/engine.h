/* The state of one search, as the engine's own files see it. */
#ifndef DLX_ENGINE_H
#define DLX_ENGINE_H

#include "core/memo.h"
#include "core/random.h"
#include "dlx/dlx.h"
#include "dlx/links.h"

#define NO_ITEM UINT32_MAX
#define NO_NODE UINT32_MAX

/* How far the exact method has read the links' two logs, for forced items and for pairs. */
typedef struct Bookmark {
    uint32_t forced, trail;
} Bookmark;

/* One choice on the path from the root: an item, and the branch that is being tried for it. */
typedef struct Level {
    uint32_t item;
    uint32_t node; /* of the option; NO_NODE on the branch in which the item gets no more */
    uint32_t choices, tried;
    Mark entered;        /* the links as the state was entered */
    Mark branched;       /* and just before the current branch */
    Bookmark read;       /* the exact method: where each branch starts reading */
    uint64_t best_cost;  /* the weighted method: when the options were last narrowed */
    uint32_t live_count; /* the weighted method: as the engine had it */
    bool memorable;      /* the memo is to have this state when it is done */
} Level;

/* What a look at a state finds. */
typedef enum Outlook { OUTLOOK_DEAD_END, OUTLOOK_SOLVED, OUTLOOK_BRANCHES } Outlook;

typedef struct Engine Engine;

/* How the search moves, for one kind of matrix. dlx/walk.h puts the steps together. */
typedef struct Method {
    /* If the state has branches, sets the level's `item` and `choices`. */
    Outlook (*look)(Engine *engine, Level *level);
    /* Sets the level's `node` to its next branch. False if there is none. */
    bool (*next)(Engine *engine, Level *level);
    /* Enters that branch. False if it is plainly a dead end; it must be retracted all the same. */
    bool (*take)(Engine *engine, const Level *level);
    /* Undoes what `take` did to the items, once the options that it hid are back. */
    void (*retract)(Engine *engine, const Level *level);
    /* Undoes what `look` did to the items, likewise. */
    void (*leave)(Engine *engine, const Level *level);
    /* Searches all that lies below the current state. */
    void (*walk)(Engine *engine);
} Method;

extern const Method exact_method, weighted_method;

/* A secondary item's colour, and how many chosen options give it that. */
typedef struct Paint {
    uint32_t colour, coats;
} Paint;

/* A number of solutions, low word first. It would wrap only if the memo gave it counts near 2^192,
 * and the memo keeps none past 2^128. */
enum { TALLY_WORDS = 3 };
typedef struct Tally {
    uint64_t words[TALLY_WORDS];
} Tally;

struct Engine {
    Links links;
    Search *search;
    const DlxJob *job;
    const Method *method;
    RuleSet aids; /* the rules that are on, and that suit this matrix and goal */

    /* The walk. */
    Level *levels;
    size_t depth, level_capacity;
    bool halted;   /* it is turning back before its tree is done */
    Paint *paint;  /* per item, if there are colours */
    uint64_t work; /* in steps of a few instructions */
    uint64_t dead_ends;
    uint64_t review_at;    /* the count of dead ends at which the walk may be given up */
    uint64_t trouble_from; /* and that from which it is in_trouble() */
    Random random;
    uint32_t draws; /* how many options are drawn to pick the next; 0 to take them in order */

    /* The exact method's alone. */
    Bookmark read;

    /* The weighted method's alone. */
    uint64_t *room; /* per item: how much more weight it may take */
    bool *counted;  /* per item: each of its options gives it 1, once */
    uint64_t cost;
    uint32_t *live; /* all the options, with the live ones among the first `live_count` */
    uint32_t live_count;

    /* What has been found. */
    Tally solutions;
    bool minimising;
    uint64_t best_cost, least_possible_cost;
    uint32_t *cover; /* room for a solution's options */
    size_t cover_capacity;

    /* Each aid's own memory; see dlx/aids.h. */
    uint32_t *trouble;   /* per primary item: the dead ends that it had a part in, plus 1 */
    uint32_t *last_node; /* per item: its node in the last option that dlx/pairs.c noted */
    struct Recall *recall;
    struct Simplex *simplex;
    struct Supply *supplies;
    uint64_t *sums;
    uint64_t *net_costs;
};

/* ---- dlx/build.c and dlx/run.c ---- */

/* False if the search had to stop. engine_free() is due in either case. */
bool engine_build(Engine *engine, const DlxJob *job, Search *search);
DlxOutcome engine_run(Engine *engine);
void engine_free(Engine *engine);

/* The options on the levels are a solution. */
void report_solution(Engine *engine);

void narrate(const Engine *engine, DlxEventKind kind, uint32_t item, const Level *level);

/* ---- dlx/restarts.c ---- */

/* False if the job's patience ran out. */
bool walk_with_restarts(Engine *engine);

/* Due when the dead ends reach `review_at`: halts the walk, or lets it go on for a while. */
void review_walk(Engine *engine);

/* ---- dlx/split.c: searches the parts of the tree that fall to this worker ---- */

void walk_share(Engine *engine);

/* ---- Small things that every file needs ---- */

static inline bool aided(const Engine *engine, DlxRule rule)
{
    return engine->aids & RULE_BIT(rule);
}

static inline uint32_t option_on(const Engine *engine, const Level *level)
{
    return level->node == NO_NODE ? NO_OPTION : engine->links.options[level->node];
}

static inline uint32_t colour_at(const Engine *engine, uint32_t node)
{
    return engine->paint ? entry_of(&engine->links, node)->colour : NO_COLOUR;
}

static inline void halt(Engine *engine)
{
    engine->halted = true;
}

/* Accounts for work that enters no node. */
static inline void spend(Engine *engine, uint64_t steps)
{
    engine->work += steps;
    if (UNLIKELY(!search_work(engine->search, steps)))
        halt(engine);
}

static inline bool any_solution(const Engine *engine)
{
    const uint64_t *const words = engine->solutions.words;
    return words[0] || words[1] || words[2];
}

static inline void tally_add(Tally *tally, const Tally *more)
{
    bool carry = false;
    for (uint32_t i = 0; i < TALLY_WORDS; i++) {
        const bool wrapped = __builtin_add_overflow(tally->words[i], carry, &tally->words[i]);
        carry = __builtin_add_overflow(tally->words[i], more->words[i], &tally->words[i]) | wrapped;
    }
}

/* Counts a dead end, at the item if one is to blame and otherwise at NO_ITEM. Always false. */
static inline bool stuck(Engine *engine, uint32_t item)
{
    if (UNLIKELY(++engine->dead_ends == engine->review_at))
        review_walk(engine);
    if (tracing(engine->search) && item != NO_ITEM)
        narrate(engine, DLX_STUCK, item, NULL);
    return false;
}

/* Whether it pays to take more care over a guess; see calm_down() in dlx/run.c. */
static inline bool in_trouble(const Engine *engine)
{
    return engine->dead_ends >= engine->trouble_from;
}

/* How many open items a choice may look at. Looking at them all would make an easy descent through
 * a huge matrix quadratic, so there the view starts narrow, and widens as dead ends mount. */
static inline uint64_t horizon(const Engine *engine)
{
    enum { ALL_IN_VIEW = 4096, NARROWEST = 64, LOOKS_PER_DEAD_END = 1024 };
    const uint32_t items = engine->links.matrix->primary_count;
    return items <= ALL_IN_VIEW ? items
                                : NARROWEST + LOOKS_PER_DEAD_END * engine->dead_ends / items;
}

/* How much more weight an open primary item must get, in the weighted method. */
static inline uint64_t need_of(const Engine *engine, uint32_t item)
{
    const Item *const bounds = &engine->links.matrix->items[item];
    const uint64_t slack = bounds->high - bounds->low;
    return engine->room[item] > slack ? engine->room[item] - slack : 0;
}

#endif
