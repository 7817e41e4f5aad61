/* A cake of `layers` cylinders has volume `volume` times pi. Radii and heights are whole numbers,
 * and both strictly decrease upwards. What is the least area, over pi, of its top and sides?
 *
 * Witness: `value` is the area, and the numbers are each layer's radius and height, bottom first.
 * Move: `place` is a layer (0 at the bottom), `value` its radius and `second_value` its height. */
#ifndef PROBLEMS_CAKE_H
#define PROBLEMS_CAKE_H

#include "problems/picture.h"

/* The statement's ranges, and what is accepted. */
enum { CAKE_LEGAL_VOLUME = 10000, CAKE_LEGAL_LAYERS = 20 };
enum { CAKE_MAX_VOLUME = 100000000, CAKE_MAX_LAYERS = 1000 };

typedef struct Cake {
    uint32_t volume; /* both at least 1 */
    uint32_t layers;
} Cake;

extern const struct Problem cake_problem;
extern const struct Judges cake_judges;
extern const struct Families cake_families;

bool cake_check(const void *instance, const Witness *witness, Error *error);

Drawer cake_draw;
MoveLister cake_list_moves;

#endif
