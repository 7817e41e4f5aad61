// The page of `study`. Its data is what `--format jsonl --trace` writes, less the single searches.

/**
 * @typedef {{problem: string, file: string, goal: string, instances: number}} Study
 * @typedef {{instance: number, line: number, answer?: string, answered_by?: string,
 *   scene: Scene}} InstanceStudy
 * @typedef {Study & {solvers: SolverStudy[], traces: Trace[]}} WholeStudy
 */

/**
 * @param {Study} study
 * @param {InstanceStudy} shown
 */
function witnessHeading({ goal, problem }, { answer }) {
  if (answer === undefined) return "Undecided";
  if (goal === "count") return answer === "1" ? "1 solution" : `${shorten(answer, 30)} solutions`;
  const noun = problem === "exact-cover" ? "The least cost" : "The answer";
  return { none: "No solution", solvable: "A solution" }[answer] ?? `${noun}: ${answer}`;
}

/**
 * @param {WholeStudy} study
 * @param {InstanceStudy} shown
 */
function showInstance(study, shown) {
  const { scene, answered_by: finder } = shown;
  const draw = (/** @type {string} */ name, /** @type {string} */ source) => {
    const place = figure(name);
    place.holder.classList.add("whole-scene");
    return place.show(...parseDrawing(source));
  };
  const note = (/** @type {string} */ text) => html("p", { class: "quiet" }, text);
  byId("instance").replaceChildren(
    html("h2", {}, "The instance"),
    scene.instance ? draw("instance", scene.instance) : note("It is too large to draw."),
  );
  const isListed = study.solvers.some(({ solver }) => solver === finder);
  byId("witness").replaceChildren(html("h2", {}, witnessHeading(study, shown)));
  fill(byId("witness"), {}, [
    scene.witness && draw("witness", scene.witness),
    finder && note(`Found by ${finder}${isListed ? "" : ", one of the searches with rules off"}.`),
  ]);
}

/**
 * How a search ended. That is known from the search itself, however little of it was traced.
 * @param {Study} study
 * @param {InstanceStudy} shown
 * @param {Trace} trace
 */
function outcomeOf(study, shown, { finished, witness }) {
  if (!finished) return `The search hit its limit.${witness ? " It had found this." : ""}`;
  const heading = witnessHeading(study, shown);
  return `Done. ${heading}${witness && study.goal === "count" && shown.answer !== "1" ? ", such as this" : ""}.`;
}

/**
 * @param {WholeStudy} study
 * @param {InstanceStudy} shown
 * @returns {Player[]}
 */
function showSearches(study, shown) {
  const traces = study.traces.filter(({ instance }) => instance === shown.instance);
  const width = columnWidth(traces.length);
  const stopAt = (/** @type {number} */ step) => player.stopAt(step);
  const views = traces.map((trace) => {
    const outcome = { words: outcomeOf(study, shown, trace), isFirst: study.goal === "count" };
    return new SearchView(trace, width, outcome, stopAt);
  });
  const columns = html(
    "div",
    { class: "columns" },
    views.map(({ element }) => element),
  );
  const player = new Player(views, columns);
  byId("searches").replaceChildren(
    html("h2", {}, "The searches, step by step"),
    player.element,
    html("figure", {}, keyToMarkers(widthOnScreen(860))),
  );
  player.show(Infinity);
  byId("links").replaceChildren();
  const dancing = traces.filter(({ links }) => links);
  return [player, ...dancing.flatMap((trace) => showDance(trace, width))];
}

/** @type {Player[]} those on the page now */
let players = [];

/**
 * The keys go to the slider that has the focus, and otherwise to the player most in view.
 * @param {number} steps
 */
function stepBy(steps) {
  const [inView] = [...players].sort((a, b) => b.heightInView - a.heightInView);
  const player = players.find(({ slider }) => slider === document.activeElement) ?? inView;
  player?.stopAt(player.step + steps);
}

onKeys(document.body, { ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) });

/**
 * @param {WholeStudy} study
 * @param {InstanceStudy[]} instances
 */
function showInstances(study, instances) {
  const show = (/** @type {number} */ index) => {
    const shown = instances[index];
    for (const player of players) player.pause();
    for (const id of ["instance", "witness", "searches", "links"])
      byId(id).dataset.context = `Instance ${shown.instance}, at line ${shown.line}.`;
    showInstance(study, shown);
    players = showSearches(study, shown);
  };
  const names = instances.map(({ instance, line }) => `${instance}, at line ${line}`);
  const more =
    study.instances > instances.length && `Only the first ${instances.length} are drawn.`;
  if (instances.length > 1)
    fill(byId("picker"), {}, [menu("Instance", names, 0, show), html("span", {}, more)]);
  show(0);
}

/**
 * Fills the element #study, in place of any study that it held.
 * @param {{type: string}[]} lines
 */
function showStudy(lines) {
  /** @type {Study[]} */
  const [study] = linesOfType("study", lines);
  /** @type {SolverStudy[]} */
  const solvers = linesOfType("solver", lines);
  const section = (/** @type {string} */ id, heading = "") =>
    html("section", { id }, heading && html("h2", {}, heading));
  const costs = study.instances > 1 ? `Cost of all ${showNumber(study.instances)}` : "Cost";
  byId("study").replaceChildren(
    html("div", { id: "picker", class: "controls" }),
    html("div", { class: "overview" }, section("instance"), section("witness"), section("comparison", costs)),
    section("searches"),
    section("links"),
    section("rules", "What each rule buys"),
    section("depths", "Nodes per depth"),
  );
  showInstances({ ...study, solvers, traces: linesOfType("trace", lines) }, linesOfType("instance", lines));
  byId("comparison").append(
    comparisonTable(solvers, study.instances),
    html("p", { class: "quiet" }, "A node is different work in each solver."),
  );
  if (solvers[0].no_rule) byId("rules").append(...ruleCharts(solvers));
  else byId("rules").remove();
  const charts = solvers.map((solver) => depthChart(solver, columnWidth(solvers.length)));
  byId("depths").append(html("div", { class: "columns" }, charts));
}

function showStudyPage() {
  /** @type {Study[]} */
  const [study] = linesOfType("study");
  const [{ version }] = linesOfType("header");
  document.title = byId("title").textContent = `crosscover study: ${study.problem}`;
  const facts = [study.file, showCount(study.instances, "instance"), `crosscover ${version}`];
  fill(byId("about"), {}, [facts.join(" · ")]);
  showStudy(dataLines);
}
