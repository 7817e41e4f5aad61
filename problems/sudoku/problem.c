#include "problems/sudoku/format.h"

#include <inttypes.h>
#include <string.h>

static const Parameter parameters[] = {
    {"alphabet", "alphabet", PARAMETER_TEXT, .value = "SYMBOLS",
     .help = "sudoku: the symbols in order, such as 0123456789ABCDEF"},
    {"size", "size", PARAMETER_NUMBER, .value = "N",
     .help = "sudoku: the side, where the text leaves it open"},
    {"box", "box", PARAMETER_TEXT, .value = "RxC",
     .help = "sudoku: a box's rows and columns, such as 3x2", .generated = true},
    {"diagonals", "diagonals", PARAMETER_SWITCH,
     .help = "sudoku: both diagonals hold every symbol too", .generated = true},
    {"rules", "rules", PARAMETER_TEXT, .value = "A,B",
     .help = "sudoku: of diagonals, windoku, disjoint-groups, anti-knight and anti-king",
     .generated = true, .takes_list = true},
    {"houses", "houses", PARAMETER_FILE, .value = "FILE",
     .help = "sudoku: a map of further houses, each drawn in one symbol", .generated = true,
     .takes_list = true},
    {"regions", "regions", PARAMETER_FILE, .value = "FILE",
     .help = "sudoku: a jigsaw's map, with a symbol for each cell's region", .generated = true},
};

static AnswerKind answer_kind(const void *instance)
{
    (void)instance;
    return ANSWER_UNIQUE;
}

static bool ends_with_empty_line(const void *instance)
{
    return !((const Sudoku *)instance)->one_line;
}

/* An answer has no blanks, so in an expectation all punctuation is decoration. */
static bool skip_to_cell(AnswerText *text)
{
    while (answer_skip_space(text)) {
        if (!text->lenient || !strchr("|+-=*[]", text->rest.start[0]))
            return true;
        answer_take(text, 1);
    }
    return false;
}

static Span take_cell(const Sudoku *sudoku, AnswerText *text)
{
    Span after = text->rest;
    const bool is_number = !sudoku->alphabet[0] && (sudoku->side > 9 || after.start[0] == '0');
    span_next_character(&after);
    while (is_number && is_digit(text->rest.start[0]) && after.length > 0 && is_digit(*after.start))
        after = span_after(after, 1);
    return answer_take(text, text->rest.length - after.length);
}

static uint32_t symbol_of(const Sudoku *sudoku, Span cell, bool any_case)
{
    uint64_t number;
    if (!sudoku->alphabet[0])
        return span_to_number(cell, &number) && number <= sudoku->side ? (uint32_t)number : BLANK;
    uint32_t found = BLANK;
    for (uint32_t i = 0; i < sudoku->side; i++) {
        if (sudoku->alphabet[i] == cell.start[0])
            return i + 1;
        if (any_case && to_upper(sudoku->alphabet[i]) == to_upper(cell.start[0]))
            found = i + 1;
    }
    return found;
}

/* Takes a whole grid even if a cell is bad, so that the answers after it stay in step. */
static bool read_witness(const void *instance, AnswerText *text, Memory *memory, Witness *witness,
                         Error *error)
{
    const Sudoku *const sudoku = instance;
    const uint32_t side = sudoku->side;
    uint32_t *symbols;
    bool readable = true;
    if (!ALLOCATE(memory, symbols, side * side))
        return FAIL_MEMORY(error);
    for (uint32_t cell = 0; side > 0 && cell < side * side; cell++) {
        const Position end = text->at;
        if (!skip_to_cell(text))
            return readable && FAIL_AT(error, end, "the grid ends before r%" PRIu32 "c%" PRIu32,
                                       cell / side + 1, cell % side + 1);
        const Position at = text->at;
        const Span written = take_cell(sudoku, text);
        symbols[cell] = symbol_of(sudoku, written, text->lenient);
        if (symbols[cell] == BLANK && readable)
            readable = FAIL_AT(error, at, "r%" PRIu32 "c%" PRIu32 " is '%.*s', which is no symbol",
                               cell / side + 1, cell % side + 1, SHOWN(written));
    }
    if (text->lenient)
        skip_to_cell(text);
    *witness = (Witness){0, symbols, side * side};
    return readable;
}

static bool contrast(const void *instance, AnswerText text, const Witness *only, Error *how)
{
    const Sudoku *const sudoku = instance;
    for (uint32_t cell = 0; cell < only->length && skip_to_cell(&text); cell++) {
        const Position at = text.at;
        const uint32_t symbol = symbol_of(sudoku, take_cell(sudoku, &text), text.lenient);
        if (symbol == BLANK)
            break;
        if (symbol == only->numbers[cell])
            continue;
        error_set(how, at, "r%" PRIu32 "c%" PRIu32 " is %s, but should be %s",
                  cell / sudoku->side + 1, cell % sudoku->side + 1,
                  sudoku_symbol_name(sudoku, symbol).text,
                  sudoku_symbol_name(sudoku, only->numbers[cell]).text);
        return true;
    }
    return false;
}

/* Fewer blanks. Givens from the solution keep a puzzle solvable, and a unique one unique. */
static bool shrink(const Shrinking *shrinking)
{
    const Sudoku *const sudoku = shrinking->instance;
    uint32_t blanks[SUDOKU_MAX_CELLS];
    uint32_t count = 0;
    for (uint32_t cell = 0; shrinking->solution && cell < sudoku->side * sudoku->side; cell++)
        if (sudoku->cells[cell] == BLANK)
            blanks[count++] = cell;
    for (uint32_t run = count; run > 0; run /= 2) {
        for (uint32_t first = 0; first + run <= count; first += run) {
            Sudoku fuller = *sudoku;
            for (uint32_t i = first; i < first + run; i++)
                fuller.cells[blanks[i]] = (uint8_t)shrinking->solution->numbers[blanks[i]];
            if (shrinking->offer(shrinking->context, &fuller))
                return true;
        }
    }
    return false;
}

const Problem sudoku_problem = {
    .name = "sudoku",
    .instance_size = sizeof(Sudoku),
    .shuffle = sudoku_shuffle,
    .shrink = shrink,
    .draw = sudoku_draw,
    .list_moves = sudoku_list_moves,
    .input =
        {
            .summary = "grids of side 4 to 25, as rows, one a line or in lists; or pencil marks",
            .forms = sudoku_forms,
            .form_count = SUDOKU_FORM_COUNT,
            .parameters = parameters,
            .parameter_count = COUNT_OF(parameters),
            .check_arguments = sudoku_check_arguments,
            .case_keys = {"grid", "cages"},
            .drawn_key = "grid",
            .read_case = sudoku_read_case,
            .write = sudoku_write,
            .end = "",
            .several_per_run = true,
        },
    .answer =
        {
            .kind = answer_kind,
            .check = sudoku_check,
            .write_witness = sudoku_write_witness,
            .no_solution = "no solution",
            .ends_with_empty_line = ends_with_empty_line,
            .explain_none = sudoku_explain_none,
            .countable = true,
            .read_witness = read_witness,
            .write_unique = sudoku_write_on_one_line,
            .contrast = contrast,
        },
};
