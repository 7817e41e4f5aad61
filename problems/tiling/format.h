/* What the files of this folder share. */
#ifndef PROBLEMS_TILING_FORMAT_H
#define PROBLEMS_TILING_FORMAT_H

#include "problems/problem.h"
#include "problems/tiling/tiling.h"

#define TILING_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* ---- drawing.c ---- */

/* Lines that follow each other in a text, without the empty ones at either end. */
typedef struct Lines {
    const Line *at;
    size_t count;
    size_t skipped; /* bytes at the start of the first, which hold a key */
} Lines;

/* Without the spaces around it. */
Span lines_text(Lines lines, size_t index);

/* Reads a size such as 6x10, or a drawing. There is one line at least. `noun` is for messages. */
bool figure_read(Lines lines, const char *noun, Memory *memory, Figure *figure, Error *error);

/* Writes what follows a key's colon. */
void figure_write(const Figure *figure, Buffer *out);

/* What follows the `index`th point of a box in a drawing: nothing, or one or two line ends. */
const char *drawing_break(Point extent, uint32_t index);

bool drawing_is_made_of_marks(Span line);

/* ---- sets.c ---- */

typedef struct PieceSet {
    const char *name;
    const char *names;  /* a letter for each piece */
    const char *shapes; /* apart by spaces, with '/' between rows and '|' between layers */
} PieceSet;

/* NULL, with `error` listing the choices, if there is none of that name. */
const PieceSet *piece_set_find(Span name, Error *error);

/* One copy of the set's `index`th piece. False if memory ran out. */
bool piece_set_get(const PieceSet *set, uint32_t index, Memory *memory, TilingPiece *piece);

/* ---- read.c ---- */

FormReader tiling_read;
CaseReader tiling_read_case;
void tiling_write(const void *instance, Buffer *out);
bool tiling_check_arguments(Arguments arguments, const char **blamed, Error *error);
void tiling_apply_arguments(void *instance, Arguments arguments);

/* ---- check.c ---- */

/* Checks a witness, and says for the first cell of each part which piece it is. */
bool tiling_identify(const Tiling *tiling, const Witness *witness, Memory *memory,
                     uint32_t **piece_at, Error *error);

bool tiling_explain_none(const void *instance, Error *reason);

/* What the numbers under a shape add up to, over all its positions on the board. */
typedef struct Coverage {
    bool fits;
    int64_t least, most; /* remainders, under a modulus; 0 if it does not fit */
} Coverage;

/* The weights are by cell, and small enough to add up. Under a modulus none is negative. */
Coverage tiling_coverage(const Tiling *tiling, const Figure *shape, const Weighting *weighting);

/* ---- answer.c, weighting.c, shrink.c and shuffle.c ---- */

WeightingWriter tiling_write_weighting;
SolutionWriter tiling_write_witness;
bool tiling_read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                         Error *error);
Shrinker tiling_shrink;
Shuffler tiling_shuffle;

#endif
