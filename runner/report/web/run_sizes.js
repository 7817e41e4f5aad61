// Each solver's cost against the size of generated cases. Size means something else in each
// problem, so each has a plot of its own.

const WIDEST_LINEAR_SIZES = 50; // the largest over the smallest

/** @typedef {{amount: number, isLowerBound: boolean}} Cost */

/**
 * One solver on the cases of one size.
 * @typedef {object} SizeCost
 * @property {number} size
 * @property {number} count  of cases
 * @property {Case} record  the median one; of two, the dearer
 * @property {Result} result  on that case
 * @property {Cost} median
 * @property {Cost} least
 * @property {Cost} most
 */

/**
 * @param {Case[]} records
 * @param {string} solver
 * @param {Measure} measure
 * @returns {SizeCost[]}
 */
function costsBySize(records, solver, measure) {
  const runs = records.flatMap((record) => {
    const result = resultOf(record, solver);
    const counts = result && (result.status === "limit" || isRight(record, result));
    return counts && isMeasured(result, measure) ? [{ record, result }] : [];
  });
  runs.sort((a, b) => measure.of(a.result) - measure.of(b.result));
  const costs = [...groupBy(runs, ({ record }) => record.size ?? 0)].map(([size, group]) => {
    // A run that hit a limit may belong further up, so from its place on all are lower bounds.
    /** @type {(place: number) => Cost} */
    const costAt = (place) => {
      const [below, above] = [group[Math.floor(place)], group[Math.ceil(place)]];
      const isLowerBound = group.some(({ result }, i) => i < place + 1 && !finished(result));
      return { amount: (measure.of(below.result) + measure.of(above.result)) / 2, isLowerBound };
    };
    const last = group.length - 1;
    const [least, median, most] = [0, last / 2, last].map(costAt);
    return { size, count: group.length, ...group[Math.ceil(last / 2)], least, median, most };
  });
  return costs.sort((a, b) => a.size - b.size);
}

/** @param {number[]} sizes */
function sizeScale(sizes) {
  const most = largest(sizes);
  return sizes.some((size) => most / size > WIDEST_LINEAR_SIZES)
    ? logScale(sizes, NODES, PLOT.left, PLOT.right)
    : linearScale(most, PLOT.left, PLOT.right, PLOT_WIDTH > 400 ? 8 : 4);
}

/**
 * @param {SizeCost} cost
 * @param {Measure} measure
 */
function describeSizeCost({ size, count, result, least, median, most }, measure) {
  const show = (/** @type {Cost} */ { amount, isLowerBound }) =>
    `${isLowerBound ? "≥ " : ""}${measure.show(amount)}`;
  const range = `${show(least)} to ${show(most)}`;
  const where = `${result.solver} at size ${showNumber(size)}`;
  return `${where}: median ${show(median)}, ${range} in ${showCount(count, "case")}`;
}

/**
 * @param {Case[]} records  of one problem, each with a size
 * @param {string[]} solvers
 * @param {Measure} measure
 * @param {(record: Case) => void} onPick
 */
function sizePlot(records, solvers, measure, onPick) {
  const { problem } = records[0];
  const series = solvers
    .map((solver) => costsBySize(records, solver, measure))
    .filter((costs) => costs.length > 0);
  const ends = series.flat().flatMap(({ least, most }) => [least.amount, most.amount]);
  const x = sizeScale(records.map(({ size }) => size ?? 0));
  const y = logScale(ends, measure, Math.min(PLOT.bottom, 340), PLOT.top);
  const placed = series.map((costs) =>
    costs.map((cost) => ({ ...cost, x: x.at(cost.size), y: y.at(cost.median.amount) })),
  );
  const lines = placed.map((points) => {
    const { solver } = points[0].result;
    const text = nameAnd(solver, "", KEY_WIDTH);
    return { solver, text, path: `M${points.map((p) => `${p.x} ${p.y}`).join("L")}` };
  });
  const marks = placed.flatMap((points) => {
    const { colour } = styleOf(points[0].result.solver, solvers);
    const ranges = points.map((p) => `M${p.x} ${y.at(p.least.amount)}V${y.at(p.most.amount)}`);
    const limits = points.flatMap((p) =>
      [p.median, p.most]
        .filter(({ isLowerBound }) => isLowerBound)
        .map(({ amount }) => ({ x: p.x, y: y.at(amount) })),
    );
    return [
      stroke(ranges.join(""), colour, { "stroke-width": 5, "stroke-opacity": 0.3 }),
      marksAt("medians", points, SHAPES[0], { fill: colour }),
      marksAt("limits", limits, ARROWS.up, { fill: "none", stroke: INK, "stroke-width": 1.3 }),
    ];
  });
  const frame = [...axes(x, "size", y, measure.name), ...marks];
  const plot = figure(`${problem}-against-size`);
  plot.show(
    lineChart(`${problem}: ${measure.name} against size`, lines, solvers, x, y, frame),
    `The median and range at each size, over ${showCount(records.length, "case")}. An arrow ` +
      "marks a lower bound, from a limit. Wrong answers are left out.",
  );
  const pointed = html("p", { class: "quiet", "aria-live": "polite" });
  const points = placed.flat();
  const name = (/** @type {SizeCost} */ cost) =>
    (pointed.textContent = spellOut(describeSizeCost(cost, measure)));
  followPoints(
    plot.holder,
    () => points,
    name,
    ({ record }) => onPick(record),
  );
  return html("div", {}, html("h3", {}, problem), plot.element, pointed);
}

/**
 * Returns what draws the plots for some of the cases.
 * @param {string[]} solvers
 * @param {(record: Case) => void} onPick
 */
function sizePlots(solvers, onPick) {
  const holder = html("div", { class: "columns" });
  let measure = TIME;
  /** @type {Case[]} */
  let sized = [];
  const show = (/** @type {Case[]} */ records) => {
    sized = records.filter(({ size, results }) => size && results.length > 0);
    const problems = [...groupBy(sized, ({ problem }) => problem).values()];
    holder.replaceChildren(...problems.map((some) => sizePlot(some, solvers, measure, onPick)));
    byId("sizes").hidden = sized.length === 0;
  };
  const chooser = measureMenu([TIME, ALL_NODES, GUESSES], (chosen) => {
    measure = chosen;
    show(sized);
  });
  byId("sizes").append(html("div", { class: "controls" }, chooser), holder);
  return show;
}
