// A study's numbers: the solvers side by side, what each rule buys, and the nodes at each depth.

/**
 * @typedef {Work & {limits_hit: number}} Cost
 * @typedef {{name: string, kind: string, summary: string, explanation: string, fired: number,
 *   idle?: boolean, without: Cost, added: Cost}} RuleStudy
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

/**
 * Where the parts of a rule's row go. Its two bars stand side by side, or in a narrow window one
 * below the other.
 */
function ruleLayout() {
  const width = Math.max(Math.min(byId("rules").clientWidth, 1380), 320);
  const at = (/** @type {number} */ share) => Math.round(share * width);
  const wide = width >= 900;
  const bar = (wide ? at(0.29) : width - 25) - 175;
  const bars = wide
    ? [{ x: at(0.4), dy: 19, heading: 16 }, { x: at(0.7), dy: 19, heading: 16 }]
    : [{ x: 50, dy: 48, heading: 38 }, { x: 50, dy: 68, heading: 56 }];
  return { width, wide, bar, bars, fired: wide ? at(0.38) : width - 2, top: wide ? 34 : 70, row: wide ? 38 : 86 };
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
  const { width, wide, bar, bars, fired, top, row } = ruleLayout();
  const amounts = [measure.floor, ...costs.map(measure.of)];
  const scales = bars.map(({ x }) => logScale(amounts, measure, x, x + bar));
  const bottom = top + (rules.length + 1) * row;
  const aside = { fill: QUIET, "font-size": 12 };
  const heading = { ...BOLD, "font-size": wide ? 14 : 12 };
  const tags = ["off", "added"];
  const drawBars = (/** @type {Cost[]} */ pair, /** @type {number} */ y) =>
    bars.flatMap(({ dy }, i) => [
      !wide && label(0, y + dy, tags[i], aside),
      ...costBar(pair[i], solver, measure, scales[i], y + dy),
    ]);
  const rows = rules.flatMap((rule, i) => {
    const y = top + (i + 1) * row;
    return [
      label(0, y + 11, rule.name, { ...BOLD, ...HALO, "font-size": 14 }),
      label(textWidth(rule.name, 16) + 8, y + 11, rule.kind, { ...aside, ...HALO }),
      label(0, y + 28, fitted(rule.summary, fired + 10 * Number(wide), 12), { ...aside, ...HALO }),
      label(fired, y + 11, atLeast(solver.limits_hit, showNumber(rule.fired)), RIGHT),
      ...drawBars([rule.without, rule.added], y),
    ];
  });
  const headings = ["with this rule alone off", "as rules are added in turn"].map((words, i) =>
    wide
      ? label(bars[i].x, bars[i].heading, `${measure.name} ${words}`, heading)
      : label(0, bars[i].heading, `${tags[i]}: ${measure.name} ${words}`, heading),
  );
  const marks = scales.map((x) => `M${x.at(measure.of(solver))} ${top}V${bottom}`);
  return picture(
    width,
    bottom + 28,
    `What each rule of ${solver.solver} buys`,
    scales.slice(Number(!wide)).flatMap((x) => gridAcross(x, top, bottom)),
    stroke(marks.join(""), INK, { "stroke-dasharray": "3 3" }),
    label(0, 16, fitted(solver.solver, fired - 80, 17), { ...BOLD, "font-size": 17 }),
    label(fired, 16, "fired", { ...heading, ...RIGHT }),
    headings,
    label(0, top + 19, "to start from: every rule, then no rule", { ...aside, ...HALO }),
    drawBars([solver, solver.no_rule], top),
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
      const idle = solver.rules.filter((rule) => rule.idle);
      const active = solver.rules.filter((rule) => !idle.includes(rule));
      const caption =
        idle.length > 0 ? `Idle here: ${idle.map(({ name }) => name).join(", ")}.` : "";
      figures[i].show(ruleChart(solver, active, measure), caption);
    });
  show(NODES);
  const hint =
    "The scale is logarithmic, and the dashed line is the cost with every rule. " +
    "A hollow bar is a lower bound: a search hit its limit.";
  byId("rules").dataset.context = hint;
  const controls = [
    measureMenu([NODES, GUESSES, TIME], show),
    html("span", { class: "quiet" }, hint),
  ];
  const parts = solvers.flatMap((solver, i) => [figures[i].element, ruleExplanations(solver)]);
  return [html("div", { class: "controls" }, controls), ...parts];
}

// ---- Depths ----

/**
 * @param {SolverStudy} solver
 * @param {number} wide
 */
function depthChart({ solver, nodes_per_depth: counts, depth_is_partial: partial }, wide) {
  const x = linearScale(counts.length + 1, 72, wide - 20, 5);
  const y = linearScale(largest(counts, 1), 230, 34, 5);
  const { colour } = styleOf(solver.split(":")[0], []);
  const width = x.at(1) - x.at(0);
  const bar = width > 4 ? width * 0.8 : width;
  const bars = counts.map(
    (nodes, i) => `M${x.at(i + 1) - bar / 2} ${y.from}V${y.at(nodes)}h${bar}V${y.from}z`,
  );
  const chart = picture(
    wide,
    280,
    `Nodes per depth of ${solver}`,
    axes(x, "depth", { ...y, show: showCompact }, "nodes"),
    svg("path", { class: "bars", d: bars.join(""), fill: colour }),
    label(x.from, 14, fitted(solver, x.to - x.from, 15), { ...BOLD, "font-size": 15 }),
  );
  return figure(`depths-of-${solver}`).show(chart, partial ? "Only as far as the traced search got." : "");
}
