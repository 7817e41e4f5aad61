/* Advice on how to search a matrix. A hint changes no answer, so a file carries it in a comment:
 * `| hints: in-order`. */
#ifndef CORE_HINTS_H
#define CORE_HINTS_H

typedef enum Hint {
    HINT_IN_ORDER, /* branch on the primary items in the order they are listed */
    HINT_COUNT,
} Hint;

#define HINT_BIT(hint) (1U << (hint))

static inline const char *hint_name(Hint hint)
{
    static const char *const names[HINT_COUNT] = {[HINT_IN_ORDER] = "in-order"};
    return names[hint];
}

#endif
