// @ts-check
// The lesson in English. A name in braces is a figure of the step's search (lesson.js).

/** @type {Record<string, StepWords>} */
const LESSON_EN = {
  tree: {
    title: "A search is a tree",
    story: [
      "Some kittens must ride down a mountain in cable cars, and no car may carry more than its limit. The picture shows each kitten's weight. We want to hire as few cars as we can.",
      "A depth-first search (DFS) seats one kitten at a time: in a car that still has room, or in a new one. When it can go no further, it takes back its latest choice and tries the next. Each state that it enters is a node, and the nodes form a tree.",
      "This lesson is about making that tree small. Each step asks you for a prediction, and then shows what the real solvers did. A wrong prediction teaches more than a right one, so guess boldly.",
    ],
    question: "What is the least number of cars? Try seating the heaviest first, each in the first car with room. Then ask whether you can do better.",
    reveal: [
      "The least is {answer}. Greed puts the heavy kittens together, and wastes the room beside them. The solver `book` makes the same mistake on its first way down. Then it turns back and mends it, in {nodesA} nodes all told.",
      "Beside it, `dlx` has reached the same answer by a quite different method, which we come to later. A search can have a bug; unrelated searches that agree are far more likely to be right.",
    ],
    exercise: "Under “The searches, step by step”, drag the slider to the start and press Step again and again. Find the step at which seated kittens go back among the loose ones: there `book` has turned back.",
  },
  order: {
    title: "Pruning by order",
    story: [
      "To prune is to leave out branches that cannot matter. There are five kinds of pruning, and the first cuts nothing by itself: it only chooses what to decide first.",
      "A heavy kitten fits in few cars, and a light one fits almost anywhere. The rule `heaviest-first` seats the heavy ones first, so that the tree is narrow near its root. Without the rule, kittens board in the order in which they were listed.",
    ],
    question: "Without `heaviest-first`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many.",
      "A fork near the root repeats everything below it, while a fork near the leaves costs little. Heavy kittens also show early how many cars are needed, and the light ones then slip into the gaps.",
    ],
    exercise: "Sort the weights in the text from lightest to heaviest, and watch the count without the rule. Then sort them the other way. Why does the rule now make no difference?",
  },
  equalPieces: {
    title: "Pruning by equivalence: equal pieces",
    story: [
      "A new puzzle. Some sticks, all of the same length, were cut into the pieces that you see. What is the shortest length that they can have had?",
      "The search tries each length that divides the total, and fills one stick after another. Suppose that a piece has just failed in some place. Another piece of the same length must fail there too, since nothing tells them apart. The rule `skip-equal` passes over it.",
    ],
    question: "Without `skip-equal`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many. Both find the length {answer}.",
      "Without the rule, the search proves the same failure once for each twin, and does so again at every level. The repeats multiply. The second kind of pruning is this: of branches that lead to the same thing, search one.",
    ],
    exercise: "Look at the shape of the tree without the rule, and find the subtrees that repeat. Then type a pile in which no pieces are equal, and compare the counts again.",
  },
  equalSticks: {
    title: "Pruning by equivalence: equal sticks",
    story: [
      "Pieces are not the only twins: the empty sticks are all alike too. Say that we start an empty stick with the longest piece left, and that every way to go on fails.",
      "That piece has to go in some stick, and all the sticks still to be filled are alike. If it cannot start this one, it can be in none of them. So the rule `first-piece` gives up on the stick at once, and does not try to start it with a shorter piece.",
    ],
    question: "Without `first-piece`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many.",
      "Without it, the search keeps putting off the awkward piece, and fills the other sticks in every order before it admits defeat. Notice that a rule needs a proof. One that merely seems sensible may cut off the only solution.",
    ],
    exercise: "In the second card of `book`, turn off `descending` too, and then `exact-fit`. Tick “Measure every rule” to see what each is worth alone, and open “Why the rules of book are sound” to read their proofs.",
  },
  feasibility: {
    title: "Pruning by feasibility",
    story: [
      "A birthday cake is a stack of cylinders, each narrower and lower than the one beneath. Radii and heights are whole numbers. Given its volume and its number of layers, we want the least area to ice: the sides, and all that is seen from above.",
      "The search picks a radius and a height for each layer, from the bottom up. Many choices are hopeless on sight. A layer may be larger than the volume left, or so small that the layers above could not keep shrinking. The rule `bounds` never tries those.",
    ],
    question: "Without `bounds`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many.",
      "The third kind of pruning turns back as soon as it is plain that no solution lies ahead. It is cheapest when, as here, it narrows the range of a loop, so that the hopeless nodes are never even entered.",
    ],
    exercise: "`min-volume` is of the same kind. Turn it off in the first card, and see how little changes. Then raise the number of layers, which follows the volume in the text, until there is no cake at all, and see how soon each search knows it.",
  },
  optimality: {
    title: "Pruning by optimality",
    story: [
      "A branch may well hold cakes, and still be useless, because none of them beats the best that we have. To see that early we need a lower bound: an area that the rest of the cake must add, whatever we choose.",
      "For a given volume, a wide layer has less side than a narrow one, and no layer to come is as wide as the last. So the volume left forces a least area of sides. The rule `area-by-volume` adds that to the area so far, and turns back unless the total beats the best cake yet.",
    ],
    question: "Without `area-by-volume`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many. The least area is {answer} times π either way.",
      "The fourth kind of pruning is as strong as its bound is tight. But a bound must never be too high: then it would cut off the best cake, and the search would give a wrong answer with full confidence.",
    ],
    exercise: "`min-area` is a looser bound. Turn it off in both copies of `book`. Which of them suffers more, and why?",
  },
  together: {
    title: "Rules work together",
    story: [
      "The cake's search has a rule of order too. `largest-first` tries wide and tall layers before small ones.",
      "We now turn off both bounds on the area, `min-area` and `area-by-volume`, and ask what the order is worth without them. Think about which nodes such a search may leave out.",
    ],
    question: "With no bound on the area, how many nodes does the search take without `largest-first`, compared with the nodes that it takes with it?",
    reveal: [
      "It takes {nodesA} nodes with the order, and {nodesB} without. A search that must visit every cake gains nothing from the order in which it visits them.",
      "With the bounds back on, it takes {nodesC}. The order finds a good cake early, and a good cake makes the bounds bite. So no rule has a worth of its own: it depends on the company that the rule keeps.",
    ],
    exercise: "In the copy of `book` that has every rule, turn off `largest-first` alone. Now how much does the order matter?",
  },
  memo: {
    title: "Pruning by memory",
    story: [
      "How many ways are there to cover this board with dominoes? To count them, a search lays dominoes one by one, and must finish every branch.",
      "Different beginnings often cover the very same cells: a square can be filled by upright dominoes, or by flat ones. What remains is then the same puzzle, with the same number of solutions. The rule `memo` stores that number, and looks it up the next time. `book` has no such rule, so we borrow the solver `dlx` for this step.",
    ],
    question: "Without `memo`, how many nodes does the count take, compared with the nodes that it takes with the rule?",
    reveal: [
      "There are {answer} tilings. With the memo the count takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many.",
      "With the memo there are fewer nodes than solutions, so most solutions were counted and never seen. That is the fifth kind of pruning. It spends memory to save time, and pays only where states recur.",
    ],
    exercise: "Add a column to the board, and then another. How does each count grow? Then click away both corners of a long side, and explain the count with the colours of a chessboard.",
  },
  cover: {
    title: "Exact cover",
    story: [
      "So far, each puzzle has had rules of its own. The other approach states every puzzle in one form, and writes one good search for that.",
      "In the picture a column is an item, and a row is an option that holds some of the items. An exact cover is a set of options that holds every item exactly once. The dominoes were one already: the cells are the items, and each place for a domino is an option.",
      "Donald Knuth's Algorithm X picks an item, and tries in turn each option that holds it. Taking an option rules out every other that shares an item with it.",
    ],
    question: "How many exact covers does this matrix have? Pick an item, try each of its options, and work it out on paper.",
    reveal: [
      "It has {answer}. Algorithm X finds them in {nodesA} nodes, among {options} options on {items} items.",
      "It meets each cover once, never in another order, because it branches on an item and that item is held by just one of the cover's options. Pruning by equivalence comes built in.",
    ],
    exercise: "Click ones into the matrix, or out of it, until it has a single cover. Then make it have none, although every item still has an option.",
  },
  links: {
    title: "The links",
    story: [
      "Algorithm X spends its time striking out options and bringing them back. Dancing Links (DLX) makes both cheap. Each dot in the picture is a small record, called a node too, and is linked to the nodes above and below it in its column.",
      "To cover an item, we take its header out of the list of items. Then, for each option that holds the item, we unlink the option's other nodes from their columns. The nodes in the item's own column stay as they are, since that column lists what we shall try.",
    ],
    question: "The search begins by covering the item {firstItem}, since none has fewer options. How many nodes leave their columns? Count on the picture.",
    reveal: [
      "{leaving} nodes leave: those in the rows that hold {firstItem}, outside its own column.",
      "To unlink a node, its neighbours are made to point past it. The node itself is left alone, and still points at both of them. Nothing is copied, and nothing is freed.",
    ],
    exercise: "Scroll to “The links of algorithm-x, dancing”, and press Step until the first cover. Find a hollow node, and follow its dashed arrows.",
  },
  undo: {
    title: "Why they dance",
    story: [
      "A node that has left its list still knows its old neighbours. To put it back, we make those neighbours point at it again. That is all that backtracking needs.",
      "There is one condition. The neighbours must be just as they were when the node left, so covers have to be undone in exactly the reverse order. A depth-first search does that by its nature.",
    ],
    question: "To count all the solutions, the search covers an item {covers} times. How many times does it uncover one?",
    reveal: [
      "It uncovers {uncovers} times. Every cover has its uncover, and at the end each link is as it was at the start.",
      "The work at a node is in proportion to what changes there, and not to the size of the matrix. That is why the links suit large, sparse problems.",
    ],
    exercise: "Press Play under the links, and watch to the end. Then untick “Count all solutions”, and go to the end again. Why are some items still out?",
  },
  reduction: {
    title: "Sudoku is an exact cover",
    story: [
      "To use the links on a puzzle, list what must happen exactly once. Those are the items. Then list the moves, each with the items that it settles. Those are the options. To restate a puzzle like this is called a reduction.",
      "In a sudoku, each cell gets exactly one symbol. Each row has each symbol exactly once, and so has each column and each box. A move writes one symbol in one cell.",
    ],
    question: "How many items does the matrix of this empty grid have?",
    reveal: [
      "It has {items} items: one for each cell, and one for each symbol in each row, column and box. Each of its {options} options holds one item of each of those kinds.",
      "Algorithm X knows nothing of grids, and counts {answer} of them. The solver `book`, which works on the grid itself, agrees.",
    ],
    exercise: "Click a few digits into the grid, and watch the count fall. How few givens can leave a single solution?",
  },
  fewest: {
    title: "One rule for the links",
    story: [
      "Algorithm X may branch on any item that is not yet covered. The rule `fewest-options` picks the one with the fewest options left. Without it, the search takes the first.",
      "Think of what the rule does with an item that has no option left, and with an item that has just one. What are such items called by someone who solves sudokus with a pencil?",
    ],
    question: "Without `fewest-options`, how many nodes does the search take, compared with the nodes that it takes with the rule?",
    reveal: [
      "With the rule it takes {nodesA} nodes, and without it {nodesB}: {nodesRatio} times as many.",
      "An item with no option is a dead end, so the rule prunes by feasibility. An item with one option is a forced move: a cell with one candidate, or a symbol with one place in a row, column or box. Only {guessesA} of the nodes are guesses.",
    ],
    exercise: "`book` has a separate rule for each of those forced moves. Turn them off one by one. How many can go before the count leaps?",
  },
  bothWays: {
    title: "16x16 sudoku, both ways",
    story: [
      "Now a large grid. `book` is a DFS that was written for sudoku. It fills cells with one candidate, places symbols that have one place in a row, column or box, and otherwise guesses at the cell with the fewest candidates.",
      "`algorithm-x` has only the matrix, the links, and its one rule. A guess is a node that was one of several choices, so guesses measure a search's ignorance, whatever it counts as a node. Both go on until they have shown that there is no other solution, so neither can be lucky.",
    ],
    question: "How many guesses does `book` make, compared with `algorithm-x`?",
    reveal: [
      "`book` makes {guessesB} guesses, and `algorithm-x` makes {guessesA}.",
      "They are nearly the same search. All of the special rules of `book` are the one rule `fewest-options`, seen from the grid. The reduction gave us for nothing what the DFS had to be told.",
    ],
    exercise: "In the list of steps of each search, scroll to the top and click the first hollow circle, which is its first guess. Are they the same? Then compare their times under “Cost”: one clears bits, and the other unlinks nodes.",
  },
  tuned: {
    title: "16x16 sudoku, tuned",
    story: [
      "Both approaches can go further. `dlx` keeps the links, and adds rules that suit any matrix. If an item's last options all share another item, that item's other options can go. It also remembers which items have caused dead ends, and branches on those sooner.",
      "The solver `dfs` adds rules of the same kind, in terms of the grid, and keeps the candidates in a few machine words.",
    ],
    question: "How many guesses does plain `algorithm-x` make, compared with the tuned `dlx`?",
    reveal: [
      "`algorithm-x` makes {guessesB} guesses, and `dlx` makes {guessesA}. The ratio is {guessesRatio}. The tuned `dfs` makes {guessesC}.",
      "The gain came from better pruning, and not from the data structure. A rule of `dlx` is written once and serves every puzzle; a rule of `dfs` serves one puzzle, and can be made faster.",
    ],
    exercise: "Open the rules of `dlx`, and find the one whose loss hurts most. Then untick “Count all solutions”, erase a few givens, and see whether it is still the same one.",
  },
  sums: {
    title: "What a matrix cannot say",
    story: [
      "In a killer sudoku, the cells of each dashed cage add up to its small number, with no digit twice. An exact cover has no sums. The reduction has to list, for each cage, every set of digits that would do.",
      "A DFS can add. Every row, column and box has the same known total, so the cages inside one tell the sum of the cells that they leave over. The rule `innies-outies` works out such sums before the search starts.",
    ],
    question: "How many nodes does `dlx` take, compared with `dfs`?",
    reveal: [
      "The count is {nodesA} for `dfs`, and {nodesB} for `dlx`. What the DFS knows from arithmetic, the links must find out by trying cases.",
      "So reach for an exact cover when a puzzle is about “exactly once”: you get a good search without writing one. Write a DFS when you know something that the matrix cannot say. And when the answer matters, do both, and see that they agree.",
    ],
    exercise: "Turn off `innies-outies`, and then `cage-sets` as well: with no arithmetic left, `dfs` runs into its time limit. After that, go to “Free play”, and bring a puzzle of your own.",
  },
};
