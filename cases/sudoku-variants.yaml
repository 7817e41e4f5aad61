# yaml-language-server: $schema=schema.json
# Killer sudokus, and grids with named rules or further houses.
version: 1
problem: sudoku
solvers: [book, dfs, algorithm-x, dlx]
cases:
  - {name: empty-4-windoku, grid: "................", rules: [windoku], goal: count, expect: 168}
  - {name: empty-4-anti-knight, grid: "................", rules: [anti-knight], goal: count, expect: 24}
  - {name: empty-4-anti-king, grid: "................", rules: [anti-king], expect: none}
  - name: four-corners
    grid: "................"
    houses: |
      a..a
      ....
      ....
      a..a
    goal: count
    expect: 168
  - {name: one-cage, grid: "................", cages: [{sum: 3, cells: r1c1 r1c2}], goal: count, expect: 48}
  - {name: sum-out-of-reach, grid: "................", cages: [{sum: 8, cells: r1c1 r1c2}], expect: none}
  - name: killer-4
    description: Cages that fill the grid need no grid beside them.
    cages:
      - {sum: 3, cells: r1c1 r1c2}
      - {sum: 9, cells: r1c3 r1c4 r2c4}
      - {sum: 7, cells: r2c1 r2c2}
      - {sum: 8, cells: r2c3 r3c2 r3c3}
      - {sum: 7, cells: r3c1 r4c1 r4c2}
      - {sum: 4, cells: [[2, 3], [3, 3]]}
      - {sum: 2, cells: [[3, 2]]}
    expect: "1234341223414123"
  - name: killer-9
    file: inputs/killer.txt
    expect: "357921846821463597694587231416258973975316428283794165169872354548639712732145689"
  - name: windoku
    rules: [windoku]
    grid: "..3.2...564.....2718..............9..........4..1..6.......31.2............8.7..."
    expect: "793426815645981327182735469216358794857649231439172658974563182568214973321897546"
  - name: disjoint-groups
    rules: [disjoint-groups]
    grid: "...4...2...58.7......2...5...6.73.......1......3...6....4.9..6...9.......8......."
    expect: "631459827425837196798261354146573982952618743873942615314795268269384571587126439"
  - name: anti-knight
    rules: [anti-knight]
    grid: "7...1..............8.....7...4.........7..9.4........2........5.6..........5.9..."
    expect: "729618453415372896683495271234986517156723984897154362942867135568231749371549628"
  - name: anti-king
    rules: [anti-king]
    grid: "..........24.97...3...6.9..7...3.....4.........148...7.......58......2.3.19......"
    expect: "986513472124897635357264981768931524243756819591482367432679158675148293819325746"
  - {name: killers-6, generate: {family: killer, size: 6, cases: 10}, expect: unique}
  - {name: killers-9, generate: {family: killer, cases: 5}, solvers: [dfs, dlx], expect: unique}
  - {name: knight-killers, rules: [anti-knight], generate: {family: killer, size: 6, cases: 3}, expect: unique}
