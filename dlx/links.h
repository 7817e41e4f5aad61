/* The links that dance.
 *
 * Each entry of the matrix is a node in a circular list of its item's live options, and the open
 * primary items form one more such list. A node that is taken out keeps its own links, so it can
 * put itself back, provided that things return in the opposite order to that in which they left. */
#ifndef DLX_LINKS_H
#define DLX_LINKS_H

#include "core/matrix.h"
#include "core/search.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct Node {
    uint32_t up, down;
    uint32_t item, option;
} Node;

typedef struct Neighbours {
    uint32_t left, right;
} Neighbours;

/* Flags above the length in an item's `size`. So one comparison tells whether an item is both open
 * and short of options. */
#define SIZE_CLOSED (UINT32_C(1) << 30)
#define SIZE_SECONDARY (UINT32_C(1) << 31)

typedef struct Links {
    const Matrix *matrix;
    Node *nodes;      /* node i heads item i's list; the matrix's entries follow, in order */
    uint32_t *first;  /* option o has the nodes from first[o] up to first[o + 1] */
    uint32_t *size;   /* per item */
    Neighbours *open; /* per item, and then the root; a secondary item is its own neighbour */
    uint32_t root;

    uint32_t *trail; /* the hidden options, oldest first */
    size_t hidden;

    uint32_t *forced; /* the items that fell to one option while they were open, oldest first */
    size_t forced_count;
} Links;

/* Each is false if the search had to stop. links_build() lists options in the matrix's order, and
 * links_sort() puts the heaviest first, or the cheapest where an item's weights are all equal. */
bool links_build(Links *links, const Matrix *matrix, Search *search);
bool links_sort(Links *links, bool by_cost, Search *search);
void links_free(Links *links, Memory *memory);

/* Whether nothing is hidden or closed, and every link is answered by its opposite. */
bool links_whole(const Links *links);

static inline const Entry *entry_of(const Links *links, uint32_t node)
{
    return &links->matrix->entries[node - links->root];
}

static inline uint32_t length_of(const Links *links, uint32_t item)
{
    return links->size[item] & (SIZE_CLOSED - 1);
}

/* Hiding the current option on the way is safe, since its node keeps its links. */
#define FOR_EACH_NODE(node, links, item)                                                           \
    for (uint32_t node = (links)->nodes[item].down; (node) != (item);                              \
         (node) = (links)->nodes[node].down)

#define FOR_EACH_OPEN(item, links)                                                                 \
    for (uint32_t item = (links)->open[(links)->root].right; (item) != (links)->root;              \
         (item) = (links)->open[item].right)

/* Takes a live option out of all its lists. False if an open item has lost its last option. */
ALWAYS_INLINE bool hide(Links *links, uint32_t option)
{
    Node *const nodes = links->nodes;
    const Node *const end = nodes + links->first[option + 1];
    bool emptied = false;
    for (const Node *at = nodes + links->first[option]; at != end; at++) {
        const Node node = *at;
        nodes[node.up].down = node.down;
        nodes[node.down].up = node.up;
        const uint32_t size = --links->size[node.item];
        links->forced[links->forced_count] = node.item;
        links->forced_count += size == 1;
        emptied |= size == 0;
    }
    links->trail[links->hidden++] = option;
    return !emptied;
}

/* How far the links have come, and so a place to go back to. */
typedef struct Mark {
    uint32_t hidden, forced_count;
} Mark;

static inline Mark mark_of(const Links *links)
{
    return (Mark){(uint32_t)links->hidden, (uint32_t)links->forced_count};
}

ALWAYS_INLINE void unhide_to(Links *links, Mark mark)
{
    Node *const nodes = links->nodes;
    while (links->hidden > mark.hidden) {
        const uint32_t option = links->trail[--links->hidden];
        const uint32_t end = links->first[option + 1];
        for (uint32_t at = links->first[option]; at != end; at++) {
            const Node node = nodes[at];
            nodes[node.up].down = at;
            nodes[node.down].up = at;
            links->size[node.item]++;
        }
    }
    links->forced_count = mark.forced_count;
}

ALWAYS_INLINE void close_item(Links *links, uint32_t item)
{
    const Neighbours around = links->open[item];
    links->open[around.left].right = around.right;
    links->open[around.right].left = around.left;
    links->size[item] |= SIZE_CLOSED;
}

ALWAYS_INLINE void reopen_item(Links *links, uint32_t item)
{
    const Neighbours around = links->open[item];
    links->open[around.left].right = item;
    links->open[around.right].left = item;
    links->size[item] &= ~SIZE_CLOSED;
}

#endif
