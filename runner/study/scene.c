#include "runner/study/scene.h"

#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"
#include "runner/report/json.h"

enum { MOST_ITEMS_DRAWN = 2500, MOST_ENTRIES_DRAWN = 200000 };

typedef struct Scenery {
    const Problem *problem;
    json_t *(*describe)(const void *instance);
    Move (*move)(const void *instance, const uint32_t *witness, uint32_t number);
    uint32_t numbers_per_move;
} Scenery;

static json_t *numbers_to_json(const uint32_t *numbers, uint32_t count)
{
    json_t *const list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

json_t *move_to_json(Move move)
{
    const uint32_t numbers[] = {move.place, move.value, move.second_value};
    return numbers_to_json(numbers, move.second_value ? 3 : move.value ? 2 : 1);
}

static json_t *describe_sticks(const void *instance)
{
    const Sticks *const sticks = instance;
    return json_pack("{so}", "sizes", numbers_to_json(sticks->pieces, sticks->count));
}

static Move sticks_move(const void *instance, const uint32_t *witness, uint32_t piece)
{
    return (Move){witness[piece], ((const Sticks *)instance)->pieces[piece], 0};
}

static json_t *describe_kittens(const void *instance)
{
    const Kittens *const kittens = instance;
    return json_pack("{sosI}", "sizes", numbers_to_json(kittens->weights, kittens->count),
                     "capacity", (json_int_t)kittens->capacity);
}

static Move kittens_move(const void *instance, const uint32_t *witness, uint32_t kitten)
{
    return (Move){witness[kitten], ((const Kittens *)instance)->weights[kitten], 0};
}

static json_t *describe_cake(const void *instance)
{
    const Cake *const cake = instance;
    return json_pack("{sIsI}", "volume", (json_int_t)cake->volume, "layers",
                     (json_int_t)cake->layers);
}

static Move cake_move(const void *instance, const uint32_t *witness, uint32_t layer)
{
    (void)instance;
    return (Move){layer, witness[2 * layer], witness[2 * layer + 1]};
}

static json_t *describe_sudoku(const void *instance)
{
    const Sudoku *const sudoku = instance;
    json_t *const givens = json_array(), *const symbols = json_array();
    for (uint32_t cell = 0; cell < sudoku->side * sudoku->side; cell++)
        json_array_append_new(givens, json_integer(sudoku->cells[cell]));
    for (uint32_t symbol = 1; symbol <= sudoku->side; symbol++)
        json_array_append_new(symbols, json_text(sudoku_symbol_name(sudoku, symbol).text));
    return json_pack("{sisoso}", "box", (int)sudoku->box, "givens", givens, "symbols", symbols);
}

static Move sudoku_move(const void *instance, const uint32_t *witness, uint32_t cell)
{
    (void)instance;
    return (Move){cell, witness[cell], 0};
}

static json_t *names_to_json(const Names *names)
{
    json_t *const list = json_array();
    for (uint32_t i = 0; i < names->count; i++)
        json_array_append_new(list, json_text(names_at(names, i)));
    return list;
}

static json_t *option_to_json(const Matrix *matrix, uint32_t option)
{
    const Entry *const entries = option_entries(matrix, option);
    json_t *const list = json_array();
    for (uint32_t i = 0; i < matrix->options[option].length; i++) {
        const uint32_t numbers[] = {entries[i].item, entries[i].weight, entries[i].colour};
        json_array_append_new(list, numbers_to_json(numbers, entries[i].colour ? 3 : 2));
    }
    return list;
}

static json_t *describe_cover(const void *instance)
{
    const Matrix *const matrix = instance;
    if (matrix->item_count > MOST_ITEMS_DRAWN || matrix->entry_count > MOST_ENTRIES_DRAWN)
        return NULL;
    json_t *const room = json_array(), *const options = json_array();
    for (uint32_t item = 0; item < matrix->item_count; item++)
        json_array_append_new(room, json_integer((json_int_t)matrix->items[item].high));
    for (uint32_t option = 0; option < matrix->option_count; option++)
        json_array_append_new(options, option_to_json(matrix, option));
    return json_pack("{sosisososo}", "items", names_to_json(&matrix->item_names), "primary",
                     (int)matrix->primary_count, "room", room, "colours",
                     names_to_json(&matrix->colour_names), "options", options);
}

static Move cover_move(const void *instance, const uint32_t *witness, uint32_t number)
{
    (void)instance;
    return (Move){.place = witness[number]};
}

static const Scenery sceneries[] = {
    {&sticks_problem, describe_sticks, sticks_move, 1},
    {&kittens_problem, describe_kittens, kittens_move, 1},
    {&cake_problem, describe_cake, cake_move, 2},
    {&sudoku_problem, describe_sudoku, sudoku_move, 1},
    {&cover_problem, describe_cover, cover_move, 1},
};

static json_t *witness_to_json(const Scenery *scenery, const Exhibit *exhibit)
{
    const Witness *const witness = &exhibit->witness;
    json_t *const moves = json_array();
    for (uint32_t i = 0; i < witness->length / scenery->numbers_per_move; i++)
        json_array_append_new(moves,
                              move_to_json(scenery->move(exhibit->instance, witness->numbers, i)));
    return moves;
}

json_t *scene_to_json(const Problem *problem, const Exhibit *exhibit)
{
    for (const Scenery *scenery = sceneries; scenery < sceneries + COUNT_OF(sceneries); scenery++) {
        if (scenery->problem != problem)
            continue;
        json_t *const scene = scenery->describe(exhibit->instance);
        if (scene && exhibit->has_witness)
            json_object_set_new(scene, "witness", witness_to_json(scenery, exhibit));
        return scene;
    }
    return NULL;
}
