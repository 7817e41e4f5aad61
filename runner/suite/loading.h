/* What the files that fill in a plan share. */
#ifndef RUNNER_SUITE_LOADING_H
#define RUNNER_SUITE_LOADING_H

#include "runner/suite/plan.h"

/* ---- faults.c ---- */

/* Unless `succeeded`, which it returns, adds the plan's error to its faults. */
bool plan_check(Plan *plan, bool succeeded);

/* False, with the first fault as the plan's error, if it has any. */
bool plan_is_sound(Plan *plan);

/* ---- judge_data.c ---- */

/* Says that a case uses the file, so that a folder's other data can be told from it. */
void plan_note_use(Plan *plan, const char *path);

/* ---- expect.c ---- */

/* Reads the group's expectation, given the goal that the command line may have changed. */
bool group_read_expectation(Plan *plan, Group *group, Settings own);
bool case_expect(Plan *plan, Case *one, const char *text);

/* ---- map.c, settings.c and entry.c: the keys of a case file ----
 *
 * What reads one value leaves its error in the plan. What reads several keeps each error as a
 * fault, and goes on. */

/* One YAML map of a file. */
typedef struct Map {
    Plan *plan;
    const char *file;
    const Value *value;
    bool has_bad_key; /* so a key that is missing may only be misspelt */
} Map;

/* As plan_check(). */
bool map_check(const Map *map, bool succeeded);

/* Reads a value as a map in the same file as `outer`. False if it is no map.
 * That, and each unknown or repeated key, is kept as a fault. */
bool map_open(Map *map, const Map *outer, const Value *value, const Choices *keys,
              const char *wanted);

/* Each takes a map's member, or NULL for one that is absent. That leaves `number` alone. */
bool member_check_text(const Value *member, Error *error);
bool member_read_number(const Value *member, uint64_t least, uint64_t most, uint64_t *number,
                        Error *error);

/* A map's own keys, and those of all the settings. */
Choices with_setting_keys(Choices keys);

/* The settings get `entry` unless the map names a problem or a judge. */
bool map_read_settings(const Map *map, const ProblemEntry *entry, Settings *settings);

/* Whether the map's own list of solvers, if it has one, fits any of its cases. */
bool map_check_solvers(const Map *map, const Settings *own);

/* Refuses each of the map's own keys that acts on none of the groups from that one on. */
void map_check_fit(const Map *map, const Settings *own, size_t first_group);

Choices entry_keys(void);

/* Adds the group that one entry of `cases` describes. Its name stays NULL if it has none.
 * `outer_is_sound` is false if the file's own settings have an error. */
void entry_read(const Map *spec, Settings outer, bool outer_is_sound);

/* ---- generate.c ---- */

bool generate_read(const Map *spec, const Value *value, Group *group);

#endif
