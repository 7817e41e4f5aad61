/* Writes and reads an answer in a judge's dialect. */
#ifndef ANSWERS_OUTPUT_H
#define ANSWERS_OUTPUT_H

#include "answers/answer.h"

/* A judge has its own form only for the question that it asks. */
OutputForm query_output_form(Query query);

/* The words for "there is no solution". */
const char *query_no_solution(Query query);

/* What the judge expects for the instance, which is number `place` (from 0) of its input. `witness`
 * is NULL where there is no solution. */
void query_write_output(Query query, const Witness *witness, uint64_t place, Buffer *out);

/* The same for a count, which is in decimal. */
void query_write_count(Query query, const char *count, Buffer *out);

/* Moves to what follows the word "Altogether". False, without moving, if there is none. */
bool skip_past_altogether(AnswerText *text);

#endif
