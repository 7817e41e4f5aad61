/* A list or an object as JSON, Python, JavaScript or C writes it, over any number of lines. */
#ifndef PROBLEMS_TEXT_LITERAL_H
#define PROBLEMS_TEXT_LITERAL_H

#include "problems/text/text.h"

typedef struct Literal {
    ValueStore store;
    Value *value;    /* its key is the name that it is assigned to, which may be empty */
    Value *comments; /* the first of those that stand in it */
    bool one_line;
} Literal;

/* The first bracket of a literal that starts the line or is assigned to a name in it, or NULL. */
const char *literal_start(Span line);

/* Reads the literal that starts in `line`, and takes its other lines from the text. Release the
 * store's memory either way. */
bool literal_read(Literal *literal, Text *text, Line line, Error *error);

#endif
