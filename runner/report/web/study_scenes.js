// Each problem drawn, with some moves made: none for the instance, all of them for a witness.
"use strict";

/**
 * @typedef {number[]} Move  its place, value and second value, as in the problem's C header
 * @typedef {{move: Move, fresh?: boolean, guess?: string}} Placed  fresh if the latest step made
 *   it, and with that step's words if it was a guess
 * @typedef {{placed: Placed[], aim?: number, places?: number}} Stage  places: to keep room for
 * @typedef {Record<string, any> & {witness?: Move[]}} Scene  see runner/study/scene.c
 * @typedef {[SVGElement, string]} Drawing  with its caption
 */

const SCENE_WIDTH = 444;
const PLACED = { fill: "#cfe3f3", stroke: "#33617f" };
const FRESH = { fill: "#ffd65c", stroke: INK, "stroke-width": 2.5 };
const LOOSE = { fill: SHADE, stroke: QUIET };
const OUTLINED = { fill: "none", stroke: QUIET, "stroke-dasharray": "4 3" };

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {Attributes} looks
 */
function block(x, y, width, height, looks) {
  return svg("rect", { x, y, width, height, ...looks });
}

// ---- Sticks and kittens ----

const BINS = { left: 62, right: 384, most: 32, fewLoose: 24, mostLoose: 120 };

/**
 * The sizes that are in no bin yet, in the input's order.
 * @param {number[]} sizes
 * @param {Placed[]} placed
 */
function looseSizes(sizes, placed) {
  const taken = new Map();
  for (const { move } of placed) taken.set(move[1], (taken.get(move[1]) ?? 0) + 1);
  return sizes.filter((size) => {
    taken.set(size, (taken.get(size) ?? 0) - 1);
    return taken.get(size) < 0;
  });
}

/**
 * Loose things in rows, to scale unless that leaves no room for their number.
 * @param {number[]} sizes
 * @param {number} unit
 * @param {number} top
 */
function drawLoose(sizes, unit, top) {
  let [x, y] = [2, top];
  const parts = sizes.slice(0, BINS.mostLoose).flatMap((size) => {
    const width = Math.min(Math.max(size * unit, textWidth(`${size}`, 12) + 6), SCENE_WIDTH - 4);
    if (x + width > SCENE_WIDTH - 2) [x, y] = [2, y + 23];
    const middle = x + width / 2;
    x += width + 5;
    return [
      block(middle - width / 2, y, width, 18, { class: "loose", ...LOOSE }),
      label(middle, y + 9, `${size}`, { ...CENTRED, "font-size": 12 }),
    ];
  });
  return { parts, bottom: y + 23 };
}

/**
 * @param {number} size
 * @param {number} unit
 */
function isLegible(size, unit) {
  return textWidth(`${size}`, 12) + 2 <= size * unit;
}

/**
 * A car's wheels, and between them its load in figures if some kitten is too thin to show its own.
 * @param {Placed[]} load
 * @param {number} unit
 * @param {number} floor
 */
function drawChassis(load, unit, floor) {
  const weights = load.map(({ move }) => move[1]);
  const wheels = [BINS.left + 24, BINS.right - 24].map((cx) =>
    svg("circle", { cx, cy: floor + 5, r: 5, fill: QUIET }),
  );
  if (weights.every((weight) => isLegible(weight, unit))) return wheels;
  const figures = fitted(weights.join(" + "), BINS.right - BINS.left - 70, 11);
  return [
    ...wheels,
    label((BINS.left + BINS.right) / 2, floor + 8, figures, { ...CENTRED, "font-size": 11 }),
  ];
}

/**
 * @param {Placed[]} load
 * @param {{name: string, capacity: number, unit: number, y: number, height: number}} bin
 */
function drawBin(load, { name, capacity, unit, y, height }) {
  let filled = 0;
  const [middle, small] = [y + height / 2, { "font-size": 12 }];
  const pieces = load.flatMap(({ move: [, size], fresh }) => {
    const [x, width] = [BINS.left + filled * unit, Math.max(size * unit, 1)];
    filled += size;
    return [
      fill(block(x, y, width, height, fresh ? FRESH : PLACED), { class: "placed" }, [
        svg("title", {}, `${size}`),
      ]),
      isLegible(size, unit) && label(x + width / 2, middle, `${size}`, { ...CENTRED, ...small }),
    ];
  });
  const total = fitted(
    filled < 1e7 ? `${filled}` : showCompact(filled),
    SCENE_WIDTH - BINS.right,
    12,
  );
  return [
    label(BINS.left - 8, middle, name, { ...RIGHT, ...small, fill: QUIET }),
    block(BINS.left, y, capacity * unit, height, OUTLINED),
    ...pieces,
    filled > 0 && label(BINS.left + capacity * unit + 6, middle, total, { ...small, fill: QUIET }),
  ];
}

/**
 * @param {Scene} scene
 * @param {Stage} stage
 * @param {{noun: string, longest: number, capacity: number, bins: number, wheels?: boolean}} plan
 */
function drawPacking({ sizes }, { placed, places = 0 }, { noun, longest, capacity, bins, wheels }) {
  const unit = (BINS.right - BINS.left) / longest;
  const rows = Math.min(Math.max(bins, places), BINS.most);
  const [height, gap] = rows > 10 ? [13, 2] : [24, 5];
  const pitch = height + (wheels ? 16 : gap);
  const drawn = Array.from({ length: Math.min(bins, rows) }, (_, bin) => {
    const y = 4 + bin * pitch;
    const load = placed.filter(({ move }) => move[0] === bin);
    const body = drawBin(load, { name: `${noun} ${bin + 1}`, capacity, unit, y, height });
    return wheels ? [...drawChassis(load, unit, y + height), ...body] : body;
  });
  // The height stays the same from step to step, so nothing below it jumps.
  const left = looseSizes(sizes, placed);
  const top = 4 + rows * pitch + (rows > 0 ? 8 : 0);
  const looseUnit = sizes.length > BINS.fewLoose ? 0 : places ? unit / 2 : unit;
  const loose = (/** @type {number[]} */ some) => drawLoose(some, looseUnit, top);
  const bottom = places || left.length > 0 ? loose(sizes).bottom : top;
  const capped = bins > rows || left.length > BINS.mostLoose;
  const title = `${showCount(bins, noun)} of ${capacity}`;
  const chart = picture(SCENE_WIDTH, bottom, title, drawn.flat(), loose(left).parts);
  return { chart, left: left.length, note: capped ? " Only the first are drawn." : "" };
}

/**
 * @param {Scene} scene
 * @param {Stage} stage
 * @returns {Drawing}
 */
function drawSticks(scene, stage) {
  const firstStick = (scene.witness ?? []).filter(([stick]) => stick === 0);
  const answer = sum(firstStick.map(([, length]) => length));
  const capacity = stage.aim ?? (stage.placed.length > 0 ? answer : 0);
  const longest = largest(scene.sizes, Math.max(answer, capacity));
  const bins = capacity > 0 ? sum(scene.sizes) / capacity : 0;
  const { chart, left, note } = drawPacking(scene, stage, {
    noun: "stick",
    longest,
    capacity,
    bins,
  });
  const toGo = left > 0 ? `, ${showCount(left, "piece")} to go` : "";
  const caption =
    bins > 0
      ? `${showCount(bins, "stick")} of ${capacity}${toGo}.`
      : `${showCount(left, "piece")}, ${showNumber(sum(scene.sizes))} in all.`;
  return [chart, caption + note];
}

/**
 * @param {Scene} scene
 * @param {Stage} stage
 * @returns {Drawing}
 */
function drawKittens(scene, stage) {
  const { capacity } = scene;
  const bins = largest(
    stage.placed.map(({ move }) => move[0] + 1),
    1,
  );
  const plan = { noun: "car", longest: capacity, capacity, bins, wheels: true };
  const { chart, left, note } = drawPacking(scene, stage, plan);
  const waiting = left > 0 ? `${showCount(left, "kitten")} to seat` : "All are seated";
  return [chart, `${waiting}. A car carries ${showNumber(capacity)}.${note}`];
}

// ---- The cake ----

const CAKE = { middle: 140, halfWidth: 130, plate: 206, height: 196, labels: 300 };

/**
 * From the side, at the scale of the best cake unless these layers need a smaller one.
 * @param {Scene} scene
 * @param {Stage} stage
 * @returns {Drawing}
 */
function drawCake({ volume, layers, witness = [] }, { placed }) {
  const moves = placed.map(({ move }) => move);
  const widest = largest(
    [...witness, ...moves].map(([, radius]) => radius),
    1,
  );
  const tallest = largest(
    [witness, moves].map((cake) => sum(cake.map((layer) => layer[2]))),
    1,
  );
  const unit = Math.min(CAKE.halfWidth / widest, CAKE.height / tallest);
  const pitch = Math.min(CAKE.height / layers, 16);
  let [top, y] = [CAKE.plate, CAKE.plate + pitch / 2];
  const stack = [...placed].sort((one, other) => one.move[0] - other.move[0]);
  const parts = stack.map(({ move: [layer, radius, height], fresh }) => {
    const [half, tall] = [radius * unit, height * unit];
    top -= tall;
    // Beside its layer, unless that crowds the label below or leaves no room for those above.
    y = Math.max(Math.min(top + tall / 2, y - pitch), (layers - layer) * pitch);
    const shape = block(CAKE.middle - half, top, 2 * half, tall, {
      class: "placed",
      rx: 3,
      ...(fresh ? FRESH : PLACED),
    });
    const pointer = stroke(
      `M${CAKE.middle + half} ${top + tall / 2}L${CAKE.labels - 6} ${y}`,
      FAINT,
    );
    const text = label(CAKE.labels, y, `radius ${radius}, height ${height}`, fresh ? BOLD : {});
    return { shape, note: pitch >= 12 ? [pointer, text] : [] };
  });
  const order = `volume ${showNumber(volume)}π in ${showCount(layers, "layer")}`;
  const chart = picture(
    SCENE_WIDTH,
    CAKE.plate + 8,
    `A cake of ${order}`,
    parts.flatMap(({ note }) => note),
    parts.map(({ shape }) => shape),
    stroke(`M4 ${CAKE.plate + 2}H${2 * CAKE.middle - 4}`, QUIET, { "stroke-width": 4 }),
    moves.length === 0 &&
      label(CAKE.middle, CAKE.plate - 24, order, { ...CENTRED, "font-size": 16 }),
  );
  const used = sum(moves.map(([, radius, height]) => radius * radius * height));
  const area = sum(moves.map(([layer, r, height]) => 2 * r * height + (layer === 0 ? r * r : 0)));
  const tally = `Volume ${showNumber(used)}π of ${showNumber(volume)}π, area ${showNumber(area)}π.`;
  return [chart, moves.length > 0 ? tally : "The plate is empty."];
}

// ---- Sudoku ----

/**
 * @param {Scene} scene
 * @param {Stage} stage
 * @returns {Drawing}
 */
function drawSudoku({ box, givens, symbols }, { placed }) {
  const side = box * box;
  const pitch = Math.min(Math.floor(368 / side), 56);
  const corner = (/** @type {number} */ line) => 18 + line * pitch;
  const byCell = new Map(placed.map((each) => [each.move[0], each]));
  const cells = givens.flatMap((/** @type {number} */ given, /** @type {number} */ cell) => {
    const { move, fresh, guess } = byCell.get(cell) ?? {};
    const [x, y, half] = [corner(cell % side), corner(Math.floor(cell / side)), pitch / 2];
    const looks = given
      ? { class: "given", "font-weight": 700 }
      : { class: "placed", fill: "#14507a" };
    // One guess may fill many cells, and names the one that it is about.
    const guessed =
      guess?.match(/r\d+c\d+/)?.[0] === `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;
    const symbol = symbols[(given || move?.[1] || 0) - 1];
    return [
      given > 0 && block(x, y, pitch, pitch, { fill: "#dfe3e9" }),
      fresh && block(x + 1.5, y + 1.5, pitch - 3, pitch - 3, { ...FRESH, "stroke-width": 1.5 }),
      guessed &&
        svg("circle", {
          cx: x + half,
          cy: y + half,
          r: half - 2,
          fill: "none",
          stroke: BAD,
          "stroke-width": 1.5,
        }),
      symbol &&
        label(x + half, y + half, symbol, { ...CENTRED, "font-size": pitch * 0.6, ...looks }),
    ];
  });
  const rulings = (/** @type {number} */ count, /** @type {number} */ stride) =>
    Array.from({ length: count + 1 }, (_, i) => corner(i * stride))
      .map((at) => `M${at} ${corner(0)}V${corner(side)}M${corner(0)} ${at}H${corner(side)}`)
      .join("");
  const numbering = symbols.flatMap((/** @type {string} */ _, /** @type {number} */ i) => {
    const looks = { ...CENTRED, fill: QUIET, "font-size": 9 };
    return [
      label(corner(i + 0.5), 9, `${i + 1}`, looks),
      label(8, corner(i + 0.5), `${i + 1}`, looks),
    ];
  });
  const chart = picture(
    corner(side) + 4,
    corner(side) + 4,
    `A grid of side ${side}`,
    cells,
    stroke(rulings(side, 1), "#b9c1cc"),
    stroke(rulings(box, box), INK, { "stroke-width": 2, "stroke-linecap": "square" }),
    numbering,
  );
  const blanks = givens.filter(
    (/** @type {number} */ given, /** @type {number} */ cell) => !given && !byCell.has(cell),
  ).length;
  const circled = placed.some(({ guess }) => guess) ? ", guesses circled" : "";
  return [
    chart,
    `Givens are shaded${circled}.${blanks > 0 ? ` ${showCount(blanks, "blank")}.` : ""}`,
  ];
}

/**
 * @param {string} problem
 * @param {Scene} scene
 * @param {Stage} stage
 * @returns {Drawing}
 */
function drawScene(problem, scene, stage) {
  /** @type {Record<string, (scene: Scene, stage: Stage) => Drawing>} */
  const painters = {
    sticks: drawSticks,
    kittens: drawKittens,
    cake: drawCake,
    sudoku: drawSudoku,
    "exact-cover": drawCover,
  };
  return painters[problem](scene, stage);
}
