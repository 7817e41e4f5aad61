// @ts-check
// The solvers of a job, each with its rules to turn on and off.

/**
 * @typedef {{name: string, rules: {name: string, summary: string}[]}} SolverFacts
 * @typedef {{name: string, reads: string, countable: boolean, solvers: SolverFacts[]}} ProblemFacts
 */

const MOST_RULES_UNFOLDED = 6;
const MOST_SOLVERS = 6;

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 * @param {...Child} more
 */
function checkbox(label, checked, onChange, ...more) {
  const box = html("input", { type: "checkbox", name: label, checked });
  box.addEventListener("change", () => onChange(box.checked));
  return html("label", {}, box, ` ${label}`, ...more);
}

/** One solver may be there twice, with different rules off. */
class SolverCard {
  /**
   * @param {SolverFacts} facts
   * @param {string[]} off
   * @param {() => void} onChange
   * @param {() => void} onRemove
   */
  constructor(facts, off, onChange, onRemove) {
    this.facts = facts;
    this.off = new Set(off);
    this.title = html("span");
    this.summary = html("summary");
    this.fired = new Map(facts.rules.map(({ name }) => [name, html("i")]));
    const boxes = facts.rules.map(({ name, summary }) => {
      const turn = (/** @type {boolean} */ on) => {
        this.off[on ? "delete" : "add"](name);
        onChange();
      };
      return checkbox(name, !this.off.has(name), turn, this.fired.get(name), html("small", {}, summary));
    });
    const open = boxes.length <= MOST_RULES_UNFOLDED || off.length > 0;
    const heading = html("h3", {}, this.title, button(say("remove"), onRemove));
    this.element = html("div", { class: "card" }, heading, html("details", { open }, this.summary, boxes));
    this.showFired([]);
  }

  /** As the solvers write it: with its rules in the order of their table. */
  get variant() {
    const off = this.facts.rules.filter(({ name }) => this.off.has(name));
    return [this.facts.name, ...off.map(({ name }) => name)].join(":no-");
  }

  /** @param {SolverStudy[]} studies */
  showFired(studies) {
    const all = this.facts.rules.length;
    const rules = studies.find(({ solver }) => solver === this.variant)?.rules ?? [];
    this.title.textContent = this.variant;
    this.summary.textContent = say("rules", { on: all - this.off.size, all });
    for (const [name, element] of this.fired) {
      const times = rules.find((rule) => rule.name === name)?.fired;
      element.textContent = times ? say("fired", { times }) : "";
    }
  }
}

class SolverPicker {
  /** @param {(solvers: string[]) => void} onChange */
  constructor(onChange) {
    this.onChange = () => onChange(this.cards.map(({ variant }) => variant));
    /** @type {SolverCard[]} */
    this.cards = [];
    this.element = html("div", { id: "solvers", tabindex: -1 });
  }

  /**
   * @param {ProblemFacts} problem
   * @param {string[]} variants
   */
  show(problem, variants) {
    /** @type {(edit: (old: string[]) => string[]) => () => void} */
    const change = (edit) => () => {
      this.show(problem, edit(this.cards.map(({ variant }) => variant)));
      this.onChange();
      this.element.focus({ preventScroll: true });
    };
    this.cards = variants.flatMap((variant) => {
      const [name, ...off] = variant.split(":no-");
      const facts = problem.solvers.find((solver) => solver.name === name);
      if (!facts) return [];
      const remove = change((old) => old.filter((_, i) => this.cards[i] !== card));
      /** @type {SolverCard} */
      const card = new SolverCard(facts, off, this.onChange, remove);
      return [card];
    });
    const disabled = variants.length >= MOST_SOLVERS;
    const adders = problem.solvers.map(({ name }) =>
      button(name, change((old) => [...old, name]), { disabled }));
    this.element.replaceChildren(
      html("h2", {}, say("solvers")),
      html("div", { class: "cards" }, this.cards.map(({ element }) => element)),
      html("div", { class: "controls" }, say("add"), adders),
    );
  }
}
