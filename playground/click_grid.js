// @ts-check
// Clicking an instance together. A layout finds a grid in the text, and writes it back in place, so
// that whatever else the text says is kept.

/**
 * @typedef {object} Sheet
 * @property {string[][]} cells
 * @property {string[]} symbols  the first is the blank
 * @property {(cells: string[][]) => string} write  the whole text
 * @property {number[]} [box]  the height and width between thick lines
 * @property {(column: number) => string} [heading]
 *
 * @typedef {object} Layout
 * @property {(text: string) => Sheet | undefined} find
 * @property {keyof typeof PHRASES} hint
 * @property {Record<string, string>} empty  texts to start from, by their size
 * @property {boolean} [resizes]
 *
 * @typedef {(text: string, replaces?: boolean) => void} OnEdit  `replaces` if none of the old is left
 */

const MOST_CLICKED = 30; // rows, and columns

/**
 * @param {number} rows
 * @param {number} columns
 * @param {string} symbol
 */
function filledRows(rows, columns, symbol) {
  return `${symbol.repeat(columns)}\n`.repeat(rows);
}

/**
 * Writes rows in place of what a pattern found.
 * @param {RegExpExecArray} found
 * @returns {Sheet["write"]}
 */
function inPlaceOf({ input, index, 0: old }, before = "") {
  return (cells) => {
    const rows = cells.map((row) => `${row.join("")}\n`).join("");
    return input.slice(0, index) + before + rows + input.slice(index + old.length);
  };
}

/**
 * Not a map, which has a title or no blank; nor a part of something larger; nor a grid in which 0
 * may be a symbol.
 * @param {RegExpExecArray} found
 */
function isWholeGrid({ input, index, 0: grid }) {
  const before = input.slice(0, index).trimEnd().split("\n").at(-1) ?? "";
  const [after] = input.slice(index + grid.length).split("\n");
  const { length: width } = grid.split("\n")[0];
  const isRow = (/** @type {string} */ line) => line.length === width && /^[-.\dA-P]+$/.test(line);
  const blanks = new Set(grid.match(/[-.0]/g));
  return blanks.size === 1 && !/^\W*(houses|cages|regions)/i.test(before) && !isRow(before) && !isRow(after);
}

/** @type {Layout["find"]} */
function findSudoku(text) {
  const kinds = [
    { symbols: "-ABCDEFGHIJKLMNOP", box: [4, 4] },
    { symbols: ".123456789", box: [3, 3] },
    { symbols: ".123456", box: [2, 3] },
    { symbols: ".1234", box: [2, 2] },
  ];
  for (const { symbols, box } of kinds) {
    const side = symbols.length - 1;
    const row = `[${symbols}0.]{${side}}`;
    const pattern = new RegExp(`^((${row}\n){${side - 1}}${row}|(${row}){${side}})$\n?`, "gm");
    const found = [...text.matchAll(pattern)].find(isWholeGrid);
    if (!found) continue;
    const flat = [...found[0].replace(/\n/g, "").replace(/[0.]/g, symbols[0])];
    const cells = Array.from({ length: side }, (_, r) => flat.slice(r * side, (r + 1) * side));
    const after = text.slice(found.index + found[0].length);
    const hasMap = /region|jigsaw|^box/im.test(text) || /^\w{4,}$/m.test(after);
    return { cells, symbols: [...symbols], box: hasMap ? undefined : box, write: inPlaceOf(found) };
  }
  return undefined;
}

/** @type {Layout["find"]} */
function findBoard(text) {
  const found = /^board: *(?:([1-9]\d?)x([1-9]\d?) *$\n?|\n((?:[#.]+$\n?)+))/m.exec(text);
  const isWhole = found && /^\s*(\w+ *:|$)/.test(text.slice(found.index + found[0].length));
  if (!isWhole) return undefined;
  const rows = (found[3] ?? filledRows(Number(found[1]), Number(found[2]), "#")).trim().split("\n");
  const width = largest(rows.map(({ length }) => length));
  const cells = rows.map((row) => [...row.padEnd(width, ".")]);
  return { cells, symbols: [".", "#"], write: inPlaceOf(found, "board:\n") };
}

/** @type {Layout["find"]} */
function findMatrix(text) {
  if (!/^\s*[a-z][\w\s]*$/i.test(text)) return undefined;
  const [items, ...options] = text.trim().split(/\s*\n\s*/).map((line) => line.split(/\s+/));
  if (items.length > MOST_CLICKED || !options.flat().every((item) => items.includes(item))) return undefined;
  const spare = [..."abcdefghijklmnopqrstuvwxyzABCD"].filter((name) => !items.includes(name));
  const names = [...items, ...spare];
  const line = (/** @type {string[]} */ row) => names.filter((_, i) => row[i] === "1").join(" ");
  return {
    cells: (options.length > 0 ? options : items.map(() => [""])).map((option) =>
      items.map((item) => (option.includes(item) ? "1" : "0"))),
    symbols: ["0", "1"],
    heading: (column) => names[column],
    write: (cells) => `${[cells[0].map(() => "1"), ...cells].map(line).filter(Boolean).join("\n")}\n`,
  };
}

/** @type {Record<string, Layout | undefined>} by problem */
const LAYOUTS = {
  sudoku: {
    find: findSudoku,
    hint: "clickSudoku",
    empty: { "4x4": filledRows(4, 4, "."), "9x9": filledRows(9, 9, "."), "16x16": filledRows(16, 16, "-") },
  },
  tiling: {
    find: findBoard,
    hint: "clickBoard",
    empty: { "4x4": "board: 4x4\nshape: ##\ncopies: any\n" },
    resizes: true,
  },
  "exact-cover": { find: findMatrix, hint: "clickMatrix", empty: { "4x4": "a b c d\n" }, resizes: true },
};

class ClickGrid {
  /** @param {OnEdit} onEdit */
  constructor(onEdit) {
    this.onEdit = onEdit;
    /** @type {Layout | undefined} */
    this.layout = undefined;
    this.brush = 1;
    this.element = html("div", { id: "clicked" });
  }

  /** @param {string} text */
  read(text) {
    const sheet = this.layout?.find(text);
    const fits = sheet && Math.max(sheet.cells.length, sheet.cells[0].length) <= MOST_CLICKED;
    this.brush = 1;
    this.draw(fits ? sheet : undefined);
  }

  /** @param {Sheet | undefined} sheet */
  draw(sheet) {
    const { layout } = this;
    this.element.replaceChildren();
    if (!layout) return;
    const starts = Object.entries(layout.empty).map(([size, text]) =>
      button(say("startEmpty", { size }), () => {
        this.read(text);
        this.onEdit(text, true);
      }));
    fill(this.element, {}, [
      html("div", {}, say(sheet ? layout.hint : "notClickable")),
      sheet && sheet.symbols.length > 2 && this.palette(sheet),
      sheet && html("div", { class: "picture" }, this.table(sheet)),
      html("div", { class: "controls" }, sheet && layout.resizes && this.resizers(sheet), starts),
    ]);
  }

  /** @param {Sheet} sheet */
  palette({ symbols }) {
    const choose = (/** @type {number} */ chosen) => {
      this.brush = chosen;
      keys.forEach((key, i) => (key.ariaPressed = String(i === chosen)));
    };
    const keys = symbols.map((symbol, i) => button(i ? symbol : "⌫", () => choose(i)));
    choose(this.brush);
    return html("div", { class: "palette" }, keys);
  }

  /**
   * A click writes the chosen symbol, or erases it if it is there.
   * @param {Sheet} sheet
   * @param {number} row
   * @param {number} column
   */
  cell({ cells, symbols, write, box }, row, column) {
    const show = () => {
      const symbol = cells[row][column];
      element.textContent = symbol === symbols[0] ? "" : symbol;
      element.dataset.symbol = symbol;
    };
    const paint = () => {
      cells[row][column] = symbols[cells[row][column] === symbols[this.brush] ? 0 : this.brush];
      show();
      this.onEdit(write(cells));
    };
    const element = button("", paint, { title: `r${row + 1}c${column + 1}` });
    const walls = box && { "data-top": row % box[0] === 0, "data-left": column % box[1] === 0 };
    show();
    return html("td", walls, element);
  }

  /** @param {Sheet} sheet */
  table(sheet) {
    const { cells, heading } = sheet;
    const headings = heading && html("tr", {}, cells[0].map((_, i) => html("th", {}, heading(i))));
    const rows = cells.map((row, r) => html("tr", {}, row.map((_, c) => this.cell(sheet, r, c))));
    return html("table", {}, headings, rows);
  }

  /** @param {Sheet} sheet */
  resizers(sheet) {
    const [height, width] = [sheet.cells.length, sheet.cells[0].length];
    const fresh = sheet.symbols[sheet.heading ? 0 : 1];
    /** @type {(label: string, rows: number, columns: number) => HTMLElement} */
    const resizer = (label, rows, columns) => {
      const resize = () => {
        const cells = Array.from({ length: rows }, (_, r) =>
          Array.from({ length: columns }, (_, c) => sheet.cells[r]?.[c] ?? fresh));
        this.draw({ ...sheet, cells });
        this.onEdit(sheet.write(cells));
      };
      const disabled = Math.min(rows, columns) < 1 || Math.max(rows, columns) > MOST_CLICKED;
      return button(label, resize, { disabled });
    };
    return [
      resizer(`+ ${say("row")}`, height + 1, width),
      resizer(`− ${say("row")}`, height - 1, width),
      resizer(`+ ${say("column")}`, height, width + 1),
      resizer(`− ${say("column")}`, height, width - 1),
    ];
  }
}
