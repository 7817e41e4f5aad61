/* A YAML file as values, within limits on its depth, its lists and its aliases. Aliases and `<<`
 * merges are resolved, so a reader sees neither. */
#ifndef RUNNER_SUITE_TREE_H
#define RUNNER_SUITE_TREE_H

#include "problems/text/value.h"

typedef struct Tree {
    ValueStore store;
    Value documents;     /* a list */
    Position tagged_map; /* one with a tag, which has no effect */
} Tree;

/* Each line of `source` ends in LF. Release the store's memory either way. */
bool tree_parse(Tree *tree, Span source, Error *error);

/* A comment in the member's value that may have been meant as data, such as ####; or NULL. */
static inline const Value *member_lost_text(const Value *member)
{
    return member->key->first;
}

#endif
