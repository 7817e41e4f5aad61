# yaml-language-server: $schema=schema.json
# The fewest cars of one capacity that carry all the kittens.
version: 1
problem: kittens
solvers: [book, dfs, dlx]
cases:
  - {name: sample, capacity: 1996, weights: [1, 2, 1994, 12, 29], expect: 2}
  - {name: one-kitten, capacity: 1, weights: [1], expect: 1}
  - {name: too-heavy, capacity: 10, weights: [3, 11], expect: none}
  - {name: first-fit-fails, capacity: 10, weights: [5, 4, 4, 3, 2, 2], expect: 2}
  - {name: none-share, capacity: 100000000, weights: [50000001, 50000001, 50000001], expect: 3}
  - name: mixed-1
    capacity: 100000000
    weights: [12504172, 12507075, 12505515, 12497124, 12500427, 12506881, 12502336, 12502091,
              12506700, 12502511, 12509991, 12496691, 12509848, 12509551, 12506494, 12503455,
              12505488, 12499569]
    expect: 3
  - name: mixed-2
    capacity: 100000000
    weights: [35524476, 30944855, 86347157, 50027724, 29604098, 67263068, 7275983, 15430475,
              81286122, 58622730, 11600552, 1515719, 57651032, 85725321, 41704868, 66020527,
              80117211, 13755548]
    expect: 9
  - name: mixed-3
    capacity: 30843501
    weights: [2272352, 10764730, 8881546, 8539823, 9370853, 9857557, 6045947, 3771980, 10264901,
              10759563, 9904899, 9169444, 10326667, 7799428, 10748447, 8481188, 10534571, 6723600]
    expect: 6
