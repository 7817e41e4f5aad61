/* What stands behind the public header's opaque types. */
#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "api/crosscover.h"
#include "solve/settings.h"

struct CrosscoverSettings {
    SolveSettings values;
    CrosscoverCallback *callback;
    CrosscoverProgress *progress;
    void *callback_context, *progress_context;
    Memory memory; /* of the values' texts */
};

struct CrosscoverInput {
    const ProblemEntry *entry;
    const Judge *judge; /* may be NULL */
    void **instances;
    size_t count, capacity;
    Memory memory;

    /* For an exact cover that is being built, perhaps upon one that was read. */
    size_t row_capacity; /* of its row_numbers */
    uint64_t total_cost; /* of the first `options_summed` options */
    uint32_t options_summed;
};

const CrosscoverSettings *settings_or_defaults(const CrosscoverSettings *settings);

/* NULL, with `error` set, if there is none of that number. */
const void *input_instance(const CrosscoverInput *input, size_t number, Error *error);

/* Returns `succeeded`, after passing the error on if it is false. */
bool publish_error(bool succeeded, const Error *error, CrosscoverError *published);

#endif
