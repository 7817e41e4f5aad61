/* The residue encoding, a relaxation for bins that must be full. It knows a piece only by its
 * remainder, modulo some small number.
 *
 * Item r - 1 needs as many pieces as leave the remainder r, and the last item counts the bins. An
 * option says how many of each remainder one bin takes: the remainders must add up to the bin's,
 * and the bin must lie between the least and the most that such pieces can make. Pieces that leave
 * no remainder are assumed to be at hand. So six odd pieces cannot fill eight odd sticks. */
#include "reductions/packing/encoding.h"

/* The pieces of one remainder. */
typedef struct ResidueClass {
    uint32_t count;
    uint64_t *largest; /* largest[n] is the total of the n largest, for n up to `count` */
    uint64_t later;    /* the total of the classes after this one, and of class 0 */
} ResidueClass;

typedef struct ResidueLister {
    Encoding *encoding;
    Search *search;
    ResidueClass classes[MOST_MODULUS];
    Entry option[MOST_MODULUS];
} ResidueLister;

/* What the pieces chosen so far may add up to. */
typedef struct SumRange {
    uint64_t least, most;
} SumRange;

/* `totals` is zeroed, and has room for each class's. */
static void classify(ResidueLister *lister, uint64_t *totals)
{
    const Packing *const packing = lister->encoding->packing;
    const uint32_t modulus = lister->encoding->modulus;
    uint64_t later = packing->kinds[0].from_here;
    for (uint32_t remainder = 1; remainder < modulus; remainder++) {
        uint32_t count = 0;
        for (const PieceKind *kind = packing->kinds; kind->size > 0; kind++)
            for (uint32_t i = 0; kind->size % modulus == remainder && i < kind->count; i++, count++)
                totals[count + 1] = totals[count] + kind->size;
        later -= totals[count];
        lister->classes[remainder] = (ResidueClass){count, totals, later};
        totals += count + 1;
    }
}

static bool list_options(ResidueLister *lister, uint32_t length, uint32_t remainder, SumRange range)
{
    Encoding *const encoding = lister->encoding;
    const uint32_t capacity = encoding->packing->capacity, modulus = encoding->modulus;
    lister->search->counters.build_nodes++;
    if (remainder >= modulus) {
        if ((capacity - range.least) % modulus != 0)
            return spend_entries(encoding, 1, lister->search);
        lister->option[length++] = (Entry){modulus - 1, NO_COLOUR, 1};
        return emit_option(encoding, lister->option, length, lister->search);
    }
    const ResidueClass *const class = &lister->classes[remainder];
    for (uint32_t count = 0; count <= class->count; count++) {
        const uint64_t smallest =
            class->largest[class->count] - class->largest[class->count - count];
        const SumRange more = {range.least + smallest, range.most + class->largest[count]};
        if (more.least > capacity)
            break;
        lister->option[length] = (Entry){remainder - 1, NO_COLOUR, count};
        if (more.most + class->later >= capacity &&
            !list_options(lister, length + (count > 0), remainder + 1, more))
            return false;
    }
    return true;
}

/* The item of a remainder that no piece has is there all the same, and needs nothing. */
static bool add_items(const ResidueLister *lister)
{
    const Encoding *const encoding = lister->encoding;
    encoding->matrix->hints = HINT_BIT(HINT_LINEAR);
    for (uint32_t remainder = 1; remainder < encoding->modulus; remainder++) {
        const uint32_t count = lister->classes[remainder].count;
        if (!matrix_add_primary(encoding->matrix, count, count > 0 ? count : 1))
            return false;
    }
    return matrix_add_primary(encoding->matrix, encoding->packing->bins, encoding->packing->bins);
}

bool encode_residues(Encoding *encoding, Search *search)
{
    assert(encoding->packing->waste == 0 && encoding->modulus <= MOST_MODULUS);
    ResidueLister lister = {.encoding = encoding, .search = search};
    uint64_t *totals;
    if (!ALLOCATE(&search->memory, totals, encoding->packing->piece_count + encoding->modulus))
        return false;
    classify(&lister, totals);
    const bool listed =
        (!encoding->matrix || add_items(&lister)) && list_options(&lister, 0, 1, (SumRange){0, 0});
    memory_free(&search->memory, totals);
    return listed;
}
