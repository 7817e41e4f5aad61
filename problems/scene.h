/* A scene describes an instance to the page of `study`, where the problem's draw.js draws it. */
#ifndef PROBLEMS_SCENE_H
#define PROBLEMS_SCENE_H

#include "core/search.h"
#include "problems/text/json.h"

/* Describes the instance in `scene`, an open JSON object, and adds the moves that make the witness,
 * which may be empty, to `moves`, an open list. False if the instance is too large to draw. */
typedef bool Describer(const void *instance, const Witness *witness, Buffer *scene, Buffer *moves);

/* Zeros at its end are left out. */
static inline void scene_add_move(Buffer *moves, Move move)
{
    const uint32_t numbers[] = {move.place, move.value, move.second_value};
    json_add_numbers(moves, NULL, numbers, move.second_value ? 3 : move.value ? 2 : 1);
}

#endif
