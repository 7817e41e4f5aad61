/* The board's rotations and reflections, as they act on places and on tilings.
 *
 * The pivot is a piece with a single copy that they all keep. Its places fall into orbits, whose
 * members lead to equally many tilings, so only the first of each orbit need be tried. */
#ifndef DFS_TILING_SYMMETRY_H
#define DFS_TILING_SYMMETRY_H

#include "dfs/tiling/geometry.h"

#define NO_PIVOT UINT32_MAX

typedef struct Symmetry {
    Transform transform;
    uint32_t *orientations; /* where it takes each; to NO_ORIENTATION if the moves forbid that */
    bool keeps_pieces;      /* it takes every tiling to a tiling, and not just some */
} Symmetry;

typedef struct Symmetries {
    const Geometry *geometry;
    Symmetry list[TRANSFORMS]; /* the identity first; none that takes no tiling to a tiling */
    uint32_t count;
    uint32_t order; /* of the group of those that keep the pieces */
    uint32_t pivot; /* a kind, or NO_PIVOT */

    /* Room for is_first_of_its_class(). */
    uint32_t *copies;
    uint64_t *key, *image_key;
} Symmetries;

/* False if the search must stop. */
bool symmetries_find(Symmetries *symmetries, const Geometry *geometry, Search *search);

/* The symmetry has to have an image for the place's orientation. */
Place place_image(const Geometry *geometry, const Symmetry *symmetry, Place place);

/* Places are ordered by this. */
static inline uint64_t place_number(Place place)
{
    return (uint64_t)place.corner << 32 | place.orientation;
}

/* For the first place of one of the pivot's orbits, the orbit's size; for its others, 0. */
uint32_t orbit_size(const Symmetries *symmetries, Place place);

/* True of just one among the tilings that are images of each other, and that one has the pivot in
 * the first place of an orbit. */
bool is_first_of_its_class(const Symmetries *symmetries, const Place *places, uint32_t count,
                           Search *search);

#endif
