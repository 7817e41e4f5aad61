#include "problems/bins.h"

#include <math.h>
#include <stdlib.h>

#include "problems/styles.h"
#include "problems/text/decimal.h"

enum { LEFT = 58, RIGHT_EDGE = PICTURE_WIDTH - 58, FIGURES = 12 };

#define NO_BIN UINT32_MAX

typedef struct Thing {
    uint32_t size, bin;
    uint32_t order; /* things that are joined have the same; a later move gives a higher one */
    uint64_t total; /* of those, at the first of them; 0 at the others */
    bool fresh, joined;
} Thing;

typedef struct Packing {
    const BinPlan *plan;
    Thing *things;
    uint32_t bins, orders;
    double unit;
    Picture *picture;
} Packing;

void bins_list_moves(const uint32_t *sizes, const Witness *witness, Memory *memory,
                     PlacedList *moves)
{
    for (size_t i = 0; i < witness->length; i++)
        (void)PUSH(memory, *moves, ((Placed){.move = {witness->numbers[i], sizes[i], 0}}));
}

/* ---- From moves to bins ---- */

/* Gives a loose thing of this total, and those joined to it, the latest order. */
static void take(Packing *packing, uint64_t total, bool fresh)
{
    Thing *const end = packing->things + packing->plan->count, *first = NULL;
    for (Thing *thing = packing->things; thing < end; thing++)
        if (thing->bin == NO_BIN && thing->total == total &&
            (!first || (thing->joined && thing->order > first->order)))
            first = thing;
    if (!first)
        return;
    const uint32_t order = first->order;
    first->total = 0;
    for (Thing *thing = first->joined ? packing->things : first;
         thing < (first->joined ? end : first + 1); thing++) {
        thing->fresh = thing->order == order ? fresh : thing->fresh;
        thing->order = thing->order == order ? packing->orders : thing->order;
    }
}

/* What has just been taken goes in a bin, or with NO_BIN stays loose as one thing. */
static void put(Packing *packing, uint32_t bin, uint64_t total)
{
    for (Thing *thing = packing->things; thing < packing->things + packing->plan->count; thing++) {
        if (thing->order != packing->orders)
            continue;
        *thing = (Thing){thing->size, bin, thing->order, total, thing->fresh, bin == NO_BIN};
        total = 0;
    }
    packing->orders++;
    packing->bins = bin != NO_BIN && bin >= packing->bins ? bin + 1 : packing->bins;
}

/* Moves that name their bins overrule any joins. */
static void replay(Packing *packing, PlacedList placed)
{
    const uint64_t capacity = packing->plan->capacity;
    bool names_bins = placed.count == 0;
    for (size_t i = 0; i < placed.count; i++)
        names_bins |= placed.at[i].move.second_value == 0;
    for (uint32_t i = 0; !names_bins && i < packing->plan->count; i++) {
        if (packing->plan->sizes[i] != capacity)
            continue;
        take(packing, capacity, false);
        put(packing, packing->bins, capacity);
    }
    for (size_t i = 0; i < placed.count; i++) {
        const Move move = placed.at[i].move;
        const bool joins = !names_bins && move.place == BINS_JOIN;
        const uint64_t total = (uint64_t)move.value + (joins ? move.second_value : 0);
        if (names_bins && move.second_value)
            continue;
        take(packing, move.value, placed.at[i].fresh);
        if (joins)
            take(packing, move.second_value, placed.at[i].fresh);
        put(packing,
            names_bins                  ? move.place
            : joins && total < capacity ? NO_BIN
                                        : packing->bins,
            total);
    }
}

/* By bins, and in each in the order of the moves. Of the loose, the latest joined come first. */
static int compare_things(const void *left, const void *right)
{
    const Thing *const a = left, *const b = right;
    if (a->bin != b->bin || a->joined != b->joined)
        return a->bin < b->bin || (a->bin == b->bin && a->joined) ? -1 : 1;
    if (a->order != b->order)
        return (a->order < b->order) != a->joined ? -1 : 1;
    return (a->size < b->size) - (a->size > b->size);
}

/* ---- Drawing ---- */

static DecimalText size_text(const Packing *packing, uint64_t size)
{
    return decimal_text(size, packing->plan->decimals);
}

/* Things end to end, each with its size on it if there is room. If one has none, `figures` gets all
 * their sizes. Returns their total. */
static uint64_t draw_run(const Packing *packing, const Thing *first, const Thing *end, Frame frame,
                         Buffer *figures)
{
    uint64_t total = 0;
    bool legible = true;
    buffer_truncate(figures, 0);
    for (const Thing *thing = first; thing < end; total += thing++->size) {
        const DecimalText size = size_text(packing, thing->size);
        const double x = frame.x + (double)total * packing->unit;
        const double width = fmin(fmax(thing->size * packing->unit, 1), PICTURE_WIDTH - 2 - x);
        const char *const style =
            thing->bin != NO_BIN ? (thing->fresh ? CLASS("placed") FRESH : CLASS("placed") SETTLED)
            : !thing->joined     ? CLASS("loose") LOOSE
                                 : (thing->fresh ? CLASS("merged") FRESH : CLASS("merged") SETTLED);
        const bool fits = text_width(size.text, FIGURES) + 2 <= width;
        picture_rect(packing->picture, (Frame){x, frame.y, width, frame.height}, style, size.text);
        if (fits)
            picture_text(packing->picture, (Spot){x + width / 2, frame.y + frame.height / 2},
                         FIGURES, CENTRED, size.text);
        legible &= fits;
        buffer_printf(figures, "%s%s", thing > first ? "+" : "", size.text);
    }
    buffer_truncate(figures, legible ? 0 : figures->length);
    return total;
}

static void draw_bin(const Packing *packing, uint32_t bin, const Thing *first, const Thing *end,
                     Frame frame)
{
    Picture *const picture = packing->picture;
    const Label name = label_of("%s %u", packing->plan->noun, bin + 1);
    const double middle = frame.y + frame.height / 2, floor = frame.y + frame.height;
    Buffer figures = {0};
    buffer_printf(&picture->elements, "<g data-bin=\"%s\">\n", name.text);
    picture_text(picture, (Spot){LEFT - 4, middle}, 11, RIGHT FILL(QUIET), name.text);
    picture_rect(picture, frame, LINE(QUIET, 1) DASHED, NULL);
    const uint64_t load = draw_run(packing, first, end, frame, &figures);
    if (load > 0)
        picture_text(
            picture, (Spot){frame.x + frame.width + 4, middle}, 11, FILL(QUIET),
            label_fitted(size_text(packing, load).text, PICTURE_WIDTH - frame.x - frame.width, 11)
                .text);
    for (int i = 0; packing->plan->wheels && i < 2; i++)
        picture_circle(picture, (Spot){i ? RIGHT_EDGE - 20 : LEFT + 20, floor + 5}, 5, FILL(QUIET));
    if (packing->plan->wheels && figures.length > 0)
        picture_text(picture, (Spot){PICTURE_WIDTH / 2.0, floor + 8}, 11, CENTRED,
                     label_fitted(figures.bytes, RIGHT_EDGE - LEFT - 60, 11).text);
    buffer_add_text(&picture->elements, "</g>\n");
    picture->elements.failed |= figures.failed;
    buffer_free(&figures);
}

/* In rows from `top`. Sizes that do not fit on their things are written after them. */
static void draw_loose(const Packing *packing, const Thing *first, const Thing *end, double top)
{
    enum { HEIGHT = 17, PITCH = 21, MOST_FIGURES = 70 };
    Frame frame = {2, top, 0, HEIGHT};
    Buffer figures = {0};
    for (const Thing *next = first; first < end; first = next) {
        double length = 0, room = 0;
        for (; next < end && next->order == first->order; next++) {
            length += fmax(next->size * packing->unit, 1);
            room += text_width(size_text(packing, next->size).text, FIGURES) + 8;
        }
        if (frame.x > 2 &&
            frame.x + length + (room > length ? fmin(room, MOST_FIGURES) : 0) > PICTURE_WIDTH - 2)
            frame = (Frame){2, frame.y + PITCH, 0, HEIGHT};
        draw_run(packing, first, next, frame, &figures);
        const Label after = label_fitted(buffer_text(&figures), MOST_FIGURES, FIGURES);
        if (figures.length > 0)
            picture_text(packing->picture, (Spot){frame.x + length + 2, frame.y + HEIGHT / 2.0},
                         FIGURES, "", after.text);
        frame.x += length + 6 + text_width(after.text, FIGURES);
        top = frame.y + PITCH;
    }
    packing->picture->height = top;
    packing->picture->elements.failed |= figures.failed;
    buffer_free(&figures);
}

uint32_t bins_draw(const BinPlan *plan, PlacedList placed, Picture *picture, bool *joined)
{
    Packing packing = {plan, .orders = plan->count,
                       .unit = (RIGHT_EDGE - LEFT) / (double)plan->longest, .picture = picture};
    *joined = false;
    if (!ALLOCATE(&picture->scratch, packing.things, plan->count))
        return 0;
    for (uint32_t i = 0; i < plan->count; i++)
        packing.things[i] = (Thing){plan->sizes[i], NO_BIN, i, .total = plan->sizes[i]};
    replay(&packing, placed);
    qsort(packing.things, plan->count, sizeof(Thing), compare_things);
    const uint32_t bins = packing.bins > plan->bins ? packing.bins : (uint32_t)plan->bins;
    const double height = plan->bins > 10 ? 13 : 20,
                 pitch = height + (plan->wheels ? 16 : height / 5);
    const Thing *next = packing.things, *const end = next + plan->count;
    for (uint32_t bin = 0; bin < bins; bin++) {
        const Thing *const first = next;
        while (next < end && next->bin == bin)
            next++;
        draw_bin(&packing, bin, first, next,
                 (Frame){LEFT, 4 + bin * pitch, (double)plan->capacity * packing.unit, height});
    }
    draw_loose(&packing, next, end, bins > 0 ? 10 + bins * pitch : 4);
    picture->width = PICTURE_WIDTH;
    if (bins > 0)
        buffer_printf(&picture->title, "%s of %s", label_counted(bins, plan->noun).text,
                      size_text(&packing, plan->capacity).text);
    else
        buffer_add_text(&picture->title, "The pieces");
    *joined = next < end && next->joined;
    return (uint32_t)(end - next);
}
