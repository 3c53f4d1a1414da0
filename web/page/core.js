// Runs the core library in Workers, so that the page never waits for it.

/** @type {(id: string) => string} */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** The core is in the page as gzip in base64. It is compiled once for all Workers. */
const compiled = (async () => {
  const packed = await fetch(`data:application/gzip;base64,${textOf("core").replace(/\s/g, "")}`);
  const bytes = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
})();
const workerScript = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));

// A quarter of the device's memory, where the browser tells it. A tab that takes too much is killed.
const MEMORY = Math.min(2, (Reflect.get(navigator, "deviceMemory") ?? 4) / 4) * 2 ** 30;

/**
 * @typedef {{progress?: {isLastPass: boolean, share: number}}} Progress
 * @typedef {{stopped?: boolean, error?: string}} Ending
 * @typedef {object} Job
 * @property {object} answer The pieces so far, merged.
 * @property {(piece: object) => void} onPiece
 * @property {(answer: object) => void} resolve
 */

class Core {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  #endedAt = -Infinity;
  /** @type {Job[]} */
  #jobs = [];
  /** When the job at work began. */
  since = 0;
  /** @type {Progress["progress"]} */
  progress;

  get isBusy() {
    return this.#jobs.length > 0;
  }

  /**
   * Requests are answered in their order. `onPiece` hears of each piece of the answer as it comes.
   * @template Answer
   * @param {object} request
   * @param {(piece: Partial<Answer>) => void} onPiece
   * @returns {Promise<Answer & Ending>}
   */
  ask(request, onPiece = () => {}) {
    if (!this.isBusy) this.#begin();
    this.start().then((worker) => worker.postMessage({ ...request, memory: MEMORY }));
    return new Promise((resolve) =>
      this.#jobs.push(/** @type {Job} */ ({ answer: {}, onPiece, resolve }))
    );
  }

  /** Makes the Worker, if there is none. */
  start() {
    const starting = this.#worker ??= compiled.then((module) => {
      const worker = new Worker(workerScript);
      worker.onmessage = ({ data }) => this.#worker === starting && this.#hear(data);
      worker.onerror = ({ message }) => this.#worker === starting && this.#hear({ crash: message });
      worker.postMessage(module);
      return worker;
    });
    return starting;
  }

  /**
   * A busy Worker hears no message, so it is ended, and the next request starts another.
   * @param {Ending} ending
   */
  stop(ending = { stopped: true }) {
    if (!this.isBusy) return;
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = null;
    this.#endedAt = performance.now();
    for (const job of this.#jobs.splice(0)) job.resolve({ ...job.answer, ...ending });
  }

  /** Chrome lets an ended Worker run on for two seconds. This waits until it has gone. */
  rested() {
    return new Promise((resolve) => setTimeout(resolve, this.#endedAt + 2000 - performance.now()));
  }

  #begin() {
    this.since = performance.now();
    this.progress = undefined;
  }

  /** @param {{piece?: Progress, done?: boolean, crash?: string}} message */
  #hear({ piece, done, crash }) {
    const [job] = this.#jobs;
    if (done) {
      this.#jobs.shift();
      this.#begin();
      job.resolve(job.answer);
    } else if (!piece) {
      this.stop({ error: `the solver failed in this browser (${crash})` });
    } else {
      this.progress = piece.progress;
      if (piece.progress) return;
      Object.assign(job.answer, piece);
      job.onPiece(piece);
    }
  }
}
