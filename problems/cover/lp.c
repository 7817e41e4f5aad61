/* An exact cover as an integer program in the CPLEX LP format, for an opinion from a MIP solver.
 *
 * Variable xN says how often option N is taken, and constraint iN bounds item N. Where that item
 * takes colours, yN_C is 1 if any option gives it colour C, and stands in for all that do.
 * The format allows few characters in a name, so the input's names appear only in comments. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <string.h>

enum { TERMS_PER_LINE = 6 }; /* readers limit the length of a line */

typedef struct Use {
    uint32_t option, colour, weight;
} Use;

typedef struct Program {
    const Matrix *matrix;
    Search *search; /* whose budget covers the text too */
    Buffer *out;
    uint32_t terms;   /* so far in the sum or the list at hand */
    Use *uses;        /* item by item */
    uint32_t *starts; /* of each item's uses, and the end of the last */
    uint32_t *seen;   /* by colour: one more than the last item that had it */
    uint32_t colours;
} Program;

static bool list_uses(Program *program, Memory *memory)
{
    const Matrix *const matrix = program->matrix;
    if (!ALLOCATE(memory, program->uses, matrix->entry_count) ||
        !ALLOCATE(memory, program->starts, matrix->item_count + 1U))
        return false;
    for (uint32_t i = 0; i < matrix->entry_count; i++) {
        const Entry *const entry = &matrix->entries[i];
        program->starts[entry->item]++;
        program->colours = entry->colour > program->colours ? entry->colour : program->colours;
    }
    for (uint32_t item = 0; item < matrix->item_count; item++)
        program->starts[item + 1] += program->starts[item];
    for (uint32_t option = matrix->option_count; option-- > 0;) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            program->uses[--program->starts[entries[i].item]] =
                (Use){option, entries[i].colour, entries[i].weight};
    }
    return ALLOCATE(memory, program->seen, program->colours + 1U);
}

/* Whether no earlier use of the item had this colour. */
static bool is_new_colour(Program *program, uint32_t item, uint32_t colour)
{
    const bool is_new = colour != NO_COLOUR && program->seen[colour] != item + 1;
    program->seen[colour] = item + 1;
    return is_new;
}

static uint64_t most_times(const Matrix *matrix, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    uint64_t most = matrix->options[option].repeatable ? MATRIX_MAX_NEED : 1;
    for (uint32_t i = 0; i < matrix->options[option].length; i++)
        if (entries[i].colour == NO_COLOUR && matrix->items[entries[i].item].high < most)
            most = matrix->items[entries[i].item].high;
    return most;
}

/* Makes way for one more term. False once the search must stop. */
static bool next_term(Program *program, const char *joiner)
{
    enum { STEPS_TO_PRINT = 64 };
    Buffer *const out = program->out;
    if (out->failed || out->length > memory_left(&program->search->memory))
        search_stop(program->search, STOP_MEMORY);
    if (program->terms > 0)
        buffer_printf(out, "%s%s", program->terms % TERMS_PER_LINE ? "" : "\n  ", joiner);
    program->terms++;
    return search_work(program->search, STEPS_TO_PRINT);
}

/* The format has no empty sum, so x0, which is 0, stands for one. */
static void end_sum(Program *program)
{
    buffer_add_text(program->out, program->terms == 0 ? " x0" : "");
    program->terms = 0;
}

static void write_costs(Program *program)
{
    const Matrix *const matrix = program->matrix;
    buffer_add_text(program->out, "Minimize\n cost:");
    for (uint32_t option = 0; option < matrix->option_count && next_term(program, " +"); option++)
        buffer_printf(program->out, " %" PRIu64 " x%" PRIu32, matrix->options[option].cost,
                      cover_row_number(matrix, option));
    buffer_add_text(program->out, program->terms == 0 ? " 0 x0\n" : " + 0 x0\n");
    program->terms = 0;
}

static void write_bound(Program *program, uint32_t item, const char *suffix, const char *relation,
                        uint64_t bound)
{
    Buffer *const out = program->out;
    buffer_printf(out, " i%" PRIu32 "%s:", item + 1, suffix);
    for (uint32_t i = program->starts[item]; i < program->starts[item + 1]; i++) {
        const Use use = program->uses[i];
        if (use.colour != NO_COLOUR && !is_new_colour(program, item, use.colour))
            continue;
        if (!next_term(program, " +"))
            return;
        if (use.weight != 1)
            buffer_printf(out, " %" PRIu32, use.weight);
        if (use.colour == NO_COLOUR)
            buffer_printf(out, " x%" PRIu32, cover_row_number(program->matrix, use.option));
        else
            buffer_printf(out, " y%" PRIu32 "_%" PRIu32, item + 1, use.colour);
    }
    end_sum(program);
    buffer_printf(out, " %s %" PRIu64 "\n", relation, bound);
}

static void write_item(Program *program, uint32_t item)
{
    const Item need = program->matrix->items[item];
    buffer_printf(program->out, "\\ item %.60s\n", names_at(&program->matrix->item_names, item));
    write_bound(program, item, "", need.low == need.high ? "=" : "<=", need.high);
    if (need.low > 0 && need.low < need.high)
        write_bound(program, item, "_low", ">=", need.low);
    for (uint32_t i = program->starts[item]; i < program->starts[item + 1]; i++) {
        const Use use = program->uses[i];
        const uint32_t variable = cover_row_number(program->matrix, use.option);
        if (use.colour != NO_COLOUR && next_term(program, ""))
            buffer_printf(program->out,
                          " i%" PRIu32 "_x%" PRIu32 ": x%" PRIu32 " - %" PRIu64 " y%" PRIu32
                          "_%" PRIu32 " <= 0\n",
                          item + 1, variable, variable, most_times(program->matrix, use.option),
                          item + 1, use.colour);
        program->terms = 0;
    }
}

static void declare_options(Program *program, bool repeatable)
{
    const Matrix *const matrix = program->matrix;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        if (matrix->options[option].repeatable == repeatable && next_term(program, ""))
            buffer_printf(program->out, " x%" PRIu32, cover_row_number(matrix, option));
}

static void declare_colours(Program *program)
{
    memset(program->seen, 0, (program->colours + 1U) * sizeof *program->seen);
    for (uint32_t item = 0; item < program->matrix->item_count; item++)
        for (uint32_t i = program->starts[item]; i < program->starts[item + 1]; i++)
            if (is_new_colour(program, item, program->uses[i].colour) && next_term(program, ""))
                buffer_printf(program->out, " y%" PRIu32 "_%" PRIu32, item + 1,
                              program->uses[i].colour);
}

bool cover_write_lp(const Matrix *matrix, Search *search, Buffer *out)
{
    Program program = {matrix, search, .out = out};
    if (!list_uses(&program, &search->memory))
        return false;
    buffer_add_text(out, "\\ xN is how often option N is taken, and iN is item N.\n");
    write_costs(&program);
    buffer_add_text(out, "Subject To\n zero: x0 = 0\n");
    for (uint32_t item = 0; item < matrix->item_count && search_running(search); item++)
        write_item(&program, item);
    buffer_add_text(out, "Binaries\n");
    declare_options(&program, false);
    declare_colours(&program);
    program.terms = 0;
    buffer_add_text(out, "\nGenerals\n");
    declare_options(&program, true);
    buffer_add_text(out, "\nEnd\n");
    return search_running(search);
}
