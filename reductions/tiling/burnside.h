/* Counts tilings up to symmetry by Burnside's lemma: the number of classes is the mean, over the
 * symmetries, of the number of tilings that each carries to themselves. */
#ifndef REDUCTIONS_TILING_BURNSIDE_H
#define REDUCTIONS_TILING_BURNSIDE_H

#include "reductions/tiling/placements.h"

/* Reports the count to the search, unless that has to stop. False, with nothing searched, where the
 * lemma is not known to hold, since a symmetry may carry a tiling to what is none. */
bool burnside_count(const Placements *placements, const BoardSymmetries *symmetries,
                    Search *search);

/* How many of the board's symmetries carry every tiling to a tiling. Few tilings are symmetric, so
 * most classes have so many. 0 if the search had to stop. */
uint32_t usual_class_size(const Placements *placements, Search *search);

#endif
