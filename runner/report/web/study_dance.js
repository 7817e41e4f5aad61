// Algorithm X a cover at a time: its links, beside the puzzle and the tree.

/**
 * @typedef {object} Moment
 * @property {TraceEvent} event  the latest, or for a step of the links the node that it is in
 * @property {number} reached  the number of the latest event
 * @property {number} danced  how many steps the links have taken
 * @property {DanceStep} [step]
 */

/**
 * The events of a trace and the steps of its links, in the order in which they happened.
 * @param {Tree} tree
 * @param {DanceLog} log
 */
function momentsOf({ events }, log) {
  /** @type {Moment[]} */
  const moments = [];
  /** @type {TraceEvent[]} */
  const path = [];
  let danced = 0;
  for (const event of events) {
    if (log.capped && danced === log.steps.length && event.number > 0) break;
    if (event.kind === "node") path[event.depth] = event;
    const reached = event.number;
    moments.push({ event, reached, danced });
    const next = events[reached + 1]?.source ?? Infinity;
    while (danced < log.steps.length && log.steps[danced].steps_before <= next) {
      const step = log.steps[danced++];
      moments.push({ event: path[step.depth], reached, danced, step });
    }
  }
  return moments;
}

class DanceView {
  /**
   * @param {Trace & {links: DanceLog}} trace
   * @param {number} beside  the width of the drawing and the tree
   */
  constructor(trace, beside) {
    const { solver, links, film } = trace;
    const width = byId("searches").clientWidth - (innerWidth > 1000 ? beside + 24 : 0);
    this.finished = trace.finished;
    this.film = film && new Film(film);
    this.log = links;
    this.tree = new Tree(trace);
    this.shape = new Shape(this.tree, solver, beside);
    this.moments = momentsOf(this.tree, links);
    this.picture = new LinksPicture(links, width - 20);
    this.drawing = figure(`${solver}-puzzle`);
    this.shapeFigure = figure(`${solver}-tree-so-far`, { drawKey: keyToMarkers });
    this.linksFigure = figure(`${solver}-links`, {
      drawWhole: () => this.drawLinks().chart,
      drawKey: keyToLinks,
    });
    this.linksFigure.holder.addEventListener("scroll", () => this.keepHeadersInView());
    this.drawing.holder.classList.add("scene");
    this.linksFigure.holder.classList.add("links");
    this.words = html("p", { class: "words", "aria-live": "polite" });
    this.moment = this.moments[0];
    this.element = html(
      "div",
      { class: "dance", style: `--beside: ${beside}px` },
      this.words,
      html("div", {}, film && this.drawing.element, this.shapeFigure.element),
      html(
        "div",
        {},
        this.linksFigure.element,
        html("figure", {}, keyToLinks(Math.min(width, 640))),
      ),
    );
  }

  get end() {
    return this.moments.length - 1;
  }

  /** @param {number} p */
  nameOf(p) {
    const { items, nodes } = this.log;
    if (p === items.length) return "the root";
    return p < items.length ? `header ${items[p]}` : `option ${nodes[p][6] + 1}`;
  }

  /**
   * What one of the nodes that have just moved points at.
   * @param {LinkState} state
   * @param {number[]} moved
   */
  example({ nodes, listed, root }, moved) {
    const p = moved.find((each) => each > root) ?? moved[0];
    if (p === undefined) return "";
    const { item, left, right, up, down } = nodes[p];
    const who =
      p > root ? `The node of ${this.nameOf(p)} under ${this.log.items[item]}` : "Its header";
    const where =
      p > root
        ? `up to ${this.nameOf(up)} and down to ${this.nameOf(down)}`
        : `left to ${this.nameOf(left)} and right to ${this.nameOf(right)}`;
    return listed.has(p)
      ? ` ${who} found its place again by pointing ${where}.`
      : ` ${who} is out of its list, but still points ${where}.`;
  }

  drawLinks() {
    const { danced, step } = this.moment;
    const state = new LinkState(this.log, danced);
    const before = step ? new LinkState(this.log, danced - 1) : state;
    const moved = [...state.nodes.keys()].filter(
      (p) => state.listed.has(p) !== before.listed.has(p),
    );
    return { chart: this.picture.draw(state, step, moved), state, moved };
  }

  keepHeadersInView() {
    const { holder } = this.linksFigure;
    const zoom = holder.children[0].getBoundingClientRect().width / this.picture.width || 1;
    const transform = `translate(0 ${holder.scrollTop / zoom})`;
    holder.querySelector(".headers")?.setAttribute("transform", transform);
  }

  /**
   * Why the links do not end as they began, if they do not.
   * @param {LinkState} state
   */
  closingWords({ listed }) {
    if (this.log.capped) return " The links are followed no further.";
    if (listed.size === new LinkState(this.log, 0).listed.size) return "";
    const why = this.finished ? "One solution was asked for" : "The search has hit its limit";
    return ` ${why}, so it stops here and its items stay out. A count uncovers them all.`;
  }

  /** @param {number} position */
  show(position) {
    const { event, reached, step } = (this.moment = this.moments[position]);
    const { chart, state, moved } = this.drawLinks();
    const said = step ? `${step.words}.${this.example(state, moved)}` : stepSentence(event);
    const closing = position === this.end ? this.closingWords(state) : "";
    this.element.dataset.context = this.words.textContent = spellOut(said + closing);
    if (this.film) showScene(this.drawing, this.film.at(event));
    this.shapeFigure.show(this.shape.draw(event, reached));
    const colours = this.log.colours.map((name, i) => `#${i + 1} is ${name}`).join(", ");
    const caption =
      "A column is an item's list, and a row an option. Hollow nodes are out of their lists, and " +
      "yellow ones have just moved. A short arrow goes round to the other end. ";
    this.linksFigure.show(chart, caption + (colours && `Colour ${shorten(colours, 400)}.`));
    const { holder } = this.linksFigure;
    if (moved.length > 0) {
      const first = moved.find((p) => p > state.root);
      const y = first ? this.picture.pointOf(first).y : holder.scrollTop + holder.clientHeight / 2;
      scrollToPoint(
        holder,
        { x: this.picture.pointOf(first ?? moved[0]).x, y },
        this.picture.headerY,
      );
    }
    this.keepHeadersInView();
  }
}

/**
 * A player for each trace that has links, or else why there is none.
 * @param {Trace} trace
 * @param {number} beside
 */
function showDance(trace, beside) {
  const { links, solver } = trace;
  const section = byId("links");
  const heading = html("h2", {}, `The links of ${solver}, dancing`);
  if (!links || links.too_large) {
    const why = "This matrix is too large to draw its links. Try a 4x4 sudoku, or a small tiling.";
    section.append(heading, html("p", { class: "quiet" }, why));
    return [];
  }
  const view = new DanceView({ ...trace, links }, beside);
  const player = new Player([view], view.element);
  const remarks = links.remarks && html("p", { class: "quiet" }, links.remarks);
  fill(section, {}, [heading, remarks, player.element]);
  player.show(0);
  return [player];
}
