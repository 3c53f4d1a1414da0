// Edits a sketch of a board by mouse, finger or keyboard, for the page and the notebook's editor.
// It follows board.js.

/**
 * @typedef {Graph & {moves: Path[]}} Sketch
 * @typedef {{from: Point, to: Point, reach: number}} Stroke `reach` is how near is near enough.
 */

/** @type {Record<string, string>} */
const HINTS = {
  Draw: "Drag to draw an edge. It joins the vertices where it starts and ends, or makes new ones.",
  Move: "Drag a vertex.",
  Erase: "Click a vertex or an edge.",
  Free: "Click a vertex to make it hollow, so that it may be a sink or a source, or to undo that.",
  Play: "Click an arrow to direct its edge. A value is the nimber after that move: 0 wins.",
};
// In edge lengths: the grid that points keep to, and how near a mouse and a finger must come.
const GRID = 0.25;
const REACH = 0.18;
const FINGER_REACH = 0.26;

/** @type {(one: Point, other: Point) => number} */
const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
/** @type {(point: Point) => Point} */
const onGrid = (point) => point.map((value) => GRID * Math.round(value / GRID));
/** @type {(one: unknown, other: unknown) => boolean} */
const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @type {(graph: Graph) => unknown} */
const shapeOf = ({ vertices, edges }) => [vertices.map(({ at, free }) => [at, free]), edges];

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToEdge(point, [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy);
  const inside = Math.min(1, Math.max(0, share));
  return distance(point, [x0 + inside * dx, y0 + inside * dy]);
}

/**
 * The index of the least distance, if that is within reach, and else -1.
 * @type {(distances: number[], reach: number) => number}
 */
function nearest(distances, reach) {
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/** @type {(graph: Graph, point: Point, reach: number) => number} */
const vertexAt = ({ vertices }, point, reach) =>
  nearest(vertices.map(({ at }) => distance(at, point)), reach);

/** @type {(graph: Graph, point: Point, reach: number) => number} */
const edgeAt = ({ vertices, edges }, point, reach) =>
  nearest(edges.map(([u, v]) => distanceToEdge(point, vertices[u].at, vertices[v].at)), reach);

/** @type {(vertices: Dot[]) => string} */
function freshName(vertices) {
  for (let i = 0;; ++i) {
    const name = String.fromCharCode(97 + i % 26) + (i < 26 ? "" : Math.floor(i / 26));
    if (vertices.every((vertex) => vertex.name !== name)) return name;
  }
}

/**
 * Finds or makes a vertex. A new vertex on an edge cuts that edge in two.
 * @type {(sketch: Sketch, point: Point, reach: number) => number}
 */
function vertexFor(sketch, point, reach) {
  for (const place of [point, onGrid(point)]) {
    const found = vertexAt(sketch, place, reach);
    if (found >= 0) return found;
  }
  const cut = edgeAt(sketch, point, REACH);
  const vertex = sketch.vertices.length;
  sketch.vertices.push({ name: freshName(sketch.vertices), at: onGrid(point), free: false });
  if (cut >= 0) sketch.edges.splice(cut, 1, ...sketch.edges[cut].map((end) => [end, vertex]));
  return vertex;
}

/**
 * What each tool does to a sketch.
 * @type {Record<string, (sketch: Sketch, stroke: Stroke) => void>}
 */
const EDITS = {
  Draw(sketch, { from, to, reach }) {
    const [u, v] = [vertexFor(sketch, from, reach), vertexFor(sketch, to, reach)];
    const isThere = sketch.edges.some((edge) => edge.includes(u) && edge.includes(v));
    if (u !== v && !isThere) sketch.edges.push([u, v]);
  },
  Move(sketch, { from, to, reach }) {
    const vertex = sketch.vertices[vertexAt(sketch, from, reach)];
    if (vertex && distance(from, to) > REACH / 2 && vertexAt(sketch, onGrid(to), REACH) < 0) {
      vertex.at = onGrid(to);
    }
  },
  Erase(sketch, { from, reach }) {
    const [vertex, edge] = [vertexAt(sketch, from, reach), edgeAt(sketch, from, reach)];
    if (vertex >= 0) {
      sketch.vertices.splice(vertex, 1);
      sketch.edges = sketch.edges.filter((ends) => !ends.includes(vertex))
        .map((ends) => ends.map((end) => end > vertex ? end - 1 : end));
    } else if (edge >= 0) {
      sketch.edges.splice(edge, 1);
    }
  },
  Free(sketch, { from, reach }) {
    const vertex = sketch.vertices[vertexAt(sketch, from, reach)];
    if (vertex) vertex.free = !vertex.free;
  },
};

/**
 * A viewBox with room for the board, and of at least this width and height in edge lengths.
 * @type {(vertices: Dot[], least: number[]) => number[]}
 */
function frameOf(vertices, least) {
  const spots = vertices.length > 0 ? vertices.map(({ at }) => spot(at)) : [[0, 0]];
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = spots.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(high - low + SCALE, least[axis] * SCALE);
    return [(low + high - size) / 2, size];
  });
  return [x, y, width, height];
}

/**
 * @typedef {object} PadOwner
 * @property {() => Sketch} sketch
 * @property {() => string} tool A key of HINTS.
 * @property {(next: Sketch) => void} change Takes a finished edit.
 * @property {() => void} draw Draws `shown()`, and then calls `drawMarks()`.
 */

// A stroke is a drag, or two clicks of which the first is on a vertex, or two presses of Enter.
class Pad {
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {Point | null} Where the keyboard is. */
  #cursor = null;
  #isPressed = false;
  #isSecondClick = false;
  #svg;
  #owner;

  /** @param {SVGSVGElement} svg @param {PadOwner} owner */
  constructor(svg, owner) {
    this.#svg = svg;
    this.#owner = owner;
    svg.onpointerdown = (event) => this.#press(event);
    svg.onpointermove = (event) => this.#follow(event);
    svg.onpointerup = (event) => this.#release(event);
    svg.onpointercancel = svg.onblur = () => this.cancel();
    svg.onkeydown = (event) => this.#type(event);
  }

  /** The sketch as it would be if the stroke ended now. An edit takes the moves away. */
  shown() {
    const sketch = this.#owner.sketch();
    if (!this.#stroke) return sketch;
    const next = structuredClone(sketch);
    EDITS[this.#owner.tool()](next, this.#stroke);
    return sameJson(shapeOf(next), shapeOf(sketch)) ? sketch : { ...next, moves: [] };
  }

  /** Rings the start of a stroke, and the keyboard's place. */
  drawMarks() {
    this.#svg.setAttribute("tabindex", this.#edits() ? "0" : "-1");
    for (const point of [this.#isPressed ? null : this.#stroke?.from, this.#cursor]) {
      if (!point) continue;
      const [cx, cy] = spot(point);
      add(this.#svg, "circle", { class: "ring", cx, cy, r: 12 });
    }
  }

  /** For an owner whose sketch has changed under a stroke. */
  dropStroke() {
    this.#stroke = null;
    this.#isPressed = false;
  }

  cancel() {
    const wasAtWork = this.#stroke || this.#cursor;
    this.dropStroke();
    this.#cursor = null;
    if (wasAtWork) this.#owner.draw();
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(this.#svg.getScreenCTM()?.inverse());
    return [x / SCALE, -y / SCALE];
  }

  #edits() {
    return this.#owner.tool() in EDITS;
  }

  #hasTwoEnds() {
    return ["Draw", "Move"].includes(this.#owner.tool());
  }

  #finish() {
    const next = this.shown();
    this.#stroke = null;
    if (next !== this.#owner.sketch()) this.#owner.change(next);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.#edits() || event.button !== 0) return;
    if (!event.isPrimary) return this.cancel();
    this.#svg.setPointerCapture(event.pointerId);
    this.#isPressed = true;
    this.#isSecondClick = this.#stroke !== null;
    this.#cursor = null;
    const [to, reach] = [this.pointOf(event), event.pointerType === "touch" ? FINGER_REACH : REACH];
    this.#stroke = { from: this.#stroke?.from ?? to, to, reach };
    this.#owner.draw();
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (!this.#stroke || this.#cursor || !event.isPrimary) return;
    const { left, right, top, bottom } = this.#svg.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    // A vertex outside the frame could not be seen, or be reached again.
    if (x > left && x < right && y > top && y < bottom) this.#stroke.to = this.pointOf(event);
    this.#owner.draw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const stroke = this.#stroke;
    if (!stroke || !this.#isPressed || !event.isPrimary) return;
    this.#isPressed = false;
    const sketch = this.#owner.sketch();
    const vertex = sketch.vertices[vertexAt(sketch, stroke.from, stroke.reach)];
    const isClick = distance(stroke.from, stroke.to) <= REACH / 2 && !this.#isSecondClick;
    if (vertex && isClick && this.#hasTwoEnds()) stroke.from = stroke.to = vertex.at;
    else this.#finish();
    this.#owner.draw();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const way = ARROW_KEYS[event.key];
    const isPress = event.key === "Enter" || event.key === " ";
    if (event.key === "Escape") return this.cancel();
    if (!this.#edits() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!way && !isPress) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y, width, height } = this.#svg.viewBox.baseVal;
    const [low, high] = [[x, -y - height], [x + width, -y]];
    const step = event.shiftKey ? 1 : GRID;
    // The first key only shows the cursor.
    const to = this.#cursor
      ? this.#cursor.map((value, axis) => value + step * (way?.[axis] ?? 0))
      : onGrid(low.map((value, axis) => (value + high[axis]) / 2 / SCALE));
    if (to.some((value, axis) => SCALE * value < low[axis] || SCALE * value > high[axis])) return;
    if (this.#stroke) this.#stroke.to = to;
    if (isPress && this.#cursor) {
      const isEnd = this.#stroke || !this.#hasTwoEnds();
      this.#stroke ??= { from: to, to, reach: REACH };
      if (isEnd) this.#finish();
    }
    this.#cursor = to;
    this.#owner.draw();
  }
}
