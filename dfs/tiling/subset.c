#include "dfs/tiling/subset.h"

#include <string.h>

#include "dfs/cover/solver.h"

/* No rotation or reflection of a box has a higher order. */
enum { LONGEST_CYCLE = 6 };

/* A kind as the matrix has it. */
typedef struct KindItem {
    uint32_t item;         /* or NO_ITEM */
    uint32_t fewest, most; /* copies in an option that has any; 0 if none has */
    uint32_t tokens;
} KindItem;

/* An option can use an item only once, so a kind's item counts options and not copies. Where the
 * options differ in their copies, each takes a token for each copy instead. A token is an item,
 * with one more option that leaves it unused, and the kind's item counts the unused ones. Cycles
 * that start at one cell exclude each other, and so can share their tokens. */
typedef struct Token {
    uint32_t kind, cell, number;
} Token;

typedef struct Encoding {
    const Symmetries *symmetries;
    const Geometry *geometry;
    Subset subset;

    Place *options; /* the first place of each one's cycle */
    size_t option_count, option_capacity;
    KindItem *kinds;
    uint32_t *item_of_cell;
    Names tokens;
    uint32_t first_token; /* as an item */

    bool *covered;  /* by cell; false between uses */
    Entry *entries; /* room for one option */
    Place *places;  /* room for one tiling */
} Encoding;

/* ---- Cycles ---- */

/* Writes a place and its images, and returns how many they are; 0 if one of them comes before it.
 */
static uint32_t list_cycle(const Encoding *encoding, Place place, Place *cycle)
{
    const Symmetry *const symmetry = &encoding->symmetries->list[encoding->subset.fixed_by];
    uint32_t length = 0;
    Place next = place;
    do {
        cycle[length++] = next;
        if (encoding->subset.fixed_by != 0)
            next = place_image(encoding->geometry, symmetry, next);
        if (next.orientation < place.orientation ||
            (next.orientation == place.orientation && next.corner < place.corner))
            return 0;
    } while (place_number(next) != place_number(place));
    return length;
}

static uint32_t copies_in(const Geometry *geometry, const Place *cycle, uint32_t length)
{
    uint32_t copies = 0;
    for (uint32_t i = 0; i < length; i++)
        copies += kind_of(geometry, cycle[i]) == kind_of(geometry, cycle[0]);
    return copies;
}

/* If two places of a cycle overlap, then so do the first and some other. */
static bool overlaps_itself(const Encoding *encoding, const Place *cycle, uint32_t length)
{
    const Geometry *const geometry = encoding->geometry;
    const uint32_t size = size_of(geometry, cycle[0]);
    bool overlaps = false;
    for (uint32_t i = 0; i < size; i++)
        encoding->covered[cell_of(geometry, cycle[0], i)] = true;
    for (const Place *place = cycle + 1; place < cycle + length; place++)
        for (uint32_t i = 0; i < size; i++)
            overlaps |= encoding->covered[cell_of(geometry, *place, i)];
    for (uint32_t i = 0; i < size; i++)
        encoding->covered[cell_of(geometry, cycle[0], i)] = false;
    return overlaps;
}

/* ---- Which options there are ---- */

/* The kinds in a cycle are images of each other, and have equally many copies in it. */
static void offer_place(Encoding *encoding, Place place, Memory *memory)
{
    const Geometry *const geometry = encoding->geometry;
    const uint32_t kind = kind_of(geometry, place);
    if (kind == encoding->symmetries->pivot &&
        !(encoding->subset.pivot_places & ORBITS_OF_SIZE(orbit_size(encoding->symmetries, place))))
        return;
    Place cycle[LONGEST_CYCLE];
    const uint32_t length = list_cycle(encoding, place, cycle);
    const uint32_t copies = copies_in(geometry, cycle, length);
    if (length == 0 || copies > geometry->kinds[kind].most ||
        (length > 1 && overlaps_itself(encoding, cycle, length)) ||
        !RESERVE(memory, encoding->options, encoding->option_capacity, encoding->option_count + 1))
        return;
    encoding->options[encoding->option_count++] = place;
    for (uint32_t i = 0; i < length; i++) {
        KindItem *const item = &encoding->kinds[kind_of(geometry, cycle[i])];
        item->fewest = item->fewest == 0 || copies < item->fewest ? copies : item->fewest;
        item->most = copies > item->most ? copies : item->most;
    }
}

/* Here and below, false means that there is no tiling, or that the search must stop. */
static bool list_options_of(Encoding *encoding, uint32_t number, Search *search)
{
    const Geometry *const geometry = encoding->geometry;
    const Kind *const kind = &geometry->kinds[number];
    for (uint32_t i = 0; i < kind->orientation_count; i++) {
        for (uint32_t corner = 0; corner < geometry->length; corner++) {
            const Place place = {kind->first_orientation + i, corner};
            if (!is_on_board(geometry, place))
                continue;
            offer_place(encoding, place, &search->memory);
            if (!search_work(search, 16 * (uint64_t)kind->size))
                return false;
        }
        if (!search_work(search, (uint64_t)geometry->length * kind->size))
            return false;
    }
    return search_running(search) && (kind->least == 0 || encoding->kinds[number].most > 0);
}

/* The pivot is the likeliest to have no place. */
static bool list_options(Encoding *encoding, Search *search)
{
    const uint32_t pivot = encoding->symmetries->pivot;
    if (pivot != NO_PIVOT && !list_options_of(encoding, pivot, search))
        return false;
    for (uint32_t kind = 0; kind < encoding->geometry->kind_count; kind++)
        if (kind != pivot && !list_options_of(encoding, kind, search))
            return false;
    return true;
}

/* ---- The matrix ---- */

/* If the other kinds have fixed numbers, the area that they leave counts this one. An item would
 * only widen the frontier, unless the kind is scarce enough for a search to run out of it early. */
static bool needs_item(const Geometry *geometry, const Kind *kind)
{
    if (kind->least == 0 && kind->most == ANY_COPIES)
        return false;
    if (kind->least <= 1 || kind->least < kind->most ||
        2 * kind->least * kind->size <= geometry->tiling->board.count)
        return true;
    for (uint32_t i = 0; i < geometry->kind_count; i++)
        if (&geometry->kinds[i] != kind && geometry->kinds[i].least != geometry->kinds[i].most)
            return true;
    return false;
}

static bool takes_tokens(const Encoding *encoding, uint32_t kind)
{
    return encoding->kinds[kind].fewest < encoding->kinds[kind].most &&
           needs_item(encoding->geometry, &encoding->geometry->kinds[kind]);
}

/* The number of the token for a cycle's `i`th place, which is added if it is new. */
static uint32_t token_of(Encoding *encoding, const Place *cycle, uint32_t i, Memory *memory)
{
    const Geometry *const geometry = encoding->geometry;
    const Token token = {kind_of(geometry, cycle[i]), cell_of(geometry, cycle[0], 0), i};
    const uint32_t known = encoding->tokens.count;
    const uint32_t number =
        names_add(&encoding->tokens, memory, (const char *)&token, sizeof token);
    encoding->kinds[token.kind].tokens += number == known;
    return number;
}

static bool list_tokens(Encoding *encoding, Search *search)
{
    for (size_t option = 0; option < encoding->option_count && search_work(search, 64); option++) {
        Place cycle[LONGEST_CYCLE];
        const uint32_t length = list_cycle(encoding, encoding->options[option], cycle);
        for (uint32_t i = 0; i < length; i++)
            if (takes_tokens(encoding, kind_of(encoding->geometry, cycle[i])))
                token_of(encoding, cycle, i, &search->memory);
    }
    return search_running(search);
}

/* An item that could take no option is left out. */
static bool add_kind_item(Encoding *encoding, uint32_t number, Matrix *matrix)
{
    const Kind *const kind = &encoding->geometry->kinds[number];
    KindItem *const item = &encoding->kinds[number];
    item->item = NO_ITEM;
    if (item->most == 0 || !needs_item(encoding->geometry, kind))
        return true;
    int64_t low = (kind->least + item->most - 1) / item->most, high = kind->most / item->most;
    if (item->tokens > 0) {
        low = item->tokens > kind->most ? item->tokens - kind->most : 0;
        high = (int64_t)item->tokens - kind->least;
    }
    if (low > high || high == 0)
        return low <= high;
    item->item = matrix->item_count;
    return matrix_add_primary(matrix, (uint64_t)low, (uint64_t)high);
}

static bool add_items(Encoding *encoding, Matrix *matrix)
{
    const Geometry *const geometry = encoding->geometry;
    for (uint32_t position = 0; position < geometry->length; position++) {
        if (geometry->cell_at[position] == NO_CELL)
            continue;
        encoding->item_of_cell[geometry->cell_at[position]] = matrix->item_count;
        if (!matrix_add_primary(matrix, 1, 1))
            return false;
    }
    for (uint32_t kind = 0; kind < geometry->kind_count; kind++)
        if (!add_kind_item(encoding, kind, matrix))
            return false;
    encoding->first_token = matrix->item_count;
    for (uint32_t token = 0; token < encoding->tokens.count; token++)
        if (!matrix_add_primary(matrix, 1, 1))
            return false;
    return true;
}

/* Only a trace has a use for names. Two pieces may have the same one. */
static bool name_items(const Encoding *encoding, Matrix *matrix)
{
    const Geometry *const geometry = encoding->geometry;
    const Tiling *const tiling = geometry->tiling;
    for (const uint32_t *cell = geometry->cell_at; cell < geometry->cell_at + geometry->length;
         cell++)
        if (*cell != NO_CELL &&
            !matrix_name_item(matrix, "%s", tiling_cell_name(tiling, *cell).text))
            return false;
    for (uint32_t kind = 0; kind < geometry->kind_count; kind++) {
        const uint32_t piece = geometry->kinds[kind].piece;
        if (encoding->kinds[kind].item != NO_ITEM &&
            !matrix_name_item(matrix, "%s (piece %u)", tiling->pieces[piece].name, piece + 1))
            return false;
    }
    return true;
}

static Entry entry_for(uint32_t item)
{
    return (Entry){item, NO_COLOUR, 1};
}

static bool add_cycle(Encoding *encoding, Place place, Matrix *matrix, Search *search)
{
    const Geometry *const geometry = encoding->geometry;
    Place cycle[LONGEST_CYCLE];
    const uint32_t length = list_cycle(encoding, place, cycle);
    Entry *entry = encoding->entries;
    for (uint32_t i = 0; i < length; i++) {
        for (uint32_t k = 0; k < size_of(geometry, place); k++)
            *entry++ = entry_for(encoding->item_of_cell[cell_of(geometry, cycle[i], k)]);
        const KindItem *const kind = &encoding->kinds[kind_of(geometry, cycle[i])];
        if (kind->tokens > 0)
            *entry++ =
                entry_for(encoding->first_token + token_of(encoding, cycle, i, &search->memory));
        else if (kind->item != NO_ITEM && i < length / kind->most)
            *entry++ = entry_for(kind->item);
    }
    const uint32_t count = (uint32_t)(entry - encoding->entries);
    return search_work(search, 16 * (uint64_t)count) && search_running(search) &&
           matrix_add_option(matrix, encoding->entries, count, 0, false);
}

/* The cycles come first. A kind that needs all its tokens has no item, and leaves none unused. */
static bool add_options(Encoding *encoding, Matrix *matrix, Search *search)
{
    for (size_t option = 0; option < encoding->option_count; option++)
        if (!add_cycle(encoding, encoding->options[option], matrix, search))
            return false;
    for (uint32_t number = 0; number < encoding->tokens.count; number++) {
        Token token;
        memcpy(&token, names_at(&encoding->tokens, number), sizeof token);
        const uint32_t item = encoding->kinds[token.kind].item;
        const Entry unused[] = {entry_for(encoding->first_token + number), entry_for(item)};
        if (item != NO_ITEM && !matrix_add_option(matrix, unused, 2, 0, false))
            return false;
    }
    return true;
}

static bool encode(Encoding *encoding, Matrix *matrix, Search *search)
{
    Memory *const memory = &search->memory;
    const uint32_t cells = encoding->geometry->tiling->board.count;
    return ALLOCATE(memory, encoding->kinds, encoding->geometry->kind_count) &&
           ALLOCATE(memory, encoding->item_of_cell, cells) &&
           ALLOCATE(memory, encoding->covered, cells) &&
           ALLOCATE(memory, encoding->entries, cells + LONGEST_CYCLE) &&
           ALLOCATE(memory, encoding->places, cells) && list_options(encoding, search) &&
           list_tokens(encoding, search) && add_items(encoding, matrix) &&
           (!tracing(search) || name_items(encoding, matrix)) &&
           add_options(encoding, matrix, search);
}

/* ---- From covers back to tilings ---- */

static bool decode(const void *context, const Witness *cover, Search *search)
{
    const Encoding *const encoding = context;
    Place *const places = encoding->places;
    uint32_t count = 0;
    for (size_t i = 0; i < cover->length; i++)
        if (cover->numbers[i] < encoding->option_count)
            count += list_cycle(encoding, encoding->options[cover->numbers[i]], places + count);
    if (encoding->subset.one_of_a_class &&
        !is_first_of_its_class(encoding->symmetries, places, count, search))
        return search_running(search);
    const Witness witness = tiling_witness(encoding->geometry, places, count);
    return search_found(search, &witness);
}

static void narrate(const void *context, uint32_t option, const Search *search)
{
    const Encoding *const encoding = context;
    const Geometry *const geometry = encoding->geometry;
    if (option >= encoding->option_count) {
        SAY(search, "one of the tokens that count the copies stays unused");
        return;
    }
    Place cycle[LONGEST_CYCLE];
    const uint32_t length = list_cycle(encoding, encoding->options[option], cycle);
    for (uint32_t i = 0; i < length; i++) {
        const char *const name = trace_place(geometry, cycle[i], search);
        SAY(search, "%s: lay %s",
            tiling_cell_name(geometry->tiling, cell_of(geometry, cycle[i], 0)).text, name);
    }
}

void subset_search(const Symmetries *symmetries, Subset subset, Search *search)
{
    Encoding encoding = {symmetries, symmetries->geometry, subset, .options = NULL};
    Matrix matrix = matrix_new(&search->memory);
    search_begin_build(search);
    const bool encoded = search_running(search) && encode(&encoding, &matrix, search);
    search_end_build(search);
    if (!encoded)
        return;
    const Goal goal = subset.one_of_a_class ? GOAL_LIST : search->request.goal;
    cover_search(&(CoverTask){&matrix, goal, subset.twins, &encoding, decode, narrate}, search);
}
