// The searches side by side, and the slider that steps through them all at once.

const MILLISECONDS_PER_STEP = 450;
const OUTLINE_MARGIN = 600; // pixels drawn beyond those in view, which are fewer

/** One search: the drawing as it stands, what has just happened, and the tree. */
class SearchView {
  /**
   * @param {Trace} trace
   * @param {number} width
   * @param {{words: string, isFirst: boolean}} outcome  whose drawing is of the first solution, or
   *   else of the latest
   * @param {(step: number) => void} onPick
   */
  constructor(trace, width, outcome, onPick) {
    const { solver, film, nodes_left_out: leftOut } = trace;
    this.trace = trace;
    this.film = film && new Film(film);
    this.tree = new Tree(trace);
    this.shape = new Shape(this.tree, solver, width);
    this.outline = new Outline(this.tree, solver, width);
    this.step = -1;
    this.outcome = outcome.words;
    const solutions = this.tree.events.filter(({ solution, counted }) => solution || counted);
    this.finish = solutions.at(outcome.isFirst ? 0 : -1);
    /** @type {LaidRow[]} */
    this.rows = [];
    this.drawnAt = 0;
    this.drawing = figure(`${solver}-step`);
    this.shapeFigure = figure(`${solver}-tree-shape`, { drawKey: keyToMarkers });
    this.outlineFigure = figure(`${solver}-tree`, {
      drawWhole: () => this.outline.draw(this.rows),
      drawKey: keyToMarkers,
      hint: "Click a row, or use ↑, ↓ and Enter.",
    });
    this.words = html("p", { class: "words" });
    this.capped = leftOut > 0 ? `Capped: ${showNumber(leftOut)} of its nodes are left out.` : "";
    const { holder } = this.outlineFigure;
    holder.classList.add("outline");
    holder.addEventListener("click", ({ target }) =>
      this.pick(/** @type {Element} */ (target), onPick),
    );
    onKeys(holder, {
      ArrowUp: () => onPick(this.rowNear(-1).event.number),
      ArrowDown: () => onPick(this.rowNear(1).event.number),
      Enter: () => this.toggle(this.rowNear(0).event),
    });
    this.drawing.holder.classList.add("scene");
    holder.addEventListener("scroll", () => {
      const { scrollTop } = holder;
      if (Math.abs(scrollTop - this.drawnAt) > OUTLINE_MARGIN / 4) this.drawOutline(scrollTop);
    });
    const size = atLeast(!trace.finished, showNodes(trace));
    this.element = html(
      "div",
      { class: "search", "data-solver": solver },
      html("h3", {}, solver, html("span", { class: "quiet" }, ` ${size}`)),
      this.words,
      film ? this.drawing.element : html("div"),
      this.outlineFigure.element,
      this.shapeFigure.element,
    );
  }

  /** One more than the last event, where the outcome is shown. */
  get end() {
    return this.tree.events.length;
  }

  get current() {
    return this.tree.events[this.step] ?? this.finish;
  }

  /**
   * A click on a folded row opens it, one on a marker folds again, and any other moves the slider.
   * @param {Element} target
   * @param {(step: number) => void} onPick
   */
  pick(target, onPick) {
    const row = target.closest("[data-event]");
    if (!row) return;
    const event = this.tree.events[Number(row.getAttribute("data-event"))];
    if (
      row.hasAttribute("data-folded") ||
      (target.tagName === "path" && this.outline.canFold(event))
    ) {
      this.toggle(event);
    } else {
      onPick(event.number);
    }
  }

  /** @param {TraceEvent} event */
  toggle(event) {
    this.outline.toggle(event);
    this.rows = this.outline.layOut(this.current);
    this.drawOutline(this.outlineFigure.holder.scrollTop);
  }

  /** @param {number} offset  from the current row, or with none from one past the last */
  rowNear(offset) {
    const found = this.rows.findIndex(({ isCurrent }) => isCurrent);
    const place = (found < 0 ? this.rows.length : found) + offset;
    return this.rows[Math.max(0, Math.min(place, this.rows.length - 1))];
  }

  /** @param {number} top  of the part that is to be in view */
  drawOutline(top) {
    const chart = this.outline.draw(this.rows, top - OUTLINE_MARGIN, top + 2 * OUTLINE_MARGIN);
    this.outlineFigure.show(chart);
    this.drawnAt = top;
  }

  /** Lays the outline out for this step, and scrolls it to that step's row. */
  followInOutline() {
    const { holder } = this.outlineFigure;
    if (!holder.firstChild) holder.style.height = "100vh"; // to measure it before it is filled
    const { scrollTop, clientHeight, clientWidth } = holder;
    holder.style.height = "";
    this.rows = this.outline.layOut(this.current);
    const { x = 0, y = 0 } = this.rows.find(({ isCurrent }) => isCurrent) ?? {};
    const inView = y >= scrollTop + 10 && y <= scrollTop + clientHeight - 40;
    const top = inView ? scrollTop : Math.max(y - clientHeight / 2, 0);
    this.drawOutline(top);
    holder.scrollTo(x - clientWidth / 3, top);
  }

  /** @param {number} wanted */
  show(wanted) {
    const step = Math.min(wanted, this.end);
    if (step === this.step) return;
    this.step = step;
    const { events } = this.tree;
    const event = events[step];
    this.words.textContent = spellOut(event ? stepSentence(event) : this.outcome);
    this.element.dataset.context = `${this.trace.solver}, step ${step}: ${this.words.textContent}`;
    if (this.film) showScene(this.drawing, this.film.at(event));
    this.shapeFigure.show(this.shape.draw(this.current ?? events[0], step), this.capped);
    this.followInOutline();
  }
}

/** Steps some views together. They can scroll to a step only once they are on the page. */
class Player {
  /**
   * @param {{end: number, show: (step: number) => void}[]} views
   * @param {HTMLElement} content  that holds them
   */
  constructor(views, content) {
    this.views = views;
    this.end = largest(views.map(({ end }) => end));
    this.step = 0;
    /** @type {number | undefined} */
    this.timer = undefined;
    this.slider = html("input", { type: "range", min: 0, max: this.end, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.position = html("output");
    this.playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
    const controls = html(
      "div",
      { class: "controls sticky" },
      this.playButton,
      button("Back", () => this.stopAt(this.step - 1), { title: "or the left arrow key" }),
      button("Step", () => this.stopAt(this.step + 1), { title: "or the right arrow key" }),
      this.slider,
      this.position,
    );
    this.element = html("div", { class: "player" }, controls, content);
  }

  /** How many pixels of its height are in the window, or if none are, minus how far off it is. */
  get heightInView() {
    const { top, bottom } = this.element.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(0, Math.min(step, this.end));
    this.slider.valueAsNumber = this.step;
    this.position.textContent = `step ${showNumber(this.step)} of ${showNumber(this.end)}`;
    for (const view of this.views) view.show(this.step);
    if (this.step === this.end) this.pause();
  }

  /** @param {number} step */
  stopAt(step) {
    this.pause();
    this.show(step);
  }

  play() {
    if (this.step === this.end) this.show(0);
    this.timer = setInterval(() => this.show(this.step + 1), MILLISECONDS_PER_STEP);
    this.playButton.textContent = "Pause";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = undefined;
    this.playButton.textContent = "Play";
  }
}
