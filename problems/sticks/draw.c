#include "problems/bins.h"
#include "problems/sticks/sticks.h"

#include <inttypes.h>

void sticks_list_moves(const void *instance, const Witness *witness, Memory *memory,
                       PlacedList *moves)
{
    bins_list_moves(((const Sticks *)instance)->pieces, witness, memory, moves);
}

void sticks_draw(const Scene *scene, Picture *picture)
{
    const Sticks *const sticks = scene->instance;
    const uint64_t answer = scene->best ? scene->best->value : 0;
    const uint64_t length = scene->aim ? scene->aim : scene->placed.count > 0 ? answer : 0;
    BinPlan plan = {"stick", sticks->pieces, sticks->count, .capacity = length,
                    .longest = answer > length ? answer : length};
    uint64_t total = 0;
    for (uint32_t i = 0; i < sticks->count; i++) {
        total += sticks->pieces[i];
        plan.longest = sticks->pieces[i] > plan.longest ? sticks->pieces[i] : plan.longest;
    }
    plan.bins = length > 0 ? total / length : 0;
    bool joined;
    const uint32_t left = bins_draw(&plan, scene->placed, picture, &joined);
    if (plan.bins == 0)
        buffer_printf(&picture->caption, "%s, %" PRIu64 " in all",
                      label_counted(left, "piece").text, total);
    else
        buffer_add_text(&picture->caption, buffer_text(&picture->title));
    if (plan.bins > 0 && left > 0)
        buffer_printf(&picture->caption, ", %s to go", label_counted(left, "piece").text);
    buffer_add_text(&picture->caption, joined ? ". Joined ones must share a stick." : ".");
}
