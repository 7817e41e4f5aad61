// A tree in words, a row for each step. Failed subtrees and long forced runs are folded until the
// reader opens them, or the slider goes in.

const OUTLINE = {
  row: 20,
  secondLine: 15,
  indent: 16,
  left: 14,
  shortTree: 60,
  keptAtEnds: 2,
  shortRun: 4,
};
const BOLD_WIDTH = 1.15;

/** @typedef {{event: TraceEvent, folded?: boolean, run?: TraceEvent[]}} Row */

/** @param {Row} row */
function markerOf({ event, folded, run }) {
  if (run) return undefined;
  return folded ? "fold" : markerOfStep(event);
}

class Outline {
  /**
   * @param {Tree} tree
   * @param {string} solver
   * @param {number} width  of its window
   */
  constructor({ events }, solver, width) {
    this.width = width;
    this.events = events;
    this.solver = solver;
    /** @type {Set<TraceEvent>} those that the reader has opened */
    this.opened = new Set();
    this.forks = new Set(events.filter(({ children }) => children.filter(isBranch).length > 1));
    /** @type {number[]} a step to the right at each fork, so a forced run is one straight line */
    this.columns = [];
    for (const { parent } of events)
      this.columns.push(parent ? this.columns[parent.number] + Number(this.forks.has(parent)) : 0);
    this.runs = this.findRuns();
  }

  /** For each event in the middle of a forced run, the first of that middle. */
  findRuns() {
    /** @type {Map<TraceEvent, TraceEvent>} */
    const runs = new Map();
    if (this.events.length <= OUTLINE.shortTree) return runs;
    const isForced = (/** @type {TraceEvent} */ event) =>
      event.kind !== "gap" &&
      !describeStep(event).ending &&
      event.parent &&
      !this.forks.has(event.parent) &&
      !event.guess;
    let start = 0;
    for (let end = 0; end <= this.events.length; end++) {
      if (end < this.events.length && isForced(this.events[end])) continue;
      const middle = this.events.slice(
        start + OUTLINE.keptAtEnds,
        Math.max(end - OUTLINE.keptAtEnds, 0),
      );
      if (middle.length >= OUTLINE.shortRun) for (const event of middle) runs.set(event, middle[0]);
      start = end + 1;
    }
    return runs;
  }

  /**
   * A subtree that failed and has siblings. The only branch of a node opens with it.
   * @param {TraceEvent} event
   */
  canFold({ kind, nodes = 0, solutions, parent }) {
    return kind === "node" && nodes > 1 && !solutions && parent && this.forks.has(parent);
  }

  /** @param {TraceEvent | undefined} current */
  rows(current) {
    /** @type {Row[]} */
    const rows = [];
    for (let number = 0; number < this.events.length; number++) {
      const event = this.events[number];
      const holdsCurrent = current && number < current.number && current.number <= event.last;
      const run = this.runs.get(event);
      if (this.canFold(event) && !this.opened.has(event) && !holdsCurrent) {
        rows.push({ event, folded: true });
        number = event.last;
      } else if (!run || this.opened.has(run) || event === current) {
        rows.push({ event });
      } else if (rows.at(-1)?.run) {
        rows.at(-1)?.run?.push(event);
      } else {
        rows.push({ event, run: [event] });
      }
    }
    return rows;
  }

  /** @param {TraceEvent} event  opens or folds what it heads, if anything */
  toggle(event) {
    const head = this.runs.get(event) ?? event;
    if (!this.opened.delete(head)) this.opened.add(head);
  }

  /** @param {Row} row */
  wordsOf({ event, folded, run }) {
    const moreSteps = run && `⋮ ${showCount(run.length, "more step")}`;
    if (moreSteps) return { text: "", ending: moreSteps, style: { fill: QUIET } };
    const { text: whole, ending } = describeStep(event);
    const text = shorten(whole, 90);
    if (folded)
      return { text, ending: `▸ ${showCount(event.nodes ?? 0, "node")}`, style: { fill: QUIET } };
    return { text, ending, style: { ...BOLD, fill: event.solution || event.counted ? GOOD : BAD } };
  }

  /** @param {TraceEvent} event */
  xOf(event) {
    return OUTLINE.left + this.columns[event.number] * OUTLINE.indent;
  }

  /**
   * Gives each row its place. An ending that would be out of sight goes on a second line.
   * @param {TraceEvent | undefined} current
   */
  layOut(current) {
    let bottom = 14;
    return this.rows(current).map((row) => {
      const { text, ending, style } = this.wordsOf(row);
      const [x, y] = [this.xOf(row.event), bottom];
      const [first, second] = [textWidth(text), textWidth(ending) * BOLD_WIDTH];
      const wraps = first > 0 && second > 0 && x + first + second + 30 > this.width;
      const width = 30 + (wraps ? Math.max(first, second) : first + second + 8);
      const height = OUTLINE.row + (wraps ? OUTLINE.secondLine : 0);
      const isCurrent = row.event === current;
      bottom += height;
      return { ...row, text, ending, style, x, y, width, height, wraps, isCurrent };
    });
  }

  /** @param {LaidRow} row */
  drawRow(row) {
    const { event, x, y, text, ending, style } = row;
    const place = row.wraps ? { x: x + 12, dy: OUTLINE.secondLine } : { dx: text ? 8 : 0 };
    const words = label(x + 12, y, text, { fill: event.kind === "node" ? INK : QUIET });
    const band = row.isCurrent ? { class: "current", ...FRESH, "stroke-width": 1 } : { opacity: 0 };
    const name = markerOf(row);
    return svg(
      "g",
      { "data-event": event.number, "data-folded": Boolean(row.folded || row.run) },
      block(x - 9, y - 9, row.width, row.height - 2, { rx: 4, ...band }),
      name && markers(name, [{ x, y }]),
      fill(words, {}, [ending && svg("tspan", { ...place, ...style }, ending)]),
    );
  }

  /**
   * Browsers are slow to set thousands of texts, so only the rows between two heights get any.
   * @param {LaidRow[]} rows
   */
  draw(rows, top = 0, bottom = Infinity) {
    /** @type {Map<TraceEvent, number>} */
    const ys = new Map();
    const edges = { solved: "", failed: "" };
    for (const row of rows) {
      for (const event of row.run ?? [row.event]) {
        const { parent } = event;
        ys.set(event, row.y);
        if (!parent || row.y < top || !(isBranch(event) || markerOf(row))) continue;
        const edge = `M${this.xOf(parent)} ${ys.get(parent)}V${row.y}H${this.xOf(event)}`;
        edges[event.solutions || event.solution ? "solved" : "failed"] += edge;
      }
    }
    const rights = rows.map(({ x, width }) => Math.ceil(x + width));
    const last = rows[rows.length - 1];
    return picture(
      largest(rights),
      last.y + last.height - 6,
      `The tree of ${this.solver}`,
      stroke(edges.failed, "#98a2b0"),
      stroke(edges.solved, GOOD, { "stroke-width": 2.5 }),
      rows.filter(({ y }) => y >= top && y <= bottom).map((row) => this.drawRow(row)),
    );
  }
}

/** @typedef {ReturnType<Outline["layOut"]>[number]} LaidRow */

/** @param {number} width */
function keyToMarkers(width) {
  const keys = Object.entries(MARKERS).map(([name, { meaning }]) => ({
    text: meaning,
    sample: (/** @type {number} */ x, /** @type {number} */ y) => markers(name, [{ x, y }]),
  }));
  const { parts, bottom } = legend(keys, 2, width, 0);
  return picture(width, bottom, "What the markers mean", parts);
}
