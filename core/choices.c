#include "core/choices.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many letters must be added, dropped or changed, whatever their case. */
static size_t edit_distance(const char *typed, size_t length, const char *name)
{
    size_t row[LONGEST_NAME + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t changed = diagonal + ((typed[i - 1] | ' ') != (*name | ' '));
            diagonal = row[i];
            row[i] = least(changed, least(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static const char *nearest(const Choices *choices, const char *typed, size_t length)
{
    const char *best = NULL;
    size_t best_distance = length < 4 ? 2 : 3;
    for (int i = 0; i < choices->count; i++) {
        const size_t distance = edit_distance(typed, length, choices->names[i]);
        if (distance < best_distance) {
            best = choices->names[i];
            best_distance = distance;
        }
    }
    return best;
}

int choose(const Choices *choices, const char *noun, const char *name, size_t length, Error *error)
{
    for (int i = 0; i < choices->count; i++)
        if (strlen(choices->names[i]) == length && memcmp(choices->names[i], name, length) == 0)
            return i;
    length = least(length, LONGEST_NAME);
    const char *const meant = nearest(choices, name, length);
    if (meant) {
        error_set(error, NOWHERE, "unknown %s '%.*s'; did you mean '%s'?", noun, (int)length, name,
                  meant);
        return -1;
    }
    error_set(error, NOWHERE, "unknown %s '%.*s'; the choices are", noun, (int)length, name);
    for (int i = 0; i < choices->count; i++) {
        const size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, "%s %s", i ? "," : "",
                 choices->names[i]);
    }
    return -1;
}
