#include "api/handles.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "problems/cover/cover.h"
#include "solve/reduce.h"

bool publish_error(bool succeeded, const Error *error, CrosscoverError *published)
{
    if (succeeded || !published)
        return succeeded;
    *published = (CrosscoverError){error->at.line, error->at.column, error->out_of_memory, ""};
    snprintf(published->message, sizeof published->message, "%s", error->message);
    return false;
}

void crosscover_input_free(CrosscoverInput *input)
{
    if (input)
        memory_release(&input->memory);
    free(input);
}

size_t crosscover_instances(const CrosscoverInput *input)
{
    return input->count;
}

const void *input_instance(const CrosscoverInput *input, size_t number, Error *error)
{
    if (number < input->count)
        return input->instances[number];
    error_set(error, NOWHERE, "there is no instance %zu; the input has %zu, numbered from 0",
              number, input->count);
    return NULL;
}

/* `judge` may be NULL. */
static bool start_input(CrosscoverInput **input, const char *problem, const Judge *judge,
                        Error *error)
{
    *input = calloc(1, sizeof **input);
    if (!*input)
        return FAIL_MEMORY(error);
    (*input)->entry = catalog_find(problem, error);
    (*input)->judge = judge;
    return (*input)->entry && (!judge || judge_find(judge->name, (*input)->entry, error));
}

static bool add_instance(CrosscoverInput *input, void *instance, Error *error)
{
    if (!instance || !RESERVE(&input->memory, input->instances, input->capacity, input->count + 1))
        return FAIL_MEMORY(error);
    input->instances[input->count++] = instance;
    return true;
}

static CrosscoverInput *finish_input(CrosscoverInput *input, bool succeeded, const Error *error,
                                     CrosscoverError *published)
{
    if (publish_error(succeeded, error, published))
        return input;
    crosscover_input_free(input);
    return NULL;
}

static bool read_instances(CrosscoverInput *input, Span text, const CrosscoverSettings *settings,
                           Error *error)
{
    const SolveSettings *const values = &settings->values;
    const ReadOptions options = {
        arguments_for_judge(values->arguments, values->judge, true, &input->memory),
        .limits = limits_for_reading(values->terms.limits)};
    if (input->memory.exhausted)
        return FAIL_MEMORY(error);
    Reader reader;
    void *instance;
    Next next;
    reader_open(&reader, input->entry->problem, (Source){.bytes = text}, options);
    while ((next = reader_next(&reader, &input->memory, &instance, error)) == NEXT_READY &&
           add_instance(input, instance, error))
        continue;
    reader_close(&reader);
    return next == NEXT_END;
}

CrosscoverInput *crosscover_read(const char *problem, const char *text, size_t length,
                                 const CrosscoverSettings *settings, CrosscoverError *error)
{
    CrosscoverInput *input;
    Error cause;
    settings = settings_or_defaults(settings);
    const bool read =
        start_input(&input, problem, settings->values.judge, &cause) &&
        read_instances(input, (Span){length > 0 ? text : "", length}, settings, &cause);
    return finish_input(input, read, &cause, error);
}

static bool generate_instances(CrosscoverInput *input, const SolveSettings *values, Error *error)
{
    Generator generator;
    if (values->cases > MAX_GENERATED_CASES)
        return FAIL(error, "an input holds at most %d generated instances", MAX_GENERATED_CASES);
    if (!problem_check_arguments(input->entry->problem, values->arguments, NULL, error) ||
        !settings_generator(values, input->entry, &generator, error))
        return false;
    do {
        if (!add_instance(input, generator_make(&generator, input->count, &input->memory), error))
            return false;
    } while (input->count < values->cases);
    return true;
}

CrosscoverInput *crosscover_generate(const char *problem, const CrosscoverSettings *settings,
                                     CrosscoverError *error)
{
    const SolveSettings *const values = &settings_or_defaults(settings)->values;
    CrosscoverInput *input;
    Error cause;
    const bool made = start_input(&input, problem, values->judge, &cause) &&
                      generate_instances(input, values, &cause);
    return finish_input(input, made, &cause, error);
}

static bool add_matrix(CrosscoverInput *input, uint32_t primary, uint32_t secondary, Error *error)
{
    if (primary == 0 || (uint64_t)primary + secondary > MATRIX_MAX_ITEMS)
        return FAIL(error, "an exact cover has a primary item, and at most %d items",
                    MATRIX_MAX_ITEMS);
    Matrix *const matrix = memory_alloc(&input->memory, 1, sizeof *matrix);
    if (!add_instance(input, matrix, error))
        return false;
    *matrix = matrix_new(&input->memory);
    for (uint32_t item = 0; item < primary + secondary; item++)
        if (!(item < primary ? matrix_add_primary(matrix, 1, 1)
                             : matrix_add_secondary(matrix, 1)) ||
            !matrix_name_item(matrix, "%" PRIu32, item))
            return FAIL_MEMORY(error);
    return true;
}

CrosscoverInput *crosscover_cover_new(uint32_t primary, uint32_t secondary, CrosscoverError *error)
{
    CrosscoverInput *input;
    Error cause;
    const bool made = start_input(&input, cover_problem.name, NULL, &cause) &&
                      add_matrix(input, primary, secondary, &cause);
    return finish_input(input, made, &cause, error);
}

bool crosscover_check(const CrosscoverInput *input, size_t instance, uint64_t value,
                      const uint32_t *numbers, size_t length, CrosscoverError *error)
{
    Error cause;
    const void *const found = input_instance(input, instance, &cause);
    const Witness witness = {value, numbers, length};
    return publish_error(found && input->entry->problem->answer.check(found, &witness, &cause),
                         &cause, error);
}

/* ---- As text ---- */

static char *publish_text(Buffer *text, bool written, Error *cause, CrosscoverError *error)
{
    if (publish_error(written && (buffer_extend(text, 0) || FAIL_MEMORY(cause)), cause, error))
        return text->bytes;
    buffer_free(text);
    return NULL;
}

char *crosscover_write(const CrosscoverInput *input, size_t instance, CrosscoverError *error)
{
    Error cause;
    Buffer text = {0};
    const void *const found = input_instance(input, instance, &cause);
    /* A judge's form would drop what has been added to a matrix since. */
    const Judge *const judge = found && judge_allows(input->judge, found) ? input->judge : NULL;
    if (found)
        form_write(judge_form(input->entry->problem, judge), &found, 1, &text);
    return publish_text(&text, found != NULL, &cause, error);
}

char *crosscover_reduce(const CrosscoverInput *input, size_t instance,
                        const CrosscoverSettings *settings, CrosscoverError *error)
{
    const SolveSettings *const values = &settings_or_defaults(settings)->values;
    Error cause;
    Stop stop;
    Buffer text = {0};
    const void *const found = input_instance(input, instance, &cause);
    const bool written = found && write_reduction(input->entry, found, values, values->terms.limits,
                                                  &text, &stop, &cause);
    return publish_text(&text, written, &cause, error);
}

void crosscover_text_free(char *text)
{
    free(text);
}
