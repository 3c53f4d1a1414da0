// Puts the state of the game in the page's elements. Names go in as text, and never as markup.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** For a button, a list or a field. @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));
const picture = /** @type {SVGSVGElement} */ (document.querySelector("#board"));

/** @type {(parent: Element, tag: string, properties?: object) => HTMLElement} */
const make = (parent, tag, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

/** A screen reader speaks a status each time that it is set. @type {(id: string, text: string) => void} */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Rebuilds an element, and keeps the keyboard's focus on the same move, or else on the first.
 * @type {(element: Element, rebuild: () => void) => void}
 */
function keepingFocus(element, rebuild) {
  const moveOf = (/** @type {Element | null} */ button) => button?.ariaLabel?.split(", value")[0];
  const hadFocus = element.contains(document.activeElement);
  const move = moveOf(document.activeElement);
  rebuild();
  if (!hadFocus) return;
  const buttons = [...element.querySelectorAll("g, button")];
  const next = buttons.find((button) => moveOf(button) === move) ?? buttons[0] ?? element;
  /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
}

/** @type {(game: Game) => {move: Path, value?: number | string}[]} */
function movesOnOffer(game) {
  if (game.tool !== "Play" || game.isComputersTurn()) return [];
  const values = game.showsValues ? game.facts.values : undefined;
  return game.step.view?.moves.map((move, i) => ({ move, value: values?.[i] })) ?? [];
}

/** @type {(game: Game, pad: Pad) => void} */
function showBoard(game, pad) {
  const { sketch, view, frame } = game.step;
  const shown = pad.shown();
  const marks = shown === sketch && view ? view : { cells: [], completed: [], unmarkable: [] };
  picture.setAttribute("viewBox", frame.join(" "));
  picture.classList.toggle("absent", view?.sketch === null && game.tool === "Play");
  picture.classList.toggle("editing", game.tool !== "Play");
  keepingFocus(picture, () => {
    drawBoard(picture, { ...marks, ...shown, arrows: shown.moves });
    for (const { move, value } of movesOnOffer(game)) {
      drawMove(picture, sketch.vertices, move, value, () => game.play(move));
    }
    pad.drawMarks();
  });
}

/** @type {(game: Game) => void} */
function showMoves(game) {
  const { vertices, moves } = game.step.sketch;
  const offers = movesOnOffer(game);
  say("played", moves.map((move, i) => `${i + 1}. ${nameOfMove(vertices, move)}`).join("; "));
  say("legend", legendText(offers.flatMap(({ value }) => value ?? [])));
  keepingFocus(byId("moves"), () => {
    byId("moves").replaceChildren();
    for (const { move, value } of offers) {
      const name = nameOfMove(vertices, move);
      const button = make(byId("moves"), "button", {
        textContent: name,
        ariaLabel: value === undefined ? name : `${name}, value ${value}`,
        className: value === 0 ? "good" : "",
        onclick: () => game.play(move),
      });
      if (value !== undefined) make(button, "b", { textContent: value });
    }
  });
}

/** @type {(game: Game) => void} */
function showFacts({ step, facts, side, showsValues, tool }) {
  const { view } = step;
  const cost = facts.winnerCost ?? (showsValues ? facts.nimberCost : undefined);
  say("turn", turnText(step, facts, tool === "Play" ? side : "both"));
  say("verdict", verdictText(view, facts, showsValues));
  byId("status").classList.toggle("fault", Boolean(step.fault || facts.error));
  say("notes", view?.notes.map(asSentence).join(" ") ?? "");
  say("cost", cost ? costText(view, facts) : "");
  say("command", cost?.possible ? "" : cost?.command ?? "");
  byId("more").hidden = !cost?.possible && !facts.stopped;
  say("more", facts.winner ? "Find the nimbers" : "Find the winner");

  say("proof-text", view ? proofText(view, facts) : "There is no board yet.");
  say("proof-mark", facts.proof ? ": found" : facts.proof === null ? ": none" : "");
  const svg = facts.proof?.picture;
  byId("proof-picture").hidden = !svg;
  // As an image, a picture can run no script.
  if (svg) control("proof-image").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @type {(game: Game) => void} */
function showControls(game) {
  const { view, rules, sketch } = game.step;
  document.title = view ? `${view.name}: the Game of Cycles` : "The Game of Cycles";
  say("name", view?.name ?? "drawing");
  say("size", view?.size ?? "");
  for (const button of byId("tools").children) {
    button.setAttribute("aria-pressed", `${button.textContent === game.tool}`);
  }
  say("hint", hintText(game.step, game.tool));
  say("keys", game.tool === "Play" ? "" : "With keys: the arrows move a ring, and Enter clicks.");
  control("rules").value = rules;
  control("side").value = game.side;
  control("values").checked = game.showsValues;
  control("undo").disabled = game.stepTowards(-1) < 0;
  control("redo").disabled = game.stepTowards(1) < 0;
  control("best").disabled = !game.facts.best || game.isComputersTurn();
  control("restart").disabled = sketch.moves.length === 0;
  for (const id of ["copy", "save-board"]) control(id).disabled = !view;
  for (const id of ["save-svg", "save-tikz"]) control(id).disabled = !view?.sketch;
  control("link").value = view ? location.href.split("#")[0] + view.link : "";
}

/** Shows the work that has lasted long enough to be noticed. @type {(game: Game) => void} */
function showProgress({ cores, facts }) {
  const NOTICED_MILLISECONDS = 400;
  const age = (/** @type {Core} */ core) => performance.now() - core.since;
  const core = Object.values(cores).find((each) => each.isBusy && age(each) > NOTICED_MILLISECONDS);
  byId("work").hidden = !core;
  if (!core) return;
  const { isLastPass, share } = core.progress ?? {};
  const what = core === cores.reader
    ? "Reading the board"
    : core === cores.writer
    ? "Making the file"
    : `Finding the ${facts.winner ? "nimbers" : "winner"}`;
  const pass = share === undefined
    ? ""
    : isLastPass
    ? ": valuing positions"
    : ": listing positions";
  say("work-text", `${what}${pass} (${Math.round(age(core) / 1000)} s)`);
  // Only the last pass knows how much work there is.
  if (isLastPass) byId("bar").setAttribute("value", `${share}`);
  else byId("bar").removeAttribute("value");
}
