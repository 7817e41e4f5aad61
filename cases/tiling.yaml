# Tilings. The counts of the named sets, and of the dominoes, are the published ones.
problem: tiling
tags: [tiling]
cases:
  - {name: pentominoes 6x10, board: 6x10, pieces: pentominoes, expect: solvable}
  - {name: pentominoes 3x20, board: 3x20, pieces: pentominoes, goal: count, expect: 8}
  - {name: pentominoes 3x20 distinct, board: 3x20, pieces: pentominoes, goal: count, distinct: true, expect: 2}
  - name: pentominoes around a hole
    board: |
      ########
      ########
      ########
      ###..###
      ###..###
      ########
      ########
      ########
    pieces: pentominoes
    goal: count
    distinct: true
    expect: 65

  - {name: soma, board: 3x3x3, pieces: soma, goal: count, expect: 11520}
  - {name: soma distinct, board: 3x3x3, pieces: soma, goal: count, distinct: true, expect: 240}

  - {name: dominoes, board: 6x6, pieces: &dominoes [{shape: "##", copies: any}], goal: count, expect: 6728}
  - name: dominoes distinct
    description: Some tilings are symmetric, so this is more than 6728 / 8.
    board: 6x6
    pieces: *dominoes
    goal: count
    distinct: true
    expect: 930
  - name: mutilated chessboard
    board: |
      .#######
      ########
      ########
      ########
      ########
      ########
      ########
      #######.
    pieces: *dominoes
    goal: count
    expect: 0

  - &ring
    name: a ring
    board: |
      ####
      #..#
      ####
    pieces:
      - {name: L, shape: ["#.", "#.", "##"], copies: 2}
      - {name: I, shape: "##", copies: any}
    solvers: [book, dfs, dlx, algorithm-x]
    goal: count
    expect: 6
  - {<<: *ring, name: a ring without turning over, moves: rotate, expect: 0}

  - {name: tetrominoes fill no rectangle, board: 4x5, pieces: tetrominoes, expect: none}
  - {name: random, generate: {family: uniform, cases: 10}, goal: count}
