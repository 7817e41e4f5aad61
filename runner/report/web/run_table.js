// The table of all the cases.

const ROWS_PER_PAGE = 100;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(record: Case) => string | number | undefined} key  what it sorts by
 * @property {(record: Case) => Child} cell
 * @property {boolean} [numeric]
 */

/**
 * A solver's cost by that measure, or without one a program's judgement.
 * @param {string} solver
 * @param {Measure} [measure]
 * @returns {Column}
 */
function resultColumn(solver, measure) {
  return {
    title: `${solver} ${measure?.name ?? "judged"}`,
    numeric: Boolean(measure),
    key(record) {
      const result = resultOf(record, solver);
      return result && (measure ? measure.of(result) : result.judgement);
    },
    cell(record) {
      const result = resultOf(record, solver);
      return !result ? "–" : measure ? showResult(result, measure) : judgementBadge(result);
    },
  };
}

/**
 * The name, as a button that opens the whole case in a row below.
 * @param {Case} record
 */
function caseOpener(record) {
  /** @type {HTMLElement | undefined} */
  let opened;
  const toggle = () => {
    const row = /** @type {HTMLTableRowElement} */ (opener.closest("tr"));
    opened?.remove();
    const cell = html("td", { colspan: row.cells.length }, caseInFull(record));
    opened = opened ? undefined : html("tr", { class: "opened" }, cell);
    if (opened) row.after(opened);
    opener.setAttribute("aria-expanded", String(Boolean(opened)));
  };
  const opener = button(caseLabel(record), toggle, {
    class: "plain",
    "aria-expanded": "false",
  });
  return opener;
}

/**
 * @param {string[]} solvers
 * @param {Case[]} records
 * @returns {Column[]}
 */
function caseColumns(solvers, records) {
  /** @type {(title: "size" | "description") => Column[]} */
  const ifAny = (title) => {
    const key = (/** @type {Case} */ record) => record[title];
    const cell = (/** @type {Case} */ record) => shorten(String(key(record) ?? ""), 80);
    return records.some(key) ? [{ title, key, cell, numeric: title === "size" }] : [];
  };
  const answerOf = (/** @type {Case} */ record) => answersOf(record).join(" / ");
  const hasCounts = (/** @type {string} */ solver) =>
    records.some(({ results }) => results.some((each) => each.solver === solver && isOurs(each)));
  return [
    { title: "verdict", key: (record) => VERDICTS[record.verdict].rank, cell: verdictBadge },
    { title: "case", key: (record) => record.name, cell: caseOpener },
    { title: "problem", key: (record) => record.problem, cell: (record) => record.problem },
    ...ifAny("size"),
    { title: "answer", key: answerOf, cell: (record) => shorten(answerOf(record), 20) },
    { title: "fastest", key: (each) => each.fastest, cell: (each) => each.comparison },
    ...solvers.flatMap((solver) => [
      resultColumn(solver, TIME),
      resultColumn(solver, hasCounts(solver) ? ALL_NODES : undefined),
    ]),
    ...ifAny("description"),
  ];
}

const naturalOrder = new Intl.Collator("en", { numeric: true });

/**
 * Cases that have nothing in the column come last, whichever way it is sorted.
 * @param {Case[]} records
 * @param {Column} column
 * @param {number} direction  1 or -1
 */
function sortedBy(records, column, direction) {
  const keyed = records.map((record) => ({ record, key: column.key(record) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === "string" ? naturalOrder.compare(a, String(b)) : a - Number(b));
  });
  return keyed.map(({ record }) => record);
}

/** Draws one page of rows at a time, so the number of cases hardly matters. */
class CaseTable {
  /**
   * @param {string[]} solvers
   * @param {Case[]} records
   */
  constructor(solvers, records) {
    this.columns = caseColumns(solvers, records);
    this.column = this.columns[0];
    this.direction = 1;
    this.page = 0;
    /** @type {Case[]} */
    this.records = [];
    /** @type {Case[]} */
    this.listed = [];
    /** @type {Case[]} */
    this.sorted = [];
    this.headings = this.columns.map((column) => {
      const sorter = button(column.title, () => this.sortBy(column), { class: "plain" });
      return html("th", { scope: "col", class: column.numeric && "number" }, sorter, html("span"));
    });
    this.scroller = scrollingTable(this.headings, []);
    this.body = this.scroller.getElementsByTagName("tbody")[0];
    this.range = html("span", { id: "range", "aria-live": "polite" });
    this.previous = button("Previous", () => this.turnTo(this.page - 1));
    this.next = button("Next", () => this.turnTo(this.page + 1));
    const hint = html("span", { class: "quiet" }, "A heading sorts, and a name opens its case.");
    this.narrowed = html("p", { id: "narrowed" });
    const controls = html("div", { class: "controls" }, this.previous, this.next, this.range, hint);
    this.element = html("div", {}, controls, this.narrowed, this.scroller);
  }

  /** @param {Case[]} records */
  show(records) {
    this.records = this.listed = records;
    this.narrowed.replaceChildren();
    this.sort();
  }

  /**
   * @param {Case[]} some  of those shown
   * @param {string} which  words that end "Only the cases on which"
   */
  narrowTo(some, which) {
    this.listed = some;
    this.narrowed.replaceChildren();
    const undo = button("List all", () => this.show(this.records));
    fill(this.narrowed, {}, [`Only the cases on which ${which}. `, undo]);
    this.sort();
    byId("cases").scrollIntoView();
    undo.focus({ preventScroll: true });
  }

  sort() {
    this.sorted = sortedBy(this.listed, this.column, this.direction);
    this.headings.forEach((heading, i) => {
      const [order, sign] = this.direction > 0 ? ["ascending", " ▲"] : ["descending", " ▼"];
      const chosen = this.columns[i] === this.column;
      heading.setAttribute("aria-sort", chosen ? order : "none");
      heading.children[1].textContent = chosen ? sign : "";
    });
    this.turnTo(0);
  }

  /** @param {Column} column */
  sortBy(column) {
    this.direction = column === this.column ? -this.direction : column.numeric ? -1 : 1;
    this.column = column;
    this.sort();
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    const first = page * ROWS_PER_PAGE;
    const shown = this.sorted.slice(first, first + ROWS_PER_PAGE);
    const cells = (/** @type {Case} */ record) =>
      this.columns.map((column) =>
        html("td", { class: column.numeric && "number" }, column.cell(record)),
      );
    this.body.replaceChildren(...shown.map((record) => html("tr", {}, cells(record))));
    this.scroller.scrollTop = 0;
    const [from, to, all] = [first + 1, first + shown.length, this.sorted.length].map(showNumber);
    this.range.textContent = shown.length > 0 ? `${from} to ${to} of ${all}` : "No case matches.";
    this.previous.disabled = page === 0;
    this.next.disabled = first + shown.length >= this.sorted.length;
  }

  /** @param {Case} record  one of those shown */
  reveal(record) {
    if (!this.listed.includes(record)) this.show(this.records);
    const place = this.sorted.indexOf(record);
    this.turnTo(Math.floor(place / ROWS_PER_PAGE));
    const row = this.body.rows[place % ROWS_PER_PAGE];
    row.querySelector("button")?.click();
    row.querySelector("button")?.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }
}
