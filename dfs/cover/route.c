#include "dfs/cover/route.h"

#include "dfs/cover/legend.h"
#include "dfs/cover/order.h"

/* A use of an item sets some of the item's bits, its code, and clashes with all its other bits.
 * The codes of an item's colours each have half its bits, so that of two different ones each sets a
 * bit that the other clashes with. A use without a colour sets them all and clashes with all.
 *
 * A counted item's bits are a binary number, which starts so that its top bit is set just when the
 * item is full. A use adds 1 and clashes with the top bit. */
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
    bool *placed;    /* by option */
    uint64_t free_bits;
    uint32_t place_count;
    bool jammed; /* a counter found no run of free bits */
} Planner;

static bool is_counted(const Matrix *matrix, uint32_t item)
{
    return item < matrix->primary_count &&
           (matrix->items[item].low != 1 || matrix->items[item].high != 1);
}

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
    for (uint32_t row = matrix->item_count; row < planner->legend.row_count; row++)
        colours[planner->legend.item_of_row[row]]++;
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

static Field *field_of(Planner *planner, uint32_t item, Station *station)
{
    Field *const field = &planner->fields[item];
    if (field->bits)
        return field;
    field->uses_ahead = use_count(planner->job, item);
    if (is_counted(planner->job->matrix, item)) {
        uint64_t starts = planner->free_bits;
        for (uint32_t i = 1; i < planner->widths[item]; i++)
            starts &= planner->free_bits >> i;
        planner->jammed |= starts == 0;
        field->bits = lowest_bit(starts) * ((UINT64_C(1) << planner->widths[item]) - 1);
        station->fresh |= counter_value(planner, item, 0);
    } else {
        for (uint32_t i = 0; i < planner->widths[item]; i++)
            field->bits |= lowest_bit(planner->free_bits & ~field->bits);
    }
    planner->free_bits &= ~field->bits;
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
    const uint32_t place = planner->place_count++;
    planner->placed[option] = true;
    route->option_at[place] = option;
    station->count++;
    for (uint32_t i = whole.first; i < whole.first + whole.length; i++) {
        const Entry entry = matrix->entries[i];
        Field *const field = field_of(planner, entry.item, station);
        uint64_t *const code = &planner->codes[planner->legend.row_of_entry[i]];
        if (entry.colour != NO_COLOUR && !*code)
            *code = next_code(field);
        if (is_counted(matrix, entry.item)) {
            route->steps[place] |= lowest_bit(field->bits);
            route->clashes[place] |= highest_bit(field->bits);
        } else {
            route->marks[place] |= *code ? *code : field->bits;
            route->clashes[place] |= field->bits & ~*code;
        }
        if (--field->uses_ahead == 0 && entry.item >= matrix->primary_count)
            station->staying &= ~field->bits;
    }
}

static Station *add_station(Planner *planner, uint32_t item)
{
    Station *const station = &planner->route->stations[planner->route->length++];
    *station = (Station){.staying = UINT64_MAX,
                         .item = item,
                         .first = planner->place_count,
                         .counted = is_counted(planner->job->matrix, item)};
    station->least = station->field = field_of(planner, item, station)->bits;
    return station;
}

/* A frontier may pass if the item's later options could still give it enough. Taking an option
 * keeps that so, and the item's first station, which has no option, sees that it starts so. */
static void set_least(const Planner *planner, Station *station)
{
    const uint32_t low = least_uses(planner->job, station->item);
    const uint32_t ahead = planner->fields[station->item].uses_ahead;
    station->least = counter_value(planner, station->item, low > ahead ? low - ahead : 0);
}

static void lay_item(Planner *planner, uint32_t item)
{
    const Job *const job = planner->job;
    Station *station = add_station(planner, item);
    if (station->counted)
        set_least(planner, station);
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
        if (planner->placed[job->uses[use].option])
            continue;
        if (station->counted) {
            planner->free_bits |= ~station->staying;
            station = add_station(planner, item);
        }
        place_option(planner, job->uses[use].option, station);
        if (station->counted)
            set_least(planner, station);
    }
    station->staying &= ~station->field;
    planner->free_bits |= ~station->staying;
}

static bool lay_stations(Planner *planner, const uint32_t *order)
{
    const Job *const job = planner->job;
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    const uint32_t options = matrix->option_count;
    const bool counts = matrix->features & FEATURE_MULTIPLICITIES;
    Route *const route = planner->route;
    if (!ALLOCATE(memory, route->stations, matrix->primary_count + (counts ? options : 0)) ||
        !ALLOCATE(memory, route->option_at, options) ||
        !ALLOCATE(memory, route->clashes, options) || !ALLOCATE(memory, route->marks, options) ||
        !ALLOCATE(memory, route->steps, options) || !ALLOCATE(memory, planner->placed, options) ||
        !ALLOCATE(memory, planner->fields, matrix->item_count) ||
        !ALLOCATE(memory, planner->codes, planner->legend.row_count))
        return false;
    for (uint32_t i = 0; i < matrix->primary_count; i++) {
        lay_item(planner, order[i]);
        if (planner->jammed || !search_work(job->search, 32 * (uint64_t)use_count(job, order[i])))
            return false;
    }
    return true;
}

static const Route *plan(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    Memory *const memory = &job->search->memory;
    Planner planner = {.job = job, .free_bits = UINT64_MAX};
    uint32_t *order;
    if (!legend_init(&planner.legend, job) ||
        !ALLOCATE(memory, planner.widths, matrix->item_count) || !measure_items(&planner) ||
        !ALLOCATE(memory, order, matrix->primary_count) ||
        !narrow_order(job, planner.widths, order) || !ALLOCATE(memory, planner.route, 1) ||
        !lay_stations(&planner, order))
        return NULL;
    return planner.route;
}

const Route *route_of(Job *job)
{
    if (!job->route_sought)
        job->route = plan(job);
    job->route_sought = true;
    return job->route;
}

size_t route_bytes(const Job *job)
{
    const Matrix *const matrix = job->matrix;
    const size_t per_entry = matrix->features & FEATURE_COLOURS ? 40 : 12;
    const size_t per_option = matrix->features & FEATURE_MULTIPLICITIES ? 80 : 32;
    return per_entry * matrix->entry_count + per_option * matrix->option_count +
           (size_t)1024 * matrix->item_count;
}
