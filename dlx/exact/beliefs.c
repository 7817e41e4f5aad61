/* The rule `beliefs`: belief propagation estimates how likely each option is to be in a solution,
 * and the likeliest is tried first. Its item's other options follow, so only the order changes.
 *
 * Each item sends each of its options a message: the less its other options are wanted by their
 * other items, the more it wants this one. An option's odds are the product of its messages. That
 * would be exact if the matrix had no cycles, and is a good guide where it is sparse. */
#include "dlx/exact/rules.h"

enum { ROUNDS = 2, LONGEST_MEAN_OPTION = 4 };
static const double NOISE = 0.1, DAMPING = 0.3;

bool beliefs_suit(const Matrix *matrix)
{
    return !(matrix->features & FEATURE_COLOURS) &&
           matrix->entry_count <= LONGEST_MEAN_OPTION * (uint64_t)matrix->option_count;
}

bool randomise_odds(OptionBeliefs *beliefs, const Links *links, Random *random, Owner *owner)
{
    const Matrix *const matrix = links->matrix;
    const size_t nodes = (size_t)links->root + matrix->entry_count;
    if (!beliefs->messages) {
        beliefs->messages = memory_try_alloc(owner->memory, nodes + matrix->option_count,
                                             sizeof *beliefs->messages);
        if (!beliefs->messages)
            return false;
        ADOPT(owner, beliefs->messages);
        beliefs->odds = beliefs->messages + nodes;
    }
    for (size_t node = 0; node < nodes; node++)
        beliefs->messages[node] = 1;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        beliefs->odds[option] = 1 + random_below(random, 1024) * (NOISE / 1024);
    return true;
}

/* Sends an item's messages. `idle` is the weight of leaving it uncovered. A message tends to 1
 * over the weight of the other choices, but moves only part of the way, lest it swing to and fro.
 */
static void send_messages(OptionBeliefs *beliefs, const Links *links, uint32_t item, double idle)
{
    double *const messages = beliefs->messages, *const odds = beliefs->odds;
    double total = idle;
    FOR_EACH_NODE (node, links, item)
        total += odds[links->options[node]] /= messages[node];
    total *= 1 + 1e-6; /* so that an only option gets a large message, not an infinite one */
    FOR_EACH_NODE (node, links, item) {
        double *const own = &odds[links->options[node]];
        const double others = total - *own;
        messages[node] /= DAMPING + (1 - DAMPING) * others * messages[node];
        *own *= messages[node];
    }
}

uint32_t likeliest_node(OptionBeliefs *beliefs, const Links *links, Progress *progress)
{
    uint64_t read = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t item = links->matrix->primary_count; item < links->root; item++)
            if (!(links->size[item] & SIZE_INACTIVE))
                send_messages(beliefs, links, item, 1);
        FOR_EACH_ACTIVE (item, links)
            send_messages(beliefs, links, item, 0);
    }
    uint32_t likeliest = NO_NODE;
    double best = 0;
    FOR_EACH_ACTIVE (item, links) {
        read += links->size[item];
        FOR_EACH_NODE (node, links, item)
            if (beliefs->odds[links->options[node]] > best) {
                best = beliefs->odds[links->options[node]];
                likeliest = node;
            }
    }
    add_work(progress, 8 * ROUNDS * (read + links->root));
    return likeliest;
}
