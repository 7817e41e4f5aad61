#include "dfs/sudoku/shaped/grid.h"

#include "core/random.h"

/* What a contradiction adds to the activity of the cell that was guessed at, of those where it came
 * to light, and of those that were filled on the way. */
enum { FIRST_ACTIVITY = 3, IF_GUESSED = 6, IF_CULPRIT = 3, IF_FILLED = 1 };

Board *grid_open(Grid *grid, const Sudoku *sudoku, Search *search)
{
    Memory *const memory = &search->memory;
    const uint32_t cell_count = sudoku->side * sudoku->side;
    size_t count = 1; /* each guess fills a blank */
    Board *boards;
    Symbols *candidates;
    *grid = (Grid){search, sudoku, .cell_count = cell_count};
    for (uint32_t cell = 0; cell < cell_count; cell++)
        count += sudoku->cells[cell] == BLANK;
    if (!network_build(&grid->network, sudoku, search) || !ALLOCATE(memory, boards, count) ||
        !ALLOCATE(memory, candidates, count * cell_count) ||
        !propagator_open(&grid->propagator, &grid->network, memory))
        return NULL;
    for (size_t i = 0; i < count; i++)
        boards[i].candidates = candidates + i * cell_count;
    for (uint32_t cell = 0; cell < cell_count; cell++)
        propagator_set(&grid->propagator, candidates, cell, sudoku_candidates(sudoku, cell));
    return boards;
}

bool grid_write(Grid *grid, Board *board, const Symbols *candidates)
{
    bool changed = false;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        if (board->candidates[cell] == candidates[cell])
            continue;
        propagator_set(&grid->propagator, board->candidates, cell, candidates[cell]);
        changed = true;
    }
    return changed;
}

void grid_guess(Grid *grid, Board *copy, const Board *board, Place place, Symbols symbol)
{
    search_work(grid->search, 64 * grid->cell_count * grid->network.task_words);
    grid_read(grid, board, copy->candidates);
    grid->last_guess = place;
    propagator_set(&grid->propagator, copy->candidates, place, symbol);
}

bool grid_is_full(const Grid *grid, const Board *board)
{
    Symbols spare = 0;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        spare |= board->candidates[cell] & (board->candidates[cell] - 1);
    return spare == 0;
}

/* Any open cell will do. Few candidates make few branches, and a cell that has had a part in many
 * contradictions is likely to fail soon: the heuristic known as dom/wdeg. */
static Place best_cell(const Grid *grid, const Board *board, RuleSet rules_off)
{
    Place best = 0;
    uint64_t best_size = 1, best_activity = 0;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        const Symbols symbols = board->candidates[cell];
        if (!several(symbols))
            continue;
        const uint64_t size =
            is_on(FEWEST_CANDIDATES, rules_off) ? (uint64_t)__builtin_popcount(symbols) : 1;
        const uint64_t activity =
            FIRST_ACTIVITY + (is_on(ACTIVITY, rules_off) ? grid->activity[cell] : 0);
        if (activity * best_size > best_activity * size) {
            best = cell;
            best_size = size;
            best_activity = activity;
        }
    }
    return best;
}

Place grid_choose(Grid *grid, const Board *board)
{
    (void)prune(grid->search, FEWEST_CANDIDATES); /* it acts on every choice; this counts it */
    return best_cell(grid, board, grid->search->request.rules_off);
}

Place grid_choose_for_split(const Grid *grid, const Board *board)
{
    return best_cell(grid, board, RULE_BIT(ACTIVITY));
}

void grid_bump_activity(Grid *grid, const Board *before, const Board *failed)
{
    const Culprits culprits = grid->propagator.culprits;
    grid->activity[grid->last_guess] += IF_GUESSED;
    for (uint32_t i = 0; i < culprits.count; i++)
        grid->activity[culprits.cells[i]] += IF_CULPRIT;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        if (several(before->candidates[cell]) && !several(failed->candidates[cell]))
            grid->activity[cell] += IF_FILLED;
}

void grid_trace_dead_end(const Grid *grid, const Board *board)
{
    const Culprits culprits = grid->propagator.culprits;
    (void)board;
    if (culprits.house)
        trace_words(grid->search, "%s cannot be completed",
                    sudoku_house_name(grid->sudoku, culprits.house).text);
    else if (culprits.count == 1)
        trace_words(grid->search, "%s has no candidate",
                    sudoku_cell_name(grid->sudoku, culprits.cells[0]).text);
    else
        trace_words(grid->search, "a sum cannot be made");
}

/* Two symbols that are candidates in just the same cells can be swapped in any way of finishing
 * the board, unless an open cell is still to be added up. */
Symbols grid_equal_symbols(const Grid *grid, const Board *board, Symbols symbols)
{
    const Symbols first = symbols & -symbols;
    for (uint32_t cell = 0; symbols != first && cell < grid->cell_count; cell++) {
        const Symbols here = board->candidates[cell];
        if (several(here))
            symbols &= grid->network.is_caged[cell] ? first : here & first ? here : ~here;
    }
    return symbols;
}

/* ---- The memo ---- */

/* A filled cell has left the candidates of its peers, and then matters only to a sum. */
static Symbols key_at(const Grid *grid, const Board *board, uint32_t cell)
{
    const Symbols symbols = board->candidates[cell];
    return several(symbols) || grid->network.is_caged[cell] ? symbols : 0;
}

void grid_memo_open(Grid *grid)
{
    enum { MEMO_BYTES = 2 << 20 }; /* boards recur soon or never */
    grid->memo_entry_bytes = sizeof(MemoEntry) + (grid->cell_count + 1) / 2 * sizeof(uint64_t);
    grid->memo_entries = MEMO_BYTES / grid->memo_entry_bytes;
    grid->memo = memory_try_alloc(&grid->search->memory, MEMO_BYTES, 1);
}

MemoEntry *grid_memo_entry(const Grid *grid, const Board *board)
{
    uint32_t hash = 0;
    if (!grid->memo)
        return NULL;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        hash = hash * 0x01000193 + key_at(grid, board, cell);
    return (void *)(grid->memo + scramble(hash) % grid->memo_entries * grid->memo_entry_bytes);
}

bool grid_memo_matches(const Grid *grid, const MemoEntry *entry, const Board *board)
{
    Symbols different = 0;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        different |= entry->key[cell] ^ key_at(grid, board, cell);
    return different == 0;
}

void grid_memo_write(const Grid *grid, MemoEntry *entry, const Board *board, uint64_t solutions)
{
    for (uint32_t cell = 0; cell < grid->cell_count; cell++)
        entry->key[cell] = key_at(grid, board, cell);
    entry->solutions = solutions;
}
