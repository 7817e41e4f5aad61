/* Reads one problem's instances from a text, one at a time, by problem.h's reader_next(). */
#ifndef PROBLEMS_READER_H
#define PROBLEMS_READER_H

#include "core/search.h"
#include "problems/parameter.h"
#include "problems/text/text.h"

typedef struct Problem Problem;
typedef struct Form Form;

/* Zeroed: decide from the text. */
typedef struct ReadOptions {
    Arguments arguments;
    Limits limits; /* for reading each instance; its nodes do not count */
    void *context;
    void (*warn)(void *context, const Error *warning); /* may be NULL */
} ReadOptions;

typedef struct Reader {
    const Problem *problem;
    ReadOptions options;
    const Form *form;   /* NULL until the first instance is asked for */
    bool form_named;    /* by --form or a judge, so it is not in doubt */
    bool on_trial;      /* another form may fit the text as well */
    bool form_guessed;  /* it is not the usual one, and was not named */
    uint64_t instances; /* read so far */
    Position start;     /* of the last one */
    double deadline;    /* in CPU seconds, for the instance at hand; 0 until it is needed */
    void *state;        /* the problem's own, from `memory` */
    Memory memory;
    Text text;
} Reader;

void reader_open(Reader *reader, const Problem *problem, Source source, ReadOptions options);
void reader_close(Reader *reader);

/* Makes the lines of a value its text. */
void reader_turn_to(Reader *reader, const Value *value);

/* Forgets the form, and all that it has read. */
void reader_restart(Reader *reader);

/* Whether the form rests on the evidence of the text, which must then be laid out as is usual. */
static inline bool reader_is_guessing(const Reader *reader)
{
    return reader->on_trial || reader->form_guessed;
}

/* For the problems' readers: their state, zeroed at first. NULL, with `error` set, if it cannot be
 * allocated. */
void *reader_state(Reader *reader, size_t size, Error *error);

/* A few bytes may ask for an instance of any size. A reader that builds what the text does not
 * spell out calls this now and then. False once the time limit has passed. */
bool reader_has_time(Reader *reader, Error *error);

void read_warn(const ReadOptions *options, Position at, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
