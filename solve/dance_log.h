/* The links of Algorithm X, step by step. The log compares the solver's own nodes before and after
 * each step, so it knows nothing of what a step ought to do. */
#ifndef SOLVE_DANCE_LOG_H
#define SOLVE_DANCE_LOG_H

#include "core/dance.h"
#include "core/list.h"

/* The links of a larger matrix could not be followed by eye. */
enum { MOST_DANCING_ITEMS = 100, MOST_DANCING_ENTRIES = 1200 };

typedef enum LinkField { LINK_LEFT, LINK_RIGHT, LINK_UP, LINK_DOWN, LINK_SIZE } LinkField;

typedef struct LinkWrite {
    uint32_t node;
    LinkField field;
    uint32_t value;
} LinkWrite;

typedef struct DanceStep {
    DanceKind kind;
    uint32_t item;
    uint32_t depth;       /* of the open node of the search */
    uint32_t nodes_moved; /* out of their items' lists, or back in */
    size_t events_before; /* in the trace */
    size_t first_write, write_count;
} DanceStep;

typedef struct DanceLog {
    bool too_large;
    bool capped; /* the search went on after the last step here */
    uint32_t item_count, primary_count;
    uint32_t node_count;      /* 0 if there are no links to show */
    LinkNode *first, *latest; /* the nodes before the first step, and after the last */
    Strings item_names, colour_names;
    const char *remarks; /* on what the names mean; may be NULL */
    LIST_OF(DanceStep) steps;
    LIST_OF(LinkWrite) writes;
} DanceLog;

/* `place` gives the step's `depth` and `events_before`. */
void dance_log_add(DanceLog *log, const Dance *dance, DanceStep place, Memory *memory);

/* Takes the names of the items and colours from a matrix with the same items. */
void dance_log_name(DanceLog *log, const Matrix *matrix, Memory *memory);

/* Such as "cover a: 3 nodes leave their lists". */
void dance_log_write_words(const DanceLog *log, const DanceStep *step, Buffer *out);

extern const char *const dance_kind_names[UNPURIFIED + 1];
extern const char *const link_field_names[LINK_SIZE + 1];

#endif
