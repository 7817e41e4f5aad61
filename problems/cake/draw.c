/* From the side, at the scale of the best cake unless these layers need a smaller one. */
#include "problems/cake/cake.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "problems/styles.h"

enum { MIDDLE = 108, HALF_WIDTH = 100, PLATE = 206, HEIGHT = 196, LABELS = 224 };

void cake_list_moves(const void *instance, const Witness *witness, Memory *memory,
                     PlacedList *moves)
{
    (void)instance;
    for (uint32_t i = 0; i + 1 < witness->length; i += 2)
        (void)PUSH(memory, *moves,
                   ((Placed){.move = {i / 2, witness->numbers[i], witness->numbers[i + 1]}}));
}

static double scale_for(PlacedList layers)
{
    double widest = 1, height = 0;
    for (size_t i = 0; i < layers.count; i++) {
        widest = fmax(widest, layers.at[i].move.value);
        height += layers.at[i].move.second_value;
    }
    return fmin(HALF_WIDTH / widest, HEIGHT / fmax(height, 1));
}

static int compare_layers(const void *left, const void *right)
{
    const uint32_t a = ((const Placed *)left)->move.place, b = ((const Placed *)right)->move.place;
    return (a > b) - (a < b);
}

/* `layers` run from the bottom up, and some may be missing. */
static void draw_layers(const Cake *cake, const Placed *layers, size_t count, double unit,
                        Picture *picture)
{
    const double pitch = fmin((double)HEIGHT / cake->layers, 16);
    double top = PLATE, y = PLATE + pitch / 2;
    for (const Placed *layer = layers; layer < layers + count; layer++) {
        const Move move = layer->move;
        const double half = move.value * unit, tall = move.second_value * unit;
        const Label words =
            label_of("radius %" PRIu32 ", height %" PRIu32, move.value, move.second_value);
        top -= tall;
        picture_rect(picture, (Frame){MIDDLE - half, top, 2 * half, tall},
                     layer->fresh ? CLASS("placed") " rx=\"3\"" FRESH
                                  : CLASS("placed") " rx=\"3\"" SETTLED,
                     words.text);
        /* Beside its layer, unless that crowds the label below or leaves no room for those above.
         */
        y = fmax(fmin(top + tall / 2, y - pitch), (cake->layers - move.place) * pitch);
        if (pitch < 12)
            continue;
        picture_line(picture, (Spot){MIDDLE + half, top + tall / 2}, (Spot){LABELS - 4, y});
        picture_path(picture, LINE(FAINT, 1), NULL);
        picture_text(picture, (Spot){LABELS, y}, 11.5, layer->fresh ? BOLD : "", words.text);
    }
}

void cake_draw(const Scene *scene, Picture *picture)
{
    const Cake *const cake = scene->instance;
    const size_t count = scene->placed.count;
    const Label order = label_of("volume %" PRIu32 "π in %s", cake->volume,
                                 label_counted(cake->layers, "layer").text);
    Placed *const layers = keep_bytes(&picture->scratch, scene->placed.at, count * sizeof *layers);
    PlacedList best = {0};
    uint64_t volume = 0, area = 0;
    if (!layers)
        return;
    if (scene->best)
        cake_list_moves(cake, scene->best, &picture->scratch, &best);
    qsort(layers, count, sizeof *layers, compare_layers);
    picture_line(picture, (Spot){4, PLATE + 2}, (Spot){2 * MIDDLE - 4, PLATE + 2});
    picture_path(picture, LINE(QUIET, 4), NULL);
    draw_layers(cake, layers, count, fmin(scale_for(best), scale_for(scene->placed)), picture);
    for (size_t i = 0; i < count; i++) {
        const uint64_t radius = layers[i].move.value, height = layers[i].move.second_value;
        volume += radius * radius * height;
        area += 2 * radius * height + (layers[i].move.place == 0 ? radius * radius : 0);
    }
    picture->width = PICTURE_WIDTH;
    picture->height = PLATE + 8;
    buffer_printf(&picture->title, "A cake of %s", order.text);
    if (count > 0) {
        buffer_printf(&picture->caption, "Volume %" PRIu64 "π of %" PRIu32 "π, area %" PRIu64 "π.",
                      volume, cake->volume, area);
        return;
    }
    picture_text(picture, (Spot){4, PLATE - 24}, 16, "", order.text);
    buffer_add_text(&picture->caption, "The plate is empty.");
}
