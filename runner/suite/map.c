/* A YAML map with known keys. */
#include "runner/suite/loading.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "runner/suite/syntax.h"

int map_key(const Map *map, const char *name)
{
    int key = 0;
    while (strcmp(map->keys->names[key], name) != 0)
        key++;
    assert(key < map->keys->count);
    return key;
}

bool map_open(Map *map, const Map *outer, const Value *value, const Choices *keys,
              const char *wanted)
{
    *map = (Map){outer->plan, outer->file, value, keys, {0}, false};
    Error *const error = &map->plan->error;
    if (value->kind != VALUE_MAP) {
        if (!explain_wide_colon(value->text, value->at, error))
            error_set(error, value->at, "%s", wanted);
        return map_check(map, false);
    }
    for (const Value *member = value->first; member && !plan_gave_up(map->plan);
         member = member->next) {
        const Value *const key = member->key;
        if (value_sort_member(member, keys, map->values, error))
            continue;
        if (!explain_wide_colon(key->text, key->at, error) && span_has(key->text, ':'))
            error_set(error, key->at, "'%.*s' needs a space after its colon", SHOWN(key->text));
        map->has_bad_key = !map_check(map, false);
    }
    return true;
}

bool map_fail_at(const Map *map, int key)
{
    map->plan->error.at = map->values[key]->at;
    return false;
}

bool map_text(const Map *map, int key, const char **text)
{
    const Value *const value = map->values[key];
    if (!value)
        return true;
    if (value->kind != VALUE_TEXT || value->text.length == 0)
        return FAIL_AT(&map->plan->error, value->at, "'%s' takes one value", map->keys->names[key]);
    if (value_is_null(value))
        return FAIL_AT(&map->plan->error, value->at,
                       "'%s' is %s, which in YAML is no value; remove the key, or put the word in "
                       "quotes",
                       map->keys->names[key], value->text.start);
    *text = value->text.start;
    return true;
}

bool map_number(const Map *map, int key, uint64_t least, uint64_t most, uint64_t *number)
{
    const char *text = NULL;
    if (!map_text(map, key, &text))
        return false;
    if (!text || (value_to_number(map->values[key], number) && *number >= least && *number <= most))
        return true;
    return FAIL_AT(&map->plan->error, map->values[key]->at,
                   "'%s' is '%.40s', but must be a whole number from %" PRIu64 " to %" PRIu64,
                   map->keys->names[key], text, least, most);
}
