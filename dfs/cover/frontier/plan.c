#include "dfs/cover/frontier/plan.h"

/* A use of an item sets some of the item's bits, its code, and clashes with all its other bits.
 * The codes of an item's colours each have half its bits, so that of two different ones each sets a
 * bit that the other clashes with. A use without a colour sets them all and clashes with all.
 *
 * A counted item's bits are a binary number, which starts so that its top bit is set just when the
 * item is full. A use adds 1 and clashes with the top bit. */
typedef struct ItemField {
    uint64_t bits;
    uint64_t last_code;
    uint32_t uses_ahead;
} ItemField;

typedef struct Planner {
    const Job *job;
    FrontierPlan *plan;
    uint8_t *widths;   /* by item */
    ItemField *fields; /* by item */
    uint64_t *codes;   /* by row of the colour index; 0 until it is needed */
    bool *placed;      /* by option */
    uint64_t free_bits;
    uint32_t position_count;
    bool fragmented; /* a counter found no run of free bits */
} Planner;

static bool is_counted(const Matrix *matrix, uint32_t item)
{
    return item < matrix->primary_count &&
           (matrix->items[item].low != 1 || matrix->items[item].high != 1);
}

/* The fewest bits that have so many subsets of half their size. */
static uint8_t width_for_colours(uint32_t colours)
{
    uint8_t width = 2;
    for (uint64_t codes = 2; codes < colours; width++)
        codes = codes * (width + 1U) / (width / 2U + 1);
    return width;
}

static uint8_t width_for_counter(uint32_t most)
{
    uint8_t width = 1;
    while (UINT64_C(1) << (width - 1) < most)
        width++;
    return width;
}

static bool measure_items(Planner *planner)
{
    const Matrix *const matrix = planner->job->matrix;
    Memory *const memory = &planner->job->search->memory;
    uint32_t *colours;
    if (!ALLOCATE(memory, colours, matrix->item_count))
        return false;
    for (uint32_t row = matrix->item_count; row < planner->job->colours.row_count; row++)
        colours[planner->job->colours.item_of_row[row]]++;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        if (is_counted(matrix, item))
            planner->widths[item] = width_for_counter(most_uses(planner->job, item));
        else
            planner->widths[item] = colours[item] ? width_for_colours(colours[item]) : 1;
    memory_free(memory, colours);
    return true;
}

static uint64_t lowest_bit(uint64_t bits)
{
    return bits & -bits;
}

static uint64_t highest_bit(uint64_t run)
{
    return run & ~(run >> 1);
}

/* What a counter's field holds when the item has so many options. */
static uint64_t counter_value(const Planner *planner, uint32_t item, uint32_t uses)
{
    const uint64_t bits = planner->fields[item].bits;
    return highest_bit(bits) - (most_uses(planner->job, item) - uses) * lowest_bit(bits);
}

/* Gives an item its bits, if this is the first stage to reach it. */
static ItemField *field_of(Planner *planner, uint32_t item, Stage *stage)
{
    ItemField *const field = &planner->fields[item];
    if (field->bits)
        return field;
    field->uses_ahead = use_count(planner->job, item);
    if (is_counted(planner->job->matrix, item)) {
        uint64_t starts = planner->free_bits;
        for (uint32_t i = 1; i < planner->widths[item]; i++)
            starts &= planner->free_bits >> i;
        planner->fragmented |= starts == 0;
        field->bits = lowest_bit(starts) * ((UINT64_C(1) << planner->widths[item]) - 1);
        stage->initial |= counter_value(planner, item, 0);
    } else {
        for (uint32_t i = 0; i < planner->widths[item]; i++)
            field->bits |= lowest_bit(planner->free_bits & ~field->bits);
    }
    assert(planner->fragmented || __builtin_popcountll(field->bits) == planner->widths[item]);
    planner->free_bits &= ~field->bits;
    return field;
}

static uint64_t next_code(ItemField *field)
{
    do /* counts in binary on the field's bits alone */
        field->last_code = (field->last_code - field->bits) & field->bits;
    while (__builtin_popcountll(field->last_code) != __builtin_popcountll(field->bits) / 2);
    return field->last_code;
}

static void place_option(Planner *planner, uint32_t option, Stage *stage)
{
    const Matrix *const matrix = planner->job->matrix;
    const Option whole = matrix->options[option];
    FrontierPlan *const plan = planner->plan;
    const uint32_t position = planner->position_count++;
    assert(position < matrix->option_count && !planner->placed[option]);
    planner->placed[option] = true;
    plan->option_at[position] = option;
    stage->count++;
    for (uint32_t i = whole.first; i < whole.first + whole.length; i++) {
        const Entry entry = matrix->entries[i];
        ItemField *const field = field_of(planner, entry.item, stage);
        uint64_t *const code = &planner->codes[planner->job->colours.row_of_entry[i]];
        if (entry.colour != NO_COLOUR && !*code)
            *code = next_code(field);
        if (is_counted(matrix, entry.item)) {
            plan->steps[position] |= lowest_bit(field->bits);
            plan->clashes[position] |= highest_bit(field->bits);
        } else {
            plan->marks[position] |= *code ? *code : field->bits;
            plan->clashes[position] |= field->bits & ~*code;
        }
        if (--field->uses_ahead == 0 && entry.item >= matrix->primary_count)
            stage->kept_bits &= ~field->bits;
    }
}

static Stage *add_stage(Planner *planner, uint32_t item)
{
    Stage *const stage = &planner->plan->stages[planner->plan->length++];
    *stage = (Stage){.kept_bits = UINT64_MAX,
                     .item = item,
                     .first = planner->position_count,
                     .counted = is_counted(planner->job->matrix, item)};
    stage->least = stage->field = field_of(planner, item, stage)->bits;
    return stage;
}

/* A frontier may pass if the item's later options could still give it enough. Taking an option
 * keeps that so, and the item's first stage, which has no option, sees that it starts so. */
static void set_least(const Planner *planner, Stage *stage)
{
    const uint32_t low = least_uses(planner->job, stage->item);
    const uint32_t ahead = planner->fields[stage->item].uses_ahead;
    stage->least = counter_value(planner, stage->item, low > ahead ? low - ahead : 0);
}

static void plan_item(Planner *planner, uint32_t item)
{
    const Job *const job = planner->job;
    Stage *stage = add_stage(planner, item);
    if (stage->counted)
        set_least(planner, stage);
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
        if (planner->placed[job->uses[use].option])
            continue;
        if (stage->counted) {
            planner->free_bits |= ~stage->kept_bits;
            stage = add_stage(planner, item);
        }
        place_option(planner, job->uses[use].option, stage);
        if (stage->counted)
            set_least(planner, stage);
    }
    stage->kept_bits &= ~stage->field;
    planner->free_bits |= ~stage->kept_bits;
}

static bool plan_stages(Planner *planner, const uint32_t *order)
{
    const Job *const job = planner->job;
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint32_t options = matrix->option_count;
    const bool counts = matrix->features & FEATURE_MULTIPLICITIES;
    FrontierPlan *const plan = planner->plan;
    if (!ALLOCATE(memory, plan->stages, matrix->primary_count + (counts ? options : 0)) ||
        !ALLOCATE(memory, plan->option_at, options) || !ALLOCATE(memory, plan->clashes, options) ||
        !ALLOCATE(memory, plan->marks, options) || !ALLOCATE(memory, plan->steps, options) ||
        !ALLOCATE(memory, planner->placed, options) ||
        !ALLOCATE(memory, planner->fields, matrix->item_count) ||
        !ALLOCATE(memory, planner->codes, planner->job->colours.row_count))
        return false;
    for (uint32_t i = 0; i < matrix->primary_count; i++) {
        plan_item(planner, order[i]);
        if (planner->fragmented ||
            !search_work(job->search, 32 * (uint64_t)use_count(job, order[i])))
            return false;
    }
    return true;
}

const FrontierPlan *frontier_plan_new(Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Planner planner = {.job = job, .free_bits = UINT64_MAX};
    uint32_t *order;
    if (!job_index_colours(job) || !ALLOCATE(memory, planner.widths, matrix->item_count) ||
        !measure_items(&planner) || !ALLOCATE(memory, order, matrix->primary_count) ||
        !narrow_order(job, planner.widths, order) || !ALLOCATE(memory, planner.plan, 1) ||
        !plan_stages(&planner, order))
        return NULL;
    return planner.plan;
}
