// The state of the page: the steps that can be undone and redone, and what is known of the present
// one. It touches no element, and calls `onChange` when there is something new to show.

/** The least width and height of the picture, in edge lengths. */
const LEAST_FRAME = [4, 4];
/** An instant reply would hide the move that it answers. */
const REPLY_MILLISECONDS = 300;
/** The most seconds that nimbers may be predicted to take on a server, if the page is to find them. */
const PATIENCE = { atOnce: 0.02, unasked: 0.3, asked: 1e9 };

/** @type {(rules: string) => Step} */
const blankStep = (rules) => ({
  sketch: { vertices: [], edges: [], moves: [] },
  rules,
  frame: frameOf([], LEAST_FRAME),
});

/**
 * Widens a frame about its middle, so that the picture stays put for as long as it fits.
 * @type {(frame: number[], vertices: Dot[]) => number[]}
 */
function widened([x, y, width, height], vertices) {
  const middle = [x + width / 2, y + height / 2];
  const [wide, high] = [width, height].map((size, axis) =>
    Math.max(size, ...vertices.map(({ at }) => 2 * Math.abs(spot(at)[axis] - middle[axis]) + 70))
  );
  return [middle[0] - wide / 2, middle[1] - high / 2, wide, high];
}

class Game {
  // With a Worker each, a long solve holds up neither a move nor a download.
  cores = { reader: new Core(), solver: new Core(), writer: new Core() };
  /** @type {Facts} */
  facts = {};
  tool = "Play";
  /** "first", "second" or "both". */
  side = "both";
  showsValues = true;
  #steps = [blankStep("standard")];
  #index = 0;
  #onChange;
  #shownAt = 0;
  #reply = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.cores.solver.start();
  }

  get step() {
    return this.#steps[this.#index];
  }

  isComputersTurn({ view } = this.step) {
    const isOver = !view?.sketch || view.finished;
    return this.tool === "Play" && this.side !== "both" && !isOver && view.toMove !== this.side;
  }

  /**
   * Opens the `board` or the `file` of a request. Returns why it could not, if so.
   * @param {object} request
   */
  async open(request) {
    /** @type {View & Ending} */
    const view = await this.cores.reader.ask({
      ask: "view",
      usualRules: this.step.rules,
      ...request,
    });
    if (view.error || view.stopped) return view.error ?? "reading was stopped";
    const sketch = view.sketch ?? blankStep(view.rules).sketch;
    this.tool = "Play";
    // Otherwise the computer might move before the position has been seen.
    this.side = "both";
    this.#push({ sketch, rules: view.rules, frame: frameOf(sketch.vertices, LEAST_FRAME), view });
  }

  clear() {
    this.tool = "Draw";
    this.#push(blankStep(this.step.rules));
  }

  /** The sketch is shown at once, so that no quick stroke is lost. @param {Sketch} sketch */
  async edit(sketch, rules = this.step.rules) {
    /** @type {Step} */
    const step = { sketch, rules, frame: widened(this.step.frame, sketch.vertices) };
    this.#push(step);
    if (sketch.edges.length === 0) return;
    /** @type {View & Ending} */
    const view = await this.cores.reader.ask({ ask: "view", sketch, rules });
    if (view.error || view.stopped) {
      // What follows a semicolon is advice for the command line.
      const cause = view.error?.replace(/^drawing: /, "").split(";")[0] ?? "reading was stopped";
      step.fault = `${cause}. Move or erase something, or undo`;
    } else {
      step.view = view;
    }
    if (step === this.step) this.solve();
  }

  /** Goes to other moves or rules on the same board. @param {{moves?: Path[], rules?: string}} change */
  async vary(change) {
    const from = this.step;
    if (!from.view) return this.edit(from.sketch, change.rules);
    /** @type {View & Ending} */
    const view = await this.cores.reader.ask({ ask: "view", board: from.view.link, ...change });
    if (from !== this.step || view.stopped) return this.#onChange();
    if (view.error) return this.#learn({ error: view.error });
    const sketch = { ...from.sketch, moves: view.sketch?.moves ?? [] };
    this.#push({ ...from, sketch, rules: view.rules, view: { ...view, notes: from.view.notes } });
  }

  /** @param {Path} move */
  play(move) {
    this.tool = "Play";
    return this.vary({ moves: [...this.step.sketch.moves, move] });
  }

  /**
   * The step that undo (-1) or redo (1) leads to, or -1. They pass over the computer's turns,
   * since it would only move again.
   * @param {number} way
   */
  stepTowards(way) {
    let index = this.#index + way;
    while (this.#steps[index] && this.isComputersTurn(this.#steps[index])) index += way;
    // The first step is only what was there before the page had opened a board.
    return index > 0 && index < this.#steps.length ? index : -1;
  }

  /** @param {number} way */
  travel(way) {
    if (this.stepTowards(way) < 0) return;
    this.#index = this.stepTowards(way);
    this.solve();
  }

  /** @param {Partial<Pick<Game, "tool" | "side" | "showsValues">>} settings */
  set(settings) {
    Object.assign(this, settings);
    if (settings.showsValues && !this.facts.hasNimbers) this.solve(PATIENCE.unasked, this.facts);
    else if (this.facts.stopped && this.isComputersTurn()) this.solve();
    else this.#learn({});
  }

  /**
   * Solves the present step, and ends any solve that is under way.
   * @param {number} patience A value of PATIENCE, for the nimbers.
   * @param {Facts} known
   */
  async solve(patience = PATIENCE.unasked, { proof, winner, best, values, nimber } = {}) {
    const facts = this.facts = { proof, winner, best, values, nimber };
    const { step: { view }, cores: { solver } } = this;
    solver.stop();
    this.#shownAt = performance.now();
    this.#onChange();
    if (!view) return;
    /** @type {(piece: Facts) => void} */
    const hear = (piece) => void (facts === this.facts && this.#learn(piece));
    /** @type {(patience: number, onPiece: typeof hear) => Promise<Facts>} */
    const ask = (patience, onPiece) =>
      solver.ask({ ask: "solve", board: view.link, patience }, onPiece);

    // Nimbers that take a while come second, so that quick play leaves no Workers running on.
    const wantsNimbers = this.showsValues && !this.isComputersTurn();
    let answer = await ask(
      wantsNimbers ? PATIENCE.atOnce : 0,
      (piece) => hear({ ...piece, nimberCost: undefined }),
    );
    if (answer.nimberCost && wantsNimbers) {
      if (patience === PATIENCE.unasked) await solver.rested();
      if (facts === this.facts) answer = await ask(patience, hear);
    }
    if (answer.stopped || answer.error) hear({ stopped: answer.stopped, error: answer.error });
  }

  /** @param {Facts} piece */
  #learn(piece) {
    const facts = Object.assign(this.facts, piece);
    const { best } = facts;
    clearTimeout(this.#reply);
    if (best && this.isComputersTurn()) {
      const wait = this.#shownAt + REPLY_MILLISECONDS - performance.now();
      this.#reply = setTimeout(() => facts === this.facts && this.play(best), wait);
    }
    this.#onChange();
  }

  /** @param {Step} step */
  #push(step) {
    this.#steps.splice(++this.#index, Infinity, step);
    this.solve();
  }
}
