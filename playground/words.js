// @ts-check
// The playground's own words, in the reader's language. The solvers speak English.

/**
 * @typedef {"en" | "zh"} Language
 * @typedef {{title: string, story: string[], question: string, reveal: string[],
 *   exercise: string}} StepWords
 * @typedef {Record<string, string | number>} Figures
 */

/** @type {Language} */
let language = navigator.language.startsWith("zh") ? "zh" : "en";

/** Each in English, and in Chinese. */
const PHRASES = {
  title: ["crosscover playground", "crosscover 练习场"],
  about: ["Pruning DFS against Dancing Links. The solvers run in this page, offline.",
    "带剪枝的深度优先搜索，对比 Dancing Links。求解器就在本页里运行，不需要联网；它们的输出是英文的。"],
  otherLanguage: ["中文", "English"],
  lesson: ["Lesson", "课程"],
  freePlay: ["Free play", "自由练习"],
  problem: ["Problem", "问题"],
  example: ["Example", "示例"],
  input: ["As text: {reads}", "输入文本（{reads}）"],
  place: ["Line {line}, column {column}: ", "第 {line} 行第 {column} 列："],
  clickSudoku: ["Pick a symbol, and click cells to write it.", "先选一个符号，再点格子把它填进去。"],
  clickBoard: ["Click a cell to take it from the board, or to put it back.", "点一个格子，把它从棋盘上去掉或放回来。"],
  clickMatrix: ["A row is an option, and a column an item. Click to set a one.", "每行是一个选项，每列是一项。点一下写 1，再点一下擦掉。"],
  notClickable: ["This text is too large to click, or in another layout.", "这段文本太大，或者是别的写法，不能用点击来编辑。"],
  startEmpty: ["Empty {size}", "空白的 {size}"],
  row: ["row", "行"],
  column: ["column", "列"],
  solvers: ["Solvers and their rules", "求解器及其规则"],
  add: ["Add:", "添加："],
  remove: ["Remove", "移除"],
  rules: ["{on} of {all} rules on", "已开启 {on} 条规则，共 {all} 条"],
  fired: ["fired: {times}", "触发 {times} 次"],
  counts: ["Count all solutions", "统计所有解"],
  measures: ["Measure every rule (slower)", "测量每条规则的收益（较慢）"],
  seconds: ["Seconds for each search", "每次搜索的秒数上限"],
  nodes: ["Nodes for each search", "每次搜索的节点上限"],
  noLimit: ["no limit", "不限"],
  run: ["Run", "运行"],
  stop: ["Stop", "停止"],
  running: ["Searching…", "正在搜索……"],
  progress: ["Searching… search {search} is at {nodes} nodes.", "正在搜索……第 {search} 次搜索已到 {nodes} 个节点。"],
  stopped: ["Stopped.", "已停止。"],
  notRun: ["There is no answer: see the message under the text.", "没有结果，请看输入框下面的提示。"],
  trap: ["This browser could not finish the search ({cause}). Try a smaller instance.",
    "浏览器没能完成这次搜索（{cause}）。请换一个小一点的输入。"],
  agree: ["✓ DFS and DLX agree, and each solution shown has passed the checker.", "✓ DFS 与 DLX 的答案一致，显示的每个解都通过了检查。"],
  unchecked: ["Not cross-checked: that takes an answer from book or dfs, and one from algorithm-x or dlx.",
    "没有交叉验证：需要 book 或 dfs 给出答案，同时 algorithm-x 或 dlx 也给出答案。"],
  undecided: ["hit its limit", "达到上限"],
  clock: ["A browser's clock is coarse, so times under a millisecond mean little.", "浏览器的时钟不够精细，不到一毫秒的时间只能作参考。"],
  step: ["Step", "步骤"],
  back: ["← Back", "← 上一步"],
  next: ["Next →", "下一步 →"],
  predict: ["Predict: ", "先猜一猜："],
  check: ["Check", "看结果"],
  same: ["About as many", "差不多"],
  several: ["More, up to ten times", "更多，但不到十倍"],
  tens: ["Ten to a hundred times", "十倍到一百倍"],
  hundreds: ["Over a hundred times", "一百倍以上"],
  right: ["✓ As you predicted: {truth}", "✓ 猜对了：{truth}"],
  wrong: ["You said: {guess}. The search says: {truth}", "你猜的是：{guess}。实际是：{truth}"],
  exercise: ["Try it below: ", "动手试试："],
  score: ["That was the last step. {right} of your {made} predictions were right.", "课程到此结束。你猜了 {made} 次，猜对 {right} 次。"],
};

/**
 * @param {keyof typeof PHRASES} phrase
 * @param {Figures} figures  for the names in braces
 */
function say(phrase, figures = {}) {
  const text = PHRASES[phrase][Number(language === "zh")];
  return text.replace(/{(\w+)}/g, (whole, name) => showFigure(figures[name] ?? whole));
}

/** @param {string | number} figure */
function showFigure(figure) {
  if (typeof figure === "string") return figure;
  return showNumber(figure < 9.95 ? Number(figure.toFixed(1)) : Math.round(figure));
}

/**
 * A text in which `name` is code, and {name} is a figure.
 * @param {string} text
 * @param {Figures} figures
 */
function prose(text, figures) {
  return text.split(/(`.*?`|{\w+})/).map((part, i) => {
    const name = part.slice(1, -1);
    if (i % 2 === 0) return part;
    return part[0] === "`" ? html("code", {}, name) : html("b", {}, showFigure(figures[name]));
  });
}
