// A tree in words, a row for each step. Failed subtrees and long forced runs are folded until the
// reader opens them, or the slider goes in.
"use strict";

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

/** @typedef {{beat: Beat, folded?: boolean, run?: Beat[]}} Row  run: the steps it stands for */

/** @param {Row} row */
function signOf({ beat, folded, run }) {
  if (run) return undefined;
  if (folded) return "fold";
  return endingSign(beat) ?? (beat.kind === "remark" ? undefined : beat.guess ? "guess" : "step");
}

class Outline {
  /**
   * @param {Tree} tree
   * @param {string} solver
   */
  constructor({ beats }, solver) {
    this.beats = beats;
    this.solver = solver;
    /** @type {Set<Beat>} those that the reader has opened */
    this.opened = new Set();
    this.forks = new Set(beats.filter(({ children }) => children.filter(isBranch).length > 1));
    /** @type {number[]} a step to the right at each fork, so a forced run is one straight line */
    this.columns = [];
    for (const { parent } of beats)
      this.columns.push(parent ? this.columns[parent.number] + Number(this.forks.has(parent)) : 0);
    this.runs = this.findRuns();
  }

  /** For each beat in the middle of a forced run, the first of that middle. */
  findRuns() {
    /** @type {Map<Beat, Beat>} */
    const runs = new Map();
    if (this.beats.length <= OUTLINE.shortTree) return runs;
    const isForced = (/** @type {Beat} */ beat) =>
      beat.kind !== "gap" &&
      !describeStep(beat).ending &&
      beat.parent &&
      !this.forks.has(beat.parent) &&
      !beat.guess;
    let start = 0;
    for (let end = 0; end <= this.beats.length; end++) {
      if (end < this.beats.length && isForced(this.beats[end])) continue;
      const middle = this.beats.slice(
        start + OUTLINE.keptAtEnds,
        Math.max(end - OUTLINE.keptAtEnds, 0),
      );
      if (middle.length >= OUTLINE.shortRun) for (const beat of middle) runs.set(beat, middle[0]);
      start = end + 1;
    }
    return runs;
  }

  /**
   * A subtree that failed and has rivals. The only branch of a node opens with it.
   * @param {Beat} beat
   */
  canFold({ kind, nodes = 0, solutions, parent }) {
    return kind === "node" && nodes > 1 && !solutions && parent && this.forks.has(parent);
  }

  /** @param {Beat | undefined} current */
  rows(current) {
    /** @type {Row[]} */
    const rows = [];
    for (let number = 0; number < this.beats.length; number++) {
      const beat = this.beats[number];
      const holdsCurrent = current && number < current.number && current.number <= beat.last;
      const run = this.runs.get(beat);
      if (this.canFold(beat) && !this.opened.has(beat) && !holdsCurrent) {
        rows.push({ beat, folded: true });
        number = beat.last;
      } else if (!run || this.opened.has(run) || beat === current) {
        rows.push({ beat });
      } else if (rows.at(-1)?.run) {
        rows.at(-1)?.run?.push(beat);
      } else {
        rows.push({ beat, run: [beat] });
      }
    }
    return rows;
  }

  /** @param {Beat} beat  opens or folds what it heads, if anything */
  toggle(beat) {
    const head = this.runs.get(beat) ?? beat;
    if (!this.opened.delete(head)) this.opened.add(head);
  }

  /** @param {Row} row */
  wordsOf({ beat, folded, run }) {
    const moreSteps = run && `⋮ ${showCount(run.length, "forced step")}`;
    if (moreSteps) return { text: "", ending: moreSteps, looks: { fill: QUIET } };
    const { text: whole, ending } = describeStep(beat);
    const text = shorten(whole, 90);
    if (folded)
      return { text, ending: `▸ ${showCount(beat.nodes ?? 0, "node")}`, looks: { fill: QUIET } };
    return { text, ending, looks: { ...BOLD, fill: beat.solution ? GOOD : BAD } };
  }

  /** @param {Beat} beat */
  xOf(beat) {
    return OUTLINE.left + this.columns[beat.number] * OUTLINE.indent;
  }

  /**
   * Gives each row its place. An ending that would be out of sight goes on a second line.
   * @param {Beat | undefined} current
   */
  layOut(current) {
    let bottom = 14;
    return this.rows(current).map((row) => {
      const { text, ending, looks } = this.wordsOf(row);
      const [x, y] = [this.xOf(row.beat), bottom];
      const [first, second] = [textWidth(text), textWidth(ending) * BOLD_WIDTH];
      const wraps = first > 0 && second > 0 && x + first + second + 30 > SCENE_WIDTH;
      const width = 30 + (wraps ? Math.max(first, second) : first + second + 8);
      const height = OUTLINE.row + (wraps ? OUTLINE.secondLine : 0);
      const isCurrent = row.beat === current;
      bottom += height;
      return { ...row, text, ending, looks, x, y, width, height, wraps, isCurrent };
    });
  }

  /** @param {LaidRow} row */
  drawRow(row) {
    const { beat, x, y, text, ending, looks } = row;
    const place = row.wraps ? { x: x + 12, dy: OUTLINE.secondLine } : { dx: text ? 8 : 0 };
    const words = label(x + 12, y, text, { fill: beat.kind === "node" ? INK : QUIET });
    const band = row.isCurrent ? { class: "current", ...FRESH, "stroke-width": 1 } : { opacity: 0 };
    const name = signOf(row);
    return svg(
      "g",
      { "data-beat": beat.number, "data-folded": Boolean(row.folded || row.run) },
      block(x - 9, y - 9, row.width, row.height - 2, { rx: 4, ...band }),
      name && signs(name, [{ x, y }]),
      fill(words, {}, [ending && svg("tspan", { ...place, ...looks }, ending)]),
    );
  }

  /**
   * Browsers are slow to set thousands of texts, so only the rows between two heights get any.
   * @param {LaidRow[]} rows
   */
  draw(rows, top = 0, bottom = Infinity) {
    /** @type {Map<Beat, number>} */
    const ys = new Map();
    const edges = { solved: "", failed: "" };
    for (const row of rows) {
      for (const beat of row.run ?? [row.beat]) {
        const { parent } = beat;
        ys.set(beat, row.y);
        if (!parent || row.y < top || !(isBranch(beat) || signOf(row))) continue;
        const edge = `M${this.xOf(parent)} ${ys.get(parent)}V${row.y}H${this.xOf(beat)}`;
        edges[beat.solutions || beat.solution ? "solved" : "failed"] += edge;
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

function keyToSigns() {
  const keys = Object.entries(SIGNS).map(([name, { meaning }]) => ({
    text: meaning,
    sample: (/** @type {number} */ x, /** @type {number} */ y) => signs(name, [{ x, y }]),
  }));
  const { parts, bottom } = legend(keys, 2, 860, 0);
  return picture(860, bottom, "What the signs mean", parts);
}
