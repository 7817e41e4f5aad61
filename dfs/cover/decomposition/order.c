/* The order in which to branch on items: the reverse of an elimination order, as in a
 * sparse Cholesky factorisation. The items that are eliminated last separate the graph, so to
 * branch on them first makes it fall apart soon, into parts with short boundaries that recur. */
#include "dfs/cover/decomposition/root.h"

#include <math.h>
#include <string.h>

#include "dfs/cover/tournament.h"

/* Neighbours beyond this many are ignored, which bounds the time and the memory.
 * No search could finish with so wide a separator, unless forced moves cut it short. */
enum { MOST_DEGREE = 64 };

/* Items are eliminated phase by phase. */
typedef enum VertexPhase {
    NOT_BRANCHABLE, /* a secondary item that may get no colour: it only joins its neighbours */
    CONSTRAINT,     /* a primary item with secondary neighbours alone: to branch on one of their
                       colours decides less at once, and so leaves shorter boundaries */
    BRANCHABLE,
    ELIMINATED,
} VertexPhase;

typedef struct Vertex {
    uint32_t neighbours[MOST_DEGREE];
    uint32_t degree;
    uint32_t fill; /* the edges that it would add, as of the last change to its own */
    VertexPhase phase;
} Vertex;

/* Which item to eliminate next. None suits every graph, so each is tried. */
typedef enum Heuristic { LEAST_FILL, LEAST_DEGREE, LAST_LISTED, HEURISTIC_COUNT } Heuristic;

typedef struct Elimination {
    SparseResidual *residual;
    const uint32_t *branchable; /* by item; not 0 if so */
    Heuristic heuristic;
    Vertex *vertices;
    Tournament next;
    bool *seen; /* by item; false between calls */
} Elimination;

/* Every solution gives an item a colour if all the options of an unsatisfied neighbour do. `uses`
 * is all 0, before and after. */
static void mark_coloured(const SparseResidual *residual, uint32_t item, uint32_t *uses,
                          uint32_t *priority)
{
    const Graph *const graph = residual->graph;
    const Job *const job = graph->job;
    uint32_t live = 0;
    for (uint32_t use = job->first_use[item]; use < job->first_use[item + 1]; use++) {
        const uint32_t option = job->uses[use].option;
        if (!is_live(residual, graph->bit_of_option[option]))
            continue;
        const Entry *const entries = option_entries(job->matrix, option);
        for (uint32_t i = 0; i < job->matrix->options[option].length; i++)
            uses[entries[i].item] += entries[i].colour != NO_COLOUR;
        live++;
    }
    for (uint32_t i = graph->first_neighbour[item]; i < graph->first_neighbour[item + 1]; i++) {
        const uint32_t other = graph->neighbours[i];
        if (uses[other] == live)
            priority[other] = job->matrix->item_count - other;
        uses[other] = 0;
    }
}

static void make_vertex(const SparseResidual *residual, uint32_t item, bool branchable,
                        Vertex *vertex)
{
    const Graph *const graph = residual->graph;
    const uint32_t primaries = graph->job->matrix->primary_count;
    vertex->phase = !branchable ? NOT_BRANCHABLE : item < primaries ? CONSTRAINT : BRANCHABLE;
    for (uint32_t i = graph->first_neighbour[item]; i < graph->first_neighbour[item + 1]; i++) {
        const uint32_t other = graph->neighbours[i];
        if (vertex->degree == MOST_DEGREE || !is_open(residual, other))
            continue;
        vertex->neighbours[vertex->degree++] = other;
        if (other < primaries && vertex->phase == CONSTRAINT)
            vertex->phase = BRANCHABLE;
    }
}

static inline uint64_t score_of(const void *context, uint32_t item)
{
    const Elimination *const elimination = context;
    const Vertex *const vertex = &elimination->vertices[item];
    if (vertex->phase == ELIMINATED)
        return NO_SCORE;
    const uint32_t score =
        elimination->heuristic == LAST_LISTED ? ~item : vertex->fill << 8 | vertex->degree;
    return (uint64_t)vertex->phase << 32 | score;
}

/* Gives `item` the neighbours of one that has been eliminated, in its place. */
static void inherit(Vertex *vertices, uint32_t item, const Vertex *gone, bool *seen)
{
    Vertex *const vertex = &vertices[item];
    uint32_t degree = 0;
    for (uint32_t i = 0; i < vertex->degree; i++) {
        const uint32_t other = vertex->neighbours[degree] = vertex->neighbours[i];
        seen[other] = vertices[other].phase != ELIMINATED;
        degree += seen[other];
    }
    for (uint32_t i = 0; i < gone->degree && degree < MOST_DEGREE; i++) {
        const uint32_t other = gone->neighbours[i];
        if (other != item && !seen[other] && vertices[other].phase != ELIMINATED)
            vertex->neighbours[degree++] = other;
    }
    vertex->degree = degree;
    for (uint32_t i = 0; i < degree; i++)
        seen[vertex->neighbours[i]] = false;
}

/* Counts the pairs of an item's neighbours that are not neighbours. Returns the work. */
static uint64_t measure_fill(Vertex *vertices, uint32_t item, bool *seen)
{
    Vertex *const vertex = &vertices[item];
    uint64_t work = 0;
    vertex->fill = vertex->degree * (vertex->degree - 1);
    if (vertex->degree > MOST_DEGREE / 2)
        return 0;
    for (uint32_t i = 0; i < vertex->degree; i++)
        seen[vertex->neighbours[i]] = true;
    for (uint32_t i = 0; i < vertex->degree; i++) {
        const Vertex *const other = &vertices[vertex->neighbours[i]];
        for (uint32_t j = 0; j < other->degree; j++)
            vertex->fill -= seen[other->neighbours[j]];
        work += other->degree;
    }
    for (uint32_t i = 0; i < vertex->degree; i++)
        seen[vertex->neighbours[i]] = false;
    return work;
}

static void rescore(Elimination *elimination, uint32_t item)
{
    tournament_touch(&elimination->next, item);
    if (elimination->heuristic == LEAST_FILL)
        elimination->residual->work += measure_fill(elimination->vertices, item, elimination->seen);
}

static void begin(Elimination *elimination)
{
    const uint32_t items = elimination->residual->graph->job->matrix->item_count;
    for (uint32_t item = 0; item < items; item++) {
        Vertex *const vertex = &elimination->vertices[item];
        vertex->degree = vertex->fill = 0;
        vertex->phase = ELIMINATED;
        if (is_open(elimination->residual, item))
            make_vertex(elimination->residual, item, elimination->branchable[item], vertex);
    }
    for (uint32_t item = 0; item < items; item++)
        rescore(elimination, item);
}

/* Returns the size of the search, if each neighbour that an item has left could be in two states.
 * It gives up once that is over `least`.
 */
static double eliminate_all(Elimination *elimination, uint32_t *priority, double least)
{
    SparseResidual *const residual = elimination->residual;
    double size = 0;
    uint32_t turn = 0;
    uint32_t item;
    begin(elimination);
    while ((item = tournament_winner(&elimination->next, score_of, elimination)) != NO_ITEM) {
        Vertex *const gone = &elimination->vertices[item];
        const uint64_t before = residual->work;
        priority[item] = gone->phase == NOT_BRANCHABLE ? 0 : ++turn;
        size += ldexp(1, (int)gone->degree);
        gone->phase = ELIMINATED;
        tournament_touch(&elimination->next, item);
        for (uint32_t i = 0; i < gone->degree; i++)
            inherit(elimination->vertices, gone->neighbours[i], gone, elimination->seen);
        for (uint32_t i = 0; i < gone->degree; i++)
            rescore(elimination, gone->neighbours[i]);
        residual->work += 200 + 3 * (uint64_t)gone->degree * gone->degree;
        if (size > least || !search_work(residual->graph->job->search, residual->work - before))
            break;
    }
    return size;
}

/* Replaces the priorities by those of the best heuristic. It tries no more once one is good enough.
 */
static void order_by_elimination(SparseResidual *residual, uint32_t *priority)
{
    enum { SMALL_SEARCH = 1 << 16 };
    Search *const search = residual->graph->job->search;
    const uint32_t items = residual->graph->job->matrix->item_count;
    Elimination elimination = {.residual = residual, .branchable = priority};
    uint32_t *trial;
    if (!ALLOCATE(&search->memory, elimination.vertices, items) ||
        !ALLOCATE(&search->memory, elimination.seen, items) ||
        !ALLOCATE(&search->memory, trial, items) ||
        !tournament_init(&elimination.next, &search->memory, items))
        return;
    for (double least = INFINITY;
         elimination.heuristic < HEURISTIC_COUNT && least > SMALL_SEARCH && search_running(search);
         elimination.heuristic++) {
        const double size = eliminate_all(&elimination, trial, least);
        if (size < least)
            memcpy(priority, trial, items * sizeof *priority);
        least = fmin(least, size);
    }
    memory_free(&search->memory, elimination.vertices);
}

bool prioritise_items(SparseResidual *residual, uint32_t *priority)
{
    const Matrix *const matrix = residual->graph->job->matrix;
    Search *const search = residual->graph->job->search;
    uint32_t *uses;
    if (!ALLOCATE(&search->memory, uses, matrix->item_count))
        return false;
    for (uint32_t item = 0; item < matrix->primary_count; item++) {
        priority[item] = matrix->item_count - item;
        if (matrix->features & FEATURE_COLOURS && need_of(residual, item) > 0)
            mark_coloured(residual, item, uses, priority);
    }
    memory_free(&search->memory, uses);
    if (prune(search, COVER_ELIMINATION_ORDER))
        order_by_elimination(residual, priority);
    return search_running(search);
}
