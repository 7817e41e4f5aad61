#include "problems/shuffle.h"

void random_order(Random *random, uint32_t first, uint32_t count, uint32_t *numbers)
{
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = first + i;
    random_shuffle(random, numbers, count);
}

uint32_t *random_permutation(Random *random, uint32_t count, Memory *memory)
{
    uint32_t *numbers;
    if (ALLOCATE(memory, numbers, count))
        random_order(random, 0, count, numbers);
    return numbers;
}

Witness unshuffle(const Shuffled *shuffled, const Witness *witness, uint32_t *room)
{
    for (size_t i = 0; i < witness->length; i++) {
        const uint32_t number = witness->numbers[i];
        room[shuffled->places ? shuffled->places[i] : i] =
            shuffled->numbers ? shuffled->numbers[number] : number;
    }
    return (Witness){witness->value, room, witness->length};
}
