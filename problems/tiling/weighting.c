/* The colouring argument: numbers on the board, such that the pieces cannot cover what the board
 * adds up to. It is checked from those numbers alone, and then put into words. */
#include "problems/tiling/format.h"

#include <inttypes.h>
#include <stdio.h>

/* So that no sum over a board overflows. */
#define LARGEST_NUMBER (INT64_C(1) << 40)

typedef struct Colouring {
    const Tiling *tiling;
    Weighting weighting; /* of the cells */
    Coverage *covered;   /* by piece */
    int64_t board;       /* under a modulus, these three are remainders */
    int64_t least, most; /* that the pieces cover together */
    bool lacks_a_piece;  /* one that must be used fits nowhere */
} Colouring;

static int64_t gcd(int64_t a, int64_t b)
{
    return b != 0 ? gcd(b, a % b) : a < 0 ? -a : a;
}

static int64_t remainder_of(int64_t number, uint32_t modulus)
{
    return modulus > 0 ? (number % modulus + modulus) % modulus : number;
}

/* No more than there is room for beside the copies that must be used. */
static uint32_t most_copies(const Tiling *tiling, const TilingPiece *piece)
{
    int64_t room = tiling->board.count;
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        room -= (int64_t)tiling->pieces[i].least * tiling->pieces[i].shape.count;
    const uint32_t most = piece->least + (room > 0 ? (uint32_t)room / piece->shape.count : 0);
    return most < piece->most ? most : piece->most;
}

/* ---- Checking ---- */

static bool add_copies(int64_t *total, int64_t each, uint32_t copies, uint32_t modulus)
{
    if (__builtin_mul_overflow(each, copies, &each) || __builtin_add_overflow(*total, each, total))
        return false;
    *total = remainder_of(*total, modulus);
    return true;
}

static bool add_piece(Colouring *colouring, uint32_t number, Error *error)
{
    const TilingPiece *const piece = &colouring->tiling->pieces[number];
    const uint32_t modulus = colouring->weighting.modulus;
    const uint32_t copies = most_copies(colouring->tiling, piece);
    const Coverage each = colouring->covered[number] =
        tiling_coverage(colouring->tiling, piece, &colouring->weighting);
    colouring->lacks_a_piece |= !each.fits && piece->least > 0;
    const int64_t lowest = copies > piece->least ? 0 : each.least; /* one left out leaves 0 */
    if (modulus > 0 && copies > 0 && lowest != each.most)
        return FAIL(error, "the piece %s may leave the remainder %" PRId64 " or %" PRId64,
                    piece->name, lowest, each.most);
    return (add_copies(&colouring->least, each.least, each.least < 0 ? copies : piece->least,
                       modulus) &&
            add_copies(&colouring->most, each.most, each.most > 0 ? copies : piece->least,
                       modulus)) ||
           FAIL(error, "its sums do not fit in 64 bits");
}

static bool check(Colouring *colouring, Error *error)
{
    const Tiling *const tiling = colouring->tiling;
    colouring->board = colouring->least = colouring->most = 0;
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        colouring->board = remainder_of(colouring->board + colouring->weighting.weights[cell],
                                        colouring->weighting.modulus);
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        if (!add_piece(colouring, i, error))
            return false;
    return colouring->lacks_a_piece || colouring->board < colouring->least ||
           colouring->board > colouring->most ||
           FAIL(error, "the board adds up to %" PRId64 ", and so may the pieces", colouring->board);
}

/* ---- Simpler numbers: each is only a guess until it is checked ---- */

/* With 1 in every cell, the argument is that of areas. */
static bool holds_by_area(Colouring *colouring, Error *error)
{
    const Tiling *const tiling = colouring->tiling;
    int64_t unit = 0;
    colouring->weighting.modulus = 0;
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        colouring->weighting.weights[cell] = 1;
    if (check(colouring, error))
        return true;
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        if (tiling->pieces[i].most > tiling->pieces[i].least && colouring->covered[i].fits)
            unit = gcd(unit, tiling->pieces[i].shape.count);
    colouring->weighting.modulus = (uint32_t)unit;
    return unit > 1 && check(colouring, error);
}

/* The textbook's colourings: a checkerboard, and every third diagonal, or every fourth, and so on.
 * Each takes a pass over all the places, so a large board gets only the first. */
static bool holds_by_diagonals(Colouring *colouring, Error *error)
{
    enum { LONGEST_PERIOD = 6, SMALL_BOARD = 4096 };
    const Figure *const board = &colouring->tiling->board;
    colouring->weighting.modulus = 0;
    for (int32_t period = 2; period <= (board->count > SMALL_BOARD ? 2 : LONGEST_PERIOD); period++)
        for (int32_t diagonal = 0; diagonal < period; diagonal++) {
            for (uint32_t cell = 0; cell < board->count; cell++) {
                const int32_t *const at = board->cells[cell].at;
                colouring->weighting.weights[cell] =
                    (at[AXIS_LAYER] + at[AXIS_ROW] + at[AXIS_COLUMN]) % period ==
                    (diagonal + 1) % period;
            }
            if (check(colouring, error))
                return true;
        }
    return false;
}

/* Takes `base` from each of the given numbers, and divides out their common factor. */
static bool holds_from(Colouring *colouring, const Weighting *given, int64_t base, Error *error)
{
    const uint32_t cells = colouring->tiling->board.count;
    int64_t *const numbers = colouring->weighting.weights;
    int64_t factor = given->modulus;
    for (uint32_t cell = 0; cell < cells; cell++) {
        numbers[cell] = remainder_of(given->weights[cell] - base, given->modulus);
        factor = gcd(factor, numbers[cell]);
    }
    factor += factor == 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        numbers[cell] /= factor;
    colouring->weighting.modulus = (uint32_t)(given->modulus / factor);
    return check(colouring, error);
}

/* Linear numbers are best counted from 0. */
static bool holds_somehow(Colouring *colouring, const Weighting *given, Error *error)
{
    if (!given->weights)
        return holds_by_area(colouring, error) || holds_by_diagonals(colouring, error);
    int64_t least = LARGEST_NUMBER;
    for (uint32_t cell = 0; cell < colouring->tiling->board.count; cell++) {
        const int64_t number = given->weights[cell];
        if (number < -LARGEST_NUMBER || number > LARGEST_NUMBER)
            return FAIL(error, "the number of %s is too large",
                        tiling_cell_name(colouring->tiling, cell).text);
        least = number < least ? number : least;
    }
    return (given->modulus == 0 && holds_from(colouring, given, least, error)) ||
           holds_from(colouring, given, 0, error);
}

/* ---- Writing ---- */

static void write_board(const Figure *board, const int64_t *numbers, Buffer *out)
{
    int width = 1;
    for (uint32_t cell = 0; cell < board->count; cell++) {
        const int length = snprintf(NULL, 0, "%" PRId64, numbers[cell]);
        width = length > width ? length : width;
    }
    buffer_printf(out, "Write these numbers on the board%s:\n\n",
                  board->extent.at[AXIS_LAYER] > 1 ? ", layer by layer" : "");
    for (uint32_t index = 0; index < box_volume(board->extent); index++) {
        if (board->numbers[index] == NO_CELL)
            buffer_printf(out, " %*s", width, ".");
        else
            buffer_printf(out, " %*" PRId64, width, numbers[board->numbers[index]]);
        buffer_add_text(out, drawing_break(board->extent, index));
    }
    buffer_add_char(out, '\n');
}

/* Gives only the end of the range that the argument needs. */
static void write_sum(const Colouring *colouring, int64_t least, int64_t most, Buffer *out)
{
    const bool falls_short = colouring->most < colouring->board;
    if (least != most)
        buffer_add_text(out, falls_short ? "at most " : "at least ");
    buffer_printf(out, "%" PRId64, falls_short ? most : least);
    if (colouring->weighting.modulus > 0)
        buffer_printf(out, " modulo %" PRIu32, colouring->weighting.modulus);
}

/* Single pieces that cover the same share a sentence. */
static bool are_alike(const Colouring *colouring, uint32_t one, uint32_t other)
{
    const Coverage *const covered = colouring->covered;
    const TilingPiece *const pieces = colouring->tiling->pieces;
    return one == other ||
           (pieces[one].least == 1 && pieces[one].most == 1 && pieces[other].least == 1 &&
            pieces[other].most == 1 && covered[one].least == covered[other].least &&
            covered[one].most == covered[other].most);
}

static void write_piece(const Colouring *colouring, uint32_t number, Buffer *out)
{
    const TilingPiece *const piece = &colouring->tiling->pieces[number];
    const Coverage each = colouring->covered[number];
    const uint32_t copies = most_copies(colouring->tiling, piece);
    const bool counts = colouring->most < colouring->board ? each.most > 0 : each.least < 0;
    if (!each.fits) {
        buffer_printf(out, "The piece %s fits nowhere.\n", piece->name);
        return;
    }
    buffer_add_text(out,
                    piece->is_filler ? "A cell that stays empty" : "Wherever it lies, the piece");
    for (uint32_t i = number; !piece->is_filler && i < colouring->tiling->piece_count; i++)
        if (are_alike(colouring, number, i))
            buffer_printf(out, "%s %s", i > number ? " or" : "", colouring->tiling->pieces[i].name);
    buffer_add_text(out, piece->is_filler ? " counts as a piece, and its number is "
                                          : " covers numbers that add up to ");
    write_sum(colouring, each.least, each.most, out);
    if (copies < piece->most && (counts || copies == 0))
        buffer_printf(out, ", and by area at most %" PRIu32 " copies of it fit", copies);
    else if (piece->least != piece->most && (counts || piece->least > 0))
        buffer_printf(out, ", and at %s %" PRIu32 " of it are used", counts ? "most" : "least",
                      counts ? copies : piece->least);
    else if (piece->least == piece->most && copies != 1)
        buffer_printf(out, ", and there are %" PRIu32 " copies of it", copies);
    buffer_add_text(out, ".\n");
}

static void write_argument(const Colouring *colouring, Buffer *out)
{
    for (uint32_t i = 0; i < colouring->tiling->piece_count; i++) {
        if (!colouring->covered[i].fits && colouring->tiling->pieces[i].least > 0) {
            write_piece(colouring, i, out);
            buffer_add_text(out, "So there is no tiling.\n");
            return;
        }
    }
    write_board(&colouring->tiling->board, colouring->weighting.weights, out);
    for (uint32_t i = 0; i < colouring->tiling->piece_count; i++) {
        uint32_t first = 0;
        while (!are_alike(colouring, first, i))
            first++;
        if (first == i)
            write_piece(colouring, i, out);
    }
    buffer_add_text(out, "So the pieces together cover ");
    write_sum(colouring, colouring->least, colouring->most, out);
    buffer_add_text(out, ". But the board adds up to ");
    write_sum(colouring, colouring->board, colouring->board, out);
    buffer_add_text(out, ".\nSo there is no tiling.\n");
}

bool tiling_write_weighting(const void *instance, Weighting *weighting, uint32_t *count,
                            Memory *memory, Buffer *out, Error *error)
{
    Colouring colouring = {.tiling = instance};
    *count = colouring.tiling->board.count;
    if (!ALLOCATE(memory, colouring.weighting.weights, *count) ||
        !ALLOCATE(memory, colouring.covered, colouring.tiling->piece_count))
        return FAIL_MEMORY(error);
    if (!holds_somehow(&colouring, weighting, error))
        return false;
    *weighting = colouring.weighting;
    write_argument(&colouring, out);
    return true;
}
