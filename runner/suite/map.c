/* A YAML map with known keys. libyaml itself keeps repeated keys, and knows nothing of merges. */
#include "runner/suite/tree.h"

#include <inttypes.h>

typedef struct MapReading {
    const Tree *tree;
    const Choices *keys;
    const Node **values;
    Error *error;
} MapReading;

static bool read_map(const MapReading *reading, const Node *map, uint32_t merges);

static bool merge(const MapReading *reading, const Node *source, uint32_t merges)
{
    if (merges > YAML_MAX_DEPTH)
        return FAIL_AT(reading->error, node_position(source),
                       "merges are nested deeper than the limit of %d", YAML_MAX_DEPTH);
    if (source->kind == NODE_MAP)
        return read_map(reading, source, merges);
    if (source->kind != NODE_LIST)
        return FAIL_AT(reading->error, node_position(source),
                       "'<<' takes a map, such as *defaults, or a list of maps");
    Children maps = node_children(reading->tree, source);
    for (const Node *map; (map = children_next(&maps));)
        if (!merge(reading, map, merges + 1))
            return false;
    return true;
}

/* The key's index, or the number of keys for `<<`, or -1. */
static int find_key(const MapReading *reading, const Node *key)
{
    if (key->kind != NODE_TEXT) {
        error_set(reading->error, node_position(key), "a key is one word, followed by ': '");
        return -1;
    }
    const Span name = node_text(reading->tree, key);
    if (span_is(name, "<<"))
        return reading->keys->count;
    const int found = choose(reading->keys, "key", name.start, name.length, reading->error);
    if (found < 0 && span_has(name, ':'))
        error_set(reading->error, NOWHERE, "'%.*s' needs a space after its colon", SHOWN(name));
    if (found < 0)
        reading->error->at = node_position(key);
    return found;
}

/* A value that is already set stays: a map's own keys win over merged ones. */
static bool read_map(const MapReading *reading, const Node *map, uint32_t merges)
{
    const Node *seen[MAX_CHOICES + 1] = {0};
    const Node *merged = NULL;
    Children children = node_children(reading->tree, map);
    for (const Node *key; (key = children_next(&children));) {
        const Node *const value = children_next(&children);
        const int found = find_key(reading, key);
        if (found < 0)
            return false;
        if (seen[found])
            return FAIL_AT(reading->error, node_position(key),
                           "the key '%s' is repeated; it first stands on line %" PRIu32,
                           node_text(reading->tree, key).start, seen[found]->line);
        seen[found] = key;
        if (found == reading->keys->count)
            merged = value;
        else if (!reading->values[found])
            reading->values[found] = value;
    }
    return !merged || merge(reading, merged, merges + 1);
}

bool node_read_map(const Tree *tree, const Node *map, const Choices *keys, const Node **values,
                   Error *error)
{
    return read_map(&(MapReading){tree, keys, values, error}, map, 0);
}
