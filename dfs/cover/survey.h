/* How large a sweep's tree is, estimated by sending a sample of frontiers along the route. Wherever
 * the sample outgrows its size it is thinned at random, and each survivor stands for several. */
#ifndef DFS_COVER_SURVEY_H
#define DFS_COVER_SURVEY_H

#include "dfs/cover/wave.h"

/* For the average frontier at one station. */
typedef struct Prospect {
    double growth; /* how many it leads to at the next */
    double work;   /* to cross this station */
    double ahead;  /* to cross all from here on, with its descendants */
} Prospect;

/* By station, and one for the end of the route. The job must have its waves. NULL if the search
 * must stop. */
const Prospect *survey_of(Job *job);

#endif
