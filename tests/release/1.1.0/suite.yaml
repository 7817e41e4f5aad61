# Every key that release 1.1.0 added to case format 1, and every way to give an instance.
version: 1
problem: sticks
solvers: [book, dfs, algorithm-x, dlx]
description: a whole file's
tags: [released]
timeout: 60
max_memory: 512
cases:
  - &sample {name: sample, pieces: [5, 2, 1, 5, 2, 1, 5, 2, 1], expect: 6}
  - {<<: *sample, name: merged, tags: again, max_nodes: 1_000_000, description: its own}
  - {name: later, pieces: 1 2, expect: 7, skip: known to be wrong}
  - {name: run, pieces: [0x10, +16, 16.0, 1e1, "6"], skip: false, expect: 16}
  - {name: judge, file: sticks.in, expect_file: sticks.out, judge: poj1011}
  - {name: dropped, input: "3\n60 2 2\n0\n", judge: acwing167, expect: 2}
  - {name: kept, input: "2 60 60", form: one-pile, ignore_over: 100, expect: 60}
  - {generate: {family: cut, seed: 3, size: [6, 8..9, {from: 10, to: 14, step: 4}]}}
  - {name: sized, size: 7, generate: {family: uniform, cases: 2}}
  - {problem: cake, volume: 100, layers: 2, expect: 68}
  - {problem: kittens, capacity: 10, weights: 6 5 4, expect: 2}
  - {problem: kittens, name: decimals, input: "3 1.5  0.75 0.75 1.25", expect: 2}
  - {problem: kittens, name: stock, form: cutting-stock, input: [2, 10, 6 2, 4 3], expect: 3}
---
problem: sudoku
goal: count
cases:
  - {name: diagonals, grid: "................", diagonals: true, expect: 48}
  - {name: plain, grid: "................", diagonals: false, expect: 288}
  - name: jigsaw
    grid: [1..., .3.., ...4, ....]
    regions: |
      AAAB
      CABB
      CCDB
      CDDD
    expect: 4
  - name: jigsaw-in-the-text
    input: |
      1...
      .3..
      ...4
      ....

      AAAB
      CABB
      CCDB
      CDDD
    expect: 4
  - {name: six, grid: [123456, ......, ......, ......, ......, 654321], box: 3x2}
  - {name: json, input: '{"puzzle": [[1, 0, 3, 0], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 1]]}', expect: 1}
  - {name: blanks, grid: [[1, null, 3, ~], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 1]], expect: unique}
  - {name: made, goal: solve, diagonals: true, generate: {family: small, size: 9}}
  - {problem: exact-cover, file: queens-8.dlx, expect: 92}
  - {problem: exact-cover, name: matrix, form: matrix, input: [1 0, 0 1, 1 0, 0 1], expect: 4}
  - {problem: exact-cover, name: lists, form: row-lists, input: [2 3, 1 1, 2 2 3], expect: 1}
  - {problem: exact-cover, name: nested, input: "[[1, 0], [0, 1], [1, 1]]", expect: 2}
---
problem: tiling
cases:
  - {name: strip, board: 3x20, pieces: pentominoes, goal: count, distinct: true, expect: 2}
  - name: ring
    board: |
      ####
      #..#
      ####
    pieces:
      - {name: L, shape: ["#.", "#.", "##"], copies: 2}
      - {name: I, shape: "##", copies: any}
    goal: count
    expect: 6
  - {name: solid, board: 3x3x3, pieces: [soma], expect: solvable}
  - {name: fixed, board: 2x3, pieces: [{shape: 1x2, copies: 3}], moves: fixed, expect: none}
  - {name: text, input: ["board: 2x4", "piece: D", "shape: ##", "copies: 4"], goal: count, expect: 5}
  - {generate: {family: dominoes, seed: 2, size: 12}}
