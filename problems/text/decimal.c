#include "problems/text/decimal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool decimal_parse(Span word, Decimal *number)
{
    Span whole;
    *number = (Decimal){0};
    if (span_to_number(word, &number->digits))
        return true;
    if (!span_cut(&word, '.', &whole) || whole.length + word.length == 0 ||
        (!span_to_number(whole, &number->digits) && whole.length > 0))
        return false;
    while (word.length > 0 && word.start[word.length - 1] == '0')
        word.length--;
    for (; number->places < word.length; number->places++) {
        const char digit = word.start[number->places];
        if (!is_digit(digit))
            return false;
        number->digits = number->digits >= UINT64_MAX / 10
                             ? UINT64_MAX
                             : number->digits * 10 + (uint64_t)(digit - '0');
    }
    return true;
}

static bool parse_scientific(Span text, uint64_t *number)
{
    Span mantissa = text;
    Decimal decimal;
    uint64_t exponent = 0;
    if ((span_cut(&text, 'E', &mantissa) &&
         !span_to_number(span_after(text, span_starts_with(text, "+")), &exponent)) ||
        !decimal_parse(mantissa, &decimal) || exponent < decimal.places)
        return false;
    for (*number = decimal.digits; exponent > decimal.places && *number > 0; exponent--)
        if (__builtin_mul_overflow(*number, 10, number))
            return false;
    return *number < UINT64_MAX;
}

bool numeral_parse(Span word, bool typed, uint64_t *number)
{
    char text[80] = "";
    size_t length = 0;
    if (span_to_number(word, number))
        return true;
    word = span_after(word, typed && span_starts_with(word, "+"));
    if (word.length == 0 || word.length >= sizeof text || !is_digit(word.start[0]))
        return false;
    for (size_t i = 0; i < word.length; i++)
        if (word.start[i] != '_')
            text[length++] = (char)to_upper(word.start[i]);
    const int base = text[1] == 'X' ? 16 : text[1] == 'O' ? 8 : text[1] == 'B' ? 2 : 10;
    if (!typed || base == 10)
        return (typed ? parse_scientific : span_to_number)(span_of(text), number);
    char *end;
    *number = strtoull(text + 2, &end, base);
    return text[0] == '0' && text[2] >= '0' && !*end && *number < UINT64_MAX;
}

DecimalText decimal_text(uint64_t digits, uint32_t places)
{
    DecimalText written;
    uint64_t unit = 1;
    for (uint32_t i = 0; i < places; i++)
        unit *= 10;
    const int length = snprintf(written.text, sizeof written.text, "%" PRIu64, digits / unit);
    if (places > 0)
        snprintf(written.text + length, sizeof written.text - (size_t)length, ".%0*" PRIu64,
                 (int)places, digits % unit);
    return written;
}
