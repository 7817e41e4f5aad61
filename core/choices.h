/* Looks a name up in a short list, and says what was probably meant if it is not there. */
#ifndef CORE_CHOICES_H
#define CORE_CHOICES_H

#include <stddef.h>

#include "core/error.h"

enum { MAX_CHOICES = 48 };

typedef struct Choices {
    const char *names[MAX_CHOICES];
    int count;
} Choices;

static inline void choices_add(Choices *choices, const char *name)
{
    if (choices->count < MAX_CHOICES)
        choices->names[choices->count++] = name;
}

/* The name's index, or -1. `noun` says what kind of thing was named. */
int choose(const Choices *choices, const char *noun, const char *name, size_t length, Error *error);

#endif
