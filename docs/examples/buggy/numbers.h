/* What the buggy examples share. There is no bug in here. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdio.h>
#include <stdlib.h>

/* 0 at the end of the input. */
static inline int read_number(void)
{
    char word[16];
    return scanf("%15s", word) == 1 ? (int)strtol(word, NULL, 10) : 0;
}

static inline int largest_first(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

/* Reads `count` numbers into descending order, and returns their sum. */
static inline int read_sorted(int *numbers, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++) {
        numbers[i] = read_number();
        sum += numbers[i];
    }
    qsort(numbers, (size_t)count, sizeof *numbers, largest_first);
    return sum;
}

#endif
