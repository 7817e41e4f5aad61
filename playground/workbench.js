// @ts-check
// The controls of a job, and its outcome. Any change runs it again.

/** @typedef {{instance: number, solver: string, answer?: string}} SearchLine */

const TYPING_MILLISECONDS = 60; // the pause after which a change is run
const SECONDS = [5, 1, 30, 300];
const NODE_LIMITS = [0, 100, 1e4, 1e6];

/** @type {Map<string, string>} by problem, what the reader last typed or clicked */
const ownTexts = new Map();

/** @type {Terms} they outlast a change of tab or language */
const terms = { seconds: SECONDS[0], nodes: NODE_LIMITS[0], measuresRules: false };

/**
 * @param {Example} example
 * @param {string[]} solvers
 * @returns {Job}
 */
function jobOf({ problem, input, counts = false }, solvers) {
  return { problem, input, counts, solvers };
}

/**
 * Each solver's answers side by side. The engine has refused any that differ, or fail the checker.
 * @param {Lines} lines
 */
function crossCheck(lines) {
  /** @type {SearchLine[]} */
  const searches = linesOfType("search", lines);
  /** @type {SolverStudy[]} */
  const solvers = linesOfType("solver", lines);
  const [{ instances }] = linesOfType("study", lines);
  const own = searches.filter(({ solver }) => solvers.some((each) => each.solver === solver));
  const decidedBy = (/** @type {RegExp} */ names) =>
    new Set(own.filter(({ solver, answer }) => answer && names.test(solver)).map((each) => each.instance));
  const agreed = [/^(book|dfs)/, /^(algorithm-x|dlx)/].every((names) => decidedBy(names).size === instances);
  const tiles = solvers.map((cost) => {
    const answers = own.filter(({ solver }) => solver === cost.solver).map(({ answer }) => answer ?? say("undecided"));
    const nodes = atLeast(cost.limits_hit, showNodes(cost));
    const facts = { class: "card", "data-solver": cost.solver, "data-nodes": cost.nodes };
    return html("div", facts, html("small", {}, cost.solver), html("b", {}, shorten(answers.join(", "), 60)), nodes);
  });
  const verdict = html("p", { class: agreed ? "pass" : "undecided" }, say(agreed ? "agree" : "unchecked"));
  return [verdict, html("div", { class: "cards" }, tiles)];
}

class Workbench {
  /**
   * @param {Engine} engine
   * @param {ProblemFacts[]} problems
   * @param {(job: Job, replaces: boolean) => void} onChange
   */
  constructor(engine, problems, onChange) {
    this.engine = engine;
    this.problems = problems;
    this.onChange = onChange;
    this.job = this.usualJob(EXAMPLES.pile);
    this.timer = 0;
    this.editor = new Editor((input, replaces = false) => {
      if (!replaces) ownTexts.set(this.job.problem, input);
      this.change({ input }, replaces);
    });
    this.picker = new SolverPicker((solvers) => this.change({ solvers }));
    this.menus = html("div", { class: "controls" });
    this.limits = html("div", { class: "controls" });
    this.status = html("span", { id: "status", role: "status" });
    this.stopButton = button(say("stop"), () => this.stop(), { id: "stop", disabled: true });
    const running = [button(say("run"), () => this.run()), this.stopButton, this.status];
    byId("controls").replaceChildren(
      this.menus,
      this.editor.element,
      html("div", { class: "controls" }, running),
      html("div", { id: "verdict" }),
      this.picker.element,
      this.limits,
    );
  }

  /** @param {string} name */
  factsOf(name) {
    return this.problems.find((problem) => problem.name === name) ?? this.problems[0];
  }

  /**
   * With every solver.
   * @param {Example} example
   */
  usualJob(example) {
    return jobOf(example, this.factsOf(example.problem).solvers.map(({ name }) => name));
  }

  /**
   * Sets the controls, and runs nothing.
   * @param {Job} job
   */
  load(job) {
    const problem = this.factsOf(job.problem);
    this.job = { ...job, problem: problem.name, counts: job.counts && problem.countable };
    this.editor.show(problem, job.input);
    this.picker.show(problem, job.solvers);
    this.showMenus();
    this.showLimits(problem);
  }

  showMenus() {
    const { problem, input } = this.job;
    const examplesOf = (/** @type {string} */ name) =>
      Object.values(EXAMPLES).filter((each) => each.problem === name);
    const start = (/** @type {Job} */ job, /** @type {number} */ place) => {
      this.load(job);
      this.change({}, true);
      this.menus.querySelectorAll("select")[place].focus();
    };
    const names = this.problems.map(({ name }) => name);
    /** @type {Example[]} */
    const examples = examplesOf(problem);
    const own = examples.some((each) => each.input === input) ? ownTexts.get(problem) : input;
    if (own !== undefined) examples.push({ ...this.job, name: ["your own", "自己的输入"], input: own });
    const titles = examples.map(({ name }) => name[Number(language === "zh")]);
    const chosen = examples.findIndex((example) => example.input === input);
    const onProblem = (/** @type {number} */ i) => start(this.usualJob(examplesOf(names[i])[0]), 0);
    this.menus.replaceChildren(
      menu(say("problem"), names, names.indexOf(problem), onProblem),
      menu(say("example"), titles, chosen, (i) => start(jobOf(examples[i], this.job.solvers), 1)),
    );
  }

  /** @param {ProblemFacts} problem */
  showLimits({ countable }) {
    const { seconds, nodes, measuresRules } = terms;
    const set = (/** @type {Partial<Terms>} */ changes) => {
      Object.assign(terms, changes);
      this.change({});
    };
    const nodeLimits = NODE_LIMITS.map((limit) => (limit ? showNumber(limit) : say("noLimit")));
    this.limits.replaceChildren();
    fill(this.limits, {}, [
      countable && checkbox(say("counts"), this.job.counts, (counts) => this.change({ counts })),
      checkbox(say("measures"), measuresRules, (on) => set({ measuresRules: on })),
      menu(say("seconds"), SECONDS.map(String), SECONDS.indexOf(seconds), (i) => set({ seconds: SECONDS[i] })),
      menu(say("nodes"), nodeLimits, NODE_LIMITS.indexOf(nodes), (i) => set({ nodes: NODE_LIMITS[i] })),
    ]);
  }

  /**
   * @param {Partial<Job>} changes
   * @param {boolean} replaces  the text, as a whole
   */
  change(changes, replaces = false) {
    this.halt();
    this.job = { ...this.job, ...changes };
    if ("input" in changes) this.showMenus();
    this.editor.showRemarks([]);
    for (const card of this.picker.cards) card.showFired([]);
    this.showState("running", say("running"));
    this.timer = setTimeout(() => this.run(), "input" in changes ? TYPING_MILLISECONDS : 0);
    this.onChange(this.job, replaces);
  }

  /** Ends a search that is running, or is about to. */
  halt() {
    clearTimeout(this.timer);
    this.engine.stop();
  }

  stop() {
    this.halt();
    this.showState("stopped", say("stopped"));
  }

  /**
   * The style sheet hides an outcome that is not that of the job in view.
   * @param {"running" | "stopped" | "failed" | "done"} state
   */
  showState(state, words = "") {
    byId("workbench").dataset.state = state;
    this.status.textContent = words;
    this.stopButton.disabled = state !== "running";
  }

  async run() {
    this.showState("running", say("running"));
    const lines = await this.engine.run({ ...this.job, ...terms }, ({ searches, nodes }) =>
      this.showState("running", say("progress", { search: searches + 1, nodes })));
    if (lines) this.showOutcome(lines);
  }

  /** @param {Lines} lines */
  showOutcome(lines) {
    const errors = linesOfType("error", lines);
    this.editor.showRemarks([...errors, ...linesOfType("warning", lines).slice(0, 5)]);
    this.showState(errors.length > 0 ? "failed" : "done", errors.length > 0 ? say("notRun") : "");
    for (const card of this.picker.cards) card.showFired(linesOfType("solver", lines));
    if (errors.length > 0) return;
    byId("verdict").replaceChildren(...crossCheck(lines));
    showStudy(lines);
    byId("comparison").append(html("p", { class: "quiet" }, say("clock")));
  }
}
