#include "problems/bins.h"
#include "problems/kittens/kittens.h"
#include "problems/text/decimal.h"

void kittens_list_moves(const void *instance, const Witness *witness, Memory *memory,
                        PlacedList *moves)
{
    bins_list_moves(((const Kittens *)instance)->weights, witness, memory, moves);
}

void kittens_draw(const Scene *scene, Picture *picture)
{
    const Kittens *const kittens = scene->instance;
    const BinPlan plan = {"car",
                          kittens->weights,
                          kittens->count,
                          kittens->decimals,
                          kittens->capacity,
                          kittens->capacity,
                          .bins = 1,
                          .wheels = true};
    bool joined;
    const uint32_t left = bins_draw(&plan, scene->placed, picture, &joined);
    buffer_printf(&picture->caption, "%s%s. A car carries %s.%s",
                  left > 0 ? label_counted(left, "kitten").text : "",
                  left > 0 ? " to seat" : "All are seated",
                  decimal_text(kittens->capacity, kittens->decimals).text,
                  joined ? " Joined ones must share a car." : "");
}
