/* An instance with some moves made, as SVG. Each problem has one drawing, in its draw.c, which
 * serves `solve --format svg` and every step of a study.
 *
 * A picture has one element on each line, with its styles in attributes. So it needs no style
 * sheet, and two steps of a search differ in a few lines (solve/film.h). */
#ifndef PROBLEMS_PICTURE_H
#define PROBLEMS_PICTURE_H

#include "core/list.h"
#include "core/search.h"

typedef struct Placed {
    Move move;
    bool fresh; /* the latest step made it */
    bool guess; /* it is the first move of a guess */
} Placed;

typedef LIST_OF(Placed) PlacedList;

typedef struct Scene {
    const void *instance;
    PlacedList placed;
    uint32_t aim;        /* as in a trace, or 0 */
    const Witness *best; /* NULL, or the solution that sets the scale of all the steps */
} Scene;

/* Zeroed, it is empty. */
typedef struct Picture {
    double width, height;
    Buffer title, caption; /* plain text */
    Buffer elements;
    Buffer path; /* the one that is being traced */
    Memory scratch;
} Picture;

/* Draws the scene, and sets the picture's size, title and caption. */
typedef void Drawer(const Scene *scene, Picture *picture);

/* Lists the moves that make a witness, which has passed its checker. */
typedef void MoveLister(const void *instance, const Witness *witness, Memory *memory,
                        PlacedList *moves);

/* Writes a whole <svg>, with the caption as its <desc>, and empties the picture but for its size.
 */
void picture_finish(Picture *picture, Buffer *out);

/* ---- For the drawings. A `style` is from styles.h, and never holds a user's text ---- */

enum { PICTURE_WIDTH = 360 }; /* as wide as a phone; a drawing is wider only if it must be */

/* Light fills that are easy to tell apart; they repeat after a while. */
const char *picture_tint(uint32_t number);

typedef struct Spot {
    double x, y;
} Spot;

typedef struct Frame {
    double x, y, width, height;
} Frame;

/* `tip` may be NULL; a viewer shows it under the pointer. */
void picture_rect(Picture *picture, Frame frame, const char *style, const char *tip);
void picture_circle(Picture *picture, Spot centre, double radius, const char *style);

/* Its middle is at the spot's height. */
void picture_text(Picture *picture, Spot spot, double size, const char *style, const char *text);

/* Add to the path. Stroking it, or filling it, as the style says, starts the next. */
void picture_line(Picture *picture, Spot from, Spot to);
void picture_square(Picture *picture, Spot corner, double side);
void picture_path(Picture *picture, const char *style, const char *tip);

/* An estimate, since the font is the viewer's. */
double text_width(const char *text, double size);

typedef struct Label {
    char text[128];
} Label;

Label label_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* As much as fits, from both ends: names often differ only in their last letters. */
Label label_fitted(const char *text, double width, double size);

/* Such as "1 car" or "3 cars". */
Label label_counted(uint64_t count, const char *noun);

#endif
