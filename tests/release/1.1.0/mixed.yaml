# One case of each verdict.
problem: cake
cases:
  - {name: right, volume: 100, layers: 2, expect: 68}
  - {name: wrong, volume: 100, layers: 2, expect: 67}
  - {name: cut-short, volume: 10000, layers: 5, max_nodes: 2}
  - {name: skipped, volume: 100, layers: 2, skip: not yet}
