/* A cursor in the judge's output: a program's, an answer file's, or a case's `expect`. */
#ifndef PROBLEMS_ANSWER_TEXT_H
#define PROBLEMS_ANSWER_TEXT_H

#include "core/error.h"
#include "core/memory.h"
#include "problems/text/span.h"

/* Starts each line of a reason why there is no solution. No line of a solution starts so. */
enum { REASON_MARK = '|' };

/* What a reader of solutions may keep from one to the next of the same instance. Zeroed at first.
 */
typedef struct AnswerIndex {
    Memory memory;
    void *state;
} AnswerIndex;

typedef struct AnswerText {
    Span rest;
    Position at; /* of `rest` */

    /* An expectation is written by a person, and may have comments, commas, borders or the other
     * case of letters. An answer under judgement may differ only in white space. */
    bool lenient;
    bool has_reasons;   /* as `solve --witness` prints them after "no solution" */
    bool more_follow;   /* the answer at hand is not the text's last */
    AnswerIndex *index; /* may be NULL */
} AnswerText;

AnswerText answer_text(Span text, bool lenient);

/* Moves to the next thing that counts. False at the end. */
bool answer_skip_space(AnswerText *text);

/* Each takes from where the cursor stands. */
Span answer_take(AnswerText *text, size_t bytes);
Span answer_take_word(AnswerText *text);
Span answer_take_line(AnswerText *text);

/* Takes the words of `phrase` if they come next. */
bool answer_take_phrase(AnswerText *text, const char *phrase);

#endif
