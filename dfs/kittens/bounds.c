#include "dfs/kittens/bounds.h"

#include <assert.h>

#include "problems/bins.h"

enum { MOST_SEATS = 10 };

bool one_is_too_heavy(const Pieces *kittens, uint32_t capacity, const Search *search)
{
    if (kittens->largest > capacity)
        SAY(search, "no car can carry %s", SIZE_TEXT(search, kittens->largest));
    return kittens->largest > capacity;
}

/* Pick a kitten, and forget all the lighter ones. Whoever is too heavy to ride with it now rides
 * alone, and so may as well weigh a whole car. This is Martello and Toth's bound L2. */
bool too_many_by_gaps(Unseated unseated, uint32_t cars)
{
    const uint64_t room = (uint64_t)cars * unseated.capacity;
    uint64_t total = 0;
    for (uint32_t i = 0; i < unseated.count; i++)
        total += unseated.weights[i];

    uint32_t alone = 0;
    for (uint32_t kept = unseated.count; kept > alone; kept--) {
        const uint32_t lightest = unseated.weights[kept - 1];
        assert(kept == 1 || unseated.weights[kept - 2] >= lightest);
        while (alone < kept && unseated.weights[alone] + lightest > unseated.capacity)
            total += unseated.capacity - unseated.weights[alone++];
        if (total > room)
            return true;
        total -= lightest;
    }
    return false;
}

/* Cut a car into seats + 1 equal parts, and charge a kitten a seat for each whole part that it
 * overflows. A car's riders overflow at most `seats` parts, or they would overflow the car. With
 * two seats, this says that no three kittens of over a third ride together. These are the
 * functions of Fekete and Schepers. */
static uint64_t seats_needed(Unseated unseated, uint64_t seats)
{
    uint64_t needed = 0;
    uint64_t charge = seats;
    for (uint32_t i = 0; i < unseated.count && charge > 0; i++) {
        while (charge * unseated.capacity >= unseated.weights[i] * (seats + 1))
            charge--;
        needed += charge;
    }
    return needed;
}

bool too_many_by_seats(Unseated unseated, uint32_t cars)
{
    for (uint64_t seats = 1; seats <= MOST_SEATS; seats++)
        if (seats_needed(unseated, seats) > seats * cars)
            return true;
    return false;
}
