/* What a page needs in order to draw an instance and its witness. */
#ifndef RUNNER_STUDY_SCENE_H
#define RUNNER_STUDY_SCENE_H

#include <jansson.h>

#include "runner/study/study.h"

/* NULL where there is no drawing of the problem, or the instance is too large for one. The key
 * "witness" has the moves that make the witness, if there is one. */
json_t *scene_to_json(const Problem *problem, const Exhibit *exhibit);

json_t *move_to_json(Move move);

#endif
