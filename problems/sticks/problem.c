#include "problems/problem.h"

#include <inttypes.h>

#include "problems/bins.h"
#include "problems/numbers.h"
#include "problems/sticks/sticks.h"

static const Parameter parameters[] = {
    {"ignore_over", "ignore-over", PARAMETER_NUMBER, .value = "N",
     .help = "sticks: drop longer pieces, as some judges' data expects of 50"},
};

static bool assemble(const Numbers *numbers, const Reader *reader, void *instance, Error *error)
{
    const ReadOptions *const options = &reader->options;
    Sticks *const sticks = instance;
    const uint32_t ignore_over = argument_for(options->arguments, "ignore_over").number;
    bool too_long = false;
    sticks->pieces = numbers->list;
    for (uint32_t i = 0; i < numbers->length; i++) {
        too_long |= numbers->list[i] > STICKS_LEGAL_LENGTH;
        if (ignore_over == 0 || numbers->list[i] <= ignore_over)
            sticks->pieces[sticks->count++] = numbers->list[i];
    }
    if (too_long && ignore_over == 0)
        read_warn(options, reader->start,
                  "pieces over 50 are kept; some judges' data expects --ignore-over 50");
    const char *const judge = argument_for(options->arguments, "judge").text;
    if (judge && sticks->count < numbers->length)
        read_warn(options, reader->start, "pieces over %" PRIu32 " are dropped under the judge %s",
                  ignore_over, judge);
    return sticks->count > 0 || judge ||
           FAIL_AT(error, reader->start, "no piece is left once those over %" PRIu32 " are ignored",
                   ignore_over);
}

static const NumberForm layout = {
    .length = {NULL, "the number of pieces", STICKS_MAX_PIECES, false},
    .element = {"pieces", "a piece's length", STICKS_MAX_LENGTH, false},
    .ends_with_zero = true,
    .assemble = assemble,
};

static void write_sticks(const void *instance, Buffer *out)
{
    const Sticks *const sticks = instance;
    numbers_write(&sticks->count, 1, out);
    numbers_write(sticks->pieces, sticks->count, out);
}

static const Form forms[] = {
    {"plain", "a count and that many lengths; repeated; then 0, which may be missing",
     .read = numbers_read, .layout = &layout, .write = write_sticks, .end = "0\n"},
    {"one-pile", "a count and that many lengths, once", .read = numbers_read, .only_one = true,
     .write = write_sticks},
};

static void write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    bins_write("stick", ((const Sticks *)instance)->pieces, 0, witness, out);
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
    .instance_size = sizeof(Sticks),
    .shrink = shrink,
    .draw = sticks_draw,
    .list_moves = sticks_list_moves,
    .input =
        {
            .summary = "a count and that many lengths, repeated, and a final 0",
            .parameters = parameters,
            .parameter_count = COUNT_OF(parameters),
            .forms = forms,
            .form_count = COUNT_OF(forms),
            .case_keys = {"pieces"},
            .read_case = numbers_read_case,
            .write = write_sticks,
            .end = "0\n",
            .several_per_run = true,
        },
    .answer =
        {
            .kind = answer_is_least,
            .check = sticks_check,
            .write_witness = write_witness,
            .no_solution = "no solution",
        },
};
