#include "catalog/public/handles.h"

#include <stdlib.h>

#include "solve/solve.h"

struct CrosscoverResult {
    CrosscoverStatus status;
    Counters counters;
    bool has_witness;
    Buffer answer, witness, witness_text;
};

static bool choose_variant(const CrosscoverInput *input, Query query, const char *name,
                           Variant *variant, Error *error)
{
    name = name ? name : solver_name(default_solver(input->entry, query.instance));
    return variant_parse(input->entry, span_of(name), variant, error) &&
           solve_check(query, variant, error);
}

static bool call_back(void *context, const Witness *witness)
{
    const CrosscoverSettings *const settings = context;
    return settings->callback(settings->context, witness->numbers, witness->length);
}

static bool fill_result(const SolveResult *solved, CrosscoverResult *result, Error *error)
{
    const Witness *const witness = solved_witness(solved);
    result->counters = solved->search.counters;
    result->status = (CrosscoverStatus)search_status(&solved->search);
    if (solved->is_wrong) {
        *error = solved->fault;
        return false;
    }
    if (!solved_finished(solved))
        return true;
    solved_write_answer(solved, &result->answer);
    result->has_witness = witness != NULL;
    if (witness) {
        buffer_add(&result->witness, witness->numbers, witness->length * sizeof(uint32_t));
        solved->query.problem->write_witness(solved->query.instance, witness,
                                             &result->witness_text);
    }
    return !(result->answer.failed || result->witness.failed || result->witness_text.failed) ||
           FAIL_MEMORY(error);
}

CrosscoverResult *crosscover_solve(const CrosscoverInput *input, size_t instance,
                                   const CrosscoverSettings *settings, CrosscoverError *error)
{
    Error cause;
    Variant variant;
    settings = settings_or_defaults(settings);
    const bool lists = settings->goal == CROSSCOVER_COUNT && settings->callback;
    const Query query = {input->entry->problem, input_instance(input, instance, &cause),
                         .question = lists ? QUESTION_LIST : (Question)settings->goal};
    if (!query.instance ||
        ((unsigned)settings->goal > CROSSCOVER_FIRST &&
         !FAIL(&cause, "there is no goal %d", (int)settings->goal)) ||
        !choose_variant(input, query, settings->solver, &variant, &cause)) {
        publish_error(false, &cause, error);
        return NULL;
    }
    SolveResult solved;
    solve(query, &variant, (Terms){settings->limits, settings->max_solutions, .timed = true},
          (Hooks){(void *)settings, .on_solution = call_back}, &solved);
    CrosscoverResult *const result = calloc(1, sizeof *result);
    const bool filled = result ? fill_result(&solved, result, &cause) : FAIL_MEMORY(&cause);
    solved_release(&solved);
    if (publish_error(filled, &cause, error))
        return result;
    crosscover_result_free(result);
    return NULL;
}

void crosscover_result_free(CrosscoverResult *result)
{
    if (!result)
        return;
    buffer_free(&result->answer);
    buffer_free(&result->witness);
    buffer_free(&result->witness_text);
    free(result);
}

CrosscoverStatus crosscover_status(const CrosscoverResult *result)
{
    return result->status;
}

const char *crosscover_answer(const CrosscoverResult *result)
{
    return result->status == CROSSCOVER_LIMIT ? NULL : buffer_text(&result->answer);
}

const uint32_t *crosscover_witness(const CrosscoverResult *result, size_t *length)
{
    static const uint32_t empty_solution[1] = {0};
    *length = result->witness.length / sizeof(uint32_t);
    if (!result->has_witness)
        return NULL;
    return *length > 0 ? (const uint32_t *)(const void *)result->witness.bytes : empty_solution;
}

const char *crosscover_witness_text(const CrosscoverResult *result)
{
    return result->has_witness ? buffer_text(&result->witness_text) : NULL;
}

uint64_t crosscover_nodes(const CrosscoverResult *result)
{
    return result->counters.nodes;
}

uint64_t crosscover_guesses(const CrosscoverResult *result)
{
    return result->counters.guesses;
}

double crosscover_seconds(const CrosscoverResult *result)
{
    return result->counters.build_seconds + result->counters.search_seconds;
}
