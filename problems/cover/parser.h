/* Builds a matrix from the words of Knuth's format, be they in a text or in a case's lists. */
#ifndef PROBLEMS_COVER_PARSER_H
#define PROBLEMS_COVER_PARSER_H

#include "problems/cover/format.h"

/* How the options so far have used an item. */
typedef struct Usage {
    uint64_t last_option; /* counted from 1 */
    bool coloured, weighted;
} Usage;

typedef struct Parser {
    Reader *reader;
    const CoverLayout *layout;
    Matrix *matrix;
    Line line;
    Usage *usage;
    OptionLine option;
    uint64_t options; /* that have been started */
    Position option_at;
    uint64_t greatest_cost; /* that any solution could have */
    uint64_t dropped;
    Position first_dropped;
    size_t numbered, number_capacity; /* of the matrix's row_numbers */
    bool continued;                   /* the last line ended with a backslash */
    bool secondary;                   /* the items that come now are */
    char language[16];                /* that a fence above the items names after a space */
    Position fence_at;
    Error *error;
} Parser;

bool cover_parse_item(Parser *parser, Span word, bool primary);

void cover_start_option(Parser *parser, Position at);
bool cover_parse_option_word(Parser *parser, Span word);
bool cover_end_option(Parser *parser, Span text);

/* Of the options that had no primary item. */
void cover_warn_of_dropped(const Parser *parser);

#endif
