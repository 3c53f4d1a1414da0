// Connects the page's controls and its address to the game.

const FIRST_BOARD = "two-story-house";
const MOST_FILE_BYTES = 2 ** 20;

const game = new Game(show);
const pad = new Pad(picture, {
  sketch: () => game.step.sketch,
  tool: () => game.tool,
  change: (sketch) => game.edit(sketch),
  draw: () => showBoard(game, pad),
});
/** The step that is shown, and the fragment that the page itself last gave the address. */
let shownStep = game.step;
let ownLink = "";

function show() {
  if (game.step !== shownStep) {
    shownStep = game.step;
    say("error", "");
    say("saved", "");
    pad.dropStroke();
  }
  showBoard(game, pad);
  showMoves(game);
  showFacts(game);
  showControls(game);
  showProgress(game);
  const link = game.step.view?.link;
  if (link && link !== ownLink) location.replace(ownLink = link);
}

/** Opens a board, or says in an element why not. @type {(request: object, id?: string) => Promise<boolean>} */
async function openBoard(request, id = "error") {
  const error = await game.open(request);
  say(id, error ? asSentence(error) : "");
  return !error;
}

async function openAddress() {
  if (location.hash === ownLink && ownLink) return;
  ownLink = location.hash;
  const error = await game.open({ board: location.hash || FIRST_BOARD });
  if (!error) return;
  // The last board's result could be taken for the link's.
  game.clear();
  say("error", asSentence(error));
}

/** @type {(format: string, ending: string, isProof?: boolean) => Promise<void>} */
async function save(format, ending, isProof = false) {
  const { step: { view }, facts, showsValues } = game;
  const values = facts.hasNimbers ? "nimbers" : facts.winner ? "winners" : "position";
  const shows = isProof ? "proof" : showsValues && game.tool === "Play" ? values : "position";
  /** @type {{text?: string} & Ending} */
  const { text, error } = await game.cores.writer.ask({
    ask: "file",
    board: view?.link,
    format,
    shows,
  });
  if (error) say("saved", asSentence(error));
  if (!text) return;
  const name = view?.name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const download = `${name || "board"}${isProof ? "-proof" : ""}.${ending}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function fillLists() {
  /** @type {Catalog} */
  const { families, boards, rules } = await game.cores.reader.ask({ ask: "catalog" });
  for (const value of rules) make(byId("rules"), "option", { value, text: value });
  const helps = new Map();
  for (const { name, parameters, summary, example } of families) {
    const value = `${name}:${example}`;
    make(byId("families"), "option", { value, text: `${name}: ${summary}` });
    helps.set(value, `${name}:${parameters} is ${summary}. Change it in the box, and press Open.`);
  }
  for (const value of boards) make(byId("boards"), "option", { value, text: value });
  control("pick").onchange = () => {
    const text = control("spec").value = control("pick").value;
    say("family-help", helps.get(text) ?? "");
    openBoard({ board: text });
  };
}

function connectChoosers() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("paste"));
  /** Takes the list and the box off a board that is no longer shown. */
  const forgetChoice = () => {
    control("pick").value = control("spec").value = "";
    say("family-help", "");
  };
  /** @type {(blob: Blob, file: string) => Promise<void>} */
  const openFile = async (blob, file) => {
    if (blob.size > MOST_FILE_BYTES) {
      return say("paste-error", "The page reads at most 1 MiB. Give this file to the command.");
    }
    const bytes = [...new Uint8Array(await blob.arrayBuffer())];
    if (!await openBoard({ bytes, file }, "paste-error")) return;
    forgetChoice();
    dialog.close();
  };
  byId("choose").onsubmit = (event) => {
    event.preventDefault();
    const text = control("spec").value.trim();
    if (!control("pick").value.startsWith(`${text.split(":")[0]}:`)) say("family-help", "");
    control("pick").value = "";
    if (text) openBoard({ board: text });
  };
  byId("new").onclick = () => {
    forgetChoice();
    game.clear();
  };
  byId("show-paste").onclick = () => dialog.showModal();
  byId("close-paste").onclick = () => dialog.close();
  byId("open-paste").onclick = () => openFile(new Blob([control("pasted").value]), "pasted");
  byId("file").onchange = async () => {
    const [file] = control("file").files ?? [];
    if (file) await openFile(file, file.name);
    control("file").value = "";
  };
}

function connectPlay() {
  for (const tool of Object.keys(HINTS)) {
    const onclick = () => {
      pad.cancel();
      game.set({ tool });
    };
    make(byId("tools"), "button", { textContent: tool, onclick });
  }
  control("rules").onchange = () => game.vary({ rules: control("rules").value });
  control("side").onchange = () => {
    pad.cancel();
    game.set({ side: control("side").value, tool: "Play" });
  };
  control("values").onchange = () => game.set({ showsValues: control("values").checked });
  byId("undo").onclick = () => game.travel(-1);
  byId("redo").onclick = () => game.travel(1);
  byId("best").onclick = () => game.facts.best && game.play(game.facts.best);
  byId("restart").onclick = () => game.vary({ moves: [] });
  byId("more").onclick = () =>
    game.solve(PATIENCE[game.facts.winner ? "asked" : "unasked"], game.facts);
  byId("stop").onclick = () => Object.values(game.cores).forEach((core) => core.stop());
  // A finger is wider than an arrow, so a near miss counts.
  picture.onclick = (event) => {
    if (/** @type {Element} */ (event.target).closest(".move")) return;
    const [offers, [x, y]] = [movesOnOffer(game), spot(pad.pointOf(event))];
    const middles = offers.map(({ move }) => along(game.step.sketch.vertices, move, [16, 0]));
    const index = nearest(middles.map((at) => distance(at, [x, y])), SCALE * FINGER_REACH);
    if (index >= 0) game.play(offers[index].move);
  };
  document.onkeydown = (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest("dialog, #spec");
    const key = event.key.toLowerCase();
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    game.travel(key === "y" || event.shiftKey ? 1 : -1);
  };
}

function connectSaving() {
  byId("save-svg").onclick = () => save("svg", "svg");
  byId("save-tikz").onclick = () => save("tikz", "tex");
  byId("save-board").onclick = () => save("board", "board");
  byId("proof-svg").onclick = () => save("svg", "svg", true);
  byId("proof-tikz").onclick = () => save("tikz", "tex", true);
  byId("copy").onclick = async () => {
    control("link").select();
    try {
      await navigator.clipboard.writeText(control("link").value);
      say("saved", "The link is copied.");
    } catch {
      say("saved", "The link is selected. Copy it as you would any text.");
    }
  };
}

connectChoosers();
connectPlay();
connectSaving();
compiled.then(
  () => {
    fillLists();
    openAddress();
    addEventListener("hashchange", openAddress);
    setInterval(() => showProgress(game), 200);
  },
  () =>
    say("turn", "This browser is too old. The page needs Chrome 95, Firefox 113 or Safari 16.4."),
);
