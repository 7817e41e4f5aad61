// The plots that compare solvers.

const PLOT_WIDTH = widthOnScreen(640);
const PLOT = { left: 78, right: PLOT_WIDTH - 30, top: 16, bottom: Math.max(PLOT_WIDTH - 170, 290) };
const KEY_WIDTH = PLOT.right - PLOT.left - 40; // for the text of a legend, beside its sample

/**
 * A name and the words after it, in a width that holds them even in bold. A long name loses its
 * middle, since its ends are what tell it from others.
 * @param {string} name
 * @param {string} words
 * @param {number} width
 */
function nameAnd(name, words, width) {
  const characters = [...name];
  let text = name + words;
  let kept = Math.min(characters.length >> 1, 50);
  for (; kept > 0 && textWidth(text, 15) > width; kept--)
    text = [...characters.slice(0, kept), "…", ...characters.slice(-kept), words].join("");
  return text;
}

// Each starts from the point that it marks.
const SHAPES = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m-3-3h6v6h-6z",
  "m0-4.5l4 7.5h-8z",
  "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
  "m0 4.5l4-7.5h-8z",
];
const CROSS = "m-5-5l10 10m0-10l-10 10";
const ARROWS = { across: "h12m-4-4l4 4-4 4", up: "v-12m-4 4l4-4 4 4", both: "l9-9m-6 0h6v6" };

/** @typedef {{record: Case, across: Result, up: Result, x: number, y: number}} Point */

/** @param {Point} point */
function limitArrow({ across, up }) {
  return finished(up) ? ARROWS.across : finished(across) ? ARROWS.up : ARROWS.both;
}

/**
 * Whether one of its two results is wrong. Another program's failure does not concern it.
 * @param {Point} point
 */
function hasFailed({ record, across, up }) {
  return isRejected(across) || isRejected(up) || failedByItself(record);
}

/**
 * Lets the mouse and the keyboard each name a plot's points, and pick one. The arrow keys go
 * through them from left to right.
 * @template {{x: number, y: number}} P
 * @param {HTMLElement} holder  of a figure
 * @param {() => P[]} pointsNow
 * @param {(point: P) => void} onReach
 * @param {(point: P) => void} onPick
 */
function followPoints(holder, pointsNow, onReach, onPick) {
  const nearest = (/** @type {MouseEvent} */ event) => {
    const box = holder.children[0].getBoundingClientRect();
    const zoom = PLOT_WIDTH / box.width;
    const [x, y] = [(event.clientX - box.left) * zoom, (event.clientY - box.top) * zoom];
    let best;
    let reach = 10;
    for (const point of pointsNow()) {
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < reach) [best, reach] = [point, distance];
    }
    return best;
  };
  holder.addEventListener("mousemove", (event) => {
    const point = nearest(event);
    holder.style.cursor = point ? "pointer" : "";
    if (point) onReach(point);
  });
  holder.addEventListener("click", (event) => {
    const point = nearest(event);
    if (point) onPick(point);
  });
  /** @type {P | undefined} */
  let reached;
  const ring = svg("circle", { r: 9, fill: "none", stroke: INK, "stroke-width": 2 });
  const move = (/** @type {number} */ by) => () => {
    const points = [...pointsNow()].sort((a, b) => a.x - b.x || b.y - a.y);
    const place = reached ? points.indexOf(reached) : -1;
    reached = points[Math.max(0, Math.min(place + by, points.length - 1))];
    if (!reached) return;
    holder.children[0].append(fill(ring, { class: "reached", cx: reached.x, cy: reached.y }, []));
    onReach(reached);
  };
  onKeys(holder, {
    ArrowRight: move(1),
    ArrowLeft: move(-1),
    Home: move(-Infinity),
    End: move(Infinity),
    Enter: () => reached && ring.isConnected && onPick(reached),
  });
}

/**
 * The kinds of mark that these points need: a shape for each problem, then limits and failures.
 * @param {Point[]} points
 * @param {string[]} problems
 */
function layersOf(points, problems) {
  const opacity = points.length > 2000 ? 0.4 : 0.75;
  const byProblem = problems.map((problem, i) => ({
    name: "points",
    text: problem,
    points: points.filter((point) => point.record.problem === problem),
    shape: () => SHAPES[i % SHAPES.length],
    style: { fill: COLOURS[(i + 1) % COLOURS.length], "fill-opacity": opacity },
  }));
  const limits = {
    name: "limits",
    text: "a limit: the cost lies that way",
    points: points.filter((point) => !finished(point.across) || !finished(point.up)),
    shape: limitArrow,
    style: { fill: "none", stroke: INK, "stroke-width": 1.3 },
  };
  const failures = {
    name: "failures",
    text: "failed",
    points: points.filter(hasFailed),
    shape: () => CROSS,
    style: { fill: "none", stroke: BAD, "stroke-width": 2 },
  };
  return [...byProblem, limits, failures].filter((layer) => layer.points.length > 0);
}

/** One solver against another, with a point for each case that both ran. */
class ScatterPlot {
  /**
   * @param {string[]} solvers
   * @param {string[]} problems
   * @param {CaseTable} table
   */
  constructor(solvers, problems, table) {
    this.table = table;
    this.problems = problems;
    this.across = solvers.includes("dfs") ? "dfs" : solvers[0];
    const others = solvers.filter((solver) => solver !== this.across);
    this.up = others.includes("dlx") ? "dlx" : others[0];
    this.measure = TIME;
    /** @type {Case[]} */
    this.records = [];
    /** @type {Point[]} */
    this.points = [];
    this.figure = figure("solver-against-solver");
    this.pointed = html(
      "p",
      { id: "pointed", class: "quiet", "aria-live": "polite" },
      "Point at a case to name it, or go through them with the arrow keys.",
    );
    this.listers = html("div", { id: "wins", class: "controls" });
    const parts = [this.controls(solvers), this.figure.element, this.listers, this.pointed];
    this.element = html("div", {}, parts);
    followPoints(
      this.figure.holder,
      () => this.points,
      (point) => this.name(point),
      (point) => table.reveal(point.record),
    );
  }

  /** @param {string[]} solvers */
  controls(solvers) {
    const change = (/** @type {Partial<ScatterPlot>} */ choice) =>
      Object.assign(this, choice).show(this.records);
    return html(
      "div",
      { class: "controls" },
      menu("Across", solvers, solvers.indexOf(this.across), (i) => change({ across: solvers[i] })),
      menu("Up", solvers, solvers.indexOf(this.up), (i) => change({ up: solvers[i] })),
      measureMenu([TIME, ALL_NODES, GUESSES], (measure) => change({ measure })),
    );
  }

  /** @param {Case[]} records */
  show(records) {
    const { measure } = this;
    const usable = (/** @type {Result} */ result) =>
      result.status !== "crash" && isMeasured(result, measure);
    const pairs = records.flatMap((record) => {
      const [across, up] = [resultOf(record, this.across), resultOf(record, this.up)];
      return across && up && usable(across) && usable(up) ? [{ record, across, up }] : [];
    });
    const values = pairs.flatMap(({ across, up }) => [measure.of(across), measure.of(up)]);
    const x = logScale(values, measure, PLOT.left, PLOT.right);
    const y = logScale(values, measure, PLOT.bottom, PLOT.top);
    this.records = records;
    this.points = pairs.map((pair) => ({
      ...pair,
      x: x.at(measure.of(pair.across)),
      y: y.at(measure.of(pair.up)),
    }));
    const sides = [this.side("across", "up"), this.side("up", "across")];
    const notes = [
      `${showCount(pairs.length, "case")}.`,
      pairs.length < records.length &&
        `${showNumber(records.length - pairs.length)} more lack a figure.`,
      values.some((value) => value < measure.floor) &&
        `Less than ${measure.show(measure.floor)} is drawn there.`,
      this.points.some(hasFailed) && "A wrong or disputed answer wins nothing.",
      measure !== TIME && "A node is different work in each solver.",
      measure === ALL_NODES && "Those entered to build a matrix count too.",
      ...sides.map(({ note }) => note),
    ];
    const claims = sides.map(({ claim }) => claim);
    this.figure.show(this.draw(x, y, claims), notes.filter((note) => note).join(" "));
    this.listers.replaceChildren(...sides.map(({ lister }) => lister));
  }

  /**
   * The cases on which one side is right, and the cheaper: how many, and a button that lists them.
   * @param {"across" | "up"} winner
   * @param {"across" | "up"} loser
   */
  side(winner, loser) {
    const { of: cost } = this.measure;
    const won = this.points
      .filter((p) => isRight(p.record, p[winner]) && cost(p[winner]) < cost(p[loser]))
      .map(({ record }) => record);
    const [name, count] = [nameAnd(this[winner], "", 320), showNumber(won.length)];
    const which = `${this[winner]} is cheaper than ${this[loser]} in ${this.measure.name}`;
    const list = () => this.table.narrowTo(won, which);
    const lister = button(`List the ${count} that ${name} wins`, list, { disabled: !won.length });
    const claim = nameAnd(this[winner], ` is cheaper on ${count}`, PLOT.right - PLOT.left - 10);
    return { claim, lister, note: this.measure === TIME && this.reconcile(winner, loser, won) };
  }

  /**
   * Why a solver's wins here are not those of the summary's "fastest in", if they are not.
   * @param {"across" | "up"} winner
   * @param {"across" | "up"} loser
   * @param {Case[]} won
   */
  reconcile(winner, loser, won) {
    const [name, rival] = [this[winner], this[loser]];
    const fastest = this.records.filter((record) => record.fastest === name);
    if (fastest.length === won.length || !this.points.some((p) => isOurs(p[winner]))) return "";
    const whyNotWon = (/** @type {Case} */ record) => {
      const other = resultOf(record, rival);
      if (!other || other.status === "crash") return `${rival} has no time`;
      if (!record.results.some((each) => each.solver === name && isRight(record, each)))
        return "its answer is wrong or disputed";
      return finished(other) ? `${rival} is no slower` : `${rival} hit a limit sooner`;
    };
    const wins = new Set(won);
    const lost = groupBy(fastest.filter((record) => !wins.has(record)), whyNotWon);
    const gained = won.filter((record) => record.fastest !== name).length;
    const differences = [
      ...[...lost].map(([why, some]) => `leaves out ${showNumber(some.length)} where ${why}`),
      ...(gained ? [`adds ${showNumber(gained)} where it beats ${rival}, if not all others`] : []),
    ];
    const summary = `The summary has ${name} fastest in ${showNumber(fastest.length)} of these`;
    return `${summary}; the plot ${differences.join(", and ")}.`;
  }

  /**
   * @param {Scale} x
   * @param {Scale} y
   * @param {string[]} claims  of the solver across, and of the one up
   */
  draw(x, y, claims) {
    const { measure, points } = this;
    const [across, up] = [this.across, this.up].map((solver) => shorten(solver, 40));
    /** @type {(solver: string, scale: Scale) => string} */
    const title = (solver, { from, to }) =>
      nameAnd(solver, `: ${measure.name}`, Math.abs(to - from));
    const layers = layersOf(points, this.problems);
    const keys = layers.map(({ text, points, shape, style }) => ({
      text,
      sample: (/** @type {number} */ x, /** @type {number} */ y) =>
        svg("path", { d: markAt({ x, y }, shape(points[0])), ...style, "fill-opacity": 1 }),
    }));
    const { parts, bottom } = legend(keys, x.from, x.to, y.from + 52, 20);
    return picture(
      PLOT.right + 30,
      bottom,
      `${measure.name} of ${up} against ${across}`,
      axes(x, title(this.across, x), y, title(this.up, y)),
      stroke(`M${x.from} ${y.from}L${x.to} ${y.to}`, QUIET, { "stroke-dasharray": "5 4" }),
      layers.map(({ name, points, shape, style }) => marksAt(name, points, shape, style)),
      label(x.from + 10, y.to + 14, claims[0], BOLD),
      label(x.to - 10, y.from - 14, claims[1], { ...BOLD, ...RIGHT }),
      parts,
    );
  }

  /** @param {Point} point */
  name(point) {
    const costs = [point.across, point.up].map(
      (each) => [each.solver, showResult(each, this.measure), each.judgement].join(" ").trim(),
    );
    this.pointed.textContent = spellOut(`${caseLabel(point.record)}: ${costs.join(", ")}`);
  }
}

/**
 * How many cases each solver decides, given so much time for each.
 * @param {Case[]} records
 * @param {string[]} solvers
 */
function solvedInTime(records, solvers) {
  const runs = solvers
    .map((solver) => {
      const results = records.flatMap((record) => resultOf(record, solver) ?? []);
      const solved = records.flatMap((record) =>
        record.results.filter((each) => each.solver === solver && isRight(record, each)),
      );
      return { solver, results, times: solved.map(TIME.of).sort((a, b) => a - b) };
    })
    .filter(({ results }) => results.length > 0);
  const allTimes = runs.flatMap(({ results }) =>
    results.filter(({ judgement }) => judgement !== "CE").map(TIME.of),
  );
  const x = logScale(allTimes, TIME, PLOT.left, PLOT.right);
  const y = linearScale(records.length, PLOT.bottom, PLOT.top);
  const lines = runs.map(({ solver, results, times }) => {
    // One stair for each pixel: dashes would be lost on more.
    const stairs = new Map(
      times.map((time, i) => [Math.round(x.at(time)), y.at(i + 1).toFixed(1)]),
    );
    const path = [...stairs].map(([across, up]) => `H${across}V${up}`).join("");
    const score = `: ${showNumber(times.length)} of ${showNumber(results.length)}`;
    const text = nameAnd(solver, score, KEY_WIDTH);
    return { solver, text, path: `M${x.from} ${y.from}${path}H${x.to}` };
  });
  const frame = axes(x, "CPU time allowed for each case", y, "cases solved");
  return lineChart("Cases solved against time", lines, solvers, x, y, frame);
}
