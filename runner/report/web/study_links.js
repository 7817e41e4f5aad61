// The links of Algorithm X, drawn. Nothing here knows how to cover an item: each step of the trace
// lists the pointers that the solver has written, and the picture shows where they point.

/**
 * @typedef {"left" | "right" | "up" | "down"} Direction
 * @typedef {Record<Direction | "size" | "item" | "option" | "colour", number>} LinkNode
 * @typedef {{kind: string, item: number, words: string, depth: number, steps_before: number,
 *   writes: [number, Direction | "size", number][]}} DanceStep
 * @typedef {{too_large?: boolean, capped?: boolean, items: string[], colours: string[],
 *   primary: number, remarks?: string, nodes: number[][], steps: DanceStep[]}} DanceLog
 */

const LINK_STYLES = {
  link: { meaning: "link", colour: "#33617f", width: 1 },
  written: { meaning: "just written", colour: "#0072b2", width: 2.2 },
  kept: { meaning: "kept by a removed node", colour: "#aab3c0", width: 1, dashes: "3 2" },
  "just-kept": { meaning: "by one just removed", colour: "#d55e00", width: 1.6, dashes: "4 2" },
};
/** @type {Record<Direction, [number, number]>} */
const HEADINGS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

/** The nodes after some steps. Node i is the header of item i, and the root follows the last. */
class LinkState {
  /**
   * @param {DanceLog} log
   * @param {number} count  of the steps taken
   */
  constructor(log, count) {
    this.root = log.items.length;
    /** @type {LinkNode[]} */
    this.nodes = log.nodes.map(([left, right, up, down, size, item, option, colour]) => {
      return { left, right, up, down, size, item, option, colour };
    });
    for (const { writes } of log.steps.slice(0, count))
      for (const [p, field, value] of writes) this.nodes[p][field] = value;
    /** @type {Set<number>} those that their list leads to; a secondary header is in no list */
    this.listed = new Set([this.root, ...this.listFrom(this.root, "right")]);
    for (let item = 0; item < this.root; item++) {
      if (item >= log.primary) this.listed.add(item);
      for (const p of this.listFrom(item, "down")) this.listed.add(p);
    }
  }

  /**
   * @param {number} head
   * @param {Direction} direction
   */
  listFrom(head, direction) {
    const list = [];
    for (let p = this.nodes[head][direction]; p !== head; p = this.nodes[p][direction])
      list.push(p);
    return list;
  }
}

/**
 * An arrow between two nodes of one row or column, on its own side of the line between them. If
 * the list wraps round there, only its start is drawn.
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {Direction} direction
 * @param {{radius: number, bow: number, stub: number}} shape
 */
function linkArrow(from, to, direction, { radius, bow, stub }) {
  const [dx, dy] = HEADINGS[direction];
  const distance = (to.x - from.x) * dx + (to.y - from.y) * dy;
  const at = (/** @type {number} */ along, /** @type {number} */ aside) =>
    `${(from.x + along * dx + aside * dy).toFixed(1)} ${(from.y + along * dy - aside * dx).toFixed(1)}`;
  const [side, end] = [radius / 2, distance > 0 ? distance - radius : radius + stub];
  const bulge = distance > 0 ? side + bow : side;
  return {
    line: `M${at(radius, side)}C${at(radius + 2, bulge)} ${at(end - 5, bulge)} ${at(end, side)}`,
    head: `M${at(end, side)}L${at(end - 4, side + 2)}L${at(end - 4, side - 2)}z`,
  };
}

class LinksPicture {
  /**
   * @param {DanceLog} log
   * @param {number} width  that it should keep within, if it can
   */
  constructor(log, width) {
    const { items, nodes } = log;
    this.log = log;
    this.options = nodes.length > items.length + 1 ? nodes[nodes.length - 1][6] + 1 : 0;
    this.across = Math.max(Math.min((width - 50) / (items.length + 1), 64), 14);
    this.down = Math.max(Math.min(400 / (this.options + 1), 44), 18);
    this.radius = Math.min(this.across, this.down) / 5 + 1;
    this.names = items.map((name) => fittedEnds(name, 70, 11));
    const widest = largest(
      this.names.map((name) => textWidth(name, 11) * BOLD_WIDTH),
      0,
    );
    this.upright = widest < this.across - 2;
    this.headerY = (this.upright ? 12 : widest) + 34;
    this.width = Math.ceil(this.x(items.length) + 2);
  }

  /** @param {number} item  -1 for the root */
  x(item) {
    return 32 + this.radius + (item + 1) * this.across;
  }

  /** @param {number} option */
  y(option) {
    return this.headerY + 6 + (option + 1) * this.down;
  }

  /** @param {number} p */
  pointOf(p) {
    const root = this.log.items.length;
    const [, , , , , item, option] = this.log.nodes[p];
    return { x: this.x(p === root ? -1 : item), y: p <= root ? this.headerY : this.y(option) };
  }

  /**
   * @param {LinkState} state
   * @param {[number, Direction][]} pointers
   * @param {(p: number, direction: Direction) => string} styleName
   */
  arrows({ nodes }, pointers, styleName) {
    const drawn = pointers.map(([p, direction]) => {
      const name = styleName(p, direction);
      const room = direction === "up" || direction === "down" ? this.across / 2.5 : 12;
      const bow = name.endsWith("kept") ? Math.min(room, 14) : 0;
      const [from, to] = [this.pointOf(p), this.pointOf(nodes[p][direction])];
      return { name, ...linkArrow(from, to, direction, { radius: this.radius, bow, stub: 6 }) };
    });
    return ["kept", "link", "written", "just-kept"].flatMap((name) => {
      const some = drawn.filter((arrow) => arrow.name === name);
      const heads = some.map(({ head }) => head).join("");
      return [
        linkStroke(name, some.map(({ line }) => line).join("")),
        svg("path", { d: heads, fill: LINK_STYLES[name].colour }),
      ];
    });
  }

  /**
   * @param {number[]} some
   * @param {LinkState} state
   * @param {Set<number>} moved
   */
  boxes(some, { listed }, moved) {
    const side = 2 * this.radius;
    const square = `m${-side / 2} ${-side / 2}h${side}v${side}h${-side}z`;
    const where = (/** @type {(p: number) => boolean} */ test) =>
      some.filter(test).map((p) => this.pointOf(p));
    const [inside, outside] = [where((p) => listed.has(p)), where((p) => !listed.has(p))];
    const fresh = where((p) => moved.has(p));
    return [
      marksAt("listed", inside, square, { stroke: "#33617f", fill: "#7fb2d9" }),
      marksAt("removed", outside, square, { fill: "#fff", stroke: "#98a2b0" }),
      marksAt("moved", fresh, square, { fill: FRESH.fill, stroke: INK }),
    ];
  }

  /**
   * Each header's name and size.
   * @param {LinkState} state
   */
  headerLabels({ nodes, listed }) {
    const small = { "font-size": 11 };
    const labels = this.names.flatMap((name, item) => {
      const ink = { fill: listed.has(item) ? INK : "#8791a0" };
      const transform = `translate(${this.x(item)} ${this.headerY - (this.upright ? 36 : 30)})`;
      const turn = this.upright
        ? { transform, ...CENTRED }
        : { transform: `${transform} rotate(-90)` };
      return [
        fill(label(0, 0, name, { ...small, ...BOLD, ...ink, ...turn }), {}, [
          svg("title", {}, this.log.items[item]),
        ]),
        label(this.x(item), this.headerY - 21, `${nodes[item].size}`, {
          ...small,
          ...ink,
          ...CENTRED,
        }),
      ];
    });
    return [
      ...labels,
      label(2, this.headerY - 21, "size", { ...small, fill: QUIET }),
      label(0, this.headerY - 7, "root", { ...small, fill: QUIET }),
    ];
  }

  /**
   * Each option's number, its ring of links, which never changes, and its colours.
   * @param {LinkState} state
   * @param {number[]} entries
   */
  optionRows({ nodes }, entries) {
    const rings = entries.map((p) => markAt(this.pointOf(p), `H${this.pointOf(nodes[p].right).x}`));
    const numbers = Array.from({ length: this.options }, (_, option) =>
      label(24, this.y(option), `${option + 1}`, { ...RIGHT, "font-size": 11, fill: QUIET }),
    );
    const colours = entries
      .filter((p) => nodes[p].colour)
      .map((p) => {
        const { x, y } = this.pointOf(p);
        const name = this.log.colours[nodes[p].colour - 1] ?? `${nodes[p].colour}`;
        const shown = textWidth(name, 10) < this.across / 2 ? name : `#${nodes[p].colour}`;
        return label(x + this.radius + 2, y - 6, shown, { "font-size": 10, ...HALO });
      });
    return [stroke(rings.join(""), FAINT, { "stroke-width": 2 }), ...numbers, ...colours];
  }

  /**
   * @param {LinkState} state
   * @param {DanceStep | undefined} step  that has just been taken
   * @param {number[]} moved  the nodes that it took out or put back
   */
  draw(state, step, moved) {
    const { root, listed, nodes } = state;
    const fresh = new Set(moved);
    const written = new Set(step?.writes.map(([p, field]) => `${p} ${field}`));
    const styleName = (/** @type {number} */ p, /** @type {Direction} */ direction) => {
      const inItsList = listed.has(p) || (p < root && (direction === "up" || direction === "down"));
      if (!inItsList) return fresh.has(p) ? "just-kept" : "kept";
      return written.has(`${p} ${direction}`) ? "written" : "link";
    };
    const arrows = (/** @type {number[]} */ some, /** @type {Direction[]} */ directions) =>
      this.arrows(
        state,
        some.flatMap((p) => directions.map((way) => [p, way])),
        styleName,
      );
    const all = [...nodes.keys()];
    const [headers, entries] = [all.slice(0, root + 1), all.slice(root + 1)];
    const height = Math.ceil(this.y(this.options));
    const band = (/** @type {number} */ bottom) =>
      step && block(this.x(step.item - 0.5), 0, this.across, bottom, { fill: "#fff3cd" });
    const top = this.headerY + this.radius + 1;
    // The arrows go on top, so that a list is seen to run past the nodes that have left it.
    return picture(
      this.width,
      height,
      "The links of Algorithm X",
      band(height),
      this.optionRows(state, entries),
      this.boxes(entries, state, fresh),
      arrows(
        all.filter((p) => p !== root),
        ["up", "down"],
      ),
      svg(
        "g",
        { class: "headers" },
        block(0, 0, this.width, top, { fill: "#fff" }),
        band(top),
        this.headerLabels(state),
        this.boxes(headers, state, fresh),
        arrows(
          headers.filter((p) => p < this.log.primary || p === root),
          ["left", "right"],
        ),
      ),
    );
  }
}

/**
 * @param {string} name  of its style
 * @param {string} path
 */
function linkStroke(name, path) {
  const { colour, width, dashes } = LINK_STYLES[name];
  return stroke(path, colour, { class: name, "stroke-width": width, "stroke-dasharray": dashes });
}

/** @param {number} width */
function keyToLinks(width) {
  const keys = Object.entries(LINK_STYLES).map(([name, { meaning }]) => ({
    text: meaning,
    sample: (/** @type {number} */ x, /** @type {number} */ y) =>
      linkStroke(name, `M${x - 11} ${y}h22`),
  }));
  const { parts, bottom } = legend(keys, 2, width, 0, 22);
  return picture(width, bottom, "What the arrows mean", parts);
}
