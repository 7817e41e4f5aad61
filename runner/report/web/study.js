// The page of `study`. Its data is what `--format jsonl --trace` writes, less the single searches.
"use strict";

/**
 * @typedef {{problem: string, file: string, goal: string, instances: number}} Study
 * @typedef {{instance: number, line: number, answer?: string, scene?: Scene}} Exhibit
 */

/**
 * @param {Study} study
 * @param {Exhibit} exhibit
 */
function witnessHeading({ goal, problem }, { answer }) {
  if (answer === undefined) return "Undecided";
  if (goal === "count") return answer === "1" ? "1 solution" : `${shorten(answer, 30)} solutions`;
  const noun = problem === "exact-cover" ? "The least cost" : "The answer";
  return { none: "No solution", solvable: "A solution" }[answer] ?? `${noun}: ${answer}`;
}

/**
 * @param {Study} study
 * @param {Exhibit} exhibit
 */
function showInstance(study, exhibit) {
  const { scene } = exhibit;
  const draw = (/** @type {string} */ name, /** @type {Move[]} */ moves) => {
    const stage = { placed: moves.map((move) => ({ move })) };
    return figure(name).show(...drawScene(study.problem, /** @type {Scene} */ (scene), stage));
  };
  byId("instance").replaceChildren(
    html("h2", {}, "The instance"),
    scene ? draw("instance", []) : html("p", { class: "quiet" }, "It is too large to draw."),
  );
  byId("witness").replaceChildren(html("h2", {}, witnessHeading(study, exhibit)));
  if (scene?.witness) byId("witness").append(draw("witness", scene.witness));
}

/**
 * @param {Study} study
 * @param {Exhibit[]} exhibits
 */
function showExhibits(study, exhibits) {
  /** @type {Player | undefined} */
  let player;
  const show = (/** @type {number} */ index) => {
    const exhibit = exhibits[index];
    const traces = linesOfType("trace").filter(({ instance }) => instance === exhibit.instance);
    player?.pause();
    player = new Player(study.problem, exhibit.scene, traces);
    showInstance(study, exhibit);
    byId("searches").replaceChildren(html("h2", {}, "The searches, step by step"), player.element);
  };
  const names = exhibits.map(({ instance, line }) => `${instance}, at line ${line}`);
  const more = study.instances > exhibits.length && `Only the first ${exhibits.length} are drawn.`;
  if (exhibits.length > 1)
    fill(byId("picker"), {}, [menu("Instance", names, 0, show), html("span", {}, more)]);
  show(0);
}

function showStudy() {
  /** @type {Study[]} */
  const [study] = linesOfType("study");
  /** @type {SolverStudy[]} */
  const solvers = linesOfType("solver");
  const [{ version }] = linesOfType("header");
  document.title = byId("title").textContent = `crosscover study: ${study.problem}`;
  const facts = [study.file, showCount(study.instances, "instance"), `crosscover ${version}`];
  fill(byId("about"), {}, [facts.join(" · ")]);
  showExhibits(study, linesOfType("instance"));
  byId("comparison").append(
    html("h2", {}, study.instances > 1 ? `Cost of all ${showNumber(study.instances)}` : "Cost"),
    comparisonTable(solvers, study.instances),
    html("p", { class: "quiet" }, "A node is different work in each solver."),
  );
  byId("rules").append(...ruleCharts(solvers));
  byId("depths").append(html("div", { class: "columns" }, solvers.map(depthChart)));
}

showStudy();
