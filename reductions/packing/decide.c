/* Which encodings are tried for one candidate, and for how long. */
#include <stdlib.h>
#include <string.h>

#include "problems/bins.h"
#include "reductions/packing/encoding.h"

/* Each round allows so many times the entries, and the dead ends, of the one before. */
enum { FIRST_ENTRIES = 1 << 13, GROWTH = 4 };
enum { ENTRIES_PER_ASSIGNMENT_DEAD_END = 16, ENTRIES_PER_PATTERN_DEAD_END = 512 };

/* The matrix as it grows, its links, and the room to sort them. */
enum { BYTES_PER_ENTRY = 64 };

/* `reduce` shows patterns unless they take more entries than this. */
enum { MOST_ENTRIES_SHOWN = 1 << 20 };

static bool encode(Encoding *encoding, Matrix *matrix, uint64_t entries_left, Search *search)
{
    encoding->matrix = matrix;
    encoding->entries_left = entries_left;
    search_begin_build(search);
    const bool made = encoding->scheme == PATTERNS   ? encode_patterns(encoding, search)
                      : encoding->scheme == RESIDUES ? encode_residues(encoding, search)
                                                     : encode_assignment(encoding, search);
    search_end_build(search);
    return made;
}

/* Enumerates the options without keeping them, to see if there are at most so many entries. */
static bool fits(Encoding encoding, uint64_t entries, Search *search)
{
    const uint64_t affordable = memory_left(&search->memory) / BYTES_PER_ENTRY;
    return encode(&encoding, NULL, entries < affordable ? entries : affordable, search);
}

static Encoding patterns_of(const Packing *packing, uint32_t kinds_listed)
{
    return (Encoding){.packing = packing, .scheme = PATTERNS, .kinds_listed = kinds_listed};
}

static void announce(const Encoding *encoding, const Search *search)
{
    const Packing *const packing = encoding->packing;
    Buffer how = {0};
    if (encoding->scheme == ASSIGNMENT)
        buffer_printf(&how, "a %s at a time", packing->nouns.piece);
    else if (encoding->scheme == RESIDUES)
        buffer_printf(&how, "by remainders modulo %s alone", SIZE_TEXT(search, encoding->modulus));
    else if (is_relaxation(encoding))
        buffer_printf(&how, "by the %ss over %s alone", packing->nouns.piece,
                      SIZE_TEXT(search, packing->kinds[encoding->kinds_listed].size));
    else if (encoding->kinds_per_bin > 0)
        buffer_printf(&how, "each with at most %u different %ss", encoding->kinds_per_bin,
                      packing->nouns.size);
    else
        buffer_printf(&how, "a %s at a time", packing->nouns.bin);
    trace_aim(search, packing->capacity);
    SAY(search, "try %u %s%s of %s, %s", packing->bins, packing->nouns.bin,
        packing->bins == 1 ? "" : "s", SIZE_TEXT(search, packing->capacity), buffer_text(&how));
    buffer_free(&how);
}

/* The bins tie all the pieces together, the residues stand in for `modular`, and fractions of
 * pieces can always be assigned. */
static RuleSet unhelpful_rules(const Encoding *encoding)
{
    return RULE_BIT(DLX_BLOCKS) | RULE_BIT(DLX_MODULAR) |
           (encoding->scheme == ASSIGNMENT ? RULE_BIT(DLX_LP_BOUND) : 0);
}

static DlxOutcome attempt(Encoding encoding, uint64_t dead_end_limit, Search *search)
{
    Matrix matrix = matrix_new(&search->memory);
    DlxOutcome outcome = DLX_UNDECIDED;
    if (tracing(search))
        announce(&encoding, search);
    if (encode(&encoding, &matrix, UINT64_MAX, search))
        outcome = dlx_search(&(DlxJob){.matrix = &matrix,
                                       .goal = GOAL_BEST,
                                       .dead_end_limit = dead_end_limit,
                                       .seed = dead_end_limit,
                                       .unhelpful = unhelpful_rules(&encoding),
                                       .context = &encoding,
                                       .decode = is_relaxation(&encoding) ? NULL : decode_packing,
                                       .narrate = narrate_packing},
                             search);
    matrix_free(&matrix);
    return outcome;
}

/* The more kinds the patterns list, the more they refute, and the more there are of them. */
static uint32_t most_kinds_that_fit(const Packing *packing, uint64_t entries, Search *search)
{
    uint32_t fitting = 0, too_many = packing->kind_count;
    while (too_many - fitting > 1) {
        const uint32_t middle = (fitting + too_many) / 2;
        *(fits(patterns_of(packing, middle), entries, search) ? &fitting : &too_many) = middle;
    }
    return fitting;
}

static bool relaxation_refutes(const Packing *packing, uint64_t entries, Search *search)
{
    const uint64_t dead_end_limit = entries / ENTRIES_PER_PATTERN_DEAD_END;
    for (uint32_t modulus = 2; packing->waste == 0 && modulus <= MOST_MODULUS; modulus++) {
        const Encoding residues = {.packing = packing, .scheme = RESIDUES, .modulus = modulus};
        if (fits(residues, entries / GROWTH, search) &&
            attempt(residues, dead_end_limit, search) == DLX_NONE)
            return true;
    }
    const uint32_t kinds = most_kinds_that_fit(packing, entries, search);
    return kinds > 0 && attempt(patterns_of(packing, kinds), dead_end_limit, search) == DLX_NONE;
}

/* Bins that mix only a few kinds make few patterns, and often those are enough. */
static bool restriction_packs(const Packing *packing, uint64_t entries, Search *search)
{
    const uint32_t fewest = (packing->kind_count - 1) / packing->bins + 1;
    Encoding simple = patterns_of(packing, packing->kind_count);
    simple.kinds_per_bin = fewest;
    while (simple.kinds_per_bin < packing->kind_count && fits(simple, entries, search))
        simple.kinds_per_bin++;
    return --simple.kinds_per_bin >= fewest &&
           attempt(simple, entries / ENTRIES_PER_PATTERN_DEAD_END, search) == DLX_SOLVED;
}

/* Patterns decide almost anything, if they are few enough. Otherwise the assignment or some of the
 * patterns may find a packing, or a relaxation may show that there is none. */
static DlxOutcome try_round(const Packing *packing, uint64_t entries, Search *search)
{
    const Encoding patterns = patterns_of(packing, packing->kind_count);
    const Encoding assignment = {.packing = packing, .scheme = ASSIGNMENT};
    const bool few_patterns = fits(patterns, entries, search);
    DlxOutcome outcome = DLX_UNDECIDED;
    if (few_patterns)
        outcome = attempt(patterns, entries / ENTRIES_PER_PATTERN_DEAD_END, search);
    if (outcome == DLX_UNDECIDED)
        outcome = attempt(assignment, entries / ENTRIES_PER_ASSIGNMENT_DEAD_END, search);
    if (outcome != DLX_UNDECIDED)
        return outcome;
    if (!few_patterns && restriction_packs(packing, entries, search))
        return DLX_SOLVED;
    return relaxation_refutes(packing, entries, search) ? DLX_NONE : DLX_UNDECIDED;
}

DlxOutcome packing_decide(const Packing *packing, Search *search)
{
    for (uint64_t entries = FIRST_ENTRIES; search_running(search);
         entries *= entries < UINT64_MAX / GROWTH ? GROWTH : 1) {
        const DlxOutcome outcome = try_round(packing, entries, search);
        if (outcome != DLX_UNDECIDED)
            return outcome;
    }
    return DLX_UNDECIDED;
}

static bool parse_encoding(const char *name, Encoding *encoding, Error *error)
{
    static const char residues[] = "residues-";
    if (strcmp(name, "patterns") == 0)
        return true;
    encoding->scheme = ASSIGNMENT;
    if (strcmp(name, "assignment") == 0)
        return true;
    if (encoding->packing->waste > 0)
        return FAIL(error, "unknown encoding '%.40s'; use patterns or assignment", name);
    char *end = NULL;
    const unsigned long modulus = strncmp(name, residues, strlen(residues)) == 0
                                      ? strtoul(name + strlen(residues), &end, 10)
                                      : 0;
    if (modulus < 2 || modulus > MOST_MODULUS || *end)
        return FAIL(
            error,
            "unknown encoding '%.40s'; use patterns, assignment, or residues-2 to residues-%d",
            name, MOST_MODULUS);
    encoding->scheme = RESIDUES;
    encoding->modulus = (uint32_t)modulus;
    return true;
}

bool packing_reduce(const Packing *packing, const char *name, Search *search, Matrix *matrix,
                    Buffer *remarks, Error *error)
{
    Encoding encoding = patterns_of(packing, packing->kind_count);
    if (name && !parse_encoding(name, &encoding, error))
        return false;
    if (!name && !fits(encoding, MOST_ENTRIES_SHOWN, search))
        encoding.scheme = ASSIGNMENT;
    return encode(&encoding, matrix, UINT64_MAX, search) && describe_packing(&encoding, remarks);
}
