/* The input of sticks, cake and kittens: a few numbers, perhaps followed by a list. One
 * description of it serves the text reader and the case files' keys alike. */
#ifndef PROBLEMS_NUMBERS_H
#define PROBLEMS_NUMBERS_H

#include "problems/problem.h"
#include "problems/tokens.h"

enum { MAX_SCALARS = 2 };

typedef struct Numbers {
    uint32_t scalars[MAX_SCALARS];
    uint32_t *list;
    uint32_t length;
    uint32_t decimals; /* every scalar and element has been multiplied by ten so many times */
} Numbers;

/* In a text: the list's length (if there is a list), the scalars, the list. */
typedef struct NumberForm {
    Quantity length;
    uint32_t scalar_count;
    Quantity scalars[MAX_SCALARS];
    Quantity element; /* its key is NULL where there is no list */
    bool ends_with_zero;

    /* Makes the instance, which takes over the list. */
    bool (*assemble)(const Numbers *numbers, const Reader *reader, void *instance, Error *error);
} NumberForm;

/* The NumberForm is the layout of the problem's usual form. */
FormReader numbers_read;
CaseReader numbers_read_case;

/* Makes an instance from `count` values: the scalars, and then the elements. */
bool numbers_assemble(const Reader *reader, const Decimal *values, size_t count, Memory *memory,
                      void *instance, Error *error);

/* One line, with spaces between. */
void numbers_write(const uint32_t *list, uint32_t length, Buffer *out);

#endif
