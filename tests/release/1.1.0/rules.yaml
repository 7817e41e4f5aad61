# Every rule name of every solver, turned off.
cases:
  - {name: sticks-book, problem: sticks, pieces: [5, 2, 1, 5, 2, 1], expect: 8,
     solvers: ["book:no-longest-first", "book:no-descending", "book:no-skip-equal", "book:no-first-piece", "book:no-exact-fit"]}
  - {name: sticks-dfs, problem: sticks, pieces: [5, 2, 1, 5, 2, 1], expect: 8,
     solvers: ["dfs:no-exact-fit", "dfs:no-subset-sums", "dfs:no-memo", "dfs:no-quick-look", "dfs:no-pattern-lp", "dfs:no-rounding", "dfs:no-inherit-bans", "dfs:no-last-failure", "dfs:no-restarts"]}
  - {name: sticks-dlx, problem: sticks, pieces: [5, 2, 1, 5, 2, 1], expect: 8,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: cake-book, problem: cake, volume: 30, layers: 2,
     solvers: ["book:no-bounds", "book:no-largest-first", "book:no-min-volume", "book:no-min-area", "book:no-area-by-volume"]}
  - {name: cake-dfs, problem: cake, volume: 30, layers: 2,
     solvers: ["dfs:no-min-volume", "dfs:no-max-volume", "dfs:no-area-by-volume", "dfs:no-narrowing"]}
  - {name: cake-dlx, problem: cake, volume: 30, layers: 2,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: kittens-book, problem: kittens, capacity: 9, weights: [5, 4, 3, 6], expect: 2,
     solvers: ["book:no-heaviest-first", "book:no-best-so-far"]}
  - {name: kittens-dfs, problem: kittens, capacity: 9, weights: [5, 4, 3, 6], expect: 2,
     solvers: ["dfs:no-waste", "dfs:no-gaps", "dfs:no-seats", "dfs:no-fuller-car", "dfs:no-heavier-rider", "dfs:no-memo", "dfs:no-quick-look", "dfs:no-pattern-lp", "dfs:no-exact-fit", "dfs:no-rounding", "dfs:no-inherit-bans", "dfs:no-last-failure", "dfs:no-restarts"]}
  - {name: kittens-dlx, problem: kittens, capacity: 9, weights: [5, 4, 3, 6], expect: 2,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: sudoku-book, problem: sudoku, grid: "1.3..4....4.4..1", expect: unique,
     solvers: ["book:no-cell-single", "book:no-row-single", "book:no-column-single", "book:no-box-single", "book:no-fewest-candidates"]}
  - {name: sudoku-dfs, problem: sudoku, grid: "1.3..4....4.4..1", expect: unique,
     solvers: ["dfs:no-locked-symbol", "dfs:no-hidden-single", "dfs:no-tight-segment", "dfs:no-full-segment", "dfs:no-matching", "dfs:no-fewest-candidates", "dfs:no-near-pairs", "dfs:no-activity", "dfs:no-restarts", "dfs:no-equal-symbols", "dfs:no-memo", "dfs:no-learning", "dfs:no-avx2"]}
  - {name: sudoku-dlx, problem: sudoku, grid: "1.3..4....4.4..1", expect: unique,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: sudoku-algorithm-x, problem: sudoku, grid: "1.3..4....4.4..1", expect: unique,
     solvers: ["algorithm-x:no-fewest-options"]}
  - {name: exact-cover-dfs, problem: exact-cover, input: [a b, a, b, a b], goal: count, expect: 2,
     solvers: ["dfs:no-bitsets", "dfs:no-arrays", "dfs:no-sweep", "dfs:no-memo", "dfs:no-decomposition", "dfs:no-learning", "dfs:no-fewest-options", "dfs:no-conflict-weights", "dfs:no-restarts", "dfs:no-cost-bound", "dfs:no-prices", "dfs:no-probing", "dfs:no-elimination-order", "dfs:no-components", "dfs:no-cache", "dfs:no-beliefs", "dfs:no-consistency", "dfs:no-symmetry", "dfs:no-renumber", "dfs:no-avx2"]}
  - {name: exact-cover-dlx, problem: exact-cover, input: [a b, a, b, a b], goal: count, expect: 2,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: exact-cover-algorithm-x, problem: exact-cover, input: [a b, a, b, a b], goal: count, expect: 2,
     solvers: ["algorithm-x:no-fewest-options"]}
  - {name: tiling-dfs, problem: tiling, board: 2x4, pieces: [{shape: 1x2, copies: 4}], goal: count, expect: 5,
     solvers: ["dfs:no-short-side", "dfs:no-equal-pieces", "dfs:no-symmetry", "dfs:no-regions", "dfs:no-parity", "dfs:no-memo"]}
  - {name: tiling-dlx, problem: tiling, board: 2x4, pieces: [{shape: 1x2, copies: 4}], goal: count, expect: 5,
     solvers: ["dlx:no-fewest-options", "dlx:no-forced-first", "dlx:no-early-exit", "dlx:no-shared-items", "dlx:no-conflict-weights", "dlx:no-restarts", "dlx:no-memo", "dlx:no-subset-sums", "dlx:no-weight-ranges", "dlx:no-lp-bound", "dlx:no-prices", "dlx:no-probing", "dlx:no-lagrangian", "dlx:no-beliefs", "dlx:no-failure-rates"]}
  - {name: tiling-algorithm-x, problem: tiling, board: 2x4, pieces: [{shape: 1x2, copies: 4}], goal: count, expect: 5,
     solvers: ["algorithm-x:no-fewest-options"]}
