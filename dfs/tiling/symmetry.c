#include "dfs/tiling/symmetry.h"

#include <string.h>

#include "core/random.h"

/* ---- Finding them ---- */

static uint32_t cell_image(const Geometry *geometry, const Transform *transform, uint32_t cell)
{
    const Box image =
        transform_box(transform, box_of_point(geometry->tiling->board.cells[cell]), geometry->box);
    return geometry->cell_at[position_of(geometry, image.corner)];
}

/* A transform that turns an axis of extent 1 is left out, since another moves the cells alike. */
static bool keeps_board(const Geometry *geometry, const Transform *transform)
{
    const int32_t *const extent = geometry->box.extent.at;
    for (Axis axis = 0; axis < AXES; axis++)
        if (extent[transform->from[axis]] != extent[axis] ||
            (extent[axis] == 1 && (transform->from[axis] != axis || transform->reverses[axis])))
            return false;
    for (uint32_t cell = 0; cell < geometry->tiling->board.count; cell++)
        if (cell_image(geometry, transform, cell) == NO_CELL)
            return false;
    return true;
}

/* Whether it takes each placed part to a placed part. */
static bool keeps_placed(const Geometry *geometry, const Transform *transform)
{
    const PlacedCell *const placed = geometry->tiling->placed;
    for (uint32_t cell = 0; placed && cell < geometry->tiling->board.count; cell++) {
        const PlacedCell image = placed[cell_image(geometry, transform, cell)];
        if (image.size != placed[cell].size ||
            (image.size > 0 &&
             image.part != placed[cell_image(geometry, transform, placed[cell].part)].part))
            return false;
    }
    return true;
}

/* A symmetry takes a kind as a whole to a kind, or else to a shape of which there is no copy. */
static const Kind *kind_image(const Geometry *geometry, const Symmetry *symmetry, const Kind *kind)
{
    static const Kind missing = {0};
    const uint32_t image = symmetry->orientations[kind->first_orientation];
    return image == NO_ORIENTATION ? &missing
                                   : &geometry->kinds[geometry->orientations[image].kind];
}

/* Sets `keeps_pieces`, and says whether any tiling's image can be a tiling. A reflection keeps the
 * Soma pieces, since the two that differ from their mirror images are each other's. */
static bool compare_pieces(const Geometry *geometry, Symmetry *symmetry)
{
    bool has_image = false;
    symmetry->keeps_pieces = keeps_placed(geometry, &symmetry->transform);
    for (const Kind *kind = geometry->kinds; kind < geometry->kinds + geometry->kind_count;
         kind++) {
        const Kind *const image = kind_image(geometry, symmetry, kind);
        if (kind->least > image->most)
            return false;
        symmetry->keeps_pieces &= image->least == kind->least && image->most == kind->most;
        has_image |= image->most > 0;
    }
    return has_image;
}

static bool can_be_pivot(const Symmetries *symmetries, const Kind *kind)
{
    for (const Symmetry *next = symmetries->list; next < symmetries->list + symmetries->count;
         next++)
        if (next->keeps_pieces && kind_image(symmetries->geometry, next, kind) != kind)
            return false;
    return symmetries->order > 1 && kind->least == 1 && kind->most == 1;
}

static uint32_t count_places(const Geometry *geometry, const Kind *kind, Search *search)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < kind->orientation_count; i++)
        for (uint32_t corner = 0; corner < geometry->length && search_work(search, kind->size);
             corner++)
            count += is_on_board(geometry, (Place){kind->first_orientation + i, corner});
    return count;
}

/* The piece with the fewest places is the hardest to lay. Among the pentominoes it is mostly X. */
static uint32_t choose_pivot(const Symmetries *symmetries, Search *search)
{
    const Geometry *const geometry = symmetries->geometry;
    uint32_t pivot = NO_PIVOT, fewest = UINT32_MAX;
    for (uint32_t kind = 0; kind < geometry->kind_count; kind++) {
        if (!can_be_pivot(symmetries, &geometry->kinds[kind]))
            continue;
        const uint32_t places = count_places(geometry, &geometry->kinds[kind], search);
        if (places < fewest) {
            fewest = places;
            pivot = kind;
        }
    }
    return pivot;
}

/* A key has the pivot's place, a hash, and then a word for each cell. */
enum { KEY_PIVOT, KEY_HASH, KEY_CELLS };

static size_t key_length(const Geometry *geometry)
{
    return KEY_CELLS + (size_t)geometry->tiling->board.count;
}

bool symmetries_find(Symmetries *symmetries, const Geometry *geometry, Search *search)
{
    Memory *const memory = &search->memory;
    *symmetries = (Symmetries){.geometry = geometry};
    for (uint32_t number = 0; number < TRANSFORMS; number++) {
        Symmetry symmetry = {.transform = transform_numbered(number)};
        if (!keeps_board(geometry, &symmetry.transform))
            continue;
        if (!ALLOCATE(memory, symmetry.orientations, geometry->orientation_count))
            return false;
        for (uint32_t i = 0; i < geometry->orientation_count; i++) {
            symmetry.orientations[i] = transform_orientation(geometry, &symmetry.transform, i);
            if (!search_work(search, (uint64_t)64 * geometry->orientations[i].size))
                return false;
        }
        if (compare_pieces(geometry, &symmetry)) {
            symmetries->list[symmetries->count++] = symmetry;
            symmetries->order += symmetry.keeps_pieces;
        }
    }
    symmetries->pivot = choose_pivot(symmetries, search);
    return ALLOCATE(memory, symmetries->copies, geometry->kind_count) &&
           ALLOCATE(memory, symmetries->key, key_length(geometry)) &&
           ALLOCATE(memory, symmetries->image_key, key_length(geometry)) && search_running(search);
}

/* ---- Places ---- */

Place place_image(const Geometry *geometry, const Symmetry *symmetry, Place place)
{
    const Box box = {geometry->point_at[place.corner],
                     geometry->orientations[place.orientation].extent};
    const Box image =
        transform_box(&symmetry->transform, box, (Box){.extent = geometry->box.extent});
    return (Place){symmetry->orientations[place.orientation], position_of(geometry, image.corner)};
}

/* An orbit is as large as the group, divided by the number of symmetries that fix a member. */
uint32_t orbit_size(const Symmetries *symmetries, Place place)
{
    uint32_t fixing = 1;
    for (uint32_t i = 1; i < symmetries->count; i++) {
        if (!symmetries->list[i].keeps_pieces)
            continue;
        const Place image = place_image(symmetries->geometry, &symmetries->list[i], place);
        if (place_number(image) < place_number(place))
            return 0;
        fixing += place_number(image) == place_number(place);
    }
    return symmetries->order / fixing;
}

/* ---- Tilings ---- */

static bool image_is_tiling(const Symmetries *symmetries, const Symmetry *symmetry,
                            const Place *places, uint32_t count)
{
    const Geometry *const geometry = symmetries->geometry;
    uint32_t *const copies = symmetries->copies;
    memset(copies, 0, geometry->kind_count * sizeof *copies);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t orientation = symmetry->orientations[places[i].orientation];
        if (orientation == NO_ORIENTATION ||
            !is_on_board(geometry, place_image(geometry, symmetry, places[i])))
            return false;
        copies[geometry->orientations[orientation].kind]++;
    }
    for (uint32_t kind = 0; kind < geometry->kind_count; kind++)
        if (copies[kind] < geometry->kinds[kind].least || copies[kind] > geometry->kinds[kind].most)
            return false;
    return true;
}

/* Tilings are ordered by their keys. The hash spreads the first ones evenly over any search tree:
 * by the cells alone, a search that began badly in one corner would meet none for ages. */
static void write_key(const Symmetries *symmetries, const Symmetry *symmetry, const Place *places,
                      uint32_t count, uint64_t *key)
{
    const Geometry *const geometry = symmetries->geometry;
    memset(key, 0, key_length(geometry) * sizeof *key);
    for (uint32_t i = 0; i < count; i++) {
        const Place image = place_image(geometry, symmetry, places[i]);
        if (kind_of(geometry, image) == symmetries->pivot)
            key[KEY_PIVOT] = place_number(image);
        key[KEY_HASH] += scramble(place_number(image) + 1);
        key[KEY_CELLS + cell_of(geometry, image, 0)] = image.orientation + 1;
    }
}

bool is_first_of_its_class(const Symmetries *symmetries, const Place *places, uint32_t count,
                           Search *search)
{
    const size_t length = key_length(symmetries->geometry);
    write_key(symmetries, symmetries->list, places, count, symmetries->key);
    for (uint32_t i = 1; i < symmetries->count; i++) {
        const Symmetry *const symmetry = &symmetries->list[i];
        search_work(search, 16 * (uint64_t)length);
        if (!symmetry->keeps_pieces && !image_is_tiling(symmetries, symmetry, places, count))
            continue;
        write_key(symmetries, symmetry, places, count, symmetries->image_key);
        size_t word = 0;
        while (word + 1 < length && symmetries->image_key[word] == symmetries->key[word])
            word++;
        if (symmetries->image_key[word] < symmetries->key[word]) {
            SAY(search, "an image of this tiling is counted in its place");
            trace_undecided(search);
            return false;
        }
    }
    return true;
}
