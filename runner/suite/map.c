/* A YAML map with known keys. */
#include "runner/suite/loading.h"

#include <inttypes.h>

#include "runner/suite/syntax.h"

bool map_open(Map *map, const Map *outer, const Value *value, const Choices *keys,
              const char *wanted)
{
    *map = (Map){outer->plan, outer->file, value, false};
    const Value *seen[MAX_CHOICES] = {0};
    Error *const error = &map->plan->error;
    if (value->kind != VALUE_MAP) {
        if (!explain_wide_colon(value->text, value->at, error))
            error_set(error, value->at, "%s", wanted);
        return map_check(map, false);
    }
    for (const Value *member = value->first; member && !plan_gave_up(map->plan);
         member = member->next) {
        const Value *const key = member->key;
        if (value_sort_member(member, keys, seen, error))
            continue;
        if (!explain_wide_colon(key->text, key->at, error) && span_has(key->text, ':'))
            error_set(error, key->at, "'%.*s' needs a space after its colon", SHOWN(key->text));
        map->has_bad_key = !map_check(map, false);
    }
    return true;
}

bool member_check_text(const Value *member, Error *error)
{
    if (member && (member->kind != VALUE_TEXT || member->text.length == 0))
        return FAIL_AT(error, member->at, "'%s' takes one value", member->key->text.start);
    return !member || !value_is_null(member) ||
           FAIL_AT(error, member->at,
                   "'%s' is %s, which in YAML is no value; remove the key, or put the word in "
                   "quotes",
                   member->key->text.start, member->text.start);
}

bool member_read_number(const Value *member, uint64_t least, uint64_t most, uint64_t *number,
                        Error *error)
{
    if (!member || (value_to_number(member, number) && *number >= least && *number <= most))
        return true;
    return member_check_text(member, error) &&
           FAIL_AT(error, member->at,
                   "'%s' is '%.*s', but must be a whole number from %" PRIu64 " to %" PRIu64,
                   member->key->text.start, SHOWN(member->text), least, most);
}
