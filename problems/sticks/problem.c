#include "problems/problem.h"

#include <inttypes.h>

#include "problems/bins.h"
#include "problems/sticks/sticks.h"

static bool assemble(const Numbers *numbers, const ReadOptions *options, void *instance,
                     Error *error)
{
    Sticks *const sticks = instance;
    sticks->pieces = numbers->list;
    for (uint32_t i = 0; i < numbers->length; i++)
        if (options->ignore_over == 0 || numbers->list[i] <= options->ignore_over)
            sticks->pieces[sticks->count++] = numbers->list[i];
    return sticks->count > 0 ||
           FAIL_AT(error, numbers->at, "no piece is left once those over %" PRIu32 " are ignored",
                   options->ignore_over);
}

static const NumberForm form = {
    .length = {NULL, "the number of pieces", STICKS_MAX_PIECES},
    .element = {"pieces", "a piece's length", STICKS_MAX_LENGTH},
    .ends_with_zero = true,
    .assemble = assemble,
};

static uint32_t longest_piece(const Sticks *sticks)
{
    uint32_t longest = 0;
    for (uint32_t i = 0; i < sticks->count; i++)
        longest = sticks->pieces[i] > longest ? sticks->pieces[i] : longest;
    return longest;
}

static Next read_sticks(Reader *reader, Memory *memory, void *instance, Error *error)
{
    const Next next = numbers_read(reader, memory, instance, error);
    if (next == NEXT_READY && !reader->warned && reader->options.ignore_over == 0 &&
        longest_piece(instance) > STICKS_LEGAL_LENGTH) {
        reader->warned = true;
        read_warn(&reader->options, reader->start,
                  "pieces over 50 are kept; some judges' data expects --ignore-over 50");
    }
    return next;
}

static void write_sticks(const void *instance, Buffer *out)
{
    const Sticks *const sticks = instance;
    numbers_write(&sticks->count, 1, out);
    numbers_write(sticks->pieces, sticks->count, out);
}

static void write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    bins_write("stick", ((const Sticks *)instance)->pieces, witness, out);
}

static bool offer(const Shrinking *shrinking, uint32_t *pieces, uint32_t count)
{
    Sticks smaller = {.count = count};
    smaller.pieces = pieces;
    return shrinking->offer(shrinking->context, &smaller);
}

static bool shrink(const Shrinking *shrinking)
{
    const Sticks *const sticks = shrinking->instance;
    const SizeList list = {sticks->pieces, sticks->count, STICKS_LEGAL_LENGTH, shrinking->solution,
                           offer};
    return shrink_sizes(shrinking, &list);
}

const Problem sticks_problem = {
    .name = "sticks",
    .input_form = "a count and that many lengths, repeated, and a final 0",
    .instance_size = sizeof(Sticks),
    .read = read_sticks,
    .numbers = &form,
    .write = write_sticks,
    .input_end = "0\n",
    .several_per_run = true,
    .answer_kind = answer_is_least,
    .check = sticks_check,
    .write_witness = write_witness,
    .no_solution = "no solution",
    .shrink = shrink,
};
