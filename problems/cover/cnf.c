/* An exact cover as clauses, for an opinion from a SAT solver.
 *
 * Variable i is option i (from 1). A primary item needs one of its options. On any item, the
 * options fall into groups that exclude each other: one for each colour, and one for each option
 * without a colour. Helper variables are defined exactly, so models and solutions match one to
 * one, and a model counter gives the number of solutions. */
#include "problems/cover/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Up to this many groups exclude each other pair by pair; more get a chain of helpers. */
enum { MOST_PAIRWISE = 25 };

typedef struct Use {
    uint32_t item, colour, variable, entry;
} Use;

typedef struct Formula {
    Buffer *out;
    Search *search; /* whose budget covers the text too */
    uint64_t clause_count;
    int64_t variable_count;
    uint32_t *group_of_entry; /* if this is not NULL, it is filled in, and no clause is written */
} Formula;

static int compare_uses(const void *left, const void *right)
{
    const Use *const a = left;
    const Use *const b = right;
    if (a->item != b->item)
        return a->item < b->item ? -1 : 1;
    if (a->colour != b->colour)
        return a->colour < b->colour ? -1 : 1;
    return (a->variable > b->variable) - (a->variable < b->variable);
}

/* Adds a literal, or with 0 ends the clause. */
static void add(Formula *formula, int64_t literal)
{
    enum { STEPS_TO_PRINT = 64 };
    if (formula->group_of_entry || !search_work(formula->search, STEPS_TO_PRINT))
        return;
    buffer_printf(formula->out, "%" PRId64 "%c", literal, literal ? ' ' : '\n');
    formula->clause_count += literal == 0;
    if (formula->out->failed || formula->out->length > memory_left(&formula->search->memory))
        search_stop(formula->search, STOP_MEMORY);
}

static void add_pair(Formula *formula, int64_t first, int64_t second)
{
    add(formula, first);
    add(formula, second);
    add(formula, 0);
}

/* A variable that is true exactly when one of the given ones is. */
static int64_t any_of(Formula *formula, const int64_t *variables, size_t count)
{
    if (count == 1)
        return variables[0];
    const int64_t any = ++formula->variable_count;
    for (size_t i = 0; i < count; i++)
        add_pair(formula, -variables[i], any);
    for (size_t i = 0; i < count; i++)
        add(formula, variables[i]);
    add(formula, -any);
    add(formula, 0);
    return any;
}

static void at_most_one(Formula *formula, const int64_t *variables, size_t count)
{
    if (count <= MOST_PAIRWISE) {
        for (size_t i = 0; i < count; i++)
            for (size_t j = i + 1; j < count; j++)
                add_pair(formula, -variables[i], -variables[j]);
        return;
    }
    int64_t earlier = variables[0];
    for (size_t i = 1; i < count; i++) {
        add_pair(formula, -earlier, -variables[i]);
        earlier = any_of(formula, (const int64_t[]){earlier, variables[i]}, 2);
    }
}

/* `groups` is room for `count` variables. */
static void constrain_item(Formula *formula, const Use *uses, size_t count, bool primary,
                           int64_t *groups)
{
    size_t group_count = 0;
    for (size_t first = 0, size; first < count; first += size) {
        size = 0;
        do {
            groups[group_count + size] = uses[first + size].variable;
            size++;
        } while (first + size < count && uses[first].colour != NO_COLOUR &&
                 uses[first + size].colour == uses[first].colour);
        groups[group_count] = any_of(formula, groups + group_count, size);
        for (size_t i = 0; formula->group_of_entry && i < size; i++)
            formula->group_of_entry[uses[first + i].entry] = (uint32_t)groups[group_count];
        group_count++;
    }
    at_most_one(formula, groups, group_count);
    if (!primary)
        return;
    for (size_t i = 0; i < group_count; i++)
        add(formula, groups[i]);
    add(formula, 0);
}

/* False if memory ran out. */
static bool constrain(Formula *formula, const Matrix *matrix, Memory *memory)
{
    Use *uses;
    int64_t *groups;
    if (!ALLOCATE(memory, uses, matrix->entry_count) ||
        !ALLOCATE(memory, groups, matrix->option_count))
        return false;
    size_t count = 0;
    for (uint32_t option = 0; option < matrix->option_count; option++) {
        const Entry *const entries = option_entries(matrix, option);
        for (uint32_t i = 0; i < matrix->options[option].length; i++)
            uses[count++] = (Use){entries[i].item, entries[i].colour, option + 1,
                                  matrix->options[option].first + i};
    }
    qsort(uses, count, sizeof *uses, compare_uses);
    size_t end = 0;
    for (uint32_t item = 0; item < matrix->item_count; item++) {
        const size_t first = end;
        while (end < count && uses[end].item == item)
            end++;
        constrain_item(formula, uses + first, end - first, item < matrix->primary_count, groups);
    }
    memory_free(memory, uses);
    memory_free(memory, groups);
    return true;
}

const uint32_t *cover_cnf_colour_variables(const Matrix *matrix, Memory *memory)
{
    Formula formula = {.variable_count = matrix->option_count};
    const bool numbered = ALLOCATE(memory, formula.group_of_entry, matrix->entry_count) &&
                          constrain(&formula, matrix, memory);
    return numbered ? formula.group_of_entry : NULL;
}

bool cover_has_cnf(const Matrix *matrix)
{
    return !(matrix->features & (FEATURE_MULTIPLICITIES | FEATURE_WEIGHTS | FEATURE_COSTS));
}

/* The header counts the clauses, so it is written after them, and then moved before them. */
static void insert_header(const Formula *formula, const Matrix *matrix, size_t start)
{
    char header[128];
    const size_t length = (size_t)snprintf(
        header, sizeof header,
        "c variables 1 to %" PRIu32 " are the options, in order\np cnf %" PRId64 " %" PRIu64 "\n",
        matrix->option_count, formula->variable_count, formula->clause_count);
    Buffer *const out = formula->out;
    const size_t clauses = out->length - start;
    if (!buffer_extend(out, length)) {
        search_stop(formula->search, STOP_MEMORY);
        return;
    }
    memmove(out->bytes + start + length, out->bytes + start, clauses);
    memcpy(out->bytes + start, header, length);
}

bool cover_write_cnf(const Matrix *matrix, Search *search, Buffer *out, Error *error)
{
    if (!cover_has_cnf(matrix))
        return FAIL(error, "CNF is for plain and coloured matrices, and this one has "
                           "multiplicities, weights or costs; use --format dlx or lp");
    Formula formula = {out, search, .variable_count = matrix->option_count};
    const size_t start = out->length;
    if (constrain(&formula, matrix, &search->memory) && search_running(search))
        insert_header(&formula, matrix, start);
    return search_running(search);
}
