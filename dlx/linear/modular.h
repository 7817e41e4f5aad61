/* The rule `modular`. Give each item that needs an exact weight a number, such that every option's
 * numbers add up to 0 modulo m. Then so do a solution's; and if the needs' do not, there is none.
 * On a board, this is the colouring argument. */
#ifndef DLX_LINEAR_MODULAR_H
#define DLX_LINEAR_MODULAR_H

#include "dlx/progress.h"

enum { MODULUS_COUNT = 4 };

/* Goes on from modulus number `*tried`, until all are done or the search's work reaches `until`. */
bool modular_refutes(const Matrix *matrix, Progress *progress, uint32_t *tried, uint64_t until);

#endif
