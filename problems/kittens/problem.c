#include "problems/kittens/format.h"

#include "problems/bins.h"

static void write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    const Kittens *const kittens = instance;
    bins_write("car", kittens->weights, kittens->decimals, witness, out);
}

static uint32_t heaviest(const Kittens *kittens)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < kittens->count; i++)
        most = kittens->weights[i] > most ? kittens->weights[i] : most;
    return most;
}

static bool explain_none(const void *instance, Error *reason)
{
    const Kittens *const kittens = instance;
    error_set(reason, NOWHERE, "a kitten weighs %s, and a car takes only %s",
              decimal_text(heaviest(kittens), kittens->decimals).text,
              decimal_text(kittens->capacity, kittens->decimals).text);
    return heaviest(kittens) > kittens->capacity;
}

static bool offer(const Shrinking *shrinking, uint32_t *weights, uint32_t count)
{
    Kittens smaller = *(const Kittens *)shrinking->instance;
    smaller.weights = weights;
    smaller.count = count;
    return shrinking->offer(shrinking->context, &smaller);
}

/* A smaller capacity, with the weights in proportion. */
static bool offer_scaled(const Shrinking *shrinking, uint32_t capacity)
{
    const Kittens *const kittens = shrinking->instance;
    uint32_t weights[KITTENS_MAX_COUNT];
    for (uint32_t i = 0; i < kittens->count; i++) {
        const uint64_t scaled = (uint64_t)kittens->weights[i] * capacity + kittens->capacity / 2;
        weights[i] = scaled < kittens->capacity ? 1 : (uint32_t)(scaled / kittens->capacity);
    }
    return shrinking->offer(shrinking->context, &(Kittens){kittens->count, capacity, weights, 0});
}

static bool shrink(const Shrinking *shrinking)
{
    const Kittens *const kittens = shrinking->instance;
    for (uint32_t capacity = 1; capacity < kittens->capacity; capacity += capacity / 8 + 1)
        if (offer_scaled(shrinking, capacity))
            return true;
    Kittens tighter = *kittens;
    if (--tighter.capacity >= heaviest(kittens) && shrinking->offer(shrinking->context, &tighter))
        return true;
    const SizeList list = {kittens->weights, kittens->count, kittens->capacity, shrinking->solution,
                           offer};
    return shrink_sizes(shrinking, &list);
}

const Problem kittens_problem = {
    .name = "kittens",
    .instance_size = sizeof(Kittens),
    .shrink = shrink,
    .draw = kittens_draw,
    .list_moves = kittens_list_moves,
    .input =
        {
            .summary = "the number of kittens N, the capacity W, and N weights",
            .forms = kittens_forms,
            .form_count = KITTENS_FORM_COUNT,
            .case_keys = {"capacity", "weights"},
            .read_case = numbers_read_case,
            .write = kittens_write,
            .end = "",
        },
    .answer =
        {
            .kind = answer_is_least,
            .check = kittens_check,
            .write_witness = write_witness,
            .no_solution = "no solution",
            .explain_none = explain_none,
        },
};
