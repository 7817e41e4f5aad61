#include "runner/stress/features.h"

#include "core/choices.h"
#include "core/matrix.h"
#include "runner/base/console.h"

/* A matrix's own Feature has no bit for this. */
enum { SECONDARY = 1 << 30 };

typedef struct FeatureRow {
    const char *name;
    const char *family;
    uint32_t bit, implies;
} FeatureRow;

static const FeatureRow rows[] = {
    {"weights", "weights", FEATURE_WEIGHTS, FEATURE_MULTIPLICITIES},
    {"costs", "costs", FEATURE_COSTS, 0},
    {"multiplicities", "multiplicities", FEATURE_MULTIPLICITIES, 0},
    {"colours", "colours", FEATURE_COLOURS, SECONDARY},
    {"secondary", "queens", SECONDARY, 0},
    {"none", "", 0, 0},
};

Features features_named(Strings names)
{
    Choices choices = {0};
    uint32_t has = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        choices_add(&choices, rows[i].name);
    for (size_t i = 0; i < names.count; i++) {
        Error error;
        const int row = choose(&choices, "feature", names.at[i], strlen(names.at[i]), &error);
        if (row < 0)
            exit_with_error(NULL, &error);
        if (rows[row].bit == 0 && names.count > 1)
            exit_with_message("--features none goes with no other feature");
        has |= rows[row].bit | rows[row].implies;
    }
    return (Features){has, names.count > 0 ? ~has : 0};
}

static const FeatureRow *row_of(const Family *family)
{
    const FeatureRow *row = rows;
    while (row->bit && strcmp(row->family, family->name) != 0)
        row++;
    return row;
}

const char *features_lacked(Features features, const Family *family)
{
    return features.lacks & row_of(family)->bit ? row_of(family)->name : NULL;
}

bool features_want(Features features, const Family *family)
{
    return features.has & row_of(family)->bit;
}

const char *features_untried(Features features, const Family *const *families, size_t count)
{
    for (size_t i = 0; i < count; i++)
        features.has &= ~row_of(families[i])->bit;
    for (const FeatureRow *row = rows; row->bit; row++)
        if (features.has & row->bit)
            return row->name;
    return NULL;
}

const void *features_fit(Features features, const void *instance, Memory *memory)
{
    const Matrix *const whole = instance;
    if (!(features.lacks & SECONDARY) || whole->primary_count == whole->item_count)
        return instance;
    Matrix *const matrix = NEW(memory, Matrix, 1);
    Entry *const kept = NEW(memory, Entry, whole->item_count);
    *matrix = matrix_new(memory);
    matrix->item_names = whole->item_names;
    for (uint32_t item = 0; item < whole->primary_count; item++)
        check_alloc(matrix_add_primary(matrix, whole->items[item].low, whole->items[item].high));
    for (uint32_t number = 0; number < whole->option_count; number++) {
        const Option option = whole->options[number];
        uint32_t length = 0;
        for (uint32_t i = 0; i < option.length; i++)
            if (option_entries(whole, number)[i].item < whole->primary_count)
                kept[length++] = option_entries(whole, number)[i];
        check_alloc(matrix_add_option(matrix, kept, length, option.cost, option.repeatable));
    }
    return matrix;
}

void features_hint(Features features, const void *instance, Buffer *out)
{
    const Matrix *const matrix = instance;
    const uint32_t needs =
        matrix->features | (matrix->primary_count < matrix->item_count ? SECONDARY : 0U);
    const char *const name = features_untried((Features){.has = needs}, NULL, 0);
    if (name && !features.lacks)
        buffer_printf(out,
                      "  note: this input needs the feature '%s'; --features says which a "
                      "solver has, as in --features none\n",
                      name);
}
