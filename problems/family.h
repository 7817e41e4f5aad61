/* Making instances, and making them smaller. */
#ifndef PROBLEMS_FAMILY_H
#define PROBLEMS_FAMILY_H

#include "problems/parameter.h"
#include "problems/shuffle.h"

/* A solver lent to a generator or a shrinker. These depend only on its answers, so a faster solver
 * makes the same instances. */
typedef struct Oracle {
    void *context;
    /* Sets `count` to the number of solutions, or to `most` if there are more. If there is one,
     * and `solution` is not NULL, its numbers go there: use them only where it is the only one.
     * False if memory ran out. */
    bool (*count)(void *context, const void *instance, uint64_t most, uint64_t *count,
                  uint32_t *solution);
} Oracle;

typedef struct Recipe {
    Random random;
    uint32_t size; /* within the family's range, or 0 to let it choose */
    Oracle oracle;
    Memory *memory;        /* for the instance's arrays */
    const void *style;     /* the family's */
    uint32_t *chosen_size; /* may be NULL */
    Arguments arguments;   /* those of the parameters that are `generated` count */
} Recipe;

/* Tells the caller which size the instance gets, and returns it. */
static inline uint32_t use_size(const Recipe *recipe, uint32_t size)
{
    if (recipe->chosen_size)
        *recipe->chosen_size = size;
    return size;
}

/* A kind of instance. A seed gives the same one in every release, so `make` never changes what it
 * draws: a better generator is a new family. No expression may draw twice, since C leaves the order
 * of its parts open. */
typedef struct Family {
    const char *name;
    const char *summary;
    uint32_t least_size, most_size;
    bool legal; /* at the sizes it chooses, the statement allows all that it makes */

    bool (*make)(Recipe *recipe, void *instance);
    const void *style; /* tells apart the families that share a `make` */
} Family;

/* Fills in a zeroed instance. False if memory ran out. */
static inline bool family_make(const Family *family, Recipe recipe, Memory *memory, void *instance)
{
    recipe.memory = memory;
    recipe.style = family->style;
    return family->make(&recipe, instance);
}

/* One problem's families, the default first. */
typedef struct Families {
    const Family *list;
    size_t count;
    const char *size_means; /* such as "the number of pieces" */

    /* May be NULL. Whether the size, the arguments and the style allow any instance. */
    bool (*check)(const Recipe *recipe, Error *error);
} Families;

#endif
