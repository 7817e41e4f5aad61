/* Bug: each kitten, heaviest first, takes the first car with room, and never moves again. */
#include "numbers.h"

int main(void)
{
    int weights[18];
    int loads[18] = {0};
    int cars = 0;
    const int count = read_number();
    const int capacity = read_number();
    read_sorted(weights, count);
    for (int i = 0; i < count; i++) {
        int car = 0;
        while (car < cars && loads[car] + weights[i] > capacity)
            car++;
        loads[car] += weights[i];
        cars += car == cars;
    }
    printf("%d\n", cars);
    return 0;
}
