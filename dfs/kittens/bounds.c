#include "dfs/kittens/bounds.h"

enum { MOST_SEATS = 10 };

/* Pick a kitten, and forget all the lighter ones. Whoever is too heavy to ride with it now rides
 * alone, and so may as well weigh a whole car. This is Martello and Toth's bound L2. */
bool too_many_by_gaps(Crowd crowd, uint32_t cars)
{
    const uint64_t room = (uint64_t)cars * crowd.capacity;
    uint64_t total = 0;
    for (uint32_t i = 0; i < crowd.count; i++)
        total += crowd.weights[i];

    uint32_t alone = 0;
    for (uint32_t kept = crowd.count; kept > alone; kept--) {
        const uint32_t lightest = crowd.weights[kept - 1];
        while (alone < kept && crowd.weights[alone] + lightest > crowd.capacity)
            total += crowd.capacity - crowd.weights[alone++];
        if (total > room)
            return true;
        total -= lightest;
    }
    return false;
}

/* Cut a car into seats + 1 equal parts, and charge a kitten a seat for each whole part that it
 * overflows. A car's riders overflow at most `seats` parts, or they would overflow the car. With
 * two seats, this says that no three kittens of over a third ride together. */
static uint64_t seats_needed(Crowd crowd, uint64_t seats)
{
    uint64_t needed = 0;
    uint64_t charge = seats;
    for (uint32_t i = 0; i < crowd.count && charge > 0; i++) {
        while (charge * crowd.capacity >= crowd.weights[i] * (seats + 1))
            charge--;
        needed += charge;
    }
    return needed;
}

bool too_many_by_seats(Crowd crowd, uint32_t cars)
{
    for (uint64_t seats = 1; seats <= MOST_SEATS; seats++)
        if (seats_needed(crowd, seats) > seats * cars)
            return true;
    return false;
}
