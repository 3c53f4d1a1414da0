// The notebook's editor. It changes `sketch`, and Python answers with a `view` of that sketch, which
// has the cells, the moves and their values. No rule of the game is known here.

const HINTS = {
  Draw: "Drag to draw an edge. It joins the vertices where it starts and ends, or makes new ones.",
  Move: "Drag a vertex.",
  Erase: "Click a vertex or an edge.",
  Free: "Click a vertex to make it hollow, so that it may be a sink or a source, or to undo that.",
  Play: "Click an arrow to direct its edge. A value is the nimber after that move: 0 wins.",
};
// In edge lengths: the grid that points keep to, and how near a click must be.
const GRID = 0.25;
const REACH = 0.18;

const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
const onGrid = (point) => point.map((value) => GRID * Math.round(value / GRID));

function distanceToEdge(point, [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy);
  const inside = Math.min(1, Math.max(0, share));
  return distance(point, [x0 + inside * dx, y0 + inside * dy]);
}

// The index of the least distance, if that is within reach, and else -1.
function nearest(distances) {
  const least = Math.min(...distances);
  return least <= REACH ? distances.indexOf(least) : -1;
}

const vertexAt = (sketch, point) => nearest(sketch.vertices.map(({ at }) => distance(at, point)));

function freshName(vertices) {
  for (let i = 0;; ++i) {
    const name = String.fromCharCode(97 + i % 26) + (i < 26 ? "" : Math.floor(i / 26));
    if (vertices.every((vertex) => vertex.name !== name)) return name;
  }
}

// A new vertex on an edge cuts that edge in two.
function vertexFor(sketch, point) {
  const found = Math.max(vertexAt(sketch, point), vertexAt(sketch, onGrid(point)));
  if (found >= 0) return found;
  const cut = edgeAt(sketch, point);
  const vertex = sketch.vertices.length;
  sketch.vertices.push({ name: freshName(sketch.vertices), at: onGrid(point), free: false });
  if (cut >= 0) sketch.edges.splice(cut, 1, ...sketch.edges[cut].map((end) => [end, vertex]));
  return vertex;
}

function edgeAt({ vertices, edges }, point) {
  return nearest(edges.map(([u, v]) => distanceToEdge(point, vertices[u].at, vertices[v].at)));
}

// What each tool does to a sketch, when the pointer has gone from one point to another.
const EDITS = {
  Draw(sketch, from, to) {
    const [u, v] = [vertexFor(sketch, from), vertexFor(sketch, to)];
    const isThere = sketch.edges.some((edge) => edge.includes(u) && edge.includes(v));
    if (u !== v && !isThere) sketch.edges.push([u, v]);
  },
  Move(sketch, from, to) {
    const vertex = sketch.vertices[vertexAt(sketch, from)];
    if (vertex && distance(from, to) > REACH / 2 && vertexAt(sketch, onGrid(to)) < 0) {
      vertex.at = onGrid(to);
    }
  },
  Erase(sketch, from) {
    const [vertex, edge] = [vertexAt(sketch, from), edgeAt(sketch, from)];
    if (vertex >= 0) {
      sketch.vertices.splice(vertex, 1);
      sketch.edges = sketch.edges.filter((ends) => !ends.includes(vertex))
        .map((ends) => ends.map((end) => end > vertex ? end - 1 : end));
    } else if (edge >= 0) {
      sketch.edges.splice(edge, 1);
    }
  },
  Free(sketch, from) {
    const vertex = sketch.vertices[vertexAt(sketch, from)];
    if (vertex) vertex.free = !vertex.free;
  },
};

// Room for the board, and for more to be drawn.
function frameOf(vertices) {
  const spots = vertices.length > 0 ? vertices.map(({ at }) => spot(at)) : [[0, 0]];
  const [[x, width], [y, height]] = [7, 4].map((least, axis) => {
    const values = spots.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(high - low + SCALE, least * SCALE);
    return [(low + high - size) / 2, size];
  });
  return [x, y, width, height].join(" ");
}

function render({ model, el }) {
  const make = (parent, tag, properties = {}) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const root = make(el, "div", { className: "cycles-editor" });
  const bar = make(root, "div", { className: "tools" });
  const button = (textContent, onclick) => make(bar, "button", { textContent, onclick });
  const sketch = () => model.get("sketch");
  const earlier = [];
  let tool = sketch().edges.length > 0 ? "Play" : "Draw";
  let drag = null;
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
  const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const shapeOf = ({ vertices, edges }) => [vertices.map(({ at, free }) => [at, free]), edges];

  // Moves belong to the board that they were played on, so an edit takes them away.
  function edited() {
    const next = structuredClone(sketch());
    EDITS[tool](next, drag.from, drag.to);
    return sameJson(shapeOf(next), shapeOf(sketch())) ? sketch() : { ...next, moves: [] };
  }

  function choose(name) {
    tool = name;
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
    viewBox: frameOf(sketch().vertices),
  });
  const status = make(root, "p");
  status.setAttribute("role", "status");
  const hint = make(root, "p");

  function draw() {
    const shown = drag ? edited() : sketch();
    const answer = model.get("view");
    const isCurrent = answer.rules === model.get("rules") &&
      sameJson([shapeOf(answer.sketch), answer.sketch.moves], [shapeOf(shown), shown.moves]);
    const view = isCurrent ? answer : { cells: [], completed: [], unmarkable: [], moves: [] };
    drawBoard(svg, { ...view, ...shown, arrows: shown.moves });
    for (const { move, value } of tool === "Play" ? view.moves : []) {
      const seen = model.get("values") ? value ?? undefined : undefined;
      drawMove(svg, shown.vertices, move, seen, () => play(move));
    }
    if (keepsFocus && isCurrent) svg.querySelector(".move")?.focus();
    keepsFocus = keepsFocus && !isCurrent;
    for (const each of tools) each.setAttribute("aria-pressed", each.textContent === tool);
    best.disabled = !view.best;
    undo.disabled = earlier.length === 0;
    rules.value = model.get("rules");
    values.checked = model.get("values");
    if (!drag) status.textContent = view.status ?? "Waiting for Python…";
    hint.textContent = HINTS[tool];
  }

  function pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(svg.getScreenCTM().inverse());
    return [x / SCALE, -y / SCALE];
  }

  svg.onpointerdown = (event) => {
    if (tool === "Play" || event.button !== 0) return;
    svg.setPointerCapture(event.pointerId);
    drag = { from: pointOf(event), to: pointOf(event) };
    draw();
  };
  svg.onpointermove = (event) => {
    if (!drag) return;
    const { left, right, top, bottom } = svg.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    // A vertex outside the frame could not be seen, or be reached again.
    if (x > left && x < right && y > top && y < bottom) drag.to = pointOf(event);
    draw();
  };
  svg.onpointerup = () => {
    if (!drag) return;
    const next = edited();
    drag = null;
    if (next !== sketch()) change(next);
    draw();
  };
  svg.onpointercancel = () => {
    drag = null;
    draw();
  };
  for (const name of ["sketch", "view", "rules", "values"]) model.on(`change:${name}`, draw);
  draw();
}

export default { render };
