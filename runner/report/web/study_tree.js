// A trace as a tree, and the picture of its shape. Trees can be deep, so nothing here recurses.

/**
 * @typedef {object} Step  docs/study.md defines these
 * @property {"node" | "remark" | "gap"} kind
 * @property {number} depth
 * @property {string} [words]
 * @property {boolean} [guess]
 * @property {boolean} [solution]
 * @property {boolean} [dead_end]
 * @property {boolean} [retracts]
 * @property {number} [counted]
 * @property {string[]} [cuts]
 * @property {string[]} [rules]
 * @property {number} [aim]
 * @property {number} [nodes]
 * @property {number} [solutions]
 * @property {number[][]} [moves]
 *
 * @typedef {{instance: number, solver: string, finished: boolean, nodes: number, build_nodes: number,
 *   nodes_left_out: number, steps: Step[], witness?: number[][], links?: DanceLog,
 *   film?: FilmData}} Trace
 *
 * @typedef {object} Links
 * @property {number} number  its place among the events
 * @property {number} source  and among the steps of its trace
 * @property {TraceEvent} [parent]
 * @property {TraceEvent[]} children
 * @property {number} last  the number of the last event below it
 *
 * @typedef {Step & Links} TraceEvent
 */

/**
 * Whether the tree shows it as a branch: one that was searched, left out or cut off.
 * @param {Step} step
 */
function isBranch({ kind, words, cuts }) {
  return kind !== "remark" || (!words && cuts !== undefined);
}

/** @param {number} count  which a trace lets go no higher than 10^15 */
function showSolutions(count) {
  return (count >= 1e15 ? "at least " : "") + showCount(count, "solution");
}

/**
 * What happens at a step, and how that ends its branch.
 * @param {Step} step
 */
function describeStep(step) {
  const { kind, words, depth, nodes = 0, solutions = 0, cuts, solution, counted, dead_end } = step;
  if (kind === "gap") {
    const found = solutions > 0 ? `, with ${showSolutions(solutions)}` : "";
    return { text: `${showCount(nodes, "node")} left out${found}`, ending: "" };
  }
  const others = kind === "remark" && !words;
  const cut = cuts && `${others ? "others " : ""}cut by ${cuts.join(", ")}`;
  const found = counted ? `counted: ${showSolutions(counted)}` : solution && "solution";
  const ending = found || (cut ?? (dead_end ? "dead end" : ""));
  return { text: words ?? (others ? "" : depth > 1 ? "go on" : "start"), ending };
}

/** @param {TraceEvent} event */
function stepSentence(event) {
  if (event.number === 0) return "About to start.";
  const { text, ending } = describeStep(event);
  const acted = event.rules ? ` [${event.rules.join(", ")}]` : "";
  return [text, ending].filter((part) => part).join(", ") + acted;
}

class Tree {
  /** @param {Trace} trace */
  constructor({ steps, nodes }) {
    const shown = steps
      .map((step, source) => ({ ...step, source }))
      .filter(
        (step) => isBranch(step) || step.words || step.moves || step.solution || step.counted,
      );
    const solutions = Number(shown.some((step) => step.solutions || step.solution));
    /** @type {Step & {source: number}} */
    const search = { kind: "node", source: -1, depth: 0, words: "the search", nodes, solutions };
    /** @type {TraceEvent[]} */
    const path = [];
    /** @type {TraceEvent[]} */
    this.events = [search, ...shown].map((step, number) => {
      const parent = path[step.depth - Number(step.kind === "node")];
      /** @type {TraceEvent} */
      const event = { ...step, number, parent, children: [], last: number };
      parent?.children.push(event);
      if (step.kind === "node") path[step.depth] = event;
      return event;
    });
    for (const event of [...this.events].reverse())
      event.last = event.children.at(-1)?.last ?? event.number;
  }
}

// ---- Markers ----

/** @type {Record<string, {meaning: string, shape: string, style: Attributes}>} */
const MARKERS = {
  step: { meaning: "no guess", shape: "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0", style: { fill: INK } },
  guess: {
    meaning: "a guess",
    shape: "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    style: { fill: "#fff", stroke: INK, "stroke-width": 1.5 },
  },
  cut: {
    meaning: "cut by a rule",
    shape: "m-4-4l8 8m0-8l-8 8",
    style: { stroke: BAD, "stroke-width": 2 },
  },
  deadEnd: { meaning: "dead end", shape: "m-4 0h8", style: { stroke: BAD, "stroke-width": 4 } },
  fold: {
    meaning: "folded or left out",
    shape: "m0-5l6 10h-12z",
    style: { fill: "#fff", stroke: QUIET, "stroke-width": 1.5 },
  },
  solution: {
    meaning: "solution, at the end of a thick line",
    shape: "m0-7l2 4.6 5 .4-3.8 3.3 1.1 4.9-4.3-2.6-4.3 2.6 1.1-4.9-3.8-3.3 5-.4z",
    style: { fill: GOOD },
  },
};

/**
 * @param {string} name
 * @param {{x: number, y: number}[]} points
 */
function markers(name, points) {
  return marksAt(name, points, MARKERS[name].shape, MARKERS[name].style);
}

/** @param {Step} step */
function markerOfStep({ kind, guess, solution, counted, cuts, dead_end }) {
  if (kind === "gap") return "fold";
  if (solution || counted) return "solution";
  if (cuts || dead_end) return cuts ? "cut" : "deadEnd";
  return kind === "remark" ? undefined : guess ? "guess" : "step";
}

// ---- The shape ----

const SHAPE = { margin: 12, top: 10, bottom: 130, mostMarks: 20 };

/** The whole tree without words, root at the top. What is still to come is faint. */
class Shape {
  /**
   * @param {Tree} tree
   * @param {string} solver
   * @param {number} width
   */
  constructor({ events }, solver, width) {
    this.width = width;
    this.events = events;
    this.solver = solver;
    const branches = events.filter(isBranch);
    const leaves = branches.filter((event) => !event.children.some(isBranch));
    const level = (/** @type {TraceEvent} */ event) => event.depth + Number(event.kind !== "node");
    const across = Math.min((width - 2 * SHAPE.margin) / leaves.length, 40);
    const down = Math.min((SHAPE.bottom - SHAPE.top) / largest(branches.map(level), 1), 30);
    const left = (width - across * (leaves.length - 1)) / 2;
    const xs = new Map(leaves.map((leaf, i) => [leaf, left + i * across]));
    for (const event of [...branches].reverse()) {
      const below = event.children.flatMap((child) => xs.get(child) ?? []);
      if (below.length > 0) xs.set(event, (below[0] + below[below.length - 1]) / 2);
    }
    this.points = new Map(
      branches.map((event) => [
        event,
        { x: xs.get(event) ?? 0, y: SHAPE.top + level(event) * down },
      ]),
    );
    this.roomy = Math.min(across, down) >= 7;
    const fewGaps = events.filter(({ kind }) => kind === "gap").length <= SHAPE.mostMarks;
    const fewGuesses = events.filter(({ guess }) => guess).length <= SHAPE.mostMarks;
    const sparing = [...(fewGuesses ? ["guess"] : []), ...(fewGaps ? ["fold"] : []), "solution"];
    this.markersShown = this.roomy ? Object.keys(MARKERS) : sparing;
  }

  /** @param {TraceEvent} event  a remark is where its node is */
  pointOf(event) {
    return this.points.get(event) ?? this.points.get(event.parent ?? event) ?? { x: 0, y: 0 };
  }

  /** @param {TraceEvent[]} events  the edges that lead down to these */
  edges(events) {
    const edge = (/** @type {TraceEvent} */ event) => {
      const { x, y } = this.pointOf(event.parent ?? event);
      return markAt(this.pointOf(event), `L${x.toFixed(1)} ${y.toFixed(1)}`);
    };
    return events.map(edge).join("");
  }

  /**
   * @param {TraceEvent} current
   * @param {number} reached  the number of the latest event that has happened
   */
  draw(current, reached) {
    const past = this.events.slice(0, reached + 1);
    const [seen, toCome] = [past, this.events.slice(reached + 1)].map((some) =>
      some.filter(isBranch),
    );
    const marks = this.markersShown.map((name) => {
      const marked = past.filter((event) => markerOfStep(event) === name);
      const points = marked.map((event) => this.pointOf(event));
      return markers(name, points);
    });
    const { x, y } = this.pointOf(current);
    return picture(
      this.width,
      SHAPE.bottom + 12,
      `The shape of the tree of ${this.solver}`,
      stroke(this.edges(toCome), FAINT),
      stroke(this.edges(seen), QUIET, { "stroke-width": this.roomy ? 1.2 : 0.6 }),
      stroke(this.edges(seen.filter((event) => event.solutions)), GOOD, { "stroke-width": 2.5 }),
      svg("circle", { cx: x, cy: y, r: 8, ...FRESH, "stroke-width": 1.5 }),
      marks,
    );
  }
}
