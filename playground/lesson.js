// @ts-check
// The lesson. Each step is a job, and asks for one of its figures before it shows any. Its words
// are in lesson_en.js and lesson_zh.js, and take every figure from the search.

/**
 * @typedef {object} LessonStep
 * @property {string} name
 * @property {Job} job
 * @property {string} asks  the figure: a ratio is asked as a choice, and any other as a number
 */

/** @type {(name: string, example: Example, asks: string, ...solvers: string[]) => LessonStep} */
const lessonStep = (name, example, asks, ...solvers) => ({ name, job: jobOf(example, solvers), asks });

const NO_AREA_RULE = "book:no-min-area:no-area-by-volume";

const LESSON = [
  lessonStep("tree", EXAMPLES.litter, "answer", "book", "dlx"),
  lessonStep("order", EXAMPLES.crowd, "nodesRatio", "book", "book:no-heaviest-first", "dlx"),
  lessonStep("equalPieces", EXAMPLES.equalPieces, "nodesRatio", "book", "book:no-skip-equal", "dlx"),
  lessonStep("equalSticks", EXAMPLES.pile, "nodesRatio", "book", "book:no-first-piece", "dlx"),
  lessonStep("feasibility", EXAMPLES.cake, "nodesRatio", "book", "book:no-bounds", "dlx"),
  lessonStep("optimality", EXAMPLES.tallCake, "nodesRatio", "book", "book:no-area-by-volume", "dlx"),
  lessonStep("together", EXAMPLES.cake, "nodesRatio", NO_AREA_RULE, `${NO_AREA_RULE}:no-largest-first`, "book", "dlx"),
  lessonStep("memo", EXAMPLES.dominoes, "nodesRatio", "dlx", "dlx:no-memo", "book"),
  lessonStep("cover", EXAMPLES.matrix, "answer", "algorithm-x", "dfs"),
  lessonStep("links", EXAMPLES.matrix, "leaving", "algorithm-x", "dfs"),
  lessonStep("undo", EXAMPLES.matrix, "uncovers", "algorithm-x", "dfs"),
  lessonStep("reduction", EXAMPLES.empty4, "items", "algorithm-x", "book"),
  lessonStep("fewest", EXAMPLES.grid9, "nodesRatio", "algorithm-x", "algorithm-x:no-fewest-options", "book"),
  lessonStep("bothWays", EXAMPLES.grid16, "guessesRatio", "algorithm-x", "book"),
  lessonStep("tuned", EXAMPLES.grid16, "guessesRatio", "dlx", "algorithm-x", "dfs"),
  lessonStep("sums", EXAMPLES.killer, "nodesRatio", "dfs", "dlx"),
];

/** So generous that no figure is that of a search cut short, even on a slow phone. */
const LESSON_TERMS = { seconds: 300, nodes: 0, measuresRules: false };

/** @type {[keyof typeof PHRASES, number][]} each choice, and the ratio that it stays below */
const RATIO_CHOICES = [["same", 1.5], ["several", 10], ["tens", 100], ["hundreds", Infinity]];

/**
 * @param {DanceLog} log
 * @returns {Figures}
 */
function figuresOfLinks(log) {
  const [before, after] = [0, 1].map((steps) => new LinkState(log, steps).listed.size);
  const count = (/** @type {string} */ kind) => log.steps.filter((step) => step.kind === kind).length;
  const header = 1;
  return {
    firstItem: log.items[log.steps[0].item],
    leaving: before - after - header,
    covers: count("cover"),
    uncovers: count("uncover"),
  };
}

/**
 * A, B and C are the job's solvers. A ratio is B's figure over A's.
 * @param {Lines} lines
 * @returns {Figures}
 */
function figuresOf(lines) {
  /** @type {SolverStudy[]} */
  const solvers = linesOfType("solver", lines);
  const [a, b] = solvers;
  const [{ answer }] = linesOfType("instance", lines);
  const [{ links }] = linesOfType("trace", lines);
  const costs = solvers.flatMap(({ nodes, guesses }, i) =>
    [[`nodes${"ABCD"[i]}`, nodes], [`guesses${"ABCD"[i]}`, guesses]]);
  const matrix = solvers.find(({ items }) => items);
  return {
    ...Object.fromEntries(costs),
    ...(links?.steps && figuresOfLinks(links)),
    answer: /^\d+$/.test(answer) ? Number(answer) : answer,
    items: matrix?.items,
    options: matrix?.options,
    nodesRatio: b.nodes / a.nodes,
    guessesRatio: b.guesses / a.guesses,
  };
}

/**
 * The controls that take a prediction, and what a right one is.
 * @param {string} asks
 * @param {number} figure
 * @param {(guess: string) => void} onGuess
 */
function predictor(asks, figure, onGuess) {
  if (asks.endsWith("Ratio")) {
    const names = RATIO_CHOICES.map(([name]) => say(name));
    const truth = names[RATIO_CHOICES.findIndex(([, bound]) => figure < bound)];
    const choices = names.map((name) => button(name, () => onGuess(name)));
    return { truth, element: html("div", { class: "controls" }, choices) };
  }
  const box = html("input", { type: "number", min: 0, required: true, "aria-label": say("predict") });
  const element = html("form", { class: "controls" }, box, html("button", {}, say("check")));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onGuess(showNumber(box.valueAsNumber));
  });
  return { truth: showNumber(figure), element };
}

/** @type {Map<LessonStep, boolean>} whether the first prediction was right */
const predictions = new Map();

/**
 * @param {number} place
 * @param {(place: number) => void} goTo
 */
function nextButton(place, goTo) {
  return button(say("next"), () => goTo(place + 1), { disabled: place === LESSON.length - 1 });
}

/**
 * @param {number} place
 * @param {(place: number) => void} goTo
 */
function lessonControls(place, goTo) {
  const titles = LESSON.map(({ name }, i) => `${i + 1}. ${wordsOfStep(name).title}`);
  return html(
    "div",
    { class: "controls" },
    button(say("back"), () => goTo(place - 1), { disabled: place === 0 }),
    menu(say("step"), titles, place, goTo),
    nextButton(place, goTo),
  );
}

/** @param {string} name */
function wordsOfStep(name) {
  return { en: LESSON_EN, zh: LESSON_ZH }[language][name];
}

/**
 * @param {LessonStep} step
 * @param {string} guess
 * @param {string} truth
 * @param {Figures} figures
 */
function revelation(step, guess, truth, figures) {
  const { reveal, exercise } = wordsOfStep(step.name);
  const isRight = guess === truth;
  if (!predictions.has(step)) predictions.set(step, isRight);
  const score = { right: sum([...predictions.values()].map(Number)), made: predictions.size };
  return html(
    "div",
    { id: "revealed", tabindex: -1 },
    html("p", { class: isRight ? "pass" : "undecided" }, say(isRight ? "right" : "wrong", { guess, truth })),
    reveal.map((text) => html("p", {}, prose(text, figures))),
    html("p", {}, html("strong", {}, say("exercise")), prose(exercise, figures)),
    step === LESSON.at(-1) && html("p", { id: "score" }, say("score", score)),
  );
}

/**
 * The workbench stays hidden until the reader has made a prediction.
 * @param {number} place
 * @param {Workbench} workbench
 * @param {(place: number) => void} goTo
 */
async function showLesson(place, workbench, goTo) {
  const step = LESSON[place];
  const { title, story, question } = wordsOfStep(step.name);
  const text = html("div", {}, html("p", {}, say("running")));
  const page = html("div", { class: "step" }, text);
  const heading = html("h2", { tabindex: -1 }, title);
  byId("lesson").replaceChildren(lessonControls(place, goTo), heading, page);
  byId("onward").replaceChildren(nextButton(place, goTo));
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
  const lines = await workbench.engine.run({ ...step.job, ...LESSON_TERMS });
  if (!lines) return;
  const [error] = linesOfType("error", lines);
  if (error) {
    text.replaceChildren(html("p", { class: "fail" }, error.message));
    return;
  }
  const figures = figuresOf(lines);
  const { truth, element } = predictor(step.asks, Number(figures[step.asks]), (guess) => {
    element.replaceWith(revelation(step, guess, truth, figures));
    byId("revealed").focus();
    byId("workbench").hidden = false;
    workbench.load(step.job);
    workbench.showOutcome(lines);
  });
  const asked = html("p", { class: "words" }, html("strong", {}, say("predict")), prose(question, figures));
  text.replaceChildren(...story.map((each) => html("p", {}, prose(each, figures))), asked, fill(element, { id: "predict" }, []));
  const [{ scene }] = linesOfType("instance", lines);
  // A cake is only numbers until it has been solved.
  const [drawing, caption] = parseDrawing(step.job.problem === "cake" ? scene.witness : scene.instance);
  page.append(html("figure", {}, html("div", { class: "picture" }, drawing), html("figcaption", {}, caption)));
}
