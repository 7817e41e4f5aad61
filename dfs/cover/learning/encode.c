#include "dfs/cover/learning/encode.h"

#include <string.h>

#define END_OF_LIST UINT32_MAX

/* An entry of the matrix, in a linked list of those with the same item and colour. */
typedef struct Link {
    uint32_t option, next;
} Link;

typedef struct FormulaEncoder {
    const Job *job;
    Formula *formula;
    uint32_t *first_colour, *next_colour; /* each item's rows, as a linked list */
    bool *must_have_colour;               /* by item */
    CoverFormula *encoding;

    /* What gather() has collected. */
    uint32_t *first_link;     /* by row */
    Link *links;              /* by entry */
    uint32_t *coloured_count; /* by item */
    uint32_t *decided;        /* the items that every gathered option gives a colour */
    uint32_t decided_count;

    /* For eliminate(). */
    uint32_t *colour_count; /* by item */
    uint32_t *digit;        /* by row: the first in its item's list has the highest */
    uint32_t *place_value;  /* by item */
    uint32_t *current_row;  /* by item */
    bool *is_allowed;       /* by combination */
} FormulaEncoder;

static uint32_t variable_of_row(const FormulaEncoder *encoder, uint32_t row)
{
    const Matrix *const matrix = encoder->job->matrix;
    return matrix->option_count + (row - matrix->item_count);
}

/* Adds an option to the list of each of its colours. */
static void gather(FormulaEncoder *encoder, uint32_t option)
{
    const Matrix *const matrix = encoder->job->matrix;
    const Option span = matrix->options[option];
    for (uint32_t entry = span.first; entry < span.first + span.length; entry++) {
        if (matrix->entries[entry].colour == NO_COLOUR)
            continue;
        uint32_t *const first = &encoder->first_link[encoder->job->colours.row_of_entry[entry]];
        encoder->links[entry] = (Link){option, *first};
        *first = entry;
        encoder->coloured_count[matrix->entries[entry].item]++;
    }
}

static void ungather(FormulaEncoder *encoder, uint32_t option)
{
    const Matrix *const matrix = encoder->job->matrix;
    const Option span = matrix->options[option];
    for (uint32_t entry = span.first; entry < span.first + span.length; entry++) {
        encoder->first_link[encoder->job->colours.row_of_entry[entry]] = END_OF_LIST;
        encoder->coloured_count[matrix->entries[entry].item] = 0;
    }
}

/* A colour needs one of the gathered options that have it. */
static void add_support(FormulaEncoder *encoder, uint32_t row)
{
    for (uint32_t link = encoder->first_link[row]; link != END_OF_LIST;
         link = encoder->links[link].next)
        formula_add(encoder->formula, positive(encoder->links[link].option));
    formula_add(encoder->formula, negative(variable_of_row(encoder, row)));
    formula_demand(encoder->formula, AT_LEAST_ONE);
}

/* A colour's variable is true exactly when one of its options is. Where add_supports() has
 * asked for one of just some of them, there is no need to ask for one of them all. */
static void define_colours(FormulaEncoder *encoder)
{
    const Matrix *const matrix = encoder->job->matrix;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        if (!encoder->encoding->is_eliminated[option])
            gather(encoder, option);
    for (uint32_t row = matrix->item_count; row < encoder->job->colours.row_count; row++) {
        if (!encoder->must_have_colour[encoder->job->colours.item_of_row[row]])
            add_support(encoder, row);
        for (uint32_t link = encoder->first_link[row]; link != END_OF_LIST;
             link = encoder->links[link].next) {
            formula_add(encoder->formula, negative(encoder->links[link].option));
            formula_add(encoder->formula, positive(variable_of_row(encoder, row)));
            formula_demand(encoder->formula, AT_LEAST_ONE);
        }
    }
}

static void forbid(Formula *formula, uint32_t option)
{
    formula_add(formula, negative(option));
    formula_demand(formula, AT_LEAST_ONE);
}

/* ---- Items that only say which colours of some others go together ---- */

/* A combination of the decided items' colours is a number, with a digit for each item. */
static uint32_t combination_of(const FormulaEncoder *encoder, uint32_t option)
{
    const Matrix *const matrix = encoder->job->matrix;
    const Option span = matrix->options[option];
    uint32_t number = 0;
    for (uint32_t entry = span.first; entry < span.first + span.length; entry++)
        if (matrix->entries[entry].colour != NO_COLOUR)
            number += encoder->digit[encoder->job->colours.row_of_entry[entry]] *
                      encoder->place_value[matrix->entries[entry].item];
    return number;
}

/* Goes through the combinations as an odometer would, from the highest down. */
static void forbid_missing(FormulaEncoder *encoder, uint64_t combinations)
{
    for (uint64_t number = combinations; number-- > 0;) {
        bool carry = true;
        for (uint32_t i = 0; i < encoder->decided_count; i++) {
            uint32_t *const row = &encoder->current_row[encoder->decided[i]];
            if (!encoder->is_allowed[number])
                formula_add(encoder->formula, negative(variable_of_row(encoder, *row)));
            *row = carry ? encoder->next_colour[*row] : *row;
            carry = *row == END_OF_LIST;
            *row = carry ? encoder->first_colour[encoder->decided[i]] : *row;
        }
        if (!encoder->is_allowed[number])
            formula_demand(encoder->formula, AT_LEAST_ONE);
    }
}

/* If an item's options do nothing but colour the decided items, and all differ, then the colours
 * tell which is taken. So it is enough to forbid the combinations that no option has, if those are
 * fewer. This is a SAT solver's variable elimination: an edge of a graph to be coloured in 5 ways
 * becomes 5 short clauses, in place of 20 variables. False if it does not apply. */
static bool eliminate(FormulaEncoder *encoder, const Use *uses, uint32_t count)
{
    uint64_t combinations = 1;
    for (uint32_t i = 0; i < encoder->decided_count; i++) {
        const uint32_t item = encoder->decided[i];
        encoder->place_value[item] = (uint32_t)combinations;
        encoder->current_row[item] = encoder->first_colour[item];
        combinations *= encoder->colour_count[item];
        if (combinations > 2 * (uint64_t)count)
            return false;
    }
    if (count <= encoder->decided_count || encoder->decided_count == 0)
        return false;
    memset(encoder->is_allowed, 0, combinations * sizeof *encoder->is_allowed);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t option = uses[i].option;
        if (encoder->job->matrix->options[option].length != encoder->decided_count + 1 ||
            encoder->is_allowed[combination_of(encoder, option)])
            return false;
        encoder->is_allowed[combination_of(encoder, option)] = true;
    }
    forbid_missing(encoder, combinations);
    for (uint32_t i = 0; i < count; i++) {
        forbid(encoder->formula, uses[i].option);
        encoder->encoding->is_eliminated[uses[i].option] = true;
    }
    return true;
}

/* ---- Items in general ---- */

/* If every option of a primary item gives some other item a colour, then the one that is taken
 * decides that colour. So each colour needs the support of an option of this very item, and is
 * ruled out as soon as it has none, as in arc consistency. */
static void add_supports(FormulaEncoder *encoder, uint32_t item)
{
    const Job *const job = encoder->job;
    const Use *const uses = job->uses + job->first_use[item];
    const uint32_t count = use_count(job, item);
    for (uint32_t i = 0; i < count; i++)
        gather(encoder, uses[i].option);
    encoder->decided_count = 0;
    for (uint32_t i = 0; count > 0 && i < job->matrix->options[uses->option].length; i++) {
        const uint32_t other = option_entries(job->matrix, uses->option)[i].item;
        if (encoder->coloured_count[other] == count)
            encoder->must_have_colour[encoder->decided[encoder->decided_count++] = other] = true;
    }
    if (!eliminate(encoder, uses, count))
        for (uint32_t i = 0; i < encoder->decided_count; i++)
            for (uint32_t row = encoder->first_colour[encoder->decided[i]]; row != END_OF_LIST;
                 row = encoder->next_colour[row])
                add_support(encoder, row);
    for (uint32_t i = 0; i < count; i++)
        ungather(encoder, uses[i].option);
}

/* An item's colours, and the options that use it without one, exclude each other. */
static void add_group(FormulaEncoder *encoder, uint32_t item)
{
    const Job *const job = encoder->job;
    const bool primary = item < job->matrix->primary_count;
    const bool coloured = encoder->must_have_colour[item];
    for (uint32_t i = job->first_use[item]; i < job->first_use[item + 1]; i++) {
        const Use use = job->uses[i];
        if (use.colour != NO_COLOUR)
            continue;
        if (encoder->encoding->is_eliminated[use.option])
            return; /* eliminate() has said all that this item does */
        if (coloured)
            forbid(encoder->formula, use.option);
        else
            formula_add(encoder->formula, positive(use.option));
    }
    for (uint32_t row = encoder->first_colour ? encoder->first_colour[item] : END_OF_LIST;
         row != END_OF_LIST; row = encoder->next_colour[row])
        formula_add(encoder->formula, positive(variable_of_row(encoder, row)));
    formula_demand(encoder->formula, primary || coloured ? EXACTLY_ONE : AT_MOST_ONE);
}

static bool encode_colours(FormulaEncoder *encoder)
{
    const Job *const job = encoder->job;
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint32_t rows = job->colours.row_count;
    if (!ALLOCATE(memory, encoder->first_colour, matrix->item_count) ||
        !ALLOCATE(memory, encoder->next_colour, rows) ||
        !ALLOCATE(memory, encoder->first_link, rows) ||
        !ALLOCATE(memory, encoder->colour_count, matrix->item_count) ||
        !ALLOCATE(memory, encoder->digit, rows) ||
        !ALLOCATE(memory, encoder->place_value, matrix->item_count) ||
        !ALLOCATE(memory, encoder->current_row, matrix->item_count) ||
        !ALLOCATE(memory, encoder->is_allowed, 2 * (size_t)matrix->option_count) ||
        !ALLOCATE(memory, encoder->encoding->colour_variable, matrix->entry_count) ||
        !ALLOCATE(memory, encoder->decided, matrix->item_count) ||
        !ALLOCATE(memory, encoder->links, matrix->entry_count) ||
        !ALLOCATE(memory, encoder->coloured_count, matrix->item_count))
        return false;
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t *const first = &encoder->first_colour[job->colours.item_of_row[row]];
        encoder->first_link[row] = END_OF_LIST;
        encoder->next_colour[row] = *first;
        *first = row < matrix->item_count ? END_OF_LIST : row;
        if (row >= matrix->item_count)
            encoder->digit[row] = encoder->colour_count[job->colours.item_of_row[row]]++;
    }
    for (uint32_t entry = 0; entry < matrix->entry_count; entry++)
        if (matrix->entries[entry].colour != NO_COLOUR)
            encoder->encoding->colour_variable[entry] =
                variable_of_row(encoder, job->colours.row_of_entry[entry]);
    encoder->formula->variable_count = variable_of_row(encoder, rows);
    for (uint32_t item = 0; item < matrix->primary_count && search_running(job->search); item++) {
        const uint32_t before = encoder->formula->literal_count;
        add_supports(encoder, item);
        search_work(job->search, 64 * (uint64_t)use_count(job, item) +
                                     8 * (uint64_t)(encoder->formula->literal_count - before));
    }
    define_colours(encoder);
    return search_running(job->search);
}

/* Each primary item may ask a clause of support for every colour of the items of its first option.
 * A coloured entry takes three literals to define, and one of support for each primary item. */
uint64_t encoded_literals(Job *job)
{
    const Matrix *const matrix = job->matrix;
    uint64_t literals = matrix->entry_count;
    uint32_t *colours;
    if (!(matrix->features & FEATURE_COLOURS))
        return literals;
    if (!job_index_colours(job) || !ALLOCATE(&job->search->memory, colours, matrix->item_count))
        return UINT64_MAX;
    for (uint32_t row = matrix->item_count; row < job->colours.row_count; row++)
        colours[job->colours.item_of_row[row]]++;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        uint64_t primary = 0, coloured = 0, first_of = 0, supports = 0;
        for (uint32_t i = 0; i < matrix->options[option].length; i++) {
            const Entry entry = option_entries(matrix, option)[i];
            primary += entry.item < matrix->primary_count;
            first_of += entry.item < matrix->primary_count &&
                        job->uses[job->first_use[entry.item]].option == option;
            coloured += entry.colour != NO_COLOUR;
            supports += colours[entry.item];
        }
        literals += coloured * (3 + primary) + first_of * supports;
    }
    memory_free(&job->search->memory, colours);
    return literals;
}

bool encode_cover(CoverFormula *encoding, Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    *encoding =
        (CoverFormula){.formula = {.memory = memory, .variable_count = matrix->option_count}};
    FormulaEncoder encoder = {.job = job, .formula = &encoding->formula, .encoding = encoding};
    if (!ALLOCATE(memory, encoding->is_eliminated, matrix->option_count) ||
        !ALLOCATE(memory, encoder.must_have_colour, matrix->item_count) ||
        (matrix->features & FEATURE_COLOURS &&
         (!job_index_colours(job) || !encode_colours(&encoder))))
        return false;
    for (uint32_t item = 0;
         item < matrix->item_count && search_work(job->search, 8 * (uint64_t)use_count(job, item));
         item++)
        add_group(&encoder, item);
    return search_running(job->search);
}
