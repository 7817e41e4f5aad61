#include "reductions/tiling/burnside.h"

#include <stdlib.h>

#include "core/subsearch.h"
#include "dlx/dlx.h"
#include "reductions/tiling/encode.h"

/* Numbers the placements by their cells. */
static bool index_placements(const Placements *placements, Names *index, Search *search)
{
    for (uint32_t i = 0; i < placements->count; i++)
        if (!search_work(search, (uint64_t)16 * placement_size(placements, i)) ||
            names_add(index, &search->memory, (const char *)placement_cells(placements, i),
                      placement_size(placements, i) * sizeof(uint32_t)) == NO_NAME)
            return false;
    return true;
}

/* Where a symmetry takes each placement. NULL unless it takes all those of a shape to those of one
 * with as many copies, for only then does it take every tiling to a tiling. */
static uint32_t *permute_placements(const Placements *placements, const Names *index,
                                    const uint32_t *cell_image, Search *search)
{
    const Placement *const list = placements->list;
    uint32_t *image, *cells;
    if (!ALLOCATE(&search->memory, image, placements->count) ||
        !ALLOCATE(&search->memory, cells, placements->tiling->board.count))
        return NULL;
    for (uint32_t i = 0; i < placements->count; i++) {
        const uint32_t size = placement_size(placements, i);
        for (uint32_t k = 0; k < size; k++)
            cells[k] = cell_image[placement_cells(placements, i)[k]];
        qsort(cells, size, sizeof *cells, compare_cell_numbers);
        image[i] = names_find(index, (const char *)cells, size * sizeof *cells);
        if (image[i] == NO_NAME || !search_work(search, (uint64_t)32 * size))
            return NULL;
        const Shape from = placements->shapes[list[i].shape];
        const Shape to = placements->shapes[list[image[i]].shape];
        if (from.copies != to.copies || from.unlimited != to.unlimited ||
            (i > 0 && list[i].shape == list[i - 1].shape &&
             list[image[i]].shape != list[image[i - 1]].shape))
            return NULL;
    }
    return image;
}

static bool count_one(const void *context, const Witness *cover, Search *search)
{
    (void)context;
    return search_found(search, cover);
}

/* The identity's term is nearly all the work. */
static bool add_term(const Placements *placements, const uint32_t *symmetry, Search *search,
                     Count *sum)
{
    Subsearch term = {search, GOAL_COUNT, .is_main = !symmetry};
    Search *const inner = subsearch_begin(&term);
    Matrix matrix = matrix_new(&inner->memory);
    if (tiling_encode(placements, (TilingEncoding){.symmetry = symmetry}, &matrix))
        dlx_search(&(DlxJob){.matrix = &matrix, .goal = GOAL_COUNT, .decode = count_one}, inner);
    const bool counted = subsearch_end(&term) && search_total(inner, &search->memory, sum);
    search_release(inner);
    return counted;
}

bool burnside_count(const Placements *placements, const BoardSymmetries *symmetries, Search *search)
{
    /* A cycle may weigh 2 on a shape's item, and the engine allows that only on an exact need. */
    for (uint32_t i = 0; i < placements->shape_count; i++)
        if (placements->shapes[i].unlimited && placements->shapes[i].copies > 0)
            return false;
    Names index = {0};
    const uint32_t *images[MOST_SYMMETRIES] = {NULL};
    bool holds = index_placements(placements, &index, search);
    for (uint32_t i = 1; holds && i < symmetries->count; i++)
        holds = (images[i] = permute_placements(placements, &index, symmetries->images[i], search));
    names_free(&index, &search->memory);
    if (!holds)
        return !search_running(search);
    Count sum = {0};
    /* If the identity has no tiling, then none has. */
    for (uint32_t i = 0; i < symmetries->count && (i == 0 || sum.length > 0); i++)
        if (!add_term(placements, images[i], search, &sum))
            return true;
    count_divide(&sum, symmetries->count);
    search_found_count(search, &sum);
    return true;
}

uint32_t usual_class_size(const Placements *placements, Search *search)
{
    BoardSymmetries symmetries = {0};
    Names index = {0};
    if (!symmetries_list(&symmetries, &placements->tiling->board, &search->memory) ||
        !index_placements(placements, &index, search))
        return 0;
    uint32_t size = 1;
    for (uint32_t i = 1; i < symmetries.count; i++)
        size += permute_placements(placements, &index, symmetries.images[i], search) != NULL;
    return search_running(search) ? size : 0;
}
