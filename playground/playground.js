// @ts-check
// Starts the page. Its address says what it shows, so a teacher can hand out a link:
// #step=3, or #problem=cake&input=100%202&solvers=book,dlx&goal=count. Either may have &lang=zh.

/** @param {Record<string, string>} keys */
function addressOf(keys) {
  return `#${new URLSearchParams({ ...keys, lang: language })}`;
}

/** @param {Job} job */
function addressOfJob({ problem, input, solvers, counts }) {
  return addressOf({ problem, solvers: solvers.join(","), goal: counts ? "count" : "solve", input });
}

/**
 * What the address leaves out is as in the problem's first example.
 * @param {URLSearchParams} keys
 * @param {Workbench} workbench
 * @returns {Job}
 */
function jobAt(keys, workbench) {
  const example = Object.values(EXAMPLES).find(({ problem }) => problem === keys.get("problem"));
  const usual = workbench.usualJob(example ?? EXAMPLES.pile);
  if (!example) return usual;
  return {
    problem: usual.problem,
    input: keys.get("input") ?? usual.input,
    solvers: keys.get("solvers")?.split(",").filter(Boolean) ?? usual.solvers,
    counts: keys.has("goal") || keys.has("input") ? keys.get("goal") === "count" : usual.counts,
  };
}

/** Where each of the two tabs was left. */
const tabs = { lesson: "#step=1", freePlay: "#problem=sticks" };

/**
 * @param {string} address
 * @param {Language} wanted
 */
function inLanguage(address, wanted) {
  const keys = new URLSearchParams(address.slice(1));
  keys.set("lang", wanted);
  return `#${keys}`;
}

/** @param {keyof typeof tabs} current */
function showHeader(current) {
  const goTo = (/** @type {keyof typeof tabs} */ tab, wanted = language) => () => {
    location.hash = inLanguage(tabs[tab], wanted);
  };
  document.documentElement.lang = language;
  document.title = byId("title").textContent = say("title");
  byId("about").textContent = say("about");
  byId("tabs").replaceChildren(
    button(say("lesson"), goTo("lesson"), { "aria-pressed": String(current === "lesson") }),
    button(say("freePlay"), goTo("freePlay"), { "aria-pressed": String(current === "freePlay") }),
    button(say("otherLanguage"), goTo(current, language === "zh" ? "en" : "zh"), { id: "language" }),
  );
}

/**
 * @param {Engine} engine
 * @param {ProblemFacts[]} problems
 */
function showAddress(engine, problems) {
  const keys = new URLSearchParams(location.hash.slice(1));
  const tab = keys.has("problem") ? "freePlay" : "lesson";
  if (keys.has("lang")) language = keys.get("lang") === "zh" ? "zh" : "en";
  tabs[tab] = location.hash;
  showHeader(tab);
  byId("lesson").hidden = byId("onward").hidden = tab !== "lesson";
  byId("workbench").hidden = tab === "lesson";
  const workbench = new Workbench(engine, problems, (job, replaces) => {
    if (tab !== "freePlay") return;
    // Back then restores a text that has been replaced.
    history[replaces ? "pushState" : "replaceState"](null, "", (tabs.freePlay = addressOfJob(job)));
  });
  if (tab === "freePlay") {
    workbench.load(jobAt(keys, workbench));
    workbench.run();
  } else {
    const step = Number(keys.get("step")) - 1;
    showLesson(step in LESSON ? step : 0, workbench, (place) => {
      location.hash = addressOf({ step: String(place + 1) });
    });
  }
  return workbench;
}

async function startPlayground() {
  const engine = new Engine(MODULE);
  const lines = (await engine.run()) ?? [];
  const [error] = linesOfType("error", lines);
  if (error) {
    byId("about").textContent = error.message;
    return;
  }
  const problems = linesOfType("problem", lines);
  let workbench = showAddress(engine, problems);
  addEventListener("hashchange", () => {
    workbench.halt();
    workbench = showAddress(engine, problems);
  });
}

startPlayground();
