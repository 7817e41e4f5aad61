# yaml-language-server: $schema=schema.json
# The least outer area of a cake with this volume and this many layers.
version: 1
problem: cake
solvers: [book, dfs, dlx]
cases:
  - {name: sample, volume: 100, layers: 2, expect: 68}
  - {name: smallest, volume: 1, layers: 1, expect: 3}
  - {name: just-enough, volume: 36, layers: 3, expect: 37}
  - {name: one-short, volume: 35, layers: 3, expect: none}
  - {name: too-many-layers, volume: 10000, layers: 20, expect: none}
  - {name: volume-9895-layers-1, volume: 9895, layers: 1, expect: 19791}
  - {name: volume-9419-layers-2, volume: 9419, layers: 2, expect: 1395}
  - {name: volume-6784-layers-3, volume: 6784, layers: 3, expect: 1089}
  - {name: volume-6051-layers-4, volume: 6051, layers: 4, expect: 1019}
  - {name: volume-3240-layers-5, volume: 3240, layers: 5, expect: 689}
  - {name: volume-1163-layers-6, volume: 1163, layers: 6, expect: 398}
  - {name: volume-837-layers-7, volume: 837, layers: 7, expect: none}
  - {name: volume-1-layers-8, volume: 1, layers: 8, expect: none}
  - {name: volume-9381-layers-8, volume: 9381, layers: 8, expect: 1466}
  - {name: volume-6004-layers-9, volume: 6004, layers: 9, expect: 1208}
  - {name: volume-6726-layers-10, volume: 6726, layers: 10, expect: 1360}
  - {name: volume-5894-layers-11, volume: 5894, layers: 11, expect: 1356}
  - {name: volume-7440-layers-12, volume: 7440, layers: 12, expect: 1696}
  - {name: volume-8667-layers-13, volume: 8667, layers: 13, expect: none}
  - {name: volume-9999-layers-13, volume: 9999, layers: 13, expect: 2098}
