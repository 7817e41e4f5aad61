/* Exact cover needs no reduction: the engine's solutions are the witnesses. */
#include "problems/cover/cover.h"
#include "dlx/algorithm_x.h"
#include "reductions/reduction.h"

static void narrate(const void *context, const DlxEvent *event, const Search *search)
{
    const Matrix *const matrix = context;
    Buffer item = {0}, option = {0};
    if (event->item < matrix->item_names.count)
        buffer_add_text(&item, names_at(&matrix->item_names, event->item));
    else
        buffer_printf(&item, "%u", event->item + 1);
    if (event->kind == DLX_TRIES) {
        cover_write_option(matrix, event->option, &option);
        trace_move(search, (Move){.place = event->option});
        SAY(search, "item %s: %s %s", buffer_text(&item), event->choices > 1 ? "try" : "only",
            buffer_text(&option));
    } else {
        SAY(search, "item %s %s", buffer_text(&item),
            event->kind == DLX_CLOSES ? "has enough" : "cannot be covered");
    }
    buffer_free(&item);
    buffer_free(&option);
}

static void solve(const Matrix *matrix, DlxMethod *method, Search *search)
{
    const DlxJob job = {.matrix = matrix,
                        .goal = search->request.goal,
                        .context = matrix,
                        .decode = search_found_as_is,
                        .narrate = narrate};
    method(&job, search);
}

static void solve_by_engine(const void *instance, Search *search)
{
    solve(instance, dlx_search, search);
}

static void solve_by_algorithm_x(const void *instance, Search *search)
{
    solve(instance, algorithm_x, search);
}

static bool suits_algorithm_x(const void *instance)
{
    return algorithm_x_takes(instance);
}

const Solver dlx_cover = {dlx_rules, DLX_RULE_COUNT, solve_by_engine, .splits = true};
const Solver algorithm_x_cover = {algorithm_x_rules, ALGORITHM_X_RULE_COUNT, solve_by_algorithm_x,
                                  .applies = suits_algorithm_x};
