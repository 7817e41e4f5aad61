// Charts are SVG with their styles in attributes, so a saved one needs nothing from the page.

const INK = "#1c2430";
const QUIET = "#566070";
const FAINT = "#d9dee5";
const SHADE = "#f3f5f8";
const GOOD = "#00694b";
const BAD = "#b3261e";
const FONT = "system-ui, Helvetica, Arial, sans-serif";

// Okabe and Ito's colours, which colour-blind readers can tell apart. Each comes with a dash or a
// shape of its own as well.
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES = ["7 4", "none", "2 3", "10 3 2 3", "14 5", "4 2", "1 6", "10 3 2 3 2 3"];

/**
 * A solver looks the same on every page; variants take the styles that are left.
 * @param {string} solver
 * @param {string[]} solvers
 */
function styleOf(solver, solvers) {
  const index = [...new Set(["book", "dfs", "dlx", "algorithm-x", ...solvers])].indexOf(solver);
  return { colour: COLOURS[index % COLOURS.length], dash: DASHES[index % DASHES.length] };
}

// A picture shrinks only so far to fit its place, and then scrolls, so that its text stays legible.
const LEAST_ZOOM = 0.9;

/**
 * The width to draw a chart at: less than it would like on a narrow screen.
 * @param {number} wanted
 */
function widthOnScreen(wanted) {
  return Math.min(wanted, Math.max(document.documentElement.clientWidth - 24, 320));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
function picture(width, height, title, ...children) {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const style = { "font-family": FONT, "font-size": 13, fill: INK };
  const background = svg("rect", { width, height, fill: "#fff" });
  const meaning = { role: "img", "aria-label": spellOut(title) };
  const least = { style: `min-width: ${Math.floor(width * LEAST_ZOOM)}px` };
  return svg("svg", { ...size, ...style, ...meaning, ...least }, background, ...children);
}

/**
 * Text whose middle is at height `y`.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 * @param {Attributes} style
 */
function label(x, y, text, style = {}) {
  return svg("text", { x, y, dy: "0.35em", ...style }, text);
}

const CENTRED = { "text-anchor": "middle" };
const RIGHT = { "text-anchor": "end" };
const BOLD = { "font-weight": 600 };
const HALO = { stroke: "#fff", "stroke-width": 4, "paint-order": "stroke" };

/**
 * @param {string} path
 * @param {string} colour
 * @param {Attributes} style
 */
function stroke(path, colour, style = {}) {
  return svg("path", { d: path, fill: "none", stroke: colour, ...style });
}

/**
 * @param {{x: number, y: number}} point
 * @param {string} shape  a path that starts from the point
 */
function markAt({ x, y }, shape) {
  return `M${x.toFixed(1)} ${y.toFixed(1)}${shape}`;
}

/**
 * The same mark at each of some points. They are one path, which keeps 10,000 of them quick.
 * @template {{x: number, y: number}} P
 * @param {string} name  its class
 * @param {P[]} points
 * @param {string | ((point: P) => string)} shape
 * @param {Attributes} style
 */
function marksAt(name, points, shape, style) {
  const marks = points.map((p) => markAt(p, typeof shape === "string" ? shape : shape(p)));
  return svg("path", { class: name, d: marks.join(""), ...style });
}

const textContext = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
textContext.font = `100px ${FONT}`;

/** @type {Map<string, number>} */
const measured = new Map();

/** @param {string} text */
function textWidth(text, size = 13) {
  const width = measured.get(text) ?? textContext.measureText(spellOut(text)).width;
  measured.set(text, width);
  return (width * size) / 100;
}

/**
 * As much of the text as fits.
 * @param {string} text
 * @param {number} width
 */
function fitted(text, width, size = 13) {
  let shown = shorten(text, 200);
  for (let most = shown.length; most > 1 && textWidth(shown, size) > width; most--)
    shown = shorten(shown, most);
  return shown;
}

/**
 * The text in lines, broken between words.
 * @param {string} text
 * @param {number} width
 */
function wrapped(text, width, size = 13) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ").filter((each) => each)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(fitted(word, width, size));
  }
  return lines;
}

/**
 * A copy that can stand alone: its title above it, and below it what the page says around it.
 * @param {Element} drawn
 * @param {string[]} notes
 * @param {(width: number) => Element} [drawKey]
 */
function captioned(drawn, notes, drawKey) {
  const size = (/** @type {string} */ name) => Number(drawn.getAttribute(name));
  const title = drawn.getAttribute("aria-label") ?? "";
  const width = Math.max(size("width"), 420);
  const heading = wrapped(title, width * 0.9, 15);
  const lines = notes.flatMap((note) => wrapped(note, width - 8));
  const top = 10 + 20 * heading.length;
  const key = drawKey?.(width);
  const keyTop = top + size("height") + 4;
  const bottom = keyTop + Number(key?.getAttribute("height") ?? 0) + 10;
  return picture(
    width,
    bottom + 18 * lines.length,
    title,
    svg("title", {}, title),
    heading.map((line, i) => label(4, 14 + 20 * i, line, { ...BOLD, "font-size": 15 })),
    svg("g", { transform: `translate(0 ${top})` }, drawn.cloneNode(true)),
    key && svg("g", { transform: `translate(0 ${keyTop})` }, key),
    lines.map((line, i) => label(4, bottom + 18 * i, line, { fill: QUIET })),
  );
}

/**
 * What an element is a part of: the `data-context` of each one around it, and the page's heading.
 * @param {HTMLElement} element
 */
function contextOf(element) {
  const notes = [];
  for (let at = element.parentElement; at; at = at.parentElement)
    if (at.dataset.context) notes.push(at.dataset.context);
  return [...notes, `${document.title} · ${byId("about").textContent}`];
}

/**
 * @param {Element} drawn
 * @param {string} name
 */
function savePicture(drawn, name) {
  const source = new XMLSerializer().serializeToString(drawn);
  const href = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
  html("a", { href, download: `${name.replace(/[^\w-]+/g, "-")}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * A place for a picture, with a caption and a button that saves it.
 * @param {string} name  of the saved file
 * @param {object} [more]
 * @param {() => Element} [more.drawWhole]  for a picture of which the page draws only a part
 * @param {(width: number) => Element} [more.drawKey]  for one whose key is elsewhere on the page
 * @param {string} [more.hint]  on how to use it, which a saved picture leaves out
 */
function figure(name, { drawWhole, drawKey, hint } = {}) {
  const holder = html("div", { class: "picture", tabindex: 0, role: "group" });
  const caption = html("span");
  const save = button("Save SVG", () => {
    const notes = [caption.textContent ?? "", ...contextOf(holder)];
    savePicture(captioned(drawWhole?.() ?? holder.children[0], notes, drawKey), name);
  });
  const below = html("figcaption", {}, html("div", {}, caption, hint), save);
  return {
    element: html("figure", { "data-name": name }, holder, below),
    holder,
    /** @param {SVGElement} drawn */
    show(drawn, text = "") {
      holder.replaceChildren(drawn);
      holder.ariaLabel = drawn.ariaLabel;
      caption.textContent = spellOut(text);
      return this.element;
    },
  };
}

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} at
 * @property {number[]} ticks
 * @property {(value: number) => string} show
 * @property {number} from  the pixel of its least value
 * @property {number} to
 */

const compactNumbers = new Intl.NumberFormat("en-US", { notation: "compact" });

/** @param {number} value */
function showCompact(value) {
  return value < 1e15 ? compactNumbers.format(value) : value.toExponential(0);
}

/**
 * A logarithmic scale over the whole powers of ten that hold the values.
 * @param {number[]} values
 * @param {Measure} measure
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
function logScale(values, measure, from, to) {
  const power = (/** @type {number} */ value) => Math.log10(Math.max(value, measure.floor));
  const powers = (values.length > 0 ? values : [0]).map(power);
  const low = Math.floor(-largest(powers.map((each) => -each)));
  const high = Math.max(Math.ceil(largest(powers)), low + 1);
  const stride = Math.ceil(((high - low) * 52) / Math.abs(to - from));
  const ticks = [];
  for (let each = low; each <= high; each += stride) ticks.push(10 ** each);
  const at = (/** @type {number} */ value) =>
    from + ((power(value) - low) / (high - low)) * (to - from);
  return { at, ticks, show: measure === TIME ? showSeconds : showCompact, from, to };
}

/**
 * A scale of whole numbers from 0.
 * @param {number} most
 * @param {number} from
 * @param {number} to
 * @returns {Scale}
 */
function linearScale(most, from, to, mostTicks = 8) {
  const rough = Math.max(most / mostTicks, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const stride = unit * ([1, 2, 5].find((factor) => unit * factor >= rough) ?? 10);
  const count = Math.max(Math.ceil(most / stride), 1);
  const ticks = Array.from({ length: count + 1 }, (_, i) => i * stride);
  const at = (/** @type {number} */ value) => from + (value / (count * stride)) * (to - from);
  return { at, ticks, show: showNumber, from, to };
}

/**
 * The ticks of a horizontal scale, with grid lines from `top` to `bottom`.
 * @param {Scale} x
 * @param {number} top
 * @param {number} bottom
 */
function gridAcross(x, top, bottom) {
  return x.ticks.flatMap((tick) => [
    stroke(`M${x.at(tick)} ${top}V${bottom}`, FAINT),
    label(x.at(tick), bottom + 14, x.show(tick), { ...CENTRED, fill: QUIET, "font-size": 12 }),
  ]);
}

/**
 * @param {Scale} x
 * @param {string} xTitle
 * @param {Scale} y
 * @param {string} yTitle
 */
function axes(x, xTitle, y, yTitle) {
  const gridUp = y.ticks.flatMap((tick) => [
    stroke(`M${x.from} ${y.at(tick)}H${x.to}`, FAINT),
    label(x.from - 8, y.at(tick), y.show(tick), { ...RIGHT, fill: QUIET, "font-size": 12 }),
  ]);
  const turned = { transform: `translate(12 ${(y.from + y.to) / 2}) rotate(-90)` };
  return [
    ...gridAcross(x, y.to, y.from),
    ...gridUp,
    stroke(`M${x.from} ${y.to}V${y.from}H${x.to}`, QUIET),
    label((x.from + x.to) / 2, y.from + 36, xTitle, { ...CENTRED, ...BOLD }),
    label(0, 0, yTitle, { ...CENTRED, ...BOLD, ...turned }),
  ];
}

/**
 * Lays keys out in rows from `top` down.
 * @param {{text: string, sample: (x: number, y: number) => SVGElement}[]} keys
 * @param {number} left
 * @param {number} right
 * @param {number} top
 */
function legend(keys, left, right, top, sampleWidth = 14) {
  let x = left;
  let y = top + 10;
  const parts = keys.flatMap((key) => {
    const text = fitted(key.text, right - left - sampleWidth - 6);
    const width = sampleWidth + 6 + textWidth(text);
    if (x > left && x + width > right) [x, y] = [left, y + 20];
    const drawn = [key.sample(x + sampleWidth / 2, y), label(x + sampleWidth + 6, y, text)];
    x += width + 18;
    return drawn;
  });
  return { parts, bottom: y + 14 };
}

/**
 * A line for each solver, over axes, with a legend below.
 * @param {string} title
 * @param {{solver: string, text: string, path: string}[]} lines
 * @param {string[]} solvers
 * @param {Scale} x
 * @param {Scale} y
 * @param {SVGElement[]} frame
 */
function lineChart(title, lines, solvers, x, y, frame) {
  const draw = (/** @type {string} */ solver, /** @type {string} */ path) => {
    const { colour, dash } = styleOf(solver, solvers);
    return stroke(path, colour, { "stroke-width": 2.5, "stroke-dasharray": dash });
  };
  const keys = lines.map(({ solver, text }) => ({
    text,
    sample: (/** @type {number} */ left, /** @type {number} */ top) =>
      draw(solver, `M${left - 16} ${top}h32`),
  }));
  const { parts, bottom } = legend(keys, x.from, x.to, y.from + 52, 32);
  const drawn = lines.map(({ solver, path }) => fill(draw(solver, path), { class: "line" }, []));
  return picture(x.to + 30, bottom, title, frame, drawn, parts);
}
