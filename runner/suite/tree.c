#include "runner/suite/tree.h"

#include <string.h>

#include "runner/suite/as_written.h"
#include "runner/suite/syntax.h"

enum { MOST_ELEMENTS = 1000000, MOST_MERGED_KEYS = 256, MOST_ALIAS_MIB = 256 };

/* A value's weight is about the bytes that it would take with its aliases written out. */
enum { VALUE_WEIGHT = 16 };

typedef struct Anchor {
    const Value *value;
    uint64_t weight; /* 0 until the value has ended */
} Anchor;

/* A value that has begun, and not yet ended. */
typedef struct Open {
    Value *value, *last;
    Value *key; /* of a map: the latest */
    uint32_t children, anchor;
    uint64_t weight_before;
} Open;

typedef struct Builder {
    Tree *tree;
    AnswerText source;  /* from the end of the last event */
    bool after_closing; /* that was a quote or a bracket */
    Open open[VALUE_MAX_DEPTH + 1];
    size_t depth;
    Names anchor_names;
    LIST_OF(Anchor) anchors;
    uint64_t weight, alias_weight;
    Error *error;
} Builder;

static Position position_of(yaml_mark_t mark)
{
    return (Position){mark.line + 1, mark.column + 1};
}

static Value *copy_of(Builder *builder, const Value *value)
{
    Value *const copy = tree_value(&builder->tree->store, VALUE_TEXT, NOWHERE, span_of(""));
    *copy = *value;
    copy->next = NULL;
    return copy;
}

/* ---- Merges ---- */

static bool has_key(const Value *member, const Value *end, Span key)
{
    while (member != end && !span_is(key, member->key->text.start))
        member = member->next;
    return member != end;
}

/* Adds the members that the map lacks: its own keys win, and then the first that is merged. */
static bool merge(Builder *builder, Value *map, const Value *source)
{
    Value **last = &map->first;
    size_t count = 0;
    if (source->kind != VALUE_MAP)
        return FAIL_AT(builder->error, source->at,
                       "'<<' takes a map, such as *defaults, or a list of maps");
    for (; *last; last = &(*last)->next)
        count++;
    Value *const *const added = last;
    for (const Value *member = source->first; member; member = member->next) {
        if (++count > MOST_MERGED_KEYS)
            return FAIL_AT(builder->error, map->at, "a merge has at most %d keys",
                           MOST_MERGED_KEYS);
        if (!has_key(map->first, *added, member->key->text)) {
            *last = copy_of(builder, member);
            last = &(*last)->next;
        }
    }
    return true;
}

static bool resolve_merge(Builder *builder, Value *map)
{
    Value **link = &map->first;
    while (*link && !span_is((*link)->key->text, "<<"))
        link = &(*link)->next;
    const Value *const source = *link;
    if (!source)
        return true;
    *link = source->next;
    if (source->kind != VALUE_LIST)
        return merge(builder, map, source);
    for (const Value *each = source->first; each; each = each->next)
        if (!merge(builder, map, each))
            return false;
    return true;
}

/* ---- Events ---- */

static uint32_t set_anchor(Builder *builder, const yaml_char_t *name, const Value *value)
{
    Memory *const memory = &builder->tree->store.memory;
    const uint32_t number = intern(&builder->anchor_names, memory, span_of((const char *)name));
    if (number == builder->anchors.count)
        APPEND(memory, builder->anchors, (Anchor){0});
    builder->anchors.at[number] = (Anchor){value, 0};
    return number;
}

/* A tag such as !include asks for something that we do not do, so the value under it is not what
 * was meant. On a map it is more likely the name of a program's class. YAML's own tags, such as
 * !!str, only confirm what we would read anyway. */
static bool check_tag(Builder *builder, const Value *value, const char *tag)
{
    static const char own[] = "tag:yaml.org,2002:";
    if (!tag || strcmp(tag, "!") == 0 ||
        (strncmp(tag, own, strlen(own)) == 0 && strcmp(tag + strlen(own), "binary") != 0))
        return true;
    builder->tree->tagged_map = value->at;
    return value->kind == VALUE_MAP ||
           FAIL_AT(builder->error, value->at,
                   "tags such as !include are not supported; 'file:' reads an input from a file, "
                   "and a text that starts with '!' needs quotes");
}

static bool open_value(Builder *builder, Value *value, const yaml_char_t *anchor,
                       const yaml_char_t *tag)
{
    Open *const outer = &builder->open[builder->depth - 1];
    if (builder->depth > VALUE_MAX_DEPTH)
        return FAIL_AT(builder->error, value->at, "this is nested deeper than the limit of %d",
                       VALUE_MAX_DEPTH);
    if (++outer->children > MOST_ELEMENTS)
        return FAIL_AT(builder->error, value->at, "this list passes the limit of %d elements",
                       MOST_ELEMENTS);
    if (outer->value->kind == VALUE_MAP && outer->children % 2 == 1) {
        if (value->kind != VALUE_TEXT)
            return FAIL_AT(builder->error, value->at, "a key is one word, followed by ': '");
        outer->key = value;
        value->first = NULL; /* see member_lost_text() */
    } else {
        value->key = outer->key;
        *(outer->last ? &outer->last->next : &outer->value->first) = value;
        outer->last = value;
    }
    builder->open[builder->depth++] =
        (Open){value, .anchor = anchor ? set_anchor(builder, anchor, value) : NO_NAME,
               .weight_before = builder->weight};
    builder->weight += VALUE_WEIGHT + value->text.length;
    return check_tag(builder, value, (const char *)tag);
}

static bool close_value(Builder *builder)
{
    const Open open = builder->open[--builder->depth];
    if (open.anchor != NO_NAME && builder->anchors.at[open.anchor].value == open.value)
        builder->anchors.at[open.anchor].weight = builder->weight - open.weight_before;
    return !open.key || resolve_merge(builder, open.value);
}

static bool add_text(Builder *builder, const yaml_event_t *event, Position at)
{
    const yaml_scalar_style_t style = event->data.scalar.style;
    const char *const tag = (const char *)event->data.scalar.tag;
    const Span text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    if (span_has(text, '\0'))
        return FAIL_AT(builder->error, at, "this text has a NUL character; remove it");
    Value *const value = tree_value(&builder->tree->store, VALUE_TEXT, at, text);
    value->plain = style == YAML_PLAIN_SCALAR_STYLE && !(tag && strcmp(tag, YAML_STR_TAG) == 0);
    if (style != YAML_PLAIN_SCALAR_STYLE || event->end_mark.line > event->start_mark.line)
        find_lines(&builder->tree->store, value, builder->source, style,
                   builder->open[builder->depth - 1].value->kind == VALUE_LIST);
    return open_value(builder, value, event->data.scalar.anchor, event->data.scalar.tag) &&
           close_value(builder);
}

/* How deep its lists and maps are nested. */
static size_t height_of(const Value *value)
{
    size_t most = 0;
    for (const Value *part = value->first; part && value->kind != VALUE_TEXT; part = part->next) {
        const size_t height = 1 + height_of(part);
        most = height > most ? height : most;
    }
    return most;
}

/* A case that is an alias stands where the alias does. A text stays where it was written. */
static bool add_alias(Builder *builder, Span name, Position at)
{
    const uint32_t number = names_find(&builder->anchor_names, name.start, name.length);
    if (number >= builder->anchors.count)
        return FAIL_AT(builder->error, at,
                       "no anchor &%.*s stands above; if this is no alias, put it in quotes",
                       SHOWN(name));
    const Anchor anchor = builder->anchors.at[number];
    if (anchor.weight == 0)
        return FAIL_AT(builder->error, at, "the alias *%.*s stands inside its own anchor",
                       SHOWN(name));
    builder->weight += anchor.weight;
    builder->alias_weight += anchor.weight;
    if (builder->alias_weight > (uint64_t)MOST_ALIAS_MIB << 20)
        return FAIL_AT(builder->error, at, "aliases expand past the limit of %d MiB here",
                       MOST_ALIAS_MIB);
    if (builder->depth + height_of(anchor.value) > VALUE_MAX_DEPTH)
        return FAIL_AT(builder->error, at, "this alias is nested deeper than the limit of %d",
                       VALUE_MAX_DEPTH);
    Value *const copy = copy_of(builder, anchor.value);
    copy->at = copy->kind == VALUE_MAP ? at : copy->at;
    return open_value(builder, copy, NULL, NULL) && close_value(builder);
}

static bool opens_block(const yaml_event_t *event)
{
    return (event->type == YAML_SEQUENCE_START_EVENT &&
            event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE) ||
           (event->type == YAML_MAPPING_START_EVENT &&
            event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE);
}

static bool add_event(Builder *builder, const yaml_event_t *event)
{
    const Position at = position_of(event->start_mark);
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    if (is_map || event->type == YAML_SEQUENCE_START_EVENT) {
        Value *const value =
            tree_value(&builder->tree->store, is_map ? VALUE_MAP : VALUE_LIST, at, span_of(""));
        value->plain = opens_block(event);
        return is_map ? open_value(builder, value, event->data.mapping_start.anchor,
                                   event->data.mapping_start.tag)
                      : open_value(builder, value, event->data.sequence_start.anchor,
                                   event->data.sequence_start.tag);
    }
    if (event->type == YAML_SCALAR_EVENT)
        return add_text(builder, event, at);
    if (event->type == YAML_ALIAS_EVENT)
        return add_alias(builder, span_of((const char *)event->data.alias.anchor), at);
    return (event->type != YAML_STREAM_END_EVENT && event->type != YAML_SEQUENCE_END_EVENT &&
            event->type != YAML_MAPPING_END_EVENT) ||
           close_value(builder);
}

/* 0 unless the value is a block of text. */
static size_t last_row_width(const Value *value)
{
    Span rest = value ? value->text : span_of(""), row = {0};
    while (span_cut(&rest, '\n', &row))
        continue;
    return row.length;
}

/* Moves up to an event. A comment on the way that may be data is noted at the key whose value it
 * could be part of; see member_lost_text(). Between the entries of a list or a map it could not. */
static void pass_gap(Builder *builder, Position end, bool opens_entries)
{
    const size_t top = builder->depth - 1;
    const Value *const inner = builder->open[top].value;
    const bool in_brackets = top > 0 && !inner->plain;
    const uint64_t margin = in_brackets ? 0 : opens_entries ? UINT64_MAX : inner->at.column;
    Value *const lost = pass_comments(&builder->tree->store, &builder->source, end, margin,
                                      last_row_width(builder->open[top].last));
    size_t level = top;
    while (level > 0 && !builder->open[level].key)
        level--;
    Value *const key = builder->open[level].key;
    if (lost && key && !key->first && (in_brackets || !builder->after_closing))
        key->first = lost;
}

bool tree_parse(Tree *tree, Span source, Error *error)
{
    *tree = (Tree){.documents.kind = VALUE_LIST};
    Builder builder = {tree, answer_text(source, false), .depth = 1, .error = error,
                       .open = {{&tree->documents, .anchor = NO_NAME}}};
    yaml_parser_t parser;
    yaml_event_t event;
    check_alloc(yaml_parser_initialize(&parser));
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)source.start, source.length);
    bool parsed = true;
    while (parsed && builder.depth > 0 && (parsed = yaml_parser_parse(&parser, &event))) {
        pass_gap(&builder, position_of(event.start_mark), opens_block(&event));
        parsed = add_event(&builder, &event);
        const Span written = pass_to(&builder.source, position_of(event.end_mark));
        builder.after_closing = written.length > 0 && strchr("\"']}", span_end(written)[-1]);
        yaml_event_delete(&event);
    }
    if (parser.error != YAML_NO_ERROR)
        explain_syntax_error(&parser, source, error);
    yaml_parser_delete(&parser);
    return parsed;
}
