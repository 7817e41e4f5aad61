/* Numbers such as 3.75, held exactly, and whole numbers as YAML lets people write them. */
#ifndef PROBLEMS_TEXT_DECIMAL_H
#define PROBLEMS_TEXT_DECIMAL_H

#include "problems/text/span.h"

enum { DECIMAL_MAX_PLACES = 9 };

/* `digits` divided by ten, `places` times. */
typedef struct Decimal {
    uint64_t digits;
    uint32_t places;
} Decimal;

/* Zeros that end a fraction are no places. Digits past 64 bits become UINT64_MAX. */
bool decimal_parse(Span word, Decimal *number);

/* 10_000 is a whole number anywhere. +1, 0x10, 0o17, 0b11, 100.0 and 1e3 are only if `typed`, as a
 * value without quotes is. 010 is ten, as in YAML 1.2. One past 64 bits becomes UINT64_MAX. */
bool numeral_parse(Span word, bool typed, uint64_t *number);

typedef struct DecimalText {
    char text[32];
} DecimalText;

DecimalText decimal_text(uint64_t digits, uint32_t places);

#endif
