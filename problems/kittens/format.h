/* Kittens as text; docs/input.md lists the forms. */
#ifndef PROBLEMS_KITTENS_FORMAT_H
#define PROBLEMS_KITTENS_FORMAT_H

#include "problems/kittens/kittens.h"
#include "problems/numbers.h"

enum { KITTENS_FORM_COUNT = 4 };
extern const Form kittens_forms[KITTENS_FORM_COUNT];

void kittens_write(const void *instance, Buffer *out);

#endif
