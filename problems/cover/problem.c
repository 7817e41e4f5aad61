#include "problems/cover/format.h"

#include <inttypes.h>

static AnswerKind answer_kind(const void *instance)
{
    return ((const Matrix *)instance)->features & FEATURE_COSTS ? ANSWER_LEAST : ANSWER_EXISTS;
}

static bool answers_in_names(const void *instance)
{
    return ((const Matrix *)instance)->row_count == 0;
}

static void write_witness(const void *instance, const Witness *witness, Buffer *out)
{
    if (!answers_in_names(instance)) {
        cover_write_row_numbers(instance, witness, out);
        return;
    }
    for (size_t i = 0; i < witness->length; i++) {
        cover_write_option(instance, witness->numbers[i], out);
        buffer_add_char(out, '\n');
    }
}

static void write_options(const void *instance, const Witness *witness, Buffer *out)
{
    buffer_add_char(out, '[');
    for (size_t i = 0; i < witness->length; i++)
        buffer_printf(out, "%s%" PRIu32, i > 0 ? ", " : "",
                      cover_row_number(instance, witness->numbers[i]));
    buffer_add_char(out, ']');
}

static bool read_case(Reader *reader, const Value *map, Memory *memory, void *instance,
                      Error *error)
{
    const Value *const rows = value_member(map, "matrix");
    if (!rows)
        return cover_read_options(reader, map, memory, instance, error);
    for (const Value *each = map->first; each; each = each->next)
        if (span_is_one_of(each->key->text, "items secondary options"))
            return FAIL_AT(error, each->at, "a case takes 'matrix' or '%s', not both",
                           each->key->text.start);
    return cover_read_rows(reader, rows, memory, instance, error);
}

const Problem cover_problem = {
    .name = "exact-cover",
    .instance_size = sizeof(Matrix),
    .shuffle = cover_shuffle,
    .shrink = cover_shrink,
    .draw = cover_draw,
    .list_moves = cover_list_moves,
    .input =
        {
            .summary =
                "Knuth's DLX format (a line of items, then one option a line) or a 0/1 matrix",
            .forms = cover_forms,
            .form_count = COVER_FORM_COUNT,
            .case_keys = {"items", "options", "secondary", "matrix"},
            .read_case = read_case,
            .extension = ".dlx",
            .write = cover_write,
            .end = "",
            .one_per_text = true,
        },
    .answer =
        {
            .kind = answer_kind,
            .check = cover_check,
            .write_witness = write_witness,
            .no_solution = "no solution",
            .countable = true,
            .read_witness = cover_read_witness,
            .in_names = answers_in_names,
            .in_any_order = true,
            .count_alike = cover_count_alike,
            .write_options = write_options,
        },
};
