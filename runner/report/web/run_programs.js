// The programs under test: their totals, and a row of judgements for each.

const CELLS_PER_PAGE = 5000;

/** @param {Result} result */
function showMemory({ peak_bytes: bytes, peak_bytes_at_most: bound }) {
  const mib = ((bytes ?? bound ?? 0) / 2 ** 20).toFixed(1);
  return bytes ? `${mib} MiB` : bound ? `< ${mib} MiB` : "";
}

/** @param {Result | undefined} result */
function judgementCell(result) {
  if (!result) return html("td");
  const { judgement, detail } = result;
  const cost = judgement !== "CE" && ` ${showSeconds(TIME.of(result))} ${showMemory(result)}`;
  return html("td", { title: detail && spellOut(detail) }, judgementBadge(result), cost);
}

/** @param {Case[]} records */
function showPrograms(records) {
  const results = records.flatMap((record) => record.results);
  if (!results.some((result) => result.program)) return;
  const theirs = results.filter((each) => !isOurs(each));
  const programs = groupBy(theirs, ({ solver }) => solver);

  const size = Math.ceil(CELLS_PER_PAGE / programs.size);
  const pages = Array.from(
    { length: Math.ceil(records.length / size) },
    (_, i) => `${i * size + 1} to ${Math.min((i + 1) * size, records.length)}`,
  );
  const holder = html("div");
  const show = (/** @type {number} */ page) => {
    const cases = records.slice(page * size, (page + 1) * size);
    const headings = ["program", ...cases.map(caseLabel)].map((text) => html("th", {}, text));
    const rows = [...programs.keys()].map((name) => [
      html("th", {}, name),
      ...cases.map((record) => judgementCell(resultOf(record, name))),
    ]);
    holder.replaceChildren(scrollingTable(headings, rows));
  };
  const compileErrors = [...programs.values()]
    .filter(([{ judgement }]) => judgement === "CE")
    .map(([{ solver, errors }]) =>
      html("details", {}, html("summary", {}, `CE: ${solver}`), html("pre", {}, errors)),
    );
  const chooser = pages.length > 1 && menu("Cases", pages, 0, show);
  const parts = [textTable("programs"), compileErrors, chooser, holder];
  fill(byId("programs"), {}, parts).hidden = false;
  show(0);
}
