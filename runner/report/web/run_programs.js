// The programs under test: their totals, and a row of judgements for each.

const CELLS_PER_PAGE = 5000;

/**
 * The case in a dialog, which gives the focus back to what opened it.
 * @param {Case} record
 * @param {string} program  whose result comes first
 */
function openCase(record, program) {
  const close = button("Close", () => dialog.close());
  const heading = html("h3", {}, verdictBadge(record), " ", caseLabel(record));
  const parts = [html("div", { class: "controls" }, close, heading), caseInFull(record, program)];
  const dialog = html("dialog", { "aria-label": spellOut(caseLabel(record)) }, parts);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {Case[]} records
 * @param {string[]} programs  in the order of the text report's table
 */
function showProgramTotals(records, programs) {
  const totals = textTable("programs");
  const lastCells = totals.querySelectorAll("td:last-child");
  const failures = programs.map((name) => records.find((record) => isFailedBy(record, name)));
  const compileErrors = programs.flatMap((program, i) => {
    const { judgement, errors } = (failures[i] && resultOf(failures[i], program)) ?? {};
    const summary = html("summary", {}, `CE: ${program}`);
    return judgement === "CE" ? html("details", {}, summary, html("pre", {}, errors)) : [];
  });
  failures.forEach((record, i) => {
    if (!record || !lastCells[i].textContent) return;
    const open = () => openCase(record, programs[i]);
    lastCells[i].replaceChildren(button(caseLabel(record), open, { class: "plain" }));
  });
  fill(byId("programs"), {}, [totals, compileErrors]).hidden = false;
}

/**
 * @param {Case} record
 * @param {string} program
 */
function judgementCell(record, program) {
  const result = resultOf(record, program);
  if (!result) return html("td");
  const title = spellOut(`${program} on ${caseLabel(record)}: ${describeResult(result)}`);
  const attributes = { class: "plain", title, tabindex: -1 };
  const opener = button(result.judgement ?? "?", () => openCase(record, program), attributes);
  return html("td", { class: verdictOf(result) }, opener);
}

/**
 * Makes the grid one stop for Tab, not hundreds. The arrow keys move within it.
 * @param {HTMLElement} grid
 */
function moveByArrows(grid) {
  const rows = [...grid.querySelectorAll("tbody tr")]
    .map((row) => [...row.querySelectorAll("button")])
    .filter((openers) => openers.length > 0);
  if (rows.length === 0) return;
  let current = rows[0][0];
  [grid.tabIndex, current.tabIndex] = [-1, 0];
  grid.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    [current.tabIndex, target.tabIndex] = [-1, 0];
    current = target;
  });
  /** @type {(down: number, right: number) => () => void} */
  const move = (down, right) => () => {
    const y = rows.findIndex((openers) => openers.includes(current));
    const row = rows[y + down] ?? rows[y];
    const x = Math.max(0, Math.min(rows[y].indexOf(current) + right, row.length - 1));
    row[x].focus({ preventScroll: true });
    row[x].scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  onKeys(grid, {
    ArrowUp: move(-1, 0),
    ArrowDown: move(1, 0),
    ArrowLeft: move(0, -1),
    ArrowRight: move(0, 1),
    Home: move(0, -Infinity),
    End: move(0, Infinity),
  });
}

/**
 * @param {Case[]} records
 * @param {string[]} programs
 */
function showGrid(records, programs) {
  const size = Math.ceil(CELLS_PER_PAGE / programs.length);
  const pages = Array.from(
    { length: Math.ceil(records.length / size) },
    (_, i) => `${i * size + 1} to ${Math.min((i + 1) * size, records.length)}`,
  );
  const holder = html("div");
  const show = (/** @type {number} */ page) => {
    const cases = records.slice(page * size, (page + 1) * size);
    const headings = cases.map((record) => html("th", {}, html("span", {}, caseLabel(record))));
    const rows = programs.map((program) => [
      html("th", { scope: "row" }, program),
      ...cases.map((record) => judgementCell(record, program)),
    ]);
    const grid = scrollingTable([html("th", {}, "program"), ...headings], rows);
    moveByArrows(grid);
    holder.replaceChildren(grid);
  };
  const hint = html("p", { class: "quiet" }, "A judgement opens its case. The arrow keys move.");
  const chooser = pages.length > 1 && menu("Cases", pages, 0, show);
  refill(byId("grid"), [hint, chooser, holder]).hidden = records.length === 0;
  show(0);
}
