/* A list of all an instance's solutions, in the form that `solve --all` prints, in any order.
 *
 * Solutions that pass the checker and differ from each other are all there are, if they are as many
 * as the count. So no list is held: of each solution only a fingerprint is kept. Unequal
 * fingerprints prove that solutions differ. Equal ones only say which to compare in full. */
#ifndef ANSWERS_LIST_H
#define ANSWERS_LIST_H

#include "answers/answer.h"
#include "core/list.h"
#include "core/names.h"

/* The solutions of a list that are written alike. */
typedef struct Listed {
    const char *start; /* of the first, in the list's text */
    uint64_t line;
    uint64_t times, most_times; /* the second is 0 until it is needed */
} Listed;

typedef struct SolutionList {
    uint64_t count;
    char digits[24];    /* of the count */
    Names fingerprints; /* the bytes of each, numbered as `listed` is */
    LIST_OF(Listed) listed;
    bool is_faulty; /* it has a solution that is invalid or repeated, as `fault` says */
    Error fault;
} SolutionList;

/* Makes `witness` the one witness that stands for its solution. Its numbers may then be from
 * `memory`. False if that ran out. */
bool witness_normalise(const Problem *problem, Witness *witness, Memory *memory);

/* Of a normalised witness. Each salt gives another function. */
uint64_t witness_fingerprint(const Witness *witness, uint64_t salt);

/* Whether two right lists may differ, since each has one solution of its choice from each class. */
static inline bool list_is_of_classes(Query query)
{
    return query.problem->answer.lists_classes &&
           query.problem->answer.lists_classes(query.instance);
}

/* Fills in a zeroed list. It runs to the end of the text, unless another instance's answer follows:
 * then it ends before the first solution that it cannot have. False if it cannot be read. */
bool list_read(Query query, AnswerText *text, Memory *memory, SolutionList *list, Error *error);

/* The place in `listed` of the solutions that are written as this one is, or NO_NAME. False if
 * memory ran out. */
bool list_find(const SolutionList *list, Query query, const Witness *solution, AnswerIndex *index,
               uint32_t *place);

#endif
