#include "problems/cover/format.h"

#include <inttypes.h>
#include <stdio.h>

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

static void describe_names(const Names *names, const char *key, Buffer *scene)
{
    json_open(scene, key, '[');
    for (uint32_t i = 0; i < names->count; i++)
        json_add_text(scene, NULL, names_at(names, i));
    json_close(scene, ']');
}

static void describe_bounds(const Matrix *matrix, bool upper, Buffer *scene)
{
    json_open(scene, upper ? "room" : "least", '[');
    for (uint32_t item = 0; item < matrix->item_count; item++)
        json_add_number(scene, NULL, upper ? matrix->items[item].high : matrix->items[item].low);
    json_close(scene, ']');
}

static void describe_option(const Matrix *matrix, uint32_t option, Buffer *scene)
{
    const Entry *const entries = option_entries(matrix, option);
    json_open(scene, NULL, '[');
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t numbers[] = {entries[i].item, entries[i].weight, entries[i].colour};
        json_add_numbers(scene, NULL, numbers, entries[i].colour ? 3 : 2);
    }
    json_close(scene, ']');
}

/* As text, since a page's numbers are exact only up to 2^53. */
static void describe_costs(const Matrix *matrix, Buffer *scene)
{
    json_open(scene, "costs", '[');
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRIu64, matrix->options[option].cost);
        json_add_text(scene, NULL, digits);
    }
    json_close(scene, ']');
}

static bool describe(const void *instance, const Witness *witness, Buffer *scene, Buffer *moves)
{
    enum { MOST_ITEMS_DRAWN = 2500, MOST_ENTRIES_DRAWN = 200000 };
    const Matrix *const matrix = instance;
    if (matrix->item_count > MOST_ITEMS_DRAWN || matrix->entry_count > MOST_ENTRIES_DRAWN)
        return false;
    describe_names(&matrix->item_names, "items", scene);
    json_add_number(scene, "primary", matrix->primary_count);
    describe_bounds(matrix, true, scene);
    describe_bounds(matrix, false, scene);
    if (matrix->features & FEATURE_COSTS)
        describe_costs(matrix, scene);
    describe_names(&matrix->colour_names, "colours", scene);
    json_open(scene, "options", '[');
    for (uint32_t option = 0; option < matrix->option_count; option++)
        describe_option(matrix, option, scene);
    json_close(scene, ']');
    for (size_t i = 0; i < witness->length; i++)
        scene_add_move(moves, (Move){.place = witness->numbers[i]});
    return true;
}

const Problem cover_problem = {
    .name = "exact-cover",
    .instance_size = sizeof(Matrix),
    .shuffle = cover_shuffle,
    .shrink = cover_shrink,
    .describe = describe,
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
