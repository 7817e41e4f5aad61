#include "reductions/tiling/burnside.h"

#include <stdlib.h>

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

/* Each term of the sum is a search of its own, since its solutions are not the caller's. */
typedef struct Term {
    Search *outer;
    uint64_t nodes, guesses; /* charged to the outer search so far */
    double part_done;
} Term;

static double part_of_term_done(const void *term)
{
    return ((const Term *)term)->part_done;
}

static bool charge(void *context, const Search *inner)
{
    Term *const term = context;
    const Term before = *term;
    term->nodes = inner->counters.nodes;
    term->guesses = inner->counters.guesses;
    if (inner->estimate)
        term->part_done = inner->estimate(inner->estimate_state);
    return search_enter_many(term->outer, term->nodes - before.nodes,
                             term->guesses - before.guesses) &&
           search_poll(term->outer);
}

static bool count_one(const void *context, const Witness *cover, Search *search)
{
    (void)context;
    return search_found(search, cover);
}

static bool add_term(const Placements *placements, const uint32_t *symmetry, Search *search,
                     Count *sum)
{
    Term term = {.outer = search};
    Search inner;
    const size_t room = search->memory.limit ? memory_left(&search->memory) + 1 : 0;
    search_begin(&inner, &(Request){.goal = GOAL_COUNT,
                                    .rules_off = search->request.rules_off,
                                    .limits.bytes = room,
                                    .context = &term,
                                    .on_poll = charge});
    if (!symmetry) { /* the identity's term is nearly all the work */
        search->estimate = part_of_term_done;
        search->estimate_state = &term;
    }
    Matrix matrix = matrix_new(&inner.memory);
    if (tiling_encode(placements, (TilingEncoding){.symmetry = symmetry}, &matrix))
        dlx_search(&(DlxJob){.matrix = &matrix, .goal = GOAL_COUNT, .decode = count_one}, &inner);
    search_end(&inner);
    Counters *const counters = &search->counters;
    for (uint32_t rule = 0; rule < MAX_RULES; rule++)
        counters->fired[rule] += inner.counters.fired[rule];
    if (matrix.entry_count >= counters->entries) {
        counters->items = matrix.item_count;
        counters->options = matrix.option_count;
        counters->entries = matrix.entry_count;
    }
    const bool counted =
        charge(&term, &inner) &&
        (search_status(&inner) != STATUS_LIMIT || search_stop(search, STOP_MEMORY)) &&
        search_total(&inner, &search->memory, sum);
    search->estimate = NULL;
    search->estimate_state = NULL;
    search_release(&inner);
    return counted;
}

static void report_mean(Count *sum, uint32_t terms, Search *search)
{
    const size_t word_count = (sum->length * GMP_NUMB_BITS + 63) / 64;
    uint64_t *words;
    if (sum->length == 0 || !ALLOCATE(&search->memory, words, word_count))
        return;
    mpn_divrem_1(sum->limbs, 0, sum->limbs, (mp_size_t)sum->length, terms);
    for (size_t i = 0; i < sum->length; i++)
        words[i * GMP_NUMB_BITS / 64] |= (uint64_t)sum->limbs[i] << (i * GMP_NUMB_BITS % 64);
    search_found_words(search, words, word_count);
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
    report_mean(&sum, symmetries->count, search);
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
