/* The size of a count's tree, estimated from random samples of it. */
#ifndef DLX_SAMPLE_H
#define DLX_SAMPLE_H

#include <stdbool.h>
#include <stdint.h>

/* A 25x25 sudoku can have more solutions than a double holds. */
typedef struct TreeEstimate {
    uint64_t samples; /* that were finished; the rest is 0 without one */
    long double solutions;
    long double error; /* the standard error of `solutions` */
    bool is_too_large; /* the tree's size overflows even these numbers; there are then no samples */
} TreeEstimate;

struct Engine;

/* Takes samples until the search's limit of time or of nodes is reached. */
void sample_tree(struct Engine *engine, TreeEstimate *estimate);

#endif
