// The map: which marks are on it, zooming, panning and hovering. It knows no game.

const CLOSEST = 6; // pixels to a unit of the sheet
const DISTANT = 0.85; // below this, fine print is hidden
const NEAR = 1.4; // the least at which a place is pointed out
const SLOP = 8; // pixels by which a tap may wander

/** Strings among the children become text, never markup. */
function html(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function svg(name, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

/** The only place where markup is parsed. Shapes come escaped from svg.py; words never come here. */
function shape(markup, attributes = {}) {
  const group = svg("g", attributes);
  group.innerHTML = markup;
  return group;
}

class Board {
  #shown = new Map(); // by a mark's row
  #notes = new WeakMap(); // by a mark's node
  #shapes = [];
  #fingers = new Map();
  #camera = { x: 0, y: 0, scale: 1 }; // the point in the middle
  #fitted = true;
  #dragging = false;
  #track;

  /** `moved` is called when the reader has moved the camera. */
  constructor(node, tooltip, reel, moved) {
    Object.assign(this, { node, tooltip, reel, moved });
    const [width, height] = reel.size;
    this.layers = reel.layers.map(({ opacity }) => svg("g", { opacity }));
    const edge = svg("clipPath", { id: "edge" }, svg("rect", { width, height }));
    this.sheet = svg("g", { "clip-path": "url(#edge)" }, ...this.layers);
    const circle = { r: reel.square * 0.85 || 38, "vector-effect": "non-scaling-stroke" };
    const ring = (stroke, width) => svg("circle", { ...circle, stroke, "stroke-width": width });
    this.spot = svg("g", { id: "spot", display: "none" }, ring("#1c2127", 6), ring("#ffd54a", 3));
    this.layers[reel.layers.findLastIndex(({ ground }) => ground)].after(this.spot);
    node.append(svg("defs", {}, shape(reel.patterns), edge), this.sheet);

    node.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    node.addEventListener("pointerdown", (event) => {
      node.setPointerCapture(event.pointerId);
      this.#dragging = this.#fingers.size > 0;
      this.#fingers.set(event.pointerId, event);
      this.#describe(event);
    });
    node.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#drag(event);
      else this.#describe(event);
    });
    for (const name of ["pointerup", "pointercancel"]) {
      node.addEventListener(name, (event) => this.#fingers.delete(event.pointerId));
    }
    node.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") tooltip.hidden = true;
    });
    new ResizeObserver(() => (this.#fitted ? this.#fit() : this.#look())).observe(node);
  }

  /** Only the marks that differ from those on show are touched. */
  show(track, index) {
    if (track !== this.#track) {
      this.#track = track;
      this.#shown.clear();
      for (const layer of this.layers) layer.replaceChildren();
    }
    const before = this.#shown;
    this.#shown = new Map();
    for (let frame = 0, row = 0; frame <= index; frame++) {
      for (const end = row + track.frames[frame].born; row < end; row++) {
        if (frame + track.marks.life[row] <= index) continue;
        this.#shown.set(row, before.get(row) ?? this.#draw(track.marks, row));
      }
    }
    for (const [row, node] of before) if (!this.#shown.has(row)) node.remove();
    this.tooltip.hidden = true;
  }

  /** The top layer holds the bots' notes. */
  annotate(wanted) {
    this.layers.at(-1).setAttribute("display", wanted ? "inline" : "none");
  }

  /** The middle and the shorter side of what is in view, which suit any screen; null if fitted. */
  get camera() {
    const { x, y, scale } = this.#camera;
    return this.#fitted ? null : [x, y, this.#side / scale].map(Math.round);
  }

  set camera(wanted) {
    if (!wanted) return void this.#fit();
    const [x, y, span] = wanted;
    this.#camera = { x, y, scale: this.#allowed(this.#side / span) };
    this.#look();
  }

  /** Rings a point, or with null takes the ring away. */
  ring(point) {
    this.spot.setAttribute("display", point ? "inline" : "none");
    if (point) this.spot.setAttribute("transform", `translate(${point.join(" ")})`);
  }

  closeIn([x, y]) {
    this.#camera = { x, y, scale: Math.max(this.#camera.scale, NEAR) };
    this.#look();
  }

  /** Where a track has no piece in view, it has likely nothing there but fog. */
  findPieces() {
    const { x, y, width, height } = this.node.viewBox.baseVal;
    const { marks } = this.#track;
    const isInView = (row) =>
      this.reel.layers[this.reel.shapes[marks.shape[row]][0]].pieces &&
      Math.abs(marks.x[row] - x - width / 2) < 0.45 * width &&
      Math.abs(marks.y[row] - y - height / 2) < 0.45 * height;
    if (this.#fitted || ![...this.#shown.keys()].some(isInView)) this.#fit();
  }

  /** By shares of the shorter side of the view. */
  pan(across, down) {
    this.#shift(across * this.#side, down * this.#side);
  }

  fit() {
    this.#fit();
    this.moved();
  }

  get #side() {
    const room = this.node.getBoundingClientRect();
    return Math.min(room.width, room.height) || 1;
  }

  #allowed(scale) {
    const room = this.node.getBoundingClientRect();
    const widest = Math.min(room.width / this.reel.size[0], room.height / this.reel.size[1], 1);
    return Math.max(widest, Math.min(scale, CLOSEST));
  }

  #shift(right, down) {
    this.#camera.x += right / this.#camera.scale;
    this.#camera.y += down / this.#camera.scale;
    this.#look();
    this.moved();
  }

  #fit() {
    const [left, top, width, height] = this.#track.focus;
    const room = this.node.getBoundingClientRect();
    const scale = Math.min(room.width / width, room.height / height, CLOSEST / 2) || 1;
    this.#camera = { x: left + width / 2, y: top + height / 2, scale };
    this.#look();
    this.#fitted = true;
  }

  /** The point under the pointer stays there. */
  zoom(factor, pointer) {
    const camera = this.#camera;
    const scale = this.#allowed(camera.scale * factor);
    const fixed = pointer ? this.#onSheet(pointer) : camera;
    const pull = camera.scale / scale;
    this.#camera = {
      x: fixed.x + (camera.x - fixed.x) * pull,
      y: fixed.y + (camera.y - fixed.y) * pull,
      scale,
    };
    this.#look();
    this.moved();
  }

  #draw(marks, row) {
    const [layer, markup] = this.reel.shapes[marks.shape[row]];
    const node = (this.#shapes[marks.shape[row]] ??= shape(markup)).cloneNode(true);
    node.setAttribute("transform", `translate(${marks.x[row]} ${marks.y[row]})`);
    this.#notes.set(node, { note: this.reel.notes[marks.note[row]], ...this.reel.layers[layer] });
    return this.layers[layer].appendChild(node);
  }

  #look() {
    const camera = this.#camera;
    camera.x = Math.max(0, Math.min(camera.x, this.reel.size[0]));
    camera.y = Math.max(0, Math.min(camera.y, this.reel.size[1]));
    const room = this.node.getBoundingClientRect();
    const [width, height] = [room.width / camera.scale, room.height / camera.scale];
    const box = [camera.x - width / 2, camera.y - height / 2, width, height];
    this.node.setAttribute("viewBox", box.join(" "));
    this.node.classList.toggle("distant", camera.scale < DISTANT);
    this.tooltip.hidden = true;
    this.#fitted = false;
  }

  #onSheet({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM().inverse());
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels / 400), event);
  }

  /** One finger pans. Two pinch. */
  #drag(event) {
    const last = this.#fingers.get(event.pointerId);
    const [right, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
    this.#dragging ||= Math.hypot(right, down) > SLOP;
    if (!this.#dragging) return;
    this.#fingers.set(event.pointerId, event);
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    if (other) {
      const gap = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY);
      this.zoom(gap(event) / gap(last) || 1, other);
      return;
    }
    this.#shift(right, down);
  }

  /** The notes of all that is under the pointer, from the top down to the ground. */
  #describe(event) {
    const lines = new Set();
    for (let node of document.elementsFromPoint(event.clientX, event.clientY)) {
      while (node && !this.#notes.has(node)) node = node.parentNode;
      const { note, ground } = this.#notes.get(node) ?? {};
      if (note) lines.add(note);
      if (note && ground) break;
    }
    const { x, y } = this.#onSheet(event);
    const { square, size } = this.reel;
    if (square && x >= 0 && y >= 0 && x < size[0] && y < size[1]) {
      lines.add(`${Math.floor(x / square)},${Math.floor(y / square)}`);
    }
    const { tooltip } = this;
    tooltip.textContent = [...lines].join("\n");
    tooltip.hidden = !lines.size;
    const room = this.node.getBoundingClientRect();
    const beside = (at, length, limit) =>
      `${Math.max(0, at + 16 + length < limit ? at + 16 : at - 16 - length)}px`;
    tooltip.style.left = beside(event.clientX - room.left, tooltip.offsetWidth, room.width);
    tooltip.style.top = beside(event.clientY - room.top, tooltip.offsetHeight, room.height);
  }
}
