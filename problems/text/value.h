/* Data that has a structure, from a case file or from a list in a text. Each part knows its place
 * in the file, so an error in it needs no tracing back. */
#ifndef PROBLEMS_TEXT_VALUE_H
#define PROBLEMS_TEXT_VALUE_H

#include "core/choices.h"
#include "core/memory.h"
#include "problems/text/span.h"

enum { VALUE_MAX_DEPTH = 64 };

typedef enum ValueKind { VALUE_TEXT, VALUE_LIST, VALUE_MAP } ValueKind;

/* Numbers and truths are texts too, since only their reader can tell 0200 from two hundred. */
typedef struct Value {
    ValueKind kind : 8;
    bool plain;  /* it had no quotes, so it may be a null, or a number such as 0x10 */
    bool folded; /* YAML would join this line to the last, or this text's lines to each other */
    char short_text[13]; /* room for most texts, which spares them an allocation */
    Position at;
    Span text;           /* followed by a NUL */
    struct Value *key;   /* of a map's member */
    struct Value *first; /* of the elements, the members, or a text's lines unless it is all one */
    struct Value *next;
} Value;

/* Holds values until its memory is released. A zeroed one is empty. */
typedef struct ValueStore {
    Memory memory;
    Value *spare;
    size_t spare_count;
} ValueStore;

/* With a copy of the text. NULL if memory ran out. */
Value *value_new(ValueStore *store, ValueKind kind, Position at, Span text);

/* Whether it is null, ~ or nothing at all. */
bool value_is_null(const Value *value);

/* Whether it is a null, or has nothing in it. */
bool value_is_empty(const Value *value);

/* Whether it is a whole number, as numeral_parse() reads one, and which. */
bool value_to_number(const Value *value, uint64_t *number);

/* Fails if the key's value, or an element of it, is empty. */
bool value_check_filled(const Value *value, Span key, Error *error);

/* A map's first member with that key, or NULL. */
const Value *value_member(const Value *map, const char *key);

/* The same, or else NULL with an error that asks for it. */
const Value *value_require(const Value *map, const char *key, Error *error);

/* Puts a map's member in `members`, at its key's number. Fails if that is unknown or taken. */
bool value_sort_member(const Value *member, const Choices *keys, const Value **members,
                       Error *error);

#endif
