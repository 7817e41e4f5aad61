// The page of `run` and `report`. runner/report/html.c writes its data.

const NOT_PASSED_LISTED = 20;
const MOST_PROGRAMS_PLOTTED = 4; // a whole class is only in the table of programs

/**
 * One of the text report's tables, with the same cells.
 * @param {"summary" | "programs"} name
 */
function textTable(name) {
  /** @type {{text: string, numeric?: boolean, colour?: string}[][]} */
  const cells = linesOfType("outcome")[0][name];
  const [headings, ...rows] = cells.map((row, i) =>
    row.map(({ text, numeric, colour = "" }) =>
      html(i ? "td" : "th", { class: numeric ? `number ${colour}` : colour }, text),
    ),
  );
  return scrollingTable(headings, rows);
}

/** @param {Case[]} records */
function showVerdicts(records) {
  const tiles = Object.entries(VERDICTS).map(([verdict, { sign, word }]) => {
    const count = records.filter((record) => record.verdict === verdict).length;
    if (verdict === "skip" && count === 0) return "";
    const text = `${sign} ${showNumber(count)} ${word}`;
    return html("div", { class: `tile ${count > 0 ? verdict : "empty"}` }, text);
  });
  byId("verdicts").append(...tiles);
}

/**
 * @typedef {{verdict: string, text: string, unfinished: boolean, baseline?: string,
 *   remarks: string[]}} Outcome
 * @typedef {{suite: string, name: string, worse: boolean, change: string}} Change
 */

/**
 * @param {Outcome} outcome
 * @param {Change[]} changes
 */
function showOutcome({ verdict, text, unfinished, remarks }, changes) {
  const worse = changes.filter((change) => change.worse).length;
  const alarm = (/** @type {string} */ words) => html("div", { class: "tile fail" }, `✗ ${words}`);
  fill(byId("about"), {}, [`crosscover ${linesOfType("header")[0].version}`]);
  fill(byId("verdicts"), {}, [
    unfinished && alarm("the run did not finish"),
    worse > 0 && alarm(`${showNumber(worse)} worse than the baseline`),
  ]);
  fill(byId("outcome"), {}, [
    html("p", { class: verdict }, text),
    remarks.map((remark) => html("p", { class: "quiet" }, remark)),
  ]);
}

/**
 * @param {string} title
 * @param {Change[]} changes
 */
function showChanges(title, changes) {
  const worseFirst = [...changes].sort((a, b) => Number(b.worse) - Number(a.worse));
  const rows = worseFirst.map(({ suite, name, worse, change }) => {
    const cells = [worse ? "WORSE" : "changed", suite, name, change];
    return html("tr", { class: worse && "fail" }, ...cells.map((cell) => html("td", {}, cell)));
  });
  const table = html("div", { class: "scrolls" }, html("table", {}, rows));
  fill(byId("changes"), {}, [html("h2", {}, title), table]).hidden = false;
}

/**
 * Puts these in the place of all but a section's heading.
 * @param {HTMLElement} section
 * @param {(Child | Child[])[]} parts
 */
function refill(section, parts) {
  section.replaceChildren(section.children[0]);
  return fill(section, {}, parts);
}

/**
 * @param {Case[]} records
 * @param {string} [program]  that the filter has chosen
 */
function showNotPassed(records, program) {
  const notPassed = ["fail", "undecided", "skip"].flatMap((verdict) =>
    records.filter((record) => record.verdict === verdict),
  );
  const telling = notPassed.filter((record) => !record.reason || reasonOf(record));
  const listed = telling.slice(0, NOT_PASSED_LISTED).map((record, i) => {
    const reason = record.reason && `: ${shorten(reasonOf(record), 160)}`;
    const summary = html("summary", {}, verdictBadge(record), " ", caseLabel(record), reason);
    const open = i === 0 && record.verdict === "fail";
    return html("details", { open }, summary, caseInFull(record, program, reason));
  });
  const [more, uncompiled] = [telling.length - listed.length, notPassed.length - telling.length];
  const notes = [
    more > 0 && `The table has ${showNumber(more)} more.`,
    uncompiled > 0 &&
      `${showCount(uncompiled, "case")} failed only because a source does not compile.`,
  ].map((note) => note && html("p", { class: "quiet" }, note));
  refill(byId("not-passed"), [listed, notes]).hidden = notPassed.length === 0;
}

/**
 * What the filter's words are looked for in.
 * @param {Case} record
 */
function searchedText({ name, suite, description, reason, results }) {
  const failures = results.filter(isRejected).flatMap((r) => [r.solver, r.judgement, r.detail]);
  return [name, suite, description, reason, ...failures].join("\n").toLowerCase();
}

/**
 * @param {Case[]} records
 * @param {string[]} problems
 * @param {string[]} programs
 * @param {(matching: Case[], program?: string) => void} onChange
 */
function showFilters(records, problems, programs, onChange) {
  const verdicts = Object.keys(VERDICTS);
  const winners = [...new Set(records.flatMap(({ fastest }) => fastest ?? []))].sort();
  const texts = records.map(searchedText);
  const search = html("input", { type: "search", placeholder: "words, in any order" });
  const count = html("span", { id: "matching", class: "quiet" });
  /** @type {{verdict?: string, problem?: string, fastest?: string, program?: string}} */
  const chosen = {};
  const apply = (/** @type {typeof chosen} */ choice) => {
    const { verdict, problem, fastest, program } = Object.assign(chosen, choice);
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (/** @type {Case} */ record, /** @type {number} */ i) =>
      (!verdict || record.verdict === verdict) &&
      (!problem || record.problem === problem) &&
      (!fastest || record.fastest === fastest) &&
      (!program || isFailedBy(record, program)) &&
      words.every((word) => texts[i].includes(word));
    const matching = records.filter(matches);
    count.textContent = `${showNumber(matching.length)} of ${showCount(records.length, "case")}`;
    onChange(matching, program);
  };
  search.addEventListener("input", () => apply({}));
  /** @type {(label: string, key: keyof typeof chosen, choices: string[]) => HTMLElement} */
  const chooser = (label, key, choices) =>
    menu(label, ["any", ...choices], 0, (i) => apply({ [key]: choices[i - 1] }));
  fill(byId("filters"), {}, [
    html("label", {}, "Filter ", search),
    programs.length > 0 && chooser("Failed by", "program", programs),
    chooser("Verdict", "verdict", verdicts),
    chooser("Problem", "problem", problems),
    chooser("Fastest", "fastest", winners),
    count,
  ]);
  apply({});
}

function showRun() {
  /** @type {Case[]} */
  const records = [...linesOfType("case"), ...linesOfType("skip")];
  const results = records.flatMap((record) => record.results);
  const namesOf = (/** @type {Result[]} */ some) => [...new Set(some.map(({ solver }) => solver))];
  const ours = namesOf(results.filter(isOurs)).sort();
  const programs = namesOf(results.filter((result) => !isOurs(result)));
  const hasClass = results.some((result) => result.program);
  const solvers = [...ours, ...(programs.length > MOST_PROGRAMS_PLOTTED ? [] : programs)];
  const problems = [...new Set(records.map(({ problem }) => problem))];
  /** @type {Outcome} */
  const outcome = linesOfType("outcome")[0];
  const changes = linesOfType("change");
  placeNamesakes(records);
  showVerdicts(records);
  showOutcome(outcome, changes);
  if (outcome.baseline) showChanges(outcome.baseline, changes);
  byId("summary").append(textTable("summary"));
  byId("on-nodes").hidden = ours.length === 0;
  if (hasClass) showProgramTotals(records, programs);

  const table = new CaseTable(solvers, records);
  const showSizes = sizePlots(solvers, (record) => table.reveal(record));
  const scatter = solvers.length > 1 ? new ScatterPlot(solvers, problems, table) : undefined;
  const solved = figure("solved-against-time");
  const heading = html("div", { class: "controls" }, html("h3", {}, "Cases solved against time"));
  fill(byId("plots"), {}, [scatter?.element, html("div", {}, heading, solved.element)]);
  byId("cases").append(table.element);
  showFilters(records, problems, programs, (matching, program) => {
    if (hasClass) showGrid(matching, program ? [program] : programs);
    showNotPassed(matching, program);
    scatter?.show(matching);
    const caption = "Higher and further left is better. Building counts too.";
    solved.show(solvedInTime(matching, solvers), caption);
    showSizes(matching);
    table.show(matching);
  });
}

showRun();
