#include "problems/sudoku/sudoku.h"

SymbolName sudoku_symbol_name(const Sudoku *sudoku, uint32_t symbol)
{
    if (sudoku->alphabet[0])
        return (SymbolName){{sudoku->alphabet[symbol - 1]}};
    if (symbol < 10)
        return (SymbolName){{(char)('0' + symbol)}};
    return (SymbolName){{(char)('0' + symbol / 10), (char)('0' + symbol % 10)}};
}
