// @ts-check
// The instances to start from. The larger ones are from `crosscover generate`.

/** @typedef {{problem: string, name: [string, string], input: string, counts?: boolean}} Example */

/** Each problem opens on its first. */
const EXAMPLES = /** @satisfies {Record<string, Example>} */ ({
  pile: { problem: "sticks", name: ["A small pile", "一小堆木棍"], input: "10\n4 3 9 6 8 9 3 5 4 9\n" },
  equalPieces: {
    problem: "sticks",
    name: ["Many equal pieces", "许多等长的木棍"],
    input: "13\n7 7 7 7 7 7 5 5 5 5 4 4 2\n",
  },
  triples: {
    problem: "sticks",
    name: ["Sticks cut in three", "每根切成三段"],
    input: `\
48
41 37 39 44 50 40 34 49 42 30 36 34
49 45 38 32 46 49 37 37 46 36 38 50
49 45 30 44 37 33 37 40 48 48 31 30
34 36 41 40 45 46 40 38 31 44 33 41
`,
  },
  smallCake: { problem: "cake", name: ["A small cake", "小蛋糕"], input: "100 2\n" },
  cake: { problem: "cake", name: ["A middling cake", "中等的蛋糕"], input: "500 4\n" },
  tallCake: { problem: "cake", name: ["A tall cake", "高蛋糕"], input: "1000 5\n" },
  litter: { problem: "kittens", name: ["A trap for greed", "贪心会出错"], input: "6 10\n4 4 3 3 3 3\n" },
  crowd: {
    problem: "kittens",
    name: ["Light and heavy", "有轻有重"],
    input: "13 100\n34 47 8 62 80 2 43 18 31 92 16 66 10\n",
  },
  grid9: { problem: "sudoku", name: ["9x9", "9x9"], input: `\
.5....78.
8.4.....6
..1..3...
...9.71..
......3..
9...6...8
4.68..2..
.2..3....
....4...1
` },
  grid4: { problem: "sudoku", name: ["4x4, with its links", "4x4，可以看链表"], input: "1...\n..2.\n.3..\n...4\n" },
  empty4: {
    problem: "sudoku",
    name: ["Every 4x4", "所有的 4x4"],
    input: "....\n....\n....\n....\n",
    counts: true,
  },
  grid16: { problem: "sudoku", name: ["16x16", "16x16"], counts: true, input: `\
M-K-D---H---J-E-
-C-FKHL----PB---
--DO-CP-B-NL--K-
--A---BJ---DIL--
----JM-F--P-HB--
----P-H-------L-
---DI--C-----A-O
----------B--MJ-
--H---G-A-MI-O--
-BOEML-D--C--JAH
----------DK---G
D-----A---L-P--E
N---H---IP--F-M-
-HP--BE-K--FNI--
K-C---I----J-E--
---J-P-NE-----C-
` },
  jigsaw: { problem: "sudoku", name: ["Jigsaw", "锯齿数独"], input: `\
59.6....4
........5
..61.5...
.....9...
.........
9....1..3
...8..37.
...3..6..
.2...4...

AAAAABCCC
AAABBBCCC
ABBBBBCCC
DDDDDDEEF
GGDDGDEFF
GGGGGGEEF
HHIIIIEFF
HHHHHIEFF
HHIIIIEEF
` },
  killer: { problem: "sudoku", name: ["Killer", "杀手数独"], input: `\
Cages
aabcccdee
fabgccdee
fhbbiijke
fhhiijjjl
mnoipjqll
mnnrppqqs
mtrrpuuvs
mtwwwuuss
tttwxuyys
a=10 b=17 c=21 d=13 e=27 f=18 g=4 h=16 i=25 j=32
k=3 l=13 m=17 n=18 o=5 p=21 q=11 r=24 s=21 t=22
u=26 v=5 w=18 x=4 y=14
` },
  matrix: {
    problem: "exact-cover",
    name: ["A small matrix", "小矩阵"],
    input: "a b c d e f\na b\nc d\ne f\na c e\nb d f\nb c\na d\nd e\na f\n",
    counts: true,
  },
  queens: { problem: "exact-cover", name: ["Queens on a 5x5 board", "5x5 棋盘上的皇后"], counts: true, input: `\
r1 r2 r3 r4 r5 c1 c2 c3 c4 c5 | a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2 b3 b4 b5 b6 b7 b8 b9
r1 c1 a1 b5
r1 c2 a2 b4
r1 c3 a3 b3
r1 c4 a4 b2
r1 c5 a5 b1
r2 c1 a2 b6
r2 c2 a3 b5
r2 c3 a4 b4
r2 c4 a5 b3
r2 c5 a6 b2
r3 c1 a3 b7
r3 c2 a4 b6
r3 c3 a5 b5
r3 c4 a6 b4
r3 c5 a7 b3
r4 c1 a4 b8
r4 c2 a5 b7
r4 c3 a6 b6
r4 c4 a7 b5
r4 c5 a8 b4
r5 c1 a5 b9
r5 c2 a6 b8
r5 c3 a7 b7
r5 c4 a8 b6
r5 c5 a9 b5
` },
  colours: {
    problem: "exact-cover",
    name: ["Options that agree on colours", "带颜色的选项"],
    input: "tea cake | day\ntea day:monday\ntea day:friday\ncake day:friday\ncake day:sunday\n",
  },
  ring: {
    problem: "tiling",
    name: ["A ring", "环形棋盘"],
    input: "board:\n####\n#..#\n####\npiece: L\nshape:\n#.\n#.\n##\ncopies: 2\npiece: I\nshape: ##\ncopies: any\n",
    counts: true,
  },
  dominoes: {
    problem: "tiling",
    name: ["Dominoes", "多米诺骨牌"],
    input: "board: 4x7\nshape: ##\ncopies: any\n",
    counts: true,
  },
  pentominoes: { problem: "tiling", name: ["Pentominoes", "五连块"], input: "board: 6x10\npieces: pentominoes\n" },
  soma: { problem: "tiling", name: ["The Soma cube", "索玛立方体"], input: "board: 3x3x3\npieces: soma\n" },
});
