/* The rule `memo`. Different paths often lead to the same subproblem, which need be searched once.
 *
 * A key holds each item's room and colour, and these settle which options still fit. In the exact
 * method that is the whole subproblem, and the memo keeps its count of solutions. The weighted
 * method also hides options that it has finished with. Until it finds a solution, those are in no
 * solution anyway; so there the memo keeps only the states that fail before the first solution. */
#include <string.h>

#include "dlx/aids.h"

enum { MOST_KEY_WORDS = 32, ACCOUNTS = 64 };
enum { VALUE_WORDS = 3, VALUE_WORK = 2 }; /* two words of solutions, then the work they took */

/* Look-ups cost steps and hits save them, so each depth keeps an account. One that runs dry stops
 * looking up until the search has done twice the work, and is then granted a small part of that:
 * more where there are many solutions to count. */
enum { LOOKUP_STEPS = 256, STEPS_PER_ITEM = 4, FIRST_GRANT = 1024 };
enum { GENEROUS_SHARE = 128, MEAGRE_SHARE = 1024 };

typedef struct Account {
    uint64_t credit, next_grant_at;
} Account;

/* Where an item's state goes in a key. */
typedef struct Field {
    uint32_t word, shift;
} Field;

/* The counters as a memorable state was entered. */
typedef struct Start {
    Tally solutions;
    uint64_t work;
} Start;

typedef struct Recall {
    Memo memo;
    Field *fields;
    Start *starts; /* per level */
    size_t start_capacity;
    Account accounts[ACCOUNTS]; /* per depth */
} Recall;

/* A key does not say which options are used up, so none of those may still fit. */
static bool rooms_tell_what_is_left(const Matrix *matrix)
{
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        bool told = matrix->options[option].repeatable;
        for (uint32_t i = 0; !told && i < matrix->options[option].length; i++)
            told = entries[i].colour == NO_COLOUR &&
                   2 * (uint64_t)entries[i].weight > matrix->items[entries[i].item].high;
        if (!told)
            return false;
    }
    return true;
}

static uint32_t last_colour(const Matrix *matrix)
{
    uint32_t last = NO_COLOUR;
    for (uint32_t i = 0; (matrix->features & FEATURE_COLOURS) && i < matrix->entry_count; i++)
        last = matrix->entries[i].colour > last ? matrix->entries[i].colour : last;
    return last;
}

/* Returns the words in a key. */
static uint32_t lay_out_key(const Matrix *matrix, Field *fields)
{
    const uint32_t colours = last_colour(matrix);
    Field field = {0, 0};
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const uint64_t most =
            matrix->items[item].high + (item < matrix->primary_count ? 0 : colours);
        const uint32_t bits = 64 - (uint32_t)__builtin_clzll(most);
        if (field.shift + bits > 64)
            field = (Field){field.word + 1, 0};
        fields[item] = field;
        field.shift += bits;
    }
    return field.word + 1;
}

bool recall_build(Engine *engine)
{
    const Matrix *const matrix = engine->links.matrix;
    Memory *const memory = &engine->search->memory;
    if (!ALLOCATE(memory, engine->recall, 1) ||
        !ALLOCATE(memory, engine->recall->fields, matrix->item_count))
        return false;
    const uint32_t key_words = lay_out_key(matrix, engine->recall->fields);
    engine->recall->memo = memo_new(memory, key_words, VALUE_WORDS);
    if (key_words > MOST_KEY_WORDS || (engine->room && !rooms_tell_what_is_left(matrix)))
        engine->aids &= ~RULE_BIT(DLX_MEMO);
    return true;
}

void recall_free(Engine *engine)
{
    if (!engine->recall)
        return;
    memo_clear(&engine->recall->memo);
    memory_free(&engine->search->memory, engine->recall->fields);
    memory_free(&engine->search->memory, engine->recall->starts);
    memory_free(&engine->search->memory, engine->recall);
}

static uint64_t room_of(const Engine *engine, uint32_t item)
{
    return engine->room ? engine->room[item] : 1;
}

/* The exact method leaves the options that it withdraws in a coloured item's list. */
static bool matters(const Engine *engine, uint32_t item)
{
    const Links *const links = &engine->links;
    if (links->size[item] & SIZE_CLOSED)
        return false;
    if (!engine->paint || engine->paint[item].coats == 0)
        return length_of(links, item) > 0;
    FOR_EACH_NODE (node, links, item)
        if (entry_of(links, node)->colour == engine->paint[item].colour)
            return true;
    return false;
}

/* A closed item counts as having no room. So does a secondary item that no live option has, as its
 * state can matter no more; that makes many more keys equal. */
static void make_key(const Engine *engine, uint64_t *key)
{
    const Links *const links = &engine->links;
    const Field *const fields = engine->recall->fields;
    memset(key, 0, engine->recall->memo.key_words * sizeof *key);
    FOR_EACH_OPEN (item, links)
        key[fields[item].word] |= room_of(engine, item) << fields[item].shift;
    for (uint32_t item = links->matrix->primary_count; item < links->root; item++) {
        const bool painted = engine->paint && engine->paint[item].coats > 0;
        const uint64_t state =
            painted ? 1 + (uint64_t)engine->paint[item].colour : room_of(engine, item);
        key[fields[item].word] |= (matters(engine, item) ? state : 0) << fields[item].shift;
    }
}

static void count_again(Engine *engine, const uint64_t *value)
{
    if (value[0] == 0 && value[1] == 0) {
        stuck(engine, NO_ITEM);
        return;
    }
    tally_add(&engine->solutions, &(Tally){{value[0], value[1]}});
    if (!search_found_words(engine->search, value, 2))
        halt(engine);
}

static bool pay_for_lookup(const Engine *engine, Account *account)
{
    const uint64_t price = LOOKUP_STEPS + STEPS_PER_ITEM * (uint64_t)engine->links.root;
    if (account->credit < price && engine->work >= account->next_grant_at) {
        const bool many = engine->solutions.words[0] > 2;
        account->credit = FIRST_GRANT + engine->work / (many ? GENEROUS_SHARE : MEAGRE_SHARE);
        account->next_grant_at = 2 * engine->work;
    }
    if (account->credit < price)
        return false;
    account->credit -= price;
    return true;
}

bool recalled(Engine *engine, Level *level)
{
    Recall *const recall = engine->recall;
    Account *const account = &recall->accounts[engine->depth % ACCOUNTS];
    if (!pay_for_lookup(engine, account))
        return false;
    uint64_t key[MOST_KEY_WORDS];
    make_key(engine, key);
    const uint64_t *const value = memo_find(&recall->memo, key);
    if (value) {
        account->credit += value[VALUE_WORK];
        rule_fired(engine->search, DLX_MEMO);
        count_again(engine, value);
        return true;
    }
    level->memorable =
        RESERVE(&engine->search->memory, recall->starts, recall->start_capacity, engine->depth + 1);
    if (level->memorable)
        recall->starts[engine->depth] = (Start){engine->solutions, engine->work};
    return false;
}

static Tally solutions_since(const Engine *engine, const Start *start)
{
    /* In two's complement, a - b is a + ~b + 1. */
    Tally since = {{1}}, complement;
    for (uint32_t i = 0; i < TALLY_WORDS; i++)
        complement.words[i] = ~start->solutions.words[i];
    tally_add(&since, &complement);
    tally_add(&since, &engine->solutions);
    return since;
}

void remember(Engine *engine)
{
    Recall *const recall = engine->recall;
    const Start *const start = &recall->starts[engine->depth];
    const Tally count = solutions_since(engine, start);
    const bool failed = count.words[0] == 0 && count.words[1] == 0;
    if (engine->halted || count.words[2] != 0 || (engine->room && any_solution(engine)) ||
        (!failed && engine->job->goal != GOAL_COUNT))
        return;
    uint64_t key[MOST_KEY_WORDS];
    make_key(engine, key);
    const uint64_t value[VALUE_WORDS] = {count.words[0], count.words[1],
                                         engine->work - start->work};
    memo_store(&recall->memo, key, value);
}
