/* Shrinks a text whose meaning is unknown, by delta debugging: it leaves out lines and words, and
 * lowers numbers. */
#ifndef RUNNER_STRESS_SHRINK_TEXT_H
#define RUNNER_STRESS_SHRINK_TEXT_H

#include "runner/base/alloc.h"

typedef enum Offer { OFFER_REFUSED, OFFER_TAKEN, OFFER_TOO_LATE } Offer;

/* Offers ever smaller texts, each valid during the call. False if it was stopped as too late. */
bool shrink_text(Span text, Offer (*offer)(void *context, Span smaller), void *context);

#endif
