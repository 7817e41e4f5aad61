// The drawings of an instance, which the program makes (problems/picture.h), on the page.

/**
 * @typedef {{instance?: string, witness?: string}} Scene  as SVG, where it is not too large
 * @typedef {{lines: string[], frames: number[][]}} FilmData  solve/film.h explains it
 */

const LEAST_SCENE_ZOOM = 0.8;
const FRESH = { "data-fresh": true, fill: "#ffd65c", stroke: INK, "stroke-width": 2.5 };

/**
 * That of one search's column. As many stand side by side as the window has room for.
 * @param {number} searches
 */
function columnWidth(searches) {
  const [least, most, gap] = [290, 444, 24];
  const { clientWidth: page } = byId("searches");
  const fitting = Math.max(Math.floor((page + gap) / (least + gap)), 1);
  const columns = Math.min(searches, fitting);
  return Math.floor(Math.max(Math.min((page + gap) / columns - gap, most), least));
}

/**
 * A drawing shrinks a little to fit its place, and then scrolls.
 * @param {string} source  in which the program has escaped every name
 * @returns {[SVGElement, string]}  with its caption
 */
function parseDrawing(source) {
  const parsed = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const drawn = /** @type {SVGElement} */ (/** @type {Element} */ (parsed));
  for (const side of ["width", "height"])
    drawn.style.setProperty(`min-${side}`, `${Number(drawn.getAttribute(side)) * LEAST_SCENE_ZOOM}px`);
  return [drawn, drawn.querySelector("desc")?.textContent ?? ""];
}

/** The drawing at each step of a trace. */
class Film {
  /** @param {FilmData} data */
  constructor({ lines, frames }) {
    this.lines = lines;
    this.frames = frames;
    /** @type {number[]} the lines of the latest frame that was played */
    this.shown = [];
    this.played = 0;
  }

  /** @param {TraceEvent} [event]  or none, for the outcome */
  at(event) {
    const wanted = event ? event.source + 2 : this.frames.length;
    if (wanted < this.played) [this.shown, this.played] = [[], 0];
    for (; this.played < wanted; this.played++) {
      const [start, going, ...coming] = this.frames[this.played];
      this.shown.splice(start, going, ...coming);
    }
    return parseDrawing(this.shown.map((line) => this.lines[line]).join("\n"));
  }
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {Attributes} style
 */
function block(x, y, width, height, style) {
  return svg("rect", { x, y, width, height, ...style });
}

/**
 * As much of a name as fits, from both of its ends: names often differ only in their last letters.
 * @param {string} name
 * @param {number} width
 * @param {number} size
 */
function fittedEnds(name, width, size) {
  if (textWidth(name, size) <= width) return name;
  const end = [...name].slice(-4).join("");
  return fitted(name, width - textWidth(end, size), size) + end;
}

/**
 * Scrolls a picture, but not the page, if a point of it is out of sight.
 * @param {HTMLElement} holder
 * @param {{x: number, y: number}} point
 * @param {number} covered  how much of the top is hidden by headings
 */
function scrollToPoint(holder, { x, y }, covered = 0) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = holder;
  if (x < scrollLeft || x > scrollLeft + clientWidth - 20) holder.scrollLeft = x - clientWidth / 2;
  if (y < scrollTop + covered || y > scrollTop + clientHeight - 20)
    holder.scrollTop = y - (clientHeight + covered) / 2;
}

/**
 * Shows a step's drawing with its newest part in view. Its place never shrinks, so that what is
 * below it does not jump about.
 * @param {ReturnType<typeof figure>} place
 * @param {[SVGElement, string]} drawing
 */
function showScene(place, drawing) {
  const { holder } = place;
  place.show(...drawing);
  if (!holder.isConnected) return;
  holder.style.setProperty("--tallest", `${holder.offsetHeight}px`);
  const fresh = holder.querySelector("[data-fresh]")?.getBoundingClientRect();
  const whole = drawing[0].getBoundingClientRect();
  if (fresh) scrollToPoint(holder, { x: fresh.x - whole.x, y: fresh.y - whole.y });
}
