// @ts-check
// The solvers, as WebAssembly in a worker, so that the page stays alive while they search.

/**
 * @typedef {object} Job
 * @property {string} problem
 * @property {string} input
 * @property {string[]} solvers  each with any rules off, as in `book:no-skip-equal`
 * @property {boolean} counts
 *
 * @typedef {{seconds: number, nodes: number, measuresRules: boolean}} Terms  0 nodes is no limit
 * @typedef {{type: string}[]} Lines  engine.h says which
 * @typedef {{searches: number, nodes: number}} Progress
 * @typedef {{text: string} | {progress: Progress} | {trap: string}} Reply
 *
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(count: number, size: number) => number} calloc
 * @property {() => void} engine_describe
 * @property {(...numbers: number[]) => void} engine_study
 */

/** The whole program of the worker. It is sent there as text, so it names nothing of the page. */
function serveRequests() {
  const MILLISECONDS_PER_REPORT = 100;
  const reply = (/** @type {Reply} */ message) => postMessage(message);
  /** @type {Promise<WebAssembly.Module>} */
  let compiled;
  /** @type {EngineExports} */
  let engine;
  let written = "";
  let reported = 0;

  /** @type {Record<string, (...numbers: number[]) => void>} */
  const env = {
    worker_write(start, length) {
      written += new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start, length));
    },
    worker_progress(searches, nodes) {
      if (performance.now() < reported + MILLISECONDS_PER_REPORT) return;
      reported = performance.now();
      reply({ progress: { searches, nodes } });
    },
  };

  /** @type {(clock: number, precision: bigint, result: number) => number} */
  const readClock = (_clock, _precision, result) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(engine.memory.buffer).setBigUint64(result, nanoseconds, true);
    return 0;
  };

  // Of the system, the library wants only the time. The C library links in calls on files too.
  const NO_SUCH_FILE = 8;
  const system = new Proxy({}, {
    get: (_, name) => (name === "clock_time_get" ? readClock : () => NO_SUCH_FILE),
  });

  /**
   * Copies a text into the module, with a 0 after it.
   * @param {string} text
   */
  function pass(text) {
    const bytes = new TextEncoder().encode(text);
    const start = engine.calloc(bytes.length + 1, 1);
    new Uint8Array(engine.memory.buffer).set(bytes, start);
    return start;
  }

  /** @param {Job & Terms} request */
  function study({ problem, solvers, input, counts, measuresRules, seconds, nodes }) {
    // A 0 would end the text early, so the reader gets another stray character to refuse.
    const texts = [problem, solvers.map((name) => `${name},`).join(""), input.replaceAll("\0", "\x01")];
    engine.engine_study(...texts.map(pass), Number(counts), Number(measuresRules), seconds, nodes);
  }

  onmessage = async ({ data: { bytes, request } }) => {
    try {
      compiled ??= WebAssembly.compile(bytes);
      const imports = { env, wasi_snapshot_preview1: system };
      const { exports } = await WebAssembly.instantiate(await compiled, imports);
      engine = /** @type {EngineExports} */ (exports);
      [written, reported] = ["", performance.now()];
      engine._initialize();
      if (request) study(request);
      else engine.engine_describe();
      reply({ text: written });
    } catch (error) {
      reply({ trap: String(error) });
    }
  };
}

/** Runs one request at a time. A new one stops the last. */
class Engine {
  /** @param {string} base64  the module */
  constructor(base64) {
    const characters = atob(base64);
    this.bytes = new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
    const source = new Blob([`(${serveRequests})()`], { type: "text/javascript" });
    this.address = URL.createObjectURL(source);
    this.worker = new Worker(this.address);
    /** @type {((lines?: Lines) => void) | undefined} of the request that is running */
    this.settle = undefined;
  }

  /** A busy worker hears no message, so it is ended, and another takes its place. */
  stop() {
    if (!this.settle) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = new Worker(this.address);
    this.settle();
  }

  /**
   * @param {Job & Terms} [request]  or none, to have the problems described
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Lines | undefined>}  nothing, if it was stopped
   */
  run(request, onProgress) {
    this.stop();
    return new Promise((resolve) => {
      const settle = (this.settle = (lines) => {
        this.settle = undefined;
        resolve(lines);
      });
      const fail = (/** @type {string} */ cause) => {
        const failure = { type: "error", message: say("trap", { cause }) };
        settle([failure]);
      };
      this.worker.onerror = ({ message }) => fail(message);
      this.worker.onmessage = (/** @type {{data: Reply}} */ { data }) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("trap" in data) fail(data.trap);
        else settle(parseLines(data.text));
      };
      this.worker.postMessage({ bytes: this.bytes, request });
    });
  }
}
