/* Advice on how to search a matrix. A hint changes no answer, so a file carries it in a comment:
 * `| hints: in-order`. */
#ifndef CORE_HINTS_H
#define CORE_HINTS_H

typedef enum Hint {
    HINT_IN_ORDER, /* branch on the primary items in the order they are listed */
    HINT_LINEAR,   /* the linear relaxation is tight, and worth solving at every node */
    HINT_RANGES,   /* an option's first item limits what it can supply to the weighted items */
    HINT_RESTARTS, /* solutions are many if there are any, so random tries beat a long search */
    HINT_COUNT,
} Hint;

#define HINT_BIT(hint) (1U << (hint))

static inline const char *hint_name(Hint hint)
{
    static const char *const names[HINT_COUNT] = {[HINT_IN_ORDER] = "in-order",
                                                  [HINT_LINEAR] = "linear",
                                                  [HINT_RANGES] = "ranges",
                                                  [HINT_RESTARTS] = "restarts"};
    return names[hint];
}

#endif
