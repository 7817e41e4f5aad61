#include "dlx/links.h"

static void link_items(Links *links)
{
    const uint32_t root = links->root;
    links->active[root] = (Horizontal){root, root};
    for (uint32_t item = 0; item < root; item++) {
        links->nodes[item] = (Node){item, item};
        links->lists[item] = (Vertical){item, item};
        if (item < links->matrix->primary_count) {
            links->active[item] = (Horizontal){links->active[root].left, root};
            reactivate(links, item);
        } else {
            links->active[item] = (Horizontal){item, item};
            links->size[item] = SIZE_SECONDARY;
        }
    }
}

static void link_option(Links *links, uint32_t option)
{
    Vertical *const lists = links->lists;
    const Option *const shape = &links->matrix->options[option];
    const uint32_t first = links->root + shape->first, end = first + shape->length;
    for (uint32_t node = first; node < end; node++) {
        const uint32_t item = entry_of(links, node)->item;
        const uint32_t last = lists[item].up;
        links->nodes[node] = (Node){item, node + 1 < end ? node + 1 : first};
        lists[node] = (Vertical){last, item};
        links->options[node] = option;
        lists[last].down = node;
        lists[item].up = node;
        links->size[item]++;
    }
}

bool links_build(Links *links, const Matrix *matrix, Owner *owner, Search *search)
{
    const size_t items = matrix->item_count, nodes = items + matrix->entry_count;
    *links = (Links){.matrix = matrix, .root = matrix->item_count};
    if (!ALLOCATE_OWNED(owner, links->nodes, nodes) ||
        !ALLOCATE_OWNED(owner, links->lists, nodes) ||
        !ALLOCATE_OWNED(owner, links->options, nodes) ||
        !ALLOCATE_OWNED(owner, links->size, items) ||
        !ALLOCATE_OWNED(owner, links->active, items + 1) ||
        !ALLOCATE_OWNED(owner, links->trail, matrix->entry_count) ||
        !ALLOCATE_OWNED(owner, links->forced, matrix->primary_count + 1) ||
        ((matrix->features & FEATURE_COLOURS) && !ALLOCATE_OWNED(owner, links->colours, items)))
        return false;
    link_items(links);
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        link_option(links, option);
        if (!search_work(search, 4 * (uint64_t)matrix->options[option].length))
            return false;
    }
    FOR_EACH_ACTIVE (item, links)
        if (links->size[item] <= 1)
            links->forced[links->forced_count++] = item;
    return true;
}

bool links_at_root(const Links *links)
{
    size_t listed = 0, active = 0;
    bool sound = true;
    for (uint32_t item = 0; item < links->root; item++) {
        uint32_t length = 0;
        FOR_EACH_NODE (node, links, item)
            length += links->nodes[node].item == item && is_linked(links, node);
        sound &= is_linked(links, item) &&
                 (links->size[item] & ~(uint32_t)SIZE_SECONDARY) == length &&
                 !(links->colours && links->colours[item].uses > 0);
        listed += length;
    }
    FOR_EACH_ACTIVE (item, links)
        sound &= item == active++ && links->active[links->active[item].right].left == item;
    return sound && listed + links->trail_length == links->matrix->entry_count &&
           active == links->matrix->primary_count;
}
