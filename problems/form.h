/* A form is one way of writing a problem's input. Each problem has a table of them, its usual one
 * first. Unless `--form` names one, a text is read in the form that fits it. */
#ifndef PROBLEMS_FORM_H
#define PROBLEMS_FORM_H

#include "problems/reader.h"

enum { MAX_FORMS = 16 };

/* Fills in a zeroed instance, and sets reader->start. */
typedef Next FormReader(Reader *reader, Memory *memory, void *instance, Error *error);

struct Form {
    const char *name;
    const char *summary;

    /* Whether the text starts as this form does. It takes as few lines as it can, since whoever
     * writes them may be waiting for an answer. NULL for the usual form, which is always tried, and
     * for one that is read only by name. */
    bool (*opens)(Text *text);

    FormReader *read;   /* the form fits a text that this reads to the end */
    const void *layout; /* tells a reader that serves several forms which this is */

    /* Writes an instance; NULL if the form is only read. */
    void (*write)(const void *instance, Buffer *out);
    const char *end; /* follows the last instance; may be NULL */

    bool counted;  /* the number of instances is written first */
    bool only_one; /* a text holds one instance */
};

extern const Parameter form_parameter;

/* NULL, with `error` listing the problem's forms, if it has none of that name. */
const Form *form_find(const Problem *problem, const char *name, Error *error);

/* Sets reader->form, and leaves the text at its start. Fails if the forms that fit disagree. */
bool form_choose(Reader *reader, Error *error);

/* Adds to an error's message the form that it was found in. */
void form_name_in_error(const Form *form, Error *error);

/* Writes a whole text. The form has a writer. */
void form_write(const Form *form, const void *const *instances, size_t count, Buffer *out);

#endif
