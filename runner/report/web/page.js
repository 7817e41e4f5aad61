// What both pages are built with. Text only ever enters a page as a text node or as an attribute's
// value, so no name can become markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes  those that are false or undefined are left out
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  for (const child of children.flat())
    if (child) element.append(typeof child === "string" ? spellOut(child) : child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function html(tag, attributes = {}, ...children) {
  // After Back a browser would put the controls as they were left, on a page that starts afresh.
  const autocomplete = (tag === "input" || tag === "select") && "off";
  return fill(document.createElement(tag), { autocomplete, ...attributes }, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Controls are invisible and not allowed in a saved SVG, and direction marks reorder what is read.
 * @param {string} text
 */
function spellOut(text) {
  const unsafe = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g;
  return text.replace(unsafe, (found) => {
    const digits = found.charCodeAt(0).toString(16);
    return digits.length > 2 ? `\\u${digits}` : `\\x${digits.padStart(2, "0")}`;
  });
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A table whose headings stay in view while it scrolls.
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[][]} rows
 */
function scrollingTable(headings, rows) {
  const body = html("tbody", {}, rows.map((cells) => html("tr", {}, cells)));
  const head = html("thead", {}, html("tr", {}, headings));
  return html("div", { class: "scrolls", tabindex: 0 }, html("table", {}, head, body));
}

/**
 * Keys keep their usual meaning with Alt or Control, and in a menu or a text box. So do Left and
 * Right in a table or picture that scrolls sideways.
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions  by the key's name, such as "ArrowLeft"
 */
function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typing = target.matches("select, textarea, input:not([type=range])");
    const scrolling =
      /Left|Right/.test(event.key) &&
      target.matches(".scrolls, .picture") &&
      target.scrollWidth > target.clientWidth;
    if (typing || scrolling || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.defaultPrevented || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/**
 * A labelled drop-down list.
 * @param {string} label
 * @param {string[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} onChange
 */
function menu(label, choices, chosen, onChange) {
  const options = choices.map((choice, i) => html("option", { selected: i === chosen }, choice));
  const select = html("select", { name: label }, options);
  select.addEventListener("change", () => onChange(select.selectedIndex));
  return html("label", {}, `${label} `, select);
}

/**
 * @param {Measure[]} measures
 * @param {(measure: Measure) => void} onChange
 */
function measureMenu(measures, onChange) {
  const names = measures.map(({ name }) => name);
  return menu("Measure", names, 0, (i) => onChange(measures[i]));
}

/**
 * @param {string} text  JSON lines
 * @returns {{type: string}[]}
 */
function parseLines(text) {
  return text
    .split("\n")
    .filter((line) => line)
    .map((line) => JSON.parse(line));
}

/** Those that were written into the page. */
const dataLines = parseLines(byId("data")?.textContent ?? "");

/**
 * @param {string} type
 * @returns {any[]}
 */
function linesOfType(type, lines = dataLines) {
  return lines.filter((line) => line.type === type);
}

const wholeNumbers = new Intl.NumberFormat("en-US");

/** @param {number} number */
function showNumber(number) {
  return wholeNumbers.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function showCount(count, noun) {
  return `${showNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {{nodes: number, build_nodes?: number}} work */
function showNodes({ nodes, build_nodes: built }) {
  return showCount(nodes, "node") + (built ? ` + ${showNumber(built)} to build` : "");
}

/** @param {number} seconds */
function showSeconds(seconds) {
  const [scale, unit] =
    seconds >= 0.9995 ? [1, "s"] : seconds >= 0.9995e-3 ? [1e3, "ms"] : [1e6, "µs"];
  const amount = seconds * scale;
  return `${showNumber(Number(amount.toFixed(amount < 9.95 ? 1 : 0)))} ${unit}`;
}

/**
 * @param {string} text
 * @param {number} most  characters
 */
function shorten(text, most) {
  const characters = [...text.slice(0, 2 * most + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

/**
 * Math.max() takes its numbers on the stack, which has no room for a long list.
 * @param {number[]} numbers
 */
function largest(numbers, atLeast = -Infinity) {
  return numbers.reduce((a, b) => Math.max(a, b), atLeast);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * @typedef {{nodes: number, guesses: number, build_nodes?: number, build_seconds: number,
 *   search_seconds: number}} Work
 * @typedef {object} Measure
 * @property {string} name
 * @property {(work: Work) => number} of
 * @property {(amount: number) => string} show
 * @property {number} floor  a logarithmic axis draws anything less here
 */

/** @type {Measure} */
const TIME = {
  name: "time",
  of: (work) => work.build_seconds + work.search_seconds,
  show: showSeconds,
  floor: 1e-6,
};
/** @type {Measure} */
const NODES = { name: "nodes", of: (work) => work.nodes, show: showNumber, floor: 1 };
/** @type {Measure} */
const GUESSES = { name: "guesses", of: (work) => work.guesses, show: showNumber, floor: 1 };
