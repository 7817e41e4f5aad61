/* What a user may say about an input besides its text, such as a sudoku's alphabet. Each parameter
 * that a problem lists becomes a flag of the commands that read input, and a key of case files. */
#ifndef PROBLEMS_PARAMETER_H
#define PROBLEMS_PARAMETER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum ParameterType {
    PARAMETER_TEXT,
    PARAMETER_NUMBER, /* from 1 */
    PARAMETER_SWITCH, /* a flag without a value, or a key that is true or false */
    PARAMETER_FILE,   /* text that a flag takes from a file, and a key holds itself */
} ParameterType;

/* Problems may share a key if they give it the same type. */
typedef struct Parameter {
    const char *key, *flag;
    ParameterType type;
    bool generated;    /* it describes the instance, so `generate` and `stress` take it too */
    bool takes_list;   /* in a case file */
    const char *value; /* what help calls it; NULL for a switch */
    const char *help;
} Parameter;

/* The value that a parameter was given. A switch that is on has the number 1. */
typedef struct Argument {
    const char *key;
    const char *text;
    uint32_t number;
    const struct Value *value; /* as a case file gave it, if the parameter takes a list */
} Argument;

typedef struct Arguments {
    Argument *at;
    size_t count, capacity;
} Arguments;

/* The last one with this key. If there is none, its text is NULL and its number 0. */
static inline Argument argument_for(Arguments arguments, const char *key)
{
    for (size_t i = arguments.count; i-- > 0;)
        if (strcmp(arguments.at[i].key, key) == 0)
            return arguments.at[i];
    return (Argument){.key = key};
}

#endif
