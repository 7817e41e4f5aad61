#include "dfs/sticks/stock.h"

bool stock_open(Stock *stock, const Pile *pile, uint32_t stick_length, Memory *memory)
{
    *stock = (Stock){memory, stick_length, .stick_count = pile->pieces.total_length / stick_length};
    if (!ALLOCATE(memory, stock->counts, stick_length + 1) ||
        !ALLOCATE(memory, stock->glues, pile->pieces.count))
        return false;
    for (uint32_t kind = 0; kind < pile->kind_count; kind++)
        stock->counts[pile->kinds[kind].length] = pile->kinds[kind].left;
    return true;
}

void stock_close(Stock *stock)
{
    memory_free(stock->memory, stock->counts);
    memory_free(stock->memory, stock->glues);
    memory_free(stock->memory, stock->bans);
}

void stock_glue(Stock *stock, Pair pair)
{
    stock->glues[stock->now.glues++] = pair;
    stock->counts[pair.longer]--;
    stock->counts[pair.shorter]--;
    stock->counts[pair.longer + pair.shorter]++;
}

static bool add_ban(Stock *stock, Pair pair)
{
    for (size_t i = 0; i < stock->now.bans; i++)
        if (same_pair(stock->bans[i], pair))
            return true;
    if (!RESERVE(stock->memory, stock->bans, stock->ban_capacity, stock->now.bans + 1))
        return false;
    stock->bans[stock->now.bans++] = pair;
    return true;
}

/* The ban says that no stick falls into these two lengths and the rest. That is the same for any
 * two of the three. */
bool stock_ban(Stock *stock, Pair pair)
{
    if (pair.longer + pair.shorter > stock->stick_length)
        return true;
    const uint32_t rest = stock->stick_length - pair.longer - pair.shorter;
    return add_ban(stock, pair) && (rest == 0 || (add_ban(stock, pair_of(pair.longer, rest)) &&
                                                  add_ban(stock, pair_of(pair.shorter, rest))));
}

/* Only the bans from before the gluing may be passed on. The new ones speak of a stock in which the
 * two parts are no longer pieces, and so say nothing about them. */
bool stock_pass_on_bans(Stock *stock, Pair parts)
{
    const uint32_t whole = parts.longer + parts.shorter;
    for (size_t i = 0, older = stock->now.bans; i < older; i++) {
        const Pair ban = stock->bans[i];
        if ((pair_has(parts, ban.longer) && !stock_ban(stock, pair_of(whole, ban.shorter))) ||
            (pair_has(parts, ban.shorter) && !stock_ban(stock, pair_of(whole, ban.longer))))
            return false;
    }
    return true;
}

void stock_go_back(Stock *stock, Mark mark)
{
    while (stock->now.glues > mark.glues) {
        const Pair pair = stock->glues[--stock->now.glues];
        stock->counts[pair.longer]++;
        stock->counts[pair.shorter]++;
        stock->counts[pair.longer + pair.shorter]--;
    }
    stock->now.bans = mark.bans;
}

/* Breaks the sticks up again, latest glue first. Pieces of one length are interchangeable, so any
 * part of the right length will do. */
bool stock_name_sticks(const Stock *stock, Pile *pile)
{
    struct {
        uint32_t length, stick;
    } * parts;
    if (!ALLOCATE(stock->memory, parts, pile->pieces.count))
        return false;
    uint32_t count = 0;
    for (; count < stock->stick_count; count++) {
        parts[count].length = stock->stick_length;
        parts[count].stick = count;
    }
    for (size_t glue = stock->now.glues; glue-- > 0; count++) {
        const Pair pair = stock->glues[glue];
        uint32_t whole = count - 1;
        while (parts[whole].length != pair.longer + pair.shorter)
            whole--;
        parts[count] = parts[whole];
        parts[count].length = pair.longer;
        parts[whole].length = pair.shorter;
    }
    for (uint32_t i = 0; i < count; i++)
        pile_take(pile, pile_first_fitting(pile, parts[i].length), parts[i].stick);
    return true;
}
