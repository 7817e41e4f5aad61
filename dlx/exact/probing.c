/* The rule `probing`, known to SAT solvers as failed-literal probing. At the root, try an option
 * and follow the forced moves. If they end at an item with no option, then no solution has that
 * option, so every solution is kept when it goes. Each that goes may doom others, so this repeats.
 *
 * Knuth's DLX-PRE looks one move ahead in the same way, and writes a new matrix. Here the options
 * keep their numbers, and are only taken out of the links. */
#include "dlx/exact/rules.h"

#include "dlx/exact/cover.h"

/* Probing has one small grant of work. Each option that it removes earns it several probes more, if
 * they are not too dear. So it goes on only where a fair share of them succeed. */
enum { STEPS_PER_ENTRY = 64, PROBES_EARNED = 24, MOST_STEPS_EARNED = 1 << 18 };

typedef struct Prober {
    Links *links;
    Progress *progress;
    uint32_t *chosen; /* a node of each option that is chosen, oldest first */
    uint32_t chosen_count;
    uint32_t forced_read; /* how far the links' queue of forced items has been followed */
    uint32_t *survived;   /* per option: the last pass in which it was chosen without harm */
    uint32_t pass;
    Credit credit;
    uint64_t probes, probe_steps, removed;
} Prober;

/* False at a dead end. */
static bool choose(Prober *prober, uint32_t node)
{
    Links *const links = prober->links;
    prober->chosen[prober->chosen_count++] = node;
    settle_items(links, node);
    cover(links, links->nodes[node].item);
    return hide_incompatible(links, node, true) == NO_ITEM;
}

/* False at a dead end. */
static bool follow_forced_moves(Prober *prober)
{
    const Links *const links = prober->links;
    while (prober->forced_read < links->forced_count) {
        const uint32_t item = links->forced[prober->forced_read++];
        if (links->size[item] == 0 ||
            (links->size[item] == 1 && !choose(prober, links->lists[item].down)))
            return false;
    }
    return true;
}

static void undo(Prober *prober, Mark mark, uint32_t chosen_count)
{
    Links *const links = prober->links;
    add_work(prober->progress, STEPS_PER_BRANCH * (uint64_t)(prober->chosen_count - chosen_count) +
                                   STEPS_PER_NODE * (links->trail_length - mark.trail_length));
    rewind_to(links, mark);
    while (prober->chosen_count > chosen_count) {
        const uint32_t node = prober->chosen[--prober->chosen_count];
        reactivate(links, links->nodes[node].item);
        unsettle_items(links, node);
    }
    prober->forced_read = mark.forced_count;
}

/* If the option survives, so would each that it forces, and those need no probe in this pass. */
static bool survives(Prober *prober, uint32_t node)
{
    const Mark mark = mark_of(prober->links);
    const uint32_t before = prober->chosen_count;
    const uint64_t work = prober->progress->work;
    const bool viable = choose(prober, node) && follow_forced_moves(prober);
    for (uint32_t i = before; viable && i < prober->chosen_count; i++)
        prober->survived[prober->links->options[prober->chosen[i]]] = prober->pass;
    undo(prober, mark, before);
    prober->probes++;
    prober->probe_steps += prober->progress->work - work;
    credit_spend(&prober->credit, prober->progress->work - work);
    return viable;
}

static bool may_go_on(Prober *prober)
{
    const Credit grant = {STEPS_PER_ENTRY * (uint64_t)prober->links->matrix->entry_count, NEVER};
    return !prober->progress->halted &&
           credit_covers(&prober->credit, 1, prober->progress->work, grant);
}

static void reward_removal(Prober *prober)
{
    const uint64_t earned = PROBES_EARNED * prober->probe_steps / prober->probes;
    credit_earn(&prober->credit, earned < MOST_STEPS_EARNED ? earned : MOST_STEPS_EARNED);
    prober->removed++;
}

/* Probes the options of a primary item, while it is active. False if there is no solution. */
static bool probe_item(Prober *prober, uint32_t item)
{
    Links *const links = prober->links;
    Search *const search = prober->progress->search;
    FOR_EACH_NODE (node, links, item) {
        if ((links->size[item] & SIZE_INACTIVE) || !may_go_on(prober))
            break;
        if (!is_linked(links, node) || prober->survived[links->options[node]] == prober->pass)
            continue;
        if (!search_enter(search, false)) {
            prober->progress->halted = true;
            break;
        }
        const bool viable = survives(prober, node);
        SAY(search, "probe option %u", links->options[node] + 1);
        if (viable)
            trace_undecided(search);
        search_leave(search);
        if (viable)
            continue;
        rule_fired(search, DLX_PROBING);
        reward_removal(prober);
        if (!discard(links, node) || !follow_forced_moves(prober))
            return false;
    }
    return true;
}

/* False if there is no solution. */
static bool probe_until_stable(Prober *prober)
{
    bool viable = follow_forced_moves(prober);
    uint64_t removed;
    do {
        removed = prober->removed;
        prober->pass++;
        for (uint32_t item = 0; viable && item < prober->links->matrix->primary_count; item++)
            viable = probe_item(prober, item);
    } while (viable && prober->removed > removed);
    return viable;
}

/* What is neither forced nor live by now is useless. */
static void note_useless(Probing *probing, const Prober *prober, bool viable)
{
    const Links *const links = prober->links;
    const uint32_t options = links->matrix->option_count;
    for (uint32_t option = 0; option < options; option++)
        probing->useless[option] = true;
    if (viable) {
        for (uint32_t i = 0; i < prober->chosen_count; i++)
            probing->useless[links->options[prober->chosen[i]]] = false;
        FOR_EACH_ACTIVE (item, links)
            FOR_EACH_NODE (node, links, item)
                probing->useless[links->options[node]] = false;
    }
    for (uint32_t option = 0; option < options; option++)
        probing->useless_count += probing->useless[option];
}

void probe_root(Probing *probing, Links *links, Progress *progress, Owner *owner)
{
    const Matrix *const matrix = links->matrix;
    Memory *const memory = owner->memory;
    Prober prober = {
        .links = links,
        .progress = progress,
        .chosen = memory_try_alloc(memory, matrix->primary_count, sizeof *prober.chosen),
        .survived = memory_try_alloc(memory, matrix->option_count, sizeof *prober.survived)};
    ADOPT(owner, probing->useless);
    probing->useless = memory_try_alloc(memory, matrix->option_count, sizeof *probing->useless);
    if (prober.chosen && prober.survived && probing->useless) {
        const Mark root = mark_of(links);
        note_useless(probing, &prober, probe_until_stable(&prober));
        undo(&prober, root, 0);
    }
    memory_free(memory, prober.chosen);
    memory_free(memory, prober.survived);
}

bool remove_useless(const Probing *probing, Links *links, const Progress *progress)
{
    if (probing->useless_count == 0)
        return true;
    for (size_t i = 0; i < progress->depth; i++)
        if (probing->useless[links->options[progress->levels[i].node]])
            return false;
    FOR_EACH_ACTIVE (item, links)
        FOR_EACH_NODE (node, links, item)
            if (probing->useless[links->options[node]])
                discard(links, node);
    return true;
}
