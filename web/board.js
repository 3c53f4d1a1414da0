// Draws a board in an SVG element, for the page, the notebook's editor and `play --html`. It knows
// no rule of the game.

/**
 * @typedef {number[]} Point x and y, where y is up and a usual edge has length 1.
 * @typedef {{name: string, at: Point, free: boolean}} Dot A vertex.
 * @typedef {number[]} Path An edge, a move or a cell, by the numbers of its vertices.
 * @typedef {{vertices: Dot[], edges: Path[]}} Graph
 * @typedef {{cells: Path[], completed: Path[], unmarkable: Path[], arrows: Path[]}} Marks
 */

const SCALE = 100;
/** @type {(point: Point) => Point} */
const spot = ([x, y]) => [SCALE * x, -SCALE * y];
/** @type {(vertices: Dot[], move: Path) => string} */
const nameOfMove = (vertices, [from, to]) => `${vertices[from].name} to ${vertices[to].name}`;

/** @type {(parent: Element, tag: string, attributes: object, text?: string | number) => SVGElement} */
function add(parent, tag, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.textContent = `${text}`;
  return parent.appendChild(element);
}

/** @type {(parent: Element, at: Point, size: number, fill: string, text: string | number) => void} */
function addText(parent, [x, y], size, fill, text) {
  add(parent, "text", { x, y, "font-size": size, fill }, text);
}

/**
 * From the middle of a move, so much further and so much to the left.
 * @type {(vertices: Dot[], move: Path, shift: Point) => Point}
 */
function along(vertices, move, [further, left]) {
  const [[x0, y0], [x1, y1]] = move.map((vertex) => spot(vertices[vertex].at));
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  return [(x0 + x1) / 2 + further * dx + left * dy, (y0 + y1) / 2 + further * dy - left * dx];
}

/**
 * A name goes in the widest angle between the edges at its vertex.
 * @type {(graph: Graph, vertex: number) => Point}
 */
function placeOfName({ vertices, edges }, vertex) {
  const [x, y] = spot(vertices[vertex].at);
  const angles = edges.filter((edge) => edge.includes(vertex))
    .map(([u, v]) => spot(vertices[u === vertex ? v : u].at))
    .map(([toX, toY]) => Math.atan2(toY - y, toX - x))
    .sort((a, b) => a - b);
  const widths = angles.map((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = widths.indexOf(Math.max(...widths));
  const angle = widest < 0 ? -Math.PI / 2 : angles[widest] + widths[widest] / 2;
  return [x + 22 * Math.cos(angle), y + 22 * Math.sin(angle)];
}

/** @type {(svg: SVGSVGElement, board: Graph & Marks) => void} */
function drawBoard(svg, board) {
  const { vertices } = board;
  /** @type {(list: Path) => Point[]} */
  const spots = (list) => list.map((vertex) => spot(vertices[vertex].at));
  /** @type {(move: Path, places: Point[]) => Point[]} */
  const beside = (move, places) => places.map((place) => along(vertices, move, place));
  /** @type {(points: Point[], stroke: string, width: number) => SVGElement} */
  const addLine = (points, stroke, width) =>
    add(svg, "polyline", { points: points.join(" "), stroke, "stroke-width": width });
  /** @type {(points: Point[], fill: string) => SVGElement} */
  const addShape = (points, fill) => add(svg, "polygon", { points: points.join(" "), fill });

  svg.replaceChildren();
  for (const cell of board.cells) addShape(spots(cell), "#e8edf2").classList.add("cell");
  for (const cell of board.completed) addShape(spots(cell), "#f7dc8f");
  for (const edge of board.edges) addLine(spots(edge), "#111", 1.6);
  for (const edge of board.unmarkable) {
    for (const off of [-3.5, 3.5]) {
      addLine(beside(edge, [[off + 2, 10], [off - 2, -10]]), "#111", 1.8);
    }
  }
  board.arrows.forEach((move, i) => {
    const ink = i % 2 === 0 ? "#0062a3" : "#c44e00";
    addLine(spots(move), ink, 3.2);
    addShape(beside(move, [[13, 0], [-10, 9], [-10, -9]]), ink);
    addText(svg, along(vertices, move, [0, 19]), 14, ink, i + 1);
  });
  vertices.forEach((vertex, i) => {
    if (!vertex) return;
    const [cx, cy] = spot(vertex.at);
    const fill = vertex.free ? "#fff" : "#111";
    add(svg, "circle", { cx, cy, r: 4.5, stroke: "#111", "stroke-width": 1.6, fill });
    addText(svg, placeOfName(board, i), 15, "#111", vertex.name);
  });
}

/** @type {Record<string, Point | undefined>} */
const ARROW_KEYS = { ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowUp: [0, 1] };

/**
 * An arrow to click. A value, if there is one, stands on it, and 0 makes it green.
 * @param {SVGSVGElement} svg
 * @param {Dot[]} vertices
 * @param {Path} move
 * @param {number | string | undefined} value
 * @param {() => void} play
 */
function drawMove(svg, vertices, move, value, play) {
  const valued = value !== undefined;
  const button = add(svg, "g", {
    class: "move" + (valued ? " valued" : "") + (value === 0 ? " good" : ""),
    role: "button",
    tabindex: 0,
    "aria-label": nameOfMove(vertices, move) + (valued ? `, value ${value}` : ""),
  });
  const corners = [[32, 0], [4, 12], [4, -12]].map((place) => along(vertices, move, place));
  add(button, "polygon", { points: corners.join(" ") });
  if (valued) addText(button, along(vertices, move, [13, 0]), 11, "#fff", value);
  button.addEventListener("click", play);
  button.addEventListener("keydown", (event) => {
    const [right, up] = ARROW_KEYS[event.key] ?? [0, 0];
    const way = right - up;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (!way) return play();
    const buttons = [...svg.querySelectorAll("g")];
    buttons.at((buttons.findIndex((each) => each === button) + way) % buttons.length)?.focus();
  });
}
