/* Layers stand side by side. A part has its piece's colour, a heavy line round it, and its name. */
#include "problems/tiling/format.h"

#include <math.h>

#include "problems/styles.h"

typedef struct Table {
    const Tiling *tiling;
    uint32_t abreast; /* layers in a row */
    double pitch;
    Picture *picture;
    uint32_t
        *parts; /* by cell: one more than the first cell of the part that is drawn there, or 0 */
} Table;

void tiling_list_moves(const void *instance, const Witness *witness, Memory *memory,
                       PlacedList *moves)
{
    const Tiling *const tiling = instance;
    uint32_t *piece_at, *first_move, *sizes, filler = 0;
    if (!tiling_identify(tiling, witness, memory, &piece_at, &(Error){0}) ||
        !MAKE_ROOM(memory, *moves, witness->length) ||
        !ALLOCATE(memory, first_move, witness->length) || !ALLOCATE(memory, sizes, witness->length))
        return;
    for (uint32_t i = 0; i < tiling->piece_count; i++)
        filler = tiling->pieces[i].is_filler ? i : filler;
    /* A part's moves stand together, as they do in a trace. */
    for (uint32_t cell = 0; cell < witness->length; cell++) {
        const bool is_empty = witness->numbers[cell] == NO_CELL;
        const uint32_t part = is_empty ? cell : witness->numbers[cell],
                       piece = is_empty ? filler : piece_at[part];
        if (part == cell) {
            first_move[part] = (uint32_t)moves->count;
            moves->count += tiling->pieces[piece].shape.count;
        }
        moves->at[first_move[part] + sizes[part]++] = (Placed){.move = {cell, part + 1, piece + 1}};
    }
}

static Spot corner_of(const Table *table, uint32_t cell)
{
    const int32_t *const extent = table->tiling->board.extent.at,
                         *const at = table->tiling->board.cells[cell].at;
    const int32_t shelf = at[AXIS_LAYER] / (int32_t)table->abreast,
                  place = at[AXIS_LAYER] % (int32_t)table->abreast;
    return (Spot){4 + (place * (extent[AXIS_COLUMN] + 1) + at[AXIS_COLUMN]) * table->pitch,
                  4 + (shelf * (extent[AXIS_ROW] + 1) + at[AXIS_ROW]) * table->pitch};
}

enum { ABOVE = 2 * AXIS_ROW, BELOW, LEFTWARDS, RIGHTWARDS };

static bool goes_on(const Table *table, uint32_t cell, uint32_t side)
{
    const uint32_t next = figure_neighbour(&table->tiling->board, cell, side);
    return next != NO_CELL && table->parts[next] == table->parts[cell];
}

static void outline_cell(const Table *table, uint32_t cell)
{
    const Spot near = corner_of(table, cell), far = {near.x + table->pitch, near.y + table->pitch};
    for (uint32_t side = ABOVE; side <= RIGHTWARDS; side++)
        if (!goes_on(table, cell, side))
            picture_line(
                table->picture,
                (Spot){side == RIGHTWARDS ? far.x : near.x, side == BELOW ? far.y : near.y},
                (Spot){side == LEFTWARDS ? near.x : far.x, side == ABOVE ? near.y : far.y});
}

static void stroke_outline(const Table *table)
{
    picture_path(table->picture,
                 table->pitch >= 12 ? LINE(INK, 2) " stroke-linecap=\"square\"" : LINE(INK, 1),
                 NULL);
}

/* With the pieces that are placed from the start in grey, until a move lays them. */
static void draw_board(const Table *table)
{
    const Tiling *const tiling = table->tiling;
    for (int is_placed = 0; is_placed < 2; is_placed++) {
        for (uint32_t cell = 0; cell < tiling->board.count; cell++) {
            table->parts[cell] = tiling->placed ? tiling->placed[cell].part + 1 : 0;
            if ((table->parts[cell] > 0) == is_placed)
                picture_square(table->picture, corner_of(table, cell), table->pitch);
        }
        picture_path(table->picture,
                     is_placed ? CLASS("given") FILL("#b9c1cc") : FILL("#fff") STROKE("#b9c1cc"),
                     NULL);
    }
    for (uint32_t cell = 0; cell < tiling->board.count; cell++)
        outline_cell(table, cell);
    stroke_outline(table);
}

/* On the longest run of cells that the part has in a row of this layer. */
static void name_part(const Table *table, const Placed *moves, uint32_t count, int32_t layer,
                      const char *name)
{
    const Figure *const board = &table->tiling->board;
    const double size = fmax(table->pitch * (strlen(name) > 2 ? 0.3 : 0.45), 10);
    uint32_t best = NO_CELL, longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = moves[i].move.place;
        uint32_t length = 1;
        if (board->cells[cell].at[AXIS_LAYER] != layer || goes_on(table, cell, LEFTWARDS))
            continue;
        while (goes_on(table, cell + length - 1, RIGHTWARDS))
            length++;
        best = length > longest ? cell : best;
        longest = length > longest ? length : longest;
    }
    if (best == NO_CELL)
        return;
    const Spot corner = corner_of(table, best);
    picture_text(table->picture,
                 (Spot){corner.x + longest * table->pitch / 2, corner.y + table->pitch / 2}, size,
                 CENTRED, label_fitted(name, longest * table->pitch - 2, size).text);
}

/* In a solid, the copies of a piece are numbered, since nothing else joins a part's layers. */
static void draw_part(const Table *table, const Placed *moves, uint32_t copy)
{
    const uint32_t number = moves->move.second_value - 1;
    const TilingPiece *const piece = &table->tiling->pieces[number];
    const uint32_t count = piece->shape.count;
    const int32_t layers = table->tiling->board.extent.at[AXIS_LAYER];
    const Label name =
        layers > 1 && copy > 1 ? label_of("%s%u", piece->name, copy) : label_of("%s", piece->name);
    for (uint32_t i = 0; i < count; i++) {
        table->parts[moves[i].move.place] = moves->move.value;
        picture_square(table->picture, corner_of(table, moves[i].move.place), table->pitch);
    }
    const char *const fill = moves->fresh       ? " data-fresh=\"true\"" FILL("#ffd65c")
                             : piece->is_filler ? FILL("#fff")
                                                : picture_tint(number);
    picture_path(table->picture,
                 label_of("%s%s", piece->is_filler ? CLASS("spare") : CLASS("placed"), fill).text,
                 name.text);
    if (piece->is_filler) {
        const Spot corner = corner_of(table, moves->move.place);
        picture_circle(table->picture,
                       (Spot){corner.x + table->pitch / 2, corner.y + table->pitch / 2},
                       table->pitch / 12, FILL(QUIET));
    }
    for (uint32_t i = 0; i < count; i++)
        outline_cell(table, moves[i].move.place);
    stroke_outline(table);
    for (int32_t layer = 0; layer < layers && table->pitch >= 14 && !piece->is_filler; layer++)
        name_part(table, moves, count, layer, name.text);
}

static void write_caption(const Tiling *tiling, uint32_t open, uint32_t spare, Buffer *caption)
{
    if (tiling->board.extent.at[AXIS_LAYER] > 1)
        buffer_printf(caption, "The %d layers, in order. ", tiling->board.extent.at[AXIS_LAYER]);
    if (open > 0)
        buffer_printf(caption, "%s.", label_counted(open, "empty cell").text);
    else if (spare > 0)
        buffer_printf(caption, "%s, marked with a dot.", label_counted(spare, "spare cell").text);
    else
        buffer_add_text(caption, "Every cell is covered.");
}

void tiling_draw(const Scene *scene, Picture *picture)
{
    const Tiling *const tiling = scene->instance;
    const int32_t *const extent = tiling->board.extent.at;
    const double layers = extent[AXIS_LAYER], rows = extent[AXIS_ROW],
                 columns = extent[AXIS_COLUMN];
    const double abreast = fmin(layers, ceil(sqrt(2 * layers * rows / columns)));
    const double across = abreast * (columns + 1) - 1,
                 down = ceil(layers / abreast) * (rows + 1) - 1;
    Table table = {tiling, (uint32_t)abreast,
                   fmax(floor(fmin(fmin((PICTURE_WIDTH - 8) / across, 320 / down), 44)), 6),
                   .picture = picture};
    uint32_t *copies, open = tiling->board.count, spare = 0;
    if (!ALLOCATE(&picture->scratch, table.parts, open) ||
        !ALLOCATE(&picture->scratch, copies, tiling->piece_count))
        return;
    draw_board(&table);
    for (size_t i = 0; i < scene->placed.count;) {
        const uint32_t number = scene->placed.at[i].move.second_value - 1;
        const TilingPiece *const piece = &tiling->pieces[number];
        if (piece->shape.count > scene->placed.count - i) /* a full trace may end within a part */
            break;
        draw_part(&table, &scene->placed.at[i], ++copies[number]);
        i += piece->shape.count;
        open -= piece->shape.count;
        spare += piece->is_filler;
    }
    picture->width = across * table.pitch + 8;
    picture->height = down * table.pitch + 8;
    buffer_printf(&picture->title, "A board of %s",
                  label_counted(tiling->board.count, "cell").text);
    write_caption(tiling, open, spare, &picture->caption);
}
