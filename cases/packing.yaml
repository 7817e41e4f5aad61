# yaml-language-server: $schema=schema.json
# Tilings with spare cells, optional pieces, and pieces that are already placed.
problem: tiling
tags: [tiling]
goal: count
solvers: [book, dfs, algorithm-x, dlx]
cases:
  - {name: three by letter, board: 3x5, pieces: P U V, expect: 4}
  - {name: any three, board: 3x5, pieces: {name: pentominoes, copies: 0..1}, expect: 28}
  - {name: any five, board: 5x5, pieces: {name: pentominoes, copies: 0..1}, distinct: true, expect: 107}
  - name: dominoes and holes
    description: The matchings of a 4x4 grid, the empty one among them.
    board: 4x4
    pieces: {shape: "##", copies: any}
    spare: true
    expect: 10012
  - {name: tetrominoes in a square, board: 5x5, pieces: tetrominoes, spare: true, distinct: true, solvers: [dfs, dlx], expect: 1595}
  - {name: nine crosses, board: 8x8, pieces: {name: X, copies: 9}, spare: true, expect: 0}
  - {name: pentominoes on a chessboard, board: 8x8, pieces: pentominoes, spare: true, goal: solve, expect: solvable}
  - name: challenge card
    board: |
      VVV#######
      V#########
      V#########
      ##########
      ########PP
      #######PPP
    pieces: pentominoes
    solvers: [dfs, dlx]
    expect: 25
  - name: drawn in letters, with spaces for gaps
    board: |
      ####
      ####
      ###
    pieces:
      - shape: |
          L
          L
          LL
      - shape: |
          TTT
           T
      - shape: [VV, V]
    expect: 3
  - {name: random, generate: {family: packing, cases: 20}}
