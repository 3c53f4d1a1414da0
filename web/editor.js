// The notebook's editor. It changes `sketch`, and Python answers with a `view` of that sketch, which
// has the cells, the moves and their values. No rule of the game is known here.

function render({ model, el }) {
  const make = (parent, tag, properties = {}) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const root = make(el, "div", { className: "cycles-editor" });
  const bar = make(root, "div", { className: "tools" });
  const button = (textContent, onclick) => make(bar, "button", { textContent, onclick });
  const sketch = () => model.get("sketch");
  const earlier = [];
  let tool = sketch().edges.length > 0 ? "Play" : "Draw";
  let keepsFocus = false;

  function set(name, value) {
    model.set(name, value);
    model.save_changes();
  }

  function change(next) {
    keepsFocus = svg.contains(document.activeElement);
    earlier.push(sketch());
    set("sketch", next);
  }

  const play = (move) => change({ ...sketch(), moves: [...sketch().moves, move] });

  function choose(name) {
    tool = name;
    pad.cancel();
    draw();
  }

  const tools = Object.keys(HINTS).map((name) => button(name, () => choose(name)));
  const best = button("Best move", () => play(model.get("view").best));
  const undo = button("Undo", () => set("sketch", earlier.pop()));
  button("Clear", () => {
    const board = tool === "Play" ? sketch() : { vertices: [], edges: [] };
    change({ ...board, moves: [] });
  });
  const rules = make(bar, "select", {
    ariaLabel: "Rules",
    onchange: () => set("rules", rules.value),
  });
  for (const text of ["standard", "no-death", "misere"]) make(rules, "option", { text });
  const label = make(bar, "label");
  const values = make(label, "input", {
    type: "checkbox",
    onchange: () => set("values", values.checked),
  });
  label.append(" Show values");
  const svg = add(root, "svg", {
    class: "cycles-board",
    role: "group",
    "aria-label": "The board",
    viewBox: frameOf(sketch().vertices, [7, 4]).join(" "),
  });
  const pad = new Pad(svg, { sketch, tool: () => tool, change, draw });
  const status = make(root, "p");
  status.setAttribute("role", "status");
  const hint = make(root, "p");

  function draw() {
    const shown = pad.shown();
    const answer = model.get("view");
    const isCurrent = answer.rules === model.get("rules") &&
      sameJson([shapeOf(answer.sketch), answer.sketch.moves], [shapeOf(shown), shown.moves]);
    const view = isCurrent ? answer : { cells: [], completed: [], unmarkable: [], moves: [] };
    drawBoard(svg, { ...view, ...shown, arrows: shown.moves });
    for (const { move, value } of tool === "Play" ? view.moves : []) {
      const seen = model.get("values") ? value ?? undefined : undefined;
      drawMove(svg, shown.vertices, move, seen, () => play(move));
    }
    pad.drawMarks();
    if (keepsFocus && isCurrent) svg.querySelector(".move")?.focus();
    keepsFocus = keepsFocus && !isCurrent;
    for (const each of tools) each.setAttribute("aria-pressed", each.textContent === tool);
    best.disabled = !view.best;
    undo.disabled = earlier.length === 0;
    rules.value = model.get("rules");
    values.checked = model.get("values");
    if (shown === sketch()) status.textContent = view.status ?? "Waiting for Python…";
    hint.textContent = HINTS[tool];
  }

  for (const name of ["sketch", "view", "rules", "values"]) model.on(`change:${name}`, draw);
  draw();
}

export default { render };
