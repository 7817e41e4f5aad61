// A study's numbers: the solvers side by side, what each rule buys, and the nodes at each depth.

/**
 * @typedef {Work & {limits_hit: number}} Cost
 * @typedef {{name: string, kind: string, summary: string, explanation: string, fired: number,
 *   without: Cost, added: Cost}} RuleStudy
 * @typedef {Cost & {solver: string, items?: number, options?: number, depth: number,
 *   depth_is_partial?: boolean, nodes_per_depth: number[], no_rule: Cost,
 *   rules: RuleStudy[]}} SolverStudy
 */

/**
 * @param {unknown} isLowerBound
 * @param {string} figure
 */
function atLeast(isLowerBound, figure) {
  return isLowerBound ? `≥ ${figure}` : figure;
}

/**
 * @param {SolverStudy[]} solvers
 * @param {number} instances
 */
function comparisonTable(solvers, instances) {
  /** @type {Record<string, (solver: SolverStudy) => string>} */
  const facts = {
    decided: (s) => `${showNumber(instances - s.limits_hit)} of ${showNumber(instances)}`,
    nodes: (s) => atLeast(s.limits_hit, showNumber(s.nodes)),
    guesses: (s) => atLeast(s.limits_hit, showNumber(s.guesses)),
    depth: (s) => atLeast(s.depth_is_partial, showNumber(s.depth)),
    "nodes to build": (s) =>
      s.build_nodes ? atLeast(s.limits_hit, showNumber(s.build_nodes)) : "–",
    "time to build": (s) => (s.build_seconds > 0 ? showSeconds(s.build_seconds) : "–"),
    "time to search": (s) => atLeast(s.limits_hit, showSeconds(s.search_seconds)),
    items: (s) => (s.items ? showNumber(s.items) : "–"),
    options: (s) => (s.items ? showNumber(s.options ?? 0) : "–"),
  };
  const names = solvers.map(({ solver }) => html("th", { scope: "col", class: "number" }, solver));
  const rows = Object.entries(facts).map(([name, show]) => [
    html("th", { scope: "row" }, name),
    ...solvers.map((solver) => html("td", { class: "number" }, show(solver))),
  ]);
  return scrollingTable([html("td"), ...names], rows);
}

// ---- The rules ----

// The chart keeps its text at full size, and scrolls sideways in a window under 900 pixels.
const RULES = ((width) => {
  const at = (/** @type {number} */ share) => Math.round(share * width);
  const bar = at(0.29) - 175;
  return { width, fired: at(0.38), without: at(0.4), added: at(0.7), bar, top: 34, row: 38 };
})(Math.max(Math.min(byId("rules").clientWidth, 1380), 900));

/**
 * A rule that never fired, and whose absence changed no count.
 * @param {SolverStudy} solver
 * @param {RuleStudy} rule
 * @param {number} place
 */
function isIdle(solver, rule, place) {
  const before = solver.rules[place - 1]?.added ?? solver.no_rule;
  const same = (/** @type {Cost} */ one, /** @type {Cost} */ other) =>
    one.nodes === other.nodes || (one.limits_hit > 0 && other.limits_hit > 0);
  const unchanged = same(rule.without, solver) && same(rule.added, before);
  return rule.fired === 0 && rule.kind !== "machinery" && unchanged;
}

/**
 * A bar with its figure. That of a lower bound is hollow, and ends in a point.
 * @param {Cost} cost
 * @param {SolverStudy} whole
 * @param {Measure} measure
 * @param {Scale} x
 * @param {number} y
 */
function costBar(cost, whole, measure, x, y) {
  const { colour } = styleOf(whole.solver.split(":")[0], []);
  const end = Math.max(x.at(measure.of(cost)), x.from + 2);
  const tip = cost.limits_hit ? 7 : 0;
  const outline = `M${x.from} ${y - 8}H${end}l${tip} 8l${-tip} 8H${x.from}z`;
  const ratio = measure.of(cost) / measure.of(whole);
  const growth =
    !whole.limits_hit && Number.isFinite(ratio) && Math.abs(ratio - 1) >= 0.05
      ? ` (${ratio < 9.95 ? Number(ratio.toPrecision(2)) : showNumber(Math.round(ratio))}×)`
      : "";
  const text = atLeast(cost.limits_hit, measure.show(measure.of(cost))) + growth;
  return [
    svg("path", {
      class: "bar",
      d: outline,
      stroke: colour,
      fill: cost.limits_hit ? "#fff" : colour,
    }),
    label(end + tip + 6, y, text, HALO),
  ];
}

/**
 * @param {SolverStudy} solver
 * @param {RuleStudy[]} rules
 * @param {Measure} measure
 */
function ruleChart(solver, rules, measure) {
  const costs = [solver, solver.no_rule, ...rules.flatMap((rule) => [rule.without, rule.added])];
  const [without, added] = [RULES.without, RULES.added].map((left) =>
    logScale([measure.floor, ...costs.map(measure.of)], measure, left, left + RULES.bar),
  );
  const middle = (/** @type {number} */ row) => RULES.top + (row + 0.5) * RULES.row;
  const bottom = middle(rules.length + 0.5);
  const aside = { fill: QUIET, "font-size": 12 };
  const rows = rules.flatMap((rule, i) => {
    const y = middle(i + 1);
    return [
      label(0, y - 8, rule.name, { ...BOLD, "font-size": 14 }),
      label(textWidth(rule.name, 16) + 8, y - 8, rule.kind, aside),
      label(0, y + 9, fitted(rule.summary, RULES.without - 12, 12), aside),
      label(RULES.fired, y - 8, atLeast(solver.limits_hit, showNumber(rule.fired)), RIGHT),
      ...costBar(rule.without, solver, measure, without, y),
      ...costBar(rule.added, solver, measure, added, y),
    ];
  });
  const heading = { ...BOLD, "font-size": 14 };
  const marks = [without, added].map((x) => `M${x.at(measure.of(solver))} ${RULES.top}V${bottom}`);
  return picture(
    RULES.width,
    bottom + 28,
    `What each rule of ${solver.solver} buys`,
    [without, added].flatMap((x) => gridAcross(x, RULES.top, bottom)),
    stroke(marks.join(""), INK, { "stroke-dasharray": "3 3" }),
    label(0, 16, fitted(solver.solver, RULES.fired - 80, 17), { ...BOLD, "font-size": 17 }),
    label(RULES.fired, 16, "fired", { ...heading, ...RIGHT }),
    label(RULES.without, 16, `${measure.name} with this rule alone off`, heading),
    label(RULES.added, 16, `${measure.name} as rules are added in turn`, heading),
    label(0, middle(0), "to start from: every rule (left), no rule (right)", aside),
    costBar(solver, solver, measure, without, middle(0)),
    costBar(solver.no_rule, solver, measure, added, middle(0)),
    rows,
  );
}

/**
 * The words of `crosscover help PROBLEM RULE`, for each rule.
 * @param {SolverStudy} solver
 */
function ruleExplanations({ solver, rules }) {
  const entries = rules.flatMap(({ name, explanation }) => {
    const paragraphs = explanation.split("\n\n").map((text) => html("p", {}, text));
    return [html("dt", {}, name), html("dd", {}, paragraphs)];
  });
  const title = html("summary", {}, `Why the rules of ${solver} are sound`);
  return html("details", { class: "explanations" }, title, html("dl", {}, entries));
}

/** @param {SolverStudy[]} solvers */
function ruleCharts(solvers) {
  const figures = solvers.map(({ solver }) => figure(`rules-of-${solver}`));
  const show = (/** @type {Measure} */ measure) =>
    solvers.forEach((solver, i) => {
      const idle = solver.rules.filter((rule, place) => isIdle(solver, rule, place));
      const active = solver.rules.filter((rule) => !idle.includes(rule));
      const caption =
        idle.length > 0 ? `Idle here: ${idle.map(({ name }) => name).join(", ")}.` : "";
      figures[i].show(ruleChart(solver, active, measure), caption);
    });
  show(NODES);
  const hint =
    "The scale is logarithmic, and the dashed line is the cost with every rule. " +
    "A hollow bar is a lower bound: a search hit its limit.";
  const controls = [
    measureMenu([NODES, GUESSES, TIME], show),
    html("span", { class: "quiet" }, hint),
  ];
  const parts = solvers.flatMap((solver, i) => [figures[i].element, ruleExplanations(solver)]);
  return [html("div", { class: "controls" }, controls), ...parts];
}

// ---- Depths ----

/** @param {SolverStudy} solver */
function depthChart({ solver, nodes_per_depth: counts, depth_is_partial: partial }) {
  const x = linearScale(counts.length + 1, 72, SCENE_WIDTH - 20, 5);
  const y = linearScale(largest(counts, 1), 230, 34, 5);
  const { colour } = styleOf(solver.split(":")[0], []);
  const width = x.at(1) - x.at(0);
  const bar = width > 4 ? width * 0.8 : width;
  const bars = counts.map(
    (nodes, i) => `M${x.at(i + 1) - bar / 2} ${y.from}V${y.at(nodes)}h${bar}V${y.from}z`,
  );
  const chart = picture(
    SCENE_WIDTH,
    280,
    `Nodes per depth of ${solver}`,
    axes(x, "depth", { ...y, show: showCompact }, "nodes"),
    svg("path", { class: "bars", d: bars.join(""), fill: colour }),
    label(x.from, 14, fitted(solver, x.to - x.from, 15), { ...BOLD, "font-size": 15 }),
  );
  return figure(`depths-of-${solver}`).show(chart, partial ? "Only as far as the traced search got." : "");
}
