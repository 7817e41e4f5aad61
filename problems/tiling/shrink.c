#include "problems/tiling/format.h"

enum { KEPT, DROPPED };

/* What a smaller instance leaves out: some cells, and some copies of one piece. */
typedef struct Cut {
    const Shrinking *shrinking;
    const Tiling *tiling;
    uint32_t *cells; /* KEPT or DROPPED */
    uint32_t piece, copies;
} Cut;

/* Offers the instance that the cut leaves, if it has a cell and a piece. Then clears the cut. */
static bool offer(Cut *cut)
{
    const Tiling *const tiling = cut->tiling;
    Memory scratch = {0};
    Tiling smaller = *tiling;
    bool has_cell = false, taken = false;
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        has_cell |= cut->cells[cell] == KEPT;
    if (has_cell && figure_select(&smaller.board, &tiling->board, cut->cells, KEPT, &scratch) &&
        ALLOCATE(&scratch, smaller.pieces, tiling->piece_count)) {
        smaller.piece_count = 0;
        for (uint32_t i = 0; i < tiling->piece_count; i++) {
            TilingPiece piece = tiling->pieces[i];
            const uint32_t dropped = i == cut->piece ? cut->copies : 0;
            if (dropped > 0 && dropped >= piece.most)
                continue;
            piece.least -= dropped < piece.least ? dropped : piece.least;
            piece.most -= piece.most == ANY_COPIES ? 0 : dropped;
            smaller.pieces[smaller.piece_count++] = piece;
        }
        taken = smaller.piece_count > tiling_has_filler(&smaller) &&
                cut->shrinking->offer(cut->shrinking->context, &smaller);
    }
    memory_release(&scratch);
    memset(cut->cells, KEPT, tiling->board.count * sizeof *cut->cells);
    cut->copies = 0;
    return taken;
}

/* Without one part and its copy of a piece, the rest of a solution is still one. */
static bool drop_a_part(Cut *cut, const Witness *solution, Memory *memory)
{
    uint32_t *piece_at;
    Error ignored;
    if (!solution || !tiling_identify(cut->tiling, solution, memory, &piece_at, &ignored))
        return false;
    for (uint32_t part = cut->tiling->board.count; part-- > 0;) {
        if (solution->numbers[part] != part)
            continue;
        for (size_t cell = part; cell < solution->length; cell++)
            cut->cells[cell] = solution->numbers[cell] == part ? DROPPED : KEPT;
        cut->piece = piece_at[part];
        cut->copies = 1;
        if (offer(cut))
            return true;
    }
    return false;
}

static bool drop_cells(Cut *cut)
{
    const uint32_t cells = cut->tiling->board.count;
    for (uint32_t run = cells / 2; run > 0; run /= 2) {
        for (uint32_t first = 0; first + run <= cells; first += run) {
            for (uint32_t cell = first; cell < first + run; cell++)
                cut->cells[cell] = DROPPED;
            if (offer(cut))
                return true;
        }
    }
    return false;
}

static bool drop_copies(Cut *cut)
{
    for (cut->piece = 0; cut->piece < cut->tiling->piece_count; cut->piece++) {
        const TilingPiece *const piece = &cut->tiling->pieces[cut->piece];
        for (uint32_t run = piece->most; run > 0;
             run = run == ANY_COPIES ? piece->least : run / 2) {
            cut->copies = run;
            if (offer(cut))
                return true;
        }
    }
    return false;
}

bool tiling_shrink(const Shrinking *shrinking)
{
    Memory scratch = {0};
    Cut cut = {.shrinking = shrinking, .tiling = shrinking->instance};
    Tiling unplaced = *cut.tiling;
    unplaced.placed = NULL;
    if (cut.tiling->placed) /* any cut could leave a placed part without its piece */
        return shrinking->offer(shrinking->context, &unplaced);
    const bool taken =
        ALLOCATE(&scratch, cut.cells, cut.tiling->board.count) &&
        (drop_a_part(&cut, shrinking->solution, &scratch) || drop_cells(&cut) || drop_copies(&cut));
    memory_release(&scratch);
    return taken;
}
