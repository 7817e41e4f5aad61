// The cases of a run: what their results mean, and one case in full.

/**
 * @typedef {Work & {solver: string, status: string, limit?: string, answer?: string,
 *   judgement?: string, detail?: string, output?: string, errors?: string, repeats?: number,
 *   least_seconds?: number, most_seconds?: number, at_least?: string, best?: number,
 *   program?: string, peak_bytes?: number, peak_bytes_at_most?: number}} Result
 * @typedef {{suite: string, line: number, name: string, problem: string,
 *   verdict: "pass" | "fail" | "undecided" | "skip", description?: string, size?: number,
 *   results: Result[], reason?: string, input?: string,
 *   expected?: string, witness?: string, rerun?: string, caveat?: string, number?: number,
 *   passed_input?: string, passed_rerun?: string, fastest?: string, comparison: string,
 *   place?: string}} Case
 */

const VERDICTS = {
  fail: { rank: 0, sign: "✗", word: "failed" },
  undecided: { rank: 1, sign: "?", word: "undecided" },
  pass: { rank: 2, sign: "✓", word: "passed" },
  skip: { rank: 3, sign: "–", word: "skipped" },
};
const LONGEST_NAME = 80; // a longer one is whole only in its case's details
const MOST_ACCEPTED_SHOWN = 3;

/** @type {Measure} a reduction's search for its options is work that a DFS counts as nodes too */
const ALL_NODES = { ...NODES, of: (work) => work.nodes + (work.build_nodes ?? 0) };

/**
 * @template T, K
 * @param {T[]} things
 * @param {(thing: T) => K} keyOf
 */
function groupBy(things, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const thing of things)
    if (!groups.get(keyOf(thing))?.push(thing)) groups.set(keyOf(thing), [thing]);
  return groups;
}

/** @param {Case} record */
function sourceOf({ suite, line }) {
  return line ? `${suite}:${line}` : suite;
}

/**
 * Gives a `place` to each case whose name, as it is shown, does not tell it from the others.
 * @param {Case[]} records
 */
function placeNamesakes(records) {
  for (const namesakes of groupBy(records, ({ name }) => shorten(name, LONGEST_NAME)).values())
    if (namesakes.length > 1)
      for (const [source, some] of groupBy(namesakes, sourceOf))
        some.forEach((record, i) => {
          record.place = some.length > 1 ? `${source}, case ${record.number ?? i + 1}` : source;
        });
}

/** @param {Case} record */
function caseLabel({ name, place }) {
  return shorten(name, LONGEST_NAME) + (place ? ` (${place})` : "");
}

/**
 * @param {Case} record
 * @param {string} solver
 */
function resultOf(record, solver) {
  return record.results.find((result) => result.solver === solver);
}

/** @param {Result} result */
function finished(result) {
  return result.status === "solved" || result.status === "none";
}

/** @param {Result} result */
function isOurs(result) {
  return !result.judgement && !result.program && result.solver !== "program";
}

/** @param {Result} result */
function isRejected({ judgement }) {
  return judgement !== undefined && judgement !== "AC";
}

/**
 * @param {Case} record
 * @param {string} program
 */
function isFailedBy(record, program) {
  return record.results.some((result) => result.solver === program && isRejected(result));
}

/**
 * Whether the case failed, and no program is to blame.
 * @param {Case} record
 */
function failedByItself(record) {
  return record.verdict === "fail" && !record.results.some(isRejected);
}

/**
 * Whether it gave an answer that stands. Where our solvers disagree, none does.
 * @param {Case} record
 * @param {Result} result
 */
function isRight(record, result) {
  if (!isOurs(result)) return result.judgement === "AC";
  const disputed = failedByItself(record) && answersOf(record).length > 1;
  return finished(result) && !result.detail && !disputed;
}

/**
 * A program under test has a time, but no counts.
 * @param {Result} result
 * @param {Measure} measure
 */
function isMeasured(result, measure) {
  return measure === TIME || isOurs(result);
}

/**
 * @param {Result} result
 * @param {Measure} measure
 */
function showResult(result, measure) {
  if (result.status === "crash") return isOurs(result) ? "crash" : "–";
  const built = measure === ALL_NODES && result.build_nodes;
  const part = built ? ` (${showNumber(built)} to build)` : "";
  return `${finished(result) ? "" : "≥ "}${measure.show(measure.of(result))}${part}`;
}

/** @param {Case} record */
function answersOf(record) {
  const ours = record.results.filter(isOurs);
  return [...new Set(ours.flatMap((result) => result.answer ?? []))];
}

/** @param {Case} record */
function verdictBadge({ verdict, caveat }) {
  const note = caveat && html("span", { class: "quiet" }, ` (${caveat})`);
  return html("b", { class: verdict }, `${VERDICTS[verdict].sign} ${verdict}`, note);
}

/** @param {Result} result  of a program */
function verdictOf(result) {
  return isRejected(result) ? "fail" : result.judgement ? "pass" : "undecided";
}

/** @param {Result} result */
function judgementBadge(result) {
  return html("b", { class: verdictOf(result) }, result.judgement ?? "not judged");
}

/** @param {Result} result */
function showMemory({ peak_bytes: bytes, peak_bytes_at_most: bound }) {
  const mib = ((bytes ?? bound ?? 0) / 2 ** 20).toFixed(1);
  return bytes ? `${mib} MiB` : bound ? `< ${mib} MiB` : "";
}

/**
 * Why a case did not pass. A record's reason names only the first few of a class, so here all are
 * listed by judgement, but for those that do not compile: they fail every case.
 * @param {Case} record
 */
function reasonOf({ reason = "", results }) {
  if (results.filter((result) => !isOurs(result)).length < 2) return reason;
  const rejected = results.filter(isRejected);
  /** @type {(text: string, result: Result) => string} */
  const without = (text, { solver, judgement, detail }) =>
    text.replace(`${solver}: ${judgement}: ${detail}`, "");
  const others = rejected
    .reduce(without, reason)
    .split("; ")
    .filter((part) => part && !/^and \d+ more of the \d+ programs$/.test(part));
  const lists = [...groupBy(rejected, ({ judgement }) => judgement)]
    .filter(([judgement]) => judgement !== "CE")
    .map(([judgement, some]) => `${judgement}: ${some.map(({ solver }) => solver).join(", ")}`);
  return [...others, ...lists].join("; ");
}

/**
 * @param {Result} result
 * @param {string} said  what stands above, and need not be repeated
 */
function describeResult(result, said = "") {
  if (result.judgement === "CE") return "CE · the compiler's words are under Programs";
  const ending = result.limit ? `${result.limit} limit` : result.status;
  const outcome = result.answer ?? (isOurs(result) ? ending : "no answer");
  const { repeats, least_seconds: least = 0, most_seconds: most = 0 } = result;
  const facts = [
    !isOurs(result) && (result.judgement ?? "not judged"),
    outcome,
    result.at_least && `at least ${result.at_least}`,
    result.best !== undefined && `best so far ${result.best}`,
    isMeasured(result, NODES) && showNodes(result),
    showSeconds(TIME.of(result)),
    repeats && `${showSeconds(least)} to ${showSeconds(most)} in ${showCount(repeats, "run")}`,
    showMemory(result),
    !said.includes(result.detail ?? "") && result.detail,
  ];
  return facts.filter((fact) => fact).join(" · ");
}

/** @typedef {[term: string, text: string | undefined, colour?: string]} Entry */

/** @param {Entry[]} entries */
function definitionList(entries) {
  const terms = entries
    .filter(([, text]) => text)
    .flatMap(([term, text, colour]) => [
      html("dt", { class: colour }, term),
      html("dd", { class: colour }, html("pre", {}, text)),
    ]);
  return html("dl", {}, terms);
}

/**
 * Programs that failed come before the others, and of a class the accepted are folded away.
 * @param {Case} record
 * @param {string} [chosen]  a program that comes first, however it did
 * @param {string} said  what stands just above, and need not be repeated
 */
function caseInFull(record, chosen, said = "") {
  const reason = reasonOf(record);
  /** @type {(result: Result) => Entry[]} */
  const entriesOf = (result) => [
    [result.solver, describeResult(result, reason), isRejected(result) ? "fail" : undefined],
    ["its output", result.output],
    ["its errors", result.judgement !== "CE" || result.solver === chosen ? result.errors : ""],
  ];
  const rank = (/** @type {Result} */ result) =>
    isOurs(result) ? 0 : result.solver === chosen ? 1 : isRejected(result) ? 2 : 3;
  const results = [...record.results].sort((a, b) => rank(a) - rank(b));
  const accepted = results.filter((each) => each.judgement === "AC" && each.solver !== chosen);
  const folded = accepted.length > MOST_ACCEPTED_SHOWN ? accepted : [];
  const notKept = "Not kept for this pass. A run of this case alone, with --filter, keeps it.";
  const list = definitionList([
    ["name", shorten(record.name, LONGEST_NAME) !== record.name ? record.name : undefined],
    ["from", sourceOf(record)],
    ["description", record.description],
    ["size", record.size?.toString()],
    ["reason", said.includes(reason) ? undefined : reason],
    ["input", record.input ?? record.passed_input ?? (record.verdict === "pass" ? notKept : "")],
    ["expected", record.expected],
    ["witness", record.witness],
    ...results.filter((result) => !folded.includes(result)).flatMap(entriesOf),
    ["run it again", record.rerun ?? record.passed_rerun],
  ]);
  if (folded.length === 0) return list;
  const summary = html("summary", {}, showCount(folded.length, "more program"));
  const fold = html("details", {}, summary, definitionList(folded.flatMap(entriesOf)));
  return fill(list, {}, [html("dt", {}, "accepted"), html("dd", {}, fold)]);
}
