#include "problems/text/value.h"

#include <inttypes.h>
#include <string.h>

#include "problems/text/decimal.h"

Value *value_new(ValueStore *store, ValueKind kind, Position at, Span text)
{
    enum { VALUES_AT_ONCE = 128 };
    if (store->spare_count == 0) {
        if (!ALLOCATE(&store->memory, store->spare, VALUES_AT_ONCE))
            return NULL;
        store->spare_count = VALUES_AT_ONCE;
    }
    Value *const value = &store->spare[--store->spare_count];
    char *copy = value->short_text;
    if (text.length >= sizeof value->short_text && !ALLOCATE(&store->memory, copy, text.length + 1))
        return NULL;
    *value = (Value){.kind = kind, .at = at, .text = {copy, text.length}};
    memcpy(copy, text.start, text.length);
    return value;
}

bool value_is_null(const Value *value)
{
    const Span text = value->text;
    return value->kind == VALUE_TEXT && value->plain &&
           (text.length == 0 || span_is(text, "~") || span_is_one_of(text, "null"));
}

bool value_to_number(const Value *value, uint64_t *number)
{
    return numeral_parse(value->text, value->plain, number);
}

bool value_is_empty(const Value *value)
{
    return value_is_null(value) || (!value->first && span_trim(value->text).length == 0);
}

bool value_check_filled(const Value *value, Span key, Error *error)
{
    if (value_is_empty(value))
        return FAIL_AT(error, value->at, "'%.*s' is empty; give it a value or remove it",
                       SHOWN(key));
    for (const Value *each = value->first; each && value->kind == VALUE_LIST; each = each->next)
        if (value_is_empty(each))
            return FAIL_AT(error, each->at,
                           "this element of '%.*s' is empty; give it a value or remove it",
                           SHOWN(key));
    return true;
}

const Value *value_member(const Value *map, const char *key)
{
    const Value *member = map->first;
    while (member && strcmp(member->key->text.start, key) != 0)
        member = member->next;
    return member;
}

const Value *value_require(const Value *map, const char *key, Error *error)
{
    const Value *const member = value_member(map, key);
    if (!member)
        error_set(error, map->at, "this also needs the key '%s'", key);
    return member;
}

bool value_sort_member(const Value *member, const Choices *keys, const Value **members,
                       Error *error)
{
    const Value *const key = member->key;
    const int found = choose(keys, "key", key->text.start, key->text.length, error);
    error->at = key->at;
    if (found >= 0 && members[found])
        return FAIL_AT(error, key->at, "the key '%s' is repeated; it first stands on line %" PRIu64,
                       key->text.start, members[found]->key->at.line);
    if (found >= 0)
        members[found] = member;
    return found >= 0;
}
