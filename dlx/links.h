/* The links that dance.
 *
 * Each entry of the matrix is a node in two rings: its option's, which never changes, and its
 * item's list of live options. The open primary items form one more ring. Whatever is taken out of
 * a ring keeps its own links, and so can put itself back. */
#ifndef DLX_LINKS_H
#define DLX_LINKS_H

#include "core/matrix.h"
#include "core/search.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The half of a node that never changes. */
typedef struct Node {
    uint32_t item;
    uint32_t right; /* the option's next node */
} Node;

/* The half that dances. It has an array of its own, so that more of it stays in the cache. */
typedef struct Vertical {
    uint32_t up, down; /* in the item's list */
} Vertical;

typedef struct Neighbours {
    uint32_t left, right;
} Neighbours;

/* Flags above the length in an item's `size`. So one comparison tells whether an item is both open
 * and short of options. */
enum { SIZE_CLOSED = 1 << 29, SIZE_SECONDARY = 1 << 30 };
_Static_assert((int)MATRIX_MAX_ENTRIES < (int)SIZE_CLOSED, "a length must stay below the flags");

typedef struct Links {
    const Matrix *matrix;
    Node *nodes;       /* node i heads item i's list; the matrix's entries follow, in order */
    Vertical *lists;   /* per node */
    uint32_t *options; /* per node */
    uint32_t *size;    /* per item */
    Neighbours *open;  /* per item, and then the root; a secondary item is its own neighbour */
    uint32_t root;

    uint32_t *trail; /* the nodes that are out of their lists, oldest first */
    size_t hidden;

    uint32_t *forced; /* the items that fell to one option while they were open, oldest first */
    size_t forced_count;
} Links;

/* How far the links have come, and so a place to go back to. */
typedef struct Mark {
    uint32_t hidden, forced_count;
} Mark;

/* Each is false if the search had to stop. links_build() lists options in the matrix's order, and
 * links_sort() puts the heaviest first, or the cheapest where an item's weights are all equal. */
bool links_build(Links *links, const Matrix *matrix, Search *search);
bool links_sort(Links *links, bool by_cost, Search *search);
void links_free(Links *links, Memory *memory);

/* Whether nothing is hidden or closed, and every link is answered by its opposite. */
bool links_whole(const Links *links);

/* ---- Reading ---- */

static inline const Entry *entry_of(const Links *links, uint32_t node)
{
    return &links->matrix->entries[node - links->root];
}

static inline const Option *option_of(const Links *links, uint32_t node)
{
    return &links->matrix->options[links->options[node]];
}

static inline uint32_t first_node(const Links *links, uint32_t option)
{
    return links->root + links->matrix->options[option].first;
}

static inline uint32_t length_of(const Links *links, uint32_t item)
{
    return links->size[item] & (SIZE_CLOSED - 1);
}

/* For options that leave by hide(): no neighbour points back at a node that is out. */
static inline bool is_live(const Links *links, uint32_t option)
{
    const uint32_t node = first_node(links, option);
    return links->lists[links->lists[node].up].down == node;
}

static inline Mark mark_of(const Links *links)
{
    return (Mark){(uint32_t)links->hidden, (uint32_t)links->forced_count};
}

/* An item's nodes. Hiding the current one on the way is safe, since it keeps its links. */
#define FOR_EACH_NODE(node, links, item)                                                           \
    for (uint32_t node = (links)->lists[item].down; (node) != (item);                              \
         (node) = (links)->lists[node].down)

/* The other nodes of a node's option. */
#define FOR_EACH_OTHER(other, links, node)                                                         \
    for (uint32_t other = (links)->nodes[node].right; (other) != (node);                           \
         (other) = (links)->nodes[other].right)

#define FOR_EACH_OPEN(item, links)                                                                 \
    for (uint32_t item = (links)->open[(links)->root].right; (item) != (links)->root;              \
         (item) = (links)->open[item].right)

/* ---- The dance ---- */

/* Returns the item's new size. */
ALWAYS_INLINE uint32_t unlink_node(Links *links, uint32_t node)
{
    const Vertical around = links->lists[node];
    links->lists[around.up].down = around.down;
    links->lists[around.down].up = around.up;
    return --links->size[links->nodes[node].item];
}

ALWAYS_INLINE void relink_node(Links *links, uint32_t node)
{
    const Vertical around = links->lists[node];
    links->lists[around.up].down = node;
    links->lists[around.down].up = node;
    links->size[links->nodes[node].item]++;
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
    links->size[item] &= ~(uint32_t)SIZE_CLOSED;
}

/* Takes the other nodes of a node's option out of their lists. That is enough to be rid of the
 * option if the node's own item is settled, since nobody will read that list. False if an open item
 * has lost its last option.
 *
 * Sizes of 1 and 0 come too irregularly for a processor to predict, so they are noted without a
 * branch: the item is always written down but only sometimes kept, and only 0 - 1 is negative. */
ALWAYS_INLINE bool withdraw(Links *links, uint32_t node)
{
    size_t hidden = links->hidden, forced_count = links->forced_count;
    int32_t signs = 0;
    FOR_EACH_OTHER (other, links, node) {
        const uint32_t item = links->nodes[other].item;
        const uint32_t size = unlink_node(links, other);
        links->trail[hidden++] = other;
        links->forced[forced_count] = item;
        forced_count += size == 1;
        signs |= (int32_t)size - 1;
    }
    links->hidden = hidden;
    links->forced_count = forced_count;
    return signs >= 0;
}

/* The item that was left with no option when withdraw() failed. */
static inline uint32_t emptied_by(const Links *links, uint32_t node)
{
    while (links->size[links->nodes[node].item] != 0)
        node = links->nodes[node].right;
    return links->nodes[node].item;
}

ALWAYS_INLINE void hide_node(Links *links, uint32_t node)
{
    unlink_node(links, node);
    links->trail[links->hidden++] = node;
}

/* Takes a node's option out of all its lists. */
ALWAYS_INLINE void hide(Links *links, uint32_t node)
{
    hide_node(links, node);
    FOR_EACH_OTHER (other, links, node)
        hide_node(links, other);
}

/* Puts back every node that was taken out since the mark, the latest first. */
ALWAYS_INLINE void rewind_to(Links *links, Mark mark)
{
    for (size_t hidden = links->hidden; hidden > mark.hidden;)
        relink_node(links, links->trail[--hidden]);
    links->hidden = mark.hidden;
    links->forced_count = mark.forced_count;
}

#endif
