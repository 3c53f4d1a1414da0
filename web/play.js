// The game in the page of `play --html`. The page stands alone, so it finds the values itself, from
// the patterns in `game`.

const misere = game.rules === "misere";
const byId = (id) => document.getElementById(id);

// A position is the set of its marked darts. A pattern that fills is a sink, a source or a cell.
const maskOf = (darts) => darts.reduce((mask, dart) => mask | (1 << dart), 0);
const through = (patterns) =>
  game.darts.map((_, dart) => patterns.filter((p) => p.includes(dart)).map(maskOf));
const forbidden = through(game.forbidden);
const winning = through(game.winning);
function fills(patterns, marks) {
  for (const pattern of patterns) if ((pattern & marks) === pattern) return true;
  return false;
}
const isOpen = (marks, dart) => (marks & (3 << (dart & ~1))) === 0;
const isLegal = (marks, dart) =>
  isOpen(marks, dart) && !fills(forbidden[dart], marks | (1 << dart));
const completes = (marks, dart) => fills(winning[dart], marks | (1 << dart));
const legalDarts = (marks) => [...game.darts.keys()].filter((dart) => isLegal(marks, dart));
const canComplete = (marks) =>
  game.darts.some((_, dart) => isOpen(marks, dart) && completes(marks, dart));

const steps = game.darts.map((_, dart) => 3 ** (dart >> 1) * (1 + (dart & 1)));
const known = new Uint8Array(3 ** (game.darts.length / 2));
const endValue = misere ? 1 : 0;
function nimber(marks, index) {
  if (known[index]) return known[index] - 1;
  let seen = 0;
  for (let dart = 0; dart < steps.length; ++dart) {
    if (!isLegal(marks, dart)) continue;
    const after = marks | (1 << dart);
    if (completes(marks, dart)) seen |= 1 << endValue;
    else if (game.rules !== "no-death" || !canComplete(after)) {
      seen |= 1 << nimber(after, index + steps[dart]);
    }
  }
  const value = seen === 0 ? endValue : 31 - Math.clz32(~seen & (seen + 1));
  known[index] = value + 1;
  return value;
}
// Null after a death move under no-death rules.
function valueAfter(marks, dart) {
  if (completes(marks, dart)) return endValue;
  const after = marks | (1 << dart);
  if (game.rules === "no-death" && canComplete(after)) return null;
  return nimber(after, steps.reduce((index, step, d) => index + ((after >> d) & 1) * step, 0));
}

let line = [];
const marksNow = () => maskOf(line);
const cellIsComplete = () => line.length > 0 && completes(marksNow(), line.at(-1));
const movesNow = () => (cellIsComplete() ? [] : legalDarts(marksNow()));
const toMove = () => (game.played.length + line.length) % 2;
const isYours = () => byId("side").value === "2" || Number(byId("side").value) === toMove();
const nameOf = (move) => nameOfMove(game.vertices, move);

function bestDart() {
  const marks = marksNow();
  const rank = (dart) => {
    if (valueAfter(marks, dart) === 0) return completes(marks, dart) ? 0 : 1;
    return completes(marks, dart) || canComplete(marks | (1 << dart)) !== misere ? 3 : 2;
  };
  return movesNow().reduce((best, dart) => (rank(dart) < rank(best) ? dart : best));
}

function draw() {
  const svg = byId("board");
  const arrows = [...game.played, ...line.map((dart) => game.darts[dart])];
  const has = (moves, from, to) => moves.some(([u, v]) => u === from && v === to);
  const goesRound = (cell, way) =>
    cell.every((vertex, i) => has(arrows, vertex, cell[(i + way) % cell.length]));
  const inPlay = [...arrows, ...legalDarts(marksNow()).map((dart) => game.darts[dart])];
  drawBoard(svg, {
    ...game,
    arrows,
    completed: game.cells.filter((cell) => goesRound(cell, 1) || goesRound(cell, cell.length - 1)),
    unmarkable: game.edges.filter(([u, v]) => !has(inPlay, u, v) && !has(inPlay, v, u)),
  });
  const box = svg.getBBox();
  svg.setAttribute("viewBox", [box.x - 25, box.y - 25, box.width + 50, box.height + 50].join(" "));
  for (const dart of movesNow()) {
    const value = byId("values").checked ? valueAfter(marksNow(), dart) ?? "x" : undefined;
    drawMove(svg, game.vertices, game.darts[dart], value, () => play(dart));
  }
  byId("undo").disabled = line.length === 0;
  byId("moves").textContent = arrows.map((move, i) => `${i + 1}. ${nameOf(move)}`).join("; ");
}

function describe() {
  const players = ["first", "second"];
  const last = line.length > 0 ? `Last move: ${nameOf(game.darts[line.at(-1)])}. ` : "";
  if (movesNow().length === 0) {
    const why = cellIsComplete() ? "A cell is complete" : "No move is left";
    return `${last}${why}: the ${players[misere ? toMove() : 1 - toMove()]} player wins.`;
  }
  const canWin = byId("values").checked &&
    movesNow().some((dart) => valueAfter(marksNow(), dart) === 0);
  const outlook = byId("values").checked
    ? (canWin ? ", and can win" : ", and loses to perfect play")
    : "";
  return `${last}The ${players[toMove()]} player is to move${outlook}.`;
}

function update() {
  const hadFocus = byId("board").contains(document.activeElement);
  if (movesNow().length > 0 && !isYours()) line.push(bestDart());
  draw();
  byId("status").textContent = describe();
  if (hadFocus) (document.querySelector(".move") ?? byId("restart")).focus();
}

function play(dart) {
  line.push(dart);
  update();
}

function undo() {
  do {
    line.pop();
  } while (line.length > 0 && !isYours());
  update();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "u") undo();
});
byId("undo").addEventListener("click", undo);
byId("restart").addEventListener("click", () => {
  line = [];
  update();
});
for (const id of ["side", "values"]) byId(id).addEventListener("change", update);

document.title = byId("title").textContent = `${game.title} (${game.rules} rules)`;
byId("goal").textContent = `Whoever directs a shaded cell all one way round, or else moves last, ${
  misere ? "loses" : "wins"
}.`;
byId("side").value = toMove();
update();
