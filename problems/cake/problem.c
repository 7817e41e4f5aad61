#include "problems/problem.h"

#include <inttypes.h>

#include "problems/cake/cake.h"
#include "problems/numbers.h"

static bool assemble(const Numbers *numbers, const Reader *reader, void *instance, Error *error)
{
    (void)reader, (void)error;
    *(Cake *)instance = (Cake){numbers->scalars[0], numbers->scalars[1]};
    return true;
}

static const NumberForm layout = {
    .scalar_count = 2,
    .scalars = {{"volume", "the volume", CAKE_MAX_VOLUME, false},
                {"layers", "the number of layers", CAKE_MAX_LAYERS, false}},
    .assemble = assemble,
};

static void write_cake(const void *instance, Buffer *out)
{
    const Cake *const cake = instance;
    buffer_printf(out, "%" PRIu32 "\n%" PRIu32 "\n", cake->volume, cake->layers);
}

static const Form forms[] = {
    {"plain", "the volume and the number of layers; repeated", .read = numbers_read,
     .layout = &layout, .write = write_cake},
};

static void write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    (void)instance;
    for (size_t i = 0; i < witness->length; i += 2)
        buffer_printf(out, "layer %zu: radius %" PRIu32 ", height %" PRIu32 "\n", i / 2 + 1,
                      witness->numbers[i], witness->numbers[i + 1]);
}

static bool shrink(const Shrinking *shrinking)
{
    const Cake *const cake = shrinking->instance;
    for (uint32_t layers = 1; layers < cake->layers; layers++)
        if (shrinking->offer(shrinking->context, &(Cake){cake->volume, layers}))
            return true;
    for (uint32_t step = cake->volume - 1; step > 0; step = step * 3 / 4)
        if (shrinking->offer(shrinking->context, &(Cake){cake->volume - step, cake->layers}))
            return true;
    return false;
}

const Problem cake_problem = {
    .name = "cake",
    .instance_size = sizeof(Cake),
    .shrink = shrink,
    .draw = cake_draw,
    .list_moves = cake_list_moves,
    .input =
        {
            .summary = "the volume N and the number of layers M",
            .forms = forms,
            .form_count = COUNT_OF(forms),
            .case_keys = {"volume", "layers"},
            .read_case = numbers_read_case,
            .write = write_cake,
            .end = "",
        },
    .answer =
        {
            .kind = answer_is_least,
            .check = cake_check,
            .write_witness = write_witness,
            .no_solution = "0",
        },
};
