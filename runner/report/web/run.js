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

/** @param {Case[]} records */
function showNotPassed(records) {
  const notPassed = ["fail", "undecided", "skip"].flatMap((verdict) =>
    records.filter((record) => record.verdict === verdict),
  );
  const listed = notPassed.slice(0, NOT_PASSED_LISTED).map((record, i) => {
    const reason = record.reason && `: ${shorten(record.reason, 160)}`;
    const summary = [verdictBadge(record), " ", caseLabel(record), reason];
    const open = i === 0 && record.verdict === "fail";
    return html("details", { open }, html("summary", {}, summary), caseInFull(record, reason));
  });
  const more = notPassed.length - listed.length;
  const rest = more > 0 && html("p", { class: "quiet" }, `The table has ${showNumber(more)} more.`);
  fill(byId("not-passed"), {}, [listed, rest]).hidden = notPassed.length === 0;
}

/**
 * @param {Case[]} records
 * @param {string[]} problems
 * @param {(matching: Case[]) => void} onChange
 */
function showFilters(records, problems, onChange) {
  const verdicts = Object.keys(VERDICTS);
  const winners = [...new Set(records.flatMap(({ fastest }) => fastest ?? []))].sort();
  const texts = records.map((r) => [r.name, r.suite, r.reason ?? ""].join("\n").toLowerCase());
  const search = html("input", { type: "search", placeholder: "name, file or reason" });
  /** @type {{verdict?: string, problem?: string, fastest?: string}} */
  const chosen = {};
  const apply = (/** @type {typeof chosen} */ choice) => {
    const { verdict, problem, fastest } = Object.assign(chosen, choice);
    const words = search.value.toLowerCase();
    const matches = (/** @type {Case} */ record, /** @type {number} */ i) =>
      (!verdict || record.verdict === verdict) &&
      (!problem || record.problem === problem) &&
      (!fastest || record.fastest === fastest) &&
      texts[i].includes(words);
    onChange(records.filter(matches));
  };
  search.addEventListener("input", () => apply({}));
  byId("filters").append(
    html("label", {}, "Filter ", search),
    menu("Verdict", ["any", ...verdicts], 0, (i) => apply({ verdict: verdicts[i - 1] })),
    menu("Problem", ["any", ...problems], 0, (i) => apply({ problem: problems[i - 1] })),
    menu("Fastest", ["any", ...winners], 0, (i) => apply({ fastest: winners[i - 1] })),
  );
  apply({});
}

function showRun() {
  /** @type {Case[]} */
  const records = [...linesOfType("case"), ...linesOfType("skip")];
  const results = records.flatMap((record) => record.results);
  const namesOf = (/** @type {Result[]} */ some) => [...new Set(some.map(({ solver }) => solver))];
  const ours = namesOf(results.filter(isOurs)).sort();
  const programs = namesOf(results.filter((result) => !isOurs(result))).sort();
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
  showPrograms(records);
  showNotPassed(records);

  const table = new CaseTable(solvers, records);
  const showSizes = sizePlots(solvers, (record) => table.reveal(record));
  const scatter = solvers.length > 1 ? new ScatterPlot(solvers, problems, table) : undefined;
  const solved = figure("solved-against-time");
  const heading = html("div", { class: "controls" }, html("h3", {}, "Cases solved against time"));
  fill(byId("plots"), {}, [scatter?.element, html("div", {}, heading, solved.element)]);
  byId("cases").append(table.element);
  showFilters(records, problems, (matching) => {
    scatter?.show(matching);
    const caption = "Higher and further left is better. Building counts too.";
    solved.show(solvedInTime(matching, solvers), caption);
    showSizes(matching);
    table.show(matching);
  });
}

showRun();
