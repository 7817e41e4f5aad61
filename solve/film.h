/* The pictures of a search, one for each step of its trace, as JSON for the page.
 *
 * Two steps differ in a few lines of their SVG. So each distinct line is written once, under
 * `lines`, and each of the `frames` is an edit of the list of lines before it: where it starts, how
 * many lines go, and the numbers of those that come. The first frame is before the first step, and
 * the last is the outcome. */
#ifndef SOLVE_FILM_H
#define SOLVE_FILM_H

#include "solve/trace.h"

/* Adds the key `film`, unless the instance is too large to draw so often. `best` may be NULL. */
void film_write(const Problem *problem, const void *instance, const Witness *best,
                const Trace *trace, Buffer *out);

#endif
