/* A small exact cover is drawn as its matrix, and a larger one as its first items. */
#include "problems/cover/cover.h"

#include <inttypes.h>
#include <math.h>

#include "problems/styles.h"

enum {
    MOST_COLUMNS = 40,
    MOST_ROWS = 40,
    MOST_TILES = 240,
    MOST_ENTRIES_COUNTED = 20000,
    LEFT = 46
};

/* What the chosen options put on an item. */
typedef struct Use {
    uint64_t weight;
    uint32_t colour;
    size_t step; /* of the last choice that has it, from 1 */
    bool fresh;
} Use;

typedef struct View {
    const Matrix *matrix;
    PlacedList placed;
    Use *uses;
    Picture *picture;
    double across, down, top, right; /* of a matrix: its pitches, and two of its edges */
    bool numbers_colours;            /* their names do not fit in a column */
} View;

void cover_list_moves(const void *instance, const Witness *witness, Memory *memory,
                      PlacedList *moves)
{
    (void)instance;
    for (size_t i = 0; i < witness->length; i++)
        (void)PUSH(memory, *moves, ((Placed){.move.place = witness->numbers[i]}));
}

static bool still_fits(const View *view, uint32_t option)
{
    const Entry *const entries = option_entries(view->matrix, option);
    for (const Entry *entry = entries; entry < entries + view->matrix->options[option].length;
         entry++) {
        const Use use = view->uses[entry->item];
        if (!(entry->colour && entry->colour == use.colour) &&
            use.weight + entry->weight > view->matrix->items[entry->item].high)
            return false;
    }
    return true;
}

/* Such as "1 of 2..3", for an item that is not of the plain kind. */
static Label multiplicity_of(const View *view, uint32_t item, bool tells_use, uint64_t used)
{
    const Item bounds = view->matrix->items[item];
    if (bounds.high == 1 && (item >= view->matrix->primary_count || bounds.low == 1))
        return (Label){""};
    const Label range = bounds.low == bounds.high
                            ? label_of("%" PRIu64, bounds.high)
                            : label_of("%" PRIu64 "..%" PRIu64, bounds.low, bounds.high);
    return tells_use ? label_of("%" PRIu64 " of %s", used, range.text) : range;
}

static Label name_of(const Names *names, uint32_t number, double width, double size)
{
    return label_fitted(names_at(names, number), width, size);
}

/* ---- The matrix ---- */

static double x_of(const View *view, double item)
{
    return LEFT + (item + 0.5) * view->across;
}

static void write_heading(const View *view, Spot spot, bool upright, const char *style,
                          const char *text)
{
    const Label turned =
        label_of("%s transform=\"rotate(-90 %.0f %.0f)\"", style, spot.x, spot.y - 5);
    picture_text(view->picture, (Spot){spot.x, spot.y - (upright ? 10 : 5)}, 11,
                 upright ? label_of("%s" CENTRED, style).text : turned.text, text);
}

/* Leaves room for the widest that each can become, so that the layout is the same at every step. */
static void draw_headings(View *view)
{
    const Matrix *const matrix = view->matrix;
    double names = 0, needs = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        names = fmax(names, text_width(name_of(&matrix->item_names, item, 100, 11).text, 12));
        needs =
            fmax(needs,
                 text_width(multiplicity_of(view, item, true, matrix->items[item].high).text, 11));
    }
    const bool upright = fmax(names, needs) < view->across;
    const double extra = needs == 0 ? 0 : upright ? 14 : needs + 6;
    view->top = (upright ? 12 : names) + extra + 10;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const Label need =
            multiplicity_of(view, item, view->placed.count > 0, view->uses[item].weight);
        write_heading(view, (Spot){x_of(view, item), view->top - extra}, upright,
                      view->uses[item].step ? BOLD : "",
                      name_of(&matrix->item_names, item, 100, 11).text);
        if (need.text[0])
            write_heading(view, (Spot){x_of(view, item), view->top}, upright, FILL(QUIET),
                          need.text);
    }
}

static void draw_entry(const View *view, Entry entry, double y, bool live)
{
    const Spot spot = {x_of(view, entry.item), y};
    if (!entry.colour && entry.weight == 1) {
        picture_circle(view->picture, spot, fmin(view->across, view->down) / 4,
                       live ? STROKE(INK) : FILL("#fff") STROKE("#aab3c0"));
        return;
    }
    if (entry.colour)
        picture_rect(view->picture,
                     (Frame){spot.x - view->across / 2 + 1, y - 6, view->across - 2, 12},
                     live ? picture_tint(entry.colour) : FILL("#f3f5f8"), NULL);
    const Label number = label_of("%" PRIu32, entry.colour ? entry.colour : entry.weight);
    picture_text(view->picture, spot, 11, live ? CENTRED BOLD : CENTRED FILL("#aab3c0"),
                 entry.colour && !view->numbers_colours
                     ? names_at(&view->matrix->colour_names, entry.colour - 1)
                     : label_fitted(number.text, view->across, 11).text);
}

static void draw_row(const View *view, uint32_t option)
{
    Picture *const picture = view->picture;
    const double y = view->top + (option + 0.5) * view->down;
    size_t chosen = 0;
    bool fresh = false;
    for (size_t i = 0; i < view->placed.count; i++) {
        chosen += view->placed.at[i].move.place == option;
        fresh |= view->placed.at[i].move.place == option && view->placed.at[i].fresh;
    }
    const bool live = chosen > 0 || still_fits(view, option);
    if (chosen > 0)
        picture_rect(picture,
                     (Frame){LEFT, y - view->down / 2 + 1, view->right - LEFT, view->down - 2},
                     fresh ? CLASS("placed") FRESH : CLASS("placed") SETTLED, NULL);
    else
        picture_line(picture, (Spot){LEFT, y}, (Spot){view->right, y});
    picture_path(picture, live ? LINE(FAINT, 1) : LINE(FAINT, 1) DASHED, NULL);
    const Label times = chosen > 1 ? label_of("%zu× ", chosen) : label_of("%s", chosen ? "✓ " : "");
    picture_text(picture, (Spot){LEFT - 6, y}, 11, live ? RIGHT : RIGHT FILL("#aab3c0"),
                 label_of("%s%" PRIu32, times.text, option + 1).text);
    if (view->matrix->features & FEATURE_COSTS)
        picture_text(picture, (Spot){picture->width - 2, y}, 11,
                     live ? CLASS("cost") RIGHT : CLASS("cost") RIGHT FILL("#aab3c0"),
                     label_of("%" PRIu64, view->matrix->options[option].cost).text);
    for (uint32_t i = 0; i < view->matrix->options[option].length; i++)
        draw_entry(view, option_entries(view->matrix, option)[i], y, live);
}

static void draw_matrix(View *view)
{
    const Matrix *const matrix = view->matrix;
    Picture *const picture = view->picture;
    const bool has_costs = matrix->features & FEATURE_COSTS;
    double margin = has_costs ? 40 : 4;
    for (uint32_t i = 0; has_costs && i < matrix->option_count; i++)
        margin =
            fmax(margin, text_width(label_of("%" PRIu64, matrix->options[i].cost).text, 11) + 10);
    view->across =
        fmax(fmin((PICTURE_WIDTH - LEFT - margin) / fmax(matrix->item_count, 1), 56), 14);
    view->down = matrix->option_count > 12 ? 14 : 22;
    view->right = LEFT + matrix->item_count * view->across;
    for (uint32_t i = 0; i < matrix->colour_names.count; i++)
        view->numbers_colours |=
            text_width(names_at(&matrix->colour_names, i), 12) > view->across - 2;
    picture->width = view->right + margin;
    draw_headings(view);
    picture->height = view->top + matrix->option_count * view->down + 4;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        draw_row(view, option);
    const double divider = x_of(view, matrix->primary_count - 0.5);
    if (matrix->primary_count < matrix->item_count)
        picture_line(picture, (Spot){divider, 2}, (Spot){divider, picture->height - 4});
    picture_path(picture, LINE(INK, 1), NULL);
    if (has_costs)
        picture_text(picture, (Spot){picture->width - 2, view->top - 10}, 11, RIGHT, "cost");
    buffer_add_text(&picture->title, "The matrix");
    buffer_printf(&picture->caption, "A row is an option.%s",
                  view->placed.count > 0 ? " Hollow ones no longer fit." : "");
}

/* ---- The items ---- */

static Label detail_of(const View *view, uint32_t item)
{
    const Use use = view->uses[item];
    const Label need = multiplicity_of(view, item, view->placed.count > 0, use.weight);
    if (use.colour)
        return name_of(&view->matrix->colour_names, use.colour - 1, 80, 10);
    return need.text[0] || !use.step ? need : label_of("%zu", use.step);
}

static void explain_items(const View *view, uint32_t shown, Buffer *caption)
{
    const Matrix *const matrix = view->matrix;
    uint32_t fitting = 0;
    if (shown < matrix->item_count)
        buffer_printf(caption, "The first %" PRIu32 " of ", shown);
    buffer_printf(caption, "%s.", label_counted(matrix->item_count, "item").text);
    if (matrix->entry_count <= MOST_ENTRIES_COUNTED) {
        for (uint32_t option = 0; option < matrix->option_count; option++)
            fitting += still_fits(view, option);
        buffer_printf(caption, " %" PRIu32 " of %s can still be added.", fitting,
                      label_counted(matrix->option_count, "option").text);
    }
    if (matrix->primary_count < shown)
        buffer_add_text(caption, " Round items are secondary.");
    if (view->placed.count > 0)
        buffer_add_text(caption, " An item shows its colour, its uses, or which choice took it.");
}

static void draw_items(const View *view)
{
    const Matrix *const matrix = view->matrix;
    Picture *const picture = view->picture;
    const uint32_t shown = matrix->item_count < MOST_TILES ? matrix->item_count : MOST_TILES;
    double width = 24;
    for (uint32_t item = 0; item < shown; item++)
        width =
            fmax(width, 8 + fmax(text_width(name_of(&matrix->item_names, item, 80, 11).text, 11),
                                 text_width(detail_of(view, item).text, 11)));
    const uint32_t columns = (uint32_t)fmax((PICTURE_WIDTH - 2) / width, 1);
    for (uint32_t item = 0; item < shown; item++) {
        const Use use = view->uses[item];
        const Label detail = detail_of(view, item);
        const uint32_t row = item / columns;
        const Frame tile = {2 + item % columns * width, 2 + row * 30.0, width - 3, 27};
        const char *const style = !use.step   ? LOOSE
                                  : use.fresh ? CLASS("placed") FRESH
                                              : CLASS("placed") SETTLED;
        picture_rect(picture, tile,
                     label_of("%s%s", style, item < matrix->primary_count ? "" : " rx=\"9\"").text,
                     NULL);
        picture_text(picture, (Spot){tile.x + tile.width / 2, tile.y + (detail.text[0] ? 8 : 13)},
                     11, CENTRED, name_of(&matrix->item_names, item, 80, 11).text);
        if (detail.text[0])
            picture_text(picture, (Spot){tile.x + tile.width / 2, tile.y + 20}, 10, CENTRED BOLD,
                         detail.text);
        picture->height = tile.y + 32;
    }
    picture->width = PICTURE_WIDTH;
    buffer_add_text(&picture->title, "The items");
    explain_items(view, shown, &picture->caption);
}

void cover_draw(const Scene *scene, Picture *picture)
{
    const Matrix *const matrix = scene->instance;
    View view = {matrix, scene->placed, .picture = picture};
    uint64_t cost = 0;
    if (!ALLOCATE(&picture->scratch, view.uses, matrix->item_count))
        return;
    for (size_t i = 0; i < scene->placed.count; i++) {
        const uint32_t option = scene->placed.at[i].move.place;
        const Entry *const entries = option_entries(matrix, option);
        for (const Entry *entry = entries; entry < entries + matrix->options[option].length;
             entry++)
            view.uses[entry->item] = (Use){view.uses[entry->item].weight + entry->weight,
                                           entry->colour, i + 1, scene->placed.at[i].fresh};
        cost += matrix->options[option].cost;
    }
    if (matrix->item_count <= MOST_COLUMNS && matrix->option_count <= MOST_ROWS)
        draw_matrix(&view);
    else
        draw_items(&view);
    if (matrix->features & FEATURE_COSTS && scene->placed.count > 0)
        buffer_printf(&picture->caption, " The chosen options cost %" PRIu64 ".", cost);
    for (uint32_t i = 0; view.numbers_colours && i < matrix->colour_names.count; i++)
        buffer_printf(&picture->caption, "%s %" PRIu32 " is %s%s", i == 0 ? " Colours:" : ",",
                      i + 1, names_at(&matrix->colour_names, i),
                      i + 1 == matrix->colour_names.count ? "." : "");
}
