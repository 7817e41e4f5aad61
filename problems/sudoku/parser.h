/* The reader of sudokus; docs/input.md has its grammar. Each file hands on what it has understood
 * to those below it here, and calls none above. A function that is false has set parser->error. */
#ifndef PROBLEMS_SUDOKU_PARSER_H
#define PROBLEMS_SUDOKU_PARSER_H

#include "problems/sudoku/format.h"
#include "problems/sudoku/shape.h"

/* What a key says of its value. Where its words say several things, the first of these holds. */
typedef enum Topic {
    TOPIC_UNSUPPORTED, /* it names a rule that we lack, as "thermometers" does */
    TOPIC_SOLUTION,
    TOPIC_BOX, /* from here to the regions, in the order of the kinds of house */
    TOPIC_DIAGONALS,
    TOPIC_WINDOKU,
    TOPIC_GROUPS,
    TOPIC_KNIGHTS,
    TOPIC_KINGS,
    TOPIC_HOUSES,
    TOPIC_CAGES,
    TOPIC_REGIONS,
    TOPIC_RULES,  /* its value names them, as under "variant" */
    TOPIC_CREDIT, /* an author may be called Knight */
    TOPIC_REMARK,
    TOPIC_PUZZLE,
    TOPIC_UNKNOWN,
} Topic;

static inline bool topic_is_binding(Topic topic)
{
    return topic <= TOPIC_RULES && topic != TOPIC_SOLUTION;
}

static inline HouseKind kind_of_topic(Topic topic)
{
    return (HouseKind)(topic - TOPIC_BOX + HOUSE_BOX);
}

_Static_assert(TOPIC_REGIONS - TOPIC_BOX == JIGSAW - HOUSE_BOX, "each kind of house has a topic");

static inline bool topic_is_named_rule(Topic topic)
{
    return topic >= TOPIC_DIAGONALS && topic <= TOPIC_KINGS;
}

static inline bool topic_is_listed(Topic topic)
{
    return topic == TOPIC_HOUSES || topic == TOPIC_CAGES;
}

/* Whether a square under this title is a map. */
static inline bool topic_is_drawn(Topic topic)
{
    return topic_is_listed(topic) || topic == TOPIC_REGIONS;
}

/* Only the lines around it can tell whether one of the last three is a row. */
typedef enum RowKind {
    ROW_CELLS,
    ROW_GRID,   /* it must be a whole one */
    ROW_NUMBER, /* 1000 may be a count */
    ROW_DASHES, /* they may be a border */
    ROW_EMPTY,  /* a spreadsheet's ,,, may be a gap */
} RowKind;

/* The rows of a square, as they are gathered. */
typedef struct Block {
    uint32_t width, rows;
    RowKind doubt;   /* the kind of all its rows so far, or else ROW_CELLS */
    uint64_t number; /* that a ROW_NUMBER is */
    bool one_line;
    bool abuts;                     /* nothing stands between it and the block before */
    uint32_t rows_before_gap;       /* its last one, or that of the block which it abuts */
    uint32_t empty_rows;            /* a spreadsheet's, above it */
    uint32_t breaks, column_breaks; /* a bit for each row or column that has a border before it */
    Position row_at[SUDOKU_MAX_SIDE];
    Cells cells;
} Block;

/* A number on a line of its own: a count of grids, a box order or a size. */
typedef struct Heading {
    uint64_t number;
    Position at;
} Heading;

/* A puzzle that is ready. Only the cells that it has are allocated: a list may queue a million. */
typedef struct Queued {
    struct Queued *next;
    Position at;
    Sudoku sudoku;
} Queued;

typedef struct Parser {
    Reader *reader;
    uint32_t side_asked; /* by the flags, or 0 */
    bool has_pencil_marks;
    bool may_have_header; /* the last first row is ruled off as in Markdown, or counts up */
    bool has_begun, in_table, has_sections, in_progress, said_end;
    enum { AS_SEEN, IN_ONE_LINE, IN_LINES } list_layout; /* of the list that is being read */
    Block block;

    /* What is known of the next square. */
    Shape given;     /* by the flags, or by an object around it */
    Shape next;      /* that, and what has been said since the last puzzle */
    Position key_at; /* of a key that has given it a shape */
    Topic title;     /* that of a map, or TOPIC_SOLUTION, if a title says so */
    Position title_at;
    uint32_t title_rules; /* that the latest title with any gave its grid */
    Position title_rules_at;
    bool says_its_kind; /* by a key, or by a title such as Classic */
    bool follows_map;   /* of houses, with no title between */
    bool has_note;      /* one has stood since the last puzzle */
    bool is_beside;     /* it shares its line with the puzzle */
    bool expects_cages; /* the text has spoken of them, so a line need not say what it is */
    HouseStore next_houses, held_houses;

    /* The last puzzle is held back for as long as what follows may belong to it. */
    bool holds, held_is_map, had_map;
    bool had_clashes;       /* a puzzle has repeated its symbols as a map does, so others may too */
    bool is_complete;       /* an error is plainly in the next one, and leaves this one standing */
    bool had_listed_before; /* houses stood above it, so those below are the next one's */
    Position listed_after;  /* of the first house that stands below it and is its own */
    Position listed_in_doubt; /* the same of the puzzle before, until this one has some too */
    Position held_at;
    Sudoku held;
    Shape shape;

    Heading heading, count;
    uint64_t puzzles, counted; /* in all, and since `count` */
    Queued *first, *last;
    Queued only; /* room for the first, since most often no other waits */
    bool ended, failed;
    Error error;
} Parser;

/* ---- values.c walks a list or an object, from a text or from a case file ---- */

bool values_take(Parser *parser, const Value *value);
bool values_take_literal(Parser *parser, Line first);

/* ---- lines.c says what one line is ---- */

bool lines_take(Parser *parser, Line line);

/* Whether the word is a one-line grid or a damaged one, rather than a name or a hash. */
bool lines_is_grid(Span word);

/* ---- notes.c reads the words around a grid ---- */

#define SIZE_KEYS "dimension side size"

Topic topic_of_key(Span key);

/* A comment may hold anything but a rule. A note holds no cells either, and no list of
 * `many_numbers`. A member is a value that is no puzzle, with its key. */
bool notes_take_comment(Parser *parser, Line comment);
bool notes_take_title(Parser *parser, Line title);
bool notes_take(Parser *parser, Line note, uint32_t many_numbers);
bool notes_take_member(Parser *parser, Topic topic, Line key, const Value *value);

/* For a comment or a name among houses or cages, which may speak of no other rule. */
bool notes_check_listed(Line words, HouseKind kind, Error *error);

/* ---- block.c gathers rows into a square ---- */

bool block_add_row(Parser *parser, RowKind kind, Line line, const Cells *cells);
void block_add_break(Block *block, bool is_gap);
bool block_close(Parser *parser);

/* Of the next row; 0 if any will do. */
uint32_t block_wanted_width(const Parser *parser);

/* ---- puzzles.c says whether a square is a puzzle, its map or its solution ---- */

bool puzzles_add(Parser *parser, const Block *block, uint32_t drawn_box);
bool puzzles_add_heading(Parser *parser, Heading heading);

/* The shape that the houses listed at this place belong to. NULL after an error. */
Shape *puzzles_shape_for_listed(Parser *parser, Position at);

/* Holds the empty grid of a puzzle that is given only by its cages. */
bool puzzles_add_empty(Parser *parser, Position at);

/* A shortcut for the line that collections have millions of: 81 digits and blanks. NEXT_END if this
 * is another. */
Next puzzles_add_usual(Parser *parser, Line line);

/* Queues the puzzle that is held; the second does so at the end of the text. */
bool puzzles_release(Parser *parser);
bool puzzles_finish(Parser *parser);

/* Moves the first of the queue to `sudoku`, and sets reader->start. */
bool puzzles_take(Parser *parser, Memory *memory, Sudoku *sudoku, Error *error);

static inline Position block_position(const Block *block, uint32_t cell)
{
    const Position row = block->row_at[cell / block->width];
    return (Position){row.line, row.column + block->cells.offsets[cell]};
}

#endif
