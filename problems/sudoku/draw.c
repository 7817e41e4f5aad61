#include "problems/sudoku/houses.h"

#include <math.h>

#include "problems/styles.h"

enum { MARGIN = 18 }; /* for the numbers of the rows and columns */

typedef struct Sheet {
    const Sudoku *sudoku;
    double pitch;
    Picture *picture;
} Sheet;

void sudoku_list_moves(const void *instance, const Witness *witness, Memory *memory,
                       PlacedList *moves)
{
    (void)instance;
    for (uint32_t cell = 0; cell < witness->length; cell++)
        (void)PUSH(memory, *moves, ((Placed){.move = {cell, witness->numbers[cell], 0}}));
}

static Spot spot_at(const Sheet *sheet, double row, double column)
{
    return (Spot){MARGIN + column * sheet->pitch, MARGIN + row * sheet->pitch};
}

/* `down` and `across` go from 0 to 1 within the cell. */
static Spot spot_in(const Sheet *sheet, uint32_t cell, double down, double across)
{
    const uint32_t row = cell / sheet->sudoku->side, column = cell % sheet->sudoku->side;
    return spot_at(sheet, row + down, column + across);
}

/* Windows and further houses. Where they overlap, both tints show. */
static void shade_houses(const Sheet *sheet, const Houses *houses)
{
    for (const House *house = houses->at; house < houses->at + houses->count; house++) {
        if (house->kind != HOUSE_WINDOW && house->kind != HOUSE_EXTRA)
            continue;
        for (uint32_t i = 0; i < house->size; i++)
            picture_square(sheet->picture, spot_in(sheet, house->cells[i], 0, 0), sheet->pitch);
        picture_path(sheet->picture,
                     label_of(CLASS("house") "%s opacity=\"0.6\"",
                              picture_tint(house->kind == HOUSE_EXTRA ? house->number + 1 : 0))
                         .text,
                     NULL);
    }
}

static void rule_lines(const Sheet *sheet)
{
    const Sudoku *const sudoku = sheet->sudoku;
    const uint32_t side = sudoku->side;
    Picture *const picture = sheet->picture;
    for (uint32_t i = 0; i < side; i++) {
        const Label number = label_of("%u", i + 1);
        const double size = fmin(10, sheet->pitch * 0.62);
        picture_text(picture, (Spot){spot_at(sheet, 0, i + 0.5).x, 9}, size, CENTRED FILL(QUIET),
                     number.text);
        picture_text(picture, (Spot){8, spot_at(sheet, i + 0.5, 0).y}, size, CENTRED FILL(QUIET),
                     number.text);
        picture_line(picture, spot_at(sheet, i, 0), spot_at(sheet, i, side));
        picture_line(picture, spot_at(sheet, 0, i), spot_at(sheet, side, i));
    }
    picture_path(picture, LINE("#b9c1cc", 1), NULL);
    for (uint32_t i = 0; i < 2 && sudoku_has_rule(sudoku, HOUSE_DIAGONAL); i++)
        picture_line(picture, spot_at(sheet, 0, i * side), spot_at(sheet, side, side - i * side));
    picture_path(picture, CLASS("diagonals") LINE(QUIET, 1) DASHED, NULL);
    /* A wall stands between two cells of different boxes or regions. */
    picture_square(picture, spot_at(sheet, 0, 0), side * sheet->pitch);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const uint32_t box = sudoku_box_of(sudoku, cell);
        if (cell % side > 0 && sudoku_box_of(sudoku, cell - 1) != box)
            picture_line(picture, spot_in(sheet, cell, 0, 0), spot_in(sheet, cell, 1, 0));
        if (cell >= side && sudoku_box_of(sudoku, cell - side) != box)
            picture_line(picture, spot_in(sheet, cell, 0, 0), spot_in(sheet, cell, 0, 1));
    }
    picture_path(picture, LINE(INK, 2) " stroke-linecap=\"square\"", NULL);
}

/* Whether the cage has the cell that is so many steps from one of its own. */
static bool has_near(const Sheet *sheet, const House *cage, uint32_t cell, int down, int across)
{
    const int side = (int)sheet->sudoku->side, column = (int)cell % side + across;
    for (uint32_t i = 0; column >= 0 && column < side && i < cage->size; i++)
        if (cage->cells[i] == (int)cell + down * side + across)
            return true;
    return false;
}

/* The line just inside one side of a cell. Each end stops short at an outer corner of the cage, and
 * goes on into the next cell at an inner one. */
static void outline_side(const Sheet *sheet, const House *cage, uint32_t cell, int down, int across)
{
    const double inset = 0.09;
    Spot ends[2];
    for (int end = 0, way = -1; end < 2; end++, way = 1) {
        const int along_down = way * across, along_across = way * down;
        const double reach = !has_near(sheet, cage, cell, along_down, along_across) ? 0.5 - inset
                             : has_near(sheet, cage, cell, along_down + down, along_across + across)
                                 ? 0.5 + inset
                                 : 0.5;
        ends[end] = spot_in(sheet, cell, 0.5 + down * (0.5 - inset) + along_down * reach,
                            0.5 + across * (0.5 - inset) + along_across * reach);
    }
    picture_line(sheet->picture, ends[0], ends[1]);
}

/* A line goes from the cell that has the sum to each part of the cage that does not touch it. */
static void join_parts(const Sheet *sheet, const House *cage, uint32_t labelled)
{
    const uint32_t side = sheet->sudoku->side;
    uint32_t stack[SUDOKU_MAX_SIDE], reached = 0;
    for (uint32_t next = 0; next < cage->size; next++) {
        const uint32_t start = (labelled + next) % cage->size;
        if (reached >> start & 1)
            continue;
        if (reached)
            picture_line(sheet->picture, spot_in(sheet, cage->cells[labelled], 0.85, 0.85),
                         spot_in(sheet, cage->cells[start], 0.15, 0.15));
        reached |= UINT32_C(1) << start;
        stack[0] = cage->cells[start];
        for (uint32_t height = 1; height > 0;) {
            const uint32_t cell = stack[--height];
            for (uint32_t i = 0; i < cage->size; i++) {
                const uint32_t other = cage->cells[i],
                               apart = other > cell ? other - cell : cell - other;
                if (!(reached >> i & 1) &&
                    (apart == side || (apart == 1 && other / side == cell / side))) {
                    reached |= UINT32_C(1) << i;
                    stack[height++] = other;
                }
            }
        }
    }
}

/* Its sum goes in the first of its cells that has fewest, below any that are there. */
static void outline_cage(const Sheet *sheet, const House *cage, uint16_t *sums_in)
{
    static const int steps[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Label sum = label_of("%u", cage->sum);
    const double size = fmax(sheet->pitch * 0.28, 7);
    uint32_t labelled = 0;
    for (uint32_t i = 0; i < cage->size; i++) {
        const uint32_t cell = cage->cells[i], best = cage->cells[labelled];
        if (sums_in[cell] != sums_in[best] ? sums_in[cell] < sums_in[best] : cell < best)
            labelled = i;
        for (size_t k = 0; k < COUNT_OF(steps); k++)
            if (!has_near(sheet, cage, cell, steps[k][0], steps[k][1]))
                outline_side(sheet, cage, cell, steps[k][0], steps[k][1]);
    }
    join_parts(sheet, cage, labelled);
    picture_path(sheet->picture, CLASS("cage") LINE(QUIET, 1) " stroke-dasharray=\"3 2\"", NULL);
    const uint32_t cell = cage->cells[labelled];
    const Spot corner = spot_in(sheet, cell, 0.05 + 0.3 * (sums_in[cell]++ % 3), 0.05);
    picture_rect(sheet->picture, (Frame){corner.x, corner.y, text_width(sum.text, size), size},
                 FILL("#fff"), NULL);
    picture_text(sheet->picture, (Spot){corner.x, corner.y + size / 2}, size, CLASS("sum"),
                 sum.text);
}

static void write_symbol(const Sheet *sheet, uint32_t cell, uint32_t symbol, const char *style)
{
    const bool has_sums = sheet->sudoku->listed_count > 0;
    picture_text(sheet->picture, spot_in(sheet, cell, has_sums ? 0.56 : 0.5, 0.5),
                 sheet->pitch * (has_sums ? 0.52 : 0.6), style,
                 sudoku_symbol_name(sheet->sudoku, symbol).text);
}

static void draw_puzzle(const Sheet *sheet, const Houses *houses)
{
    const Sudoku *const sudoku = sheet->sudoku;
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        if (sudoku->cells[cell] != BLANK)
            picture_square(sheet->picture, spot_in(sheet, cell, 0, 0), sheet->pitch);
    picture_path(sheet->picture, FILL("#dfe3e9"), NULL);
    shade_houses(sheet, houses);
    rule_lines(sheet);
    uint16_t sums_in[SUDOKU_MAX_CELLS] = {0};
    for (uint32_t i = 0; i < sudoku->listed_count; i++)
        if (sudoku->listed[i].kind == HOUSE_CAGE)
            outline_cage(sheet, &sudoku->listed[i], sums_in);
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        if (sudoku->cells[cell] != BLANK)
            write_symbol(sheet, cell, sudoku->cells[cell], CLASS("given") CENTRED BOLD);
}

static void write_caption(const Scene *scene, Buffer *caption)
{
    const Sudoku *const sudoku = scene->instance;
    bool is_filled[SUDOKU_MAX_CELLS] = {false}, has_guess = false;
    uint32_t blanks = 0;
    for (size_t i = 0; i < scene->placed.count; i++) {
        is_filled[scene->placed.at[i].move.place] = true;
        has_guess |= scene->placed.at[i].guess;
    }
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        blanks += sudoku->cells[cell] == BLANK && !is_filled[cell];
    buffer_printf(caption, "Givens are shaded%s.", has_guess ? ", guesses circled" : "");
    if (blanks > 0)
        buffer_printf(caption, " %s.", label_counted(blanks, "blank").text);
}

/* Below the grid, since most of them leave no mark on it. */
static void name_rules(const Sudoku *sudoku, Picture *picture)
{
    enum { SIZE = 11, HEIGHT = 18 };
    Label names = {""};
    for (uint32_t rules = sudoku->rules; rules; rules &= rules - 1)
        names = label_of("%s%s%s", names.text, names.text[0] ? ", " : "",
                         house_kinds[__builtin_ctz(rules)].rule);
    picture_text(picture, (Spot){MARGIN, picture->height + HEIGHT / 2.0}, SIZE, FILL(QUIET),
                 names.text);
    picture->height += HEIGHT;
    picture->width = fmax(picture->width, MARGIN + text_width(names.text, SIZE));
}

void sudoku_draw(const Scene *scene, Picture *picture)
{
    const Sudoku *const sudoku = scene->instance;
    const double least_pitch = sudoku_has_cages(sudoku) ? 28 : 16;
    const Sheet sheet = {
        sudoku, fmax(fmin(floor((PICTURE_WIDTH - MARGIN - 4.0) / sudoku->side), 56), least_pitch),
        picture};
    const double pitch = sheet.pitch;
    Houses houses;
    if (!sudoku_list_houses(sudoku, &picture->scratch, &houses))
        return;
    draw_puzzle(&sheet, &houses);
    for (size_t i = 0; i < scene->placed.count; i++) {
        const Placed placed = scene->placed.at[i];
        const uint32_t cell = placed.move.place;
        const Spot corner = spot_in(&sheet, cell, 0, 0);
        if (placed.fresh)
            picture_rect(picture, (Frame){corner.x + 1.5, corner.y + 1.5, pitch - 3, pitch - 3},
                         FRESH " fill-opacity=\"0.6\"", NULL);
        if (placed.guess)
            picture_circle(picture, spot_in(&sheet, cell, 0.5, 0.5), pitch / 2 - 2,
                           LINE("#b3261e", 1.5));
        if (sudoku->cells[cell] == BLANK)
            write_symbol(&sheet, cell, placed.move.value, CLASS("placed") CENTRED FILL("#14507a"));
    }
    picture->width = picture->height = MARGIN + sudoku->side * pitch + 4;
    if (sudoku->rules)
        name_rules(sudoku, picture);
    buffer_printf(&picture->title, "A grid of side %u", sudoku->side);
    write_caption(scene, &picture->caption);
}
