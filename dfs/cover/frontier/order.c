/* An order of the primary items that keeps the frontier narrow, found from the matrix's structure.
 *
 * Cover the items in order, and at any moment only some items matter: those that an option of an
 * earlier item has reached and that are not finished with. They are the frontier. On a board it is
 * a band of cells, and a good order moves that band along the board's longer side. */
#include "dfs/cover/frontier/plan.h"

#include <string.h>

#include "dfs/cover/tournament.h"

#define TOO_WIDE UINT64_MAX

/* No one way to break ties suits every shape, so each is tried. Taking the oldest advances a whole
 * front, and taking the newest follows a ring round in one direction. */
typedef enum TieBreak { OLDEST_FIRST, NEWEST_FIRST, AS_LISTED, TIE_BREAK_COUNT } TieBreak;

typedef struct ItemInfo {
    uint32_t unreached;      /* the bits that its turn would add to the frontier */
    uint32_t options;        /* that no earlier item has */
    uint32_t adjacent_since; /* the turn in which the frontier first came next to it, or 0 */
    bool reached, done;
} ItemInfo;

typedef struct Orderer {
    const Job *job;
    const uint8_t *widths;
    /* For each item, the primary items with which it shares an option, itself included. */
    size_t *first_neighbour;
    uint32_t *neighbours;
    size_t neighbour_capacity;

    ItemInfo *items; /* by item */
    bool *passed;    /* by option */
    Tournament next;
    TieBreak tie_break;
    uint32_t turn, width;
} Orderer;

/* False too if there are more pairs of neighbours than a narrow frontier could ever hold. */
static bool find_neighbours(Orderer *orderer)
{
    const Job *const job = orderer->job;
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    uint32_t *seen_by;
    size_t count = 0;
    if (!ALLOCATE(memory, seen_by, matrix->item_count))
        return false;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
            const Option option = matrix->options[job->uses[use].option];
            if (option.length > FRONTIER_BITS || !search_work(job->search, option.length) ||
                !RESERVE(memory, orderer->neighbours, orderer->neighbour_capacity,
                         count + option.length))
                return false;
            for (uint32_t i = 0; i < option.length; i++) {
                const uint32_t other = matrix->entries[option.first + i].item;
                orderer->neighbours[count] = other;
                count += (other < matrix->primary_count) & (seen_by[other] != item + 1);
                seen_by[other] = item + 1;
            }
        }
        orderer->first_neighbour[item + 1] = count;
        if (count > (size_t)2 * FRONTIER_BITS * matrix->item_count)
            return false;
    }
    memory_free(memory, seen_by);
    return true;
}

static void begin(Orderer *orderer)
{
    const Job *const job = orderer->job;
    const Matrix *const matrix = job->matrix;
    memset(orderer->passed, 0, matrix->option_count * sizeof *orderer->passed);
    for (uint32_t item = 0; item < matrix->item_count; item++)
        orderer->items[item] = (ItemInfo){.options = use_count(job, item)};
    for (uint32_t item = 0; item < matrix->item_count; item++)
        for (size_t i = orderer->first_neighbour[item]; i < orderer->first_neighbour[item + 1]; i++)
            orderer->items[orderer->neighbours[i]].unreached += orderer->widths[item];
    for (uint32_t item = 0; item < matrix->primary_count; item++)
        tournament_touch(&orderer->next, item);
    orderer->width = 0;
}

static void reach(Orderer *orderer, uint32_t item)
{
    orderer->items[item].reached = true;
    orderer->width += orderer->widths[item];
    for (size_t i = orderer->first_neighbour[item]; i < orderer->first_neighbour[item + 1]; i++) {
        ItemInfo *const info = &orderer->items[orderer->neighbours[i]];
        info->unreached -= orderer->widths[item];
        if (!info->adjacent_since)
            info->adjacent_since = orderer->turn;
        tournament_touch(&orderer->next, orderer->neighbours[i]);
    }
}

/* Gives an item its turn, and returns how wide the frontier is during it. */
static uint32_t cover_item(Orderer *orderer, uint32_t item)
{
    const Job *const job = orderer->job;
    const Matrix *const matrix = job->matrix;
    uint32_t finished = orderer->widths[item];
    if (!orderer->items[item].reached)
        reach(orderer, item);
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
        const uint32_t option = job->uses[use].option;
        if (orderer->passed[option])
            continue;
        orderer->passed[option] = true;
        for (uint32_t i = 0; i < matrix->options[option].length; i++) {
            const uint32_t other = option_entries(matrix, option)[i].item;
            if (!orderer->items[other].reached)
                reach(orderer, other);
            orderer->items[other].options--;
            if (other < matrix->primary_count)
                tournament_touch(&orderer->next, other);
            else if (orderer->items[other].options == 0)
                finished += orderer->widths[other];
        }
    }
    orderer->items[item].done = true;
    tournament_touch(&orderer->next, item);
    orderer->width -= finished;
    return orderer->width + finished;
}

static uint64_t capped(uint64_t number, uint32_t bits)
{
    return number >> bits ? (UINT64_C(1) << bits) - 1 : number;
}

/* First the item that widens the frontier least; of those, the one with the fewest options left. */
static inline uint64_t score_of(const void *context, uint32_t item)
{
    const Orderer *const orderer = context;
    const ItemInfo *const info = &orderer->items[item];
    if (info->done)
        return NO_SCORE;
    if (orderer->tie_break == AS_LISTED)
        return item;
    const uint32_t wait =
        orderer->tie_break == OLDEST_FIRST ? info->adjacent_since - 1 : ~info->adjacent_since;
    return capped(info->unreached, 12) << 50 | capped(info->options, 18) << 32 | wait;
}

/* Fills in an order, and returns the sum of its frontiers' widths; TOO_WIDE if one does not fit. */
static uint64_t try_tie_break(Orderer *orderer, TieBreak tie_break, uint32_t *order)
{
    const Job *const job = orderer->job;
    uint64_t sum = 0;
    orderer->tie_break = tie_break;
    begin(orderer);
    for (orderer->turn = 1; orderer->turn <= job->matrix->primary_count; orderer->turn++) {
        const uint32_t item = order[orderer->turn - 1] =
            tournament_winner(&orderer->next, score_of, orderer);
        const uint32_t width = cover_item(orderer, item);
        if (width > FRONTIER_BITS ||
            !search_work(job->search, 500 + 16 * (uint64_t)use_count(job, item)))
            return TOO_WIDE;
        sum += width;
    }
    return sum;
}

bool narrow_order(const Job *job, const uint8_t *widths, uint32_t *best)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Orderer orderer = {.job = job, .widths = widths};
    uint32_t *order;
    const bool ready = ALLOCATE(memory, order, matrix->primary_count) &&
                       ALLOCATE(memory, orderer.first_neighbour, matrix->item_count + 1) &&
                       ALLOCATE(memory, orderer.items, matrix->item_count) &&
                       ALLOCATE(memory, orderer.passed, matrix->option_count) &&
                       tournament_init(&orderer.next, memory, matrix->primary_count) &&
                       find_neighbours(&orderer);
    uint64_t least = TOO_WIDE;
    for (TieBreak tie_break = 0; ready && tie_break < TIE_BREAK_COUNT; tie_break++) {
        const uint64_t sum = try_tie_break(&orderer, tie_break, order);
        if (sum < least) {
            least = sum;
            memcpy(best, order, matrix->primary_count * sizeof *order);
        }
    }
    memory_free(memory, orderer.neighbours);
    return least != TOO_WIDE && search_running(job->search);
}
