#include "dfs/cover/route.h"

#include "dfs/cover/legend.h"
#include "dfs/cover/order.h"

/* A use of an item sets some of the item's bits, its code, and clashes with all its other bits.
 * The codes of an item's colours each have half its bits, so that of two different ones each sets a
 * bit that the other clashes with. A use without a colour sets them all and clashes with all. */
typedef struct Field {
    uint64_t bits;
    uint64_t last_code;
    uint32_t uses_ahead;
} Field;

typedef struct Planner {
    const Job *job;
    Route *route;
    Legend legend;
    uint8_t *widths; /* by item */
    Field *fields;   /* by item */
    uint64_t *codes; /* by row of the legend; 0 until it is needed */
    uint64_t free_bits;
    uint32_t place_count;
} Planner;

static uint8_t width_for_colours(uint32_t colours)
{
    uint8_t width = 2;
    for (uint64_t codes = 2; codes < colours; width++)
        codes = codes * (width + 1U) / (width / 2U + 1);
    return width;
}

static bool measure_items(Planner *planner)
{
    const Matrix *const matrix = planner->job->matrix;
    Memory *const memory = &planner->job->search->memory;
    uint32_t *colours;
    if (!ALLOCATE(memory, colours, matrix->item_count))
        return false;
    for (uint32_t row = matrix->item_count; row < planner->legend.row_count; row++)
        colours[planner->legend.item_of_row[row]]++;
    for (uint32_t item = 0; item < matrix->item_count; item++)
        planner->widths[item] = colours[item] ? width_for_colours(colours[item]) : 1;
    memory_free(memory, colours);
    return true;
}

static Field *field_of(Planner *planner, uint32_t item)
{
    Field *const field = &planner->fields[item];
    if (field->bits)
        return field;
    field->uses_ahead = use_count(planner->job, item);
    for (uint32_t i = 0; i < planner->widths[item]; i++) {
        field->bits |= planner->free_bits & -planner->free_bits;
        planner->free_bits &= ~field->bits;
    }
    return field;
}

static uint64_t next_code(Field *field)
{
    do /* counts in binary on the field's bits alone */
        field->last_code = (field->last_code - field->bits) & field->bits;
    while (__builtin_popcountll(field->last_code) != __builtin_popcountll(field->bits) / 2);
    return field->last_code;
}

static void place_option(Planner *planner, uint32_t option, Station *station)
{
    const Matrix *const matrix = planner->job->matrix;
    const Option whole = matrix->options[option];
    Route *const route = planner->route;
    const uint32_t place = route->place_of[option] = planner->place_count++;
    route->option_at[place] = option;
    for (uint32_t i = whole.first; i < whole.first + whole.length; i++) {
        const Entry entry = matrix->entries[i];
        Field *const field = field_of(planner, entry.item);
        uint64_t *const code = &planner->codes[planner->legend.row_of_entry[i]];
        if (entry.colour != NO_COLOUR && !*code)
            *code = next_code(field);
        route->marks[place] |= *code ? *code : field->bits;
        route->clashes[place] |= field->bits & ~*code;
        if (--field->uses_ahead == 0 && entry.item >= matrix->primary_count)
            station->staying &= ~field->bits;
    }
}

static bool lay_stations(Planner *planner, const uint32_t *order)
{
    const Job *const job = planner->job;
    const Matrix *const matrix = job->matrix;
    Route *const route = planner->route;
    for (uint32_t option = 0; option < matrix->option_count; option++)
        route->place_of[option] = UINT32_MAX;
    for (uint32_t i = 0; i < matrix->primary_count; i++) {
        const uint32_t item = order[i];
        const uint64_t covered = field_of(planner, item)->bits;
        Station *const station = &route->stations[i];
        *station = (Station){covered, ~covered, item, planner->place_count};
        for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++)
            if (route->place_of[job->uses[use].option] == UINT32_MAX)
                place_option(planner, job->uses[use].option, station);
        route->width_sum += (uint64_t)__builtin_popcountll(~planner->free_bits);
        planner->free_bits |= ~station->staying;
        if (!search_work(job->search, 32 * (uint64_t)use_count(job, item)))
            return false;
    }
    route->stations[matrix->primary_count] = (Station){.first = planner->place_count};
    return true;
}

static const Route *plan(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Planner planner = {.job = job, .free_bits = UINT64_MAX};
    if (!legend_init(&planner.legend, job) ||
        !ALLOCATE(memory, planner.widths, matrix->item_count) || !measure_items(&planner))
        return NULL;
    uint32_t *order;
    const size_t places = (size_t)matrix->option_count + VECTOR_PLACES;
    if (!ALLOCATE(memory, order, matrix->primary_count) ||
        !narrow_order(job, planner.widths, order) ||
        !ALLOCATE(memory, planner.fields, matrix->item_count) ||
        !ALLOCATE(memory, planner.codes, planner.legend.row_count) ||
        !ALLOCATE(memory, planner.route, 1))
        return NULL;
    Route *const route = planner.route;
    return ALLOCATE(memory, route->stations, matrix->primary_count + 1) &&
                   ALLOCATE(memory, route->option_at, places) &&
                   ALLOCATE(memory, route->place_of, places) &&
                   ALLOCATE(memory, route->marks, places) &&
                   ALLOCATE(memory, route->clashes, places) && lay_stations(&planner, order)
               ? route
               : NULL;
}

const Route *route_of(Job *job)
{
    if (!job->route_sought && !(job->matrix->features & FEATURE_MULTIPLICITIES))
        job->route = plan(job);
    job->route_sought = true;
    return job->route;
}

size_t route_bytes(const Matrix *matrix)
{
    const size_t per_entry = matrix->features & FEATURE_COLOURS ? 40 : 12;
    return per_entry * matrix->entry_count + (size_t)32 * matrix->option_count +
           (size_t)160 * matrix->item_count;
}
