/* The dancing links. Each entry of the matrix is a node in two rings: its option's, which never
 * changes, and its item's list of live options. The active primary items form one more ring.
 * Whatever is taken out of a ring keeps its own links, and so can put itself back.
 *
 * Unlike Knuth's, these links have no `unhide`. Each node that goes out is pushed on a trail, as in
 * a SAT solver, and rewind_to() undoes any number of changes, even one that was left half done.
 *
 * For example, with the options (a b), (b c) and (c), to cover a hides (a b), whose node in b's
 * list goes on the trail. To cover b then hides (b c), whose node in c's list follows. That leaves
 * c one option, so it is queued as forced. Rewinding puts back c's node and then b's. */
#ifndef DLX_LINKS_H
#define DLX_LINKS_H

#include "core/cpu.h"
#include "core/matrix.h"
#include "core/owner.h"
#include "core/search.h"

#define NO_ITEM UINT32_MAX
#define NO_NODE UINT32_MAX

/* The half of a node that never changes: its item, and its option's next node. */
typedef struct Node {
    uint32_t item, right;
} Node;

/* The half that changes. It has an array of its own, so that more of it stays in the cache. */
typedef struct Vertical {
    uint32_t up, down;
} Vertical;

typedef struct Horizontal {
    uint32_t left, right;
} Horizontal;

/* A secondary item's colour, and how many chosen options give it that. */
typedef struct ItemColour {
    uint32_t colour, uses;
} ItemColour;

/* Flags above the length in an item's `size`. So one comparison tells whether an item is primary,
 * active and short of options. */
enum { SIZE_INACTIVE = 1 << 29, SIZE_SECONDARY = 1 << 30 };
_Static_assert((int)MATRIX_MAX_ENTRIES < (int)SIZE_INACTIVE, "a length must stay below the flags");

typedef struct Links {
    const Matrix *matrix;
    Node *nodes;         /* node i heads item i's list; the matrix's entries follow, in order */
    Vertical *lists;     /* per node */
    uint32_t *options;   /* per node */
    uint32_t *size;      /* per item */
    ItemColour *colours; /* per item, if the matrix has colours */
    Horizontal *active;  /* per item, and then the root; a secondary item is its own neighbour */
    uint32_t root;       /* the number of items */
    uint32_t *trail;     /* the nodes that are out of their lists, oldest first */
    uint32_t *forced;    /* the active items that hide() has left with one option, oldest first */
    size_t trail_length, forced_count;
} Links;

/* A state of the lists to go back to. */
typedef struct Mark {
    uint32_t trail_length, forced_count;
} Mark;

/* Lists the options in the matrix's order. False if the search had to stop. */
bool links_build(Links *links, const Matrix *matrix, Owner *owner, Search *search);

/* Whether all items are active and uncoloured, each link is answered by its opposite, each size is
 * right, and each node is in its list or on the trail. So it is before and after a search. */
bool links_at_root(const Links *links);

/* An item's nodes. Removing the current one on the way is safe, since it keeps its links. */
#define FOR_EACH_NODE(node, links, item)                                                           \
    for (uint32_t node = (links)->lists[item].down; (node) != (item);                              \
         (node) = (links)->lists[node].down)

/* The other nodes of a node's option. */
#define FOR_EACH_OTHER(other, links, node)                                                         \
    for (uint32_t other = (links)->nodes[node].right; (other) != (node);                           \
         (other) = (links)->nodes[other].right)

#define FOR_EACH_ACTIVE(item, links)                                                               \
    for (uint32_t item = (links)->active[(links)->root].right; (item) != (links)->root;            \
         (item) = (links)->active[item].right)

static inline const Entry *entry_of(const Links *links, uint32_t node)
{
    return &links->matrix->entries[node - links->root];
}

static inline uint32_t colour_of(const Links *links, uint32_t node)
{
    return links->colours ? entry_of(links, node)->colour : NO_COLOUR;
}

static inline uint32_t first_node(const Links *links, uint32_t option)
{
    return links->root + links->matrix->options[option].first;
}

static inline uint32_t length_of(const Links *links, uint32_t item)
{
    return links->size[item] & (SIZE_INACTIVE - 1);
}

/* No neighbour points back at a node that is out of its list. */
static inline bool is_linked(const Links *links, uint32_t node)
{
    return links->lists[links->lists[node].up].down == node;
}

ALWAYS_INLINE void deactivate(Links *links, uint32_t item)
{
    assert(!(links->size[item] & SIZE_INACTIVE));
    const Horizontal around = links->active[item];
    links->active[around.left].right = around.right;
    links->active[around.right].left = around.left;
    links->size[item] |= SIZE_INACTIVE;
}

ALWAYS_INLINE void reactivate(Links *links, uint32_t item)
{
    const Horizontal around = links->active[item];
    links->active[around.left].right = item;
    links->active[around.right].left = item;
    links->size[item] &= ~(uint32_t)SIZE_INACTIVE;
}

/* Returns the item's new size. The caller puts the node on the trail. */
ALWAYS_INLINE uint32_t unlink_node(Links *links, uint32_t node)
{
    const Vertical around = links->lists[node];
    assert(links->lists[around.up].down == node);
    links->lists[around.up].down = around.down;
    links->lists[around.down].up = around.up;
    return --links->size[links->nodes[node].item];
}

/* Knuth's hide: takes the other nodes of a node's option out of their lists. That is enough to be
 * rid of the option if the node's own item is settled, since nobody will branch on that list. False
 * if an active item has lost its last option.
 *
 * Sizes of 1 and 0 come too irregularly for a processor to predict, so they are noted without a
 * branch: the item is always written down but only sometimes kept, and only 0 - 1 is negative. */
ALWAYS_INLINE bool hide(Links *links, uint32_t node)
{
    size_t trail_length = links->trail_length, forced_count = links->forced_count;
    int32_t signs = 0;
    FOR_EACH_OTHER (other, links, node) {
        const uint32_t item = links->nodes[other].item;
        const uint32_t size = unlink_node(links, other);
        links->trail[trail_length++] = other;
        links->forced[forced_count] = item;
        forced_count += size == 1;
        signs |= (int32_t)size - 1;
    }
    assert(forced_count <= links->matrix->primary_count); /* a size falls to 1 only once */
    links->trail_length = trail_length;
    links->forced_count = forced_count;
    return signs >= 0;
}

/* The item that was left with no option when hide() failed. */
static inline uint32_t emptied_by(const Links *links, uint32_t node)
{
    while (links->size[links->nodes[node].item] != 0)
        node = links->nodes[node].right;
    return links->nodes[node].item;
}

ALWAYS_INLINE void remove_node(Links *links, uint32_t node)
{
    unlink_node(links, node);
    links->trail[links->trail_length++] = node;
}

/* Takes a node's option out of all its lists, and notes no forced item. */
ALWAYS_INLINE void remove_option(Links *links, uint32_t node)
{
    remove_node(links, node);
    FOR_EACH_OTHER (other, links, node)
        remove_node(links, other);
}

/* As remove_option() for a live option, but notes forced items, and is false if an active item has
 * lost its last option. */
static inline bool discard(Links *links, uint32_t node)
{
    const uint32_t item = links->nodes[node].item;
    remove_node(links, node);
    if (links->size[item] == 1)
        links->forced[links->forced_count++] = item;
    return hide(links, node) && links->size[item] != 0;
}

static inline Mark mark_of(const Links *links)
{
    return (Mark){(uint32_t)links->trail_length, (uint32_t)links->forced_count};
}

/* Puts back every node that was taken out since the mark, the latest first. */
ALWAYS_INLINE void rewind_to(Links *links, Mark mark)
{
    assert(mark.trail_length <= links->trail_length);
    for (size_t length = links->trail_length; length > mark.trail_length;) {
        const uint32_t node = links->trail[--length];
        const Vertical around = links->lists[node];
        links->lists[around.up].down = node;
        links->lists[around.down].up = node;
        links->size[links->nodes[node].item]++;
    }
    links->trail_length = mark.trail_length;
    links->forced_count = mark.forced_count;
}

#endif
