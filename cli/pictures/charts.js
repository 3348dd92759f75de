// A line for each owner over the whole game. Each ends in its owner's badge, so that colour is
// not the only way to tell them.

const PLOT = { left: 30, right: 278, top: 6, bottom: 100 };
const BADGE = 13;

class Chart {
  /** `rows` has each frame's numbers, by owner. `flagged` frames get a mark on the axis. */
  constructor({ title, rows, unit = "", most, flagged = [] }, frames, owners, seek) {
    const { left, right, top, bottom } = PLOT;
    const series = owners.map((_, owner) => rows.map((row) => row[owner]));
    most ??= 2 * Math.ceil(series.flat().reduce((a, b) => Math.max(a, b), 1) / 2);
    const steps = Math.max(1, frames.length - 1);
    this.x = (index) => left + ((right - left) * index) / steps;
    const y = (value) => bottom - ((bottom - top) * value) / most;
    const scale = (words, x, y, anchor) =>
      svg("text", { class: "scale", x, y, "text-anchor": anchor }, words);

    const label = `${title} by turn`;
    const plot = svg("svg", { viewBox: "0 0 308 116", role: "img", "aria-label": label });
    for (const value of [0, most / 2, most]) {
      plot.append(
        svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
        scale(value + unit, left - 3, y(value) + 3, "end"),
      );
    }
    plot.append(
      ...flagged.map((index) =>
        svg("path", { class: "turning", d: `M${this.x(index)} ${bottom}l3 5h-6z` }),
      ),
      scale(`turn ${frames[0].turn}`, left, bottom + 13, "start"),
      scale(frames.at(-1).turn, right, bottom + 13, "end"),
    );

    const ends = spread(series.map((values) => y(values.at(-1))));
    series.forEach((values, owner) => {
      const points = values.map((value, index) => `${this.x(index)},${y(value)}`).join(" ");
      const line = { points, fill: "none", "stroke-linejoin": "round" };
      const [x, end] = [right + 20, ends[owner]];
      plot.append(
        // The dark edge keeps a pale colour in sight.
        svg("polyline", { ...line, stroke: "#1c2127", "stroke-width": 2.8, opacity: 0.55 }),
        svg("polyline", { ...line, stroke: owners[owner].color, "stroke-width": 1.9 }),
        svg("path", { class: "leader", d: `M${right} ${y(values.at(-1))}L${x - 6} ${end}` }),
        shape(owners[owner].badge, { transform: `translate(${x} ${end}) scale(0.7)` }),
      );
    });

    // Lines meet and cross, so each also wears its badge twice on the way, where no other does.
    series.forEach((values, owner) => {
      for (const half of [0, 0.5]) {
        const share = half + (owner + 0.7) / (2 * owners.length + 1);
        const index = Math.round(share * (frames.length - 1));
        const transform = `translate(${this.x(index)} ${y(values[index])}) scale(0.5)`;
        plot.append(shape(owners[owner].badge, { transform }));
      }
    });

    this.cursor = plot.appendChild(svg("path", { class: "now" }));
    const pointed = plot.appendChild(svg("path", { class: "pointed" }));
    const reading = Object.assign(html("div"), { className: "reading", hidden: true });
    const frame = Object.assign(html("div", plot, reading), { className: "chart" });
    this.node = html("section", html("h2", title), frame);

    const under = ({ clientX, clientY }) => {
      const at = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM().inverse());
      const index = Math.round(((at.x - left) * steps) / (right - left));
      return Math.max(0, Math.min(index, frames.length - 1));
    };
    const read = (event) => {
      const index = under(event);
      const values = owners.map(({ name }, owner) => `${name} ${rows[index][owner]}${unit}`);
      reading.textContent = [`Turn ${frames[index].turn}`, ...values].join("\n");
      // It stands on the side that is not being read.
      const isEarly = index < steps / 2;
      Object.assign(reading.style, { left: isEarly ? "" : "10%", right: isEarly ? "10%" : "" });
      reading.hidden = false;
      pointed.setAttribute("d", `M${this.x(index)} ${top}V${bottom}`);
    };
    plot.addEventListener("pointerdown", read);
    plot.addEventListener("pointermove", read);
    this.stopReading = () => {
      reading.hidden = true;
      pointed.removeAttribute("d");
    };
    // A finger leaves as it lifts, and only then can the values be seen.
    plot.addEventListener("pointerleave", (it) => it.pointerType === "mouse" && this.stopReading());
    plot.addEventListener("click", (event) => seek(under(event)));
  }

  show(index) {
    this.cursor.setAttribute("d", `M${this.x(index)} ${PLOT.top}V${PLOT.bottom}`);
  }
}

/** Heights near those wanted, at which the badges clear each other as far as there is room. */
function spread(wanted) {
  const gap = Math.min(BADGE, (PLOT.bottom - PLOT.top) / (wanted.length - 1));
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const heights = [];
  let above = -Infinity;
  order.forEach((owner, rank) => {
    const lowest = PLOT.bottom - gap * (order.length - 1 - rank);
    above = heights[owner] = Math.min(Math.max(wanted[owner], above + gap), lowest);
  });
  return heights;
}
