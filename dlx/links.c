#include "dlx/links.h"

static void link_items(Links *links)
{
    const uint32_t root = links->root;
    links->open[root] = (Neighbours){root, root};
    for (uint32_t item = 0; item < root; item++) {
        links->nodes[item] = (Node){item, item};
        links->lists[item] = (Vertical){item, item};
        if (item < links->matrix->primary_count) {
            links->open[item] = (Neighbours){links->open[root].left, root};
            reopen_item(links, item);
        } else {
            links->open[item] = (Neighbours){item, item};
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

bool links_build(Links *links, const Matrix *matrix, Search *search)
{
    Memory *const memory = &search->memory;
    const size_t items = matrix->item_count;
    *links = (Links){.matrix = matrix, .root = matrix->item_count};
    if (!ALLOCATE(memory, links->nodes, items + matrix->entry_count) ||
        !ALLOCATE(memory, links->lists, items + matrix->entry_count) ||
        !ALLOCATE(memory, links->options, items + matrix->entry_count) ||
        !ALLOCATE(memory, links->size, items) || !ALLOCATE(memory, links->open, items + 1) ||
        !ALLOCATE(memory, links->trail, matrix->entry_count) ||
        !ALLOCATE(memory, links->forced, matrix->primary_count + 1))
        return false;
    link_items(links);
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        link_option(links, option);
        if (!search_work(search, 4 * (uint64_t)matrix->options[option].length))
            return false;
    }
    FOR_EACH_OPEN (item, links)
        if (links->size[item] <= 1)
            links->forced[links->forced_count++] = item;
    return true;
}

void links_free(Links *links, Memory *memory)
{
    memory_free(memory, links->nodes);
    memory_free(memory, links->lists);
    memory_free(memory, links->options);
    memory_free(memory, links->size);
    memory_free(memory, links->open);
    memory_free(memory, links->trail);
    memory_free(memory, links->forced);
}

bool links_whole(const Links *links)
{
    const Vertical *const lists = links->lists;
    uint32_t listed = 0, open = 0;
    for (uint32_t item = 0; item < links->root; item++) {
        uint32_t length = 0, node = item;
        do {
            if (links->nodes[node].item != item || lists[lists[node].down].up != node)
                return false;
            node = lists[node].down;
            length += node != item;
        } while (node != item);
        if ((links->size[item] & ~(uint32_t)SIZE_SECONDARY) != length)
            return false;
        listed += length;
    }
    FOR_EACH_OPEN (item, links)
        if (item != open++ || links->open[links->open[item].right].left != item)
            return false;
    return links->hidden == 0 && listed == links->matrix->entry_count &&
           open == links->matrix->primary_count;
}
