/* The order of each item's list. With the heaviest option first, those that no longer fit are
 * always at the top; with the cheapest first, a good solution comes early. */
#include "dlx/links.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct Ranked {
    uint64_t rank;
    uint32_t node;
} Ranked;

/* One pass of a radix sort. It is stable, so ties keep the matrix's order. */
static void sort_by_digit(const Ranked *from, Ranked *to, uint32_t length, uint32_t shift)
{
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < length; i++)
        starts[(from[i].rank >> shift) % DIGITS + 1]++;
    for (uint32_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < length; i++)
        to[starts[(from[i].rank >> shift) % DIGITS]++] = from[i];
}

static void relink(Links *links, uint32_t item, const Ranked *list, uint32_t length)
{
    uint32_t above = item;
    for (uint32_t i = 0; i <= length; i++) {
        const uint32_t node = i < length ? list[i].node : item;
        links->lists[above].down = node;
        links->lists[node].up = above;
        above = node;
    }
}

/* The bits in which some ranks differ. */
static uint64_t varying_bits(const Ranked *list, uint32_t length)
{
    uint64_t bits = 0;
    for (uint32_t i = 1; i < length; i++)
        bits |= list[i].rank ^ list[0].rank;
    return bits;
}

static void sort_list(Links *links, uint32_t item, bool by_cost, Ranked *list, Ranked *spare)
{
    uint32_t length = 0;
    FOR_EACH_NODE (node, links, item)
        list[length++] = (Ranked){UINT32_MAX - entry_of(links, node)->weight, node};
    if (by_cost && varying_bits(list, length) == 0)
        for (uint32_t i = 0; i < length; i++)
            list[i].rank = option_of(links, list[i].node)->cost;
    const uint64_t varying = varying_bits(list, length);
    for (uint32_t shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0)
            continue;
        sort_by_digit(list, spare, length, shift);
        Ranked *const sorted = spare;
        spare = list;
        list = sorted;
    }
    if (varying)
        relink(links, item, list, length);
}

bool links_sort(Links *links, bool by_cost, Search *search)
{
    size_t longest = 0;
    for (uint32_t item = 0; item < links->root; item++)
        if (length_of(links, item) > longest)
            longest = length_of(links, item);
    Ranked *scratch;
    if (!ALLOCATE(&search->memory, scratch, 2 * longest))
        return false;
    for (uint32_t item = 0;
         item < links->root && search_work(search, 16 * (uint64_t)length_of(links, item)); item++)
        sort_list(links, item, by_cost, scratch, scratch + longest);
    memory_free(&search->memory, scratch);
    return search_running(search);
}
