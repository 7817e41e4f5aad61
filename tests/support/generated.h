/* Generated instances, for tests. */
#ifndef TESTS_SUPPORT_GENERATED_H
#define TESTS_SUPPORT_GENERATED_H

#include "core/solver.h"
#include "problems/cake/cake.h"
#include "problems/cover/cover.h"
#include "problems/family.h"
#include "problems/kittens/kittens.h"
#include "problems/sticks/sticks.h"
#include "problems/sudoku/sudoku.h"

typedef union Generated {
    Sticks sticks;
    Cake cake;
    Kittens kittens;
    Sudoku sudoku;
    Matrix matrix;
} Generated;

/* Fails the test if there is no such family. */
const Family *family_named(const Families *families, const char *name);

/* An oracle that asks this sudoku solver. */
Oracle sudoku_oracle(const Solver *solver);

/* Fails the test if it cannot. A `size` of 0 lets the family choose. */
Generated generated(const Family *family, uint32_t size, uint64_t seed, Memory *memory);

#endif
