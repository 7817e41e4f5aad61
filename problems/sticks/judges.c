#include "problems/judge.h"
#include "problems/sticks/sticks.h"

static bool allows(const Judge *judge, const void *instance)
{
    const Sticks *const sticks = instance;
    for (uint32_t i = 0; i < sticks->count; i++)
        if (sticks->pieces[i] > STICKS_LEGAL_LENGTH)
            return false;
    return sticks->count > 0 && sticks->count <= judge->most_size;
}

static const Dialect many_piles = {&sticks_problem, "many piles, then 0", allows,   .form = "plain",
                                   .several = true, .is_usual = true,     .no = "0"};
static const Dialect one_pile = {&sticks_problem, "one pile, and no final 0", allows,
                                 .form = "one-pile", .no = "0"};

#define DROPS_LONG_PIECES .implied = {"ignore_over", .number = STICKS_LEGAL_LENGTH}

static const Judge judges[] = {
    {"poj1011", &many_piles, .most_size = 64},
    {"uva307", &many_piles, .most_size = 64},
    {"acwing167", &many_piles, .most_size = 64, DROPS_LONG_PIECES},
    {"luogu-p1120", &one_pile, .most_size = 65, DROPS_LONG_PIECES},
};

const Judges sticks_judges = {judges, COUNT_OF(judges)};
