/* Decides what a grid's marks mean, from its cells alone. */
#include "problems/sudoku/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "problems/sudoku/shape.h"

static const char from_zero[] = "0123456789ABCDEFGHIJKLMNO";
static const char from_one[] = "123456789ABCDEFGHIJKLMNOP";
static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXY";

enum { NO_SYMBOL = 0xff };

/* How many cells hold each kind of mark. At 16x16, the last letter of `from_one` is G. */
typedef struct MarkCounts {
    uint32_t numbers, zeros, digits, blanks, upper, lower;
    uint32_t last_letter, later_letters;
} MarkCounts;

/* How many cells have a mark from `first` to `last`. The compiler vectorises this. */
static uint32_t count_between(const Cells *grid, Mark first, Mark last)
{
    uint16_t count = 0;
    for (size_t cell = 0; cell < grid->count; cell++)
        count = (uint16_t)(count + ((Mark)(grid->marks[cell] - first) <= (Mark)(last - first)));
    return count;
}

static MarkCounts tally_marks(const Cells *grid, uint32_t side)
{
    MarkCounts counts = {.zeros = count_between(grid, '0', '0'),
                         .digits = count_between(grid, '1', '9'),
                         .blanks = count_between(grid, '-', '.')};
    if (counts.zeros + counts.digits + counts.blanks == grid->count)
        return counts;
    const Mark last = (Mark)(side > 9 ? from_one[side - 1] : 'Z'), to_lower = 'a' - 'A';
    counts.numbers = count_between(grid, MARK_NUMBER, MARK_CANDIDATES);
    counts.blanks = cells_count(grid, BLANK_MARKS) - counts.zeros;
    counts.upper = count_between(grid, 'A', 'Z') - cells_count(grid, "X");
    counts.lower = count_between(grid, 'a', 'z') - cells_count(grid, "x");
    counts.last_letter = cells_count(grid, (const char[]){(char)last, (char)(last + to_lower), 0});
    counts.later_letters = counts.upper + counts.lower - count_between(grid, 'A', last) -
                           count_between(grid, 'a', last + to_lower);
    return counts;
}

/* Past 9x9 there are three alphabets of single characters, and 0 is a symbol in one of them. NULL
 * if the cells leave that open. */
static const char *choose_long(const MarkCounts *counts, const char *previous)
{
    if (counts->later_letters > counts->digits)
        return letters;
    if (counts->last_letter > 0)
        return counts->digits > 0 ? from_one : letters;
    if (counts->zeros > 0 && counts->blanks > 0)
        return from_zero;
    if (counts->zeros > 0 && counts->digits + counts->upper + counts->lower > 0)
        return NULL;
    return counts->digits == 0 ? letters : previous[0] == '0' ? from_zero : from_one;
}

/* Numbers that run from 0 show it by another blank, and by lacking the last number from 1. */
static bool may_start_at_zero(const Cells *grid, const MarkCounts *counts, uint32_t side)
{
    const Mark last = (Mark)(side > 9 ? MARK_NUMBER + side : '0' + side);
    return counts->zeros > 0 && counts->zeros <= side && counts->blanks > counts->zeros &&
           counts->digits > 0 && count_between(grid, last, last) == 0;
}

bool sudoku_choose_alphabet(const Cells *grid, const ReadOptions *options, Position at,
                            Sudoku *sudoku, Error *error)
{
    const uint32_t side = sudoku->side;
    const MarkCounts counts = tally_marks(grid, side);
    const uint32_t letter_count = counts.upper + counts.lower;
    const bool counts_from_zero = side == 10 && counts.zeros > 0 && counts.blanks > 0;
    const bool has_numbers =
        counts.numbers > letter_count || (grid->apart && letter_count == 0 && !counts_from_zero);
    const char *const asked = argument_for(options->arguments, "alphabet").text;
    const char *const symbols = asked         ? asked
                                : has_numbers ? ""
                                : side > 9    ? choose_long(&counts, sudoku->alphabet)
                                : letter_count > counts.digits ? letters
                                                               : from_one;
    if (!symbols ||
        (!asked && (has_numbers || side <= 9) && may_start_at_zero(grid, &counts, side)))
        return FAIL_AT(error, at,
                       "0 may be a symbol or a blank in this grid; say which with --alphabet %.*s "
                       "or --alphabet %.*s (in a case file, the key alphabet)",
                       (int)side, from_zero, (int)side, from_one);
    /* This decides only what the one symbol that no given shows is called. */
    if (symbols == from_one && side > 9 && counts.last_letter == 0 &&
        !is_digit(sudoku->alphabet[0]))
        read_warn(options, at, "taking the symbols to be %.*s; --alphabet gives others", (int)side,
                  symbols);
    memset(sudoku->alphabet, 0, sizeof sudoku->alphabet);
    memcpy(sudoku->alphabet, symbols, symbols[0] ? side : 0);
    for (uint32_t i = 0; !asked && counts.lower > 0 && counts.upper == 0 && i < side; i++)
        sudoku->alphabet[i] = (char)to_lower(sudoku->alphabet[i]);
    return true;
}

/* A letter counts in either case, unless its other case is a blank or a symbol of its own. */
static void tabulate(const Sudoku *sudoku, uint8_t *meaning)
{
    const char *const symbols = sudoku->alphabet[0] ? sudoku->alphabet : "123456789";
    const size_t count = strnlen(symbols, sudoku->side);
    memset(meaning, NO_SYMBOL, MARK_STRAY + 1);
    for (size_t i = 0; i < count; i++)
        if (is_upper(to_upper(symbols[i])))
            meaning[symbols[i] ^ ('a' - 'A')] = (uint8_t)(i + 1);
    for (const char *blank = BLANK_MARKS; *blank; blank++)
        meaning[(uint8_t)*blank] = BLANK;
    for (size_t i = 0; i < count; i++)
        meaning[(uint8_t)symbols[i]] = (uint8_t)(i + 1);
}

static bool describe_stray(const Sudoku *sudoku, Mark mark, Error *error)
{
    char what[16] = "this";
    if (mark >= MARK_NUMBER || (mark > ' ' && mark <= '~'))
        snprintf(what, sizeof what, mark >= MARK_NUMBER ? "%d" : "'%c'", mark % MARK_NUMBER);
    if (!sudoku->alphabet[0])
        return FAIL(error, "%s is neither a blank nor a number from 1 to %" PRIu32, what,
                    sudoku->side);
    return FAIL(error, "%s is neither a blank nor one of %s; --alphabet gives other symbols", what,
                sudoku->alphabet);
}

bool sudoku_decode(const Cells *grid, Sudoku *sudoku, uint32_t *stray, Error *error)
{
    uint8_t meaning[MARK_STRAY + 1];
    tabulate(sudoku, meaning);
    const uint32_t count = grid->count, side = sudoku->side;
    const bool takes_numbers = !sudoku->alphabet[0];
    for (uint32_t cell = 0; cell < count; cell++) {
        const Mark mark = grid->marks[cell];
        const uint32_t symbol = mark <= MARK_STRAY ? meaning[mark]
                                : takes_numbers    ? (uint32_t)mark - MARK_NUMBER
                                                   : NO_SYMBOL;
        if (symbol > side) {
            *stray = cell;
            return describe_stray(sudoku, mark, error);
        }
        sudoku->cells[cell] = (uint8_t)symbol;
    }
    return true;
}

static bool check_alphabet(const char *alphabet, uint32_t side, Error *error)
{
    const uint32_t length = (uint32_t)strnlen(alphabet, SUDOKU_MAX_SIDE + 1);
    if (length < SUDOKU_MIN_SIDE || length > SUDOKU_MAX_SIDE || (side && length != side))
        return FAIL(error, "an alphabet has one symbol for each row: from 4 to 25, like the size");
    for (const char *symbol = alphabet; *symbol; symbol++)
        if (!(is_digit(*symbol) || is_upper(to_upper(*symbol))) || strchr(symbol + 1, *symbol))
            return FAIL(error, "an alphabet is made of different ASCII letters and digits");
    return true;
}

bool sudoku_check_arguments(Arguments arguments, const char **blamed, Error *error)
{
    const char *const alphabet = argument_for(arguments, "alphabet").text;
    const uint32_t side = argument_for(arguments, "size").number;
    Shape shape;
    Memory memory = {0};
    const bool has_shape =
        shape_from_arguments(&shape, arguments, &(HouseStore){.memory = &memory}, blamed, error);
    memory_release(&memory);
    if (!has_shape)
        return false;
    *blamed = "size";
    if (side && (side < SUDOKU_MIN_SIDE || side > SUDOKU_MAX_SIDE))
        return FAIL(error, "a sudoku's size is from 4 to 25, not %" PRIu32, side);
    if (side && shape.side && side != shape.side)
        return FAIL(error, "the size is %" PRIu32 ", but the %s is for side %" PRIu32, side,
                    shape.box ? "box" : "map of regions", shape.side);
    *blamed = "alphabet";
    return !alphabet || check_alphabet(alphabet, side ? side : shape.side, error);
}
