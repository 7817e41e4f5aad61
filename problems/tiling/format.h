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

/* A figure, and what each of its cells was drawn with. */
typedef struct Drawing {
    Figure figure;
    char *marks; /* by cell */
} Drawing;

/* Reads a size such as 6x10, or a drawing. There is one line at least. `noun` is for messages. */
bool drawing_read(Lines lines, const char *noun, Memory *memory, Drawing *drawing, Error *error);

/* A letter that is no mark for a cell. */
bool drawing_is_letter(char mark);

/* Writes what follows a key's colon. `placed` may be NULL. */
void figure_write(const Figure *figure, const PlacedCell *placed, Buffer *out);

/* What follows the `index`th point of a box in a drawing: nothing, or one or two line ends. */
const char *drawing_break(Point extent, uint32_t index);

bool drawing_is_made_of_marks(Span line);

/* ---- comments.c ---- */

/* Takes the comments out of `lines`, and refuses one that may be a row of the board. Where that
 * depends on the pieces it sets `doubt_at`, to be settled once they have been read. */
bool tiling_drop_comments(Line *lines, size_t *count, bool on_board, Position *doubt_at,
                          Error *error);
bool tiling_settle_doubt(const Tiling *tiling, Position doubt_at, Error *error);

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

/* The pentomino that a letter names, in either case. False if it names none. */
bool pentomino_find(char letter, const PieceSet **set, uint32_t *index);

/* Adds the filler to pieces that are from `memory`. False if memory ran out. */
bool tiling_add_filler(Tiling *tiling, Memory *memory);

/* ---- placed.c ---- */

/* Finds the placed pieces among the marks that the board was drawn with. Its errors have no place.
 */
bool tiling_place(Tiling *tiling, const char *marks, Memory *memory, Error *error);

/* ---- read.c and write.c ---- */

extern const Choices moves_names;

FormReader tiling_read;
CaseReader tiling_read_case;
void tiling_write(const void *instance, Buffer *out);
bool tiling_check_arguments(Arguments arguments, const char **blamed, Error *error);

/* False if memory ran out. */
bool tiling_apply_arguments(Tiling *tiling, bool spare, Arguments arguments, Memory *memory);

/* ---- check.c ---- */

/* Checks a witness, and says for the first cell of each part which piece it is. */
bool tiling_identify(const Tiling *tiling, const Witness *witness, Memory *memory,
                     uint32_t **piece_at, Error *error);

/* The same for some of the cells, with NO_CELL for the others: no piece is asked for. */
bool tiling_identify_some(const Tiling *tiling, const uint32_t *parts, Memory *memory,
                          uint32_t **piece_at, Error *error);

bool tiling_explain_none(const void *instance, Error *reason);

/* What the numbers under a shape add up to, over all its positions on the board. */
typedef struct Coverage {
    bool fits;
    int64_t least, most; /* remainders, under a modulus; 0 if it does not fit */
} Coverage;

/* The weights are by cell, and small enough to add up. Under a modulus none is negative. */
Coverage tiling_coverage(const Tiling *tiling, const TilingPiece *piece,
                         const Weighting *weighting);

/* ---- answer.c, weighting.c, shrink.c and shuffle.c ---- */

/* Makes parts of the cells by their labels, as answer.c says. The label NO_CELL is in no part.
 * False if memory ran out. */
bool tiling_group_cells(const Tiling *tiling, const uint32_t *labels, Memory *memory,
                        uint32_t *parts);

WeightingWriter tiling_write_weighting;
SolutionWriter tiling_write_witness;
bool tiling_read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                         Error *error);
Shrinker tiling_shrink;
Shuffler tiling_shuffle;

#endif
