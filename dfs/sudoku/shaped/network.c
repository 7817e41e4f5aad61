#include "dfs/sudoku/shaped/network.h"

/* A cage with more sets than this is only an equation. No cage of a 16x16 has so many. */
enum { MOST_SETS = 600 };

/* Lists the sets that add `wanted` symbols from 1 to `largest`, with this sum, to those `chosen`.
 */
static void list_sets(Unit *unit, Memory *memory, Symbols chosen, uint32_t largest, uint32_t wanted,
                      int64_t sum)
{
    if (wanted == 0 && sum == 0)
        (void)PUSH(memory, unit->sets, chosen);
    const int64_t least = wanted * (wanted + 1) / 2;
    for (; wanted > 0 && largest >= wanted && sum >= least &&
           sum <= least + wanted * (largest - wanted) && unit->sets.count <= MOST_SETS;
         largest--)
        list_sets(unit, memory, chosen | UINT32_C(1) << (largest - 1), largest - 1, wanted - 1,
                  sum - largest);
}

/* False if it has too many sets to be one. */
static bool add_unit(Network *network, const House *house, uint32_t side, RuleSet rules,
                     Memory *memory)
{
    Unit unit = {*house, .rules = rules};
    list_sets(&unit, memory, 0, side, house->size,
              house->kind == HOUSE_CAGE ? house->sum : side * (side + 1) / 2);
    if (unit.sets.count <= MOST_SETS)
        return PUSH(memory, network->units, unit);
    memory_free(memory, unit.sets.at);
    return false;
}

/* Whether the equation says that some cells which all differ have a sum; they are then `cage`. */
static bool is_cage(const Network *network, const Equation *equation, House *cage)
{
    const bool adds = equation->added > 0;
    const int64_t sum = adds ? equation->total : -equation->total;
    if (equation->size == 0 || (adds && equation->added < equation->size) || sum < 0)
        return false;
    *cage = (House){HOUSE_CAGE, .sum = (uint32_t)sum, .size = equation->size};
    for (uint32_t i = 0; i < equation->size; i++) {
        cage->cells[i] = equation->cells[i];
        for (uint32_t k = 0; k < i; k++)
            if (!sudoku_shared_house(&network->houses, cage->cells[i], cage->cells[k]))
                return false;
    }
    return true;
}

/* Sets say more than an equation does, so each equation that is a cage becomes a unit. */
static void add_cages(Network *network, uint32_t side, Search *search)
{
    Memory *const memory = &search->memory;
    Equations *const equations = &network->equations;
    size_t kept = 0;
    for (size_t i = 0; i < equations->count && search_work(search, 8 * side * side * side); i++) {
        const Equation *const equation = &equations->at[i];
        const RuleSet rules = equation->is_derived ? RULE_BIT(INNIES_OUTIES) : 0;
        House cage;
        if (!is_cage(network, equation, &cage) || cage.size > side ||
            !add_unit(network, &cage, side, rules, memory))
            equations->at[kept++] = *equation;
    }
    equations->count = kept;
}

static void add_crossings(const Network *network, Unit *unit, uint32_t *places, Memory *memory)
{
    const Houses *const houses = &network->houses;
    bool is_inside[SUDOKU_MAX_CELLS] = {false};
    for (uint32_t place = 0; place < unit->house.size; place++) {
        const CellHouses of_cell = houses->of_cell[unit->house.cells[place]];
        is_inside[unit->house.cells[place]] = true;
        for (uint32_t i = 0; i < of_cell.count; i++)
            places[of_cell.at[i]] |= UINT32_C(1) << place;
    }
    for (size_t other = 0; other < houses->count; other++) {
        Crossing crossing = {.places = places[other]};
        places[other] = 0;
        for (uint32_t i = 0; several(crossing.places) && i < houses->at[other].size; i++)
            if (!is_inside[houses->at[other].cells[i]])
                crossing.others[crossing.other_count++] = houses->at[other].cells[i];
        if (crossing.other_count > 0)
            (void)PUSH(memory, unit->crossings, crossing);
    }
}

static bool list_peers(Network *network, uint32_t cell_count, Memory *memory)
{
    const Houses *const houses = &network->houses;
    uint32_t listed_for[SUDOKU_MAX_CELLS] = {0}; /* one more than the last cell that it was */
    uint16_t found[SUDOKU_MAX_CELLS];
    if (!ALLOCATE(memory, network->peers, cell_count))
        return false;
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        uint32_t count = 0;
        listed_for[cell] = cell + 1;
        for (uint32_t i = 0; i < houses->of_cell[cell].count; i++) {
            const House *const house = &houses->at[houses->of_cell[cell].at[i]];
            network->is_caged[cell] |= house->kind == HOUSE_CAGE;
            for (uint32_t place = 0; place < house->size; place++) {
                found[count] = house->cells[place];
                count += listed_for[house->cells[place]] != cell + 1;
                listed_for[house->cells[place]] = cell + 1;
            }
        }
        network->peers[cell] = (Peers){count, keep_bytes(memory, found, count * sizeof *found)};
    }
    return !memory->exhausted;
}

static void watch(Network *network, size_t task, const uint16_t *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        network->watches[cells[i] * network->task_words + task / 64] |= UINT64_C(1) << task % 64;
}

static bool set_watches(Network *network, uint32_t cell_count, Memory *memory)
{
    const size_t units = network->units.count, equations = network->equations.count;
    network->task_words = (2 * units + equations + 63) / 64;
    if (!ALLOCATE(memory, network->watches, cell_count * network->task_words))
        return false;
    for (size_t i = 0; i < units; i++)
        watch(network, i, network->units.at[i].house.cells, network->units.at[i].house.size);
    for (size_t i = 0; i < equations; i++)
        watch(network, units + i, network->equations.at[i].cells, network->equations.at[i].size);
    return true;
}

bool network_build(Network *network, const Sudoku *sudoku, Search *search)
{
    Memory *const memory = &search->memory;
    const Houses *const houses = &network->houses;
    const uint32_t side = sudoku->side;
    uint32_t *places;
    *network = (Network){0};
    if (!sudoku_list_houses(sudoku, memory, &network->houses) ||
        !ALLOCATE(memory, places, houses->count) ||
        !sums_list(sudoku, houses, search, &network->equations))
        return false;
    add_cages(network, side, search);
    for (const House *house = houses->at; house < houses->at + houses->count; house++)
        if (house->size == side && house->kind != HOUSE_CAGE)
            add_unit(network, house, side, 0, memory);
    for (size_t i = 0; i < network->units.count && search_work(search, 8 * houses->count); i++)
        add_crossings(network, &network->units.at[i], places, memory);
    return list_peers(network, side * side, memory) && set_watches(network, side * side, memory) &&
           search_running(search);
}
