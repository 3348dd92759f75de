// The controls, the standings and the events. It follows board.js and charts.js in one module.

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const ZOOM_STEP = 1.5;

const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
function html(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function sign(markup) {
  return svg("svg", { class: "sign", viewBox: "-11 -11 22 22", "aria-hidden": true }, shape(markup));
}

/** The reel is JSON, deflated and in Base64: see reel.py. */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

class Player {
  index = 0;
  timer = null;

  constructor(reel) {
    this.reel = reel;
    this.board = new Board(byId("board"), byId("note"), reel);
    this.badges = new Map(reel.owners.map(({ name, badge }) => [name.toLowerCase(), sign(badge)]));
    byId("seat").append(...reel.tracks.map(({ seat }) => new Option(seat ?? "the referee")));
    byId("seat").disabled = reel.tracks.length === 1;
    for (const speed of [...new Set([...SPEEDS, reel.speed ?? 1])].sort((a, b) => a - b)) {
      byId("speed").add(new Option(`${speed} a second`, speed, false, speed === reel.speed));
    }
    this.watch(reel.tracks[0]);
    this.seek(this.track.frames.findIndex(({ turn }) => turn === reel.opening));
    this.board.fit();
    this.listen();
  }

  listen() {
    const { board } = this;
    const actions = {
      play: () => (this.timer ? this.pause() : this.play()),
      back: () => this.seek(this.index - 1),
      forward: () => this.seek(this.index + 1),
      closer: () => board.zoom(ZOOM_STEP),
      further: () => board.zoom(1 / ZOOM_STEP),
      fit: () => board.fit(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    byId("turn").addEventListener("input", ({ target }) => this.seek(target.valueAsNumber));
    byId("seat").addEventListener("change", ({ target }) => {
      this.watch(this.reel.tracks[target.selectedIndex]);
    });
    byId("annotated").addEventListener("change", () => this.show(this.index));
    const keys = {
      n: () => byId("annotated").click(),
      " ": actions.play,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      Home: () => this.seek(0),
      End: () => this.seek(this.last),
      "+": actions.closer,
      "=": actions.closer,
      "-": actions.further,
      0: actions.fit,
    };
    addEventListener("keydown", (event) => {
      const taken = event.target.matches(event.key === " " ? "select, button, #annotated" : "select");
      if (taken || !keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  get last() {
    return this.track.frames.length - 1;
  }

  watch(track) {
    this.track = track;
    const seek = (index) => this.seek(index);
    this.charts = track.charts.map((_, number) => new Chart(track, number, this.reel.owners, seek));
    byId("charts").replaceChildren(
      ...this.charts.flatMap(({ node }, number) => [html("h2", track.charts[number]), node]),
    );
    byId("key").replaceChildren(...track.key.map(([words, mark]) => html("li", sign(mark), words)));
    byId("annotate").hidden = !track.frames.some(({ remarks }) => remarks.length);
    byId("turn").max = this.last;
    this.show(this.index);
  }

  play() {
    if (this.index === this.last) this.show(0);
    byId("play").textContent = "Pause";
    const wait = () => (this.timer = setTimeout(step, 1000 / byId("speed").value));
    const step = () => {
      wait(); // first, so that the time spent drawing counts
      this.show(this.index + 1);
      if (this.index === this.last) this.pause();
    };
    wait();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }

  seek(index) {
    this.pause();
    this.show(index);
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    const frame = this.track.frames[this.index];
    this.board.show(this.track, this.index);
    for (const chart of this.charts) chart.show(this.index);
    byId("caption").textContent = frame.caption;
    byId("turn").value = this.index;
    byId("turn").setAttribute("aria-valuetext", frame.caption);
    byId("standings").replaceChildren(
      html("tr", ...["", ...this.track.charts].map((title) => html("th", title))),
      ...this.reel.owners.map(({ name }, owner) =>
        html(
          "tr",
          html("td", this.badge(name), name),
          ...frame.tallies.map((tally) => html("td", tally[owner])),
        ),
      ),
    );
    const { checked } = byId("annotated");
    this.board.annotate(checked);
    byId("notebook").hidden = !(checked && frame.remarks.length);
    byId("remarks").replaceChildren(...frame.remarks.map((remark) => this.line(...remark)));
    const events = frame.events.map((event) => this.line(...event));
    byId("events").replaceChildren(...(events.length ? events : [html("li", "No news.")]));
  }

  line(number, seat, isHeadline = false) {
    const teller = seat ? [this.badge(seat), `${seat}: `] : [];
    const line = html("li", ...teller, this.reel.events[number]);
    line.classList.toggle("headline", isHeadline);
    return line;
  }

  badge(name) {
    return this.badges.get(name.toLowerCase()).cloneNode(true);
  }
}

try {
  new Player(await unpack(byId("reel").textContent));
} catch (error) {
  byId("caption").textContent =
    "This replay cannot be shown. Try a newer browser, or make the page again.";
  throw error;
}
