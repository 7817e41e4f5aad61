/* Tiling as exact cover: each cell is an item, and each placement of a piece an option.
 *
 * Up to symmetry, `dlx` counts by Burnside's lemma. Where that cannot serve, as for a list, every
 * tiling is found, and one is reported unless an image of it has been. */
#include "reductions/reduction.h"

#include <string.h>

#include "core/share.h"
#include "dlx/algorithm_x.h"
#include "reductions/tiling/burnside.h"
#include "reductions/tiling/encode.h"

typedef struct Decoder {
    Placements placements;
    BoardSymmetries symmetries; /* none unless tilings are to be distinct */
    Names *reported;            /* the tilings so far, as their images under the identity */
    uint32_t *parts;
} Decoder;

static bool has_placement(const Decoder *decoder, uint32_t option)
{
    return option < decoder->placements.count;
}

/* Writes a cover's image as a witness, in `parts`. NULL is the identity. Returns its size in bytes.
 */
static size_t write_image(const Decoder *decoder, const Witness *cover, const uint32_t *cell_image)
{
    const Placements *const placements = &decoder->placements;
    for (size_t i = 0; i < cover->length; i++) {
        if (!has_placement(decoder, cover->numbers[i]))
            continue;
        const uint32_t *const cells = placement_cells(placements, cover->numbers[i]);
        const uint32_t size = placement_size(placements, cover->numbers[i]);
        const bool is_empty =
            placements->shapes[placements->list[cover->numbers[i]].shape].is_filler;
        uint32_t first = cell_image ? NO_CELL : cells[0];
        for (uint32_t k = 0; cell_image && k < size; k++)
            first = cell_image[cells[k]] < first ? cell_image[cells[k]] : first;
        for (uint32_t k = 0; k < size; k++)
            decoder->parts[cell_image ? cell_image[cells[k]] : cells[k]] =
                is_empty ? NO_CELL : first;
    }
    return placements->tiling->board.count * sizeof *decoder->parts;
}

/* Remembers the tiling if it is the first of its class. False too if the search must stop. */
static bool starts_a_class(const Decoder *decoder, const Witness *cover, Search *search)
{
    const char *const image = (const char *)decoder->parts;
    for (uint32_t i = 1; i < decoder->symmetries.count; i++) {
        const size_t bytes = write_image(decoder, cover, decoder->symmetries.images[i]);
        if (!search_work(search, 4 * bytes) ||
            names_find(decoder->reported, image, bytes) != NO_NAME)
            return false;
    }
    const size_t bytes = write_image(decoder, cover, decoder->symmetries.images[0]);
    return names_add(decoder->reported, &search->memory, image, bytes) != NO_NAME;
}

static bool decode(const void *context, const Witness *cover, Search *search)
{
    const Decoder *const decoder = context;
    const Placements *const placements = &decoder->placements;
    if (decoder->symmetries.count > 1 && !starts_a_class(decoder, cover, search)) {
        SAY(search, "an image of this tiling has been found before");
        return search_running(search);
    }
    write_image(decoder, cover, NULL);
    return search_found(search, &(Witness){0, decoder->parts, placements->tiling->board.count});
}

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    const Placements *const placements = &((const Decoder *)context)->placements;
    const Tiling *const tiling = placements->tiling;
    const bool is_cell = event->item < tiling->board.count;
    const CellName item = is_cell ? tiling_cell_name(tiling, event->item) : (CellName){"a piece"};
    if (event->kind == DLX_CLOSES) {
        SAY(search, "a piece gets no more copies");
    } else if (event->kind == DLX_STUCK) {
        SAY(search, "%s cannot be %s", item.text, is_cell ? "covered" : "used as it must be");
    } else if (!has_placement(context, event->option)) {
        SAY(search, "the copies of a piece are counted one cell further");
    } else {
        const uint32_t *const cells = placement_cells(placements, event->option);
        const Shape shape = placements->shapes[placements->list[event->option].shape];
        for (uint32_t k = 0; k < shape.size; k++)
            trace_move(search, (Move){cells[k], cells[0] + 1, shape.piece + 1});
        SAY(search, "%s has %u %s: %s %s from %s", item.text, event->choices,
            event->choices > 1 ? "options" : "option", event->choices > 1 ? "try" : "lay",
            tiling->pieces[shape.piece].name, tiling_cell_name(tiling, cells[0]).text);
    }
}

static void search_matrix(Decoder *decoder, DlxMethod *method, Search *search)
{
    const uint32_t cells = decoder->placements.tiling->board.count;
    Matrix matrix = matrix_new(&search->memory);
    search_begin_build(search);
    const bool built = tiling_encode(&decoder->placements,
                                     (TilingEncoding){.plain = method == algorithm_x}, &matrix) &&
                       ALLOCATE(&search->memory, decoder->parts, cells);
    search_end_build(search);
    if (built)
        method(&(DlxJob){.matrix = &matrix,
                         .goal = decoder->symmetries.count > 1 ? GOAL_LIST : search->request.goal,
                         .context = decoder,
                         .decode = decode,
                         .narrate = narrate},
               search);
}

/* Neither way can be divided among workers: a part of Burnside's sum is no whole number of classes,
 * and a class may have tilings in several parts. So the whole is one part, as it always is for
 * `algorithm-x`. */
static void search_up_to_symmetry(Decoder *decoder, DlxMethod *method, Search *search)
{
    struct Share *const share = search->share;
    if (share && method == dlx_search && !share_claim(search, 0))
        return;
    search->share = NULL;
    const bool wants_only_total = method == dlx_search && search->request.goal == GOAL_COUNT &&
                                  !search->request.max_solutions && !tracing(search);
    if (!wants_only_total || !burnside_count(&decoder->placements, &decoder->symmetries, search))
        search_matrix(decoder, method, search);
    search->share = share;
}

static void solve(const Tiling *tiling, DlxMethod *method, Search *search)
{
    Names reported = {0};
    Decoder decoder = {.reported = &reported};
    search_begin_build(search);
    const bool listed = placements_list(&decoder.placements, tiling, search) &&
                        (!tiling->distinct || search->request.goal == GOAL_BEST ||
                         symmetries_list(&decoder.symmetries, &tiling->board, &search->memory));
    search_end_build(search);
    if (listed && decoder.symmetries.count > 1)
        search_up_to_symmetry(&decoder, method, search);
    else if (listed)
        search_matrix(&decoder, method, search);
}

static void solve_by_engine(const void *instance, Search *search)
{
    solve(instance, dlx_search, search);
}

static void solve_by_algorithm_x(const void *instance, Search *search)
{
    solve(instance, algorithm_x, search);
}

const Solver dlx_tiling = {dlx_rules, DLX_RULE_COUNT, solve_by_engine, .splits = true};
const Solver algorithm_x_tiling = {algorithm_x_rules, ALGORITHM_X_RULE_COUNT,
                                   .solve = solve_by_algorithm_x};

bool reduce_tiling(const void *instance, MatrixChoice choice, Search *search, Matrix *matrix,
                   Buffer *remarks, Error *error)
{
    const Tiling *const tiling = instance;
    if (choice.candidate || (choice.encoding && strcmp(choice.encoding, "plain") != 0))
        return FAIL(error, "a tiling has its usual matrix, and the encoding plain");
    const TilingEncoding encoding = {.plain = choice.plain || choice.encoding, .named = true};
    Placements placements;
    if (!placements_list(&placements, tiling, search) ||
        !tiling_encode(&placements, encoding, matrix))
        return false;
    if (tiling->distinct && choice.class_size &&
        !(*choice.class_size = usual_class_size(&placements, search)))
        return false;
    buffer_printf(remarks,
                  "%s: that cell is covered. A piece's name: its copies are used.\n"
                  "An option lays one piece on the board.\n",
                  tiling_cell_name(tiling, 0).text);
    if (tiling_has_filler(tiling))
        buffer_add_text(
            remarks,
            "An option of just one cell, or with the item nothing, may leave that cell empty.\n");
    if (matrix->option_count > placements.count)
        buffer_add_text(remarks, "The options with a .step item count a piece's copies.\n");
    if (tiling->distinct)
        buffer_add_text(remarks,
                        "Its solutions are all the tilings, not only the distinct ones.\n");
    return true;
}
