#include "dfs/sudoku/shaped/sums.h"

enum { MOST_DERIVED_CELLS = 8 }; /* a longer equation hardly ever narrows a cell */

typedef struct Deriving {
    const Sudoku *sudoku;
    Search *search;
    Equations *equations; /* the cages come first */
    uint32_t cage_count;
    uint8_t inside[SUDOKU_MAX_LISTED]; /* of each cage: its cells in the area at hand */
} Deriving;

/* Which of the cages that reach into an area are taken from it. */
typedef enum Taking { WHOLLY_INSIDE, MOSTLY_INSIDE, ALL_THAT_TOUCH, TAKINGS } Taking;

/* Some houses' cells, less some cages': each cell counts 1, 0 or -1 times. */
typedef struct Balance {
    int64_t total;
    uint32_t size; /* of the cells that count */
    int8_t times[SUDOKU_MAX_CELLS];
} Balance;

/* A cage that overlaps one that has been taken is passed over. */
static void take_cages(const Deriving *deriving, Taking taking, const Balance *area,
                       Balance *balance)
{
    for (uint32_t k = 0; k < deriving->cage_count; k++) {
        const Equation *const cage = &deriving->equations->at[k];
        const uint32_t inside = deriving->inside[k];
        bool is_free = inside >= (uint32_t[TAKINGS]){cage->size, cage->size / 2 + 1, 1}[taking];
        for (uint32_t i = 0; is_free && i < cage->size; i++)
            is_free = balance->times[cage->cells[i]] == area->times[cage->cells[i]];
        if (!is_free)
            continue;
        balance->total -= cage->total;
        balance->size += cage->size - 2 * inside;
        for (uint32_t i = 0; i < cage->size; i++)
            balance->times[cage->cells[i]]--;
    }
}

/* Of an equation and its negative, the one whose first cell is added. */
static Equation to_equation(const Balance *balance, uint32_t cell_count)
{
    int sign = balance->size == 0;
    for (uint32_t cell = 0; sign == 0; cell++)
        sign = balance->times[cell] > 0 ? 1 : -(balance->times[cell] < 0);
    Equation equation = {sign * balance->total, .is_derived = true};
    for (int times = sign, turn = 0; turn < 2; turn++, times = -times) {
        equation.added = equation.size;
        for (uint32_t cell = 0; cell < cell_count && equation.size < balance->size; cell++)
            if (balance->times[cell] == times)
                equation.cells[equation.size++] = (uint16_t)cell;
    }
    return equation;
}

static bool is_known(const Equations *equations, const Equation *equation)
{
    for (const Equation *each = equations->at; each < equations->at + equations->count; each++)
        if (each->total == equation->total && each->size == equation->size &&
            each->added == equation->added &&
            memcmp(each->cells, equation->cells, each->size * sizeof *each->cells) == 0)
            return true;
    return equation->size == 0 && equation->total == 0;
}

/* Adds a house that has none of the area's cells. */
static void widen(Deriving *deriving, Balance *area, const House *house)
{
    area->total += house->size * (house->size + 1) / 2;
    area->size += house->size;
    for (uint32_t i = 0; i < house->size; i++)
        area->times[house->cells[i]] = 1;
    for (uint32_t k = 0; k < deriving->cage_count; k++) {
        const Equation *const cage = &deriving->equations->at[k];
        int inside = 0;
        for (uint32_t i = 0; i < cage->size; i++)
            inside += area->times[cage->cells[i]];
        deriving->inside[k] = (uint8_t)inside;
    }
}

static bool derive(const Deriving *deriving, const Balance *area)
{
    const uint32_t cell_count = deriving->sudoku->side * deriving->sudoku->side;
    for (Taking taking = 0; taking < TAKINGS; taking++) {
        Balance balance = *area;
        take_cages(deriving, taking, area, &balance);
        if (balance.total == area->total || balance.size > MOST_DERIVED_CELLS)
            continue;
        const Equation equation = to_equation(&balance, cell_count);
        if (!is_known(deriving->equations, &equation))
            (void)PUSH(&deriving->search->memory, *deriving->equations, equation);
    }
    return search_work(deriving->search, cell_count + 64 * deriving->cage_count);
}

bool sums_list(const Sudoku *sudoku, const Houses *houses, Search *search, Equations *equations)
{
    const uint32_t side = sudoku->side;
    for (uint32_t i = 0; i < sudoku->listed_count; i++) {
        const House *const cage = &sudoku->listed[i];
        Equation equation = {cage->sum, cage->size, .added = cage->size};
        memcpy(equation.cells, cage->cells, sizeof equation.cells);
        if (cage->kind == HOUSE_CAGE)
            (void)PUSH(&search->memory, *equations, equation);
    }
    /* The areas are the runs of rows, of columns and of boxes. */
    Deriving deriving = {sudoku, search, equations, .cage_count = (uint32_t)equations->count};
    for (uint32_t first = 0; deriving.cage_count > 0 && first < 3 * side; first++) {
        Balance area = {0};
        for (uint32_t last = first; last / side == first / side; last++) {
            widen(&deriving, &area, &houses->at[last]);
            if (!derive(&deriving, &area))
                return false;
        }
    }
    return search_running(search);
}
