// The controls, the standings and the events. It follows the other scripts in one module.

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const ZOOM_STEP = 1.5;
const PAN_STEP = 0.2; // of the view

const byId = (id) => document.getElementById(id);

function sign(markup) {
  const attributes = { class: "sign", viewBox: "-11 -11 22 22", "aria-hidden": true };
  return svg("svg", attributes, shape(markup));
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
  ringed = []; // the frames in which the ring stays on the board

  constructor(reel) {
    this.reel = reel;
    this.address = new Address(() => this.moment(), (moment) => this.restore(moment));
    this.board = new Board(byId("board"), byId("note"), reel, () => this.address.drift());
    this.badges = new Map(reel.owners.map(({ name, badge }) => [name.toLowerCase(), sign(badge)]));
    byId("seat").append(...reel.tracks.map(({ viewer }) => new Option(viewer)));
    byId("seat").disabled = reel.tracks.length === 1;
    for (const speed of [...new Set([...SPEEDS, reel.speed ?? 1])].sort((a, b) => a - b)) {
      byId("speed").add(new Option(`${speed} a second`, speed, false, speed === reel.speed));
    }
    this.address.read();
    this.listen();
  }

  listen() {
    const { board, address } = this;
    const step = (by) => (repeated) => this.seek(this.index + by, repeated === true);
    const actions = {
      play: () => (this.timer ? this.pause() : this.play()),
      back: step(-1),
      forward: step(1),
      closer: () => board.zoom(ZOOM_STEP),
      further: () => board.zoom(1 / ZOOM_STEP),
      fit: () => board.fit(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    const stopReading = () => this.charts.forEach((chart) => chart.stopReading());
    addEventListener("pointerdown", stopReading, { capture: true });
    let sliding = false;
    byId("turn").addEventListener("input", ({ target }) => {
      this.seek(target.valueAsNumber, sliding);
      sliding = true;
    });
    byId("turn").addEventListener("change", () => {
      sliding = false;
      address.settle();
    });
    byId("seat").addEventListener("change", ({ target }) =>
      address.jump(() => {
        this.watch(this.reel.tracks[target.selectedIndex], this.moment().turn);
        board.findPieces();
      }),
    );
    byId("annotated").addEventListener("change", () => this.show(this.index));

    const [west, east, north, south] = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(
      ([across, down]) => () => board.pan(across * PAN_STEP, down * PAN_STEP),
    );
    bindKeys({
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
      ...{ w: north, a: west, s: south, d: east, ArrowUp: north, ArrowDown: south },
      ...{ "Shift+ArrowLeft": west, "Shift+ArrowRight": east },
    });
  }

  get last() {
    return this.track.frames.length - 1;
  }

  /** The last frame may be of the same turn as the one before it, and is then "end". */
  moment() {
    const { frames, seat } = this.track;
    const { turn } = frames[this.index];
    const isEnd = frames[this.index - 1]?.turn === turn;
    return { turn: isEnd ? "end" : turn, seat, camera: this.board.camera?.join(",") };
  }

  /** Anyone may have typed the address, so what makes no sense is passed over. */
  restore({ turn, seat, camera }) {
    const { tracks, opening } = this.reel;
    this.stop();
    this.ringed = [];
    this.watch(tracks.find((track) => track.seat === seat) ?? tracks[0], turn ?? opening);
    const numbers = camera?.split(",").map(Number);
    const isSound = numbers?.length === 3 && numbers.every(Number.isFinite) && numbers[2] > 0;
    this.board.camera = isSound ? numbers : null;
  }

  indexOf(turn) {
    const index = this.track.frames.findIndex((frame) => !(frame.turn < Number(turn)));
    return turn === "end" || index < 0 ? this.last : index;
  }

  watch(track, turn) {
    if (track !== this.track) {
      this.track = track;
      byId("seat").selectedIndex = this.reel.tracks.indexOf(track);
      byId("key").replaceChildren(...track.key.map(([words, it]) => html("li", sign(it), words)));
      byId("annotate").hidden = !track.frames.some(({ remarks }) => remarks.length);
      byId("turn").max = this.last;
      this.charts = [];
      const tallies = track.charts.map((title, number) =>
        this.chart({ title, rows: track.frames.map(({ tallies }) => tallies[number]) }),
      );
      byId("charts").replaceChildren(...tallies);
      byId("review").hidden = !track.review;
      if (track.review) this.showReview(track.review);
    }
    this.show(this.indexOf(turn));
  }

  chart(data) {
    const chart = new Chart(data, this.track.frames, this.reel.owners, (index) => this.seek(index));
    this.charts.push(chart);
    return chart.node;
  }

  showReview(review) {
    const flagged = review.turning.map(([turn]) => this.indexOf(turn));
    const chances = { title: review.title, rows: review.chances, unit: "%", most: 100, flagged };
    byId("chances").replaceChildren(this.chart(chances));
    for (const id of ["turning", "mistakes"]) {
      const lines = review[id].map(([turn, line]) => this.line(line, turn));
      byId(id).replaceChildren(...(lines.length ? lines : [html("li", html("span", "None."))]));
    }
  }

  play() {
    byId("play").textContent = "Pause";
    if (this.index === this.last) this.address.jump(() => this.show(0));
    let isFirst = this.index > 0;
    const wait = () => (this.timer = setTimeout(step, 1000 / byId("speed").value));
    const step = () => {
      wait(); // first, so that the time spent drawing counts
      this.goTo(this.index + 1, !isFirst);
      isFirst = false;
      if (this.index === this.last) this.pause();
    };
    wait();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }

  pause() {
    this.stop();
    this.address.settle();
  }

  seek(index, isOneOfMany = false) {
    this.stop();
    this.goTo(index, isOneOfMany);
  }

  goTo(index, isOneOfMany) {
    if (!isOneOfMany) return this.address.jump(() => this.show(index));
    this.show(index);
    this.address.drift();
  }

  /** The ring stays for one step more, which shows what came of that turn. */
  visit(index, point) {
    this.stop();
    this.address.jump(() => {
      this.ringed = [index, index + 1];
      if (index !== this.index) this.show(index);
      this.board.ring(point);
      if (point) this.board.closeIn(point);
    });
    document.querySelector("header").scrollIntoView({ block: "nearest" });
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    const frame = this.track.frames[this.index];
    this.board.show(this.track, this.index);
    if (!this.ringed.includes(this.index)) this.board.ring(null);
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
    for (const id of ["remarks", "events"]) {
      byId(id).replaceChildren(...frame[id].map((line) => this.line(line)));
      byId(id).scrollTop = 0;
    }
    if (!frame.events.length) byId("events").append(html("li", html("span", "No news.")));
  }

  /** See `Line` in reel.py. One with a turn or a place is a button that goes there. */
  line([number, seat, isBold, point], turn) {
    const when = turn ? [html("b", `Turn ${turn}: `)] : [];
    const whose = seat ? [this.badge(seat), turn ? "" : `${seat}: `] : [];
    const leads = Boolean(turn || point);
    const line = html(leads ? "button" : "span", ...whose, ...when, this.reel.events[number]);
    const item = html("li", line);
    if (leads) item.onclick = () => this.visit(turn ? this.indexOf(turn) : this.index, point);
    item.classList.toggle("headline", isBold);
    return item;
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
