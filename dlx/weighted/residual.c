#include "dlx/weighted/residual.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct Ranked {
    uint64_t rank;
    uint32_t node;
} Ranked;

/* A radix sort, which skips the digits in which no bit is `varying`. It is stable, so ties keep the
 * matrix's order. Returns whichever of the two arrays the result is in. */
static const Ranked *radix_sort(Ranked *list, Ranked *spare, uint32_t length, uint64_t varying)
{
    for (uint32_t shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0)
            continue;
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < length; i++)
            starts[(list[i].rank >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        Ranked *const sorted = spare;
        for (uint32_t i = 0; i < length; i++)
            sorted[starts[(list[i].rank >> shift) % DIGITS]++] = list[i];
        spare = list;
        list = sorted;
    }
    return list;
}

/* Puts the heaviest first. Where all weigh the same, the cheapest first finds good solutions early.
 */
static void sort_list(Residual *residual, uint32_t item, bool by_cost, Ranked *list)
{
    Links *const links = residual->links;
    uint32_t length = 0, above = item;
    uint64_t varying = 0;
    FOR_EACH_NODE (node, links, item) {
        list[length] = (Ranked){UINT32_MAX - entry_of(links, node)->weight, node};
        varying |= list[length++].rank ^ list[0].rank;
    }
    const uint32_t to_cost = by_cost && !varying ? length : 0;
    for (uint32_t i = 0; i < to_cost; i++) {
        list[i].rank = links->matrix->options[links->options[list[i].node]].cost;
        varying |= list[i].rank ^ list[0].rank;
    }
    const Ranked *const sorted = radix_sort(list, list + length, length, varying);
    for (uint32_t i = 0; varying && i <= length; i++) {
        const uint32_t node = i < length ? sorted[i].node : item;
        assert(i == 0 || i == length ||
               entry_of(links, above)->weight >= entry_of(links, node)->weight);
        links->lists[above].down = node;
        links->lists[node].up = above;
        above = node;
    }
}

static bool sort_lists(Residual *residual, bool by_cost)
{
    const Links *const links = residual->links;
    Search *const search = residual->progress->search;
    size_t longest = 0;
    for (uint32_t item = 0; item < links->root; item++)
        longest = length_of(links, item) > longest ? length_of(links, item) : longest;
    Ranked *scratch;
    if (!ALLOCATE(&search->memory, scratch, 2 * longest))
        return false;
    for (uint32_t item = 0;
         item < links->root && search_work(search, 16 * (uint64_t)length_of(links, item)); item++)
        sort_list(residual, item, by_cost, scratch);
    memory_free(&search->memory, scratch);
    return search_running(search);
}

/* Lists run from heavy to light, so the options that weigh more than `room` are at the top. */
static void remove_too_heavy(Links *links, uint32_t item, uint64_t room)
{
    FOR_EACH_NODE (node, links, item) {
        if (entry_of(links, node)->weight <= room)
            break;
        remove_option(links, node);
    }
}

bool residual_build(Residual *residual, bool by_cost, Owner *owner)
{
    const Matrix *const matrix = residual->matrix;
    residual->costs.cutoff = residual->costs.least = NO_CUTOFF;
    if (!sort_lists(residual, by_cost) ||
        !ALLOCATE_OWNED(owner, residual->room, matrix->item_count) ||
        !ALLOCATE_OWNED(owner, residual->unit_weights, matrix->item_count) ||
        !ALLOCATE_OWNED(owner, residual->live, matrix->option_count))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        residual->room[item] = matrix->items[item].high;
        residual->unit_weights[item] = true;
        remove_too_heavy(residual->links, item, residual->room[item]);
    }
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            if (entries[i].weight > 1 || matrix->options[option].repeatable)
                residual->unit_weights[entries[i].item] = false;
        residual->live[residual->live_count++] = option;
    }
    return true;
}

uint32_t list_live_options(Residual *residual)
{
    const Links *const links = residual->links;
    uint32_t *const live = residual->live;
    uint32_t count = 0;
    for (uint32_t i = 0; i < residual->live_count; i++) {
        const uint32_t option = live[i];
        live[i] = live[count];
        live[count] = option;
        count += is_linked(links, first_node(links, option));
    }
    add_work(residual->progress, 16 * (uint64_t)residual->live_count);
    return residual->live_count = count;
}

uint64_t most_uses(const Residual *residual, uint32_t option)
{
    const Matrix *const matrix = residual->matrix;
    if (!matrix->options[option].repeatable)
        return 1;
    const Entry *const entries = option_entries(matrix, option);
    uint64_t most = UINT64_MAX, all;
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint64_t room = residual->room[entries[i].item], weight = entries[i].weight;
        if (entries[i].colour == NO_COLOUR &&
            (__builtin_mul_overflow(most, weight, &all) || all > room))
            most = weight == 1 ? room : room / weight;
    }
    return most;
}
